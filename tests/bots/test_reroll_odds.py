"""The chances of hands, with and without rerolls."""

import numpy as np
import pytest

from clever_rules.bots.reroll_odds import Die, odds_of

SIX = Die(0, (1, 2, 3, 4, 5, 6))


def test_five_alike_dice_fall_in_252_ways_and_three_rolls_make_them_all_equal_once_in_22_turns():
    odds = odds_of((SIX,) * 5, (1, 2, 3, 4, 5))
    all_equal = np.array([len(set(hand)) == 1 for hand in odds.hands], float)
    assert len(odds.hands) == 252
    assert odds.chances((0,) * 5) @ odds.worth_with_rerolls(all_equal, 2) == pytest.approx(2_783_176 / 6**10)


def test_a_face_that_a_die_has_twice_is_twice_as_likely():
    odds = odds_of((Die(0, (1, 2, 2)),), (1,))
    assert dict(zip(odds.hands, odds.chances((0,)), strict=True)) == pytest.approx({(1,): 1 / 3, (2,): 2 / 3})


def test_too_many_hands_are_not_weighed():
    assert odds_of(tuple(Die(die, SIX.faces) for die in range(6)), (1,)) is None
