"""Noch mal! and the house rules each have a rulebook from which a player could play them."""

from functools import cache

import pytest
from support import ROOT

from clever_rules import load_ruleset
from clever_rules.engine.examples import play_example
from clever_rules.language.ruleset import definition_of
from clever_rules.render.rulebook.book import PAGE, rulebook_files
from clever_rules.render.rulebook.stories import scene_story
from clever_rules.wording.differences import differences
from clever_rules.wording.outline import chapters

VARIANTS = ROOT / "examples" / "variants"


@cache
def definition(name):
    path = VARIANTS / f"{name}.yaml"
    return definition_of(load_ruleset(path if path.exists() else name))


def statements(name):
    return [statement for chapter in chapters(definition(name)) for statement in chapter.statements()]


def text(name):
    return " ".join(statement.plain for statement in statements(name))


def opening(name):
    """All that a variant's differences say is true now."""
    entries = [entry for _, found in differences(definition(name), definition(name).parent) for entry in found]
    return " ".join(told.now for entry in entries for told in (entry, *entry.also))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("one-extra-die", "You may spend at most one extra-die action in a turn."),
        ("consolation", "If you have made no entries with dice in this turn, you win a reroll action."),
        ("solo-reroll", "roll all six dice again. It works only in a solo game."),
        ("solo-reroll", "lay them out anew"),
        ("trading", "Give up two reroll actions to win an extra-die action."),
        ("there-and-back", "In every even round, play goes the other way round"),
        ("last-goes-first", "Each round is started by the player who has the lowest total score"),
        ("claimed-cells", "only if no other player has crossed the same cell."),
        ("linked-rows", "Crossing the 6 wins a yellow link."),
        ("linked-rows", "Cross the 6 in yellow. This works even if you have skipped that cell."),
        ("long-rows", "It goes in the very next cell of its area"),
        ("long-rows", "must be 4 plus your seat number or 10 plus your seat number."),
        ("long-rows", "The starting player has the seat number 1"),
        ("long-rows", "only if no other area has fewer marks than this one."),
        ("kept-for-good", "It works only on a die that has not been kept back"),
        ("three-columns", "Score 3 times the sum of the numbers."),
        ("three-columns", "is 126 or higher, score 70 points."),
        ("yatzy", "the numbers from 1 to 6 that at least two dice show"),
        ("yatzy", "3 times the highest number that at least three dice show (0 if there is none)"),
        ("yatzy", "twice the highest number in the list “pairs” (0 if there is none)"),
        ("race", "Completing any row wins a first prize if no other player did so in an earlier turn"),
    ],
)
def test_a_house_rule_stands_in_the_differences(name, words):
    assert words in opening(name)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("one-extra-die", "several of these actions"),
        ("kept-for-good", "A die that you kept before may be rolled"),
        ("there-and-back", "always in the same order"),
        ("last-goes-first", "true of nobody"),
        ("three-columns", "joker"),
        ("yatzy", "extra Yahtzee"),
        ("noch-mal", "pool"),
    ],
)
def test_what_a_rule_has_overturned_is_not_said(name, words):
    assert words not in text(name)


def test_an_action_for_the_solo_game_is_offered_only_there():
    offered = {chapter.kind for chapter in chapters(definition("solo-reroll")) if "“second" in str(chapter.passages)}
    assert offered == {"solo"}


@pytest.mark.parametrize(
    "words",
    [
        "You need six dice: three color dice and three number dice.",
        "counts as any one of its other faces",
        "you must spend a joker",
        "Every player starts with eight jokers.",
        "From round 4 on, you may enter one color die and one number die together.",
        "nobody else can use them in this turn",
        "In rounds 1 to 3, every player, you included,",
        "“The number” is the one that your number die shows.",
        "Cross exactly as many empty cells as the number.",
        "a cell from an earlier entry is no bridge",
        "must have the color that your color die shows.",
        "At least one cell of the entry must lie in column H or share an edge with a crossed cell",
        "Lose 2 points for each star cell that you have not crossed.",
        "Leave one color die and one number die in the box.",
        "A solo game ends after round 30.",
        "any player has completed at least two colors",
        "the one with the most unspent jokers wins",
        "The rows are numbered 1 to 7 from the top. The columns are lettered A to O from the left.",
        "Work out your total: Lose 2 points for each star cell",
    ],
)
def test_noch_mal_has_each_rule(words):
    assert words in text("noch-mal")


def test_the_awards_of_noch_mal_are_a_table():
    assert [statement.row for statement in statements("noch-mal") if len(statement.row or ()) == 3] == [
        ("Column A or O", "5 points", "3 points"),
        ("Column B, C, D, L, M or N", "3 points", "2 points"),
        ("Column E, F, G, I, J or K", "2 points", "1 point"),
        ("Column H", "1 point", "Nothing"),
        ("All the cells of any one color", "5 points", "3 points"),
    ]


def test_a_prize_that_scores_apart_from_its_area_is_named():
    rows = [statement.row for statement in statements("race")]
    assert ("Any row", "A first prize (10 points)", "A second prize (5 points)") in rows


def test_the_name_of_each_award_is_explained():
    rows = [statement.row for statement in statements("noch-mal")]
    assert ("first award for an edge column", "5 points, for column A or O") in rows
    assert ("later award for a color", "3 points, for all the cells of any one color") in rows


def test_the_steps_of_the_first_rounds_come_first():
    assert text("noch-mal").index("In rounds 1 to 3") < text("noch-mal").index("From round 4 on")


@pytest.mark.parametrize(
    ("example", "words"),
    [
        ("shared_first", "Player 2's first award for an edge column is worth 5 points."),
        ("jokers", "Your score for “jokers left” is now 0, down from 1."),
    ],
)
def test_an_example_says_what_its_points_are_for(example, words):
    assert words in scene_story(play_example(load_ruleset("noch-mal"), example)).outcome


def test_a_rule_for_all_rows_is_one_entry_of_the_differences():
    found = differences(definition("long-rows"), definition("long-rows").parent)
    titles = [title for title, entries in found for entry in entries if "4 plus your seat number" in entry.now]
    assert titles == ["Red, Yellow, Green and Blue"]


def test_the_extra_of_a_new_area_stands_once_in_the_differences():
    assert opening("three-columns").count("is 126 or higher") == 1


def test_an_entry_of_several_cells_is_told_as_one_move():
    assert scene_story(play_example(load_ruleset("noch-mal"), "jokers")).moves == [
        "You may not take the color die showing a joker and the number die showing a joker. "
        "You cannot pay for those dice.",
        "You take the color die showing a joker and the number die showing a 4.",
        "You cross I5, J5, K5 and J6. You spend a joker.",
    ]


def test_cases_are_a_table_with_their_titles():
    (table,) = (statement.table for statement in statements("poker-grid") if statement.table)
    assert table.rows[2] == ("Full house: if it is full and holds exactly two different numbers", "8")
    assert table.rows[-1] == ("Otherwise", "0") and len(table.rows) == 9


@pytest.mark.slow
def test_noch_mal_has_its_rulings_and_pictures_of_its_examples():
    files = rulebook_files(load_ruleset("noch-mal"))
    assert "Does a second color end a solo game?" in files[PAGE]
    assert {"area-grid.svg", "example-opening-dice.svg", "example-opening-after.svg"} <= set(files)
