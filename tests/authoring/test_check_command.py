"""`check` and `new`, as a designer uses them."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import jsonschema
import pytest
import yaml
from support import BUNDLED, SAMPLES, VARIANTS
from typer.testing import CliRunner

from clever_rules import RulesetError, load_ruleset
from clever_rules.cli import build_app
from clever_rules.lab import check_ruleset, new_variant
from clever_rules.language.ruleset import definition_of

HEAD = "name: variant\nextends: clever-cubed\n"
SHORT_ROW = HEAD + "actions:\n  reroll: {spaces: 6}\n"
UNKNOWN_WORD = HEAD + "turn:\n  to_platter: other.face < die.fase\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(text, name="variant.yaml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def run(*arguments):
    return CliRunner().invoke(build_app(), arguments, catch_exceptions=False)


@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: Path(source).stem)
def test_the_rulesets_that_ship_have_no_errors_and_no_warnings(source):
    assert check_ruleset(source) == ()


@pytest.mark.parametrize("path", VARIANTS, ids=lambda path: path.stem)
def test_each_example_variant_has_examples_of_its_own(path):
    assert yaml.safe_load(path.read_text(encoding="utf-8"))["examples"]


# Faults that only show in play


@pytest.mark.parametrize(
    ("rule", "when"),
    [
        ("areas: {pink: {score: {mean: {points: total // marks}}}}", "in scoring an empty sheet"),
        ("areas: {pink: {score: {last: {points: 1 // (12 - marks)}}}}", "in scoring after the move"),
        ("areas: {turquoise: {score: {full: {points: 1 // (25 - marks)}}}}", "in scoring after the move"),
        ("areas: {blue: {require: {odd: entry.is_bonus or 1 // (number - 12) < 2}}}", "on the roll"),
        ("tie_breaks: {broken: 1 // (won(fox) - won(fox))}", "in naming the winner"),
    ],
)
def test_seeded_games_find_a_division_by_zero_deep_in_the_sheet(rule, when):
    (problem,) = check_ruleset(saved(HEAD + rule))
    assert (problem.line, problem.severity) == (3, "error")
    assert "divides by zero" in problem.message
    assert when in problem.message


def test_a_division_that_no_game_can_bring_to_zero_is_no_fault():
    assert check_ruleset(saved(HEAD + "areas: {pink: {score: {mean: {if: marks > 0, points: total // marks}}}}")) == ()


def test_a_fault_in_play_a_failed_example_and_a_warning_come_in_one_run():
    text = SHORT_ROW + "tie_breaks: {broken: 1 // (won(fox) - won(fox))}\nexamples: {brown_skip: {score: {brown: 8}}}"
    problems = check_ruleset(saved(text))
    assert [(problem.line, problem.severity) for problem in problems] == [(4, "warning"), (5, "error"), (6, "error")]


# The command


def test_a_fault_is_shown_with_its_source_line_and_a_caret():
    result = run("check", saved(UNKNOWN_WORD))
    head, source, caret, summary = result.output.splitlines()
    assert head.startswith("variant.yaml:4:28: unknown word 'die.fase'")
    assert source[caret.index("^") :] == "die.fase"
    assert (summary, result.exit_code) == ("variant.yaml: 1 error", 1)


def test_warnings_alone_exit_with_zero():
    result = run("check", saved(SHORT_ROW))
    assert "variant.yaml:4:20: warning: reroll can be won 7 times" in result.output
    assert (result.output.splitlines()[-1], result.exit_code) == ("variant.yaml: 1 warning", 0)


def test_a_missing_file_does_not_keep_the_others_from_being_checked():
    result = run("check", "missing.yaml", "pretty-clever")
    assert result.output.splitlines()[-2:] == ["missing.yaml: 1 error", "pretty-clever: ok"]
    assert result.exit_code == 1


def test_a_fault_of_a_shared_parent_is_told_once():
    child = saved("name: child\nextends: variant.yaml\n", "child.yaml")
    assert run("check", saved(UNKNOWN_WORD), child).output.count("unknown word") == 1


def test_an_authors_text_cannot_steer_the_terminal():
    output = run("check", saved(UNKNOWN_WORD.rstrip() + "  # [bold]\x1b[2J\n")).output
    assert "\x1b" not in output
    assert "[bold]" in output


def test_json_keeps_its_frozen_form():
    result = run("check", "--json", saved(SHORT_ROW))
    assert json.loads(result.output) == json.loads((SAMPLES / "check-1.json").read_text())


def test_check_and_new_need_no_numpy():
    code = "import sys; from clever_rules.lab import check_ruleset, new_variant; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


# new


@pytest.mark.parametrize("parent", BUNDLED)
def test_a_new_variant_loads_with_its_suggestions_off_and_on(parent):
    new_variant("mine.yaml", parent)
    text = Path("mine.yaml").read_text(encoding="utf-8")
    assert definition_of(load_ruleset("mine.yaml")).rules.areas == definition_of(load_ruleset(parent)).rules.areas
    head, _, *suggestions = text.split("\n\n")
    switched_on = "\n".join([head, *(re.sub("(?m)^# ", "", block) for block in suggestions)])
    assert {"rounds", "turn", "areas", "bonuses"} <= set(yaml.safe_load(switched_on))
    assert load_ruleset(saved(switched_on)).name == "mine"


def test_a_new_variant_passes_check_and_the_schema_that_it_names():
    assert run("new", "Mein Würfel.yaml", "--extends", "pretty-clever").exit_code == 0
    assert run("check", "Mein Würfel.yaml").output == "Mein Würfel.yaml: ok\n"
    text = Path("Mein Würfel.yaml").read_text(encoding="utf-8")
    schema = Path(url2pathname(urlparse(re.match(r"# yaml-language-server: \$schema=(\S+)", text)[1]).path))
    jsonschema.validate(yaml.safe_load(text), json.loads(schema.read_text(encoding="utf-8")))
    assert yaml.safe_load(text)["name"] == "mein-wurfel"


@pytest.mark.parametrize("stem", ["no", "2024", "骰子", "clever-cubed"])
def test_any_file_name_gives_a_usable_name_of_its_own(stem):
    new_variant(f"{stem}.yaml")
    assert load_ruleset(f"{stem}.yaml").name in {"no", "2024", "my-variant", "clever-cubed-variant"}


def test_a_parent_path_is_written_from_the_new_files_folder():
    new_variant("drafts/deep/child.yaml", saved(HEAD + "faces: 8"))
    assert "extends: ../../variant.yaml" in Path("drafts/deep/child.yaml").read_text(encoding="utf-8")
    assert definition_of(load_ruleset("drafts/deep/child.yaml")).rules.faces == 8


def test_a_parents_line_breaks_stay_inside_the_comments():
    new_variant("child.yaml", saved(HEAD + 'turn: {to_platter: "other.face\\n< \\u2028die.face"}'))
    assert set(yaml.safe_load(Path("child.yaml").read_text(encoding="utf-8"))) == {"format", "name", "title", "extends"}


def test_new_never_overwrites():
    with pytest.raises(FileExistsError, match="already exists"):
        new_variant(saved("precious"))
    assert Path("variant.yaml").read_text() == "precious"


def test_an_unknown_parent_leaves_no_file():
    with pytest.raises(RulesetError, match="clever-cubed"):
        new_variant("mine.yaml", "clever-cubd")
    assert list(Path().iterdir()) == []


# A game that does not end

OPEN_ENDED = """\
extends: qwixx
players: 2
ends: {two_locks: null, four_penalties: null, mine: "%s"}
areas: {yellow: null, green: null, blue: null}
dice: {yellow: null, green: null, blue: null}
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("end", "told"),
    [("score >= 1000", ["no trial game"]), ("any(others(has(penalty)))", ["no solo trial game"]), ("has(penalty)", [])],
)
def test_a_game_that_only_the_limit_of_rounds_stops_is_told(end, told):
    problems = check_ruleset(saved(OPEN_ENDED % end))
    assert [(problem.line, problem.message.split(" met ")[0]) for problem in problems] == [(3, each) for each in told]
