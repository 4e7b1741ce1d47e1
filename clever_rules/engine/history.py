"""Reads and rewinds the chain of states behind a game."""

from collections.abc import Iterator

from ..errors import IllegalMove
from .events import Step
from .luck import Luck, keeping
from .machine.codes import OTHER_PLAYERS, ROUND_NUMBER
from .machine.state import Option, State, borrow, release
from .names import roll_names
from .refusals.given import accepted
from .stepping import after_move


def line(state: State) -> list[State]:
    """Every state from the first to this one."""
    states = [state]
    while before := states[-1].before:
        states.append(before)
    return states[::-1]


def steps(last: State) -> Iterator[Step]:
    for state in line(last):
        if state.option:
            yield Step(player=state.seat, move=state.option.move)
        if state.roll:
            yield Step(roll=roll_names(last.program, state.roll))


def without_last_step(state: State) -> State:
    """The state before the last roll or move, whichever came later."""
    if state.before is None:
        raise IllegalMove("cannot_undo", "there is nothing to take back")
    return after_move(state.before, state.seat, state.option, None) if state.option and state.roll else state.before


def without_last_move(state: State, luck: Luck) -> tuple[State, Luck]:
    """The state before the last move, and luck that will repeat the rolls since then."""
    while before := state.before:
        if state.roll:
            luck = keeping(luck, borrow(without_last_step(state)), state.roll)
        if state.option:
            return before, luck
        state = before
    raise IllegalMove("cannot_undo", "there is no move to take back")


def without_move_of(state: State, player: int) -> State:
    """The state as if a player had not made their last move. The others' moves since then stand."""
    since: list[tuple[State, int, Option]] = []
    while before := state.before:
        if state.roll or state.option is None:
            raise IllegalMove("cannot_undo", f"dice were rolled since player {player}'s last move")
        if state.step.who == OTHER_PLAYERS and state.step.phase != before.step.phase:
            raise IllegalMove("cannot_undo", f"the dice were served since player {player}'s last move")
        if state.seat == player:
            return _replayed(before, since[::-1], player)
        since.append((before, state.seat, state.option))
        state = before
    raise IllegalMove("cannot_undo", f"player {player} has no move to take back")


def _replayed(state: State, later: list[tuple[State, int, Option]], player: int) -> State:
    for asked, seat, made in later:
        option = accepted(state, seat, made.move)
        if option is None or (round_of(asked), asked.step) != (round_of(state), state.step):
            raise IllegalMove("cannot_undo", f"play has moved on since player {player}'s last move")
        state = after_move(state, seat, option, None)
    return state


def round_of(state: State) -> int:
    m = borrow(state)
    number = m.slots[ROUND_NUMBER]
    release(m)
    return number
