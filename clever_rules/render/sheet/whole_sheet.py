"""A whole sheet: its heading, its panels in the proportions of a page, and its credits."""

from math import ceil, inf

from ...layout.data_types import Layout
from .action_rows import actions_panel
from .areas import area_panels
from .blanks import Form, PlayerState, Template
from .cells import CELL_SIZE
from .dice import dice_places_panel
from .document import print_scale, printable_size
from .drawing import BOTTOM, FAINT, PEN, Box, edge_of, polyline, rectangle, row, stack
from .legend import has_legend, legend_panel
from .lettering import CAPTION_SIZE, label, paragraph
from .panels import Panel
from .round_track import has_round_bonuses, rounds_panel
from .shelves import PANEL_GAP, fit_on_page
from .tallies import tallies_panel
from .totals import totals_panel

_MILLIMETERS_PER_INCH = 25.4
_POINTS_PER_INCH = 72
_LEAST_RULE_TEXT = 7 * _MILLIMETERS_PER_INCH / _POINTS_PER_INCH  # 7 points, in millimeters
_LEAST_CELL = 6.5  # millimeters, for a pencil

_PAPER_FOR_SCREENS = "a4"  # for its proportions
_WIDE_AREA = 400  # one that seldom shares a shelf
_HEADING_AND_CREDITS = 0.07  # their height, as a share of the sheet's width
_NAME_WIDTH = 240  # the room for a player's name and rating
_NAME_HEIGHT = 37

# The orders in which the panels may stand. Where rounds give nothing, the areas are what a player looks at first.
_ORDERS_WITH_ROUND_BONUSES = (
    ("rounds", "dice", "actions", "areas", "tallies", "totals", "legend"),
    ("rounds", "actions", "areas", "tallies", "dice", "totals", "legend"),
    ("rounds", "actions", "areas", "tallies", "legend", "dice", "totals"),
)
_ORDERS_WITHOUT_ROUND_BONUSES = (("rounds", "dice", "areas", "actions", "tallies", "legend", "totals"),)


def all_panels(template: Template, room: float) -> dict[str, Panel]:
    """The parts of a sheet by their keys, in reading order, each made to fit some room."""
    panels = {
        "rounds": rounds_panel(template, room),
        "dice": dice_places_panel(template, room),
        **area_panels(template, room),
        "actions": actions_panel(template, room),
        "tallies": tallies_panel(template),
        "totals": totals_panel(template, room),
        "legend": legend_panel(template) if has_legend(template) else None,
    }
    return {key: panel for key, panel in panels.items() if panel}


def sheet_form(layout: Layout, players: int | None, paper: str | None, *, is_compact: bool) -> Form:
    """A whole sheet. On paper its rule text is set large enough to read, or left out if the cells would suffer."""
    rule_size: float = 0 if is_compact else CAPTION_SIZE
    while True:
        template = Template(layout, players, rule_size)
        picture = _draw_sheet(template, paper or _PAPER_FOR_SCREENS, with_dice=not is_compact)
        if paper is None or not template.has_rules:
            return template.form(picture)
        scale = print_scale(picture, paper)
        if CELL_SIZE * scale < _LEAST_CELL:
            rule_size = 0
        elif rule_size * scale < _LEAST_RULE_TEXT:
            rule_size = _legible_rule_size(scale)
        else:
            return template.form(picture)


def _legible_rule_size(scale: float) -> float:
    """In steps of a half, with 5% to spare, since larger text makes the sheet grow and its scale shrink."""
    halves = ceil(2 * 1.05 * _LEAST_RULE_TEXT / scale)
    return halves / 2


def _draw_sheet(template: Template, paper: str, *, with_dice: bool) -> Box:
    """The sheet in the proportions of a paper."""
    panels = all_panels(template, inf)
    if not with_dice:
        panels.pop("dice", None)
    width, height = printable_size(paper)
    body = fit_on_page(_orders_to_try(template, panels), aspect=height / width - _HEADING_AND_CREDITS)
    credits = paragraph(template.layout["credits"] or "", max(template.rule_size, CAPTION_SIZE), body.width, FAINT)
    return stack([_heading(template, body.width), body, credits], PANEL_GAP)


def _orders_to_try(template: Template, panels: dict[str, Panel]) -> list[tuple[Panel, ...]]:
    """Each order of the panels twice: with the areas as they come, and with wide ones and shared notes last."""
    areas = [panel for key, panel in panels.items() if key.startswith(("area:", "notes:"))]
    narrow_first = sorted(areas, key=lambda panel: panel.least_width > _WIDE_AREA or not panel.color)
    key_orders = _ORDERS_WITH_ROUND_BONUSES if has_round_bonuses(template) else _ORDERS_WITHOUT_ROUND_BONUSES
    orders = []
    for area_order in (areas, narrow_first):
        for keys in key_orders:
            order: list[Panel] = []
            for key in keys:
                if key == "areas":
                    order += area_order
                elif key in panels:
                    order.append(panels[key])
            if tuple(order) not in orders:
                orders.append(tuple(order))
    return orders


def _heading(template: Template, width: float) -> Box:
    """The game's title on the left, and on the right the player or a line for their name."""
    if template.is_for_game:
        name = Box(_NAME_WIDTH, _NAME_HEIGHT, template.game_blank(_player_and_rating))
    else:
        line_to_write_on = Box(150, 22, polyline([(0, 20), (150, 20)], FAINT))
        name = row([label("Name", 11, FAINT), line_to_write_on], gap=5, align=BOTTOM)
    title = paragraph(template.layout["title"], 25, width - name.width - 20, bold=True)
    underlined = stack([title, _color_bars(template.layout)], gap=1)
    return row([underlined.with_width(width - name.width), name], align=BOTTOM)


def _color_bars(layout: Layout) -> Box:
    """A short bar in the color of each area."""
    colors = [area["color"] for area in layout["areas"]]
    pitch = min(24, 200 / len(colors))
    return row([Box(pitch, 4, rectangle(pitch * 0.88, 4, color, edge_of(color), radius=2)) for color in colors])


def _player_and_rating(state: PlayerState) -> str:
    """Whose sheet it is, and at the end how they did."""
    words = state.name or f"Player {state.player + 1}"
    if state.score.rating and state.view["phase"] == "over":
        words += f": {state.score.rating}"
    text = paragraph(words, 15, _NAME_WIDTH, PEN, bold=True).shrunk_to(_NAME_WIDTH, _NAME_HEIGHT)
    return text.at(_NAME_WIDTH - text.width, _NAME_HEIGHT - text.height)
