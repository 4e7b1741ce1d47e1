"""Random games from a position, for bots that search."""

from ..engine.door import Game, checked_seed, quoted, whole
from ..errors import SetupError
from .base import state_for_bot
from .random_play import random_totals

_GAMES_AT_ONCE = 200  # compiled code hears no Ctrl-C, and lets no other thread run
_MOST_GAMES = 100_000_000


def playouts(game: Game, count: int, seed: int = 0) -> list[tuple[int, ...]]:
    """Play `count` random games on from this one, and return the final totals of each, by seat.

    The game is left as it is, and its own dice are not used. The same position and `seed` give the same games, of which
    a smaller `count` gives the first. Raises `SetupError`.
    """
    if not isinstance(game, Game):
        raise SetupError(f"playouts start from a Game, not from {quoted(game)}")
    games = whole(count)
    if games is None or not 0 <= games <= _MOST_GAMES:
        raise SetupError(f"count is a whole number from 0 to {_MOST_GAMES:,}, not {quoted(count)}")
    state = state_for_bot(game)
    seed_text = b"%d" % checked_seed(seed)
    totals = []
    for start in range(0, games, _GAMES_AT_ONCE):
        totals += random_totals(state, seed_text, start, min(start + _GAMES_AT_ONCE, games))
    return totals
