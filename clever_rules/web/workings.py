"""Where the figures of a preview come from, if a player would not guess it."""

from ..engine.moves import Move
from ..language.ruleset import definition_of
from ..wording.english import capital, counted, plural
from ..wording.ways import written_amount
from .offer import Offer

_LONGEST_AMOUNT = 40  # characters; a longer rule is left to the area's ⓘ


def workings_of(offer: Offer, move: Move) -> list[str]:
    """Short sentences, of which the page shows as many as it has room for."""
    if offer.is_pad or not move.area or offer.fault_of(move):
        return []
    amount = amount_written(offer, move)
    written = [f"The {offer.mark_of(move)} is {amount}."] if amount else []
    return written + _points_from_bonuses(offer, move)


def amount_written(offer: Offer, entry: Move) -> str:
    """As in "half the number, rounded up". Empty if an entry writes no number, the number as it is, or a fixed one."""
    if not entry.area or not isinstance(offer.mark_of(entry), int):
        return ""
    ways = [
        way["name"]
        for way in offer.index.areas[entry.area]["ways"]
        if entry.option in (None, way["name"]) and (not way["cells"] or entry.cell in way["cells"])
    ]
    amounts = {written_amount(definition_of(offer.game.ruleset), entry.area, way) for way in ways}
    amount = amounts.pop() if len(amounts) == 1 else ""
    goes_without_saying = amount in ("the number", str(offer.mark_of(entry)))
    return "" if goes_without_saying or len(amount) > _LONGEST_AMOUNT else amount


def _points_from_bonuses(offer: Offer, entry: Move) -> list[str]:
    """An entry can change the worth of bonuses that the player holds already."""
    if not any(offer.sheet["bonuses"].values()):
        return []
    before = offer.game.score(offer.player).extras
    after = offer.game_after(entry).score(offer.player).extras
    sentences = []
    for name, points in after.items():
        held = offer.sheet["bonuses"].get(name, 0)
        gain = points - before[name]
        if held and gain > 0 and offer.preview(entry).sheet["bonuses"][name] == held:
            title = offer.index.title(name)
            subject = f"your {title} gains" if held == 1 else f"your {plural(title)} gain"
            sentences.append(f"{capital(subject)} {counted(gain, 'point')} of this.")
    return sentences
