"""What a player is asked, and the legal answers."""

from collections.abc import Sequence
from typing import Any

from .choices import Channel, Choice, Gift, Options
from .facts import Use
from .moves import PASS
from .state import NO_OPTIONS, PLATTER, State
from .tables import Tables

_PASSING = PASS, Choice(PASS, "pass")


def pending_options(state: State, is_active: bool, sheet: int, pending: tuple[Gift, ...]) -> Options:
    """The entries of all pending bonuses, or of those that come first if they have any."""
    options: list[Any] = []
    first: list[Any] = []
    offered = []
    for gift in pending:
        if gift.name in offered:  # moves name a bonus but not its number, so those of one name take turns
            continue
        entries = _entries(gift.channels[is_active], state.faces, sheet)
        if entries:
            offered.append(gift.name)
            if gift.skip:
                entries += gift.skip.move, gift.skip
            (first if gift.is_first else options).extend(entries)
    return first or options


def active_options(tables: Tables, state: State, sheet: int) -> Options:
    options = _entries(tables.hands[sheet & tables.change_mask][True, state.roll, None, state.pool], state.faces, sheet)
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
        for place, dice in tables.dice_in["anywhere", state.places, used] if sheet & held else ():
            options += _entries(hand[is_active, place, action, dice], state.faces, sheet)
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
    options: list[Any] = []
    hand = tables.hands[sheet & tables.change_mask]
    for place, dice in tables.dice_in[where, state.places, used]:
        options += _entries(hand[False, place, None, dice], state.faces, sheet)
    return options


def _entries(channels: tuple[Channel, ...], faces: Sequence[int], sheet: int) -> list[Any]:
    """The innermost loop of the engine."""
    options: list[Any] = []
    for offers in channels:
        read = offers.read
        for found in offers[read(faces)]:
            options += found[sheet & found.mask]
    return options
