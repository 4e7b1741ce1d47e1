"""A new word of the vocabulary is worded by the phrase in its record, with no code of its own."""

import pytest

from clever_rules import load_ruleset
from clever_rules.language.expressions import Node
from clever_rules.language.ruleset import definition_of
from clever_rules.language.vocabulary import FUNCTIONS, WORDS
from clever_rules.language.word_forms import Claim, Count, Items, you_have
from clever_rules.wording.conditions import Speaker
from clever_rules.wording.points import scoring
from clever_rules.wording.simplifying import call, literal, operation, simplify, word

CUBED = definition_of(load_ruleset("clever-cubed"))
EMPTY_AREAS = Count("area", "that {you_have} left empty", you_have("left {some} empty"))


@pytest.fixture
def add(monkeypatch):
    """Adds a word or a function whose record is that of another, but for its phrase."""

    def add(records, name, *, like, phrase):
        monkeypatch.setitem(records, name, records[like]._replace(phrase=phrase))

    return add


def clause(node, must=False):
    return Speaker(CUBED).clause(simplify(node, CUBED.rules), must)


def amount(node):
    return Speaker(CUBED).amount(simplify(node, CUBED.rules))


def test_a_count_can_be_compared_scored_and_read_off_other_sheets(add):
    add(WORDS, "new", like="areas_full", phrase=EMPTY_AREAS)
    new = word("new")
    assert amount(new) == "the number of areas that you have left empty"
    assert clause(operation(">", new, literal(1))) == "you have left at least two areas empty"
    assert clause(operation("==", new, literal(0)), must=True) == "you must have left no areas empty"
    penalty = operation("*", literal(-5), new)
    assert scoring(Speaker(CUBED), penalty) == "lose 5 points for each area that you have left empty"
    nobody_has_any = operation("==", call("max", call("everyone", new)), literal(0))
    assert clause(nobody_has_any) == "no player has left an area empty"


def test_a_plain_number_is_a_noun_phrase(add):
    add(WORDS, "new", like="score", phrase="{your} lead")
    assert clause(operation(">=", word("new"), literal(9))) == "your lead is 9 or higher"


@pytest.mark.parametrize(("verb", "inflected"), [("carry", "carries"), ("cross", "crosses"), ("lie", "lies")])
def test_a_condition_inflects_its_verb(add, verb, inflected):
    add(WORDS, "new", like="die.on_field", phrase=Claim("the die", verb, "it"))
    assert clause(word("new")) == f"the die {inflected} it"
    assert clause(operation("not", word("new"))) == f"the die does not {verb} it"


def test_a_list_can_be_counted_ranked_and_searched(add):
    add(WORDS, "new", like="pool", phrase=Items("die", "in the cup"))
    assert amount(call("count", word("new"))) == "the number of dice in the cup"
    assert amount(call("max", word("new"))) == "the highest die in the cup"
    assert clause(operation("among", literal(6), word("new"))) == "at least one die in the cup shows a 6"


def test_a_function_names_its_area_and_that_areas_marks(add):
    add(FUNCTIONS, "new", like="filled", phrase="{your} longest line of {marks} in {0}")
    assert amount(call("new", Node("name", "brown"))) == "your longest line of crosses in brown"


def test_a_function_of_several_numbers_names_them_all(add):
    add(FUNCTIONS, "new", like="sum", phrase="the product of {0}")
    assert (
        amount(call("new", word("round"), literal(2), literal(3))) == "the product of the number of the round, 2 and 3"
    )
    assert amount(call("new", word("pool"))) == "the product of the dice in the pool"


def test_every_record_has_the_form_of_phrase_that_its_type_needs():
    forms = {"truth": Claim, "numbers": Items, "number": str | Count, "die": str, "cell": str, "face": str}
    over_players = [name for name, function in FUNCTIONS.items() if function.takes in ("truths", "expression")]
    for name, record in [*WORDS.items(), *FUNCTIONS.items()]:
        assert isinstance(record.phrase, str if name in over_players else forms[record.type]), name
