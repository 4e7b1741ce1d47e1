"""What passes a limit is refused, and the message states the limit."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from loading_support import CUBED, problems_of, write

from clever_rules import RulesetError, load_ruleset
from clever_rules.language import vocabulary
from clever_rules.language.checks.ranges import number_range
from clever_rules.language.expressions import Names, parse
from clever_rules.language.loading import ruleset_from_text


def each(line, count):
    return "".join(line.replace("N", str(index)) for index in range(1, count + 1))


BIG = "areas:\n  big:\n    color: '#000'\n    rows: 19\n    columns: 200\n"
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
TOO_LARGE = {
    "1,000,000 bytes": "#" * 1_000_000,
    "32 levels": "note: " + "[" * 100_000,
    "50,000 values": BOMB,
    "at most 12 dice": "dice:\n" + each("  dN: {color: '#000', enters: []}\n", 7),
    "from 2 to 20": "faces: 21",
    "from 1 to 50": "rounds: {by_players: [51]}",
    "at most 12 items": f"rounds: {{by_players: {[1] * 13}}}",
    "at most 64 areas": "areas:\n" + each("  aN: {color: '#000', columns: 1}\n", 60),
    "at most 64 ways": BIG + "    ways:\n" + each("      wN: {}\n", 65),
    "200 columns": f"areas: {{big: {{color: '#000', printed: {[1] * 201}}}}}",
    "4,000 cells": BIG.replace("19", "20"),
    "200,000 cells": BIG + "    rewards:\n" + each("      r1..r18 r19cN: fox\n", 60),
    "20,000 places": BIG + "    ways:\n" + each("      wN: {}\n", 6),
    "100,000 is the limit": BIG + "    number: 6 * die.number + partner.face\n    partners: {white: blue}",
    "500 characters": "tie_breaks:\n  t: " + "1 + " * 200 + "1",
    "30 deep": "tie_breaks:\n  t: " + "-" * 40 + "1",
    "at most 1,000,000": "tie_breaks:\n  t: 1 + 1000001",
}


@pytest.mark.parametrize("limit", TOO_LARGE)
def test_a_file_past_a_limit_is_refused(tmp_path, limit):
    (problem,) = problems_of(write(tmp_path, CUBED + TOO_LARGE[limit]))
    assert limit in problem.message


def test_aliases_cannot_nest_past_the_limit(tmp_path):
    text = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))
    assert "32 levels" in problems_of(write(tmp_path, text))[0].message


def test_variants_go_16_levels_deep(tmp_path):
    write(tmp_path, CUBED, "0.yaml")
    paths = [write(tmp_path, f"extends: {level}.yaml", f"{level + 1}.yaml") for level in range(17)]
    assert load_ruleset(paths[15]).name == "16"
    assert "16 levels" in problems_of(paths[16])[0].message


@pytest.mark.parametrize("line", ["keyN: 1\n", "keyN: *missing\n"])
def test_checking_stops_after_100_faults(tmp_path, line):
    problems = problems_of(write(tmp_path, CUBED + each(line, 500)))
    assert len(problems) == 101
    assert "stopped" in problems[-1].message


def test_a_mapping_that_shares_its_parts_is_counted_in_full():
    shared = [0]
    for _ in range(30):
        shared = [shared, shared]
    assert "50,000 values" in problems_of({"note": shared})[0].message


@pytest.mark.parametrize("text", ["", "{", "[" * 100_000, "[]", '{"faces": ' + "9" * 9000 + "}"], ids=len)
def test_a_damaged_saved_ruleset_is_refused(text):
    with pytest.raises(RulesetError):
        ruleset_from_text(text)


FORMS = ["({} + {})", "({} - {})", "({} * {})", "({} // {})", "({} % {})", "(-{})", "abs({})", "half({})"]
FORMS += ["min({}, {})", "max({}, {})", "({} if die.number > 2 else {})"]
arithmetic = st.recursive(
    st.sampled_from(["die.number", "partner.face", "faces", "0", "3", "(-2)"]),
    lambda parts: st.builds(str.format, st.sampled_from(FORMS), parts, parts),
    max_leaves=6,
)


@given(arithmetic)
def test_the_bounds_of_an_areas_number_hold_for_all_faces(text):
    low, high = number_range(parse(text, "number", vocabulary.NUMBER, Names({}, {}, {})), 4)
    code = text.replace(".", "_")
    for die, partner in itertools.product(range(1, 5), repeat=2):
        known = {"die_number": die, "partner_face": partner, "faces": 4, "half": lambda number: -(-number // 2)}
        try:
            assert low <= eval(code, known) <= high
        except ZeroDivisionError:
            continue
