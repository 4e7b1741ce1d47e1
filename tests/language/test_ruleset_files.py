"""Files as people save and type them give the same game, or a message that names the cause."""

import json

import pytest
import yaml
from loading_support import CUBED, assert_one_fault, problems_of, rules_of, write

from clever_rules import load_ruleset
from clever_rules.lab import check_ruleset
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
    "trailing tabs": CLEAN.replace("\n", "\t\n"),
    "tabs after colons": CLEAN.replace(": ", ":\t"),
    "tabs before comments": CLEAN.replace("\n", "\t# remark\n"),
    "tabs on empty lines": CLEAN.replace("\n", "\n\t\n"),
    "json": json.dumps(yaml.safe_load(CLEAN)),
    "json with tabs": json.dumps(yaml.safe_load(CLEAN), indent="\t"),
    "json without spaces": json.dumps(yaml.safe_load(CLEAN), separators=(",", ":")),
    "a $schema key": "$schema: ruleset.schema.json\n" + CLEAN,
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
    ('dice:\n  pink: {color: ▶&grün "#f0a"}', "only letters a to z"),
    ('dice:\n  pink:\n    color: ▶&my.pink "#f0a"', "only letters a to z"),
    ("faces: ▶*größe", "only letters a to z"),
    ("title: ▶[WIP] My game", "a [ at the start"),
    ("title: ▶{draft} My game", "a { at the start"),
    ("▶title: [WIP]", "put quotes around a text"),
    ("▶note:\n  Rule: foxes count double.", "put quotes around a text"),
    ("note: ▶- first", "a - at the start"),
    ("note: ▶*Bold* idea", "a * at the start"),
    ("note: ▶**Bold** idea", "a * at the start"),
    ("note: ▶*very bold*", "a * at the start"),
    ("note: ▶*Important", "if this is text, put quotes"),
    ("note: ▶& so on", "a & at the start"),
    ("note: ▶, and so on", "a , at the start"),
    ("note: ▶!Important news", "a ! at the start"),
    ("ratings:\n  500: ▶*** Star ***", "a * at the start"),
    ("rulings:\n  r: {question: Q, answer: ▶[sic] yes}", "a [ at the start"),
    ("title: ▶#1 game", 'as in "#1 game"'),
    ("title: 'It▶'s mine'", "apostrophe"),
    ('title: "Clever" ▶again', "follows the closing quote"),
    ("dice:\n  red: {title: Die ▶#7, enters: any}", "comment"),
    ("note: My variant.\n  Rule▶: foxes count double.", "a colon cannot stand"),
    ("note:\n  My variant.\n  It is short.\n  One rule▶: no foxes.", "a colon cannot stand"),
    ("rulings:\n  r:\n    answer: Yes, and\n      more▶: always.", "quotes around the whole of 'answer'"),
    ("note: Mine\n  faces▶: 8", "indentation"),
    ("turn:\n  rolls: 4\n    to_platter▶: true", "indentation"),
    ("turn:\n  to_platter: other.face < 3  ▶# low\n    and true", "a comment ends the value"),
    ("turn:\n  to_platter:\n    other.face < 3\n    ▶# low\n    and true", "a comment ends the value"),
    ("note: Use rule ▶#3 when\n  tied.", "a comment ends the value"),
    ("note: ▶| hello", "a | starts a text on the lines below"),
    ("note: ▶|- hello", "a | starts a text on the lines below"),
    ("note: ▶> Foxes count double.", "a > starts a text on the lines below"),
    ("note: ▶>- Foxes count double.", "a > starts a text on the lines below"),
    (REQUIRE + "▶> number > 1 and true", "a > starts a text on the lines below"),
    (REQUIRE + "▶> previous", "write the whole comparison"),
    (REQUIRE + "▶!is_odd(number)", "write 'not'"),
    ("rounds:\n  bonuses: ▶- fox", "a list cannot start on its key's line"),
    ("rounds:\n  bonuses:\n    ▶* fox", "starts with -"),
    ("rounds:\n  bonuses: [reroll, ▶, fox]", "nothing stands before this comma"),
    ("rounds:\n  bonuses: [▶, fox]", "nothing stands before this comma"),
    ("turn: {rolls: 4,▶, to_platter: true}", "nothing stands before this comma"),
    ("turn: {rolls: 4}▶,\nfaces: 8", "a comma stands only inside"),
    ("rounds: {by_players: [7, 7]}▶}", "this } closes nothing"),
    ("rounds:\n  by_players: [7, 7]▶]", "this ] closes nothing"),
    ("rounds:\n  by_players: [7, 7]\n▶}", "this } closes nothing"),
    ("rounds: {by_players: [7, 7▶}", "does not match the [ on line 2"),
    ("rounds: {by_players: [7, 7]▶]}", "does not match the { on line 2"),
    ("areas: ▶!include areas.yaml", "'extends'"),
    ("areas: ▶!import areas.yaml", "'extends'"),
    ("rounds:\n  by_players: ▶!!python/tuple [7, 7]", "safe_dump"),
    ("faces: ▶!!float 8", "no use for the YAML tag !!float"),
    ("▶// eight faces\nfaces: 8", "a comment starts with #"),
    ("turn: {rolls: 4} ▶// more rolls", "a comment starts with #"),
    ('note: "C:\\▶games"', "backslash"),
    ('note: ▶"\\ud83e alone"', "surrogate"),
    ("format: ▶2\nnew_key: 1", "upgrade"),
]


@pytest.mark.parametrize(("text", "words"), AMBIGUOUS)
def test_an_ambiguous_file_gets_its_cause(tmp_path, text, words, either_parser):
    assert_one_fault(tmp_path, f"{CUBED}{text}\n", words)


@pytest.mark.parametrize("directive", ["%YAML 1.2", "%YAML 1.1", "%TAG ! tag:example.org,2000:"])
def test_a_directive_needs_its_marker(tmp_path, directive, either_parser):
    assert_one_fault(tmp_path, f"# mine\n▶{directive}\n{CUBED}", "needs a line with ---")


@pytest.mark.parametrize("text", ['▶// mine\n{\n  "name": "a"\n}', '{\n  "name": "a",\n  ▶// mine\n  "faces": 8\n}'])
def test_a_comment_in_json_is_named(tmp_path, text, either_parser):
    assert_one_fault(tmp_path, text, "a comment starts with #")


def test_a_question_mark_is_text_inside_brackets(tmp_path, either_parser):
    path = write(tmp_path, CUBED + "rulings:\n  pass: {question: May I pass? Or not?, answer: Yes.}")
    assert rules_of(path).rulings["pass"].question == "May I pass? Or not?"


@pytest.mark.parametrize("title", ["Fox 🦊", "🦊", "👨\u200d👩\u200d👧 game", "1: 𠮷", "\\U0001F98A 🦊:"])
def test_emoji_load_from_json_and_print_as_they_are(tmp_path, title, either_parser):
    ruleset = load_ruleset(write(tmp_path, json.dumps({"extends": "clever-cubed", "title": title}), "v.json"))
    assert ruleset.title == title
    assert title.replace("\\", "\\\\") in ruleset.to_yaml()
    assert load_ruleset(write(tmp_path, ruleset.to_yaml())) == ruleset


SMALL = """\
name: small
dice: {a: {color: '#000', enters: any}}
rounds: {by_players: [1]}
turn: {rolls: 1, to_platter: true}
areas: {a: {color: '#000', columns: 1, score: {s: {points: 1}}}}
"""


@pytest.mark.parametrize(
    "text",
    [
        "title: House rules ▶#2",
        "title: House rules ▶# 2",
        "title: Würfel 🦊 ▶#winning",
        "note: Use rule ▶#3 when tied.",
        "note: A long text\n  with rule  ▶#3 in it.",
        "ratings:\n  100: You are ▶#1!",
        "rulings:\n  r:\n    question: Q\n    answer: See FAQ ▶#12.",
        "title: House rules  # my own",
        "title: House rules # 2 players only",
        "title: House rules #TODO rename",
        "title: House rules   #my own",
        "title: C# rules",
        'title: "House rules #2" #3',
        "note: |\n  Use rule #3.",
        "faces: 8 #2",
    ],
)
def test_only_a_hash_that_cuts_a_text_gets_a_warning(tmp_path, text, either_parser):
    problems = check_ruleset(write(tmp_path, SMALL + text.replace("▶", "")))
    assert [(problem.severity, problem.source_line[problem.column - 1 :]) for problem in problems] == [
        ("warning", cut) for cut in text.split("▶")[1:]
    ]
    assert all("# starts a comment" in problem.message and "quotes" in problem.message for problem in problems)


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
