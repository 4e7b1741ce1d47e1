"""Lets bots play a ruleset, and sums up how the games went."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace

from ..bots import TrainedBot
from ..bots.loading import BotSource
from ..language.loading import Source, load_ruleset
from .diagnosis import diagnosis_of
from .figures import BotStanding, Gains, Length, Points, Standing
from .findings import Findings
from .lineups import Lineup, line_up
from .measures import LOSSES, TOTAL, cell_labels, end_titles, rating_labels, titles_of
from .outputs import Output, open_outputs
from .report.conclusions import seat_statement
from .results import Simulation
from .statistics import RISK, Estimate, Key, Tally
from .study import Progress, Study
from .trust import FEW_GAMES
from .unreached import unreached_rules

_PERCENTILES = (5, 25, 50, 75, 95)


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
    probe: bool = False,
    progress: Progress | None = None,
) -> Simulation:
    """Let bots play a ruleset. The result depends on the seed, and not on `jobs` or the `executor`.

    `bot` is a bot's name, a bot file or any `bot(game, player) -> Move`, or a list with one of these for each seat.
    One bot plays solo unless `players` is given. The games run in this process, on `jobs` worker processes, or on any
    `concurrent.futures` executor. `csv` and `report` name files for a row a game and for the HTML page. `progress` is
    called with the stage, its games done and its games in all. With `probe`, the study goes on to look for strategies
    that the first bot does not know.

    A bot that raises or returns an illegal move causes a `BotFailure`. After Ctrl-C or a lost worker, the files have
    the games so far, and so has the `result` of the `KeyboardInterrupt` or the `WorkersLost`.
    """
    study = Study.checked(games, seed, jobs, executor, progress)
    lineup = line_up(load_ruleset(ruleset), bot, players)

    def sum_up(findings: Findings) -> Simulation:
        return simulation_of(lineup, study.seed, findings, side=0)

    with open_outputs(csv, report, inputs=[ruleset, bot]) as outputs:
        return study.run([lineup], sum_up, outputs, csv_prefixes=[""], probe=probe)


def simulation_of(lineup: Lineup, seed: int, findings: Findings, side: int) -> Simulation:
    """The figures that follow from the games of one side."""
    tally, spread = findings.sides[side]
    probed = findings.probes.get(side)
    players = lineup.players
    titles = titles_of(lineup.ruleset)
    total = tally.estimate(TOTAL, players)
    # The statement judges all seats at once, so their intervals share one risk.
    seat_wins = [tally.share(("seat_wins", seat), lineup.whole_win, RISK / players) for seat in range(players)]
    result = Simulation(
        ruleset=lineup.ruleset,
        players=players,
        seed=seed,
        games=tally.games,
        mean=total.mean,
        low=total.low,
        high=total.high,
        stdev=spread.stdev(),
        lowest=spread.lowest,
        highest=spread.highest,
        percentiles={percent: spread.percentile(percent) for percent in _PERCENTILES},
        areas={name: _points(tally, ("area", name), players) for name in titles.areas},
        extras={name: _points(tally, ("extra", name), players) for name in titles.extras},
        bonuses={name: _gains(tally, name, players, name in titles.actions) for name in titles.bonuses},
        actions={name: _gains(tally, name, players, is_action=True) for name in titles.actions},
        seats=[_seat_standing(lineup, tally, seat) for seat in range(players)],
        bots=[_bot_standing(lineup, tally, index) for index in range(len(lineup.bots))],
        ratings=_rating_shares(lineup, tally),
        cells=_cell_shares(lineup, tally),
        scores=dict(sorted(spread.counts.items())),
        notes=_notes(lineup, tally.games),
        length=_length(lineup, tally),
        statement=seat_statement(seat_wins),
        unreached=unreached_rules(lineup, tally),
        strategies=probed.strategies if probed else [],
        probe=probed.effort if probed else None,
    )
    return replace(result, diagnosis=diagnosis_of(result, seat_wins))


def _points(tally: Tally, measure: Key, players: int) -> Points:
    points = tally.estimate(measure, players)
    mean_total = tally.mean(TOTAL, players)
    share = points.mean / mean_total if mean_total > 0 else None
    return Points(points.mean, points.low, points.high, share)


def _count(tally: Tally, measure: Key, players: int) -> Estimate:
    """How often something happens to one player in a game. No count is negative, so its interval stops at 0."""
    count = tally.estimate(measure, players)
    if count.low is not None and count.low < 0:
        return Estimate(count.mean, 0.0, count.high)
    return count


def _gains(tally: Tally, name: str, players: int, is_action: bool) -> Gains:
    return Gains(
        won=_count(tally, ("won", name), players),
        lost=_count(tally, ("lost", name), players),
        lost_by={reason: tally.mean(("lost", name, reason), players) for reason in LOSSES},
        spent=_count(tally, ("spent", name), players) if is_action else None,
    )


def _seat_standing(lineup: Lineup, tally: Tally, seat: int) -> Standing:
    wins = tally.share(("seat_wins", seat), lineup.whole_win) if lineup.players > 1 else None
    return Standing(tally.estimate(("seat_total", seat)), wins)


def _bot_standing(lineup: Lineup, tally: Tally, index: int) -> BotStanding:
    bot = lineup.bots[index]
    is_improving, outlook = None, None
    if isinstance(bot, TrainedBot) and not bot.is_carried_over:
        is_improving, outlook = bot.is_improving, bot.outlook
    seats_of_each_bot = lineup.players // len(lineup.bots)
    return BotStanding(
        total=tally.estimate(("bot_total", index), seats_of_each_bot),
        wins=tally.share(("bot_wins", index), lineup.whole_win) if len(lineup.bots) > 1 else None,
        name=lineup.names[index],
        description=lineup.descriptions[index],
        is_improving=is_improving,
        outlook=outlook,
    )


def _rating_shares(lineup: Lineup, tally: Tally) -> dict[str, float]:
    """The share of the games that ended with each rating. Only solo games are rated."""
    if lineup.players > 1:
        return {}
    return {label: tally.mean(("rating", label)) for label in rating_labels(lineup.ruleset)}


def _cell_shares(lineup: Lineup, tally: Tally) -> dict[str, dict[str, float]]:
    """By area and cell, the share of the sheets on which the cell was marked in the end."""
    shares = {}
    for area, cells in cell_labels(lineup.ruleset).items():
        shares[area] = {cell: tally.mean(("cell", area, cell), lineup.players) for cell in cells}
    return shares


def _length(lineup: Lineup, tally: Tally) -> Length:
    lengths_seen = sorted(int(details[0]) for kind, *details in tally.sums if kind == "lasted")
    return Length(
        rounds=tally.estimate(("rounds",)),
        moves=_count(tally, ("moves",), lineup.players),
        by_rounds={rounds: tally.mean(("lasted", rounds)) for rounds in lengths_seen},
        ends={name: tally.mean(("end", name)) for name in end_titles(lineup.ruleset)},
    )


def _notes(lineup: Lineup, games: int) -> list[str]:
    """Warnings about the number of games."""
    notes = []
    if games == 1:
        notes.append("One game gives no confidence intervals.")
    elif games < FEW_GAMES:
        notes.append(f"With fewer than {FEW_GAMES} games, the confidence intervals are rough.")
    bots = len(lineup.bots)
    if games % bots:
        notes.append(f"The bots did not sit in each seat equally often; that takes a multiple of {bots} games.")
    return notes
