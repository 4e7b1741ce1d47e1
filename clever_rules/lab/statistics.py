"""Exact sums over games, and the confidence intervals that follow from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp, lgamma, log, log1p, pi, sqrt
from statistics import NormalDist

from .columns import sums_of

RISK = 0.05
"""How often an interval may miss the true figure."""

Key = tuple[str | int, ...]
"""Names one whole number that is measured in each game, such as `("area", name)`."""

_KEPT_DIGITS = 4  # of a score that a `Spread` counts
_MOST_STEPS = 60
_PRECISION = 1e-9
_FRACTION_DEPTH = 200


@dataclass(frozen=True)
class Estimate:
    """A mean and its confidence interval. A single game gives no interval."""

    mean: float
    low: float | None
    high: float | None

    def times(self, factor: int) -> "Estimate":
        """The same in another unit, such as percent."""
        low = None if self.low is None else factor * self.low
        high = None if self.high is None else factor * self.high
        return Estimate(factor * self.mean, low, high)


class Tally:
    """Sums of whole numbers over independent games. They are exact, so it does not matter how games are grouped."""

    def __init__(self) -> None:
        self.games = 0
        self.sums: Counter[Key] = Counter()
        self.squares: Counter[Key] = Counter()
        self.nonzero: Counter[Key] = Counter()  # the games in which a measure was not 0

    def add(self, columns: Mapping[Key, Sequence[int]], games: int) -> None:
        """Count some games, with a column of their values for each measure. What it does not name is 0."""
        self.games += games
        for key, column in columns.items():
            total, squares, nonzero = sums_of(column)
            if nonzero:
                self.sums[key] += total
                self.squares[key] += squares
                self.nonzero[key] += nonzero

    def merge(self, other: "Tally") -> None:
        self.games += other.games
        self.sums.update(other.sums)
        self.squares.update(other.squares)
        self.nonzero.update(other.nonzero)

    def mean(self, key: Key, per: int = 1) -> float:
        """The mean of a measure divided by `per`, such as the number of seats that it adds up."""
        return self.sums[key] / (self.games * per)

    def estimate(self, key: Key, per: int = 1, risk: float = RISK) -> Estimate:
        """The mean with Student's t interval."""
        mean = self.mean(key, per)
        stdev = _sample_stdev(self.games, self.sums[key], self.squares[key])
        if stdev is None:
            return Estimate(mean, None, None)
        margin = t_critical(risk, self.games - 1) * stdev / (per * sqrt(self.games))
        return Estimate(mean, mean - margin, mean + margin)

    def share(self, key: Key, per: int = 1, risk: float = RISK) -> Estimate:
        """A mean of values from 0 to 1 with Wilson's interval, which has a width even when every game ends alike."""
        share = self.mean(key, per)
        if self.games < 2:
            return Estimate(share, None, None)
        z_score = NormalDist().inv_cdf(1 - risk / 2)
        weight = z_score**2 / self.games
        center = (share + weight / 2) / (1 + weight)
        margin = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        low = center - margin if share > 0 else 0.0
        high = center + margin if share < 1 else 1.0
        return Estimate(share, low, high)


class Spread:
    """How often each score came up. Large ones are counted by their first four digits, which bounds the memory."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()
        self.sum = 0
        self.squares = 0
        self.lowest = 0  # both ends are exact, and mean nothing before the first score
        self.highest = 0

    def add(self, score: int, times: int = 1) -> None:
        self._widen(score, score)
        digits = len(str(abs(score)))
        self.counts[round(score, _KEPT_DIGITS - digits)] += times
        self.sum += times * score
        self.squares += times * score * score

    def merge(self, other: "Spread") -> None:
        if other.counts:
            self._widen(other.lowest, other.highest)
        self.counts.update(other.counts)
        self.sum += other.sum
        self.squares += other.squares

    def _widen(self, lowest: int, highest: int) -> None:
        """Move the ends out to those of some scores that are about to be counted."""
        self.lowest = min(self.lowest, lowest) if self.counts else lowest
        self.highest = max(self.highest, highest) if self.counts else highest

    def stdev(self) -> float | None:
        return _sample_stdev(self.counts.total(), self.sum, self.squares)

    def percentile(self, percent: int) -> int:
        """The lowest score with at least this part of all scores at or below it."""
        all_scores = self.counts.total()
        at_or_below = 0
        for score in sorted(self.counts):
            at_or_below += self.counts[score]
            if 100 * at_or_below >= percent * all_scores:
                break
        return min(max(score, self.lowest), self.highest)  # a rounded score may lie beyond the exact ends


def _sample_stdev(count: int, total: int, squares: int) -> float | None:
    """The standard deviation of a sample, from the sums of its values and of their squares. One value has none."""
    if count < 2:
        return None
    return sqrt((count * squares - total * total) / (count * (count - 1)))


@lru_cache(maxsize=64)
def t_critical(risk: float, freedom: int) -> float:
    """The size that Student's t passes, on either side, with the probability `risk`. `freedom` is its degrees."""
    t = NormalDist().inv_cdf(1 - risk / 2)  # it is too small, and Newton's method rises from there
    for _ in range(_MOST_STEPS):
        rise = (_t_tails(t, freedom) - risk) / (2 * _t_density(t, freedom))
        t += rise
        if rise < t * _PRECISION:
            break
    return round(t, 8)


def _t_density(t: float, freedom: int) -> float:
    half = freedom / 2
    return exp(lgamma(half + 0.5) - lgamma(half) - (half + 0.5) * log1p(t * t / freedom)) / sqrt(freedom * pi)


def _t_tails(t: float, freedom: int) -> float:
    """The probability beyond -t and t, which is the regularized incomplete beta function I(x; a, b).

    The letters are those of the usual continued fraction for it, which is worked out from the inside.
    """
    ratio = t * t / freedom
    x = 1 / (1 + ratio)
    a = freedom / 2
    b = 0.5
    scale = exp(lgamma(a + b) - lgamma(a) - lgamma(b) - a * log1p(ratio) + b * log(ratio * x)) / a
    fraction = 1.0
    for m in range(_FRACTION_DEPTH, -1, -1):
        even_term = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        odd_term = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        fraction = 1 + odd_term / (1 + even_term / fraction)
    return scale / fraction
