"""A whole sheet, and the SVG document around any picture."""

from html import escape
from math import inf

from .areas import area_panel
from .blanks import Press, Seat
from .dice import table_panel
from .drawing import FAINT, PEN, WHITE, Box, edge_of, figure, line, plate, printable, row, stack, tag
from .frame import actions_panel, legend_panel, rounds_panel, totals_panel
from .lettering import FONTS, label, paragraph
from .packing import GAP, pack
from .panels import Panel

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
"""Each paper's width and height in millimeters."""

MARGIN = 14

_PRINT_MARGIN = 9  # millimeters
_WIDE = 400  # an area that seldom shares a shelf
_NAME = Box(240, 37)  # the room for a player's name and rating
_HEAD_AND_FOOT = 0.07  # of the width


def panels(press: Press, width: float) -> dict[str, Panel]:
    """The parts of a sheet in reading order, each made to fit a width."""
    return {
        "rounds": rounds_panel(press, width),
        "dice": table_panel(press, width),
        **{f"area:{area['name']}": area_panel(press, area, room=width) for area in press.layout["areas"]},
        **({"actions": actions_panel(press, width)} if press.layout["actions"] else {}),
        "totals": totals_panel(press, width),
        "legend": legend_panel(press),
    }


def sheet(press: Press, paper: str, *, with_dice: bool) -> Box:
    """The sheet in the proportions of a paper."""
    parts = panels(press, inf)
    top, table, actions, totals, legend = (
        [parts.pop(key)] if key in parts else [] for key in ("rounds", "dice", "actions", "totals", "legend")
    )
    areas, table = list(parts.values()), table * with_dice
    frames = [
        (top + table + actions, totals + legend),
        (top + actions, table + totals + legend),
        (top + actions, legend + table + totals),
    ]
    narrow_first = sorted(areas, key=lambda panel: panel.least > _WIDE)
    orders = [[*head, *middle, *foot] for middle in (areas, narrow_first) for head, foot in frames]
    across, down = (side - 2 * _PRINT_MARGIN for side in PAPERS[paper])
    body = pack(list(dict.fromkeys(map(tuple, orders))), down / across - _HEAD_AND_FOOT)
    credits = paragraph(press.layout["credits"] or "", 9, body.width, FAINT)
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
        scale = max(picture.width / (across - 2 * _PRINT_MARGIN), picture.height / (down - 2 * _PRINT_MARGIN))
        width, height, margin = across * scale, down * scale, _PRINT_MARGIN * scale
        size = f"{across}mm", f"{down}mm"
        style = tag("style", f"@page{{size:{size[0]} {size[1]};margin:0}}")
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
