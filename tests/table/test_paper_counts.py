"""What `score` works out from the marks of a sheet, and what it leaves open, as docs/scoring.md has it."""

import pytest
from unseen_rules import one_track

from clever_rules.table.paper_sheet import judge_sheet

FOX = {"fox": {"scores": 10}}


def judged(ruleset, marks, **said):
    return judge_sheet(ruleset, {"areas": {"a": marks}, **said})


def assert_settled(verdict, total):
    assert verdict.flaws == verdict.doubts == []
    assert verdict.score.total == total


def test_a_score_that_reads_the_round_is_settled_where_every_game_has_three_rounds():
    assert_settled(judged(one_track(extras={"time": {"points": "10 * round"}}), [4]), 34)


def test_a_score_that_reads_what_is_closed_is_open_until_the_sheet_says_so():
    rules = one_track({"closes": "any(everyone(is_full(c3)))"}, extras={"shut": {"if": "is_closed(a)", "points": 10}})
    assert [doubt.name for doubt in judged(rules, [4], players=2).doubts] == ["scoring"]
    assert_settled(judged(rules, [4], players=2, closed=["a"]), 14)
    assert_settled(judged(rules, [4], players=2, closed=[]), 4)


def test_a_full_action_row_can_fill_another_whose_last_space_is_won_too():
    actions = {
        "inner": {"does": "reroll", "spaces": 1, "last_space": "fox"},
        "outer": {"does": "reroll", "spaces": 1, "last_space": "inner"},
    }
    assert_settled(judged(one_track({"rewards": {"c1": "outer"}}, actions=actions, bonuses=FOX), [4]), 14)


def test_the_total_counts_the_least_however_many_prizes_are_in_doubt():
    cells = [f"c{column}" for column in range(1, 10)]
    area = {
        "columns": 9,
        "ways": {"w": {"along": "c1..c9", "write": "number"}},
        "rewards": {cell: {"if": f"not any(others(is_full({cell})))", "give": f"prize_{cell}"} for cell in cells},
    }
    rules = one_track(area, rounds={"count": 9}, bonuses={f"prize_{cell}": {"scores": 10} for cell in cells})
    verdict = judged(rules, [1] * 9, players=2)
    assert verdict.score.total == 9
    assert [(doubt.least, doubt.most) for doubt in verdict.doubts] == [(0, 1)] * 9


def test_a_reward_that_is_complete_from_the_start_is_won_by_no_entry():
    rules = one_track({"start": {"c1": 2}, "rewards": {"c1 c2": {"at": 1, "give": "fox"}}}, bonuses=FOX)
    assert_settled(judged(rules, {"c2": 4}), 6)


def with_a_penalty_each_turn(end):
    steps = {"roll": {"roll": "all"}, "pick": {"ask": "active", "enter": "pool"}, "miss": {"give": "penalty"}}
    ends = {"enough": {"if": end, "after": "turn"}}
    return one_track(rounds={"count": 9}, turn={"steps": steps}, ends=ends, bonuses={"penalty": {"scores": -5}})


@pytest.mark.parametrize("end", ["won(penalty) > 2", "won(penalty) >= 3", "won(penalty) == 3"])
def test_a_sheet_can_hold_the_penalty_that_ends_the_game_and_no_further_one(end):
    rules = with_a_penalty_each_turn(end)
    assert_settled(judged(rules, [4], bonuses={"penalty": 3}), -11)
    (flaw,) = judged(rules, [4], bonuses={"penalty": 4}).flaws
    assert "at most 3" in flaw.message


def test_an_end_that_always_holds_leaves_time_for_the_penalty_of_the_first_turn():
    assert_settled(judged(with_a_penalty_each_turn("won(penalty) >= 0"), [4], bonuses={"penalty": 1}), -1)
