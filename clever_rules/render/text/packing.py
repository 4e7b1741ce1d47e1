"""Arranges the panels of a sheet on a page, or on several where the window is short."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, zip_longest

from rich.text import Text

from .lines import line, padded, wrapped

_GUTTER = 2
_MOST_TRIED = 8  # up to this many panels, every way to share them between two columns is tried

_Band = list[tuple[Sequence["Panel"], int]]
"""Columns side by side, each with its panels and its width."""


class Panel:
    """A block of a page: its name, the width that it needs, and its lines for a given width."""

    def __init__(self, name: str, least: int, draw: Callable[[int], list[Text]]) -> None:
        self.name, self.least, self.draw = name, least, cache(draw)


def fixed_panel(name: str, lines: Sequence[Text]) -> Panel:
    least = max(text.cell_len for text in lines)
    return Panel(name, least, lambda width: [part for text in lines for part in wrapped(text, width)])


def packed(panels: Sequence[Panel], width: int) -> list[Text]:
    """Panels in as few rows as can be found. The first stays at the top left."""
    lines = []
    for band in _best(panels, width):
        columns = [[text for panel in column for text in panel.draw(room)] for column, room in band]
        for *left, last in zip_longest(*columns, fillvalue=Text()):
            lines.append(
                line(*(padded(text, room + _GUTTER) for text, (_, room) in zip(left, band, strict=False)), last)
            )
            lines[-1].rstrip_end(width)
    return lines


def pages(panels: Sequence[Panel], wanted: Sequence[str], width: int, rows: int) -> list[list[Panel]]:
    """The panels shared out among pages of some `rows`. Those that are `wanted` get their places first, in that order.

    A panel that is too tall has a page to itself.
    """
    ranks = {name: rank for rank, name in reversed(list(enumerate(wanted)))}
    found: list[list[Panel]] = [list(panels)]
    if _height(_best(panels, width)) > rows:
        found = []
        for panel in sorted(panels, key=lambda panel: ranks.get(panel.name, len(wanted))):
            page = next((page for page in found if _height(_best([*page, panel], width)) <= rows), None)
            if page is None:
                found.append(page := [])
            page.append(panel)
    return found


def _best(panels: Sequence[Panel], width: int) -> list[_Band]:
    return min([*_two_columns(panels, width), _shelves(panels, width)], key=_height)


def _height(bands: list[_Band]) -> int:
    return sum(max(sum(len(panel.draw(room)) for panel in column) for column, room in band) for band in bands)


def _band(columns: Sequence[Sequence[Panel]], width: int) -> _Band | None:
    """The columns with the spare width shared out, if they fit. The first gets most of it."""
    least = [max(panel.least for panel in column) for column in columns]
    spare = width - _GUTTER * (len(columns) - 1) - sum(least)
    if spare < 0 and len(columns) > 1:
        return None
    share = spare // (2 * len(columns))
    rooms = [least[0] + spare - share * (len(columns) - 1), *(size + share for size in least[1:])]
    return list(zip(columns, rooms, strict=True))


def _two_columns(panels: Sequence[Panel], width: int) -> Iterator[list[_Band]]:
    for count in range(1, len(panels)):
        for right in combinations(panels[1:], count) if len(panels) <= _MOST_TRIED else [tuple(panels[-count:])]:
            if band := _band([[panel for panel in panels if panel not in right], right], width):
                yield [band]


def _shelves(panels: Sequence[Panel], width: int) -> list[_Band]:
    """Each panel beside the first earlier ones that leave it room."""
    shelves: list[list[list[Panel]]] = []
    for panel in panels:
        shelf = next((shelf for shelf in shelves if _band([*shelf, [panel]], width)), None)
        if shelf is None:
            shelves.append(shelf := [])
        shelf.append([panel])
    return [band for shelf in shelves if (band := _band(shelf, width))]
