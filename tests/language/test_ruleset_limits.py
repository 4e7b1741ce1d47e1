"""What passes a limit is refused, and the message states the limit."""

import json
import re

import pytest
from loading_support import CUBED, problems_of, write
from support import ROOT

from clever_rules import RulesetError, load_ruleset
from clever_rules.language import limits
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
    "at most 32 steps in 'setup'": "setup:\n" + each("  sN: {give: fox}\n", 33),
    "at most 32 steps in 'start'": "rounds:\n  start:\n" + each("    sN: {give: fox}\n", 33),
    "at most 32 steps in 'end'": "rounds:\n  end:\n" + each("    sN: {give: fox}\n", 33),
    "at most 32 steps, but": "turn:\n  steps:\n" + each("    sN: {give: fox}\n", 28),
    "at most 64 sums": "sums:\n" + each("  sN: {dice: all, enters: any}\n", 65),
    "at most 64 counters": "counters:\n" + each("  cN: {}\n", 65),
    "at most 64 words": "words:\n" + each("  wN: 1\n", 65),
    "at most 64 ends": "ends:\n" + each("  eN: round > 9\n", 65),
    "at most 64 actions": "actions:\n" + each("  aN: {does: reroll, spaces: 1}\n", 65),
    "at most 256 bonuses": "bonuses:\n" + each("  bN: {scores: 1}\n", 257),
    "at most 256 groups": BIG + "    groups:\n" + each("      gN: r1\n", 257),
    "at most 64 requirements": BIG + "    require:\n" + each("      qN: number > 0\n", 65),
    "at most 64 effects": BIG + "    effects:\n" + each("      eN: {give: fox}\n", 65),
    "'enter' may have at most 16 items": f"setup: {{s: {{ask: everyone, enter: {['pool'] * 17}}}}}",
    "'to' may have at most 20 items": f"actions: {{any_number: {{to: {[1] * 21}}}}}",
    "'symbol' may have at most 3 characters": "bonuses: {fox: {symbol: abcd}}",
    "'per_turn' must be a whole number from 1 to 64": "actions: {a: {does: reroll, per_turn: 65}}",
    "at most 64 different things": "tie_breaks:\n" + each("  tN: max(others(filled(pink) + N))\n", 65),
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


def upper_bounds(schema):
    """Every size at which a part of the schema draws a line."""
    if isinstance(schema, list):
        schema = dict(enumerate(schema))
    if isinstance(schema, dict):
        for key, part in schema.items():
            if key in ("maxItems", "maxLength", "maxProperties", "maximum") and isinstance(part, int):
                yield part
            else:
                yield from upper_bounds(part)


def test_the_manual_states_the_figure_of_every_limit():
    sizes = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8").partition("## Sizes")[2].partition("\n## ")[0]
    stated = {int(figure.replace(",", "")) for figure in re.findall(r"[0-9][0-9,]*", sizes)}
    schema = json.loads((ROOT / "schemas" / "ruleset.schema.json").read_text(encoding="utf-8"))
    named = {value for name, value in vars(limits).items() if name.isupper() and name != "PARTS_PER_CHARACTER"}
    assert (named | set(upper_bounds(schema))) - stated == set()
