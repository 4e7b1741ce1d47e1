"""What the studies return: their figures, which can be shown as text, as a page or as JSON."""

from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from ..language.ruleset import Ruleset
from .figures import FORMAT, ComparisonFigures, SimulationFigures, SweepFigures
from .report import page, summary


class _Result:
    def to_dict(self) -> dict[str, Any]:
        """The same fields as JSON-ready data, with rulesets by name."""
        return {"format": FORMAT} | _fields(self)


@dataclass(frozen=True, repr=False)
class Simulation(SimulationFigures, _Result):
    """What `simulate` found. Figures are for one player in one game. `str()` gives the summary."""

    def to_html(self) -> str:
        """The report: one page that needs no other file."""
        return page.simulation_page(self)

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
        return page.comparison_page(self)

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
        return page.sweep_page(self)

    def __str__(self) -> str:
        return summary.sweep_text(self)

    def __repr__(self) -> str:
        return f"<Sweep of {self.figure} over {len(self.values)} values: games={self.games}>"


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}


def _plain(value: Any) -> Any:
    match value:
        case _Result():
            return value.to_dict()
        case Ruleset():
            return value.name
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
    return _fields(value) if is_dataclass(value) else value
