"""Can an area score below zero?"""

from .. import ranges
from ..definition import Definition
from ..grid import Grid
from ..list_ranges import ListRange, Possible
from ..model import ATTRIBUTES
from ..ranges import Range
from .answer import Answer
from .numbers import EntryNumbers
from .possible import range_of


def can_an_area_be_negative(definition: Definition) -> Answer:
    """Whether the score of some area can be below 0. The answer is never a sure yes."""
    numbers = EntryNumbers(definition)
    if any(_has_negative_term(definition, area, numbers) for area in definition.rules.areas):
        return Answer.CANNOT_TELL
    return Answer.NO


def _has_negative_term(definition: Definition, area: str, numbers: EntryNumbers) -> bool:
    grid = definition.grids[area]
    words = _figures_of(grid) | _words_for_written_numbers(grid, _written_in(definition, area, numbers))
    for name, term in grid.area.score.items():
        figures = [*(term.by_count or ()), *(term.by_number or {}).values()]
        if isinstance(term.points, list):
            figures += term.points
        elif points := definition.expressions.get(("areas", area, "score", name, "points")):
            figures.append(range_of(definition, numbers.sizes, points, words, area).lowest)
        if any(figure < 0 for figure in figures):
            return True
    return False


def _written_in(definition: Definition, area: str, numbers: EntryNumbers) -> Range:
    """What the cells of an area can hold, with 0 for one that has no number."""
    grid = definition.grids[area]
    words = _figures_of(grid) | {"number": numbers.entering(area)}
    written = [ranges.one_of([0, *(mark for mark in grid.start.values() if isinstance(mark, int))])]
    for way in grid.area.ways:
        if formula := definition.expressions.get(("areas", area, "ways", way, "write")):
            written.append(range_of(definition, numbers.sizes, formula, words, area))
    return ranges.union(written)


def _figures_of(grid: Grid) -> dict[str, Possible]:
    """The ranges of the words that read what is printed at a cell. Where no cell is marked, they give 0."""
    lines = {"row": ranges.between(0, grid.rows), "column": ranges.between(0, grid.columns)}
    printed = {figure: ranges.one_of([0, *(grid.figure(figure, cell) for cell in grid.cells)]) for figure in ATTRIBUTES}
    return {
        f"{owner}.{figure}": values
        for owner in ("cell", "first", "last")
        for figure, values in (lines | printed).items()
    }


def _words_for_written_numbers(grid: Grid, written: Range) -> dict[str, Possible]:
    cells = len(grid.cells)
    words: dict[str, Possible] = {f"{owner}.written": written for owner in ("cell", "first", "last")}
    words["numbers"] = ListRange(maybe=(written,) * cells)
    words["total"] = ranges.between(cells * written.lowest, cells * written.highest)
    return words
