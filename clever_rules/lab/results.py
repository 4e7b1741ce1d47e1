"""What a study found, as plain data."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

from ..language.ruleset import Ruleset
from .rows import FORMAT
from .statistics import Estimate

Verdict = Literal["higher", "lower", "noise", "same", "too_few", "added", "removed"]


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
    """The same for one bot."""

    name: str
    description: str


@dataclass(frozen=True)
class Change:
    """One measure in both rulesets. `difference` is the variant's minus the base's, from games with the same dice."""

    base: float | None
    variant: float | None
    difference: Estimate
    verdict: Verdict


@dataclass(frozen=True, repr=False)
class Simulation:
    """What `simulate` found. Figures are for one player in one game. `str()` gives the summary."""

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

    def to_dict(self) -> dict[str, Any]:
        """The same fields as JSON-ready data, with the ruleset by name."""
        return _data(self)

    def to_html(self) -> str:
        """The report: one page that needs no other file."""
        from .report.page import simulation_page

        return simulation_page(self)

    def __str__(self) -> str:
        from .report.summary import simulation_text

        return simulation_text(self)

    def __repr__(self) -> str:
        return f"<Simulation of {self.ruleset.name}: games={self.games}, mean={self.mean:.1f}>"


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` found. `changes` goes by kind of measure and then by name. `str()` gives the summary."""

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
    base: Simulation
    variant: Simulation

    def to_dict(self) -> dict[str, Any]:
        """The same fields as JSON-ready data, with the rulesets by name."""
        return _data(self)

    def to_html(self) -> str:
        """The report: one page that needs no other file."""
        from .report.page import comparison_page

        return comparison_page(self)

    def __str__(self) -> str:
        from .report.summary import comparison_text

        return comparison_text(self)

    def __repr__(self) -> str:
        names = f"{self.variant.ruleset.name} with {self.base.ruleset.name}"
        return f"<Comparison of {names}: games={self.games}, difference={self.total.difference.mean:+.1f}>"


def _data(result: Simulation | Comparison) -> dict[str, Any]:
    return {"format": FORMAT} | {field.name: _plain(getattr(result, field.name)) for field in fields(result)}


def _plain(value: Any) -> Any:
    match value:
        case Simulation():
            return value.to_dict()
        case Ruleset():
            return value.name
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
        case list():
            return [_plain(item) for item in value]
        case Estimate() | Gains() | Standing() | Change():
            return asdict(value)
    return value
