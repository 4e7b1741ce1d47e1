"""Improves a network by TD(lambda) on replayed games."""

import math

import numpy as np

from ..features.inputs import Inputs
from ..network import LEAK, Array, Network
from .batches import BatchResult, Trajectory
from .openings import Openings
from .optimizer import Optimizer

_HIDDEN_LAYERS = (192, 64)

_LEARNING_RATE = 3.3e-3
_GAMES_TO_HALVE_RATE = 3000  # the dice's noise must average out

# Lambda starts at the sum of these two, and falls to the first: a young network learns more from real outcomes.
_FINAL_LAMBDA = 0.4
_EARLY_EXTRA_LAMBDA = 0.5
_GAMES_TO_HALVE_EXTRA_LAMBDA = 7000
_HORIZON = 64  # how many later choices count towards a position's error
_LEAST_WEIGHT = 1e-3  # a later error that would count for less is left out

_WEIGHT_DECAY = 0.02

# Where players mark shapes of their choice, no two sheets are alike, and a young network would learn each game's luck
# by heart. So its weights are held small, it learns from all its games, and lambda is low from the start.
_EARLY_EXTRA_DECAY_WITH_SHAPES = 2.0
_GAMES_TO_HALVE_EXTRA_DECAY = 600

_ROWS_PER_STEP = 720
_SEARCHED_PER_STEP = 4000  # positions looked at in play, so that learning takes a fixed share of the time

# How often a position is learned from. A young network needs more, or its first plan sets before it knows any other.
_FEWEST_REPLAYS = 4
_EARLY_EXTRA_REPLAYS = 12
_GAMES_TO_HALVE_EXTRA_REPLAYS = 4000
_MOST_REPLAYS = 30

# The replay buffer starts with room for a few trajectories, and grows with those that were seen.
_FIRST_BUFFER_SIZE = 64
_SEEN_PER_BUFFER_PLACE = 5
_LARGEST_BUFFER_SIZE = 4000

# The share of the way by which the average follows the network after each batch
_GAMES_TO_HALVE_SHARE = 2000
_LEAST_SHARE = 0.04


def fresh_network(input_count: int, unit: float, random: np.random.Generator) -> Network:
    """A network that expects no more points anywhere, and so plays like `greedy`."""
    network = Network((input_count, *_HIDDEN_LAYERS, 1), unit)
    for layer in network.layers[:-1]:
        deviation = len(layer.matrix) ** -0.5
        layer.matrix[:] = random.normal(0, deviation, layer.matrix.shape)
    return network


class Learner:
    """Trains a network. `average` is its running mean, which has less of the last steps' noise, and is the one to play.

    A new network also learns to foresee each part of the score. That plays no part in its moves, but shapes its hidden
    layers sooner than the total alone does.
    """

    def __init__(self, network: Network, inputs: Inputs, random: np.random.Generator, *, is_new: bool) -> None:
        self.average = network
        self._random = random
        self._scales = np.array(inputs.scales, np.float32)
        self._score_inputs = inputs.score_inputs if is_new else []
        self._area_inputs = inputs.score_inputs[: len(inputs.program.areas)]
        self._output_count = 1 + len(self._score_inputs)  # the total, and then each part of the score
        self._network = Network((*network.sizes[:-1], self._output_count), network.unit)
        for shared, given in zip(self._weights_shared_with_average(), network.layers, strict=True):
            shared[:] = given.block
        self._optimizers = [Optimizer(layer.block) for layer in self._network.layers]
        self._openings = Openings(self._scales)
        self._has_shapes = any(way.size is not None for area in inputs.program.areas for way in area.ways)
        self._buffer: list[Trajectory] = []
        self._trajectories_seen = 0
        self._rows_seen = 0

    def learn(self, result: BatchResult, rate_factor: float, balance: float, games_before: int) -> None:
        """Learn from a batch of games, and from earlier ones.

        `rate_factor` scales the learning rate, and `balance` is the share of `premium_for_balance` that counts.
        """
        new_rows = sum(len(trajectory.rows) for trajectory in result.trajectories)
        self._remember(result.trajectories, new_rows)
        self._openings.add(result.typical_games)

        td_lambda = _FINAL_LAMBDA
        weight_decay = _WEIGHT_DECAY
        if self._has_shapes:
            weight_decay += _EARLY_EXTRA_DECAY_WITH_SHAPES / (1 + games_before / _GAMES_TO_HALVE_EXTRA_DECAY)
        else:
            td_lambda += _EARLY_EXTRA_LAMBDA / (1 + games_before / _GAMES_TO_HALVE_EXTRA_LAMBDA)
        rate = _LEARNING_RATE * rate_factor / (1 + games_before / _GAMES_TO_HALVE_RATE)
        for _ in range(_step_count(new_rows, result.positions_searched, games_before)):
            self._step(self._draw_trajectories(), td_lambda, rate, weight_decay, balance)

        share = max(1 / (1 + games_before / _GAMES_TO_HALVE_SHARE), _LEAST_SHARE)
        for layer, learned in zip(self.average.layers, self._weights_shared_with_average(), strict=True):
            layer.block[:] += share * (learned - layer.block)

    def _weights_shared_with_average(self) -> list[Array]:
        """Views of the network's layers, without the outputs for the parts of the score."""
        *hidden, last = self._network.layers
        return [*(layer.block for layer in hidden), last.block[:, :1]]

    def _remember(self, trajectories: list[Trajectory], rows: int) -> None:
        """Add trajectories to the replay buffer, and drop the oldest."""
        self._trajectories_seen += len(trajectories)
        self._rows_seen += rows
        self._buffer += trajectories
        size = _LARGEST_BUFFER_SIZE
        if not self._has_shapes:
            size = min(size, _FIRST_BUFFER_SIZE + self._trajectories_seen // _SEEN_PER_BUFFER_PLACE)
        del self._buffer[:-size]

    def _draw_trajectories(self) -> list[Trajectory]:
        """Enough of the replay buffer for one step, at random."""
        wanted = math.ceil(_ROWS_PER_STEP * self._trajectories_seen / self._rows_seen)
        drawn = self._random.integers(len(self._buffer), size=min(wanted, len(self._buffer)))
        return [self._buffer[index] for index in drawn]

    def _step(
        self, trajectories: list[Trajectory], td_lambda: float, rate: float, weight_decay: float, balance: float
    ) -> None:
        """One step of gradient descent."""
        inputs = np.concatenate([trajectory.rows for trajectory in trajectories], dtype=np.float32)
        inputs *= self._scales
        final_rows = np.cumsum([len(trajectory.rows) for trajectory in trajectories]) - 1
        other_rows = np.delete(np.arange(len(inputs)), final_rows)

        gains = np.zeros((len(inputs), self._output_count), np.float32)
        gains[other_rows, 0] = np.concatenate([trajectory.gains for trajectory in trajectories])
        gains[:-1, 1:] = np.diff(inputs[:, self._score_inputs], axis=0)
        gains[final_rows - 1, 0] += balance * premium_for_balance(inputs[final_rows][:, self._area_inputs])

        openings = self._openings
        activations = self._network.forward(np.concatenate([inputs, openings.inputs]))
        estimates, opening_estimates = np.split(activations[-1], [len(inputs)])
        opening_errors = np.zeros_like(opening_estimates)
        opening_errors[:, 0] = openings.weights * (openings.mean_gains - opening_estimates[:, 0])
        errors = np.concatenate([td_errors(gains, estimates, final_rows, td_lambda), opening_errors])
        self._propagate_back(activations, errors / np.float32(-len(inputs)), rate, weight_decay)

    def _propagate_back(self, activations: list[Array], slopes: Array, rate: float, weight_decay: float) -> None:
        """Change each layer, given the slopes of the loss at the network's outputs."""
        for index in reversed(range(1, len(self._optimizers))):
            slopes_before = np.dot(slopes, self._network.layers[index].matrix.T)
            slopes_before *= np.maximum(activations[index] > 0, np.float32(LEAK))  # the slope of leaky ReLU
            self._optimizers[index].step(activations[index], slopes, rate, weight_decay)
            slopes = slopes_before
        self._optimizers[0].step(activations[0], slopes, rate, weight_decay)


def premium_for_balance(area_points: Array) -> Array:
    """What some finished sheets seem to be worth on top: their lowest area, once for each of the other areas.

    Without it, a new network drops the areas that it happens to play badly at first, and so never learns them.
    """
    other_areas = area_points.shape[1] - 1
    premium: Array = other_areas * area_points.min(axis=1)
    return premium


def _step_count(new_rows: int, positions_searched: int, games_before: int) -> int:
    """How many steps to make after a batch of games."""
    fewest_replays = _FEWEST_REPLAYS + _EARLY_EXTRA_REPLAYS / (1 + games_before / _GAMES_TO_HALVE_EXTRA_REPLAYS)
    fewest = fewest_replays * new_rows / _ROWS_PER_STEP
    most = _MOST_REPLAYS * new_rows / _ROWS_PER_STEP
    wanted = positions_searched / _SEARCHED_PER_STEP
    return math.ceil(min(max(wanted, fewest), most))


def td_errors(gains: Array, estimates: Array, final_rows: np.ndarray, td_lambda: float) -> Array:
    """How far each estimate of what is to come lies below its lambda-return.

    `gains` are those on the way to the next row, and `final_rows` are the rows that end a game.
    """
    estimates[final_rows] = 0
    next_estimates = np.roll(estimates, -1, axis=0)
    errors: Array = gains + next_estimates - estimates
    errors[final_rows] = 0
    weights = np.full((len(errors), 1), td_lambda, np.float32)  # of the error that lies `distance` rows ahead
    weights[final_rows] = 0
    distance = 1
    while distance < _HORIZON and td_lambda**distance > _LEAST_WEIGHT:  # each pass doubles how far the sums reach
        errors[:-distance] += weights[:-distance] * errors[distance:]
        weights[:-distance] *= weights[distance:]
        distance *= 2
    return errors
