"""That's Pretty Clever: its five areas, its examples and its checksums."""

import pytest
from support import Scenes, cells, dice_in, lost, marks, moves, refusal, roll, sheet, won

pretty = Scenes("pretty-clever")
YELLOW = {1: "r2c2 r3c1", 2: "r2c1 r3c3", 3: "r1c1 r4c2", 4: "r3c4 r4c3", 5: "r1c3 r2c4", 6: "r1c2 r4c4"}
BLUE = dict(zip(range(2, 13), [f"r{row}c{column}" for row in (1, 2, 3) for column in (1, 2, 3, 4)][1:], strict=True))
MINIMUMS = [1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 6]
BONUS = {
    "yellow": "yellow_cross",
    "blue": "blue_cross",
    "green": "green_cross",
    "orange": "orange_6",
    "purple": "purple_6",
}
TRACK = [f"c{column}" for column in range(1, 12)]


def entries(area, labels):
    return [f"{BONUS[area]} in {area} {label}" for label in labels]


@pytest.mark.parametrize("face", YELLOW)
def test_yellow_crosses_either_cell_that_shows_the_die(face):
    assert cells(pretty.active(f"yellow {face}"), "yellow") == set(YELLOW[face].split())


def test_four_yellow_cells_are_crossed_from_the_start():
    assert marks(pretty.active(), "yellow") == dict.fromkeys(["r1c4", "r2c3", "r3c2", "r4c1"], "cross")


@pytest.mark.parametrize(
    ("area", "line", "bonus"),
    [
        ("yellow", "r1c1 r1c2 r1c3", "blue_cross"),
        ("yellow", "r2c1 r2c2 r2c4", "orange_4"),
        ("yellow", "r3c1 r3c3 r3c4", "green_cross"),
        ("yellow", "r4c2 r4c3 r4c4", "fox"),
        ("yellow", "r1c1 r2c2 r3c3 r4c4", "extra_die"),
        ("blue", "r1c2 r1c3 r1c4", "orange_5"),
        ("blue", "r2c1 r2c2 r2c3 r2c4", "yellow_cross"),
        ("blue", "r3c1 r3c2 r3c3 r3c4", "fox"),
        ("blue", "r2c1 r3c1", "reroll"),
        ("blue", "r1c2 r2c2 r3c2", "green_cross"),
        ("blue", "r1c3 r2c3 r3c3", "purple_6"),
        ("blue", "r1c4 r2c4 r3c4", "extra_die"),
    ],
)
def test_a_complete_line_gives_its_bonus(area, line, bonus):
    *before, last = pretty.enter(entries(area, line.split()))[1]
    assert (any(before), last) == (False, [bonus])


def test_yellow_scores_its_complete_columns():
    assert [pretty.score(yellow=f"c{column}").total for column in (1, 2, 3, 4)] == [10, 14, 16, 20]
    assert pretty.score(yellow="r1 r2").total == 0


@pytest.mark.parametrize("total", BLUE)
def test_blue_crosses_the_sum_of_blue_and_white(total):
    game = pretty.active(f"blue {total // 2}, white {total - total // 2}")
    assert cells(game, "blue") == cells(game, "white in blue") == {BLUE[total]}


def test_the_blue_corner_is_not_a_cell():
    assert refusal(pretty.pending("blue_cross"), "blue_cross in blue r1c1") == "no_such_cell"


def test_a_blue_pick_sweeps_by_its_own_face_and_white_gives_a_second_entry():
    game = pretty.active("blue 2, white 5, green 1", rest=3)
    game.play("blue in blue r2c3")
    assert dice_in(game, "platter") == {"green"}
    roll(game, white=6)
    game.play("white in blue r2c4")
    assert set(marks(game, "blue")) == {"r2c3", "r2c4"}


def test_blue_scores_by_its_crosses():
    scores = [pretty.score(blue=" ".join(list(BLUE.values())[:count])).total for count in range(1, 12)]
    assert scores == [1, 2, 4, 7, 11, 16, 22, 29, 37, 46, 56]


@pytest.mark.parametrize(("column", "minimum"), list(enumerate(MINIMUMS, 1)))
def test_green_needs_the_next_cells_minimum(column, minimum):
    so_far = ["cross"] * (column - 1)
    offered = [cells(pretty.active(f"green {face}", green=so_far), "green") for face in range(1, 7)]
    assert offered == [set()] * (minimum - 1) + [{f"c{column}"}] * (7 - minimum)


def test_a_green_cross_ignores_the_minimum():
    assert moves(pretty.pending("green_cross", green="c1..c10")) == {"green_cross in green c11"}


def test_green_scores_its_last_cell():
    assert [pretty.score(green=["cross"] * count).total for count in range(12)] == [
        0,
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
    ]


@pytest.mark.parametrize(
    ("area", "bonuses"),
    [
        ("green", "- - - extra_die - blue_cross fox - purple_6 reroll -"),
        ("orange", "- - reroll - yellow_cross extra_die - fox - purple_6 -"),
        ("purple", "- - reroll blue_cross extra_die yellow_cross fox reroll green_cross orange_6 extra_die"),
    ],
)
def test_track_bonuses(area, bonuses):
    assert [" ".join(wins) or "-" for wins in pretty.enter(entries(area, TRACK))[1]] == bonuses.split()


def test_orange_multiplies_bonuses_like_dice():
    game, _ = pretty.enter(entries("orange", TRACK))
    assert list(marks(game, "orange").values()) == [6 * times for times in (1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 3)]


def test_a_4_on_a_doubling_orange_cell_is_written_as_8():
    game = pretty.active("orange 4", orange=[1, 1, 1])
    game.play("orange in orange c4")
    assert marks(game, "orange")["c4"] == 8


@pytest.mark.parametrize("previous", range(1, 7))
def test_purple_must_rise_but_anything_follows_a_6(previous):
    fits = [face for face in range(1, 7) if moves(pretty.active(f"purple {face}", purple=[previous]), "purple")]
    assert fits == list(range(previous % 6 + 1, 7))


def test_purple_2_5_6_3_is_legal_and_scores_16():
    numbers = []
    for face in (2, 5, 6, 3):
        game = pretty.active(f"purple {face}", purple=numbers)
        game.play(f"purple in purple c{len(numbers) + 1}")
        numbers = list(marks(game, "purple").values())
    assert game.score(0).areas["purple"] == 16


def test_the_black_bonus_is_a_cross_or_a_6():
    game = pretty.pending("black_bonus")
    assert len(game.legal_moves()) == 12 + 11 + 1 + 1 + 1
    for area in ("orange", "purple"):
        chosen = game.copy()
        chosen.play(f"black_bonus in {area} c1")
        assert marks(chosen, area) == {"c1": 6}


def test_the_player_orders_bonuses_that_are_pending_together():
    game = pretty.pending("orange_4", "orange_5", orange=[1, 1, 1])
    assert moves(game) == {"orange_4 in orange c4", "orange_5 in orange c4"}
    game.play("orange_5 in orange c4")
    game.play("orange_4 in orange c5")
    assert game.score(0).areas["orange"] == 3 + 10 + 4


def test_a_bonus_with_no_target_is_lost():
    game = pretty.active("yellow 4", yellow="r3c1 r3c3", green="c1..c11")
    assert lost(game.play("yellow in yellow r3c4")) == [("green_cross", "no_entry")]


def test_the_last_space_of_an_action_row_gives_nothing():
    assert won(pretty.active(orange=[1, 1], reroll=6).play("orange in orange c3")) == ["reroll"]


def test_the_solo_player_falls_back_on_the_die_fields():
    dice = "white 4 on 1, blue 4 on 2, orange 4 on 3"
    game = pretty.passive(dice, players=1, yellow=YELLOW[1], green="c1", purple=[1])
    assert {move.source for move in game.legal_moves()} == {"white", "blue", "orange", None}


def test_the_example_turn():
    game = pretty.active("purple 3, green 2", rest=5)
    game.play("purple in purple c1")
    assert len(game.dice_to_roll) == 4
    game.roll({"white": 4, "yellow": 1, "blue": 3, "orange": 6})
    game.play("white in purple c2")
    game.roll({"orange": 3})
    game.play("orange in orange c1")
    assert (marks(game, "purple"), marks(game, "orange")) == ({"c1": 3, "c2": 4}, {"c1": 3})


def test_the_example_of_two_extra_dice():
    game = pretty.extra("white 4, blue 3", extra_die=2)
    game.play("white in yellow r3c4 using extra_die")
    assert (moves(game, "white"), moves(game, "blue")) == (set(), {"blue in blue r2c3 using extra_die"})


def test_each_fox_is_worth_the_lowest_area():
    score = pretty.score(yellow="c1", blue="r2", green="c1..c3", orange=[5], purple=[6], fox=3)
    assert score.extras == {"fox": 15}


def test_the_example_sheet_scores_148():
    score = pretty.score(
        yellow="c1 c3", blue="r1 r2", green="c1..c7", orange=[5, 2, 6, 8, 3], purple=[2, 5, 6, 3], fox=2
    )
    assert (list(score.areas.values()), score.total) == ([26, 22, 28, 24, 16], 148)


def test_a_full_sheet_wins_7_of_each_action_and_5_foxes_and_reaches_the_maxima():
    everything = entries("yellow", " ".join(YELLOW.values()).split()) + entries("blue", BLUE.values())
    everything += [entry for area in ("green", "orange", "purple") for entry in entries(area, TRACK)]
    game, wins = pretty.enter(everything, reroll=2, extra_die=1)
    assert [row["won"] for row in sheet(game)["actions"].values()] == [7, 7]
    assert sum(names.count("fox") for names in wins) == 5
    assert game.score(0).areas == {"yellow": 60, "blue": 56, "green": 66, "orange": 96, "purple": 66}
