"""Games that start from a position."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BUNDLED, SAMPLES, Scenes, damaged, marks, moves, played, sheet, snapshot

from clever_rules import Game, SetupError, load_ruleset
from clever_rules.engine.examples import play_example

DICE = {"white": 1, "yellow": 2, "turquoise": 3, "blue": 4, "brown": 5, "pink": 6}


def start(position, ruleset="clever-cubed", **options):
    return Game.from_position(ruleset, position, **{"manual_dice": True} | options)


def with_sheet(**parts):
    return {"sheets": [parts]}


def with_areas(**areas):
    return with_sheet(areas=areas)


def test_the_frozen_position_still_opens_as_it_was_written():
    position = json.loads((SAMPLES / "position-1.json").read_text(encoding="utf-8"))
    game = start(position)
    assert {key: game.view()[key] for key in position} == position
    assert moves(game) == {f"brown_bonus in brown c{column}" for column in range(9, 13)}


def test_an_empty_position_is_a_blank_sheet_before_the_first_roll():
    game = start({})
    assert (game.players, game.view()["round"], len(game.dice_to_roll), game.history) == (1, 1, 6, ())
    assert start({}, manual_dice=False, seed=7).history == Game("clever-cubed", seed=7).history


def test_marks_that_are_already_there_grant_nothing():
    game = start(with_areas(yellow="r1 r2", pink=[1, 1, 1]))
    assert (sheet(game)["pending"], sheet(game)["bonuses"]) == ([], {"fox": 0})
    assert not any(row["won"] for row in sheet(game)["actions"].values())
    assert game.score(0).total == 42 + 42 + 3


def test_the_players_come_from_the_position_its_sheets_or_the_caller():
    games = [start({"players": 3}), start({"sheets": [{}, {}, {}]}), start({}, players=3)]
    assert [game.players for game in games] == [3, 3, 3]
    with pytest.raises(SetupError, match="for 3 players, not 2"):
        start({"players": 3}, players=2)


def test_a_position_may_be_written_loosely():
    tidy = {"round": 2, "dice": DICE} | with_areas(yellow={"r1c1": "cross", "r1c2": "cross"}, pink={"c1": 2, "c2": 3})
    loose = {"Round": "2", "dice": {name.upper(): float(face) for name, face in DICE.items()}}
    loose |= with_areas(Yellow="R1C1..R1C2", pink=["2", 3], brown=None)
    assert snapshot(start(loose)) == snapshot(start(tidy))


def test_a_position_is_not_changed_or_kept():
    position = played(Game("clever-cubed", 2, seed=1), 30).view()
    kept = copy.deepcopy(position)
    game = start(position)
    assert position == kept
    position["dice"].clear()
    assert game.view() == kept


def test_a_position_carries_over_to_a_variant():
    position = played(Game("clever-cubed", seed=1), 20).view()
    assert sheet(start(position, "clever-cubed-strict"))["areas"] == position["sheets"][0]["areas"]


def test_a_position_before_the_solo_passive_roll_needs_no_dice_and_can_be_saved():
    game = start({"phase": "passive"})
    assert len(game.dice_to_roll) == 6
    assert snapshot(start(game.view())) == snapshot(Game.from_json(game.to_json())) == snapshot(game)


def test_one_cell_stands_for_its_region():
    assert set(marks(start(with_areas(gray="r3c2"), "clever-4ever"), "gray")) == {"r2c1", "r3c1", "r3c2", "r4c1"}


def test_a_pending_entry_that_fits_nowhere_is_dropped():
    assert "pass" in moves(Scenes("clever-cubed").pending("brown_bonus", brown="c12"))


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ([], "must be a mapping"),
        ("round 3", "must be a mapping"),
        ({"rond": 2}, "round"),
        ({"round": 7}, "round must be a whole number from 1 to 6, not 7"),
        ({"round": 5, "players": 4}, "from 1 to 4"),
        ({"round": True}, "round must be"),
        ({"players": 5}, "players must be"),
        ({"active": 1}, "active must be"),
        ({"phase": "lunch"}, "lunch"),
        ({"roll": 4}, "roll must be"),
        ({"sheets": {}}, "sheets must be a list"),
        ({"players": 1, "sheets": [{}, {}]}, "players"),
        ({"dice": {"green": 1}}, "green"),
        ({"dice": DICE | {"pink": 7}}, "the face of pink"),
        ({"dice": {"pink": 3}}, "give a face to white"),
        ({"dice": DICE | {"pink": {"place": "platter"}}}, "needs a face"),
        ({"dice": DICE | {"pink": {"face": 1, "field": 4}}}, "the die field of pink"),
        ({"dice": DICE | {"pink": {"face": 1, "field": 1, "place": "platter"}}}, "both"),
        ({"dice": DICE | {die: {"face": 1, "field": 1} for die in ("pink", "blue")}}, "two dice lie on one die field"),
        ({"dice": DICE | {"pink": {"face": 1, "field": 3}}}, "no die is left to pick"),
        ({"dice": DICE | {"pink": {"face": 1, "field": 2}}, "roll": 2}, "roll must be"),
        ({"dice": DICE, "dice_to_roll": ["pink"]}, "dice_to_roll"),
        (with_areas(green="c1"), "green"),
        (with_areas(yellow="r4c1"), "r4c1"),
        (with_areas(yellow="\x1b[2J"), "is not a cell"),
        (with_areas(yellow={"r1c1": 3}), "yellow r1c1 cannot hold 3"),
        (with_areas(yellow={"r1c1": "circle"}), "cannot hold a circle"),
        (with_areas(yellow={"r1c1": "cross", "r1": "circle"}), "given twice"),
        (with_areas(yellow={1: "cross"}), "not a cell"),
        (with_areas(pink="c1"), "cannot hold a cross"),
        (with_areas(pink=[4]), "pink c1 cannot hold 4"),
        (with_areas(pink={"c2": 1}), "a cell before it"),
        (with_areas(pink=[1] * 13), "at most 12"),
        (with_areas(blue={"c7": 8}), "blue c7"),
        (with_areas(blue={"c8": 13}), "cannot hold 13"),
        (with_sheet(actions={"reroll": 8}), "from 0 to 7"),
        (with_sheet(actions={"reroll": {"won": 2, "spent": [3]}}), "spent space"),
        (with_sheet(actions={"polish": 1}), "polish"),
        (with_sheet(bonuses={"fox": -1}), "fox"),
        (with_sheet(pending=["fox"]), "fox"),
        (with_sheet(pending=["turquoise_match"]), "the number of the pending turquoise_match"),
        ({"dice": DICE} | with_sheet(task="extra_die"), "task"),
        ({"dice": DICE, "sheets": [{}, {"pending": ["pink_bonus"]}]}, "player 1 cannot have pending"),
    ],
)
def test_a_position_that_does_not_fit_is_refused_with_its_cause(position, words):
    with pytest.raises(SetupError) as caught:
        start(position)
    assert words in str(caught.value) and str(caught.value).isprintable()


@settings(max_examples=150)
@given(st.sampled_from(BUNDLED), st.integers(1, 3), st.integers(0, 60), st.data())
def test_a_damaged_position_is_refused_or_gives_a_game_that_works(name, players, steps, data):
    position = data.draw(damaged(played(Game(name, players, manual_dice=True), steps).view()))
    try:
        game = start(position, name)
    except SetupError as error:
        assert str(error).isprintable()
        return
    assert snapshot(start(game.view(), name)) == snapshot(game)
    assert snapshot(Game.from_json(played(game, 12).to_json())) == snapshot(game)


def test_only_an_example_may_leave_out_dice_that_were_rolled():
    position = {"dice": {"white": 5}}
    with pytest.raises(SetupError, match="give a face to yellow, turquoise, blue, brown, pink too"):
        start(position)
    example = {"about": "pink", "title": "One die.", "position": position}
    ruleset = load_ruleset({"extends": "clever-cubed", "examples": {"one_die": example}})
    dice = play_example(ruleset, "one_die").before.view()["dice"]
    assert [die["face"] for die in dice.values()] == [5, 1, 1, 1, 1, 1]
