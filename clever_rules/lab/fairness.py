"""Keeps a comparison fair: equal further training, and a word of caution where the bots favor one side."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from ..bots import BotError, TrainedBot, train
from .measures import rules_of
from .playing import Lineup
from .study import Progress, Study
from .workers import own_pool


def trained_further(lineups: Sequence[Lineup], games: int, study: Study, progress: Progress | None) -> list[Lineup]:
    """The lineups after each trained bot has learned from the same number of games of its side's rules."""
    if not all(any(isinstance(bot, TrainedBot) for bot in lineup.bots) for lineup in lineups):
        raise BotError("further training needs expert or a bot file on both sides; other bots cannot learn")
    result = []
    with nullcontext(study.executor) if study.executor or study.jobs == 1 else own_pool(study.jobs) as executor:
        for lineup in lineups:
            bots, descriptions = list(lineup.bots), list(lineup.descriptions)
            for index, bot in enumerate(lineup.bots):
                if isinstance(bot, TrainedBot):
                    stage = f"Training {lineup.names[index]} on {lineup.ruleset.name}"
                    bots[index] = train(
                        lineup.ruleset,
                        games=games,
                        players=lineup.players,
                        seed=study.seed,
                        start=bot,
                        executor=executor,
                        progress=progress and (lambda now, stage=stage: progress(stage, now.games, games)),
                    )
                    descriptions[index] = (
                        f"{lineup.names[index]}, after {games:,} more games of training on these rules"
                    )
            result.append(replace(lineup, bots=tuple(bots), descriptions=tuple(descriptions)))
    return result


def cautions(base: Lineup, variant: Lineup, train_games: int) -> list[str]:
    """What a reader should know about how the two sides were played."""
    notes = []
    strangers = [role for role, lineup in {"base": base, "variant": variant}.items() if _is_carried_over(lineup)]
    if train_games:
        notes.append(
            "Both sides had the same further training. The intervals cover the luck of the dice, not that of the "
            "training: repeat the study with another seed before you trust a small change."
        )
    elif len(strangers) == 1:
        notes.append(
            f"The bot that played the {strangers[0]} learned on other rules, so it may score less there than a "
            "practiced player would. For a fairer test, train both sides further with --train-games."
        )
    if base.names != variant.names:
        notes.append("Different bots played the two sides, so a change may come from the bots as well as the rules.")
    elif all(bot in ("random", "greedy") for bot in base.bots):
        notes.append("Neither random nor greedy plans ahead. For a skilled player, the change may be quite different.")
    old, new = rules_of(base.ruleset), rules_of(variant.ruleset)
    if old.faces != new.faces or any(a != b for a, b in zip(old.dice, new.dice, strict=False)):
        notes.append("The rulesets have different dice, so they share less of their luck. The intervals still hold.")
    return notes


def _is_carried_over(lineup: Lineup) -> bool:
    return any(isinstance(bot, TrainedBot) and bot.is_carried_over for bot in lineup.bots)
