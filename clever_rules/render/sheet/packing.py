"""Fits panels on a page, as large as they can be.

The page is a pile of shelves. A shelf is a row of columns, and a column is a stack of panels.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product
from math import sqrt

from .drawing import Box, row, stack
from .panels import Panel

GAP = 8

_STACKED = 5  # a shelf of more panels than this has one in each column
_Shelf = list[Sequence[Panel]]


def pack(orders: Sequence[Sequence[Panel]], aspect: float) -> Box:
    """The panels in one of several orders, for a page that is `aspect` times as high as it is wide."""
    panels = orders[0]
    surface = sum(panel.least * panel.height(panel.least) for panel in panels)
    narrowest = max(0.9 * sqrt(surface / aspect), 480, *(panel.least for panel in panels))
    plans = []
    for step in range(12):
        width = round(narrowest * (1 + step / 25)) + 1
        for order in orders:
            height, shelves = _shelve(order, width)
            # The page is as large as its tighter side demands. Among near ties, the one with less blank space wins.
            plans.append((max(width, height / aspect) + height / 20, width, shelves))
    _, width, shelves = min(plans, key=lambda plan: plan[0])
    return stack([_draw(shelf, width) for shelf in shelves], GAP)


def _shelve(panels: Sequence[Panel], width: float) -> tuple[float, list[_Shelf]]:
    """The lowest pile of shelves that keeps the panels in order, and its height."""
    best: dict[int, tuple[float, list[_Shelf]]] = {0: (-GAP, [])}
    for start in range(len(panels)):
        below, shelves = best[start]
        for shelf in _shelves(panels[start:], width):
            stop, height = start + sum(map(len, shelf)), below + GAP + _height(shelf, width)
            if stop not in best or height < best[stop][0]:
                best[stop] = height, [*shelves, shelf]
    return best[len(panels)]


def _shelves(panels: Sequence[Panel], width: float) -> Iterator[_Shelf]:
    """Each shelf that the first few panels can form."""
    for count in range(1, len(panels) + 1):
        if count > _STACKED and sum(panel.least for panel in panels[:count]) > width:
            return
        for breaks in product((True, False) if count <= _STACKED else (True,), repeat=count - 1):
            cuts = [0, *(index for index, is_break in enumerate(breaks, 1) if is_break), count]
            shelf = [panels[start:stop] for start, stop in pairwise(cuts)]
            if (count == 1 or len(shelf) > 1) and sum(_leasts(shelf)) + GAP * (len(shelf) - 1) <= width:
                yield shelf


def _leasts(shelf: _Shelf) -> list[int]:
    return [int(max(panel.least for panel in column)) + 1 for column in shelf]


def _widths(shelf: _Shelf, width: float) -> list[float]:
    """The columns share the spare width by their sizes."""
    leasts = _leasts(shelf)
    room = width - GAP * (len(shelf) - 1)
    edges = [0, *(edge * room // sum(leasts) for edge in accumulate(leasts))]
    return [right - left for left, right in pairwise(edges)]


def _column_height(column: Sequence[Panel], width: float) -> float:
    return sum(panel.height(width) + GAP for panel in column) - GAP


def _height(shelf: _Shelf, width: float) -> float:
    return max(map(_column_height, shelf, _widths(shelf, width)))


def _draw(shelf: _Shelf, width: float) -> Box:
    height, columns = _height(shelf, width), []
    for column, share in zip(shelf, _widths(shelf, width), strict=True):
        spare = (height - _column_height(column, share)) / len(column)
        columns.append(stack([panel.draw(share, panel.height(share) + spare) for panel in column], GAP))
    return row(columns, GAP)
