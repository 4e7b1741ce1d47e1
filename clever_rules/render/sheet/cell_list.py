"""Draws an area whose cells have names, as a list with a line for each."""

from typing import NamedTuple

from ...layout.data_types import AreaLayout, CellLayout, WayLayout
from ...wording.english import capital
from .blanks import Template
from .cells import CellDrawer
from .drawing import WHITE, Box, edge_of, mix, polyline, row, stack
from .icons import draw_plain_die, pennant
from .lettering import paragraph, signed
from .panels import rule_text
from .prizes import Prize, prizes_of

_CELL_WIDTH = 58
_TEXT_WIDTH = 130  # the most for a title, and the least for rule text
_MOST_WIDENING = 170
_GAP = 7


class _ListLine(NamedTuple):
    title: Box
    rules: list[str]  # of the ways that only this cell has
    end: Box  # the cell, with the die, the points and the icons that stand before it

    def least_width(self) -> float:
        text_width = max(self.title.width, _TEXT_WIDTH) if self.rules else self.title.width
        return text_width + 12 + self.end.width


class CellList:
    """Draws one area at any width from that of `narrowest`. `loose` holds the prizes that belong to no one line."""

    def __init__(self, template: Template, area: AreaLayout, cell_drawer: CellDrawer) -> None:
        self._template = template
        self._area = area
        self._cell_drawer = cell_drawer
        self.prizes = prizes_of(area, template)
        self.loose = [prize for prize in self.prizes if len(prize.cells) > 1]
        self._lines = [self._line(cell) for cell in area["cells"]]
        self._least_width = max(line.least_width() for line in self._lines)
        self.narrowest = self.draw(self._least_width)

    def _line(self, cell: CellLayout) -> _ListLine:
        pictures, rest_of_cell = line_pictures(self._template, self._area, cell, self.prizes)
        pictures.append(self._cell_drawer.draw(rest_of_cell, _CELL_WIDTH))
        ways = _ways_into(self._area, cell)
        rules = [sentence for way in ways for sentence in way["summary"]] if self._template.has_rules else []
        title = paragraph(capital(cell["title"] or ""), 13, _TEXT_WIDTH)
        return _ListLine(title, rules, row(pictures, _GAP))

    def draw(self, width: float) -> Box:
        width = min(width, self._least_width + _MOST_WIDENING)
        pale = mix(edge_of(self._area["color"]), WHITE, 0.65)
        divider = Box(width, 1, polyline([(0, 0.5), (width - _CELL_WIDTH - _GAP, 0.5)], pale))
        boxes: list[Box] = []
        for title, rules, end in self._lines:
            if boxes:
                boxes.append(divider)
            text = stack([title, rule_text(rules, self._template.rule_size, width - end.width - 8)])
            boxes.append(row([text.with_width(width - end.width), end]))
        return stack(boxes, gap=1.5)


def line_pictures(
    template: Template, area: AreaLayout, cell: CellLayout, prizes: list[Prize]
) -> tuple[list[Box], CellLayout]:
    """The die, the points and the icons that stand before a cell, and the cell without what they tell."""
    pictures = []
    faces = range(1, template.layout["faces"] + 1)
    if cell["printed"] and all(each["printed"] in faces for each in area["cells"]):
        pictures.append(draw_plain_die(cell["printed"], template.layout["faces"]).shrunk_to(24, 24))
        cell = cell | {"printed": None}
    ways = _ways_into(area, cell)
    only_number = ways[0]["number"] if len(ways) == 1 else None
    for points in (only_number, cell["points"]):
        if points is not None:
            pictures.append(pennant(signed(points), area["color"]))
    for prize in prizes:
        if prize.labels() == [cell["label"]]:
            pictures += prize.tokens
    return pictures, cell


def _ways_into(area: AreaLayout, cell: CellLayout) -> list[WayLayout]:
    return [way for way in area["ways"] if not way["cells"] or cell["label"] in way["cells"]]
