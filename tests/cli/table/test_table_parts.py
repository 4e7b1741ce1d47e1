"""The terminal with sums, named cells, chosen dice, draws and choices, and as a score pad."""

import re

import pytest
from support import ROOT, marks

from clever_rules import Game
from clever_rules.table import Keeper, Pad

VARIANTS = ROOT / "examples" / "variants"


def made(game):
    return [str(step.move) for step in game.history if step.move]


def rolled(source, *faces):
    game = Game(source, manual_dice=True)
    game.roll(zip(game.dice_to_roll, faces, strict=True))
    return game


def test_a_game_without_platter_or_fields_shows_none(sit):
    _, shown = sit(rolled("yahtzee", 3, 3, 3, 5, 5), "help", "rules")
    assert not re.search("platter|field|pool", shown, re.IGNORECASE)
    assert "Dice [3] [3] [3] [5] [5]" in shown and re.search(r"full house +\+25 pts", shown)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        (["full house"], "hand in lower full_house"),
        (["lower full_house"], "hand in lower full_house"),
        (["cha"], "hand in lower chance"),
        (["reroll", "full"], "hand in lower full_house"),
        (["reroll 5 3"], "reroll d1 d4"),
        (["reroll", "355"], "reroll d1 d4 d5"),
        (["re", "d3 d5"], "reroll d3 d5"),
        (["reroll d5 d2"], "reroll d2 d5"),
        (["keep 3 3"], "reroll d3 d4 d5"),
        (["reroll", "keep 333"], "reroll d4 d5"),
    ],
)
def test_boxes_go_by_their_names_and_dice_by_names_or_faces(sit, typed, move):
    assert made(sit(rolled("yahtzee", 3, 3, 3, 5, 5), *typed)[0]) == [move]


def test_a_face_that_no_die_shows_is_refused(sit):
    game, shown = sit(rolled("yahtzee", 3, 3, 3, 5, 5), "reroll 6", "reroll 555")
    assert made(game) == [] and "No die shows 6" in shown and "No further die shows 5" in shown


def test_a_sum_shows_its_number_and_a_pass_its_price(sit):
    game, shown = sit(rolled("qwixx", 2, 3, 1, 1, 1, 1), "pass", "red c2")
    assert "5. Where does it go?" in shown and re.search(r"pass +takes ✕ penalty, -5 pts", shown)
    assert made(game) == ["pass", "red_sum in red c2"]


def test_real_dice_are_chosen_rolled_and_taken_back(sit):
    game, shown = sit(Game("qwinto", manual_dice=True), "roll o p", "66", "undo", "3 4", "r1c5")
    assert "Aside [yellow]" in shown and marks(game, "rows") == {"r1c5": 7}


def test_a_real_die_has_only_its_own_faces(sit):
    game, shown = sit(Game(VARIANTS / "average-die.yaml", manual_dice=True), "611111", "511111")
    assert "White can show 2 to 5, not 6" in shown and game.view()["dice"]["white"]["face"] == 5


def test_lots_are_typed_and_told_by_their_titles(sit):
    game, shown = sit(Game(VARIANTS / "goals.yaml", manual_dice=True), "2", "2", "3")
    assert "Which one did you draw?" in shown and "by lot" in shown
    assert sum(game.view()["sheets"][0]["bonuses"].values()) == 2


def test_a_character_is_chosen_by_its_name(sit):
    game, shown = sit(Game(VARIANTS / "characters.yaml", seed=1), "jug")
    assert "What do you choose?" in shown and made(game) == ["choose juggler"]


def test_a_star_is_entered_as_any_number(sit):
    game, shown = sit(rolled(VARIANTS / "star.yaml", 1, 2, 2, 2, 2, 2), "white", "change", "6", "brown c6")
    assert "[white ★]" in shown and made(game) == ["white as 6 in brown c6"]


def test_on_a_pad_a_number_is_the_one_that_was_rolled(run):
    typed = ["blue 8", "brown 5", "yellow r2c4", "pink 6", "pink 3", "bonus", "spend reroll", "next", "hint", "undo"]
    result = run("play", "--pad", "--save", "pad.json", typed=[*typed[:1], "brown c2", *typed[1:]])
    pad = Keeper.open("pad.json").game
    assert isinstance(pad, Pad) and "no hints" in result.output
    assert made(pad) == [
        "mark as 8 in blue c8",
        "mark in brown c2",
        "mark in brown c8",
        "mark in yellow r2c4",
        "mark as 3 in pink c1",
        "mark as 2 in pink c2 for bonus",
        "spend reroll",
    ]


def test_a_pad_is_resumed_replayed_and_finished(run):
    run("play", "qwixx", "--pad", typed=["red 5", "take penalty"])
    assert "You cross the red 5" in run("replay", "qwixx-1.json").output
    assert "score pad" in str(run("review", "qwixx-1.json").exception)
    assert re.search(r"Total +-4", run("play", "--resume", "qwixx-1.json", typed=["finish"]).output)


@pytest.mark.parametrize("flags", [["--bot", "greedy"], ["--players", "2"], ["--seed", "1"], ["--manual-dice"]])
def test_a_pad_takes_no_dice_and_no_other_players(run, flags):
    assert run("play", "--pad", *flags).exit_code == 2


def test_a_pad_says_that_its_sheet_ends_the_game_and_why_it_takes_no_fifth_penalty(run):
    shown = " ".join(run("play", "qwixx", "--pad", typed=["take penalty"] * 5).output.split())
    assert "Your sheet ends the game (four penalties)." in shown and "A game allows at most 4" in shown


def test_a_pad_says_at_its_start_and_its_end_what_its_total_leaves_open(run, folder):
    (folder / "seated.yaml").write_text("extends: qwixx\nextras: {late: {points: seat}}")
    shown = " ".join(run("play", "seated.yaml", "--pad", typed=["finish"]).output.split())
    assert shown.count("it also hangs on your seat") == 2


def test_a_pad_says_what_a_correction_undoes_and_makes_it_only_after_a_yes(run):
    marks = [f"red {number}" for number in (2, 3, 4, 5, 6, 12)]
    typed = [
        *marks,
        "correct",
        "correct 9",
        "correct 2",
        "no",
        "yes",
        "correct 5 red 7",
        "yes",
        "correct 1",
        "y",
        "undo",
    ]
    shown = " ".join(run("play", "qwixx", "--pad", "--save", "pad.json", typed=typed).output.split())
    assert "2) the cross on the red 3" in shown and "a number up to 6" in shown
    assert "Remove the cross on the red 3? This also removes the cross on the red 12." in shown
    assert made(Keeper.open("pad.json").game) == [f"mark in red c{column}" for column in (1, 2, 3, 4, 6, 11)]
