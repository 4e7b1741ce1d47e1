"""Says how far a study can be trusted: what the bots leave open, and what the dice do."""

from collections.abc import Sequence
from math import ceil

from ..language.model import faces_of
from ..language.ruleset import Ruleset
from .diagnosis import beats_the_bot
from .figures import TRUST_LEVELS, Change, SimulationFigures, Trust
from .lineups import SIMPLE_BOTS, Lineup
from .measures import rules_of
from .report.number_formats import format_number

FEW_GAMES = 30


def trust_in(base: Lineup, variant: Lineup, total: Change, games: int) -> Trust:
    """How well the verdict on the total stands for practiced players. The weakest link decides."""
    if total.verdict == "too_few" or games < FEW_GAMES:
        return Trust("low", "Too few games were played, or too few of them differ.")
    doubt = _doubt_about_bots(base, variant) or _doubt_about_training(base, variant, total)
    if doubt:
        return doubt
    if total.verdict == "noise":
        return Trust("medium", f"The bots have settled, but the dice leave it open. {_games_needed(total, games)}")
    return Trust("high", "The bots have settled on their own rules, and the dice leave no doubt.")


def earned(trust: Trust, untested: Sequence[str], base: SimulationFigures, variant: SimulationFigures) -> Trust:
    """A trust, lowered where the games did not meet a change or a probe has beaten a bot. `untested` are clauses."""
    doubts = []
    for name, side in (("variant", variant), ("base", base)):
        best = next(filter(beats_the_bot, side.strategies), None)
        if best:
            change = abs(variant.mean - base.mean)
            reason = f"A probe beats the {name}'s bot by {format_number(best.gain.mean)} points."
            doubts.append(Trust("low" if best.gain.mean > change else "medium", reason))
    if untested:
        doubts.append(Trust("low", f"The games did not test every change: {untested[0]}."))
    if trust.level != "high":
        doubts.append(trust)
    if not doubts:
        return trust
    level = min((doubt.level for doubt in doubts), key=TRUST_LEVELS.index)
    return Trust(level, " ".join(doubt.reason for doubt in doubts))


def _doubt_about_bots(base: Lineup, variant: Lineup) -> Trust | None:
    """What limits the trust, unless all bots were trained on the rules that they played."""
    are_all_trained = all(len(side.trained_bots) == len(side.bots) for side in (base, variant))
    is_any_carried_over = _has_carried_over_bot(base) or _has_carried_over_bot(variant)
    if base.names != variant.names and (is_any_carried_over or not are_all_trained):
        return Trust("low", "The sides had different bots.")
    if base.has_only_simple_bots and variant.has_only_simple_bots:
        return Trust("low", "Confirm it with trained bots.")
    if not are_all_trained:
        return Trust("medium", "It holds for these bots, whose skill the study cannot judge.")
    if is_any_carried_over:
        return Trust("low", "A bot played rules that it has not learned. Train both sides with --train-games.")
    return None


def _doubt_about_training(base: Lineup, variant: Lineup, total: Change) -> Trust | None:
    """What limits the trust, unless all bots had stopped improving."""
    bots = base.trained_bots + variant.trained_bots
    if any(bot.is_improving is None for bot in bots):
        return Trust("low", "The training does not show whether the bots have learned the rules.")
    gain = max((bot.gain.points for bot in bots if bot.is_improving and bot.gain), default=0.0)
    if not gain:
        return None
    points = format_number(gain)
    if abs(total.difference.mean) <= gain:
        return Trust(
            "low", f"A bot was still improving, by {points} points, which is more than the change. Train longer."
        )
    return Trust(
        "medium",
        f"The change is larger than the {points} points by which a bot was still improving, "
        "so its direction should hold, but its size may move.",
    )


def _games_needed(total: Change, games: int) -> str:
    """A sentence on how many games would lift a change of this size out of the noise."""
    change = total.difference
    assert change.high is not None
    margin = change.high - change.mean
    size = max(abs(change.mean), margin / 4)  # a change near zero would need games without end
    # Twice the games that make the margin equal the size show it in four studies of five, not in every second one.
    needed = ceil(2 * games * (margin / size) ** 2)
    return f"A change of {format_number(size)} points takes about {round(needed, -2):,} games to show."


def cautions(base: Lineup, variant: Lineup, is_trained: bool) -> list[str]:
    """What a reader should know about how the two sides were played."""
    notes = []
    if is_trained:
        notes.append(
            "Each side had the same training. The intervals cover the luck of the dice, not that of the "
            "training: repeat the study with another seed before you trust a small change."
        )
    elif _has_carried_over_bot(base) != _has_carried_over_bot(variant):
        side = "base" if _has_carried_over_bot(base) else "variant"
        notes.append(
            f"The bot that played the {side} learned on other rules, so it may score less there than a "
            "practiced player would. For a fairer test, train both sides further with --train-games."
        )

    if base.names != variant.names:
        notes.append("Different bots played the two sides, so a change may come from the bots as well as the rules.")
    elif base.has_only_simple_bots:
        played = [name for name in SIMPLE_BOTS if name in base.bots]
        subject = f"The {played[0]} bot does not plan" if len(played) == 1 else "Neither random nor greedy plans"
        notes.append(f"{subject} ahead. For a skilled player, the change may be quite different.")

    if _have_different_dice(base.ruleset, variant.ruleset):
        notes.append("The rulesets have different dice, so they share less of their luck. The intervals still hold.")
    return notes


def _has_carried_over_bot(lineup: Lineup) -> bool:
    """Whether one of its bots learned on other rules."""
    return any(bot.is_carried_over for bot in lineup.trained_bots)


def _have_different_dice(base: Ruleset, variant: Ruleset) -> bool:
    """Whether dice in the same place differ in name or faces. Further dice at the end leave the others' luck alone."""
    old, new = rules_of(base), rules_of(variant)
    for (old_name, old_die), (new_name, new_die) in zip(old.dice.items(), new.dice.items(), strict=False):
        if old_name != new_name or faces_of(old, old_die) != faces_of(new, new_die):
            return True
    return False
