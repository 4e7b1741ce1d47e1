"""Reads from a learning curve whether more training would pay."""

import math
from statistics import fmean
from typing import NamedTuple

from .botfile import Run

_STRETCH = 4  # the points of a curve that are averaged
_FEWEST_GAMES = 1000
_WORTHWHILE = 0.01  # of the mean total


class Gain(NamedTuple):
    """The points that the second half of a run added to the mean total, and their 95% margin."""

    points: float
    margin: float


def gain_of(run: Run) -> Gain | None:
    """None for a run that is too short to tell."""
    means = [point.mean for point in run.curve]
    if run.games < _FEWEST_GAMES or len(means) < 3 * _STRETCH or run.error is None:
        return None
    halfway = means[(len(means) - _STRETCH) // 2 :][:_STRETCH]
    points = fmean(means[-_STRETCH:]) - fmean(halfway)
    return Gain(round(points, 1), round(1.96 * run.error * math.sqrt(2 / _STRETCH), 1))


def is_improving(run: Run) -> bool | None:
    """Whether the gain is beyond doubt and worth having. None if it could be either."""
    gain = gain_of(run)
    if gain is None:
        return None
    worthwhile = _WORTHWHILE * abs(run.curve[-1].mean)
    if gain.points > max(gain.margin, worthwhile):
        return True
    return False if gain.points + gain.margin <= 3 * worthwhile else None


def outlook(run: Run) -> str:
    gain = gain_of(run)
    if gain is None:
        return "Its training does not show whether it is still improving."
    verdict = {
        True: "It is still improving, so longer training would pay",
        False: "It has about leveled off",
        None: "It is too early to tell whether it is still improving",
    }[is_improving(run)]
    return f"{verdict}: the second half of its training changed its mean by {gain.points:+} ± {gain.margin} points."
