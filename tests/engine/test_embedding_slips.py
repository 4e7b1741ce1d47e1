"""Slips that are natural when embedding the engine."""

import subprocess
import sys

import pytest

from clever_rules import Game, IllegalMove, SaveError


def test_a_decision_id_may_come_back_as_text():
    game = Game("clever-cubed", seed=1)
    asked = str(game.decision_id(0))
    game.play("pass", expect=asked)
    with pytest.raises(IllegalMove, match="has changed"):
        game.play("pass", expect=asked)


@pytest.mark.parametrize("manual_dice", [False, True])
def test_an_opened_save_says_who_rolls(manual_dice):
    assert Game.from_json(Game("clever-cubed", manual_dice=manual_dice).to_json()).manual_dice is manual_dice


def test_a_file_name_is_not_a_save():
    with pytest.raises(SaveError, match="pass the file's contents"):
        Game.from_json("games/save.json")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no /dev/stdout")
def test_output_can_go_into_a_pipe():
    code = "from clever_rules.files import write_whole; write_whole('/dev/stdout', 'text')"
    assert subprocess.check_output([sys.executable, "-c", code]) == b"text"
