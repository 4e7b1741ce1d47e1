"""Commands that we print work as they stand."""

import shlex
import sys
from importlib import metadata
from pathlib import Path

import pytest

from clever_rules.extras import MissingExtra, require
from clever_rules.shell import command_line


def test_a_unix_shell_reads_the_words_back(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    words = ["check", "it's $HOME; a.yaml"]
    assert shlex.split(command_line(*words)) == words


def test_a_file_never_passes_for_an_option():
    assert command_line("check", "--json", Path("-a.yaml")).replace("\\", "/") == "check --json ./-a.yaml"


@pytest.mark.parametrize(
    ("words", "in_cmd", "in_powershell"),
    [
        (["check", r"games\a.yaml"], r"check games\a.yaml", r"check games\a.yaml"),
        (["check", "my game.yaml"], 'check "my game.yaml"', 'check "my game.yaml"'),
        (["check", "a&b.yaml"], 'check "a&b.yaml"', 'check "a&b.yaml"'),
        (["check", "it's $5.yaml"], 'check "it\'s $5.yaml"', "check 'it''s $5.yaml'"),
        ([r"C:\My Python\py", "numpy>=2"], r'"C:\My Python\py" "numpy>=2"', r'& "C:\My Python\py" "numpy>=2"'),
    ],
)
def test_windows_gets_its_own_quotes(monkeypatch, words, in_cmd, in_powershell):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("PROMPT", "$P$G")
    assert command_line(*words) == in_cmd
    monkeypatch.delenv("PROMPT")
    assert command_line(*words) == in_powershell


@pytest.mark.parametrize(
    ("files", "start"),
    [
        ({"pyvenv.cfg": "home = /usr/bin\n"}, [sys.executable, "-m", "pip", "install"]),
        ({"pyvenv.cfg": "home = /usr/bin\nuv = 0.9.0\n"}, ["uv", "pip", "install", "--python", sys.executable]),
        ({"pyvenv.cfg": "uv = 0.9.0\n", "pipx_metadata.json": "{}"}, ["pipx", "inject", "clever-rules"]),
    ],
)
def test_advice_on_a_missing_extra_reaches_the_environment_that_runs(tmp_path, monkeypatch, files, start):
    home = tmp_path / "clever-rules"
    home.mkdir()
    for name, text in files.items():
        (home / name).write_text(text)
    monkeypatch.setattr(sys, "prefix", str(home))
    monkeypatch.setattr(metadata, "requires", lambda _: ["rich", "numpy>=2.0; extra == 'bots'", "a; extra == 'docs'"])
    with pytest.raises(MissingExtra, match=r"clever-rules\[bots]") as caught:
        require("bots", "Training", "a_module_that_is_missing")
    assert str(caught.value).endswith(command_line(*start, "numpy>=2.0"))
