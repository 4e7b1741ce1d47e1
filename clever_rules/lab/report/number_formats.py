"""Numbers for people. Those of one table or sentence have the same digits, and add up as they are printed."""

from math import floor
from typing import Protocol

from ..figures import Change

NO_VALUE = "-"
_MOST_EXTRA_DIGITS = 3
IN_PERCENT = 100  # the scale at which shares are shown


class HasInterval(Protocol):
    """Anything with the two ends of a confidence interval."""

    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...


def format_number(value: float | None, digits: int = 1, *, signed: bool = False) -> str:
    """A number with so many decimals. With `signed`, a positive one has a plus. What rounds to zero has no sign."""
    if value is None:
        return NO_VALUE
    rounded = _rounded(value, digits)
    plus = "+" if signed and rounded > 0 else ""
    return f"{plus}{rounded:z,.{digits}f}"


def format_percent(share: float | None) -> str:
    if share is None:
        return NO_VALUE
    return f"{format_number(IN_PERCENT * share)}%"


def format_interval(estimate: HasInterval, digits: int = 1, *, signed: bool = False, scale: int = 1) -> str:
    """The two ends of an interval, each multiplied by `scale`."""
    if estimate.low is None or estimate.high is None:
        return NO_VALUE
    format_end = _format_signed_end if signed else format_number
    return f"{format_end(scale * estimate.low, digits)} to {format_end(scale * estimate.high, digits)}"


def _format_signed_end(end: float, digits: int) -> str:
    """The side of zero on which an end lies decides a verdict, so one that would round to zero gets more decimals."""
    for shown in range(digits, digits + _MOST_EXTRA_DIGITS + 1):
        if _rounded(end, shown):
            return format_number(end, shown, signed=True)
    return format_number(0, digits)


def shown_difference(change: Change, digits: int = 1, scale: int = 1) -> float:
    """The variant's printed mean minus the base's."""
    variant = _rounded(scale * (change.variant or 0), digits)
    base = _rounded(scale * (change.base or 0), digits)
    return variant - base


def _rounded(value: float, digits: int) -> float:
    """Round halves up, whatever their binary form, so that means which differ by a whole number still do."""
    factor: int = 10**digits
    return floor(value * factor + 0.5 + 1e-9) / factor
