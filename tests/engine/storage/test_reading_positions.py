"""Whom a position asks, and which counts it takes, as docs/positions.md has it."""

import pytest
from small_game import at_the_pick, small
from support import sheet

from clever_rules import SetupError


def test_a_position_without_tasks_asks_only_the_players_who_meet_the_condition_of_its_step():
    rules = small(steps="pick: {ask: everyone, enter: pool, if: has(token)}")
    assert at_the_pick(rules, {}, {"token": 1}, players=2).waiting_for == (1,)


def test_only_a_space_that_was_won_can_be_spent():
    rules = small("actions: {again: {does: reroll, spaces: 3}}")
    assert sheet(at_the_pick(rules, {"again": {"won": 2, "spent": [2]}}))["actions"]["again"]["spent"] == [2]
    with pytest.raises(SetupError, match="a spent space of again"):
        at_the_pick(rules, {"again": {"won": 2, "spent": [3]}})
