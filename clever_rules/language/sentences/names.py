"""What players call the named things of a ruleset."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..model import Area, Gifts, Group, Rules, gifts, title_of, ways_of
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
    return title if name in rules.dice or title.lower().startswith("the ") else "the " + _ending_in("area", title)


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
    if name in rules.bonuses:
        return title_of(name, rules.bonuses[name])
    return _ending_in("action", rules.actions[name].title or name.replace("_", "-"))


def gift_names(rules: Rules, given: Gifts | None) -> str:
    """As in "a fox and two reroll actions"."""
    counts = Counter(gift_name(rules, name) for name in gifts(given))
    return listing(a(name) if count == 1 else spelled(count, name) for name, count in counts.items()) or "nothing"


def source_name(rules: Rules, name: str) -> str:
    """A die or a bonus, with its article."""
    return die_name(rules, name) if name in rules.dice else a(gift_name(rules, name))


def _ending_in(noun: str, title: str) -> str:
    return title if title.lower().split()[-1:] == [noun] else f"{title} {noun}"
