"""Warnings about parts that a ruleset defines and then leaves out of play, as its text alone shows."""

from collections import defaultdict
from collections.abc import Iterator

from ..language.analysis.gifts import givers, names_in, takers
from ..language.analysis.reads import names_read
from ..language.definition import Definition
from ..language.faults import Path
from ..language.model import ATTRIBUTES, Rules, as_names, is_ability, rounds_of
from ..language.topics import Topic
from .findings import Finding, former_givers

_HOW_TO_READ = {
    "printed": "add a requirement such as 'match: number == cell.printed'",
    "multiplier": "give a way 'write: number * cell.multiplier'",
    "minimum": "add a requirement such as 'high_enough: number >= cell.minimum'",
    "maximum": "add a requirement such as 'low_enough: number <= cell.maximum'",
    "points": "add a score term such as '{each: cell, points: cell.points}' or '{points: last.points}'",
}


def unused_parts(definition: Definition) -> Iterator[Finding]:
    yield from _never_given(definition)
    yield from _counters_never_read(definition)
    yield from _words_never_used(definition)
    yield from _sums_never_offered(definition)
    yield from _dice_never_rolled(definition)
    yield from _rounds_never_played(definition.rules)
    yield from _tables_never_read(definition)
    yield from _never_scoring(definition.rules)


def _never_given(definition: Definition) -> Iterator[Finding]:
    rules = definition.rules
    given = set(names_in(givers(definition)))
    given |= {option for name, bonus in rules.bonuses.items() if name in given for option in bonus.one_of or ()}
    rows = [name for name, action in rules.actions.items() if not is_ability(action)]
    sections = [
        ("bonuses", "bonus", rules.bonuses),
        ("actions", "action", rows),
        ("counters", "counter", rules.counters),
    ]
    advice = "name it in a reward, an effect, a step, a round's bonus or a last_space, or remove it"
    for section, kind, names in sections:
        for name in names:
            if name not in given:
                paths = [(section, name), *former_givers(definition, name)]
                yield Finding(f"nothing gives the {kind} {name}; {advice}", paths)


def _counters_never_read(definition: Definition) -> Iterator[Finding]:
    read = names_read({Topic.HOLDINGS}, *definition.expressions.values())
    paid = names_in([taker for taker in takers(definition) if taker.step is None])
    unread = definition.rules.counters.keys() - read - set(paid)
    blanks: set[str] = set()
    for giver in givers(definition):
        unread_options = unread.intersection(giver.names)
        if giver.cause in ("choice", "draw") and len(unread_options) == 1:
            blanks |= unread_options  # one option may stand for "none of the others"
    for name in sorted(unread - blanks):
        advice = f"read it with has({name}) or won({name}), or make it a bonus that 'scores'"
        yield Finding(f"no rule reads the counter {name}, so it does nothing; {advice}", [("counters", name)])


def _words_never_used(definition: Definition) -> Iterator[Finding]:
    used = {node.value for tree in definition.expressions.values() for node in tree.walk() if node.kind == "own"}
    inherited = definition.parent.rules.words if definition.parent else {}
    for name in definition.rules.words:
        if name not in used and name not in inherited:
            yield Finding(f"no rule uses the word {name}; write it in an expression, or remove it", [("words", name)])


def _sums_never_offered(definition: Definition) -> Iterator[Finding]:
    offered = {name for placed in definition.steps for name in as_names(placed.step.enter)}
    for name in definition.rules.sums:
        if name not in offered:
            message = f"no step offers the sum {name}; name it in a step's 'enter', or remove it"
            yield Finding(message, [("sums", name), ("turn",)])


def _dice_never_rolled(definition: Definition) -> Iterator[Finding]:
    dice = definition.rules.dice
    rolled = {name for placed in definition.steps for name in as_names(placed.step.roll)}
    if not rolled <= dice.keys():  # a step rolls a whole place, where any die may lie
        return
    for name in dice:
        if name not in rolled:
            message = f"no step rolls the {name} die; name it in a step's 'roll', or remove it"
            yield Finding(message, [("dice", name), ("turn",)])


def _rounds_never_played(rules: Rules) -> Iterator[Finding]:
    last = max(rounds_of(rules))
    for index, given in enumerate(rules.rounds.bonuses):
        if index >= last and given:
            bonus = " and ".join(as_names(given))
            message = f"the {bonus} of round {index + 1} is never won: no game goes past round {last}"
            yield Finding(message, [("rounds", "bonuses", index), ("rounds", "by_players")])


def _readers_of_tables(definition: Definition) -> defaultdict[tuple[str, str], list[Path]]:
    """By area and table, the expressions that read it."""
    readers = defaultdict[tuple[str, str], list[Path]](list)
    for path, tree in definition.expressions.items():
        figures = {word.partition(".")[2] for word in tree.words()}  # as in `cell.printed` or `last.points`
        for attribute in figures.intersection(ATTRIBUTES):
            readers[str(path[1]), attribute].append(path)
    return readers


def _tables_never_read(definition: Definition) -> Iterator[Finding]:
    readers = _readers_of_tables(definition)
    former_readers = _readers_of_tables(definition.parent or definition)
    for name, grid in definition.grids.items():
        for attribute in ATTRIBUTES:
            has_figures = any(grid.shown(attribute, cell) is not None for cell in grid.cells)
            if has_figures and not readers[name, attribute]:
                message = f"no rule reads the '{attribute}' table of {name}, so its figures do nothing"
                paths: list[Path] = [("areas", name, attribute), *former_readers[name, attribute], ("areas", name)]
                yield Finding(f"{message}; {_HOW_TO_READ[attribute]}", paths)


def _never_scoring(rules: Rules) -> Iterator[Finding]:
    for name, area in rules.areas.items():
        if not area.score:
            writes = any(way.write is not None for way in area.ways.values())
            term = "numbers: {points: total}" if writes else "marks: {points: marks}"
            message = f"{name} has no 'score', so it is always worth 0 points; add one, such as 'score: {{{term}}}'"
            yield Finding(message, [("areas", name, "score"), ("areas", name)])
