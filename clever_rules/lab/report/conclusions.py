"""The `statement` of each result: says in plain words what a variant changed, and what is within noise."""

from collections.abc import Mapping, Sequence

from ..figures import Change, ComparisonFigures, SimulationFigures, Verdict
from ..statistics import Estimate
from .captions import MEANING_OF_LOST
from .number_formats import IN_PERCENT, format_interval, format_number, format_percent, shown_difference
from .tables import LabelledChanges, labelled_changes

_COUNT_VERBS = {"won": "Won", "lost": "Lost", "spent": "Spent"}
_BEYOND_NOISE = ("higher", "lower", "added", "removed")


def comparison_statement(
    base: SimulationFigures, variant: SimulationFigures, total: Change, changes: Mapping[str, Mapping[str, Change]]
) -> list[str]:
    """Sentences on a comparison, with the one about the total first."""
    groups = labelled_changes(base, variant, changes)
    points = groups["areas"] + groups["extras"]
    wins = groups["seat_wins"] + groups["bot_wins"]
    counts = groups["won"] + groups["lost"] + groups["spent"]
    length, ends = groups["length"], groups["ends"]
    verdicts = {change.verdict for _label, change in points + wins + counts + length}
    if verdicts | {total.verdict} == {"same"}:
        return ["The variant changed nothing in these games: every score and every count is the same."]
    sentences = [
        _total_sentence(total, base.games),
        _list_sizes("More points", points, "higher"),
        _list_sizes("Fewer points", points, "lower"),
        _list_sizes("Points only in the variant", points, "added"),
        _list_sizes("Points only in the base", points, "removed"),
        _list_labels("Points within noise", points, "noise"),
        _list_labels("The same points in every game", points, "same"),
        _list_labels("Too few games differ to judge the points of", points, "too_few"),
        _list_sizes("More wins, in percentage points", wins, "higher", scale=IN_PERCENT),
        _list_sizes("Fewer wins, in percentage points", wins, "lower", scale=IN_PERCENT),
        _list_labels("Wins within noise", wins, "noise"),
        _list_sizes("A game is longer", length, "higher"),
        _list_sizes("A game is shorter", length, "lower"),
        _list_sizes("More common ends, in percentage points", ends, "higher", scale=IN_PERCENT),
        _list_sizes("Rarer ends, in percentage points", ends, "lower", scale=IN_PERCENT),
        *_count_sentences(groups),
    ]
    return [sentence for sentence in sentences if sentence]


def _total_sentence(total: Change, games: int) -> str:
    interval = format_interval(total.difference, signed=True)
    means = f"{format_number(total.variant)} against {format_number(total.base)}"
    match total.verdict:
        case "higher" | "lower":
            size = f"{format_number(abs(shown_difference(total)))} points {total.verdict}"
            return f"The variant scores {size} than the base: {means} (95% confidence interval {interval})."
        case "same":
            return f"The total score is the same in every game, with a mean of {format_number(total.base)}."
        case "noise":
            return (
                f"The change in the total score is within noise: the variant scores {means}, "
                f"and the true difference may be anything from {interval} points (95% confidence)."
            )
    why = "one game is too little" if games == 1 else "too few games differ"
    return f"The variant scores {means}, but {why} to tell a change from noise."


def _count_sentences(groups: Mapping[str, LabelledChanges]) -> list[str]:
    """Which bonuses and actions are won, lost or spent more or less often."""
    sentences = []
    verdicts = []
    for group, verb in _COUNT_VERBS.items():
        sentences.append(_list_sizes(f"{verb} more often", groups[group], "higher", digits=2))
        sentences.append(_list_sizes(f"{verb} less often", groups[group], "lower", digits=2))
        verdicts += [change.verdict for _label, change in groups[group]]
    sentences.append(_list_sizes("Won only in the variant", groups["won"], "added", digits=2))
    sentences.append(_list_sizes("Won only in the base", groups["won"], "removed", digits=2))

    unchanged = [verdict for verdict in verdicts if verdict not in _BEYOND_NOISE]
    if unchanged:
        subject = "No count" if len(unchanged) == len(verdicts) else "No other count"
        sentences.append(f"{subject} of bonuses or actions differs by more than noise.")
    if any(change.verdict in ("higher", "lower") for _label, change in groups["lost"]):
        sentences.append(MEANING_OF_LOST)
    return sentences


def seat_statement(wins: Sequence[Estimate]) -> list[str]:
    """Whether the starting order matters, from each seat's share of the wins. Their intervals must hold together."""
    if len(wins) == 1:
        return []
    fair_share = 1 / len(wins)
    sentences = []
    largest_unseen_edge = 0.0
    for seat_number, share in enumerate(wins, 1):
        if share.low is None or share.high is None:
            return []
        if not share.low <= fair_share <= share.high:
            more_or_less = "more" if share.low > fair_share else "less"
            sentences.append(
                f"Seat {seat_number} wins {more_or_less} than its share: "
                f"{format_percent(share.mean)} against {format_percent(fair_share)}."
            )
        largest_unseen_edge = max(largest_unseen_edge, fair_share - share.low, share.high - fair_share)
    if sentences:
        return sentences
    edge = format_number(IN_PERCENT * largest_unseen_edge)
    return [f"No seat is favored beyond noise. An edge of up to {edge} percentage points could go unseen."]


def sweep_statement(
    labels: Sequence[str], totals: Sequence[Change], comparisons: Sequence[ComparisonFigures]
) -> list[str]:
    """Sentences on a sweep, with the one about the range of the total first."""
    labelled = list(zip(labels, totals, strict=True))
    with_other_wins = []
    for label, comparison in zip(labels, comparisons, strict=True):
        if any(change.verdict in _BEYOND_NOISE for change in comparison.changes["seat_wins"].values()):
            with_other_wins.append(label)
    sentences = [
        _range_sentence(labelled),
        _list_sizes("Higher than the base", labelled, "higher"),
        _list_sizes("Lower than the base", labelled, "lower"),
        _list_labels("Within noise of the base", labelled, "noise"),
        _list_labels("The same as the base in every game", labelled, "same"),
        _list_labels("Too few games differ to judge", labelled, "too_few"),
        _list_sentence("The wins by seat differ from the base's at", with_other_wins),
    ]
    return [sentence for sentence in sentences if sentence]


def _range_sentence(totals: LabelledChanges) -> str:
    ranked = sorted(totals, key=_variant_mean)
    lowest_label, lowest = ranked[0]
    highest_label, highest = ranked[-1]
    if lowest.variant == highest.variant:
        span = f"is {format_number(lowest.variant)} at every value"
    else:
        span = (
            f"runs from {format_number(lowest.variant)} at {lowest_label} "
            f"to {format_number(highest.variant)} at {highest_label}"
        )
    return f"The mean total {span}, against the base's {format_number(lowest.base)}."


def _variant_mean(labelled: tuple[str, Change]) -> float:
    _label, change = labelled
    return change.variant or 0


def _list_labels(lead: str, changes: LabelledChanges, verdict: Verdict) -> str:
    """A sentence that names the changes with one verdict."""
    return _list_sentence(lead, [label for label, change in changes if change.verdict == verdict])


def _list_sizes(lead: str, changes: LabelledChanges, verdict: Verdict, digits: int = 1, scale: int = 1) -> str:
    """A sentence that names the changes with one verdict and gives their sizes, the largest first."""
    chosen = [(label, change) for label, change in changes if change.verdict == verdict]

    def magnitude(labelled: tuple[str, Change]) -> float:
        _label, change = labelled
        return abs(shown_difference(change, digits, scale))

    items = []
    for label, change in sorted(chosen, key=magnitude, reverse=True):
        size = format_number(shown_difference(change, digits, scale), digits, signed=True)
        items.append(f"{label} ({size})")
    return _list_sentence(lead, items)


def _list_sentence(lead: str, items: Sequence[str]) -> str:
    """Some items after a lead, or nothing if there are none."""
    return f"{lead}: {', '.join(items)}." if items else ""
