"""Arranges the panels of a sheet in columns on a page.

A page is a pile of shelves. A shelf is a row of columns, and a column is a stack of panels.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, zip_longest
from typing import NamedTuple

from rich.text import Text

from .lines import line, padded, wrapped

_COLUMN_GAP = 2
_MOST_TO_TRY_ALL = 8  # up to this many panels, every way to share them between two columns is tried

Drawing = Callable[[int], list[Text]]


class TextPanel:
    """A block of a page: its name, the width that it needs, and its lines for a given width.

    `draw_bare` gives its lines without the notes at its foot, if it can have any.
    """

    def __init__(self, name: str, least_width: int, draw: Drawing, draw_bare: Drawing | None = None) -> None:
        self.name = name
        self.least_width = least_width
        self.draw = cache(draw)
        self._draw_bare = draw_bare or draw

    def without_notes(self) -> "TextPanel":
        return TextPanel(self.name, self.least_width, self._draw_bare)


class Column(NamedTuple):
    panels: Sequence[TextPanel]
    width: int
    gap: int = _COLUMN_GAP  # after it

    def lines(self) -> list[Text]:
        return [text for panel in self.panels for text in panel.draw(self.width)]

    def height(self) -> int:
        return sum(len(panel.draw(self.width)) for panel in self.panels)


Shelf = list[Column]


def fixed_text_panel(name: str, lines: Sequence[Text]) -> TextPanel:
    """A panel of lines that only break where the page is too narrow for them."""

    def draw(width: int) -> list[Text]:
        return [part for text in lines for part in wrapped(text, width)]

    return TextPanel(name, max(text.cell_len for text in lines), draw)


def packed(panels: Sequence[TextPanel], width: int) -> list[Text]:
    """Panels in as few lines as can be found. The first stays at the top left."""
    return lines_of_pile(lowest_pile(panels, width), width)


def lines_of_pile(pile: Sequence[Shelf], width: int) -> list[Text]:
    lines = []
    for shelf in pile:
        for *on_left, last in zip_longest(*(column.lines() for column in shelf), fillvalue=Text()):
            parts = [padded(text, column.width + column.gap) for text, column in zip(on_left, shelf, strict=False)]
            whole_line = line(*parts, last)
            whole_line.rstrip_end(width)
            lines.append(whole_line)
    return lines


def lowest_pile(panels: Sequence[TextPanel], width: int) -> list[Shelf]:
    piles = [[shelf] for shelf in _shelves_of_two_columns(panels, width)]
    piles.append(_first_fit_pile(panels, width))
    return min(piles, key=height_of)


def height_of(pile: list[Shelf]) -> int:
    return sum(max(column.height() for column in shelf) for shelf in pile)


def _shelf_of(stacks: Sequence[Sequence[TextPanel]], width: int) -> Shelf | None:
    """Stacks of panels side by side, if they fit. A single one always does. The first gets most of the spare width."""
    least_widths = [max(panel.least_width for panel in panels) for panels in stacks]
    later_count = len(stacks) - 1
    is_tight = sum(least_widths) + _COLUMN_GAP * later_count > width
    gap = 1 if is_tight else _COLUMN_GAP
    spare = width - gap * later_count - sum(least_widths)
    if spare < 0 and later_count > 0:
        return None
    extra_for_later = spare // (2 * len(stacks))
    extras = [spare - extra_for_later * later_count] + [extra_for_later] * later_count
    widths = [least + extra for least, extra in zip(least_widths, extras, strict=True)]
    return [Column(panels, width, gap) for panels, width in zip(stacks, widths, strict=True)]


def _shelves_of_two_columns(panels: Sequence[TextPanel], width: int) -> Iterator[Shelf]:
    """The ways to put all the panels on one shelf of two columns. Of many panels, the right one takes the last few."""
    for count in range(1, len(panels)):
        right_columns = [tuple(panels[-count:])]
        if len(panels) <= _MOST_TO_TRY_ALL:
            right_columns = list(combinations(panels[1:], count))
        for right in right_columns:
            left = [panel for panel in panels if panel not in right]
            if shelf := _shelf_of([left, right], width):
                yield shelf


def _first_fit_pile(panels: Sequence[TextPanel], width: int) -> list[Shelf]:
    """Each panel is a column of its own, on the first shelf that has room for it."""
    pile: list[Shelf] = []
    for panel in panels:
        for index, shelf in enumerate(pile):
            stacks = [column.panels for column in shelf]
            if wider := _shelf_of([*stacks, [panel]], width):
                pile[index] = wider
                break
        else:
            pile.append([Column([panel], width)])
    return pile
