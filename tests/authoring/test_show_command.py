"""`show --steps` prints a turn that a designer can start from."""

import random

import pytest
import yaml
from typer.testing import CliRunner

from clever_rules import Game, load_ruleset
from clever_rules.cli import build_app


def shown(*arguments):
    return CliRunner().invoke(build_app(), ["show", *arguments], catch_exceptions=False).output


@pytest.fixture(scope="module")
def written_out():
    data = yaml.safe_load(shown("clever-cubed", "--steps"))
    assert list(data["turn"]) == ["steps"]
    return load_ruleset(data)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_the_turn_written_out_as_steps_is_the_same_game(written_out, players, seed):
    short, long = (Game(ruleset, players, seed=seed) for ruleset in ("clever-cubed", written_out))
    chooser = random.Random(seed)
    while not short.is_over:
        player = chooser.choice(short.waiting_for)
        assert (long.view(), long.legal_moves(player)) == (short.view(), short.legal_moves(player))
        move = chooser.choice(short.legal_moves(player))
        assert long.play(move, player) == short.play(move, player)
    assert long.is_over
    assert long.history == short.history
    assert [long.score(player) for player in range(players)] == [short.score(player) for player in range(players)]


def test_a_turn_that_has_steps_is_printed_as_it_is():
    assert shown("qwixx", "--steps") == shown("qwixx")
