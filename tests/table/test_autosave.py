"""A game's file is deleted only while it holds that game."""

import pytest

from clever_rules import Game
from clever_rules.table import Keeper


@pytest.fixture
def keeper(tmp_path):
    keeper = Keeper(Game("qwixx", seed=1))
    keeper.save_as(tmp_path / "game.json")
    return keeper


def test_discarding_a_game_deletes_its_file(keeper, tmp_path):
    keeper.discard()
    assert not (tmp_path / "game.json").exists()


def test_discarding_a_game_leaves_a_file_that_another_program_has_changed(keeper, tmp_path):
    (tmp_path / "game.json").write_text("somebody's notes")
    keeper.discard()
    assert (tmp_path / "game.json").read_text() == "somebody's notes"
