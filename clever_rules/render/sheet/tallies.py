"""The panel in which a player keeps count of what no printed icon does: some scoring bonuses, and counters."""

from typing import NamedTuple

from ...layout.data_types import Layout
from .blanks import PlayerState, Template
from .drawing import SLATE, TOP, WHITE, Box, flow, rectangle, row, stack
from .icons import draw_mark, penciled, pennant
from .legend import printed_gifts
from .lettering import signed
from .panels import COLUMN_GAP, Panel, column_width, titled_rule_text

_MOST_BOXES = 12
_BOX_SIZE = 30
_COUNT_BOX_WIDTH = 44
_ROOM_FOR_TEXT_BESIDE = 70
_TEXT_GAP = 8


class TalliedGift(NamedTuple):
    """A bonus or a counter, with the `most` that can be won and the `points` for each, where those are fixed."""

    name: str
    title: str
    rules: list[str]
    most: int | None
    points: int | None


def tallies_panel(template: Template) -> Panel | None:
    """Boxes to cross for each one that is won, or one box for their count where there can be many."""
    tallies = tallies_of(template.layout)
    if not tallies:
        return None
    has_several_pictures = any((tally.most or 0) > 1 or tally.points for tally in tallies)
    least_width = 230 if template.has_rules or has_several_pictures else 150

    def content(width: float) -> Box:
        each_width = column_width(len(tallies), least_width, width)
        boxes = [_draw_tally(template, tally, each_width).with_width(each_width) for tally in tallies]
        return flow(boxes, width, COLUMN_GAP, row_gap=6, align=TOP)

    return Panel("tallies", "Tally", least_width, content)


def tallies_of(layout: Layout) -> list[TalliedGift]:
    """The scoring bonuses that have a limit or no printed icon, and the counters that have a limit."""
    printed = printed_gifts(layout)
    tallies = []
    for bonus in layout["bonuses"]:
        if bonus["does"] == "score" and (bonus["most"] or bonus["name"] not in printed):
            tallies.append(TalliedGift(bonus["name"], bonus["title"], bonus["summary"], bonus["most"], bonus["points"]))
    for counter in layout["counters"]:
        if counter["most"]:
            tallies.append(TalliedGift(counter["name"], counter["title"], rules=[], most=counter["most"], points=None))
    return tallies


def tally_marks(template: Template, tally: TalliedGift, width: float) -> Box:
    """Its boxes, and the points for each."""
    if tally.most and tally.most <= _MOST_BOXES:
        boxes = [_box(template, tally.name, number) for number in range(1, tally.most + 1)]
        times_sign = ""
    else:
        boxes = [_box(template, tally.name, None)]
        times_sign = "×"
    if tally.points is not None:
        boxes.append(pennant(times_sign + signed(tally.points), SLATE))
    return flow(boxes, width, gap=4)


def _draw_tally(template: Template, tally: TalliedGift, width: float) -> Box:
    marks = tally_marks(template, tally, width)
    if width - marks.width < _ROOM_FOR_TEXT_BESIDE:
        text = titled_rule_text(tally.title, tally.rules, template.rule_size, width)
        return stack([text, marks], gap=3).as_part("tally", tally.name)
    text = titled_rule_text(tally.title, tally.rules, template.rule_size, width - marks.width - _TEXT_GAP)
    return row([marks, text], _TEXT_GAP).as_part("tally", tally.name)


def _box(template: Template, name: str, crossed_at: int | None) -> Box:
    """A box that is crossed once a count is reached, or with None one in which the count is written."""
    width = _BOX_SIZE if crossed_at else _COUNT_BOX_WIDTH

    def mark_for(count: int) -> str:
        if count < (crossed_at or 1):
            return ""
        return draw_mark("cross" if crossed_at else count, width).centered_at(width / 2, _BOX_SIZE / 2)

    def fill(state: PlayerState) -> str:
        mark = mark_for(state.sheet["bonuses"][name])
        drafted = mark_for(state.draft["bonuses"][name])
        return mark if mark == drafted else penciled(drafted)

    return Box(width, _BOX_SIZE, rectangle(width, _BOX_SIZE, WHITE, SLATE) + template.game_blank(fill))
