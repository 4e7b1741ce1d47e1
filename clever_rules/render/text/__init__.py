"""The sheet and the dice as text, for terminals and chats."""

from ...engine.door import checked_player, quoted, state_of, whole
from ...engine.game import Game
from ...errors import CleverError

_WIDTHS = range(30, 1001)


def sheet_text(game: Game, player: int = 0, width: int = 80, *, name: str = "") -> str:
    """The round, one player's sheet and the dice as plain text, for a font of fixed width.

    `name` is the player's. No line is longer than `width`, which is at least 30. Raises `CleverError` for a wrong
    player or width.
    """
    from .game import game_text  # it brings in Rich, which pictures and rulebooks do not need

    if not isinstance(game, Game):
        raise TypeError(f"sheet_text takes a Game, not {type(game).__name__}")
    columns = whole(width)
    if columns is None or columns not in _WIDTHS:
        raise CleverError(f"the width must be a whole number from {_WIDTHS[0]} to {_WIDTHS[-1]}, not {quoted(width)}")
    if not isinstance(name, str):
        raise CleverError(f"a player's name is text, not {type(name).__name__}")
    return game_text(game, checked_player(state_of(game), player), columns, name)
