"""Trains a bot by self-play, with checkpoints."""

import math
import os
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...engine.door import checked_players, checked_seed, whole
from ...language.loading import Source, load_ruleset
from ...language.ruleset import Ruleset
from ..base import BotError
from ..botfile import BotFile, Plan, read_bot, write_bot
from ..compatibility import fingerprint
from ..loading import BotSource, load_bot
from ..strategies.aims import Find, Strategy
from ..trained import TrainedBot, require_numpy

if TYPE_CHECKING:
    from .trainer import Trainer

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
    strategy: Find | None = None,
    out: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[TrainingProgress], None] | None = None,
) -> TrainedBot:
    """Learn a bot by self-play, for some `minutes` or some `games`. Raises `BotError`.

    `start` is a trained bot to go on from: `"expert"`, a bot file's path, or an earlier result. The games are played on
    `executor`, or else in this process; with `games`, the result is the same either way. With `out`, the bot is saved
    there, and a run that is cut short leaves `OUT.checkpoint`, from which the same call goes on.

    `strategy` is one of the `strategies` that a probe of these rules found. At first, all games follow it.
    """
    require_numpy("Training")
    from .trainer import Trainer  # it needs NumPy, which is optional

    ruleset = load_ruleset(ruleset)
    start_file = None if start is None else _file_of(start, ruleset)
    if (minutes is None) == (games is None):
        raise BotError("training needs one budget: either minutes or games")
    plan = Plan(
        minutes=_checked_minutes(minutes),
        games=_checked_games(games),
        players=checked_players(ruleset, players),
        seed=checked_seed(seed),
        start=start_file.checksum if start_file else None,
    )
    leanings = _leanings_of(strategy, ruleset)
    if out is None:
        trainer = Trainer(ruleset, plan, start_file, resumed=None, strategy=leanings)
        _run(trainer, executor, progress, checkpoint=None)
        return TrainedBot(trainer.bot_file(), ruleset, "a new bot")

    _check_destination(out)
    checkpoint = checkpoint_path(out)
    trainer = Trainer(ruleset, plan, start_file, _run_to_resume(checkpoint, ruleset, plan), leanings)
    write_bot(checkpoint, trainer.bot_file())  # a folder that cannot be written to shows now, and not at the end
    try:
        _run(trainer, executor, progress, checkpoint)
        bot = TrainedBot(trainer.bot_file(), ruleset, os.fspath(out))
        bot.save(out)
    except BaseException:
        write_bot(checkpoint, trainer.bot_file())
        raise
    checkpoint.unlink(missing_ok=True)
    return bot


def _leanings_of(strategy: Find | None, ruleset: Ruleset) -> Strategy:
    """Raises `BotError` unless a probe of these very rules found the strategy, since its aims go by their index."""
    if strategy is None:
        return ()
    if not isinstance(strategy, Find):
        raise BotError(f"strategy is one of the strategies that a probe found, not {type(strategy).__name__}")
    if strategy._rules != fingerprint(ruleset):
        raise BotError(f"this strategy was found for other rules than those of {ruleset.name}; probe these")
    return strategy._leanings


def checkpoint_path(out: str | os.PathLike[str]) -> Path:
    """Where a run keeps its unfinished bot."""
    return Path(f"{os.fspath(out)}.checkpoint")


def _run(
    trainer: "Trainer",
    executor: Executor | None,
    progress: Callable[[TrainingProgress], None] | None,
    checkpoint: Path | None,
) -> None:
    """Train to the end of the budget. Report the progress after each batch, and write the checkpoint now and then."""
    from .threads import one_blas_thread  # it needs threadpoolctl, which is optional

    def report() -> None:
        if progress:
            progress(TrainingProgress(trainer.share_done, trainer.games, trainer.recent_mean))

    last_saved = time.monotonic()
    # The limit is set here, since a worker thread may not be allowed to change it.
    with one_blas_thread, closing(trainer.train_in_batches(executor)) as batches:
        report()
        for _ in batches:
            if checkpoint and time.monotonic() - last_saved > _CHECKPOINT_SECONDS:
                write_bot(checkpoint, trainer.bot_file())
                last_saved = time.monotonic()
            report()


def _file_of(start: BotSource, ruleset: Ruleset) -> BotFile:
    """The file of the trained bot that a run goes on from."""
    bot = load_bot(start, ruleset)
    if not isinstance(bot, TrainedBot):
        raise BotError(f"training can go on from expert or from a bot file, but not from {bot.description}")
    return bot._file


def _checked_minutes(minutes: object) -> float | None:
    if minutes is None:
        return None
    if isinstance(minutes, int | float) and 0 < minutes < math.inf:
        return minutes
    raise BotError(f"minutes must be a number above 0, not {minutes!r}")


def _checked_games(games: object) -> int | None:
    if games is None:
        return None
    count = whole(games)
    if count is None or count < 1:
        raise BotError(f"games must be a whole number above 0, not {games!r}")
    return count


def _check_destination(out: str | os.PathLike[str]) -> None:
    """See that the folder of `out` exists, and that `out` would replace nothing but a bot or an empty file."""
    folder = checkpoint_path(out).parent
    if not folder.is_dir():
        raise BotError(f"cannot write {os.fspath(out)}: there is no folder {folder}")
    has_content = os.path.isfile(out) and os.path.getsize(out) > 0
    if has_content or os.path.isdir(out):
        try:
            read_bot(out)
        except BotError as error:
            raise BotError(f"training replaces only a bot file, so choose another name: {error}") from None


def _run_to_resume(checkpoint: Path, ruleset: Ruleset, plan: Plan) -> BotFile | None:
    """The checkpoint's bot, if it is from the same run. Raises `BotError` if another run's games would be lost."""
    if not checkpoint.exists():
        return None
    try:
        file = read_bot(checkpoint)
    except BotError as error:
        raise BotError(f"{error}. Delete it to train anew") from None
    run = file.runs[-1]
    if file.rules == fingerprint(ruleset) and run.plan == plan:
        return file
    if run.games == 0:
        return None
    raise BotError(
        f"{checkpoint} holds an unfinished run with other rules or options ({file.ruleset}, {_describe(run.plan)}). "
        "Repeat that run to finish it, or delete the file"
    )


def _describe(plan: Plan) -> str:
    budget = f"{plan.games} games" if plan.games else f"{plan.minutes} minutes"
    origin = "from nothing" if plan.start is None else "from an earlier bot"
    return f"{budget}, players {plan.players}, seed {plan.seed}, {origin}"
