"""Whom a step asks, where it puts the dice, and what closes at its end."""

import pytest
from small_game import at_the_pick, rolled, small
from support import Scenes, after, moves, roll, sheet

from clever_rules import Game, load_ruleset


def test_an_area_that_closes_can_close_an_earlier_one_at_the_end_of_the_same_step():
    rules = small(
        "areas: {pad: {closes: is_closed(gate)}, gate: {color: '#00f', columns: 2, closes: filled(gate) == 1}}",
        "pick: {ask: active, enter: pool}, second: {ask: active, enter: pool}",
    )
    game = after(rolled(rules), "a in gate c1")
    assert sheet(game)["closed"] == ["pad", "gate"]
    assert moves(game) == {"pass"}


def test_players_answer_in_order_from_the_active_one_on():
    rules = small(steps="pick: {ask: everyone, enter: pool, in_order: true}")
    game = at_the_pick(rules, players=3, active=1)
    asked = []
    while not game.dice_to_roll:
        asked.append(game.waiting_for)
        game.play("pass")
    assert asked == [(1,), (2,), (0,)]


def test_dice_that_are_dealt_beyond_the_last_die_field_share_it():
    rules = load_ruleset(
        {"name": "dealt", "extends": "clever-cubed", "turn": {"solo": {"platter": 2, "order": "rising"}}}
    )
    game = Scenes(rules).extra()
    game.play("pass")
    roll(game, white=1, yellow=2, turquoise=3, blue=4, brown=5, pink=6)
    fields = {name: die["field"] for name, die in game.view()["dice"].items() if die["place"] == "field"}
    assert fields == {"turquoise": 1, "blue": 2, "brown": 3, "pink": 3}


@pytest.mark.parametrize(
    ("end", "rounds"),
    [
        ("{if: round >= players + 1, after: round}", [2, 3]),
        ("{if: round == 2 and players == 2, after: turn}", [3, 2]),
        ("{if: round == 2 and score > 5, after: round}", [3, 3]),
    ],
)
def test_a_view_counts_rounds_only_up_to_an_end_that_is_sure_to_come(end, rounds):
    rules = small(f"ends: {{early: {end}}}")
    assert [Game(rules, players).view()["rounds"] for players in (1, 2)] == rounds
