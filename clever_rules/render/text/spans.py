"""Styled text for terminals, and ways to arrange it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, zip_longest
from typing import Literal, NamedTuple

WIDTH = 100
GUTTER = 2


class Span(NamedTuple):
    """A run of text. Color is only ever a background, so that it reads on light and dark terminals alike."""

    text: str
    fill: str | None = None
    weight: Literal["normal", "bold", "dim"] = "normal"
    is_ruled: bool = False
    """Whether a line under it parts its color from the same color below."""


Line = list[Span]


def bold(text: str) -> Span:
    return Span(text, weight="bold")


def dim(text: str) -> Span:
    return Span(text, weight="dim")


def text_of(line: Iterable[Span]) -> str:
    return "".join(span.text for span in line)


def columns_of(text: str) -> int:
    """How many terminal columns a text takes."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if unicodedata.category(c) not in "MnMeCf")


def width_of(line: Iterable[Span]) -> int:
    return columns_of(text_of(line))


def padded(line: Sequence[Span], width: int, align: Literal["left", "center", "right"] = "left") -> Line:
    spare = max(0, width - width_of(line))
    before = {"left": 0, "center": (spare + 1) // 2, "right": spare}[align]
    return [Span(" " * before), *line, Span(" " * (spare - before))]


def joined(parts: Iterable[Sequence[Span]], between: str) -> Line:
    return [span for part in parts for span in (Span(between), *part)][1:]


def flowed(parts: Iterable[Sequence[Span]], width: int, between: str = " ", indent: int = 0) -> list[Line]:
    """Parts in as few lines as hold them. Only a part that is too long for any line is broken."""
    lines: list[Line] = []
    for part in parts:
        if lines and width_of(lines[-1]) + len(between) + width_of(part) <= width:
            lines[-1] += [Span(between), *part]
        else:
            lines += wrapped([Span(" " * indent if lines else ""), *part], width, indent)
    return lines


def wrapped(line: Sequence[Span], width: int, indent: int = 0) -> list[Line]:
    """A line broken at spaces, with every later line indented."""
    if width_of(line) <= width:
        return [list(line)]
    indent = min(indent, width // 2)
    lines: list[Line] = [[]]
    used = 0
    for span in line:
        for word in re.findall(rf"\s+|\S{{1,{max(1, width // 4)}}}", span.text):
            size = columns_of(word)
            if used + size > width:
                lines.append([Span(" " * indent)])
                used = indent
                if word.isspace():
                    continue
            lines[-1].append(span._replace(text=word))
            used += size
    return lines


class Panel(NamedTuple):
    """A block of a page: the width that it needs, and its lines for a given width."""

    least: int
    draw: Callable[[int], list[Line]]


def fixed_panel(lines: Sequence[Line]) -> Panel:
    return Panel(max(map(width_of, lines)), lambda width: [part for line in lines for part in wrapped(line, width)])


def packed(panels: Sequence[Panel], width: int) -> list[Line]:
    """Panels in one column or two, whichever takes the fewest rows. The first panel stays at the top left."""
    drawn = cache(lambda index, room: panels[index].draw(room))
    everything = range(len(panels))
    best: list[list[Line]] = [[line for index in everything for line in drawn(index, width)], []]
    edge = 0
    for count in range(1, len(panels)):
        for right in combinations(everything[1:], count) if len(panels) <= 8 else [tuple(everything[-count:])]:
            sides = [index for index in everything if index not in right], right
            least = [max(panels[index].least for index in side) for side in sides]
            if (spare := width - GUTTER - sum(least)) < 0:
                continue
            rooms = least[0] + spare - spare // 4, least[1] + spare // 4
            columns = [[line for i in side for line in drawn(i, room)] for side, room in zip(sides, rooms, strict=True)]
            if max(map(len, columns)) < max(map(len, best)):
                best, edge = columns, rooms[0] + GUTTER
    return [[*padded(left, edge), *right] if right else left for left, right in zip_longest(*best, fillvalue=Line())]
