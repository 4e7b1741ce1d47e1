"""One run of training: hands out batches of games, learns from them in order, and keeps the learning curve."""

import base64
import math
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from functools import partial
from statistics import fmean, pvariance
from time import monotonic

import numpy as np

from ...language.ruleset import Ruleset
from ..botfile import BotFile, CurvePoint, Plan, Run, checksum
from ..fitting import fingerprint
from ..inputs import inputs_of
from ..network import Network
from .batches import Batch, Played, play_batch
from .learner import Learner, fresh_network

_BATCH = 32  # games
_TRIAL = 24  # games
_AHEAD = 16  # the most batches in play at once; fixed, so that the result does not depend on the number of workers
_POINTS = 20  # on the learning curve
_EXPLORING = 0.8  # the share of a run after which exploration has fallen to zero


class Session:
    """A run, from nothing, from the bot `start`, or from where the checkpoint `resumed` stopped."""

    def __init__(self, ruleset: Ruleset, plan: Plan, start: BotFile | None, resumed: BotFile | None) -> None:
        self._ruleset, self._plan = ruleset, plan
        self._earlier = start.runs if start else ()
        self._earlier_games = sum(earlier.games for earlier in self._earlier)
        run = resumed.runs[-1] if resumed else Run(plan=plan, games=0, seconds=0, curve=())
        self.games, self._seconds, self._curve = run.games, run.seconds or 0, list(run.curve)
        self._totals: list[int] = []
        self._error = run.error
        self._variances: deque[float] = deque(maxlen=_POINTS // 2)  # of the curve's latest points
        self._recent: deque[int] = deque(maxlen=500)
        self._seed = (int(plan.seed < 0), abs(plan.seed), self._earlier_games)
        random = np.random.default_rng((*self._seed, 0, self.games))
        source = resumed or start
        unit = source.unit if source else self._unit()
        self._inputs = inputs = inputs_of(ruleset, unit)
        network = Network.from_file(source, inputs.names) if source else fresh_network(len(inputs.names), unit, random)
        self._learner = Learner(network, inputs, random, is_new=start is None)

    def _unit(self) -> int:
        """It comes from a few greedy games, so that a ruleset's points may be of any size."""
        blind = Network((len(inputs_of(self._ruleset).names), 1), 1)
        totals = play_batch(Batch(self._ruleset, blind, self._plan.players, _TRIAL, 0, (0,))).totals
        return max(round(max(map(abs, totals), default=0) / 4), 1)

    @property
    def done(self) -> float:
        """The share of the budget that is spent."""
        plan = self._plan
        return min(self.games / plan.games if plan.games else self._seconds / (60 * (plan.minutes or 1)), 1)

    @property
    def mean(self) -> float | None:
        """The mean total of the latest games."""
        return fmean(self._recent) if self._recent else None

    def steps(self, executor: Executor | None) -> Generator[None, None, None]:
        """Train until the budget is spent, and pause after each batch."""
        playing: deque[tuple[int, Callable[[], Played], Future[Played] | None]] = deque()
        handed_out, began = self.games, monotonic() - self._seconds
        try:
            while self.done < 1:
                # Early on the network changes fast, so fewer batches are played by an old one.
                while len(playing) < min(2 + handed_out // 1000, _AHEAD) and (batch := self._batch(handed_out)).games:
                    future = executor.submit(play_batch, batch) if executor else None
                    playing.append((batch.games, future.result if future else partial(play_batch, batch), future))
                    handed_out += batch.games
                games, result, _ = playing[0]
                played = result()
                playing.popleft()
                self._learner.learn(played, self._pace(), self._earlier_games + self.games)
                self.games, self._seconds = self.games + games, monotonic() - began
                self._note(played.totals)
                yield
        finally:
            for _, _, future in playing:
                if future:
                    future.cancel()

    def _pace(self) -> float:
        """It falls over a run, and stays low while a trained bot has seen few new games, to keep what it knows."""
        news = (self.games + _BATCH) / (self._earlier_games + self.games + _BATCH)
        return math.sqrt(news) * (1 - 0.99 * self.done)

    def _batch(self, first: int) -> Batch:
        plan, network = self._plan, self._learner.average.copy()
        games = min(_BATCH, plan.games - first) if plan.games else _BATCH
        exploration = max(1 - self.done / _EXPLORING, 0) / (2 if self._earlier else 1)
        return Batch(self._ruleset, network, plan.players, games, exploration, (*self._seed, 1, first))

    def _note(self, totals: list[int]) -> None:
        self._totals += totals
        self._recent += totals
        if self._totals and self.done * _POINTS >= len(self._curve) + 1:
            self._curve.append(CurvePoint(self.games, round(fmean(self._totals), 1)))
            self._variances.append(pvariance(self._totals) / len(self._totals))
            self._totals, self._error = [], round(math.sqrt(fmean(self._variances)), 2)

    def file(self) -> BotFile:
        """The bot as it now stands."""
        network, names = self._learner.average, tuple(self._inputs.names)
        seconds = None if self._plan.games else round(self._seconds, 1)
        numbers = network.stored()
        run = Run(plan=self._plan, games=self.games, seconds=seconds, curve=tuple(self._curve), error=self._error)
        return BotFile(
            ruleset=self._ruleset.name,
            rules=fingerprint(self._ruleset),
            runs=(*self._earlier, run),
            unit=network.unit,
            inputs=names,
            layers=network.sizes[1:-1],
            checksum=checksum(names, numbers),
            weights=base64.b64encode(numbers).decode(),
        )
