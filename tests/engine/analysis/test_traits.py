"""What the analysis says of a game as a whole."""

import pytest

from clever_rules import load_ruleset
from clever_rules.engine.analysis import (
    can_lose_points,
    can_lose_points_by_passing,
    can_score_between_moves,
    expressions_of,
    is_solitary,
)
from clever_rules.engine.door import codes, program_of
from clever_rules.language.analysis.answer import Answer


@pytest.mark.parametrize(
    ("name", "at_all", "by_passing"),
    [
        ("clever-cubed", Answer.NO, Answer.NO),
        ("yahtzee", Answer.NO, Answer.NO),
        ("twice-as-clever", Answer.CANNOT_TELL, Answer.NO),
        ("qwixx", Answer.CANNOT_TELL, Answer.CANNOT_TELL),
        ("qwinto", Answer.CANNOT_TELL, Answer.CANNOT_TELL),
    ],
)
def test_a_loss_of_points_is_ruled_out_only_where_no_rule_can_cause_it(name, at_all, by_passing):
    program = program_of(load_ruleset(name))
    assert can_lose_points(program) is at_all
    assert can_lose_points_by_passing(program) is by_passing


@pytest.mark.parametrize(
    ("changes", "answer"),
    [
        ({}, Answer.NO),
        ({"rounds": {"bonuses": ["reroll", "fox"]}}, Answer.CANNOT_TELL),
        ({"extras": {"time": {"points": "round"}}}, Answer.CANNOT_TELL),
    ],
)
def test_a_total_can_change_between_moves_if_a_round_scores(changes, answer):
    ruleset = load_ruleset({"extends": "clever-cubed", "name": "variant", **changes})
    assert can_score_between_moves(program_of(ruleset)) is answer


@pytest.mark.parametrize(
    "changes",
    [
        {"extras": {"savings": {"points": "unspent(reroll)"}}},
        {"actions": {"trade": {"costs": "fox", "give": "reroll"}}},
    ],
)
def test_points_can_be_lost_where_the_score_counts_what_is_spent_or_paid(changes):
    program = program_of(load_ruleset({"extends": "clever-cubed", "name": "variant", **changes}))
    assert (can_lose_points(program), can_lose_points_by_passing(program)) == (Answer.CANNOT_TELL, Answer.NO)


@pytest.mark.parametrize(("picks", "is_like_solo"), [("min(round, 2)", True), ("min(players, 2)", False)])
def test_a_game_is_not_solitary_if_its_picks_go_by_the_number_of_players(picks, is_like_solo):
    ruleset = load_ruleset({"extends": "yahtzee", "name": "variant", "turn": {"steps": {"fill": {"picks": picks}}}})
    assert is_solitary(program_of(ruleset)) is is_like_solo


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("yahtzee", {"rounds": {"backwards": "round == 777"}}),
        ("yahtzee", {"rounds": {"first_player": "score == 777"}}),
        ("yahtzee", {"turn": {"steps": {"fill": {"picks": "2 if round == 777 else 1"}}}}),
        ("noch-mal", {"areas": {"grid": {"ways": {"cross": {"connected_cells": "1 if round == 777 else number"}}}}}),
    ],
)
def test_the_expressions_of_a_game_include_those_for_its_order_and_its_amounts(name, changes):
    program = program_of(load_ruleset({"extends": name, "name": "variant", **changes}))
    assert any(part.op == codes.CONSTANT and part.a == 777 for part in expressions_of(program))
