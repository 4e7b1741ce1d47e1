"""What a player is asked, and the legal answers."""

from collections.abc import Iterable, Sequence

from .choices import Gift, Options
from .dice_offers import Channels
from .facts import Use
from .state import NO_OPTIONS, PLATTER, State
from .tables import Tables


def pending_options(state: State, is_active: bool, sheet: int, pending: tuple[Gift, ...]) -> Options:
    """The entries of all pending bonuses, or of those that come first if they have any."""
    options: Options = {}
    first: Options = {}
    for gift in pending if len(pending) == 1 else dict.fromkeys(pending):
        tests, lookups = gift.offers[is_active, gift.read(state.faces)]
        entries = {move: choice for mask, wanted, move, choice in tests if sheet & mask == wanted}
        for mask, found in lookups:
            entries |= found[sheet & mask]
        if entries and gift.skip:
            entries[gift.skip.move] = gift.skip
        if gift.is_first:
            first |= entries
        else:
            options |= entries
    return first or options


def active_options(tables: Tables, state: State, sheet: int) -> Options:
    options: Options = {}
    channels = tables.hands[sheet & tables.change_mask][True, state.roll, None]
    _add_entries(options, channels, state.pool, state.faces, sheet)
    for reroll in tables.rerolls:
        if sheet & reroll.spends[0]:
            options[reroll.move] = reroll
    options[tables.passing.move] = tables.passing
    return options


def passive_options(tables: Tables, state: State, sheet: int, used: int) -> Options:
    options: Options = {}
    _add_passive(options, tables, state, sheet, used, tables.picks_from)
    for choice in options.values():
        if not choice.spends:
            break
    else:
        _add_passive(options, tables, state, sheet, used, fallback(tables, state))
    options[tables.passing.move] = tables.passing
    return options


def fallback(tables: Tables, state: State) -> str:
    """Where a passive player may take a die when none of the usual ones fits."""
    return tables.otherwise if len(state.seats) > 1 else tables.solo_otherwise


def lies_in(place: int, where: str) -> bool:
    """Whether a place is part of "platter", "fields", "anywhere" or "nothing"."""
    return where == "anywhere" or where == ("platter" if place == PLATTER else "fields")


def extra_options(tables: Tables, state: State, is_active: bool, sheet: int, used: int) -> Options:
    options: Options = {}
    hand = tables.hands[sheet & tables.change_mask]
    for action, held in tables.extra_dice:
        if sheet & held:
            for die, place in enumerate(state.places):
                if not used >> die & 1:
                    _add_entries(options, hand[is_active, place, action], (die,), state.faces, sheet)
    return _window(tables, options)


def return_options(tables: Tables, state: State, sheet: int) -> Options:
    options = {
        choice.move: choice
        for choice in tables.returns
        if sheet & choice.spends[0]
        and state.places[choice.die] == PLATTER
        and tables.dice_offers.allows(choice.move.action or "", choice.die, state.faces[choice.die], Use(True, PLATTER))
    }
    return _window(tables, options)


def _window(tables: Tables, options: Options) -> Options:
    if not options:
        return NO_OPTIONS
    options[tables.passing.move] = tables.passing
    return options


def _add_passive(options: Options, tables: Tables, state: State, sheet: int, used: int, where: str) -> None:
    hand = tables.hands[sheet & tables.change_mask]
    if where == "platter" and not used:  # the usual case, in one go
        dice = [die for die, place in enumerate(state.places) if place == PLATTER]
        _add_entries(options, hand[False, PLATTER, None], dice, state.faces, sheet)
        return
    for die, place in enumerate(state.places):
        if lies_in(place, where) and not used >> die & 1:
            _add_entries(options, hand[False, place, None], (die,), state.faces, sheet)


def _add_entries(options: Options, channels: Channels, dice: Iterable[int], faces: Sequence[int], sheet: int) -> None:
    """The innermost loop of the engine."""
    for die in dice:
        for read, offers in channels[die]:
            tests, lookups = offers[read(faces)]
            for mask, wanted, move, choice in tests:
                if sheet & mask == wanted:
                    options[move] = choice
            for mask, found in lookups:
                options |= found[sheet & mask]
