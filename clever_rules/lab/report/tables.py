"""The tables of a study, worded once for both the terminal summary and the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..figures import (
    ACTIONS,
    BONUSES,
    ENDS,
    POINTS,
    SEAT_WINS,
    Change,
    ComparisonFigures,
    Gains,
    SimulationFigures,
    Standing,
    SweepFigures,
)
from ..measures import LOSSES, end_titles, rules_of, titles_of
from ..statistics import Estimate
from .captions import MEANING_OF_LOST, sweep_sides
from .number_formats import IN_PERCENT, NO_VALUE, format_interval, format_number, format_percent, shown_difference

LabelledChanges = list[tuple[str, Change]]

_VERDICT_WORDS = {
    "higher": "higher",
    "lower": "lower",
    "noise": "within noise",
    "same": "same",
    "too_few": "unclear",
    "added": "variant only",
    "removed": "base only",
}
_COUNT_GROUPS = ("won", "lost", "spent")
_TIMES_A_GAME = "Times a game, for each player."
_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True)
class Row:
    """A label and its figures. A report also draws `plotted`, in the color of an area or of a verdict."""

    label: str
    figures: Sequence[str]
    plotted: Estimate | None = None
    color: str | None = None
    verdict: str | None = None


@dataclass(frozen=True)
class Table:
    """Rows under a title. `headings` stand over the figures, and a plot has a line at `reference` to compare with."""

    title: str
    note: str
    headings: Sequence[str]
    rows: list[Row]
    reference: float = 0

    @property
    def shows_changes(self) -> bool:
        return any(row.verdict for row in self.rows)


def simulation_tables(result: SimulationFigures) -> list[Table]:
    titles = titles_of(result.ruleset)
    bots = {bot.name: bot for bot in result.bots}
    seats = {_seat_label(seat): standing for seat, standing in enumerate(result.seats)}
    tables = [
        _wins_table("Wins by bot", "The bots take turns in each seat.", bots),
        _wins_table(SEAT_WINS, "Seat 1 starts.", seats),
        _points_table(result),
        _gains_table(BONUSES, result.bonuses, titles.bonuses),
        _gains_table(ACTIONS, result.actions, titles.actions),
        _ends_table(result),
    ]
    return [table for table in tables if table.rows]


def ratings_table(result: SimulationFigures) -> Table:
    reached = {rating: share for rating, share in result.ratings.items() if share}
    return _shares_table("Ratings", "The share of games that ended with each solo rating.", reached)


def _ends_table(result: SimulationFigures) -> Table:
    titles = end_titles(result.ruleset)
    shares = {titles[name]: share for name, share in result.length.ends.items()}
    played_to_the_end = 1 - sum(shares.values())
    if shares and played_to_the_end > _ROUNDING_ERROR:
        shares["the last round"] = played_to_the_end
    return _shares_table(ENDS, "The share of games that each rule ended.", shares)


def _shares_table(title: str, note: str, shares: Mapping[str, float]) -> Table:
    rows = [Row(label, [format_percent(share)], Estimate(share, None, None)) for label, share in shares.items()]
    return Table(title, note, ["games"], rows)


def _seat_label(seat: int) -> str:
    return f"seat {seat + 1}"


def _wins_table(title: str, note: str, standings: Mapping[str, Standing]) -> Table:
    rows = []
    for label, standing in standings.items():
        wins = standing.wins
        if wins:
            interval = format_interval(wins, scale=IN_PERCENT)
            rows.append(Row(label, [format_percent(wins.mean), interval, format_number(standing.total.mean)], wins))
    headings = ["wins", "95% interval", "mean score"]
    return Table(title, f"{note} A shared win is split.", headings, rows, reference=1 / len(standings))


def _points_table(result: SimulationFigures) -> Table:
    titles = titles_of(result.ruleset)
    rules = rules_of(result.ruleset)
    colors = {name: bonus.color for name, bonus in rules.bonuses.items()}
    colors |= {name: area.color for name, area in rules.areas.items()}
    rows = []
    for points_by_name, labels in ((result.areas, titles.areas), (result.extras, titles.extras)):
        for name, points in points_by_name.items():
            figures = [format_number(points.mean), format_interval(points), format_percent(points.share)]
            rows.append(Row(labels[name], figures, points, colors.get(name)))
    note = "A player's mean points in each part of the sheet, and their share of the total."
    return Table(POINTS, note, ["mean", "95% interval", "share"], rows)


def _gains_table(title: str, gains_by_name: Mapping[str, Gains], labels: Mapping[str, str]) -> Table:
    """How often each bonus or action is won, spent and lost. Only reasons for a loss that came up have a column."""
    all_gains = gains_by_name.values()
    reasons = [reason for reason in LOSSES if any(gains.lost_by[reason] for gains in all_gains)]
    headings = ["won"]
    if any(gains.spent for gains in all_gains):
        headings.append("spent")
    headings += [LOSSES[reason] for reason in reasons]

    rows = []
    for name, gains in gains_by_name.items():
        counts = [gains.won.mean]
        if gains.spent:
            counts.append(gains.spent.mean)
        counts += [gains.lost_by[reason] for reason in reasons]
        figures = [format_number(count, digits=2) if count else NO_VALUE for count in counts]
        rows.append(Row(labels[name], figures, gains.won))
    losses = MEANING_OF_LOST if reasons else "None was lost."
    return Table(title, f"{_TIMES_A_GAME} {losses}", headings, rows)


def labelled_changes(
    base: SimulationFigures, variant: SimulationFigures, changes: Mapping[str, Mapping[str, Change]]
) -> dict[str, LabelledChanges]:
    """The changes of each group with what players call them, but for counts of what happened in neither ruleset."""
    labels = _labels_by_group(base, variant)
    labelled: dict[str, LabelledChanges] = {}
    for group, changes_by_name in changes.items():
        labelled[group] = []
        for name, change in changes_by_name.items():
            never_happened = group in _COUNT_GROUPS and not change.base and not change.variant
            if not never_happened:
                labelled[group].append((labels[group][name], change))
    return labelled


def _labels_by_group(base: SimulationFigures, variant: SimulationFigures) -> dict[str, dict[str, str]]:
    """A label for each name in each group of `Comparison.changes`. The variant's titles go before the base's."""
    old, new = titles_of(base.ruleset), titles_of(variant.ruleset)
    bonuses_and_actions = old.bonuses | new.bonuses | old.actions | new.actions
    return {
        "areas": old.areas | new.areas,
        "extras": old.extras | new.extras,
        "won": bonuses_and_actions,
        "lost": bonuses_and_actions,
        "spent": bonuses_and_actions,
        "seat_wins": {str(seat): _seat_label(seat) for seat in range(base.players)},
        "bot_wins": {str(index): bot.name for index, bot in enumerate(base.bots)},
        "length": {"rounds": "rounds", "moves": "a player's moves"},
        "ends": end_titles(base.ruleset) | end_titles(variant.ruleset),
    }


def comparison_tables(result: ComparisonFigures) -> list[Table]:
    """The table of points comes first, and those of bonuses and actions come last."""
    changes = labelled_changes(result.base, result.variant, result.changes)
    points = [("total", result.total), *changes["areas"], *changes["extras"]]
    wins = changes["seat_wins"] + changes["bot_wins"]
    tables = [
        _changes_table(POINTS, "A player's mean points.", points),
        _changes_table("Wins", "Percent of games.", wins, scale=IN_PERCENT),
        _changes_table("Length", "The mean of a game.", changes["length"]),
        _changes_table("Ended by", "Percent of games.", changes["ends"], scale=IN_PERCENT),
        _changes_table("Bonuses and actions won", _TIMES_A_GAME, changes["won"], digits=2),
        _changes_table("Bonuses and actions lost", f"{_TIMES_A_GAME} {MEANING_OF_LOST}", changes["lost"], digits=2),
        _changes_table("Actions spent", _TIMES_A_GAME, changes["spent"], digits=2),
    ]
    return [table for table in tables if table.rows]


def _changes_table(title: str, note: str, changes: LabelledChanges, digits: int = 1, scale: int = 1) -> Table:
    rows = [_change_row(label, change, digits, scale) for label, change in changes]
    return Table(title, note, ["base", "variant", "change", "interval", "verdict"], rows)


def _change_row(label: str, change: Change, digits: int, scale: int) -> Row:
    def format_mean(mean: float | None) -> str:
        return NO_VALUE if mean is None else format_number(scale * mean, digits)

    interval = NO_VALUE
    if change.verdict != "same":
        interval = format_interval(change.difference, digits, signed=True, scale=scale)
    figures = [
        format_mean(change.base),
        format_mean(change.variant),
        format_number(shown_difference(change, digits, scale), digits, signed=True),
        interval,
        _VERDICT_WORDS[change.verdict],
    ]
    return Row(label, figures, change.difference, verdict=change.verdict)


def sweep_totals_table(result: SweepFigures) -> Table:
    """The total at each value, against the base's."""
    note = "A player's mean total at each value. All intervals together hold with 95% confidence."
    return _changes_table("Total", note, list(zip(result.labels, result.totals, strict=True)))


def sweep_course_table(result: SweepFigures) -> Table:
    """The deviation, the length and the wins by seat, for the base and at each value."""
    note = "The standard deviation of the total, and the length of a game."
    headings = ["deviation", "rounds", "moves"]
    if result.players > 1:
        note += " Then each seat's wins."
        headings += [_seat_label(seat) for seat in range(result.players)]
    rows = []
    for label, side in sweep_sides(result).items():
        figures = [format_number(value) for value in (side.stdev, side.length.rounds.mean, side.length.moves.mean)]
        figures += [format_percent(seat.wins.mean) for seat in side.seats if seat.wins]
        rows.append(Row(label, figures))
    return Table("Course of a game", note, headings, rows)
