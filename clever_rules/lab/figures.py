"""What a study found, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..language.ruleset import Ruleset
from .statistics import Estimate

FORMAT = 1
"""The version of a study's JSON and CSV."""

Verdict = Literal["higher", "lower", "noise", "same", "too_few", "added", "removed"]
TRUST_LEVELS = ("low", "medium", "high")


@dataclass(frozen=True)
class Points(Estimate):
    """The points of an area or an extra, and their `share` of the mean total, if that is above 0."""

    share: float | None


@dataclass(frozen=True)
class Gains:
    """How often a player wins, loses and spends a bonus or an action in a game. `lost_by` splits `lost` by reason."""

    won: Estimate
    lost: Estimate
    lost_by: dict[str, float]
    spent: Estimate | None


@dataclass(frozen=True)
class Standing:
    """The total and the share of wins of one seat. A shared win is split, and a solo game has none."""

    total: Estimate
    wins: Estimate | None


@dataclass(frozen=True)
class BotStanding(Standing):
    """The same for one bot. A bot that learned these rules has an `outlook`, which says whether it `is_improving`."""

    name: str
    description: str
    is_improving: bool | None
    outlook: str | None


@dataclass(frozen=True)
class Length:
    """How long a game lasts, in `rounds` and in one player's `moves`. The rest are shares of the games."""

    rounds: Estimate
    moves: Estimate
    by_rounds: dict[int, float]
    ends: dict[str, float]


@dataclass(frozen=True)
class Trust:
    """How well a verdict stands for practiced players, and why."""

    level: Literal["low", "medium", "high"]
    reason: str


@dataclass(frozen=True)
class Change:
    """One measure in both rulesets. `difference` is the variant's minus the base's, from games with the same dice."""

    base: float | None
    variant: float | None
    difference: Estimate
    verdict: Verdict


@dataclass(frozen=True, repr=False)
class SimulationFigures:
    """The games of one ruleset, summed up."""

    ruleset: Ruleset
    players: int
    seed: int
    games: int
    mean: float
    low: float | None
    high: float | None
    stdev: float | None
    lowest: int
    highest: int
    percentiles: dict[int, int]
    areas: dict[str, Points]
    extras: dict[str, Points]
    bonuses: dict[str, Gains]
    actions: dict[str, Gains]
    seats: list[Standing]
    bots: list[BotStanding]
    ratings: dict[str, float]
    cells: dict[str, dict[str, float]]
    scores: dict[int, int]
    notes: list[str]
    length: Length
    statement: list[str]


@dataclass(frozen=True, repr=False)
class ComparisonFigures:
    """Two rulesets on the same dice."""

    games: int
    seed: int
    players: int
    train_games: int
    statement: list[str]
    notes: list[str]
    total: Change
    changes: dict[str, dict[str, Change]]
    cells: dict[str, dict[str, Change]]
    differences: dict[int, int]
    base: SimulationFigures
    variant: SimulationFigures
    trust: Trust
    bot_files: list[str]


@dataclass(frozen=True, repr=False)
class SweepFigures:
    """One figure at several values, each against the base. The intervals of `totals` hold together."""

    ruleset: Ruleset
    figure: str
    values: list[Any]
    labels: list[str]
    games: int
    seed: int
    players: int
    train_games: int
    statement: list[str]
    trust: Trust
    notes: list[str]
    bot_files: list[str]
    totals: list[Change]
    comparisons: Sequence[ComparisonFigures]
