"""A whole sheet for a room of some pixels: which tiles it has, and how large they are drawn."""

from math import inf

from ....layout.data_types import Layout
from ..areas import area_panels
from ..blanks import Form, Template
from ..cells import CELL_SIZE
from ..panels import Panel
from ..round_track import has_round_bonuses
from ..totals import totals_panel
from .area_tiles import area_tile
from .packing import Arrangement, Size, Tile, best_arrangement
from .strips import strips_tile

_LEAST_SCALE = 24 / CELL_SIZE  # at which a cell has 24 pixels
_MOST_SCALE = 1.7
_MARGIN = 3  # pixels around the sheet, which it gives up before its cells get too small
_SCALE_WORTH_PANELS = 0.97  # they may make the cells this much smaller
_PANEL_WIDTH_STEP = 60
_WIDEST_PANEL = 640
_MOST_AREAS_WITH_PANELS = 8


def packed_form(layout: Layout, players: int, room: Size) -> Form:
    """The form is as wide as the room is in proportion. It is lower where its tiles have no use for the height."""
    template = Template(layout, players, is_packed=True)
    within_margin = Size(room.width - 2 * _MARGIN, room.height - 2 * _MARGIN)
    arrangement = _arrangement(template, room)
    scale = max(arrangement.scale_in(within_margin), min(arrangement.scale_in(room), _LEAST_SCALE + 0.001))
    scale = min(scale, _MOST_SCALE)
    width = max(arrangement.width, within_margin.width / scale)
    height = max(arrangement.height, min(within_margin.height / scale, arrangement.height + arrangement.growth))
    return template.form(arrangement.draw(width, height).scaled(scale))


def _arrangement(template: Template, room: Size) -> Arrangement:
    """The areas with the strips, and with the printed sheet's score panels too if there is room to spare."""
    areas = [area_tile(template, area) for area in template.layout["areas"]]
    tight = best_arrangement(_with_strips(template, areas, with_points=True), room, _LEAST_SCALE)
    spare_height = room.height / min(tight.scale_in(room), _MOST_SCALE) - tight.height
    if len(areas) > _MOST_AREAS_WITH_PANELS or spare_height < tight.growth:
        return tight
    panels = [panel for key, panel in area_panels(template, inf).items() if key.startswith("notes:")]
    panels.append(totals_panel(template, room=0))
    tiles = [*_with_strips(template, areas, with_points=False), *map(_panel_tile, panels)]
    roomy = best_arrangement(tiles, room, _LEAST_SCALE)
    enough = max(min(tight.scale_in(room), _MOST_SCALE) * _SCALE_WORTH_PANELS, _LEAST_SCALE)
    return roomy if roomy.scale_in(room) >= enough else tight


def _with_strips(template: Template, areas: list[Tile], *, with_points: bool) -> list[Tile]:
    """As on paper, the strips come first where rounds give something."""
    strips = strips_tile(template, with_points=with_points)
    if strips is None:
        return areas
    if has_round_bonuses(template):
        return [strips, *areas]
    return [*areas, strips]


def _panel_tile(panel: Panel) -> Tile:
    least = int(panel.least_width) + 1
    widths = range(least, max(least + 1, _WIDEST_PANEL), _PANEL_WIDTH_STEP)
    return Tile([Size(width, panel.height(width)) for width in widths], growth=0, draw=panel.draw)
