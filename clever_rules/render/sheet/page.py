"""A whole sheet, and the SVG document around any picture."""

from html import escape
from math import ceil, inf

from ...language.layout_types import Data
from .areas import area_panels
from .blanks import Form, Press, Seat
from .cells import CELL
from .dice import table_panel
from .drawing import FAINT, PEN, WHITE, Box, edge_of, figure, line, plate, printable, row, stack, tag
from .frame import actions_panel, has_legend, legend_panel, rounds_panel, tallies_panel, totals_panel
from .lettering import FONTS, label, paragraph
from .packing import GAP, pack
from .panels import NOTE, Panel

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "any": (210, 279.4)}
"""Each paper's width and height in millimeters. What is drawn for `any` fits on both of the others."""

MARGIN = 14

_PRINT_MARGIN = 9  # millimeters
_LEAST_RULES = 7 * 25.4 / 72  # millimeters, or 7 points
_LEAST_CELL = 6.5  # millimeters, for a pencil
_WIDE = 400  # an area that seldom shares a shelf
_ANY_PAGE = "@page{margin:0}@media print{svg:root{width:100vw;height:100vh}}"
_NAME = Box(240, 37)  # the room for a player's name and rating
_HEAD_AND_FOOT = 0.07  # of the width


def panels(press: Press, width: float) -> dict[str, Panel]:
    """The parts of a sheet in reading order, each made to fit a width."""
    parts = {
        "rounds": rounds_panel(press, width),
        "dice": table_panel(press, width),
        **area_panels(press, width),
        "actions": actions_panel(press, width),
        "tallies": tallies_panel(press),
        "totals": totals_panel(press, width),
        "legend": legend_panel(press) if has_legend(press) else None,
    }
    return {key: panel for key, panel in parts.items() if panel}


def sheet(layout: Data, players: int | None, paper: str | None, *, is_compact: bool) -> Form:
    """A whole sheet. On paper its rule text is set large enough to read, or left out if the cells would suffer."""
    size: float = 0 if is_compact else NOTE
    while True:
        press = Press(layout, players, size)
        picture = _sheet(press, paper or "a4", with_dice=not is_compact)
        scale = _scale(picture, paper or "a4")
        if not (paper and size) or (size * scale >= _LEAST_RULES and CELL * scale >= _LEAST_CELL):
            return press.form(picture)
        size = ceil(2.1 * _LEAST_RULES / scale) / 2 if CELL * scale >= _LEAST_CELL else 0


def _scale(picture: Box, paper: str) -> float:
    """The millimeters that one unit of a picture takes on a paper."""
    across, down = (side - 2 * _PRINT_MARGIN for side in PAPERS[paper])
    return min(across / picture.width, down / picture.height)


def _sheet(press: Press, paper: str, *, with_dice: bool) -> Box:
    """The sheet in the proportions of a paper."""
    parts = panels(press, inf)
    top, table, actions, tallies, totals, legend = (
        [parts.pop(key)] if key in parts else [] for key in ("rounds", "dice", "actions", "tallies", "totals", "legend")
    )
    areas, table = list(parts.values()), table * with_dice
    frames = [
        (top + table + actions, tallies + totals + legend),
        (top + actions, tallies + table + totals + legend),
        (top + actions, tallies + legend + table + totals),
    ]
    if not any(entry["gives"] for entry in press.layout["rounds"]):  # so the areas are what a player looks at first
        frames = [(top + table, actions + tallies + legend + totals)]
    narrow_first = sorted(areas, key=lambda panel: panel.least > _WIDE or not panel.color)
    orders = [[*head, *middle, *foot] for middle in (areas, narrow_first) for head, foot in frames]
    across, down = (side - 2 * _PRINT_MARGIN for side in PAPERS[paper])
    body = pack(list(dict.fromkeys(map(tuple, orders))), down / across - _HEAD_AND_FOOT)
    credits = paragraph(press.layout["credits"] or "", max(press.rules, NOTE), body.width, FAINT)
    return stack([_heading(press, body.width), body, credits], GAP)


def _player(seat: Seat) -> str:
    """Whose sheet it is, and at the end how they did."""
    rating = f": {seat.score.rating}" if seat.score.rating and seat.view["phase"] == "over" else ""
    text = paragraph(f"Player {seat.player + 1}{rating}", 15, _NAME.width, PEN, bold=True).within(*_NAME[:2])
    return text.at(_NAME.width - text.width, _NAME.height - text.height)


def _heading(press: Press, width: float) -> Box:
    layout = press.layout
    if press.players:
        name = _NAME._replace(svg=press.in_play(_player))
    else:
        name = row([label("Name", 11, FAINT), Box(150, 22, line([(0, 20), (150, 20)], FAINT))], 5, 1)
    colors = [area["color"] for area in layout["areas"]]
    length = min(24, 200 / len(colors))
    bars = row([Box(length, 4, plate(length * 0.88, 4, color, edge_of(color), 2)) for color in colors])
    title = stack([paragraph(layout["title"], 25, width - name.width - 20, bold=True), bars], 1)
    return row([title._replace(width=width - name.width), name], 0, 1)


def document(picture: Box, title: str, *, margin: float = 3, paper: str | None = None) -> str:
    """A picture as an SVG document on white, which is the size of a paper if one is named."""
    width, height = picture.width + 2 * margin, picture.height + 2 * margin
    size, style = (figure(width), figure(height)), ""
    if paper:
        across, down = PAPERS[paper]
        scale = _scale(picture, paper)
        width, height, margin = across / scale, down / scale, _PRINT_MARGIN / scale
        size = f"{across}mm", f"{down}mm"
        style = tag("style", _ANY_PAGE if paper == "any" else f"@page{{size:{size[0]} {size[1]};margin:0}}")
    body = plate(width, height, WHITE, None, 0 if paper else 11) + picture.at((width - picture.width) / 2, margin)
    svg = tag(
        "svg",
        tag("title", escape(printable(title), quote=False)) + style + body,
        xmlns="http://www.w3.org/2000/svg",
        width=size[0],
        height=size[1],
        viewBox=f"0 0 {figure(width)} {figure(height)}",
        role="img",
        aria_label=printable(title),
        direction="ltr",
        font_family=FONTS,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return svg + "\n"
