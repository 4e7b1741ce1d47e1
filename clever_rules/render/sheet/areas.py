"""An area as a panel: its cells, with the notes that explain them."""

import re
from collections.abc import Callable
from math import inf

from ...layout.data_types import AreaLayout, Layout
from ...wording.english import listing
from .area_notes import AreaNotes, group_keys, loose_prize_key, scales_of
from .bands import MOST_COLUMNS
from .blanks import Overlay, PlayerState, Template
from .cell_grid import CellGrid, fitting_grid
from .cell_list import CellList
from .cells import CellDrawer, Shares, is_list
from .drawing import EMPTY, MIDDLE, SLATE, WHITE, Box, edge_of, ink_on, row, stack
from .icons import padlock
from .lettering import label, signed
from .panels import PADDING, Panel

_MENTION_BY_NUMBER = re.compile(r"\b(cell|column|row)s? \d", re.IGNORECASE)
_LOCK_GAP = 5
_NARROWEST_SIDE_NOTES = 150
_SIDE_NOTES_GAP = 14
_NOTES_BELOW_GAP = 6


def area_panels(template: Template, room: float) -> dict[str, Panel]:
    """Every area by its key. What several areas have in common stands once, after the last of them."""
    areas = template.layout["areas"]
    panels = {}
    for area in areas:
        key = f"area:{area['name']}"
        alike = [other for other in areas if _are_alike(area, other)]
        notes_key = shared_notes_key(template.layout, area)
        if notes_key is None:
            panels[key] = area_panel(template, area, room=room)
            continue
        common = [sentence for sentence in area["summary"] if all(sentence in other["summary"] for other in alike)]
        panels[key] = area_panel(template, area, room=room, shared_sentences=common)
        if area is alike[-1]:
            panels[notes_key] = _shared_notes_panel(template, alike, common)
    return panels


def shared_notes_key(layout: Layout, area: AreaLayout) -> str | None:
    """The key of the panel with the scales that an area shares with others, if it does."""
    alike = [other for other in layout["areas"] if _are_alike(area, other)]
    if len(alike) == 1 or not any(term["scale"] for term in area["score"]):
        return None
    return f"notes:{alike[0]['name']}"


def _are_alike(one: AreaLayout, other: AreaLayout) -> bool:
    """Whether the same scales and the same key serve for two areas."""
    return one["ways"] == other["ways"] and one["groups"] == other["groups"] and one["score"] == other["score"]


def _shared_notes_panel(template: Template, areas: list[AreaLayout], sentences: list[str]) -> Panel:
    colorless = areas[-1] | {"color": SLATE}
    keys = group_keys(template, colorless, colorless["groups"])
    notes = AreaNotes(template, scales_of(colorless), keys, sentences)
    return Panel("notes", listing([area["title"] for area in areas]), notes.least_width, notes.draw)


def area_panel(
    template: Template,
    area: AreaLayout,
    *,
    room: float = inf,
    shares: Shares | None = None,
    is_discussed: bool = False,
    shared_sentences: list[str] | None = None,
) -> Panel:
    """An area that is wider than `room` breaks into bands, if that helps. `shares` makes it a heat map.

    Its cells are numbered if its rule text names their numbers, or if it `is_discussed` in a text around it.
    With `shared_sentences`, those, its scales and its key stand in another panel.
    """
    cell_drawer = CellDrawer(template, area, shares, _lines_to_number(template, area, is_discussed))
    lock = area_lock(template, area, edge_of(area["color"])) if area["closes"] and shares is None else None
    lock_width = lock.width + _LOCK_GAP if lock else 0
    cells: CellList | CellGrid
    if is_list(area):
        cells = CellList(template, area, cell_drawer)
    else:
        cells = fitting_grid(template, area, cell_drawer, room - 2 * PADDING - lock_width)
    least_cells_width = cells.narrowest.width + lock_width

    if shared_sentences is None:
        keys = _keys(template, area, cells, with_groups=shares is None)
        notes = AreaNotes(template, scales_of(area), keys, area["summary"])
    else:
        own_sentences = [sentence for sentence in area["summary"] if sentence not in shared_sentences]
        notes = AreaNotes(template, [], _keys(template, area, cells, with_groups=False), own_sentences)

    def draw_cells(width: float) -> Box:
        drawn = cells.draw(width - lock_width)
        return row([drawn, lock] if lock else [drawn], _LOCK_GAP)

    return Panel(
        area["name"],
        area["title"],
        max(least_cells_width, notes.least_width),
        lambda width: _cells_with_notes(draw_cells, least_cells_width, notes, width),
        color=area["color"],
        letters=area["letters"] if len(template.layout["areas"]) > 1 else "",
        points=_points_so_far(template, area),
    )


def _keys(template: Template, area: AreaLayout, cells: CellList | CellGrid, *, with_groups: bool) -> list[Box]:
    """A key to each loose prize, and then to each group that none of those has shown."""
    group_of_cells = {frozenset(group["cells"]): group for group in area["groups"]}
    keys = []
    shown_groups = set()
    for prize in cells.loose:
        group = group_of_cells.get(frozenset(prize.labels()))
        keys.append(loose_prize_key(area, prize, group))
        if group:
            shown_groups.add(group["name"])
    if with_groups:
        other_groups = [group for group in area["groups"] if group["name"] not in shown_groups]
        cutting_lines = {prize.group for prize in cells.prizes if prize.group}
        keys += group_keys(template, area, other_groups, cutting_lines)
    return keys


def _cells_with_notes(
    draw_cells: Callable[[float], Box], least_cells_width: float, notes: AreaNotes, width: float
) -> Box:
    """The cells with their notes below them, or else beside them where that takes less height."""
    notes_below = notes.draw(width)
    if not notes_below.height:
        return draw_cells(width)
    side_room = width - least_cells_width - _SIDE_NOTES_GAP
    if side_room >= _NARROWEST_SIDE_NOTES:
        cells = draw_cells(least_cells_width)
        side_notes = notes.draw(side_room)
        stacked_height = cells.height + notes_below.height + _NOTES_BELOW_GAP
        if side_notes.width <= side_room and max(side_notes.height, cells.height) < stacked_height:
            return row([cells, side_notes.with_width(side_room)], _SIDE_NOTES_GAP)
    return stack([draw_cells(width), notes_below], _NOTES_BELOW_GAP, align=MIDDLE)


def _lines_to_number(template: Template, area: AreaLayout, is_discussed: bool) -> set[str]:
    """Which of "rows" and "columns" a reader has to find by their numbers."""
    lines = set()
    if template.has_rules or is_discussed:
        for mentioned in _MENTION_BY_NUMBER.findall(" ".join(area["summary"])):
            lines.add("rows" if mentioned.lower() == "row" else "columns")
    if (is_discussed and not is_list(area)) or area["columns"] > MOST_COLUMNS:
        lines.add("rows")
        if not _printed_numbers_tell_columns(area):
            lines.add("columns")
    return lines


def _printed_numbers_tell_columns(area: AreaLayout) -> bool:
    """Whether each cell has a printed number that no other in its row has."""
    printed = {(cell["row"], cell["printed"]) for cell in area["cells"] if cell["printed"] is not None}
    return len(printed) == len(area["cells"])


def area_lock(template: Template, area: AreaLayout, color: str, background: str = WHITE) -> Box:
    """A padlock that shuts when the area closes."""
    unlocked = padlock(color, background, is_shut=False)
    shut = padlock(color, background, is_shut=True)

    def fill(overlay: Overlay) -> str:
        is_closed = overlay.state is not None and area["name"] in overlay.state.sheet.get("closed", ())
        return shut.svg if is_closed else unlocked.svg

    return Box(shut.width, shut.height, template.blank(fill))


def _points_so_far(template: Template, area: AreaLayout) -> Box:
    """In a game, the area's points for the right end of its title bar."""
    if not template.is_for_game:
        return EMPTY
    room = label("000 points", 13, bold=True)
    ink = ink_on(area["color"])

    def fill(state: PlayerState) -> str:
        points = state.score.areas[area["name"]]
        unit = "point" if abs(points) == 1 else "points"
        text = label(f"{signed(points)} {unit}", 13, ink, bold=True, max_width=room.width)
        return text.at(room.width - text.width, 0)

    return Box(room.width, room.height, template.game_blank(fill))
