"""The small pictures on a sheet: icons, points, arrows, marks and dice."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape
from typing import Literal, NamedTuple

from ...language.showing import one_line
from ...layout.awards import award_names
from ...layout.data_types import CounterLayout, DieLayout, Face, GiftLayout, Layout, Mark
from ...layout.index import named_face
from .drawing import GLOW, PEN, SIGNAL, SLATE, WHITE, Box, edge_of, ink_on, polygon, rectangle, row, stroked_path, tag
from .lettering import label, signed

ICON_SIZE = 25

Icons = Mapping[str, Box]
"""The picture of each action, bonus and counter, by name."""

_TEXT_PADDING = 7  # on both sides together
_SMALL_ICON_SIZE = 23
_SYMBOL_SIZE = 16
_MARK_SIZE = 26
_CIRCLE_PATH = "M0 13a13 13 0 1 0 26 0a13 13 0 1 0-26 0"
_CROSS_PATH = "M2 3 24 23M23 2 3 24"


class _Symbol(NamedTuple):
    """Two SVG paths in a square of `_SYMBOL_SIZE`."""

    stroked: str = ""
    filled: str = ""


# Fonts draw these badly or not at all.
_DRAWN_SYMBOLS = {
    "↻": _Symbol("M13.6 9.6A5.7 5.7 0 1 1 11 3.4", "M15.4 6.6 8.9 6.3 12.9 .6Z"),
    "↩": _Symbol("M5 5H10A4.2 4.2 0 0 1 10 13.4H4", "M.4 5 6 .9V9.1Z"),
    "✕": _Symbol(stroked="M4 4 12 12M12 4 4 12"),
    "→": _Symbol("M2 8H10", "M15.4 8 9 3.2V12.8Z"),
    "⇄": _Symbol("M2 4.5H10M14 11.5H6", "M15.4 4.5 10 .9V8.1ZM.6 11.5 6 7.9V15.1Z"),
    "⚑": _Symbol("M4 1.5V15", "M4 .8 14.6 5 4 9.6Z"),
    "★": _Symbol(filled="M8-.6 10.3 5 16.2 5.4 11.6 9.3 13.1 15.1 8 11.9 2.9 15.1 4.4 9.3-.2 5.4 5.7 5Z"),
}

_DIE_SIZE = 34
_PIP_SPACING = _DIE_SIZE / 4
_PIPS = {  # each face, row by row
    1: ("...", ".o.", "..."),
    2: ("..o", "...", "o.."),
    3: ("..o", ".o.", "o.."),
    4: ("o.o", "...", "o.o"),
    5: ("o.o", ".o.", "o.o"),
    6: ("o.o", "o.o", "o.o"),
}

_FaceStyle = Literal["pips", "digits", "star"]


def draw_icons(layout: Layout) -> Icons:
    """An action's icon is square, and a bonus's is round. A counter's has its title."""
    icons = {counter["name"]: _counter_icon(counter) for counter in layout["counters"]}
    icons |= {action["name"]: _gift_icon(action, radius=5) for action in layout["actions"]}
    icons |= {bonus["name"]: _gift_icon(bonus, radius=ICON_SIZE / 2) for bonus in layout["bonuses"]}
    return icons | _award_icons(layout)


def draw_small_icons(layout: Layout) -> Icons:
    """The same for a packed sheet. They are all of one size, and a white rim sets them off from any color."""
    icons = {counter["name"]: _counter_icon(counter) for counter in layout["counters"]}
    icons |= {action["name"]: _small_icon(action, radius=5) for action in layout["actions"]}
    icons |= {bonus["name"]: _small_icon(bonus, radius=_SMALL_ICON_SIZE / 2) for bonus in layout["bonuses"]}
    return icons | _award_icons(layout)


def _award_icons(layout: Layout) -> dict[str, Box]:
    """An award looks like any other points."""
    awards = award_names(layout)
    icons = {}
    for bonus in layout["bonuses"]:
        if bonus["name"] in awards:
            points = pennant(signed(bonus["points"] or 0), SLATE)
            icons[bonus["name"]] = _as_icon_of(bonus, points)
    return icons


def _as_icon_of(gift: GiftLayout, picture: Box) -> Box:
    """A picture with a gift's name for apps, and its title as a tooltip."""
    tooltip = tag("title", escape(one_line(gift["title"])))
    return Box(picture.width, picture.height, tooltip + picture.svg).as_part("icon", gift["name"])


def _small_icon(gift: GiftLayout, radius: float) -> Box:
    """The letters of an area get all the room where the number is the player's choice."""
    icon = gift["icon"]
    ink = ink_on(icon["color"])
    content = _symbol(icon["symbol"], ink)
    if icon["letters"]:
        letters = label(icon["letters"], 13, ink, bold=True)
        content = letters if icon["symbol"] == "?" else row([letters, content])
    size = _SMALL_ICON_SIZE
    rim = {"x": 0.6, "y": 0.6, "width": size - 1.2, "height": size - 1.2, "rx": radius}
    svg = tag("rect", **rim, fill=icon["color"], stroke=WHITE, stroke_width=1.2)
    svg += content.shrunk_to(size - 4, size - 4).centered_at(size / 2, size / 2)
    return _as_icon_of(gift, Box(size, size, svg))


def _counter_icon(counter: CounterLayout) -> Box:
    title = label(counter["title"], 10, max_width=2 * ICON_SIZE)
    return _on_badge(title, WHITE, radius=5).as_part("icon", counter["name"])


def _gift_icon(gift: GiftLayout, radius: float) -> Box:
    icon = gift["icon"]
    ink = ink_on(icon["color"])
    content = _symbol(icon["symbol"], ink)
    if icon["letters"]:
        content = row([label(icon["letters"], 10, ink, bold=True), content], gap=0.3)
    return _as_icon_of(gift, _on_badge(content, icon["color"], radius))


def _on_badge(content: Box, color: str, radius: float) -> Box:
    """Something on a background that is as high as an icon, and as wide as it has to be."""
    width = max(ICON_SIZE, content.width + _TEXT_PADDING)
    background = rectangle(width, ICON_SIZE, color, edge_of(color), radius=radius)
    return Box(width, ICON_SIZE, background + content.centered_at(width / 2, ICON_SIZE / 2))


def _symbol(text: str, ink: str) -> Box:
    """The few characters on an icon, each from the font unless it is one of those that are drawn."""
    if text in _DRAWN_SYMBOLS:
        return _drawn_symbol(_DRAWN_SYMBOLS[text], ink)
    if any(character in _DRAWN_SYMBOLS for character in text):
        return row([_symbol(character, ink) for character in text])
    return label(text, 15 if len(text) == 1 else 13, ink, bold=True)


def _drawn_symbol(symbol: _Symbol, ink: str) -> Box:
    svg = stroked_path(symbol.stroked, ink, 2.2) if symbol.stroked else ""
    if symbol.filled:
        return Box(_SYMBOL_SIZE, _SYMBOL_SIZE, svg + tag("path", d=symbol.filled, fill=ink))
    width = 11  # the cross does not fill its square
    return Box(width, _SYMBOL_SIZE, Box(_SYMBOL_SIZE, _SYMBOL_SIZE, svg).centered_at(width / 2, _SYMBOL_SIZE / 2))


def pennant(text: str, color: str, *, result: str | None = None) -> Box:
    """Points, on a shape that nothing else has: a rectangle with a tip below.

    A `result` stands in the player's pen in place of the text, on a pennant of the same size.
    """
    content = label(text, 11.5, bold=True)
    width = max(21, content.width + _TEXT_PADDING)
    if result is not None:
        content = label(result, 11.5, PEN, bold=True, max_width=width - 3)
    side, tip = 14, 19
    outline = polygon([(0, 0), (width, 0), (width, side), (width / 2, tip), (0, side)], WHITE, edge_of(color))
    return Box(width, tip, outline + content.centered_at(width / 2, 8)).as_part("points")


def arrow(color: str, *, across: int = 0, down: int = 0) -> Box:
    """A small solid triangle that points across or down, or with -1 the opposite way."""
    width, height = (5, 7) if across else (7, 5)
    corners = []
    for forward, sideways in ((2.4, 0), (-2.4, 3.4), (-2.4, -3.4)):
        x = width / 2 + forward * across + sideways * down
        y = height / 2 + forward * down + sideways * across
        corners.append((x, y))
    return Box(width, height, polygon(corners, color))


@lru_cache(maxsize=1024)
def draw_mark(mark: Mark, cell_width: float, color: str = PEN, *, halo: bool = False) -> Box:
    """A cross, a circle or a written number. A halo sets a cross or a circle off from an icon beneath it."""
    if isinstance(mark, int):
        return label(signed(mark), 18, color, bold=True, max_width=cell_width - 4).as_part("mark", str(mark))
    path = _CIRCLE_PATH if mark == "circle" else _CROSS_PATH
    svg = stroked_path(path, color, 2.8)
    if halo:
        svg = stroked_path(path, WHITE, 5) + svg
    return Box(_MARK_SIZE, _MARK_SIZE, svg).as_part("mark", mark)


def penciled(svg: str) -> str:
    """The marks of a draft, which are paler since they are not made yet."""
    if not svg:
        return ""
    return tag("g", svg, data_part="draft", opacity=0.5)


def highlight_ring(width: float, height: float, radius: float) -> str:
    """The line just inside something that a picture points out."""
    bounds = {"x": 1, "y": 1, "width": width - 2, "height": height - 2, "rx": radius}
    svg = tag("rect", **bounds, fill=GLOW, fill_opacity=0.25, stroke=SIGNAL, stroke_width=3)
    return tag("g", svg, data_part="highlight")


def padlock(color: str, background: str, *, is_shut: bool) -> Box:
    """An open padlock is hollow, and a shut one is solid."""
    shackle_path = "M5 11V7a4.5 4.5 0 0 1 9 0V11" if is_shut else "M5 11V5a4.5 4.5 0 0 1 9-.5"
    shackle = stroked_path(shackle_path, color, 2.2)
    body = tag("rect", x=1, y=11, width=17, height=12, rx=2.5, fill=color if is_shut else background, stroke=color)
    keyhole = tag("circle", cx=9.5, cy=17, r=2, fill=background if is_shut else color)
    return Box(19, 24, shackle + body + keyhole).as_part("lock", "shut" if is_shut else "open")


def draw_die(layout: Layout, die: DieLayout, face: Face | None, *, is_flagged: bool = False) -> Box:
    """One of a ruleset's dice. It is blank without a face."""
    if isinstance(face, str):
        named = named_face(layout, face)
        blank = _die(die["color"], None, "pips", is_flagged)
        return Box(_DIE_SIZE, _DIE_SIZE, blank.svg + _named_face(named["symbol"], named["color"], die["color"]))
    if face and face == die["wild"]:
        return _die(die["color"], face, "star", is_flagged)
    return _die(die["color"], face, "pips" if has_pips(die) and face else "digits", is_flagged)


def has_pips(die: DieLayout) -> bool:
    """Whether pips serve for all of a die's numbers."""
    return all(face <= max(_PIPS) for face in die["faces"] if isinstance(face, int))


def _named_face(symbol: str, color: str | None, die_color: str) -> str:
    """Its symbol, on a disc of its color if it has one."""
    middle = _DIE_SIZE / 2
    disc = tag("circle", cx=middle, cy=middle, r=13, fill=color, stroke=ink_on(die_color)) if color else ""
    sign = _symbol(symbol, ink_on(color or die_color)).scaled(1 if color else 1.3).shrunk_to(24, 24)
    return disc + sign.centered_at(middle, middle)


def draw_plain_die(face: int, highest_face: int) -> Box:
    """A die without a color, which stands for any that shows a face."""
    return _die(WHITE, face, "pips" if highest_face <= max(_PIPS) else "digits", is_flagged=False)


@lru_cache(maxsize=1024)
def _die(color: str, face: int | None, style: _FaceStyle, is_flagged: bool) -> Box:
    svg = rectangle(_DIE_SIZE, _DIE_SIZE, color, edge_of(color), radius=7)
    if face is not None:
        svg += _die_face(face, style, ink_on(color))
    if is_flagged:
        svg += _flag().at(_DIE_SIZE - 10, -3)
    return Box(_DIE_SIZE, _DIE_SIZE, svg)


def _die_face(face: int, style: _FaceStyle, ink: str) -> str:
    if style == "star":
        return tag("g", _symbol("★", ink).svg, transform="translate(5 5.5) scale(1.5)", data_part="wild")
    if style == "digits":
        return label(str(face), 19, ink, bold=True).centered_at(_DIE_SIZE / 2, _DIE_SIZE / 2)
    svg = ""
    for y, pips in enumerate(_PIPS[face], 1):
        for x, pip in enumerate(pips, 1):
            if pip == "o":
                svg += tag("circle", cx=x * _PIP_SPACING, cy=y * _PIP_SPACING, r=3.1, fill=ink)
    return svg


def _flag() -> Box:
    """The badge on the corner of a flagged die."""
    size = 13
    disc = rectangle(size, size, WHITE, SIGNAL, radius=size / 2)
    flag = _symbol("⚑", SIGNAL).shrunk_to(9, 9)
    return Box(size, size, disc + flag.centered_at(size / 2, size / 2)).as_part("flag")
