"""Functions of lists whose items are not known exactly. As in play, a number of an empty list is 0."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from . import ranges
from .ranges import FALSE, TRUE, Range, between, exactly, union


class ListRange(NamedTuple):
    """A list that has an item from each of the `sure` ranges, and may have one from each of the `maybe` ranges."""

    sure: tuple[Range, ...] = ()
    maybe: tuple[Range, ...] = ()


Possible = Range | ListRange
"""All that an expression can come to."""


def as_list(*arguments: Possible) -> ListRange:
    """What a function is given: one list, or several numbers."""
    if isinstance(arguments[0], ListRange):
        return arguments[0]
    return ListRange(tuple(argument for argument in arguments if isinstance(argument, Range)))


def where(items: Iterable[tuple[Range, Range]]) -> ListRange:
    """A list from pairs of a condition, and an item that is there if it holds."""
    possible = [(condition, item) for condition, item in items if condition.can_be_true]
    sure = tuple(item for condition, item in possible if not condition.can_be_false)
    maybe = tuple(item for condition, item in possible if condition.can_be_false)
    return ListRange(sure, maybe)


def for_each(items: ListRange, value: Range, condition: Range) -> ListRange:
    """The list that has a value for each item that meets a condition."""
    if not condition.can_be_true:
        return ListRange()
    sure = 0 if condition.can_be_false else len(items.sure)
    return ListRange((value,) * sure, (value,) * (length(items).highest - sure))


def length(items: ListRange) -> Range:
    return between(len(items.sure), len(items.sure) + len(items.maybe))


def _or_zero(item: Range) -> Range:
    return union([item, exactly(0)])


def total(*arguments: Possible) -> Range:
    items = as_list(*arguments)
    return reduce(ranges.add, [*items.sure, *map(_or_zero, items.maybe)], exactly(0))


def minimum(*arguments: Possible) -> Range:
    items = as_list(*arguments)
    if not items.sure:
        return _or_zero(union(items.maybe))
    lowest_sure = reduce(ranges.lower, items.sure)
    return union([lowest_sure, ranges.lower(lowest_sure, union(items.maybe))])


def maximum(*arguments: Possible) -> Range:
    items = as_list(*arguments)
    if not items.sure:
        return _or_zero(union(items.maybe))
    highest_sure = reduce(ranges.higher, items.sure)
    return union([highest_sure, ranges.higher(highest_sure, union(items.maybe))])


def how_often(items: ListRange, number: Range) -> Range:
    """How many items equal a number."""
    sure_matches = [ranges.is_equal(item, number) for item in items.sure]
    maybe_matches = [ranges.is_equal(item, number) for item in items.maybe]
    most = sum(match.can_be_true for match in sure_matches + maybe_matches)
    return between(sure_matches.count(TRUE), most)


def count(*arguments: Possible) -> Range:
    """The language's `count`: of a list's items, of those that equal a number, or of conditions that hold."""
    items, *rest = arguments
    if isinstance(items, Range):
        return total(*arguments)
    if rest and isinstance(rest[0], Range):
        return how_often(items, rest[0])
    return length(items)


def size_of_a_group(items: ListRange) -> Range:
    """The size of some group of a list's items, which has at least one unless the list is empty."""
    return between(min(len(items.sure), 1), length(items).highest)


def any_item(items: ListRange, place: Range) -> Range:
    """The item at some place of a list, counted from 1, or 0 if the list is too short."""
    item = union([*items.sure, *items.maybe])
    is_always_there = place.lowest >= 1 and place.highest <= len(items.sure)
    return item if is_always_there else _or_zero(item)


def all_hold(conditions: ListRange) -> Range:
    holds = reduce(ranges.both, conditions.sure, TRUE)
    if holds.can_be_true and any(condition.can_be_false for condition in conditions.maybe):
        return union([holds, FALSE])
    return holds


def compare_with_each(sign: str, number: Range, items: ListRange) -> Range:
    """Whether a comparison holds between a number and every item."""
    sure = tuple(ranges.compare(sign, number, item) for item in set(items.sure))
    maybe = tuple(ranges.compare(sign, number, item) for item in set(items.maybe))
    return all_hold(ListRange(sure, maybe))


def contains(items: ListRange, number: Range) -> Range:
    return ranges.opposite(compare_with_each("!=", number, items))
