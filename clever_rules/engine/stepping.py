# cython: language_level=3
"""From one state to the next, and what a game reads off them at every move."""

from collections.abc import Sequence
from typing import Any

from .bits import has_bit
from .event_log import replay_events
from .guards import guard_methods
from .luck import Luck, roll_dice
from .machine.accessors import due_dice
from .machine.codes import STEP, TABLE_SLOTS
from .machine.expressions import area_score, evaluate, extra_score, total
from .machine.moves import apply_roll, play_move
from .machine.records import Program
from .machine.state import LegalMove, Machine, OpenEntry, State, borrow_machine, freeze, release_machine, select_seat
from .machine.steps import start_game
from .moves import Move
from .primitives import digest_of, frozen, stirred
from .scoring import Score

_SLOT_BYTES = 4
_MARK_BYTES = 2
_DECISION_ID_BYTES = 6  # few enough for JSON tools to keep the number exact


class Events:
    """The events between two states, as a sequence that is built when first read. Every move makes one."""

    __slots__ = ("_built", "_first", "_last")
    _first: State
    _last: State
    _built: tuple[Any, ...] | None

    def _events(self) -> tuple[Any, ...]:
        if self._built is None:
            self._built = replay_events(self._first, self._last)
        return self._built

    def __getitem__(self, index: Any) -> Any:
        return self._events().__getitem__(index)  # unlike `[index]`, this counts a negative index from the end in C too

    def __iter__(self) -> Any:
        return iter(self._events())

    def __len__(self) -> int:
        return len(self._events())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._events() == tuple(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._events(),)

    def __repr__(self) -> str:
        return repr(self._events())

    def index(self, *arguments: Any) -> int:
        return self._events().index(*arguments)

    def count(self, value: Any) -> int:
        return self._events().count(value)


guard_methods(Events, "_last")
Sequence.register(Events)  # type: ignore[attr-defined, unused-ignore]


def events_between(first: State, last: State) -> Any:
    """The `Events` from one state to a later one."""
    events: Events = Events.__new__(Events)  # compiled, this is much faster than calling the class
    events._first = first
    events._last = last
    events._built = None
    return events


def opening(program: Program, players: int) -> State:
    """A new game, up to its first decision or roll. All games of a program and number of players share it."""
    known = program.openings.get(players)
    if isinstance(known, State):
        return known
    machine = Machine(program, players)
    start_game(machine)
    state = freeze(machine, None)
    # With three spare machines, borrowing one never makes Python shrink the list and grow it again.
    spare = machine.spare
    spare.extend([Machine(program, players, spare), Machine(program, players, spare), machine])
    program.openings[players] = state
    return state


def after_move(state: State, seat: int, legal_move: LegalMove, luck: Luck | None) -> State:
    """The state after a legal move, and with `luck` after the rolls that follow it.

    The move and the first of those rolls make a single state, which saves freezing the position in between.
    """
    machine = borrow_machine(state)
    play_move(machine, seat, legal_move)
    roll = None
    if luck is not None and due_dice(machine):
        roll = roll_dice(luck, machine)
        apply_roll(machine, roll)
    after = freeze(machine, state)
    after.seat = seat
    after.played = legal_move
    after.roll = roll
    release_machine(machine)
    return after_luck(after, luck) if after.due else after


def after_roll(state: State, roll: list[int]) -> State:
    """The state after the roll that is due."""
    machine = borrow_machine(state)
    apply_roll(machine, roll)
    after = freeze(machine, state)
    after.roll = roll
    release_machine(machine)
    return after


def after_luck(state: State, luck: Luck | None) -> State:
    """The state after all rolls that are due. Without `luck` the dice are rolled by hand, and the state stays."""
    while luck is not None and state.due:
        machine = borrow_machine(state)
        roll = roll_dice(luck, machine)
        release_machine(machine)
        state = after_roll(state, roll)
    return state


def first_waiting(state: State) -> int:
    """The first seat that owes a decision, or else 0."""
    for seat in range(state.players):
        if has_bit(state.waiting, seat):
            return seat
    return 0


def moves_of(state: State, seat: int) -> tuple[Move, ...]:
    """A seat's legal moves, as players see them."""
    legal_moves = state.legal_moves[seat]
    return tuple([legal_move.move for legal_move in legal_moves])


def listed(state: State, seat: int, move: object) -> LegalMove | None:
    """The machine's record of a move, if the move is listed among a seat's legal ones."""
    for legal_move in state.legal_moves[seat]:
        if legal_move.move is move:
            return legal_move
    return None


def identify_decision(machine: Machine, seat: int) -> int:
    """A number that stands for a seat's own sheet and task, and for the table if the seat is being asked."""
    select_seat(machine, seat)
    program = machine.program
    data = frozen(machine.data)  # all slots, and then all marks
    slots_start = _SLOT_BYTES * machine.first_slot
    slots_end = slots_start + _SLOT_BYTES * program.own_slots
    marks_start = _SLOT_BYTES * (TABLE_SLOTS + machine.players * program.seat_slots) + _MARK_BYTES * machine.first_mark
    marks_end = marks_start + _MARK_BYTES * len(program.blank)
    parts = [b"%d" % seat, data[slots_start:slots_end], data[marks_start:marks_end]]
    if machine.legal_moves[seat]:
        parts.append(data[_SLOT_BYTES * STEP : _SLOT_BYTES * TABLE_SLOTS])
    for pending in machine.pending:
        if pending.seat == seat:
            parts.append(b" %d %d" % (pending.source, pending.number))
            if isinstance(pending, OpenEntry):
                parts.append(text_of_open_entry(pending))
    digest = digest_of(b"".join(parts))
    return int.from_bytes(digest[:_DECISION_ID_BYTES])


def hash_of_decision(machine: Machine, seat: int, salt: int) -> int:
    """A number from 0 up that hangs on a salt, the table, and a seat's own sheet. It is far quicker than an id."""
    program = machine.program
    first_slot = TABLE_SLOTS + seat * program.seat_slots
    all_marks_start = _SLOT_BYTES * (TABLE_SLOTS + machine.players * program.seat_slots)
    marks_start = all_marks_start + _MARK_BYTES * seat * program.seat_marks
    number = stirred(salt ^ seat, machine.data, _SLOT_BYTES * STEP, _SLOT_BYTES * TABLE_SLOTS)
    number = stirred(number, machine.data, _SLOT_BYTES * first_slot, _SLOT_BYTES * (first_slot + program.own_slots))
    for pending in machine.pending:
        if pending.seat == seat:
            number = stirred(number ^ pending.source, machine.data, 0, 0)
    return stirred(number, machine.data, marks_start, marks_start + _MARK_BYTES * len(program.blank))


def key_of(state: State) -> bytes:
    """All of a state that tells positions apart. That leaves out what can be worked out, such as cached scores."""
    program = state.program
    data = state.data  # all slots, and then all marks
    marks_start = _SLOT_BYTES * (TABLE_SLOTS + state.players * program.seat_slots)
    parts = [b"%d %d " % (state.players, state.waiting), data[_SLOT_BYTES * STEP : _SLOT_BYTES * TABLE_SLOTS]]
    parts.append(data[marks_start:])
    for seat in range(state.players):
        first_slot = TABLE_SLOTS + seat * program.seat_slots
        parts.append(data[_SLOT_BYTES * first_slot : _SLOT_BYTES * (first_slot + program.own_slots)])
        for seen in program.seen:
            slot = first_slot + seen.slot
            parts.append(data[_SLOT_BYTES * slot : _SLOT_BYTES * (slot + 1)])
    for seat in range(state.players):  # seat by seat, since it makes no difference who won theirs first
        for pending in state.pending:
            if pending.seat == seat:
                parts.append(b" %d %d %d %d" % (seat, pending.source, pending.number, pending.area))
                if isinstance(pending, OpenEntry):
                    parts.append(text_of_open_entry(pending))
    return b"".join(parts)


def text_of_open_entry(begun: OpenEntry) -> bytes:
    """What tells it from another of its source: its dice, its first move, and its other cells in any order."""
    moves: list[str] = []
    for entry in begun.entries:
        moves.append(str(entry.move))
    text = " ".join([str(begun.taken), *moves[:1], *sorted(moves[1:])])
    return text.encode()


def score_of(machine: Machine, seat: int) -> Score:
    """A seat's points, by their parts."""
    select_seat(machine, seat)
    points = 0
    areas: dict[str, int] = {}
    for area in machine.program.areas:
        part = area_score(machine, area)
        areas[area.name] = part
        points += part
    extras: dict[str, int] = {}
    for extra in machine.program.extras:
        part = extra_score(machine, extra)
        extras[extra.name] = part
        points += part
    return Score(points, areas, extras, rating_of(machine, points))


def rating_of(machine: Machine, points: int) -> str | None:
    """The highest rating that a solo player's points reach. The lowest also covers any points below it."""
    if machine.players > 1:
        return None
    rating = None
    for threshold, label in machine.program.ratings:
        if rating is None or threshold <= points:
            rating = label
    return rating


def winners_of(machine: Machine) -> tuple[int, ...]:
    """The seats with the highest total, and then the highest of each tie-break."""
    standings: list[list[int]] = []
    for seat in range(machine.players):
        select_seat(machine, seat)
        standing = [total(machine)]
        for tie_break in machine.program.tie_breaks:
            standing.append(evaluate(machine, tie_break))
        standings.append(standing)
    best = max(standings)
    winners = []
    for seat in range(machine.players):
        if standings[seat] == best:
            winners.append(seat)
    return tuple(winners)
