"""Says in plain words what a variant changed, and what is within noise."""

from collections.abc import Mapping, Sequence

from ..results import Change, Simulation
from .tables import CHANGED, figure, interval, labelled_changes

Labelled = Sequence[tuple[str, Change]]

_COUNTS = {"won": "Won", "lost": "Lost", "spent": "Spent"}


def statement(
    base: Simulation, variant: Simulation, total: Change, changes: Mapping[str, Mapping[str, Change]]
) -> list[str]:
    """Sentences, with the one about the total first."""
    found = labelled_changes(base, variant, changes)
    points, wins = found["areas"] + found["extras"], found["seat_wins"] + found["bot_wins"]
    counts = [labelled for kind in _COUNTS for labelled in found[kind]]
    if total.verdict == "same" and all(change.verdict == "same" for _, change in points + wins + counts):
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
    ]
    for kind, verb in _COUNTS.items():
        lines.append(_listed(f"{verb} more often", found[kind], "higher", 2))
        lines.append(_listed(f"{verb} less often", found[kind], "lower", 2))
    lines.append(_listed("Won only in the variant", found["won"], "added", 2))
    lines.append(_listed("Won only in the base", found["won"], "removed", 2))
    if settled := sum(change.verdict not in CHANGED for _, change in counts):
        other = "other " * (settled < len(counts))
        lines.append(f"No {other}count of bonuses or actions differs by more than noise.")
    return [line for line in lines if line]


def _total(total: Change, games: int) -> str:
    difference, ends = total.difference.mean, interval(total.difference, signed=True)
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
    chosen = [(name, times * change.difference.mean) for name, change in changes if change.verdict == verdict]
    if digits is None:
        items = [name for name, _ in chosen]
    else:
        chosen.sort(key=lambda item: -abs(item[1]))
        items = [f"{name} ({figure(size, digits, signed=True)})" for name, size in chosen]
    return f"{lead}: {', '.join(items)}." if items else ""
