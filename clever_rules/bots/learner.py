"""Improves a network by TD(lambda) on replayed games, with Adam."""

import math

import numpy as np

from .network import LEAK, Floats, Network, Reader
from .selfplay import Trail

_LAYERS = (192, 64)
_RATE = 6e-4
_WEIGHT_DECAY = 0.1
_WARM_UP = 100  # steps
_REPLAYS = 12  # how often a trail is learned from, on average
_TRAILS_A_STEP = 6
_KEPT = 8000  # the most trails in the replay buffer
_HORIZON = 64  # how many later choices count towards a position's error


def fresh_network(inputs: int, unit: float, random: np.random.Generator) -> Network:
    """A network that expects no more points anywhere, and so plays like `greedy`."""
    network = Network((inputs, *_LAYERS, 1), unit)
    for matrix, _ in network.layers[:-1]:
        matrix[:] = random.normal(0, len(matrix) ** -0.5, matrix.shape)
    return network


class Learner:
    """`average` follows the network at a distance. It has less of the last steps' noise, and so is the one to play."""

    def __init__(self, network: Network, reader: Reader, random: np.random.Generator) -> None:
        self.average = network.copy()
        self._network, self._reader, self._random = network, reader, random
        self._gradient = Network(network.sizes, network.unit)
        self._mean, self._square = np.zeros_like(network.weights), np.zeros_like(network.weights)
        # Hidden layers learn as if their inputs had a mean of zero. Otherwise each step shifts a unit for all positions
        # at once, and most units soon fall silent for good.
        self._centers = [np.zeros(size, np.float32) for size in network.sizes[:-2]]
        self._trails: list[Trail] = []
        self._seen = self._steps = 0

    def learn(self, trails: list[Trail], pace: float, experience: int) -> None:
        """Take in new trails. `pace` scales the learning rate, and `experience` counts the network's games so far."""
        decay = 0.7 + 0.2 / (1 + experience / 10_000)  # lambda: a young network learns more from real outcomes
        self._seen += len(trails)
        self._trails += trails
        del self._trails[: -min(_KEPT, 200 + self._seen // 4)]
        for _ in range(math.ceil(len(trails) * _REPLAYS / _TRAILS_A_STEP)):
            drawn = self._random.integers(len(self._trails), size=_TRAILS_A_STEP)
            self._find_gradient([self._trails[index] for index in drawn], decay)
            self._descend(_RATE * pace)
        self.average.weights += max(1 / (1 + experience / 400), 0.05) * (self._network.weights - self.average.weights)
        for moment in (self._mean, self._square, self._network.weights):
            moment[np.abs(moment) < 1e-20] = 0  # or they fade into subnormal numbers, which are very slow

    def _find_gradient(self, trails: list[Trail], decay: float) -> None:
        network = self._network
        values, totals = self._reader.values(np.concatenate([trail.rows for trail in trails]), network.unit)
        passed = network.forward(values)
        errors = td_errors(trails, totals + passed[-1] * network.unit, decay) / network.unit
        slope = (-errors / len(errors))[:, None]
        for index in reversed(range(len(network.layers))):
            matrix, bias = self._gradient.layers[index]
            np.matmul(passed[index].T, slope, out=matrix)
            slope.sum(axis=0, out=bias)
            if index < len(self._centers):
                center = self._centers[index]
                center += max(1 / (self._steps + 1), 0.01) * (passed[index][::4].mean(axis=0) - center)
                matrix -= center[:, None] * bias
            if index:
                slope = np.dot(slope, network.layers[index][0].T)
                slope *= np.maximum(passed[index] > 0, LEAK)

    def _descend(self, rate: float) -> None:
        """One step of Adam, in place, since it costs about as much as the gradient."""
        self._steps += 1
        gradient, weights = self._gradient.weights, self._network.weights
        rate *= min(self._steps / _WARM_UP, 1)
        self._mean *= 0.9
        self._mean += gradient
        self._square *= 0.998
        self._square += np.square(gradient, out=gradient)
        step = np.sqrt(self._square, out=gradient)
        step += 1e-6
        np.divide(self._mean, step, out=step)
        step *= rate * 0.1 * math.sqrt((1 - 0.998**self._steps) / 0.002)
        for center, (matrix, bias) in zip(self._centers, self._gradient.layers, strict=False):
            bias -= center @ matrix
        weights *= 1 - rate * _WEIGHT_DECAY
        weights -= step


def td_errors(trails: list[Trail], estimates: Floats, decay: float) -> Floats:
    """How far each estimate lies below its lambda-return.

    A choice's regret is added back, so that the network learns the worth of its best play even while it explores.
    """
    following = np.roll(estimates + np.concatenate([trail.regrets for trail in trails]), -1)
    ends = np.cumsum([len(trail.rows) for trail in trails]) - 1
    following[ends] = [trail.total for trail in trails]
    errors: Floats = following - estimates
    carried = np.full(len(errors), decay, np.float32)
    carried[ends] = 0
    reach = 1
    while reach < _HORIZON:  # each pass doubles how far ahead the sums reach
        errors[:-reach] += carried[:-reach] * errors[reach:]
        carried[:-reach] *= carried[reach:]
        reach *= 2
    return errors
