"""A position as JSON-ready data. `positions` reads it back."""

from typing import Any

from .choices import Gift
from .flow import place_name
from .state import Seat, State
from .tables import Tables


def view(tables: Tables, state: State) -> dict[str, Any]:
    dice = zip(tables.dice, state.faces, state.places, strict=True)
    return {
        "ruleset": tables.rules.name,
        "players": len(state.seats),
        "round": state.round,
        "rounds": tables.rounds[len(state.seats) - 1],
        "active": state.active,
        "phase": state.phase,
        "roll": state.roll,
        "rerolls": state.rerolls,
        "dice_to_roll": [tables.dice[die] for die in state.due],
        "waiting_for": list(state.waiting),
        "dice": {
            name: {"face": face or None, "place": place_name(place), "field": place if place > 0 else None}
            for name, face, place in dice
        },
        "sheets": [_sheet(tables, seat) for seat in state.seats],
    }


def _sheet(tables: Tables, seat: Seat) -> dict[str, Any]:
    sheet, pending, task, used, options = seat
    areas = {}
    for name, area in tables.bits.areas.items():
        marks = ((cell, area.mark(sheet, cell)) for cell in area.grid.cells)
        areas[name] = {area.grid.label(cell): mark for cell, mark in marks if mark is not None}
    actions = {}
    for name, row in tables.bits.rows.items():
        won = (sheet & row.won).bit_count()
        actions[name] = {"won": won, "spent": [space + 1 for space in range(won) if not sheet & row.held_bit(space)]}
    return {
        "decision": ("bonus" if pending else task) if options else None,
        "areas": areas,
        "actions": actions,
        "bonuses": {name: counter.count(sheet) for name, counter in tables.bits.counters.items()},
        "pending": [_pending(gift) for gift in pending],
        "task": task,
        "used_dice": [name for die, name in enumerate(tables.dice) if used >> die & 1],
    }


def _pending(gift: Gift) -> dict[str, Any]:
    return {"source": gift.name, "number": gift.number, "area": gift.area}
