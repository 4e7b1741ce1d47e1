"""The tables of a study, worded once for both the terminal summary and the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..measures import LOSSES, rules_of, titles
from ..results import Change, Comparison, Gains, Simulation, Standing
from ..statistics import Estimate

VERDICTS = {
    "higher": "higher",
    "lower": "lower",
    "noise": "within noise",
    "same": "same",
    "too_few": "unclear",
    "added": "variant only",
    "removed": "base only",
}
CHANGED = ("higher", "lower", "added", "removed")

METHOD = (
    "The total has a 95% confidence interval. The other intervals are wider, so that all of them together hold with "
    "95% confidence. A change counts only where its interval leaves out zero, and is unclear where too few games "
    "differ."
)

_NONE = "-"


@dataclass(frozen=True)
class Row:
    """A label and its figures. A report also plots `plotted`, in the color of an area or of a verdict."""

    cells: Sequence[str]
    plotted: Estimate | None = None
    color: str | None = None
    verdict: str | None = None


@dataclass(frozen=True)
class Table:
    """`even` is the value at which a plot draws a line to compare with."""

    title: str
    note: str
    columns: Sequence[str]
    rows: list[Row] = field(default_factory=list)
    even: float = 0


def figure(value: float | None, digits: int = 1, *, signed: bool = False) -> str:
    """A number for people. What rounds to zero has no minus sign."""
    return _NONE if value is None else f"{value:{'+' * signed}z,.{digits}f}"


def percent(share: float | None) -> str:
    return _NONE if share is None else f"{share:z.1%}"


def interval(estimate: Estimate | Simulation, digits: int = 1, *, signed: bool = False, times: int = 1) -> str:
    if estimate.low is None or estimate.high is None:
        return _NONE
    ends = times * estimate.low, times * estimate.high
    while signed and digits < 6 and any(end and not round(end, digits) for end in ends):
        digits += 1  # which side of zero an end lies on decides the verdict, so it must show
    return " to ".join(figure(end, digits, signed=signed) for end in ends)


def setting(result: Simulation | Comparison) -> str:
    """How many games were played, by how many players and from which seed."""
    games = f"game{'s' * (result.games > 1)}"
    kind = f"solo {games}" if result.players == 1 else f"{games} of {result.players} players"
    return f"{result.games:,} {kind}, seed {result.seed}"


def cast(result: Simulation) -> str:
    """Which bots played."""
    if len(result.bots) == 1:
        return result.bots[0].description
    return " against ".join(
        bot.description if bot.description.startswith(bot.name) else f"{bot.name}: {bot.description}"
        for bot in result.bots
    )


def simulation_tables(result: Simulation) -> list[Table]:
    names = titles(result.ruleset)
    seats = {_seat(player): standing for player, standing in enumerate(result.seats)}
    tables = [
        _standings("Wins by bot", "The bots take turns in each seat.", {bot.name: bot for bot in result.bots}),
        _standings("Wins by starting order", "The first seat starts each round.", seats),
        _points(result),
        _gains("Bonuses", result.bonuses, names["bonus"]),
        _gains("Actions", result.actions, names["action"]),
    ]
    return [table for table in tables if table.rows]


def ratings_table(result: Simulation) -> Table:
    rows = [Row((name, percent(share)), Estimate(share, None, None)) for name, share in result.ratings.items() if share]
    return Table("Ratings", "The share of games that ended with each solo rating.", ("", "games"), rows)


def _seat(player: int) -> str:
    return f"seat {player + 1}"


def _standings(title: str, note: str, standings: Mapping[str, Standing]) -> Table:
    rows = [
        Row((name, percent(wins.mean), interval(wins, times=100), figure(standing.total.mean)), wins)
        for name, standing in standings.items()
        if (wins := standing.wins)
    ]
    columns = "", "wins", "95% interval", "mean score"
    return Table(title, f"{note} A shared win is split.", columns, rows, even=1 / len(standings))


def _points(result: Simulation) -> Table:
    names, rules = titles(result.ruleset), rules_of(result.ruleset)
    colors = {name: bonus.color for name, bonus in rules.bonuses.items()}
    colors |= {name: area.color for name, area in rules.areas.items()}
    rows = [
        Row((names[kind][name], figure(part.mean), interval(part), percent(part.share)), part, colors.get(name))
        for kind, parts in (("area", result.areas), ("extra", result.extras))
        for name, part in parts.items()
    ]
    note = "A player's mean points in each part of the sheet, and their share of the total."
    return Table("Points", note, ("", "mean", "95% interval", "share"), rows)


def _gains(title: str, gains: Mapping[str, Gains], names: Mapping[str, str]) -> Table:
    reasons = [reason for reason in LOSSES if any(gained.lost_by[reason] for gained in gains.values())]
    is_spent = any(gained.spent for gained in gains.values())
    rows = []
    for name, gained in gains.items():
        counts = [gained.won.mean, *([gained.spent.mean] if gained.spent else []), *map(gained.lost_by.get, reasons)]
        rows.append(Row((names[name], *(figure(count or None, 2) for count in counts)), gained.won))
    losses = "The last columns are the ways in which one was lost." if len(reasons) > 1 else ""
    losses = losses or ("The last column counts those that were lost." if reasons else "None was lost.")
    columns = "", "won", *["spent"] * is_spent, *(LOSSES[reason] for reason in reasons)
    return Table(title, f"Times a game, for each player. {losses}", columns, rows)


def labelled_changes(
    base: Simulation, variant: Simulation, changes: Mapping[str, Mapping[str, Change]]
) -> dict[str, list[tuple[str, Change]]]:
    """The changes of each kind with what players call them, leaving out what happened in neither ruleset."""
    old, new = titles(base.ruleset), titles(variant.ruleset)
    known = {kind: old[kind] | new[kind] for kind in old}
    names = {
        "areas": known["area"],
        "extras": known["extra"],
        **dict.fromkeys(("won", "lost", "spent"), known["bonus"] | known["action"]),
        "seat_wins": {str(player): _seat(player) for player in range(base.players)},
        "bot_wins": {str(index): bot.name for index, bot in enumerate(base.bots)},
    }
    return {
        kind: [
            (names[kind][name], change)
            for name, change in found.items()
            if change.base or change.variant or kind not in ("won", "lost", "spent")
        ]
        for kind, found in changes.items()
    }


def comparison_tables(result: Comparison) -> list[Table]:
    """The table of points comes first, and with several players that of wins comes next."""
    changes = labelled_changes(result.base, result.variant, result.changes)
    points = [("total", result.total), *changes["areas"], *changes["extras"]]
    tables = [
        _changes("Points", "A player's mean points.", points, 1),
        _changes("Wins", "Percent of games.", changes["seat_wins"] + changes["bot_wins"], 1, times=100),
        _changes("Bonuses and actions won", "Times a game, for each player.", changes["won"], 2),
        _changes("Bonuses and actions lost", "Times a game, for each player.", changes["lost"], 2),
        _changes("Actions spent", "Times a game, for each player.", changes["spent"], 2),
    ]
    return [table for table in tables if table.rows]


def _changes(title: str, note: str, changes: Sequence[tuple[str, Change]], digits: int, times: int = 1) -> Table:
    rows = []
    for name, change in changes:
        means = [figure(None if mean is None else times * mean, digits) for mean in (change.base, change.variant)]
        difference = figure(times * change.difference.mean, digits, signed=True)
        ends = _NONE if change.verdict == "same" else interval(change.difference, digits, signed=True, times=times)
        cells = name, *means, difference, ends, VERDICTS[change.verdict]
        rows.append(Row(cells, change.difference, verdict=change.verdict))
    return Table(title, note, ("", "base", "variant", "change", "interval", "verdict"), rows)
