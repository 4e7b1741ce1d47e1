"""Gives each panel of a sheet a fixed place in a short window, on one page or on several."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from rich.text import Text

from .columns import Column, Shelf, TextPanel, height_of, lines_of_pile, lowest_pile

_MOST_TO_SPLIT = 8  # up to this many panels, every way to share them between two piles is tried
_LEAST_BODY_ROWS = 2


class SheetPage(NamedTuple):
    """The `names` of the panels that are in view together, and their lines."""

    names: list[str]
    lines: list[Text]


class SheetPlan:
    """Where some panels stand on pages of a size. It serves for every later state of the sheet that it `holds`.

    Unless it `has_notes`, it leaves out the notes below the areas, since that saves a page.
    """

    def __init__(self, panels: Sequence[TextPanel], width: int, rows: int) -> None:
        self._width = width
        self._rows = rows
        self._piles = _piles(panels, width, rows)
        self.has_notes = True
        if len(self._piles) > 1 or height_of(self._piles[0]) > rows:
            bare_piles = _piles([panel.without_notes() for panel in panels], width, rows)
            if len(bare_piles) < len(self._piles):
                self._piles = bare_piles
                self.has_notes = False
        self._sizes = {
            panel.name: (column.width, len(panel.draw(column.width)))
            for pile in self._piles
            for shelf in pile
            for column in shelf
            for panel in column.panels
        }

    def holds(self, panels: Sequence[TextPanel]) -> bool:
        """Whether these are the same panels, and none has outgrown its place."""
        if {panel.name for panel in panels} != self._sizes.keys():
            return False
        for panel in self._as_planned(panels):
            width, height = self._sizes[panel.name]
            if min(panel.least_width, self._width) > width or len(panel.draw(width)) > height:
                return False
        return True

    def pages(self, panels: Sequence[TextPanel]) -> list[SheetPage]:
        """Each of several pages leaves one row free, for a line on the others."""
        by_name = {}
        for panel in self._as_planned(panels):
            _width, height = self._sizes[panel.name]
            by_name[panel.name] = _with_height(panel, height)
        pages = []
        for planned in self._piles:
            pile = [[_with_panels(column, by_name) for column in shelf] for shelf in planned]
            names = [panel.name for shelf in pile for column in shelf for panel in column.panels]
            lines = lines_of_pile(pile, self._width)
            is_only_page = len(self._piles) == 1 and len(lines) <= self._rows
            parts = [lines] if is_only_page else _cut_to_height(lines, self._rows - 1)
            pages += [SheetPage(names, part) for part in parts]
        return pages

    def _as_planned(self, panels: Sequence[TextPanel]) -> list[TextPanel]:
        return [panel if self.has_notes else panel.without_notes() for panel in panels]


def _with_panels(column: Column, by_name: dict[str, TextPanel]) -> Column:
    return column._replace(panels=[by_name[panel.name] for panel in column.panels])


def _with_height(panel: TextPanel, height: int) -> TextPanel:
    def draw(width: int) -> list[Text]:
        lines = panel.draw(width)
        return [*lines, *[Text()] * (height - len(lines))]

    return TextPanel(panel.name, panel.least_width, draw)


def _piles(panels: Sequence[TextPanel], width: int, rows: int) -> list[list[Shelf]]:
    """A pile for each page. A panel that is too tall has a page to itself."""
    whole = _tight_pile(panels, width, rows)
    if height_of(whole) <= rows:
        return [whole]
    pages: list[list[TextPanel]] = []
    for panel in panels:
        for page in pages:
            if height_of(lowest_pile([*page, panel], width)) < rows:
                page.append(panel)
                break
        else:
            pages.append([panel])
    return [lowest_pile(page, width) for page in pages]


def _tight_pile(panels: Sequence[TextPanel], width: int, rows: int) -> list[Shelf]:
    """The usual pile, unless it is too tall and the panels fit as two piles, one above the other."""
    usual = lowest_pile(panels, width)
    least_area = sum(panel.least_width * len(panel.draw(width)) for panel in panels)
    if height_of(usual) <= rows or len(panels) > _MOST_TO_SPLIT or least_area > rows * width:
        return usual
    first, *others = panels
    for count in range(len(others)):
        for above in combinations(others, count):
            upper = lowest_pile([first, *above], width)
            below = [panel for panel in others if panel not in above]
            if height_of(upper) + max(len(panel.draw(width)) for panel in below) > rows:
                continue
            pile = upper + lowest_pile(below, width)
            if height_of(pile) <= rows:
                return pile
    return usual


def _cut_to_height(lines: Sequence[Text], rows: int) -> list[list[Text]]:
    """A page that is too tall, in parts that each start with its first line."""
    if len(lines) <= rows:
        return [list(lines)]
    heading, body = (lines[:1], lines[1:]) if rows > _LEAST_BODY_ROWS else ([], lines)
    body_rows = max(1, rows - len(heading))
    return [[*heading, *body[start : start + body_rows]] for start in range(0, len(body), body_rows)]
