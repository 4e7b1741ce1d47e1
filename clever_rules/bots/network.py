"""The value network: from a position's inputs to the points that the player will still gain."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .botfile import BotFile, weight_count

Array = NDArray[np.float32]

LEAK = 0.1  # the slope below zero between layers; part of the bot file's format
_STORED_TYPE = "<f2"  # little-endian 16-bit floats


class Layer(NamedTuple):
    """Views of one layer's weights. `block` holds them all: a row of `matrix` for each input, and then `biases`."""

    block: Array
    matrix: Array
    biases: Array


class Network:
    """Dense layers with leaky ReLU between them. All layers are views of the one array `weights`.

    `sizes` counts the inputs, the units of each hidden layer and the outputs. `unit` is the points that count as 1.
    """

    def __init__(self, sizes: tuple[int, ...], unit: float, weights: Array | None = None) -> None:
        self.sizes = sizes
        self.unit = unit
        self.weights = np.zeros(weight_count(sizes), np.float32) if weights is None else weights
        self.layers: list[Layer] = []
        start = 0
        for inputs, outputs in pairwise(sizes):
            end = start + (inputs + 1) * outputs
            block = self.weights[start:end].reshape(inputs + 1, outputs)
            self.layers.append(Layer(block, matrix=block[:-1], biases=block[-1]))
            start = end

    @classmethod
    def from_file(cls, file: BotFile, input_names: Sequence[str]) -> "Network":
        """A file's network, rearranged for some inputs. Those that the file does not know count for nothing."""
        stored_weights = np.frombuffer(file.weight_bytes(), _STORED_TYPE).astype(np.float32)
        stored_matrix = cls(file.sizes, file.unit, stored_weights).layers[0].matrix
        stored_rows = dict(zip(file.inputs, stored_matrix, strict=True))

        network = cls((len(input_names), *file.layers, 1), file.unit)
        matrix = network.layers[0].matrix
        for name, row in zip(input_names, matrix, strict=True):
            row[:] = stored_rows.get(name, 0)
        network.weights[matrix.size :] = stored_weights[stored_matrix.size :]  # all else is as in the file
        return network

    def weight_bytes(self) -> bytes:
        """The weights as a bot file holds them."""
        return self.weights.astype(_STORED_TYPE).tobytes()

    def copy(self) -> "Network":
        return Network(self.sizes, self.unit, self.weights.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.sizes, self.unit, self.weights)

    def forward(self, values: Array) -> list[Array]:
        """Run the network on rows of inputs. Returns what goes into each layer, and then the output."""
        activations = [values]
        for layer in self.layers:
            values = values @ layer.matrix
            values += layer.biases
            if layer is not self.layers[-1]:
                np.maximum(values, LEAK * values, out=values)
            activations.append(values)
        return activations
