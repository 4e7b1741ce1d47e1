"""`compare`: what a variant changes in play."""

from typing import Annotated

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
    study_progress,
)


def command(
    base: Annotated[str, typer.Argument(help="The ruleset to compare with: a bundled name or a file.")],
    variant: Annotated[str, typer.Argument(help="The changed ruleset.")],
    bot: Bots = None,
    variant_bot: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="The bot for the variant, if it is not that of --bot.")
    ] = None,
    train_games: Annotated[
        int, typer.Option(min=0, metavar="N", help="First train each side's bot for N more games of its own rules.")
    ] = 0,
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
    from ..lab import compare
    from ..lab.workers import cores

    bots, variant_bots = chosen_bots(bot or ["expert"]), chosen_bots(variant_bot) if variant_bot else None
    with executor_at(scheduler) as executor, study_progress() as progress, noted_files(csv, report) as written:
        result = compare(
            base,
            variant,
            bots,
            variant_bot=variant_bots,
            train_games=train_games,
            games=games,
            players=players,
            seed=seed,
            jobs=jobs or cores(),
            executor=executor,
            csv=csv,
            report=report,
            progress=progress,
        )
    show(result, as_json, written)
