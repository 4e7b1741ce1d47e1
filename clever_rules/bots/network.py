"""The value network: from a position's inputs to the points that the player will still gain."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from .botfile import BotFile, weight_count
from .inputs import Inputs

Floats = NDArray[np.float32]
Rows = NDArray[np.int8]

LEAK = np.float32(0.1)  # the slope below zero between layers; part of the bot file's format
_STORED = "<f2"


class Network:
    """Dense layers with leaky ReLU between them. Each matrix and bias is a view into `weights`."""

    def __init__(self, sizes: tuple[int, ...], unit: float, weights: Floats | None = None) -> None:
        self.sizes, self.unit = sizes, unit
        self.weights = np.zeros(weight_count(sizes), np.float32) if weights is None else weights
        self.layers: list[tuple[Floats, Floats]] = []
        start = 0
        for before, after in pairwise(sizes):
            block = self.weights[start : start + (before + 1) * after].reshape(before + 1, after)
            self.layers.append((block[:-1], block[-1]))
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

    def forward(self, values: Floats) -> list[Floats]:
        """What goes into each layer, and then the output."""
        passed = [values]
        for index, (matrix, bias) in enumerate(self.layers, 1):
            values = values @ matrix
            values += bias
            passed.append(np.maximum(values, LEAK * values, out=values) if index < len(self.layers) else values[:, 0])
        return passed


class Reader:
    """Turns the rows of some `Inputs` into the network's values."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self._scaled = [index for index, scale in enumerate(inputs.scales) if scale != 1]
        self._scales = np.array(inputs.scales, np.float32)[self._scaled]

    def stack(self, rows: list[bytes]) -> Rows:
        return np.frombuffer(b"".join(rows), np.int8).reshape(len(rows), self.inputs.width)

    def scores(self, rows: Rows) -> Floats:
        """For each row, the total and then its parts."""
        return np.ascontiguousarray(rows[:, self.inputs.small :]).view(np.float32)

    def values(self, rows: Rows, unit: float) -> tuple[Floats, Floats]:
        """The network's inputs, and the totals so far."""
        small, scores = self.inputs.small, self.scores(rows)
        values = np.empty((len(rows), len(self.inputs.names)), np.float32)
        values[:, :small] = rows[:, :small]
        if self._scaled:
            values[:, self._scaled] *= self._scales
        parts = scores[:, 1:] / unit
        areas = parts[:, : self.inputs.areas]
        lowest = areas.min(axis=1, keepdims=True)
        values[:, small:] = np.concatenate([parts, np.minimum(2 * (areas - lowest), 1), 2 * lowest], axis=1)
        return values, scores[:, 0]

    def estimates(self, network: Network, rows: Rows, goes_on: Sequence[bool]) -> Floats:
        """The final total that each row leads to. Where the game is over, that is known."""
        values, totals = self.values(rows, network.unit)
        to_come: Floats = network.forward(values)[-1] * network.unit * np.array(goes_on, np.float32)
        return totals + to_come


class _OneThread:
    """Keeps BLAS to one thread while any bot works. These matrices are small, and the other cores play other games."""

    def __init__(self) -> None:
        self._lock, self._users = Lock(), 0
        self._limit: Any = None

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._limit = _controller().limit(limits=1, user_api="blas")
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._limit.restore_original_limits()


_controller = cache(ThreadpoolController)
one_thread = _OneThread()
