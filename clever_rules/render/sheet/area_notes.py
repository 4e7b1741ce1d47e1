"""What explains an area beside its cells: score scales, a key to its groups, loose prizes and its rule text."""

from collections.abc import Collection
from math import ceil
from typing import NamedTuple

from ...layout.data_types import AreaLayout, GroupLayout, ScaleLayout, TermLayout
from .bands import MOST_COLUMNS
from .blanks import Template
from .cell_groups import group_outline, lettered_groups
from .drawing import FAINT, INK, MIDDLE, RIGHT, TOP, WHITE, Box, edge_of, flow, ink_on, moved, rectangle, row, stack
from .icons import arrow, pennant
from .lettering import CAPTION_SIZE, label, paragraph, signed
from .panels import rule_text
from .prizes import Prize

_LEAST_WIDTH = 190
_SWATCH_SIZE = 18
_MINIATURE_CELL_SIZE = 6
_MOST_MINIATURE_CELLS = 150  # a larger area lists labels
_HEADING_GAP = 5  # between a scale's heading and its items
_ITEM_GAP = 3
_PLURALS = {"cross": "crosses", "circle": "circles", "number": "numbers"}
_ONLY_THESE_CELLS = ": only these cells are needed to win what lies at the end of a row or column"


class Scale(NamedTuple):
    """A score table: each item is a count or a number above its points, and the heading says which."""

    heading: Box
    items: list[Box]

    def draw(self, width: float) -> Box:
        """The items beside the heading, in rows of about the same length, or below it where that leaves no room."""
        widest_item = max((item.width for item in self.items), default=0)
        if not self.items or self.heading.width + _HEADING_GAP + widest_item > width:
            return stack([self.heading, flow(self.items, width, _ITEM_GAP)])
        room = width - self.heading.width - _HEADING_GAP
        full_length = row(self.items, _ITEM_GAP).width
        row_count = ceil(full_length / room)
        even_length = full_length / row_count + widest_item
        return row([self.heading, flow(self.items, min(room, even_length), _ITEM_GAP)], _HEADING_GAP, align=TOP)


class AreaNotes:
    """Scales, keys and rule text, one below the other, which can be drawn at any width from `least_width`."""

    def __init__(self, template: Template, scales: list[Scale], keys: list[Box], sentences: list[str]) -> None:
        self._rule_size = template.rule_size
        self._scales = scales
        self._keys = keys
        self._sentences = sentences
        unbreakable = list(keys)
        for scale in scales:
            unbreakable += [scale.heading, *scale.items]
        self.least_width = max((box.width for box in unbreakable), default=0)
        if unbreakable or template.has_rules:
            self.least_width = max(self.least_width, _LEAST_WIDTH)

    def draw(self, width: float) -> Box:
        scales = [scale.draw(width) for scale in self._scales]
        keys = flow(self._keys, width, gap=12)
        return stack([*scales, keys, rule_text(self._sentences, self._rule_size, width)], gap=5)


def scales_of(area: AreaLayout) -> list[Scale]:
    scales = []
    for term in area["score"]:
        if term["scale"]:
            items = [_scale_item(item, area["color"]) for item in _items_worth_printing(term)]
            scales.append(Scale(_scale_heading(area, term), items))
    return scales


def _items_worth_printing(term: TermLayout) -> list[ScaleLayout]:
    """A scale of marks leaves out the counts that no part can reach, and no points for no marks."""
    if term["kind"] in ("by_number", "formula"):
        return term["scale"]
    most_marks = max(len(part["cells"]) for part in term["parts"])
    reachable = [item for item in term["scale"] if item["at"] <= most_marks and (item["at"] or item["points"])]
    return reachable + term["further_scale"]


def _scale_item(item: ScaleLayout, color: str) -> Box:
    count = label(signed(item["at"]), CAPTION_SIZE, bold=True)
    return stack([count, pennant(signed(item["points"]), color)], align=MIDDLE)


def _scale_heading(area: AreaLayout, term: TermLayout) -> Box:
    """Two lines: what the scale's upper figures count, and what its points are for."""
    cells_scored = sum(len(part["cells"]) for part in term["parts"])
    if cells_scored < len(area["cells"]):
        points_for = term["name"].replace("_", " ")
    elif term["kind"] == "by_count" and term["each"]:
        points_for = f"per {term['each']}"
    else:
        points_for = "points"
    lines = [label(text, CAPTION_SIZE, FAINT) for text in (_what_is_counted(area, term), points_for)]
    heading = stack(lines, gap=3, align=RIGHT)
    return Box(heading.width, heading.height + 4, heading.svg)


def _what_is_counted(area: AreaLayout, term: TermLayout) -> str:
    if term["kind"] == "by_number":
        return "each"
    if term["kind"] == "formula":
        return "count"
    marks = {way["mark"] for way in area["ways"]}
    if term["counts"] == "crosses":
        marks.discard("circle")
    return _PLURALS[marks.pop()] if len(marks) == 1 else "marks"


def group_keys(
    template: Template, area: AreaLayout, groups: list[GroupLayout], cutting_lines: Collection[str] = ()
) -> list[Box]:
    """A key to each group. Those that are `cutting_lines` cut a row or column with a prize down to their cells."""
    size = max(template.rule_size, CAPTION_SIZE)
    return [_group_key(area, group, size, cuts_lines=group["name"] in cutting_lines) for group in groups]


def group_swatch(area: AreaLayout, group: GroupLayout) -> Box:
    """A sample of a group's cells."""
    fill = group["color"] or WHITE
    svg = rectangle(_SWATCH_SIZE, _SWATCH_SIZE, fill, edge_of(area["color"]), radius=3)
    svg += group_outline(group, _SWATCH_SIZE, _SWATCH_SIZE, INK)
    if group in lettered_groups(area):
        letters = label(group["letters"], 9, ink_on(fill), bold=True, max_width=12)
        svg += letters.centered_at(_SWATCH_SIZE / 2, _SWATCH_SIZE / 2)
    return Box(_SWATCH_SIZE, _SWATCH_SIZE, svg)


def _group_key(area: AreaLayout, group: GroupLayout, size: float, *, cuts_lines: bool = False) -> Box:
    """A swatch of a group's cells, and what they are called."""
    if cuts_lines:
        caption = paragraph(group["title"] + _ONLY_THESE_CELLS, size, width=size * 20)
    else:
        caption = paragraph(group["title"], size, width=size * 14)
    return row([group_swatch(area, group), caption], gap=4)


def loose_prize_key(area: AreaLayout, prize: Prize, group: GroupLayout | None) -> Box:
    """A prize that has no place at its cells: which cells, and what they win. They may be those of a `group`."""
    if group:
        cells = _group_key(area, group, CAPTION_SIZE)
    elif area["columns"] > MOST_COLUMNS or len(area["cells"]) > _MOST_MINIATURE_CELLS:
        cells = paragraph(" ".join(prize.labels()), CAPTION_SIZE, width=300)
    else:
        cells = _miniature(area, set(prize.labels()))
    needs = label(prize.needs or "all", CAPTION_SIZE, FAINT, bold=True)
    tokens = flow(prize.tokens, width=120, gap=2)
    return row([needs, cells, arrow(edge_of(area["color"]), across=1), tokens], gap=4)


def _miniature(area: AreaLayout, filled: set[str]) -> Box:
    """The area's grid in small, with some of its cells filled."""
    size = _MINIATURE_CELL_SIZE
    edge = edge_of(area["color"])
    svg = ""
    for cell in area["cells"]:
        square = rectangle(size, size, INK if cell["label"] in filled else WHITE, edge, radius=0)
        svg += moved(square, size * (cell["column"] - 1), size * (cell["row"] - 1))
    return Box(size * area["columns"], size * area["rows"], svg)
