"""Pads and paper sheets with named faces, connected cells, gifts that mark, prices, and gifts of ways and set-ups."""

import json

import pytest
from support import ROOT
from unseen_rules import one_track

from clever_rules import IllegalMove, load_ruleset
from clever_rules.table import Pad
from clever_rules.table.paper_sheet import judge_sheet

STAR = {"star": {"scores": 10}}


def variant(name):
    return load_ruleset(ROOT / "examples" / "variants" / f"{name}.yaml")


def moves_after(ruleset, *moves):
    pad = Pad(ruleset)
    for move in moves:
        pad.play(move)
    return [str(move) for move in pad.legal_moves()]


def cells_after(ruleset, *moves):
    return [move.split()[3] for move in moves_after(ruleset, *moves) if move.startswith("mark in")]


def numbers_for(ruleset, cell):
    return [move.number for move in Pad(ruleset).legal_moves() if move.cell == cell]


def faulty_cells(ruleset, areas):
    return [flaw.cell for flaw in judge_sheet(ruleset, {"areas": areas}).flaws]


def crosses(area, **parts):
    return one_track({"columns": 5, "ways": {"w": {}}, "score": {"m": {"points": "marks"}}} | area, **parts)


# Named faces

NAMED = {"red": {}, "blue": {}, "green": {}, "any_face": {"wild": True}}


@pytest.mark.parametrize("rule", ["cell.face == die.face", "cell.face in pool"])
def test_a_cell_takes_a_mark_only_if_some_die_has_its_face(rule):
    ruleset = crosses(
        {"groups": {"red": "c1", "blue": "c2 c3", "green": "c4 c5"}, "require": {"color": rule}},
        named_faces=NAMED,
        dice={"d": {"color": "#ff0000", "enters": "any", "faces": ["red", "blue", "any_face"]}},
    )
    assert cells_after(ruleset) == ["c1", "c2", "c3"]
    assert faulty_cells(ruleset, {"a": "c1 c3 c4"}) == ["c4"]


def test_a_named_face_is_written_as_0():
    dice = {"d": {"color": "#ff0000", "enters": "any", "faces": [2, 5, "red", "any_face"]}}
    assert numbers_for(one_track(named_faces=NAMED, dice=dice), "c1") == [0, 2, 5]


def test_a_sum_takes_one_die_of_each_list():
    faces = {"low1": [1, 2], "low2": [1, 2], "high": [10, 12]}
    ruleset = one_track(
        {"require": {"odd_pair": "is_odd(min(hand))"}},
        dice={name: {"color": "#ff0000", "faces": each} for name, each in faces.items()},
        sums={"pair": {"one_of_each": [["low1", "low2"], ["high"]], "enters": "any"}},
        turn={"steps": {"roll": {"roll": "all"}, "pick": {"ask": "active", "enter": "pair"}}},
    )
    assert numbers_for(ruleset, "c1") == [11, 13]


def test_a_for_over_the_dice_is_worked_out_exactly():
    assert numbers_for(variant("yatzy"), "one_pair") == [0, 2, 4, 6, 8, 10, 12]


# Connected cells

FROM_THE_LEFT = {"start": {"if": "cell.starts_entry", "then": "cell.column == 1"}}


def test_a_further_cell_of_an_entry_lies_beside_a_mark():
    ruleset = crosses({"ways": {"w": {"connected_cells": "number"}}, "require": FROM_THE_LEFT})
    assert (cells_after(ruleset), cells_after(ruleset, "mark in a c1")) == (["c1"], ["c2"])
    assert (faulty_cells(ruleset, {"a": "c1 c2 c3"}), faulty_cells(ruleset, {"a": "c1 c3"})) == ([], ["c3"])


def test_the_cells_of_one_entry_do_not_stand_in_each_others_way():
    ruleset = crosses({"ways": {"w": {"connected_cells": 2}}, "require": {"apart": "not cell.touches_mark"}})
    assert "c2" in cells_after(ruleset, "mark in a c1")
    assert faulty_cells(ruleset, {"a": "c1 c2 c4 c5"}) == []


def test_what_an_entry_of_several_cells_gives_once_is_asked_or_left_open():
    ruleset = crosses({"ways": {"w": {"connected_cells": "number", "give": "star"}}}, bonuses=STAR)
    assert {"mark in a c1 for nothing", "mark in a c1 for star"} <= set(moves_after(ruleset))
    (doubt,) = judge_sheet(ruleset, {"areas": {"a": "c1 c2 c3"}}).doubts
    assert (doubt.name, doubt.most) == ("star", 3)


# Gifts that mark


def test_a_link_marks_its_own_cell_whatever_the_order():
    moves = moves_after(variant("linked-rows"), "mark in yellow c7", "mark in red c5")
    assert moves == ["yellow_link in yellow c5"]


def test_only_the_bonus_may_leave_the_order():
    assert "mark in yellow c5" not in moves_after(variant("linked-rows"), "mark in yellow c7")


def test_a_bonus_for_the_next_cell_cannot_skip():
    push = {"push": {"enters": ["green"], "next_cell": True, "ignores": "match"}}
    ruleset = {"name": "push", "extends": "qwixx", "bonuses": push, "areas": {"red": {"rewards": {"c1": "push"}}}}
    assert moves_after(ruleset, "mark in green c3", "mark in red c1") == ["push in green c4"]


def test_a_paper_sheet_may_have_a_gap_only_before_the_cell_of_such_a_bonus():
    jump = {"jump": {"enters": "any", "number": 1, "cells": "c4", "ignores": "all"}}
    track = {"columns": 5, "ways": {"w": {"along": "c1..c5", "write": "number"}}, "rewards": {"c1": "jump"}}
    ruleset = one_track(track | {"require": {"rising": "number > previous"}}, bonuses=jump)
    assert faulty_cells(ruleset, {"a": {"c1": 3, "c4": 1}}) == []
    assert faulty_cells(ruleset, {"a": {"c1": 3, "c3": 4}}) == ["c3"]


def test_a_pad_knows_the_latest_cell():
    ruleset = crosses({"require": {"chain": {"if": "filled > 0", "then": "cell.touches_latest"}}})
    assert cells_after(ruleset, "mark in a c3", "mark in a c2") == ["c1"]
    assert faulty_cells(ruleset, {"a": "c1 c2 c3"}) == []


# Gifts of ways and of the set-up, and prices


def test_a_way_gives_its_gift():
    ways = {"w": {"along": "c1..c3", "write": "number"}, "sell": {"along": "c1..c3", "write": 0, "give": "star"}}
    ruleset = one_track({"ways": ways}, bonuses=STAR)
    pad = Pad(ruleset)
    pad.play("mark as 0 in a c1")
    assert pad.score(0).total == 10
    assert "take star" not in map(str, pad.legal_moves())
    verdict = judge_sheet(ruleset, {"areas": {"a": [0, 4, 0]}})
    assert (verdict.score.total, verdict.doubts) == (24, [])


def test_a_pad_starts_with_what_the_set_up_gives_to_all():
    setup = {"all": {"give": "star", "times": 2}, "last": {"if": "seat == 2", "give": "cup"}}
    ruleset = one_track(setup=setup, bonuses=STAR | {"cup": {"scores": 1}})
    assert Pad(ruleset).score(0).total == 20
    assert [move for move in moves_after(ruleset) if move.startswith("take")] == ["take cup"]


def test_on_a_pad_of_an_earlier_release_the_set_up_was_taken_by_hand():
    file = json.loads(Pad(one_track(setup={"all": {"give": "star"}}, bonuses=STAR)).to_json())
    pad = Pad.from_json(json.dumps({"format": 1, "pad": ["take star"], "ruleset": file["ruleset"]}))
    assert pad.score(0).total == Pad.from_json(pad.to_json()).score(0).total == 10


def test_a_limit_for_one_turn_does_not_bind_a_pad_and_a_price_does():
    actions = {"coin": {"spaces": 5}, "buy": {"costs": ["coin", "coin"], "give": "star", "most_per_turn": 1}}
    pad = Pad(one_track(actions=actions, bonuses=STAR, setup={"purse": {"give": "coin", "times": 5}}))
    pad.play("spend buy")
    pad.play("spend buy")
    assert pad.score(0).total == 20
    with pytest.raises(IllegalMove):
        pad.play("spend buy")


def test_more_unspent_actions_than_the_marks_have_won_are_a_fault():
    ruleset = one_track({"rewards": {"c1": "coin"}}, actions={"coin": {"does": "reroll", "spaces": 3}})
    (flaw,) = judge_sheet(ruleset, {"areas": {"a": [1]}, "unspent": {"coin": 2}}).flaws
    assert flaw.message == "coin is given as 2 unspent, but at most 1 can have been won"
