"""The tables of a study, worded once for both the terminal summary and the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..figures import Change, ComparisonFigures, Gains, SimulationFigures, Standing, SweepFigures, Trust
from ..measures import LOSSES, ends_of, rules_of, titles
from ..statistics import Estimate
from .numbers import NONE, figure, interval, percent, shown_difference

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

LOST = (
    "A bonus or action is lost when a player gives it up for something else, finds its row full, has nowhere to "
    "enter it, skips it, or has it taken back."
)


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


def setting(result: SimulationFigures | ComparisonFigures | SweepFigures) -> str:
    """How many games were played, by how many players and from which seed."""
    games = f"game{'s' * (result.games > 1)}"
    kind = f"solo {games}" if result.players == 1 else f"{games} of {result.players} players"
    return f"{result.games:,} {kind}, seed {result.seed}"


def cast(result: SimulationFigures) -> str:
    """Which bots played."""
    if len(result.bots) == 1:
        return result.bots[0].description
    return " against ".join(
        bot.description if bot.description.startswith(bot.name) else f"{bot.name}: {bot.description}"
        for bot in result.bots
    )


def outlooks(sides: Mapping[str, SimulationFigures]) -> list[str]:
    """Whether each trained bot was still improving. The sides go by what to call them, if there are several."""
    return [
        f"{', '.join(filter(None, [role, bot.name * (len(side.bots) > 1 or not role)]))}: {bot.outlook}"
        for role, side in sides.items()
        for bot in side.bots
        if bot.outlook
    ]


def trust_line(trust: Trust) -> str:
    return f"Trust in this verdict: {trust.level}. {trust.reason}"


def length_line(result: SimulationFigures) -> str:
    length = result.length
    fewest, most = min(length.by_rounds), max(length.by_rounds)
    rounds = (
        f"{most} round{'s' * (most != 1)}"
        if fewest == most
        else f"{figure(length.rounds.mean)} rounds ({fewest} to {most})"
    )
    return f"A game lasts {rounds}, and a player makes {figure(length.moves.mean)} moves"


def simulation_tables(result: SimulationFigures) -> list[Table]:
    names = titles(result.ruleset)
    seats = {_seat(player): standing for player, standing in enumerate(result.seats)}
    tables = [
        _standings("Wins by bot", "The bots take turns in each seat.", {bot.name: bot for bot in result.bots}),
        _standings("Wins by starting order", "Seat 1 starts.", seats),
        _points(result),
        _gains("Bonuses", result.bonuses, names["bonus"]),
        _gains("Actions", result.actions, names["action"]),
        _ends(result),
    ]
    return [table for table in tables if table.rows]


def ratings_table(result: SimulationFigures) -> Table:
    rows = [Row((name, percent(share)), Estimate(share, None, None)) for name, share in result.ratings.items() if share]
    return Table("Ratings", "The share of games that ended with each solo rating.", ("", "games"), rows)


def _ends(result: SimulationFigures) -> Table:
    shares = {ends_of(result.ruleset)[name]: share for name, share in result.length.ends.items()}
    if shares and (rest := 1 - sum(shares.values())) > 1e-9:
        shares["the last round"] = rest
    rows = [Row((name, percent(share)), Estimate(share, None, None)) for name, share in shares.items()]
    return Table("Ended by", "The share of games that each rule ended.", ("", "games"), rows)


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


def _points(result: SimulationFigures) -> Table:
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
    losses = LOST if reasons else "None was lost."
    columns = "", "won", *["spent"] * is_spent, *(LOSSES[reason] for reason in reasons)
    return Table(title, f"Times a game, for each player. {losses}", columns, rows)


def labelled_changes(
    base: SimulationFigures, variant: SimulationFigures, changes: Mapping[str, Mapping[str, Change]]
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
        "length": {"rounds": "rounds", "moves": "a player's moves"},
        "ends": ends_of(base.ruleset) | ends_of(variant.ruleset),
    }
    return {
        kind: [
            (names[kind][name], change)
            for name, change in found.items()
            if change.base or change.variant or kind not in ("won", "lost", "spent")
        ]
        for kind, found in changes.items()
    }


def comparison_tables(result: ComparisonFigures) -> list[Table]:
    """The table of points comes first, and those of bonuses and actions come last."""
    changes = labelled_changes(result.base, result.variant, result.changes)
    points = [("total", result.total), *changes["areas"], *changes["extras"]]
    tables = [
        _changes("Points", "A player's mean points.", points, 1),
        _changes("Wins", "Percent of games.", changes["seat_wins"] + changes["bot_wins"], 1, times=100),
        _changes("Length", "The mean of a game.", changes["length"], 1),
        _changes("Ended by", "Percent of games.", changes["ends"], 1, times=100),
        _changes("Bonuses and actions won", "Times a game, for each player.", changes["won"], 2),
        _changes("Bonuses and actions lost", f"Times a game, for each player. {LOST}", changes["lost"], 2),
        _changes("Actions spent", "Times a game, for each player.", changes["spent"], 2),
    ]
    return [table for table in tables if table.rows]


def _changes(title: str, note: str, changes: Sequence[tuple[str, Change]], digits: int, times: int = 1) -> Table:
    rows = []
    for name, change in changes:
        means = [figure(None if mean is None else times * mean, digits) for mean in (change.base, change.variant)]
        difference = figure(shown_difference(change, digits, times), digits, signed=True)
        ends = NONE if change.verdict == "same" else interval(change.difference, digits, signed=True, times=times)
        cells = name, *means, difference, ends, VERDICTS[change.verdict]
        rows.append(Row(cells, change.difference, verdict=change.verdict))
    return Table(title, note, ("", "base", "variant", "change", "interval", "verdict"), rows)


def sweep_sides(result: SweepFigures) -> dict[str, SimulationFigures]:
    """The base, and then the games at each value."""
    variants = {f"at {label}": each.variant for label, each in zip(result.labels, result.comparisons, strict=True)}
    return {"base": result.comparisons[0].base} | variants


def sweep_tables(result: SweepFigures) -> list[Table]:
    """The totals against the base, and then the rest at a glance."""
    note = "A player's mean total at each value. All intervals together hold with 95% confidence."
    totals = _changes("Total", note, list(zip(result.labels, result.totals, strict=True)), 1)
    rows = []
    for label, side in sweep_sides(result).items():
        wins = [percent(seat.wins.mean) for seat in side.seats if seat.wins]
        rows.append(
            Row((label, figure(side.stdev), figure(side.length.rounds.mean), figure(side.length.moves.mean), *wins))
        )
    columns = (
        "",
        "deviation",
        "rounds",
        "moves",
        *(_seat(player) for player in range(result.players) if result.players > 1),
    )
    note = "The standard deviation of the total, and the length of a game." + " Then each seat's wins." * (
        result.players > 1
    )
    return [totals, Table("Course of a game", note, columns, rows)]
