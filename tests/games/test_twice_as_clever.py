"""Twice as Clever: the return action, its five areas, its examples and its checksums."""

from collections import Counter

import pytest
from support import Scenes, cells, dice_in, lost, marks, moves, refusal, roll, sheet, won

twice = Scenes("twice-as-clever")
YELLOW = {1: "r2c1", 2: "r2c3 r4c1", 3: "r1c2 r3c4", 4: "r3c2 r5c4", 5: "r4c3 r5c2", 6: "r1c4"}
YELLOW_CELLS = " ".join(YELLOW.values()).split()
PINK_BONUSES = (
    "- - reroll return_die extra_die green_bonus yellow_bonus fox silver_bonus reroll blue_bonus yellow_bonus"
)


def crosses(area, labels):
    return [f"{area}_bonus in {area} {label}" for label in labels]


def track(area, numbers):
    return [f"{area}_bonus as {number} in {area} c{column}" for column, number in enumerate(numbers, 1)]


def column(number):
    return {f"r{row}c{number}" for row in (1, 2, 3, 4)}


# Actions


def test_a_returned_die_is_thrown_with_the_next_roll():
    game = twice.active("pink 3, green 1, blue 2", rest=5, return_die=1)
    game.play("pink in pink c1")
    assert moves(game) == {"return_die green", "return_die blue", "pass"}
    game.play("return_die green")
    assert set(game.dice_to_roll) == {"white", "silver", "yellow", "green"}


def test_several_dice_may_be_returned_to_an_empty_pool():
    game = twice.active("pink 6", return_die=2)
    game.play("pink in pink c1")
    game.play("return_die white")
    game.play("return_die blue")
    assert (game.dice_to_roll, game.view()["roll"]) == (("white", "blue"), 2)


def test_a_pass_with_an_empty_pool_ends_the_rolling():
    game = twice.active("pink 6", return_die=1, players=2)
    game.play("pink in pink c1")
    game.play("pass")
    assert game.waiting_for == (1,)


def test_the_return_window_also_follows_a_waived_roll():
    game = twice.active("pink 3 on 1, blue 1 on platter", return_die=1)
    game.play("pass")
    assert moves(game) == {"return_die blue", "pass"}


def test_no_return_window_opens_with_an_empty_platter_or_after_the_last_roll():
    game = twice.active(return_die=1)
    game.play("pink in pink c1")
    assert len(game.dice_to_roll) == 5
    game = twice.active("pink 6", roll=3, return_die=1, players=2)
    game.play("pink in pink c1")
    assert game.waiting_for == (1,)


def test_no_die_is_returned_after_a_roll_before_its_reroll_or_by_a_passive_player():
    game = twice.active("pink 3 on 1, blue 1 on platter", return_die=1, reroll=1)
    assert refusal(game, "return_die blue") == "not_now"
    game.play("reroll")
    assert (game.waiting_for, "blue" in game.dice_to_roll) == ((), False)
    assert refusal(twice.passive(return_die=1), "return_die blue") == "not_now"


@pytest.mark.parametrize(
    ("action", "numbers", "bonus"),
    [("reroll", [6] * 2, "fox"), ("return_die", [6] * 3, "pink_bonus"), ("extra_die", [6] * 4, "silver_bonus")],
)
def test_earning_the_sixth_action_gives_a_bonus_whatever_was_spent(action, numbers, bonus):
    game = twice.active("pink 6", pink=numbers, **{action: {"won": 5, "spent": [1, 2, 3]}})
    assert won(game.play(f"pink in pink c{len(numbers) + 1}")) == [action, bonus]


# Silver


def test_silver_crosses_its_number_in_any_row_until_the_column_is_full():
    game = twice.active("silver 4, white 3", silver="c3")
    assert (cells(game, "silver"), cells(game, "white in silver")) == (column(4), set())


def test_the_example_sweep():
    game = twice.active("silver 4, white 2, blue 1, yellow 5, green 6, pink 4")
    game.play("silver in silver r1c4")
    assert (cells(game, "white"), cells(game, "blue")) == (column(2), {"r2c1"})
    assert {move.source for move in game.legal_moves()} == {"white", "blue"}
    assert dice_in(game, "pool") == {"yellow", "green", "pink"}


def test_swept_dice_go_in_their_own_rows_and_a_swept_silver_die_in_any():
    game = twice.active("white 6, silver 5, yellow 1, blue 2, green 3, pink 4")
    game.play("white in silver r1c6")
    found = [cells(game, die) for die in ("yellow", "blue", "green", "pink", "silver")]
    assert found == [{"r1c1"}, {"r2c2"}, {"r3c3"}, {"r4c4"}, column(5)]


def test_a_swept_die_may_be_skipped():
    game = twice.active("silver 2, green 1", rest=6)
    game.play("silver in silver r1c2")
    game.play("skip green")
    assert set(marks(game, "silver")) == {"r1c2"}


def test_a_swept_die_whose_cell_is_taken_is_lost():
    game = twice.active("silver 2, green 1", rest=6, silver="r3c1")
    assert lost(game.play("silver in silver r1c2")) == [("green", "no_entry")]


def test_swept_dice_stand_beside_the_picks_bonuses():
    game = twice.active("silver 2, green 1", rest=6, silver="r2c2 r3c2 r4c2")
    game.play("silver in silver r1c2")
    assert {move.source for move in game.legal_moves()} == {"green", "yellow_bonus"}


def test_the_third_pick_sweeps_only_lower_dice_and_none_from_the_platter():
    game = twice.active("silver 4, green 2, pink 4, blue 5, yellow 1 on platter, white 1 on 2")
    assert won(game.play("silver in silver r1c4")) == ["green"]


def test_a_passive_pick_an_extra_die_and_a_silver_bonus_give_one_cross_only():
    assert won(twice.passive("silver 6").play("silver in silver r1c6")) == []
    assert won(twice.extra("silver 6").play("silver in silver r1c6 using extra_die")) == []
    assert won(twice.pending("silver_bonus").play("silver_bonus in silver r1c6")) == []


def test_a_pick_for_another_area_sweeps_nothing_into_silver():
    assert won(twice.active("white 6").play("white in pink c1")) == []


def test_full_silver_columns_give_bonuses():
    bonuses = ["extra_die", "yellow_bonus", "fox", "blue_bonus", "green_bonus", "pink_bonus"]
    for number, bonus in enumerate(bonuses, 1):
        assert twice.enter(crosses("silver", sorted(column(number))))[1] == [[], [], [], [bonus]]


def test_each_silver_row_scores_by_its_crosses():
    assert [twice.score(silver=f"r2c1..r2c{count}").total for count in range(1, 7)] == [2, 4, 7, 11, 16, 22]


# Yellow


@pytest.mark.parametrize("face", YELLOW)
def test_yellow_advances_a_cell_that_shows_the_die(face):
    assert cells(twice.active(f"yellow {face}"), "yellow") == set(YELLOW[face].split())


def test_a_yellow_cell_is_circled_then_crossed_then_done():
    first, second = twice.active(), twice.active(yellow={"r2c1": "circle"})
    for game in (first, second):
        game.play("yellow in yellow r2c1")
    assert [marks(game, "yellow") for game in (first, second)] == [{"r2c1": "circle"}, {"r2c1": "cross"}]
    roll(second)
    assert refusal(second, "white in yellow r2c1") == "cell_filled"


def test_a_yellow_bonus_circles_an_empty_cell_or_crosses_a_circled_one():
    game = twice.pending("yellow_bonus", yellow={"r2c1": "cross", "r1c2": "circle"})
    assert cells(game, "") == set(YELLOW_CELLS) - {"r2c1"}


@pytest.mark.parametrize(
    ("line", "bonus"),
    [
        ("r1c2 r1c4", "blue_bonus"),
        ("r2c1 r2c3", "return_die"),
        ("r3c2 r3c4", "yellow_bonus"),
        ("r4c1 r4c3", "green_bonus"),
        ("r5c2 r5c4", "pink_bonus"),
        ("r2c1 r4c1", "reroll"),
        ("r1c2 r3c2 r5c2", "extra_die"),
        ("r2c3 r4c3", "silver_bonus"),
        ("r1c4 r3c4 r5c4", "fox"),
    ],
)
def test_a_yellow_line_pays_once_when_it_is_circled(line, bonus):
    count = len(line.split())
    assert twice.enter(crosses("yellow", line.split() * 2))[1] == [[]] * (count - 1) + [[bonus]] + [[]] * count


def test_only_yellow_crosses_score():
    circled = dict.fromkeys(YELLOW_CELLS, "circle")
    scores = [twice.score(yellow=circled | dict.fromkeys(YELLOW_CELLS[:n], "cross")).total for n in range(11)]
    assert scores == [0, 3, 10, 21, 36, 55, 75, 96, 118, 141, 165]


# The tracks


def test_blue_takes_blue_plus_white_and_never_rises():
    assert [bool(moves(twice.active(f"blue {face}, white 4", blue=[8]), "blue")) for face in (3, 4, 5)] == [
        True,
        True,
        False,
    ]


def test_a_blue_bonus_is_2_to_12_and_keeps_the_order():
    assert {move.number for move in twice.pending("blue_bonus").legal_moves()} == set(range(2, 13))
    assert {move.number for move in twice.pending("blue_bonus", blue=[4]).legal_moves()} == {2, 3, 4}


def test_blue_scores_its_last_cell():
    assert [twice.score(blue=[9] * count).total for count in range(1, 13)] == [
        1,
        3,
        6,
        10,
        15,
        21,
        28,
        36,
        45,
        55,
        66,
        78,
    ]


@pytest.mark.parametrize(
    ("area", "bonuses"),
    [
        ("blue", "- return_die yellow_bonus - extra_die reroll pink_bonus - fox return_die - green_bonus"),
        ("green", "- reroll - blue_bonus return_die - fox silver_bonus extra_die - pink_bonus yellow_bonus"),
        ("pink", PINK_BONUSES),
    ],
)
def test_track_bonuses(area, bonuses):
    assert [" ".join(wins) or "-" for wins in twice.enter(track(area, [6] * 12))[1]] == bonuses.split()


def test_green_multiplies_each_number():
    game, _ = twice.enter(track("green", [1] * 12))
    assert list(marks(game, "green").values()) == [2, 2, 2, 1, 3, 3, 3, 2, 3, 1, 4, 1]


def test_green_pairs_score_first_minus_second_and_half_a_pair_nothing():
    game, _ = twice.enter(track("green", [5, 1, 6, 2, 4]))
    assert (list(marks(game, "green").values()), game.score(0).total) == ([10, 2, 12, 2, 12], 18)


def test_green_at_its_worst_scores_minus_43():
    assert twice.enter(track("green", [1, 6] * 6))[0].score(0).areas["green"] == -43


def test_a_pink_bonus_needs_the_cells_minimum_but_any_number_is_legal():
    minimums = [1, 1, 2, 3, 4, 5, 6, 2, 3, 4, 5, 6]
    assert [" ".join(wins) or "-" for wins in twice.enter(track("pink", minimums))[1]] == PINK_BONUSES.split()
    game, wins = twice.enter(track("pink", [max(minimum - 1, 1) for minimum in minimums]))
    assert (any(wins), game.score(0).total) == (False, sum(minimums) - 10)


# The whole sheet


@pytest.mark.parametrize(("green", "worth"), [([10, 2], 8), ([2, 12], -10)])
def test_a_fox_is_worth_the_lowest_area_even_below_zero(green, worth):
    score = twice.score(silver="r1", yellow="r1", blue=[9] * 4, pink=[6, 6], green=green, fox=2)
    assert score.extras == {"fox": 2 * worth}


def test_the_example_sheet_scores_115():
    score = twice.score(
        silver="r1c1..r1c4 r2c1..r2c3 r3c1..r3c2",
        yellow="c2",
        blue=[9, 9, 7, 6, 6],
        green=[10, 2, 12, 2, 12],
        pink=[1, 4, 1, 3, 6, 5, 2, 2],
        fox=1,
    )
    assert (list(score.areas.values()), score.total) == ([22, 21, 15, 18, 24], 115)


def test_a_full_sheet_wins_6_of_each_action_6_foxes_and_every_bonus_and_reaches_the_maxima():
    everything = crosses("silver", [cell for number in range(1, 7) for cell in sorted(column(number))])
    everything += crosses("yellow", YELLOW_CELLS * 2)
    everything += track("blue", [12] * 12) + track("green", [6, 1] * 6) + track("pink", [6] * 12)
    game, wins = twice.enter(everything, reroll=1, extra_die=1, return_die=1)
    assert [row["won"] for row in sheet(game)["actions"].values()] == [6, 6, 6]
    counts = Counter(name for names in wins for name in names)
    assert [counts[f"{area}_bonus"] for area in ("silver", "yellow", "blue", "green", "pink")] == [4, 6, 4, 4, 5]
    assert counts["fox"] == 6
    assert game.score(0).areas == {"silver": 88, "yellow": 165, "blue": 78, "green": 92, "pink": 72}
