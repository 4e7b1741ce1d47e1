"""`simulate`: bots play a ruleset. `compare` shares its options."""

import os
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .terminal import mention_slow_engine, plain, print_json, progress

if TYPE_CHECKING:
    from ..bots.loading import BotSource
    from ..lab import Comparison, Simulation, Sweep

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
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of the summary.")]


def command(
    ruleset: Annotated[str, typer.Argument(help="A bundled name or a file.")],
    bot: Bots = None,
    games: Games = 1000,
    players: Players = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    csv: Csv = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Let bots play a ruleset, and report on its balance."""
    from ..lab import simulate
    from ..lab.workers import cores

    bots = chosen_bots(bot or ["expert"])
    with (
        stoppable(as_json),
        executor_at(scheduler) as executor,
        study_progress() as advance,
        noted_files(csv, report) as written,
    ):
        result = simulate(
            ruleset,
            bots,
            games=games,
            players=players,
            seed=seed,
            jobs=jobs or cores(),
            executor=executor,
            csv=csv,
            report=report,
            progress=advance,
        )
    show(result, as_json, written)


def chosen_bots(names: list[str]) -> "list[BotSource]":
    """What the `--bot` options stand for. A MODULE:FUNCTION is also looked for in the current folder."""
    from ..lab.imported import imported_bot, is_reference

    if any(map(is_reference, names)) and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    return [imported_bot(name) if is_reference(name) else name for name in names]


def executor_at(scheduler: str | None) -> AbstractContextManager[Executor | None]:
    """The executor of the cluster that `--scheduler` names, if any."""
    from ..lab.cluster import cluster_executor

    return nullcontext() if scheduler is None else cluster_executor(scheduler)


@contextmanager
def stoppable(as_json: bool, kept_in: Path | None = None) -> Iterator[None]:
    """After Ctrl-C, tells what the games so far show, and where the training so far is."""
    from ..lab.study import Stopped

    try:
        yield
    except KeyboardInterrupt as stop:
        told = []
        if isinstance(stop, Stopped):
            print(plain(f"{stop.result}\n"), file=sys.stderr if as_json else sys.stdout)
            told.append(f"Stopped after {stop.games:,} games, which are summed up above. No file was written.")
        if kept_in and kept_in.is_dir():
            told.append(f"The training so far is in {kept_in}; run the same command to go on.")
        if told:
            print(plain(" ".join(told)), file=sys.stderr)
        raise


@contextmanager
def study_progress() -> Iterator[Callable[[str, int, int], None]]:
    mention_slow_engine()
    with progress("Study", 1) as advance:
        yield lambda stage, done, games: advance(done / games, f"{stage}: {done:,} of {games:,} games")


@contextmanager
def noted_files(*wanted: Path | None) -> Iterator[list[Path]]:
    """The files that a study writes, by the names that they have after the block. Warnings are told in one line."""
    from ..lab.outputs import Diverted

    written = [path for path in wanted if path]

    def tell(warning: Warning | str, *_: object) -> None:
        print(plain(warning), file=sys.stderr)
        if isinstance(warning, Diverted) and warning.wanted in written:
            written[written.index(warning.wanted)] = warning.kept

    with warnings.catch_warnings():
        warnings.simplefilter("always", Diverted)
        warnings.showwarning = tell  # type: ignore[assignment]
        yield written


def show(result: "Simulation | Comparison | Sweep", as_json: bool, written: list[Path]) -> None:
    if as_json:
        print_json(result.to_dict())
        return
    print(plain(result))
    if written:
        print(plain(f"\nWrote {' and '.join(map(str, written))}"))
