"""The samples in the README and the manual run.

A page's blocks run in order, in one empty folder. `python` blocks share a namespace. A `yaml` block with a title is
written to that file and must pass `check`, unless it says `# has faults`; one without must load as a variant. Lines
of a `console` block that start with `$ clever-rules` are run, and the study's figures must be what they print.
"""

import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from clever_rules import load_ruleset
from clever_rules.lab import check_ruleset

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r'^( *)```(python|yaml|console)(?: title="([^"]+)")?[^\n]*\n(.*?)^\1```', re.MULTILINE | re.DOTALL)
QUOTED = r"```\n\n```text\n(.*?)```"  # the output that follows a command
PAGES = [page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))) if BLOCK.search(page.read_text())]


def run_commands(code, faulty):
    """Returns what the commands printed."""
    printed = ""
    for line in re.findall(r"^\$ clever-rules (.*)", code.replace("\\\n", " "), re.MULTILINE):
        command, _, target = line.partition(" > ")
        words = shlex.split(command, comments=True)
        done = subprocess.run([sys.executable, "-m", "clever_rules", *words], capture_output=True, text=True, input="")
        assert done.returncode == (1 if faulty.intersection(words) else 0), (line, done.stdout, done.stderr)
        if target:
            Path(target.strip()).write_text(done.stdout)
        printed += done.stdout
    return printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_samples_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    namespace, faulty = {"__name__": "sample"}, set()
    for _, language, title, indented in BLOCK.findall(page.read_text()):
        code = textwrap.dedent(indented)
        if language == "console":
            printed = run_commands(code, faulty)
            if page.name == "study.md" and (quoted := re.search(re.escape(code) + QUOTED, page.read_text(), re.DOTALL)):
                assert quoted[1] in printed
        elif title:
            Path(title).parent.mkdir(exist_ok=True)
            Path(title).write_text(code)
            if language == "yaml":
                errors = [problem for problem in check_ruleset(title) if problem.severity == "error"]
                assert bool(errors) == ("# has faults" in code), errors
                faulty = faulty | {title} if errors else faulty - {title}
        elif language == "yaml":
            head = "" if re.search("^extends:", code, re.MULTILINE) else "extends: clever-cubed\n"
            Path("sample.yaml").write_text(head + code)
            load_ruleset("sample.yaml")
        else:
            exec(compile(code, page.name, "exec"), namespace)
