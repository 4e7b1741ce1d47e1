"""A study as plain text."""

from collections.abc import Iterable, Sequence
from textwrap import fill
from unicodedata import combining, east_asian_width

from ..figures import STRATEGIES, UNREACHED, ComparisonFigures, SimulationFigures, SweepFigures, Symptom
from .captions import (
    MEANING_OF_INTERVAL,
    METHOD,
    bot_outlooks,
    comparison_sides,
    games_played,
    length_line,
    partial_notice,
    place_text,
    probe_note,
    side_outlooks,
    strategy_line,
    sweep_sides,
    trust_line,
    who_played,
)
from .number_formats import format_interval, format_number
from .tables import Table, comparison_tables, simulation_tables, sweep_course_table, sweep_totals_table

_WIDTH = 80
_MOST_UNREACHED = 5
_TABLES_IN_SUMMARY = ("Points", "Wins", "Length")  # of a comparison; its report has all


def simulation_text(result: SimulationFigures) -> str:
    return _join_blocks(
        _prose(partial_notice(result)),
        _diagnosis(result.diagnosis),
        _prose([f"{result.ruleset.name}: {games_played(result)}", f"Played by {who_played(result)}"]),
        _prose([*_score_lines(result), length_line(result), *result.statement]),
        *map(_table_text, simulation_tables(result)),
        _strategies(result, STRATEGIES),
        _unreached(result, UNREACHED),
        _prose([MEANING_OF_INTERVAL, *bot_outlooks(result), *result.notes]),
    )


def _score_lines(result: SimulationFigures) -> list[str]:
    """The mean total, and how the totals spread, as far as there were games enough."""
    mean = f"Mean score {format_number(result.mean)}"
    if result.low is not None:
        mean += f" (95% confidence interval {format_interval(result)})"
    if result.stdev is None:
        return [mean]
    percentiles = result.percentiles
    return [
        mean,
        f"Standard deviation {format_number(result.stdev)}, median {percentiles[50]:,}",
        f"Nine in ten scores from {percentiles[5]:,} to {percentiles[95]:,}; "
        f"lowest {result.lowest:,}, highest {result.highest:,}",
    ]


def comparison_text(result: ComparisonFigures) -> str:
    sides = comparison_sides(result)
    heading = [f"{role}: {side.ruleset.name}, played by {who_played(side)}" for role, side in sides.items()]
    tables = [table for table in comparison_tables(result) if table.title in _TABLES_IN_SUMMARY]
    return _join_blocks(
        _prose(partial_notice(result)),
        _diagnosis(result.diagnosis, "Diagnosis of the variant"),
        _prose([*heading, f"Each side: {games_played(result)}, on the same dice"]),
        _prose(result.statement),
        *map(_table_text, tables),
        *(_strategies(side, f"{STRATEGIES}, {role.lower()}") for role, side in sides.items()),
        _unreached(result.variant, f"{UNREACHED}, in the variant"),
        _prose([trust_line(result.trust), *side_outlooks(sides)]),
        _prose([METHOD, *result.notes]),
    )


def sweep_text(result: SweepFigures) -> str:
    base = result.comparisons[0].base
    heading = f"{result.figure} of {result.ruleset.name}, against {base.ruleset.name}, played by {who_played(base)}"
    return _join_blocks(
        _prose(partial_notice(result)),
        _prose([heading, f"Each value: {games_played(result)}, on the same dice"]),
        _prose(result.statement),
        _table_text(sweep_totals_table(result)),
        _table_text(sweep_course_table(result)),
        *(_strategies(side, f"{STRATEGIES}, {name}") for name, side in sweep_sides(result).items()),
        _prose([trust_line(result.trust), *side_outlooks(sweep_sides(result))]),
        _prose(result.notes),
    )


def _diagnosis(symptoms: Sequence[Symptom], title: str = "Diagnosis") -> str:
    items = []
    for symptom in symptoms:
        pointer = f" See {symptom.figure}, and the rule at {place_text(symptom.place)}." if symptom.place else ""
        items.append(symptom.text + pointer)
    return _list(title, items)


def _strategies(result: SimulationFigures, title: str) -> str:
    if result.probe is None:
        return ""
    items = [f"{strategy_line(strategy)} ({place_text(strategy.place)})" for strategy in result.strategies]
    return "\n".join([_list(title, items) or title, _prose([probe_note(result)])])


def _unreached(result: SimulationFigures, title: str) -> str:
    listed = result.unreached[:_MOST_UNREACHED]
    items = [f"{rule.description} {rule.worth} ({place_text(rule.place)})" for rule in listed]
    if len(result.unreached) > len(listed):
        items.append(f"The report and the JSON have {len(result.unreached) - len(listed)} more.")
    return _list(title, items)


def _list(title: str, items: Sequence[str]) -> str:
    """Some items under a title, or nothing if there are none."""
    if not items:
        return ""
    return "\n".join([title, _prose(f"- {item}" for item in items)])


def _join_blocks(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block)


def _prose(lines: Iterable[str]) -> str:
    """Each line wrapped, with a hanging indent."""
    return "\n".join(
        fill(line, _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False) for line in lines
    )


def _table_text(table: Table) -> str:
    """The title stands over the labels, which are aligned left. The figures are aligned right."""
    grid = [[table.title, *table.headings]]
    for row in table.rows:
        label_on_one_line = " ".join(row.label.split())
        grid.append([f"  {label_on_one_line}", *row.figures])
    label_width, *figure_widths = (max(map(_display_width, column)) for column in zip(*grid, strict=True))

    lines = []
    for label, *figures in grid:
        cells = [label + " " * (label_width - _display_width(label))]
        cells += [figure.rjust(width) for figure, width in zip(figures, figure_widths, strict=True)]
        lines.append("  ".join(cells))
    return "\n".join(lines)


def _display_width(text: str) -> int:
    """How many columns of a terminal a text takes."""
    width = 0
    for letter in text:
        if not combining(letter):
            is_wide = east_asian_width(letter) in ("W", "F")
            width += 2 if is_wide else 1
    return width
