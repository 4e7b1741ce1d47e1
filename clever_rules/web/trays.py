"""The dice on the table and the actions in a player's hand, as data for the page."""

from ..engine.view_types import SheetView, View
from ..language.model import is_only_a_price
from ..language.ruleset import Ruleset, definition_of
from ..layout.index import Index, index_of
from .messages import Data

_TRAY_TITLES = {"pool": "Pool", "field": "Die fields", "platter": "Platter", "aside": "Set aside", "out": "Out"}


def trays_of(ruleset: Ruleset, view: View) -> list[Data]:
    """A tray for each place that holds dice. Those on the die fields are in the order of their fields."""
    dice = view["dice"]
    trays: dict[str, list[Data]] = {place: [] for place in _TRAY_TITLES}
    for name in sorted(dice, key=lambda name: dice[name]["field"] or 0):
        die = dice[name]
        if die["place"] == "out" and die["face"] is None:  # it has no part in this game
            continue
        face = None if name in view["dice_to_roll"] else die["face"]
        states = {"is_flagged": die.get("flagged", False), "is_kept": die.get("kept", False)}
        trays[die["place"]].append({"name": name, "face": face, **states})
    filled = {place: held for place, held in trays.items() if held}
    has_caption = list(filled) != ["pool"] or "platter" in index_of(ruleset).layout["places"]
    return [
        {"name": place, "title": _TRAY_TITLES[place], "has_caption": has_caption, "dice": held}
        for place, held in filled.items()
    ]


def actions_in_hand(ruleset: Ruleset, view: View, player: int) -> list[Data]:
    """Each action of the game, with how many of it a player has left to spend."""
    index = index_of(ruleset)
    return [
        {"name": name, "count": count_in_hand(index, view["sheets"][player], name), "is_price": is_only_a_price(action)}
        for name, action in definition_of(ruleset).rules.actions.items()
    ]


def count_in_hand(index: Index, sheet: SheetView, action: str) -> int | None:
    """None for an action that is not held, but paid for with each use."""
    if not index.actions[action]["spaces"]:
        return None
    row = sheet["actions"][action]
    return row["won"] - len(row["spent"])
