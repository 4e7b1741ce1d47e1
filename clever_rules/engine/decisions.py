"""What a player is asked, and the legal answers."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

from .choices import Choice, Gift, Options
from .dice_offers import Channels
from .facts import Use
from .moves import PASS
from .state import NO_OPTIONS, PLATTER, State, lies_in
from .tables import Tables

_PASSING = PASS, Choice(PASS, "pass")
_is_platter = {PLATTER}.__contains__


def pending_options(state: State, is_active: bool, sheet: int, pending: tuple[Gift, ...]) -> Options:
    """The entries of all pending bonuses, or of those that come first if they have any."""
    options: list[Any] = []
    first: list[Any] = []
    offered = []
    for gift in pending:
        if gift.name in offered:  # moves name a bonus but not its number, so those of one name take turns
            continue
        entries = _entries([], (gift.channels[is_active],), (0,), state.faces, sheet)
        if entries:
            offered.append(gift.name)
            if gift.skip:
                entries += gift.skip.move, gift.skip
            (first if gift.is_first else options).extend(entries)
    return first or options


def active_options(tables: Tables, state: State, sheet: int) -> Options:
    held = sheet & tables.change_mask
    hand = tables.hands.known.get(held) or tables.hands[held]
    options = _entries([], hand.active[state.roll], state.pool, state.faces, sheet)
    for held, reroll in tables.rerolls:
        if sheet & held:
            options += reroll
    options += _PASSING
    return options


def passive_options(tables: Tables, state: State, sheet: int, used: int) -> Options:
    options = _picks(tables, state, sheet, used, tables.picks_from)
    if not options or (options[1].spends and all(choice.spends for choice in options[1::2])):
        options += _picks(tables, state, sheet, used, fallback(tables, state))
    options += _PASSING
    return options


def fallback(tables: Tables, state: State) -> str:
    """Where a passive player may take a die when none of the usual ones fits."""
    otherwise = tables.otherwise if len(state.seats) > 1 else tables.solo_otherwise
    return "nothing" if tables.picks_from in (otherwise, "anywhere") else otherwise


def extra_options(tables: Tables, state: State, is_active: bool, sheet: int, used: int) -> Options:
    options: list[Any] = []
    hand = tables.hands[sheet & tables.change_mask]
    for action, held in tables.extra_dice:
        for die, place in enumerate(state.places) if sheet & held else ():
            if not used >> die & 1:
                _entries(options, hand.extra[is_active, place, action], (die,), state.faces, sheet)
    return _window(options)


def return_options(tables: Tables, state: State, sheet: int) -> Options:
    options: list[Any] = []
    for choice in tables.returns:
        die, action = choice.die, choice.move.action or ""
        is_possible = sheet & choice.spends[0] and state.places[die] == PLATTER
        if is_possible and tables.dice_offers.allows(action, die, state.faces[die], Use(True, PLATTER)):
            options += choice.move, choice
    return _window(options)


def _window(options: list[Any]) -> Options:
    return [*options, *_PASSING] if options else NO_OPTIONS


def _picks(tables: Tables, state: State, sheet: int, used: int, where: str) -> list[Any]:
    channels = tables.hands[sheet & tables.change_mask].passive
    if where == "platter" and not used:  # the usual case, in one go
        dice = compress(tables.all_dice, map(_is_platter, state.places))
        return _entries([], channels[PLATTER], dice, state.faces, sheet)
    options: list[Any] = []
    for die, place in enumerate(state.places):
        if lies_in(place, where) and not used >> die & 1:
            _entries(options, channels[place], (die,), state.faces, sheet)
    return options


def _entries(
    options: list[Any], channels: Channels, dice: Iterable[int], faces: Sequence[int], sheet: int
) -> list[Any]:
    """Add the entries of some dice to a run of options. This is the innermost loop of the engine."""
    for die in dice:
        for offers in channels[die]:
            read = offers.read
            try:
                offer = offers.known[read(faces)]
            except KeyError:
                offer = offers[read(faces)]
            for entries in offer:
                try:
                    options += entries.known[entries.known_fits[sheet & entries.mask]]
                except KeyError:
                    options += entries[entries.fits[sheet & entries.mask]]
    return options
