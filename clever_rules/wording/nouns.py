"""What players call the named things of a ruleset."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..language.analysis.gifts import givers
from ..language.definition import Definition
from ..language.model import Area, Gifts, Group, Rules, as_names, is_ability, is_only_a_price, title_of, ways_of
from ..language.steps import Placed, placed_steps
from .english import a, article, listing, plural, spelled

# Areas and their marks


class MarkWords(NamedTuple):
    """The words for what is put in an area's cells."""

    noun: str
    verb: str
    doing: str
    done: str


CROSSING = MarkWords("cross", "cross", "crossing", "crossed")
CIRCLING = MarkWords("circle", "circle", "circling", "circled")
WRITING = MarkWords("filled cell", "fill", "filling", "filled")
ANY_MARKING = MarkWords("mark", "mark", "marking", "marked")
_WORDS_BY_MARK = {"cross": CROSSING, "circle": CIRCLING}


def mark_words(area: Area, *, without_circles: bool = False) -> MarkWords:
    """The words for an area's marks. They are general ones if it has marks of several kinds."""
    kinds = set()
    for way in ways_of(area).values():
        kinds.add(_WORDS_BY_MARK[way.mark] if way.write is None else WRITING)
    for mark in area.start.values():
        kinds.add(_WORDS_BY_MARK.get(str(mark), WRITING))
    if without_circles:
        kinds.discard(CIRCLING)
    if not kinds:
        return CROSSING
    return kinds.pop() if len(kinds) == 1 else ANY_MARKING


def has_circles(area: Area) -> bool:
    can_be_circled = any(way.mark == "circle" and way.write is None for way in area.ways.values())
    return can_be_circled or "circle" in area.start.values()


def area_name(rules: Rules, name: str) -> str:
    """As in "yellow", for an area that has a die of its name, or else "the orchard area"."""
    title = title_of(name, rules.areas[name])
    if name in rules.dice or title.lower().startswith("the "):
        return title
    if title.lower().endswith((" section", " row", " column", " track")):
        return f"the {title}"
    return f"the {_ending_in('area', title)}"


def area_names(rules: Rules, names: Iterable[str]) -> str:
    """As in "yellow or blue"."""
    return listing((area_name(rules, name) for name in names), "or") or "no area"


def group_name(area: Area, name: str) -> str:
    """A group of cells as the word before "cell". So a name in the plural loses its "s", as in "the corner cells"."""
    group = area.groups[name]
    if isinstance(group, Group) and group.title:
        return group.title
    return re.sub(r"(?<=[^aious])s$", "", name.replace("_", " "))


def _ending_in(noun: str, title: str) -> str:
    """A title with a noun after it, unless that is its last word already."""
    words = title.lower().split()
    return title if words and words[-1] == noun else f"{title} {noun}"


# Dice and gifts


def die_name(rules: Rules, name: str) -> str:
    """As in "the white die"."""
    return f"the {die_title(rules, name)}"


def die_title(rules: Rules, name: str) -> str:
    """As in "white die"."""
    return _ending_in("die", title_of(name, rules.dice[name]))


def sum_title(rules: Rules, name: str) -> str:
    """A sum's title, or else as in "lucky sum"."""
    words = name.replace("_", " ")
    return rules.sums[name].title or (words if rules.sums[name].one_of_each else _ending_in("sum", words))


def source_name(rules: Rules, name: str) -> str:
    """A die, a sum or a bonus, with its article."""
    if name in rules.sums:
        return f"the {sum_title(rules, name)}"
    return die_name(rules, name) if name in rules.dice else a(gift_name(rules, name))


def source_names(rules: Rules, names: Iterable[object]) -> str:
    """As in "the white die or a pink bonus"."""
    return listing((source_name(rules, str(name)) for name in names), "or")


def gift_name(rules: Rules, name: str) -> str:
    """As in "fox" or "extra-die action"."""
    if _is_token(rules, name):
        return _ending_in("token", name.removesuffix("_token").replace("_", "-"))
    if name in rules.bonuses:
        return title_of(name, rules.bonuses[name])
    if name in rules.counters:
        return title_of(name, rules.counters[name])
    action = rules.actions[name]
    if is_ability(action) or is_only_a_price(action):
        return title_of(name, action)
    return _ending_in("action", action.title or name.replace("_", "-"))


def gift_names(rules: Rules, given: Gifts | None, times: int = 1) -> str:
    """As in "a fox and two reroll actions", for some gifts that are given so many `times`."""
    counts = Counter(as_names(given))
    items = [" ".join(gift_count_and_noun(rules, name, count * times)) for name, count in counts.items() if times > 0]
    return listing(items) or "nothing"


def no_such_gift(definition: Definition, name: str) -> str:
    """What a variant says that drops a bonus, an action or a counter."""
    text = f"The game has no {gift_name(definition.rules, name)}."
    is_printed = any(
        giver.cause in ("reward", "round", "last_space") and name in giver.names for giver in givers(definition)
    )
    return f"{text} Wherever you would have won one, you go without it." if is_printed else text


def one_gift(rules: Rules, name: str) -> str:
    """As in "a fox", or "the wizard" for a counter that is no mere token."""
    return " ".join(gift_count_and_noun(rules, name, 1))


def gift_count_and_noun(rules: Rules, name: str, count: int) -> tuple[str, str]:
    """As in "a" and "fox", or "two" and "foxes"."""
    noun = gift_name(rules, name)
    if count != 1:
        return spelled(count), plural(noun)
    is_unique = name in rules.counters and not _is_token(rules, name)
    return "the" if is_unique else article(noun), noun


def _is_token(rules: Rules, name: str) -> bool:
    """Whether it is a counter with no title that nobody chooses or draws. Its name may be no noun, as in `owed`."""
    if name not in rules.counters or rules.counters[name].title:
        return False
    return not any(name in (placed.step.choose or placed.step.drawn_from or ()) for placed in placed_steps(rules))


def is_prize(rules: Rules, name: str) -> bool:
    """Whether a gift is plainly good to get. A penalty is not, and a counter may stand for anything."""
    if name in rules.bonuses:
        return not str(rules.bonuses[name].scores).startswith("-")
    return name not in rules.counters


def winning_verb(rules: Rules, given: Gifts | None) -> str:
    """The verb for getting some gifts: "win", or "take" if none of them is a prize."""
    return "win" if any(is_prize(rules, name) for name in as_names(given)) else "take"


def flagged_by(rules: Rules) -> str:
    """What a die is called on which an action has put a flag, as in "marked by a shield action"."""
    actions = [a(gift_name(rules, name)) for name, action in rules.actions.items() if action.does == "flag"]
    return f"marked by {listing(actions, 'or') or 'an action'}"


# Steps

TIMES_OUTSIDE_THE_TURN = {
    "setup": "before the first round",
    "round_start": "at the start of a round",
    "round_end": "at the end of a round",
}
_PICKS = {"active": "the active player's pick", "others": "the passive picks", "everyone": "everyone's pick"}
ROLE_PHRASES = {"active": "as the active player", "others": "as a passive player"}


def step_name(definition: Definition, name: str) -> str:
    """A step as a noun phrase, as in "the roll" or "the step “draft”"."""
    placed = _step_named(definition, name)
    if _is_named_by_kind(definition, placed):
        return _step_kind(placed)
    return f"the step “{title_of(name, placed.step)}”"


def when_step_comes(definition: Definition, placed: Placed) -> str:
    """Where a step comes, as in "after the roll"."""
    if placed.part != "turn":
        return TIMES_OUTSIDE_THE_TURN[placed.part]
    siblings = [other for other in definition.steps if other.path[:-1] == placed.path[:-1]]
    index = siblings.index(placed)
    whole = "roll" if placed.repeat else "turn"
    if index == 0:
        return f"at the start of each {whole}"
    if index == len(siblings) - 1:
        return f"at the end of each {whole}"
    before, after = siblings[index - 1], siblings[index + 1]
    if not _has_plain_name(definition, before) and _has_plain_name(definition, after):
        return f"before {step_name(definition, after.name)}"
    return f"after {step_name(definition, before.name)}"


def _has_plain_name(definition: Definition, placed: Placed) -> bool:
    """Whether a reader of the rulebook knows a step by what `step_name` calls it."""
    return bool(placed.step.title) or _is_named_by_kind(definition, placed)


def is_cited(definition: Definition, name: str) -> bool:
    """Whether other rules refer to a step by its name, for want of better words."""
    placed = _step_named(definition, name)
    if not placed.has_pick or _is_named_by_kind(definition, placed):
        return False
    is_counted = any(name in node.names("entries") | node.names("passes") for node in definition.expressions.values())
    return is_counted or any(name in as_names(action.when) for action in definition.rules.actions.values())


def during(definition: Definition, name: str) -> str:
    """As in "as the active player", for what is done in a step."""
    placed = _step_named(definition, name)
    if placed.step.enter and placed.who in ROLE_PHRASES and _is_named_by_kind(definition, placed):
        return ROLE_PHRASES[placed.who]
    return f"in {step_name(definition, name)}"


def _step_named(definition: Definition, name: str) -> Placed:
    return next(placed for placed in definition.steps if placed.name == name)


def _is_named_by_kind(definition: Definition, placed: Placed) -> bool:
    """Whether a step has no title, and is the only one of its kind in its part of the game."""
    kind = _step_kind(placed)
    if placed.step.title or not kind:
        return False
    return sum(other.part == placed.part and _step_kind(other) == kind for other in definition.steps) == 1


def _step_kind(placed: Placed) -> str:
    """What a step does, as a noun phrase. Empty if there is none for it."""
    step = placed.step
    if step.enter:
        return _PICKS[placed.who]
    if step.roll:
        return "the roll for the platter" if step.deal else "the roll"
    if placed.passes:
        return "the rolls"
    if step.choose:
        return "the choice"
    return "the draw" if step.draw else ""
