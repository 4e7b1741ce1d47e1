"""What all studies share: checking the request, playing the games and adding them up."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from functools import partial
from operator import sub
from typing import IO, TypeVar

from ..engine.door import checked_seed, whole
from ..errors import SetupError
from .lineups import SIMPLE_BOTS, Lineup
from .measures import seat_keys
from .playing import Games, Played, game_seed
from .rows import Rows
from .statistics import Key, Spread, Tally
from .workers import in_order, interrupts_held, own_pool

Progress = Callable[[str, int, int], None]
Result = TypeVar("Result")
Columns = dict[Key, Sequence[int]]

_CHUNK, _QUICK_CHUNK = 20, 100  # the games of one task


class Stopped(KeyboardInterrupt):
    """Ctrl-C cut a study short. `result` is what a study of only the games played so far finds."""

    def __init__(self, result: object, games: int) -> None:
        super().__init__()
        self.result, self.games = result, games


class Findings:
    """The sums of some games for each side, and then for each later side minus the first."""

    def __init__(self, sides: int) -> None:
        self.sides = sides
        self.tallies = [Tally() for _ in range(2 * sides - 1)]
        self.spreads = [Spread() for _ in range(2 * sides - 1)]

    def pair(self, side: int) -> list[Tally]:
        """The sums of the first side, of a later one, and of their difference."""
        return [self.tallies[0], self.tallies[side], self.tallies[self.sides - 1 + side]]

    def differences(self, side: int) -> Spread:
        return self.spreads[self.sides - 1 + side]

    def merge(self, other: "Findings") -> None:
        for tally, more in zip(self.tallies, other.tallies, strict=True):
            tally.merge(more)
        for spread, wider in zip(self.spreads, other.spreads, strict=True):
            spread.merge(wider)


@dataclass(frozen=True)
class Study:
    """How many games to play, from which seed, and where."""

    games: int
    seed: int
    jobs: int
    executor: Executor | None
    progress: Progress | None

    @classmethod
    def checked(cls, games: int, seed: int, jobs: int, executor: Executor | None, progress: Progress | None) -> "Study":
        """Raises `SetupError`."""
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise SetupError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
        if any(kind.__name__ == "InterpreterPoolExecutor" for kind in type(executor).__mro__):
            raise SetupError("the engine cannot run in subinterpreters; use a ProcessPoolExecutor, or jobs")
        return cls(counted("games", games), checked_seed(seed), counted("jobs", jobs), executor, progress)

    def workers(self) -> AbstractContextManager[Executor | None]:
        """The executor for other work than playing, or None for this process."""
        return nullcontext(self.executor) if self.executor or self.jobs == 1 else own_pool(self.jobs)

    def run(
        self,
        lineups: Sequence[Lineup],
        csv: IO[str] | None,
        summed_up: Callable[[Findings], Result],
        variants: Sequence[str] = (),
    ) -> Result:
        """Play each game with each lineup, on the same dice. `variants` has the CSV prefix of each but the first."""
        findings, rows = Findings(len(lineups)), Rows(lineups, ["base." * bool(variants), *variants]) if csv else None
        if csv and rows:
            csv.write(rows.header())
        is_quick = all(bot in SIMPLE_BOTS for lineup in lineups for bot in lineup.bots)
        size = _QUICK_CHUNK if is_quick else _CHUNK
        task = partial(_play_chunk, lineups, self.seed, rows)
        try:
            with closing(in_order(task, self.games, size, self.jobs, self.executor)) as chunks:
                for found, lines in chunks:
                    with interrupts_held():
                        findings.merge(found)
                    if csv:
                        csv.write(lines)
                    if self.progress:
                        self.progress("Playing", findings.tallies[0].games, self.games)
        except KeyboardInterrupt:
            if not (games := findings.tallies[0].games):
                raise
            raise Stopped(summed_up(findings), games) from None
        return summed_up(findings)


def counted(name: str, value: object, least: int = 1) -> int:
    """A count that a caller gave. Raises `SetupError`."""
    count = whole(value)
    if count is None or not least <= count <= 10**12:
        raise SetupError(f"{name} must be a whole number from {least} to a trillion, not {value!r}")
    return count


def _play_chunk(lineups: Sequence[Lineup], seed: int, rows: Rows | None, chunk: range) -> tuple[Findings, str]:
    seeds = [game_seed(seed, index) for index in chunk]
    tables = [Games(lineup) for lineup in lineups]
    played = [[table.play(index, dice) for table in tables] for index, dice in zip(chunk, seeds, strict=True)]
    sides = list(zip(*played, strict=True))
    columns = [_columns(lineup, chunk, games) for lineup, games in zip(lineups, sides, strict=True)]
    totals = [[sheet[0] for game in games for sheet in game.sheets] for games in sides]
    columns += [_difference(later, columns[0], len(chunk)) for later in columns[1:]]
    totals += [[*map(sub, later, totals[0])] for later in totals[1:]]
    findings = Findings(len(lineups))
    for tally, spread, measured, scores in zip(findings.tallies, findings.spreads, columns, totals, strict=True):
        tally.add(measured, len(chunk))
        for score in scores:
            spread.add(score)
    return findings, "".join(map(rows.row, chunk, seeds, played)) if rows else ""


def _columns(lineup: Lineup, chunk: range, games: Sequence[Played]) -> Columns:
    """Each game is one observation: its sheets added up, its length, and the totals and wins by seat and by bot."""
    sheets = [game.sheets[0] if lineup.players == 1 else [*map(sum, zip(*game.sheets, strict=True))] for game in games]
    columns: Columns = dict(zip(seat_keys(lineup.ruleset), zip(*sheets, strict=True), strict=True))
    columns["rounds",] = [game.rounds for game in games]
    columns |= {("lasted", n): [int(game.rounds == n) for game in games] for n in set(columns["rounds",])}
    columns |= {("end", end): [int(game.end == end) for game in games] for end in {game.end for game in games} if end}
    seatings = [lineup.seating(index) for index in chunk]
    for kind, count in ("seat", lineup.players), ("bot", len(lineup.bots)):
        for number in range(count):
            seats = [
                [number] if kind == "seat" else [p for p, bot in enumerate(at) if bot == number] for at in seatings
            ]
            pairs = list(zip(games, seats, strict=True))
            columns[f"{kind}_total", number] = [sum(game.sheets[p][0] for p in own) for game, own in pairs]
            columns[f"{kind}_wins", number] = [sum(game.wins[p] for p in own) for game, own in pairs]
    return columns


def _difference(later: Columns, first: Columns, games: int) -> Columns:
    zeros = [0] * games
    return {key: [*map(sub, later.get(key, zeros), first.get(key, zeros))] for key in first | later}
