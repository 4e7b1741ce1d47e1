"""Every construct of the language says itself in English."""

import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clever_rules import load_ruleset
from clever_rules.language import vocabulary
from clever_rules.language.definition import Site
from clever_rules.language.loading import bundled_names
from clever_rules.language.ruleset import definition_of
from clever_rules.wording.actions import action_condition
from clever_rules.wording.conditions import Speaker
from clever_rules.wording.outline import chapters
from clever_rules.wording.requirements import requirement
from clever_rules.wording.simplifying import simplify
from clever_rules.wording.summaries import action_summary, area_summary

CUBED = definition_of(load_ruleset("clever-cubed"))
CODE = re.compile(r"[_=<>*%+{}\[\]]|\w\.\w|//|None|True|False|  | [,.]|[,.][,.]|\b(?!a\b)[a-z]\b(?<!'s)")

ARGUMENTS = {
    "number": "number",
    "numbers": "number, previous",
    "area": "pink",
    "die": "white",
    "action": "reroll",
    "counted": "fox",
    "cells": "gray",
    "step": "active",
    "list": "hand",
    "anything": "pool",
    "ranked": "areas, 2",
    "truths": "others(has(fox))",
    "expression": "score",
}
LEAVES = {
    kind: [name for name, word in vocabulary.WORDS.items() if word.type == kind]
    + [f"{name}({ARGUMENTS[call.takes]})" for name, call in vocabulary.FUNCTIONS.items() if call.type == kind]
    for kind in ("number", "truth", "numbers")
}
LISTS = LEAVES.pop("numbers")
LEAVES["number"] += [form.format(each) for each in LISTS for form in ("min({})", "max({})", "sum({})", "count({}, 3)")]
LEAVES["number"] += ["count(is_full, has(fox))", "count(others(has(fox)))", "lowest(areas, round)"]
LEAVES["truth"] += [form.format(each) for each in LISTS for form in ("number in {}", "number > {}")]
LOOPS = ["x for x in hand if x > 2", "2 * x for x in numbers", "x for x in (1, 2, 3) if count(pool, x) >= 2"]
LOOPS += ["score(each) for each in areas if filled(each) > 1"]
LEAVES["number"] += [f"{function}({loop})" for loop in LOOPS for function in ("max", "sum", "count")]
LEAVES["number"] += ["count(is_full(line) for line in rows)", "min(filled(each) for each in areas)"]
LEAVES["truth"] += ["any(is_even(x) for x in pool)", "all(filled(each) > 2 for each in areas)"]
LEAVES["truth"] += ["any(marks_in(line) == 2 for line in columns)", "any(others(cell.is_marked))"]
LEAVES["truth"] += ["source == white", "source in (pink, pink_bonus)", "other == white", "cell in gray", "true"]
LEAVES["truth"] += ["cell.face in hand"]


def said(expression, kind, must=False):
    node = simplify(CUBED.parse(Site(("areas", "yellow"), expression, kind, vocabulary.ANYWHERE)), CUBED.rules)
    speaker = Speaker(CUBED, "yellow")
    return speaker.clause(node, must) if kind == "truth" else speaker.amount(node)


def variant(**changes):
    return definition_of(load_ruleset({"name": "variant", "extends": "clever-cubed", **changes}))


def test_every_word_and_function_has_its_own_wording():
    expressions = [(leaf, kind) for kind, leaves in LEAVES.items() for leaf in leaves]
    assert all(any(re.search(rf"\b{re.escape(name)}\b", text) for text, _ in expressions) for name in vocabulary.WORDS)
    expressions.remove(("crosses", "number"))  # the same as `marks` in an area without circles
    expressions.remove(("sum(numbers)", "number"))  # the same as `total`
    for function in product(("min", "max"), vocabulary.ON_NEIGHBORS):  # a list of one, so the same as its sum
        expressions.remove(("{}({}(score))".format(*function), "number"))
    wordings = [said(*expression) for expression in expressions]
    assert [text for text in wordings if CODE.search(text) or wordings.count(text) > 1] == []


@pytest.mark.parametrize("text", ["the number of s", "the number of  in pink", "the {done} cell", "a None"])
def test_a_phrase_that_lacks_its_noun_counts_as_code(text):
    assert CODE.search(text)


def test_every_operator_has_its_own_wording():
    amounts = [f"total {sign} cell.points" for sign in ("+", "-", "*", "//", "%")]
    amounts += ["-total", "total if is_full else cell.points"]
    truths = [f"total {sign} cell.points" for sign in ("==", "!=", "<", "<=", ">", ">=")]
    truths += [f"is_full {sign} player.is_active" for sign in ("and", "or", "==", "!=", "and not")]
    truths += ["total in (1, 2)", "total not in (1, 2)", "1 < total < 5", "is_full if die.on_field else true"]
    wordings = [said(text, "number") for text in amounts] + [said(text, "truth") for text in truths]
    assert [text for text in wordings if CODE.search(text) or wordings.count(text) > 1] == []


def test_the_order_of_working_stays_plain():
    assert said("(number + 1) * 3", "number") == "(the number plus 1) times 3"
    assert said("number + total * 3", "number") == "the number plus (the sum of its numbers times 3)"
    assert said("number - (previous - 1)", "number") == "the number minus (the number before it minus 1)"
    assert said("is_full and (number > 2 or die.on_field)", "truth") == (
        "it is full and (either the number is higher than 2, or the die lies on a die field)"
    )


def numbers(depth):
    leaves = st.sampled_from(LEAVES["number"]) | st.sampled_from(["number", "previous", "-1", "0", "1", "2", "7"])
    if not depth:
        return leaves
    forms = ["({} + {})", "({} - {})", "({} * {})", "({} // {})", "({} % {})", "min({}, {})", "max({}, {}, 3)"]
    forms += ["half({})", "abs({})", "(-{})", "({0} if {2} else {1})"]
    return leaves | st.builds(str.format, st.sampled_from(forms), numbers(depth - 1), numbers(depth - 1), truths(0))


def truths(depth):
    leaves = st.sampled_from(LEAVES["truth"])
    if not depth:
        return leaves
    signs = st.sampled_from(["==", "!=", "<", "<=", ">", ">=", "in", "not in"])
    forms = ["({} and {})", "({} or {})", "(not {})", "(({}) == ({}))", "(({}) != ({}))", "({} if {} else {})"]
    inner = truths(depth - 1)
    compared = st.builds("({} {} {})".format, numbers(depth - 1), signs, numbers(depth - 1))
    return compared | st.builds(str.format, st.sampled_from(forms), inner, inner, inner)


@settings(max_examples=300)
@given(truths(2))
def test_any_condition_is_worded_and_differs_from_its_opposite(expression):
    wordings = [said(text, "truth", must) for text in (expression, f"not {expression}") for must in (False, True)]
    assert len(set(wordings)) == 4
    assert not any(CODE.search(text) or text.count("(") != text.count(")") for text in wordings)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("number in (previous - 1, 7)", "The number must be a 7 or one lower than the one before it."),
        ("previous < number", "The number must be higher than the one before it."),
        ("not number > previous", "The number must be no higher than the one before it."),
        (
            "number > previous or previous == 6",
            "The number must be higher than the one before it, but any number may follow a 6.",
        ),
        ("number % 2 != previous % 2", "The number must be odd after an even number and even after an odd one."),
        (
            "is_odd(number) == is_even(previous)",
            "The number must be odd after an even number and even after an odd one.",
        ),
        (
            "is_odd(number) == is_odd(previous)",
            "The number must be odd after an odd number and even after an even one.",
        ),
        ("filled < filled(brown)", "The entry must leave you with no more marked cells here than in brown."),
        (
            "filled(brown) > 2",
            "You may make an entry here only if you have already crossed at least three cells in brown.",
        ),
        ("number not in (1, 6)", "The number must not be a 1 or 6."),
        ("2 <= number <= 5", "The number must be from 2 to 5."),
        ("abs(number - previous) >= 2", "The number must differ from the one before it by at least 2."),
        ("filled == 0 or cell.touches_mark", "Every entry after your first must share an edge with a filled cell."),
        ("number * 2 > previous", "Twice the number must be higher than the number before it."),
        ("won(fox) == 0", "You may make an entry here only if you have received no foxes."),
        ({"if": "number == 6", "then": "previous != 6"}, "A 6 must not follow a 6."),
        (
            {"if": "source == white", "then": "is_even(number)"},
            "When you enter the white die, the number must be even.",
        ),
    ],
)
def test_a_requirement_reads_as_a_player_would_say_it(rule, expected):
    definition = variant(areas={"pink": {"require": {"new": rule}}})
    assert requirement(definition, "pink", definition.requirements("pink")[0]) == expected


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("max(others(filled(pink))) >= 5", "another player has filled at least five cells in pink"),
        ("not any(others(is_full(r1)))", "no other player has crossed all of row 1"),
        ("all(others(score > 100))", "every other player's total score is higher than 100"),
        ("score == min(everyone(score))", "you have the lowest total score (ties count)"),
        ("count(others(has(fox))) >= 2", "there are at least two other players who have received a fox"),
        ("6 not in platter", "no die on the platter shows a 6"),
        ("alike(pool) > 2", "at least three dice in the pool show the same number"),
        ("count(pool) == 0", "the pool is empty"),
        ("round % 2 == 0", "the number of the round is even"),
        (
            "all(filled(each) > 2 for each in areas)",
            "for every area, you have marked at least three cells in that area",
        ),
        ("any(is_full(line) for line in rows)", "for at least one row of this area, you have crossed all of that row"),
        ("count(is_full(line) for line in rows) > 1", "you have completed more than one row of this area"),
        ("all(x > 2 for x in pool)", "there are no dice in the pool whose number is 2 or lower"),
        ("any(others_at_turn_start(has(fox)))", "another player has received a fox before this turn"),
        ("seat == players", "you are last in the seat order"),
        (
            "number not in numbers_above and number not in numbers_below",
            "the number differs from every other number in its column",
        ),
    ],
)
def test_a_condition_on_players_dice_or_time_reads_as_a_player_would_say_it(condition, expected):
    assert said(condition, "truth") == expected


def test_summaries_give_the_rules_in_short():
    assert area_summary(CUBED, "brown") == [
        "Cross an empty cell that shows the number, anywhere to the right of your last entry there.",
        "The area scores by its number of crosses.",
    ]
    forever = definition_of(load_ruleset("clever-4ever"))
    assert action_condition(forever, "polish") == "It works only on a die that lies on the platter."
    assert area_summary(forever, "yellow")[:2] == [
        "Write the number in the next empty cell of row 1, 2 or 3, going from left to right.",
        "In row 1, the number must be higher than the one to its left.",
    ]
    assert area_summary(variant(areas={"pink": {"require": {"low": "number < 6"}}}), "pink")[3] == (
        "Whichever you choose, the number must be lower than 6."
    )
    assert "one lower or one higher" in action_summary(forever, "polish")[0]


@pytest.mark.parametrize("name", bundled_names())
def test_bundled_rules_are_whole_sentences_without_code(name):
    for chapter in chapters(definition_of(load_ruleset(name))):
        for statement in chapter.statements():
            assert re.fullmatch(r"[A-Z0-9“].*[.:]", statement.text)
            assert not CODE.search(statement.text), statement.text
