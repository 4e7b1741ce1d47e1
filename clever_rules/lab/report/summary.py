"""A study as plain text."""

from collections.abc import Iterable
from textwrap import fill
from unicodedata import combining, east_asian_width

from ..figures import ComparisonFigures, SimulationFigures, SweepFigures
from .numbers import figure, interval
from .tables import (
    METHOD,
    Table,
    cast,
    comparison_tables,
    length_line,
    outlooks,
    setting,
    simulation_tables,
    sweep_sides,
    sweep_tables,
    trust_line,
)

_WIDTH = 80
_IN_SUMMARY = ("Points", "Wins", "Length")


def simulation_text(result: SimulationFigures) -> str:
    mean, middle = f"Mean score {figure(result.mean)}", result.percentiles
    if result.low is not None:
        mean += f" (95% confidence interval {interval(result)})"
    lines = [mean]
    if result.stdev is not None:
        lines.append(f"Standard deviation {figure(result.stdev)}, median {middle[50]:,}")
        lines.append(
            f"Nine in ten scores from {middle[5]:,} to {middle[95]:,}; "
            f"lowest {result.lowest:,}, highest {result.highest:,}"
        )
    return _joined(
        _prose([f"{result.ruleset.name}: {setting(result)}", f"Played by {cast(result)}"]),
        _prose([*lines, length_line(result), *result.statement]),
        *map(_table, simulation_tables(result)),
        _prose([*outlooks({"": result}), *result.notes]),
    )


def comparison_text(result: ComparisonFigures) -> str:
    sides = {"Base": result.base, "Variant": result.variant}
    heading = [f"{role}: {side.ruleset.name}, played by {cast(side)}" for role, side in sides.items()]
    return _joined(
        _prose([*heading, f"Each side: {setting(result)}, on the same dice"]),
        _prose(result.statement),
        *(_table(table) for table in comparison_tables(result) if table.title in _IN_SUMMARY),
        _prose([trust_line(result.trust), *outlooks(sides)]),
        _prose([METHOD, *result.notes]),
    )


def sweep_text(result: SweepFigures) -> str:
    base = result.comparisons[0].base
    heading = f"{result.figure} of {result.ruleset.name}, against {base.ruleset.name}, played by {cast(base)}"
    return _joined(
        _prose([heading, f"Each value: {setting(result)}, on the same dice"]),
        _prose(result.statement),
        *map(_table, sweep_tables(result)),
        _prose([trust_line(result.trust), *outlooks(sweep_sides(result))]),
        _prose(result.notes),
    )


def _joined(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block)


def _prose(lines: Iterable[str]) -> str:
    return "\n".join(
        fill(line, _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False) for line in lines
    )


def _table(table: Table) -> str:
    rows = [[table.title, *table.columns[1:]]]
    rows += [["  " + " ".join(row.cells[0].split()), *row.cells[1:]] for row in table.rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for label, *figures in rows:
        padded = [text.rjust(width) for text, width in zip(figures, widths[1:], strict=True)]
        lines.append("  ".join([label + " " * (widths[0] - _width(label)), *padded]))
    return "\n".join(lines)


def _width(text: str) -> int:
    """How many columns of a terminal a text takes."""
    return sum(0 if combining(letter) else 1 + (east_asian_width(letter) in "WF") for letter in text)
