"""Reads from a learning curve whether more training would pay."""

import math
from statistics import fmean
from typing import NamedTuple

from ..language.analysis.reads import has_contested_rewards
from ..language.ruleset import Ruleset, definition_of
from .botfile import Run

_AVERAGED_POINTS = 4  # at the middle of a curve, and at its end
_FEWEST_POINTS = 3 * _AVERAGED_POINTS
_FEWEST_GAMES = 1000
_WORTHWHILE_SHARE = 0.01  # of the mean total: a smaller gain is not worth more training
_LEVEL_FACTOR = 3  # a curve is level if its gain is surely at most this many times the worthwhile one
_ERRORS_IN_MARGIN = 1.96  # standard errors, for 95%


class Gain(NamedTuple):
    """The points that the second half of a run added to the mean total, and their 95% margin."""

    points: float
    margin: float


def gain_of(run: Run) -> Gain | None:
    """What the second half of a run added. None for a run that is too short to tell."""
    means = [point.mean for point in run.curve]
    if run.games < _FEWEST_GAMES or len(means) < _FEWEST_POINTS or run.error is None:
        return None
    middle = (len(means) - _AVERAGED_POINTS) // 2
    mean_halfway = fmean(means[middle : middle + _AVERAGED_POINTS])
    mean_at_end = fmean(means[-_AVERAGED_POINTS:])
    margin = _ERRORS_IN_MARGIN * run.error * math.sqrt(2 / _AVERAGED_POINTS)  # of a difference between two means
    return Gain(round(mean_at_end - mean_halfway, 1), round(margin, 1))


def _can_hide_progress(run: Run, ruleset: Ruleset) -> bool:
    """Players who compete for rewards share the same points, however well they all learn to play."""
    return run.plan.players > 1 and has_contested_rewards(definition_of(ruleset))


def is_improving(run: Run, ruleset: Ruleset) -> bool | None:
    """Whether the gain is beyond doubt and worth having. None if it could be either."""
    gain = gain_of(run)
    if gain is None:
        return None
    worthwhile = _WORTHWHILE_SHARE * abs(run.curve[-1].mean)
    if gain.points > max(gain.margin, worthwhile):
        return True
    if _can_hide_progress(run, ruleset):
        return None
    if gain.points + gain.margin <= _LEVEL_FACTOR * worthwhile:
        return False
    return None


def outlook(run: Run, ruleset: Ruleset) -> str:
    """A sentence that says whether the bot of a run is still improving."""
    gain = gain_of(run)
    if gain is None:
        return "Its training does not show whether it is still improving."
    verdict = is_improving(run, ruleset)
    if verdict is None and _can_hide_progress(run, ruleset):
        return (
            "Its training does not show whether it is still improving: "
            "players who compete for the same rewards may all get better and score no more."
        )
    verdicts = {
        True: "It is still improving, so longer training would pay",
        False: "It has about leveled off",
        None: "It is too early to tell whether it is still improving",
    }
    change = f"{gain.points:+} ± {gain.margin} points"
    return f"{verdicts[verdict]}: the second half of its training changed its mean by {change}."
