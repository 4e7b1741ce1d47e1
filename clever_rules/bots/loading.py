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
from .fitting import FITS, fingerprint, fit
from .simple import Chooser, GreedyBot, RandomBot, UserBot
from .trained import TrainedBot

BotSource = str | os.PathLike[str] | Chooser

_NAMES = ("random", "greedy", "expert")
_EXPERTS = Path(__file__).with_name("experts")


def load_bot(bot: BotSource, ruleset: Source, *, players: int = 1, seed: int = 0) -> Bot:
    """The bot for a name (`random`, `greedy` or `expert`), a bot file's path, or a callable `bot(game, player)`.

    `seed` is for the bot's own random numbers, and has nothing to do with the dice. Raises `BotError`.
    """
    ruleset = load_ruleset(ruleset)
    checked_players(ruleset, players)
    if isinstance(bot, TrainedBot):
        return bot if bot._ruleset == ruleset else _fitted(bot._file, ruleset, bot._label)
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
        hint = suggest(path, _NAMES) if len(path) < 20 else ""
        raise BotError(f"there is no bot or bot file {path!r}{hint or '; the bots are random, greedy and expert'}")
    return _fitted(read_bot(path), ruleset, path)


@cache
def _bundled() -> list[BotFile]:
    return [read_bot(path) for path in sorted(_EXPERTS.glob("*.bot"))]


def _expert(ruleset: Ruleset) -> TrainedBot:
    """The bundled bot that was trained on these rules, or else the one that knows most of the sheet."""
    rules = fingerprint(ruleset)
    best = max(_bundled(), key=lambda file: (file.rules == rules, fit(file, ruleset)), default=None)
    if best is None or fit(best, ruleset) < FITS:
        raise BotError(f"no bundled expert fits {ruleset.name}. {_how_to_train(ruleset)}")
    return TrainedBot(best, ruleset, "expert")


def _fitted(file: BotFile, ruleset: Ruleset, label: str) -> TrainedBot:
    if file.rules != fingerprint(ruleset) and fit(file, ruleset) < FITS:
        raise BotError(
            f"{label} was trained on {file.ruleset}, and does not fit the sheet of {ruleset.name}. "
            f"{_how_to_train(ruleset)}"
        )
    return TrainedBot(file, ruleset, label)


def _how_to_train(ruleset: Ruleset) -> str:
    out = f"{ruleset.name}.bot"
    return f"Train a bot with `clever-rules train RULESET --minutes 5 --out {out}`, and then play it with `--bot {out}`"
