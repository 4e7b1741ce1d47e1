"""Pieces of SVG that know their size, ways to arrange them, and their colors.

Pictures use no ids, classes or style sheets, so any number of them can stand in one HTML page. An app finds the parts
of a sheet by their `data-` attributes, which docs/drawing.md lists.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from math import floor, pow
from typing import NamedTuple

from ...language.showing import one_line

INK = "#23272f"  # for print
FAINT = "#565d6b"  # for captions
SLATE = "#5d6677"  # for what belongs to no area
WHITE = "#ffffff"
PEN = "#1636a8"  # for a player's marks
PALE_PEN = "#6388f2"  # for marks through which a printed number has to show
SIGNAL = "#d6222a"  # for the outline of a highlight, and for a flag
GLOW = "#ffe14d"  # for the inside of a highlight

# How boxes are aligned: the share of the spare room that goes before each.
TOP = LEFT = 0.0
MIDDLE = 0.5
BOTTOM = RIGHT = 1.0

SLACK = 0.01
"""Room for rounding errors, where a width has to hold a sum of others."""

_LEAST_CONTRAST = 4.6  # just above the 4.5 that the web's guidelines ask of small text

Point = tuple[float, float]


class Box(NamedTuple):
    """A drawing whose top left corner is the origin."""

    width: float
    height: float
    svg: str = ""

    def at(self, x: float, y: float) -> str:
        """The drawing with its top left corner at a point."""
        return moved(self.svg, x, y)

    def centered_at(self, x: float, y: float) -> str:
        return moved(self.svg, x - self.width / 2, y - self.height / 2)

    def as_part(self, part: str, name: str | None = None, **more: str | None) -> "Box":
        """The same drawing, with the attributes by which an app finds it."""
        return Box(self.width, self.height, part_svg(self.svg, part, name, **more))

    def with_width(self, width: float) -> "Box":
        """The same drawing, taking up another width."""
        return Box(width, self.height, self.svg)

    def shrunk_to(self, width: float, height: float) -> "Box":
        """The same drawing, made smaller if it has to be."""
        if self.width <= width and self.height <= height:
            return self
        percent = floor(100 * min(width / self.width, height / self.height))
        return self.scaled(percent / 100)

    def scaled(self, scale: float) -> "Box":
        return Box(self.width * scale, self.height * scale, tag("g", self.svg, transform=f"scale({round(scale, 5)})"))


EMPTY = Box(0, 0)


@lru_cache(maxsize=4096)
def svg_number(number: float) -> str:
    """A number with at most two decimals."""
    rounded = round(number, 2) + 0.0  # the sum turns -0.0 into 0.0
    return f"{rounded:.2f}".rstrip("0").rstrip(".")


def tag(element: str, body: str = "", /, **attributes: str | float | None) -> str:
    """An element around SVG that is already escaped.

    Underscores in attribute names become hyphens, and an attribute that is None is left out.
    """
    opening = _opening(element, tuple(attributes.items()))
    return f"<{opening}>{body}</{element}>" if body else f"<{opening}/>"


@lru_cache(maxsize=1024)  # each screen of a game has the same few again
def _opening(element: str, attributes: tuple[tuple[str, str | float | None], ...]) -> str:
    opening = element
    for name, value in attributes:
        if value is not None:
            text = escape(value) if isinstance(value, str) else svg_number(value)
            opening += f' {name.replace("_", "-")}="{text}"'
    return opening


def moved(svg: str, x: float, y: float) -> str:
    if not svg or (x == 0 and y == 0):
        return svg
    return f'<g transform="translate({svg_number(x)} {svg_number(y)})">{svg}</g>'


def part_svg(svg: str, part: str, name: str | None = None, **more: str | None) -> str:
    """Some SVG in a group with `data-part`, `data-name` and any `more` such attributes."""
    if not svg:
        return ""
    attributes = {}
    for key, value in {"name": name, **more}.items():
        if value is not None:
            attributes[f"data_{key}"] = one_line(value)
    return tag("g", svg, data_part=part, **attributes)


def rectangle(width: float, height: float, fill: str, stroke: str | None = None, *, radius: float = 5) -> str:
    """A rectangle at the origin, with rounded corners."""
    return tag("rect", width=width, height=height, rx=radius, fill=fill, stroke=stroke)


def polyline(points: Iterable[Point], color: str, weight: float = 1) -> str:
    return tag("polyline", points=_point_list(points), fill="none", stroke=color, stroke_width=weight)


def polygon(points: Iterable[Point], fill: str, stroke: str | None = None) -> str:
    return tag("polygon", points=_point_list(points), fill=fill, stroke=stroke)


def stroked_path(path: str, color: str, weight: float) -> str:
    """A line that is given in SVG's path language."""
    return tag("path", d=path, fill="none", stroke=color, stroke_width=weight)


def _point_list(points: Iterable[Point]) -> str:
    return " ".join(f"{svg_number(x)},{svg_number(y)}" for x, y in points)


def row(boxes: Sequence[Box], gap: float = 0, align: float = MIDDLE) -> Box:
    """Boxes side by side."""
    height = max((box.height for box in boxes), default=0)
    x = 0.0
    parts = []
    for box in boxes:
        parts.append(box.at(x, (height - box.height) * align))
        x += box.width + gap
    return Box(max(x - gap, 0), height, "".join(parts))


def stack(boxes: Sequence[Box], gap: float = 0, align: float = LEFT) -> Box:
    """Boxes one below the other, without those that have no height."""
    width = max((box.width for box in boxes), default=0)
    y = 0.0
    parts = []
    for box in boxes:
        if box.height:
            parts.append(box.at((width - box.width) * align, y))
            y += box.height + gap
    return Box(width, max(y - gap, 0), "".join(parts))


def flow(boxes: Iterable[Box], width: float, gap: float, row_gap: float = 5, align: float = MIDDLE) -> Box:
    """Boxes side by side, in as many rows as a width demands."""
    rows: list[list[Box]] = []
    used = 0.0
    for box in boxes:
        if not rows or used + box.width > width + SLACK:
            rows.append([])
            used = 0
        rows[-1].append(box)
        used += box.width + gap
    return stack([row(in_row, gap, align) for in_row in rows], row_gap)


def _red_green_blue(color: str) -> bytes:
    return bytes.fromhex(color.removeprefix("#"))


def mix(color: str, other: str, share: float) -> str:
    """A color with a share of another."""
    channels = zip(_red_green_blue(color), _red_green_blue(other), strict=True)
    return "#" + "".join(f"{round(own + (added - own) * share):02x}" for own, added in channels)


def lightness(color: str) -> float:
    """The gray that a color prints as, from 0 for black to 1 for white."""
    red, green, blue = _red_green_blue(color)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def ink_on(color: str) -> str:
    """The color of text on a background."""
    return INK if lightness(color) > 0.53 else WHITE


def edge_of(color: str) -> str:
    """A shade of a color that shows as a line on white. The lighter the color, the more it is darkened."""
    return mix(color, INK, 0.15 + 0.4 * lightness(color))


def contrast(color: str, other: str) -> float:
    """The ratio by which the web's guidelines judge text on a background, from 1 to 21."""
    darker, lighter = sorted([_luminance(color), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: str) -> float:
    shares = [channel / 255 for channel in _red_green_blue(color)]
    red, green, blue = (share / 12.92 if share <= 0.04045 else pow((share + 0.055) / 1.055, 2.4) for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def readable_behind(ink: str, color: str) -> str:
    """A color, made just so much darker or lighter that small text in `INK` or `WHITE` is easy to read on it."""
    away_from_ink = "#000000" if ink == WHITE else WHITE
    while contrast(ink, color) < _LEAST_CONTRAST:
        color = mix(color, away_from_ink, 0.03)
    return color
