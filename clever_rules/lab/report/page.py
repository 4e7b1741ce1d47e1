"""A study as one HTML page that needs no other file."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files

from ...language.ruleset import definition_of
from ...language.sentences.differences import Marked, differences
from ...language.showing import shown
from ...render.sheet import heat_svg
from ..figures import ComparisonFigures, SimulationFigures, SweepFigures, Trust
from ..measures import titles
from ..statistics import Estimate
from .numbers import figure, interval, shown_difference
from .plots import curve, histogram, row_plots
from .tables import (
    METHOD,
    Table,
    cast,
    comparison_tables,
    length_line,
    outlooks,
    ratings_table,
    setting,
    simulation_tables,
    sweep_sides,
    sweep_tables,
    trust_line,
)

_KEY = '<p class="key"><span class="base"></span> base <span class="variant"></span> variant</p>'
_LABELS = 36  # the letters that fit below a small plot
_HEAT = "How often each cell is filled at the end of a game."


def simulation_page(result: SimulationFigures) -> str:
    middle = result.percentiles
    tiles = [
        ("Mean score", figure(result.mean), _confidence(result)),
        ("Standard deviation", figure(result.stdev), f"lowest {result.lowest:,}, highest {result.highest:,}"),
        ("Median", f"{middle[50]:,}", f"nine in ten from {middle[5]:,} to {middle[95]:,}"),
    ]
    scores = histogram("The spread of the total score", {"main": result.scores}, {"mean": result.mean})
    pictures = [f"<figure>{heat_svg(result.ruleset, result.cells, area)}</figure>" for area in result.cells]
    return _page(
        f"Balance report: {result.ruleset.title}",
        _paragraphs([f"{result.ruleset.name}: {setting(result)}.", f"Played by {cast(result)}."], "facts"),
        _tiles(tiles),
        _paragraphs(result.statement, "lead"),
        _paragraphs([*outlooks({"": result}), *result.notes], "caution"),
        _section("Scores", "The share of sheets that ended with each total.", scores),
        _section("Length", f"{length_line(result)}.", _lengths({"main": result})),
        *map(_table, simulation_tables(result)),
        _section("Heat map", _HEAT, f'<div class="heat">{"".join(pictures)}</div>'),
        _table(ratings_table(result)) if result.ratings else "",
    )


def comparison_page(result: ComparisonFigures) -> str:
    sides = {"Base": result.base, "Variant": result.variant}
    change = result.total.difference
    tiles = [
        ("Change", figure(shown_difference(result.total), signed=True), _confidence(change, signed=True)),
        *((role, figure(side.mean), f"standard deviation {figure(side.stdev)}") for role, side in sides.items()),
    ]
    facts = [f"{role}: {side.ruleset.name}, played by {cast(side)}." for role, side in sides.items()]
    points, *others = comparison_tables(result)
    lengths = _lengths({"base": result.base, "variant": result.variant})
    return _page(
        f"{result.variant.ruleset.name} against {result.base.ruleset.name}",
        _paragraphs([*facts, f"Each side: {setting(result)}, on the same dice."], "facts"),
        _tiles(tiles),
        _rule_changes(result),
        _findings(result.statement),
        _trust(result.trust, outlooks(sides), result.notes),
        _table(points),
        _paragraphs([METHOD], "note"),
        _score_plots(result),
        lengths and _section("Rounds", "The share of games that lasted so many rounds.", lengths + _KEY),
        *map(_table, others),
        _section("Heat map", _HEAT, "".join(_heat_pairs(result))),
    )


def sweep_page(result: SweepFigures) -> str:
    base, variants = result.comparisons[0].base, [each.variant for each in result.comparisons]
    labels, key = (
        result.labels,
        "The values are evenly spaced. The dashed line is the base, and each upright line a 95% interval.",
    )
    if max(map(len, labels)) * len(labels) > _LABELS and max(map(len, labels)) > 2:
        labels = [chr(ord("A") + number) for number in range(len(labels))]
        key += "".join(f" {letter} is {label}." for letter, label in zip(labels, result.labels, strict=True))

    def small(title: str, means: Sequence[Estimate | None], usual: Estimate | None, times: int = 1) -> str:
        points = [(label, mean.times(times)) for label, mean in zip(labels, means, strict=True) if mean]
        is_moving = points and any(mean != usual for mean in means)
        plot = curve(title, points, times * usual.mean if usual else None, 150) if is_moving else ""
        return plot and f"<figure><figcaption>{escape(title)}</figcaption>{plot}</figure>"

    names = {
        name: title
        for side in variants
        for kind in ("area", "extra")
        for name, title in titles(side.ruleset)[kind].items()
    }
    parts = [(side.areas | side.extras) for side in (base, *variants)]
    points = [small(title, [part.get(name) for part in parts[1:]], parts[0].get(name)) for name, title in names.items()]
    course = [
        small("rounds", [side.length.rounds for side in variants], base.length.rounds),
        small("a player's moves", [side.length.moves for side in variants], base.length.moves),
        *(
            small(f"wins of seat {n + 1}, in percent", [side.seats[n].wins for side in variants], seat.wins, 100)
            for n, seat in enumerate(base.seats)
        ),
    ]
    totals = [(label, Estimate(side.mean, side.low, side.high)) for label, side in zip(labels, variants, strict=True)]
    facts = [f"Base: {base.ruleset.name}, played by {cast(base)}.", f"Each value: {setting(result)}, on the same dice."]
    return _page(
        f"{result.figure} of {result.ruleset.name}",
        _paragraphs(facts, "facts"),
        _section("Mean total at each value", key, curve("The mean total score at each value", totals, base.mean, 260)),
        _findings(result.statement),
        _trust(result.trust, outlooks(sweep_sides(result)), result.notes),
        _table(sweep_tables(result)[0]),
        _section(
            "Points",
            "Each plot has its own scale. What never changes is left out.",
            f'<div class="small">{"".join(points)}</div>',
        ),
        _section("Course of a game", "", f'<div class="small">{"".join(course)}</div>'),
    )


def _findings(statement: Sequence[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in statement[1:])
    return _section("What changed in play", "", _paragraphs(statement[:1], "lead") + (items and f"<ul>{items}</ul>"))


def _trust(trust: Trust, bots: Sequence[str], notes: Sequence[str]) -> str:
    lines = _paragraphs([trust_line(trust)], "lead") + _paragraphs([*bots, *notes], "note")
    return f'<div class="trust {trust.level}">{lines}</div>'


def _lengths(sides: Mapping[str, SimulationFigures]) -> str:
    """The spread of the number of rounds, for each side by its CSS class. Nothing if the rules fix that number."""
    if all(len(side.length.by_rounds) == 1 for side in sides.values()):
        return ""
    means = {style: side.length.rounds.mean for style, side in sides.items()}
    marks = {f"{'mean' if style == 'main' else style} {figure(mean)}": mean for style, mean in means.items()}
    return histogram("The number of rounds", {style: side.length.by_rounds for style, side in sides.items()}, marks)


def _rule_changes(result: ComparisonFigures) -> str:
    """The rules that differ, in the rulebook's words. A long list starts folded."""
    items = []
    for title, changes in differences(definition_of(result.variant.ruleset), definition_of(result.base.ruleset)):
        for change in changes:
            now, before = map(_marked, change.marked())
            old = f'<span class="note">{"Instead of" if now else "No longer so"}: {before}</span>'
            items.append(f"<li><b>{escape(title)}.</b> {now} {old if before else ''}</li>")
    summary = f"<summary>{len(items)} change{'s' * (len(items) > 1)} to the rules</summary>"
    return f"<details{' open' * (len(items) <= 3)}>{summary}<ul>{''.join(items)}</ul></details>" if items else ""


def _marked(pieces: Marked) -> str:
    return "".join(f"<mark>{escape(text)}</mark>" if has_changed else escape(text) for text, has_changed in pieces)


def _score_plots(result: ComparisonFigures) -> str:
    base, variant, gaps = result.base, result.variant, result.differences
    means = {f"base {figure(base.mean)}": base.mean, f"variant {figure(variant.mean)}": variant.mean}
    both = histogram("The total score on both sides", {"base": base.scores, "variant": variant.scores}, means)
    sheets = sum(gaps.values())
    higher, lower = (sum(n for by, n in gaps.items() if by * sign > 0) / sheets for sign in (1, -1))
    note = (
        "The variant's total minus the base's, for the same seat and dice. "
        f"It was higher for {higher:.0%} of the sheets and lower for {lower:.0%}."
    )
    paired = histogram("The difference on the same dice", {"main": gaps}, {"mean": result.total.difference.mean})
    return _section("Scores", "The share of sheets that ended with each total.", both + _KEY) + _section(
        "Game by game", note, paired
    )


def _heat_pairs(result: ComparisonFigures) -> Iterable[str]:
    sides = {"base": result.base, "variant": result.variant}
    for area, title in (titles(result.base.ruleset)["area"] | titles(result.variant.ruleset)["area"]).items():
        pictures = [
            f"<figure><figcaption>{role}</figcaption>{heat_svg(side.ruleset, side.cells, area)}</figure>"
            for role, side in sides.items()
            if area in side.cells
        ]
        moved = [
            f"{cell} ({figure(100 * change.difference.mean, 0, signed=True)})"
            for cell, change in result.cells.get(area, {}).items()
            if change.verdict in ("higher", "lower")
        ]
        note = f"Beyond noise, in percentage points: {', '.join(moved)}." if moved else "No cell differs beyond noise."
        note = note if len(pictures) == 2 else "Only one of the rulesets has this area."
        yield f'<h3>{escape(title)}</h3>{_paragraphs([note], "note")}<div class="heat">{"".join(pictures)}</div>'


def _confidence(mean: Estimate | SimulationFigures, *, signed: bool = False) -> str:
    return "too few games for an interval" if mean.low is None else f"95% interval {interval(mean, signed=signed)}"


def _page(title: str, *parts: str) -> str:
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    body = "\n".join(part for part in parts if part)
    return shown(
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n<h1>{escape(title)}</h1>\n{body}\n</main>\n</body>\n</html>\n"
    )


def _paragraphs(lines: Iterable[str], style: str) -> str:
    return "".join(f'<p class="{style}">{escape(line)}</p>' for line in lines if line)


def _tiles(tiles: Iterable[tuple[str, str, str]]) -> str:
    boxes = (f"<div><span>{name}</span><b>{value}</b><span>{remark}</span></div>" for name, value, remark in tiles)
    return f'<div class="tiles">{"".join(boxes)}</div>'


def _section(title: str, note: str, content: str) -> str:
    return f"<section><h2>{escape(title)}</h2>{_paragraphs([note], 'note')}{content}</section>"


def _table(table: Table) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in table.columns[1:])
    lines = []
    for row, plot in zip(table.rows, row_plots(table), strict=True):
        label, *figures = map(escape, row.cells)
        cells = "".join(f"<td>{text}</td>" for text in figures)
        style = f' class="{row.verdict}"' if row.verdict else ""
        lines.append(f'<tr{style}><th scope="row">{label}</th><td class="picture">{plot}</td>{cells}</tr>')
    style = "changes" if table.rows[0].verdict else "wide" if len(table.columns) > 2 else "narrow"
    head = f'<thead><tr><td></td><td class="picture"></td>{head}</tr></thead>'
    content = f'<div class="scroll"><table class="{style}">{head}<tbody>{"".join(lines)}</tbody></table></div>'
    return _section(table.title, table.note, content)
