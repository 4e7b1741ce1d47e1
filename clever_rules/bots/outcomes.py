"""The positions that a player's moves lead to, before any dice are rolled."""

from ..engine.flow import advance, after_move
from ..engine.state import OPTIONS, State
from ..engine.tables import Tables


def outcomes(tables: Tables, state: State, player: int) -> list[State]:
    """For each legal move, the player's next real choice, the next roll, or the end of the game.

    Forced moves are made, and the other players' decisions are left out, since they cannot change this player's sheet.
    """
    found = []
    for choice in state.seats[player][OPTIONS].values():
        after = after_move(tables, state, player, choice)
        while True:
            options = after.seats[player][OPTIONS]
            if len(options) == 1:
                after = after_move(tables, after, player, *options.values())
            elif after.waiting and not options:
                after.waiting = ()
                advance(tables, after, None)
            else:
                break
        found.append(after)
    return found
