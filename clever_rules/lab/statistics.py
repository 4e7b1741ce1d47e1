"""Exact sums over games, and the confidence intervals that follow from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import exp, lgamma, log, log1p, sqrt
from operator import mul
from statistics import NormalDist

RISK = 0.05
"""How often an interval may miss the true figure."""

Key = tuple[str | int, ...]
"""Names one whole number that is measured in each game, such as `("area", name)`."""


@dataclass(frozen=True)
class Estimate:
    """A mean and its confidence interval. A single game gives no interval."""

    mean: float
    low: float | None
    high: float | None

    def times(self, factor: int) -> "Estimate":
        return Estimate(factor * self.mean, self.low and factor * self.low, self.high and factor * self.high)


class Tally:
    """Sums of whole numbers over independent games. They are exact, so it does not matter how games are grouped."""

    def __init__(self) -> None:
        self.games = 0
        self.sums: Counter[Key] = Counter()
        self.squares: Counter[Key] = Counter()
        self.nonzero: Counter[Key] = Counter()

    def add(self, columns: Mapping[Key, Sequence[int]], games: int) -> None:
        """Count some games, with a column of their values for each measure. What it does not name is 0."""
        self.games += games
        for key, column in columns.items():
            if nonzero := games - column.count(0):
                self.sums[key] += sum(column)
                self.squares[key] += sum(map(mul, column, column))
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
        mean, stdev = self.mean(key, per), _stdev(self.games, self.sums[key], self.squares[key])
        if stdev is None:
            return Estimate(mean, None, None)
        margin = t_critical(risk, self.games - 1) * stdev / (per * sqrt(self.games))
        return Estimate(mean, mean - margin, mean + margin)

    def share(self, key: Key, per: int = 1, risk: float = RISK) -> Estimate:
        """A mean of values from 0 to 1 with Wilson's interval, which stays honest when every game ends alike."""
        share, weight = self.mean(key, per), NormalDist().inv_cdf(1 - risk / 2) ** 2 / self.games
        if self.games < 2:
            return Estimate(share, None, None)
        center = (share + weight / 2) / (1 + weight)
        margin = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        return Estimate(share, center - margin if share > 0 else 0.0, center + margin if share < 1 else 1.0)


class Spread:
    """How often each score came up. Large ones are counted by their first four digits, which bounds the memory."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()
        self.ends: tuple[int, ...] = ()  # the lowest and the highest
        self.sum = self.squares = 0

    def add(self, score: int) -> None:
        self.counts[round(score, 4 - len(str(abs(score))))] += 1
        self._widen(score, score * score, score)

    def merge(self, other: "Spread") -> None:
        self.counts.update(other.counts)
        self._widen(other.sum, other.squares, *other.ends)

    def _widen(self, total: int, squares: int, *scores: int) -> None:
        self.sum += total
        self.squares += squares
        self.ends = min(self.ends + scores), max(self.ends + scores)

    def stdev(self) -> float | None:
        return _stdev(self.counts.total(), self.sum, self.squares)

    def percentile(self, percent: int) -> int:
        """The lowest score with at least this part of all scores at or below it."""
        scores, needed = sorted(self.counts), percent * self.counts.total()
        reached = accumulate(self.counts[score] for score in scores)
        found = next(score for score, count in zip(scores, reached, strict=True) if 100 * count >= needed)
        return min(max(found, self.ends[0]), self.ends[1])


def _stdev(count: int, total: int, squares: int) -> float | None:
    """The standard deviation of a sample."""
    return sqrt((count * squares - total * total) / (count * (count - 1))) if count > 1 else None


@lru_cache(maxsize=64)
def t_critical(risk: float, freedom: int) -> float:
    """The size that Student's t passes, on either side, with the probability `risk`."""
    low, high = 1.0, 1e12
    for _ in range(60):
        middle = sqrt(low * high)
        low, high = (middle, high) if _t_tails(middle, freedom) > risk else (low, middle)
    return round(high, 8)


def _t_tails(t: float, freedom: int) -> float:
    """The probability beyond -t and t: the incomplete beta function I(x; freedom / 2, 1 / 2)."""
    a, b, ratio = freedom / 2, 0.5, t * t / freedom
    x = 1 / (1 + ratio)
    scale = exp(lgamma(a + b) - lgamma(a) - lgamma(b) - a * log1p(ratio) + b * log(ratio * x)) / a
    fraction = 1.0
    for m in range(200, -1, -1):  # its continued fraction, from the inside out
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        fraction = 1 + odd / (1 + even / fraction)
    return scale / fraction
