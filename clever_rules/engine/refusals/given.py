"""Checks the players, rolls and moves that a game is given."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...errors import IllegalMove
from ...language.faults import either
from ..fields import quoted, whole
from ..machine import codes
from ..machine.options import action_dice, action_option, choice_option, likeness, offered_dice
from ..machine.state import Option, State, borrow, sit
from ..moves import Move
from ..names import bits_of, dice_due, die_name, waited_for
from ..stepping import listed


def checked_player(state: State, player: object) -> int:
    number = player if type(player) is int else whole(player)
    if number is None or not 0 <= number < state.players:
        players = f"the players are 0 to {state.players - 1}" if state.players > 1 else "the only player is 0"
        raise IllegalMove("no_such_player", f"there is no player {quoted(player)}; {players}")
    return number


def checked_roll(state: State, faces: object) -> list[int]:
    if not state.due:
        if state.is_over:
            raise IllegalMove("game_over", "the game is over")
        raise IllegalMove("no_roll_due", f"no roll is due; the game waits for {waited_for(state)}")
    due = {die_name(state.program, die): (die, shown) for die, shown in dice_due(state).items()}
    roll: dict[str, int] = {}
    for given, face in _pairs(faces):
        name = given.strip().lower() if isinstance(given, str) else ""
        if name not in due:
            raise IllegalMove("bad_roll", f"{quoted(given)} is not among the dice to roll: {', '.join(due)}")
        if name in roll:
            raise IllegalMove("bad_roll", f"{name} is given twice")
        (die, shown), number = due[name], whole(face) or 0
        if number not in shown:
            is_plain = set(shown) == set(range(1, max(shown) + 1))
            wanted = f"a whole number from 1 to {max(shown)}" if is_plain else either(map(str, sorted(set(shown))))
            raise IllegalMove("bad_roll", f"{name} must show {wanted}, not {quoted(face)}")
        roll[name] = die * codes.ROLL_BASE + number
    if len(roll) < len(due):
        raise IllegalMove("bad_roll", f"the roll lacks {', '.join(name for name in due if name not in roll)}")
    return list(roll.values())


def _pairs(faces: Any) -> Iterable[tuple[Any, Any]]:
    try:
        return faces.items() if isinstance(faces, Mapping) else [(name, face) for name, face in faces]
    except (TypeError, ValueError):
        raise IllegalMove("bad_roll", "a roll is a mapping of dice to faces, or a list of such pairs") from None


def accepted(state: State, seat: int, move: Move) -> Option | None:
    """The option for a legal move. Dice may be named in any order, and any of alike dice for the listed ones."""
    if (option := listed(state, seat, move)) or not move.dice:
        return option
    program, m = state.program, borrow(state)
    sit(m, seat)
    dice = {program.sources[die].name: die for die in range(program.dice)}
    named = sum({1 << dice[name] for name in move.dice if name in dice})

    def kinds(bits: int) -> list[int]:
        return sorted(likeness(m, die) for die in bits_of(bits))

    for option in state.options[seat] if named.bit_count() == len(move.dice) else ():
        is_same = (option.move.action, option.move.number) == (move.action, move.number)
        if is_same and option.kind == codes.ACTION and kinds(option.dice) == kinds(named):
            action = program.actions[option.action]
            return None if named & ~action_dice(m, action) else action_option(m, action, named, option.number)
        if is_same and option.kind == codes.DICE_CHOICE and kinds(option.dice) == kinds(named):
            return None if named & ~offered_dice(m, m.step.dice, m.step.only, codes.ACTION) else choice_option(m, named)
    return None


def option_for(state: State, seat: int, move: Move) -> Option:
    """The option for a move. Raises `IllegalMove`, with the first reason against it."""
    if option := accepted(state, seat, move):
        return option
    from .referee import Referee  # it brings in all of the wording, which legal play never needs

    try:
        Referee(state, seat, move).judge()
    except IllegalMove as error:
        raise IllegalMove(error.code, str(error), error.rule, str(move)) from None
    raise IllegalMove("not_now", f"'{move}' is not possible now", move=str(move))
