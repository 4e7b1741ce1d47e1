"""Looks for strategies that a study's bot does not know.

Many are tried on a few games, and the promising ones on more, at other strengths and together. The best then play
against the plain bot on fresh dice, so that the luck which got them chosen does not count towards their gain.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import combinations
from math import sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from ..bots.compatibility import fingerprint
from ..bots.steering import MarkCells
from ..bots.strategies.aims import Leaning, Strategy, advice_of, aims_of, pulls_of
from ..bots.strategies.choosers import positions_searched
from ..bots.strategies.stakes import stake_of
from ..engine.door import Machine, program_of, select_seat
from ..wording.english import capital
from .figures import FoundStrategy, Probe
from .lineups import Lineup
from .measures import sheet_measures
from .places import place_of
from .playing import GameRunner, Steering, game_seed
from .statistics import RISK, Key, Tally
from .workers import run_chunks

_PLAIN: Strategy = ()

_SHEETS_LOOKED_AT = 16  # of the plain bot, to see what is at stake
_MOST_AIMS = 72
_LEAST_GOALS_OF_CELLS = 20  # among those, where the sheet has so many
_RICHEST = 3  # the aims with most at stake, which are tried at other strengths from the start

# Each round of the search: how many strategies play in it, and how many games each has had by its end
_FIRST_GAMES = 12
_SECOND_ROUND = (18, 32)
_TUNING = (4, 32)
_COMBINING = (4, 32)
_LAST_ROUND = (6, 64)
_OTHER_STRENGTHS = (0.35, 3.0)
_FINER_STRENGTHS = (0.6, 1.7)  # of the best
_CLEARLY = 1.3  # standard errors
_CONFIRMED = 3
_CONFIRMING_GAMES = 200

# A trained bot that searches more positions in a game than these gets fewer games, and one that is quicker gets more.
_POSITIONS_PER_GAME = 5000
_LEAST_SHARE_OF_GAMES = 0.25
_LARGEST_SHARE_OF_GAMES = 2.0

_GAMES_IN_A_TASK = 8
_LEAD: Key = ("lead",)


class _Task(NamedTuple):
    strategy: Strategy
    games: range


class _Candidate(NamedTuple):
    """An aim for the first look, the points that are known to be at stake, and the marks that they would take."""

    leaning: Leaning
    stake: float
    marks: float = 1

    @property
    def stake_per_mark(self) -> float:
        return self.stake / self.marks


class Outcome(NamedTuple):
    """One game of the seat that follows a strategy. `lead` is its total, less the mean of any others'."""

    lead: float
    points: Sequence[int]  # of each area and extra


class Prober:
    """The search for one lineup. It can be stopped at any time, and then tells what it has confirmed so far."""

    def __init__(self, lineup: Lineup, seed: int, jobs: int, progress: Callable[[str, int, int], None]) -> None:
        self._lineup = lineup
        self._seed = seed
        self._jobs = jobs
        self._progress = progress
        self._program = program_of(lineup.ruleset)
        self._executor: Executor | None = None
        self._tried: defaultdict[Strategy, list[Outcome]] = defaultdict(list)
        self._confirmed: defaultdict[Strategy, list[Outcome]] = defaultdict(list)
        self._share_of_games = 1.0
        self._is_complete = False

    def run(self, executor: Executor | None) -> None:
        self._executor = executor
        self._search(self._first_strategies(), _FIRST_GAMES, "first look")
        count, games = _SECOND_ROUND
        self._search(self._best(count), games, "second look")
        count, games = _TUNING
        self._search(self._at_strengths(self._best(count), _OTHER_STRENGTHS), games, "other strengths")
        count, games = _COMBINING
        best = self._best(count)
        pairs = [first + second for first, second in combinations(best, 2)]
        self._search([*self._at_strengths(best[:1], _FINER_STRENGTHS), *pairs], games, "combinations")
        count, games = _LAST_ROUND
        self._search(self._best(count), games, "last look")
        finalists = [_PLAIN, *self._best(_CONFIRMED)]
        games = round(_CONFIRMING_GAMES * min(self._share_of_games, 1))
        self._play(finalists, games, self._confirmed, "confirming", is_search=False)
        self._is_complete = True

    # Choosing what to try

    def _first_strategies(self) -> list[Strategy]:
        """One for each aim. Of the goals of cells, those are kept that pay most for each mark that the bot lacks."""
        finished, unit = self._plain_sheets()
        of_cells: dict[tuple[frozenset[int], int], _Candidate] = {}  # only the best count of some cells is kept
        others: list[_Candidate] = []
        for index, aim in enumerate(aims_of(self._program)):
            points = aim.strength if aim.is_in_points else aim.strength * unit
            if not isinstance(aim.goal, MarkCells):
                others.append(_Candidate(Leaning(index, aim.prize or points), aim.prize))
                continue
            stake = stake_of(aim.goal, finished)
            if not stake.share_short:
                continue
            leaning = Leaning(index, max(points, stake.points / aim.goal.needed))
            candidate = _Candidate(leaning, stake.share_short * stake.points, stake.missing_marks)
            cells = frozenset(aim.goal.cells), aim.goal.least_mark
            if cells not in of_cells or candidate.stake_per_mark > of_cells[cells].stake_per_mark:
                of_cells[cells] = candidate
        room_for_cells = max(_MOST_AIMS - len(others), _LEAST_GOALS_OF_CELLS)
        kept = sorted(of_cells.values(), key=lambda goal: goal.stake_per_mark, reverse=True)[:room_for_cells]
        kept += others[: _MOST_AIMS - len(kept)]
        richest = sorted(kept, key=lambda candidate: candidate.stake_per_mark, reverse=True)[:_RICHEST]
        strategies: list[Strategy] = [(candidate.leaning,) for candidate in kept]
        return strategies + self._at_strengths([(candidate.leaning,) for candidate in richest], _OTHER_STRENGTHS)

    def _plain_sheets(self) -> tuple[list[Machine], float]:
        """Some finished games of the bot, and the unit of strength that suits their scores.

        They also show how slow the bot is, and so how many games the probe can afford.
        """
        runner = GameRunner(self._lineup)
        finished, totals = [], []
        positions = 0
        for game_index in range(_SHEETS_LOOKED_AT):
            seat = game_index % self._lineup.players
            seed = game_seed(self._seed, game_index, "search")
            totals.append(runner.play(game_index, seed, Steering(seat, (), is_hasty=True)).total(seat))
            select_seat(runner.latest_machine, seat)
            finished.append(runner.latest_machine)
            positions += sum(map(positions_searched, runner.latest_choosers))
        if positions:
            affordable = _POSITIONS_PER_GAME * _SHEETS_LOOKED_AT / positions
            self._share_of_games = min(max(affordable, _LEAST_SHARE_OF_GAMES), _LARGEST_SHARE_OF_GAMES)
        return finished, max(pstdev(totals) / 4, abs(fmean(totals)) / 50, 1.0)

    def _best(self, count: int) -> list[Strategy]:
        """The strategies with the highest mean, of those with most games.

        Each set of aims counts once, and so do those that came to the same in every game.
        """
        most_games = max(map(len, self._tried.values()), default=0)
        leads = {
            strategy: tuple(outcome.lead for outcome in outcomes)
            for strategy, outcomes in self._tried.items()
            if len(outcomes) == most_games and self._needs_all_its_aims(strategy)
        }
        best: dict[str, Strategy] = {}  # by their advice
        for strategy in sorted(leads, key=lambda strategy: fmean(leads[strategy]), reverse=True):
            if len(best) < count and all(leads[strategy] != leads[better] for better in best.values()):
                best.setdefault(advice_of(self._program, strategy), strategy)
        return list(best.values())

    def _needs_all_its_aims(self, strategy: Strategy) -> bool:
        """Whether a pair did clearly better than its better aim alone. Otherwise the other would only mislead."""
        if len(strategy) == 1:
            return True
        games = zip(self._tried[strategy], self._tried[strategy[:1]], strict=False)
        gains = [pair.lead - alone.lead for pair, alone in games]
        return fmean(gains) > _CLEARLY * pstdev(gains) / sqrt(len(gains))

    def _at_strengths(self, strategies: list[Strategy], factors: Sequence[float]) -> list[Strategy]:
        """Strategies of one aim, with their pull multiplied."""
        aims = aims_of(self._program)
        tunable = [leaning for (leaning,) in strategies if aims[leaning.aim].can_be_tuned]
        return [(leaning._replace(points=leaning.points * factor),) for leaning in tunable for factor in factors]

    # Playing

    def _search(self, strategies: list[Strategy], games: int, stage: str) -> None:
        self._play(strategies, round(games * self._share_of_games), self._tried, stage, is_search=True)

    def _play(
        self,
        strategies: list[Strategy],
        games: int,
        outcomes: defaultdict[Strategy, list[Outcome]],
        stage: str,
        *,
        is_search: bool,
    ) -> None:
        """Let each strategy play on until it has had so many games. All get the same dice."""
        strategies = list(dict.fromkeys(strategies))
        tasks = []
        for first in range(0, games, _GAMES_IN_A_TASK):
            for strategy in strategies:
                to_play = range(max(first, len(outcomes[strategy])), min(first + _GAMES_IN_A_TASK, games))
                if to_play:
                    tasks.append(_Task(strategy, to_play))
        if not tasks:
            return
        title = f"Probing {self._lineup.ruleset.name}, {stage}"
        games_in_all = sum(len(task.games) for task in tasks)
        games_done = 0
        play = partial(_play_task, self._lineup, self._seed, is_search, tasks)
        one_by_one = [range(index, index + 1) for index in range(len(tasks))]
        with closing(run_chunks(play, one_by_one, self._jobs, self._executor)) as results:
            for task, played in zip(tasks, results, strict=True):
                outcomes[task.strategy] += played
                games_done += len(played)
                self._progress(title, games_done, games_in_all)

    # The result

    @property
    def effort(self) -> Probe:
        games = sum(map(len, [*self._tried.values(), *self._confirmed.values()]))
        tried = sum(1 for outcomes in self._tried.values() if outcomes)
        return Probe(strategies=tried, games=games, is_complete=self._is_complete)

    def found(self) -> dict[Strategy, FoundStrategy]:
        """The strategies that have played against the plain bot, best first. Their intervals hold together."""
        found = {}
        for strategy, outcomes in self._confirmed.items():
            if strategy != _PLAIN and outcomes:
                found[strategy] = self._against_the_plain_bot(strategy, outcomes)
        return dict(sorted(found.items(), key=lambda item: item[1].gain.mean, reverse=True))

    def _against_the_plain_bot(self, strategy: Strategy, outcomes: list[Outcome]) -> FoundStrategy:
        pairs = list(zip(outcomes, self._confirmed[_PLAIN], strict=False))
        others = max(self._lineup.players - 1, 1)  # a lead times this is a whole number
        tally = Tally()
        tally.add({_LEAD: [round((own.lead - plain.lead) * others) for own, plain in pairs]}, len(pairs))
        points: Counter[str] = Counter()
        for own, plain in pairs:
            for name, after, before in zip(_scoring_parts(self._lineup), own.points, plain.points, strict=True):
                points[name] += after - before
        path = aims_of(self._program)[strategy[0].aim].path
        return FoundStrategy(
            description=capital(advice_of(self._program, strategy)),
            gain=tally.estimate(_LEAD, others, RISK / _CONFIRMED),
            games=len(pairs),
            points={name: change / len(pairs) for name, change in points.items()},
            place=place_of(self._lineup.ruleset, path),
            _leanings=strategy,
            _rules=fingerprint(self._lineup.ruleset),
        )


def _scoring_parts(lineup: Lineup) -> list[str]:
    """The names of the areas and extras, in the order in which a seat's row has their points."""
    return [str(name) for kind, name in sheet_measures(lineup.ruleset) if kind in ("area", "extra")]


def _play_task(lineup: Lineup, study_seed: int, is_search: bool, tasks: Sequence[_Task], chunk: range) -> list[Outcome]:
    """A worker's task. The seat that follows the strategy moves on with each game, as that of the first bot does."""
    task = tasks[chunk.start]
    runner = GameRunner(lineup)
    pulls = pulls_of(program_of(lineup.ruleset), task.strategy)
    part_count = len(_scoring_parts(lineup))
    outcomes = []
    for game_index in task.games:
        seat = game_index % lineup.players
        seed = game_seed(study_seed, game_index, "search" if is_search else "confirmation")
        played = runner.play(game_index, seed, Steering(seat, pulls, is_hasty=is_search))
        others = [played.total(other) for other in range(lineup.players) if other != seat]
        lead = played.total(seat) - (fmean(others) if others else 0)
        outcomes.append(Outcome(lead, played.rows[seat][1 : 1 + part_count]))
    return outcomes
