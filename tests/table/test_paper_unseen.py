"""`score` accepts every sheet of a real game, and gives its true total or names what is open."""

import pytest
from unseen_rules import BEHIND, COLORED_YAHTZEE, COSTS, LATE_BROWN, RACE, SUM_WITH_ROUND, one_track

from clever_rules import load_ruleset
from clever_rules.table.paper_sheet import judge_sheet


def judged(ruleset, marks, **said):
    return judge_sheet(ruleset, {"areas": {"a": marks}, **said})


def settled(verdict):
    assert verdict.flaws == verdict.doubts == []
    return verdict.score.total


def test_a_prize_for_being_first_is_open_until_either_count_is_given():
    verdict = judged(RACE, {"c1": 3}, players=2)
    assert verdict.score.total == 8
    assert [(doubt.name, doubt.least, doubt.most) for doubt in verdict.doubts] == [
        ("first_prize", 0, 1),
        ("later_prize", 0, 1),
    ]
    assert "1 would make it 13" in verdict.doubts[0].message and "0 would make it 13" in verdict.doubts[1].message
    assert settled(judged(RACE, {"c1": 3}, players=2, bonuses={"later_prize": 1})) == 8
    assert settled(judged(RACE, {"c1": 3}, players=2, bonuses={"later_prize": 0})) == 13


def test_a_solo_player_is_always_the_first():
    assert settled(judged(RACE, {"c1": 3}, players=1)) == 13


def test_two_counts_that_rule_each_other_out_are_a_fault():
    (flaw,) = judged(RACE, {"c1": 3}, bonuses={"first_prize": 1, "later_prize": 1}).flaws
    assert flaw.message == "later_prize is given as 1, but the marks and the other counts make it 0"


def test_an_effect_that_reads_other_scores_takes_the_players_count():
    assert [(doubt.least, doubt.most) for doubt in judged(BEHIND, [5, 3], players=2).doubts] == [(0, 2)]
    assert settled(judged(BEHIND, [5, 3], players=2, bonuses={"fox": 0})) == 8
    assert "the marks make it 0 to 2" in judged(BEHIND, [5, 3], bonuses={"fox": 3}).flaws[0].message


def test_what_an_action_costs_may_have_been_paid():
    assert [(doubt.name, doubt.least, doubt.most) for doubt in judged(COSTS, [5, 6]).doubts] == [("coin", 0, 1)]
    assert settled(judged(COSTS, [5, 6], bonuses={"coin": 0})) == 11


def test_a_sheet_cannot_state_fewer_foxes_than_it_won():
    verdict = judge_sheet(load_ruleset("clever-cubed"), {"areas": {"yellow": "r1c6 r2c6"}, "bonuses": {"fox": 0}})
    assert [flaw.message for flaw in verdict.flaws] == ["fox is given as 0, but the marks make it 1"]


def test_a_sum_that_reads_the_round_can_be_that_of_any_round():
    assert settled(judged(SUM_WITH_ROUND, [7, 8, 9])) == 24
    assert judged(SUM_WITH_ROUND, [10]).flaws[0].message == "a c1 cannot hold 10; it takes 2 to 9"


def test_dice_of_many_colors_still_make_a_large_straight():
    assert settled(judge_sheet(COLORED_YAHTZEE, {"areas": {"lower": {"large_straight": 40}}})) == 40


def test_dice_that_fall_in_too_many_ways_leave_no_sheet_out():
    assert settled(judge_sheet(LATE_BROWN, {"areas": {"brown": "c1 c4"}})) == 5


def test_a_prize_that_depends_on_the_order_is_open_unless_a_track_fixes_the_order():
    parts = {"rewards": {"c2": {"if": "filled == 1", "give": "prize"}}}
    bonuses = {"prize": {"scores": 10}}
    assert settled(judged(one_track(parts, bonuses=bonuses), [1, 1, 1])) == 13
    anywhere = one_track(parts | {"ways": {"w": {"write": "number"}}}, bonuses=bonuses)
    assert [doubt.name for doubt in judged(anywhere, [1, 1, 1]).doubts] == ["prize"]
    assert settled(judged(anywhere, {"c2": 1})) == 1


def test_a_reward_for_several_cells_of_a_track_goes_by_the_last_of_them():
    pair = one_track({"rewards_if": "number >= 5", "rewards": {"c1 c2": "prize"}}, bonuses={"prize": {"scores": 10}})
    assert (settled(judged(pair, [6, 1])), settled(judged(pair, [1, 6]))) == (7, 17)


def test_a_counter_that_lasts_a_turn_is_open_at_the_end():
    brief = one_track(
        {"rewards": {"c1": "spark"}}, counters={"spark": {"lasts": "turn"}}, extras={"glow": {"points": "won(spark)"}}
    )
    assert [(doubt.name, doubt.least, doubt.most) for doubt in judged(brief, [1, 2]).doubts] == [("spark", 0, 1)]


def test_a_score_that_reads_the_number_of_players_is_settled_by_giving_it():
    crowd = one_track(extras={"crowd": {"points": "players"}})
    assert "reads players" in judged(crowd, [1]).doubts[0].message
    assert settled(judged(crowd, [1], players=3)) == 4


def test_unspent_actions_are_open_until_the_spent_spaces_are_given():
    thrift = one_track(
        {"rewards": {"c1": "again"}},
        actions={"again": {"does": "reroll", "spaces": 2}},
        extras={"thrift": {"points": "unspent(again)"}},
    )
    assert "unspent(again)" in judged(thrift, [1], actions={"again": 1}).doubts[0].message
    assert settled(judged(thrift, [1], actions={"again": {"won": 1, "spent": [1]}})) == 1


def test_the_bonus_of_a_round_is_open_where_the_game_can_end_before_it():
    parts = {"rounds": {"count": 3, "bonuses": ["prize", "prize"]}, "bonuses": {"prize": {"scores": 10}}}
    assert settled(judged(one_track(**parts), [1])) == 21
    (doubt,) = judged(one_track(**parts, ends={"early": "score > 12"}), [1]).doubts
    assert (doubt.least, doubt.most) == (1, 2)


def test_what_everyone_gets_at_the_setup_is_counted():
    assert settled(judged(one_track(setup={"deal": {"give": "prize"}}, bonuses={"prize": {"scores": 10}}), [1])) == 11


def grid(rows, columns, rule, **parts):
    area = {"rows": rows, "columns": columns, "ways": {"w": {"write": "number"}}, "require": {"rule": rule}}
    return one_track(area | parts)


def test_marks_that_each_need_another_before_them_are_a_fault():
    growing = grid(1, 5, "cell.column == 1 or cell.touches_mark")
    assert settled(judged(growing, {"c1": 1, "c2": 1, "c3": 1})) == 3
    assert [flaw.rule for flaw in judged(growing, {"c1": 1, "c4": 1, "c5": 1}).flaws] == ["rule"]


def test_a_sheet_that_only_one_long_order_allows_is_accepted():
    from_the_right = grid(1, 40, "not left.is_marked and (cell.column == 40 or right.is_marked)")
    assert settled(judged(from_the_right, {"c1..c40": 1})) == 40


def test_each_of_400_cells_that_no_die_can_fill_is_a_fault():
    assert len(judged(grid(20, 20, "number != numbers_left"), {"r1..r20": 9}).flaws) == 400


def test_a_sheet_with_too_many_marks_to_put_in_order_says_so(monkeypatch):
    monkeypatch.setattr("clever_rules.engine.pad.finished_sheet._MOST_TRIES", 2)
    verdict = judged(grid(1, 5, "number != numbers_left"), [1, 2, 3])
    assert (verdict.score.total, [doubt.name for doubt in verdict.doubts]) == (6, ["order"])


@pytest.mark.parametrize("cell", ["c1", "c2"])
def test_a_number_must_follow_from_the_one_beside_it_whichever_came_first(cell):
    stairs = grid(1, 2, "cell.column == 1 or number == left.written + 1")
    assert settled(judged(stairs, {"c1": 4, "c2": 5})) == 9
    assert judged(stairs, {"c1": 4, "c2": 5} | {cell: 3}).flaws[0].cell == "c2"


def test_a_circle_that_wins_nothing_casts_no_doubt_on_a_reward_for_crosses():
    area = {
        "ways": {"circle": {"mark": "circle", "rewards": False}, "cross": {"mark": "cross", "over": "circle"}},
        "rewards": {"c1..c3": {"at": 1, "counts": "crosses", "give": "prize"}},
        "score": {"m": {"points": "crosses"}},
    }
    rules = one_track(area, bonuses={"prize": {"scores": 10}})
    assert settled(judged(rules, {"c1": "cross", "c2": "circle"})) == 11
