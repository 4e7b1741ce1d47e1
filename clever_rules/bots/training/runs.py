"""Trains a bot by self-play, with checkpoints."""

import math
import os
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ...engine.door import checked_players, checked_seed, whole
from ...language.loading import Source, load_ruleset
from ...language.ruleset import Ruleset
from ..base import BotError
from ..botfile import BotFile, Plan, read_bot, write_bot
from ..fitting import fingerprint
from ..loading import BotSource, load_bot
from ..trained import TrainedBot, require_numpy

_CHECKPOINT_SECONDS = 20


class TrainingProgress(NamedTuple):
    """The share of the budget that is spent, the games played, and the mean total of the latest ones, if any."""

    done: float
    games: int
    mean: float | None


def train(
    ruleset: Source,
    *,
    minutes: float | None = None,
    games: int | None = None,
    players: int = 1,
    seed: int = 0,
    start: BotSource | None = None,
    out: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[TrainingProgress], None] | None = None,
) -> TrainedBot:
    """Learn a bot by self-play, for some `minutes` or some `games`. Raises `BotError`.

    `start` is a trained bot to go on from: `"expert"`, a bot file's path, or an earlier result. The games are played on
    `executor`, or else in this process; with `games`, the result is the same either way. With `out`, the bot is saved
    there, and a run that is cut short leaves `OUT.checkpoint`, from which the same call goes on.
    """
    require_numpy("Training")
    from .session import Session
    from .threads import one_thread

    ruleset = load_ruleset(ruleset)
    first = None if start is None else _trained(start, ruleset)
    plan = Plan(
        minutes=_checked_minutes(minutes, games),
        games=_checked_games(games),
        players=checked_players(ruleset, players),
        seed=checked_seed(seed),
        start=first.checksum if first else None,
    )
    checkpoint = None if out is None else checkpoint_path(out)
    session = Session(ruleset, plan, first, None if out is None else _resumed(out, ruleset, plan))
    if checkpoint:
        write_bot(checkpoint, session.file())  # a folder that cannot be written to shows now, and not at the end
    saved = time.monotonic()
    try:
        # BLAS rounds differently on several threads, and a worker thread may not be allowed to change their number.
        with one_thread(), closing(session.steps(executor)) as steps:
            if progress:
                progress(TrainingProgress(session.done, session.games, session.mean))
            for _ in steps:
                if checkpoint and time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    write_bot(checkpoint, session.file())
                    saved = time.monotonic()
                if progress:
                    progress(TrainingProgress(session.done, session.games, session.mean))
        bot = TrainedBot(session.file(), ruleset, "a new bot" if out is None else os.fspath(out))
        if out is not None:
            bot.save(out)
    except BaseException:
        if checkpoint:
            write_bot(checkpoint, session.file())
        raise
    if checkpoint:
        checkpoint.unlink(missing_ok=True)
    return bot


def checkpoint_path(out: str | os.PathLike[str]) -> Path:
    return Path(f"{os.fspath(out)}.checkpoint")


def _trained(start: BotSource, ruleset: Ruleset) -> BotFile:
    bot = load_bot(start, ruleset)
    if not isinstance(bot, TrainedBot):
        raise BotError(f"training can go on from expert or from a bot file, but not from {bot.description}")
    return bot._file


def _checked_minutes(minutes: object, games: object) -> float | None:
    if (minutes is None) == (games is None):
        raise BotError("training needs one budget: either minutes or games")
    if minutes is None or (isinstance(minutes, int | float) and 0 < minutes < math.inf):
        return minutes
    raise BotError(f"minutes must be a number above 0, not {minutes!r}")


def _checked_games(games: object) -> int | None:
    if games is not None and (whole(games) or 0) < 1:
        raise BotError(f"games must be a whole number above 0, not {games!r}")
    return whole(games)


def _resumed(out: str | os.PathLike[str], ruleset: Ruleset, plan: Plan) -> BotFile | None:
    """The checkpoint to go on from, if there is one. Also sees that `out` would replace nothing but a bot."""
    checkpoint = checkpoint_path(out)
    if not checkpoint.parent.is_dir():
        raise BotError(f"cannot write {os.fspath(out)}: there is no folder {checkpoint.parent}")
    if os.path.isdir(out) or (os.path.isfile(out) and os.path.getsize(out)):
        try:
            read_bot(out)
        except BotError as error:
            raise BotError(f"training replaces only a bot file, so choose another name: {error}") from None
    if not checkpoint.exists():
        return None
    try:
        file = read_bot(checkpoint)
    except BotError as error:
        raise BotError(f"{error}. Delete it to train anew") from None
    if file.rules == fingerprint(ruleset) and file.runs[-1].plan == plan:
        return file
    if not file.runs[-1].games:
        return None
    old = file.runs[-1].plan
    budget = f"{old.games} games" if old.games else f"{old.minutes} minutes"
    origin = "from nothing" if old.start is None else "from an earlier bot"
    raise BotError(
        f"{checkpoint} holds an unfinished run with other rules or options ({file.ruleset}, {budget}, "
        f"players {old.players}, seed {old.seed}, {origin}). Repeat that run to finish it, or delete the file"
    )
