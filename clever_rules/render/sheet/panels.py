"""The framed parts of a sheet, which can be drawn at any width from their least."""

from collections.abc import Callable
from functools import cache
from math import fsum

from ...wording.english import capital
from .drawing import (
    EMPTY,
    FAINT,
    INK,
    SLACK,
    SLATE,
    TOP,
    WHITE,
    Box,
    edge_of,
    flow,
    ink_on,
    mix,
    moved,
    rectangle,
    row,
    stack,
    tag,
)
from .lettering import CAPTION_SIZE, label, paragraph, text_width

PADDING = 9
COLUMN_GAP = 8
"""Between the equal columns that a panel's content may have."""

_LEAST_CONTENT_WIDTH = 90
_CORNER_RADIUS = 9
_TITLE_SIZE = 13
_WIDEST_TITLE = 130  # a longer one breaks into lines, and does not widen its panel
_BADGE_SIZE = 16
_SAMPLE_RATIO = 1.07  # between the widths at which a panel's height is sampled
_RULE_TEXT_COLOR = mix(FAINT, INK, 0.5)


class Panel:
    """A title bar over content. `content` draws that within any width from `least_content_width`.

    The panel of an area has its `color`, and in its title bar may have its `letters` and its `points`.
    """

    def __init__(
        self,
        name: str,
        title: str,
        least_content_width: float,
        content: Callable[[float], Box],
        *,
        color: str | None = None,
        letters: str = "",
        points: Box = EMPTY,
    ) -> None:
        self.name = name
        self.title = title
        self.color = color
        self._letters = letters
        self._points = points
        title_width = min(text_width(title, _TITLE_SIZE, bold=True), _WIDEST_TITLE)
        bar_width = title_width + self._width_beside_title()
        self.least_width = max(least_content_width, bar_width, _LEAST_CONTENT_WIDTH) + 2 * PADDING
        self._content = cache(content)
        self._title_bar = cache(self._draw_title_bar)
        self.rough_height = cache(self._sampled_height)

    def height(self, width: float) -> float:
        return self._title_bar(width).height + self._content(width - 2 * PADDING).height + 2 * PADDING - 2

    def _sampled_height(self, width: float) -> float:
        """The height at one of a few widths just below this one, so that a search draws each panel seldom."""
        sample = self.least_width + SLACK
        while sample * _SAMPLE_RATIO <= width:
            sample *= _SAMPLE_RATIO
        return self.height(sample)

    def draw(self, width: float, height: float) -> Box:
        """The panel, with its content in the middle of the room below the title bar."""
        bar = self._title_bar(width)
        content = self._content(width - 2 * PADDING)
        tint = mix(WHITE, self.color, 0.13) if self.color else mix(WHITE, SLATE, 0.05)
        border = mix(edge_of(self.color or SLATE), WHITE, 0.35)
        svg = rectangle(width, height, tint, radius=_CORNER_RADIUS) + bar.svg
        svg += tag("rect", width=width, height=height, rx=_CORNER_RADIUS, fill="none", stroke=border)
        svg += content.centered_at(width / 2, (bar.height + height) / 2)
        return Box(width, height, svg).as_part("panel", self.name, area=self.name if self.color else None)

    def draw_alone(self, width: float = 0) -> Box:
        """The panel at a width, or at its least, and no higher than it has to be."""
        width = max(width, self.least_width + SLACK)
        return self.draw(width, self.height(width))

    def _width_beside_title(self) -> float:
        widths = (text_width(self._letters, _TITLE_SIZE, bold=True), self._points.width)
        return fsum(width + 16 for width in widths if width)

    def _draw_title_bar(self, width: float) -> Box:
        fill = self.color or mix(WHITE, SLATE, 0.2)
        title_room = width - 2 * PADDING - self._width_beside_title() + 8
        heading = paragraph(capital(self.title), _TITLE_SIZE, title_room, ink_on(fill), bold=True)
        if self._letters:
            heading = row([_letters_badge(self._letters, edge_of(fill)), heading], gap=6)
        height = max(heading.height, _BADGE_SIZE) + 6
        svg = rectangle(width, height, fill, radius=_CORNER_RADIUS)
        svg += moved(rectangle(width, 10, fill, radius=0), 0, height - 10)  # makes the lower corners square
        svg += heading.at(PADDING, (height - heading.height) / 2)
        svg += self._points.at(width - PADDING - self._points.width, (height - self._points.height) / 2)
        return Box(width, height, svg)


def _letters_badge(letters: str, edge: str) -> Box:
    text = label(letters, 11, bold=True)
    width = max(_BADGE_SIZE, text.width + 7)
    background = rectangle(width, _BADGE_SIZE, WHITE, edge, radius=_BADGE_SIZE / 2)
    return Box(width, _BADGE_SIZE, background + text.centered_at(width / 2, _BADGE_SIZE / 2))


def fixed_panel(name: str, title: str, content: Box) -> Panel:
    """A panel whose content is the same at any width."""
    return Panel(name, title, content.width, lambda _: content)


def flowing_panel(name: str, title: str, boxes: list[Box], gap: float, longest_row: float) -> Panel:
    """A panel of boxes, which asks for the room to have them in one row if that is no wider than `longest_row`."""
    least_width = max(min(row(boxes, gap).width, longest_row), *(box.width for box in boxes))
    return Panel(name, title, least_width, lambda width: flow(boxes, width, gap, row_gap=6, align=TOP))


def content_room(panel_room: float) -> float:
    """The widest content with which a panel stays safely within some room."""
    return panel_room - 2 * PADDING - 1


def column_width(item_count: int, least_width: float, width: float) -> float:
    """The width of each of as many equal columns as fit, but no more than there are items."""
    fitting = (width + COLUMN_GAP) // (least_width + COLUMN_GAP)
    columns = max(min(item_count, fitting), 1)
    return (width + COLUMN_GAP) / columns - COLUMN_GAP


def rule_text(sentences: list[str], size: float, width: float) -> Box:
    """A size of 0 leaves it out."""
    if not size:
        return EMPTY
    return paragraph(" ".join(sentences), size, width, _RULE_TEXT_COLOR).as_part("rules")


def titled_rule_text(title: str, sentences: list[str], size: float, width: float) -> Box:
    """The title of something such as an action, and what it does. A size of 0 leaves only the title."""
    heading = paragraph(capital(title), max(size, CAPTION_SIZE), width, bold=True)
    return stack([heading, rule_text(sentences, size, width)])
