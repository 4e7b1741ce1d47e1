"""What a notebook shows for a ruleset and for a game. The environments draw a game in the same way."""

from ..engine.game import Game
from ..language.ruleset import Ruleset
from ..layout.index import index_of
from .sheet.dice import lying_dice_panel
from .sheet.document import SHEET_MARGIN, document
from .sheet.drawing import stack
from .sheet.pictures import compact_sheet, sheet_svg

_ROOM_AROUND_DICE = 20  # for the padding of their panel


def ruleset_picture(ruleset: Ruleset) -> str:
    """The blank sheet."""
    return sheet_svg(ruleset)


def game_picture(game: Game) -> str:
    """The dice where they lie, and below them every player's sheet with its scores."""
    layout = index_of(game.ruleset).layout
    view = game.view()
    sheets = [compact_sheet(game, player) for player in range(game.players)]
    width = sheets[0].width
    dice = lying_dice_panel(layout, view, width - _ROOM_AROUND_DICE).draw_alone(width)
    if game.is_over:
        progress = "the game is over"
    elif view["rounds"]:
        progress = f"round {view['round']} of {view['rounds']}"
    else:
        progress = f"round {view['round']}"
    picture = stack([dice, *sheets], gap=2 * SHEET_MARGIN)
    return document(picture, f"{layout['title']}: {progress}", margin=SHEET_MARGIN)
