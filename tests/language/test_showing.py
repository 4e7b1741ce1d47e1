"""No command lets an author's text steer the terminal or reorder a page, and ordinary text stays as it is."""

import json

import pytest
from loading_support import write
from typer.testing import CliRunner

from clever_rules import Game, load_ruleset
from clever_rules.cli import build_app
from clever_rules.render import sheet_svg, write_rulebooks

HARMFUL = "\x1b\x9b\u202a\u202d\u202e\u2066\u2069\u206e\u200b\u200f\ufff9\U000e0041"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
ORDINARY = ["👨\u200d👩\u200d👧", "משחק!\u200f", "می\u200cخواهم", SCOTLAND, "❤\ufe0f"]


def game_saying(text):
    titled = {"title": text, "note": text}
    return titled | {
        "name": "loud",
        "credits": text,
        "dice": {"red": {"color": "#f00", "enters": "any"} | titled},
        "rounds": {"by_players": [1, 1], "bonuses": ["again"]},
        "turn": {"rolls": 1, "to_platter": "true"},
        "actions": {"again": {"does": "reroll", "spaces": 1, "symbol": text[-3:]} | titled},
        "bonuses": {"star": {"scores": 1} | titled},
        "areas": {"row": {"color": "#000", "columns": 2, "rewards": {"c1": "star"}} | titled},
        "extras": {"gift": {"points": 1} | titled},
        "ratings": {0: text},
        "rulings": {"r": {"question": text, "answer": text}},
        "examples": {"e": {"about": "row", "title": text}},
    }


def run(*arguments, typed=None):
    result = CliRunner().invoke(build_app(), list(map(str, arguments)), input=typed)
    assert result.output
    return result.output


@pytest.mark.parametrize("command", ["show", "check", "play --seed 1", "simulate --games 4 --bot random --jobs 1"])
def test_no_command_prints_a_control_character(tmp_path, command):
    path = write(tmp_path, json.dumps(game_saying(f"Loud{HARMFUL}")), "loud.json")
    first, *options = command.split()
    printed = run(first, path, *options, typed="help\n" + "1\n" * 20)
    assert "loud" in printed.lower() and "Usage" not in printed
    assert not set(printed) & set(HARMFUL)


def test_a_report_holds_no_control_character(tmp_path):
    path = write(tmp_path, json.dumps(game_saying(f"Loud{HARMFUL}")), "loud.json")
    run("simulate", path, "--games", 4, "--bot", "random", "--jobs", 1, "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "Loud" in page
    assert not set(page) & set(HARMFUL)


def test_a_fault_does_not_quote_a_control_character(tmp_path):
    printed = run("check", write(tmp_path, "extends: clever-cubed\nfaces: ma\u202eny"))
    assert "ma\ufffdny" in printed
    assert "\u202e" not in printed


def pages_of(text, folder):
    ruleset = load_ruleset(game_saying(text))
    write_rulebooks([ruleset], folder)
    rulebook = "".join(path.read_text("utf-8") for path in folder.rglob("*") if path.suffix in (".md", ".svg"))
    return [ruleset.to_yaml(), sheet_svg(Game(ruleset, seed=1)), rulebook]


def test_no_page_holds_a_control_character(tmp_path):
    for page in pages_of(f"Loud{HARMFUL}", tmp_path):
        assert "Loud" in page
        assert not set(page) & set(HARMFUL)


@pytest.mark.parametrize("text", ORDINARY, ids=ascii)
def test_emoji_and_right_to_left_text_stay_whole(tmp_path, text):
    path = write(tmp_path, json.dumps(game_saying(text)), "loud.json")
    for page in [*pages_of(text, tmp_path / "out"), run("play", path, "--seed", 1, typed="1\n" * 20)]:
        assert text in page
