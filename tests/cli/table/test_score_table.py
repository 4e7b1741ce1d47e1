"""The last line of the terminal's score table."""

import pytest
from small_game import at_the_pick, small

from clever_rules.cli.table.score_table import score_lines


@pytest.mark.parametrize(
    ("tokens", "sentence"),
    [(0, "Shared win: Ann and Ben, with 4 points"), (1, "Winner: Ben, with 4 points, on the tie-break")],
)
def test_a_tie_break_is_named_only_where_it_decided_the_game(tokens, sentence):
    rules = small("tie_breaks: {most_tokens: won(token)}")
    game = at_the_pick(rules, {"point": 4}, {"point": 4, "token": tokens}, players=2, round=3, active=1)
    game.play("pass")
    assert score_lines(game, ["Ann", "Ben"], 80)[-1].plain == sentence
