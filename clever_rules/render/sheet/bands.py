"""Cuts a wide area into bands of columns, which are printed one below the other."""

from collections import defaultdict
from math import ceil
from typing import NamedTuple

from ...layout.data_types import AreaLayout, CellLayout

MOST_COLUMNS = 20
"""A wider area always continues in another band."""


class GridLine(NamedTuple):
    """One printed line of cells."""

    band: int  # from 0
    row: int  # from 1


class Bands:
    """An area in `count` bands of as many `columns` each, but for the last. `cells_in` has the cells of each line."""

    def __init__(self, area: AreaLayout, most_columns: int) -> None:
        self.count = ceil(area["columns"] / most_columns)
        self.columns = ceil(area["columns"] / self.count)
        self.cells_in: defaultdict[GridLine, list[CellLayout]] = defaultdict(list)
        self._lines = {}
        for cell in area["cells"]:
            line = GridLine(band=(cell["column"] - 1) // self.columns, row=cell["row"])
            self.cells_in[line].append(cell)
            self._lines[cell["label"]] = line

    def line_of(self, cell: CellLayout) -> GridLine:
        return self._lines[cell["label"]]

    def column_of(self, cell: CellLayout) -> int:
        """A cell's column within its band, from 0."""
        return (cell["column"] - 1) % self.columns


def printed_headings(area: AreaLayout, lines: str) -> list[str]:
    """What the rules call each of the "rows" or the "columns": its title, or its number where they count it."""
    titles = area["row_titles"] if lines == "rows" else area["column_titles"]
    if titles or lines not in area["numbered"]:
        return titles
    count = area["rows"] if lines == "rows" else area["columns"]
    return [str(number) for number in range(1, count + 1)]
