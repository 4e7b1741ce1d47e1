"""A position as JSON-ready data. `positions` reads it back.

A view reads nearly all of a state. So its slots and marks are unpacked into lists, which is faster than the accessors.
"""

from typing import NamedTuple

from ...errors import RulesetError
from ...layout.data_types import Mark
from ..arrays import view
from ..bits import has_bit
from ..machine import codes
from ..machine.records import Gift, Program, Step
from ..machine.state import OpenEntry, Pending, State, borrow_machine, release_machine
from ..machine.watching import note_seen_at_turn_start, note_seen_values
from ..names import bits_of, dice_due, die_name, mark_name, place_name, shown_face, taken_names
from ..view_types import ActionView, DieView, PendingView, SheetView, View
from .open_entries import view_of_open_entry

_SLOT_BYTES = 4


class _Seat(NamedTuple):
    slots: list[int]
    marks: list[int]


def _unpack(state: State, data: bytes | bytearray) -> tuple[list[int], list[_Seat]]:
    """The table's slots, and each seat's slots and marks."""
    program = state.program
    marks_start = _SLOT_BYTES * (codes.TABLE_SLOTS + state.players * program.seat_slots)
    slots = view(data, "i", 0, marks_start).tolist()
    marks = view(data, "h", marks_start).tolist()
    seats = []
    for seat in range(state.players):
        first_slot = codes.TABLE_SLOTS + seat * program.seat_slots
        first_mark = seat * program.seat_marks
        own_slots = slots[first_slot : first_slot + program.seat_slots]
        own_marks = marks[first_mark : first_mark + program.seat_marks]
        seats.append(_Seat(own_slots, own_marks))
    return slots[: codes.TABLE_SLOTS], seats


def task_names(step: Step) -> dict[int, str]:
    """What views call the tasks of a step, in the order in which a player has them."""
    names = {}
    if step.has_pick:
        names[codes.PICKING] = "pick"
    if step.window:
        names[codes.USING_ACTIONS] = step.window
    return names


def view_of(state: State) -> View:
    """The view of a state. It has a key for a rare rule only if the ruleset uses that rule."""
    program = state.program
    table, seats = _unpack(state, state.data)
    found: View = {
        "ruleset": program.name,
        "players": state.players,
        "round": table[codes.ROUND_NUMBER],
        "rounds": program.last_rounds[state.players - 1],
        "active": table[codes.ACTIVE],
        "phase": state.step.phase,
        "roll": table[codes.ROLL_NUMBER],
        "rerolls": table[codes.REROLLS],
        "dice_to_roll": [die_name(program, die) for die in dice_due(state)],
        "waiting_for": bits_of(state.waiting),
        "dice": _dice(program, table),
        "sheets": [_sheet(state, index, seat) for index, seat in enumerate(seats)],
    }
    if any(step.exclusive for step in program.steps):
        found["taken"] = taken_names(state, table[codes.TAKEN])
    if _has_action(program, codes.EXTRA_ROLL):
        found["extra_rolls"] = table[codes.EXTRA_ROLLS]
    if state.step.passes and any(step.op == codes.REPEAT and step.count for step in program.steps):
        found["rolls"] = state.step.passes - table[codes.FEWER_ROLLS]
    if program.order_slot != codes.NONE:
        found["order"] = sorted(range(state.players), key=lambda seat: seats[seat].slots[program.order_slot])
    if bool(table[codes.SOLO_TURN]) != is_usually_solo_turn(program, state.players, state.step):
        found["solo_turn"] = bool(table[codes.SOLO_TURN])
    if program.seen and state.players > 1:
        seen = _seen_values(program, seats)
        if seen != _seen_values_if_step_began_now(state):  # otherwise a reader works them out
            for sheet, values in zip(found["sheets"], seen, strict=True):
                sheet["seen"] = values
    return found


def is_usually_solo_turn(program: Program, players: int, step: Step) -> bool:
    """Whether a position in a step lies in a solo player's passive turn, if it does not say."""
    if players > 1 or not step.is_in_solo_turn:
        return False
    of_its_phase = [other for other in program.steps if other.phase == step.phase]
    return any(other.index == program.solo_turn or other.who == codes.OTHER_PLAYERS for other in of_its_phase)


def _has_action(program: Program, does: int) -> bool:
    return any(action.does == does for action in program.actions)


def _dice(program: Program, table: list[int]) -> dict[str, DieView]:
    has_flags = _has_action(program, codes.FLAG)
    dice = {}
    for die in range(program.dice):
        face = table[codes.FACES + die]
        place = table[codes.PLACES + die]
        shown: DieView = {
            "face": shown_face(program, die, face) if face else None,
            "place": place_name(place),
            "field": place if place > 0 else None,
        }
        if program.notes_kept:
            shown["kept"] = has_bit(table[codes.KEPT], die)
        if has_flags:
            shown["flagged"] = has_bit(table[codes.FLAGGED], die)
        dice[program.sources[die].name] = shown
    return dice


def _seen_values(program: Program, seats: list[_Seat]) -> list[list[int]]:
    """For each seat, what the other players read on its sheet."""
    return [[seat.slots[seen.slot] for seen in program.seen] for seat in seats]


def _seen_values_if_step_began_now(state: State) -> list[list[int]] | None:
    """None if the rules fail on the sheets as they are."""
    machine = borrow_machine(state)
    machine.held = None  # it is changed below
    try:
        note_seen_at_turn_start(machine)
        note_seen_values(machine)
    except RulesetError:
        return None
    _, seats = _unpack(state, machine.data)
    release_machine(machine)
    return _seen_values(state.program, seats)


def _sheet(state: State, index: int, seat: _Seat) -> SheetView:
    program = state.program
    own = [item for item in state.pending if item.seat == index]
    pending = [_pending(program, item) for item in own if not isinstance(item, OpenEntry)]
    task = task_names(state.step).get(seat.slots[codes.TASK])
    decision = None
    if state.legal_moves[index]:
        decision = "bonus" if pending else task
    sheet: SheetView = {
        "decision": decision,
        "areas": _areas(program, seat.marks),
        "actions": {action.row.name: _row(action.row, seat) for action in program.actions},
        "bonuses": {gift.name: seat.slots[gift.slot] for gift in program.gifts if gift.kind == codes.COUNTED},
        "pending": pending,
        "task": task,
        "used_dice": taken_names(state, seat.slots[codes.USED]),
    }
    closable = [area for area in program.areas if area.closes]
    if closable:
        sheet["closed"] = [area.name for area in closable if seat.slots[area.closed_slot]]
    if program.counts:
        sheet["counts"] = {word: seat.slots[slot] for word, slot in program.counts}
    latest = {area.name: seat.slots[area.latest_slot] for area in program.areas if area.latest_slot != codes.NONE}
    if latest:
        sheet["latest"] = {name: program.labels[cell] or None for name, cell in latest.items()}
    if state.step.op == codes.ASK and state.step.count:
        sheet["picks"] = seat.slots[program.picks_slot]
    if program.seen_marks and state.players > 1 and (seen_cells := _seen_cells(program, seat.marks)):
        sheet["seen_cells"] = seen_cells
    for item in own:
        if isinstance(item, OpenEntry):
            sheet["open_entry"] = view_of_open_entry(state, item)
    return sheet


def _cells_by_area(program: Program) -> dict[str, range]:
    """An area's cells end where those of the next begin."""
    ends = [area.first_cell for area in program.areas[1:]] + [len(program.labels)]
    return {area.name: range(area.first_cell, end) for area, end in zip(program.areas, ends, strict=True)}


def _seen_cells(program: Program, marks: list[int]) -> dict[str, dict[str, Mark | None]]:
    """The cells that have changed in this step, each with what the other players still see there."""
    changed: dict[str, dict[str, Mark | None]] = {}
    for area, cells in _cells_by_area(program).items():
        for cell in cells:
            seen = marks[program.seen_marks + cell]
            if seen != marks[cell]:
                changed.setdefault(area, {})[program.labels[cell]] = None if seen == codes.EMPTY else mark_name(seen)
    return changed


def _areas(program: Program, marks: list[int]) -> dict[str, dict[str, Mark]]:
    """The marked cells of each area."""
    labels = program.labels
    areas = {}
    for area, cells in _cells_by_area(program).items():
        areas[area] = {labels[cell]: mark_name(marks[cell]) for cell in cells if marks[cell] != codes.EMPTY}
    return areas


def _row(row: Gift, seat: _Seat) -> ActionView:
    won = seat.slots[row.slot]
    spent = [space + 1 for space in range(won) if seat.marks[row.first_space + space] == codes.CROSS]
    return {"won": won, "spent": spent}


def _pending(program: Program, pending: Pending) -> PendingView:
    source = program.sources[pending.source]
    number = pending.number if source.takes_number else None
    area = None if pending.area == codes.NONE else program.areas[pending.area].name
    return {"source": source.name, "number": number, "area": area}
