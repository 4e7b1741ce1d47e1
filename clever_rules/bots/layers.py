# cython: language_level=3, boundscheck=False, initializedcheck=False, nonecheck=False
"""Runs the network on rows that differ little from one to the next, as the positions of one search do.

The first layer keeps its sums, and adds only the weights of the inputs that have changed. Bounds are not checked here,
so that the C compiler can use vector instructions: every index follows from the sizes that `Layers` allocates.
"""

from typing import Any

import numpy as np

from ..compiled import IS_COMPILED
from ..engine.door import Floats, Longs, Shorts, Single, view
from .gauges import Reader, packed_size
from .network import LEAK

_CHUNK = 20  # rows; BLAS keeps products of this size to one thread


class Layers:
    """Collects rows, and works out for each the points still to come."""

    network: Any
    scales: Any
    count: int
    done: int  # how many rows have their result
    size: int  # of a packed row
    rows: Any
    inputs: Shorts
    packed: Longs
    results: Floats
    # The first layer
    width: int
    weights: Floats
    sums: Floats
    changes: Floats  # of the inputs that differ from the row before
    changed: Longs  # where their weights start
    # All layers, one after the other
    matrices: list[Any]
    starts: list[int]  # how many units come before each
    bias: Floats
    output: Floats  # for a chunk of rows
    chunks: list[list[Any]]  # the same, as a matrix for each layer and number of rows

    def __init__(self, network: Any, scales: Any) -> None:
        scales = np.array(scales, np.float32)
        self.network, self.scales, self.size = network, scales, packed_size(len(scales))
        self.rows = np.zeros((0, 4 * self.size), np.int16)
        self.results = view(bytearray(4), "f")
        self.count = self.done = 0
        _make_room(self, 256)
        sizes, layers = network.sizes[1:], network.layers
        self.width = sizes[0]
        self.weights = view(np.ascontiguousarray(layers[0][0] * scales[:, None], np.float32), "f")
        self.sums = view(np.zeros(self.width, np.float32), "f")
        self.changes = view(np.zeros(4 * self.size + 4, np.float32), "f")
        self.changed = view(np.zeros(4 * self.size + 4, np.int64), "q")
        self.matrices = [matrix for matrix, _ in layers]
        self.bias = view(np.concatenate([bias for _, bias in layers]), "f")
        outputs = np.zeros(_CHUNK * sum(sizes), np.float32)
        self.output, self.starts, self.chunks = view(outputs, "f"), [0], []
        for size in sizes:
            start = self.starts[len(self.starts) - 1]
            block = outputs[_CHUNK * start : _CHUNK * (start + size)].reshape(_CHUNK, size)
            self.chunks.append([block[:count] for count in range(_CHUNK + 1)])
            self.starts.append(start + size)
        clear(self)


def _make_room(n: Layers, count: int) -> None:
    rows, results = np.zeros((count, 4 * n.size), np.int16), np.zeros(count, np.float32)
    rows[: n.count], results[: n.done] = n.rows[: n.count], np.asarray(n.results)[: n.done]
    n.rows, n.inputs, n.packed, n.results = rows, view(rows, "h"), view(rows, "q"), view(results, "f")


def clear(n: Layers) -> None:
    """Forget the rows, so that no rounding error is carried on. Row 0 stays empty, as the one before the first."""
    n.count = n.done = 1
    for index in range(n.width):
        n.sums[index] = n.bias[index]


def add(n: Layers, reader: Reader) -> int:
    """Take in the row of a reader of the same inputs. Returns its index."""
    if n.count == len(n.results):
        _make_room(n, 2 * n.count)
    start, size = n.count * n.size, n.size
    for index in range(size):
        n.packed[start + index] = reader.packed_row[index]
    n.count += 1
    return n.count - 1


def run(n: Layers) -> None:
    """Give the new rows their `results`, in the network's units."""
    if not IS_COMPILED:  # then whole products are far quicker than any loop
        values = n.rows[n.done : n.count, : len(n.scales)] * n.scales
        np.asarray(n.results)[n.done : n.count] = n.network.forward(values)[len(n.matrices)][:, 0]
        n.done = n.count
    last = len(n.matrices) - 1
    leak: Single = LEAK
    while n.done < n.count:
        count = min(n.count - n.done, _CHUNK)
        for row in range(count):
            _update(n, n.done + row)
            _activate(n, row * n.width, leak if last else 1)
        for layer in range(1, last + 1):
            n.chunks[layer - 1][count].dot(n.matrices[layer], n.chunks[layer][count])
            _finish(n, n.starts[layer], n.starts[layer + 1] - n.starts[layer], count, leak if layer < last else 1)
        start = _CHUNK * n.starts[last]
        for row in range(count):
            n.results[n.done + row] = n.output[start + row]
        n.done += count


def _update(n: Layers, row: int) -> None:
    """Bring the sums from the row before to this one, four inputs at a time."""
    size, width, count = n.size, n.width, 0
    for place in range(row * size, (row + 1) * size):
        if n.packed[place] != n.packed[place - size]:
            for index in range(4 * place, 4 * place + 4):
                change: int = n.inputs[index] - n.inputs[index - 4 * size]
                n.changes[count], n.changed[count] = change, (index - 4 * row * size) * width
                count += change != 0
    for index in range(count, count + 4):
        n.changes[index], n.changed[index] = 0, 0
    sums, weights = n.sums, n.weights
    for index in range(0, count, 4):
        a, b, c, d = n.changed[index], n.changed[index + 1], n.changed[index + 2], n.changed[index + 3]
        w, x, y, z = n.changes[index], n.changes[index + 1], n.changes[index + 2], n.changes[index + 3]
        for unit in range(width):
            sums[unit] += w * weights[a + unit] + x * weights[b + unit] + y * weights[c + unit] + z * weights[d + unit]


def _activate(n: Layers, start: int, leak: Single) -> None:
    for unit in range(n.width):
        value: Single = n.sums[unit]
        n.output[start + unit] = max(value, leak * value)


def _finish(n: Layers, first: int, width: int, count: int, leak: Single) -> None:
    """Add a later layer's biases to its products, and activate them."""
    output, bias = n.output, n.bias
    for row in range(count):
        start = _CHUNK * first + row * width
        for unit in range(width):
            value: Single = output[start + unit] + bias[first + unit]
            output[start + unit] = max(value, leak * value)
