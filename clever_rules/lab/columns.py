# cython: language_level=3
"""Adds up the values that one measure took in some games. A study of quick games spends much of its time here."""

from collections.abc import Sequence
from typing import Any

_SMALL = 10_000  # the squares of numbers below this add up within 64 bits, in any column that fits in memory


def sums_of(column: Sequence[int]) -> tuple[Any, Any, int]:
    """The exact sum of some whole numbers, that of their squares, and how many of them are not 0."""
    small_sum = 0
    small_squares = 0
    large_sum: Any = 0
    large_squares: Any = 0
    nonzero = 0
    for value in column:
        if value == 0:
            continue
        nonzero += 1
        if value == 1:
            small_sum += 1
            small_squares += 1
        elif abs(value) < _SMALL:
            small: int = value
            small_sum += small
            small_squares += small * small
        else:
            large_sum += value
            large_squares += value * value
    return large_sum + small_sum, large_squares + small_squares, nonzero
