"""What an action costs, and which dice it can take, as docs/dice.md has it."""

import pytest
from small_game import at_the_pick, rolled, small
from support import after, moves, sheet


@pytest.mark.parametrize(("tokens", "offered"), [(1, set()), (2, {"again"})])
def test_a_cost_that_is_listed_twice_is_needed_twice(tokens, offered):
    rules = small("actions: {again: {does: reroll, per_turn: 1, costs: [token, token]}}")
    assert moves(at_the_pick(rules, {"token": tokens}), "again") == offered


def test_a_cost_takes_one_space_of_a_row_and_leaves_the_others():
    rules = small("actions: {again: {does: reroll, spaces: 3}, buy: {per_turn: 1, costs: again, give: point}}")
    game = after(at_the_pick(rules, {"again": 3}), "buy")
    assert sheet(game)["actions"]["again"] == {"won": 3, "spent": [1]}


def test_a_die_without_a_face_cannot_be_flagged():
    rules = small("{actions: {guard: {does: flag, per_turn: 1}}, turn: {steps: {roll: {roll: [a, b]}}}}")
    assert moves(rolled(rules, (2, 5)), "guard") == {"guard a", "guard b"}


@pytest.mark.parametrize("large_die", ["a", "b"])
def test_two_dice_swap_only_if_each_has_the_face_of_the_other(large_die):
    rules = small(f"{{dice: {{{large_die}: {{faces: 8}}, c: null}}, actions: {{trade: {{does: swap, per_turn: 1}}}}}}")
    for face, offered in [(6, {"trade a b"}), (7, set())]:
        shown = (face, 2) if large_die == "a" else (2, face)
        assert moves(rolled(rules, shown), "trade") == offered


def test_a_player_who_must_enter_may_pass_when_a_die_fits_only_with_an_action():
    rules = small(
        "{actions: {change: {does: change_number, per_turn: 1}}, areas: {pad: {require: {six: number == 6}}}}",
        "pick: {ask: active, enter: pool, must: true}",
    )
    assert {"pass", "a as 6 in pad r1c1 using change"} <= moves(rolled(rules, (2, 5, 5)))
    assert "pass" not in moves(rolled(rules, (2, 5, 6)))
