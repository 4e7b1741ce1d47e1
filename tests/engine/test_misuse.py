"""No call from Python crashes a compiled class, and both engines raise the same exceptions."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from small_game import small
from support import ROOT

from clever_rules import Game, SetupError
from clever_rules.bots import best_moves, load_bot, rank_moves
from clever_rules.compiled import IS_COMPILED
from clever_rules.table import Choice, preview

needs_build = pytest.mark.skipif(not IS_COMPILED, reason="the engine is not compiled")


def outcomes(part, engine):
    """The lines that `misuse.py` prints."""
    paths = os.pathsep.join([str(ROOT), str(ROOT / "tests")])
    environment = os.environ | {"CLEVER_RULES_ENGINE": engine, "PYTHONPATH": paths}
    command = [sys.executable, str(Path(__file__).with_name("misuse.py")), part]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    lines = done.stdout.splitlines()
    assert done.returncode == 0, (lines[-1:], done.stderr)
    return lines


@pytest.mark.slow
@needs_build
def test_a_misuse_of_a_public_class_has_the_same_outcome_on_both_engines():
    compiled = outcomes("public", "compiled")
    assert compiled == outcomes("public", "interpreted")
    assert {line.partition(" -> ")[2] for line in compiled if line.startswith("wrong self")} == {"raises TypeError"}


@pytest.mark.slow
@needs_build
def test_a_wrong_game_or_player_has_the_same_outcome_in_bots_and_tables_on_both_engines():
    compiled = outcomes("neighbors", "compiled")
    assert compiled == outcomes("neighbors", "interpreted")
    assert "greedy of a pad -> raises BotError" in compiled


@pytest.mark.slow
@needs_build
def test_no_function_or_class_of_a_compiled_module_crashes_on_wrong_values():
    lines = outcomes("inner", "compiled")
    assert "borrow_machine: argument 0 is wrong 1 -> raises AttributeError" in lines
    assert "borrow_machine: argument 0 is wrong 2 -> raises TypeError" in lines


def test_a_method_refuses_an_object_of_another_class():
    with pytest.raises(TypeError, match="a method of Game cannot be called on an object of the type int"):
        Game.legal_moves(0)


def test_a_subclass_that_is_not_set_up_is_told_so():
    class Forgetful(Game):
        def __init__(self):
            pass

    with pytest.raises(AttributeError, match=r"this Forgetful was never set up; .* super\(\).__init__"):
        Forgetful().legal_moves()


@pytest.mark.parametrize("wrong", [{"players": 99}, {"seed": "x"}])
def test_a_second_set_up_that_fails_leaves_the_game_as_it_was(wrong):
    game = Game("clever-cubed", seed=1)
    saved = game.to_json()
    with pytest.raises(SetupError):
        game.__init__(small(), **wrong)
    assert game.to_json() == saved


@pytest.mark.parametrize("number_type", [np.uint8, np.int8, np.uint64])
def test_numpy_numbers_play_the_same_game_as_ints(number_type):
    def story(number):
        game = Game("clever-cubed", number(4), seed=number(7))
        told = []
        for _ in range(40):
            player = number(game.waiting_for[-1])
            move = game.legal_moves(player)[0]
            events = game.play(move, player, expect=game.decision_id(player))
            told.append(repr((events, game.score(player), game.can_undo(player))))
        return told, game.to_json()

    assert story(number_type) == story(int)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["random", "greedy", "expert"])
def test_a_bot_takes_a_numpy_number_as_a_player(name):
    game = Game("qwixx", 4, seed=1)
    bot = load_bot(name, game.ruleset, players=4)
    assert bot(game, np.uint8(3)) == bot(game, 3)


@pytest.mark.filterwarnings("error")
def test_hints_values_choices_and_previews_take_a_numpy_number_as_a_player():
    game = Game("qwixx", 4, seed=1)
    expert = load_bot("expert", game.ruleset, players=4)

    def answers(player):
        hints = rank_moves(game, player, "greedy"), best_moves(game, player, "greedy")
        return repr((hints, expert.value(game, player), Choice(game, player).options(), preview(game, "pass", player)))

    assert answers(np.uint8(3)) == answers(3)
