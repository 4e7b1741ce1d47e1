"""Numbers for people. Those of one table or sentence have the same digits, and add up as they are printed."""

from math import floor
from typing import Protocol

from ..figures import Change

NONE = "-"


class Ranged(Protocol):
    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...


def figure(value: float | None, digits: int = 1, *, signed: bool = False) -> str:
    """What rounds to zero has no sign."""
    if value is None:
        return NONE
    rounded = _rounded(value, digits)
    return f"{rounded:{'+' * (signed and rounded != 0)}z,.{digits}f}"


def percent(share: float | None) -> str:
    return NONE if share is None else f"{figure(100 * share)}%"


def interval(estimate: Ranged, digits: int = 1, *, signed: bool = False, times: int = 1) -> str:
    """The side of zero on which an end lies decides a verdict, so with `signed` it shows even in `-0.0`."""
    if estimate.low is None or estimate.high is None:
        return NONE
    ends = times * estimate.low, times * estimate.high
    return " to ".join(
        ("+" * (end > 0) + "-" * (end < 0) + figure(abs(_rounded(end, digits)), digits))
        if signed
        else figure(end, digits)
        for end in ends
    )


def shown_difference(change: Change, digits: int = 1, times: int = 1) -> float:
    """The variant's printed mean minus the base's."""
    return _rounded(times * (change.variant or 0), digits) - _rounded(times * (change.base or 0), digits)


def _rounded(value: float, digits: int) -> float:
    """Halves go up, whatever their binary form, so that means which differ by a whole number still do."""
    scale: int = 10**digits
    return floor(value * scale + 0.5 + 1e-9) / scale
