"""Noch mal!, by the examples and checksums of its rules."""

from collections import Counter
from itertools import product

import pytest
from support import after, cells, dice_in, moves, refusal, sheet, totals, won

from clever_rules import Game, load_ruleset
from clever_rules.language.ruleset import definition_of

COLORS = ("green", "yellow", "blue", "red", "orange")
YELLOW_FIVE = "r6c8 r6c9 r7c8 r7c9 r7c10"


@pytest.fixture(scope="module")
def grid():
    return definition_of(load_ruleset("noch-mal")).grids["grid"]


def turn(colors, numbers, *crossed, jokers=8, players=2, round=5, **position):
    dice = {f"color{index}": face for index, face in enumerate(colors, 1)}
    dice |= {f"number{index}": face for index, face in enumerate(numbers, 1)}
    crossed += ("",) * (players - len(crossed))
    sheets = [{"areas": {"grid": text} if text else {}, "actions": {"joker": jokers}} for text in crossed]
    phase = "opening" if round <= 3 else "active"
    position = {"dice": dice, "sheets": sheets, "round": round, "active": 0, "phase": phase} | position
    return Game.from_position("noch-mal", position, manual_dice=True)


def one_pair(color, number, *crossed, **given):
    """The active player's entry after taking a color and a number."""
    return after(turn([color] * 3, [number] * 3, *crossed, **given), "pair color1 number1")


def cross(game, text, player=None):
    """Cross some cells, and return the events of the last."""
    return [game.play(f"pair in grid {cell}", player) for cell in text.split()][-1]


def clumps(game, player=0):
    """Every set of cells that a player can cross from here."""
    found, seen, waiting = set(), set(), [(frozenset(), game)]
    while waiting:
        crossed, now = waiting.pop()
        for move in now.legal_moves(player):
            later = after(now, (move, player))
            more = crossed | {move.cell} if move.cell else crossed
            if "open_entry" not in sheet(later, player):
                found.add(more)
            elif later.key() not in seen:
                seen.add(later.key())
                waiting.append((more, later))
    return found - {frozenset()}


def test_each_color_has_three_stars_and_one_block_of_each_size(grid):
    for color in COLORS:
        left, sizes = set(grid.groups[color]), []
        assert len(left & set(grid.groups["star"])) == 3
        while left:
            block = [left.pop()]
            for cell in block:
                block += [other for other in grid.neighbors(cell) if other in left]
                left -= set(block)
            sizes.append(len(block))
        assert sorted(sizes) == [1, 2, 3, 4, 5, 6]


def test_each_column_has_one_star_and_all_five_colors(grid):
    for column in range(1, 16):
        its_cells = set(grid.select(f"c{column}"))
        assert len(its_cells & set(grid.groups["star"])) == 1
        assert all(its_cells & set(grid.groups[color]) for color in COLORS)


@pytest.mark.parametrize(("others_were_first", "points"), [(False, 41), (True, 24)])
def test_the_awards_of_the_columns_add_up(grid, others_were_first, points):
    awards = 0
    for column in range(1, 16):
        top = grid.select(f"r1c{column}")[0]
        color = next(color for color in COLORS if top in grid.groups[color])
        game = one_pair(color, 1, f"r2c{column}..r7c{column}", f"c{column}" if others_were_first else "")
        cross(game, f"r1c{column}")
        awards += sum(game.score(0).extras.values()) - 8
    assert awards == points


def test_an_empty_sheet_totals_minus_22():
    assert totals(Game("noch-mal", 6, seed=1)) == [-22] * 6


@pytest.fixture(scope="module")
def first_clumps():
    """By color and number, the clumps that an empty sheet takes."""
    return {(color, size): clumps(turn([color] * 3, [size] * 3)) for color in COLORS for size in range(1, 6)}


def test_an_empty_sheet_takes_33_clumps(first_clumps):
    by_size = Counter(len(clump) for found in first_clumps.values() for clump in found)
    assert by_size == {1: 7, 2: 8, 3: 11, 4: 6, 5: 1}
    assert clumps(turn(["joker"] * 3, ["joker"] * 3)) == set().union(*first_clumps.values())


def test_the_solo_rolls_offer_13200_clumps_and_55_offer_none(first_clumps):
    counts = []
    for colors, numbers in product(product([*COLORS, "joker"], repeat=2), product([1, 2, 3, 4, 5, "joker"], repeat=2)):
        pairs = product(
            COLORS if "joker" in colors else set(colors), range(1, 6) if "joker" in numbers else set(numbers)
        )
        counts.append(sum(len(first_clumps[pair]) for pair in pairs))
    assert (sum(counts), counts.count(0)) == (13_200, 55)


def test_the_opening_has_eight_clumps_and_leaves_four():
    game = turn(["blue", "yellow", "orange"], [2, 5, 5])
    assert len(clumps(game)) == 8
    game.play("pair color2 number2")
    cross(game, YELLOW_FIVE)
    assert dice_in(game, "aside") == {"color2", "number2"}
    assert len(clumps(game, 1)) == 4


def test_in_the_first_three_turns_everybody_picks_from_all_dice():
    game = turn(["blue", "yellow", "orange"], [2, 5, 5], round=3)
    game.play("pair color2 number2", 0)
    cross(game, YELLOW_FIVE, 0)
    assert len(clumps(game, 1)) == 8


def test_a_pass_sets_nothing_aside():
    assert len(clumps(after(turn(["blue", "yellow", "orange"], [2, 5, 5]), "pass"), 1)) == 8


def test_an_earlier_cross_is_no_bridge():
    crossed = "r2c7 r2c8 r3c4..r3c7"
    assert cells(one_pair("green", 1, crossed), "pair") == {"r2c4", "r4c4", "r1c8"}
    assert refusal(turn(["green"] * 3, [2] * 3, crossed), "pair color1 number1") == "nothing_fits"


def test_column_h_stays_open_for_a_fresh_start():
    game = one_pair("red", 1, YELLOW_FIVE)
    assert cells(game, "pair") == {"r6c7", "r7c7", "r3c8"}
    assert refusal(game, "pair in grid r2c9") == "start"


def test_each_joker_die_costs_a_joker():
    game = turn(["joker", "green", "green"], ["joker", 4, 4], YELLOW_FIVE, jokers=1)
    assert {frozenset(["r5c9", "r5c10", "r5c11", "r6c10"]), frozenset(["r7c11", "r7c12", "r7c13"])} <= clumps(game)
    assert refusal(game, "pair color1 number1") == "action_unavailable"
    game = one_pair("joker", "joker", YELLOW_FIVE)
    cross(game, "r7c11 r7c12")
    assert sheet(game)["open_entry"]["sizes"] == [2, 3]
    game.play("pass")
    assert game.score(0).extras["jokers_left"] == 6


def test_a_clump_has_to_be_finished():
    game = one_pair("yellow", 5)
    assert refusal(game, "pass") == "entry_open"
    cross(game, "r6c8")
    assert moves(game) == {"pair in grid r6c9", "pair in grid r7c8"}
    assert refusal(game, "pass") == "entry_open"
    assert refusal(game, "pair in grid r7c10") == "not_connected"
    assert refusal(game, "pair in grid r5c8") == "color"


def test_a_cell_in_too_small_a_block_starts_no_clump():
    assert refusal(one_pair("joker", 5), "pair in grid r4c8") == "no_room"


def test_all_who_complete_a_column_in_the_first_turn_are_first():
    nearly = "r1c1..r6c1"
    game = one_pair("yellow", 1, nearly, nearly, nearly, players=3, round=4)
    assert won(cross(game, "r7c1")) == ["edge_first"]
    game.play("pair color2 number2", 1)
    assert won(cross(game, "r7c1", 1)) == ["edge_first"]
    game.play("pass", 2)
    game.roll({die: "yellow" if "color" in die else 1 for die in game.dice_to_roll})
    game = after(game, ("pass", 1), ("pair color1 number1", 2))
    assert won(cross(game, "r7c1", 2)) == ["edge_later"]


def test_the_scoring_example_makes_ten_and_jokers_break_the_tie(grid):
    stars = " ".join(grid.label(cell) for cell in grid.groups["star"][:11])
    awards = {"edge_first": 1, "inner_first": 1, "inner_later": 1, "color_first": 1, "color_later": 1}
    first = {"areas": {"grid": stars}, "bonuses": awards, "actions": {"joker": 2}}
    second = first | {"bonuses": awards | {"middle_first": 1}, "actions": {"joker": 1}}
    game = Game.from_position("noch-mal", {"phase": "over", "sheets": [second, first]})
    assert (totals(game), game.winners) == ([10, 10], (1,))


def test_the_turn_in_which_a_second_color_is_completed_is_played_out(grid):
    all_but_one = " ".join(grid.label(cell) for cell in grid.groups["green"] if grid.label(cell) != "r1c8")
    position = turn(["green"] * 3, [1] * 3, all_but_one).view()
    position["sheets"][0]["bonuses"] = {"color_later": 1}
    game = after(Game.from_position("noch-mal", position, manual_dice=True), "pair color1 number1")
    assert won(cross(game, "r1c8")) == ["color_first"]
    assert game.waiting_for == (1,)
    assert after(game, "pass").is_over


def test_a_solo_game_has_four_dice_and_thirty_turns():
    game = Game("noch-mal", manual_dice=True)
    for _ in range(30):
        assert game.dice_to_roll == ("color1", "color2", "number1", "number2")
        game = after(game, {"color1": "red", "color2": "joker", "number1": 3, "number2": "joker"}, "pass")
    assert game.is_over


def test_only_a_solo_game_counts_towards_a_last_round():
    assert [Game("noch-mal", players).view()["rounds"] for players in (1, 2, 6)] == [30, None, None]
