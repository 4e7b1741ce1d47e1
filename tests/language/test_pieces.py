"""What each field of a sum, an action and a reward means in play."""

import pytest
from small_game import at_the_pick, rolled, small
from support import after, dice_in, faces, lost, marks, moves, refusal, roll, totals, won

from clever_rules import Game


def numbers(game):
    """The numbers that can be written in the first cell."""
    return sorted(marks(after(game, move), "pad")["r1c1"] for move in game.legal_moves() if move.cell == "r1c1")


def with_sum(fields, more=""):
    return rolled(
        small(f"sums: {{both: {{enters: any, {fields}}}}}\n{more}", "pick: {ask: active, enter: both}"), [2, 5, 6]
    )


def with_action(fields, more=""):
    return rolled(small(f"actions: {{act: {{per_turn: 1, {fields}}}}}\n{more}"), [2, 5, 6])


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("dice: pool", [13]),
        ("dice: [a, b]", [7]),
        ("dice: a, plus_one_of: [b, c]", [7, 8]),
        ("dice: [a, b], plus_one_of: [b, c]", [13]),
        ("dice: platter", []),
        ("dice: a, plus_one_of: [b, c], number: min(hand) - max(hand)", [-4, -3]),
    ],
)
def test_a_sum_enters_the_number_of_its_dice(fields, expected):
    assert numbers(with_sum(fields)) == expected


def test_a_star_in_a_sum_counts_as_any_number():
    assert numbers(with_sum("dice: [a, b]", "dice: {a: {wild: 2}}")) == [6, 7, 8, 9, 10, 11]


def test_rules_read_the_dice_that_make_the_chosen_number():
    game = with_sum("dice: a, plus_one_of: [b, c]", "areas: {pad: {require: {with_c: in_hand(c)}}}")
    assert (numbers(game), refusal(game, "both as 7 in pad r1c1")) == ([8], "with_c")


@pytest.mark.parametrize("die", ["b", "c"])
def test_either_of_two_equal_dice_can_be_the_one_that_is_added(die):
    sums = "sums: {both: {enters: any, dice: a, plus_one_of: [b, c]}}\n"
    rules = "areas: {pad: {require: {it: IT}, rewards: {r1c1: {give: point, if: IT}}}}".replace("IT", f"in_hand({die})")
    game = rolled(small(sums + rules, "pick: {ask: active, enter: both}"), [2, 5, 5])
    assert (numbers(game), won(game.play("both as 7 in pad r1c1"))) == ([7], ["point"])


@pytest.mark.parametrize(
    ("fields", "listed"),
    [
        ("does: reroll", {"act"}),
        ("does: reroll, choose: 2", {"act a b", "act a c", "act b c"}),
        ("does: reroll, choose: any, from: [a, b]", {"act a", "act b", "act a b"}),
        ("does: flag, if: die.face > 2", {"act b", "act c"}),
        ("does: swap, from: [a, b]", {"act a b"}),
        ("does: turn, to: [number + 1]", {"act a", "act b"}),
        ("does: turn, from: a, to: [number + 1, number - 1]", {"act a as 1", "act a as 3"}),
        ("does: turn, from: a", {f"act a as {face}" for face in (1, 3, 4, 5, 6)}),
        ("does: move, into: pool", set()),
        ("give: point", {"act"}),
        ("give: point, if: sum(pool) < 13", set()),
    ],
)
def test_an_action_is_offered_on_its_choices_of_dice(fields, listed):
    assert moves(with_action(fields), "act") == listed


def test_an_action_turns_moves_or_flags_its_dice():
    assert faces(after(with_action("does: turn, to: [7 - number]"), "act c"))["c"] == 1
    assert dice_in(after(with_action("does: move, into: platter, choose: any"), "act c a"), "platter") == {"a", "c"}
    game = after(with_action("does: flag", "areas: {pad: {require: {flagged: die.is_flagged}}}"), "act b")
    assert numbers(game) == [5]


def test_a_die_never_gets_a_face_that_it_lacks():
    odd = "dice: {a: {faces: [2, 4, 6]}}"
    assert moves(with_action("does: swap", odd), "act") == {"act a c", "act b c"}
    assert moves(with_action("does: turn, from: a", odd), "act") == {"act a as 4", "act a as 6"}


def test_using_an_action_gives_its_gift():
    assert totals(after(with_action("does: reroll, give: point"), "act")) == [1]


@pytest.mark.parametrize(("period", "is_back"), [("per_turn", True), ("per_round", False)])
def test_an_ability_comes_back_each_turn_or_round(period, is_back):
    rules = f"actions: {{act: {{{period}: 1, give: point, when: pick}}}}"
    game = after(rolled(small(rules, "pick: {ask: everyone, enter: pool}"), players=2), "act")
    assert refusal(game, "act") == "action_unavailable"
    game = after(game, "pass", "pass")
    roll(game)
    assert ("act" in moves(game, player=0)) == is_back


@pytest.mark.parametrize(("die", "gift"), [("a", "token"), ("b", "point")])
def test_a_reward_gives_its_otherwise_when_the_condition_fails(die, gift):
    ruleset = small("areas: {pad: {rewards: {r1c1: {if: number > 2, give: point, otherwise: token}}}}")
    assert won(at_the_pick(ruleset).play(f"{die} in pad r1c1")) == [gift]


@pytest.mark.parametrize(("counts", "points"), [("total - 9", 10), ("total - 4", 20), ("total * 9", 30)])
def test_a_table_counts_any_expression_and_keeps_to_its_ends(counts, points):
    term = f"{{counts: {counts}, by_count: [10, 20, 30]}}"
    game = at_the_pick(small(f"areas: {{pad: {{score: {{sum: null, table: {term}}}}}}}"), {"pad": [5]})
    assert totals(game) == [points]


def test_a_named_cell_goes_by_its_name():
    game = at_the_pick(small("areas: {pad: {names: [[top, null, null, null], &rest [null, null, null, null], *rest]}}"))
    assert refusal(game, "a in pad r1c1") == "no_such_cell"
    assert (game.play("a in pad top")[0].cells, marks(game, "pad")) == (("top",), {"top": 2})


def test_an_action_takes_what_it_costs_and_needs_all_of_it():
    rules = {"name": "market", "extends": "clever-cubed"}
    rules["actions"] = {"trade": {"per_turn": 3, "costs": ["reroll", "reroll"], "give": "extra_die"}}
    game = Game.from_position(rules, {"sheets": [{"actions": {"reroll": 3}}]}, seed=1)
    assert lost(game.play("trade")) == [("reroll", "taken")] * 2
    actions = game.view()["sheets"][0]["actions"]
    assert (actions["reroll"], actions["extra_die"]["won"]) == ({"won": 3, "spent": [1, 2]}, 1)
    assert refusal(game, "trade") == "action_unavailable"


@pytest.mark.parametrize(("word", "expected"), [("next_player", [2, 3, 1]), ("previous_player", [3, 1, 2])])
def test_a_rule_can_read_a_neighbors_sheet(word, expected):
    rules = {"name": "nosy", "extends": "clever-cubed", "extras": {"e": {"points": f"sum({word}(seat))"}}}
    game = Game(rules, 3, seed=1)
    assert [game.score(seat).extras["e"] for seat in range(3)] == expected
    assert Game(rules, seed=1).score(0).extras["e"] == 0


def test_the_last_round_depends_on_the_number_of_players():
    rules = {"name": "late", "extends": "clever-cubed", "extras": {"e": {"points": "rounds"}}}
    assert [Game(rules, players).score(0).extras["e"] for players in (1, 3, 4)] == [6, 5, 4]


def test_a_position_without_dice_starts_with_the_roll_though_a_step_follows_it():
    step = {"after": "roll", "if": "alike(pool) >= 3", "give": "fox"}
    rules = {"name": "triple", "extends": "clever-cubed", "turn": {"steps": {"rolls": {"steps": {"triple": step}}}}}
    assert won(roll(Game.from_position(rules, {}, manual_dice=True), rest=4)) == ["fox"]
