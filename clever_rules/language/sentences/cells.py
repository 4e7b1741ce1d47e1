"""Sets of cells and tracks, as a player would point them out."""

from collections.abc import Sequence
from itertools import pairwise

from ..grid import Grid
from .english import listing, numbered, spelled
from .names import group_name

_DIRECTIONS = {
    (0, 1): "from left to right",
    (0, -1): "from right to left",
    (1, 0): "from top to bottom",
    (-1, 0): "from bottom to top",
}


def named_cells(grid: Grid, text: str | None) -> str:
    """The cells that a text selects, by the name of a group where the text uses one."""
    cells, words = grid.select(text), (text or "").lower().replace(",", " ").split()
    noun = "cell" if len(cells) == 1 else "cells"
    if len(words) == 1 and words[0] in grid.groups:
        return f"the {group_name(grid.area, words[0])} {noun}"
    if words[-2:-1] == ["in"] and words[2:]:
        return f"the {group_name(grid.area, words[-1])} {noun} of {named_cells(grid, ' '.join(words[:-2]))}"
    return place(grid, cells)


def place(grid: Grid, cells: Sequence[int]) -> str:
    """Where some cells lie, whatever their order."""
    chosen = set(cells)
    rows, columns = sorted({grid.row(cell) for cell in cells}), sorted({grid.column(cell) for cell in cells})
    if not cells:
        return "no cell"
    if len(chosen) == len(grid.cells):
        return "the whole area"
    if grid.rows == 1:
        return numbered("cell", columns)
    if len(chosen) == 1:
        return f"the cell in row {rows[0]}, column {columns[0]}"
    if chosen == {cell for cell in grid.cells if grid.row(cell) in rows}:
        return numbered("row", rows)
    if chosen == {cell for cell in grid.cells if grid.column(cell) in columns}:
        return numbered("column", columns)
    if len(columns) == 1:
        return f"{numbered('row', rows)} of column {columns[0]}"
    if grid.rows == grid.columns == len(chosen):
        if all(grid.row(cell) == grid.column(cell) for cell in cells):
            return "the diagonal from top left to bottom right"
        if all(grid.row(cell) + grid.column(cell) == grid.rows + 1 for cell in cells):
            return "the diagonal from top right to bottom left"
    lines = [column for column in columns if {cell for cell in grid.cells if grid.column(cell) == column} <= chosen]
    if lines and (rest := [cell for cell in cells if grid.column(cell) not in lines]):
        return f"all of {numbered('column', lines)} and {place(grid, rest)}"
    alike: dict[str, list[int]] = {}
    for row in rows:
        in_row = sorted(grid.column(cell) for cell in chosen if grid.row(cell) == row)
        alike.setdefault(numbered("column", in_row), []).append(row)
    return listing(f"{columns} of {numbered('row', rows)}" for columns, rows in alike.items())


def direction(grid: Grid, cells: Sequence[int]) -> str | None:
    """The way that cells run, if they lie in order on one line."""
    steps = {
        (_sign(grid.row(after) - grid.row(cell)), _sign(grid.column(after) - grid.column(cell)))
        for cell, after in pairwise(cells)
    }
    return _DIRECTIONS.get(steps.pop()) if len(steps) == 1 else None


def order(grid: Grid, cells: Sequence[int]) -> str:
    """The order of any cells."""
    if line := direction(grid, cells):
        return line
    if list(cells) == sorted(cells):
        return "in reading order"
    legs: list[list[int]] = []
    for cell in cells:
        if legs and direction(grid, [*legs[-1][-2:], cell]):
            legs[-1].append(cell)
        else:
            legs.append([cell])
    told = (f"{place(grid, leg)} {direction(grid, leg) or ''}".strip() for leg in legs)
    return "in this order: " + ", then ".join(told)


def shape(grid: Grid) -> str:
    """As in "three rows of six cells"."""
    if len(grid.cells) < grid.rows * grid.columns:
        return (
            f"{spelled(len(grid.cells), 'cell')} in {spelled(grid.rows, 'row')} and {spelled(grid.columns, 'column')}"
        )
    return f"{spelled(grid.rows, 'row')} of {spelled(grid.columns, 'cell')}"


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
