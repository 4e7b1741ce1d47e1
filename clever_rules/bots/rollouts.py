# cython: language_level=3
"""Plays whole games on the machine: the choices of the simple bots, and the counts that a study keeps."""

from ..engine.door import (
    DUE,
    Entry,
    Log,
    Luck,
    Machine,
    Option,
    State,
    borrow,
    copy_position,
    digest_of,
    first_waiting,
    freeze,
    identify_decision,
    land,
    make,
    play,
    release,
    roll_dice,
    sit,
    start,
    total,
)
from .between import scores_between_moves


class Lots:
    """Chooses among a seat's options at random. That depends on the seed and the position alone."""

    text: bytes

    def __init__(self, seed: object) -> None:
        self.text = f"{seed} %d".encode()

    def choose(self, state: State, seat: int) -> Option:
        return self.among(state, seat, state.options[seat])

    def among(self, state: State, seat: int, options: list[Option]) -> Option:
        if len(options) == 1:
            return options[0]
        m = borrow(state)
        digest: bytes = digest_of(self.text % identify_decision(m, seat))
        release(m)
        drawn: int = 0
        for index in range(7):
            drawn = drawn * 256 + digest[index]
        return options[drawn % len(options)]


class Greed(Lots):
    """Chooses what scores most at once. Among equals it prefers an entry, and then draws lots."""

    def choose(self, state: State, seat: int) -> Option:
        options = state.options[seat]
        if len(options) == 1:
            return options[0]
        totals = totals_after(state, seat)
        best: list[Option] = []
        most: int = 0
        for index in range(len(options)):
            merit: int = 2 * totals[index] + isinstance(options[index], Entry)
            if not best or merit > most:
                best, most = [options[index]], merit
            elif merit == most:
                best.append(options[index])
        return self.among(state, seat, best)


def totals_after(state: State, seat: int) -> list[int]:
    """A seat's total after each of its options."""
    before, after = borrow(state), borrow(state)
    sit(before, seat)
    total(before)  # the areas that a move leaves alone are then not scored again
    totals: list[int] = []
    goes_on: bool = scores_between_moves(state.program)
    for option in state.options[seat]:
        copy_position(after, before)
        if goes_on:
            play(after, seat, option)
        else:
            make(after, seat, option)
        sit(after, seat)
        totals.append(total(after))
    release(after)
    release(before)
    return totals


class Counts(Log):
    """Counts in each seat's row what it won, lost and spent, and its moves. `columns` places each of these."""

    rows: list[list[int]]
    columns: dict[object, int]
    end: str | None

    def __init__(self, rows: list[list[int]], columns: dict[object, int]) -> None:
        self.rows, self.columns, self.end = rows, columns, None

    def add(self, seat: int, key: object, times: int) -> None:
        column: int = self.columns[key]
        row = self.rows[seat]
        row[column] = row[column] + times

    def won(self, seat: int, name: str, cause: str, area: str | None, by: str | None, times: int) -> None:
        self.add(seat, ("won", name), times)

    def lost(self, seat: int, name: str, reason: str, cause: str | None, area: str | None, by: str | None) -> None:
        self.add(seat, ("lost", name), 1)
        self.add(seat, ("lost", name, reason), 1)

    def spent(self, seat: int, action: str) -> None:
        self.add(seat, ("spent", action), 1)

    def noted(self, kind: str, seat: int, name: str | None, number: int) -> None:
        if kind == "over":
            self.end = name


def play_out(m: Machine, luck: Luck, choosers: list[Lots], counts: Counts) -> None:
    """Play a game on a new machine, with a chooser for each seat. The states that they see have their history."""
    m.log = counts
    start(m)
    state = freeze(m, None)
    while not state.is_over:
        seat = first_waiting(state)
        option: Option | None = None
        if not state.due:
            option = choosers[seat].choose(state, seat)
            counts.add(seat, ("moves",), 1)
            play(m, seat, option)
        roll = None
        if m.slots[DUE]:
            roll = roll_dice(luck, m)
            land(m, roll)
        state = freeze(m, state)
        state.seat, state.option, state.roll = seat, option, roll
    m.log = None
