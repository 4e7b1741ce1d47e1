"""Dice as a person types them: the faces of a real roll, and the dice of an action."""

import pytest

from clever_rules import Game, IllegalMove
from clever_rules.table.typed_dice import DiceParser

DUE = dict.fromkeys(("white", "blue", "brown"), range(1, 7))
SHOWING = {"white": 5, "yellow": 2, "blue": 5}


def reader(name="clever-cubed"):
    return DiceParser(Game(name).ruleset)


@pytest.mark.parametrize("text", ["3 1 6", "316", "3,1,6", "white 3 blue 1 brown 6", "W3, bl=1 br:6", "3 wh 1 bl 6 br"])
def test_faces_can_be_typed_in_many_ways(text):
    assert reader().roll(text, DUE) == [("white", 3), ("blue", 1), ("brown", 6)]


@pytest.mark.parametrize(
    "text", ["", "1 2 3 4", "7", "0", "-1", "²", "b 2", "red 1", "white", "w1 w2", "w " + "9" * 5000]
)
def test_faces_that_make_no_roll_are_refused(text):
    with pytest.raises(IllegalMove):
        reader().roll(text, DUE)


def test_large_dice_take_two_digits():
    assert reader().roll("12 3", dict.fromkeys(DUE, range(1, 13))) == [("white", 12), ("blue", 3)]


def test_two_dice_of_one_kind_are_both_typed_by_that_kind():
    due = dict.fromkeys(("white1", "white2", "red"), range(1, 7))
    assert reader("qwixx").roll("red 1, white 4, white 2", due) == [("red", 1), ("white1", 4), ("white2", 2)]


def test_a_face_that_dice_of_two_colors_show_is_refused_with_both_names():
    with pytest.raises(IllegalMove, match="white or blue"):
        reader().chosen("5", SHOWING)


def test_a_face_that_is_typed_as_often_as_it_shows_takes_all_of_those_dice():
    assert reader().chosen("5 5", SHOWING) == ["white", "blue"]


def test_a_die_that_is_typed_as_it_is_shown_is_one_die():
    assert reader().chosen("white 5 and yellow 2", SHOWING) == ["white", "yellow"]


def test_a_ten_is_one_face_and_not_a_one_and_a_zero():
    assert reader().chosen("10", SHOWING | {"yellow": 10}) == ["yellow"]
