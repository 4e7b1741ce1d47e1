"""The parts of a ruleset by their paths, with the short form of a turn written out as steps."""

from typing import Any

from ..definition import Definition
from ..faults import Path
from ..model import Part
from .trees import tree

_NO_MEANING = ("title", "note", "says", "color", "symbol", "shape", "before", "after")
_RULES_OF_THEIR_OWN = ("require", "steps")


def part_at(definition: Definition, path: Path) -> object:
    """What lies at a path; None if nothing does."""
    value: Any = definition.rules
    for placed in reversed(definition.steps):
        if path[: len(placed.path)] == placed.path:
            value, path = placed.step, path[len(placed.path) :]
            break
    for key in path:
        if isinstance(value, list):
            value = dict(enumerate(value))
        value = (_fields(value) if isinstance(value, Part) else value if isinstance(value, dict) else {}).get(key)
    return value


def meaning(definition: Definition, path: Path) -> object:
    """What lies at a path, as data that is equal wherever only the wording or the spelling differs."""
    return _plain(definition, path, part_at(definition, path))


def _plain(definition: Definition, path: Path, value: object) -> object:
    steps = [placed for placed in definition.steps if placed.path == path[:-1]]
    if value is not None and (node := tree(definition, steps[0].at(str(path[-1])) if steps else path)):
        return node
    if isinstance(value, Part):
        unsaid = _NO_MEANING if path[0] != "ends" else _NO_MEANING[:3]
        value = {key: held for key, held in _fields(value).items() if key not in unsaid + _RULES_OF_THEIR_OWN}
    if isinstance(value, dict):
        return {key: _plain(definition, (*path, key), held) for key, held in value.items()}
    if isinstance(value, list):
        return [_plain(definition, (*path, index), held) for index, held in enumerate(value)]
    return value


def _fields(part: Part) -> dict[Any, object]:
    return {field.alias or name: getattr(part, name) for name, field in type(part).model_fields.items()}
