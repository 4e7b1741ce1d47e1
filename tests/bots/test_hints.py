"""Hints for people: whole points, and no two moves that amount to the same."""

import pytest
from support import Scenes

from clever_rules import Game
from clever_rules.bots import best_moves, rank_moves


def test_hints_are_the_best_moves_in_whole_points():
    game = Game("clever-cubed", seed=1)
    hints, (best, score) = best_moves(game, count=3), rank_moves(game)[0]
    assert len(hints) == 3
    assert (hints[0].move, hints[0].score) == (best, round(score))


@pytest.mark.parametrize("bot", ["expert", "greedy"])
def test_two_dice_that_make_the_same_entry_are_one_hint(bot):
    game = Scenes("pretty-clever").passive("white 3, orange 3, green 1, purple 4 on 1, blue 6 on 2, yellow 6 on 3")
    [hint] = [hint for hint in best_moves(game, bot=bot, count=20) if hint.move.area == "orange"]
    assert {move.source for move in (hint.move, *hint.alike)} == {"white", "orange"}


@pytest.mark.parametrize("bot", ["expert", "greedy"])
def test_two_extra_dice_that_make_the_same_entry_are_one_hint(bot):
    dice = "white 3, orange 3, green 1, purple 4 on 1, blue 6 on 2, yellow 6 on 3"
    game = Scenes("pretty-clever").passive(dice, extra_die=2)
    game.play("green in green c1")
    [hint] = [hint for hint in best_moves(game, bot=bot, count=20) if hint.move.area == "orange"]
    assert {move.source for move in (hint.move, *hint.alike)} == {"white", "orange"}


def test_a_free_number_is_hinted_once_for_each_cell_and_way():
    game = Scenes("clever-cubed").pending("pink_bonus", pink=[2])
    assert sorted(hint.move.option for hint in best_moves(game)) == ["bonus", "points"]


def test_a_finished_game_has_no_hints():
    game = Game("pretty-clever", seed=1)
    while not game.is_over:
        game.play(game.legal_moves()[-1])
    assert best_moves(game) == []
