"""What a tap on a die, an action, a cell or a button does to the parts of a move that are chosen.

The browser holds only what is chosen, and sends it back with each tap.
"""

from collections.abc import Iterable

from ..engine.moves import Move
from ..errors import IllegalMove
from ..table.parts import parts_of
from .buttons import is_made_by_its_button
from .messages import AskedPart, Chosen, ChosenPart, Tap
from .offer import Offer
from .selection import held_dice, select
from .takings import sum_that_takes, takings_with, with_die


def chosen_after(tap: Tap, offer: Offer, chosen: Chosen) -> Chosen:
    """What is chosen after a tap. That may leave no legal move, which `select` then explains."""
    if tap.die is not None:
        return _after_die(offer, chosen, tap.die)
    if tap.action is not None:
        return _after_action(offer, chosen, tap.action)
    if tap.area is not None and tap.cell is not None:
        return _after_cell(offer, chosen, tap.area, tap.cell)
    if tap.part is not None:
        return _after_button(offer, chosen, tap.part, tap.value)
    if tap.move is not None:
        return _whole_move(offer, tap.move)
    return _only(chosen, "held")


def _after_die(offer: Offer, chosen: Chosen, die: str) -> Chosen:
    """The die goes to the chosen source if that names dice. Otherwise it is entered, held, added or named."""
    source = chosen.get("source", "")
    if die not in offer.index.dice:
        return {"source": die}
    if offer.holds_dice(source):
        return {"source": source, "held": _toggle_held_die(offer, chosen, source, die)}
    if source in offer.index.sums and offer.names_dice(source):
        return _toggle_taken_die(offer, chosen, source, die)
    if offer.names_dice(source):
        return _toggle_named_die(offer, source, chosen.get("target", "").split(), die)
    if offer.can_be_entered(die):
        return _after_source(offer, chosen, die)
    if not offer.open_entry and not offer.usual_reroll and (taking_sum := sum_that_takes(offer, die)):
        return _toggle_taken_die(offer, {}, taking_sum, die)
    if offer.usual_reroll and offer.can_name(offer.usual_reroll, die):
        return {"held": _toggle_held_die(offer, chosen, offer.usual_reroll, die)}
    naming = offer.only_source_naming(die)
    if naming and not offer.holds_dice(naming):
        return _toggle_named_die(offer, naming, [], die)
    if die in offer.dice_of_sums:
        return _toggle_added_die(offer, chosen, die)
    return {"source": offer.source_to_refuse(die)}


def _toggle_held_die(offer: Offer, chosen: Chosen, source: str, die: str) -> str:
    return _in_order(offer, set(held_dice(offer, chosen, source)) ^ {die})


def _toggle_named_die(offer: Offer, source: str, named: list[str], die: str) -> Chosen:
    """Add a die to those that a source names, or take it out. One die too many pushes out the first."""
    if die in named:
        named.remove(die)
    else:
        named.append(die)
        named = named[-offer.most_dice(source) :]
    return {"source": source, "target": _in_order(offer, named)} if named else {}


def _toggle_taken_die(offer: Offer, chosen: Chosen, source: str, die: str) -> Chosen:
    """A die takes the place of another of its kind. If the rest does not go with it, it starts the choice anew."""
    tapped = chosen.get("target", "").split()
    dice = [other for other in tapped if other != die] if die in tapped else with_die(offer, source, tapped, die)
    if len(dice) == len(tapped) and not takings_with(offer, source, dice):
        dice = [die]
    return {"source": source, "target": " ".join(dice)} if dice else {}


def _toggle_added_die(offer: Offer, chosen: Chosen, die: str) -> Chosen:
    """Add a die to those of a sum, or take it out. It pushes out those with which it makes no entry."""
    tapped = chosen.get("dice", "").split()
    if die in tapped:
        dice = [other for other in tapped if other != die]
    else:
        dice = [die]
        for other in tapped:
            if any(offer.takes_dice(entry, [*dice, other]) for entry in offer.entries):
                dice.append(other)
    return {"dice": _in_order(offer, dice)} if dice else {}


def _after_action(offer: Offer, chosen: Chosen, action: str) -> Chosen:
    """An action is a move of its own, or is spent with an entry. A second tap puts it back."""
    if offer.is_pad:
        return {"source": "spend", "target": action}
    if action not in offer.actions_for_entries:
        return _after_source(offer, chosen, action)
    if action == chosen.get("action"):
        return _only(chosen, "source")
    with_action: Chosen = {"action": action}
    with_source = _only(chosen, "source") | with_action if chosen.get("source") in offer.index.dice else with_action
    return _first_that_leaves_a_move(offer, with_source, with_action)


def _after_cell(offer: Offer, chosen: Chosen, area: str, cell: str) -> Chosen:
    """The chosen source stays, unless it is one that makes no entry. So do dice and an action that fit the cell."""
    in_cell: Chosen = {"area": area, "cell": cell, **_only(chosen, "held")}
    source = chosen.get("source", "")
    if source in offer.entry_sources or source in offer.index.dice:
        in_cell["source"] = source
    elif source in offer.index.sums and "target" in chosen:
        return _first_that_leaves_a_move(offer, in_cell | _only(chosen, "source", "target"), in_cell)
    return _first_that_leaves_a_move(offer, in_cell | _only(chosen, "dice", "action"), in_cell)


def _after_source(offer: Offer, chosen: Chosen, source: str) -> Chosen:
    """A second tap puts a source back. An action stays if it fits, and so does a cell that was tapped first."""
    if source == chosen.get("source"):
        return _only(chosen, "held", "action")
    alone: Chosen = {"source": source, **_only(chosen, "held")}
    if source not in offer.entry_sources and source not in offer.index.dice:
        return alone
    with_action = alone | _only(chosen, "action")
    with_cell = with_action if "source" in chosen else with_action | _only(chosen, "area", "cell")
    return _first_that_leaves_a_move(offer, with_cell, with_action, alone)


def _after_button(offer: Offer, chosen: Chosen, part: AskedPart, value: str) -> Chosen:
    """A button is a source, or answers a detail. The details that were asked after that one are then open again."""
    if part == "source" and value == chosen.get("source") and is_made_by_its_button(offer, value):
        return chosen  # as by a hint; this button makes its move, and never puts it back
    selection = select(offer, chosen)
    asked = [detail.part for detail in selection.details]
    if part == "source" and (part not in asked or value not in offer.entry_sources):
        return _after_source(offer, chosen, value)
    reopened = [*asked[asked.index(part) :], "move"] if part in asked else []
    answered: Chosen = {other: its_value for other, its_value in chosen.items() if other not in reopened}
    if selection.place:
        answered["area"], answered["cell"] = selection.place
    answered[part] = value
    return answered


def _whole_move(offer: Offer, notation: str) -> Chosen:
    """All parts of a move. To use no action and to take no option are choices too, so these stay though empty."""
    move = Move.parse(notation)
    if move.kind == "pass" and offer.open_entry:
        return {}
    if move.action and offer.holds_dice(move.action):
        return {"source": move.action, "held": _in_order(offer, set(offer.index.dice) - set(move.dice))}
    chosen: Chosen = {part: value for part, value in parts_of(move).items() if value or part in ("using", "option")}
    if move.using:
        chosen["action"] = move.using[-1]
    return chosen


def _only(chosen: Chosen, *parts: ChosenPart) -> Chosen:
    return {part: value for part, value in chosen.items() if part in parts}


def _in_order(offer: Offer, dice: Iterable[str]) -> str:
    wanted = set(dice)
    return " ".join(die for die in offer.index.dice if die in wanted)


def _first_that_leaves_a_move(offer: Offer, *candidates: Chosen) -> Chosen:
    """The first candidate that leaves a legal move, or else the last."""
    for candidate in candidates[:-1]:
        try:
            select(offer, candidate)
        except IllegalMove:
            continue
        return candidate
    return candidates[-1]
