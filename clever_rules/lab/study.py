"""What all studies share: checking the request, and playing the games chunk by chunk."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import NamedTuple

from ..engine.door import checked_seed, whole
from ..errors import SetupError
from .cluster import made_reliable
from .csv_rows import CsvRows
from .figures import Partial
from .findings import Findings, Probed, findings_of
from .interrupts import PostponedInterrupts
from .lineups import Lineup
from .outputs import Outputs
from .playing import GameRunner, game_seed
from .probing import Prober
from .results import StudyResult, marked_as_partial
from .workers import WorkersLost, own_pool, run_chunks

Progress = Callable[[str, int, int], None]

_LARGEST_CHUNK = 20  # the games of one task
_CHUNK_FOR_SIMPLE_BOTS = 100
_CHUNK_FOR_QUICKEST_GAMES = 500  # setting a chunk up and adding it to the study costs as much as some ten of those
_QUICKEST_SECONDS = 0.0002  # for a game
_CHUNK_SECONDS = 1.0  # the games of an unfinished chunk are lost when a study stops, so none should take longer
_TRILLION = 10**12


class Stopped(KeyboardInterrupt):
    """Ctrl-C ended a study. `result` is what the games so far show, and the study's files have been written."""

    def __init__(self, result: object) -> None:
        super().__init__()
        self.result = result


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
        """The study that a caller asked for. Raises `SetupError`."""
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise SetupError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
        if any(kind.__name__ == "InterpreterPoolExecutor" for kind in type(executor).__mro__):
            raise SetupError("the engine cannot run in subinterpreters; use a ProcessPoolExecutor, or jobs")
        executor = made_reliable(executor)
        return cls(checked_count("games", games), checked_seed(seed), checked_count("jobs", jobs), executor, progress)

    def workers(self) -> AbstractContextManager[Executor | None]:
        """The executor for other work than playing, or None for this process."""
        if self.executor or self.jobs == 1:
            return nullcontext(self.executor)
        return own_pool(self.jobs)

    def report_progress(self, stage: str, done: int, games: int) -> None:
        if self.progress:
            self.progress(stage, done, games)

    def run(
        self,
        lineups: Sequence[Lineup],
        sum_up: Callable[[Findings], StudyResult],
        outputs: Outputs,
        csv_prefixes: Sequence[str],
        probe: bool = False,
    ) -> StudyResult:
        """Play each game with each lineup, on the same dice. Writes and returns what `sum_up` makes of the findings.

        The names of a lineup's CSV columns start with its prefix. If Ctrl-C or a lost worker ends the study after its
        first game, the files are written all the same, and the `Stopped` or `WorkersLost` has the partial result.
        """
        csv_rows = outputs.start_csv(lineups, csv_prefixes)
        findings = Findings(len(lineups))
        result = None
        try:
            with PostponedInterrupts() as interrupts:
                stop = self._play(lineups, csv_rows, findings, outputs, interrupts)
                if stop and not findings.games:
                    raise stop
                if probe and not stop:
                    stop = self._probe(lineups, findings, interrupts)
                summed_up = sum_up(findings)
                if findings.games < self.games or (probe and stop):
                    why = Partial("workers_lost" if isinstance(stop, WorkersLost) else "interrupted", self.games)
                    summed_up = marked_as_partial(summed_up, why)
                outputs.finish(summed_up)
                result = summed_up
                if stop:
                    raise stop
        except KeyboardInterrupt:
            if result is None:
                raise
            raise Stopped(result) from None
        except WorkersLost as error:
            error.result = result
            raise
        return result

    def _play(
        self,
        lineups: Sequence[Lineup],
        csv_rows: CsvRows | None,
        findings: Findings,
        outputs: Outputs,
        interrupts: PostponedInterrupts,
    ) -> KeyboardInterrupt | WorkersLost | None:
        """Add the games to the findings and to the CSV, always to both. Returns what stopped that, if anything."""
        chunks = _Chunks(self.games, all(lineup.has_only_simple_bots for lineup in lineups))
        task = partial(_play_chunk, lineups, self.seed, csv_rows)
        try:
            with closing(run_chunks(task, chunks, self.jobs, self.executor)) as results:
                while True:
                    with interrupts.allowed():
                        played = next(results, None)
                    if played is None:
                        return None
                    findings.merge(played.findings)
                    outputs.add_csv_lines(played.csv_lines)
                    chunks.fit_to(played)
                    with interrupts.allowed():
                        self.report_progress("Playing", findings.games, self.games)
        except (KeyboardInterrupt, WorkersLost) as stop:
            return stop

    def _probe(
        self, lineups: Sequence[Lineup], findings: Findings, interrupts: PostponedInterrupts
    ) -> KeyboardInterrupt | WorkersLost | None:
        """Add a probe of each side to the findings, the last side first. Returns what stopped that, if anything."""
        probers = [Prober(lineup, self.seed, self.jobs, self.report_progress) for lineup in lineups]
        try:
            with interrupts.allowed(), self.workers() as executor:
                for prober in reversed(probers):
                    prober.run(executor)
        except (KeyboardInterrupt, WorkersLost) as stop:
            return stop
        finally:
            for side, prober in enumerate(probers):
                findings.probes[side] = Probed(list(prober.found().values()), prober.effort)
        return None


class _PlayedChunk(NamedTuple):
    findings: Findings
    csv_lines: str
    seconds: float


class _Chunks:
    """The indexes of a study's games, in chunks. The pace of the games sets the size."""

    def __init__(self, games: int, are_bots_simple: bool) -> None:
        self._games = games
        self._handed_out = 0
        self._are_bots_simple = are_bots_simple
        self._size = _CHUNK_FOR_SIMPLE_BOTS if are_bots_simple else 1

    def __iter__(self) -> Iterator[range]:
        while self._handed_out < self._games:
            start = self._handed_out
            self._handed_out = min(start + self._size, self._games)
            yield range(start, self._handed_out)

    def fit_to(self, played: _PlayedChunk) -> None:
        seconds_per_game = played.seconds / played.findings.games
        if self._are_bots_simple:
            is_far_on = self._handed_out >= 2 * _CHUNK_FOR_QUICKEST_GAMES
            is_quickest = is_far_on and seconds_per_game <= _QUICKEST_SECONDS
            self._size = _CHUNK_FOR_QUICKEST_GAMES if is_quickest else _CHUNK_FOR_SIMPLE_BOTS
        elif seconds_per_game * _LARGEST_CHUNK <= _CHUNK_SECONDS:
            self._size = _LARGEST_CHUNK
        else:
            self._size = max(1, int(_CHUNK_SECONDS / seconds_per_game))


def checked_count(name: str, value: object, least: int = 1) -> int:
    """A count that a caller gave. Raises `SetupError`."""
    count = whole(value)
    if count is None or not least <= count <= _TRILLION:
        raise SetupError(f"{name} must be a whole number from {least} to a trillion, not {value!r}")
    return count


def _play_chunk(lineups: Sequence[Lineup], study_seed: int, csv_rows: CsvRows | None, chunk: range) -> _PlayedChunk:
    """A worker's task: play the games with these indexes. Returns their sums, and their CSV lines if wanted."""
    began = perf_counter()
    runners = [GameRunner(lineup) for lineup in lineups]
    games_by_index = []
    csv_lines = []
    for game_index in chunk:
        seed = game_seed(study_seed, game_index)
        on_same_dice = [runner.play(game_index, seed) for runner in runners]
        games_by_index.append(on_same_dice)
        if csv_rows:
            csv_lines.append(csv_rows.row(game_index, seed, on_same_dice))
    games_by_side = list(zip(*games_by_index, strict=True))
    findings = findings_of(lineups, chunk, games_by_side)
    for sums, runner in zip(findings.sides, runners, strict=True):
        sums.add_rules(runner.games_by_rule)
    return _PlayedChunk(findings, "".join(csv_lines), perf_counter() - began)
