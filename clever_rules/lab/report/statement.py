"""Says in plain words what a variant changed, and what is within noise."""

from collections.abc import Mapping, Sequence

from ..figures import Change, ComparisonFigures, SimulationFigures
from ..statistics import Estimate
from .numbers import figure, interval, percent, shown_difference
from .tables import CHANGED, LOST, labelled_changes

Labelled = Sequence[tuple[str, Change]]

_COUNTS = {"won": "Won", "lost": "Lost", "spent": "Spent"}


def statement(
    base: SimulationFigures, variant: SimulationFigures, total: Change, changes: Mapping[str, Mapping[str, Change]]
) -> list[str]:
    """Sentences, with the one about the total first."""
    found = labelled_changes(base, variant, changes)
    points, wins = found["areas"] + found["extras"], found["seat_wins"] + found["bot_wins"]
    counts = [labelled for kind in _COUNTS for labelled in found[kind]]
    if total.verdict == "same" and all(
        change.verdict == "same" for _, change in points + wins + counts + found["length"]
    ):
        return ["The variant changed nothing in these games: every score and every count is the same."]
    lines = [
        _total(total, base.games),
        _listed("More points", points, "higher", 1),
        _listed("Fewer points", points, "lower", 1),
        _listed("Points only in the variant", points, "added", 1),
        _listed("Points only in the base", points, "removed", 1),
        _listed("Points within noise", points, "noise"),
        _listed("The same points in every game", points, "same"),
        _listed("Too few games differ to judge the points of", points, "too_few"),
        _listed("More wins, in percentage points", wins, "higher", 1, times=100),
        _listed("Fewer wins, in percentage points", wins, "lower", 1, times=100),
        _listed("Wins within noise", wins, "noise"),
        _listed("A game is longer", found["length"], "higher", 1),
        _listed("A game is shorter", found["length"], "lower", 1),
        _listed("More common ends, in percentage points", found["ends"], "higher", 1, times=100),
        _listed("Rarer ends, in percentage points", found["ends"], "lower", 1, times=100),
    ]
    for kind, verb in _COUNTS.items():
        lines.append(_listed(f"{verb} more often", found[kind], "higher", 2))
        lines.append(_listed(f"{verb} less often", found[kind], "lower", 2))
    lines.append(_listed("Won only in the variant", found["won"], "added", 2))
    lines.append(_listed("Won only in the base", found["won"], "removed", 2))
    if settled := sum(change.verdict not in CHANGED for _, change in counts):
        other = "other " * (settled < len(counts))
        lines.append(f"No {other}count of bonuses or actions differs by more than noise.")
    if any(change.verdict in ("higher", "lower") for _, change in found["lost"]):
        lines.append(LOST)
    return [line for line in lines if line]


def seat_statement(wins: Sequence[Estimate]) -> list[str]:
    """Whether the starting order matters, from intervals that hold together."""
    even = 1 / len(wins)
    ends = [(share.low, share.high) for share in wins if share.low is not None and share.high is not None]
    if len(ends) < 2:
        return []
    lines = [
        f"Seat {seat} wins {'more' if low > even else 'less'} than its share: "
        f"{percent(share.mean)} against {percent(even)}."
        for seat, (share, (low, high)) in enumerate(zip(wins, ends, strict=True), 1)
        if not low <= even <= high
    ]
    widest = max(abs(end - even) for pair in ends for end in pair)
    return lines or [
        f"No seat is favored beyond noise. An edge of up to {figure(100 * widest)} percentage points could go unseen."
    ]


def sweep_statement(
    labels: Sequence[str], totals: Sequence[Change], comparisons: Sequence[ComparisonFigures]
) -> list[str]:
    """Sentences, with the one about the course of the total first."""
    labelled = list(zip(labels, totals, strict=True))
    ranked = sorted(labelled, key=lambda pair: pair[1].variant or 0)
    (first, lowest), (last, highest) = ranked[0], ranked[-1]
    span = f"runs from {figure(lowest.variant)} at {first} to {figure(highest.variant)} at {last}"
    span = f"is {figure(lowest.variant)} at every value" if lowest.variant == highest.variant else span
    uneven = [
        label
        for label, each in zip(labels, comparisons, strict=True)
        if any(change.verdict in CHANGED for change in each.changes["seat_wins"].values())
    ]
    lines = [
        f"The mean total {span}, against the base's {figure(lowest.base)}.",
        _listed("Higher than the base", labelled, "higher", 1),
        _listed("Lower than the base", labelled, "lower", 1),
        _listed("Within noise of the base", labelled, "noise"),
        _listed("The same as the base in every game", labelled, "same"),
        _listed("Too few games differ to judge", labelled, "too_few"),
        f"The wins by seat differ from the base's at: {', '.join(uneven)}." if uneven else "",
    ]
    return [line for line in lines if line]


def _total(total: Change, games: int) -> str:
    difference, ends = shown_difference(total), interval(total.difference, signed=True)
    means = f"{figure(total.variant)} against {figure(total.base)}"
    match total.verdict:
        case "higher" | "lower":
            size = f"{figure(abs(difference))} points {total.verdict}"
            return f"The variant scores {size} than the base: {means} (95% confidence interval {ends})."
        case "same":
            return f"The total score is the same in every game, with a mean of {figure(total.base)}."
        case "noise":
            return (
                f"The change in the total score is within noise: the variant scores {means}, "
                f"and the true difference may be anything from {ends} points (95% confidence)."
            )
    why = "one game is too little" if games == 1 else "too few games differ"
    return f"The variant scores {means}, but {why} to tell a change from noise."


def _listed(lead: str, changes: Labelled, verdict: str, digits: int | None = None, times: int = 1) -> str:
    """The changes with one verdict. Given `digits`, the largest comes first, and each has its size."""
    chosen = [
        (name, shown_difference(change, digits or 0, times)) for name, change in changes if change.verdict == verdict
    ]
    if digits is None:
        items = [name for name, _ in chosen]
    else:
        chosen.sort(key=lambda item: -abs(item[1]))
        items = [f"{name} ({figure(size, digits, signed=True)})" for name, size in chosen]
    return f"{lead}: {', '.join(items)}." if items else ""
