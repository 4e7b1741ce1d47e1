"""Works out how far the parts that a player has chosen make a move, and what to ask for next.

Dice, actions and cells are tapped where they lie. Any other part is a detail, which is asked for with a few buttons.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..engine.moves import PASS, Move
from ..errors import IllegalMove
from ..table import Choice, Option
from ..table.phrases import Phrases
from .details import Detail, details_of
from .messages import Chosen
from .offer import Offer
from .takings import Place, first_cells, is_free, refusal_of_dice, refusal_of_start, takings_with, worth_offering


@dataclass
class Selection:
    """A move as far as it is chosen."""

    lit: Sequence[Move]  # the entries whose cells are lit
    actions: set[str] = field(default_factory=set)  # those that the player has agreed to spend on an entry
    source: str | None = None
    dice: tuple[str, ...] = ()  # those that are part of the move
    held: tuple[str, ...] = ()  # those that a reroll leaves as they are
    place: Place | None = None
    # While dice are still to be taken: each cell at which the entry can start, and whether that is free.
    first_cells: dict[Place, bool] = field(default_factory=dict)
    details: list[Detail] = field(default_factory=list)  # in the order of asking; only the last can be open
    move: Move | None = None  # once nothing is left to choose

    def is_free(self, entry: Move) -> bool:
        """Whether an entry spends no action but those agreed to."""
        return self.actions.issuperset(entry.using)


def select(offer: Offer, chosen: Chosen) -> Selection:
    """The selection that some chosen parts make. Raises `IllegalMove` if they leave no move."""
    source = chosen.get("source")
    if source is None and len(offer.sources) == 1 and not offer.entries and "cell" not in chosen:
        source = next(iter(offer.sources))
    if offer.open_entry and source == "pass":
        source = None
    if _is_about_a_taking(offer, chosen, source):
        selection = _select_taking(offer, chosen, source)
    elif source is None or source not in offer.sources or source in offer.entry_sources:
        selection = _select_entry(offer, chosen, source)
        if not chosen.keys() - {"held"}:
            selection.first_cells = _which_are_free(offer, first_cells(offer, takings_with(offer, None, ())), ())
    elif offer.holds_dice(source):
        selection = _select_reroll(offer, chosen, source)
    elif offer.names_dice(source):
        selection = _select_named_dice(offer, chosen, source)
    else:
        of_source = offer.choice.narrow(source=source)
        selection = _with_details(offer, Selection((), source=source), of_source, of_source.moves, chosen)
    if offer.usual_reroll:
        selection.held = held_dice(offer, chosen, offer.usual_reroll)
    return selection


def held_dice(offer: Offer, chosen: Chosen, source: str) -> tuple[str, ...]:
    """The dice that a source which rolls dice again could roll, and is to leave."""
    held = chosen["held"].split() if "held" in chosen else offer.dice_still_held
    return tuple(die for die in offer.index.dice if die in held and offer.can_name(source, die))


def dice_to_reroll(offer: Offer, source: str, held: Sequence[str]) -> list[str]:
    return [die for die in offer.index.dice if die not in held and offer.can_name(source, die)]


# Moves that mark the sheet


def _select_entry(offer: Offer, chosen: Chosen, source: str | None) -> Selection:
    choice = offer.choice.narrow(source=source) if source else offer.choice
    actions = offer.implied_actions.union(chosen.get("action", "").split(), chosen.get("using", "").split())
    selection = Selection(_entries_that_fit(offer, choice, chosen), actions, source)
    selection.dice = (source,) if source and source in offer.index.dice else tuple(chosen.get("dice", "").split())
    if "cell" in chosen:
        selection.place = chosen.get("area", ""), chosen["cell"]
    elif source or "dice" in chosen or "action" in chosen or _must_enter(offer):
        selection.place = _only_place(selection)
    if selection.place is None:
        if offer.open_entry and "pass" in offer.sources:  # the entry may end as it is
            selection.move = PASS
        return selection

    in_cell = choice.narrow(area=selection.place[0], cell=selection.place[1])
    entries = _entries_that_fit(offer, in_cell, chosen)
    free_entries = [entry for entry in entries if selection.is_free(entry)]
    _with_details(offer, selection, in_cell, free_entries or entries, chosen)
    if selection.move:
        hands = [hand for hand in offer.hands(selection.move) if hand.issuperset(selection.dice)]
        selection.dice = tuple(sorted(hands[0])) if hands else ()
    return selection


def _entries_that_fit(offer: Offer, choice: Choice, chosen: Chosen) -> list[Move]:
    """The entries of a choice that take the dice which were tapped, and spend the action that was."""
    dice = chosen.get("dice", "").split()
    action = chosen.get("action")
    entries = [
        move for move in choice.moves if move.area and offer.takes_dice(move, dice) and action in (None, *move.using)
    ]
    if not entries and (dice or action):
        raise IllegalMove("not_now", "that does not fit what you have chosen")
    return entries


def _must_enter(offer: Offer) -> bool:
    """Whether the player has to make an entry, or else to give it up for nothing."""
    return all(source in offer.entry_sources or source == "skip" for source in offer.sources)


def _only_place(selection: Selection) -> Place | None:
    """The only lit cell that costs no further action."""
    places = {(entry.area or "", entry.cell or "") for entry in selection.lit if selection.is_free(entry)}
    return places.pop() if len(places) == 1 else None


# Moves that take the dice for an entry


def _is_about_a_taking(offer: Offer, chosen: Chosen, source: str | None) -> bool:
    if source is not None:
        return source in offer.index.sums and bool(offer.index.sums[source]["one_of_each"]) and "target" in chosen
    is_of_an_entry = chosen.get("cell") in offer.choice.cells.get(chosen.get("area", ""), ())
    return bool(offer.takings) and "cell" in chosen and not is_of_an_entry


def _select_taking(offer: Offer, chosen: Chosen, source: str | None) -> Selection:
    """The dice are tapped, or follow from the cell at which the entry is to start."""
    dice = tuple(chosen.get("target", "").split())
    if not set(dice) <= offer.index.dice.keys():
        raise IllegalMove("not_now", "there is no such die")
    selection = Selection((), source=source, dice=dice)
    if "cell" in chosen:
        selection.place = chosen.get("area", ""), chosen["cell"]
    takings = takings_with(offer, source, dice)
    if source and not takings:
        raise refusal_of_dice(offer, source, dice)
    if not takings:
        raise IllegalMove("not_now", "those dice cannot be taken together")
    if len(takings[0].dice) == len(dice):
        selection.move = takings[0]
        return selection
    places = first_cells(offer, takings)
    selection.first_cells = _which_are_free(offer, places, dice)
    if selection.place is None:
        return selection

    if selection.place not in places:
        raise refusal_of_start(offer, takings, selection.place)
    fitting = worth_offering(offer, places[selection.place], dice, selection.place)
    selection.move = next((taking for taking in fitting if str(taking) == chosen.get("move")), None)
    if len(fitting) == 1:
        selection.move = fitting[0]
    if selection.move is None:
        phrases = Phrases(offer.game.ruleset)
        options = [Option(str(move), phrases.parts(move, ["target"], offer.view), (), (move,)) for move in fitting]
        selection.details = [Detail("move", "With which dice?", tuple(options), None)]
    return selection


def _which_are_free(offer: Offer, places: dict[Place, list[Move]], dice: Sequence[str]) -> dict[Place, bool]:
    """For each cell, whether an entry can start there without paying for a die other than the tapped `dice`."""
    return {place: any(is_free(offer, taking, dice) for taking in takings) for place, takings in places.items()}


# Moves that name dice


def _select_reroll(offer: Offer, chosen: Chosen, source: str) -> Selection:
    """For a source that rolls all dice again which are not held."""
    selection = Selection((), source=source, held=held_dice(offer, chosen, source))
    if rolled := dice_to_reroll(offer, source, selection.held):
        selection.move = offer.choice.narrow(source=source, target=" ".join(rolled)).moves[0]
    return selection


def _select_named_dice(offer: Offer, chosen: Chosen, source: str) -> Selection:
    """For a source that names dice, which are tapped one by one."""
    dice = tuple(chosen.get("target", "").split())
    selection = Selection((), source=source, dice=dice)
    if not dice:
        return selection
    try:
        of_dice = offer.choice.narrow(source=source, target=chosen["target"])
    except IllegalMove:
        can_become_legal = len(dice) < offer.most_dice(source) and all(offer.can_name(source, die) for die in dice)
        if can_become_legal:  # such as the first of two dice to swap
            return selection
        raise
    return _with_details(offer, selection, of_dice, of_dice.moves, chosen)


def _with_details(
    offer: Offer, selection: Selection, choice: Choice, moves: Sequence[Move], chosen: Chosen
) -> Selection:
    selection.details, selection.move = details_of(offer, choice, moves, chosen)
    return selection
