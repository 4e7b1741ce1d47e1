"""The pages for contributors keep up with the code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("architecture.md", "contributing.md"))


def test_every_file_that_it_names_is_there():
    folders = (ROOT, ROOT / "clever_rules", ROOT / "clever_rules" / "engine")
    named = set(re.findall(r"`(\w+/[\w/]+\.(?:py|h))`", PAGES))
    assert {name for name in named if not any((folder / name).is_file() for folder in folders)} == set()


def test_every_function_that_a_recipe_names_is_in_its_file():
    named = re.findall(r"`(\w+)` (?:of|in) `([\w/]+\.py)`", PAGES)
    assert len(named) > 5
    for name, path in named:
        assert name in (ROOT / "clever_rules" / path).read_text(encoding="utf-8"), (name, path)
