"""A study as CSV, with one row for each game."""

import re
from collections.abc import Sequence

from .measures import sheet_measures
from .playing import Lineup, Seat

FORMAT = 1
"""The version of a study's JSON and CSV."""

_SIDES = ("base.", "variant.")


class Rows:
    """Writes the lines for one lineup, or for the two of a comparison. No field ever needs quotes."""

    def __init__(self, lineups: Sequence[Lineup]) -> None:
        self.lineups = lineups
        self.keys = [[("total",), *sheet_measures(lineup.ruleset)] for lineup in lineups]
        self.bots = [[_inert(name) for name in lineup.names] for lineup in lineups]

    def header(self) -> str:
        columns = ["game", "seed"]
        for side, lineup, keys in zip(_SIDES, self.lineups, self.keys, strict=False):
            for player in range(lineup.players):
                prefix = side * (len(self.lineups) > 1) + f"p{player}." * (lineup.players > 1)
                names = ["bot", *["win"] * (lineup.players > 1), *(".".join(key) for key in keys)]
                columns += [prefix + name for name in names]
        return ",".join([*columns, "format"]) + "\n"

    def row(self, index: int, seed: int, games: Sequence[Sequence[Seat]]) -> str:
        fields: list[object] = [index, seed]
        for lineup, keys, bots, seats in zip(self.lineups, self.keys, self.bots, games, strict=True):
            for seat in seats:
                win = [f"{seat.win / lineup.whole_win:.6g}"] * (lineup.players > 1)
                fields += [bots[seat.bot], *win, *(seat.measures[key] for key in keys)]
        return ",".join(map(str, [*fields, FORMAT])) + "\n"


def _inert(text: str) -> str:
    """A name that no spreadsheet takes for a formula or splits, whatever its separator."""
    return re.sub(r"^\W|[^\w .()<>-]", "_", text)
