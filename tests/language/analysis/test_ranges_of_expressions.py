"""The range of an expression holds every value that it can have."""

import itertools
import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clever_rules import load_ruleset
from clever_rules.language import list_ranges, ranges, vocabulary
from clever_rules.language.analysis.answer import Answer
from clever_rules.language.analysis.possible import range_of, sizes_of
from clever_rules.language.expression_parser import parse
from clever_rules.language.list_ranges import ListRange
from clever_rules.language.ruleset import definition_of

CUBED = definition_of(load_ruleset("clever-cubed"))


def possible(text, definition=CUBED, players=None, **narrowed):
    tree = parse(text, None, vocabulary.ANYWHERE, definition.names)
    given = {word.replace("_", "."): values for word, values in narrowed.items()}
    return range_of(definition, sizes_of(definition, players), tree, given)


FORMS = ["({} + {})", "({} - {})", "({} * {})", "({} // {})", "({} % {})", "(-{})", "abs({})", "half({})"]
FORMS += ["min({}, {})", "max({}, {})", "({} if die.number > 2 else {})", "({} if partner.face in (1, 4) else {})"]
ARITHMETIC = st.recursive(
    st.sampled_from(["die.number", "partner.face", "faces", "0", "3", "(-2)"]),
    lambda parts: st.builds(str.format, st.sampled_from(FORMS), parts, parts),
    max_leaves=6,
)


@pytest.mark.parametrize("highest", [4, 20])  # with 20 there are too many pairs to list
@given(ARITHMETIC)
def test_the_range_of_arithmetic_holds_its_value_for_all_faces(highest, text):
    faces = ranges.between(1, highest)
    found = possible(text, die_number=faces, partner_face=faces)
    code = compile(text.replace(".", "_"), "rule", "eval")
    for die, partner in itertools.product(faces.numbers(), repeat=2):
        known = {"die_number": die, "partner_face": partner, "faces": 6, "half": lambda number: -(-number // 2)}
        try:
            assert found.holds(eval(code, known))
        except ZeroDivisionError:
            continue


SETS = st.frozensets(st.integers(-3, 4), min_size=1, max_size=3)
SIGNS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@given(SETS, SETS, st.sampled_from(sorted(SIGNS)))
def test_a_comparison_of_two_ranges_is_exact(left, right, sign):
    truths = {int(SIGNS[sign](first, second)) for first in left for second in right}
    assert set(ranges.compare(sign, ranges.one_of(left), ranges.one_of(right)).numbers()) == truths


@given(st.lists(SETS, max_size=2), st.lists(SETS, max_size=2), st.integers(-1, 3))
def test_the_range_of_a_list_function_holds_its_value_for_every_list(sure, maybe, number):
    items, asked = ListRange(*(tuple(map(ranges.one_of, sets)) for sets in (sure, maybe))), ranges.exactly(number)
    for chosen in itertools.product(*sure, *({*options, None} for options in maybe)):
        real = sorted(item for item in chosen if item is not None)
        assert list_ranges.total(items).holds(sum(real))
        assert list_ranges.minimum(items).holds(min(real, default=0))
        assert list_ranges.maximum(items).holds(max(real, default=0))
        assert list_ranges.count(items).holds(len(real))
        assert list_ranges.count(items, asked).holds(real.count(number))
        assert list_ranges.size_of_a_group(items).holds(len(set(real)))
        assert list_ranges.any_item(items, asked).holds(real[number - 1] if 1 <= number <= len(real) else 0)
        assert list_ranges.contains(items, asked).holds(number in real)
        assert list_ranges.compare_with_each("<", asked, items).holds(all(number < item for item in real))


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("round <= 6", Answer.YES),
        ("round == 7", Answer.NO),
        ("round >= 3", Answer.CANNOT_TELL),
        ("round >= 3 and seat == 5", Answer.NO),
        ("score > 100 or players <= 4", Answer.YES),
        ("won(reroll) > 7", Answer.NO),
        ("sum(pool) > 36", Answer.NO),
        ("is_closed(pink)", Answer.NO),
        ("any(others(has(fox)))", Answer.CANNOT_TELL),
        ("count(others(has(fox))) == 4", Answer.NO),
    ],
)
def test_a_condition_gets_one_of_three_answers(text, answer):
    assert Answer.to(possible(text)) is answer


def test_the_number_of_players_narrows_what_other_sheets_can_show():
    assert Answer.to(possible("any(others(has(fox)))", players=1)) is Answer.NO
    assert possible("count(everyone(round))", players=3) == ranges.exactly(3)
    assert possible("count(next_player(round))", players=3) == ranges.exactly(1)
    assert possible("rounds", players=4) == ranges.exactly(4)


def test_an_answer_cannot_be_mistaken_for_a_truth():
    with pytest.raises(TypeError, match="three values"):
        bool(Answer.CANNOT_TELL)


def test_a_word_cannot_be_made_without_what_it_reads_and_its_bounds():
    with pytest.raises(TypeError, match=r"'reads' and 'bounds'"):
        vocabulary.Word(type="number", meaning="a new word", phrase="the new word")


def test_a_number_without_bounds_has_a_remainder_and_a_quotient():
    assert ranges.remainder(ranges.ANY_NUMBER, ranges.exactly(3)) == ranges.between(0, 2)
    assert ranges.divide(ranges.ANY_NUMBER, ranges.exactly(1)) == ranges.ANY_NUMBER
    assert ranges.divide(ranges.ANY_NUMBER, ranges.exactly(0)).is_empty
