"""What players call the named things of a ruleset."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..definition import Definition
from ..model import Area, Gifts, Group, Rules, gifts, is_ability, title_of, ways_of
from ..steps import Placed, placed_steps
from .english import a, listing, spelled


class Marking(NamedTuple):
    """The words for what is put in an area's cells."""

    noun: str
    verb: str
    doing: str
    done: str


CROSSING = Marking("cross", "cross", "crossing", "crossed")
CIRCLING = Marking("circle", "circle", "circling", "circled")
WRITING = Marking("filled cell", "fill", "filling", "filled")
MARKING = Marking("mark", "mark", "marking", "marked")

PARTS = {
    "setup": "before the first round",
    "round_start": "at the start of a round",
    "round_end": "at the end of a round",
}
"""When the steps outside the turn are taken."""
_PICKS = {"active": "the active player's pick", "others": "the passive picks", "everyone": "everyone's pick"}


def marking(area: Area, counts: str = "marks") -> Marking:
    """The words for an area's marks, or for those of them that count as crosses."""
    by_mark = {"cross": CROSSING, "circle": CIRCLING}
    made = {by_mark[way.mark] if way.write is None else WRITING for way in ways_of(area).values()}
    made |= {by_mark.get(str(mark), WRITING) for mark in area.start.values()}
    if counts == "crosses":
        made = made - {CIRCLING} or {CROSSING}
    return made.pop() if len(made) == 1 else MARKING


def has_circles(area: Area) -> bool:
    circling = any(way.mark == "circle" and way.write is None for way in area.ways.values())
    return circling or "circle" in area.start.values()


def area_name(rules: Rules, name: str) -> str:
    """As in "yellow", for an area that has a die of its name, or else "the orchard area"."""
    title = title_of(name, rules.areas[name])
    if name in rules.dice or title.lower().startswith("the "):
        return title
    return f"the {title if title.lower().endswith((' section', ' row', ' track')) else _ending_in('area', title)}"


def area_names(rules: Rules, names: Iterable[str]) -> str:
    """As in "yellow or blue"."""
    return listing((area_name(rules, name) for name in names), "or") or "no area"


def group_name(area: Area, name: str) -> str:
    group = area.groups[name]
    title = group.title if isinstance(group, Group) else None
    return title or re.sub(r"(?<=[^aious])s$", "", name.replace("_", " "))  # `corners` holds the corner cells


def die_name(rules: Rules, name: str) -> str:
    """As in "the white die"."""
    return f"the {die_title(rules, name)}"


def die_title(rules: Rules, name: str) -> str:
    """As in "white die"."""
    return _ending_in("die", title_of(name, rules.dice[name]))


def gift_name(rules: Rules, name: str) -> str:
    """As in "fox" or "extra-die action"."""
    if _is_token(rules, name):
        return _ending_in("token", name.removesuffix("_token").replace("_", "-"))
    if won := rules.bonuses.get(name) or rules.counters.get(name):
        return title_of(name, won)
    title = rules.actions[name].title or name.replace("_", "-")
    return title if is_ability(rules.actions[name]) else _ending_in("action", title)


def gift_names(rules: Rules, given: Gifts | None) -> str:
    """As in "a fox and two reroll actions"."""
    counts = Counter(gifts(given))
    return (
        listing(
            one_gift(rules, name) if count == 1 else spelled(count, gift_name(rules, name))
            for name, count in counts.items()
        )
        or "nothing"
    )


def one_gift(rules: Rules, name: str) -> str:
    """As in "a fox", or "the wizard" for a counter that is no mere token."""
    is_unique = name in rules.counters and not _is_token(rules, name)
    return f"the {gift_name(rules, name)}" if is_unique else a(gift_name(rules, name))


def _is_token(rules: Rules, name: str) -> bool:
    """Whether it is a counter with no title that nobody chooses or draws. Its name may be no noun, as in `owed`."""
    if name not in rules.counters or rules.counters[name].title:
        return False
    return not any(name in (placed.step.choose or placed.step.drawn_from or ()) for placed in placed_steps(rules))


def winning(rules: Rules, given: Gifts | None) -> str:
    """The verb for getting some things: "win", or "take" if there is no joy in them."""
    scores = [rules.bonuses[name].scores if name in rules.bonuses else name in rules.counters for name in gifts(given)]
    return "take" if all(each is True or str(each).startswith("-") for each in scores) else "win"


def flagged(rules: Rules) -> str:
    """What a die is called on which an action has put a flag."""
    actions = [a(gift_name(rules, name)) for name, action in rules.actions.items() if action.does == "flag"]
    return f"marked by {listing(actions, 'or')}" if actions else "marked by an action"


def step_name(definition: Definition, name: str) -> str:
    """A step as a noun phrase: by what it does, if it has no title and no other step does the same."""
    placed = next(placed for placed in definition.steps if placed.name == name)
    kinds = [_step_kind(other) for other in definition.steps if other.part == placed.part]
    if not placed.step.title and (kind := _step_kind(placed)) and kinds.count(kind) == 1:
        return kind
    return f"the step “{title_of(name, placed.step)}”"


def is_cited(definition: Definition, name: str) -> bool:
    """Whether other rules refer to a step by its name, for want of better words."""
    counted = {
        step for node in definition.expressions.values() for step in node.names("entries") | node.names("passes")
    }
    timed = {step for action in definition.rules.actions.values() for step in gifts(action.when)}
    placed = next(placed for placed in definition.steps if placed.name == name)
    return placed.has_pick and name in counted | timed and step_name(definition, name) != _step_kind(placed)


def during(definition: Definition, name: str) -> str:
    """As in "as the active player", for what is done in a step."""
    roles = {_PICKS["active"]: "as the active player", _PICKS["others"]: "as a passive player"}
    return roles.get(called := step_name(definition, name), f"in {called}")


def _step_kind(placed: Placed) -> str:
    step = placed.step
    if step.enter:
        return _PICKS[placed.who]
    if step.roll and not step.deal:
        return "the roll"
    return "the rolls" if placed.passes else "the choice" if step.choose else "the draw" if step.draw else ""


def source_name(rules: Rules, name: str) -> str:
    """A die, a sum or a bonus, with its article."""
    if name in rules.sums:
        return f"the {title_of(name, rules.sums[name])}"
    return die_name(rules, name) if name in rules.dice else a(gift_name(rules, name))


def _ending_in(noun: str, title: str) -> str:
    return title if title.lower().split()[-1:] == [noun] else f"{title} {noun}"
