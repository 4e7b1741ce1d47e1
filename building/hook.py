"""Hatch's build hook. It adds the compiled engine to a wheel or a checkout, or says why the plain one will run."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PROBE = "import setuptools as s; s.setup(ext_modules=[s.Extension('c', ['c.c'])], script_args=['-q', 'build_ext'])"


class CompiledEngine(BuildHookInterface):
    def initialize(self, version, build_data):
        self.work = Path(tempfile.mkdtemp())
        files = self._compile()
        if version == "editable":
            self._replace_in_checkout(files)
        else:
            build_data["force_include"] |= {str(file): name for name, file in files.items()}
        if files:
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version, build_data, artifact_path):
        shutil.rmtree(self.work, ignore_errors=True)

    def _compile(self) -> dict[str, Path]:
        """The extensions and their stamp, by their paths in a wheel. There are none for the plain engine."""
        wanted = os.environ.get("CLEVER_RULES_ENGINE", "")
        if wanted == "interpreted":
            return {}
        if not self._has_compiler():
            why = "there is no working C compiler with Python's headers"
        elif subprocess.run([sys.executable, Path(self.root, "building", "extensions.py"), self.work]).returncode:
            why = "its build failed, as shown above"
        else:
            built = self.work / "built"
            return {file.relative_to(built).as_posix(): file for file in built.rglob("*") if file.is_file()}
        if wanted == "compiled":
            shutil.rmtree(self.work, ignore_errors=True)
            raise RuntimeError(f"CLEVER_RULES_ENGINE demands the compiled engine, but {why}")
        self.app.display_warning(f"The engine will run as plain Python, many times more slowly: {why}.")
        return {}

    def _has_compiler(self) -> bool:
        """Asked first, since translating to C takes a good part of a build."""
        (folder := self.work / "probe").mkdir()
        (folder / "c.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_c(void) { return NULL; }\n")
        return subprocess.run([sys.executable, "-c", PROBE], cwd=folder).returncode == 0

    def _replace_in_checkout(self, files: dict[str, Path]) -> None:
        """All that this Python built before goes first. A running program keeps the files that it has open."""
        for old in list(Path(self.root, "clever_rules").rglob(f"*{EXTENSION_SUFFIXES[0]}*")):
            old.unlink()
        for name in sorted(files, key=lambda name: name.endswith(".txt")):  # the stamp last, so half a copy never runs
            shutil.copy(files[name], Path(self.root, name))
