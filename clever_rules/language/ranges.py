"""Arithmetic on numbers that are not known exactly.

A `Range` holds every value that something can have. It may hold more than can really come up, but never less, and
each operation here keeps that promise. A yes-or-no condition is a range of 0 and 1.
"""

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

UNBOUNDED = 10**30
"""Stands for "no limit". No value in play comes near it."""

_MOST_PAIRS = 200  # up to this many pairs of operands, an operation lists its results one by one


class Range(NamedTuple):
    """The whole numbers from `lowest` to `highest`, or just those in `members` if it is given.

    A range is empty where working something out can only fail, as a division by zero does.
    """

    lowest: int
    highest: int
    members: frozenset[int] | None = None

    @property
    def size(self) -> int:
        if self.members is not None:
            return len(self.members)
        return self.highest - self.lowest + 1

    @property
    def is_empty(self) -> bool:
        return self.highest < self.lowest

    @property
    def is_exact(self) -> bool:
        """Whether it holds just one number."""
        return self.lowest == self.highest

    @property
    def can_be_true(self) -> bool:
        return self.highest == 1

    @property
    def can_be_false(self) -> bool:
        return self.lowest == 0

    def holds(self, number: int) -> bool:
        if self.members is not None:
            return number in self.members
        return self.lowest <= number <= self.highest

    def numbers(self) -> Iterable[int]:
        """Its numbers in rising order. Look at `size` first."""
        if self.members is not None:
            return sorted(self.members)
        return range(self.lowest, self.highest + 1)

    def within(self, lowest: int, highest: int) -> "Range":
        """The part of it that lies between two limits."""
        if lowest <= self.lowest and self.highest <= highest:
            return self
        if self.members is not None:
            return one_of(number for number in self.members if lowest <= number <= highest)
        return between(max(lowest, self.lowest), min(highest, self.highest))


EMPTY = Range(2, -1, frozenset())  # its ends are neither 0 nor 1, so it can be neither true nor false
ANY_NUMBER = Range(-UNBOUNDED, UNBOUNDED)
TRUE = Range(1, 1)
FALSE = Range(0, 0)
TRUE_OR_FALSE = Range(0, 1)


@lru_cache(maxsize=4096)
def exactly(number: int) -> Range:
    return Range(int(number), int(number))


def between(lowest: int, highest: int) -> Range:
    if highest < lowest:
        return EMPTY
    return Range(_clamped(lowest), _clamped(highest))


def _clamped(number: int) -> int:
    return max(-UNBOUNDED, min(number, UNBOUNDED))


def one_of(numbers: Iterable[int]) -> Range:
    members = frozenset(numbers)
    if not members:
        return EMPTY
    lowest, highest = min(members), max(members)
    has_gaps = len(members) <= highest - lowest
    return Range(lowest, highest, members if has_gaps else None)


def union(ranges: Iterable[Range]) -> Range:
    """The range of something that has its value from any one of some ranges."""
    parts = [part for part in ranges if not part.is_empty]
    if len(parts) == 1:
        return parts[0]
    if sum(part.size for part in parts) <= _MOST_PAIRS:
        return one_of(number for part in parts for number in part.numbers())
    return between(min(part.lowest for part in parts), max(part.highest for part in parts))


def truth(*, can_be_true: bool, can_be_false: bool) -> Range:
    if can_be_true:
        return TRUE_OR_FALSE if can_be_false else TRUE
    return FALSE if can_be_false else EMPTY


# Arithmetic


def _has_few_pairs(left: Range, right: Range) -> bool:
    return left.size * right.size <= _MOST_PAIRS


def _each_pair(operation: Callable[[int, int], int], left: Range, right: Range) -> Range:
    if left.is_empty or right.is_empty:  # the other may be too large to go through
        return EMPTY
    return one_of(operation(first, second) for first in left.numbers() for second in right.numbers())


def _by_extremes(operation: Callable[[int, int], int], left: Range, right: Range) -> Range:
    """For an operation whose lowest and highest results come from the ends of its operands."""
    if _has_few_pairs(left, right):
        return _each_pair(operation, left, right)
    results = [
        operation(first, second) for first in (left.lowest, left.highest) for second in (right.lowest, right.highest)
    ]
    return between(min(results), max(results))


def add(left: Range, right: Range) -> Range:
    return _by_extremes(operator.add, left, right)


def subtract(left: Range, right: Range) -> Range:
    return _by_extremes(operator.sub, left, right)


def multiply(left: Range, right: Range) -> Range:
    return _by_extremes(operator.mul, left, right)


def lower(left: Range, right: Range) -> Range:
    return _by_extremes(min, left, right)


def higher(left: Range, right: Range) -> Range:
    return _by_extremes(max, left, right)


def negate(operand: Range) -> Range:
    return subtract(exactly(0), operand)


def without_zero(numbers: Range) -> tuple[Range, Range]:
    """The negative and the positive part of a range."""
    return numbers.within(-UNBOUNDED, -1), numbers.within(1, UNBOUNDED)


def divide(left: Range, right: Range) -> Range:
    return union(_by_extremes(operator.floordiv, left, divisor) for divisor in without_zero(right))


def remainder(left: Range, right: Range) -> Range:
    """A remainder has the sign of its divisor."""
    results = []
    for divisor in without_zero(right):
        if _has_few_pairs(left, divisor):
            results.append(_each_pair(operator.mod, left, divisor))
        else:
            results.append(between(min(divisor.lowest + 1, 0), max(divisor.highest - 1, 0)))
    return union(results)


def absolute(operand: Range) -> Range:
    return union([negate(operand.within(-UNBOUNDED, -1)), operand.within(0, UNBOUNDED)])


def half(operand: Range) -> Range:
    """Half of it, rounded up."""
    return divide(add(operand, exactly(1)), exactly(2))


# Conditions


def is_odd(operand: Range) -> Range:
    return remainder(operand, exactly(2))


def is_even(operand: Range) -> Range:
    return opposite(is_odd(operand))


def opposite(condition: Range) -> Range:
    return truth(can_be_true=condition.can_be_false, can_be_false=condition.can_be_true)


def both(first: Range, second: Range) -> Range:
    """`first and second`, where the second is only worked out if the first is true."""
    return truth(
        can_be_true=first.can_be_true and second.can_be_true,
        can_be_false=first.can_be_false or (first.can_be_true and second.can_be_false),
    )


def either(first: Range, second: Range) -> Range:
    """`first or second`, where the second is only worked out if the first is false."""
    return opposite(both(opposite(first), opposite(second)))


def is_less(left: Range, right: Range) -> Range:
    if left.is_empty or right.is_empty:
        return EMPTY
    return truth(can_be_true=left.lowest < right.highest, can_be_false=left.highest >= right.lowest)


def is_equal(left: Range, right: Range) -> Range:
    if left.is_empty or right.is_empty:
        return EMPTY
    if left.is_exact and right.is_exact:
        return TRUE if left.lowest == right.lowest else FALSE
    return truth(can_be_true=_overlap(left, right), can_be_false=True)


def _overlap(left: Range, right: Range) -> bool:
    if left.members is not None:
        return any(right.holds(number) for number in left.members)
    return not right.within(left.lowest, left.highest).is_empty


def compare(sign: str, left: Range, right: Range) -> Range:
    match sign:
        case "==":
            return is_equal(left, right)
        case "!=":
            return opposite(is_equal(left, right))
        case "<":
            return is_less(left, right)
        case ">":
            return is_less(right, left)
        case "<=":
            return opposite(is_less(right, left))
        case ">=":
            return opposite(is_less(left, right))
    raise ValueError(f"{sign} is no comparison")
