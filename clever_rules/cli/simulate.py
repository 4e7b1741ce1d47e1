"""`clever-rules simulate`: bots play a ruleset."""

from typing import Annotated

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


def command(
    ruleset: Annotated[str, typer.Argument(help="A ruleset's name or a file.")],
    bot: Bots = None,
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
    """Let bots play a ruleset, and report on its balance."""
    from ..lab import simulate
    from ..lab.workers import usable_cores

    bots = chosen_bots(bot or ["expert"])
    with (
        written_files(csv, report) as written,
        reporting_early_end(as_json, written),
        executor_at(scheduler) as executor,
        study_progress() as progress,
    ):
        result = simulate(
            ruleset,
            bots,
            games=games,
            players=players,
            seed=seed,
            jobs=jobs or usable_cores(),
            executor=executor,
            csv=csv,
            report=report,
            probe=probe,
            progress=progress,
        )
    print_result(result, as_json, written)
