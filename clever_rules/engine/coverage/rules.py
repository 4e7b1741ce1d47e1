"""The rules of a program that can be seen to act, each with its place in the ruleset and its name in a message."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ...language.faults import Path
from ...language.model import is_ability
from ..analysis.entries import rewards_of_area
from ..machine import codes
from ..machine.records import Area, Guard, Program, Step, Term

Kind = Literal[
    "step", "offer", "action", "gift", "last_space", "source", "way", "requirement", "reward", "effect", "term", "row",
    "extra", "closes", "leaves", "end",
]  # fmt: skip

_WHAT_IT_NEVER_DID: dict[Kind, str] = {
    "step": "never ran for anybody",
    "offer": "was never on offer",
    "action": "was never used",
    "gift": "was never won",
    "last_space": "was never reached",
    "source": "was never entered",
    "way": "was never used",
    "requirement": "never refused an entry",
    "reward": "was never won",
    "effect": "never happened",
    "term": "never scored",
    "row": "was never reached",
    "extra": "never scored",
    "closes": "never closed",
    "leaves": "never left the game",
    "end": "never came",
}


class NamedRule(NamedTuple):
    """One rule whose acts are counted. A `Coverage` finds it by its `key`, which is what the machine tells of it."""

    kind: Kind
    key: object
    path: Path
    title: str  # as in "the reward at brown c12"
    area: str | None = None

    @property
    def never(self) -> str:
        """A clause that says that it did not act."""
        return f"{self.title} {_WHAT_IT_NEVER_DID[self.kind]}"


@lru_cache(maxsize=32)
def named_rules(program: Program) -> tuple[NamedRule, ...]:
    """Every such rule of a program. Their order is that of a `Coverage`'s counts."""
    rules = [*_steps(program), *_gifts(program), *_sums_and_dice(program)]
    for area in program.areas:
        rules += _rules_for_entries(program, area)
        for term in area.terms:
            rules += _term_and_its_rows(area, term)
    for extra in program.extras:
        if extra.slot == codes.NONE:
            rules.append(NamedRule("extra", extra, ("extras", extra.name), f"the extra '{extra.name}'"))
    for name in program.definition.rules.ends:
        rules.append(NamedRule("end", ("over", name), ("ends", name), f"the end '{name}'"))
    return tuple(rules)


def guards_of(area: Area) -> list[Guard]:
    """An area's own guards and those of its ways, each once."""
    return list(dict.fromkeys(guard for way in area.ways for guard in way.guards))


def _steps(program: Program) -> Iterator[NamedRule]:
    """The steps that the ruleset names, and each action in each step where it can be used."""
    written = [step for step in program.steps if step.name and step.op not in (codes.AGAIN, codes.OVER)]
    written = [step for step in written if not step.by_round]
    for step, placed in zip(written, program.definition.steps, strict=True):
        yield NamedRule("step", step, placed.path, f"the step '{placed.name}'")
        yield from _offers(step)


def _offers(step: Step) -> Iterator[NamedRule]:
    for action in (*step.actions, *step.extra_dice, *step.changers):
        title = f"in the step '{step.name}', the action {action.name}"
        yield NamedRule("offer", ("offer", step.index, action.index), ("actions", action.name, "when"), title)


def _gifts(program: Program) -> Iterator[NamedRule]:
    rules = program.definition.rules
    for name, action in rules.actions.items():
        path = ("actions", name)
        if not is_ability(action):
            yield NamedRule("gift", ("won", name), path, f"the action {name}")
        yield NamedRule("action", ("spent", name), path, f"the action {name}")
        if action.last_space:
            yield NamedRule("last_space", ("last_space", name), (*path, "last_space"), f"the last space of {name}")
    options = {option for bonus in rules.bonuses.values() for option in bonus.one_of or ()}
    for name in rules.bonuses:
        if name not in options:  # the machine never gives such a bonus, but the one that it is an option of
            yield NamedRule("gift", ("won", name), ("bonuses", name), f"the bonus {name}")
    for name in rules.counters:
        yield NamedRule("gift", ("won", name), ("counters", name), f"the counter {name}")


def _sums_and_dice(program: Program) -> Iterator[NamedRule]:
    rules = program.definition.rules
    for source in program.sources:
        if source.name in rules.sums:
            yield NamedRule("source", source, ("sums", source.name), f"the sum {source.name}")
        if source.leaves is not None:
            path = ("dice", source.name, "leaves")
            yield NamedRule("leaves", ("leaves", source.index), path, f"the {source.name} die")


def _rules_for_entries(program: Program, area: Area) -> Iterator[NamedRule]:
    name, here = area.name, ("areas", area.name)
    written = program.definition.rules.areas[name]
    for way in area.ways:
        if way.name in written.ways:
            yield NamedRule("way", way, (*here, "ways", way.name), f"the way '{way.name}' of {name}", name)
    for guard in guards_of(area):
        path = guard.path[:-1] if guard.path[-2] != "require" else guard.path
        yield NamedRule("requirement", guard.path, path, f"the requirement '{guard.name}' of {name}", name)
    for reward in rewards_of_area(area):
        yield NamedRule("reward", reward, (*here, "rewards", reward.key), f"the reward at {name} {reward.key}", name)
    for key, effect in zip(written.effects, area.effects, strict=True):
        yield NamedRule("effect", effect, (*here, "effects", key), f"the effect '{key}' of {name}", name)
    if area.closes is not None:
        yield NamedRule("closes", ("closed", name), (*here, "closes"), name, name)


def _term_and_its_rows(area: Area, term: Term) -> Iterator[NamedRule]:
    """A row of `by_count` is reached by that count or a higher one, and any other row where it scores."""
    path = ("areas", area.name, "score", term.name)
    title = f"the score '{term.name}' of {area.name}"
    yield NamedRule("term", term, path, title, area.name)
    for count in range(1, len(term.by_count)):
        yield NamedRule("row", (term, count), (*path, "by_count", count), f"a count of {count} in {title}", area.name)
    for number in term.by_number or ():
        yield NamedRule("row", (term, number), (*path, "by_number", number), f"a {number} in {title}", area.name)
    for index in range(len(term.listed)):
        yield NamedRule("row", (term, index), (*path, "points", index), f"part {index + 1} of {title}", area.name)
