"""Undo at a table where some seats are bots."""

from collections.abc import Collection

from ..engine.game import Game
from ..errors import IllegalMove


def own_steps(game: Game, people: Collection[int]) -> list[int]:
    """Where in the history the people moved or gave a roll."""
    steps = enumerate(game.history)
    return [index for index, step in steps if step.player in people or (step.roll and game.manual_dice)]


def take_back(game: Game, people: Collection[int]) -> None:
    """Undo the people's last move or given roll, and all that came after it. Raises `IllegalMove`."""
    own = own_steps(game, people)
    if not own:
        raise IllegalMove("cannot_undo", "there is nothing to take back")
    for step in game.history[own[-1] :]:
        if step.move or game.manual_dice:
            game.undo()
