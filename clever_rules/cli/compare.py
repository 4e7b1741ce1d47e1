"""`clever-rules compare`: what a variant changes in play."""

from pathlib import Path
from typing import Annotated, Any

import typer

from .study_options import (
    Bots,
    Csv,
    Games,
    Jobs,
    Json,
    Players,
    Probe,
    Report,
    Scheduler,
    Seed,
    chosen_bots,
    executor_at,
)
from .study_output import print_result, reporting_early_end, study_progress, written_files
from .terminal import plain


def command(
    base: Annotated[str, typer.Argument(help="The ruleset to compare with: a name or a file.")],
    variant: Annotated[
        str | None, typer.Argument(help="The changed ruleset. With --sweep it may be left out, and is then the base.")
    ] = None,
    bot: Bots = None,
    variant_bot: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="The bot for the variant, if it is not that of --bot.")
    ] = None,
    train_games: Annotated[
        int, typer.Option(min=0, metavar="N", help="First train each side's bot for N more games of its own rules.")
    ] = 0,
    keep_bots: Annotated[
        Path,
        typer.Option(
            metavar="DIR", readable=False, help="Where trained bots are kept, and found again by the next study."
        ),
    ] = Path("trained-bots"),
    sweep: Annotated[
        str | None,
        typer.Option(
            metavar="FIGURE=VALUES", help="Try one figure of the variant at several values: turn.rolls=2,3,4."
        ),
    ] = None,
    games: Games = 1000,
    players: Players = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    csv: Csv = None,
    report: Report = None,
    probe: Probe = False,
    as_json: Json = False,
) -> None:
    """Play two rulesets on the same dice, and say what changed."""
    from .. import lab
    from ..lab.varying import read_sweep
    from ..lab.workers import usable_cores

    if variant is None and sweep is None:
        raise typer.BadParameter("give a second ruleset to compare, or a figure to --sweep")
    if variant_bot and sweep is not None:
        raise typer.BadParameter("a sweep plays all values with --bot, so it takes no --variant-bot")
    bots = chosen_bots(bot or ["expert"])
    variant_bots = chosen_bots(variant_bot) if variant_bot else None
    changed = base if variant is None else variant
    with (
        written_files(csv, report) as written,
        reporting_early_end(as_json, written, keep_bots if train_games else None),
        executor_at(scheduler) as executor,
        study_progress() as progress,
    ):
        options: dict[str, Any] = {
            "train_games": train_games,
            "keep_bots": keep_bots,
            "games": games,
            "players": players,
            "seed": seed,
            "jobs": jobs or usable_cores(),
            "executor": executor,
            "csv": csv,
            "report": report,
            "probe": probe,
            "progress": progress,
        }
        result: lab.Comparison | lab.Sweep
        if sweep is None:
            result = lab.compare(base, changed, bots, variant_bot=variant_bots, **options)
        else:
            figure, values = read_sweep(sweep)
            result = lab.sweep(changed, figure, values, bots, base=base, **options)
    print_result(result, as_json, written)
    if result.bot_files and not as_json:
        print("\nThe trained bots are kept for the next study:")
        for file in result.bot_files:
            print(plain(f"  {file}"))
