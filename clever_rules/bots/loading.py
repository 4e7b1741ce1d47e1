"""Finds the bot that a name, a file or a callable stands for."""

import os
from functools import cache
from pathlib import Path

from ..engine.door import checked_players, checked_seed
from ..language.faults import suggest
from ..language.loading import Source, load_ruleset
from ..language.ruleset import Ruleset
from .base import Bot, BotError
from .botfile import BotFile, read_bot
from .compatibility import LEAST_OVERLAP, fingerprint, sheet_overlap
from .installed_experts import other_experts, own_experts
from .simple import BotFunction, GreedyBot, RandomBot, UserBot
from .trained import TrainedBot

BotSource = str | os.PathLike[str] | BotFunction

BOT_NAMES = ("random", "greedy", "expert")
_LONGEST_MISSPELLED_NAME = 19  # a longer text was meant as a path
_EXPERTS = Path(__file__).with_name("experts")


def load_bot(bot: BotSource, ruleset: Source, *, players: int = 1, seed: int = 0) -> Bot:
    """The bot for a name (`random`, `greedy` or `expert`), a bot file's path, or a callable `bot(game, player)`.

    `seed` is for the bot's own random numbers, and has nothing to do with the dice. Raises `BotError`.
    """
    ruleset = load_ruleset(ruleset)
    checked_players(ruleset, players)
    if isinstance(bot, TrainedBot):
        if bot._ruleset == ruleset:
            return bot
        return _bot_for_ruleset(bot._file, ruleset, bot._label)
    if isinstance(bot, RandomBot | GreedyBot | UserBot):
        return bot
    if callable(bot):
        return UserBot(bot)
    if not isinstance(bot, str | os.PathLike):
        raise BotError(f"a bot is a name, a bot file's path or a callable, not {type(bot).__name__}")
    if bot == "random":
        return RandomBot(checked_seed(seed))
    if bot == "greedy":
        return GreedyBot(checked_seed(seed))
    if bot == "expert":
        return _expert(ruleset)
    path = os.fspath(bot)
    if not os.path.exists(path):
        raise BotError(f"there is no bot or bot file {path!r}{_advice_on_name(path)}")
    return _bot_for_ruleset(read_bot(path), ruleset, path)


def _advice_on_name(name: str) -> str:
    """The end of the sentence that refuses an unknown bot."""
    if len(name) <= _LONGEST_MISSPELLED_NAME:
        suggestion = suggest(name, BOT_NAMES)
        if suggestion:
            return suggestion
    return "; the bots are random, greedy and expert"


@cache
def _bundled_experts() -> list[BotFile]:
    return [read_bot(path) for path in sorted(_EXPERTS.glob("*.bot"))]


def _expert(ruleset: Ruleset) -> TrainedBot:
    """The ruleset's own bot from its package, or one trained on these rules, or one that knows most of the sheet."""

    def is_trained_on_it(file: BotFile) -> bool:
        return file.rules == fingerprint(ruleset)

    def suitability(file: BotFile) -> tuple[bool, float]:
        return is_trained_on_it(file), sheet_overlap(file, ruleset)

    others = other_experts(ruleset)
    groups_by_preference = [own_experts(ruleset), [*_bundled_experts(), *filter(is_trained_on_it, others)], others]
    for group in groups_by_preference:
        best = max(group, key=suitability, default=None)
        if best is not None and sheet_overlap(best, ruleset) >= LEAST_OVERLAP:
            return TrainedBot(best, ruleset, "expert")
    raise BotError(f"no bundled expert fits {ruleset.name}. {_how_to_train(ruleset)}")


def _bot_for_ruleset(file: BotFile, ruleset: Ruleset, label: str) -> TrainedBot:
    """A file's bot, if it was trained on these rules or knows enough of their sheet. Raises `BotError`."""
    if file.rules != fingerprint(ruleset) and sheet_overlap(file, ruleset) < LEAST_OVERLAP:
        raise BotError(
            f"{label} was trained on {file.ruleset}, and does not fit the sheet of {ruleset.name}. "
            f"{_how_to_train(ruleset)}"
        )
    return TrainedBot(file, ruleset, label)


def _how_to_train(ruleset: Ruleset) -> str:
    out = f"{ruleset.name}.bot"
    return f"Train a bot with `clever-rules train RULESET --minutes 5 --out {out}`, and then play it with `--bot {out}`"
