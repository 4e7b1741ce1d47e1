"""Runs the commands with scripted input, in an empty folder."""

import pytest
from typer.testing import CliRunner

from clever_rules.cli import build_app


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("here", "home"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "here")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "here"


@pytest.fixture
def run():
    app = build_app()
    return lambda *words, typed=(): CliRunner().invoke(app, list(words), "".join(f"{line}\n" for line in typed))


@pytest.fixture
def sit(run, folder):
    """Resume a game and type some lines. Returns the game as it was saved, and all that was shown."""

    def sit(game, *typed, options=()):
        (folder / "game.json").write_text(game.to_json())
        result = run("play", "--resume", "game.json", *options, typed=typed)
        assert result.exit_code == 0, result.output
        return type(game).from_json((folder / "game.json").read_text()), result.output

    return sit
