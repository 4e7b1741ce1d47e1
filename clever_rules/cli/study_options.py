"""The options that `simulate`, `compare` and `train` share, and what their values stand for."""

import os
import sys
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ..bots.loading import BotSource

Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="BOT",
        help="random, greedy, expert (the default), a bot file, or your own MODULE:FUNCTION. "
        "Repeat it to give each seat its own bot.",
    ),
]
Games = Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")]
Players = Annotated[int | None, typer.Option(min=1, metavar="N", help="By default, one for each --bot.")]
Seed = Annotated[int, typer.Option(metavar="S", help="Fixes the dice and the bots' own random numbers.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="J", help="Worker processes; by default, one a core. Results stay the same."),
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", readable=False, help="Write a CSV row for each game.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE", readable=False, help="Write an HTML report with plots.")]
Probe = Annotated[bool, typer.Option("--probe", help="Also look for strategies that the bot does not know.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of the summary.")]


def chosen_bots(names: list[str]) -> "list[BotSource]":
    """What the `--bot` options stand for. A MODULE:FUNCTION is also looked for in the current folder."""
    from ..lab.imported_bots import imported_bot, is_reference

    if any(map(is_reference, names)) and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    return [imported_bot(name) if is_reference(name) else name for name in names]


def executor_at(scheduler: str | None) -> AbstractContextManager[Executor | None]:
    """The executor of the cluster that `--scheduler` names, if any."""
    from ..lab.cluster import cluster_executor

    if scheduler is None:
        return nullcontext()
    return cluster_executor(scheduler)
