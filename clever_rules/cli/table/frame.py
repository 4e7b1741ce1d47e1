"""Fits the table into the window. Where the whole sheet does not fit, the areas that matter now stay in view."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from ...render.text.lines import dim, joined, line
from ...render.text.packing import Panel, packed, pages
from .menu import Menu

_NEWS = 2  # lines of news that are shown even where there is no room
_RECENT = 4  # lines of the story that stay in sight where there is room
_MENU = 3  # rows that a menu gets at least


@dataclass
class Frame:
    """The parts of one screen, from the top. All lines fit the width already.

    `wanted` names the panels to keep in view, and `summaries` stands in for each panel that is not.
    """

    head: list[Text]
    panels: list[Panel]
    wanted: list[str]
    summaries: dict[str, Text]
    earlier: list[Text]
    news: list[Text]
    table: list[Text]
    menu: Menu | None
    notice: list[Text]

    def lines(self, width: int, rows: int, turned: int) -> list[Text]:
        """At most `rows` lines, if that can be done. `turned` counts the requests for more of the sheet."""
        room = rows - len(self.head) - len(self.table) - len(self.notice)
        news = min(len(self.news), _NEWS)
        sheet = packed(self.panels, width)
        menu = self.menu.lines(width, room - news - len(sheet)) if self.menu else []
        if len(sheet) + news + len(menu) > room:
            (first, *_), *_ = pages(self.panels, self.wanted, width, 0)
            least = max(len(first.draw(width)), room // 3) + 1
            menu = self.menu.squeezed(width, max(_MENU, room - news - least)) if self.menu else []
            sheet = self._part_of_sheet(width, room - news - len(menu), turned) if self.panels else []
        spare = room - len(sheet) - len(menu)
        story = self._story(max(spare, news))
        gap = [Text()] if spare >= len(story) + 2 else []
        return [*self.head, *sheet, *gap, *story, *(gap if story else []), *self.table, *menu, *self.notice]

    def _part_of_sheet(self, width: int, rows: int, turned: int) -> list[Text]:
        rows = max(rows - 1, 2)
        parts = [
            (page, part)
            for page in pages(self.panels, self.wanted, width, rows)
            for part in _cut(packed(page, width), rows)
        ]
        page, lines = parts[turned % len(parts)]
        if len(parts) == 1:
            return lines
        hidden = [self.summaries[panel.name] for panel in self.panels if panel not in page]
        foot = line(dim("Type more for the rest:  "), joined(hidden, "  "))
        foot.truncate(width, overflow="ellipsis")
        return [*lines, foot]

    def _story(self, room: int) -> list[Text]:
        """All that happened since the last answer, and what went before, as far as there is room."""
        news = self.news
        if len(news) > room:
            return [news[0], dim(f"… and {len(news) - room + 1} more lines; type log"), *news[len(news) - room + 2 :]]
        more = min(_RECENT, room) - len(news)
        return [*(dim(text.plain) for text in (self.earlier[-more:] if more > 0 else [])), *news]


def _cut(lines: Sequence[Text], rows: int) -> list[list[Text]]:
    """A page that is too tall, in parts under its first two lines. A part with an offered cell comes first."""
    if len(lines) <= rows:
        return [list(lines)]
    kept = 2 if rows > 3 else 0
    parts = [[*lines[:kept], *lines[start : start + rows - kept]] for start in range(kept, len(lines), rows - kept)]
    return sorted(parts, key=lambda part: not any("▸" in text.plain for text in part))
