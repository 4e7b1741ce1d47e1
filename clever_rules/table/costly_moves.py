"""A mistake from a review, as both tables show it."""

from typing import NamedTuple

from ..bots import Mistake
from ..engine.game import Game
from .hints import hinted_entry
from .open_entries import Moves, played_entry


class CostlyMove(NamedTuple):
    """The game before a mistake, and both moves, each with the rest of its entry."""

    earlier: Game
    player: int
    played: Moves
    better: Moves


def costly_move(game: Game, mistake: Mistake, adviser: str) -> CostlyMove:
    """The bot that `adviser` names finishes the entry that the better move begins."""
    steps = game.history[mistake.step :]
    earlier = before_step(game, mistake.step)
    player = steps[0].player or 0
    played = played_entry(earlier, steps)
    better = hinted_entry(earlier, mistake.better, player, adviser)
    return CostlyMove(earlier, player, played, better)


def before_step(game: Game, step: int) -> Game:
    """A copy of a game, which cannot roll, from before the step at an index of its history."""
    earlier = game.copy(manual_dice=True)
    for _ in game.history[step:]:
        earlier.undo()
    return earlier
