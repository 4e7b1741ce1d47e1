"""What a notebook shows for a ruleset and for a game."""

from ..engine.game import Game
from ..language.ruleset import Ruleset
from .sheet import sheet_svg
from .sheet.drawing import stack
from .sheet.frame import table_panel
from .sheet.page import MARGIN, Seat, document, sheet


def ruleset_picture(ruleset: Ruleset) -> str:
    """The blank sheet."""
    return sheet_svg(ruleset)


def game_picture(game: Game) -> str:
    """The dice where they lie, and below them every player's sheet with its scores."""
    layout, view = game.ruleset.layout(), game.view()
    sheets = [sheet(layout, Seat(view, player, game.score(player)), is_brief=True) for player in range(game.players)]
    table, width = table_panel(layout, view), max(picture.width for picture in sheets)
    when = "the game is over" if game.is_over else f"round {view['round']} of {view['rounds']}"
    picture = stack([table.draw(width, table.height(width)), *sheets], 2 * MARGIN)
    return document(picture, f"{layout['title']}: {when}", margin=MARGIN)
