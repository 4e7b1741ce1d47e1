"""Arranges tiles in a rectangle, so that they can be drawn as large as possible.

An arrangement is a tile, or two arrangements side by side or one above the other. For each set of tiles the search
keeps only the arrangements that no other beats in both width and height.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ..drawing import Box, row, stack

TILE_GAP = 3

_MOST_TILES_TO_REORDER = 7
_MOST_TILES_TO_CUT_ANYWHERE = 9  # a longer run of tiles is only cut near its middle
_MOST_KEPT = 24  # arrangements of one set of tiles
_GAIN_WORTH_REORDERING = 1.06

_Indexes = tuple[int, ...]
_Cuts = Callable[[_Indexes], Iterator[tuple[_Indexes, _Indexes]]]


class Size(NamedTuple):
    """A width and a height."""

    width: float
    height: float


class Tile(NamedTuple):
    """`draw` fills any width and height that hold one of the `sizes`. It has a use for `growth` more height."""

    sizes: list[Size]
    growth: float
    draw: Callable[[float, float], Box]


class Arrangement(NamedTuple):
    """Some tiles with the least room that they need. `content` is one tile, or two arrangements."""

    width: float
    height: float
    growth: float
    content: "Tile | tuple[Arrangement, Arrangement]"
    is_side_by_side: bool = False

    def scale_in(self, room: Size) -> float:
        return min(room.width / self.width, room.height / self.height)

    def draw(self, width: float, height: float) -> Box:
        """Spare width is shared by the parts' widths, and spare height by the use that they have for it."""
        if isinstance(self.content, Tile):
            return self.content.draw(width, height)
        first, second = self.content
        if self.is_side_by_side:
            first_width = (width - TILE_GAP) * first.width / (first.width + second.width)
            second_width = width - TILE_GAP - first_width
            return row([first.draw(first_width, height), second.draw(second_width, height)], TILE_GAP)
        share = first.growth / self.growth if self.growth else 0.5
        first_height = first.height + (height - self.height) * share
        second_height = height - TILE_GAP - first_height
        return stack([first.draw(width, first_height), second.draw(width, second_height)], TILE_GAP)


def best_arrangement(tiles: Sequence[Tile], room: Size, least_scale: float) -> Arrangement:
    """The tiles keep their order, unless another makes them clearly larger, or they would miss the least scale."""
    in_order = _largest(tiles, room, _cuts_in_order)
    if len(tiles) > _MOST_TILES_TO_REORDER:
        return in_order
    reordered = _largest(tiles, room, _all_cuts)
    scale = in_order.scale_in(room)
    other_scale = reordered.scale_in(room)
    if other_scale > scale * _GAIN_WORTH_REORDERING or scale < least_scale <= other_scale:
        return reordered
    return in_order


def _largest(tiles: Sequence[Tile], room: Size, cuts: _Cuts) -> Arrangement:
    @cache
    def arrangements(indexes: _Indexes) -> list[Arrangement]:
        if len(indexes) == 1:
            tile = tiles[indexes[0]]
            return _unbeaten([Arrangement(size.width, size.height, tile.growth, tile) for size in tile.sizes])
        joined = []
        for first, second in cuts(indexes):
            for one in arrangements(first):
                for other in arrangements(second):
                    joined += [_one_above_the_other(one, other), _side_by_side(one, other)]
        return _unbeaten(joined)

    return max(arrangements(tuple(range(len(tiles)))), key=lambda arrangement: arrangement.scale_in(room))


def _cuts_in_order(indexes: _Indexes) -> Iterator[tuple[_Indexes, _Indexes]]:
    places = range(1, len(indexes))
    if len(indexes) > _MOST_TILES_TO_CUT_ANYWHERE:
        middle = len(indexes) // 2
        places = range(middle, middle + 2)
    for place in places:
        yield indexes[:place], indexes[place:]


def _all_cuts(indexes: _Indexes) -> Iterator[tuple[_Indexes, _Indexes]]:
    """Each way to make two sets of some tiles. The earliest tile stays in the first."""
    earliest, *others = indexes
    for count in range(len(others)):
        for companions in combinations(others, count):
            yield (earliest, *companions), tuple(index for index in others if index not in companions)


def _side_by_side(left: Arrangement, right: Arrangement) -> Arrangement:
    height = max(left.height, right.height)
    most_height = max(left.height + left.growth, right.height + right.growth)
    width = left.width + TILE_GAP + right.width
    return Arrangement(width, height, most_height - height, (left, right), is_side_by_side=True)


def _one_above_the_other(upper: Arrangement, lower: Arrangement) -> Arrangement:
    height = upper.height + TILE_GAP + lower.height
    return Arrangement(max(upper.width, lower.width), height, upper.growth + lower.growth, (upper, lower))


def _unbeaten(arrangements: list[Arrangement]) -> list[Arrangement]:
    """From the narrowest to the widest, each lower than all before it. Of too many, an even choice is kept."""
    kept: list[Arrangement] = []
    for arrangement in sorted(arrangements, key=lambda each: (round(each.width, 2), round(each.height, 2))):
        if not kept or arrangement.height < kept[-1].height - 0.5:
            kept.append(arrangement)
    if len(kept) <= _MOST_KEPT:
        return kept
    return [kept[step * (len(kept) - 1) // (_MOST_KEPT - 1)] for step in range(_MOST_KEPT)]
