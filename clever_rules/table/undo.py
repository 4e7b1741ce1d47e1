"""Undo at a table where some seats are bots."""

from collections.abc import Collection

from ..engine.events import Step
from ..engine.game import Game
from ..errors import IllegalMove
from .open_entries import is_entry_open
from .pad import ends_with_correction


def own_steps(game: Game, people: Collection[int]) -> list[int]:
    """The indexes in the history at which one of the seats `people` moved, or real dice were typed in."""
    return [index for index, step in enumerate(game.history) if step.player in people or _is_given_roll(game, step)]


def take_back(game: Game, people: Collection[int]) -> None:
    """Undo the people's last move or given roll, and all that came after it. Raises `IllegalMove`.

    An entry that takes several moves goes as a whole.
    """
    if ends_with_correction(game):
        game.undo()
        return
    indexes = own_steps(game, people)
    if not indexes:
        raise IllegalMove("cannot_undo", "there is nothing to take back")
    player = game.history[indexes[-1]].player
    _undo_from(game, indexes[-1])
    while player is not None and is_entry_open(game, player):
        earlier_moves = [index for index, step in enumerate(game.history) if step.player == player]
        if not earlier_moves:
            break  # the game began in the middle of the entry
        _undo_from(game, earlier_moves[-1])


def _undo_from(game: Game, index: int) -> None:
    for step in game.history[index:]:
        # A roll that the game made itself is undone along with the move before it.
        if step.move or game.manual_dice:
            game.undo()


def _is_given_roll(game: Game, step: Step) -> bool:
    return game.manual_dice and bool(step.roll)
