"""What a player has to be able to find in a chapter."""

import pytest

from clever_rules import load_ruleset
from clever_rules.language.ruleset import definition_of
from clever_rules.render.rulebook.book import PAGE, rulebook_files
from clever_rules.wording.outline import chapters


def text_of(title, game="clever-cubed", **changes):
    definition = definition_of(load_ruleset({"name": "variant", "extends": game, **changes}))
    (chapter,) = (chapter for chapter in chapters(definition) if chapter.title == title)
    return " ".join(statement.plain for statement in chapter.statements())


@pytest.mark.parametrize(
    ("game", "title", "words"),
    [
        ("clever-cubed", "Pink", "choose any number from 1 to 6 as if you had rolled it, and write half that number"),
        ("clever-cubed", "Pink", "In the first cell you have no choice: you always write half the number"),
        ("clever-cubed", "Pink", "to win that bonus, unless you give it up"),
        ("clever-cubed", "Blue", "to the left of the printed 7"),
        ("clever-cubed", "Any number", "a passive pick and an extra die alike"),
        ("clever-cubed", "Any number", "In blue, it changes only the die that you take"),
        ("clever-cubed", "Extra die", "In yellow, an extra die goes by where it lies"),
        ("clever-cubed", "Fox", "as many points as your lowest-scoring area"),
        ("twice-as-clever", "Silver", "that gets here this way must go in a cell of its own color"),
        ("clever-4ever", "Gray", "A bonus may cross a region of any size"),
        ("clever-4ever", "Gray", "all the white cells, all the light gray cells or all the dark gray cells"),
    ],
)
def test_a_bundled_chapter_settles_the_question(game, title, words):
    assert words in text_of(title, game)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ("-10 * (5 - areas_started)", "Lose 10 points for each area in which you have made no entry."),
        ("7 * min(filled(blue), filled(pink))", "complete set, which is one marked cell in each of blue and pink."),
    ],
)
def test_points_are_said_as_a_rate(points, words):
    assert words in text_of("The end of the game", extras={"new": {"points": points}})


@pytest.mark.parametrize(
    ("term", "words"),
    [
        ({"of": "r1c1 r2c2 r3c3", "if": "is_full", "points": 15}, "If the diagonal from row 1, column 1 to row 3, col"),
        ({"if": "marks > 9", "points": -10}, "If this area holds at least ten crosses, lose 10 points."),
    ],
)
def test_a_term_names_its_cells(term, words):
    assert words in text_of("Turquoise", areas={"turquoise": {"score": {"new": term}}})


def test_an_area_does_not_offer_the_dice_that_it_bars():
    barring = {"brown": {"require": {"no_dice": "entry.is_bonus"}}, "pink": {"require": {"own": "source != white"}}}
    assert "You cannot pick a die for it." in text_of("Brown", areas=barring)
    assert "You can pick the pink die for it." in text_of("Pink", areas=barring)


def test_an_own_sentence_stands_for_its_rule_and_keeps_the_generated_one():
    rule = {"then": "number >= 3", "says": "Brown likes big numbers."}
    ruleset = load_ruleset({"name": "own", "extends": "clever-cubed", "areas": {"brown": {"require": {"big": rule}}}})
    rules, exact = rulebook_files(ruleset)[PAGE].split("## Exact wording")
    assert "Brown likes big numbers." in rules and "3 or higher" not in rules
    assert "For an entry in brown, the number must be 3 or higher." in exact


def test_a_turn_reads_the_same_in_its_short_form_and_as_steps():
    for title in ("Your turn", "On another player's turn", "Playing solo"):
        assert text_of(title, turn={"steps": {"rest": {"to": "platter"}}}) == text_of(title)
