"""Checking and scoring a finished paper sheet."""

import pytest
from support import BUNDLED, ROOT, VARIANTS, played

from clever_rules import Game, load_ruleset
from clever_rules.table.paper_sheet import judge_sheet

EVERY_AREA = {"yellow": "r1c6 r2c6", "turquoise": "r1c1 r1c2", "blue": {"c8": 8}, "brown": "c1", "pink": [3]}
PINK_FOX = [1, 4, 4, 4, 4, 4, 4, 4]  # then c9: 3 is half of a 6, for the fox, or three times a 1


def judged(name, areas, **said):
    return judge_sheet(load_ruleset(name), {"areas": areas, **said})


def broken(verdict):
    assert verdict.score is None
    return [(flaw.cell, flaw.rule or flaw.code) for flaw in verdict.flaws]


def test_foxes_are_worked_out_from_the_marks():
    verdict = judged("clever-cubed", EVERY_AREA)
    assert verdict.score.areas == {"yellow": 4, "turquoise": 3, "blue": 3, "brown": 2, "pink": 3}
    assert (verdict.bonuses, verdict.score.total, verdict.doubts) == ({"fox": 1}, 15 + 2, [])


def test_a_full_action_row_gives_its_fox_with_the_help_of_the_round_bonus():
    five = {"yellow": "r1c1 r2c1", "turquoise": "r1c6", "blue": {"c8": 8, "c9": 9}, "brown": "c4 c5", "pink": [1, 1]}
    assert judged("clever-cubed", five | {"pink": [1, 4]}).bonuses == {"fox": 0}
    seven = five | {"pink": [1, 1, 4, 4, 4, 4, 4, 1]}  # the two 1s may be halves, which win rerolls
    (doubt,) = judged("clever-cubed", seven).doubts
    assert (doubt.name, doubt.least, doubt.most) == ("fox", 0, 1)
    assert judged("clever-cubed", seven, actions={"reroll": 7}).bonuses == {"fox": 1}


def test_a_number_that_could_be_either_leaves_the_fox_open():
    areas = EVERY_AREA | {"pink": [*PINK_FOX, 3]}
    verdict = judged("clever-cubed", areas)
    assert [(doubt.name, doubt.least, doubt.most) for doubt in verdict.doubts] == [("fox", 1, 2)]
    assert f"2 would make it {verdict.score.total + 2}" in verdict.doubts[0].message
    settled = judged("clever-cubed", areas, bonuses={"fox": 2})
    assert (settled.score.total, settled.doubts) == (verdict.score.total + 2, [])


@pytest.mark.parametrize(("last", "foxes"), [(2, 1), (6, 0)])
def test_a_number_that_only_one_way_writes_settles_the_fox(last, foxes):
    verdict = judged("clever-cubed", {"pink": [*PINK_FOX, last]})
    assert (verdict.bonuses, verdict.doubts) == ({"fox": foxes}, [])


def test_a_count_that_the_marks_rule_out_is_a_fault():
    assert (
        "fox is given as 3, but the marks make it 1"
        in judged("clever-cubed", EVERY_AREA, bonuses={"fox": 3}).flaws[0].message
    )
    assert "at most 4" in judged("qwixx", {}, bonuses={"penalty": 5}).flaws[0].message


def test_penalties_are_open_until_they_are_given():
    assert [(doubt.name, doubt.most) for doubt in judged("qwixx", {"red": "c1 c2"}).doubts] == [("penalty", None)]
    verdict = judged("qwixx", {"red": "c1 c2"}, bonuses={"penalty": 2})
    assert (verdict.score.total, verdict.doubts) == (3 - 10, [])


@pytest.mark.parametrize(("box", "most"), [(50, 2), (0, None)])
def test_a_yahtzee_bonus_is_open_only_beside_a_50(box, most):
    verdict = judged("yahtzee", {"upper": {"twos": 10, "fives": 15}, "lower": {"yahtzee": box, "chance": 10}})
    assert [doubt.most for doubt in verdict.doubts] == [most] * bool(most)


def test_a_score_that_reads_more_than_the_sheet_says_so():
    verdict = judged(ROOT / "examples" / "variants" / "kind-scoring.yaml", {})
    assert "unspent(reroll)" in verdict.doubts[0].message


@pytest.mark.parametrize(
    ("name", "areas", "faults"),
    [
        ("clever-cubed", {"blue": {"c8": 9, "c9": 10}}, [("c8", "step")]),
        ("clever-cubed", {"blue": {"c5": 5}, "pink": [4]}, [("c1", "wrong_number"), ("c5", "out_of_order")]),
        ("clever-cubed", {"yellow": {"r1c1": 1}}, [("r1c1", "wrong_number")]),
        ("pretty-clever", {"purple": [5, 3, 4]}, [("c2", "rising")]),
        ("qwixx", {"red": "c1 c2 c3 c4 c11"}, [("c11", "five_first")]),
        ("qwinto", {"rows": {"r1c3": 18, "r1c4": 4, "r1c5": 5, "r1c7": 6}}, [("r1c3", "rising")]),
        ("qwinto", {"rows": {"r1c4": 4, "r2c4": 4}}, [("r2c4", "column")]),
        (
            "yahtzee",
            {"upper": [6, 3], "lower": {"chance": 4}},
            [(c, "wrong_number") for c in ("ones", "twos", "chance")],
        ),
    ],
)
def test_each_entry_that_breaks_a_rule_is_named(name, areas, faults):
    assert sorted(broken(judged(name, areas))) == sorted(faults)


def test_a_sheet_may_have_been_filled_in_any_order():
    tower = {"color": "#123456", "columns": 3, "require": {"from_the_right": "not left.is_marked"}}
    ruleset = {"name": "tower", "extends": "clever-cubed", "areas": {"tower": tower}}
    assert judged(ruleset, {"tower": "c1 c2 c3"}).flaws == []


def test_a_cross_over_a_circle_stands_for_both():
    assert judged("twice-as-clever", {"yellow": {"r1c2": "cross", "r1c4": "circle"}}).score.areas["yellow"] == 3


def agrees(source, seed):
    game = played(Game(source, 2, seed=seed), seed=seed)
    for player, sheet in enumerate(game.view()["sheets"]):
        bare, told = (judge_sheet(game.ruleset, data) for data in ({"areas": sheet["areas"]}, sheet))
        assert bare.flaws == told.flaws == []
        assert bare.doubts or bare.score.total == game.score(player).total
        assert told.doubts or told.score.total == game.score(player).total


@pytest.mark.parametrize("name", BUNDLED)
def test_the_sheets_of_a_real_game_pass_and_score_the_same(name):
    agrees(name, 1)


@pytest.mark.slow
@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_the_sheets_of_any_ruleset_pass_and_score_the_same(source):
    agrees(source, 2)
