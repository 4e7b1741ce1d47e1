"""What a notebook shows for a ruleset and for a game."""

from ..engine.game import Game
from ..language.ruleset import Ruleset
from .sheet import game_svg, sheet_svg


def ruleset_picture(ruleset: Ruleset) -> str:
    """The blank sheet."""
    return sheet_svg(ruleset)


def game_picture(game: Game) -> str:
    """The dice where they lie, and every player's sheet with its scores."""
    return game_svg(game)
