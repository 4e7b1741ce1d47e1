"""The samples in the README and the manual run.

A page's blocks run in order, in one empty folder. `python` blocks share a namespace. A `yaml` block with a title is
written to that file and must pass `check`, unless it says `# has faults`; one without must play as a variant. Lines
of a `console` block that start with `$ clever-rules` are run. Output that is quoted below such a line, or in a `text`
block right after a `console` or `python` block, must be what was printed; a line of `...` stands for lines left out.
"""

import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from sample_pictures import as_variant

from clever_rules import Game
from clever_rules.lab import check_ruleset

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r'^( *)```(python|yaml|console)(?: title="([^"]+)")?[^\n]*\n(.*?)^\1```', re.MULTILINE | re.DOTALL)
QUOTED = re.compile(r"\n\n *```text\n(.*?)^ *```", re.MULTILINE | re.DOTALL)  # the output that follows a block
AT_ITS_END = ", at its end"  # in the title of a block that is added to a file
COSTLY = re.compile(r"clever-rules (simulate|compare|train|review)|\b(simulate|compare|train)\(")
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
    if BLOCK.search(page.read_text(encoding="utf-8"))
]


def is_quoted_from(quoted, printed):
    """Whether these whole lines were printed, in this order and with gaps only where the quote shows one."""
    lines = [line.rstrip() for line in quoted.strip("\n").splitlines()]
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + r" *\n" for line in lines)
    return bool(re.search(f"^{pattern}", printed, re.MULTILINE))


def run_commands(code, faulty):
    """Returns what the commands printed."""
    printed = ""
    for line, quoted in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", code.replace("\\\n", " "), re.MULTILINE):
        command, _, target = line.partition(" > ")
        program, *words = shlex.split(command, comments=True)
        if program != "clever-rules":
            assert not quoted.strip(), f"the output of {line} cannot be checked"
            continue
        in_utf8 = [sys.executable, "-X", "utf8", "-m", "clever_rules"]
        done = subprocess.run([*in_utf8, *words], capture_output=True, encoding="utf-8", input="")
        assert done.returncode == (1 if faulty.intersection(words) else 0), (line, done.stdout, done.stderr)
        if target:
            Path(target.strip()).write_text(done.stdout, encoding="utf-8")
        assert is_quoted_from(quoted, done.stdout + done.stderr), f"{line} prints:\n{done.stdout}{done.stderr}"
        printed += done.stdout
    return printed


def marked(page):
    """A page is slow if it lets bots play, or starts more than two commands."""
    text = "".join(block[3] for block in BLOCK.findall(page.read_text(encoding="utf-8")))
    is_slow = COSTLY.search(text) or text.count("$ clever-rules") > 2
    return pytest.param(page, id=page.name, marks=[pytest.mark.slow] if is_slow else [])


def test_a_quote_must_be_whole_lines_in_their_order():
    assert is_quoted_from("a\n...\nd\n", "a\nb\nc\nd\n")
    assert not any(is_quoted_from(quote, "a 12\nb\nc\n") for quote in ("a 1\n", "12\n", "a 12\nc\n", "c\n...\nb\n"))


@pytest.mark.parametrize("page", [marked(page) for page in PAGES])
def test_the_samples_of_a_page_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    text, namespace, faulty = page.read_text(encoding="utf-8"), {"__name__": "sample"}, set()
    for block in BLOCK.finditer(text):
        _, language, title, indented = block.groups()
        code, printed = textwrap.dedent(indented), None
        if language == "console":
            printed = run_commands(code, faulty)
        elif title:
            if title.endswith(AT_ITS_END):
                title = title.removesuffix(AT_ITS_END)
                code = Path(title).read_text(encoding="utf-8") + code
            Path(title).parent.mkdir(exist_ok=True)
            Path(title).write_text(code, encoding="utf-8")
            if language == "yaml" and not title.startswith("paper"):  # those are filled-in sheets
                errors = [problem for problem in check_ruleset(title) if problem.severity == "error"]
                assert bool(errors) == ("# has faults" in code), errors
                faulty = faulty | {title} if errors else faulty - {title}
            elif "# has faults" in code:
                faulty.add(title)
        elif language == "yaml":
            Path("sample.yaml").write_text(as_variant(code), encoding="utf-8")
            game = Game("sample.yaml", players=2, seed=1)
            while not game.is_over:
                game.play(game.legal_moves()[0])
        else:
            capsys.readouterr()
            exec(compile(code, page.name, "exec"), namespace)
            printed = capsys.readouterr().out
        if printed is not None and (quoted := QUOTED.match(text, block.end())):
            assert is_quoted_from(textwrap.dedent(quoted[1]), printed), f"{code} prints:\n{printed}"
