"""The value network: from a position's inputs to the points that the player will still gain."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .botfile import BotFile, weight_count

Array = NDArray[np.float32]

LEAK = 0.1  # the slope below zero between layers; part of the bot file's format
_STORED = "<f2"


class Network:
    """Dense layers with leaky ReLU between them. A layer's block is its matrix and then its biases, in `weights`."""

    def __init__(self, sizes: tuple[int, ...], unit: float, weights: Array | None = None) -> None:
        self.sizes, self.unit = sizes, unit
        self.weights = np.zeros(weight_count(sizes), np.float32) if weights is None else weights
        self.layers: list[tuple[Array, Array]] = []
        self.blocks: list[Array] = []
        start = 0
        for before, after in pairwise(sizes):
            block = self.weights[start : start + (before + 1) * after].reshape(before + 1, after)
            self.layers.append((block[:-1], block[-1]))
            self.blocks.append(block)
            start += block.size

    @classmethod
    def from_file(cls, file: BotFile, names: Sequence[str]) -> "Network":
        """A file's network for some inputs. Those that the file does not know count for nothing."""
        stored = cls(file.sizes, file.unit, np.frombuffer(file.numbers(), _STORED).astype(np.float32))
        network, first = cls((len(names), *file.sizes[1:]), file.unit), stored.layers[0][0]
        known = dict(zip(file.inputs, first, strict=True))
        for name, row in zip(names, network.layers[0][0], strict=True):
            row[:] = known.get(name, 0)
        network.weights[network.layers[0][0].size :] = stored.weights[first.size :]
        return network

    def stored(self) -> bytes:
        return self.weights.astype(_STORED).tobytes()

    def copy(self) -> "Network":
        return Network(self.sizes, self.unit, self.weights.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.sizes, self.unit, self.weights)

    def forward(self, values: Array) -> list[Array]:
        """What goes into each layer, and then the output."""
        passed = [values]
        for index, (matrix, bias) in enumerate(self.layers, 1):
            values = values @ matrix
            values += bias
            passed.append(np.maximum(values, LEAK * values, out=values) if index < len(self.layers) else values)
        return passed
