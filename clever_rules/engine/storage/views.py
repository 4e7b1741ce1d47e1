"""A position as JSON-ready data. `positions` reads it back."""

from contextlib import suppress
from typing import Any

from ...errors import RulesetError
from ..arrays import view
from ..machine import codes
from ..machine.flow import look_around
from ..machine.program import Step
from ..machine.state import Machine, Pending, State, borrow, release
from ..names import bits_of, dice_due, die_name, mark_name, place_name, taken_names
from ..view_types import DieView, PendingView, SheetView, View


def numbers_of(state: State, data: bytes | bytearray) -> tuple[list[int], list[int]]:
    """The slots and the marks in a state's data."""
    size = 4 * (codes.TABLE_SLOTS + state.players * state.program.seat_slots)
    return view(data, "i", 0, size).tolist(), view(data, "h", size).tolist()


def task_names(step: Step) -> dict[int, str]:
    """What views call the tasks of a step."""
    return ({codes.PICKING: "pick"} if step.has_pick else {}) | ({codes.WINDOW: step.window} if step.window else {})


def view_of(state: State) -> View:
    program, (slots, marks) = state.program, numbers_of(state, state.data)
    actions = {action.does for action in program.actions}
    dice: dict[str, DieView] = {}
    for die in range(program.dice):
        face, place = slots[codes.FACES + die], slots[codes.PLACES + die]
        shown: DieView = {"face": face or None, "place": place_name(place), "field": place if place > 0 else None}
        if codes.FLAG in actions:
            shown["flagged"] = bool(slots[codes.FLAGGED] >> die & 1)
        dice[program.sources[die].name] = shown
    found: View = {
        "ruleset": program.name,
        "players": state.players,
        "round": slots[codes.ROUND_NUMBER],
        "rounds": program.rounds[state.players - 1] if program.has_fixed_rounds else None,
        "active": slots[codes.ACTIVE],
        "phase": state.step.phase,
        "roll": slots[codes.ROLL_NUMBER],
        "rerolls": slots[codes.REROLLS],
        "dice_to_roll": [die_name(program, die) for die in dice_due(state)],
        "waiting_for": bits_of(state.waiting),
        "dice": dice,
        "sheets": [_sheet(state, seat, slots, marks) for seat in range(state.players)],
    }
    if any(step.exclusive for step in program.steps):
        found["taken"] = taken_names(state, slots[codes.TAKEN])
    if codes.EXTRA_ROLL in actions:
        found["extra_rolls"] = slots[codes.EXTRA_ROLLS]
    if program.seen and state.players > 1 and (seen := _seen(state, slots)) != _seen_now(state):
        for sheet, values in zip(found["sheets"], seen, strict=True):
            sheet["seen"] = values
    return found


def _own(state: State, slots: list[int], seat: int) -> list[int]:
    size = state.program.seat_slots
    return slots[codes.TABLE_SLOTS + seat * size :][:size]


def _seen(state: State, slots: list[int]) -> list[list[int]]:
    return [[_own(state, slots, seat)[seen.slot] for seen in state.program.seen] for seat in range(state.players)]


def _seen_now(state: State) -> list[list[int]] | None:
    """What the players would read on each other's sheets if the step began now."""
    m: Machine = borrow(state)
    m.held = None
    with suppress(RulesetError):
        look_around(m)
        slots, _ = numbers_of(state, m.data)
        release(m)
        return _seen(state, slots)
    return None


def _sheet(state: State, seat: int, all_slots: list[int], all_marks: list[int]) -> SheetView:
    program, slots = state.program, _own(state, all_slots, seat)
    marks = all_marks[seat * len(program.blank) :]
    ends = [*(area.first_cell for area in program.areas[1:]), len(program.labels)]
    areas: dict[str, Any] = {
        area.name: {program.labels[cell]: mark_name(marks[cell]) for cell in range(area.first_cell, end) if marks[cell]}
        for area, end in zip(program.areas, ends, strict=True)
    }
    pending = [_pending(state, item) for item in state.pending if item.seat == seat]
    task = task_names(state.step).get(slots[codes.TASK])
    sheet: SheetView = {
        "decision": ("bonus" if pending else task) if state.options[seat] else None,
        "areas": areas,
        "actions": {},
        "bonuses": {gift.name: slots[gift.slot] for gift in program.gifts if gift.kind == codes.COUNTED},
        "pending": pending,
        "task": task,
        "used_dice": taken_names(state, slots[codes.USED]),
    }
    for row in [action.row for action in program.actions]:
        spent = [space + 1 for space in range(slots[row.slot]) if marks[row.first_space + space] == codes.CROSS]
        sheet["actions"][row.name] = {"won": slots[row.slot], "spent": spent}
    if closable := [area for area in program.areas if area.closes]:
        sheet["closed"] = [area.name for area in closable if slots[area.closed_slot]]
    if program.counts:
        sheet["counts"] = {word: slots[slot] for word, slot in program.counts}
    return sheet


def _pending(state: State, item: Pending) -> PendingView:
    source = state.program.sources[item.source]
    area = state.program.areas[item.area].name if item.area >= 0 else None
    return {"source": source.name, "number": item.number if source.takes_number else None, "area": area}
