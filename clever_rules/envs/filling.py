# cython: language_level=3, boundscheck=False, initializedcheck=False
"""Writes observations and masks into arrays that start as zeros, for one game or for a batch of solo games.

Indexes are not checked: each comes from a `Sight` or an action id, and callers make the arrays to those sizes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..engine.door import (
    ACTIVE,
    CIRCLE,
    CROSS,
    DUE,
    STEP,
    WAITING,
    ZERO,
    Bytes,
    Floats,
    Ints,
    Longs,
    Luck,
    Machine,
    Move,
    Option,
    State,
    land,
    load,
    play,
    roll_dice,
    sit,
    total,
)

# How a slot is read
ONE_OF = 0  # its value has a feature
BITS = 1  # each of its bits has one
COUNT = 2  # it is a feature's value, up to `size`


@dataclass(slots=True, eq=False)
class Reading:
    """`places` has the feature of each value from `lowest` on, or -1. With a `step`, it holds only in that."""

    kind: int
    slot: int
    step: int
    lowest: int
    size: int
    places: Ints


@dataclass(slots=True, eq=False)
class Sight:
    """Where an observation has each thing, or -1. The places of a seat's features count from that seat's first."""

    table: tuple[Reading, ...]
    seat: tuple[Reading, ...]
    table_size: int
    seat_size: int
    observer: int  # a feature for each player, and then one for each seat that can be active
    faces: int
    most: int
    # By cell or space
    marked: Ints
    crossed: Ints
    unspent: Ints
    number: Ints
    # By source
    pending: Ints
    pending_number: Ints


class Writer:
    """Fills rows of `values` and of `masks`."""

    sight: Sight
    ids: Mapping[Move, int]
    values: Floats
    masks: Bytes

    def __init__(self, sight: Sight, ids: Mapping[Move, int]) -> None:
        self.sight, self.ids = sight, ids

    def observe(self, m: Machine, observer: int, start: int) -> None:
        sight = self.sight
        self._read(m, sight.table, 0, start)
        self.values[start + sight.observer + observer] = 1
        self.values[start + sight.observer + m.players + (m.slots[ACTIVE] - observer) % m.players] = 1
        for offset in range(m.players):
            sit(m, (observer + offset) % m.players)
            first = start + sight.table_size + offset * sight.seat_size
            self._read(m, sight.seat, m.base, first)
            self._read_marks(m, first)
            if m.pending:
                self._read_pending(m, first)

    def _read(self, m: Machine, readings: tuple[Reading, ...], base: int, start: int) -> None:
        step: int = m.slots[STEP]
        for reading in readings:
            if reading.step >= 0 and reading.step != step:
                continue
            value: int = m.slots[base + reading.slot] - reading.lowest
            if reading.kind == ONE_OF:
                if 0 <= value < reading.size and reading.places[value] >= 0:
                    self.values[start + reading.places[value]] = 1
            elif reading.kind == COUNT:
                self.values[start + reading.places[0]] = min(value, reading.size)
            else:
                for bit in range(reading.size if value else 0):
                    if value >> bit & 1 and reading.places[bit] >= 0:
                        self.values[start + reading.places[bit]] = 1

    def _read_marks(self, m: Machine, start: int) -> None:
        sight, sheet = self.sight, m.sheet
        for cell in range(len(m.program.blank)):
            mark: int = m.marks[sheet + cell]
            if mark == 0 or sight.marked[cell] < 0:
                continue
            self.values[start + sight.marked[cell]] = 1
            place: int = sight.unspent[cell] if mark == CIRCLE else sight.crossed[cell]
            if place >= 0:
                self.values[start + place] = 1
            if mark > CROSS:
                self.values[start + sight.number[cell]] = (mark - ZERO) / sight.faces

    def _read_pending(self, m: Machine, start: int) -> None:
        sight = self.sight
        for item in m.pending:
            if item.seat == m.seat:
                place: int = start + sight.pending[item.source]
                if self.values[place] == 0 and sight.pending_number[item.source] >= 0:
                    self.values[start + sight.pending_number[item.source]] = item.number / sight.faces
                if self.values[place] < sight.most:
                    self.values[place] = self.values[place] + 1

    def _id(self, option: Option) -> int:
        """An option belongs to one program, and so keeps its id. Only `pass` is shared, and that is always first."""
        if option.tag < 0:
            option.tag = self.ids[option.move]
            if option.tag < 0:
                raise LookupError(f"the legal move {option.move} has no action id")
        return option.tag

    def allow(self, options: list[Option], start: int) -> None:
        """Set each option's place in a mask to 1."""
        for option in options:
            self.masks[start + self._id(option)] = 1

    def option_of(self, options: list[Option], action: int) -> Option | None:
        for option in options:
            if self._id(option) == action:
                return option
        return None


@dataclass(slots=True, eq=False)
class Run:
    """One game of a batch, with the points that have been `paid` as rewards."""

    m: Machine
    luck: Luck
    paid: int
    has_ended: bool


class Batch(Writer):
    """Solo games that step together. `next_seed` gives the seed of the next game in a place."""

    runs: list[Run]
    width: int  # of a mask
    opening: State
    next_seed: Callable[[int], int]
    actions: Longs
    gains: Longs
    is_over: Bytes
    is_masked: Bytes

    def begin(self, index: int, state: State, luck: Luck) -> None:
        run = self.runs[index]
        run.luck, run.paid, run.has_ended = luck, 0, False
        load(run.m, state)
        _roll(run)

    def restart(self, index: int) -> None:
        self.begin(index, self.opening, Luck(self.next_seed(index)))

    def step(self, restarts: bool, truncates: bool) -> None:
        """Play `actions`, and write what came of each. With `restarts`, a game that has ended starts anew instead."""
        for index in range(len(self.runs)):
            run = self.runs[index]
            if run.has_ended and restarts:
                self.restart(index)
            else:
                self._act(run, index, truncates)
            self.fill(index)

    def _act(self, run: Run, index: int, truncates: bool) -> None:
        m = run.m
        option = self.option_of(m.options[0], self.actions[index])
        if option is None:
            self.is_masked[index] = 1
        else:
            play(m, 0, option)
            _roll(run)
            sit(m, 0)
            points = total(m)
            self.gains[index], run.paid = points - run.paid, points
        self.is_over[index] = m.slots[WAITING] == 0
        run.has_ended = m.slots[WAITING] == 0 or (truncates and option is None)

    def fill(self, index: int) -> None:
        """Write a game's row of `values` and of `masks`."""
        m = self.runs[index].m
        self.observe(m, 0, index * (self.sight.table_size + self.sight.seat_size))
        self.allow(m.options[0], index * self.width)


def _roll(run: Run) -> None:
    while run.m.slots[DUE]:
        land(run.m, roll_dice(run.luck, run.m))
