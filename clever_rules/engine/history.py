"""Reads and rewinds the chain of states behind a game."""

from collections.abc import Iterator, Sequence
from typing import overload

from ..errors import IllegalMove
from .events import Event, Step
from .flow import after_move, land_roll, roll_of
from .state import State
from .tables import Tables


class _Events(Sequence[Event]):
    """The events of one step, built when first read."""

    __slots__ = ("_state", "_tables", "_told")
    _tables: Tables
    _state: State

    def _events(self) -> tuple[Event, ...]:
        if not hasattr(self, "_told"):
            self._told: tuple[Event, ...] = tuple(_retell(self._tables, self._state))
        return self._told

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | Sequence[Event]:
        return self._events()[index]

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events())

    def __len__(self) -> int:
        return len(self._events())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._events() == tuple(other)

    def __reduce__(self) -> tuple[type, tuple[tuple[Event, ...]]]:
        return tuple, (self._events(),)

    def __repr__(self) -> str:
        return repr(self._events())


def events_of(tables: Tables, state: State) -> Sequence[Event]:
    """The events that led to a state. This runs for every move, and is faster than an `__init__`."""
    events = _Events()
    events._tables, events._state = tables, state
    return events


def _retell(tables: Tables, state: State) -> list[Event]:
    log: list[Event] = []
    if before := state.before:
        again = (
            after_move(tables, before, state.player, state.choice, log) if state.choice else before.successor(0, None)
        )
        if state.rolled:
            land_roll(tables, again, state.rolled, state.faces, log)
    return log


def steps(tables: Tables, last: State) -> Iterator[Step]:
    for state in last.line():
        if state.choice:
            yield Step(player=state.player, move=state.choice.move)
        if state.rolled:
            yield Step(roll=roll_of(tables, state))


def without_last_step(tables: Tables, state: State) -> State:
    """The state before the last roll or move, whichever came later."""
    if state.before is None:
        raise IllegalMove("cannot_undo", "there is nothing to take back")
    if state.choice and state.rolled:
        return after_move(tables, state.before, state.player, state.choice)
    return state.before


def without_last_move(state: State) -> tuple[State, list[State]]:
    """The state before the last move, and the states whose rolls go with it."""
    rolls = []
    while state.before is not None:
        if state.rolled:
            rolls.append(state)
        if state.choice:
            return state.before, rolls
        state = state.before
    raise IllegalMove("cannot_undo", "there is no move to take back")


def without_move_of(tables: Tables, state: State, player: int) -> State:
    """The state as if a player had not made their last move. The others' moves since then stand."""
    since: list[State] = []
    while state.before is not None:
        if state.rolled:
            raise IllegalMove("cannot_undo", f"dice were rolled since player {player}'s last move")
        if state.phase == "passive" and state.before.phase != "passive":
            raise IllegalMove("cannot_undo", f"the dice were served since player {player}'s last move")
        if state.player == player:
            return _replayed(tables, state.before, since[::-1], player)
        since.append(state)
        state = state.before
    raise IllegalMove("cannot_undo", f"player {player} has no move to take back")


def _replayed(tables: Tables, state: State, later: list[State], player: int) -> State:
    for step in later:
        asked = step.before
        if not (asked and step.choice and (asked.round, asked.phase) == (state.round, state.phase)):
            raise IllegalMove("cannot_undo", f"play has moved on since player {player}'s last move")
        state = after_move(tables, state, step.player, step.choice)
    return state
