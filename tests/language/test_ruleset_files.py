"""Files as people save and type them give the same game, or a message that names the cause."""

import pytest
import yaml
from loading_support import CUBED, assert_one_fault, problems_of, rules_of, write

from clever_rules import load_ruleset
from clever_rules.language.source import parsers

CLEAN = """\
name: messy
title: Würfel 骰子
extends: clever-cubed
turn: {rolls: 4}
bonuses:
  "on": {enters: [pink], optional: true}
  "no": {enters: [pink], optional: true}
areas:
  yellow:
    rewards:
      r2c5: "on"
      r2c6: "no"
    require:
      high: number > 1
extras:
  gift: {points: 5}
ratings:
  "500": "2024"
"""

SAME = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "document markers": f"%YAML 1.2\n---\n{CLEAN}...\n---\n",
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "no last line end": CLEAN.rstrip(),
    "upper-case cells": CLEAN.replace("r2c5", "R2C5"),
    "quoted numbers": CLEAN.replace("rolls: 4", 'rolls: "4"').replace("points: 5", "points: '5'"),
    "no quotes": CLEAN.replace('"', ""),
    "yes for true": CLEAN.replace("true", "yes"),
    "folded expression": CLEAN.replace("number > 1", ">\n        number\n        > 1"),
    "alias": CLEAN.replace('"on": {', '"on": &b {').replace('"no": {enters: [pink], optional: true}', '"no": *b'),
    "merge key": CLEAN.replace('"on": {', '"on": &b {').replace('"no": {enters: [pink],', '"no": {<<: *b,'),
}


@pytest.fixture(params=["c", "python"])
def either_parser(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(parsers, "FAST", None)


@pytest.mark.parametrize("form", SAME)
def test_a_messy_file_gives_the_same_ruleset(tmp_path, form, either_parser):
    assert SAME[form] != CLEAN
    assert load_ruleset(write(tmp_path, SAME[form])) == load_ruleset(yaml.safe_load(CLEAN))


@pytest.mark.parametrize("name", ["a.yml", "A.YAML", "Spiel größe/骰子.yaml"])
def test_a_file_may_have_any_name(tmp_path, name):
    assert load_ruleset(str(write(tmp_path, CLEAN, name))).title == "Würfel 骰子"


def test_own_keys_win_over_merged_ones(tmp_path):
    text = CUBED + "bonuses:\n  a: &a {enters: any, number: 1}\n  b: {number: 2, <<: *a}\n"
    assert rules_of(write(tmp_path, text)).bonuses["b"].number == 2


def test_a_symbol_keeps_its_plus_sign(tmp_path):
    assert rules_of(write(tmp_path, CUBED + "actions: {reroll: {symbol: +1}}")).actions["reroll"].symbol == "+1"


REQUIRE = "areas:\n  blue:\n    require:\n      high: "
AMBIGUOUS = [
    ("faces: 6\nnote: x\n▶faces: 8", "on line 2 and on line 4"),
    ("areas:\n  blue:\n    rewards:\n      c1 c2: fox\n      ▶C2, c1: fox", "on line 5 and on line 6"),
    ("ratings:\n  5: a\n  ▶+5: b", "duplicate key"),
    ("turn:\n▶\trolls: 4", "tab"),
    ("title: ▶“Clever”", "curly quotes"),
    ("dice:\n  white: {color: ▶“#f00”}", "curly quotes"),
    ("dice:\n  white:\n    color: ▶#f00", "comment"),
    ("dice:\n  white: {color: ▶#f00, enters: any}\n  pink: {enters: any}", "comment"),
    ("areas:\n  blue:\n    rewards:\n      c1: ▶?\n      c2: fox", "bare ?"),
    ("rounds: {bonuses: [▶+1]}", "bare ? or +1"),
    ("actions:\n  up: {does: change_number, spaces: 3, to: [▶+1]}", "write number + 1"),
    (REQUIRE + "▶>= 3", "'number >= 3'"),
    (REQUIRE + "▶!= 3", "'number != 3'"),
    (REQUIRE + "▶<= 3", "something on its left"),
    (REQUIRE + "number ▶= 3", "write =="),
    (REQUIRE + "number == ▶010", "leading zero"),
    (REQUIRE + "number ▶≥ 3", "write >="),
    (REQUIRE + "number > 1 ▶&& number < 4", "'and'"),
    (REQUIRE + "{if: ▶number in (1, 2, 3), then: true}", "comma"),
    ("actions:\n  up: {does: change_number, spaces: 3, to: [▶min(number, 3)]}", "comma"),
    ("turn: {rolls: ▶010}", "leading zero"),
    ("areas:\n  blue:\n    ▶require:\n      # step: null", "has no value"),
    ("title: Clever▶: the game", "second colon"),
    ("turn:\n  ▶rolls 3\n  passive: {picks: 2}", "needs a colon"),
    ("turn: ▶{rolls: 3\nfaces: 8", "never closed"),
    ("faces: ▶*eight", "no anchor &eight"),
    ("tie_breaks: &a {t: ▶*a}", "its own anchor"),
    ("faces: ▶!!python/object/apply:os.getpid []", "tag"),
    ("▶---\nfaces: 8", "second document"),
    ("note: a▶\x1bb", "control character"),
    ("format: ▶2\nnew_key: 1", "upgrade"),
]


@pytest.mark.parametrize(("text", "words"), AMBIGUOUS)
def test_an_ambiguous_file_gets_its_cause(tmp_path, text, words, either_parser):
    assert_one_fault(tmp_path, f"{CUBED}{text}\n", words)


@pytest.mark.parametrize("text", ["▶", "▶\n\n", "▶# nothing yet\n", "▶---\n"])
def test_an_empty_file_is_called_empty(tmp_path, text):
    assert_one_fault(tmp_path, text, "is empty")


def test_windows_1252_is_named_at_its_first_accent(tmp_path):
    (problem,) = problems_of(write(tmp_path, (CUBED + "title: Würfel\n").encode("cp1252")))
    assert (problem.line, problem.column, problem.source_line) == (2, 9, "title: Würfel")
    assert "Windows-1252" in problem.message


def test_a_source_that_is_no_file_is_named(tmp_path):
    write(tmp_path, CUBED, "mine.yaml")
    assert "did you mean 'clever-cubed'?" in problems_of("clever-cube")[0].message
    assert "mine.yaml'?" in problems_of(tmp_path / "mien.yaml")[0].message
    assert "folder" in problems_of(tmp_path)[0].message
    assert "not a name or a path" in problems_of(CUBED + "faces: 8")[0].message
    assert "not NoneType" in problems_of(None)[0].message
    assert "neither" in problems_of("a\x00b")[0].message


def holding_itself():
    data = {"extends": "clever-cubed"}
    data["areas"] = data
    return data["areas"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (holding_itself(), "holds itself"),
        ({"faces": {6}}, "faces: a ruleset holds only"),
        ({"faces": 6.5}, "whole numbers"),
        ({"faces": float("nan")}, "whole numbers"),
        ({"faces": 10**5000}, "too large"),
        ({"faces": True}, "'faces' must be a whole number"),
        ({"title": "\ud800"}, "surrogate"),
        ({"bonuses": {True: {"enters": "any"}}}, "a key cannot be True"),
        ({"ratings": {5: "a", "5": "b"}}, "duplicate key"),
        ({"areas": {"blue": {"rewards": {"c1": "foxx"}}}}, "areas.blue.rewards.c1: there is no bonus or action"),
    ],
    ids=lambda case: case if isinstance(case, str) else "",
)
def test_a_mapping_gets_the_same_checks(data, words):
    (problem,) = problems_of({"extends": "clever-cubed", **data})
    assert words in problem.message
    assert problem.file == "<mapping>"
