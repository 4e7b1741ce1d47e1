"""Sets of cells and tracks, as a player would point them out."""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from ..language.definition import Definition
from ..language.grid import Grid
from ..language.model import Group
from .english import listing, noun_for, ordinal, runs, spelled
from .nouns import group_name

RIGHTWARDS = "from left to right"
LEFTWARDS = "from right to left"
DOWNWARDS = "from top to bottom"
UPWARDS = "from bottom to top"
_DIRECTIONS = {(0, 1): RIGHTWARDS, (0, -1): LEFTWARDS, (1, 0): DOWNWARDS, (-1, 0): UPWARDS}  # by (down, right)


class GridLine(NamedTuple):
    """A whole row or column. `kind` is "row" or "column"."""

    kind: str
    number: int


class _NounPhrase(NamedTuple):
    text: str
    is_plural: bool = False


# Cells that a ruleset selects with a text, such as "r1 in corners"


def named_cells(grid: Grid, selection: str | None) -> str:
    """The cells that a text selects, by the name of a group where the text uses one."""
    return _selected(grid, selection).text


def is_one_thing(grid: Grid, selection: str | None) -> bool:
    """Whether the cells that a text selects are called by a name in the singular."""
    return not _selected(grid, selection).is_plural


def _selected(grid: Grid, selection: str | None) -> _NounPhrase:
    cells = grid.select(selection)
    is_plural = len(cells) != 1
    noun = noun_for(len(cells), "cell")
    match (selection or "").lower().replace(",", " ").split():
        case [group] if group in grid.groups:
            title = group_name(grid.area, group)
            if is_plural and (line := line_of(grid, cells)):
                if is_known_by_its_line(grid, group):
                    return _located(grid, cells)
                return _NounPhrase(f"the {title} {line.kind}")
            return _NounPhrase(f"the {title} {noun}", is_plural)
        case [*outer_words, "in", group] if outer_words:
            outer = _selected(grid, " ".join(outer_words))
            text = f"the {group_name(grid.area, group)} {noun} of {outer.text}"
            return _NounPhrase(text, is_plural or outer.is_plural)
    return _located(grid, cells)


# Cells by where they lie


def cells_by_position(grid: Grid, cells: Sequence[int]) -> str:
    """Where some cells lie, whatever their order."""
    return _located(grid, cells).text


def _located(grid: Grid, unordered: Sequence[int]) -> _NounPhrase:
    cells = sorted(set(unordered))
    if not cells:
        return _NounPhrase("no cell")
    if len(cells) == len(grid.cells):
        return _NounPhrase("the whole area")
    if all(cell in grid.names for cell in cells):
        titles = listing(f"“{cell_title(grid, cell)}”" for cell in cells)
        return _NounPhrase(f"the {noun_for(len(cells), 'cell')} {titles}", len(cells) > 1)
    if has_coordinates(grid):
        return (len(cells) > 1 and _as_whole_lines(grid, cells)) or _by_coordinates(grid, cells)
    if grid.rows == 1 and not grid.area.column_titles:
        return _NounPhrase(_in_the_only_row(grid, cells), len(cells) > 1)
    if len(cells) == 1 and grid.rows > 1:
        return _NounPhrase(f"the cell in {_row_and_column(grid, cells[0])}")
    as_one_shape = _as_whole_lines(grid, cells) or _as_part_of_a_column(grid, cells) or _as_diagonal(grid, cells)
    return as_one_shape or _as_scattered(grid, cells)


def _rows_of(grid: Grid, cells: Sequence[int]) -> list[int]:
    return sorted({grid.row(cell) for cell in cells})


def _columns_of(grid: Grid, cells: Sequence[int]) -> list[int]:
    return sorted({grid.column(cell) for cell in cells})


def _in_rows(grid: Grid, rows: Sequence[int]) -> set[int]:
    return {cell for cell in grid.cells if grid.row(cell) in rows}


def _in_columns(grid: Grid, columns: Sequence[int]) -> set[int]:
    return {cell for cell in grid.cells if grid.column(cell) in columns}


def _as_whole_lines(grid: Grid, cells: list[int]) -> _NounPhrase | None:
    rows = _rows_of(grid, cells)
    columns = _columns_of(grid, cells)
    if set(cells) == _in_rows(grid, rows):
        return _NounPhrase(rows_name(grid, rows), len(rows) > 1)
    if set(cells) == _in_columns(grid, columns):
        return _NounPhrase(lines_name(grid, "column", columns), len(columns) > 1)
    return None


def _as_part_of_a_column(grid: Grid, cells: list[int]) -> _NounPhrase | None:
    columns = _columns_of(grid, cells)
    if len(columns) > 1:
        return None
    rows = rows_name(grid, _rows_of(grid, cells))
    return _NounPhrase(f"{rows} of {lines_name(grid, 'column', columns)}", is_plural=True)


def _by_coordinates(grid: Grid, cells: list[int]) -> _NounPhrase:
    return _NounPhrase(listing(coordinates(grid, cell) for cell in cells), len(cells) > 1)


def _as_diagonal(grid: Grid, cells: list[int]) -> _NounPhrase | None:
    if grid.rows == grid.columns == len(cells):
        if all(grid.row(cell) == grid.column(cell) for cell in cells):
            return _NounPhrase("the diagonal from top left to bottom right")
        if all(grid.row(cell) + grid.column(cell) == grid.rows + 1 for cell in cells):
            return _NounPhrase("the diagonal from top right to bottom left")
    is_diagonal = _offsets(grid, cells) in ({(1, 1)}, {(1, -1)})
    if is_diagonal and len(cells) > 2:
        return _NounPhrase(f"the diagonal from {_row_and_column(grid, cells[0])} to {_row_and_column(grid, cells[-1])}")
    return None


def _as_scattered(grid: Grid, cells: list[int]) -> _NounPhrase:
    """Cells that make no simple shape."""
    rows = _rows_of(grid, cells)
    if len(cells) == len(rows) and not _row_titles(grid):
        positions = listing(f"({_row_and_column(grid, cell)})" for cell in cells)
        return _NounPhrase(f"the cells in {positions}", is_plural=True)

    whole_columns = [column for column in _columns_of(grid, cells) if _in_columns(grid, [column]) <= set(cells)]
    other_cells = [cell for cell in cells if grid.column(cell) not in whole_columns]
    if whole_columns and other_cells:
        rest = _located(grid, other_cells)
        text = f"all of {lines_name(grid, 'column', whole_columns)} and {rest.text}"
        return _NounPhrase(text, len(whole_columns) > 1 or rest.is_plural)

    rows_by_columns: dict[str, list[int]] = {}
    for row in rows:
        columns = [grid.column(cell) for cell in cells if grid.row(cell) == row]
        rows_by_columns.setdefault(lines_name(grid, "column", columns), []).append(row)
    text = listing(f"{columns} of {rows_name(grid, alike)}" for columns, alike in rows_by_columns.items())
    return _NounPhrase(text, is_plural=True)


def _in_the_only_row(grid: Grid, cells: list[int]) -> str:
    """Cells of an area with one row, whose picture gives them no numbers."""
    positions = [grid.cells.index(cell) + 1 for cell in cells]
    first, last = positions[0], positions[-1]
    reaches_the_end = last == len(grid.cells)
    if len(cells) == 1:
        return "the last cell" if reaches_the_end else f"the {ordinal(first)} cell"
    if side := beside_start(grid, cells):
        return f"the cells {side}"
    is_unbroken = last - first == len(cells) - 1
    if is_unbroken and first == 1:
        return f"the first {spelled(len(cells), 'cell')}"
    if is_unbroken and reaches_the_end:
        return f"the last {spelled(len(cells), 'cell')}"
    if is_unbroken and len(cells) > 2:
        return f"the {ordinal(first)} to {ordinal(last)} cells"
    return f"the {listing(map(ordinal, positions))} cells"


def beside_start(grid: Grid, cells: Sequence[int]) -> str | None:
    """As in "to the left of the printed 7", for all the cells on one side of the only one that starts filled."""
    if grid.rows != 1 or len(grid.start) != 1:
        return None
    ((start, mark),) = grid.start.items()
    if set(cells) == {cell for cell in grid.cells if cell < start}:
        return f"to the left of the printed {mark}"
    if set(cells) == {cell for cell in grid.cells if cell > start}:
        return f"to the right of the printed {mark}"
    return None


def line_of(grid: Grid, cells: Sequence[int]) -> GridLine | None:
    """The row or the column that some cells make up, in an area that has several of both."""
    if not cells or grid.rows == 1 or grid.columns == 1:
        return None
    row = grid.row(cells[0])
    if set(cells) == _in_rows(grid, [row]):
        return GridLine("row", row)
    column = grid.column(cells[0])
    if set(cells) == _in_columns(grid, [column]):
        return GridLine("column", column)
    return None


def rows_name(grid: Grid, rows: Sequence[int]) -> str:
    """As in "rows 1 and 2", or "the red row" where the sheet tells its rows apart by their colors."""
    if titles := _row_titles(grid):
        return f"the {listing(titles[row] for row in rows)} {noun_for(len(rows), 'row')}"
    return lines_name(grid, "row", rows)


def lines_name(grid: Grid, kind: str, numbers: Sequence[int]) -> str:
    """Some rows or columns by what the sheet prints at them, as in "columns 1 to 3" or "columns A and O"."""
    return f"{noun_for(len(numbers), kind)} {runs(numbers, called=lambda number: line_title(grid, kind, number))}"


def line_title(grid: Grid, kind: str, number: int) -> str:
    """What the sheet prints at a row or a column, or else its number."""
    titles = _printed_titles(grid, kind)
    return titles[number - 1] if 0 < number <= len(titles) else str(number)


def _printed_titles(grid: Grid, kind: str) -> list[str]:
    return (grid.area.row_titles if kind == "row" else grid.area.column_titles) or []


def is_known_by_its_line(grid: Grid, group: str) -> bool:
    """Whether a group is a row or a column that has a title on the sheet, and no color."""
    line = line_of(grid, grid.groups[group])
    return line is not None and bool(_printed_titles(grid, line.kind)) and not is_tinted(grid, group)


def _row_titles(grid: Grid) -> dict[int, str]:
    """The title of each row by its number, if each is a tinted group. Otherwise empty."""
    titles = {}
    for name, cells in grid.groups.items():
        line = line_of(grid, cells) if is_tinted(grid, name) else None
        if line and line.kind == "row":
            titles[line.number] = group_name(grid.area, name)
    return titles if len(titles) == grid.rows and not grid.area.row_titles else {}


def is_tinted(grid: Grid, name: str) -> bool:
    """Whether the picture shows a group by its color."""
    group = grid.area.groups[name]
    return isinstance(group, Group) and group.color is not None


def kind_of_sets(grid: Grid, sets: Sequence[Sequence[int]]) -> str:
    """Gives "row", "column" or "color", if some sets of cells are all those of an area. Otherwise empty."""
    wanted = sorted(map(sorted, sets))
    by_kind = {
        "row": [_in_rows(grid, [row]) for row in _rows_of(grid, grid.cells)],
        "column": [_in_columns(grid, [column]) for column in _columns_of(grid, grid.cells)],
        "color": [set(cells) for name, cells in grid.groups.items() if is_tinted(grid, name)],
    }
    return next((kind for kind, all_sets in by_kind.items() if sorted(map(sorted, all_sets)) == wanted), "")


# One cell


def cell_title(grid: Grid, cell: int) -> str:
    """The title of a cell that has a name."""
    return grid.names[cell].replace("_", " ")


def have_unique_names(definition: Definition, area: str, cells: Sequence[int]) -> bool:
    """Whether each of some cells has a name that no cell of another area has."""
    names = definition.grids[area].names
    return all(cell in names and names[cell] not in definition.names.areas_sharing for cell in cells)


def is_lettered(titles: Sequence[str]) -> bool:
    """Whether some titles are capital letters that follow one another."""
    return bool(titles) and all(len(title) == 1 for title in titles) and "".join(titles) in ascii_uppercase


def is_numbered(titles: Sequence[str]) -> bool:
    """Whether some titles count from 1."""
    return bool(titles) and all(title == str(number) for number, title in enumerate(titles, start=1))


def has_coordinates(grid: Grid) -> bool:
    """Whether the sheet prints a letter at each column and a number at each row."""
    return is_lettered(_printed_titles(grid, "column")) and is_numbered(_printed_titles(grid, "row"))


def coordinates(grid: Grid, cell: int) -> str:
    """As in "H4"."""
    return line_title(grid, "column", grid.column(cell)) + line_title(grid, "row", grid.row(cell))


def _row_and_column(grid: Grid, cell: int) -> str:
    if has_coordinates(grid):
        return coordinates(grid, cell)
    row, column = rows_name(grid, [grid.row(cell)]), lines_name(grid, "column", [grid.column(cell)])
    return f"{column} of {row}" if _row_titles(grid) else f"{row}, {column}"


def unique_number(grid: Grid, cell: int) -> int | None:
    """The number printed in a cell that has no name, if no other cell of its area shows it."""
    printed = grid.shown("printed", cell)
    is_unique = sum(grid.shown("printed", other) == printed for other in grid.cells) == 1
    return printed if is_unique and cell not in grid.names else None


def cell_in_area(grid: Grid, cell: int, area: str) -> str:
    """One cell, by the number that it shows where that tells it from the others. `area` may be empty."""
    of_area = f" of {area}" if area else ""
    if cell in grid.names:
        return cells_by_position(grid, [cell]) + of_area
    printed = grid.shown("printed", cell)
    showing_the_same = []
    if printed is not None:
        showing_the_same = [other for other in grid.cells if grid.shown("printed", other) == printed]
    if unique_number(grid, cell) is not None:
        return f"the {printed} in {area}" if area else f"the {printed}"
    if grid.rows == 1:
        return cells_by_position(grid, [cell]) + of_area
    row = grid.row(cell)
    if sum(grid.row(other) == row for other in showing_the_same) == 1:
        return f"the {printed} in {rows_name(grid, [row])}{of_area}"
    return f"{_row_and_column(grid, cell)}{of_area}"


# Tracks


def _offsets(grid: Grid, cells: Sequence[int]) -> set[tuple[int, int]]:
    """How far down and how far to the right it is from each cell to the next."""
    return {
        (grid.row(after) - grid.row(cell), grid.column(after) - grid.column(cell)) for cell, after in pairwise(cells)
    }


def _sign(number: int) -> int:
    return max(-1, min(number, 1))


def direction(grid: Grid, cells: Sequence[int]) -> str | None:
    """The way that cells run, if they lie in order on one row or column."""
    headings = {(_sign(down), _sign(right)) for down, right in _offsets(grid, cells)}
    return _DIRECTIONS.get(headings.pop()) if len(headings) == 1 else None


def cell_order(grid: Grid, cells: Sequence[int]) -> str:
    """The order of any cells, as in "from left to right"."""
    if straight := direction(grid, cells):
        return straight
    if list(cells) == sorted(cells):
        return "in reading order"
    stretches = []
    for stretch in _straight_stretches(grid, cells):
        where = cells_by_position(grid, stretch)
        heading = direction(grid, stretch)
        stretches.append(f"{where} {heading}" if heading else where)
    return "in this order: " + ", then ".join(stretches)


def _straight_stretches(grid: Grid, track: Sequence[int]) -> list[list[int]]:
    """A winding track, cut wherever it turns."""
    stretches: list[list[int]] = []
    for cell in track:
        last_two = stretches[-1][-2:] if stretches else []
        if direction(grid, [*last_two, cell]):
            stretches[-1].append(cell)
        else:
            stretches.append([cell])
    return stretches


# A whole area


def has_gaps(grid: Grid) -> bool:
    return len(grid.cells) < grid.rows * grid.columns


def shape(grid: Grid) -> str:
    """As in "three rows of six cells"."""
    rows = spelled(grid.rows, "row")
    if grid.names and 1 in (grid.rows, grid.columns):  # the sheet lists those one below the other
        return spelled(len(grid.cells), "cell")
    if has_gaps(grid):
        return f"{spelled(len(grid.cells), 'cell')} in {rows} and {spelled(grid.columns, 'column')}"
    return f"{rows} of {spelled(grid.columns, 'cell')}"
