"""The rows of spaces in which a player keeps count of the actions that they have won and spent."""

from functools import partial
from math import inf

from ...engine.view_types import ActionView
from ...layout.data_types import ActionLayout
from .blanks import Overlay, Template
from .drawing import (
    FAINT,
    PALE_PEN,
    PEN,
    SLATE,
    TOP,
    WHITE,
    Box,
    flow,
    mix,
    moved,
    part_svg,
    polyline,
    rectangle,
    row,
    stack,
    tag,
)
from .icons import arrow, highlight_ring, penciled
from .lettering import CAPTION_SIZE, label
from .panels import PADDING, Panel, fixed_panel, titled_rule_text

_SPACE_SIZE = 24
_SPACE_GAP = 3
_MOST_SPACES_IN_ROW = 12
_LEAST_WIDTH = 170
_ROOM_FOR_TEXT_BESIDE = 180
_TEXT_GAP = 10

_WON_MARK = part_svg(tag("circle", cx=12, cy=12, r=11.5, fill="none", stroke=PEN, stroke_width=2.4), "mark", "circle")
_SPENT_MARK = part_svg(
    polyline([(5, 5), (19, 19)], PALE_PEN, 2.6) + polyline([(19, 5), (5, 19)], PALE_PEN, 2.6), "mark", "cross"
)
_HIGHLIGHT = moved(highlight_ring(_SPACE_SIZE + 4, _SPACE_SIZE + 4, radius=_SPACE_SIZE / 2 + 1), -2, -2)


def actions_panel(template: Template, room: float) -> Panel | None:
    """Every action's row, with its title and rule text above it, or beside it in a wide panel."""
    actions = template.layout["actions"]
    if not actions:
        return None
    rows = [action_row(template, action, room) for action in actions]
    rows_width = max(_LEAST_WIDTH, *(spaces.width for spaces in rows))

    def with_text(action: ActionLayout, spaces: Box, width: float) -> Box:
        text = partial(titled_rule_text, action["title"], action["summary"], template.rule_size)
        if width - rows_width > _ROOM_FOR_TEXT_BESIDE:
            return row([spaces.with_width(rows_width), text(width - rows_width - _TEXT_GAP)], _TEXT_GAP)
        return stack([text(width), spaces], gap=3)

    def content(width: float) -> Box:
        return stack([with_text(action, spaces, width) for action, spaces in zip(actions, rows, strict=True)], gap=8)

    return Panel("actions", "Actions", rows_width, content)


def action_panel(template: Template, action: ActionLayout) -> Panel:
    """One action's row on its own."""
    return fixed_panel(action["name"], action["title"], action_row(template, action, inf))


def action_row(template: Template, action: ActionLayout, room: float, gap: float = _SPACE_GAP) -> Box:
    """An action's icon and its spaces. An ability has spaces only in a game, to show the uses that are left."""
    is_ability = action["per"] is not None
    boxes = []
    if template.is_for_game or not is_ability:
        boxes += [_space(template, action, space) for space in range(1, len(action["spaces"]) + 1)]
    if is_ability:
        how_often = label(f"{_times(len(action['spaces']))} a {action['per']}", CAPTION_SIZE + 1, FAINT)
        boxes.append(row([Box(0, _SPACE_SIZE), how_often]))  # as high as a space, even if there is none
    if action["costs"]:
        price = flow([template.icons[gift] for gift in action["costs"]], width=200, gap=2)
        boxes.append(row([label("costs", CAPTION_SIZE + 1, FAINT), price], gap + 1))
    if action["gives"]:
        gifts = flow([template.icons[gift] for gift in action["gives"]], width=200, gap=2)
        boxes.append(row([arrow(SLATE, across=1), gifts], gap))
    icon = template.icons[action["name"]]
    width = min(_MOST_SPACES_IN_ROW * (_SPACE_SIZE + _SPACE_GAP), room - 2 * PADDING - icon.width - 8)
    return row([icon, flow(boxes, width, gap)], gap=2 * gap + 1, align=TOP).as_part("action", action["name"])


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _space(template: Template, action: ActionLayout, space: int) -> Box:
    """One space, from 1. In a row with numbers, a space without one stands for any."""
    middle = _SPACE_SIZE / 2
    svg = rectangle(_SPACE_SIZE, _SPACE_SIZE, WHITE, mix(SLATE, WHITE, 0.3), radius=middle)
    svg += template.blank(partial(_fill_space, action["name"], space))
    if any(action["spaces"]):
        number = action["spaces"][space - 1]
        svg += label(str(number or "?"), 13).centered_at(middle, middle)
    return Box(_SPACE_SIZE, _SPACE_SIZE, svg).as_part("space", str(space), action=action["name"])


def _fill_space(action: str, space: int, overlay: Overlay) -> str:
    svg = ""
    if overlay.state:
        marks = _marks_in(space, overlay.state.sheet["actions"][action])
        drafted = _marks_in(space, overlay.state.draft["actions"][action])
        svg += "".join(marks) + penciled("".join(drafted[len(marks) :]))
    if space in overlay.highlight.get(action, ()):
        svg += _HIGHLIGHT
    return svg


def _marks_in(space: int, action: ActionView) -> list[str]:
    """A space is circled when it is won, and crossed when it is spent."""
    marks = []
    if space <= action["won"]:
        marks.append(_WON_MARK)
    if space in action["spent"]:
        marks.append(_SPENT_MARK)
    return marks
