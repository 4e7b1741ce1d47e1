"""Reads one sheet of a position onto the selected seat."""

from typing import Any

from ...language import limits
from .. import fields
from ..bits import with_bit
from ..compiler.areas import mark_code
from ..machine import codes
from ..machine.accessors import set_seat_slot
from ..machine.gifts import cross_space, refill
from ..machine.records import Area, Gift, Program, Source
from ..machine.state import Machine, Pending
from ..names import takeable
from .marks import read_area, read_mark

_USUAL_KEYS = ("areas", "actions", "bonuses", "pending", "task", "used_dice", "closed", "counts", "seen", "decision")
SHEET_KEYS = (*_USUAL_KEYS, "latest", "picks", "seen_cells", "open_entry")


def read_sheet(machine: Machine, data: dict[str, Any]) -> None:
    """Read all of a sheet that does not depend on the other sheets, as its `task` and `seen` do."""
    program = machine.program
    areas = {area.name: area for area in program.areas}
    for name, marks in fields.mapping(data.get("areas"), "areas", areas).items():
        read_area(machine, areas[name], marks)
    _read_latest_cells(machine, data.get("latest"))
    rows = {action.name: action.row for action in program.actions}
    for name, value in fields.mapping(data.get("actions"), "actions", rows).items():
        _read_row(machine, rows[name], value)
    counted_gifts = {gift.name: gift.slot for gift in program.gifts if gift.kind == codes.COUNTED}
    _read_counts(machine, data.get("bonuses"), "bonuses", counted_gifts)
    _read_counts(machine, data.get("counts"), "counts", dict(program.counts))
    _read_closed_areas(machine, data.get("closed"))
    pending = fields.items(data.get("pending"), "pending", limits.PENDING)
    machine.pending += tuple(_read_pending(machine, item) for item in pending)
    set_seat_slot(machine, codes.USED, read_taken(machine, data.get("used_dice"), "used_dice"))


def read_taken(machine: Machine, given: object, what: str) -> int:
    """A list of what was taken in the step, as bits."""
    members = takeable(machine.program, machine.step.index)
    taken = 0
    for name in fields.items(given, what, limits.DICE + limits.GIFTS):
        taken = with_bit(taken, members[fields.word(name, what, members)])
    return taken


def _read_latest_cells(machine: Machine, given: object) -> None:
    """By default an area's latest cell is its last marked one."""
    program = machine.program
    areas = {area.name: area for area in program.areas if area.latest_slot != codes.NONE}
    for name, label in fields.mapping(given, "latest", areas).items():
        cell = 0 if label is None else _cell_of(program, areas[name], label, "latest")
        set_seat_slot(machine, areas[name].latest_slot, cell)


def read_seen_cells(machine: Machine, given: object) -> None:
    """Read what the other players still see in the cells that have changed in this step."""
    program = machine.program
    areas = {area.name: area for area in program.areas if program.seen_marks}
    for name, marks in fields.mapping(given, "seen_cells", areas).items():
        grid = program.definition.grids[name]
        for label, mark in fields.mapping(marks, f"the seen_cells of {name}", grid.by_label).items():
            code = codes.EMPTY if mark is None else mark_code(read_mark(mark, grid, grid.by_label[label]))
            cell = _cell_of(program, areas[name], label, name)
            machine.marks[machine.first_mark + program.seen_marks + cell] = code


def _cell_of(program: Program, area: Area, label: object, what: str) -> int:
    by_label = program.definition.grids[area.name].by_label
    return area.first_cell + by_label[fields.word(label, what, by_label)]


def _read_row(machine: Machine, row: Gift, value: object) -> None:
    """Read how many spaces of an action's row are won, and which of them are spent."""
    given = fields.mapping_or_value(value, row.name, ("won", "spent"))
    won = fields.number(given.get("won", 0), f"the count of {row.name}", 0, len(row.spaces))
    refill(machine, row, won)
    listed = fields.items(given.get("spent"), f"the spent spaces of {row.name}", won)
    spent = {fields.number(space, f"a spent space of {row.name}", 1, won) for space in listed}
    for space in spent:
        cross_space(machine, row, space - 1)


def _read_counts(machine: Machine, given: object, what: str, slots: dict[str, int]) -> None:
    for name, value in fields.mapping(given, what, slots).items():
        set_seat_slot(machine, slots[name], fields.number(value, f"the count of {name}", 0, limits.RESULT))


def _read_closed_areas(machine: Machine, given: object) -> None:
    slots = {area.name: area.closed_slot for area in machine.program.areas if area.closes}
    for name in fields.items(given, "closed", limits.AREAS):
        set_seat_slot(machine, slots[fields.word(name, "closed", slots)], 1)


def _read_pending(machine: Machine, item: object) -> Pending:
    given = fields.mapping_or_value(item, "pending", ("source", "number", "area"))
    sources = _possible_pending_sources(machine.program)
    source = sources[fields.word(given.get("source"), "pending", sources)]
    what = f"the number of the pending {source.name}"
    is_die = source.index < machine.program.dice
    if is_die:
        can_count_as_zero = max(source.faces) > source.highest  # the code of a named face or of a 0
        face = fields.number(given.get("number"), what, 0 if can_count_as_zero else 1, source.highest)
        areas = {target.area.name: target.area.index for target in source.targets}
        area = fields.word(given.get("area"), f"the area of the pending {source.name}", areas)
        return Pending(machine.seat, source.index, face, areas[area])
    number = 0
    if source.takes_number:
        number = fields.number(given.get("number"), what, -limits.WRITTEN, limits.WRITTEN)
    return Pending(machine.seat, source.index, number, codes.NONE)


def _possible_pending_sources(program: Program) -> dict[str, Source]:
    """The bonuses and the dice, by name."""
    bonuses = [program.sources[gift.source] for gift in program.gifts if gift.kind == codes.PENDING]
    return {source.name: source for source in (*bonuses, *program.sources[: program.dice])}
