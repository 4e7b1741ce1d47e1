"""A bonus with a free number takes any that a die or a sum could enter in its area."""

from small_game import small

from clever_rules import Game


def test_a_bonus_takes_the_faces_of_the_one_die_that_enters_an_area_beside_the_numbers_of_a_sum():
    rules = small(
        "{dice: {b: {enters: null}, c: {enters: null}}, sums: {pair: {dice: [b, c], enters: any}},"
        " rounds: {bonuses: [free]}}",
        "pick: {ask: active, enter: [a, pair]}",
    )
    numbers = [move.number for move in Game(rules).legal_moves() if move.cell == "r1c1"]
    assert numbers == list(range(1, 13))
