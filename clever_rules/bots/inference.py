# cython: kernels
"""Runs the network on rows of inputs that differ little from one to the next, as the positions of one search do.

The first layer keeps its sums, and adds only the weights of the inputs that have changed. The private functions check
no bounds, so that the C compiler can use vector instructions: each index follows from the sizes that `Inference` sets.
"""

from typing import Any

import numpy as np

from ..compiled import IS_COMPILED
from ..engine.door import Floats, Longs, Shorts, Single, view
from .features.feature_codes import INPUTS_PER_WORD
from .features.feature_reader import FeatureReader, words_in_row
from .network import LEAK

_CHUNK_ROWS = 20  # go through the layers together; BLAS keeps products of this size to one thread
_FIRST_CAPACITY = 256  # rows
_CHANGES_AT_ONCE = 4  # that one pass over the first layer's sums adds


class Inference:
    """Collects rows of inputs, and works out for each the points still to come."""

    network: Any
    scales: Any  # by input

    # The rows. `rows`, `inputs` and `words` are three views of the same memory.
    row_count: int
    evaluated_count: int  # how many rows have their result
    row_words: int  # the length of a row in 64-bit words
    rows: Any  # a NumPy matrix
    inputs: Shorts
    words: Longs
    results: Floats  # by row

    # The first layer
    first_width: int
    first_weights: Floats  # multiplied by the scales
    first_sums: Floats  # for the row that was evaluated last
    changes: Floats  # of the inputs that differ from the row before
    weight_starts: Longs  # for each change, where its input's weights start

    # All layers, one after the other
    matrices: list[Any]
    units_before: list[int]  # each layer, and at last the count of all units
    biases: Floats
    outputs: Floats  # for a chunk of rows
    output_matrices: list[list[Any]]  # the same memory, as a NumPy matrix for each layer and number of rows

    def __init__(self, network: Any, scales: Any) -> None:
        self.network = network
        self.scales = np.array(scales, np.float32)
        self.row_words = words_in_row(len(scales))
        self.row_count = 0
        self.evaluated_count = 0
        _allocate_rows(self, _FIRST_CAPACITY)
        _set_up_first_layer(self)
        _set_up_all_layers(self)
        clear_rows(self)


def _allocate_rows(inference: Inference, capacity: int) -> None:
    """Make room for some number of rows and results, and keep those that are there."""
    rows = np.zeros((capacity, INPUTS_PER_WORD * inference.row_words), np.int16)
    results = np.zeros(capacity, np.float32)
    if inference.row_count > 0:
        rows[: inference.row_count] = inference.rows[: inference.row_count]
        results[: inference.evaluated_count] = np.asarray(inference.results)[: inference.evaluated_count]
    inference.rows = rows
    inference.inputs = view(rows, "h")
    inference.words = view(rows, "q")
    inference.results = view(results, "f")


def _set_up_first_layer(inference: Inference) -> None:
    scaled_weights = inference.network.layers[0].matrix * inference.scales[:, None]
    inference.first_width = inference.network.sizes[1]
    inference.first_weights = view(np.ascontiguousarray(scaled_weights, np.float32), "f")
    inference.first_sums = view(np.zeros(inference.first_width, np.float32), "f")
    most_changes = INPUTS_PER_WORD * inference.row_words + _CHANGES_AT_ONCE
    inference.changes = view(np.zeros(most_changes, np.float32), "f")
    inference.weight_starts = view(np.zeros(most_changes, np.int64), "q")


def _set_up_all_layers(inference: Inference) -> None:
    layers = inference.network.layers
    widths = inference.network.sizes[1:]
    inference.matrices = [layer.matrix for layer in layers]
    inference.biases = view(np.concatenate([layer.biases for layer in layers]), "f")
    outputs = np.zeros(_CHUNK_ROWS * sum(widths), np.float32)
    inference.outputs = view(outputs, "f")
    inference.output_matrices = []
    inference.units_before = [0]
    units = 0
    for width in widths:
        chunk = outputs[_CHUNK_ROWS * units : _CHUNK_ROWS * (units + width)].reshape(_CHUNK_ROWS, width)
        inference.output_matrices.append([chunk[:count] for count in range(_CHUNK_ROWS + 1)])
        units += width
        inference.units_before.append(units)


def clear_rows(inference: Inference) -> None:
    """Forget the rows, so that no rounding error is carried on. Row 0 stays empty, as the one before the first."""
    inference.row_count = 1
    inference.evaluated_count = 1
    for unit in range(inference.first_width):
        inference.first_sums[unit] = inference.biases[unit]


def add_row(inference: Inference, reader: FeatureReader) -> int:
    """Copy in the row of a reader of the same inputs. Returns its index."""
    if inference.row_count == 0 or len(reader.row_as_words) != inference.row_words:
        raise ValueError("this reader does not read the inputs of this network")
    row = inference.row_count
    if row == len(inference.results):
        _allocate_rows(inference, 2 * row)
    _copy_row(inference, reader, row)
    inference.row_count += 1
    return row


def _copy_row(inference: Inference, reader: FeatureReader, row: int) -> None:
    row_words = inference.row_words
    start = row * row_words
    for word in range(row_words):
        inference.words[start + word] = reader.row_as_words[word]


def evaluate_rows(inference: Inference) -> None:
    """Give the new rows their `results`, in the network's units."""
    if not IS_COMPILED:
        _evaluate_with_numpy(inference)
        return
    while inference.evaluated_count < inference.row_count:
        count = min(inference.row_count - inference.evaluated_count, _CHUNK_ROWS)
        _evaluate_chunk(inference, inference.evaluated_count, count)
        inference.evaluated_count += count


def _evaluate_with_numpy(inference: Inference) -> None:
    """In plain Python, whole matrix products are far quicker than any loop."""
    first = inference.evaluated_count
    end = inference.row_count
    values = inference.rows[first:end, : len(inference.scales)] * inference.scales
    outputs = inference.network.forward(values).pop()
    np.asarray(inference.results)[first:end] = outputs[:, 0]
    inference.evaluated_count = end


def _evaluate_chunk(inference: Inference, first_row: int, count: int) -> None:
    last_layer = len(inference.matrices) - 1
    hidden_leak: Single = LEAK
    output_leak: Single = 1.0  # leaves the output as it is
    for row in range(count):
        _update_first_sums(inference, first_row + row)
        _activate_first_layer(inference, row, output_leak if last_layer == 0 else hidden_leak)
    for layer in range(1, last_layer + 1):
        layer_inputs = inference.output_matrices[layer - 1][count]
        layer_outputs = inference.output_matrices[layer][count]
        layer_inputs.dot(inference.matrices[layer], layer_outputs)
        _activate_later_layer(inference, layer, count, output_leak if layer == last_layer else hidden_leak)
    start = _CHUNK_ROWS * inference.units_before[last_layer]
    for row in range(count):
        inference.results[first_row + row] = inference.outputs[start + row]


def _list_changes(inference: Inference, row: int) -> int:
    """Fill `changes` and `weight_starts` with how a row differs from the one before. Returns how many there are."""
    row_words = inference.row_words
    row_inputs = INPUTS_PER_WORD * row_words
    row_start = row * row_inputs
    width = inference.first_width
    count = 0
    for word in range(row * row_words, (row + 1) * row_words):
        if inference.words[word] == inference.words[word - row_words]:
            continue
        for offset in range(INPUTS_PER_WORD):
            index = INPUTS_PER_WORD * word + offset
            change: int = inference.inputs[index] - inference.inputs[index - row_inputs]
            # A change of 0 is written too, and then overwritten. That is quicker than a branch around the writing.
            inference.changes[count] = change
            inference.weight_starts[count] = (index - row_start) * width
            count += 1 if change != 0 else 0
    for index in range(count, count + _CHANGES_AT_ONCE):  # so that the last pass is full
        inference.changes[index] = 0
        inference.weight_starts[index] = 0
    return count


def _update_first_sums(inference: Inference, row: int) -> None:
    """Bring the first layer's sums from the row before to this one."""
    count = _list_changes(inference, row)
    width = inference.first_width
    sums = inference.first_sums
    weights = inference.first_weights
    index = 0
    while index < count:
        start_0, change_0 = inference.weight_starts[index], inference.changes[index]
        start_1, change_1 = inference.weight_starts[index + 1], inference.changes[index + 1]
        start_2, change_2 = inference.weight_starts[index + 2], inference.changes[index + 2]
        start_3, change_3 = inference.weight_starts[index + 3], inference.changes[index + 3]
        for unit in range(width):
            sums[unit] += (
                change_0 * weights[start_0 + unit]
                + change_1 * weights[start_1 + unit]
                + change_2 * weights[start_2 + unit]
                + change_3 * weights[start_3 + unit]
            )
        index += _CHANGES_AT_ONCE


def _activate_first_layer(inference: Inference, row_in_chunk: int, leak: Single) -> None:
    """Apply leaky ReLU to the first layer's sums, and write them to its outputs."""
    start = row_in_chunk * inference.first_width
    for unit in range(inference.first_width):
        value: Single = inference.first_sums[unit]
        inference.outputs[start + unit] = max(value, leak * value)


def _activate_later_layer(inference: Inference, layer: int, row_count: int, leak: Single) -> None:
    """Add a later layer's biases to the products in its outputs, and apply leaky ReLU."""
    first_unit: int = inference.units_before[layer]
    width: int = inference.units_before[layer + 1] - first_unit
    outputs = inference.outputs
    biases = inference.biases
    for row in range(row_count):
        start = _CHUNK_ROWS * first_unit + row * width
        for unit in range(width):
            value: Single = outputs[start + unit] + biases[first_unit + unit]
            outputs[start + unit] = max(value, leak * value)
