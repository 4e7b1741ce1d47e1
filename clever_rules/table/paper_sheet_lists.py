"""The cells that are meant where a paper sheet's file lists marks without naming their cells.

A list can often be laid on the cells in more than one manner. The likeliest always comes first.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..engine.door import Area
from ..language.grid import Grid
from .paper_sheet_values import Mark

Cells = Sequence[int | None]
"""A cell of the grid for each item of a list. None is a gap, where the item has to be blank."""


def track_of(area: Area) -> list[int]:
    """The cells to fill along the area's first way, if that is a track."""
    way = area.ways[0]
    return [spot.cell - area.first_cell for spot in way.spots] if way.track else []


def places_in_area(area: Area, grid: Grid, marks: Sequence[Mark | None]) -> Iterator[Cells]:
    """A list for a whole area goes along its first track, or else through its cells or regions in reading order."""
    in_order = track_of(area) or list(grid.regions)
    if len(marks) <= len(in_order):
        yield in_order
    has_regions = len(grid.regions) < len(grid.cells)
    if not has_regions or len(marks) > len(grid.regions):
        yield from places_among(area, grid, grid.cells, marks)
    if area.ways[0].track:
        whole_track = [cell - area.first_cell for cell in area.ways[0].track]
        if not has_regions and _fits(grid, whole_track, marks):
            yield whole_track


def places_among(area: Area, grid: Grid, cells: Sequence[int], marks: Sequence[Mark | None]) -> Iterator[Cells]:
    """A list for some cells, such as a row. It may leave out the gaps, and the cells that are filled from the start."""
    free_cells = [cell for cell in cells if cell not in grid.start]
    with_gaps = [places for places in _with_gaps(grid, cells) if len(places) == len(marks)]
    whole = [places for places in (cells, *with_gaps, free_cells) if len(places) == len(marks)]
    partial = [*_stretches(area, grid, cells, marks), *_stretches(area, grid, free_cells, marks)]
    partial.sort(key=lambda places: not _repeats_a_start_mark(grid, places, marks))
    yield from (places for places in (*whole, *partial) if _fits(grid, places, marks))


def _with_gaps(grid: Grid, cells: Sequence[int]) -> Iterator[Cells]:
    """Some cells with the gaps between them, and then with all gaps of their rows."""
    if not cells:
        return
    row_start = (grid.row(cells[0]) - 1) * grid.columns
    row_end = grid.row(cells[-1]) * grid.columns
    existing = set(grid.cells)
    for span in (range(cells[0], cells[-1] + 1), range(row_start, row_end)):
        if [cell for cell in span if cell in existing] == list(cells):
            yield [cell if cell in existing else None for cell in span]


def _stretches(area: Area, grid: Grid, cells: Sequence[int], marks: Sequence[Mark | None]) -> Iterator[Cells]:
    """A short list starts in the first cell. In a row where a track starts elsewhere, it may lie around that start."""
    if len(marks) >= len(cells):
        return
    yield cells[: len(marks)]
    is_one_row = grid.row(cells[0]) == grid.row(cells[-1])
    if not is_one_row or not marks or marks[0] is None:  # blanks in front are there to count off the cells
        return
    starts = {way.spots[0].cell - area.first_cell for way in area.ways if way.track and way.spots}
    for first in range(1, len(cells) - len(marks) + 1):
        stretch = cells[first : first + len(marks)]
        if not starts.isdisjoint(stretch):
            yield stretch


def _fits(grid: Grid, places: Cells, marks: Sequence[Mark | None]) -> bool:
    """Whether a list leaves each gap blank, and agrees with the marks that are there from the start.

    A circle that is there from the start may have been crossed since.
    """
    if len(marks) > len(places):
        return False
    for cell, mark in zip(places, marks, strict=False):
        if mark is None:
            continue
        if cell is None or (grid.start.get(cell, mark) != mark and grid.start[cell] != "circle"):
            return False
    return True


def _repeats_a_start_mark(grid: Grid, places: Cells, marks: Sequence[Mark | None]) -> bool:
    return any(cell in grid.start and mark is not None for cell, mark in zip(places, marks, strict=False))


def places_by_print(grid: Grid, line: Sequence[int], numbers: Sequence[int]) -> Iterator[Cells]:
    """Each way to find some numbers, in their order, among those that are printed along a line of cells."""
    printed = [grid.shown("printed", cell) for cell in line]
    chosen = _earliest(printed, numbers, 0)
    while chosen is not None:
        yield [line[index] for index in chosen]
        chosen = _next_choice(printed, numbers, chosen)


def _earliest(printed: Sequence[int | None], numbers: Sequence[int], start: int) -> list[int] | None:
    """The first indexes from some start on at which some numbers are printed in their order, if there are any."""
    found = []
    for number in numbers:
        try:
            found.append(printed.index(number, start))
        except ValueError:
            return None
        start = found[-1] + 1
    return found


def _next_choice(printed: Sequence[int | None], numbers: Sequence[int], chosen: list[int]) -> list[int] | None:
    """Move the last number that can be moved further along the line."""
    for kept in reversed(range(len(chosen))):
        if rest := _earliest(printed, numbers[kept:], chosen[kept] + 1):
            return chosen[:kept] + rest
    return None


def places_if_certain(grid: Grid, cells: Sequence[int], numbers: Sequence[int]) -> Cells | None:
    """The cells with some printed numbers, in any order, if each number is listed as often as it is printed."""
    by_number: dict[int | None, list[int]] = {}
    for cell in cells:
        by_number.setdefault(grid.shown("printed", cell), []).append(cell)
    if any(len(by_number.get(number, ())) != count for number, count in Counter(numbers).items()):
        return None
    return [by_number[number].pop(0) for number in numbers]
