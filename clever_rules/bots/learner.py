"""Improves a network by TD(lambda) on replayed games, with Adam."""

import math
import os

import numpy as np

from .network import Floats, Network, Reader
from .selfplay import Trail

LAYERS = eval(os.environ.get("LAYERS", "(192, 64)"))
_LAMBDA = float(os.environ.get("LAM", 0.6))
_RATE = float(os.environ.get("RATE", 1e-3))
_REPLAYS = int(os.environ.get("REPLAYS", 6))  # how often a trail is learned from, on average
_TRAILS_A_STEP = int(os.environ.get("TRAILS", 12))
_KEPT = int(os.environ.get("KEPT", 8000))  # the most trails in the replay buffer
_DECAY = float(os.environ.get("DECAY", 0.02))
_WARM_UP = 100  # steps
_HORIZON = 16  # how many later choices count towards a position's error
_AVERAGING = 0.1  # how far the average moves towards the network with each batch


def fresh_network(inputs: int, unit: float, random: np.random.Generator) -> Network:
    """A network that expects no more points anywhere, and so plays like `greedy`."""
    network = Network((inputs, *LAYERS, 1), unit)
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
        self._trails: list[Trail] = []
        self._seen = self._steps = 0

    def learn(self, trails: list[Trail], pace: float) -> None:
        """Take in new trails. `pace` scales the learning rate."""
        self._seen += len(trails)
        self._trails += trails
        del self._trails[: -min(_KEPT, 200 + self._seen // 4)]
        for _ in range(math.ceil(len(trails) * _REPLAYS / _TRAILS_A_STEP)):
            drawn = self._random.integers(len(self._trails), size=_TRAILS_A_STEP)
            self._find_gradient([self._trails[index] for index in drawn])
            self._descend(_RATE * pace)
        self.average.weights += _AVERAGING * (self._network.weights - self.average.weights)
        for moment in (self._mean, self._square, self._network.weights):
            moment[np.abs(moment) < 1e-20] = 0  # or they fade into subnormal numbers, which are very slow

    def _find_gradient(self, trails: list[Trail]) -> None:
        network = self._network
        values, totals = self._reader.values(np.concatenate([trail.rows for trail in trails]), network.unit)
        passed = network.forward(values)
        errors = _errors(trails, totals + passed[-1] * network.unit) / network.unit
        slope = (-errors / len(errors))[:, None]
        for index in reversed(range(len(network.layers))):
            matrix, bias = self._gradient.layers[index]
            np.matmul(passed[index].T, slope, out=matrix)
            slope.sum(axis=0, out=bias)
            if index:
                slope = np.dot(slope, network.layers[index][0].T)
                slope *= passed[index] > 0

    def _descend(self, rate: float) -> None:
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
        weights *= 1 - rate * _DECAY
        weights -= step


def _errors(trails: list[Trail], estimates: Floats) -> Floats:
    """How far each estimate lies below its lambda-return.

    A choice's regret is added back, so that the network learns the worth of its best play even while it explores.
    """
    following = np.roll(estimates + np.concatenate([trail.regrets for trail in trails]), -1)
    ends = np.cumsum([len(trail.rows) for trail in trails]) - 1
    following[ends] = [trail.total for trail in trails]
    errors: Floats = following - estimates
    carried = np.full(len(errors), _LAMBDA, np.float32)
    carried[ends] = 0
    reach = 1
    while reach < _HORIZON:  # each pass doubles how far ahead the sums reach
        errors[:-reach] += carried[:-reach] * errors[reach:]
        carried[:-reach] *= carried[reach:]
        reach *= 2
    return errors
