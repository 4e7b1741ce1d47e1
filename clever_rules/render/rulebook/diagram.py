"""The diagram of where each bonus is won, and which areas it feeds."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ...language.analysis.gifts import Transfer, givers
from ...language.definition import Definition
from ...language.model import Rules, areas_entered, title_of
from ...language.ruleset import Ruleset
from ...layout.index import index_of
from ...wording.english import capital, listing
from ..sheet.document import document
from ..sheet.drawing import (
    FAINT,
    INK,
    LEFT,
    MIDDLE,
    RIGHT,
    SLATE,
    Box,
    edge_of,
    flow,
    ink_on,
    polygon,
    polyline,
    rectangle,
    row,
    stack,
)
from ..sheet.icons import draw_icons
from ..sheet.lettering import label, paragraph

# The widths of the columns
_SOURCES_WIDTH = 180
_ARROW_WIDTH = 14
_GIFT_WIDTH = 104
_TARGETS_WIDTH = 84

_NEUTRAL = "#e4e7ec"
_PART_TITLES = {"setup": "Set-up", "round_start": "Rounds", "turn": "Turns", "round_end": "Rounds"}


class Endpoint(NamedTuple):
    """Where a gift comes from or goes to: an area, or something else such as a round."""

    title: str
    area: str | None = None


class GiftRoute(NamedTuple):
    """A bonus or an action, with the places that give it and those to which it goes."""

    name: str
    title: str
    sources: list[Endpoint]
    targets: list[Endpoint]

    def sentence(self) -> str:
        sources = listing([source.title for source in self.sources])
        targets = listing([target.title for target in self.targets], "or")
        return f"{self.title}: from {sources} to {targets}."


def gift_routes(definition: Definition) -> list[GiftRoute]:
    """A route for every bonus and action that can be won. There are none unless cells win bonuses that make entries."""
    rules = definition.rules
    has_rewards = any(area.rewards for area in rules.areas.values())
    if not has_rewards or not any(bonus.enters for bonus in rules.bonuses.values()):
        return []
    places = _places_that_give(definition)
    routes = []
    for name, gift in (rules.bonuses | rules.actions).items():
        if name in places:
            sources = [_with_count(giver, count) for giver, count in places[name].items()]
            routes.append(GiftRoute(name, capital(title_of(name, gift)), sources, _targets(rules, name)))
    return sorted(routes, key=lambda route: _rank(route, list(rules.areas)))


def _places_that_give(definition: Definition) -> dict[str, Counter[Endpoint]]:
    """For each gift, the places that give it and how often. An effect or a step counts once, however often it gives."""
    rules = definition.rules
    found: dict[str, Counter[Endpoint]] = defaultdict(Counter)
    for giver in sorted(givers(definition), key=_order_of_givers):
        endpoint = _endpoint_of(rules, giver)
        if endpoint is None:
            continue
        for gift in giver.names:
            if giver.cause in ("reward", "last_space", "round"):
                found[gift][endpoint] += 1
            else:
                found[gift][endpoint] = 1
    return found


def _order_of_givers(giver: Transfer) -> tuple[bool, bool]:
    """Areas come first, then the actions' rows, and then rounds and steps."""
    return giver.path[0] != "areas", giver.path[0] != "actions"


def _endpoint_of(rules: Rules, giver: Transfer) -> Endpoint | None:
    """Where the diagram shows a rule that gives something. It leaves out lots, and what the use of an action gives."""
    if giver.step:
        return None if giver.cause == "draw" else Endpoint(_PART_TITLES[giver.step.part])
    match giver.path:
        case ("areas", str(area), "rewards", _):
            return _area_endpoint(rules, area)
        case ("areas", str(area), "effects" | "ways", *_):
            return Endpoint(f"{_area_endpoint(rules, area).title} entries", area)
        case ("actions", str(action), "last_space"):
            return Endpoint(f"{capital(title_of(action, rules.actions[action]))} row")
        case ("rounds", "bonuses", int(index)):
            return Endpoint(f"Round {index + 1}")
    return None


def _with_count(giver: Endpoint, count: int) -> Endpoint:
    return giver if count == 1 else Endpoint(f"{giver.title} ×{count}", giver.area)


def _area_endpoint(rules: Rules, name: str) -> Endpoint:
    return Endpoint(capital(title_of(name, rules.areas[name])), name)


def _targets(rules: Rules, gift: str) -> list[Endpoint]:
    if gift in rules.actions:
        return [Endpoint("Action row")]
    bonus = rules.bonuses[gift]
    if bonus.scores is not None:
        return [Endpoint("Final score")]
    entered: set[str] = set()
    for option in bonus.one_of or [gift]:
        entered.update(areas_entered(rules, rules.bonuses[option]))
    if not entered:
        return [Endpoint("No area")]
    if len(entered) > 1 and len(entered) == len(rules.areas):
        return [Endpoint("Any area")]
    return [_area_endpoint(rules, area) for area in rules.areas if area in entered]


def _rank(route: GiftRoute, areas: list[str]) -> int:
    """First the gifts for one area in the areas' order, then those for no certain area, then those for several."""
    last_area = route.targets[-1].area
    if last_area is None:
        return len(areas)
    if len(route.targets) > 1:
        return len(areas) + areas.index(last_area)
    return areas.index(last_area)


def routes_svg(ruleset: Ruleset, routes: list[GiftRoute]) -> str:
    """A table with a line for each route."""
    layout = index_of(ruleset).layout
    icons = draw_icons(layout)
    colors = {area["name"]: area["color"] for area in layout["areas"]}
    won_in, bonus, goes_to = (label(title, 13, FAINT, bold=True) for title in ("Won in", "Bonus", "Goes to"))
    head = _table_line(won_in, bonus, goes_to, between=Box(_ARROW_WIDTH, 0))
    divider = Box(head.width, 1, polyline([(0, 0), (head.width, 0)], _NEUTRAL))
    lines = [head]
    for route in routes:
        sources = _endpoint_tags(route.sources, _SOURCES_WIDTH, colors)
        gift = stack([icons[route.name], label(route.title, 12, max_width=_GIFT_WIDTH)], gap=2, align=MIDDLE)
        targets = _endpoint_tags(route.targets, _TARGETS_WIDTH, colors)
        lines += [divider, _table_line(sources, gift, targets, between=_arrow())]
    return document(stack(lines, gap=6), f"{layout['title']}: which bonuses feed which areas", margin=10)


def _arrow() -> Box:
    shaft = polyline([(0, 5), (_ARROW_WIDTH - 6, 5)], SLATE, 2)
    tip = polygon([(_ARROW_WIDTH - 8, 0), (_ARROW_WIDTH, 5), (_ARROW_WIDTH - 8, 10)], SLATE)
    return Box(_ARROW_WIDTH, 10, shaft + tip)


def _table_line(sources: Box, gift: Box, targets: Box, between: Box) -> Box:
    columns = [
        _aligned(sources, _SOURCES_WIDTH, RIGHT),
        between,
        _aligned(gift, _GIFT_WIDTH, MIDDLE),
        between,
        _aligned(targets, _TARGETS_WIDTH, LEFT),
    ]
    return row(columns, gap=5)


def _aligned(box: Box, width: float, align: float) -> Box:
    return Box(width, box.height, box.at((width - box.width) * align, 0))


def _endpoint_tags(endpoints: list[Endpoint], width: float, colors: Mapping[str, str]) -> Box:
    """Each one's title on a rectangle, which for an area has its color."""
    tags = []
    for endpoint in endpoints:
        if endpoint.area:
            fill = colors[endpoint.area]
            tags.append(_tag(endpoint.title, width, fill, ink_on(fill), edge_of(fill)))
        else:
            tags.append(_tag(endpoint.title, width, _NEUTRAL, INK, None))
    return flow(tags, width, gap=4, row_gap=4)


def _tag(title: str, most_width: float, fill: str, ink: str, edge: str | None) -> Box:
    text = paragraph(title, 13, most_width - 10, ink)
    width = text.width + 10
    height = text.height + 6
    return Box(width, height, rectangle(width, height, fill, edge) + text.at(5, 3))
