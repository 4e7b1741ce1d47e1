"""A sentence is true when it is read alone, and a clause that cannot apply is left out."""

import pytest
from support import ROOT

from clever_rules import load_ruleset
from clever_rules.language.ruleset import definition_of
from clever_rules.wording.outline import chapters
from clever_rules.wording.summaries import area_summary


def definition(game, **changes):
    path = ROOT / "examples" / "variants" / f"{game}.yaml"
    return definition_of(load_ruleset(path if path.exists() else {"name": "variant", "extends": game, **changes}))


def statements(game, **changes):
    return [statement for chapter in chapters(definition(game, **changes)) for statement in chapter.statements()]


def text(game, **changes):
    return " ".join(statement.plain for statement in statements(game, **changes))


def step(**fields):
    return {"turn": {"steps": {"rolls": {"steps": {"new": {"after": "roll", **fields}}}}}}


NEGATIVE = "takes points away"
ROW_PRIZES = {row: {"give": "fox", "if": f"not any(others(is_full({row})))"} for row in ("r1", "r2", "r3")}
ALL_ODD = {"areas": {"lower": {"ways": {"chance": {"write": "12 if all(is_odd(face) for face in hand) else 0"}}}}}
HALVES_FOR_DICE = {"areas": {"pink": {"ways": {"bonus": {"require": {"rolled": "entry.is_die"}}}}}}
LOW_SIXES = {"areas": {"pink": {"ways": {"bonus": {"write": "3 - number"}}}}}


@pytest.mark.parametrize(
    ("clause", "game", "changes", "applies"),
    [
        (NEGATIVE, "clever-cubed", {}, False),
        (NEGATIVE, "pretty-clever", {}, False),
        (NEGATIVE, "twice-as-clever", {}, True),
        (NEGATIVE, "clever-4ever", {}, True),
        (NEGATIVE, "clever-cubed", LOW_SIXES, True),
        ("only if nothing fits", "yahtzee", {}, False),
        ("only if nothing fits", "yahtzee", {"rounds": {"count": 14}}, True),
        ("only if nothing fits", "yahtzee", {"areas": {"upper": {"require": {"some": "cell.printed in hand"}}}}, True),
        ("which dice go to the platter", "clever-cubed", {}, True),
        ("which dice go to the platter", "children", {}, False),
        ("end early", "clever-cubed", {}, True),
        ("end early", "children", {}, False),
        ("end early", "clever-cubed", {"turn": {"to_platter": False, "rolls": 7}}, True),
        ("you may use a die from", "clever-cubed", {}, True),
        ("you may use a die from", "clever-cubed", {"turn": {"passive": {"from": "anywhere"}}}, False),
        ("Round 4 starts", "clever-cubed", {"rounds": {"by_players": [3]}}, False),
    ],
)
def test_a_clause_stands_only_where_it_can_apply(clause, game, changes, applies):
    assert (clause in text(game, **changes)) == applies


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        ("yahtzee", {}, "This area has six cells."),
        ("clever-cubed", {}, "A ? gives any number from 1 to 6."),
        ("clever-cubed", {}, "A bonus never wins a turquoise match."),
        ("clever-cubed-strict", {}, "This extra entry is called a turquoise match."),
        ("catching-up", {}, "you always meet the condition that you have the lowest total score"),
        ("qwinto", {}, "You may make an entry in a row only if the die of its color is part of the sum."),
        ("pretty-clever", {}, "For a bonus, the number may be lower than the cell's minimum."),
        ("long-rows", {}, "10 plus your seat number. The lucky sum may go here only if no other area has fewer"),
        ("long-rows", {}, "If you have crossed the lock cell, also score 1 point for each cross"),
        ("poker-grid", {}, "The diagonal from top left to bottom right scores twice its line value."),
        ("flip", {}, "as its opposite face (7 minus its number)."),
        ("kept-for-good", {}, "Before making an entry, you may use the ability"),
        ("yahtzee", ALL_ODD, "12 if the number on every die is odd"),
        ("clever-cubed", HALVES_FOR_DICE, "Only a die can be entered this way."),
        ("qwinto", {}, "any player has completed at least two rows"),
        ("qwinto", {}, "scores its number, but only if its column is full."),
        ("clever-cubed", {"areas": {"yellow": {"rewards": ROW_PRIZES}}}, "The same goes for row 2 and row 3."),
        ("pretty-clever", step(give="reroll", times=2), "You win two reroll actions."),
        (
            "pretty-clever",
            step(move="pool", to="platter", only="source == white and die.face == 6"),
            "but only the white die, and only if it shows a 6.",
        ),
    ],
)
def test_the_rulebook_says(game, changes, words):
    assert words in text(game, **changes)


def test_an_exact_wording_names_its_area_and_what_it_is_needed_for():
    exact = [rule.generated_text for statement in statements("yahtzee") for rule in statement.rules()]
    assert "An extra Yahtzee may go in the lower section only if you have a joker." in exact
    assert "A joker may go in the upper section only if you have already filled all of the lower section." in exact


def test_an_extra_for_one_area_stands_in_its_chapter_too():
    (upper,) = (chapter for chapter in chapters(definition("yahtzee")) if chapter.name == "upper")
    assert any("63 or higher, score 35 points" in statement.text for statement in upper.statements())


def test_a_summary_says_which_entry_adds_no_other():
    assert "The added 3 does not win yet another." in " ".join(area_summary(definition("clever-4ever"), "pink"))


def test_cells_of_one_name_are_told_apart_by_their_areas():
    means = "alike(hand) == 5 and is_full(lower.yahtzee) and is_full(second.yahtzee)"
    areas = {"upper": {"effects": None}, "second": {"from": "yahtzee", "from_area": "lower", "title": "second column"}}
    said = text("yahtzee", words={"extra_yahtzee": {"means": means}}, areas=areas)
    assert "“yahtzee” of the lower section" in said and "“yahtzee” of the second column" in said


def test_a_borrowed_area_does_not_speak_of_the_one_that_it_came_from():
    areas = {"second": {"from": "yahtzee", "from_area": "lower", "title": "second column", "effects": None}}
    areas |= {name: {"effects": None} for name in ("upper", "lower")}
    changed = definition("yahtzee", words={"extra_yahtzee": {"means": "alike(hand) == 5"}}, areas=areas)
    said = " ".join(area_summary(changed, "second"))
    assert "An extra Yahtzee may go here only if you have a joker." in said and "lower section" not in said


def test_a_table_of_cells_has_the_order_of_the_sheet():
    titles = [statement.row[0] for statement in statements("yatzy") if statement.row]
    assert titles[:3] == ["One pair", "Two pairs", "Three of a kind"]


def test_a_scale_is_a_table():
    tables = [statement.table for statement in statements("clever-cubed") if statement.table]
    assert tables[0].rows == (("1", "2"), ("2", "6"), ("3", "12"), ("4", "20"), ("5", "30"), ("6", "42"))


def test_a_value_with_several_conditions_is_a_table():
    points = "20 if is_full else (8 if round > 2 else 5) if marks > 3 else 0"
    tables = [each.table for each in statements("qwixx", areas={"red": {"score": {"lock": {"points": points}}}})]
    (cases,) = (table for table in tables if table and not table.is_scale)
    assert [value for _, value in cases.rows] == ["20", "8", "5", "0"]
    assert cases.rows[1][0] == "If it holds at least four crosses and this is round 3 or later"


def test_a_sum_that_a_rule_asks_for_is_named_where_it_is_entered():
    only_with_red = {"red": {"require": {"lock_by_color": {"if": "cell in lock", "then": "source == red_sum"}}}}
    assert "(the red sum)" in text("qwixx", areas=only_with_red)


@pytest.mark.parametrize("game", ["clever-4ever", "qwinto", "yahtzee"])
def test_any_cell_is_not_promised_where_a_requirement_rules_some_out(game):
    commands = [
        statement.plain for statement in statements(game) if statement.plain.startswith(("Cross", "Write", "Fill"))
    ]
    assert any("an empty" in command for command in commands)
    assert not any("any empty" in command for command in commands)


def test_a_score_says_what_a_missing_multiplier_counts_as():
    remark = "Where no multiplier is printed, it is 1."
    assert remark in text("clever-4ever")
    assert remark not in text("clever-4ever", areas={"green": {"multiplier": [2] * 11}})


def test_a_bonus_that_ignores_all_rules_is_still_kept_out_of_a_closed_area():
    clause = "cannot go in an area that is closed"
    assert clause in text("linked-rows")
    assert clause not in text("clever-cubed", bonuses={"brown_bonus": {"ignores": "all"}})
