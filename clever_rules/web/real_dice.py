"""What the page says while real dice are due, and what it keeps of a roll that is taken back."""

from collections.abc import Sequence

from ..engine.game import Game
from ..engine.view_types import View
from ..table.questions import is_dealt, lots, roll_title
from .messages import Data


def roll_prompt(game: Game, view: View, names: Sequence[str]) -> Data:
    """Who rolls, where several play, and which roll it is. `has_order` says that the order of taps breaks ties."""
    is_draw = bool(lots(game.ruleset, game.dice_to_roll[0]))
    return {
        "who": names[view["active"]] if game.players > 1 else None,
        "text": "Draw one, and tap it." if is_draw else f"{roll_title(game.ruleset, view)}. Tap what the dice show.",
        "has_order": not is_draw and is_dealt(game.ruleset, view),
    }


def undone_roll(game: Game, earlier: Game) -> Data:
    """The `roll` of real dice that an undo takes back, in the order of its taps, and the `steps_left` before it."""
    if not earlier.dice_to_roll:
        return {}
    left = earlier.history
    return {"roll": game.history[len(left)].roll, "steps_left": len(left)}
