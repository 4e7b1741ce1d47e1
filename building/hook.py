"""Hatch's build hook. It adds the compiled engine to a wheel or a checkout, or says why the plain one will run."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompiledEngine(BuildHookInterface):
    def initialize(self, version, build_data):
        wanted = os.environ.get("CLEVER_RULES_ENGINE", "")
        self.work = Path(tempfile.mkdtemp())
        if wanted == "interpreted":
            return
        done = subprocess.run([sys.executable, Path(self.root, "building", "extensions.py"), self.work])
        if done.returncode and wanted == "compiled":
            raise RuntimeError("the engine could not be compiled, and CLEVER_RULES_ENGINE demands that")
        if done.returncode:
            self.app.display_warning("The engine could not be compiled, so it will run as plain Python: more slowly.")
            return
        built = self.work / "built"
        for file in filter(Path.is_file, built.rglob("*")):
            if version == "editable":
                Path(self.root, file.relative_to(built)).unlink(missing_ok=True)  # a running program may have it open
                shutil.copy(file, Path(self.root, file.relative_to(built)))
            else:
                build_data["force_include"][str(file)] = file.relative_to(built).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version, build_data, artifact_path):
        shutil.rmtree(self.work, ignore_errors=True)
