"""The key to a sheet's icons."""

from typing import NamedTuple

from ...layout.awards import award_names
from ...layout.data_types import Layout
from ...wording.english import capital
from .blanks import Template
from .drawing import SLATE, Box, flow, row, stack
from .icons import ICON_SIZE, pennant
from .lettering import CAPTION_SIZE, paragraph
from .panels import COLUMN_GAP, Panel, column_width, titled_rule_text

_ICON_GAP = 4
_WIDEST_TITLE = 150
_NARROWEST_RULE_TEXT = 230


class _Item(NamedTuple):
    """An icon and what it stands for. Without `rules`, its title is all there is to say."""

    icon: Box
    title: str
    rules: list[str] | None = None


def printed_gifts(layout: Layout) -> set[str]:
    """The names of the bonuses and actions whose icons the sheet prints where they are won."""
    names: set[str] = set()
    for round_layout in layout["rounds"]:
        names.update(round_layout["gives"])
    for action in layout["actions"]:
        names.update(action["gives"])
    for area in layout["areas"]:
        for reward in area["rewards"]:
            names.update(reward["gives"], reward["otherwise"])
    return names


def has_legend(template: Template) -> bool:
    """Whether a sheet has anything to put in its key."""
    layout = template.layout
    if template.has_rules and layout["extras"]:
        return True
    if _has_races(layout):
        return True
    printed = printed_gifts(layout)
    return any(bonus["name"] in printed for bonus in layout["bonuses"])


def _has_races(layout: Layout) -> bool:
    return any(reward["race"] and reward["otherwise"] for area in layout["areas"] for reward in area["rewards"])


def legend_panel(template: Template, *, stands_alone: bool = False) -> Panel:
    """The key to the icons: first those that need only a title, and then those with rule text.

    A sheet's action rows are their own key, so only a key that `stands_alone` has the actions.
    """
    items = _items(template, stands_alone)
    icon_width = max(_sample_pennant().width, *(item.icon.width for item in items), 0)

    def after_icon(icon: Box, text: Box) -> Box:
        return row([Box(icon_width, ICON_SIZE, icon.centered_at(icon_width / 2, ICON_SIZE / 2)), text], _ICON_GAP)

    titles = [
        after_icon(item.icon, paragraph(capital(item.title), CAPTION_SIZE, _WIDEST_TITLE, bold=True))
        for item in items
        if item.rules is None
    ]
    widest_title = max((box.width for box in titles), default=0)
    explained = [item for item in items if item.rules is not None]

    def content(width: float) -> Box:
        title_width = column_width(len(titles), widest_title, width)
        rule_width = column_width(len(explained), _NARROWEST_RULE_TEXT, width)
        rules = []
        for item in explained:
            text_width = rule_width - icon_width - _ICON_GAP
            text = titled_rule_text(item.title, item.rules or [], template.rule_size, text_width)
            rules.append(after_icon(item.icon, text))
        return stack([_in_columns(titles, title_width, width), _in_columns(rules, rule_width, width)], gap=6)

    least_width = 260 if len(titles) > 2 else 200
    return Panel("legend", "Key", max(least_width, widest_title), content)


def _in_columns(boxes: list[Box], each_width: float, width: float) -> Box:
    return flow([box.with_width(each_width) for box in boxes], width, COLUMN_GAP)


def _sample_pennant() -> Box:
    return pennant("5", SLATE)


def _items(template: Template, stands_alone: bool) -> list[_Item]:
    """The actions, the bonuses, the pennant for points, and with rule text the extras."""
    layout, icons = template.layout, template.icons
    items = []
    if stands_alone:
        for action in layout["actions"]:
            rules = action["summary"] if template.has_rules else None
            items.append(_Item(icons[action["name"]], action["title"], rules))
    printed = printed_gifts(layout) - award_names(layout)
    for bonus in layout["bonuses"]:
        if bonus["name"] in printed:
            is_for_one_area = len(bonus["enters"]) == 1  # so its title says all
            rules = bonus["summary"] if template.has_rules and not is_for_one_area else None
            items.append(_Item(icons[bonus["name"]], bonus["title"], rules))
    if items or stands_alone:
        items.append(_Item(_sample_pennant(), "points"))
    if _has_races(layout):
        items.append(_Item(row([pennant("5", SLATE), pennant("3", SLATE)], gap=1), "first to complete, and later"))
    if template.has_rules:
        items += [_Item(pennant("+", SLATE), extra["title"], extra["summary"]) for extra in layout["extras"]]
    return items
