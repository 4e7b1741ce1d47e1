"""A pad can ask for the number that was rolled, and work out the one to write."""

import pickle
import random

import pytest
from support import marks, refused
from unseen_rules import one_track

from clever_rules.table import Choice, Pad, preview


def pad_of(name, *made):
    pad = Pad(name)
    pad.by_die = True
    for move in made:
        pad.play(move)
    return pad


def numbers(pad, area, cell):
    return [int(option.value) for option in Choice(pad).narrow(area=area, cell=cell).options("number")]


def test_a_player_with_a_6_is_asked_for_the_6_and_then_offered_12_or_3():
    pad = pad_of("clever-cubed", "enter as 6 in pink c1", "enter as 1 in pink c2 for points")
    assert numbers(pad, "pink", "c3") == [1, 2, 3, 4, 5, 6]
    ways = Choice(pad).narrow(area="pink", cell="c3", number="6").options()
    written = {way.value: preview(pad, way.moves[0]).sheet["areas"]["pink"]["c3"] for way in ways}
    assert written == {"bonus": 3, "points": 12}


def test_the_history_keeps_what_stands_on_the_sheet():
    pad = pad_of("clever-cubed", "enter as 5 in pink c1", "enter as 5 in pink c2 for bonus", "enter in brown c1")
    assert [str(step.move) for step in pad.history] == [
        "mark as 3 in pink c1",
        "mark as 3 in pink c2 for bonus",
        "mark in brown c1",
    ]


def test_a_hand_is_asked_for_its_points_and_two_dice_for_their_sum():
    assert numbers(pad_of("yahtzee"), "upper", "fours") == [0, 4, 8, 12, 16, 20]
    assert numbers(pad_of("clever-cubed"), "blue", "c8") == [7, 8]


def test_a_number_that_also_hangs_on_the_round_is_asked_for_as_it_is_written():
    pad = pad_of(one_track({"ways": {"w": {"along": "c1..c3", "write": "number * round"}}}), "enter as 18 in a c1")
    assert marks(pad, "a") == {"c1": 18}


@pytest.mark.parametrize(
    ("move", "code", "words"),
    [
        ("enter as 12 in pink c2", "wrong_number", "1 to 6"),
        ("enter as 6 in pink c2", "wrong_option", "'for points'"),
        ("enter as 6 in pink c4 for points", "out_of_order", ""),
        ("enter as 9 in blue c8", "requirement", ""),
    ],
)
def test_a_refusal_speaks_of_the_rolled_number(move, code, words):
    pad = pad_of("clever-cubed", "enter as 1 in pink c1")
    error = refused(pad, pad.play, move)
    assert error.code == code and words in str(error)


def test_copies_and_pickles_go_on_asking_for_the_die():
    pad = pad_of("qwixx")
    assert pad.copy().by_die and pickle.loads(pickle.dumps(pad)).by_die and not Pad.from_json(pad.to_json()).by_die


@pytest.mark.parametrize(
    ("name", "area"), [("clever-cubed", "pink"), ("pretty-clever", "orange"), ("twice-as-clever", "green")]
)
def test_both_ways_to_ask_lead_to_the_same_marks(name, area):
    pad, chooser = pad_of(name), random.Random(2)
    while entries := [move for move in pad.legal_moves() if move.area == area or move.source in bonuses(pad)]:
        written = pad.copy()
        written.by_die = False
        made = set()
        for move in entries:
            (after := pad.copy()).play(move)
            made.add(after.history[-1].move)
        assert made == {move for move in written.legal_moves() if move.area == area or move.source in bonuses(pad)}
        pad.play(chooser.choice(entries))
    assert len(marks(pad, area)) >= 11


def bonuses(pad):
    return {entry["source"] for entry in pad.view()["sheets"][0]["pending"]}
