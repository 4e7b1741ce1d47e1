"""Clever Cubed: its actions, its five areas and its checksums."""

from collections import Counter

import pytest
from support import Scenes, cells, dice_in, lost, marks, moves, refusal, sheet, won

cubed = Scenes("clever-cubed")
GRAY = {1: "r3c1", 2: "r3c2", 3: "r2c3", 4: "r2c4", 5: "r1c5", 6: "r1c6"}
BROWN = [1, 5, 3, 4, 2, 6, 4, 5, 2, 1, 6, 3]
STARS = [1, 2, 2, 1, 2, 2, 1, 3, 2, 2, 3]
BLUE = {6: 6, 5: 5, 4: 4, 3: 3, 2: 2, 1: 7, 8: 8, 9: 9, 10: 10, 11: 11, 12: 12, 13: 7}
ALL_BLUE = [f"blue_bonus as {number} in blue c{column}" for column, number in BLUE.items()]
ALL_PINK_BONUSES = ["pink_bonus as 6 in pink c1", *(f"pink_bonus as 6 in pink c{n} for bonus" for n in range(2, 13))]


def crosses(area, labels):
    return [f"{area}_bonus in {area} {label}" for label in labels]


def grid(rows, columns=6):
    return [f"r{row}c{column}" for row in range(1, rows + 1) for column in range(1, columns + 1)]


# Bonuses and actions


def test_a_bonus_is_entered_at_once_and_cannot_be_declined():
    game = cubed.active("pink 2", pink=[1, 1], rest=6)
    game.play("pink in pink c3 for bonus")
    assert (game.dice_to_roll, sheet(game)["decision"]) == ((), "bonus")
    assert refusal(game, "skip blue_bonus") == "not_optional"
    assert refusal(game, "pass") == "pending_first"


def test_a_bonus_can_set_off_more():
    game = cubed.pending("brown_bonus", brown="c2", pink=[1, 1], blue={"c6": 6, "c5": 5})
    assert won(game.play("brown_bonus in brown c3")) == ["pink_bonus"]
    assert won(game.play("pink_bonus as 3 in pink c3 for bonus")) == ["blue_bonus"]
    assert won(game.play("blue_bonus as 4 in blue c4")) == ["yellow_bonus"]


def test_a_bonus_that_fits_nowhere_is_lost():
    game = cubed.active("yellow 4, white 1 on 1, blue 1 on 2", yellow="r2c4", brown="c12")
    assert lost(game.play("yellow in yellow r3c4")) == [("brown_bonus", "no_entry")]


def test_the_player_is_asked_even_when_a_bonus_has_one_cell_left():
    assert moves(cubed.pending("brown_bonus", brown="c11")) == {"brown_bonus in brown c12"}


def test_black_chooses_the_color_too():
    game = cubed.pending("black_bonus")
    assert Counter(move.area for move in game.legal_moves()) == {
        "yellow": 18,
        "turquoise": 30,
        "blue": 4,
        "brown": 12,
        "pink": 6,
    }


@pytest.mark.parametrize(
    ("action", "entries", "bonus"),
    [
        ("reroll", ["c4", "c5"], "fox"),
        ("any_number", ["c1", "c2"], "pink_bonus"),
        ("extra_die", ["c7", "c8"], "brown_bonus"),
    ],
)
def test_circling_the_seventh_space_gives_a_bonus(action, entries, bonus):
    assert cubed.enter(crosses("brown", entries), **{action: 5})[1][-1] == [action]
    assert cubed.enter(crosses("brown", entries), **{action: 6})[1][-1] == [action, bonus]


@pytest.mark.parametrize(("circled", "numbers"), [(1, {3}), (2, {3, 4}), (4, {3, 4, 5, 6}), (5, {2, 3, 4, 5, 6})])
def test_any_number_offers_what_its_circled_spaces_print(circled, numbers):
    game = cubed.active("pink 1", any_number=circled)
    assert {move.number for move in game.legal_moves() if move.source == "pink" and move.using} == numbers


@pytest.mark.parametrize(("spent", "number", "after"), [([], 5, [3]), ([], 2, [5]), ([3], 5, [3, 5]), ([5], 2, [5, 6])])
def test_any_number_spends_the_leftmost_space_that_allows_the_number(spent, number, after):
    game = cubed.active(any_number={"won": 7, "spent": spent})
    game.play(f"pink as {number} in pink c1 using any_number")
    assert sheet(game)["actions"]["any_number"]["spent"] == after


def test_the_real_face_of_a_changed_die_decides_what_goes_to_the_platter():
    game = cubed.active("pink 2, yellow 1", rest=4, any_number=4)
    game.play("pink as 6 in pink c1 using any_number")
    assert (dice_in(game, "platter"), game.view()["dice"]["pink"]["face"]) == ({"yellow"}, 2)
    assert marks(game, "pink") == {"c1": 3}


def test_a_passive_player_may_spend_any_number():
    assert "brown as 3 in brown c3 using any_number" in moves(cubed.passive(any_number=1))


def test_an_extra_die_combines_with_any_number():
    game = cubed.extra(any_number=3)
    game.play("white as 5 in brown c2 using extra_die any_number")
    assert [sheet(game)["actions"][name]["spent"] for name in ("extra_die", "any_number")] == [[1], [3]]


FIELDS = "white 4 on 1, blue 4 on 2, pink 4 on 3, yellow 1, turquoise 1, brown 1"
NO_ONES = {"yellow": "r3c1", "turquoise": "c1", "brown": "c10"}


def test_a_platter_die_that_fits_only_with_an_action_leaves_the_die_fields_open():
    game = cubed.passive(FIELDS, any_number=1, **NO_ONES)
    assert {"pink in pink c1", "brown as 3 in brown c12 using any_number"} <= moves(game)


def test_the_solo_player_falls_back_on_the_die_fields_too():
    assert "pink in pink c1" in moves(cubed.passive(FIELDS, players=1, **NO_ONES))


# Yellow


@pytest.mark.parametrize("roll", [1, 2, 3])
def test_yellow_takes_roll_k_in_row_k(roll):
    assert cells(cubed.active("yellow 5", roll=roll), "yellow") == {f"r{roll}c5"}


@pytest.mark.parametrize("face", GRAY)
def test_passive_players_cross_only_gray_cells(face):
    assert cells(cubed.passive(f"yellow {face}"), "yellow") == {GRAY[face]}


def test_a_passive_pick_from_a_die_field_goes_in_a_gray_cell():
    assert cells(cubed.passive(FIELDS, **NO_ONES), "white in yellow") == {"r2c4"}


@pytest.mark.parametrize(("place", "cell"), [(1, "r1c4"), (3, "r3c4"), ("platter", "r2c4")])
def test_a_yellow_extra_die_goes_by_where_it_lies_whoever_uses_it(place, cell):
    dice = f"yellow 4 on {place}"
    assert cells(cubed.extra(dice), "yellow") == {cell}
    assert cells(cubed.passive(dice, extra_die=1, task="extra_die"), "yellow") == {cell}


def test_a_yellow_bonus_goes_in_any_row():
    assert cells(cubed.pending("yellow_bonus", yellow="r1c1"), "") == set(grid(3)) - {"r1c1"}


def test_yellow_bonuses_lie_between_two_rows():
    upper = ["reroll", "any_number", "pink_bonus", "extra_die", "turquoise_bonus", "fox"]
    lower = ["any_number", "turquoise_bonus", "blue_bonus", "brown_bonus", "yellow_bonus", "extra_die"]
    assert cubed.enter(crosses("yellow", grid(3)))[1] == [[]] * 6 + [[bonus] for bonus in upper + lower]


def test_a_middle_yellow_cross_can_win_both_of_its_bonuses():
    assert cubed.enter(crosses("yellow", ["r1c1", "r3c1", "r2c1"]))[1] == [[], [], ["reroll", "any_number"]]


@pytest.mark.parametrize(
    ("area", "rows", "points"), [("yellow", 3, [2, 6, 12, 20, 30, 42]), ("turquoise", 5, [1, 3, 6, 10, 15, 21])]
)
def test_each_row_scores_by_its_crosses(area, rows, points):
    for row in range(1, rows + 1):
        assert [cubed.score(**{area: f"r{row}c{7 - n}..r{row}c6"}).total for n in range(1, 7)] == points
    assert cubed.score(**{area: "r1c1 r1c2 r3c6"}).total == points[1] + points[0]


# Turquoise


def matches(game, move):
    return won(game.play(move)).count("turquoise_match")


def test_turquoise_takes_the_number_in_any_row():
    assert cells(cubed.active("turquoise 4", turquoise="r2c4"), "turquoise") == {"r1c4", "r3c4", "r4c4", "r5c4"}


def test_the_active_player_counts_matches_on_the_die_fields():
    game = cubed.active("turquoise 4, pink 4 on 1, white 4 on 2, blue 4 on platter, brown 4")
    assert matches(game, "turquoise in turquoise r1c4") == 2


def test_a_passive_player_counts_matches_on_the_platter():
    game = cubed.passive("turquoise 4, pink 4 on 1, white 4 on 2, blue 4")
    assert matches(game, "turquoise in turquoise r1c4") == 1


def test_matches_go_by_the_players_role_wherever_the_entered_die_lies():
    active = cubed.extra("turquoise 4 on platter, pink 4 on 1, white 4 on 2, blue 4 on platter")
    passive = cubed.passive("turquoise 4 on 3, pink 4 on 1, white 4 on 2, blue 4", extra_die=1, task="extra_die")
    assert [matches(game, "turquoise in turquoise r1c4 using extra_die") for game in (active, passive)] == [2, 1]


def test_a_match_stays_in_its_column_may_be_declined_and_sets_off_no_more():
    game = cubed.passive("white 4, pink 4, blue 4")
    game.play("white in turquoise r1c4")
    assert moves(game) == {f"turquoise_match in turquoise r{row}c4" for row in (2, 3, 4, 5)} | {"skip turquoise_match"}
    assert matches(game, "turquoise_match in turquoise r5c4") == 0
    game.play("skip turquoise_match")
    assert set(marks(game, "turquoise", 1)) == {"r1c4", "r5c4"}


def test_matches_look_for_the_changed_number():
    game = cubed.passive("turquoise 5, pink 3, blue 3, brown 5", any_number=1)
    assert matches(game, "turquoise as 3 in turquoise r1c3 using any_number") == 2


def test_a_turquoise_bonus_makes_one_cross_only():
    game = cubed.pending("turquoise_bonus", dice="pink 4 on 1, blue 4 on platter")
    assert matches(game, "turquoise_bonus in turquoise r1c4") == 0


@pytest.mark.parametrize(
    ("line", "bonus"),
    [
        *(
            ([f"r{row}c{column}" for column in range(1, tinted + 1)], bonus)
            for row, tinted, bonus in [
                (1, 6, ["fox", "reroll"]),  # r1c6 is all of column 6's tint
                (2, 5, ["extra_die"]),
                (3, 3, ["brown_bonus"]),
                (4, 2, ["turquoise_bonus"]),
                (5, 6, []),
            ]
        ),
        *(
            ([f"r{row}c{column}" for row in range(1, tinted + 1)], [bonus])
            for column, tinted, bonus in [
                (1, 5, "brown_bonus"),
                (2, 4, "pink_bonus"),
                (3, 3, "yellow_bonus"),
                (4, 2, "any_number"),
                (5, 2, "blue_bonus"),
                (6, 1, "reroll"),
            ]
        ),
    ],
)
def test_a_turquoise_line_pays_when_its_tinted_cells_are_crossed(line, bonus):
    assert cubed.enter(crosses("turquoise", line))[1] == [[]] * (len(line) - 1) + [bonus]


# Blue


@pytest.mark.parametrize("place", ["", "on 1", "on platter"])
@pytest.mark.parametrize(("taken", "other"), [("blue", "white"), ("white", "blue")])
def test_blue_adds_both_dice_wherever_the_other_lies(taken, other, place):
    game = cubed.active(f"{taken} 2, {other} 4 {place}")
    game.play(f"{taken} in blue c6")
    assert marks(game, "blue") == {"c6": 6, "c7": 7}


def test_any_number_changes_only_the_blue_die_that_is_taken():
    game = cubed.active("blue 1, white 4", any_number=2)
    game.play("blue as 4 in blue c8 using any_number")
    assert marks(game, "blue")["c8"] == 8


def test_blue_falls_by_one_to_the_left_rises_by_one_to_the_right_or_restarts_at_7():
    game = cubed.pending("blue_bonus", blue={"c6": 6, "c8": 8, "c9": 9})
    assert {(move.cell, move.number) for move in game.legal_moves()} == {("c5", 5), ("c5", 7), ("c10", 10), ("c10", 7)}


def test_a_7_may_stand_beside_a_7():
    assert cells(cubed.active("blue 3, white 4"), "blue") == {"c6", "c8"}
    assert cells(cubed.active("blue 3, white 4", blue={"c6": 7}), "blue") == {"c5", "c8"}


def test_a_blue_bonus_picks_any_sum_whatever_white_shows():
    game = cubed.pending("blue_bonus", dice="white 1", blue={"c8": 8, "c9": 9, "c10": 10, "c11": 11})
    assert "blue_bonus as 12 in blue c12" in moves(game)


def test_a_blue_bonus_stays_within_2_to_12():
    game, _ = cubed.enter(ALL_BLUE[:5] + ALL_BLUE[6:11])
    game = cubed.pending("blue_bonus", blue=marks(game, "blue"))
    assert moves(game) == {"blue_bonus as 7 in blue c1", "blue_bonus as 7 in blue c13"}


def test_blue_bonuses():
    left = [[], ["any_number"], ["yellow_bonus"], [], ["pink_bonus"], ["extra_die"]]
    right = [[], ["reroll"], ["brown_bonus"], [], ["turquoise_bonus"], ["fox"]]
    assert cubed.enter(ALL_BLUE)[1] == left + right


@pytest.mark.parametrize("side", [range(6, 0, -1), range(8, 14)])
def test_blue_scores_the_outermost_cell_of_a_side(side):
    scores = [cubed.score(blue={f"c{column}": 7 for column in side[:count]}).total for count in range(7)]
    assert scores == [0, 3, 6, 9, 13, 17, 22]


def test_blue_adds_4_for_each_rare_number():
    scores = [cubed.enter(ALL_BLUE[:count])[0].score(0).areas["blue"] for count in range(1, 13)]
    assert scores[:6] == [3, 6, 9 + 4, 13 + 8, 17 + 12, 22 + 12]
    assert [score - 34 for score in scores[6:]] == scores[:6]


# Brown


@pytest.mark.parametrize("face", range(1, 7))
def test_brown_takes_a_number_in_either_cell_that_prints_it(face):
    expected = {f"c{column}" for column, printed in enumerate(BROWN, 1) if printed == face}
    assert cells(cubed.active(f"brown {face}"), "brown") == expected


def test_skipped_brown_cells_are_lost():
    assert cells(cubed.active("brown 5", brown="c4"), "brown") == {"c8"}
    assert cells(cubed.pending("brown_bonus", brown="c9"), "") == {"c10", "c11", "c12"}


def test_brown_bonuses_need_both_neighbors():
    gaps = [
        "any_number",
        "pink_bonus",
        "",
        "reroll",
        "turquoise_bonus",
        "",
        "extra_die",
        "blue_bonus",
        "",
        "yellow_bonus",
        "fox",
    ]
    assert cubed.enter(crosses("brown", [f"c{n}" for n in range(1, 13)]))[1] == [[], *map(str.split, gaps)]
    assert not any(cubed.enter(crosses("brown", [f"c{n}" for n in range(1, 13, 2)]))[1])


def test_brown_scores_by_its_crosses():
    assert [cubed.score(brown=f"c{13 - n}..c12").total for n in range(1, 13)] == [
        2,
        5,
        9,
        14,
        20,
        27,
        35,
        44,
        54,
        65,
        77,
        90,
    ]


# Pink


@pytest.mark.parametrize(("face", "half"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_first_pink_cell_takes_half_rounded_up_and_offers_no_choice(face, half):
    game = cubed.active(f"pink {face}")
    assert moves(game, "pink") == {"pink in pink c1"}
    game.play("pink in pink c1")
    assert game.score(0).areas["pink"] == half


def test_pink_is_filled_from_left_to_right_for_bonus_or_points():
    assert moves(cubed.active(pink=[1, 1]), "pink") == {"pink in pink c3 for bonus", "pink in pink c3 for points"}


def test_pink_for_bonus_writes_half_and_takes_the_bonus():
    game, wins = cubed.enter(ALL_PINK_BONUSES)
    bonuses = "reroll blue_bonus extra_die any_number yellow_bonus brown_bonus reroll fox blue_bonus turquoise_bonus"
    assert wins == [[], *([bonus] for bonus in bonuses.split()), ["black_bonus"]]
    assert set(marks(game, "pink").values()) == {3}


def test_pink_for_points_multiplies_by_the_star_and_loses_the_bonus():
    game, wins = cubed.enter([entry.replace("for bonus", "for points") for entry in ALL_PINK_BONUSES])
    assert list(marks(game, "pink").values()) == [3, *(6 * star for star in STARS)]
    assert not any(wins)
    assert game.score(0).areas["pink"] == 129


# The whole sheet


def test_a_full_sheet_wins_7_of_each_action_and_6_foxes_and_reaches_the_maxima():
    entries = crosses("yellow", grid(3)) + crosses("turquoise", grid(5)) + ALL_BLUE + ALL_PINK_BONUSES
    entries += crosses("brown", [f"c{n}" for n in range(1, 13)])
    round_bonuses = {"reroll": 1, "extra_die": 1, "any_number": 1}
    game, _ = cubed.enter(entries, **round_bonuses)
    assert {name: row["won"] for name, row in sheet(game)["actions"].items()} == dict.fromkeys(round_bonuses, 7)
    score = game.score(0)
    assert score.areas == {"yellow": 126, "turquoise": 105, "blue": 68, "brown": 90, "pink": 36}
    assert (score.extras, score.total) == ({"fox": 6 * 36}, 126 + 105 + 68 + 90 + 7 * 36)
