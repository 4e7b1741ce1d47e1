"""Reads the marks of one area of a position, and sees that they fit it."""

from collections.abc import Mapping

from ..language import limits
from ..language.faults import Fault
from ..language.model import areas_entered
from . import fields
from .areas import AreaTable, WayTable
from .bits import Mark
from .tables import Tables

_LONGEST_KEY = 2000


def read_area(tables: Tables, area: AreaTable, given: object) -> int:
    """The bits for a mapping of cells to marks, a text of crossed cells, or a list of numbers along the first track."""
    grid = area.bits.grid
    marks = {cell: mark for cell, mark in _listed(area, given).items() if mark != grid.start.get(cell)}
    bits = 0
    for first, cells in grid.regions.items():
        if named := [cell for cell in cells if cell in marks]:
            bits |= area.bits.put(cells, marks[named[0]])
            marks[first] = marks[named[0]]
    for cell, mark in marks.items():
        if cell in grid.regions:
            _see_that_it_fits(tables, area, tables.bits.blank | bits, cell, mark)
    return bits


def _listed(area: AreaTable, given: object) -> dict[int, Mark]:
    grid = area.bits.grid
    if isinstance(given, str):
        given = {given: "cross"}
    if not isinstance(given, Mapping):
        cells = area.ways[0].cells
        listed = fields.items(given, area.name, len(cells))
        return {
            cell: _mark(value, f"{area.name} {grid.label(cell)}") for cell, value in zip(cells, listed, strict=False)
        }
    marks: dict[int, Mark] = {}
    for key, value in given.items():
        if not (isinstance(key, str) and key.isprintable() and len(key) <= _LONGEST_KEY):
            raise Fault(f"{fields.quoted(key)} is not a cell of {area.name}; write it like {grid.label(grid.cells[0])}")
        for cell in grid.select(key) if value is not None else ():
            mark = _mark(value, f"{area.name} {grid.label(cell)}")
            if marks.setdefault(cell, mark) != mark:
                raise Fault(f"{area.name} {grid.label(cell)} is given twice")
    return marks


def _mark(value: object, what: str) -> Mark:
    if isinstance(value, str) and value.strip().isalpha():
        return fields.word(value, what, ("cross", "circle"))
    return fields.number(value, what, -limits.WRITTEN, limits.WRITTEN)


def _see_that_it_fits(tables: Tables, area: AreaTable, sheet: int, cell: int, mark: Mark) -> None:
    where = f"{area.name} {area.bits.grid.label(cell)}"
    ways = [way for way in area.ways if cell in way.spots and _can_make(tables, way, cell, mark)]
    if not ways:
        raise Fault(f"{where} cannot hold {mark if isinstance(mark, int) else f'a {mark}'}")
    if not any(sheet & way.spots[cell].wanted == way.spots[cell].wanted for way in ways):
        raise Fault(f"{where} is filled, but a cell before it on its track is not")


def _can_make(tables: Tables, way: WayTable, cell: int, mark: Mark) -> bool:
    if way.write is None or isinstance(mark, str):
        return way.write is None and mark == way.way.mark
    bonuses = [bonus for bonus in tables.rules.bonuses.values() if way.area.name in areas_entered(tables.rules, bonus)]
    if way.write.bits or way.write.facts - {"number"}:
        return True  # what it writes depends on things that the position no longer shows
    numbers = {*way.area.free_numbers(), *range(1, tables.faces + 1)}
    numbers.update(bonus.number for bonus in bonuses if isinstance(bonus.number, int))
    if any(bonus.number == "same" for bonus in bonuses):
        numbers.update(number for area in tables.areas.values() for number in area.free_numbers())
    return any(way.write.run({"number": number, "cell": cell}) == mark for number in numbers)
