"""Entries of several moves, and named faces, in the terminal."""

import pytest
from support import after, marks, sheet

from clever_rules import Game, Move
from clever_rules.bots import Mistake
from clever_rules.cli.table.console import Screen
from clever_rules.cli.table.review_page import position_lines
from clever_rules.table import Keeper

YELLOW_FIVE = {"r6c8", "r6c9", "r7c8", "r7c9", "r7c10"}


def opening(*faces):
    """A solo game with real dice. Without faces, these show blue, yellow, 2 and 5."""
    game = Game("noch-mal", manual_dice=True)
    game.roll(zip(game.dice_to_roll, faces or ("blue", "yellow", 2, 5), strict=True))
    return game


@pytest.mark.parametrize(
    "typed",
    [
        ["yellow 5", "1"],
        ["take yellow and 5", ""],
        ["y 5", "h6", "i6", "h7", "i7", "j7"],
        ["yellow 5", "J7, I7, H7, I6 and H6"],
        ["yellow 5 j7 h6 i7 i6 h7"],
        ["yellow 5 h6 i6", "1"],
        ["h6 i6 h7 i7 j7"],
    ],
)
def test_an_entry_can_be_chosen_or_typed_whole_or_cell_by_cell(sit, typed):
    game, shown = sit(opening(), *typed)
    assert set(marks(game, "grid")) == YELLOW_FIVE
    assert shown.count("You cross") == 1
    assert "You cross H6, I6, H7, I7 and J7 with [yellow] and [5], +2 pts" in shown  # I6 has a star


def test_the_menu_counts_the_places_of_each_pair_and_then_lists_them(sit):
    _, shown = sit(opening(), "blue 2")
    assert "take [blue] and [2]    (3 places)" in shown and "take [yellow] and [5]  (1 place), +2 pts" in shown
    assert "take [blue] and [5]" not in shown
    assert all(f") {cells}\n" in shown for cells in ("G4 and H4", "H4 and H5", "G5 and H5"))


def test_cells_that_a_joker_could_mark_too_ask_for_the_dice(sit):
    game, shown = sit(opening("blue", "joker", 2, 5), "h4 h5", "1")
    assert "2) [color joker] and [2] in H4 and H5  spends ! joker, -1 pt" in shown
    assert set(marks(game, "grid")) == {"r4c8", "r5c8"} and sheet(game)["actions"]["joker"]["spent"] == []


def test_a_joker_for_the_number_ends_with_the_cells_that_are_typed(sit):
    game, _ = sit(opening("blue", "yellow", "joker", 5), "yellow joker h6 i6")
    assert set(marks(game, "grid")) == {"r6c8", "r6c9"} and game.view()["round"] == 2


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("blue 5", "Nothing on your sheet fits blue and 5."),
        ("h4", "First take one color die and one number die."),
        ("h4 h6", "Nothing that you can take now marks just these cells."),
        ("blue 2 h4 h5 g5", "These are more cells than the entry has."),
        ("blue 2 h4 g5", "G5 shares no edge with a cell of this entry."),
        ("yellow 2 d1 e1", "must lie in column H"),
        ("yellow 5 h6 i6 done", "it has room for three more cells"),
    ],
)
def test_a_wrong_entry_is_refused_as_a_whole(sit, typed, refusal):
    game, shown = sit(opening(), typed)
    assert refusal in " ".join(shown.split())
    assert game.history == opening().history


@pytest.mark.parametrize("typed", [["yellow 5"], ["yellow 5 h6 i6"], ["yellow 5", "1"]])
def test_undo_takes_back_all_of_an_entry(sit, typed):
    game, _ = sit(opening(), *typed, "undo")
    assert game.history == opening().history


@pytest.mark.parametrize("typed", [["joker green 3 joker"], ["? g 3 ?"], ["? gr", "3", "jo"]])
def test_named_faces_are_typed_by_name_start_or_symbol(sit, typed):
    game, _ = sit(Game("noch-mal", manual_dice=True), *typed)
    assert dict(game.history[0].roll) == {"color1": "joker", "color2": "green", "number1": 3, "number2": "joker"}


def test_a_hint_is_a_whole_entry(sit):
    game, shown = sit(opening("yellow", "yellow", 5, 5), "hint greedy", "1")
    assert "1)  -20  [yellow] and [5] in H6, I6, H7, I7 and J7" in shown
    assert set(marks(game, "grid")) == YELLOW_FIVE


def test_a_pad_takes_the_cells_of_an_entry_in_one_line(run):
    shown = run(
        "play", "noch-mal", "--pad", "--save", "pad.json", typed=["g5 h5 g4", "h4 a1", "correct 1 h6 h7"]
    ).output
    assert set(marks(Keeper.open("pad.json").game, "grid")) == {"r5c7", "r5c8", "r4c7"}
    assert "! A1" in shown and "name one cell" in shown


def test_a_line_of_cells_that_completes_a_column_on_a_pad_asks_for_its_award(run):
    shown = run("play", "noch-mal", "--pad", "--save", "pad.json", typed=["h1 g1 g2 g3", "g7 g6 g5 g4 f7", "2"]).output
    sheet = Keeper.open("pad.json").game.view()["sheets"][0]
    assert len(sheet["areas"]["grid"]) == 9
    assert (sheet["bonuses"]["inner_first"], sheet["bonuses"]["inner_later"]) == (0, 1)
    assert "Which do you mean?" in shown


def test_a_pad_offers_yes_and_no_for_a_race(run):
    shown = run("play", "noch-mal", "--pad", "--save", "pad.json", typed=["h1 h2 h3 h4 h5 h6", "h7", "yes"]).output
    assert "Were you the first? This completes column H." in shown
    assert "1) yes" in shown and "2) no" in shown
    assert Keeper.open("pad.json").game.view()["sheets"][0]["bonuses"]["middle_first"] == 1


def test_a_costly_move_is_shown_with_all_of_its_entry():
    game = after(opening(), "pair color1 number1", "pair in grid r4c8", "pair in grid r4c7")
    mistake = Mistake(1, 1, game.history[1].move, Move.parse("pair color2 number2"), 2)
    played, better, *sheet_lines = (line.plain for line in position_lines(game, mistake, "greedy", Screen()))
    assert played == "Round 1. Played: [blue] and [2] in G4 and H4"
    assert better == "Better: [yellow] and [5] in H6, I6, H7, I7 and J7, worth 2 points more"
    assert "".join(sheet_lines).count("▸") == 5
