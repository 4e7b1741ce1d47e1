"""What a study found, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..bots.strategies.aims import Find
from ..language.ruleset import Ruleset
from .statistics import Estimate

FORMAT = 1
"""The version of a study's JSON and CSV."""

Verdict = Literal["higher", "lower", "noise", "same", "too_few", "added", "removed"]
"""What the games say of a change. "added" and "removed" are for a measure that only one of the rulesets has."""

TRUST_LEVELS = ("low", "medium", "high")

# The titles of the parts of a study to which a diagnosis points
POINTS = "Points"
BONUSES = "Bonuses"
ACTIONS = "Actions"
ENDS = "Ended by"
SEAT_WINS = "Wins by starting order"
STRATEGIES = "Strategies"
UNREACHED = "Rules that no game met"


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
    """The standing of one bot. One that learned these rules has an `outlook`, which says whether it `is_improving`."""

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


@dataclass(frozen=True)
class Partial:
    """Why a study has fewer games than were asked for. It has the first ones, with none left out."""

    cause: Literal["interrupted", "workers_lost"]
    games_asked: int


@dataclass(frozen=True)
class Place:
    """Where a rule stands: its keys joined by dots, and its file and line unless the ruleset was given as data."""

    rule: str
    file: str | None
    line: int | None


@dataclass(frozen=True)
class FoundStrategy(Find):
    """A strategy that a probe tried against the plain bot, in some `games` on the same dice.

    With several players, its `gain` is in the lead over the others' mean. `points` splits the change in the player's
    own total by area and extra.
    """

    description: str
    gain: Estimate
    games: int
    points: dict[str, float]
    place: Place


@dataclass(frozen=True)
class Probe:
    """How hard a probe looked: how many strategies it tried, in how many games, and whether it ran to its end."""

    strategies: int
    games: int
    is_complete: bool


@dataclass(frozen=True)
class Unreached:
    """A rule that no game met. `worth` says what it could be worth, and `points` is that figure where there is one."""

    description: str
    worth: str
    points: int | None
    place: Place


@dataclass(frozen=True)
class Symptom:
    """One sentence of a diagnosis. `figure` is the title of the part of the study that shows it."""

    kind: Literal["strategy", "dominant", "neglected", "unused", "seat", "end", "unreached", "none"]
    text: str
    figure: str | None
    place: Place | None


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
    partial: Partial | None = None
    diagnosis: Sequence[Symptom] = ()
    unreached: Sequence[Unreached] = ()
    strategies: Sequence[FoundStrategy] = ()
    probe: Probe | None = None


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
    partial: Partial | None = None
    diagnosis: Sequence[Symptom] = ()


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
    partial: Partial | None = None
