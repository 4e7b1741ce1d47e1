"""The diagram of where each bonus is won, and which areas it feeds."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ...language.definition import Definition
from ...language.model import Rules, areas_entered, gifts, rewards_of, title_of
from ...language.ruleset import Ruleset
from ...language.sentences.english import capital, listing
from ..sheet.drawing import FAINT, INK, SLATE, Box, edge_of, flow, ink_on, line, plate, row, shape, stack
from ..sheet.icons import icons_of
from ..sheet.lettering import label, paragraph
from ..sheet.page import document

_FROM, _ARROW, _GIFT, _TO = 180, 14, 104, 84  # the widths of the columns
_GAP = 5
_NEUTRAL = "#e4e7ec"
_PARTS = {"setup": "Set-up", "round_start": "Rounds", "turn": "Turns", "round_end": "Rounds"}


class Stop(NamedTuple):
    """One end of a flow: an area, or something else such as the round track."""

    title: str
    area: str | None = None


class Flow(NamedTuple):
    """A bonus or an action, with the places that give it and those to which it goes."""

    name: str
    title: str
    sources: list[Stop]
    targets: list[Stop]

    def told(self) -> str:
        sources, targets = ([stop.title for stop in stops] for stops in (self.sources, self.targets))
        return f"{self.title}: from {listing(sources)} to {listing(targets, 'or')}."


def bonus_flows(definition: Definition) -> list[Flow]:
    """A flow for everything that can be won: first by the area that it feeds, then the rest.

    A game in which no cell wins anything has none.
    """
    rules = definition.rules
    if not any(area.rewards for area in rules.areas.values()):
        return []
    won: dict[str, Counter[Stop]] = defaultdict(Counter)
    for name, area in rules.areas.items():
        for reward in rewards_of(area).values():
            for gift in gifts(reward.give) + gifts(reward.otherwise):
                won[gift][_area(rules, name)] += 1
        for effect in area.effects.values():
            if effect.give:
                won[effect.give][Stop(f"{_area(rules, name).title} entries", name)] = 1
    for name, action in rules.actions.items():
        for gift in gifts(action.last_space):
            won[gift][Stop(f"{capital(title_of(name, action))} row")] += 1
    for number, given in enumerate(rules.rounds.bonuses, 1):
        for gift in gifts(given):
            won[gift][Stop(f"Round {number}")] += 1
    for placed in definition.steps:
        for gift in (*gifts(placed.step.give), *(placed.step.choose or ())):
            won[gift][Stop(_PARTS[placed.part])] = 1
    flows = []
    for name in [name for name in (*rules.bonuses, *rules.actions) if name in won]:
        sources = [stop._replace(title=stop.title + f" ×{count}" * (count > 1)) for stop, count in won[name].items()]
        flows.append(
            Flow(name, capital(title_of(name, (rules.actions | rules.bonuses)[name])), sources, _targets(rules, name))
        )
    order = {name: index for index, name in enumerate(rules.areas)}
    return sorted(
        flows,
        key=lambda each: order.get(each.targets[-1].area or "", len(order)) + len(order) * (len(each.targets) > 1),
    )


def _area(rules: Rules, name: str) -> Stop:
    return Stop(capital(title_of(name, rules.areas[name])), name)


def _targets(rules: Rules, name: str) -> list[Stop]:
    if name in rules.actions:
        return [Stop("Action row")]
    bonus = rules.bonuses[name]
    if bonus.scores is not None:
        return [Stop("Final score")]
    fed = {area for option in bonus.one_of or [name] for area in areas_entered(rules, rules.bonuses[option])}
    if len(fed) == len(rules.areas) > 1:
        return [Stop("Any area")]
    return [_area(rules, area) for area in rules.areas if area in fed] or [Stop("No area")]


def flow_svg(ruleset: Ruleset, flows: list[Flow]) -> str:
    layout = ruleset.layout()
    icons, colors = icons_of(dict(layout)), {area["name"]: area["color"] for area in layout["areas"]}
    arrow = Box(
        _ARROW,
        10,
        line([(0, 5), (_ARROW - 6, 5)], SLATE, 2) + shape([(_ARROW - 8, 0), (_ARROW, 5), (_ARROW - 8, 10)], SLATE),
    )
    head = [label(title, 13, FAINT, bold=True) for title in ("Won in", "Bonus", "Goes to")]
    lines = [_line(head[0], head[1], head[2], Box(_ARROW, 0))]
    rule = Box(lines[0].width, 1, line([(0, 0), (lines[0].width, 0)], _NEUTRAL))
    for each in flows:
        gift = stack([icons[each.name], label(each.title, 12, most=_GIFT)], 2, 0.5)
        lines += [rule, _line(_chips(each.sources, _FROM, colors), gift, _chips(each.targets, _TO, colors), arrow)]
    return document(stack(lines, 6), f"{layout['title']}: which bonuses feed which areas", margin=10)


def _line(sources: Box, gift: Box, targets: Box, arrow: Box) -> Box:
    def column(box: Box, width: float, align: float) -> Box:
        return Box(width, box.height, box.at((width - box.width) * align, 0))

    return row([column(sources, _FROM, 1), arrow, column(gift, _GIFT, 0.5), arrow, column(targets, _TO, 0)], _GAP)


def _chips(stops: list[Stop], width: float, colors: Mapping[str, str]) -> Box:
    chips = []
    for stop in stops:
        color = colors.get(stop.area or "", _NEUTRAL)
        title = paragraph(stop.title, 13, width - 10, ink_on(color) if stop.area else INK)
        across, down = title.width + 10, title.height + 6
        chips.append(
            Box(across, down, plate(across, down, color, edge_of(color) if stop.area else None) + title.at(5, 3))
        )
    return flow(chips, width, 4, 4)
