"""A study as CSV, with one row for each game."""

import re
from collections.abc import Iterable, Sequence
from typing import IO

from .figures import FORMAT
from .lineups import Lineup
from .measures import TOTAL, sheet_measures
from .playing import Played

_BLOCK_BYTES = 1_000_000


class CsvRows:
    """Makes the lines for some lineups, whose columns start with their `prefixes`. No field ever needs quotes.

    The last column, `partial`, is 0 until `mark_rows_as_partial`. It is empty if the rows cannot be marked later.
    """

    def __init__(self, lineups: Sequence[Lineup], prefixes: Sequence[str], can_be_marked: bool) -> None:
        self._partial_field = "0" if can_be_marked else ""
        self._sides = [_SideColumns(lineup, prefix) for lineup, prefix in zip(lineups, prefixes, strict=True)]

    def header(self) -> str:
        names = ["game", "seed"]
        for side in self._sides:
            names += side.seat_headings()
        for side in self._sides:
            names += [f"{side.prefix}rounds", f"{side.prefix}end"]
        return _line([*names, "format", "partial"])

    def row(self, game_index: int, seed: int, games: Sequence[Played]) -> str:
        """The line for the games that the lineups played on the same dice."""
        fields: list[object] = [game_index, seed]
        for side, game in zip(self._sides, games, strict=True):
            fields += side.seat_fields(game_index, game)
        for game in games:
            fields += [game.rounds, game.end or ""]
        return _line([*fields, FORMAT, self._partial_field])


def mark_rows_as_partial(file: IO[bytes]) -> None:
    """Set the last column of each row to 1. The file keeps its size, so this needs no room on the disk."""
    while True:
        start = file.tell()
        block = file.read(_BLOCK_BYTES) + file.readline()
        if not block:
            return
        file.seek(start)
        file.write(block.replace(b",0\n", b",1\n"))


class _SideColumns:
    """The columns for the seats of one lineup. A solo game has no seat in their names, and no column for the win."""

    def __init__(self, lineup: Lineup, prefix: str) -> None:
        self.prefix = prefix
        self._lineup = lineup
        self._is_solo = lineup.players == 1
        self._measures = [TOTAL, *sheet_measures(lineup.ruleset)]
        self._bot_names = [_safe_for_spreadsheets(name) for name in lineup.names]

    def seat_headings(self) -> list[str]:
        measures = [".".join(map(str, measure)) for measure in self._measures]
        if self._is_solo:
            return [self.prefix + name for name in ("bot", *measures)]
        headings = []
        for seat in range(self._lineup.players):
            headings += [f"{self.prefix}p{seat}.{name}" for name in ("bot", "win", *measures)]
        return headings

    def seat_fields(self, game_index: int, game: Played) -> list[object]:
        fields: list[object] = []
        for seat, bot_index in enumerate(self._lineup.seating(game_index)):
            fields.append(self._bot_names[bot_index])
            if not self._is_solo:
                fields.append(f"{game.wins[seat] / self._lineup.whole_win:.6g}")
            fields += game.rows[seat][: len(self._measures)]
        return fields


def _line(fields: Iterable[object]) -> str:
    return ",".join(map(str, fields)) + "\n"


def _safe_for_spreadsheets(name: str) -> str:
    """A name that no spreadsheet takes for a formula or splits, whatever its separator."""
    return re.sub(r"^\W|[^\w .()<>-]", "_", name)
