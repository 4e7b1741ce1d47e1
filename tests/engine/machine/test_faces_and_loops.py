"""Loops, named faces, kept dice, the latest cell, counts that are worked out, and steps after a reroll."""

import pytest
from small_game import at_the_pick, rolled, small
from support import after, cells, dice_in, faces, marks, moves, refusal, roll, scene, sheet, won

from clever_rules import Game, IllegalMove

SUN_AND_JOKER = """
named_faces: {sun: {}, joker: {wild: true, costs: token}}
dice: {a: {faces: [0, 2, 4, sun, joker]}}
"""


def written(expression, shown=(2, 5, 5)):
    """The number that an expression gives, as the first entry of a game."""
    rules = small(f"areas: {{pad: {{ways: {{write: {{write: '{expression}'}}}}}}}}")
    return marks(after(rolled(rules, shown), "a in pad r1c1"), "pad")["r1c1"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("max(face for face in pool if count(pool, face) >= 2)", 5),
        ("max(face for face in pool if count(pool, face) >= 3)", 0),
        ("sum(face * face for face in pool)", 54),
        ("count(is_odd(face) for face in pool)", 2),
        ("sum(count(one < two for two in pool) for one in pool)", 2),
        ("sum(step * number for step in (1, 10))", 22),
        ("count(not is_full(line) for line in rows(pad))", 3),
        ("7 if all(face > 2 for face in pool if is_odd(face)) else 8", 7),
    ],
)
def test_a_for_goes_through_its_list(expression, value):
    assert written(expression) == value


def test_the_latest_cell_is_the_one_marked_last_and_a_position_keeps_it():
    rules = small("areas: {pad: {require: {snake: {if: filled > 0, then: cell.touches_latest}}}}")
    game = after(rolled(rules), "a in pad r2c2", {"a": 1, "b": 1, "c": 1}, "a in pad r1c2", {"a": 1, "b": 1, "c": 1})
    assert cells(game, "a") == {"r1c1", "r1c3"}
    assert cells(Game.from_position(rules, game.view(), manual_dice=True), "a") == {"r1c1", "r1c3"}


def test_a_rule_can_ask_for_a_cell_by_its_name():
    rules = small("areas: {pad: {rows: 1, columns: 2, names: [low, high], require: {big: cell in low or number > 3}}}")
    assert (cells(rolled(rules), "a"), cells(rolled(rules), "b")) == ({"low"}, {"low", "high"})


@pytest.mark.parametrize(("to", "is_open"), [({}, True), ({"to": "aside"}, False)])
def test_a_die_that_another_picked_exclusively_is_an_extra_die_unless_it_went_aside(to, is_open):
    passive = {"in_order": True, "exclusive": True} | to
    rules = {"name": "draft", "extends": "pretty-clever", "turn": {"steps": {"passive": passive}}}
    game = scene(
        rules, "orange 4, white 1, yellow 1, blue 1, green 1, purple 1", {}, {}, {"extra_die": 1}, phase="passive"
    )
    game = after(game, "orange in orange c1", "pass")
    assert ("orange in orange c1 using extra_die" in moves(game)) == is_open


def test_dice_that_a_step_keeps_still_count():
    rules = small(steps="again: {ask: active, roll: any, keep: true}, pick: {ask: active, enter: pool}")
    game = after(rolled(rules), "roll a", {"a": 6})
    assert faces(game) == {"a": 6, "b": 5, "c": 5}
    assert dice_in(game, "pool") == {"a", "b", "c"}
    assert faces(after(rolled(rules), "pass")) == {"a": 2, "b": 5, "c": 5}


def test_picks_are_worked_out_for_each_player():
    game = rolled(small(steps="pick: {ask: everyone, enter: pool, picks: seat - 1}"), players=3)
    assert game.waiting_for == (1, 2)
    game = after(game, ("a in pad r1c1", 1), ("a in pad r1c1", 2))
    assert game.waiting_for == (2,)


def test_the_passes_of_a_repeat_are_worked_out_when_it_starts():
    steps = "{rolls: {repeat: 'min(round, 2)', steps: {again: {roll: all}, take: {ask: active, enter: pool}}}}"
    game, rounds = Game(small(f"turn: {{steps: {{roll: null, pick: null, {steps[1:-1]}}}}}"), seed=1), []
    while not game.is_over:
        rounds.append(game.view()["round"])
        game.play("pass")
    assert rounds == [1, 2, 2, 3, 3]


@pytest.mark.parametrize(("again", "on_platter"), [("true", {"a"}), ("false", set())])
def test_a_step_follows_a_reroll_only_if_it_says_so(again, on_platter):
    ones = f"ones: {{move: pool, only: die.face == 1, to: platter, after_each_reroll: {again}}}"
    rules = small("actions: {retry: {does: reroll, per_turn: 1}}", f"{ones}, pick: {{ask: active, enter: pool}}")
    game = after(rolled(rules), "retry")
    roll(game, a=1, b=2, c=3)
    assert dice_in(game, "platter") == on_platter


def test_only_an_entry_in_a_way_wins_its_gift():
    game = rolled(small("areas: {pad: {ways: {sell: {write: 0, give: point}}}}"))
    assert won(game.copy().play("a in pad r1c1 for sell")) == ["point"]
    assert won(game.play("a in pad r1c1 for write")) == []


def test_rolls_and_views_name_a_face():
    game = rolled(small(SUN_AND_JOKER), ("sun", 5, 5))
    assert faces(game)["a"] == "sun"
    assert faces(Game.from_json(game.to_json()))["a"] == "sun"
    with pytest.raises(IllegalMove, match="moon"):
        rolled(small(SUN_AND_JOKER), ("moon", 5, 5))


@pytest.mark.parametrize("face", [0, "sun"])
def test_a_zero_and_a_named_face_count_as_zero(face):
    game = after(rolled(small(SUN_AND_JOKER), (face, 5, 5)), "a in pad r1c1")
    assert marks(game, "pad") == {"r1c1": 0}


def test_a_wild_face_stands_for_the_other_faces_of_its_die_at_its_price():
    rules = small(SUN_AND_JOKER)
    position = at_the_pick(rules, {"token": 1}).view()
    position["dice"]["a"]["face"] = "joker"
    game = Game.from_position(rules, position, manual_dice=True)
    numbers = {marks(after(game, move), "pad")["r1c1"] for move in moves(game, "a") if "r1c1" in move}
    assert numbers == {0, 2, 4}
    assert sheet(after(game, "a as 4 in pad r1c1"))["bonuses"]["token"] == 0
    assert refusal(rolled(rules, ("joker", 5, 5)), "a as 4 in pad r1c1") == "action_unavailable"


def test_a_limit_holds_for_a_won_action_and_starts_anew_each_round():
    rules = small(
        "actions: {retry: {does: reroll, spaces: 5, most_per_round: 1}}\nsetup: {gift: {give: retry, times: 3}}"
    )
    game = after(rolled(rules), "retry", {"a": 1, "b": 1, "c": 1})
    assert "retry" not in moves(game)
    assert "retry" in moves(after(game, "pass", {"a": 1, "b": 1, "c": 1}))


def test_a_state_is_shown_without_its_whole_program():
    """A debugger or a test runner shows the arguments of each function on the way to a refusal."""
    game = Game("noch-mal", seed=1)
    assert len(repr(game._state)) < 100_000
