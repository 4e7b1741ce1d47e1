"""Clever 4Ever: polishing, its five areas, its examples and its checksums."""

import pytest
from support import Scenes, cells, lost, marks, moves, refusal, sheet, won

ever = Scenes("clever-4ever")

# The gray regions by number: first cell, size, bonus, and the regions that each touches.
REGIONS = {
    1: ("r1c1", 1, "polish", {2, 3}),
    2: ("r2c1", 4, "reroll", {1, 3, 4}),
    3: ("r1c2", 5, None, {1, 2, 4, 5, 6, 7}),
    4: ("r4c2", 2, None, {2, 3, 7}),
    5: ("r1c4", 5, "green_bonus", {3, 6, 8, 9}),
    6: ("r2c4", 6, "polish", {3, 5, 7, 8}),
    7: ("r3c4", 3, "pink_bonus", {3, 4, 6}),
    8: ("r3c7", 2, None, {5, 6, 10}),
    9: ("r1c8", 5, "reroll", {5, 10, 11}),
    10: ("r3c8", 4, "extra_die", {8, 9, 11}),
    11: ("r1c10", 6, "polish", {9, 10, 12, 13}),
    12: ("r3c12", 3, "yellow_bonus", {11, 13, 14}),
    13: ("r1c12", 2, None, {11, 12, 14}),
    14: ("r1c13", 5, "polish", {12, 13, 15, 16}),
    15: ("r2c14", 4, "blue_bonus", {14, 16, 17}),
    16: ("r1c15", 6, "green_bonus", {14, 15, 17}),
    17: ("r4c15", 1, "polish", {15, 16}),
}


def regions(numbers):
    return [f"gray_bonus in gray {REGIONS[number][0]}" for number in numbers]


def row(area, label, numbers):
    return [f"{area}_bonus as {number} in {area} {label}c{column}" for column, number in enumerate(numbers, 1)]


def blue(labels):
    return [f"blue_bonus in blue {label}" for label in labels]


def told(wins):
    return " ".join("+".join(names) or "-" for names in wins)


# Polish


def polished(game, die):
    return {
        (move.number, move.using.count("polish")) for move in game.legal_moves() if move.source == die and move.number
    }


def test_each_polish_moves_a_platter_die_one_step():
    assert polished(ever.passive("pink 3", polish=1), "pink") == {(2, 1), (4, 1)}
    assert polished(ever.passive("pink 3", polish=2), "pink") == {(1, 2), (2, 1), (4, 1), (5, 2)}


def test_polishing_stays_within_1_to_6_and_does_not_wrap():
    assert polished(ever.passive("pink 6", polish=9), "pink") == {(6 - steps, steps) for steps in range(1, 6)}


def test_polishing_spends_one_action_a_step_and_leaves_the_face_to_the_others():
    game = ever.passive("pink 3", polish=3, players=3)
    game.play("pink as 5 in pink c1 using polish polish", 1)
    assert (marks(game, "pink", 1), sheet(game, 1)["actions"]["polish"]["spent"]) == ({"c1": 5}, [1, 2])
    game.play("pink in pink c1", 2)
    assert marks(game, "pink", 2) == {"c1": 3}


def test_only_platter_dice_can_be_polished_also_as_extra_dice():
    assert polished(ever.active("pink 3", polish=1), "pink") == set()
    game = ever.extra("pink 3 on platter, green 3 on 1", polish=1)
    assert "pink as 4 in pink c1 using extra_die polish" in moves(game)
    assert polished(game, "green") == set()


def test_in_blue_only_the_die_being_entered_is_polished():
    game = ever.passive("blue 3, white 5", polish=1)
    assert cells(game, "blue") == {"r2c5", "r3c5", "r4c5"}
    assert {move.cell for move in game.legal_moves() if (move.source, move.area) == ("white", "blue")} == {
        "r3c4",
        "r3c5",
        "r3c6",
    }


@pytest.mark.parametrize("players", [1, 2])
def test_a_platter_die_that_fits_only_when_polished_leaves_the_die_fields_open(players):
    full = {f"r{row}c{column}": column for row in (1, 2, 3) for column in range(1, 6)}
    game = ever.passive(
        "white 1 on 1, green 2 on 2, pink 2 on 3", players=players, polish=1, yellow=full, blue="r1c1", gray="r1c1"
    )
    assert {"blue as 2 in blue r2c1 using polish", "pink in pink c1"} <= moves(game)


def test_only_the_reroll_row_ends_in_a_bonus():
    assert told(ever.enter(row("green", "r2", [1] * 6), reroll=6, polish=8, extra_die=6)[1]) == (
        "reroll+pink_bonus blue_bonus polish yellow_bonus gray_bonus extra_die"
    )


# Yellow


def test_yellow_takes_the_leftmost_free_cell_of_a_row():
    assert cells(ever.active("yellow 4", yellow={"r1c1": 3, "r3c1": 6, "r3c2": 6}), "yellow") == {
        "r1c2",
        "r2c1",
        "r3c3",
    }


@pytest.mark.parametrize("previous", range(1, 7))
def test_the_top_yellow_row_rises_strictly_so_a_6_ends_it(previous):
    game = ever.pending("yellow_bonus", yellow={"r1c1": previous})
    assert {move.number for move in game.legal_moves() if move.cell == "r1c2"} == set(range(previous + 1, 7))


@pytest.mark.parametrize(
    ("area", "label", "numbers", "bonuses"),
    [
        ("yellow", "r1", [1, 2, 3, 4, 5], "- polish gray_bonus green_bonus fox"),
        ("yellow", "r2", [1] * 5, "reroll pink_bonus blue_bonus extra_die yellow_bonus"),
        ("yellow", "r3", [1] * 5, "- - - - -"),
        ("green", "r1", [1] * 11, "- - - - - - - - - - -"),
        (
            "green",
            "r2",
            [1] * 11,
            "reroll blue_bonus polish yellow_bonus gray_bonus extra_die "
            "pink_bonus blue_bonus yellow_bonus fox extra_die",
        ),
        ("pink", "", [5, 6] * 6, "polish - green_bonus extra_die reroll - gray_bonus fox - blue_bonus - yellow_bonus"),
        ("pink", "", [1, 2, 4] * 4, "- - - - - - - - - - - -"),
    ],
)
def test_track_bonuses(area, label, numbers, bonuses):
    assert told(ever.enter(row(area, label, numbers))[1]) == bonuses


def test_full_yellow_columns_score():
    def filled(count):
        return {f"r{row}c{column}": column for row in (1, 2, 3) for column in range(1, count + 1)}

    assert [ever.score(yellow=filled(count)).total for count in range(1, 6)] == [10, 20, 35, 50, 70]


def test_yellow_at_its_worst_scores_minus_30_and_so_does_each_fox():
    score = ever.enter(row("yellow", "r2", [6] * 5), fox=2)[0].score(0)
    assert (score.areas["yellow"], score.extras) == (-30, {"fox": -60})


# Blue


@pytest.mark.parametrize("place", ["", "on 1", "on platter"])
def test_blue_gives_the_row_and_white_the_column_wherever_the_other_lies(place):
    assert cells(ever.active(f"blue 2, white 5 {place}"), "blue") == {"r2c5"}
    assert cells(ever.active(f"blue 2 {place}, white 5"), "white in blue") == {"r2c5"}


def test_a_blue_bonus_crosses_any_free_cell():
    assert len(ever.pending("blue_bonus", blue="r2c5").legal_moves()) == 35


def test_each_blue_row_pays_once_at_two_crosses():
    for number, bonus in enumerate(["green_bonus", "pink_bonus", "yellow_bonus", "extra_die", "gray_bonus", "fox"], 1):
        assert ever.enter(blue(f"r{number}c{column}" for column in (6, 1, 3)))[1] == [[], [bonus], []]


def test_the_falling_diagonal_gives_a_reroll_and_the_rising_one_6_points():
    game, wins = ever.enter(blue(["r1c1", "r6c6", "r3c3"]))
    assert (told(wins), game.score(0).total) == ("- reroll -", 0)
    game, wins = ever.enter(blue(["r1c6", "r6c1", "r3c4"]))
    assert (told(wins), game.score(0).total) == ("- - -", 6)


def test_blue_columns_score_at_two_crosses():
    assert [ever.score(blue=f"r2c{column} r5c{column}").total for column in range(1, 7)] == [7, 8, 9, 10, 11, 12]
    assert ever.score(blue="r1").total == 0


# Gray


def test_the_first_gray_region_is_a_starting_one_no_larger_than_the_die():
    assert [cells(ever.active(f"gray {face}"), "gray") for face in (3, 4, 6)] == [{"r1c1"}, *[{"r1c1", "r2c1"}] * 2]


@pytest.mark.parametrize("number", REGIONS)
def test_a_gray_region_opens_its_neighbors_to_dice_of_their_size(number):
    first, size, _, touches = REGIONS[number]
    assert len(marks(ever.active(gray=first), "gray")) == size
    for face in range(1, 7):
        fitting = {REGIONS[other][0] for other in touches if REGIONS[other][1] <= face}
        assert cells(ever.active(f"gray {face}", gray=first), "gray") == fitting


def test_a_gray_region_goes_by_its_first_cell():
    assert refusal(ever.active("gray 4"), "gray in gray r4c1") == "no_such_cell"


def test_gray_regions_give_their_bonuses_and_each_full_shade_a_fox():
    last_of_a_shade = {15, 16, 17}
    expected = [[bonus] * bool(bonus) + ["fox"] * (n in last_of_a_shade) for n, (_, _, bonus, _) in REGIONS.items()]
    assert list(map(sorted, ever.enter(regions(REGIONS))[1])) == list(map(sorted, expected))


def test_gray_scores_its_full_columns():
    points = [1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11]
    for count in range(1, 18):
        game = ever.active(gray=" ".join(first for first, *_ in list(REGIONS.values())[:count]))
        crossed = marks(game, "gray")
        full = [all(f"r{row}c{column}" in crossed for row in (1, 2, 3, 4)) for column in range(1, 17)]
        assert game.score(0).total == sum(worth for worth, is_full in zip(points, full, strict=True) if is_full)


# Green


def test_the_green_rows_advance_on_their_own():
    assert cells(ever.active(green={"r1c1": 1, "r1c2": 1}), "green") == {"r1c3", "r2c1"}


def test_a_green_field_scores_when_both_halves_are_filled_and_doubles_from_the_fourth():
    upper = {f"r1c{column}": 1 for column in range(1, 12)}
    scores = [ever.score(green=upper | {f"r2c{c}": 2 for c in range(1, count + 1)}).total for count in range(12)]
    assert scores == [0, 3, 6, *range(9, 58, 6)]


# Pink


def test_pink_scores_its_last_cell():
    assert [ever.score(pink=[1] * count).total for count in range(1, 13)] == [
        2,
        4,
        6,
        9,
        12,
        15,
        19,
        23,
        27,
        32,
        37,
        42,
    ]


def test_even_pink_numbers_score_extra():
    assert [ever.score(pink=[number]).total - 2 for number in range(1, 7)] == [0, 2, 0, 4, 0, 3]


def test_a_pink_3_adds_another_which_does_nothing_further():
    game = ever.active("pink 3", pink=[1, 1])
    game.play("pink in pink c3")
    assert moves(game) == {"pink_three in pink c4"}
    assert won(game.play("pink_three in pink c4")) == []
    assert list(marks(game, "pink").values()) == [1, 1, 3, 3]


def test_the_added_3_follows_a_bonus_too_and_comes_before_other_entries():
    game = ever.pending("pink_bonus", "blue_bonus")
    game.play("pink_bonus as 3 in pink c1")
    assert moves(game) == {"pink_three in pink c2"}
    assert refusal(game, "blue_bonus in blue r1c1") == "pending_first"


def test_the_added_3_is_dropped_when_the_track_is_full():
    assert ("pink_three", "no_entry") in lost(ever.active("pink 3", pink=[1] * 11).play("pink in pink c12"))


# The whole sheet


@pytest.mark.parametrize(
    ("area", "entries", "points"),
    [
        (
            "yellow",
            row("yellow", "r1", [2, 3, 5]) + row("yellow", "r2", [1, 1, 5]) + row("yellow", "r3", [6, 6, 5, 4]),
            49,
        ),
        ("blue", blue(["r1c2", "r4c2", "r3c5", "r6c5", "r1c6", "r6c1"]), 25),
        ("gray", regions([1, 2, 3, 5, 6, 9, 11, 13, 14, 15, 16, 17]), 55),
        ("green", row("green", "r1", [4, 3, 5, 3]) + row("green", "r2", [6, 5, 5, 4]), 42),
        ("pink", row("pink", "", [2, 4, 6, 1, 1, 1, 1, 1]), 32),
    ],
)
def test_the_scoring_examples(area, entries, points):
    assert ever.enter(entries)[0].score(0).areas[area] == points


def test_pink_at_its_best_scores_90():
    assert ever.enter(row("pink", "", [4] * 12))[0].score(0).total == 90


def test_a_full_sheet_fills_the_action_rows_wins_7_foxes_and_reaches_the_maxima():
    everything = row("yellow", "r1", [1, 2, 3, 4, 5]) + row("yellow", "r2", [1] * 5) + row("yellow", "r3", [6] * 5)
    everything += blue(f"r{r}c{c}" for r in range(1, 7) for c in range(1, 7)) + regions(REGIONS)
    everything += row("green", "r1", [6] * 11) + row("green", "r2", [6] * 11) + row("pink", "", [6] * 12)
    game, _ = ever.enter(everything, reroll=1, extra_die=1, polish=1)
    assert {name: row["won"] for name, row in sheet(game)["actions"].items()} == {
        "reroll": 7,
        "extra_die": 7,
        "polish": 9,
    }
    assert sheet(game)["bonuses"] == {"fox": 7}
    assert game.score(0).areas == {"yellow": 95, "blue": 63, "gray": 106, "green": 228, "pink": 42 + 12 * 3}
