"""Sums whose dice the player takes, entries of connected cells, and what rules read of the turn's start."""

from small_game import rolled, small
from support import after, cells, marks, refused, sheet

ROLL = {"a": 2, "b": 5, "c": 5}
TAKING = "roll: {roll: all}, pick: {ask: active, enter: pair}"


def test_the_number_of_the_same_faces_changes_if_it_reads_more_than_them():
    rules = small("sums: {pair: {one_of_each: [[a], [b]], enters: [pad], number: sum(hand) + round}}", TAKING)
    game = after(rolled(rules), "pair a b", "pair in pad r1c1", ROLL, "pair a b", "pair in pad r1c2")
    assert marks(game, "pad") == {"r1c1": 8, "r1c2": 9}


def test_lists_that_share_dice_offer_each_set_once():
    rules = small("sums: {pair: {one_of_each: [[a, b, c], [a, b, c]], enters: [pad]}}", TAKING)
    takings = [str(move) for move in rolled(rules, (1, 2, 3)).legal_moves() if move.kind != "pass"]
    assert sorted(takings) == ["pair a b", "pair a c", "pair b c"]


def test_a_cell_that_can_only_start_an_entry_does_so_beside_cells_that_cannot():
    rules = small(
        """
areas:
  pad:
    rows: 1
    columns: 4
    groups: {gate: c3}
    ways: {write: null, cross: {connected_cells: 3}}
    require: {gate: cell.starts_entry or cell not in gate}
    score: {sum: null, marks: {points: marks}}
"""
    )
    assert cells(rolled(rules), "a") == {"c3"}


def test_a_step_at_the_start_of_a_round_reads_the_other_sheets_as_they_are_then():
    rules = small(
        """
rounds:
  turns: one
  start: {envy: {give: token, to: everyone, if: any(others_at_turn_start(marks_in(pad) > 0))}}
"""
    )
    game = after(rolled(rules, players=2), "a in pad r1c1")
    assert [sheet(game, player)["bonuses"]["token"] for player in range(2)] == [0, 1]


def test_a_sum_that_adds_a_die_is_refused_for_the_price_of_its_wild_face():
    rules = small(
        """
named_faces: {joker: {symbol: "?", wild: true, costs: token}}
dice: {a: {faces: [1, 2, joker]}}
sums: {pair: {dice: [a], plus_one_of: [b, c], enters: [pad]}}
""",
        TAKING,
    )
    game = rolled(rules, ("joker", 5, 5))
    assert "token" in str(refused(game, game.play, "pair as 6 in pad r1c1"))


def test_what_fits_one_roll_of_very_many_dice_is_not_taken_for_the_next():
    names = ["a", "b", "c", *(f"d{number}" for number in range(8))]
    rules = small(
        f"""
dice: {{"{", ".join(names[3:])}": {{color: "#fff"}}}}
sums: {{pair: {{dice: pool, number: max(hand), enters: [pad]}}}}
areas:
  pad:
    rows: 1
    ways: {{write: null, cross: {{connected_cells: 1}}}}
    require: {{column: cell.column == number}}
    score: {{sum: null, marks: {{points: marks}}}}
""",
        TAKING,
    )
    assert [cells(rolled(rules, [face] * len(names)), "pair") for face in (1, 3)] == [{"c1"}, {"c3"}]
