"""The forms in which a word of the vocabulary says what values it can have."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Literal, NamedTuple

from . import limits, ranges
from .list_ranges import ListRange, Possible
from .ranges import UNBOUNDED, Range


class Sizes(NamedTuple):
    """The figures of one ruleset on which the bounds of words depend."""

    usual_faces: int
    lowest_face: int  # 0 where a face shows that, or has a name
    highest_face: int
    dice: int
    die_fields: int
    rolls: int  # the most passes of a repeat
    areas: int
    cells: int  # of the area in which the expression stands, or else of the whole sheet
    players: Range
    rounds: Range
    closable: frozenset[str]  # the areas that have a `closes`
    most_held: Mapping[str, int | None]  # of each action, scoring bonus and counter; None for no limit


Limit = int | Literal["lowest_face", "highest_face", "dice", "die_fields", "rolls", "areas", "cells"]
"""A number, or the name of one in `Sizes`."""


class Trend(Enum):
    """How a word that reads marks changes as a sheet fills up. It narrows the word's range on a partly known sheet."""

    UNKNOWN = auto()
    ONE_WAY = auto()  # further marks only ever raise it, or only ever lower it; a list only gains items, or only loses
    ONE_CELL = auto()  # it changes once, when one cell gets its number


class Bounds(NamedTuple):
    """`of` gives every value that a word can have in a ruleset. It may give too much, but never too little.

    It is called with the ruleset's `Sizes`. A function's bounds also get what the function is given: a range for each
    value, a name for a named thing, and a count for some cells.
    """

    of: Callable[..., Possible]
    trend: Trend = Trend.UNKNOWN


def _figure(sizes: Sizes, limit: Limit) -> int:
    if isinstance(limit, int):
        return limit
    figure: int = getattr(sizes, limit)
    return figure


def between(lowest: Limit, highest: Limit, trend: Trend = Trend.UNKNOWN) -> Bounds:
    """A number between two limits."""

    def range_of(sizes: Sizes, *_: object) -> Range:
        return ranges.between(_figure(sizes, lowest), _figure(sizes, highest))

    return Bounds(range_of, trend)


def list_of(item: Bounds, *, at_most: Limit, at_least: Limit = 0, trend: Trend = Trend.UNKNOWN) -> Bounds:
    """A list whose items have some bounds."""

    def range_of(sizes: Sizes, *_: object) -> ListRange:
        each = item.of(sizes)
        assert isinstance(each, Range)
        fewest, most = _figure(sizes, at_least), _figure(sizes, at_most)
        return ListRange((each,) * fewest, (each,) * (most - fewest))

    return Bounds(range_of, trend)


def computed(function: Callable[..., Possible]) -> Bounds:
    """For a function whose result follows from its arguments alone."""

    def range_of(sizes: Sizes, *arguments: Possible) -> Possible:
        return function(*arguments)

    return Bounds(range_of)


TRUTH = between(0, 1)
COUNT = between(0, UNBOUNDED)
ANY_NUMBER = between(-UNBOUNDED, UNBOUNDED)
FACE = between("lowest_face", "highest_face")
FACE_OR_BLANK = between(0, "highest_face")
ENTRY_NUMBER = between(-limits.WRITTEN, limits.WRITTEN)
FIGURE = between(-limits.NUMBER, limits.NUMBER)
FACES_OF_DICE = list_of(FACE, at_most="dice")

MARK_TEST = between(0, 1, Trend.ONE_WAY)
CELL_COUNT = between(0, "cells", Trend.ONE_WAY)
AREA_COUNT = between(0, "areas", Trend.ONE_WAY)
NUMBER_IN_A_CELL = between(-limits.WRITTEN, limits.WRITTEN, Trend.ONE_CELL)
NUMBERS_IN_CELLS = list_of(ENTRY_NUMBER, at_most="cells", trend=Trend.ONE_WAY)
SIZES_OF_GROUPS = list_of(between(1, "cells"), at_most="cells")


# Bounds that depend on what a function is given


def marks_among(sizes: Sizes, cells: int) -> Range:
    return ranges.between(0, cells)


def numbers_among(sizes: Sizes, cells: int) -> ListRange:
    return ListRange(maybe=(ranges.between(-limits.WRITTEN, limits.WRITTEN),) * cells)


def figures_among(sizes: Sizes, cells: int) -> ListRange:
    return ListRange(maybe=(ranges.between(-limits.NUMBER, limits.NUMBER),) * cells)


def count_held(sizes: Sizes, gift: str) -> Range:
    most = sizes.most_held[gift]
    return ranges.between(0, UNBOUNDED if most is None else most)


def is_any_held(sizes: Sizes, gift: str) -> Range:
    return count_held(sizes, gift).within(0, 1)


def is_closed(sizes: Sizes, area: str) -> Range:
    return ranges.TRUE_OR_FALSE if area in sizes.closable else ranges.FALSE


# The functions that read other sheets get an expression's range on any sheet, and on the player's own.


def of_others(sizes: Sizes, theirs: Range, own: Range) -> ListRange:
    fewest, most = sizes.players.lowest - 1, sizes.players.highest - 1
    return ListRange((theirs,) * fewest, (theirs,) * (most - fewest))


def of_everyone(sizes: Sizes, theirs: Range, own: Range) -> ListRange:
    others = of_others(sizes, theirs, own)
    return ListRange((own, *others.sure), others.maybe)


def of_a_neighbor(sizes: Sizes, theirs: Range, own: Range) -> ListRange:
    others = of_others(sizes, theirs, own)
    if others.sure:
        return ListRange(sure=(theirs,))
    return ListRange(maybe=others.maybe[:1])
