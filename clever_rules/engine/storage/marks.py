"""Reads the marks of one area of a position, and sees that they fit it."""

from collections.abc import Mapping
from contextlib import suppress

from ...errors import RulesetError
from ...language import limits
from ...language.faults import Fault
from ...language.grid import Grid
from ...language.model import areas_entered, highest_face
from .. import fields
from ..compiler.areas import mark_code
from ..compiler.sources import die_numbers, sum_numbers
from ..compiler.words import topics
from ..machine.entries import first_gap
from ..machine.expressions import evaluate
from ..machine.program import Area, Spot, Way
from ..machine.sheet import put_mark
from ..machine.state import Machine

Mark = int | str

_LONGEST_KEY = 2000


def read_area(m: Machine, area: Area, given: object) -> None:
    """Mark the sheet in hand from a mapping of cells to marks, a text or list of crossed cells, or a list of marks."""
    grid, first = m.program.definition.grids[area.name], area.first_cell
    marks = {cell: mark for cell, mark in listed_marks(area, grid, given).items() if mark != grid.start.get(cell)}
    for cell, cells in grid.regions.items():
        if named := [part for part in cells if part in marks]:
            marks[cell] = marks[named[0]]
            put_mark(m, area, tuple(first + part for part in cells), mark_code(marks[cell]))
    numbers = _numbers(m, area) if any(isinstance(mark, int) for mark in marks.values()) else None
    spots = [(way, {spot.cell - first: spot for spot in way.spots}) for way in area.ways]
    for cell, mark in marks.items():
        if cell in grid.regions:
            ways = [
                (way, own[cell]) for way, own in spots if cell in own and _can_make(m, way, own[cell], mark, numbers)
            ]
            where = f"{area.name} {grid.label(cell)}"
            if not ways:
                raise Fault(f"{where} cannot hold {mark if isinstance(mark, int) else f'a {mark}'}")
            if not any(
                way.cursor < 0 or way.skipping or not first_gap(m, way, spot, m.slots[m.base + way.cursor])
                for way, spot in ways
            ):
                raise Fault(f"{where} is filled, but a cell before it on its track is not")


def listed_marks(area: Area, grid: Grid, given: object) -> dict[int, Mark]:
    """The marks by the grid's cells, not yet checked against the rules. A list of cells crosses them."""
    if isinstance(given, str):
        given = {given: "cross"}
    if isinstance(given, list) and given and all(isinstance(item, str) and item in grid.by_label for item in given):
        given = dict.fromkeys(given, "cross")
    if not isinstance(given, Mapping):
        first = area.ways[0]
        cells = [spot.cell - area.first_cell for spot in first.spots] if first.track else list(grid.regions)
        listed = zip(cells, fields.items(given, area.name, len(cells)), strict=False)
        return {cell: _mark(value, f"{area.name} {grid.label(cell)}") for cell, value in listed if value is not None}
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


def _numbers(m: Machine, area: Area) -> set[int] | None:
    """All numbers that can be entered in an area, and perhaps more. None if a sum could bring any."""
    definition = m.program.definition
    rules, faces = definition.rules, range(1, highest_face(definition.rules) + 1)
    is_passed_on = any(
        bonus.number == "same" and area.name in areas_entered(rules, bonus) for bonus in rules.bonuses.values()
    )
    numbers = set(faces)
    for each in m.program.areas if is_passed_on else [area]:
        if any(added.number is not None and each.name in areas_entered(rules, added) for added in rules.sums.values()):
            return None
        bonuses = [bonus for bonus in rules.bonuses.values() if each.name in areas_entered(rules, bonus)]
        fixed = {bonus.number for bonus in bonuses if isinstance(bonus.number, int)}
        counted = {*faces, *fixed} if rules.areas[each.name].bonus_partner else faces
        numbers |= fixed | sum_numbers(definition, each.name) | die_numbers(m, each, counted, faces)
    return numbers


def _can_make(m: Machine, way: Way, spot: Spot, mark: Mark, numbers: set[int] | None) -> bool:
    if way.write is None or isinstance(mark, str):
        return way.write is None and mark_code(mark) == way.mark
    if numbers is None or not topics(m.program.definition.expressions[way.write.path]) <= {"rules", "number", "cell"}:
        return True  # what it writes depends on things that the position no longer shows
    m.cell = spot.cell
    for m.number in numbers:
        with suppress(RulesetError):
            if evaluate(m, way.write) == mark:
                return True
    return False
