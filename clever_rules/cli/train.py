"""`clever-rules train`: learns a bot for a ruleset by self-play."""

import sys
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..shell import command_line
from .process import INTERRUPTED
from .study_options import Json, Scheduler, executor_at
from .terminal import mention_slow_engine, plain, print_json, progress_bar

if TYPE_CHECKING:
    from ..bots import Bot, TrainedBot
    from ..bots.training import TrainingProgress
    from ..lab.figures import FoundStrategy
    from ..language.ruleset import Ruleset

_JSON_FORMAT = 1
_DEFAULT_MINUTES = 5
_LONGEST_BAR = 40  # characters


def command(
    ruleset: Annotated[str, typer.Argument(help="A ruleset's name or a file.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="The bot file to write; by default, NAME.bot.")
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help=f"How long to train; by default, {_DEFAULT_MINUTES} minutes.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Train for this many games instead, which is repeatable.")
    ] = None,
    players: Annotated[int, typer.Option(min=1, metavar="N", help="The number of players in most of the games.")] = 1,
    start: Annotated[str | None, typer.Option(metavar="BOT", help="Go on from expert, or from a bot file.")] = None,
    probe: Annotated[
        bool, typer.Option("--probe", help="First look for a strategy that the --start bot lacks, and learn from it.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="S", help="Fixes the training's dice and random numbers.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="J", help="Worker processes; by default, one a core.")
    ] = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Learn a bot for a ruleset by self-play. After Ctrl-C, the same command goes on where it stopped."""
    from ..bots import load_bot, train
    from ..bots.trained import require_numpy
    from ..bots.training import checkpoint_path
    from ..language.loading import load_ruleset

    if minutes is not None and games is not None:
        raise typer.BadParameter("give either --minutes or --games")
    if probe and start is None:
        raise typer.BadParameter("--probe looks for what a bot lacks, so name one with --start, such as expert")
    if minutes is None and games is None:
        minutes = _DEFAULT_MINUTES
    require_numpy("Training")
    rules = load_ruleset(ruleset)
    path = out or Path(f"{rules.name}.bot")
    checkpoint = checkpoint_path(path)
    start_bot = None if start is None else load_bot(start, rules)

    mention_slow_engine()
    try:
        strategy = None
        if probe and start_bot:
            with _workers(scheduler, jobs) as executor:
                strategy = _best_strategy(rules, start_bot, players, seed, executor)
        with _workers(scheduler, jobs) as executor, progress_bar("Training") as advance:
            bot = train(
                rules,
                minutes=minutes,
                games=games,
                players=players,
                seed=seed,
                start=start_bot,
                strategy=strategy,
                out=path,
                executor=executor,
                progress=_progress_reporter(advance, checkpoint, start_bot),
            )
    except KeyboardInterrupt:
        message = "Stopped."
        if checkpoint.exists():
            message += f" The bot so far is in {checkpoint}; run the same command to go on."
        print(plain(message), file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None

    if as_json:
        print_json(_result_data(bot, path))
    else:
        play = command_line("clever-rules", "play", ruleset, "--bot", path)
        print(plain(f"{_curve_table(bot)}\n\nWrote {bot.description}.\n{bot.outlook}\nPlay against it with {play}"))


def _best_strategy(
    rules: "Ruleset", bot: "Bot", players: int, seed: int, executor: Executor | None
) -> "FoundStrategy | None":
    """Probe the rules, and say what the training will start from."""
    from ..lab import simulate
    from ..lab.diagnosis import beats_the_bot
    from ..lab.report.captions import strategy_line

    with progress_bar("Probing") as advance:
        study = simulate(
            rules,
            bot,
            games=1,
            players=players,
            seed=seed,
            executor=executor,
            probe=True,
            progress=lambda stage, done, games: advance(done / games, stage),
        )
    best = next(filter(beats_the_bot, study.strategies), None)
    said = f"Training starts from this. {strategy_line(best)}." if best else "No strategy beat the bot."
    print(plain(said), file=sys.stderr)
    return best


def _workers(scheduler: str | None, jobs: int | None) -> AbstractContextManager[Executor | None]:
    """The cluster or the worker processes to train on, or None for this process."""
    from ..lab.workers import own_pool, usable_cores

    jobs = jobs or usable_cores()
    if scheduler is None and jobs > 1:
        return own_pool(jobs)
    return executor_at(scheduler)


def _progress_reporter(
    advance: Callable[[float, str], None], checkpoint: Path, start_bot: "Bot | None"
) -> "Callable[[TrainingProgress], None]":
    """The `progress` argument for `train`. It moves the bar, and at its first call says what the run goes on from."""
    is_first_call = True

    def report(now: "TrainingProgress") -> None:
        nonlocal is_first_call
        if is_first_call and now.games:
            print(plain(f"Going on from {checkpoint}, after {now.games:,} games."), file=sys.stderr)
        elif is_first_call and start_bot:
            print(plain(f"Going on from {start_bot.description}."), file=sys.stderr)
        is_first_call = False
        remark = f"{now.games:,} games"
        if now.mean is not None:
            remark += f", mean {now.mean:.0f}"
        advance(now.done, remark)

    return report


def _result_data(bot: "TrainedBot", path: Path) -> dict[str, Any]:
    return {
        "format": _JSON_FORMAT,
        "out": str(path),
        "bot": bot.description,
        "curve": [point._asdict() for point in bot.curve],
        "is_improving": bot.is_improving,
        "gain": bot.gain._asdict() if bot.gain else None,
    }


def _curve_table(bot: "TrainedBot") -> str:
    """The learning curve as a table with bars, which start at 0 or at the lowest mean below it."""
    means = [0, *(point.mean for point in bot.curve)]
    lowest = min(means)
    span = (max(means) - lowest) or 1
    lines = [f"{'Games':>9} {'Mean':>7}"]
    for games, mean in bot.curve:
        bar = "#" * round(_LONGEST_BAR * (mean - lowest) / span)
        lines.append(f"{games:>9,} {mean:>7.1f}  {bar}")
    return "\n".join(lines)
