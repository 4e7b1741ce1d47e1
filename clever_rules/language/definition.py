"""A ruleset as the rest of the library sees it: the model, with its geometry and its expressions."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import Problem
from . import vocabulary
from .expressions import Names, Node, parse
from .faults import Path
from .grid import Grid
from .model import Area, Conditional, Expression, Requirement, Reward, Rules
from .vocabulary import Scope, Type

Locator = Callable[[Path, str, int], Problem]
"""Turns a message about the value at a path, some characters into its text, into a located problem."""


class Site(NamedTuple):
    """A place in a ruleset that holds an expression."""

    path: Path
    text: Expression | None
    type: Type
    scope: Scope


class Rule(NamedTuple):
    """A named requirement: `then` must hold wherever `condition` does. Both are paths of expressions."""

    name: str
    condition: Path | None
    then: Path


class Definition:
    """One resolved ruleset. `parent` is the one that it extends, where that is known."""

    def __init__(self, rules: Rules, locate: Locator, parent: "Definition | None" = None) -> None:
        self.rules, self.locate, self.parent = rules, locate, parent
        self.grids = {name: Grid(name, area) for name, area in rules.areas.items()}
        self.tables: Any = None  # the engine keeps its lowered form here

    @cached_property
    def names(self) -> Names:
        rules = self.rules
        scoring = [name for name, bonus in rules.bonuses.items() if bonus.scores is not None]
        return {
            "area": rules.areas,
            "die": rules.dice,
            "action": rules.actions,
            "counted": dict.fromkeys([*rules.actions, *scoring]),
            "source": dict.fromkeys([*rules.dice, *rules.bonuses]),
        }

    def parse(self, site: Site) -> Node:
        """The tree of one expression. Raises `Fault`."""
        groups = self.rules.areas[str(site.path[1])].groups if site.path[0] == "areas" else ()
        return parse(str(site.text), site.type, site.scope, {**self.names, "group": groups})

    @cached_property
    def expressions(self) -> dict[Path, Node]:
        """Every expression by its path, such as `("areas", name, "ways", way, "write")`."""
        return {site.path: self.parse(site) for site in self.sites()}

    def sites(self) -> Iterator[Site]:
        """Every place that holds an expression."""
        return (site for site in _sites(self.rules) if site.text is not None)

    def requirements(self, area: str, way: str | None = None) -> list[Rule]:
        """The requirements of an area itself, or those of one of its ways."""
        model = self.rules.areas[area]
        if way is None:
            return list(_rules(("areas", area), model.require))
        return list(_rules(("areas", area, "ways", way), model.ways[way].require)) if model.ways else []


def _rules(owner: Path, require: Mapping[str, Requirement]) -> Iterator[Rule]:
    for name, rule in require.items():
        path = (*owner, "require", name)
        yield Rule(name, (*path, "if"), (*path, "then")) if isinstance(rule, Conditional) else Rule(name, None, path)


def _requirement_sites(owner: Path, require: Mapping[str, Requirement]) -> Iterator[Site]:
    for paths, rule in zip(_rules(owner, require), require.values(), strict=True):
        if paths.condition and isinstance(rule, Conditional):
            yield Site(paths.condition, rule.condition, "truth", vocabulary.ENTRY)
        yield Site(paths.then, rule.then if isinstance(rule, Conditional) else rule, "truth", vocabulary.ENTRY)


def _sites(rules: Rules) -> Iterator[Site]:
    yield Site(("turn", "to_platter"), rules.turn.to_platter, "truth", vocabulary.SWEEP)
    for name, action in rules.actions.items():
        yield Site(("actions", name, "if"), action.condition, "truth", vocabulary.USE)
        for index, text in enumerate(action.to or ()):
            yield Site(("actions", name, "to", index), text, "number", vocabulary.CHANGE)
    for name, bonus in rules.bonuses.items():
        yield Site(("bonuses", name, "scores"), bonus.scores, "number", vocabulary.SHEET)
    for name, area in rules.areas.items():
        yield from _area_sites(("areas", name), area)
    for name, extra in rules.extras.items():
        yield Site(("extras", name, "if"), extra.condition, "truth", vocabulary.SHEET)
        yield Site(("extras", name, "points"), extra.points, "number", vocabulary.SHEET)
    for name, text in rules.tie_breaks.items():
        yield Site(("tie_breaks", name), text, "number", vocabulary.SHEET)


def _area_sites(path: Path, area: Area) -> Iterator[Site]:
    yield Site((*path, "number"), area.number, "number", vocabulary.NUMBER)
    yield from _requirement_sites(path, area.require)
    for name, way in area.ways.items():
        yield Site((*path, "ways", name, "write"), way.write, "number", vocabulary.ENTRY)
        yield from _requirement_sites((*path, "ways", name), way.require)
    yield Site((*path, "rewards_if"), area.rewards_if, "truth", vocabulary.ENTRY)
    for cells, reward in area.rewards.items():
        if isinstance(reward, Reward):
            yield Site((*path, "rewards", cells, "if"), reward.condition, "truth", vocabulary.ENTRY)
    for name, effect in area.effects.items():
        yield Site((*path, "effects", name, "if"), effect.condition, "truth", vocabulary.ENTRY)
        yield Site((*path, "effects", name, "for_each_die"), effect.for_each_die, "truth", vocabulary.OTHER_DIE)
    for name, term in area.score.items():
        scope = vocabulary.CELL_PART if term.each == "cell" else vocabulary.PART
        yield Site((*path, "score", name, "if"), term.condition, "truth", scope)
        if not isinstance(term.points, list):
            yield Site((*path, "score", name, "points"), term.points, "number", scope)
