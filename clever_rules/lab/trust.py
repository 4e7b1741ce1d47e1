"""Says how far a study can be trusted: what the bots leave open, and what the dice do."""

from math import ceil

from ..bots import TrainedBot
from ..language.model import faces_of
from .figures import Change, Trust
from .lineups import SIMPLE_BOTS, Lineup
from .measures import rules_of
from .report.numbers import figure

FEW_GAMES = 30


def trust_in(base: Lineup, variant: Lineup, total: Change, games: int) -> Trust:
    """How well the verdict on the total stands for practiced players. The weakest link decides."""
    bots = [bot for lineup in (base, variant) for bot in lineup.bots]
    trained = [bot for bot in bots if isinstance(bot, TrainedBot)]
    if total.verdict == "too_few" or games < FEW_GAMES:
        return Trust("low", "Too few games were played, or too few of them differ.")
    if base.names != variant.names:
        if len(trained) < len(bots) or any(bot.is_carried_over for bot in trained):
            return Trust("low", "The sides had different bots.")
    elif all(bot in SIMPLE_BOTS for bot in bots):
        return Trust("low", "Confirm it with trained bots.")
    elif len(trained) < len(bots):
        return Trust("medium", "It holds for these bots, whose skill the study cannot judge.")
    if any(bot.is_carried_over for bot in trained):
        return Trust("low", "A bot played rules that it has not learned. Train both sides with --train-games.")
    if any(bot.is_improving is None for bot in trained):
        return Trust("low", "The training was too short to tell whether the bots have learned the rules.")
    gain = max((bot.gain.points for bot in trained if bot.is_improving and bot.gain), default=0.0)
    if gain and abs(total.difference.mean) <= gain:
        reason = f"A bot was still improving, by {figure(gain)} points, which is more than the change. Train longer."
        return Trust("low", reason)
    if gain:
        reason = f"The change is larger than the {figure(gain)} points by which a bot was still improving"
        return Trust("medium", f"{reason}, so its direction should hold, but its size may move.")
    if total.verdict == "noise":
        return Trust("medium", f"The bots have settled, but the dice leave it open. {_games_needed(total, games)}")
    return Trust("high", "The bots have settled on their own rules, and the dice leave no doubt.")


def _games_needed(total: Change, games: int) -> str:
    change = total.difference
    assert change.high is not None
    margin = change.high - change.mean
    size = max(abs(change.mean), margin / 4)
    needed = round(ceil(2 * games * (margin / size) ** 2), -2)  # twice: to show it four times in five, not every second
    return f"A change of {figure(size)} points takes about {needed:,} games to show."


def cautions(base: Lineup, variant: Lineup, is_trained: bool) -> list[str]:
    """What a reader should know about how the two sides were played."""
    notes = []
    strangers = [role for role, lineup in {"base": base, "variant": variant}.items() if _is_carried_over(lineup)]
    if is_trained:
        notes.append(
            "Each side had the same training. The intervals cover the luck of the dice, not that of the "
            "training: repeat the study with another seed before you trust a small change."
        )
    elif len(strangers) == 1:
        notes.append(
            f"The bot that played the {strangers[0]} learned on other rules, so it may score less there than a "
            "practiced player would. For a fairer test, train both sides further with --train-games."
        )
    if base.names != variant.names:
        notes.append("Different bots played the two sides, so a change may come from the bots as well as the rules.")
    elif all(bot in SIMPLE_BOTS for bot in base.bots):
        played = [name for name in SIMPLE_BOTS if name in base.bots]
        subject = f"The {played[0]} bot does not plan" if len(played) == 1 else "Neither random nor greedy plans"
        notes.append(f"{subject} ahead. For a skilled player, the change may be quite different.")
    old, new = rules_of(base.ruleset), rules_of(variant.ruleset)
    dice = [[(name, faces_of(rules, die)) for name, die in rules.dice.items()] for rules in (old, new)]
    if any(a != b for a, b in zip(*dice, strict=False)):
        notes.append("The rulesets have different dice, so they share less of their luck. The intervals still hold.")
    return notes


def _is_carried_over(lineup: Lineup) -> bool:
    return any(isinstance(bot, TrainedBot) and bot.is_carried_over for bot in lineup.bots)
