"""Lets bots play a ruleset, and sums up how the games went."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import astuple

from ..bots import TrainedBot
from ..bots.loading import BotSource
from ..language.loading import Source, load_ruleset
from .figures import BotStanding, Gains, Length, Points, Standing
from .lineups import Lineup, line_up
from .measures import LOSSES, cells_of, ends_of, ratings_of, titles
from .outputs import Output, opened
from .report.statement import seat_statement
from .results import Simulation
from .statistics import RISK, Estimate, Spread, Tally
from .study import Progress, Study
from .trust import FEW_GAMES


def simulate(
    ruleset: Source,
    bot: BotSource | Sequence[BotSource] = "expert",
    *,
    games: int = 1000,
    players: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    executor: Executor | None = None,
    csv: Output = None,
    report: Output = None,
    progress: Progress | None = None,
) -> Simulation:
    """Let bots play a ruleset. The result depends on the seed, and not on `jobs` or the `executor`.

    `bot` is a bot's name, a bot file or any `bot(game, player) -> Move`, or a list with one of these for each seat.
    One bot plays solo unless `players` is given. The games run in this process, on `jobs` worker processes, or on any
    `concurrent.futures` executor. `csv` and `report` name files for a row a game and for the HTML page. `progress` is
    called with the stage, its games done and its games in all.

    A bot that raises or returns an illegal move causes a `BotFailure`.
    """
    study = Study.checked(games, seed, jobs, executor, progress)
    lineup = line_up(load_ruleset(ruleset), bot, players)
    with opened([csv, report], [ruleset, bot]) as (rows, page):
        result = study.run(
            [lineup], rows, lambda found: summed_up(lineup, study.seed, found.tallies[0], found.spreads[0])
        )
        if page:
            page.write(result.to_html())
    return result


def summed_up(lineup: Lineup, seed: int, tally: Tally, spread: Spread) -> Simulation:
    """The figures that follow from the sums of one lineup's games."""
    ruleset, players = lineup.ruleset, lineup.players
    names, total = titles(ruleset), tally.estimate(("total",), players)

    def points(kind: str, name: str) -> Points:
        mean = tally.estimate((kind, name), players)
        return Points(mean.mean, mean.low, mean.high, mean.mean / total.mean if total.mean > 0 else None)

    def count(*key: str) -> Estimate:
        mean, low, high = astuple(tally.estimate(key, players))
        return Estimate(mean, low and max(low, 0.0), high)

    def gains(name: str) -> Gains:
        lost_by = {reason: tally.mean(("lost", name, reason), players) for reason in LOSSES}
        spent = count("spent", name) if name in names["action"] else None
        return Gains(count("won", name), count("lost", name), lost_by, spent)

    def standing(kind: str, index: int, among: int) -> tuple[Estimate, Estimate | None]:
        wins = tally.share((f"{kind}_wins", index), lineup.whole_win) if among > 1 else None
        return tally.estimate((f"{kind}_total", index), players // among), wins

    def outlook(bot: BotSource) -> tuple[bool | None, str | None]:
        if isinstance(bot, TrainedBot) and not bot.is_carried_over:
            return bot.is_improving, bot.outlook
        return None, None

    lasted = sorted(int(key[1]) for key in tally.sums if key[0] == "lasted")
    seat_wins = [tally.share(("seat_wins", player), lineup.whole_win, RISK / players) for player in range(players)]
    return Simulation(
        ruleset=ruleset,
        players=players,
        seed=seed,
        games=tally.games,
        mean=total.mean,
        low=total.low,
        high=total.high,
        stdev=spread.stdev(),
        lowest=spread.ends[0],
        highest=spread.ends[1],
        percentiles={percent: spread.percentile(percent) for percent in (5, 25, 50, 75, 95)},
        areas={name: points("area", name) for name in names["area"]},
        extras={name: points("extra", name) for name in names["extra"]},
        bonuses={name: gains(name) for name in names["bonus"]},
        actions={name: gains(name) for name in names["action"]},
        seats=[Standing(*standing("seat", player, players)) for player in range(players)],
        bots=[
            BotStanding(*standing("bot", index, len(lineup.bots)), name, description, *outlook(bot))
            for index, (name, description, bot) in enumerate(
                zip(lineup.names, lineup.descriptions, lineup.bots, strict=True)
            )
        ],
        ratings={label: tally.mean(("rating", label)) for label in ratings_of(ruleset) if players == 1},
        cells={
            area: {cell: tally.mean(("cell", area, cell), players) for cell in cells}
            for area, cells in cells_of(ruleset).items()
        },
        scores=dict(sorted(spread.counts.items())),
        notes=_notes(lineup, tally.games),
        length=Length(
            rounds=tally.estimate(("rounds",)),
            moves=count("moves"),
            by_rounds={rounds: tally.mean(("lasted", rounds)) for rounds in lasted},
            ends={name: tally.mean(("end", name)) for name in ends_of(ruleset)},
        ),
        statement=seat_statement(seat_wins),
    )


def _notes(lineup: Lineup, games: int) -> list[str]:
    notes = []
    if games == 1:
        notes.append("One game gives no confidence intervals.")
    elif games < FEW_GAMES:
        notes.append(f"With fewer than {FEW_GAMES} games, the confidence intervals are rough.")
    if games % len(lineup.bots):
        seats = len(lineup.bots)
        notes.append(f"The bots did not sit in each seat equally often; that takes a multiple of {seats} games.")
    return notes
