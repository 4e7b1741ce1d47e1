"""A pyramid whose rules read the neighbors of a cell, and count the marks of a group."""

import random

import pytest
from support import Scenes, cells, marks, refusal, step, won

from clever_rules import Game, Move
from clever_rules.lab import check_ruleset
from clever_rules.language.ruleset import definition_of
from clever_rules.wording.requirements import requirement

SHAPE = [["gap", "gap", None, "gap", "gap"], ["gap", None, None, None, "gap"], [None] * 5]
RULES = {
    "supported": {"if": "cell.row < 3", "then": "below.is_marked"},
    "higher": "number > below.written",
    "broad": {"if": "cell.row < 3", "then": "marks_in(bottom) >= 3"},
}
BOTTOM = {"r3c1", "r3c2", "r3c3", "r3c4", "r3c5"}


def pyramid(require=RULES, **more):
    area = {
        "color": "#ff8800",
        "printed": SHAPE,
        "groups": {"bottom": "r3", "corners": "r3c1 r3c5"},
        "ways": {"build": {"write": "number"}},
        "require": require,
        "score": {"numbers": {"points": "total"}},
    }
    dice = {"orange": {"color": "#ff8800", "enters": ["pyramid"]}}
    return Scenes({"name": "pyramid", "extends": "clever-cubed", "dice": dice, "areas": {"pyramid": area | more}})


PYRAMID = pyramid()


def test_a_number_must_be_higher_than_the_one_below():
    game = PYRAMID.active("orange 4", pyramid={"r3c2": 3, "r3c3": 4, "r3c4": 5})
    assert cells(game, "orange") == {"r2c2", "r3c1", "r3c5"}
    assert refusal(game, "orange in pyramid r2c3") == "higher"
    assert refusal(game, "orange in pyramid r1c3") == "supported"
    game.play("orange in pyramid r2c2")
    assert game.score(0).areas["pyramid"] == 3 + 4 + 5 + 4


def test_the_upper_rows_open_with_three_cells_of_the_bottom_row():
    assert refusal(PYRAMID.active("orange 6", pyramid={"r3c2": 1, "r3c3": 1}), "orange in pyramid r2c2") == "broad"
    assert "r2c2" in cells(PYRAMID.active("orange 6", pyramid={"r3c2": 1, "r3c3": 1, "r3c5": 1}), "orange")


def test_a_group_counts_the_cells_that_are_filled_from_the_start():
    assert "r2c2" in cells(pyramid(start={"r3c1..r3c3": 1}).active("orange 6"), "orange")


@pytest.mark.parametrize(("side", "cell"), [("above", "r3c3"), ("below", "r1c3"), ("left", "r2c4"), ("right", "r2c2")])
def test_each_neighbor_lies_on_its_side(side, cell):
    for rule in (f"{side}.is_marked", f"{side}.written == 5"):
        assert cells(pyramid({"rule": rule}).active(pyramid={"r2c3": 5}), "orange") == {cell}


def test_a_row_does_not_run_on_into_the_next_nor_across_a_gap():
    rule, given = {"rule": "left.is_marked or left.written > 0"}, {"r1c3": 2, "r2c1": 2}
    game = pyramid(rule, printed=[[None] * 3, [None, "gap", None]], groups={}).active(pyramid=given)
    assert cells(game, "orange") == set()


def test_an_area_of_one_row_has_nothing_above():
    ways = {"build": {"write": "number + above.written"}}
    game = pyramid({"free": "not above.is_marked"}, printed=[None] * 2, groups={}, ways=ways).active(pyramid=[3])
    game.play("orange in pyramid c2")
    assert marks(game, "pyramid") == {"c1": 3, "c2": 1}


def test_a_written_number_and_a_reward_follow_the_neighbors_of_each_sheet():
    ways = {"build": {"write": "number + below.written"}}
    scenes = pyramid({}, ways=ways, rewards={"r2c2": {"give": "fox", "if": "marks_in(corners) == 2"}})
    for given, number, wins in (({"r3c2": 3}, 5, []), ({"r3c2": 6, "corners": 1}, 8, ["fox"])):
        game = scenes.active("orange 2", pyramid=given)
        assert won(game.play("orange in pyramid r2c2")) == wins
        assert marks(game, "pyramid")["r2c2"] == number


def test_whole_games_offer_exactly_the_cells_that_the_rules_allow():
    climbed = 0
    for seed in range(6):
        game, chooser = Game(PYRAMID.ruleset, seed=seed), random.Random(seed)
        while not game.is_over:
            held, face = marks(game, "pyramid"), game.view()["dice"]["orange"]["face"]
            plain = [
                move for move in game.legal_moves() if move == Move.parse(f"orange in pyramid {move.cell or 'c1'}")
            ]
            if not plain:
                step(game, chooser)
                continue
            under = {"r1c3": "r2c3", "r2c2": "r3c2", "r2c3": "r3c3", "r2c4": "r3c4"}
            upper = {cell for cell, below in under.items() if held.get(below, 6) < face and len(BOTTOM & {*held}) >= 3}
            assert {move.cell for move in plain} == (BOTTOM | upper) - {*held}
            climbed += len(upper)
            game.play(chooser.choice(plain))
    assert climbed


def test_check_finds_the_pyramid_sound_and_a_top_that_no_die_can_reach():
    assert check_ruleset(PYRAMID.ruleset) == ()
    rule = "number >= below.written + 3 and (below.written > 0 or cell in bottom)"  # 3, then 6, then no face
    (steep,) = check_ruleset(pyramid({"higher": rule}).ruleset)
    assert "can reach pyramid r1c3: no entry there meets the requirement 'higher'" in steep.message
    (broad,) = check_ruleset(pyramid({"broad": {"if": "cell.row < 3", "then": "marks_in(bottom) > 5"}}).ruleset)
    assert "can reach pyramid r1c3 r2c2..r2c4" in broad.message


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("number > below.written", "The number must be higher than the number in the cell below (0 if there is none)."),
        ("not left.is_marked", "The cell to the left must not be filled."),
        (
            "marks_in(bottom) >= 3",
            "You may make an entry here only if you have at least three filled cells in the bottom row "
            "before this entry.",
        ),
    ],
)
def test_the_rules_read_as_english(rule, expected):
    definition = definition_of(pyramid({"rule": rule}).ruleset)
    assert requirement(definition, "pyramid", definition.requirements("pyramid")[0]) == expected
