"""A position. It never changes once a game holds it, so copies of a game share it and its whole past."""

from collections.abc import Sequence
from typing import Final, Literal

from .choices import Choice, Gift, Options

POOL, PLATTER = 0, -1  # a die's place; from 1 up are the die fields

Phase = Literal["round_start", "active", "return", "extra", "passive", "over"]
Task = Literal["pick", "return_die", "extra_die"] | None

Seat = tuple[int, tuple[Gift, ...], Task, int, Options]
"""One player: the sheet, the pending entries, the task that follows them, a bit for each die used in that task, and
the legal moves. A plain tuple, since one is made for every move."""

OPTIONS: Final = 4  # where a seat holds its legal moves

NO_OPTIONS: Options = ()


class State:
    """The table and the seats, and the step that led here from `before`."""

    __slots__ = (
        "active", "before", "choice", "due", "faces", "phase", "places", "player", "pool", "rerolls", "roll", "rolled",
        "round", "seats", "waiting",
    )  # fmt: skip
    round: int
    active: int
    phase: Phase
    roll: int  # which of the active player's rolls this is; 0 outside them
    rerolls: int
    faces: Sequence[int]  # 0 for a die not yet rolled in this round
    places: Sequence[int]
    pool: Sequence[int]  # the dice whose place is POOL
    due: Sequence[int]  # the dice to roll now
    seats: list[Seat]
    waiting: tuple[int, ...]

    before: "State | None"
    player: int
    choice: Choice | None  # the move that `player` made, if any
    rolled: Sequence[int]  # the dice rolled after that, with the one that counts as lower first

    def successor(self, player: int, choice: Choice | None) -> "State":
        """A state for the next step to fill in. It owns its `seats`; the other sequences are replaced, not changed."""
        state = State()
        state.round = self.round
        state.active = self.active
        state.phase = self.phase
        state.roll = self.roll
        state.rerolls = self.rerolls
        state.faces = self.faces
        state.places = self.places
        state.pool = self.pool
        state.due = self.due
        state.seats = self.seats.copy()
        state.waiting = self.waiting
        state.before = self
        state.player = player
        state.choice = choice
        state.rolled = ()
        return state

    def is_active(self, player: int) -> bool:
        """Whether a player has the active role now."""
        return player == self.active and self.phase in ("active", "return", "extra")

    def line(self) -> list["State"]:
        """Every state from the first to this one."""
        states = [self]
        while (before := states[-1].before) is not None:
            states.append(before)
        return states[::-1]


def lies_in(place: int, where: str) -> bool:
    """Whether a place outside the pool is part of "platter", "fields", "anywhere" or "nothing"."""
    return where == "anywhere" or where == ("platter" if place == PLATTER else "fields")


def choices_of(state: State, player: int) -> Sequence[Choice]:
    """A player's legal moves in lowered form."""
    return state.seats[player][OPTIONS][1::2]


def first_state(dice: int, players: int, sheet: int) -> State:
    """The table before the first round."""
    state = State()
    state.round = state.active = state.roll = state.rerolls = state.player = 0
    state.phase = "round_start"
    state.faces, state.places, state.pool = (0,) * dice, (POOL,) * dice, tuple(range(dice))
    state.due = state.rolled = state.waiting = ()
    state.seats = [(sheet, (), None, 0, NO_OPTIONS)] * players
    state.before = state.choice = None
    return state
