"""`clever-rules sheet`."""

import sys
from pathlib import Path

import pytest
from support import played

from clever_rules import Game
from clever_rules.cli import main
from clever_rules.render.sheet import sheet_svg


@pytest.fixture
def sheet(monkeypatch, tmp_path, capsys):
    """Runs the command in an empty folder, and returns its exit status and its complaints."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["clever-rules", "sheet", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        code = stop.value.code
        return (1, code) if isinstance(code, str) else (code, capsys.readouterr().err)

    return run


@pytest.fixture
def game(tmp_path):
    game = played(Game("pretty-clever", 2, seed=1), 20)
    (tmp_path / "save.json").write_text(game.to_json(), encoding="utf-8")
    return game


@pytest.mark.parametrize(("option", "paper"), [("", "a4"), ("--paper Letter", "letter"), ("--paper none", None)])
def test_a_blank_sheet_is_written_for_its_paper(sheet, option, paper):
    assert sheet(f"pretty-clever --out blank.svg {option}") == (0, "")
    assert Path("blank.svg").read_bytes() == sheet_svg("pretty-clever", paper=paper).encode()


def test_a_saved_game_fills_in_the_sheet_of_a_player_counted_from_one(sheet, game):
    assert sheet("--game save.json --player 2 --out second.svg") == (0, "")
    assert Path("second.svg").read_bytes() == sheet_svg(game, player=1, paper="a4").encode()


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("--out a.svg", 2, "name a ruleset"),
        ("clever-cubed --out a.pdf", 2, "must end in .svg"),
        ("--game save.json --out save.json", 2, "must end in .svg"),
        ("clever-cubed --game save.json --out a.svg", 2, "its own ruleset"),
        ("clever-cubed --player 2 --out a.svg", 2, "needs --game"),
        ("--game save.json --player 3 --out a.svg", 2, "has 2 players"),
        ("clever-cubd --out a.svg", 1, "clever-cubed"),
        ("--game lost.json --out a.svg", 1, "lost.json"),
        ("--game a.svg --out a.svg", 1, "a.svg: "),
        ("clever-cubed --out nowhere/a.svg", 1, "nowhere"),
    ],
)
def test_a_mistake_is_named_and_changes_no_file(sheet, game, line, status, cause):
    Path("a.svg").write_text("mine")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    code, complaint = sheet(line)
    assert code == status and cause in complaint
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
