"""Sets of cells and tracks, as a player would point them out."""

from collections.abc import Sequence
from itertools import pairwise

from ..grid import Grid
from .english import listing, numbered, ordinal, spelled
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
        noun = line[0] if cells[1:] and (line := line_of(grid, cells)) else noun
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
    if chosen <= set(grid.names):
        return f"the cell{'s' * (len(chosen) > 1)} {listing(f'“{cell_title(grid, cell)}”' for cell in sorted(chosen))}"
    if grid.rows == 1:
        return _in_row(grid, sorted(chosen))
    if len(chosen) == 1:
        return f"the cell in {_spot(grid, cells[0])}"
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
    ordered = sorted(chosen)
    steps = {
        (grid.row(after) - grid.row(cell), grid.column(after) - grid.column(cell)) for cell, after in pairwise(ordered)
    }
    if steps in ({(1, 1)}, {(1, -1)}) and ordered[2:]:
        return f"the diagonal from {_spot(grid, ordered[0])} to {_spot(grid, ordered[-1])}"
    if len(chosen) == len(rows):
        return f"the cells in {listing(f'({_spot(grid, cell)})' for cell in ordered)}"
    lines = [column for column in columns if {cell for cell in grid.cells if grid.column(cell) == column} <= chosen]
    if lines and (rest := [cell for cell in cells if grid.column(cell) not in lines]):
        return f"all of {numbered('column', lines)} and {place(grid, rest)}"
    alike: dict[str, list[int]] = {}
    for row in rows:
        in_row = sorted(grid.column(cell) for cell in chosen if grid.row(cell) == row)
        alike.setdefault(numbered("column", in_row), []).append(row)
    return listing(f"{columns} of {numbered('row', rows)}" for columns, rows in alike.items())


def cell_title(grid: Grid, cell: int) -> str:
    return grid.names[cell].replace("_", " ")


def _spot(grid: Grid, cell: int) -> str:
    return f"row {grid.row(cell)}, column {grid.column(cell)}"


def _in_row(grid: Grid, cells: list[int]) -> str:
    """Cells of an area with one row, whose picture gives them no numbers."""
    places, count = [grid.cells.index(cell) + 1 for cell in cells], len(grid.cells)
    if places == [count]:
        return "the last cell"
    if cells[1:] and (side := beside_start(grid, cells)):
        return f"the cells {side}"
    if cells[1:] and places in (list(range(1, len(cells) + 1)), list(range(count - len(cells) + 1, count + 1))):
        return f"the {'first' if places[0] == 1 else 'last'} {spelled(len(cells), 'cell')}"
    if cells[2:] and places[-1] - places[0] == len(cells) - 1:
        return f"the {ordinal(places[0])} to {ordinal(places[-1])} cells"
    return f"the {listing(map(ordinal, places))} cell{'s' * (len(cells) > 1)}"


def beside_start(grid: Grid, cells: Sequence[int]) -> str | None:
    """As in "to the left of the printed 7", for all the cells on one side of the only one that starts filled."""
    if grid.rows == 1 and len(grid.start) == 1:
        ((start, mark),) = grid.start.items()
        for side, is_there in (("left", start.__gt__), ("right", start.__lt__)):
            if set(cells) == set(filter(is_there, grid.cells)):
                return f"to the {side} of the printed {mark}"
    return None


def line_of(grid: Grid, cells: Sequence[int]) -> tuple[str, int] | None:
    """The row or the column that some cells make up."""
    for kind, number_of in (("row", grid.row), ("column", grid.column)) if min(grid.rows, grid.columns) > 1 else ():
        if cells and set(cells) == {cell for cell in grid.cells if number_of(cell) == number_of(cells[0])}:
            return (kind, number_of(cells[0]))
    return None


def is_one_thing(grid: Grid, text: str | None) -> bool:
    """Whether the cells that a text selects are called by a name in the singular."""
    return not any(word in ("cells", "rows", "columns") for word in named_cells(grid, text).split())


def spot(grid: Grid, cell: int, area: str) -> str:
    """One cell together with its area's name, by the number that it shows where that tells it from the others."""
    if cell in grid.names:
        return place(grid, [cell])
    printed = grid.shown("printed", cell)
    alike = [other for other in grid.cells if printed is not None and grid.shown("printed", other) == printed]
    if len(alike) == 1:
        return f"the {printed} in {area}"
    if grid.rows == 1:
        return f"{place(grid, [cell])} of {area}"
    if [grid.row(other) for other in alike].count(grid.row(cell)) == 1:
        return f"the {printed} in row {grid.row(cell)} of {area}"
    return f"{_spot(grid, cell)} of {area}"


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
