"""Parts that a ruleset defines and then leaves out of play, as its text alone shows."""

from collections import defaultdict
from collections.abc import Iterator

from ..language.definition import Definition
from ..language.faults import Path
from ..language.model import ATTRIBUTES, Rules, gifts, is_ability, rewards_of, rounds_of

Finding = tuple[str, list[Path]]
"""A message, and the places that could be to blame, the likeliest first."""

_READERS = {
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
    yield from _left_out_of_steps(definition)
    yield from _rounds_never_played(definition.rules)
    yield from _tables_never_read(definition)
    yield from _never_scoring(definition.rules)


def givers(definition: Definition) -> dict[Path, tuple[str, ...]]:
    """Each place that gives something, with the names that it gives."""
    rules, found = definition.rules, dict[Path, tuple[str, ...]]()
    found |= {("rounds", "bonuses", index): gifts(given) for index, given in enumerate(rules.rounds.bonuses)}
    found |= {each.path: gifts(each.step.give or each.step.choose or each.step.drawn_from) for each in definition.steps}
    for name, action in rules.actions.items():
        found |= {("actions", name, key): gifts(getattr(action, key)) for key in ("last_space", "give")}
    for name, area in rules.areas.items():
        for key, reward in rewards_of(area).items():
            found["areas", name, "rewards", key] = (*gifts(reward.give), *gifts(reward.otherwise))
        found |= {("areas", name, "effects", key): gifts(effect.give) for key, effect in area.effects.items()}
    return found


def former_givers(definition: Definition, name: str) -> list[Path]:
    """The places that gave something in the parent, and no longer do."""
    before, now = givers(definition.parent) if definition.parent else {}, givers(definition)
    return [path for path, names in before.items() if name in names and name not in now.get(path, ())]


def _never_given(definition: Definition) -> Iterator[Finding]:
    rules = definition.rules
    named = {name for names in givers(definition).values() for name in names}
    named.update(*(bonus.one_of or () for name, bonus in rules.bonuses.items() if name in named))
    rows = [name for name, action in rules.actions.items() if not is_ability(action)]
    sections = ("bonuses", "bonus", rules.bonuses), ("actions", "action", rows), ("counters", "counter", rules.counters)
    for section, kind, names in sections:
        for name in names:
            if name not in named:
                advice = "name it in a reward, an effect, a step, a round's bonus or a last_space, or remove it"
                yield f"nothing gives the {kind} {name}; {advice}", [(section, name), *former_givers(definition, name)]


def _counters_never_read(definition: Definition) -> Iterator[Finding]:
    read = {name for tree in definition.expressions.values() for word in ("won", "has") for name in tree.names(word)}
    read.update(*(gifts(action.costs) for action in definition.rules.actions.values()))
    unread = set(definition.rules.counters) - read
    lots = [unread.intersection(gifts(each.step.choose or each.step.drawn_from)) for each in definition.steps]
    blanks = {name for lot in lots if len(lot) == 1 for name in lot}  # one option may stand for "none of the others"
    for name in sorted(unread - blanks):
        advice = f"read it with has({name}) or won({name}), or make it a bonus that 'scores'"
        yield f"no rule reads the counter {name}, so it does nothing; {advice}", [("counters", name)]


def _words_never_used(definition: Definition) -> Iterator[Finding]:
    used = {node.value for tree in definition.expressions.values() for node in tree.walk() if node.kind == "own"}
    inherited = definition.parent.rules.words if definition.parent else {}
    for name in definition.rules.words:
        if name not in used and name not in inherited:
            yield f"no rule uses the word {name}; write it in an expression, or remove it", [("words", name)]


def _left_out_of_steps(definition: Definition) -> Iterator[Finding]:
    rules, steps = definition.rules, [each.step for each in definition.steps]
    offered = {name for step in steps for name in gifts(step.enter)}
    for name in rules.sums:
        if name not in offered:
            yield (
                f"no step offers the sum {name}; name it in a step's 'enter', or remove it",
                [("sums", name), ("turn",)],
            )
    rolled = {name for step in steps for name in gifts(step.roll)}
    for name in rules.dice if rolled <= set(rules.dice) else ():
        if name not in rolled:
            yield f"no step rolls the {name} die; name it in a step's 'roll', or remove it", [("dice", name), ("turn",)]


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
