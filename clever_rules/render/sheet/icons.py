"""The small pictures on a sheet: icons, points, arrows, marks and dice."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

from ...language.layout_types import Data
from .drawing import GLOW, PEN, SIGNAL, WHITE, Box, edge_of, ink_on, plate, printable, row, shape, tag
from .lettering import label, signed

ICON = 25
DIE = 34

Icons = Mapping[str, Box]

# Symbols that fonts draw badly or not at all, as paths in a square of 16: an outline, and a filled part.
_DRAWN = {
    "↻": ("M13.6 9.6A5.7 5.7 0 1 1 11 3.4", "M15.4 6.6 8.9 6.3 12.9 .6Z"),
    "↩": ("M5 5H10A4.2 4.2 0 0 1 10 13.4H4", "M.4 5 6 .9V9.1Z"),
    "✕": ("M4 4 12 12M12 4 4 12", ""),
    "→": ("M2 8H10", "M15.4 8 9 3.2V12.8Z"),
    "⇄": ("M2 4.5H10M14 11.5H6", "M15.4 4.5 10 .9V8.1ZM.6 11.5 6 7.9V15.1Z"),
    "⚑": ("M4 1.5V15", "M4 .8 14.6 5 4 9.6Z"),
    "★": ("", "M8-.6 10.3 5 16.2 5.4 11.6 9.3 13.1 15.1 8 11.9 2.9 15.1 4.4 9.3-.2 5.4 5.7 5Z"),
}
_PIPS = ("4", "26", "246", "0268", "02468", "023568")


def icons_of(layout: Data) -> Icons:
    """The icon of each action and bonus. An action's is square, and a bonus's is round. A counter has its title."""
    return {counter["name"]: _counter(counter) for counter in layout["counters"]} | {
        part["name"]: _icon(part, radius)
        for parts, radius in ((layout["actions"], 5), (layout["bonuses"], ICON / 2))
        for part in parts
    }


def _counter(counter: Data) -> Box:
    title = label(counter["title"], 10, most=2 * ICON)
    width = max(ICON, title.width + 7)
    svg = plate(width, ICON, WHITE, edge_of(WHITE), 5) + title.around(width / 2, ICON / 2)
    return Box(width, ICON, svg).named("icon", counter["name"])


def _icon(part: Data, radius: float) -> Box:
    symbol, letters, color = (part["icon"][field] for field in ("symbol", "letters", "color"))
    ink = ink_on(color)
    face = _symbol(symbol, ink)
    if letters:
        face = row([label(letters, 10, ink, bold=True), face], 0.3)
    width = max(ICON, face.width + 7)
    name = tag("title", escape(printable(part["title"])))
    svg = name + plate(width, ICON, color, edge_of(color), radius) + face.around(width / 2, ICON / 2)
    return Box(width, ICON, svg).named("icon", part["name"])


def _symbol(symbol: str, ink: str) -> Box:
    if symbol[1:] and _DRAWN.keys() & set(symbol):
        return row([_symbol(character, ink) for character in symbol])
    if symbol not in _DRAWN:
        return label(symbol, 15 if len(symbol) == 1 else 13, ink, bold=True)
    outline, solid = _DRAWN[symbol]
    svg = tag("path", d=outline, fill="none", stroke=ink, stroke_width=2.2) if outline else ""
    drawn = Box(16, 16, svg + (tag("path", d=solid, fill=ink) if solid else ""))
    return drawn if solid else Box(11, 16, drawn.around(5.5, 8))


def pennant(text: str, color: str) -> Box:
    """Points, on a shape that nothing else has."""
    face = label(text, 11.5, bold=True)
    width = max(21, face.width + 7)
    outline = shape([(0, 0), (width, 0), (width, 14), (width / 2, 19), (0, 14)], WHITE, edge_of(color))
    return Box(width, 19, outline + face.around(width / 2, 8)).named("points")


def arrow(across: int, down: int, color: str) -> Box:
    """A small solid triangle that points one step across or down."""
    corners = [(2.4, 0), (-2.4, 3.4), (-2.4, -3.4)]
    width, height = (5, 7) if across else (7, 5)
    points = [(width / 2 + a * across + b * down, height / 2 + a * down + b * across) for a, b in corners]
    return Box(width, height, shape(points, color))


@lru_cache(maxsize=1024)
def mark(made: int | str, width: float, color: str = PEN, *, halo: bool = False) -> Box:
    """A cross, a circle or a written number, for a cell of some width. A halo sets it off from an icon."""
    if isinstance(made, int):
        return label(signed(made), 18, color, bold=True, most=width - 4).named("mark", str(made))
    path = "M0 13a13 13 0 1 0 26 0a13 13 0 1 0-26 0" if made == "circle" else "M2 3 24 23M23 2 3 24"
    strokes = [(WHITE, 5)] * halo + [(color, 2.8)]
    svg = "".join(tag("path", d=path, fill="none", stroke=paint, stroke_width=weight) for paint, weight in strokes)
    return Box(26, 26, svg).named("mark", made)


def penciled(svg: str) -> str:
    """Marks that are not made yet."""
    return svg and tag("g", svg, data_part="draft", opacity=0.5)


def ring(width: float, height: float, radius: float) -> str:
    """The line just inside something that a picture points out."""
    size = {"x": 1, "y": 1, "width": width - 2, "height": height - 2, "rx": radius}
    svg = tag("rect", **size, fill=GLOW, fill_opacity=0.25, stroke=SIGNAL, stroke_width=3)
    return tag("g", svg, data_part="highlight")


def padlock(color: str, *, is_shut: bool) -> Box:
    """An open padlock is hollow, and a shut one is solid."""
    bow = "M5 11V7a4.5 4.5 0 0 1 9 0V11" if is_shut else "M5 11V5a4.5 4.5 0 0 1 9-.5"
    svg = tag("path", d=bow, fill="none", stroke=color, stroke_width=2.2)
    svg += tag("rect", x=1, y=11, width=17, height=12, rx=2.5, fill=color if is_shut else WHITE, stroke=color)
    svg += tag("circle", cx=9.5, cy=17, r=2, fill=WHITE if is_shut else color)
    return Box(19, 24, svg).named("lock", "shut" if is_shut else "open")


def die(entry: Data, face: int | None, *, is_flagged: bool = False) -> Box:
    """A die, with pips if they serve for all of its faces. It is blank without a face."""
    style = "star" if face and face == entry["wild"] else "pips" if max(entry["faces"]) <= len(_PIPS) else "figure"
    return _die(entry["color"], face, style, is_flagged)


@lru_cache(maxsize=1024)
def _die(color: str, face: int | None, style: str, is_flagged: bool) -> Box:
    ink = ink_on(color)
    svg = plate(DIE, DIE, color, edge_of(color), 7)
    if style == "star":
        svg += tag("g", _symbol("★", ink).svg, transform="translate(5 5.5) scale(1.5)", data_part="wild")
    elif face and style == "pips":
        spots = [divmod(int(spot), 3) for spot in _PIPS[face - 1]]
        svg += "".join(tag("circle", cx=8.5 + 8.5 * x, cy=8.5 + 8.5 * y, r=3.1, fill=ink) for y, x in spots)
    elif face:
        svg += label(str(face), 19, ink, bold=True).around(DIE / 2, DIE / 2)
    if is_flagged:
        badge = plate(13, 13, WHITE, SIGNAL, 6.5) + _symbol("⚑", SIGNAL).within(9, 9).around(6.5, 6.5)
        svg += Box(13, 13, badge).named("flag").at(DIE - 10, -3)
    return Box(DIE, DIE, svg)
