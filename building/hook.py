"""Hatch's build hook. It adds the compiled engine to a wheel or a checkout, or says why the plain one will run."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PROBE_SOURCE = "#include <Python.h>\nPyMODINIT_FUNC PyInit_c(void) { return NULL; }\n"
_PROBE = "import setuptools as s; s.setup(ext_modules=[s.Extension('c', ['c.c'])], script_args=['-q', 'build_ext'])"


class CompiledEngine(BuildHookInterface):  # type: ignore[type-arg, unused-ignore]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._work = Path(tempfile.mkdtemp())
        try:
            files = self._compile()
        except BaseException:
            shutil.rmtree(self._work, ignore_errors=True)
            raise
        if version == "editable":
            self._replace_in_checkout(files)
        else:
            for name, file in files.items():
                if _is_stamp(name):
                    _keep_to_package(file)
                build_data["force_include"][str(file)] = name
        if files:
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._work, ignore_errors=True)

    def _compile(self) -> dict[str, Path]:
        """The extensions and their stamp, by their paths in a wheel. There are none for the plain engine."""
        wanted = os.environ.get("CLEVER_RULES_ENGINE", "")
        if wanted == "interpreted":
            return {}
        if not self._run("check.py"):  # a fault of the source, which falling back would hide
            raise RuntimeError("the build refuses the forms that are listed above")
        if not self._has_compiler():
            why = "there is no working C compiler with Python's headers"
        elif not self._run("extensions.py", str(self._work)):
            why = "its build failed, as shown above"
        else:
            built = self._work / "built"
            return {file.relative_to(built).as_posix(): file for file in built.rglob("*") if file.is_file()}
        if wanted == "compiled":
            raise RuntimeError(f"CLEVER_RULES_ENGINE demands the compiled engine, but {why}")
        self.app.display_warning(f"The engine will run as plain Python, many times more slowly: {why}.")
        return {}

    def _run(self, script: str, *arguments: str) -> bool:
        """Whether a script of this folder succeeds. It imports its neighbors, which PYTHONSAFEPATH would forbid."""
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
        command = [sys.executable, str(Path(self.root, "building", script)), *arguments]
        return subprocess.run(command, env=environment).returncode == 0

    def _has_compiler(self) -> bool:
        """Asked first, since translating to C takes a good part of a build."""
        folder = self._work / "probe"
        folder.mkdir()
        (folder / "c.c").write_text(_PROBE_SOURCE, encoding="utf-8")
        return subprocess.run([sys.executable, "-c", _PROBE], cwd=folder).returncode == 0

    def _replace_in_checkout(self, files: dict[str, Path]) -> None:
        """All that this Python built before goes first. A running program keeps the files that it has open."""
        for old in list(Path(self.root, "clever_rules").rglob(f"*{EXTENSION_SUFFIXES[0]}*")):
            old.unlink()
        for name in sorted(files, key=_is_stamp):  # the stamp comes last, so that half a copy never runs
            shutil.copy(files[name], Path(self.root, name))


def _is_stamp(name: str) -> bool:
    return name.endswith(".txt")


def _keep_to_package(stamp: Path) -> None:
    """Strike the files of `building/` from a stamp, since a wheel does not hold them."""
    lines = stamp.read_text(encoding="utf-8").splitlines(keepends=True)
    stamp.write_text("".join(line for line in lines if not line.startswith("../")), encoding="utf-8")
