"""Reads one sheet of a position onto the seat in hand."""

from collections.abc import Mapping
from typing import Any

from ...language import limits
from .. import fields
from ..machine import codes
from ..machine.program import Gift
from ..machine.sheet import cross_space, refill
from ..machine.state import Machine, Pending
from ..names import takeable
from .marks import read_area

SHEET_KEYS = ("areas", "actions", "bonuses", "pending", "task", "used_dice", "closed", "counts", "seen", "decision")


def read_sheet(m: Machine, data: dict[str, Any]) -> None:
    program = m.program
    areas = {area.name: area for area in program.areas}
    for name, marks in fields.mapping(data.get("areas"), "areas", areas).items():
        read_area(m, areas[name], marks)
    rows = {action.name: action.row for action in program.actions}
    for name, value in fields.mapping(data.get("actions"), "actions", rows).items():
        _read_row(m, rows[name], value)
    counted = {gift.name: gift.slot for gift in program.gifts if gift.kind == codes.COUNTED}
    for key, slots in (("bonuses", counted), ("counts", dict(program.counts))):
        for name, value in fields.mapping(data.get(key), key, slots).items():
            m.slots[m.base + slots[name]] = fields.number(value, f"the count of {name}", 0, limits.RESULT)
    closable = {name: area.closed_slot for name, area in areas.items() if area.closes}
    for name in fields.items(data.get("closed"), "closed", limits.AREAS):
        m.slots[m.base + closable[fields.word(name, "closed", closable)]] = 1
    m.pending += tuple(_pending(m, item) for item in fields.items(data.get("pending"), "pending", limits.PENDING))
    m.slots[m.base + codes.USED] = read_taken(m, data.get("used_dice"), "used_dice")


def read_taken(m: Machine, given: object, what: str) -> int:
    """A list of what was taken in the step, as bits."""
    bits = takeable(m.program, m.step.index)
    return sum(
        {1 << bits[fields.word(name, what, bits)] for name in fields.items(given, what, limits.DICE + limits.GIFTS)}
    )


def _read_row(m: Machine, row: Gift, value: object) -> None:
    given = fields.mapping(value, row.name, ("won", "spent")) if isinstance(value, Mapping) else {"won": value}
    won = fields.number(given.get("won", 0), f"the count of {row.name}", 0, len(row.spaces))
    refill(m, row, won)
    spent = fields.items(given.get("spent"), f"the spent spaces of {row.name}", won)
    for space in {fields.number(space, f"a spent space of {row.name}", 1, won) for space in spent}:
        cross_space(m, row, space - 1)


def _pending(m: Machine, item: object) -> Pending:
    program = m.program
    given = (
        fields.mapping(item, "pending", ("source", "number", "area")) if isinstance(item, Mapping) else {"source": item}
    )
    indexes = [*(gift.source for gift in program.gifts if gift.kind == codes.PENDING), *range(program.dice)]
    sources = {program.sources[index].name: program.sources[index] for index in indexes}
    source = sources[fields.word(given.get("source"), "pending", sources)]
    what = f"the number of the pending {source.name}"
    if source.index < program.dice:
        face = fields.number(given.get("number"), what, 1, max(source.faces))
        areas = {target.area.name: target.area.index for target in source.targets}
        return Pending(
            m.seat,
            source.index,
            face,
            areas[fields.word(given.get("area"), f"the area of the pending {source.name}", areas)],
        )
    number = fields.number(given.get("number"), what, -limits.WRITTEN, limits.WRITTEN) if source.takes_number else 0
    return Pending(m.seat, source.index, number, -1)
