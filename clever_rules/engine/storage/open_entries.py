"""An entry that is begun, as a view shows it. A position is read back by making the entry's moves again."""

from ...errors import IllegalMove
from ...language import limits
from ...language.faults import Fault
from .. import fields
from ..machine import codes
from ..machine.legal_moves import ask_seat
from ..machine.marking import recompute_area
from ..machine.moves import apply_move
from ..machine.open_entries import open_entry_of, possible_sizes
from ..machine.special_entries import move_for_taking
from ..machine.state import Machine, OpenEntry, State, borrow_machine, freeze, release_machine, select_seat
from ..moves import Move
from ..names import bits_of, die_name
from ..refusals.given import find_legal_move
from ..view_types import OpenEntryView

_KEYS = ("moves", "source", "dice", "area", "cells", "sizes")  # all others follow from the first


def view_of_open_entry(state: State, begun: OpenEntry) -> OpenEntryView:
    program = state.program
    source = program.sources[begun.source]
    machine = borrow_machine(state)
    machine.held = None  # working out the sizes changes it
    select_seat(machine, begun.seat)
    moves = [move_for_taking(machine, source, begun.taken).move] if begun.taken else []
    moves += [entry.move for entry in begun.entries]
    sizes = possible_sizes(machine, begun) if begun.entries else []
    release_machine(machine)
    return {
        "source": source.name,
        "dice": [die_name(program, die) for die in bits_of(begun.taken)],
        "area": program.areas[begun.area].name if begun.entries else None,
        "cells": [entry.spot.label for entry in begun.entries],
        "sizes": sizes,
        "moves": [str(move) for move in moves],
    }


def moves_of_open_entry(given: object) -> list[Move]:
    """The moves that a sheet of a position lists as its `open_entry`, if it has one."""
    listed = fields.items(fields.mapping(given, "open_entry", _KEYS).get("moves"), "its moves", limits.CELLS)
    try:
        return [Move.parse(text) for text in listed]
    except IllegalMove as error:
        raise Fault(f"in an open_entry, {error}") from None


def empty_cells_of(machine: Machine, moves: list[Move]) -> None:
    """Take the marks of some moves off the selected sheet."""
    program = machine.program
    for area in program.areas:
        by_label = program.definition.grids[area.name].by_label
        cells = [by_label[move.cell] for move in moves if move.area == area.name and move.cell in by_label]
        for cell in cells:
            machine.marks[machine.first_mark + area.first_cell + cell] = codes.EMPTY
        if cells:
            recompute_area(machine, area)


def begin_entry(machine: Machine, seat: int, moves: list[Move]) -> None:
    """Let a seat that has been asked make the moves of its open entry."""
    for move in moves:
        legal_move = find_legal_move(freeze(machine, None), seat, move)
        if legal_move is None:
            raise Fault(f"'{move}' cannot be part of the open_entry of player {seat}")
        apply_move(machine, seat, legal_move)
        if open_entry_of(machine) is None:
            raise Fault(f"after '{move}', player {seat} has no open_entry")
        ask_seat(machine)
