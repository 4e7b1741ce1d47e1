"""The commands as processes: closed streams, full disks, Ctrl-C and locales."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from clever_rules import load_ruleset

needs_sh = pytest.mark.skipif(os.name != "posix", reason="needs sh")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, or file names that follow the locale")
CLEVER = f"{shlex.quote(sys.executable)} -m clever_rules"
slow = pytest.mark.slow


def sh(line):
    done = subprocess.run(line, shell=True, capture_output=True, text=True, input="")
    return done.returncode, done.stdout, done.stderr


def test_the_version_says_how_the_engine_runs(run):
    assert re.fullmatch(r"clever-rules \S.*, (compiled|interpreted)\n", run("--version").output)


@needs_sh
@pytest.mark.parametrize(
    "line",
    [
        "show clever-cubed >&-",
        pytest.param("play >&-", marks=slow),
        pytest.param("play <&- >/dev/null 2>&-", marks=slow),
        pytest.param("simulate clever-cubed --bot random --games 2 --jobs 2 >&- 2>&-", marks=slow),
    ],
)
def test_a_closed_stream_is_no_fault(line):
    status, _, errors = sh(f"{CLEVER} {line}")
    assert (status, "Traceback" in errors) == (0, False)


@pytest.mark.parametrize(
    "words", ["--version", "show qwixx", *(pytest.param(each, marks=slow) for each in ("list", "--help"))]
)
def test_a_reader_that_has_left_ends_the_command_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "clever_rules", *words.split()]
    done = subprocess.run(command, input=b"", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@linux
@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("--version >/dev/full", "standard output"),
        pytest.param("simulate clever-cubed --bot random --games 1 --jobs 1 --csv /dev/full", "/dev/full", marks=slow),
    ],
)
def test_a_full_disk_names_the_file(line, name):
    status, printed, errors = sh(f"{CLEVER} {line}")
    assert (status, printed, errors.splitlines()[-1]) == (1, "", f"{name}: No space left on device")


@pytest.mark.parametrize("module", ["typer", "pydantic", pytest.param("numpy", marks=slow)])
def test_ctrl_c_during_start_up_is_quiet(module):
    code = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, about: event == "import" and about[0] == {module!r} and signal.raise_signal(2))
sys.argv[1:] = ["simulate", "clever-cubed", "--games", "1"]
runpy.run_module("clever_rules", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, re.sub("The engine is interpreted.*", "", done.stderr).strip()) == (130, "")


@linux
@slow
def test_new_writes_no_file_that_cannot_load_in_an_ascii_locale(folder):
    (folder / "jeu é.yaml").write_text("name: jeu\nextends: clever-cubed\n")
    locale = "LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0"
    status, _, errors = sh(f"{locale} {CLEVER} new a.yaml --extends 'jeu é.yaml'")
    assert (status, "UTF-8 locale" in errors, (folder / "a.yaml").exists()) == (1, True, False)
    assert sh(f"{locale} {CLEVER} new été.yaml")[0] == 0
    assert load_ruleset("été.yaml").name == "t"


def test_a_study_whose_file_is_open_elsewhere_is_kept_under_another_name(run, folder, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    for name in ("rows.csv", "rows-1.csv"):
        (folder / name).write_text("old")
    monkeypatch.setattr(os, "replace", refuse)
    result = run("simulate", "clever-cubed", "--bot", "random", "--games", "3", "--jobs", "1", "--csv", "rows.csv")
    assert (result.exit_code, "Mean" in result.stdout, result.stdout.endswith("rows-2.csv\n")) == (0, True, True)
    assert [len(path.read_text().splitlines()) for path in sorted(folder.iterdir())] == [1, 4, 1]


def test_the_commands_are_declared_without_importing_the_engine():
    code = "import sys; from clever_rules.cli import build_app; build_app(); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in imported if name.startswith("clever_rules.engine")] == []


def test_piped_input_is_read_as_utf_8_where_it_is_that_and_else_in_the_locales_encoding(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    code = """
import sys
from clever_rules.cli.process import run
sys.stdin.reconfigure(encoding="cp1252")
run(lambda: lambda prog_name: print(ascii([input(), input(), len(input())])))
"""
    typed = "grün ✓\r\n".encode() + "grün €\n".encode("cp1252") + ("é" * 10_000).encode()
    done = subprocess.run([sys.executable, "-c", code], input=typed, capture_output=True)
    assert done.stdout.decode().strip() == ascii(["grün ✓", "grün €", 10_000])
