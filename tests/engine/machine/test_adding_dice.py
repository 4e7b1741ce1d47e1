"""The numbers that a sum of dice makes."""

from small_game import rolled, small
from support import after, marks, moves


def test_the_die_that_a_player_adds_to_a_sum_is_none_of_those_that_it_has_already():
    rules = small(
        "sums: {pair: {dice: platter, plus_one_of: [a, b, c], enters: any}}",
        "lay: {move: a, to: platter}, pick: {ask: active, enter: pair}",
    )
    game = rolled(rules, (2, 5, 6))
    written = {marks(after(game, move), "pad")["r1c1"] for move in moves(game, "pair") if move.endswith("r1c1")}
    assert written == {2 + 5, 2 + 6}
