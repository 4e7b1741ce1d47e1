"""Fits panels on a page, as large as they can be.

The page is a pile of shelves. A shelf is a row of columns, and a column is a stack of panels.
Sums use `fsum`, because `sum` rounds differently from one Python release to the next.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise, product
from math import fsum, sqrt
from typing import NamedTuple

from .drawing import Box, row, stack
from .panels import Panel

PANEL_GAP = 8

_LEAST_PAGE_WIDTH = 480
_WIDTHS_TRIED = 12
_STEPS_TO_DOUBLE_WIDTH = 25
_MOST_PANELS_TO_STACK = 5  # a shelf of more panels than this has one in each column

_Panels = tuple[Panel, ...]
_Shelf = list[_Panels]
"""Its columns, from the left."""


class _Pile(NamedTuple):
    height: float
    shelves: list[_Shelf]  # from the top


def fit_on_page(orders: Sequence[_Panels], aspect: float) -> Box:
    """The panels in the best of several orders, for a page that is `aspect` times as high as it is wide."""
    candidates = []
    for width in _page_widths(orders[0], aspect):
        lowest_piles: dict[_Panels, _Pile] = {(): _Pile(-PANEL_GAP, [])}  # the last shelf has no gap below it
        candidates += [(width, _lowest_pile(order, width, lowest_piles)) for order in orders]

    def cost(candidate: tuple[int, _Pile]) -> float:
        """The tighter side sets the scale. Among near ties, the lower pile has less blank space."""
        width, pile = candidate
        return max(width, pile.height / aspect) + pile.height / 20

    width, pile = min(candidates, key=cost)
    return stack([_draw_shelf(shelf, width) for shelf in pile.shelves], PANEL_GAP)


def _page_widths(panels: _Panels, aspect: float) -> list[int]:
    """The widths to try, from a little below that of a page which the panels would fill without any waste."""
    surface = fsum(panel.least_width * panel.rough_height(panel.least_width) for panel in panels)
    narrowest = max(0.9 * sqrt(surface / aspect), _LEAST_PAGE_WIDTH, *(panel.least_width for panel in panels))
    return [round(narrowest * (1 + step / _STEPS_TO_DOUBLE_WIDTH)) + 1 for step in range(_WIDTHS_TRIED)]


def _lowest_pile(panels: _Panels, width: float, known: dict[_Panels, _Pile]) -> _Pile:
    """The lowest pile of shelves that keeps the panels in order. `known` keeps the answers for this width."""
    if panels not in known:
        piles = []
        for shelf in _first_shelves(panels, width):
            panel_count = sum(map(len, shelf))
            below = _lowest_pile(panels[panel_count:], width, known)
            piles.append(_Pile(_rough_height(shelf, width) + PANEL_GAP + below.height, [shelf, *below.shelves]))
        known[panels] = min(piles, key=lambda pile: pile.height)
    return known[panels]


def _first_shelves(panels: _Panels, width: float) -> Iterator[_Shelf]:
    """Each shelf that the first few panels can form within a width."""
    for count in range(1, len(panels) + 1):
        if count > _MOST_PANELS_TO_STACK and fsum(panel.least_width for panel in panels[:count]) > width:
            return
        for columns in _splits_into_columns(count):
            shelf = [panels[column] for column in columns]
            if sum(_least_column_widths(shelf)) + PANEL_GAP * (len(shelf) - 1) <= width:
                yield shelf


@cache
def _splits_into_columns(count: int) -> list[list[slice]]:
    """The ways to share some panels among columns, in order. Several in just one column are several shelves."""
    if count == 1 or count > _MOST_PANELS_TO_STACK:
        return [[slice(index, index + 1) for index in range(count)]]
    splits = []
    for starts_column in product((True, False), repeat=count - 1):  # for each panel after the first
        starts = [index for index, starts_here in enumerate(starts_column, 1) if starts_here]
        if starts:
            splits.append([slice(start, stop) for start, stop in pairwise([0, *starts, count])])
    return splits


def _least_column_widths(shelf: _Shelf) -> list[int]:
    return [int(max(panel.least_width for panel in column)) + 1 for column in shelf]


def _columns_with_widths(shelf: _Shelf, width: float) -> list[tuple[_Panels, float]]:
    """The columns share the spare width by their sizes, in whole units."""
    least_widths = _least_column_widths(shelf)
    least_total = sum(least_widths)
    room = width - PANEL_GAP * (len(shelf) - 1)
    right_edges = [edge * room // least_total for edge in accumulate(least_widths)]
    widths = [right - left for left, right in pairwise([0, *right_edges])]
    return list(zip(shelf, widths, strict=True))


def _rough_height(shelf: _Shelf, width: float) -> float:
    heights = [
        fsum([panel.rough_height(column_width) + PANEL_GAP for panel in column])
        for column, column_width in _columns_with_widths(shelf, width)
    ]
    return max(heights) - PANEL_GAP


def _draw_shelf(shelf: _Shelf, width: float) -> Box:
    """All columns come out equally high: the panels of a lower one share its spare height."""
    columns = _columns_with_widths(shelf, width)
    heights = [fsum(panel.height(column_width) + PANEL_GAP for panel in column) for column, column_width in columns]
    drawn = []
    for (column, column_width), height in zip(columns, heights, strict=True):
        spare = (max(heights) - height) / len(column)
        panels = [panel.draw(column_width, panel.height(column_width) + spare) for panel in column]
        drawn.append(stack(panels, PANEL_GAP))
    return row(drawn, PANEL_GAP)
