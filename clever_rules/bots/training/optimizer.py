"""Adam, along the principal axes of a layer's inputs.

The inputs are closely correlated, since marks only grow with time. Plain Adam learns their common trend quickly, and
the differences between them, which decide between moves, only slowly.
"""

import math

import numpy as np

from ..network import Array

_MOMENTUM = 0.9  # Adam's beta 1
_SQUARES_MOMENTUM = 0.99  # Adam's beta 2
_DAMPING = 0.15  # keeps axes along which little happens from amplifying noise
_EPSILON = 1e-12
_WARM_UP_STEPS = 20

_STEPS_BETWEEN_SAMPLES = 4  # of the inputs, for their mean and covariance
_LEAST_SHARE_IN_CENTER = 0.06  # of the latest sample
_LEAST_SHARE_IN_COVARIANCE = 0.03

_EARLY_STEPS_WITH_NEW_AXES = (1, 9, 25, 60)
_STEPS_BETWEEN_NEW_AXES = 200
_MOST_INPUTS_FOR_AXES = 1500  # for more, working out the axes takes too long

# Smaller numbers are set to zero, or they fade into subnormal numbers, which are very slow.
_TINY = 1e-15
_TINY_IN_AXES = 1e-7


class Optimizer:
    """Changes one layer in place. `layer` has a row for each input, and then the biases.

    The gradient and its running means have the same shape, so `[:-1]` is always the matrix, and `[-1]` the biases.
    """

    def __init__(self, layer: Array) -> None:
        self._layer = layer
        self._steps = 0
        self._gradient = np.zeros_like(layer)
        self._scratch = np.zeros_like(layer)
        # Adam's running means, along the axes
        self._mean = np.zeros_like(layer)
        self._mean_square = np.zeros_like(layer)
        # The layer learns as if its inputs had a mean of zero. Otherwise each step shifts a unit for all positions at
        # once, and most units soon stay below zero for good.
        input_count = len(layer) - 1
        self._center = np.zeros(input_count, np.float32)
        self._axes: Array | None = None
        self._covariance: Array = np.zeros(0, np.float32)
        if input_count <= _MOST_INPUTS_FOR_AXES:
            self._axes = np.eye(input_count, dtype=np.float32)
            self._covariance = np.zeros((input_count, input_count), np.float32)

    def step(self, inputs: Array, slopes: Array, rate: float, weight_decay: float) -> None:
        """Descend, given the layer's inputs and the slope of the loss at its outputs, with a row for each position."""
        self._steps += 1
        if self._steps % _STEPS_BETWEEN_SAMPLES == 1:
            self._sample_inputs(inputs)
        if self._steps in _EARLY_STEPS_WITH_NEW_AXES or self._steps % _STEPS_BETWEEN_NEW_AXES == 0:
            self._zero_tiny_numbers()
            self._renew_axes()
        rate *= min(self._steps / _WARM_UP_STEPS, 1)

        gradient = self._centered_gradient(inputs, slopes)
        if self._axes is None:
            change = self._adam_change(gradient, rate)
        else:
            gradient_along_axes = _rotated(gradient, self._axes.T, out=self._scratch)
            change_along_axes = self._adam_change(gradient_along_axes, rate)
            change = _rotated(change_along_axes, self._axes, out=gradient)
        change[-1] -= self._center @ change[:-1]  # back from centered inputs to the true ones
        self._layer *= 1 - rate * weight_decay
        self._layer -= change

    def _centered_gradient(self, inputs: Array, slopes: Array) -> Array:
        gradient = self._gradient
        np.matmul(inputs.T, slopes, out=gradient[:-1])
        slopes.sum(axis=0, out=gradient[-1])
        gradient[:-1] -= self._center[:, None] * gradient[-1]
        return gradient

    def _adam_change(self, gradient: Array, rate: float) -> Array:
        """Update the running means, and return what to subtract. Each result is written over `gradient`, for speed."""
        self._mean *= _MOMENTUM
        self._mean += gradient
        self._mean_square *= _SQUARES_MOMENTUM
        self._mean_square += np.square(gradient, out=gradient)

        floor = _DAMPING * self._mean_square[:-1].mean(axis=0) + _EPSILON
        damped_square = np.add(self._mean_square, floor, out=gradient)
        spread = np.sqrt(damped_square, out=gradient)
        change: Array = np.divide(self._mean, spread, out=gradient)
        bias_correction = math.sqrt((1 - _SQUARES_MOMENTUM**self._steps) / (1 - _SQUARES_MOMENTUM))
        change *= rate * (1 - _MOMENTUM) * bias_correction
        return change

    def _sample_inputs(self, inputs: Array) -> None:
        """Move the running mean and covariance of the inputs towards those of every other row."""
        sample = inputs[::2]
        share = _STEPS_BETWEEN_SAMPLES / (self._steps + _STEPS_BETWEEN_SAMPLES - 1)
        self._center += max(share, _LEAST_SHARE_IN_CENTER) * (sample.mean(axis=0) - self._center)
        if self._axes is not None:
            centered = sample - self._center
            covariance = centered.T @ centered / len(centered)
            self._covariance += max(share, _LEAST_SHARE_IN_COVARIANCE) * (covariance - self._covariance)

    def _zero_tiny_numbers(self) -> None:
        for values in (self._mean, self._mean_square, self._covariance, self._center, self._layer):
            values[np.abs(values) < _TINY] = 0

    def _renew_axes(self) -> None:
        """Work out the principal axes anew, and carry the running means over to them."""
        if self._axes is None:
            return
        axes = np.linalg.eigh(self._covariance).eigenvectors.astype(np.float32)
        axes[np.abs(axes) < _TINY_IN_AXES] = 0
        old_to_new = axes.T @ self._axes
        self._axes = axes
        self._mean[:-1] = old_to_new @ self._mean[:-1]
        self._mean_square[:-1] = old_to_new**2 @ self._mean_square[:-1]


def _rotated(values: Array, rotation: Array, out: Array) -> Array:
    """Rotate the matrix of an array that is shaped like a layer. The biases stay as they are."""
    np.matmul(rotation, values[:-1], out=out[:-1])
    out[-1] = values[-1]
    return out
