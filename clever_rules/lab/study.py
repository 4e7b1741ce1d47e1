"""What `simulate` and `compare` share: checking the request, playing the games and adding them up."""

import errno
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from ..engine.fields import whole
from ..engine.luck import checked_seed
from ..errors import SetupError
from ..files import replacing
from .playing import Lineup, game_seed
from .rows import Rows
from .statistics import Spread, Tally
from .workers import in_order

Output = str | os.PathLike[str] | None
Progress = Callable[[str, int, int], None]


class Findings:
    """The sums of some games for each side and, with two sides, for the second minus the first."""

    def __init__(self, sides: int) -> None:
        self.tallies = [Tally() for _ in range(2 * sides - 1)]
        self.spreads = [Spread() for _ in range(2 * sides - 1)]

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

    @classmethod
    def checked(cls, games: int, seed: int, jobs: int, executor: Executor | None) -> "Study":
        """Raises `SetupError`."""
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise SetupError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
        if any(kind.__name__ == "InterpreterPoolExecutor" for kind in type(executor).__mro__):
            raise SetupError("the engine cannot run in subinterpreters; use a ProcessPoolExecutor, or jobs")
        return cls(counted("games", games), checked_seed(seed), counted("jobs", jobs), executor)

    def run(self, lineups: Sequence[Lineup], csv: IO[str] | None, progress: Progress | None) -> Findings:
        """Play each game with each lineup, on the same dice."""
        findings, rows = Findings(len(lineups)), Rows(lineups) if csv else None
        if csv and rows:
            csv.write(rows.header())
        task = partial(_play_chunk, lineups, self.seed, rows)
        with closing(in_order(task, self.games, self.jobs, self.executor)) as chunks:
            for found, lines in chunks:
                findings.merge(found)
                if csv:
                    csv.write(lines)
                if progress:
                    progress("Playing", findings.tallies[0].games, self.games)
        return findings


def counted(name: str, value: object, least: int = 1) -> int:
    """A count that a caller gave. Raises `SetupError`."""
    count = whole(value)
    if count is None or not least <= count <= 10**12:
        raise SetupError(f"{name} must be a whole number from {least} to a trillion, not {value!r}")
    return count


@contextmanager
def opened(outputs: Sequence[Output], inputs: Sequence[object]) -> Iterator[list[IO[str] | None]]:
    """The files to write, opened before any work is done. They appear only if the block ends without an error."""
    given = [each for item in inputs for each in (item if isinstance(item, list | tuple) else [item])]
    taken = [os.path.realpath(item) for item in given if isinstance(item, str | os.PathLike) and os.path.isfile(item)]
    for path in (Path(output) for output in outputs if output is not None):
        if os.path.realpath(path) in taken:
            raise SetupError(f"{path} is in use as another file of this study; choose another name")
        taken.append(os.path.realpath(path))
        if path.is_dir() or (path.exists() and not os.access(path, os.W_OK)):
            code = errno.EISDIR if path.is_dir() else errno.EACCES
            raise OSError(code, os.strerror(code), str(path))
    with ExitStack() as stack:
        yield [
            None if output is None else stack.enter_context(replacing(output, diverted=partial(_warn, output)))
            for output in outputs
        ]


class Diverted(UserWarning):
    """A finished file could not take the place of `wanted`, and is `kept` under another name."""

    def __init__(self, wanted: Path, kept: Path) -> None:
        super().__init__(f"{wanted} could not be replaced, and may be open in another program; wrote {kept} instead")
        self.wanted, self.kept = wanted, kept


def _warn(wanted: str | os.PathLike[str], kept: Path) -> None:
    warnings.warn(Diverted(Path(wanted), kept), stacklevel=1)


def _play_chunk(lineups: Sequence[Lineup], seed: int, rows: Rows | None, chunk: range) -> tuple[Findings, str]:
    findings, lines = Findings(len(lineups)), []
    for index in chunk:
        dice = game_seed(seed, index)
        games = [lineup.play(index, dice) for lineup in lineups]
        measures = [lineup.measures(seats) for lineup, seats in zip(lineups, games, strict=True)]
        totals = [[seat.measures["total",] for seat in seats] for seats in games]
        if len(lineups) == 2:
            measures.append(measures[1].copy())
            measures[2].subtract(measures[0])
            totals.append([after - before for before, after in zip(*totals, strict=True)])
        for tally, spread, measured, scores in zip(findings.tallies, findings.spreads, measures, totals, strict=True):
            tally.add(measured)
            for score in scores:
                spread.add(score)
        if rows:
            lines.append(rows.row(index, dice, games))
    return findings, "".join(lines)
