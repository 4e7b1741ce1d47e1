"""Finds expressions that read what is not there yet: a die before its roll, or a score that is being worked out."""

from .. import limits
from ..damage import Damage
from ..definition import Definition
from ..expressions import Node
from ..faults import Fault, Finding, Path
from ..model import gifts
from ..steps import Placed
from ..vocabulary import FUNCTIONS, WORDS
from .checker import Findings


def topic_of(node: Node) -> str:
    """What one part of an expression reads, apart from its own parts."""
    if node.kind in ("word", "is"):
        return WORDS[str(node.value)].topic
    return FUNCTIONS[str(node.value)].topic if node.kind == "call" else "cell" if node.kind == "in_group" else "rules"


def faults_of_reading(definition: Definition, damage: Damage) -> Findings:
    seen = set()
    for path, tree in definition.expressions.items():
        area = str(path[1]) if path[0] == "areas" else None
        for node in tree.walk():
            if node.kind == "cells":
                yield from _missing_cells(definition, damage, path, node)
            elif topic_of(node) == "players":
                seen.add((area, shape_of(node.parts[0])))
                if len(seen) == limits.SEEN + 1:
                    message = f"rules may read at most {limits.SEEN} different things on other players' sheets"
                    yield Finding(path, message, node.offset)
        yield from _circles(path, tree)
    if all(damage.spares(part) for part in ("turn", "setup", "rounds", "sums")):
        yield from _unrolled(definition)


def shape_of(node: Node) -> tuple[object, ...]:
    """An expression without its place in a text, so that equal ones compare equal."""
    return tuple((part.kind, part.value, len(part.parts)) for part in node.walk())


def _missing_cells(definition: Definition, damage: Damage, path: Path, node: Node) -> Findings:
    area = str(node.value).partition(".")[0]
    try:
        definition.cells_of(node, None)
    except Fault as fault:
        if damage.spares("areas", area):
            yield Finding(path, fault.message, node.offset, causes=(("areas", area),))


def _circles(path: Path, tree: Node) -> Findings:
    """Areas are scored first, then scoring bonuses and extras, and the total last. None reads itself or a later one."""
    is_term = path[0] == "areas" and path[2] == "score"
    for node in tree.walk() if is_term or path[0] in ("bonuses", "extras") else ():
        is_total = (node.kind, node.value) == ("word", "score")
        if is_total or (is_term and topic_of(node) == "scores"):
            through = " through the other players" * any(topic_of(part) == "players" for part in tree.walk())
            if is_total or node.kind == "word" or node.parts[0].value == path[1]:
                advice = "read marks, or an area's score in 'extras'" if is_term else "read 'areas' or score(AREA)"
                yield Finding(path, f"this score depends on itself{through}; {advice} instead", node.offset)
            else:
                yield Finding(path, "an area's score cannot read another; put this in 'extras'", node.offset)
            return


def _unrolled(definition: Definition) -> Findings:
    """Each round starts with dice that show nothing, and the first roll gives them faces."""
    rules, rolled = definition.rules, set[str]()
    for index, placed in enumerate(definition.steps):
        if index and (definition.steps[index - 1].part == "setup") != (placed.part == "setup"):
            rolled = set()
        step = placed.step
        for path in _tested_in(definition, placed):
            for node in definition.expressions[path].walk() if path in definition.expressions else ():
                is_named = node.value == "number_of" and node.kind == "call"
                is_face = topic_of(node) == "dice" or (node.kind, node.value) == ("word", "die.face")
                if (is_named and node.parts[0].value not in rolled) or (is_face and not rolled):
                    what = f"the {node.parts[0].value} die" if is_named else "the dice"
                    yield Finding(
                        path, f"this reads {what} before a step has rolled", node.offset, causes=(placed.path,)
                    )
                    break
        for key, names in (("enter", gifts(step.enter)), ("move", gifts(step.move) if step.only is not None else ())):
            sums = [rules.sums[name] for name in names if name in rules.sums]
            needed = [*names, *(die for added in sums for die in (*gifts(added.dice), *(added.plus_one_of or ())))]
            missing = [name for name in needed if name in rules.dice and name not in rolled]
            if names and (missing or not rolled):
                what = f"the {missing[0]} die" if missing else "dice"
                yield Finding((*placed.path, key), f"'{placed.name}' reads {what} before a step has rolled")
        named = gifts(step.roll)
        rolled.update(named if all(name in rules.dice for name in named) else rules.dice)


def _tested_in(definition: Definition, placed: Placed) -> list[Path]:
    actions = [name for name, action in definition.rules.actions.items() if placed.name in gifts(action.when)]
    # In a repeat, a roll's `only` may read the faces of the pass before.
    keys = ["if", "times", *["only"] * bool(placed.step.roll and not placed.repeat)]
    return [*map(placed.at, keys), *(("actions", name, "if") for name in actions)]
