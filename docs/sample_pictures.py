"""Draws the pictures that stand beside the manual's samples, each from the YAML block above it.

A page asks for one by linking to `samples/LABEL.PART.svg`. LABEL is free. PART is `sheet`, the name of an area, or a
panel such as `rounds`. With `.played.svg` at its end, the picture shows a solo game after a few entries.
"""

import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from clever_rules import Game, Ruleset, load_ruleset
from clever_rules.render import sheet_panels, sheet_svg
from clever_rules.render.sheet import area_svg

BLOCK_OR_PICTURE = re.compile(
    r"^```yaml(?P<title> title=)?[^\n]*\n(?P<sample>.*?)^```"
    r"|\]\((?P<path>samples/[\w-]+\.(?P<part>\w+)(?P<played>\.played)?\.svg)\)",
    re.MULTILINE | re.DOTALL,
)
MARKS_SHOWN = 5
PANEL_WIDTH = 420


def as_variant(sample: str) -> str:
    """A sample that has no file name is part of a variant, by default of Clever Cubed."""
    if re.search("^extends:", sample, re.MULTILINE):
        return sample
    return f"extends: clever-cubed\n{sample}"


def sample_pictures(docs: Path) -> dict[str, str]:
    """Every picture that a written page asks for, by its path in docs/."""
    pictures = {}
    for page in sorted(docs.glob("*.md")):
        sample = ""
        for found in BLOCK_OR_PICTURE.finditer(page.read_text(encoding="utf-8")):
            if found["sample"]:
                sample = found["sample"] if found["title"] else as_variant(found["sample"])
            elif found["path"] in pictures:
                raise ValueError(f"{page.name} asks for {found['path']}, which is the picture of another sample")
            else:
                pictures[found["path"]] = _picture(_loaded(sample), found["part"], is_played=bool(found["played"]))
    return pictures


def _loaded(sample: str) -> Ruleset:
    with TemporaryDirectory() as folder:
        path = Path(folder, "sample.yaml")
        path.write_text(sample, encoding="utf-8")
        return load_ruleset(path)


def _picture(ruleset: Ruleset, part: str, *, is_played: bool) -> str:
    is_area = part in (area["name"] for area in ruleset.layout()["areas"])
    source = _played(ruleset, part if is_area else None) if is_played else ruleset
    if part == "sheet":
        return sheet_svg(source, compact=True)
    if is_area:
        return area_svg(source, part)
    return sheet_panels(source, width=PANEL_WIDTH)[part]


def _played(ruleset: Ruleset, area: str | None) -> Game:
    """A game with a few marks in the area, or anywhere if there is none. No entry is left half made."""
    game = Game(ruleset, seed=1)
    chance = random.Random(1)
    marks = 0
    while not game.is_over and (marks < MARKS_SHOWN or game.view()["sheets"][0].get("open_entry")):
        moves = game.legal_moves()
        wanted = [move for move in moves if move.area and area in (None, move.area)]
        marks += bool(wanted)
        game.play(chance.choice(wanted or moves))
    return game
