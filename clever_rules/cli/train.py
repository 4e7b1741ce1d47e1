"""`train`: learn a bot for a ruleset by self-play."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..shell import command_line
from .simulate import Json, Scheduler, executor_at
from .terminal import mention_slow_engine, plain, print_json, progress

if TYPE_CHECKING:
    from ..bots import TrainedBot
    from ..bots.training import TrainingProgress

_MINUTES = 5
_BAR = 40  # characters
_INTERRUPTED = 130


def command(
    ruleset: Annotated[str, typer.Argument(help="A bundled name or a file.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="The bot file to write; by default, NAME.bot.")
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help=f"How long to train; by default, {_MINUTES} minutes.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Train for this many games instead, which is repeatable.")
    ] = None,
    players: Annotated[int, typer.Option(min=1, metavar="N", help="The number of players in most of the games.")] = 1,
    start: Annotated[str | None, typer.Option(metavar="BOT", help="Go on from expert, or from a bot file.")] = None,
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
    from ..lab.workers import cores, own_pool
    from ..language.loading import load_ruleset

    if minutes is not None and games is not None:
        raise typer.BadParameter("give either --minutes or --games")
    require_numpy("Training")
    rules = load_ruleset(ruleset)
    path = out or Path(f"{rules.name}.bot")
    checkpoint, workers = checkpoint_path(path), jobs or cores()
    first = None if start is None else load_bot(start, rules)
    is_first_report = True

    def report(now: "TrainingProgress") -> None:
        nonlocal is_first_report
        if is_first_report and (now.games or first):
            origin = f"{checkpoint}, after {now.games:,} games" if now.games or not first else first.description
            print(plain(f"Going on from {origin}."), file=sys.stderr)
        is_first_report = False
        advance(now.done, f"{now.games:,} games" + ("" if now.mean is None else f", mean {now.mean:.0f}"))

    mention_slow_engine()
    try:
        with ExitStack() as stack:
            executor = stack.enter_context(executor_at(scheduler))
            if executor is None and workers > 1:
                executor = stack.enter_context(own_pool(workers))
            advance = stack.enter_context(progress("Training", 1))
            bot = train(
                rules,
                minutes=_MINUTES if minutes is None and games is None else minutes,
                games=games,
                players=players,
                seed=seed,
                start=first,
                out=path,
                executor=executor,
                progress=report,
            )
    except KeyboardInterrupt:
        kept = f" The bot so far is in {checkpoint}; run the same command to go on." if checkpoint.exists() else ""
        print(plain(f"Stopped.{kept}"), file=sys.stderr)
        raise typer.Exit(_INTERRUPTED) from None
    if as_json:
        curve = [point._asdict() for point in bot.curve]
        outlook = {"is_improving": bot.is_improving, "gain": bot.gain and bot.gain._asdict()}
        print_json({"format": 1, "out": str(path), "bot": bot.description, "curve": curve, **outlook})
    else:
        play = command_line("clever-rules", "play", ruleset, "--bot", path)
        print(plain(f"{_curve(bot)}\nWrote {bot.description}.\n{bot.outlook}\nPlay against it with {play}"))


def _curve(bot: "TrainedBot") -> str:
    """The learning curve as a table with bars."""
    means = [0, *(point.mean for point in bot.curve)]
    low, span = min(means), (max(means) - min(means)) or 1
    lines = [f"{games:>9,} {mean:>7.1f}  {'#' * round(_BAR * (mean - low) / span)}" for games, mean in bot.curve]
    return "\n".join([f"{'Games':>9} {'Mean':>7}", *lines, ""])
