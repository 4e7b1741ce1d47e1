"""Moves and their notation."""

import copy
import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Scenes, played

from clever_rules import Game, IllegalMove, Move

PARTS = ("kind", "source", "number", "area", "cell", "option", "using", "action")
WORDS = "white blue pink pink_bonus as in for using skip pass reroll extra_die any_number points c1 r1c1 c0 r 3 -1 0"
cubed = Scenes("clever-cubed")


@pytest.mark.parametrize(
    ("notation", "parts"),
    [
        ("yellow in yellow r1c5", ("entry", "yellow", None, "yellow", "r1c5", None, (), None)),
        ("white in pink c3 for points", ("entry", "white", None, "pink", "c3", "points", (), None)),
        (
            "white as 5 in brown c2 using extra_die any_number",
            ("entry", "white", 5, "brown", "c2", None, ("extra_die", "any_number"), None),
        ),
        ("skip turquoise_match", ("skip", "turquoise_match", None, None, None, None, (), None)),
        ("reroll", ("action", None, None, None, None, None, (), "reroll")),
        ("return_die pink", ("action", "pink", None, None, None, None, (), "return_die")),
        ("pass", ("pass", None, None, None, None, None, (), None)),
    ],
)
def test_a_moves_parts_are_attributes_and_its_text_round_trips(notation, parts):
    move = Move.parse(notation)
    assert tuple(getattr(move, part) for part in PARTS) == parts
    assert str(move) == notation
    assert {move} == {Move.parse(notation), copy.deepcopy(move), pickle.loads(pickle.dumps(move))}


@pytest.mark.parametrize("typed", ["YELLOW In Yellow R1C5", "  yellow\tin  yellow r1c5\n", "yellow in yellow r1 c5"])
def test_play_forgives_letter_case_and_spacing(typed):
    game = cubed.active("yellow 5")
    game.play(typed)
    assert str(game.history[-1].move) == "yellow in yellow r1c5"


def test_a_move_and_the_list_of_moves_cannot_be_changed():
    legal = cubed.active().legal_moves()
    with pytest.raises(AttributeError):
        legal[0].cell = "c9"
    with pytest.raises(AttributeError):
        del legal[0].cell
    with pytest.raises(TypeError):
        legal[0] = legal[1]


def test_a_game_and_its_moves_mean_the_same_in_another_process():
    game = played(Game("clever-cubed", 2, seed=3), 50)
    script = (
        "import pickle, sys\n"
        "game, moves = pickle.load(sys.stdin.buffer)\n"
        "assert game.legal_moves() == moves\n"
        "while not game.is_over: game.play(game.legal_moves()[0])\n"
        "pickle.dump(game.history, sys.stdout.buffer)"
    )
    sent = pickle.dumps((game, game.legal_moves()))
    answer = subprocess.run([sys.executable, "-c", script], input=sent, stdout=subprocess.PIPE, check=True).stdout
    while not game.is_over:
        game.play(game.legal_moves()[0])
    assert pickle.loads(answer) == game.history


@given(st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join))
def test_any_text_is_played_or_refused(text):
    game = cubed.active(any_number=5, reroll=1)
    legal = game.legal_moves()
    try:
        game.play(text)
    except IllegalMove as error:
        assert game.history == () and str(error).isprintable()
    else:
        assert game.history[0].move in legal


@pytest.mark.parametrize("text", ["pass " * 100_000, "white as " + "9" * 5000 + " in pink c1", "x" * 1999], ids=len)
def test_a_very_long_text_gets_a_short_refusal(text):
    with pytest.raises(IllegalMove) as caught:
        cubed.active().play(text)
    assert len(str(caught.value)) < 300
