"""Adam, along the principal axes of a layer's inputs.

The inputs go together closely, since marks only grow with time. Plain Adam learns their common trend quickly, and the
differences between them, which decide between moves, only slowly.
"""

import math

import numpy as np

from ..network import Array

_MOMENTUM = 0.9
_MEMORY = 0.99  # of the gradient's squares
_DAMPING = 0.15  # keeps axes along which little happens from amplifying noise
_WEIGHT_DECAY = 0.02
_WARM_UP = 20  # steps
_SAMPLING = 4  # the steps between two looks at how the inputs vary
_EARLY_TURNS, _TURNING = (1, 9, 25, 60), 200  # the steps at which the axes are worked out anew
_WIDEST = 1500  # inputs; for more, working out the axes takes too long


class Optimizer:
    """Changes one layer in place. `layer` has a row for each input, and then the biases."""

    def __init__(self, layer: Array) -> None:
        size = len(layer) - 1
        self._layer, self._steps = layer, 0
        self._gradient, self._turned = np.zeros_like(layer), np.zeros_like(layer)
        self._mean, self._square = np.zeros_like(layer), np.zeros_like(layer)
        # The layer learns as if its inputs had a mean of zero. Otherwise each step shifts a unit for all positions at
        # once, and most units soon fall silent for good.
        self._center = np.zeros(size, np.float32)
        self._axes = np.eye(size, dtype=np.float32) if size <= _WIDEST else None
        self._covariance = np.zeros((size, size) if size <= _WIDEST else 0, np.float32)

    def step(self, inputs: Array, slopes: Array, rate: float) -> None:
        """Descend, given the layer's inputs and the slope of the loss at its outputs, with a row for each position."""
        self._steps += 1
        self._watch(inputs)
        gradient = self._gradient
        np.matmul(inputs.T, slopes, out=gradient[:-1])
        slopes.sum(axis=0, out=gradient[-1])
        gradient[:-1] -= self._center[:, None] * gradient[-1]
        along = self._along(None if self._axes is None else self._axes.T, gradient, self._turned)
        self._mean *= _MOMENTUM
        self._mean += along
        self._square *= _MEMORY
        self._square += np.square(along, out=along)
        np.add(self._square, _DAMPING * self._square[:-1].mean(axis=0) + 1e-12, out=along)
        np.divide(self._mean, np.sqrt(along, out=along), out=along)
        rate *= min(self._steps / _WARM_UP, 1)
        along *= rate * (1 - _MOMENTUM) * math.sqrt((1 - _MEMORY**self._steps) / (1 - _MEMORY))
        change = self._along(self._axes, along, gradient)
        change[-1] -= self._center @ change[:-1]
        self._layer *= 1 - rate * _WEIGHT_DECAY
        self._layer -= change

    @staticmethod
    def _along(axes: Array | None, values: Array, out: Array) -> Array:
        if axes is None:
            return values
        np.matmul(axes, values[:-1], out=out[:-1])
        out[-1] = values[-1]
        return out

    def _watch(self, inputs: Array) -> None:
        steps = self._steps
        if steps % _SAMPLING == 1:
            sample, share = inputs[::2], _SAMPLING / (steps + _SAMPLING - 1)
            self._center += max(share, 0.06) * (sample.mean(axis=0) - self._center)
            if self._axes is not None:
                sample = sample - self._center
                self._covariance += max(share, 0.03) * (sample.T @ sample / len(sample) - self._covariance)
        if steps in _EARLY_TURNS or steps % _TURNING == 0:
            for values in (self._mean, self._square, self._covariance, self._center, self._layer):
                values[np.abs(values) < 1e-15] = 0  # or they fade into subnormal numbers, which are very slow
            if self._axes is not None:
                axes = np.linalg.eigh(self._covariance)[1].astype(np.float32)
                axes[np.abs(axes) < 1e-7] = 0
                turn = axes.T @ self._axes
                self._axes, self._mean[:-1], self._square[:-1] = (
                    axes,
                    turn @ self._mean[:-1],
                    turn**2 @ self._square[:-1],
                )
