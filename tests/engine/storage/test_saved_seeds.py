"""A save keeps any seed that a game takes."""

import pytest
from small_game import small
from support import played

from clever_rules import Game

LARGEST_SEED = 2**256 - 1


@pytest.mark.parametrize("seed", [0, -1, -LARGEST_SEED, LARGEST_SEED], ids=["zero", "negative", "lowest", "highest"])
def test_an_opened_save_rolls_the_same_dice_as_its_game(seed):
    game = Game(small(), seed=seed)
    opened = Game.from_json(game.to_json())
    assert played(opened).history == played(game).history
