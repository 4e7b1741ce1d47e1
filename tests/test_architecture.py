"""The page for contributors keeps up with the code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


def test_the_table_has_every_instruction_and_no_other():
    codes = (ROOT / "clever_rules" / "engine" / "machine" / "codes.py").read_text(encoding="utf-8")
    groups = [group for group in codes.split("\n\n") if group.startswith(("# Steps", "# Expressions", "# What an"))]
    table = PAGE.partition("## Instructions")[2].partition("\n## ")[0]
    assert set(re.findall(r"`([A-Z_]+)`", table)) == set(re.findall(r"^([A-Z_]+) =", "\n".join(groups), re.MULTILINE))


def test_every_file_that_it_names_is_there():
    folders = (ROOT, ROOT / "clever_rules", ROOT / "clever_rules" / "engine")
    named = set(re.findall(r"`(\w+/[\w/]+\.(?:py|h))`", PAGE))
    assert {name for name in named if not any((folder / name).is_file() for folder in folders)} == set()
