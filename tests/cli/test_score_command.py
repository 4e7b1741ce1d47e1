"""The command `score`."""

import json

import pytest
from support import SAMPLES

SHEET = SAMPLES / "paper-1.yaml"


@pytest.fixture
def score(run, folder):
    def score(content, *options, ruleset="clever-cubed"):
        (folder / "sheet.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("score", ruleset, "sheet.yaml", *options)

    return score


def test_a_sheet_of_format_1_is_scored_and_its_json_keeps_its_form(run):
    data = json.loads(run("score", "clever-cubed", str(SHEET), "--json").output)
    assert data["areas"] == {"yellow": 8, "turquoise": 4, "blue": 9, "brown": 9, "pink": 11}
    assert (data["extras"], data["total"]) == ({"fox": 4}, 45)
    assert json.loads((SAMPLES / "score-1.json").read_text()).items() <= data.items()


def test_the_table_counts_the_bonuses_and_says_what_is_open(score):
    result = score("areas: {red: c1 c2}", ruleset="qwixx")
    shown = " ".join(result.output.split())
    assert result.exit_code == 0 and "penalty ×0 0 Total 3 Open: The marks do not show how often penalty" in shown


def test_every_fault_is_named_with_its_line(score):
    text = "areas:\n  blue:\n    c8: 9\n    c99: 1\n  pinc: [1]\n"
    result = score(text)
    assert result.exit_code == 1 and result.stdout == ""
    first, second, third = result.stderr.splitlines()
    assert first.startswith("sheet.yaml:3:5: blue c8 does not take the 9")
    assert second.startswith("sheet.yaml:4:5: c99") and "did you mean 'pink'" in third
    data = json.loads(score(text, "--json").stdout)
    assert (
        data["total"] is None
        and {"area": "blue", "cell": "c8", "rule": "step", "line": 3}.items() <= data["faults"][-1].items()
    )


@pytest.mark.parametrize(
    "content",
    [
        "areas: {brown: c1 c2, pink: [3]}",
        "Areas:\r\n  Brown: {C1: X, c2: x, c3: }\r\n  pink: {c1: '3.0'}\r\n",
        '{\n\t"areas": {"brown": ["c1", "c2"], "pink": [3, null], "blue": {"c7": 7}, "yellow": null}\n}',
        "areas: {brown: [x, x], pink: [3]}".encode("utf-16"),
    ],
)
def test_marks_can_be_typed_in_many_ways(score, content):
    assert json.loads(score(content, "--json").output)["total"] == 5 + 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "this file is empty; a sheet needs 'areas:'"),
        ("brown: c1", "a sheet needs 'areas:'"),
        ("areas: [1]", "areas must be a mapping"),
        ("format: 2\nareas:", "upgrade clever-rules"),
        ("ruleset: qwixx\nareas:", "this sheet is of 'qwixx'"),
        ("players: 9\nareas:", "players must be"),
        ("areas:\nbonuses: {wolf: 1}", "'wolf' is unknown"),
        ("areas: {pink: {c1: 3, c1: 2}}", "given twice"),
        ("areas: {pink: {c1: 3, C1: 2}}", "given twice"),
        ("areas: {pink: [2.5]}", "whole number"),
        ("areas: {pink: [3", "sheet.yaml:"),
        pytest.param("# " + "x" * 1_000_000, "too large", id="large"),
    ],
)
def test_a_file_that_is_no_sheet_is_refused_with_its_cause(score, content, cause):
    result = score(content)
    assert result.exit_code == 1 and cause in result.stderr
