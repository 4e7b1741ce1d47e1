"""Reads the marks of one area of a position, and sees that they fit it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from ...errors import RulesetError
from ...language import limits, ranges
from ...language.analysis.numbers import EntryNumbers
from ...language.analysis.reads import topics_of
from ...language.definition import Definition
from ...language.faults import Fault
from ...language.grid import Grid
from ...language.ranges import Range
from ...language.topics import Topic
from .. import fields
from ..compiler.areas import mark_code
from ..machine.accessors import seat_slot
from ..machine.entries import first_gap
from ..machine.expressions import evaluate
from ..machine.marking import put_mark
from ..machine.records import Area, Spot, Way
from ..machine.state import Machine

Mark = int | str

_LONGEST_KEY = 2000


def read_area(machine: Machine, area: Area, given: object) -> None:
    """Mark the selected sheet from a mapping of cells to marks, a text or list of crossed cells, or a list of marks."""
    grid = machine.program.definition.grids[area.name]
    listed = listed_marks(area, grid, given)
    marks: dict[int, Mark] = {}
    for first, cells in grid.regions.items():
        new_marks = [listed[cell] for cell in cells if cell in listed and listed[cell] != grid.start.get(cell)]
        if new_marks:
            marks[area.first_cell + first] = new_marks[0]
            put_mark(machine, area, tuple(area.first_cell + cell for cell in cells), mark_code(new_marks[0]))
    for cell, mark in marks.items():
        _check_mark(machine, area, cell, mark)


def _check_mark(machine: Machine, area: Area, cell: int, mark: Mark) -> None:
    """A position need not meet the area's requirements. But some way must make each mark, and tracks have no gaps."""
    where = f"{area.name} {machine.program.labels[cell]}"
    ways = [way for way in area.ways if cell in way.at and _can_make(machine, way, way.at[cell], mark)]
    if not ways:
        raise Fault(f"{where} cannot hold {mark if isinstance(mark, int) else f'a {mark}'}")
    if all(_has_gap_before(machine, way, way.at[cell]) for way in ways) and not _can_ignore_order(machine, area):
        raise Fault(f"{where} is filled, but a cell before it on its track is not")


def _can_ignore_order(machine: Machine, area: Area) -> bool:
    targets = [target for source in machine.program.sources for target in source.targets if target.area is area]
    return any(not way_in.follows_order for target in targets for way_in in target.ways_in)


def _has_gap_before(machine: Machine, way: Way, spot: Spot) -> bool:
    if not way.track or way.skipping:
        return False
    return first_gap(machine, way, spot, seat_slot(machine, way.cursor)) != 0


def _can_make(machine: Machine, way: Way, spot: Spot, mark: Mark) -> bool:
    if way.write is None:
        return mark_code(mark) == way.mark
    if isinstance(mark, str):
        return False
    definition = machine.program.definition
    if not topics_of(definition.expressions[way.write.path]) <= {Topic.NUMBER, Topic.CELL}:
        return True  # what it writes depends on things that the position no longer shows
    machine.cell = spot.cell
    for number in _numbers_allowed(definition)[machine.program.areas[way.area].name].numbers():
        machine.number = number
        with suppress(RulesetError):
            if evaluate(machine, way.write) == mark:
                return True
    return False


@lru_cache(maxsize=16)
def _numbers_allowed(definition: Definition) -> dict[str, Range]:
    """By area, the numbers that a game can enter. A position that is written by hand may also use any face."""
    numbers = EntryNumbers(definition)
    faces = ranges.between(1, numbers.sizes.highest_face)
    return {
        area: ranges.union([numbers.entering(area), numbers.chosen_freely(area), faces])
        for area in definition.rules.areas
    }


def listed_marks(area: Area, grid: Grid, given: object) -> dict[int, Mark]:
    """The marks by the grid's cells, not yet checked against the rules. A text or a list of cells crosses them."""
    if isinstance(given, str):
        return _marks_by_cells(grid, {given: "cross"})
    if isinstance(given, Mapping):
        return _marks_by_cells(grid, given)
    if isinstance(given, list) and given and all(isinstance(item, str) and item in grid.by_label for item in given):
        return _marks_by_cells(grid, dict.fromkeys(given, "cross"))
    return _marks_in_order(area, grid, given)


def _marks_in_order(area: Area, grid: Grid, given: object) -> dict[int, Mark]:
    """A list goes along the track of the area's first way, or else through the cells row by row."""
    first_way = area.ways[0]
    cells = [spot.cell - area.first_cell for spot in first_way.spots] if first_way.track else list(grid.regions)
    values = fields.items(given, area.name, len(cells))
    return {cell: read_mark(value, grid, cell) for cell, value in zip(cells, values, strict=False) if value is not None}


def _marks_by_cells(grid: Grid, given: Mapping[object, object]) -> dict[int, Mark]:
    marks: dict[int, Mark] = {}
    for key, value in given.items():
        if not (isinstance(key, str) and key.isprintable() and len(key) <= _LONGEST_KEY):
            raise Fault(f"{fields.quoted(key)} is not a cell of {grid.name}; write it like {grid.label(grid.cells[0])}")
        if value is None:
            continue
        for cell in grid.select(key):
            mark = read_mark(value, grid, cell)
            if marks.setdefault(cell, mark) != mark:
                raise Fault(f"{grid.name} {grid.label(cell)} is given twice")
    return marks


def read_mark(value: object, grid: Grid, cell: int) -> Mark:
    where = f"{grid.name} {grid.label(cell)}"
    if isinstance(value, str) and value.strip().isalpha():
        return fields.word(value, where, ("cross", "circle"))
    return fields.number(value, where, -limits.WRITTEN, limits.WRITTEN)
