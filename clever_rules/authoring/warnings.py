"""Warnings: parts of a ruleset that can never come into play, areas without a score, and rows that are too short."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ..errors import Problem
from ..language.definition import Definition
from ..language.faults import Path
from ..language.model import ATTRIBUTES, Rules, gifts, rewards_of, rounds_of
from ..language.ruleset import Ruleset, definition_of

Finding = tuple[str, list[Path]]
"""A message, and the places that could be to blame, the likeliest first."""

_MOST_NAMED = 8
_READERS = {
    "printed": "add a requirement such as 'match: number == cell.printed'",
    "multiplier": "give a way 'write: number * cell.multiplier'",
    "minimum": "add a requirement such as 'high_enough: number >= cell.minimum'",
    "maximum": "add a requirement such as 'low_enough: number <= cell.maximum'",
    "points": "add a score term such as '{each: cell, points: cell.points}' or '{points: last.points}'",
}


def warnings_of(ruleset: Ruleset) -> list[Problem]:
    """The warnings about a ruleset. Each points into the file that caused it."""
    definition, findings = definition_of(ruleset), list(_findings(ruleset))
    parent = Ruleset(definition.parent) if findings and definition.parent else None
    inherited = {problem.message: problem for problem in warnings_of(parent)} if parent else {}
    own_file, problems = definition.locate(("name",), "", 0).file, []
    indirect = list(_indirect_causes(definition))
    for message, paths in findings:
        located = [definition.locate(path, message, 0) for path in (*paths, *indirect)]
        problem = next((problem for problem in located if problem.file == own_file), located[0])
        problems.append(inherited.get(message) or replace(problem, severity="warning"))
    return problems


def _indirect_causes(definition: Definition) -> Iterator[Path]:
    """The places of a variant that can bring on a warning about a rule that it only inherits or borrows."""
    if definition.parent:
        rules, before = definition.rules, definition.parent.rules
        if rules.faces != before.faces:
            yield ("faces",)
        yield from (("areas", name) for name in rules.areas if name not in before.areas)
        yield ("name",)


def _findings(ruleset: Ruleset) -> Iterator[Finding]:
    definition = definition_of(ruleset)
    yield from _never_given(definition)
    yield from _rounds_never_played(definition.rules)
    yield from _tables_never_read(definition)
    yield from _never_scoring(definition.rules)


def _givers(rules: Rules) -> dict[Path, tuple[str, ...]]:
    """Each place that gives something, with the names that it gives."""
    givers: dict[Path, tuple[str, ...]] = {}
    givers |= {("rounds", "bonuses", index): gifts(given) for index, given in enumerate(rules.rounds.bonuses)}
    givers |= {("actions", name, "last_space"): gifts(action.last_space) for name, action in rules.actions.items()}
    for name, area in rules.areas.items():
        givers |= {("areas", name, "rewards", key): gifts(reward.give) for key, reward in rewards_of(area).items()}
        givers |= {("areas", name, "effects", key): gifts(effect.give) for key, effect in area.effects.items()}
    return givers


def _former_givers(definition: Definition, name: str) -> list[Path]:
    """The places that gave something in the parent, and no longer do."""
    before, now = _givers(definition.parent.rules) if definition.parent else {}, _givers(definition.rules)
    return [path for path, names in before.items() if name in names and name not in now.get(path, ())]


def _never_given(definition: Definition) -> Iterator[Finding]:
    rules = definition.rules
    named = {name for names in _givers(rules).values() for name in names}
    named.update(*(bonus.one_of or () for name, bonus in rules.bonuses.items() if name in named))
    for section, kind, names in (("bonuses", "bonus", rules.bonuses), ("actions", "action", rules.actions)):
        for name in names:
            if name not in named:
                advice = "name it in a reward, an effect, a round's bonus or a last_space, or remove it"
                yield f"nothing gives the {kind} {name}; {advice}", [(section, name), *_former_givers(definition, name)]


def _rounds_never_played(rules: Rules) -> Iterator[Finding]:
    last = max(rounds_of(rules))
    for index, given in enumerate(rules.rounds.bonuses):
        if index >= last and given:
            message = (
                f"the {' and '.join(gifts(given))} of round {index + 1} is never won: no game goes past round {last}"
            )
            yield message, [("rounds", "bonuses", index), ("rounds", "by_players")]


def _readers(definition: Definition) -> defaultdict[tuple[str, str], list[Path]]:
    """By area and table, the expressions that read it."""
    readers = defaultdict[tuple[str, str], list[Path]](list)
    for path, tree in definition.expressions.items():
        for attribute in {word.partition(".")[2] for word in tree.words()}.intersection(ATTRIBUTES):
            readers[str(path[1]), attribute].append(path)
    return readers


def _tables_never_read(definition: Definition) -> Iterator[Finding]:
    readers, former = _readers(definition), _readers(definition.parent or definition)
    for name, grid in definition.grids.items():
        for attribute in ATTRIBUTES:
            if not readers[name, attribute] and any(grid.shown(attribute, cell) is not None for cell in grid.cells):
                message = f"no rule reads the '{attribute}' table of {name}, so its figures do nothing"
                paths: list[Path] = [("areas", name, attribute), *former[name, attribute], ("areas", name)]
                yield f"{message}; {_READERS[attribute]}", paths


def _never_scoring(rules: Rules) -> Iterator[Finding]:
    for name, area in rules.areas.items():
        if not area.score:
            writes = any(way.write is not None for way in area.ways.values())
            term = "numbers: {points: total}" if writes else "marks: {points: marks}"
            message = f"{name} has no 'score', so it is always worth 0 points; add one, such as 'score: {{{term}}}'"
            yield message, [("areas", name, "score"), ("areas", name)]
