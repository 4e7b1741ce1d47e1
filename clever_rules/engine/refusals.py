"""Checks the players, rolls and moves that a game is given."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import IllegalMove
from .fields import quoted, whole
from .luck import Roll
from .moves import Move
from .state import State
from .tables import Tables


def checked_player(state: State, player: object) -> int:
    number = player if type(player) is int else whole(player)
    if number is None or not 0 <= number < len(state.seats):
        players = f"the players are 0 to {len(state.seats) - 1}" if len(state.seats) > 1 else "the only player is 0"
        raise IllegalMove("no_such_player", f"there is no player {quoted(player)}; {players}")
    return number


def checked_roll(tables: Tables, state: State, faces: object) -> Roll:
    if not state.due:
        if state.phase == "over":
            raise IllegalMove("game_over", "the game is over")
        raise IllegalMove("no_roll_due", f"no roll is due; the game waits for {waited_for(state)}")
    due = {tables.dice[die]: die for die in state.due}
    order: list[int] = []
    shown = [0] * len(tables.dice)
    for name, face in _pairs(faces):
        die = due.get(name.strip().lower()) if isinstance(name, str) else None
        if die is None:
            raise IllegalMove("bad_roll", f"{quoted(name)} is not among the dice to roll: {', '.join(due)}")
        if die in order:
            raise IllegalMove("bad_roll", f"{tables.dice[die]} is given twice")
        shown[die] = whole(face) or 0
        if not 1 <= shown[die] <= tables.faces:
            raise IllegalMove(
                "bad_roll", f"{tables.dice[die]} must show a whole number from 1 to {tables.faces}, not {quoted(face)}"
            )
        order.append(die)
    if len(order) < len(due):
        raise IllegalMove("bad_roll", f"the roll lacks {', '.join(name for name in due if not shown[due[name]])}")
    return order, shown


def _pairs(faces: Any) -> Iterable[tuple[Any, Any]]:
    try:
        return faces.items() if isinstance(faces, Mapping) else [(name, face) for name, face in faces]
    except (TypeError, ValueError):
        raise IllegalMove("bad_roll", "a roll is a mapping of dice to faces, or a list of such pairs") from None


def waited_for(state: State) -> str:
    return f"player{'s' * (len(state.waiting) > 1)} {', '.join(map(str, state.waiting))}"


def refusal(tables: Tables, state: State, player: int, move: Move) -> IllegalMove:
    """The error for a move that is not among a player's legal ones."""
    from .referee import Referee  # it brings in all of the wording, which legal play never needs

    try:
        Referee(tables, state, player, move).judge()
    except IllegalMove as error:
        return IllegalMove(error.code, str(error), error.rule, str(move))
    return IllegalMove("not_now", f"'{move}' is not possible now", move=str(move))
