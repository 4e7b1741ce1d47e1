"""An area as a tile in its color: a line with its title and its points, and its cells."""

from math import inf

from ....layout.data_types import AreaLayout
from ....wording.english import capital
from ..area_notes import group_swatch
from ..areas import area_lock
from ..blanks import PlayerState, Template
from ..cells import is_list
from ..drawing import EMPTY, INK, MIDDLE, Box, flow, ink_on, readable_behind, rectangle, row, stack, tag
from ..lettering import label, shortened, signed
from ..prizes import Prize
from .packing import Size, Tile
from .tight_grid import TightGrid
from .tight_list import TightList

PADDING = 3
CORNER_RADIUS = 8

_TITLE_SIZE = 13
_SMALLEST_TITLE_SIZE = 10.5
_TITLE_HEIGHT = 18
_TITLE_INDENT = 6
_LEAST_WIDTH = 110
_WIDEST_TITLE = 130  # a tile grows to show this much of its title
_TITLE_GAPS = 10
_KEY_GAP = 9


def area_tile(template: Template, area: AreaLayout) -> Tile:
    """Prizes for groups of cells stand in the title line if they are few and small, and otherwise below the cells."""
    ink = ink_on(area["color"])
    fill = readable_behind(ink, area["color"])
    cells = TightList(template, area) if is_list(area) else TightGrid(template, area, fill, ink)
    least_width = max(cells.smallest.width, _LEAST_WIDTH)

    keys = _group_prize_keys(area, cells.loose, ink)
    note = label(cells.common_needs, 11, ink)
    if area["closes"]:
        note = row([note, area_lock(template, area, ink, fill).shrunk_to(inf, _TITLE_HEIGHT - 3)], gap=4)
    small_keys = row(keys, _KEY_GAP).shrunk_to(inf, _TITLE_HEIGHT - 2)
    footer = EMPTY
    if small_keys.width < least_width / 2 and not any(prize.is_points or prize.is_race for prize in cells.loose):
        note = row([note, small_keys], gap=4)
    else:
        footer = flow(keys, least_width, _KEY_GAP, row_gap=2)
    least_width = max(least_width, _title_line_width(area, note, ink) - 2 * PADDING)
    footer_height = footer.height + PADDING if footer.height else 0
    height_around_cells = _TITLE_HEIGHT + footer_height + PADDING

    def draw(width: float, height: float) -> Box:
        drawn_cells = cells.draw(width - 2 * PADDING, height - height_around_cells)
        content = stack([drawn_cells, footer], PADDING, align=MIDDLE)
        svg = rectangle(width, height, fill, radius=CORNER_RADIUS)
        svg += _title_line(template, area, note, width, ink).svg
        svg += content.centered_at(width / 2, (_TITLE_HEIGHT + height - PADDING) / 2)
        return Box(width, height, svg).as_part("panel", area["name"], area=area["name"])

    return Tile([Size(least_width + 2 * PADDING, cells.smallest.height + height_around_cells)], cells.growth, draw)


def _group_prize_keys(area: AreaLayout, prizes: list[Prize], ink: str) -> list[Box]:
    """A swatch of each group that wins something, with what it wins. Other loose prizes come on a tap."""
    keys = []
    for group in area["groups"]:
        pictures = []
        for prize in prizes:
            if set(prize.labels()) == set(group["cells"]):
                pictures += [*prize.needs_captions(ink), *prize.tokens]
        if pictures:
            keys.append(row([group_swatch(area, group), *pictures], gap=2))
    return keys


def _points_room() -> float:
    return label("000", _TITLE_SIZE + 1, bold=True).width


def _title_line_width(area: AreaLayout, note: Box, ink: str) -> float:
    """The least width in which the title is not cut off."""
    title = label(capital(area["title"]), _SMALLEST_TITLE_SIZE, bold=True, max_width=_WIDEST_TITLE)
    return title.width + more_sign(ink).width + note.width + _TITLE_GAPS + _points_room() + 2 * _TITLE_INDENT


def _title_line(template: Template, area: AreaLayout, note: Box, width: float, ink: str) -> Box:
    """The title and a sign that there is more on a tap, then a note, and the points at the right."""
    points_room = _points_room()
    room = width - 2 * _TITLE_INDENT - points_room
    note = note.shrunk_to(room / 2, _TITLE_HEIGHT)
    more = more_sign(ink)
    title_room = room - note.width - more.width - _TITLE_GAPS
    words = shortened(capital(area["title"]), _SMALLEST_TITLE_SIZE, title_room, bold=True)
    title = label(words, _TITLE_SIZE, ink, bold=True, max_width=title_room)
    middle_y = _TITLE_HEIGHT / 2 + 0.5

    def points(state: PlayerState) -> str:
        text = label(signed(state.score.areas[area["name"]]), _TITLE_SIZE + 1, ink, bold=True, max_width=points_room)
        return text.as_part("figure").at(width - _TITLE_INDENT - text.width, middle_y - text.height / 2)

    start = row([title, more], gap=4)
    svg = tag("rect", width=width, height=_TITLE_HEIGHT, rx=CORNER_RADIUS, fill=INK, fill_opacity=0)
    svg += start.at(_TITLE_INDENT, middle_y - start.height / 2)
    svg += note.at(_TITLE_INDENT + room - note.width - 2, middle_y - note.height / 2)
    svg += template.game_blank(points)
    return Box(width, _TITLE_HEIGHT, svg).as_part("title", area["name"])


def more_sign(ink: str) -> Box:
    """An i in a ring."""
    svg = tag("circle", cx=5.5, cy=5.5, r=5, fill="none", stroke=ink)
    svg += tag("path", d="M5.5 3v.1M5.5 5.2v3", stroke=ink, stroke_width=1.5)
    return Box(11, 11, tag("g", svg, opacity=0.8))
