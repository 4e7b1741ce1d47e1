"""`compare`: what a variant changes in play."""

from pathlib import Path
from typing import Annotated, Any

import typer

from .simulate import (
    Bots,
    Csv,
    Games,
    Jobs,
    Json,
    Players,
    Report,
    Scheduler,
    Seed,
    chosen_bots,
    executor_at,
    noted_files,
    show,
    stoppable,
    study_progress,
)
from .terminal import plain


def command(
    base: Annotated[str, typer.Argument(help="The ruleset to compare with: a bundled name or a file.")],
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
    as_json: Json = False,
) -> None:
    """Play two rulesets on the same dice, and say what changed."""
    from .. import lab
    from ..lab.varying import read_sweep
    from ..lab.workers import cores

    if variant is None and sweep is None:
        raise typer.BadParameter("give a second ruleset to compare, or a figure to --sweep")
    if variant_bot and sweep is not None:
        raise typer.BadParameter("a sweep plays all values with --bot, so it takes no --variant-bot")
    bots, variant_bots = chosen_bots(bot or ["expert"]), chosen_bots(variant_bot) if variant_bot else None
    with (
        stoppable(as_json, keep_bots if train_games else None),
        executor_at(scheduler) as executor,
        study_progress() as progress,
        noted_files(csv, report) as written,
    ):
        options: dict[str, Any] = {"games": games, "players": players, "seed": seed, "csv": csv, "report": report}
        options |= {"train_games": train_games, "keep_bots": keep_bots}
        options |= {"jobs": jobs or cores(), "executor": executor, "progress": progress}
        changed = base if variant is None else variant
        result = (
            lab.compare(base, changed, bots, variant_bot=variant_bots, **options)
            if sweep is None
            else lab.sweep(changed, *read_sweep(sweep), bots, base=base, **options)
        )
    show(result, as_json, written)
    if result.bot_files and not as_json:
        print(plain("\n  ".join(["\nThe trained bots are kept for the next study:", *result.bot_files])))
