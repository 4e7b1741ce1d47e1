"""Short texts on what was played and by whom, worded once for both the terminal summary and the report."""

from collections.abc import Mapping

from ...wording.english import counted
from ..figures import BotStanding, ComparisonFigures, FoundStrategy, Place, SimulationFigures, SweepFigures, Trust
from .number_formats import format_interval, format_number

METHOD = (
    "The total has a 95% confidence interval. The other intervals are wider, so that all of them together hold with "
    "95% confidence. A change counts only where its interval leaves out zero, and is unclear where too few games "
    "differ."
)

MEANING_OF_INTERVAL = (
    "Dice are luck, so figures come with an interval: the range in which the true figure very likely lies. "
    "More games narrow it."
)

MEANING_OF_LOST = (
    "A bonus or action is lost when a player gives it up for something else, finds its row full, has nowhere to "
    "enter it, skips it, or has it taken back."
)


def games_played(result: SimulationFigures | ComparisonFigures | SweepFigures) -> str:
    """How many games were played, by how many players and from which seed."""
    games = "game" if result.games == 1 else "games"
    kind = f"solo {games}" if result.players == 1 else f"{games} of {result.players} players"
    return f"{result.games:,} {kind}, seed {result.seed}"


def partial_notice(result: SimulationFigures | ComparisonFigures | SweepFigures) -> list[str]:
    """A line on why the study was cut short, if it was."""
    if result.partial is None:
        return []
    cause = "was interrupted" if result.partial.cause == "interrupted" else "lost its workers"
    if result.games == result.partial.games_asked:
        return [f"Partial result: the study {cause} after all {result.games:,} games, before its probe had ended."]
    return [f"Partial result: the study {cause} after {result.games:,} of {result.partial.games_asked:,} games."]


def who_played(result: SimulationFigures) -> str:
    if len(result.bots) == 1:
        return result.bots[0].description
    return " against ".join(_named_description(bot) for bot in result.bots)


def _named_description(bot: BotStanding) -> str:
    if bot.description.startswith(bot.name):
        return bot.description
    return f"{bot.name}: {bot.description}"


def bot_outlooks(result: SimulationFigures) -> list[str]:
    """Whether each trained bot was still improving."""
    return [f"{bot.name}: {bot.outlook}" for bot in result.bots if bot.outlook]


def side_outlooks(sides: Mapping[str, SimulationFigures]) -> list[str]:
    """Whether the trained bots of each named side were still improving. A side's only bot is not named."""
    lines = []
    for side_name, side in sides.items():
        for bot in side.bots:
            if bot.outlook:
                who = f"{side_name}, {bot.name}" if len(side.bots) > 1 else side_name
                lines.append(f"{who}: {bot.outlook}")
    return lines


def comparison_sides(result: ComparisonFigures) -> dict[str, SimulationFigures]:
    """The games of both sides, by what the reader calls them."""
    return {"Base": result.base, "Variant": result.variant}


def sweep_sides(result: SweepFigures) -> dict[str, SimulationFigures]:
    """The games of the base and then those at each value, by what the reader calls them."""
    sides = {"base": result.comparisons[0].base}
    for label, comparison in zip(result.labels, result.comparisons, strict=True):
        sides[f"at {label}"] = comparison.variant
    return sides


def trust_line(trust: Trust) -> str:
    return f"Trust in this verdict: {trust.level}. {trust.reason}"


def place_text(place: Place) -> str:
    """As in `variant.yaml:7`. A ruleset that was given as data has no lines, so its keys stand in."""
    return place.rule if place.line is None else f"{place.file}:{place.line}"


def strategy_line(strategy: FoundStrategy) -> str:
    gain = strategy.gain
    verdict = "not clearly better than the bot"
    if gain.low is not None and gain.low > 0:
        verdict = "better than the bot"
    elif gain.high is not None and gain.high < 0:
        verdict = "worse than the bot"
    figures = f"{format_number(gain.mean, signed=True)} points ({format_interval(gain, signed=True)})"
    return f"{strategy.description}: {figures}, {verdict}"


def probe_note(result: SimulationFigures) -> str:
    """How a probe looked, and how to read its figures."""
    assert result.probe is not None
    note = f"The probe tried {result.probe.strategies:,} strategies in {result.probe.games:,} games."
    if not result.strategies:
        return note
    gain = "the lead over the other players" if result.players > 1 else "the total"
    return (
        f"{note} These did best, and then played {result.strategies[0].games:,} new games on the bot's dice. "
        f"Each figure is what the strategy adds to {gain}, and then the range in which that very likely lies."
    )


def length_line(result: SimulationFigures) -> str:
    length = result.length
    fewest, most = min(length.by_rounds), max(length.by_rounds)
    if fewest == most:
        rounds = counted(most, "round")
    else:
        rounds = f"{format_number(length.rounds.mean)} rounds ({fewest} to {most})"
    return f"A game lasts {rounds}, and a player makes {format_number(length.moves.mean)} moves"
