"""A paper sheet is read as people type it, says where it had to choose, and has each fault on its own line."""

import pytest
from unseen_rules import one_track

from clever_rules import load_ruleset
from clever_rules.engine.door import program_of
from clever_rules.table.paper_sheet import judge_sheet
from clever_rules.table.paper_sheet_file import PaperFile
from clever_rules.table.paper_sheet_marks import SheetMarks
from clever_rules.table.paper_sheet_reading import TypedSheet


@pytest.fixture
def paper(tmp_path):
    def paper(text):
        (tmp_path / "sheet.yaml").write_text(text, encoding="utf-8")
        file = PaperFile(tmp_path / "sheet.yaml")
        assert file.problems == []
        return file

    return paper


def marks_of(name, data):
    ruleset = load_ruleset(name)
    sheet = TypedSheet(ruleset, data)
    marks = SheetMarks(program_of(ruleset), sheet.pieces, None)
    assert sheet.flaws == marks.flaws == []
    return set(marks.written), marks.ambiguities


QWIXX = {"red": "c1 c2 c4"}
YAHTZEE = {"lower": {"full_house": 25, "three_of_a_kind": 20}}
YELLOW = {"yellow": "r1c1 r1c2 r3c3"}
BLUE = {"blue": {"c5": 5, "c6": 6, "c8": 8}}
QWINTO = {"rows": {"r1c3": 1, "r1c7": 4, "r2c2": 5}}


@pytest.mark.parametrize(
    ("name", "typed", "by_cells"),
    [
        ("qwixx", "red: [2, 3, 5]", QWIXX),
        ("qwixx", "red: 2 3 5", QWIXX),
        ("qwixx", "RED: 5, 2, 3", QWIXX),
        ("qwixx", "red: [C1, c2..c2, 5]", QWIXX),
        ("qwixx", "red: {2: x, 3: X, 5: ✓}", QWIXX),
        ("qwixx", "red: x x 4 x 6 7", QWIXX),
        ("qwixx", "red: xx.x", QWIXX),
        ("qwixx", "red: [x, x, null, x]", QWIXX),
        ("qwixx", "green: 5", {"green": "c8"}),
        ("qwixx", "green: 12 11 10 9 8 2 lock", {"green": "c1..c5 c11"}),
        ("yahtzee", "Full House: 25\n  3 of a kind: 20", YAHTZEE),
        ("yahtzee", "Lower Section: {FULL-HOUSE: 25, Three of a Kind: 20}", YAHTZEE),
        ("yahtzee", "lower:\n  - Full House: 25\n  - three_of_a_kind: 20", YAHTZEE),
        ("yahtzee", "lower: 20 - 25", YAHTZEE),
        ("yahtzee", "upper: [2, 2]", {"upper": {"ones": 2, "twos": 2}}),
        ("clever-cubed", "yellow: [[1, 2], [], [3]]", YELLOW),
        ("clever-cubed", "yellow:\n  - 1 2\n  -\n  - 3", YELLOW),
        ("clever-cubed", "yellow: |\n    x x . . . .\n\n    . . x . . .", YELLOW),
        ("clever-cubed", "yellow: 1 2 / / 3", YELLOW),
        ("clever-cubed", "yellow: {Row 1: c1 c2, r3: 3}", YELLOW),
        ("clever-cubed", "yellow: [x x 3 4 5 6, 1 2 3 4 5 6, 1 2 x 4 5 6]", YELLOW),
        ("clever-cubed", "yellow: {r1: x}", {"yellow": "r1"}),
        ("clever-cubed", "blue: [5, 6, 8]", BLUE),
        ("clever-cubed", "blue: . . . . 5 6 7 8 . . . . .", BLUE),
        ("clever-cubed", "blue: . . . . 5 6 . 8 . . . . .", BLUE),
        ("clever-cubed", "blue: . . . . 5 6 8 . . . . .", BLUE),
        ("clever-cubed", "blue: [6, 5]", {"blue": {"c5": 5, "c6": 6}}),
        ("clever-cubed", "blue: [8, 9]", {"blue": {"c8": 8, "c9": 9}}),
        ("clever-cubed", "brown: [1, null, 3]", {"brown": "c1 c3"}),
        ("pretty-clever", "yellow: [[3, 6], [2]]", {"yellow": "r1c1 r1c2 r2c1"}),
        ("qwinto", "Orange: 1 . . 4\n  yellow: 5", QWINTO),
        ("qwinto", "rows: [. . 1 . . . 4 . . . . ., [5]]", QWINTO),
        ("qwinto", "rows: [1 . . . 4 . . . . ., [5]]", QWINTO),
        ("clever-4ever", "yellow: [[2, 3], [], [6]]", {"yellow": {"r1c1": 2, "r1c2": 3, "r3c1": 6}}),
    ],
)
def test_marks_are_read_as_people_type_them(paper, name, typed, by_cells):
    expected, _ = marks_of(name, {"areas": by_cells})
    assert expected and marks_of(name, paper(f"areas:\n  {typed}").data) == (expected, [])


@pytest.mark.parametrize(
    ("area", "typed", "points", "taken", "other"),
    [
        ("blue", [7, 6, 5], 9, "{c4: 5, c5: 6, c6: 7}", "{c5: 5, c6: 6}"),
        ("blue", [5, 6, 7, 8], 9, "{c5: 5, c6: 6, c8: 8}", "{c4: 5, c5: 6, c6: 7, c8: 8}"),
        ("brown", [1, 5, 3], 9, "{c1: x, c2: x, c3: x}", "{c1: x, c2: x, c12: x}"),
    ],
)
def test_a_list_with_two_readings_says_which_it_took(area, typed, points, taken, other):
    verdict = judge_sheet(load_ruleset("clever-cubed"), {"areas": {area: typed}})
    (doubt,) = verdict.doubts
    assert verdict.score.areas[area] == points
    assert doubt.name == area and f"is read as {taken}. It could also be {other}." in doubt.message


def test_a_list_with_too_many_readings_to_try_is_left_open(monkeypatch):
    monkeypatch.setattr("clever_rules.table.paper_sheet_marks._MOST_MARKS_TRIED", 0)
    (doubt,) = judge_sheet(load_ruleset("clever-cubed"), {"areas": {"blue": [6, 5]}}).doubts
    assert "is read as {c5: 5, c6: 6}" in doubt.message


@pytest.mark.parametrize("given", ["QWIXX", " Qwixx "])
def test_the_ruleset_and_the_counts_go_by_their_titles_too(given):
    verdict = judge_sheet(load_ruleset("qwixx"), {"Ruleset": given, "areas": None, "Bonuses": {"Penalties": 2}})
    assert verdict.score.total == -10


def test_a_title_with_an_apostrophe_names_its_ruleset():
    assert not judge_sheet(load_ruleset("pretty-clever"), {"ruleset": "that’s pretty clever!", "areas": {}}).flaws


def test_a_cell_with_a_name_needs_no_area():
    assert judge_sheet(one_track({"names": ["top", "middle", "low"]}), {"areas": {"Top": 4}}).score.total == 4


def test_a_name_that_several_areas_share_is_not_guessed():
    (flaw,) = judge_sheet(load_ruleset("qwixx"), {"areas": {"lock": "x"}}).flaws
    assert "could be in red, yellow, green or blue" in flaw.message


@pytest.mark.parametrize(
    ("name", "text", "faults"),
    [
        ("qwixx", "areas:\n  red:\n  - 2\n  - 13\n  - 12", {4: "no 13 is printed in red", 5: "five cells"}),
        ("qwixx", "areas:\n  red: c1\n    c44\n    c11", {3: "c44 lies outside", 4: "five cells"}),
        ("qwixx", "areas:\n  red: 2 3\n    12", {3: "five cells"}),
        ("qwixx", "areas:\n  red: 2 2", {2: "lists the 2 two times"}),
        ("qwixx", "areas:\nBonuses:\n\n  Penalty: 5", {4: "at most 4"}),
        ("qwixx", "areas:\nbonuses:\n  penalty: many\n  wolf: 1", {3: "whole number", 4: "'wolf' is unknown"}),
        ("qwixx", "areas:\nplayers: 9\nclosed:\n- red\n- pink", {2: "players must be", 5: "'pink' is unknown"}),
        ("qwixx", "areas:\nruleset: yahtzee", {2: "not of qwixx"}),
        ("qwixx", "areas:\nred: 2\npenalties: 1", {2: "indent it below 'areas:'", 3: "'bonuses: {penalty: N}'"}),
        ("yahtzee", "areas:\n  Ones: 6\n  Ful House: 25", {2: "cannot hold 6", 3: "did you mean 'full_house'"}),
        ("yahtzee", "areas:\n  upper: 1 2 3 4 5 6 7", {2: "has 6 cells, but this lists 7"}),
        ("clever-cubed", "areas:\n  pink:\n  - 3\n  - a\n  - 2.5", {4: "'a' is no mark", 5: "'2.5' is no mark"}),
        ("clever-cubed", "areas:\n  pink: [3,\n    4,\n    99]", {4: "cannot hold 99"}),
        ("clever-cubed", "areas:\n  yellow: |\n    1 2\n    9\n    3\n    4", {4: "no 9", 6: "r4 lies outside"}),
        ("clever-cubed", "areas:\n  yellow: [1, 2]", {2: "could be r1c1, r2c1 or r3c1"}),
        ("clever-cubed", "areas:\n  blue: 5 6 7\n    9", {3: "blue c8 does not take the 9"}),
        ("clever-cubed", "areas:\nactions:\n  reroll:\n    won: 1\n    spent: [3]", {5: "a spent space"}),
    ],
)
def test_each_fault_is_on_its_own_line(paper, name, text, faults):
    file = paper(text)
    problems = [file.problem(flaw) for flaw in judge_sheet(load_ruleset(name), file.data).flaws]
    assert sorted(problem.line for problem in problems) == list(faults)
    assert all(faults[problem.line] in problem.message for problem in problems)


@pytest.mark.parametrize("text", ["a: 1\n---\nb: 2", "a: \x01", "a: !!set x", "[" * 40])
def test_a_fault_of_the_file_speaks_of_a_sheet(tmp_path, text):
    (tmp_path / "sheet.yaml").write_text(text)
    (problem,) = PaperFile(tmp_path / "sheet.yaml").problems
    assert "sheet" in problem.message and "ruleset" not in problem.message
