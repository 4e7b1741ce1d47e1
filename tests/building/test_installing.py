"""What an install does with the build, and when the package leaves a build aside."""

import os
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest
from sample_packages import MARK, write_package

from extensions import DIRECTIVES, stamped_files, write_stamp
from hook import CompiledEngine
from sources import ROOT

EXTENSION = f"module{EXTENSION_SUFFIXES[0]}"
MODULE = f"{MARK}\nfrom .bits import bit\nfrom .door import MOST, NAMES\nfrom .primitives import frozen\n"
FAKE_BUILD = """
import pathlib, sys
import sources  # a neighbor
folder = pathlib.Path(sys.argv[1], "built", "clever_rules")
folder.mkdir(parents=True)
(folder / "_built.txt").write_text("../building/casts.py 1\\nmodule.py 2\\n")
"""


@pytest.fixture
def checkout(tmp_path):
    """A package that looks freshly built, beside a copy of `building`."""
    shutil.copytree(ROOT / "building", tmp_path / "building")
    plain = {
        "door": "from .limits import MOST\nfrom .words import NAMES",
        "limits": "from .sizes import SIZE\nMOST = SIZE + 1",
        "sizes": "SIZE = 1",
        "words": "NAMES = ()",
    }
    package = write_package(tmp_path, module=MODULE, **plain)
    shutil.copy(ROOT / "clever_rules" / "compiled.py", package)
    built = tmp_path / "built" / "sample"
    built.mkdir(parents=True)
    for name in stamped_files(tmp_path, "sample"):
        if name.endswith(EXTENSION_SUFFIXES[0]):
            (built / name).touch()
    write_stamp(tmp_path, "sample", tmp_path)
    shutil.copytree(built, package, dirs_exist_ok=True)
    return tmp_path


def start(checkout, engine=""):
    environment = os.environ | {"CLEVER_RULES_ENGINE": engine, "PYTHONPATH": str(checkout)}
    command = [sys.executable, "-S", "-c", "from sample.compiled import IS_COMPILED; print(IS_COMPILED, end='')"]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def edit(path):
    path.write_text(path.read_text(encoding="utf-8") + "\n", encoding="utf-8")


def test_a_build_is_used_while_all_that_it_was_made_from_is_unchanged(checkout):
    edit(checkout / "sample" / "words.py")
    started = start(checkout)
    assert (started.stdout, started.stderr) == ("True", "")


@pytest.mark.parametrize(
    "name",
    [
        *(f"sample/{module}.py" for module in ("module", "bits", "primitives", "door", "limits", "sizes")),
        "building/casts.py",
        "building/primitives.h",
    ],
)
def test_an_edit_to_what_a_build_was_made_from_leaves_it_aside(checkout, name):
    edit(checkout / name)
    started = start(checkout)
    assert started.stdout == "False"
    assert f"before {name.removeprefix('sample/')} changed" in started.stderr


def test_a_build_that_lacks_an_extension_is_left_aside_with_one_line(checkout):
    (checkout / "sample" / EXTENSION).unlink()
    started, demanded = start(checkout), start(checkout, "compiled")
    assert (started.stdout, started.stderr.count("\n")) == ("False", 1)
    assert f"it lacks {EXTENSION}" in started.stderr
    assert (demanded.returncode, f"it lacks {EXTENSION}" in demanded.stderr) == (1, True)


def run_hook(checkout, monkeypatch, module, has_compiler):
    """What the hook adds to a wheel, where the compiling itself is faked."""
    (checkout / "clever_rules").mkdir()
    (checkout / "clever_rules" / "module.py").write_text(module, encoding="utf-8")
    (checkout / "building" / "extensions.py").write_text(FAKE_BUILD, encoding="utf-8")
    monkeypatch.delenv("CLEVER_RULES_ENGINE", raising=False)
    monkeypatch.setattr(CompiledEngine, "_has_compiler", lambda self: has_compiler)
    hook = CompiledEngine(str(checkout), {}, None, None, str(checkout), "wheel")
    build_data = {"force_include": {}}
    hook.initialize("standard", build_data)
    files = {name: (checkout / path).read_text(encoding="utf-8") for path, name in build_data["force_include"].items()}
    hook.finalize("standard", build_data, "")
    return files


@pytest.mark.parametrize("has_compiler", [True, False])
def test_a_refused_form_fails_the_install(checkout, monkeypatch, capfd, has_compiler):
    with pytest.raises(RuntimeError, match="refuses"):
        run_hook(checkout, monkeypatch, f"{MARK}\nMOST = 1\nMOST = 2\n", has_compiler)
    assert "clever_rules/module.py:3: `MOST` is bound more than once" in capfd.readouterr().err


def test_an_install_with_a_safe_path_is_compiled(checkout, monkeypatch):
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    assert run_hook(checkout, monkeypatch, f"{MARK}\n", has_compiler=True)


def test_the_stamp_of_a_wheel_names_only_its_own_files(checkout, monkeypatch):
    files = run_hook(checkout, monkeypatch, f"{MARK}\n", has_compiler=True)
    assert files == {"clever_rules/_built.txt": "module.py 2\n"}


def test_the_extensions_ask_for_the_gil_as_the_docs_say():
    assert DIRECTIVES["freethreading_compatible"] is False
    assert "free-threaded" in (ROOT / "docs" / "installing.md").read_text(encoding="utf-8")
