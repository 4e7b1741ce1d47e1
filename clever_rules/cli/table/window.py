"""Fits the table into the window. The sheet has a fixed room there, so that its areas stay put."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from ...render.text.columns import TextPanel
from ...render.text.lines import dim, has_pointer, joined, line, wrapped
from ...render.text.pages import SheetPage, SheetPlan
from .console import WRAP_INDENT
from .menu import Menu

_ROWS_BELOW_SHEET = 8  # for the news, the dice, the question and the menu
_LEAST_NEWS_ROWS = 2  # these give way only to a notice
_RECENT_ROWS = 4  # of the story, which stay in sight where there is room
_LEAST_MENU_ROWS = 2
_LEAST_SHEET_ROWS = 3


@dataclass
class WindowContents:
    """The parts of one screen, from the top. All lines fit the width already, but for those of the story."""

    head: list[Text]
    panels: list[TextPanel]  # the sheet
    summaries: dict[str, Text]  # what stands in for each panel that is out of view
    earlier: list[Text]  # the story before the last answer
    news: list[Text]  # and since
    dice_and_question: list[Text]
    menu: Menu | None
    notice: list[Text]


class Window:
    """Remembers where the areas stand, and which part of a large sheet is in view.

    That part changes only when the player asks for more, or when none of the cells on offer is in it.
    """

    def __init__(self) -> None:
        self._plans: dict[tuple[int, int], SheetPlan] = {}  # by the width and the rows
        self._page = 0
        self._is_turned_by_hand = False
        self.page_count = 1
        self.is_sheet_whole = True  # with all its notes

    def turn_page(self) -> None:
        self._page += 1
        self._is_turned_by_hand = True

    def follow_the_question(self) -> None:
        self._is_turned_by_hand = False

    def lines(self, contents: WindowContents, width: int, rows: int) -> list[Text]:
        """At most `rows` lines, if that can be done."""
        fixed_rows = len(contents.dice_and_question) + len(contents.notice)
        rows_below_sheet = max(_ROWS_BELOW_SHEET, fixed_rows + (_LEAST_MENU_ROWS if contents.menu else 0))
        sheet_rows = max(_LEAST_SHEET_ROWS, rows - len(contents.head) - rows_below_sheet)
        page, sheet = self._sheet(contents, width, sheet_rows)

        free_rows = rows - len(contents.head) - len(sheet) - fixed_rows
        news_rows = 0 if contents.notice else min(len(contents.news), _LEAST_NEWS_ROWS)
        menu = []
        if contents.menu:
            menu = contents.menu.shortened_lines(width, max(_LEAST_MENU_ROWS, free_rows - news_rows), page.names)
        story_rows = free_rows - len(menu)
        story = _story(contents, width, story_rows)
        if story_rows >= len(story) + 2:
            story = [Text(), *story, Text()] if story else [Text()]
        return [*contents.head, *sheet, *story, *contents.dice_and_question, *menu, *contents.notice]

    def _sheet(self, contents: WindowContents, width: int, rows: int) -> tuple[SheetPage, list[Text]]:
        """The page that is in view, and its lines. One of several has a last line that sums up the others."""
        plan = self._plans.get((width, rows))
        if plan is None or not plan.holds(contents.panels):
            plan = self._plans[width, rows] = SheetPlan(contents.panels, width, rows)
        pages = plan.pages(contents.panels)
        self.page_count = len(pages)
        self.is_sheet_whole = len(pages) == 1 and plan.has_notes
        self._page %= len(pages)
        if not self._is_turned_by_hand:
            self._page = self._page_for_question(pages, contents.menu)
        page = pages[self._page]
        if len(pages) == 1:
            return page, page.lines
        hidden = [contents.summaries[panel.name] for panel in contents.panels if panel.name not in page.names]
        foot = _cut_to_width(line(dim("Type more for the rest:  "), joined(hidden, "  ")), width)
        blanks = [Text()] * (max(len(other.lines) for other in pages) - len(page.lines))
        return page, [*page.lines, *blanks, foot]

    def _page_for_question(self, pages: Sequence[SheetPage], menu: Menu | None) -> int:
        with_offer = [number for number, page in enumerate(pages) if any(map(has_pointer, page.lines))]
        if menu and menu.is_hint:
            best = next(iter(menu.items.values())).choice.moves[0]
            with_offer = [number for number in with_offer if best.area in pages[number].names] or with_offer
        return self._page if self._page in with_offer or not with_offer else with_offer[0]


def _story(contents: WindowContents, width: int, rows: int) -> list[Text]:
    """All that happened since the last answer, and dimmed what went before, as far as there is room."""
    news = _wrapped(contents.news, width)
    if len(news) <= rows:
        earlier_rows = min(_RECENT_ROWS, rows) - len(news)
        earlier = contents.earlier[-earlier_rows:] if earlier_rows > 0 else []
        return [*(_cut_to_width(dim(text.plain), width) for text in earlier), *news]
    news = [_cut_to_width(text, width) for text in contents.news]
    if len(news) <= rows or rows < 2:
        return news[: max(rows, 0)]
    first, *rest = news
    left_out = len(rest) - (rows - 2)  # the first line and the remark take two rows
    return [first, dim(f"… and {left_out} more lines; type log"), *rest[left_out:]]


def _wrapped(lines: Sequence[Text], width: int) -> list[Text]:
    return [part for text in lines for part in wrapped(text, width, WRAP_INDENT)]


def _cut_to_width(text: Text, width: int) -> Text:
    cut = text.copy()
    cut.truncate(width, overflow="ellipsis")
    return cut
