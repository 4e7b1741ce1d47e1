# cython: language_level=3
"""From one state to the next, and what a game reads off them at every move."""

from collections.abc import Sequence
from typing import Any

from .luck import Luck, roll_dice
from .machine.codes import DUE, STEP, TABLE_SLOTS
from .machine.expressions import area_score, evaluate, extra_score, total
from .machine.flow import land, play, start
from .machine.program import Program
from .machine.state import Machine, Option, State, borrow, freeze, release, sit
from .moves import Move
from .primitives import digest_of, frozen
from .scoring import Score
from .telling import retold


class Events:
    """The events between two states, as a sequence that is built when first read. Every move makes one."""

    __slots__ = ("first", "last", "told")
    first: State
    last: State
    told: tuple[Any, ...] | None

    def _events(self) -> tuple[Any, ...]:
        if self.told is None:
            self.told = retold(self.first, self.last)
        return self.told

    def __getitem__(self, index: Any) -> Any:
        return self._events().__getitem__(index)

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


Sequence.register(Events)  # type: ignore[attr-defined, unused-ignore]


def events_between(first: State, last: State) -> Any:
    events: Events = Events.__new__(Events)
    events.first, events.last, events.told = first, last, None
    return events


def opening(program: Program, players: int) -> State:
    """A new game, up to its first decision or roll."""
    known = program.openings.get(players)
    if isinstance(known, State):
        return known
    m = Machine(program, players)
    start(m)
    state = freeze(m, None)
    m.spare += [Machine(program, players, m.spare), Machine(program, players, m.spare), m]  # so the list never shrinks
    program.openings[players] = state
    return state


def after_move(state: State, seat: int, option: Option, luck: Luck | None) -> State:
    """The state after a legal move, and with `luck` after the rolls that follow it."""
    m = borrow(state)
    play(m, seat, option)
    roll = None
    if luck is not None and m.slots[DUE]:
        roll = roll_dice(luck, m)
        land(m, roll)
    state = freeze(m, state)
    state.seat, state.option, state.roll = seat, option, roll
    release(m)
    return after_luck(state, luck) if state.due else state


def after_roll(state: State, roll: list[int]) -> State:
    m = borrow(state)
    land(m, roll)
    state = freeze(m, state)
    state.roll = roll
    release(m)
    return state


def after_luck(state: State, luck: Luck | None) -> State:
    """The state after all rolls that are due, unless somebody else rolls."""
    while luck is not None and state.due:
        m = borrow(state)
        roll = roll_dice(luck, m)
        release(m)
        state = after_roll(state, roll)
    return state


def first_waiting(state: State) -> int:
    """The first seat that owes a decision, or else 0."""
    seat = 0
    while state.waiting >> seat and not state.waiting >> seat & 1:
        seat += 1
    return seat


def moves_of(state: State, seat: int) -> tuple[Move, ...]:
    options = state.options[seat]
    return tuple([option.move for option in options])


def listed(state: State, seat: int, move: object) -> Option | None:
    """A seat's option for a move, if the move is listed."""
    for option in state.options[seat]:
        if option.move is move:
            return option
    return None


def identify_decision(m: Machine, seat: int) -> int:
    """A number that stands for a seat's own sheet and task, and for the table if the seat is being asked."""
    sit(m, seat)
    program = m.program
    marks = 4 * (TABLE_SLOTS + m.players * program.seat_slots) + 2 * m.sheet
    data = frozen(m.data)
    parts = [
        b"%d" % seat,
        data[4 * m.base : 4 * (m.base + program.own_slots)],
        data[marks : marks + 2 * len(program.blank)],
    ]
    if m.options[seat]:
        parts.append(data[4 * STEP : 4 * TABLE_SLOTS])
    for item in m.pending:
        if item.seat == seat:
            parts.append(b" %d %d" % (item.source, item.number))
    return int.from_bytes(digest_of(b"".join(parts))[:6])


def score_of(m: Machine, seat: int) -> Score:
    sit(m, seat)
    areas: dict[str, int] = {}
    extras: dict[str, int] = {}
    points, rating = 0, None
    for area in m.program.areas:
        areas[area.name] = part = area_score(m, area)
        points += part
    for extra in m.program.extras:
        extras[extra.name] = part = extra_score(m, extra)
        points += part
    for threshold, label in m.program.ratings if m.players == 1 else ():
        if rating is None or threshold <= points:
            rating = label
    return Score(points, areas, extras, rating)


def winners_of(m: Machine) -> tuple[int, ...]:
    """The seats with the highest total, and then the highest of each tie-break."""
    ranks: list[list[int]] = []
    for seat in range(m.players):
        sit(m, seat)
        ranks.append([total(m)])
        for tie_break in m.program.tie_breaks:
            ranks[seat].append(evaluate(m, tie_break))
    return tuple([each for each, rank in enumerate(ranks) if rank == max(ranks)])
