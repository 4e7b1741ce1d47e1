"""What a notebook shows for a ruleset and for a game."""

from ..engine.game import Game
from ..language.ruleset import Ruleset
from .sheet import sheet_svg
from .sheet.dice import lying, lying_panel
from .sheet.drawing import stack
from .sheet.page import MARGIN, document
from .sheet.pictures import read, sheet_form


def ruleset_picture(ruleset: Ruleset) -> str:
    """The blank sheet."""
    return sheet_svg(ruleset)


def game_picture(game: Game) -> str:
    """The dice where they lie, and below them every player's sheet with its scores."""
    layout, view = game.ruleset.layout(), game.view()
    form = sheet_form(game.ruleset, game.players, None, True)
    sheets = [form(read(game, player)[2]) for player in range(game.players)]
    width = sheets[0].width
    table = lying_panel(dict(layout), lying(dict(layout), dict(view)), width - 20).alone(width)
    when = (
        "the game is over"
        if game.is_over
        else f"round {view['round']}" + f" of {view['rounds']}" * bool(view["rounds"])
    )
    picture = stack([table, *sheets], 2 * MARGIN)
    return document(picture, f"{layout['title']}: {when}", margin=MARGIN)
