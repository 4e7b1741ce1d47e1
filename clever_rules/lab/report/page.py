"""A study as one HTML page that needs no other file."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from ...language.ruleset import definition_of
from ...language.sentences.differences import Marked, differences
from ...language.showing import shown
from ...render.sheet import heat_svg
from ..measures import titles
from ..results import Comparison, Simulation
from ..statistics import Estimate
from .plots import histogram, row_plots
from .tables import (
    METHOD,
    Table,
    cast,
    comparison_tables,
    figure,
    interval,
    ratings_table,
    setting,
    simulation_tables,
)

_HEAT = "How often each cell is filled at the end of a game."


def simulation_page(result: Simulation) -> str:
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
        _paragraphs(result.notes, "caution"),
        _section("Scores", "The share of sheets that ended with each total.", scores),
        *map(_table, simulation_tables(result)),
        _section("Heat map", _HEAT, f'<div class="heat">{"".join(pictures)}</div>'),
        _table(ratings_table(result)) if result.ratings else "",
    )


def comparison_page(result: Comparison) -> str:
    sides = {"Base": result.base, "Variant": result.variant}
    change = result.total.difference
    tiles = [
        ("Change", figure(change.mean, signed=True), _confidence(change, signed=True)),
        *((role, figure(side.mean), f"standard deviation {figure(side.stdev)}") for role, side in sides.items()),
    ]
    facts = [f"{role}: {side.ruleset.name}, played by {cast(side)}." for role, side in sides.items()]
    first, *rest = result.statement
    items = "".join(f"<li>{escape(line)}</li>" for line in rest)
    points, *others = comparison_tables(result)
    return _page(
        f"{result.variant.ruleset.name} against {result.base.ruleset.name}",
        _paragraphs([*facts, f"Each side: {setting(result)}, on the same dice."], "facts"),
        _tiles(tiles),
        _rule_changes(result),
        _section("What changed in play", "", _paragraphs([first], "lead") + (items and f"<ul>{items}</ul>")),
        _paragraphs(result.notes, "caution"),
        _table(points),
        _paragraphs([METHOD], "note"),
        _score_plots(result),
        *map(_table, others),
        _section("Heat map", _HEAT, "".join(_heat_pairs(result))),
    )


def _rule_changes(result: Comparison) -> str:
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


def _score_plots(result: Comparison) -> str:
    base, variant, gaps = result.base, result.variant, result.differences
    means = {f"base {figure(base.mean)}": base.mean, f"variant {figure(variant.mean)}": variant.mean}
    both = histogram("The total score on both sides", {"base": base.scores, "variant": variant.scores}, means)
    key = '<p class="key"><span class="base"></span> base <span class="variant"></span> variant</p>'
    sheets = sum(gaps.values())
    higher, lower = (sum(n for by, n in gaps.items() if by * sign > 0) / sheets for sign in (1, -1))
    note = (
        "The variant's total minus the base's, for the same seat and dice. "
        f"It was higher for {higher:.0%} of the sheets and lower for {lower:.0%}."
    )
    paired = histogram("The difference on the same dice", {"main": gaps}, {"mean": result.total.difference.mean})
    return _section("Scores", "The share of sheets that ended with each total.", both + key) + _section(
        "Game by game", note, paired
    )


def _heat_pairs(result: Comparison) -> Iterable[str]:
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


def _confidence(mean: Estimate | Simulation, *, signed: bool = False) -> str:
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
