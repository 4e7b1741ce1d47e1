"""A study as CSV, with one row for each game."""

import re
from collections.abc import Sequence

from .figures import FORMAT
from .lineups import Lineup
from .measures import sheet_measures
from .playing import Played


class Rows:
    """Writes the lines for some lineups, whose columns start with their `prefixes`. No field ever needs quotes."""

    def __init__(self, lineups: Sequence[Lineup], prefixes: Sequence[str]) -> None:
        self.lineups, self.prefixes = lineups, prefixes
        self.keys = [[("total",), *sheet_measures(lineup.ruleset)] for lineup in lineups]
        self.bots = [[_inert(name) for name in lineup.names] for lineup in lineups]

    def header(self) -> str:
        columns = ["game", "seed"]
        for side, lineup, keys in zip(self.prefixes, self.lineups, self.keys, strict=True):
            for player in range(lineup.players):
                prefix = side + f"p{player}." * (lineup.players > 1)
                names = ["bot", *["win"] * (lineup.players > 1), *(".".join(key) for key in keys)]
                columns += [prefix + name for name in names]
        columns += [side + name for side in self.prefixes for name in ("rounds", "end")]
        return ",".join([*columns, "format"]) + "\n"

    def row(self, index: int, seed: int, games: Sequence[Played]) -> str:
        fields: list[object] = [index, seed]
        for lineup, keys, bots, game in zip(self.lineups, self.keys, self.bots, games, strict=True):
            for bot, win, sheet in zip(lineup.seating(index), game.wins, game.sheets, strict=True):
                share = [f"{win / lineup.whole_win:.6g}"] * (lineup.players > 1)
                fields += [bots[bot], *share, *sheet[: len(keys)]]
        fields += [field for game in games for field in (game.rounds, game.end or "")]
        return ",".join(map(str, [*fields, FORMAT])) + "\n"


def _inert(text: str) -> str:
    """A name that no spreadsheet takes for a formula or splits, whatever its separator."""
    return re.sub(r"^\W|[^\w .()<>-]", "_", text)
