"""Draws an area whose cells have names. Each line is one wide cell, so all of it can be tapped."""

from ....layout.data_types import AreaLayout
from ....wording.english import capital
from ..blanks import Template
from ..cell_list import line_pictures
from ..cells import CELL_SIZE, CellDrawer
from ..drawing import EMPTY, Box, row, stack
from ..lettering import paragraph
from ..prizes import prizes_of

_MARK_WIDTH = 42
_TITLE_SIZE = 13
_WIDEST_TITLE = 130
_GAP = 2
_MOST_HEIGHTENING = 24


class TightList:
    """One area at any size from that of `smallest`. `loose` holds the prizes that belong to no one line."""

    common_needs = ""

    def __init__(self, template: Template, area: AreaLayout) -> None:
        self._cell_drawer = CellDrawer(template, area, shares=None, lines_to_number=())
        prizes = prizes_of(area, template)
        self.loose = [prize for prize in prizes if len(prize.cells) > 1]
        self._lines = []
        for cell in area["cells"]:
            title = paragraph(capital(cell["title"] or ""), _TITLE_SIZE, _WIDEST_TITLE, bold=True)
            pictures, rest_of_cell = line_pictures(template, area, cell, prizes)
            self._lines.append((title.shrunk_to(_WIDEST_TITLE, CELL_SIZE), row(pictures, gap=3), rest_of_cell))
        self._mark_width = max(_MARK_WIDTH, self._cell_drawer.least_width)
        least_width = max(title.width + pictures.width for title, pictures, _ in self._lines) + 12 + self._mark_width
        self.growth = _MOST_HEIGHTENING * len(self._lines)
        self.smallest = self._draw(least_width, CELL_SIZE)

    def draw(self, width: float, height: float) -> Box:
        heightening = min(height - self.smallest.height, self.growth) / len(self._lines)
        return self._draw(width, CELL_SIZE + max(heightening, 0))

    def _draw(self, width: float, cell_height: float) -> Box:
        cells = []
        for title, pictures, cell in self._lines:
            title_room = width - self._mark_width - pictures.width - 7
            before = row([EMPTY.with_width(4), title.with_width(title_room), pictures])
            cells.append(self._cell_drawer.draw(cell, width, height=cell_height, before=before))
        return stack(cells, _GAP)
