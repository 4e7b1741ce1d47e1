"""`check` warns of rules that load, and then do not do what they seem to say."""

import pytest

from clever_rules.lab import check_ruleset


def warnings(**changes):
    problems = check_ruleset({"name": "variant", "extends": "pretty-clever", **changes})
    assert all(problem.severity == "warning" for problem in problems)
    return [problem.message.partition(": ")[2] for problem in problems]


def in_area(area, **rules):
    return {"areas": {area: rules}}


def test_an_action_that_a_step_never_offers_is_named_with_that_step():
    (message,) = warnings(
        actions={"reroll": {"when": ["active", "passive"]}}, turn={"steps": {"passive": {"in_order": True}}}
    )
    assert message.startswith("in the step 'passive', the action reroll was never on offer in a sample of")


def test_a_requirement_that_reads_numbers_among_crosses_never_refuses():
    (message,) = warnings(**in_area("yellow", require={"lonely": "count(numbers_around) == 0"}))
    assert message.startswith("the requirement 'lonely' of yellow never refused an entry in a sample of")


def test_a_score_that_adds_up_crosses_never_scores():
    (message,) = warnings(**in_area("green", score={"sum": {"points": "sum(numbers_in(green))"}}))
    assert message.startswith("the score 'sum' of green never scored")


def test_a_step_for_the_others_is_idle_in_a_solo_game_without_a_separate_turn():
    steps = {"gift": {"after": "passive", "give": "fox", "to": "others"}}
    assert warnings(turn={"steps": steps}) == []
    (message,) = warnings(turn={"steps": steps | {"solo_roll": {"separate_turn": False}}})
    assert "the step 'gift' never ran for anybody" in message
    assert "trial games for one player" in message


@pytest.mark.parametrize(
    "changes",
    [
        {"extras": {"perfect": {"if": "areas_full == 5", "points": 50}}},
        in_area("orange", require={"rare": {"if": "filled(purple) > 9", "then": "number > 5"}}),
        {"turn": {"steps": {"crowd": {"after": "passive", "if": "players > 1", "give": "fox"}}}},
    ],
)
def test_a_rule_that_had_no_real_chance_gets_no_warning(changes):
    assert warnings(**changes) == []


@pytest.mark.parametrize(
    "rule",
    [
        "number >= 3 and (number > previous or previous == 6)",
        "(number > previous or previous == 6) if number > 1 else false",
    ],
)
def test_a_requirement_that_loses_a_part_in_the_first_cell_is_told_how_to_split(rule):
    (message,) = warnings(**in_area("purple", require={"rising": rule}))
    assert message.startswith("a 1 can go in purple c1 against the requirement 'rising'")
    assert "split it in two" in message


def test_the_two_halves_of_such_a_requirement_get_no_warning():
    assert warnings(**in_area("purple", require={"high": "number >= 3"})) == []


def test_a_step_that_waits_for_a_rare_roll_is_not_idle_where_one_table_missed_it():
    steps = {"triple": {"after": "rolls", "if": "alike(fields) == 3", "give": "fox"}}
    assert warnings(extends="clever-4ever", turn={"steps": steps}) == []


@pytest.mark.parametrize(("condition", "count"), [("source == yellow", 0), ("number == 13", 5)])
def test_a_rule_for_every_area_is_in_use_if_one_of_them_uses_it(condition, count):
    assert len(warnings(**in_area("every area", effects={"lucky": {"if": condition, "give": "fox"}}))) == count
