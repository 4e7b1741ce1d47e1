"""The parts of a ruleset by their paths, with the short form of a turn written out as steps."""

from collections.abc import Iterator
from typing import Any

from ..language.definition import Definition
from ..language.faults import Path
from ..language.model import Part, Step
from ..language.steps import Placed
from .simplifying import expression_at

_FIELDS_OF_WORDING = ("title", "note", "says")
_FIELDS_OF_LOOKS_AND_ORDER = ("color", "symbol", "shape", "before", "after")
_FIELDS_WITH_RULES_OF_THEIR_OWN = ("require", "steps")


def step_around(definition: Definition, path: Path) -> Placed | None:
    """The innermost step in which a path lies, if any."""
    for placed in reversed(definition.steps):
        if path[: len(placed.path)] == placed.path:
            return placed
    return None


def part_at(definition: Definition, path: Path) -> object:
    """What lies at a path. None if nothing does."""
    value: object = definition.rules
    if placed := step_around(definition, path):
        value = placed.step
        path = path[len(placed.path) :]
    for key in path:
        value = _children(value).get(key)
    return value


def _children(value: object) -> dict[Any, object]:
    """What a value holds, by the keys of a ruleset's file."""
    if isinstance(value, Part):
        return {field.alias or name: getattr(value, name) for name, field in type(value).model_fields.items()}
    if isinstance(value, list):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def meaning(definition: Definition, path: Path) -> object:
    """What lies at a path, as data that is equal wherever only the wording or the spelling differs."""
    return _meaning_of(definition, path, part_at(definition, path))


def _meaning_of(definition: Definition, path: Path, value: object) -> object:
    if value is None:
        return None
    if expression := expression_at(definition, _expression_path(definition, path)):
        return expression
    if isinstance(value, list):
        return [_meaning_of(definition, (*path, index), item) for index, item in enumerate(value)]
    if not isinstance(value, Part | dict):
        return value
    if path == ("tie_breaks",):  # their order counts, and their names do not
        return [_meaning_of(definition, (*path, key), child) for key, child in _children(value).items()]
    left_out = _fields_without_meaning(path) if isinstance(value, Part) else ()
    children = _children(value).items()
    return {key: _meaning_of(definition, (*path, key), child) for key, child in children if key not in left_out}


def _expression_path(definition: Definition, path: Path) -> Path:
    """Where the expression for a path is kept. That of a step of the short turn stands elsewhere in the file."""
    for placed in definition.steps:
        if placed.path == path[:-1]:
            return placed.at(str(path[-1]))
    return path


def _fields_without_meaning(path: Path) -> tuple[str, ...]:
    if path[0] == "ends":  # there, `after` says when the game ends
        return _FIELDS_OF_WORDING + _FIELDS_WITH_RULES_OF_THEIR_OWN
    return _FIELDS_OF_WORDING + _FIELDS_OF_LOOKS_AND_ORDER + _FIELDS_WITH_RULES_OF_THEIR_OWN


# What a variant changes


def changed_parts(definition: Definition, parent: Definition) -> dict[Path, Path]:
    """The smallest parts that mean otherwise in two rulesets, each with the part that has made it so.

    That is mostly the part itself. But an expression also changes with the author's words in it, and with `faces`.
    """
    new, old = dict(_smallest_parts(definition)), dict(_smallest_parts(parent))
    changed = [path for path in new | old if new.get(path) != old.get(path)]
    causes = {}
    for path in changed:
        causes[path] = path
        tree = definition.expressions.get(_expression_path(definition, path))
        if tree and part_at(definition, path) == part_at(parent, path):
            read = {("words", node.value) if node.kind == "own" else (node.value,) for node in tree.walk()}
            causes[path] = next((other for other in changed if other[:2] in read), path)
    return causes


def has_other_rules(definition: Definition, parent: Definition, name: str) -> bool:
    """Whether a variant changes how its parent's area or action of some name works. Rewards and looks do not count."""
    for path in changed_parts(definition, parent):
        match path:
            case ("areas", area, "require" | "ways" | "number" | "effects" | "score", *_) if area == name:
                return True
            case ("actions", action, key, *_) if action == name and key not in ("spaces", "last_space"):
                return True
    return False


def _smallest_parts(definition: Definition) -> Iterator[tuple[Path, object]]:
    for placed in definition.steps:
        yield from _parts_of(definition, placed.path, placed.step)
    for key, value in _children(definition.rules).items():
        if key not in ("turn", "setup", "examples", "rulings"):
            yield from _parts_of(definition, (key,), value)


def _parts_of(definition: Definition, path: Path, value: object) -> Iterator[tuple[Path, object]]:
    """Each expression and plain value at or below a path. The steps in it are left out."""
    if isinstance(value, Part | dict | list):
        for key, child in _children(value).items():
            if not isinstance(child, Step) and not (isinstance(value, Part) and key in ("note", "says")):
                yield from _parts_of(definition, (*path, key), child)
    elif value is not None:
        yield path, _meaning_of(definition, path, value)
