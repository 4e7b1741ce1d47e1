"""One run of training: hands out batches of games, learns from them in order, and keeps the learning curve."""

import base64
import math
from collections import deque
from collections.abc import Generator
from concurrent.futures import Executor
from statistics import fmean, pvariance
from time import monotonic

import numpy as np

from ...engine.game import Game
from ...language.ruleset import Ruleset
from ..botfile import BotFile, CurvePoint, Plan, Run, checksum
from ..compatibility import fingerprint
from ..features.inputs import inputs_of
from ..network import Network
from ..strategies.aims import Strategy
from .batches import Batch, BatchResult, play_batch
from .learner import Learner, fresh_network

_GAMES_PER_BATCH = 32
_GAMES_TO_FIND_UNIT = 24
_UNITS_IN_GREEDY_GAIN = 4

# How many batches are in play at once. It is not the number of workers, so that the result does not depend on that.
# Early on the network changes fast, so fewer batches are played by an old one.
_FEWEST_BATCHES_IN_PLAY = 2
_GAMES_PER_FURTHER_BATCH = 1000
_MOST_BATCHES_IN_PLAY = 16

_CURVE_POINTS = 20
_RECENT_TOTALS = 500  # that make the mean which is shown during a run
_EXPLORING_SHARE = 0.8  # of a run; after it, exploration has fallen to zero
_RATE_DROP = 0.99  # the share of the learning rate that is gone at the end of a run

# The games at the end of a run look ahead, so that the network learns what the finished bot scores. These shares of a
# run come before them.
_QUICK_SHARE_OF_FIRST_RUN = 0.75
_QUICK_SHARE_OF_LATER_RUN = 0.5

# The premium for a balanced sheet has fallen to zero after the earlier of these.
_GAMES_WITH_PREMIUM = 2500
_SHARE_WITH_PREMIUM = 0.5  # of a run

_SHARE_WITH_STRATEGY = 0.7  # of a run that starts from one; until then, ever fewer games follow it

# They keep the two uses of a run's seed apart.
_LEARNER_STREAM = 0
_GAMES_STREAM = 1


class _BatchInPlay:
    """A batch that a worker plays. Without an executor, this process plays it once its result is needed."""

    def __init__(self, batch: Batch, executor: Executor | None) -> None:
        self.games = batch.games
        self._batch = batch
        self._future = executor.submit(play_batch, batch) if executor else None

    def result(self) -> BatchResult:
        return self._future.result() if self._future else play_batch(self._batch)

    def cancel(self) -> None:
        if self._future:
            self._future.cancel()


class _LearningCurve:
    """The `points` of a run's curve so far, and the standard `error` of the latest ones."""

    def __init__(self, run: Run) -> None:
        self.points = list(run.curve)
        self.error = run.error
        self._totals_since_last_point: list[int] = []
        self._variances: deque[float] = deque(maxlen=_CURVE_POINTS // 2)  # of the latest points

    def add(self, totals: list[int], games: int, share_done: float) -> None:
        """Take in some sheets' totals, and add a point if the run has come far enough for the next."""
        self._totals_since_last_point += totals
        waiting = self._totals_since_last_point
        if not waiting or share_done * _CURVE_POINTS < len(self.points) + 1:
            return
        self.points.append(CurvePoint(games, round(fmean(waiting), 1)))
        self._variances.append(pvariance(waiting) / len(waiting))
        self.error = round(math.sqrt(fmean(self._variances)), 2)
        self._totals_since_last_point = []


class Trainer:
    """Makes a run: from nothing, from the bot `start`, or from where the checkpoint `resumed` stopped."""

    def __init__(
        self, ruleset: Ruleset, plan: Plan, start: BotFile | None, resumed: BotFile | None, strategy: Strategy = ()
    ) -> None:
        self._ruleset = ruleset
        self._strategy = strategy
        self._plan = plan
        self._earlier_runs = start.runs if start else ()
        self._earlier_games = sum(earlier.games for earlier in self._earlier_runs)

        run = resumed.runs[-1] if resumed else Run(plan=plan, games=0, seconds=0, curve=())
        self.games = run.games
        self._seconds = run.seconds or 0
        self._curve = _LearningCurve(run)
        self._recent_totals: deque[int] = deque(maxlen=_RECENT_TOTALS)

        self._seed = (int(plan.seed < 0), abs(plan.seed), self._earlier_games)  # NumPy takes no negative seeds
        random = np.random.default_rng((*self._seed, _LEARNER_STREAM, self.games))
        source = resumed or start
        unit = source.unit if source else self._find_unit()
        self._inputs = inputs_of(ruleset, unit)
        if source:
            network = Network.from_file(source, self._inputs.names)
        else:
            network = fresh_network(len(self._inputs.names), unit, random)
        self._learner = Learner(network, self._inputs, random, is_new=start is None)

    def _find_unit(self) -> int:
        """The points that count as 1. It comes from a few greedy games, so that points may be of any size."""
        input_count = len(inputs_of(self._ruleset).names)
        greedy = Network((input_count, 1), unit=1)  # all its weights are zero
        batch = Batch(self._ruleset, greedy, self._plan.players, _GAMES_TO_FIND_UNIT, exploration=0, seed=(0,))
        first_total = (
            Game(self._ruleset, self._plan.players, manual_dice=True).score(0).total
        )  # a blank sheet may score
        largest_gain = max((abs(total - first_total) for total in play_batch(batch).totals), default=0)
        return max(round(largest_gain / _UNITS_IN_GREEDY_GAIN), 1)

    @property
    def share_done(self) -> float:
        """The share of the budget that is spent."""
        if self._plan.games:
            return min(self.games / self._plan.games, 1)
        minutes = self._plan.minutes or 1
        return min(self._seconds / (60 * minutes), 1)

    @property
    def recent_mean(self) -> float | None:
        """The mean total of the latest games."""
        return fmean(self._recent_totals) if self._recent_totals else None

    def train_in_batches(self, executor: Executor | None) -> Generator[None, None, None]:
        """Train until the budget is spent, and pause after each batch."""
        in_play: deque[_BatchInPlay] = deque()
        began = monotonic() - self._seconds
        try:
            while self.share_done < 1:
                self._hand_out_batches(in_play, executor)
                result = in_play[0].result()
                oldest = in_play.popleft()  # only now, so that an interrupt cancels it too
                self._learner.learn(result, self._rate_factor(), self._balance(), self._earlier_games + self.games)
                self.games += oldest.games
                self._seconds = monotonic() - began
                self._recent_totals += result.totals
                self._curve.add(result.totals, self.games, self.share_done)
                yield
        finally:
            for batch in in_play:
                batch.cancel()

    def _hand_out_batches(self, in_play: deque[_BatchInPlay], executor: Executor | None) -> None:
        """Add batches to those in play, until there are enough or the plan has no more games."""
        handed_out = self.games + sum(batch.games for batch in in_play)
        while len(in_play) < _batches_to_have_in_play(handed_out):
            batch = self._next_batch(handed_out)
            if batch.games == 0:
                return
            in_play.append(_BatchInPlay(batch, executor))
            handed_out += batch.games

    def _next_batch(self, handed_out: int) -> Batch:
        games = _GAMES_PER_BATCH
        if self._plan.games:
            games = min(games, self._plan.games - handed_out)
        exploration = max(1 - self.share_done / _EXPLORING_SHARE, 0)
        quick_share = _QUICK_SHARE_OF_FIRST_RUN
        if self._earlier_runs:
            exploration /= 2
            quick_share = _QUICK_SHARE_OF_LATER_RUN
        seed = (*self._seed, _GAMES_STREAM, handed_out)
        looks_ahead = self.share_done >= quick_share
        network = self._learner.average.copy()
        share_following = max(1 - self.share_done / _SHARE_WITH_STRATEGY, 0) if self._strategy else 0
        return Batch(
            self._ruleset,
            network,
            self._plan.players,
            games,
            exploration,
            seed,
            looks_ahead,
            self._strategy,
            share_following,
        )

    def _rate_factor(self) -> float:
        """It falls over a run, and stays low while a trained bot has seen few new games, to keep what it knows."""
        new_games = self.games + _GAMES_PER_BATCH
        share_of_new_games = new_games / (self._earlier_games + new_games)
        if self._strategy:  # then much of what it knows no longer holds
            share_of_new_games = 1
        return math.sqrt(share_of_new_games) * (1 - _RATE_DROP * self.share_done)

    def _balance(self) -> float:
        """The share of the premium for a balanced sheet that still counts. Only a new bot gets any."""
        if self._earlier_runs:
            return 0
        share_gone = max(self.games / _GAMES_WITH_PREMIUM, self.share_done / _SHARE_WITH_PREMIUM)
        return max(1 - share_gone, 0)

    def bot_file(self) -> BotFile:
        """The bot as it now stands."""
        network = self._learner.average
        input_names = tuple(self._inputs.names)
        weights = network.weight_bytes()
        run = Run(
            plan=self._plan,
            games=self.games,
            seconds=None if self._plan.games else round(self._seconds, 1),
            curve=tuple(self._curve.points),
            error=self._curve.error,
        )
        return BotFile(
            ruleset=self._ruleset.name,
            rules=fingerprint(self._ruleset),
            runs=(*self._earlier_runs, run),
            unit=network.unit,
            inputs=input_names,
            layers=network.sizes[1:-1],
            checksum=checksum(input_names, weights),
            weights=base64.b64encode(weights).decode(),
        )


def _batches_to_have_in_play(games_handed_out: int) -> int:
    return min(_FEWEST_BATCHES_IN_PLAY + games_handed_out // _GAMES_PER_FURTHER_BATCH, _MOST_BATCHES_IN_PLAY)
