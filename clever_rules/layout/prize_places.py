"""Where a prize belongs on the printed sheet, which follows from the shape that its cells form."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from ..language.grid import Grid
from .data_types import Place

DIRECTIONS = {(0, 1): "right", (0, -1): "left", (1, 0): "down", (-1, 0): "up"}
"""The name of each offset, in rows and columns, from a cell to one with which it shares an edge."""

_DOWN_RIGHT = (1, 1)
_DOWN_LEFT = (1, -1)


def cell_labels(grid: Grid, cells: Sequence[int]) -> list[str]:
    return [grid.label(cell) for cell in cells]


def offsets_along(grid: Grid, cells: Sequence[int]) -> set[tuple[int, int]]:
    """How many rows and columns lie between each cell and the next."""
    return {
        (grid.row(after) - grid.row(before), grid.column(after) - grid.column(before))
        for before, after in pairwise(cells)
    }


def prize_place(grid: Grid, cells: Sequence[int], written_as: str | None) -> Place:
    """The place of the prize for a set of cells. The author may have `written_as` a "row" or a "column"."""
    if written_as == "row":
        return "row"
    if written_as == "column" and grid.rows > 1:
        return "column"
    if len(cells) == 1:
        return "cell"
    offsets = offsets_along(grid, sorted(cells))
    if len(cells) == 2 and offsets.issubset(DIRECTIONS):
        return "between"
    if _is_whole_line(grid, cells, grid.row):
        return "row"
    if _is_whole_line(grid, cells, grid.column):
        return "column"
    if offsets in ({_DOWN_RIGHT}, {_DOWN_LEFT}):
        return "diagonal"
    return "group"


def _is_whole_line(grid: Grid, cells: Sequence[int], line_of: Callable[[int], int]) -> bool:
    """Whether some cells are all those of one row, or of one column."""
    lines = {line_of(cell) for cell in cells}
    if len(lines) != 1:
        return False
    return len(cells) == sum(line_of(cell) in lines for cell in grid.cells)
