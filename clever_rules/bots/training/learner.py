"""Improves a network by TD(lambda) on replayed games."""

import math

import numpy as np

from ..inputs import Inputs
from ..network import LEAK, Array, Network
from .batches import Played, Trail
from .optimizer import Optimizer

_LAYERS = (192, 64)
_RATE = 3.3e-3
_SETTLING = 3000  # games, after which the learning rate has halved: the dice's noise must average out
_WORK_A_STEP = 4000  # positions looked at in play, so that learning takes a fixed share of the time
_REPLAYS = 3, 30  # how often a position is learned from, at least and at most
_ROWS_A_STEP = 720
_KEPT = 4000  # the most trails in the replay buffer
_HORIZON = 64  # how many later choices count towards a position's error


def fresh_network(inputs: int, unit: float, random: np.random.Generator) -> Network:
    """A network that expects no more points anywhere, and so plays like `greedy`."""
    network = Network((inputs, *_LAYERS, 1), unit)
    for matrix, _ in network.layers[:-1]:
        matrix[:] = random.normal(0, len(matrix) ** -0.5, matrix.shape)
    return network


class Learner:
    """`average` follows the network at a distance. It has less of the last steps' noise, and so is the one to play.

    A new network also learns to foresee each part of the score. That plays no part in its moves, but shapes its hidden
    layers sooner than the total alone does.
    """

    def __init__(self, network: Network, inputs: Inputs, random: np.random.Generator, *, is_new: bool) -> None:
        self.average, self._random = network, random
        self._scales = np.array(inputs.scales, np.float32)
        self._parts = inputs.parts if is_new else []
        self._network = Network((*network.sizes[:-1], 1 + len(self._parts)), network.unit)
        for own, given in zip(self._network.blocks, network.blocks, strict=True):
            own[:, : given.shape[1]] = given
        self._optimizers = [Optimizer(block) for block in self._network.blocks]
        self._trails: list[Trail] = []
        self._seen = self._rows = 0

    def learn(self, played: Played, pace: float, experience: int) -> None:
        """Take in some games' trails. `pace` scales the learning rate, and `experience` counts the games before."""
        trails, rows = played.trails, sum(len(trail.rows) for trail in played.trails)
        if not trails:
            return
        decay = 0.4 + 0.5 / (1 + experience / 7000)  # lambda: a young network learns more from real outcomes
        self._seen += len(trails)
        self._rows += rows
        self._trails += trails
        del self._trails[: -min(_KEPT, 64 + self._seen // 5)]
        count = min(math.ceil(_ROWS_A_STEP * self._seen / self._rows), len(self._trails))
        fewest, most = (replays * rows / _ROWS_A_STEP for replays in _REPLAYS)
        rate = _RATE * pace / (1 + experience / _SETTLING)
        for _ in range(math.ceil(min(max(played.work / _WORK_A_STEP, fewest), most))):
            drawn = self._random.integers(len(self._trails), size=count)
            self._step([self._trails[index] for index in drawn], decay, rate)
        share = max(1 / (1 + experience / 2000), 0.04)
        for average, own in zip(self.average.blocks, self._network.blocks, strict=True):
            average += share * (own[:, : average.shape[1]] - average)

    def _step(self, trails: list[Trail], decay: float, rate: float) -> None:
        values = np.concatenate([trail.rows for trail in trails], dtype=np.float32)
        values *= self._scales
        ends = np.cumsum([len(trail.rows) for trail in trails]) - 1
        gains = np.zeros((len(values), 1 + len(self._parts)), np.float32)
        gains[np.delete(np.arange(len(values)), ends), 0] = np.concatenate([trail.gains for trail in trails])
        gains[:-1, 1:] = np.diff(values[:, self._parts], axis=0)
        passed = self._network.forward(values)
        slopes = td_errors(gains, passed[-1], ends, decay) / np.float32(-len(values))
        for index in reversed(range(len(self._optimizers))):
            own = slopes
            if index:
                slopes = np.dot(own, self._network.layers[index][0].T)
                slopes *= np.maximum(passed[index] > 0, np.float32(LEAK))
            self._optimizers[index].step(passed[index], own, rate)


def td_errors(gains: Array, estimates: Array, ends: np.ndarray, decay: float) -> Array:
    """How far each estimate of what is to come lies below its lambda-return.

    `gains` are those on the way to the next row, and `ends` are the rows that end a game.
    """
    estimates[ends] = 0
    errors: Array = gains + np.roll(estimates, -1, axis=0) - estimates
    carried = np.full((len(errors), 1), decay, np.float32)
    errors[ends] = carried[ends] = 0
    reach = 1
    while reach < _HORIZON and decay**reach > 1e-3:  # each pass doubles how far ahead the sums reach
        errors[:-reach] += carried[:-reach] * errors[reach:]
        carried[:-reach] *= carried[reach:]
        reach *= 2
    return errors
