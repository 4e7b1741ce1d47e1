"""The framed parts of a sheet, which can be drawn at any width from their least."""

from collections.abc import Callable
from functools import cache
from math import fsum

from ...language.sentences.english import capital
from .drawing import FAINT, INK, SLATE, WHITE, Box, edge_of, flow, ink_on, mix, plate, row, stack, tag
from .lettering import label, measure, paragraph

PADDING = 9
NOTE = 10  # the type size of captions, and the least for rule text

_NOTHING = Box(0, 0)
_STEP = 1.07
_SIDE_NOTES = 150  # the narrowest column of notes


class Panel:
    """A title bar over content. `content` takes a width of at least `least`, and stays within it."""

    def __init__(
        self,
        name: str,
        title: str,
        least: float,
        content: Callable[[float], Box],
        *,
        color: str | None = None,
        letters: str = "",
        remark: Box = _NOTHING,
    ) -> None:
        self.name, self.title, self.color, self.letters, self.remark = name, title, color, letters, remark
        self.least = max(least, min(measure(title, 13, True), 130) + self._beside_title(), 90) + 2 * PADDING
        self._content, self._bar, self.estimate = cache(content), cache(self._draw_bar), cache(self._estimate)

    def height(self, width: float) -> float:
        return self._bar(width).height + self._content(width - 2 * PADDING).height + 2 * PADDING - 2

    def _estimate(self, width: float) -> float:
        """The height at one of a few widths just below this one, so that a search draws each panel seldom."""
        rung = self.least + 0.01
        while rung * _STEP <= width:
            rung *= _STEP
        return self.height(rung)

    def draw(self, width: float, height: float) -> Box:
        bar, content, color = self._bar(width), self._content(width - 2 * PADDING), self.color or SLATE
        svg = plate(width, height, mix(WHITE, color, 0.13 if self.color else 0.05), None, 9) + bar.svg
        svg += tag("rect", width=width, height=height, rx=9, fill="none", stroke=mix(edge_of(color), WHITE, 0.35))
        svg += content.around(width / 2, (bar.height + height) / 2)
        return Box(width, height, svg).named("panel", self.name, area=self.name if self.color else None)

    def alone(self, width: float = 0) -> Box:
        """The panel at a width, or at its least, and no higher than it has to be."""
        width = max(width, self.least + 0.01)
        return self.draw(width, self.height(width))

    def _beside_title(self) -> float:
        return fsum(width + 16 for width in (measure(self.letters, 13, True), self.remark.width) if width)

    def _draw_bar(self, width: float) -> Box:
        fill = self.color or mix(WHITE, SLATE, 0.2)
        ink = ink_on(fill)
        heading = paragraph(capital(self.title), 13, width - 2 * PADDING - self._beside_title() + 8, ink, bold=True)
        if self.letters:
            letters = label(self.letters, 11, bold=True)
            size = max(16, letters.width + 7)
            chip = Box(size, 16, plate(size, 16, WHITE, edge_of(fill), 8) + letters.around(size / 2, 8))
            heading = row([chip, heading], 6)
        height = max(heading.height, 16) + 6
        svg = plate(width, height, fill, None, 9) + Box(0, 0, plate(width, 10, fill, None, 0)).at(0, height - 10)
        remark = self.remark
        svg += heading.at(PADDING, (height - heading.height) / 2)
        return Box(width, height, svg + remark.at(width - PADDING - remark.width, (height - remark.height) / 2))


def flowing(name: str, title: str, boxes: list[Box], gap: float, wanted: float) -> Panel:
    """A panel of boxes that stand in one row if that is no wider than `wanted`."""
    least = max(min(row(boxes, gap).width, wanted), *(box.width for box in boxes))
    return Panel(name, title, least, lambda width: flow(boxes, width, gap, 6, 0))


def note(sentences: list[str], size: float, width: float) -> Box:
    """Rule text, which a size of 0 leaves out."""
    return paragraph(" ".join(sentences), size, width, mix(FAINT, INK, 0.5)).named("rules") if size else _NOTHING


def annotated(main: Callable[[float], Box], least: float, notes: Callable[[float], Box], width: float) -> Box:
    """A drawing with its notes below it, or else beside it where that takes less height."""
    below = notes(width)
    if not below.height:
        return main(width)
    spare, narrow = width - least - 14, main(least)
    if spare >= _SIDE_NOTES:
        side = notes(spare)
        if side.width <= spare and max(side.height, narrow.height) < narrow.height + below.height + 6:
            return row([narrow, side._replace(width=spare)], 14)
    return stack([main(width), below], 6, 0.5)
