"""Adds up the games of a study. A side is one lineup; side 0 is the base, and all sides play the same dice."""

from collections import Counter
from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from .figures import FoundStrategy, Probe
from .lineups import Lineup
from .measures import seat_measures
from .playing import Played
from .statistics import Key, Spread, Tally

Columns = dict[Key, Sequence[int]]
"""For each measure, its value in each game of a chunk."""


class Sums(NamedTuple):
    """Some games added up: every measure in the `tally`, and the total of each single sheet in the `spread`."""

    tally: Tally
    spread: Spread

    def add(self, columns: Columns, totals: Sequence[int], games: int) -> None:
        self.tally.add(columns, games)
        for total, times in Counter(totals).items():
            self.spread.add(total, times)

    def add_rules(self, games_by_rule: Sequence[int]) -> None:
        """Add in how many games each named rule acted. These sums have no interval."""
        for index, games in enumerate(games_by_rule):
            if games:
                self.tally.sums["rule", index] += games

    def merge(self, other: "Sums") -> None:
        self.tally.merge(other.tally)
        self.spread.merge(other.spread)


class Paired(NamedTuple):
    """The tallies of the base, of another side, and of that side minus the base, game by game."""

    base: Tally
    variant: Tally
    difference: Tally


class Probed(NamedTuple):
    """What a probe has found for one side."""

    strategies: list[FoundStrategy]
    effort: Probe


class Findings:
    """The sums of each side's games, and for each side but the base the sums of its differences from the base."""

    def __init__(self, side_count: int) -> None:
        self.sides = [Sums(Tally(), Spread()) for _ in range(side_count)]
        self.differences = {side: Sums(Tally(), Spread()) for side in range(1, side_count)}
        self.probes: dict[int, Probed] = {}  # by side

    @property
    def games(self) -> int:
        """How many games each side has played."""
        return self.sides[0].tally.games

    def paired(self, side: int) -> Paired:
        return Paired(self.sides[0].tally, self.sides[side].tally, self.differences[side].tally)

    def merge(self, other: "Findings") -> None:
        for side, sums in enumerate(self.sides):
            sums.merge(other.sides[side])
        for side, sums in self.differences.items():
            sums.merge(other.differences[side])


def findings_of(lineups: Sequence[Lineup], chunk: range, games_by_side: Sequence[Sequence[Played]]) -> Findings:
    """Add up the games with the indexes in `chunk`, as each side played them."""
    columns = [_columns(lineup, chunk, games) for lineup, games in zip(lineups, games_by_side, strict=True)]
    totals = [_sheet_totals(games) for games in games_by_side]
    findings = Findings(len(lineups))
    for side, sums in enumerate(findings.sides):
        sums.add(columns[side], totals[side], len(chunk))
    for side, sums in findings.differences.items():
        column_differences = _subtract_columns(columns[side], columns[0], len(chunk))
        sums.add(column_differences, _subtract(totals[side], totals[0]), len(chunk))
    return findings


def _sheet_totals(games: Sequence[Played]) -> list[int]:
    return [game.total(seat) for game in games for seat in range(len(game.rows))]


def _columns(lineup: Lineup, chunk: range, games: Sequence[Played]) -> Columns:
    """Each game is one observation: its seats added up, its length, and the totals and wins by seat and by bot."""
    rows = [_seats_added_up(game) for game in games]
    transposed = zip(*rows, strict=True)
    columns: Columns = dict(zip(seat_measures(lineup.ruleset), transposed, strict=True))
    by_seat = _seat_columns(lineup, games)
    return columns | _length_columns(games) | by_seat | _bot_columns(lineup, chunk, by_seat)


def _seats_added_up(game: Played) -> Sequence[int]:
    if len(game.rows) == 1:
        return game.rows[0]
    return list(map(sum, zip(*game.rows, strict=True)))


def _length_columns(games: Sequence[Played]) -> Columns:
    """The number of rounds. Each length and each early end that came up also has a column, of 1 or 0."""
    columns: Columns = {("rounds",): [game.rounds for game in games]}
    for rounds in {game.rounds for game in games}:
        columns["lasted", rounds] = [int(game.rounds == rounds) for game in games]
    for end in {game.end for game in games if game.end}:
        columns["end", end] = [int(game.end == end) for game in games]
    return columns


def _seat_columns(lineup: Lineup, games: Sequence[Played]) -> Columns:
    columns: Columns = {}
    for seat in range(lineup.players):
        columns["seat_total", seat] = [game.total(seat) for game in games]
        columns["seat_wins", seat] = [game.wins[seat] for game in games]
    return columns


def _bot_columns(lineup: Lineup, chunk: range, by_seat: Columns) -> Columns:
    """The total and the wins of each bot, added up over the seats that it had."""
    columns: Columns = {}
    for of_bot, of_seat in (("bot_total", "seat_total"), ("bot_wins", "seat_wins")):
        games = zip(*[by_seat[of_seat, seat] for seat in range(lineup.players)], strict=True)
        if len(lineup.bots) == 1:
            columns[of_bot, 0] = list(map(sum, games))
            continue
        by_bot = [[0] * len(chunk) for _ in lineup.bots]
        for place, values in enumerate(games):
            for bot_index, value in zip(lineup.seating(chunk[place]), values, strict=True):
                by_bot[bot_index][place] += value
        for bot_index, column in enumerate(by_bot):
            columns[of_bot, bot_index] = column
    return columns


def _subtract_columns(variant: Columns, base: Columns, games: int) -> Columns:
    """A measure that one side lacks counts as 0 there."""
    zeros = [0] * games
    return {measure: _subtract(variant.get(measure, zeros), base.get(measure, zeros)) for measure in base | variant}


def _subtract(variant: Sequence[int], base: Sequence[int]) -> list[int]:
    return list(map(sub, variant, base))
