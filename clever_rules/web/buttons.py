"""The buttons for moves that start neither with a die nor with a cell.

Each has a `place`. An action is tapped in the player's "hand". The way to go on without an entry stands at the "side"
of Confirm, and never in its place. Any other, such as a pad's next round, lies in the "tray".
"""

from ..table import Option, Sentence, as_data
from ..table.questions import declined_offer
from ..table.sentence import said
from ..wording.english import counted
from ..wording.narration.moves import PASSES
from .messages import Data
from .offer import Offer
from .selection import Selection, dice_to_reroll
from .stakes import cost_of


def source_buttons(offer: Offer, selection: Selection) -> list[Data]:
    """A source that starts every move is chosen already, and gets none. But a pass always has its place."""
    if offer.open_entry or (len(offer.sources) == 1 and "pass" not in offer.sources):
        return []
    side = next((source for source in (offer.usual_reroll, "pass", "skip") if source in offer.sources), None)
    buttons = []
    for source, option in offer.sources.items():
        if source in offer.entry_sources or (offer.is_pad and source == "spend") or _needs_only_dice(offer, source):
            continue
        place = "hand" if source in offer.index.actions else "tray"
        buttons.append(_button(offer, selection, option) | {"place": "side" if source == side else place})
    return buttons


def _needs_only_dice(offer: Offer, source: str) -> bool:
    """Whether a source is a sum that takes dice, and a tap on a die can be meant for nothing else."""
    return {move.action for move in offer.takings} == {source} and not offer.index.dice.keys() & offer.entry_sources


def is_made_by_its_button(offer: Offer, source: str) -> bool:
    """Whether a button answers the question outright, so that to ask again would be to ask twice."""
    if source == "pass":
        return offer.only_offers_actions or len(offer.sources) == 1
    return source == offer.usual_reroll


def _button(offer: Offer, selection: Selection, option: Option) -> Data:
    source = option.value
    only_move = option.moves[0] if len(option.moves) == 1 else None
    is_usable = source != offer.usual_reroll or bool(dice_to_reroll(offer, source, selection.held))
    return {
        "value": source,
        "label": as_data(_label(offer, selection, option)),
        "summary": as_data(offer.preview(only_move).summary) if only_move else None,
        "cost": cost_of(offer, only_move) if only_move else "",
        "is_chosen": source == selection.source,
        "is_usable": is_usable,
        "is_outright": is_made_by_its_button(offer, source),
    }


def _label(offer: Offer, selection: Selection, option: Option) -> Sentence:
    source = option.value
    if source == offer.usual_reroll:
        rolled = dice_to_reroll(offer, source, selection.held)
        return said(f"roll {counted(len(rolled), 'die')}" if rolled else "all held")
    if source == "pass" and offer.only_offers_actions:
        _, declined = PASSES[declined_offer(offer.game.ruleset, offer.view, offer.player) or "action"]
        return said(declined)
    if len(option.moves) == 1 and source != "skip" and not offer.names_dice(source):
        return offer.narrator.move(option.moves[0])
    return option.label
