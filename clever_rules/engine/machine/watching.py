# cython: language_level=3
"""The rules that watch the sheets: what players see of each other's, areas that close, and dice that leave the game."""

from ...language.limits import RESULT
from ..bits import bit
from .accessors import is_closed, place_of, set_seat_slot
from .codes import OUT
from .dice import move_dice
from .expressions import condition_holds, evaluate, holds_for_any_seat
from .state import Machine, fault, select_seat


def note_seen_values(machine: Machine) -> None:
    """Note what the players can read on each other's sheets, which then stands until the step ends."""
    if machine.players == 1:
        return
    program = machine.program
    if program.seen_marks:
        for seat in range(machine.players):
            first_mark = seat * program.seat_marks
            for cell in range(len(program.labels)):
                machine.marks[first_mark + program.seen_marks + cell] = machine.marks[first_mark + cell]
    _note_seen(machine, False)


def note_seen_at_turn_start(machine: Machine) -> None:
    """Note what the players can read on each other's sheets as a turn begins, which stands until the next."""
    if machine.players > 1:
        _note_seen(machine, True)


def _note_seen(machine: Machine, by_turn: bool) -> None:
    for seen in machine.program.seen:
        if seen.is_by_turn != by_turn:
            continue
        for seat in range(machine.players):
            select_seat(machine, seat)
            value = evaluate(machine, seen.value)
            if abs(value) > RESULT:
                raise fault(machine, seen.path, f"in play, this passes {RESULT:,}", seen.offset)
            set_seat_slot(machine, seen.slot, value)


def apply_closing_rules(machine: Machine) -> None:
    """Test the rules that watch the sheets: areas close, and dice leave the game."""
    note_seen_values(machine)
    while _close_areas(machine):  # one that closes may close others
        note_seen_values(machine)
    for die in range(machine.program.dice):
        leaves = machine.program.sources[die].leaves
        if leaves is not None and place_of(machine, die) != OUT and holds_for_any_seat(machine, leaves):
            move_dice(machine, bit(die), OUT)


def _close_areas(machine: Machine) -> bool:
    """Close each open area whose rule says so, for every seat. Returns whether any closed."""
    has_closed = False
    for area in machine.program.areas:
        if area.closes is None:
            continue
        for seat in range(machine.players):
            select_seat(machine, seat)
            if not is_closed(machine, area) and condition_holds(machine, area.closes):
                set_seat_slot(machine, area.closed_slot, 1)
                has_closed = True
                if machine.log is not None:
                    machine.log.noted("closed", seat, area.name, 0)
    return has_closed
