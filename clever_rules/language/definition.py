"""A ruleset as the rest of the library sees it: the model, with its geometry and its expressions."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import Problem
from . import vocabulary
from .expression_parser import parse
from .expressions import Names, Node
from .faults import Path
from .grid import Grid
from .model import (
    Action,
    Area,
    Case,
    Conditional,
    End,
    Expression,
    OwnWord,
    Requirement,
    Reward,
    Rules,
    TurnStep,
    counted_of,
    rewards_of,
)
from .steps import Placed, Role, Usage, placed_steps, role_of, usage
from .vocabulary import Scope, Type

Locator = Callable[[Path, str, int], Problem]
"""Turns a message about the value at a path, some characters into its text, into a located problem."""


class Site(NamedTuple):
    """A place in a ruleset that holds an expression."""

    path: Path
    text: Expression | None
    type: Type | None  # what it must give; None for anything
    scope: Scope  # the words that it can read


class Rule(NamedTuple):
    """A named requirement: `then` must hold wherever `condition` does. Both are paths of expressions."""

    name: str
    condition: Path | None
    then: Path


class Definition:
    """One resolved ruleset. `parent` is the one that it extends, where that is known."""

    def __init__(self, rules: Rules, locate: Locator, parent: "Definition | None" = None) -> None:
        self.rules = rules
        self.locate = locate
        self.parent = parent
        self.grids = {name: Grid(name, area) for name, area in rules.areas.items()}
        self.program: Any = None  # the engine keeps its compiled form here

    @property
    def title(self) -> str:
        """The game's name for players."""
        return self.rules.title or self.rules.name

    @cached_property
    def steps(self) -> list[Placed]:
        """Every step, in the order of play."""
        return list(placed_steps(self.rules))

    def usage(self, action: str) -> Usage:
        """How an action is used, with the defaults filled in."""
        return self._usages[action]

    @cached_property
    def _usages(self) -> dict[str, Usage]:
        return {name: usage(action, self.steps) for name, action in self.rules.actions.items()}

    def actions_in(self, placed: Placed) -> list[Action]:
        """The actions that can be used in a step."""
        return [action for name, action in self.rules.actions.items() if placed.name in self.usage(name).when]

    def role(self, placed: Placed) -> Role | None:
        """What a step offers after its pick, or in place of one."""
        return role_of(placed, self.actions_in(placed))

    @cached_property
    def names(self) -> Names:
        """The names that an expression outside any area can use."""
        rules = self.rules
        by_kind: dict[str, Collection[str]] = {
            "area": rules.areas,
            "die": rules.dice,
            "face": rules.named_faces,
            "action": rules.actions,
            "counted": dict.fromkeys([*rules.actions, *counted_of(rules)]),
            "source": dict.fromkeys([*rules.dice, *rules.sums, *rules.bonuses]),
            "step": dict.fromkeys(placed.name for placed in self.steps if placed.has_pick),
            "step without a pick": dict.fromkeys(placed.name for placed in self.steps if not placed.has_pick),
            "group": dict.fromkeys(group for area in rules.areas.values() for group in area.groups),
        }
        own = {name: str(_meaning_of(word)) for name, word in rules.words.items()}
        cases = {
            name: [(str(case.condition), str(case.then)) for case in _cases_of(word).values()]
            for name, word in rules.words.items()
        }
        areas_with: dict[str, list[str]] = {}
        for area in rules.areas:
            for name in self._cell_names_of(area):
                areas_with.setdefault(name, []).append(area)
        unique_cells = {name: f"{areas[0]}.{name}" for name, areas in areas_with.items() if len(areas) == 1}
        areas_sharing = {name: areas for name, areas in areas_with.items() if len(areas) > 1}
        return Names(by_kind, own, cases, unique_cells, self._lines(), areas_sharing, self._meanings())

    def _lines(self) -> dict[str, list[str]]:
        """The rows and the columns of each area, for a `for` to go through."""
        lines = {}
        for area, grid in self.grids.items():
            lines[f"rows({area})"] = [f"{area}.r{row}" for row in sorted(set(map(grid.row, grid.cells)))]
            lines[f"columns({area})"] = [f"{area}.c{column}" for column in sorted(set(map(grid.column, grid.cells)))]
        return lines

    def _meanings(self) -> dict[str, str]:
        """What each name stands for, for the message about one that stands in the wrong place."""
        rules = self.rules
        meanings = {placed.name: "a step" for placed in self.steps}
        for area, model in rules.areas.items():
            meanings |= dict.fromkeys(model.groups, f"a group of {area}")
        meanings |= dict.fromkeys(rules.words, "one of your words")
        meanings |= dict.fromkeys(rules.extras, "an extra")
        meanings |= dict.fromkeys(rules.areas, "an area")
        meanings |= dict.fromkeys(rules.dice, "a die")
        meanings |= dict.fromkeys(rules.sums, "a sum")
        meanings |= dict.fromkeys(rules.actions, "an action")
        meanings |= dict.fromkeys(rules.counters, "a counter")
        for name, bonus in rules.bonuses.items():
            meanings[name] = "a bonus that makes an entry" if bonus.scores is None else "a scoring bonus"
        return meanings

    def _cell_names_of(self, area: str) -> list[str]:
        """The names of an area's groups and cells."""
        return [*self.rules.areas[area].groups, *self.grids[area].names.values()]

    @cached_property
    def _names_in(self) -> dict[str, Names]:
        """The names that the expressions of each area can use. Its own groups and cells come first."""
        by_area = {}
        for area, model in self.rules.areas.items():
            own_cells = {name: f"{area}.{name}" for name in self._cell_names_of(area)}
            by_area[area] = self.names._replace(
                by_kind={**self.names.by_kind, "group": model.groups},
                cells={**self.names.cells, **own_cells},
                area=area,
            )
        return by_area

    def parse(self, site: Site) -> Node:
        """The tree of one expression. Raises `Fault`."""
        section, name, *_ = site.path
        names = self._names_in[str(name)] if section == "areas" else self.names
        match site.path:
            case ("areas", str(area), "rewards", str(cells), "if"):
                names = names._replace(reward=self.completion_of(area, cells))
        return parse(str(site.text), site.type, site.scope, names)

    def completion_of(self, area: str, cells: str) -> Node | None:
        """The condition that a sheet has completed a reward. No word says that for one that leaves circles out."""
        reward = rewards_of(self.rules.areas[area])[cells]
        its_cells = Node("cells", f"{area}.{cells}")
        if reward.counts != "marks":
            return None
        if reward.at:
            return Node(">=", parts=(Node("call", "marks_in", (its_cells,)), Node("number", reward.at)))
        return Node("call", "is_full", (its_cells,))

    def cells_of(self, node: Node, area: str | None) -> tuple[str, tuple[int, ...]]:
        """The area and the cells that a function is given, in an expression that stands in `area`. Raises `Fault`."""
        reference = f"{area}.{node.value}" if node.kind == "name" else str(node.value)
        name, _, cells = reference.partition(".")
        return name, self.grids[name].select(cells or None)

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
        for name, word in self.rules.words.items():
            path = ("words", name)
            if not isinstance(word, OwnWord):
                yield Site(path, word, None, vocabulary.ANYWHERE)
                continue
            key = "otherwise" if word.means is None else "means"
            yield Site((*path, key), _meaning_of(word), None, vocabulary.ANYWHERE)
            for case_name, case in _cases_of(word).items():
                yield Site((*path, "cases", case_name, "if"), case.condition, "truth", vocabulary.ANYWHERE)
                yield Site((*path, "cases", case_name, "then"), case.then, None, vocabulary.ANYWHERE)

    def requirements(self, area: str, way: str | None = None) -> list[Rule]:
        """The requirements of an area itself, or those of one of its ways."""
        model = self.rules.areas[area]
        if way is None:
            return list(_rules(("areas", area), model.require))
        if not model.ways:
            return []  # the default way has none
        return list(_rules(("areas", area, "ways", way), model.ways[way].require))


def _meaning_of(word: Expression | OwnWord) -> Expression:
    """What an own word stands for where none of its cases holds, if it has any."""
    if not isinstance(word, OwnWord):
        return word
    return word.otherwise if word.means is None else word.means


def _cases_of(word: Expression | OwnWord) -> dict[str, Case]:
    return (word.cases or {}) if isinstance(word, OwnWord) else {}


def _rules(owner: Path, require: Mapping[str, Requirement]) -> Iterator[Rule]:
    for name, rule in require.items():
        path = (*owner, "require", name)
        if isinstance(rule, Conditional):
            yield Rule(name, None if rule.condition is None else (*path, "if"), (*path, "then"))
        else:
            yield Rule(name, None, path)


def _requirement_sites(owner: Path, require: Mapping[str, Requirement]) -> Iterator[Site]:
    for name, rule in require.items():
        path = (*owner, "require", name)
        if isinstance(rule, Conditional):
            yield Site((*path, "if"), rule.condition, "truth", vocabulary.ENTRY)
            yield Site((*path, "then"), rule.then, "truth", vocabulary.ENTRY)
        else:
            yield Site(path, rule, "truth", vocabulary.ENTRY)


def _step_sites(placed: Placed) -> Iterator[Site]:
    step = placed.step
    yield Site(placed.at("if"), step.condition, "truth", vocabulary.STEP)
    yield Site(placed.at("only"), step.only, "truth", vocabulary.USE)
    yield Site(placed.at("times"), step.times, "number", vocabulary.STEP)
    yield Site(placed.at("to_platter"), step.to_platter, "truth", vocabulary.SWEEP)
    if isinstance(step.picks, str):
        yield Site(placed.at("picks"), step.picks, "number", vocabulary.STEP)
    if isinstance(step, TurnStep):
        yield Site(placed.at("until"), step.until, "truth", vocabulary.STEP)
        if isinstance(step.repeat, str):
            yield Site(placed.at("repeat"), step.repeat, "number", vocabulary.STEP)


def _sites(rules: Rules, steps: list[Placed]) -> Iterator[Site]:
    """Every field that can hold an expression. Its text is None where the ruleset leaves it out."""
    for placed in steps:
        yield from _step_sites(placed)
    yield Site(("rounds", "backwards"), rules.rounds.backwards, "truth", vocabulary.ORDER)
    yield Site(("rounds", "first_player"), rules.rounds.first_player, "truth", vocabulary.ORDER)
    for name, end in rules.ends.items():
        if isinstance(end, End):
            yield Site(("ends", name, "if"), end.condition, "truth", vocabulary.STEP)
        else:
            yield Site(("ends", name), end, "truth", vocabulary.STEP)
    for name, die in rules.dice.items():
        yield Site(("dice", name, "leaves"), die.leaves, "truth", vocabulary.SHEET)
    for name, dice_sum in rules.sums.items():
        yield Site(("sums", name, "number"), dice_sum.number, "number", vocabulary.SUM)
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
        yield Site((*path, "ways", name, "connected_cells"), way.connected_cells, "number", vocabulary.CONNECTED)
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
