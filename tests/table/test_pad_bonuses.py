"""Which bonuses a pad offers, and what it asks about them."""

import pytest
from unseen_rules import one_track

from clever_rules.table import Pad


@pytest.mark.parametrize(
    ("requirement", "offered"), [("number > 0", {"early"}), ("number > 3 or score >= others(score)", {"early", "late"})]
)
def test_a_bonus_that_comes_first_holds_up_the_others_only_if_it_is_sure_to_fit(requirement, offered):
    bonuses = {"early": {"enters": ["a"], "number": 2, "first": True}, "late": {"enters": ["a"], "number": 5}}
    pad = Pad(one_track({"rewards": {"c1": ["early", "late"]}, "require": {"rule": requirement}}, bonuses=bonuses))
    pad.play("mark as 4 in a c1")
    assert {move.source for move in pad.legal_moves() if move.cell} == offered


def test_a_bonus_that_writes_no_number_counts_as_the_highest_that_fits():
    area = {"ways": {"w": {"along": "c1..c3"}}, "effects": {"high": {"if": "number == 6", "give": "fox"}}}
    bonuses = {"free": {"enters": ["a"]}, "fox": {"scores": 10}}
    rounds = {"count": 3, "bonuses": ["free"]}
    pad = Pad(one_track(area | {"score": {"m": {"points": "marks"}}}, bonuses=bonuses, rounds=rounds))
    pad.play("free in a c1")
    assert pad.score(0).total == 11
