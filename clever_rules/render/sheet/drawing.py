"""Pieces of SVG that know their size, and ways to arrange them.

Pictures use no ids, classes or style sheets, so any number of them can stand in one HTML page.
"""

from collections.abc import Iterable, Sequence
from html import escape
from math import floor
from typing import NamedTuple

from ...language.showing import one_line

INK = "#23272f"
FAINT = "#565d6b"
SLATE = "#5d6677"
WHITE = "#ffffff"
PEN = "#1636a8"
PALE_PEN = "#6388f2"  # for marks through which a printed number has to show
SIGNAL = "#d6222a"
GLOW = "#ffe14d"


class Box(NamedTuple):
    """A drawing whose top left corner is the origin."""

    width: float
    height: float
    svg: str = ""

    def at(self, x: float, y: float) -> str:
        if not (self.svg and (x or y)):
            return self.svg
        return tag("g", self.svg, transform=f"translate({figure(x)} {figure(y)})")

    def around(self, x: float, y: float) -> str:
        """The drawing with its middle at a point."""
        return self.at(x - self.width / 2, y - self.height / 2)

    def named(self, part: str, name: str | None = None, **more: str | None) -> "Box":
        """The same drawing, with the hooks of one part of the sheet."""
        if not self.svg:
            return self
        hooks = {f"data_{key}": value and printable(value) for key, value in {"name": name, **more}.items()}
        return self._replace(svg=tag("g", self.svg, data_part=part, **hooks))

    def within(self, width: float, height: float) -> "Box":
        """The same drawing, made smaller if it has to be."""
        if self.width <= width and self.height <= height:
            return self
        scale = floor(100 * min(width / self.width, height / self.height)) / 100
        return Box(self.width * scale, self.height * scale, tag("g", self.svg, transform=f"scale({scale})"))


def figure(number: float) -> str:
    return f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def printable(text: str) -> str:
    """An author's text on one line, without the characters that XML forbids or that reorder other text."""
    return one_line(text)


def tag(element: str, body: str = "", /, **attributes: str | float | None) -> str:
    """An element around SVG that is already escaped. Underscores in attribute names become hyphens."""
    written = "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else figure(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{element}{written}>{body}</{element}>" if body else f"<{element}{written}/>"


def plate(width: float, height: float, fill: str, stroke: str | None = None, radius: float = 5) -> str:
    """A rounded rectangle at the origin."""
    return tag("rect", width=width, height=height, rx=radius, fill=fill, stroke=stroke)


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{figure(x)},{figure(y)}" for x, y in points)


def line(points: Iterable[tuple[float, float]], color: str, weight: float = 1) -> str:
    return tag("polyline", points=_points(points), fill="none", stroke=color, stroke_width=weight)


def shape(points: Iterable[tuple[float, float]], fill: str, stroke: str | None = None) -> str:
    return tag("polygon", points=_points(points), fill=fill, stroke=stroke)


def row(boxes: Sequence[Box], gap: float = 0, align: float = 0.5) -> Box:
    """Boxes side by side. `align` runs from 0 for the top to 1 for the bottom."""
    height, x, parts = max((box.height for box in boxes), default=0), 0.0, []
    for box in boxes:
        parts.append(box.at(x, (height - box.height) * align))
        x += box.width + gap
    return Box(max(x - gap, 0), height, "".join(parts))


def stack(boxes: Sequence[Box], gap: float = 0, align: float = 0) -> Box:
    """Boxes one below the other, without the empty ones. `align` runs from 0 for the left to 1 for the right."""
    width, y, parts = max((box.width for box in boxes), default=0), 0.0, []
    for box in boxes:
        if box.height:
            parts.append(box.at((width - box.width) * align, y))
            y += box.height + gap
    return Box(width, max(y - gap, 0), "".join(parts))


def flow(boxes: Iterable[Box], width: float, gap: float, leading: float = 5, align: float = 0.5) -> Box:
    """Boxes side by side, in as many rows as a width demands."""
    rows: list[list[Box]] = []
    used = 0.0
    for box in boxes:
        if not rows or used + box.width > width + 0.01:
            rows.append([])
            used = 0
        rows[-1].append(box)
        used += box.width + gap
    return stack([row(boxes, gap, align) for boxes in rows], leading)


def _channels(color: str) -> list[int]:
    return [int(color[index : index + 2], 16) for index in (1, 3, 5)]


def mix(color: str, other: str, share: float) -> str:
    """A color with a share of another."""
    pairs = zip(_channels(color), _channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def lightness(color: str) -> float:
    """The gray that a color prints as, from 0 for black to 1 for white."""
    red, green, blue = _channels(color)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def ink_on(color: str) -> str:
    """The color of text on a background."""
    return INK if lightness(color) > 0.53 else WHITE


def edge_of(color: str) -> str:
    """A shade of a color that shows as a line on white."""
    return mix(color, INK, 0.15 + 0.4 * lightness(color))
