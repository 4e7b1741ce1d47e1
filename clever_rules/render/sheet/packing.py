"""Fits panels on a page, as large as they can be.

The page is a pile of shelves. A shelf is a row of columns, and a column is a stack of panels.
Sums use `fsum`, because `sum` rounds differently from one Python release to the next.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product
from math import fsum, sqrt

from .drawing import Box, row, stack
from .panels import Panel

GAP = 8

_STACKED = 5  # a shelf of more panels than this has one in each column
_Shelf = list[Sequence[Panel]]
_Pile = tuple[float, list[_Shelf]]  # its height, and its shelves from the top


def pack(orders: Sequence[tuple[Panel, ...]], aspect: float) -> Box:
    """The panels in the best of several orders, for a page that is `aspect` times as high as it is wide."""
    panels = orders[0]
    surface = fsum(panel.least * panel.estimate(panel.least) for panel in panels)
    narrowest = max(0.9 * sqrt(surface / aspect), 480, *(panel.least for panel in panels))
    plans = []
    for step in range(12):
        width = round(narrowest * (1 + step / 25)) + 1
        known: dict[tuple[Panel, ...], _Pile] = {(): (-GAP, [])}
        for order in orders:
            height, shelves = _pile(order, width, known)
            # The tighter side sets the scale. Among near ties, the lower pile has less blank space.
            plans.append((max(width, height / aspect) + height / 20, width, shelves))
    _, width, shelves = min(plans, key=lambda plan: plan[0])
    return stack([_draw(shelf, width) for shelf in shelves], GAP)


def _pile(panels: tuple[Panel, ...], width: float, known: dict[tuple[Panel, ...], _Pile]) -> _Pile:
    """The lowest pile of shelves that keeps the panels in order."""
    if panels not in known:
        piles = []
        for shelf in _shelves(panels, width):
            below, shelves = _pile(panels[sum(map(len, shelf)) :], width, known)
            piles.append((_height(shelf, width) + GAP + below, [shelf, *shelves]))
        known[panels] = min(piles, key=lambda pile: pile[0])
    return known[panels]


def _shelves(panels: Sequence[Panel], width: float) -> Iterator[_Shelf]:
    """Each shelf that the first few panels can form."""
    for count in range(1, len(panels) + 1):
        if count > _STACKED and fsum(panel.least for panel in panels[:count]) > width:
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


def _height(shelf: _Shelf, width: float) -> float:
    columns = zip(shelf, _widths(shelf, width), strict=True)
    return max(fsum([panel.estimate(share) + GAP for panel in column]) for column, share in columns) - GAP


def _draw(shelf: _Shelf, width: float) -> Box:
    """The panels of a lower column share its spare height."""
    columns = list(zip(shelf, _widths(shelf, width), strict=True))
    heights = [fsum(panel.height(share) + GAP for panel in column) for column, share in columns]
    drawn = []
    for (column, share), height in zip(columns, heights, strict=True):
        spare = (max(heights) - height) / len(column)
        drawn.append(stack([panel.draw(share, panel.height(share) + spare) for panel in column], GAP))
    return row(drawn, GAP)
