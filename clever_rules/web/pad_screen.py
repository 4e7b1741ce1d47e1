"""What the page has to know of a score pad, beyond what it is told of any game."""

from ..engine.moves import action_move
from ..engine.view_types import View
from ..language.model import is_ability
from ..language.ruleset import definition_of
from ..layout.index import index_of
from ..table import Pad
from ..table.pad import marked_cells
from .messages import Data
from .trays import actions_in_hand


def pad_data(pad: Pad, view: View) -> Data:
    """What a tap can correct or spend.

    These are the cells that the player has `marked`, by area, the `spaces` of actions, and the step in which each thing
    was `last_taken` by hand.
    """
    moves = [step.move for step in pad.history if step.move]
    return {
        "is_begun": bool(moves),
        "marked": marked_cells(pad),
        "spaces": _spaces(pad, view),
        "last_taken": {move.source: step for step, move in enumerate(moves) if move.action == "take"},
    }


def actions_on_pad(pad: Pad, view: View) -> list[Data]:
    """An ability has no row to count. A pad shows one only while there is a price to pay for it."""
    actions = definition_of(pad.ruleset).rules.actions
    can_spend = {move.source for move in pad.legal_moves() if move.action == "spend"}
    shown = []
    for held in actions_in_hand(pad.ruleset, view, 0):
        if not is_ability(actions[held["name"]]):
            shown.append(held)
        elif held["name"] in can_spend:
            shown.append(held | {"count": None})
    return shown


def _spaces(pad: Pad, view: View) -> list[Data]:
    """Each circled space with the `move` that spends it, and each spent one without."""
    spaces: list[Data] = []
    for name, action in index_of(pad.ruleset).actions.items():
        row = view["sheets"][0]["actions"][name]
        for space in range(1, row["won"] + 1):
            spending = action_move("spend", (name,), action["spaces"][space - 1] or None)
            if space in row["spent"]:
                spaces.append({"action": name, "space": space, "move": None})
            elif not pad.is_over:
                spaces.append({"action": name, "space": space, "move": str(spending)})
    return spaces
