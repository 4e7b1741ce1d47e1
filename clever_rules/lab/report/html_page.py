"""A study as one HTML page that needs no other file."""

from collections.abc import Mapping, Sequence
from html import escape
from string import ascii_uppercase

from ...language.ruleset import definition_of
from ...render.sheet import heat_svg
from ...wording.changed_words import Marked
from ...wording.differences import differences
from ...wording.english import counted
from ..figures import STRATEGIES, UNREACHED, Change, ComparisonFigures, SimulationFigures, SweepFigures, Trust
from ..measures import titles_of
from ..statistics import Estimate
from .captions import (
    MEANING_OF_INTERVAL,
    METHOD,
    bot_outlooks,
    comparison_sides,
    games_played,
    length_line,
    partial_notice,
    side_outlooks,
    sweep_sides,
    trust_line,
    who_played,
)
from .html_findings import diagnosis_box, strategies_section, unreached_section
from .html_parts import Tile, captioned, division, document, paragraphs, section, table_section, tiles
from .number_formats import IN_PERCENT, HasInterval, format_interval, format_number, shown_difference
from .plots import curve, histogram
from .tables import comparison_tables, ratings_table, simulation_tables, sweep_totals_table

_LEGEND = '<p class="key"><span class="base"></span> base <span class="variant"></span> variant</p>'
_SCORES_NOTE = "The share of sheets that ended with each total."
_HEAT_NOTE = "How often each cell is filled at the end of a game."
_UNREACHED_NOTE = "A bot may pass over a rule that a person would use. Those that could be worth most come first."
_MOST_UNFOLDED_CHANGES = 3
_LETTERS_BELOW_PLOT = 36  # how many fit below a small one
_SMALL_PLOT_HEIGHT = 150
_LARGE_PLOT_HEIGHT = 260


def simulation_page(result: SimulationFigures) -> str:
    facts = [f"{result.ruleset.name}: {games_played(result)}.", f"Played by {who_played(result)}.", MEANING_OF_INTERVAL]
    scores = histogram("The spread of the total score", {"main": result.scores}, {"mean": result.mean})
    heat_maps = [f"<figure>{heat_svg(result.ruleset, result.cells, area)}</figure>" for area in result.cells]
    sections = [
        section("Scores", _SCORES_NOTE, scores),
        section("Length", f"{length_line(result)}.", _rounds_plot({"main": result})),
        *map(table_section, simulation_tables(result)),
        strategies_section(result, STRATEGIES),
        unreached_section(result, UNREACHED, _UNREACHED_NOTE),
        section("Heat map", _HEAT_NOTE, division("heat", heat_maps)),
        table_section(ratings_table(result)) if result.ratings else "",
    ]
    return document(
        f"Balance report: {result.ruleset.title}",
        paragraphs(partial_notice(result), "caution partial"),
        diagnosis_box(result.diagnosis, "Diagnosis", "".join(sections)),
        paragraphs(facts, "facts"),
        _simulation_tiles(result),
        paragraphs(result.statement, "lead"),
        paragraphs([*bot_outlooks(result), *result.notes], "caution"),
        *sections,
    )


def _simulation_tiles(result: SimulationFigures) -> str:
    percentiles = result.percentiles
    extremes = f"lowest {result.lowest:,}, highest {result.highest:,}"
    return tiles(
        Tile("Mean score", format_number(result.mean), _interval_remark(result)),
        Tile("Standard deviation", format_number(result.stdev), extremes),
        Tile("Median", f"{percentiles[50]:,}", f"nine in ten from {percentiles[5]:,} to {percentiles[95]:,}"),
    )


def comparison_page(result: ComparisonFigures) -> str:
    sides = comparison_sides(result)
    facts = [f"{role}: {side.ruleset.name}, played by {who_played(side)}." for role, side in sides.items()]
    facts.append(f"Each side: {games_played(result)}, on the same dice.")
    points_table, *other_tables = comparison_tables(result)
    sections = [
        table_section(points_table),
        paragraphs([METHOD], "note"),
        strategies_section(result.variant, STRATEGIES),
        strategies_section(result.base, f"{STRATEGIES} in the base"),
        unreached_section(result.variant, UNREACHED, f"In the variant. {_UNREACHED_NOTE}"),
        _scores_section(result) + _game_by_game_section(result),
        _rounds_section(result),
        *map(table_section, other_tables),
        _heat_section(result),
    ]
    return document(
        f"{result.variant.ruleset.name} against {result.base.ruleset.name}",
        paragraphs(partial_notice(result), "caution partial"),
        diagnosis_box(result.diagnosis, "Diagnosis of the variant", "".join(sections)),
        paragraphs(facts, "facts"),
        _comparison_tiles(result),
        _rule_changes(result),
        _statement_section(result.statement),
        _trust_box(result.trust, [*side_outlooks(sides), *result.notes]),
        *sections,
    )


def _comparison_tiles(result: ComparisonFigures) -> str:
    change = format_number(shown_difference(result.total), signed=True)
    headlines = [Tile("Change", change, _interval_remark(result.total.difference, signed=True))]
    for role, side in comparison_sides(result).items():
        headlines.append(Tile(role, format_number(side.mean), f"standard deviation {format_number(side.stdev)}"))
    return tiles(*headlines)


def _rule_changes(result: ComparisonFigures) -> str:
    """The rules that differ, in the rulebook's words. A long list starts folded."""
    items = []
    for title, changes in differences(definition_of(result.variant.ruleset), definition_of(result.base.ruleset)):
        for change in changes:
            new_rule, old_rule = map(_highlighted, change.marked())
            also = (escape(other.now) for other in change.also)
            items.append(_rule_change_item(title, " ".join([new_rule, *also]), old_rule))
    if not items:
        return ""
    tag = "<details open>" if len(items) <= _MOST_UNFOLDED_CHANGES else "<details>"
    return f"{tag}<summary>{counted(len(items), 'change')} to the rules</summary><ul>{''.join(items)}</ul></details>"


def _rule_change_item(title: str, new_rule: str, old_rule: str) -> str:
    """One changed rule. Both versions are HTML, and the old one is empty for a new rule."""
    note = f'<span class="note">Instead of: {old_rule}</span>' if old_rule else ""
    return f"<li><b>{escape(title)}.</b> {new_rule} {note}</li>"


def _highlighted(rule: Marked) -> str:
    return "".join(f"<mark>{escape(text)}</mark>" if has_changed else escape(text) for text, has_changed in rule)


def _scores_section(result: ComparisonFigures) -> str:
    base, variant = result.base, result.variant
    means = {f"base {format_number(base.mean)}": base.mean, f"variant {format_number(variant.mean)}": variant.mean}
    plot = histogram("The total score on both sides", {"base": base.scores, "variant": variant.scores}, means)
    return section("Scores", _SCORES_NOTE, plot + _LEGEND)


def _game_by_game_section(result: ComparisonFigures) -> str:
    counts = result.differences
    sheets = sum(counts.values())
    higher = sum(count for difference, count in counts.items() if difference > 0)
    lower = sum(count for difference, count in counts.items() if difference < 0)
    note = (
        "The variant's total minus the base's, for the same seat and dice. "
        f"It was higher for {higher / sheets:.0%} of the sheets and lower for {lower / sheets:.0%}."
    )
    plot = histogram("The difference on the same dice", {"main": counts}, {"mean": result.total.difference.mean})
    return section("Game by game", note, plot)


def _rounds_section(result: ComparisonFigures) -> str:
    plot = _rounds_plot({"base": result.base, "variant": result.variant})
    if not plot:
        return ""
    return section("Rounds", "The share of games that lasted so many rounds.", plot + _LEGEND)


def _heat_section(result: ComparisonFigures) -> str:
    """For each area, the heat maps of both sides next to each other."""
    sides = {"base": result.base, "variant": result.variant}
    titles = titles_of(result.base.ruleset).areas | titles_of(result.variant.ruleset).areas
    contents = []
    for area, title in titles.items():
        heat_maps = []
        for role, side in sides.items():
            if area in side.cells:
                heat_maps.append(captioned(role, heat_svg(side.ruleset, side.cells, area)))
        is_on_both_sides = len(heat_maps) == len(sides)
        note = _cell_changes_note(result.cells[area]) if is_on_both_sides else "Only one of the rulesets has this area."
        contents += [f"<h3>{escape(title)}</h3>", paragraphs([note], "note"), division("heat", heat_maps)]
    return section("Heat map", _HEAT_NOTE, "".join(contents))


def _cell_changes_note(changes: Mapping[str, Change]) -> str:
    items = []
    for cell, change in changes.items():
        if change.verdict in ("higher", "lower"):
            items.append(f"{cell} ({format_number(IN_PERCENT * change.difference.mean, 0, signed=True)})")
    if not items:
        return "No cell differs beyond noise."
    return f"Beyond noise, in percentage points: {', '.join(items)}."


def sweep_page(result: SweepFigures) -> str:
    plots = _SweepPlots(result)
    facts = [
        f"Base: {plots.base.ruleset.name}, played by {who_played(plots.base)}.",
        f"Each value: {games_played(result)}, on the same dice.",
    ]
    points_note = "Each plot has its own scale. What never changes is left out."
    return document(
        f"{result.figure} of {result.ruleset.name}",
        paragraphs(partial_notice(result), "caution partial"),
        paragraphs(facts, "facts"),
        section("Mean total at each value", plots.explanation, plots.total()),
        _statement_section(result.statement),
        _trust_box(result.trust, [*side_outlooks(sweep_sides(result)), *result.notes]),
        table_section(sweep_totals_table(result)),
        section("Points", points_note, division("small", plots.points())),
        section("Course of a game", "", division("small", plots.course())),
        *(strategies_section(side, f"{STRATEGIES}, {name}") for name, side in sweep_sides(result).items()),
    )


class _SweepPlots:
    """Curves over the values of a sweep. Where their labels are too long to stand below a plot, letters stand in."""

    def __init__(self, result: SweepFigures) -> None:
        self.base = result.comparisons[0].base
        self.variants = [comparison.variant for comparison in result.comparisons]
        self.labels = result.labels
        self.explanation = (
            "The values are evenly spaced. The dashed line is the base, and each upright line a 95% interval."
        )
        longest = max(len(label) for label in result.labels)
        if longest > 2 and longest * len(result.labels) > _LETTERS_BELOW_PLOT:
            self.labels = list(ascii_uppercase[: len(result.labels)])
            for letter, label in zip(self.labels, result.labels, strict=True):
                self.explanation += f" {letter} is {label}."

    def total(self) -> str:
        totals = [Estimate(side.mean, side.low, side.high) for side in self.variants]
        points = list(zip(self.labels, totals, strict=True))
        return curve("The mean total score at each value", points, self.base.mean, _LARGE_PLOT_HEIGHT)

    def points(self) -> list[str]:
        """A small plot for each area and extra."""
        titles: dict[str, str] = {}
        for side in self.variants:
            side_titles = titles_of(side.ruleset)
            titles |= side_titles.areas | side_titles.extras
        plots = []
        for name, title in titles.items():
            means = [_points_of(side, name) for side in self.variants]
            plots.append(self._small_plot(title, means, _points_of(self.base, name)))
        return plots

    def course(self) -> list[str]:
        """Small plots for the length of a game, and for the wins of each seat."""
        lengths = [side.length for side in self.variants]
        plots = [
            self._small_plot("rounds", [length.rounds for length in lengths], self.base.length.rounds),
            self._small_plot("a player's moves", [length.moves for length in lengths], self.base.length.moves),
        ]
        for seat, standing in enumerate(self.base.seats):
            wins = [side.seats[seat].wins for side in self.variants]
            plots.append(self._small_plot(f"wins of seat {seat + 1}, in percent", wins, standing.wins, IN_PERCENT))
        return plots

    def _small_plot(self, title: str, means: Sequence[Estimate | None], base: Estimate | None, scale: int = 1) -> str:
        """A curve under its title, or nothing if no value differs from the base."""
        points = [(label, mean.times(scale)) for label, mean in zip(self.labels, means, strict=True) if mean]
        if not points or all(mean == base for mean in means):
            return ""
        base_mean = scale * base.mean if base else None
        return captioned(title, curve(title, points, base_mean, _SMALL_PLOT_HEIGHT))


def _points_of(side: SimulationFigures, name: str) -> Estimate | None:
    """The points of an area or an extra, if this side has it."""
    return (side.areas | side.extras).get(name)


def _statement_section(statement: Sequence[str]) -> str:
    """The first sentence as the lead, and the others as a list."""
    lead, *details = statement
    content = paragraphs([lead], "lead")
    if details:
        items = "".join(f"<li>{escape(sentence)}</li>" for sentence in details)
        content += f"<ul>{items}</ul>"
    return section("What changed in play", "", content)


def _trust_box(trust: Trust, notes: Sequence[str]) -> str:
    return division(f"trust {trust.level}", [paragraphs([trust_line(trust)], "lead"), paragraphs(notes, "note")])


def _rounds_plot(sides: Mapping[str, SimulationFigures]) -> str:
    """The spread of the number of rounds, for each side by its CSS class. Nothing if the rules fix that number."""
    if all(len(side.length.by_rounds) == 1 for side in sides.values()):
        return ""
    series, markers = {}, {}
    for css_class, side in sides.items():
        name = "mean" if len(sides) == 1 else css_class
        mean = side.length.rounds.mean
        series[css_class] = side.length.by_rounds
        markers[f"{name} {format_number(mean)}"] = mean
    return histogram("The number of rounds", series, markers)


def _interval_remark(mean: HasInterval, *, signed: bool = False) -> str:
    if mean.low is None:
        return "too few games for an interval"
    return f"95% interval {format_interval(mean, signed=signed)}"
