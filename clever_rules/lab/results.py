"""What the studies return: their figures, which can be shown as text, as a page or as JSON."""

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

from ..language.ruleset import Ruleset
from . import figures
from .figures import FORMAT, ComparisonFigures, Partial, SimulationFigures, SweepFigures
from .report import html_page, summary

# Pickles of release 1.0 look for these classes here.
BotStanding = figures.BotStanding
Change = figures.Change
Gains = figures.Gains
Points = figures.Points
Standing = figures.Standing


class _Result:
    """What the results of all studies can do."""

    def to_dict(self) -> dict[str, Any]:
        """The same fields as JSON-ready data, with rulesets by name."""
        return {"format": FORMAT} | _fields_as_data(self)


@dataclass(frozen=True, repr=False)
class Simulation(SimulationFigures, _Result):
    """What `simulate` found. Figures are for one player in one game. `str()` gives the summary."""

    def to_html(self) -> str:
        """The report: one page that needs no other file."""
        return html_page.simulation_page(self)

    def __str__(self) -> str:
        return summary.simulation_text(self)

    def __repr__(self) -> str:
        return f"<Simulation of {self.ruleset.name}: games={self.games}, mean={self.mean:.1f}>"


@dataclass(frozen=True, repr=False)
class Comparison(ComparisonFigures, _Result):
    """What `compare` found. `changes` goes by kind of measure and then by name. `str()` gives the summary."""

    base: Simulation
    variant: Simulation

    def to_html(self) -> str:
        """The report: one page that needs no other file."""
        return html_page.comparison_page(self)

    def __str__(self) -> str:
        return summary.comparison_text(self)

    def __repr__(self) -> str:
        names = f"{self.variant.ruleset.name} with {self.base.ruleset.name}"
        return f"<Comparison of {names}: games={self.games}, difference={self.total.difference.mean:+.1f}>"


@dataclass(frozen=True, repr=False)
class Sweep(SweepFigures, _Result):
    """What `sweep` found. `totals` and `comparisons` have an item for each of `values`. `str()` gives the summary."""

    comparisons: tuple[Comparison, ...]

    def to_html(self) -> str:
        """The report: one page that needs no other file."""
        return html_page.sweep_page(self)

    def __str__(self) -> str:
        return summary.sweep_text(self)

    def __repr__(self) -> str:
        return f"<Sweep of {self.figure} over {len(self.values)} values: games={self.games}>"


StudyResult = TypeVar("StudyResult", Simulation, Comparison, Sweep)


def marked_as_partial(result: StudyResult, partial: Partial) -> StudyResult:
    """A result in which the whole and each part say that the study was cut short, since each can be shown alone."""
    parts: dict[str, Any] = {}
    if isinstance(result, Comparison):
        parts["base"] = marked_as_partial(result.base, partial)
        parts["variant"] = marked_as_partial(result.variant, partial)
    elif isinstance(result, Sweep):
        parts["comparisons"] = tuple(marked_as_partial(comparison, partial) for comparison in result.comparisons)
    return replace(result, partial=partial, **parts)


def _fields_as_data(value: Any) -> dict[str, Any]:
    return {field.name: _as_data(getattr(value, field.name)) for field in fields(value) if field.repr}


def _as_data(value: Any) -> Any:
    """A value in the types that JSON has."""
    match value:
        case _Result():
            return value.to_dict()
        case Ruleset():
            return value.name
        case dict():
            return {str(key): _as_data(item) for key, item in value.items()}
        case list() | tuple():
            return [_as_data(item) for item in value]
    return _fields_as_data(value) if is_dataclass(value) else value
