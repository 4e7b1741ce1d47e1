"""A whole sheet, and the SVG document around any picture."""

from html import escape
from typing import NamedTuple

from ...engine.scoring import Score
from ...language.layout import Data
from .areas import area_panel
from .cells import Filling
from .drawing import FAINT, PEN, WHITE, Box, edge_of, figure, line, plate, printable, row, stack, tag
from .frame import actions_panel, legend_panel, rounds_panel, table_panel, totals_panel
from .icons import icons_of
from .lettering import FONTS, label, paragraph
from .packing import GAP, pack

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
"""Each paper's width and height in millimeters."""

MARGIN = 14

_PRINT_MARGIN = 9  # millimeters
_WIDE = 400  # an area that seldom shares a shelf
_HEAD_AND_FOOT = 0.07  # of the width


class Seat(NamedTuple):
    """One player's place in a game."""

    view: Data
    player: int
    score: Score

    @property
    def sheet(self) -> Data:
        sheet: Data = self.view["sheets"][self.player]
        return sheet


def sheet(layout: Data, seat: Seat | None, paper: str = "a4", *, is_brief: bool = False) -> Box:
    """The sheet in the proportions of a paper. A brief one lacks the dice and the rule text."""
    icons = icons_of(layout)
    view, marks, score = (seat.view, seat.sheet, seat.score) if seat else (None, None, None)
    areas = [
        area_panel(
            area,
            icons,
            Filling(marks["areas"][area["name"]] if marks else {}),
            score.areas[area["name"]] if score else None,
            with_rules=not is_brief,
        )
        for area in layout["areas"]
    ]
    top = [rounds_panel(layout, icons, view)]
    actions = [actions_panel(layout, icons, marks, with_rules=not is_brief)] if layout["actions"] else []
    table = [] if is_brief else [table_panel(layout, view)]
    totals = [totals_panel(layout, marks, score)]
    legend = [legend_panel(layout, icons, with_actions=False, with_rules=not is_brief)]
    frames = [
        (top + table + actions, totals + legend),
        (top + actions, table + totals + legend),
        (top + actions, legend + table + totals),
    ]
    narrow_first = sorted(areas, key=lambda panel: panel.least > _WIDE)
    orders = [[*head, *middle, *foot] for middle in (areas, narrow_first) for head, foot in frames]
    across, down = (side - 2 * _PRINT_MARGIN for side in PAPERS[paper])
    body = pack(list(dict.fromkeys(map(tuple, orders))), down / across - _HEAD_AND_FOOT)
    return stack(
        [_heading(layout, seat, body.width), body, paragraph(layout["credits"] or "", 9, body.width, FAINT)], GAP
    )


def _heading(layout: Data, seat: Seat | None, width: float) -> Box:
    if seat:
        rating = f": {seat.score.rating}" if seat.score.rating and seat.view["phase"] == "over" else ""
        name = paragraph(f"Player {seat.player + 1}{rating}", 15, 240, PEN, bold=True)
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
