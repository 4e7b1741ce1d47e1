"""The positions that a player's moves lead to, before any dice are rolled."""

from ..engine.flow import advance, after_move
from ..engine.state import OPTIONS, State, choices_of
from ..engine.tables import Tables


def outcomes(tables: Tables, state: State, player: int) -> list[State]:
    """For each legal move, the player's next real choice, the next roll, or the end of the game.

    Forced moves are made, and the other players' decisions are left out, since they cannot change this player's sheet.
    """
    found = []
    for choice in choices_of(state, player):
        after = after_move(tables, state, player, choice)
        while True:
            options = after.seats[player][OPTIONS]
            if len(options) == 2:  # one move, with its choice
                after = after_move(tables, after, player, choices_of(after, player)[0])
            elif after.waiting and not options:
                after.waiting = ()
                advance(tables, after, None)
            else:
                break
        found.append(after)
    return found
