"""Qwinto."""

from collections import Counter

import pytest
from support import after, cells, dice_in, marks, moves, pass_until, refusal, scene, totals, won

from clever_rules import Game, SetupError

ROWS = {
    "orange": [3, 4, 5, 7, 8, 9, 10, 11, 12],
    "yellow": [2, 3, 4, 5, 6, 8, 9, 10, 11],
    "purple": [1, 2, 3, 4, 6, 7, 8, 9, 10],
}
CELLS = {color: [f"r{row}c{column}" for column in ROWS[color]] for row, color in enumerate(ROWS, 1)}
_ = None


def written(**rows):
    """The numbers of each row, along its nine cells."""
    return {"rows": {cell: n for color in rows for cell, n in zip(CELLS[color], rows[color], strict=False) if n}}


EXAMPLE = written(
    orange=[_, 5, _, _, 10, 13, _, 17], yellow=[2, 3, 7, 8, 10, 11, 12, 15, 16], purple=[2, 4, _, 6, 7, _, 9, 11]
) | {"misthrow": 2}


def table(number, *sheets, dice=tuple(ROWS), **position):
    """A game in which some dice have been rolled, and add up to a number."""
    shown = ", ".join(f"{die} {(number + index) // len(dice)}" for index, die in enumerate(dice))
    return scene("qwinto", shown, *sheets, **position)


def again(game, number):
    """A solo game's next turn, with all three dice."""
    return after(game, "roll orange yellow purple", {die: (number + index) // 3 for index, die in enumerate(ROWS)})


# The turn


def test_up_to_six_play():
    assert Game("qwinto", 6).view()["rounds"] is None
    with pytest.raises(SetupError, match="1 to 6 players"):
        Game("qwinto", 7)


def test_any_of_the_seven_choices_of_dice_is_open_even_with_a_full_row():
    game = scene("qwinto", "", written(orange=range(1, 10)))
    assert len(moves(game, "roll")) == len(moves(game)) == 7
    game.play("roll purple orange")
    assert (game.dice_to_roll, dice_in(game, "aside")) == (("orange", "purple"), {"yellow"})


def test_the_one_reroll_takes_the_same_dice_and_stands_for_everybody():
    game = after(Game("qwinto", 2, manual_dice=True), "roll orange purple", {"orange": 1, "purple": 2})
    assert game.waiting_for == (0,)
    game.play("reroll")
    assert game.dice_to_roll == ("orange", "purple")
    game.roll({"orange": 6, "purple": 5})
    assert refusal(game, "reroll") == "action_unavailable"
    game = after(game, "sum in rows r1c9")
    assert "reroll" not in moves(game, player=1)
    game.play("sum in rows r3c8", 1)
    assert (marks(game, "rows", 0), marks(game, "rows", 1)) == ({"r1c9": 11}, {"r3c8": 11})


def test_the_number_goes_only_in_rows_of_the_rolled_dice():
    assert cells(table(7, dice=["yellow", "purple"]), "sum") == {*CELLS["yellow"], *CELLS["purple"]}


def test_only_the_active_player_takes_a_misthrow_and_the_others_may_still_write():
    game = table(7, players=3)
    assert won(game.play("pass")) == ["misthrow"]
    assert totals(after(game, ("pass", 1), ("sum in rows r2c5", 2))) == [-5, 0, 1]


# The end


def test_the_fourth_misthrow_ends_the_game_once_everybody_has_had_the_number():
    game = after(table(7, {"misthrow": 3}, {}), "pass")
    assert game.waiting_for == (1,)
    assert (game.play("sum in rows r1c3")[-1].name, totals(game)) == ("four_misthrows", [-20, 1])


def test_a_second_full_row_on_one_sheet_ends_the_game():
    nearly, full = written(orange=range(3, 12), yellow=range(1, 9)), written(orange=range(1, 10))
    assert after(table(12, {}, nearly), "pass", "sum in rows r2c11").is_over
    assert not after(table(12, full, written(yellow=range(1, 9))), "pass", "sum in rows r2c11").is_over


def test_the_lowest_total_is_minus_20_and_a_tie_is_shared():
    game = Game("qwinto", manual_dice=True)
    pass_until(game, lambda game: game.is_over)
    assert totals(game) == [-20]
    assert scene("qwinto", "", written(orange=[4]), written(purple=[9]), phase="over").winners == (0, 1)


# Examples


def test_the_rulebooks_scoring_example():
    score = table(7, EXAMPLE).score(0)
    assert (score.areas, score.extras, score.total) == ({"rows": 4 + 16 + 6 + 5 + 10 + 12}, {"misthrow": -10}, 43)


@pytest.mark.parametrize(
    ("number", "dice", "fits"),
    [
        (7, ROWS, {"r1c5", "r1c7"}),
        (8, ROWS, {"r1c7", "r3c7"}),
        (8, ["orange", "yellow"], {"r1c7"}),
        (15, ROWS, set()),
    ],
)
def test_where_a_number_fits_on_the_example_sheet(number, dice, fits):
    assert cells(table(number, EXAMPLE, dice=dice), "sum") == fits


def test_a_column_bars_equal_numbers_also_across_a_gap():
    game = table(8, EXAMPLE)
    assert refusal(game, "sum in rows r1c5") == "column"
    assert cells(again(after(game, "sum in rows r3c7"), 8), "sum") == set()


def test_a_pentagon_scores_once_its_column_is_full():
    game = after(table(14, EXAMPLE), "sum in rows r3c10")
    assert totals(game) == [43 + 1]
    assert totals(after(again(game, 16), "sum in rows r1c10")) == [44 + 15]


def test_a_number_may_leave_cells_that_can_never_be_filled():
    assert "r1c3" in cells(table(18), "sum")
    assert "r1c5" in cells(table(7, written(orange=[6])), "sum")


# Checksums


def test_there_are_27_cells_in_five_columns_of_three_five_of_two_and_two_of_one():
    columns = Counter(cell.partition("c")[2] for cell in cells(table(7), "sum"))
    assert Counter(columns.values()) == {3: 5, 2: 5, 1: 2}


@pytest.mark.parametrize(("second", "count"), [(9, 446), (10, 594), (8, 594)])
def test_the_cells_that_are_open_to_a_second_number(second, count):
    game = table(9)
    assert sum(len(cells(again(after(game, move), second), "sum")) for move in moves(game, "sum")) == count


def test_a_full_row_scores_9_to_18_and_any_other_at_most_8():
    rows = [range(1, 10), range(10, 19), range(11, 19)]
    assert [totals(table(7, written(yellow=row))) for row in rows] == [[9], [18], [8]]


def test_a_sheet_of_116_can_be_played():
    best = written(orange=range(10, 19), yellow=range(10, 19), purple=[12, 13, 14, 15, _, _, 16, 17, 18])["rows"]
    game = Game("qwinto", manual_dice=True)
    for cell, number in reversed(best.items()):
        game = after(again(game, number), f"sum in rows {cell}")
    assert (game.is_over, totals(game)) == (True, [116])
