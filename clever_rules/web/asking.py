"""The one question in the dock, which is the bar with the Confirm button."""

from ..engine.door import state_of, sum_on_table
from ..engine.moves import Move
from ..engine.view_types import OpenEntryView
from ..language.model import as_names
from ..language.ruleset import definition_of
from ..layout.sheet_names import names_of
from ..table.phrases import Phrases
from ..table.questions import is_solo_passive_turn, pick_title
from ..wording.english import a, capital, counted, listing, plural
from ..wording.nouns import gift_name
from .offer import Offer
from .selection import Selection
from .takings import kinds_of
from .trays import count_in_hand


def question_of(offer: Offer, selection: Selection) -> str:
    """What the player is to do next. A detail has a question of its own, which is asked at its cell or die."""
    source = selection.source or ""
    if offer.open_entry and not selection.details:
        return _open_entry_question(offer.open_entry)
    if selection.first_cells and selection.place:
        return capital(f"{Phrases(offer.game.ruleset).cells(selection.place[0], selection.place[1:])}…")
    if source in offer.index.sums and offer.names_dice(source) and selection.dice:
        return "Tap another die, or a lit cell." if selection.first_cells else "Tap another die."
    if selection.place and selection.details and not selection.move and _has_one_source(selection):
        return _entry_so_far(offer, selection.details[-1].options[0].moves[0])
    if offer.holds_dice(source):
        return "Tap the dice to hold."
    if offer.names_dice(source) and (len(offer.sources) > 1 or selection.dice):
        how_many = "a die" if offer.most_dice(source) == 1 else "the dice"
        return f"{capital(offer.index.title(source))}: tap {how_many}."
    if tapped_actions := sorted(selection.actions - offer.implied_actions):
        if note := fixed_number_note(offer, tapped_actions[0]):
            return f"{note} Tap a lit cell."
        return f"{capital(offer.index.title(tapped_actions[0]))}: tap a lit cell."
    if selection.dice and selection.lit and not selection.place:
        return "Tap a lit cell."
    return _opening_question(offer)


def player_whose_turn_it_is(offer: Offer) -> int | None:
    """The active player, if the player is asked within another one's turn."""
    placed = offer.placed_step
    is_in_turn = placed is not None and placed.part == "turn"
    return offer.view["active"] if is_in_turn and offer.view["active"] != offer.player else None


def fixed_number_note(offer: Offer, action: str | None) -> str:
    """For an action of which the player holds only spaces with a printed number. Otherwise empty."""
    layout = offer.index.actions.get(action or "")
    if layout is None or layout["does"] != "change_number":
        return ""
    row = offer.sheet["actions"][layout["name"]]
    held = [number for space, number in enumerate(layout["spaces"][: row["won"]], 1) if space not in row["spent"]]
    if not held or None in held:
        return ""
    noun = gift_name(definition_of(offer.game.ruleset).rules, layout["name"])
    subject = f"The {noun} that you hold makes" if len(held) == 1 else f"The {plural(noun)} that you hold make"
    return f"{subject} a die count only as {listing(dict.fromkeys(held), 'or')}."


def _open_entry_question(entry: OpenEntryView) -> str:
    if not entry["cells"]:
        return "Tap a lit cell."
    fewest, most = (size - len(entry["cells"]) for size in (entry["sizes"][0], entry["sizes"][-1]))
    if fewest == 0:
        return f"Tap up to {counted(most, 'more cell')}, or confirm."
    return f"Tap {'' if fewest == most else 'at least '}{counted(fewest, 'more cell')}."


def _has_one_source(selection: Selection) -> bool:
    return len({move.source for option in selection.details[-1].options for move in option.moves}) == 1


def _entry_so_far(offer: Offer, entry: Move) -> str:
    """What is chosen so far. The dock shows it in place of a question while a detail is asked at the cell."""
    return capital(f"{Phrases(offer.game.ruleset).parts(entry, ['source', 'area', 'cell'], offer.view)}…")


def _opening_question(offer: Offer) -> str:
    if offer.only_offers_actions:
        return _with_count(offer, offer.choice.question)
    if offer.is_pad or offer.sheet["decision"] != "pick":
        return offer.choice.question
    question = _pick_question(offer)
    if is_solo_passive_turn(offer.game.ruleset, offer.view) and offer.index.dice.keys() & offer.entry_sources:
        return "Passive turn, with a new roll. Take a die."
    if not question:
        return offer.choice.question
    title = pick_title(offer.game.ruleset, offer.view)
    return f"{title}. {question}" if title else question


def _with_count(offer: Offer, question: str) -> str:
    """A question, and then how many the player holds of the action on offer, if that is just one."""
    offered = offer.implied_actions.union(source for source in offer.sources if source in offer.index.actions)
    if len(offered) != 1:
        return question
    count = count_in_hand(offer.index, offer.sheet, offered.pop())
    return question if count is None else f"{question} You have {count}."


def _pick_question(offer: Offer) -> str:
    """Empty where the step's own question will do."""
    if offer.usual_reroll:
        return "Tap dice to hold them, or a cell to score."
    if offer.takings and not offer.entries:
        return f"Tap {_dice_to_take(offer, offer.takings[0])}, or a lit cell."
    if not offer.entries:
        is_stuck = all(source == "pass" or source in offer.index.actions for source in offer.sources)
        return _nothing_fits(offer) if is_stuck else ""
    if any(source not in offer.index.sums for source in offer.entry_sources):
        return ""
    if len(offer.entry_sources) == 1:
        _, numbers = sum_on_table(state_of(offer.game), offer.player, offer.entry_sources[0])
        if len(numbers) == 1:
            is_entered = all(_enters_as_it_is(offer, entry, numbers[0]) for entry in offer.entries)
            return f"Where does the {numbers[0]} go?" if is_entered else "Where do the dice go?"
    return "Tap a lit cell, or the dice to use."


def _nothing_fits(offer: Offer) -> str:
    """Names the number, if the step offers just one."""
    placed = offer.placed_step
    offered = as_names(placed.step.enter) if placed else ()
    if len(offered) == 1 and offered[0] in offer.index.sums and not offer.index.sums[offered[0]]["one_of_each"]:
        _, numbers = sum_on_table(state_of(offer.game), offer.player, offered[0])
        if len(numbers) == 1:
            return f"The {numbers[0]} fits nowhere."
    return "Nothing fits."


def _dice_to_take(offer: Offer, taking: Move) -> str:
    """As in "a color and a number", where each die is of one kind that has a name."""
    kinds = names_of(offer.game.ruleset).dice.kinds
    choices = [{kinds[die] for die in dice} for dice in kinds_of(offer, taking.action or "")]
    if all(len(choice) == 1 and "" not in choice for choice in choices):
        return listing([a(min(choice)) for choice in choices])
    return counted(len(taking.dice), "die")


def _enters_as_it_is(offer: Offer, entry: Move, number: int) -> bool:
    """Whether an entry writes a number, or marks a cell where that is printed."""
    mark = offer.mark_of(entry)
    if isinstance(mark, int):
        return mark == number
    return offer.index.cells[entry.area or ""][entry.cell or ""]["printed"] == number
