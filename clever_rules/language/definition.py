"""A ruleset as the rest of the library sees it: the model, with its geometry and its expressions."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import Problem
from . import vocabulary
from .expressions import Names, Node, parse
from .faults import Path
from .grid import Grid
from .model import Area, Conditional, End, Expression, OwnWord, Requirement, Reward, Rules, TurnStep, counted_of
from .steps import Placed, Usage, placed_steps, usage
from .vocabulary import Scope, Type

Locator = Callable[[Path, str, int], Problem]
"""Turns a message about the value at a path, some characters into its text, into a located problem."""


class Site(NamedTuple):
    """A place in a ruleset that holds an expression."""

    path: Path
    text: Expression | None
    type: Type | None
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
        self.program: Any = None  # the engine keeps its compiled form here

    @cached_property
    def steps(self) -> list[Placed]:
        """Every step, in the order of play."""
        return list(placed_steps(self.rules))

    def usage(self, action: str) -> Usage:
        """How an action is used, with the defaults filled in."""
        return usage(self.rules.actions[action], self.steps)

    @cached_property
    def names(self) -> Names:
        rules = self.rules
        by_kind: dict[str, Collection[str]] = {
            "area": rules.areas,
            "die": rules.dice,
            "action": rules.actions,
            "counted": dict.fromkeys([*rules.actions, *counted_of(rules)]),
            "source": dict.fromkeys([*rules.dice, *rules.sums, *rules.bonuses]),
            "step": dict.fromkeys(placed.name for placed in self.steps if placed.has_pick),
            "group": dict.fromkeys(group for area in rules.areas.values() for group in area.groups),
        }
        own = {name: str(word.means if isinstance(word, OwnWord) else word) for name, word in rules.words.items()}
        sets = [(name, area) for area in rules.areas for name in self._sets_of(area)]
        counts = Counter(name for name, _ in sets)
        return Names(by_kind, own, {name: f"{area}.{name}" for name, area in sets if counts[name] == 1})

    def _sets_of(self, area: str) -> list[str]:
        return [*self.rules.areas[area].groups, *self.grids[area].names.values()]

    @cached_property
    def _names_in(self) -> dict[str, Names]:
        """Within an area, its own groups and cells come first."""
        names, found = self.names, {}
        for area, model in self.rules.areas.items():
            cells = {**names.cells, **{name: f"{area}.{name}" for name in self._sets_of(area)}}
            found[area] = Names({**names.by_kind, "group": model.groups}, names.own, cells, area)
        return found

    def parse(self, site: Site) -> Node:
        """The tree of one expression. Raises `Fault`."""
        names = self._names_in[str(site.path[1])] if site.path[0] == "areas" else self.names
        return parse(str(site.text), site.type, site.scope, names)

    def cells_of(self, node: Node, area: str | None) -> tuple[str, tuple[int, ...]]:
        """The area and the cells that a function is given, in an expression that stands in `area`. Raises `Fault`."""
        name, _, text = (f"{area}.{node.value}" if node.kind == "name" else str(node.value)).partition(".")
        return name, self.grids[name].select(text or None)

    @cached_property
    def expressions(self) -> dict[Path, Node]:
        """Every expression by its path, such as `("areas", name, "ways", way, "write")`."""
        return {site.path: self.parse(site) for site in self.sites()}

    def sites(self) -> Iterator[Site]:
        """Every place that holds an expression."""
        return (site for site in _sites(self.rules, self.steps) if site.text is not None)

    def end(self, name: str) -> Path:
        """The path of an end's condition, in either form."""
        return ("ends", name, "if") if isinstance(self.rules.ends[name], End) else ("ends", name)

    def own_words(self) -> Iterator[Site]:
        """The ruleset's own words, to be read apart from any use."""
        for name, text in self.names.own.items():
            path = ("words", name, "means") if isinstance(self.rules.words[name], OwnWord) else ("words", name)
            yield Site(path, text, None, vocabulary.ANYWHERE)

    def requirements(self, area: str, way: str | None = None) -> list[Rule]:
        """The requirements of an area itself, or those of one of its ways."""
        model = self.rules.areas[area]
        if way is None:
            return list(_rules(("areas", area), model.require))
        return list(_rules(("areas", area, "ways", way), model.ways[way].require)) if model.ways else []


def _rules(owner: Path, require: Mapping[str, Requirement]) -> Iterator[Rule]:
    for name, rule in require.items():
        path = (*owner, "require", name)
        if isinstance(rule, Conditional):
            yield Rule(name, None if rule.condition is None else (*path, "if"), (*path, "then"))
        else:
            yield Rule(name, None, path)


def _requirement_sites(owner: Path, require: Mapping[str, Requirement]) -> Iterator[Site]:
    for paths, rule in zip(_rules(owner, require), require.values(), strict=True):
        if paths.condition and isinstance(rule, Conditional):
            yield Site(paths.condition, rule.condition, "truth", vocabulary.ENTRY)
        yield Site(paths.then, rule.then if isinstance(rule, Conditional) else rule, "truth", vocabulary.ENTRY)


def _sites(rules: Rules, steps: list[Placed]) -> Iterator[Site]:
    for placed in steps:
        step = placed.step
        yield Site(placed.at("if"), step.condition, "truth", vocabulary.STEP)
        yield Site(placed.at("only"), step.only, "truth", vocabulary.USE)
        yield Site(placed.at("times"), step.times, "number", vocabulary.STEP)
        yield Site(placed.at("to_platter"), step.to_platter, "truth", vocabulary.SWEEP)
        yield Site(placed.at("until"), step.until if isinstance(step, TurnStep) else None, "truth", vocabulary.STEP)
    for name, end in rules.ends.items():
        path, text = (("ends", name, "if"), end.condition) if isinstance(end, End) else (("ends", name), end)
        yield Site(path, text, "truth", vocabulary.STEP)
    for name, die in rules.dice.items():
        yield Site(("dice", name, "leaves"), die.leaves, "truth", vocabulary.SHEET)
    for name, added in rules.sums.items():
        yield Site(("sums", name, "number"), added.number, "number", vocabulary.SUM)
    for name, action in rules.actions.items():
        scope = vocabulary.USE if usage(action, steps).choose else vocabulary.NO_DIE
        yield Site(("actions", name, "if"), action.condition, "truth", scope)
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
    yield Site((*path, "closes"), area.closes, "truth", vocabulary.CLOSING)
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
        if term.counts not in ("marks", "crosses"):
            yield Site((*path, "score", name, "counts"), term.counts, "number", scope)
        if not isinstance(term.points, list):
            yield Site((*path, "score", name, "points"), term.points, "number", scope)
