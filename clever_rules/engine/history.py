"""Reads and rewinds the chain of states behind a game."""

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import IllegalMove
from .events import Step
from .luck import Luck, with_kept_roll
from .machine.accessors import round_number
from .machine.codes import OTHER_PLAYERS
from .machine.state import State, borrow_machine, release_machine
from .moves import Move
from .names import roll_names
from .reasons import refusal
from .refusals.given import find_legal_move
from .stepping import after_move


class _MadeMove(NamedTuple):
    before: State
    seat: int
    move: Move


def states_up_to(last: State) -> list[State]:
    """Every state from the first to this one."""
    states = [last]
    while before := states[-1].before:
        states.append(before)
    states.reverse()
    return states


def steps(last: State) -> Iterator[Step]:
    """Every move and roll that led to a state."""
    for state in states_up_to(last):
        if state.played:
            yield Step(player=state.seat, move=state.played.move)
        if state.roll:
            yield Step(roll=roll_names(last.program, state.roll))


def without_last_step(state: State) -> State:
    """The state before the last roll or move, whichever came later."""
    if state.before is None:
        raise IllegalMove("cannot_undo", "there is nothing to take back")
    if state.played and state.roll:  # one state stands for both, so the position in between is made again
        return after_move(state.before, state.seat, state.played, None)
    return state.before


def without_last_move(state: State, luck: Luck) -> tuple[State, Luck]:
    """The state before the last move, and luck that will repeat the rolls since then."""
    while before := state.before:
        if state.roll:
            luck = with_kept_roll(luck, borrow_machine(without_last_step(state)), state.roll)
        if state.played:
            return before, luck
        state = before
    raise IllegalMove("cannot_undo", "there is no move to take back")


def without_move_of(state: State, player: int) -> State:
    """The state as if a player had not made their last move. The others' moves since then stand."""
    later_moves: list[_MadeMove] = []
    while before := state.before:
        if state.roll or state.played is None:
            raise _too_late("dice were rolled", player)
        if state.step.who == OTHER_PLAYERS and state.step.phase != before.step.phase:
            raise _too_late("the dice were served", player)
        if state.seat == player:
            return _replayed(before, later_moves, player)
        later_moves.insert(0, _MadeMove(before, state.seat, state.played.move))
        state = before
    raise refusal(
        "cannot_undo", "there is no move to take back", for_programs=f"player {player} has no move to take back"
    )


def _too_late(event: str, player: int) -> IllegalMove:
    message = f"{event} since player {player}'s last move"
    return refusal("cannot_undo", "{event} since that move", for_programs=message, event=event)


def _replayed(state: State, moves: list[_MadeMove], player: int) -> State:
    """The state after the others' moves, each of which must still be legal, and in the step in which it was made."""
    for made in moves:
        legal_move = find_legal_move(state, made.seat, made.move)
        is_same_step = made.before.step is state.step and round_of(made.before) == round_of(state)
        if legal_move is None or not is_same_step:
            raise _too_late("play has moved on", player)
        state = after_move(state, made.seat, legal_move, None)
    return state


def round_of(state: State) -> int:
    """The round that a state lies in, from 1."""
    machine = borrow_machine(state)
    number = round_number(machine)
    release_machine(machine)
    return number
