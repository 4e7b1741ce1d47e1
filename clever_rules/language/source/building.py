"""Turns merged values into the model. Stand-ins fill the holes that faults left, so that checking can go on."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from .. import limits
from ..damage import Damage
from ..faults import Finding, Path
from ..model import Rules
from .shapes import subject
from .values import Value

_NAME_SETS = ("dice", "actions", "bonuses", "areas", "counters")
_REQUIRED: dict[str, tuple[Any, str]] = {  # each required key's stand-in, and an example for the message
    "name": ("unnamed", "my-game"),
    "turn": ({"rolls": 1, "to_platter": "true"}, "{rolls: 3, to_platter: other.face < die.face}"),
    "color": ("#000", '"#f2c500"'),
    "enters": ([], "any"),
    "means": ("0", "alike(hand) == 5"),
    "if": ("true", "entry.is_die"),
    "then": ("true", "number >= 3"),
    "give": ("unnamed", ""),
    "points": (0, "10"),
    "question": ("", ""),
    "answer": ("", ""),
    "about": ("unnamed", ""),
    "title": ("", ""),
}


def build(tree: Value, damage: Damage) -> tuple[Rules | None, list[Finding]]:
    """The model, if enough of it is there to check its meaning, and the faults that kept it from being whole."""
    data, findings = tree.plain(), []
    for path in damage.paths:
        if (len(path) == 2 and path[0] in _NAME_SETS) or (len(path) == 4 and path[::2] == ("areas", "groups")):
            _holder(data, path[:-1]).setdefault(path[-1], {})  # other rules may still use its name
    try:
        rules = Rules.model_validate(data)
    except ValidationError as error:
        repairs = (_repair(data, detail, damage) for detail in error.errors(include_url=False, include_input=False))
        findings = list(islice(filter(None, repairs), limits.PROBLEMS))
        try:
            rules = Rules.model_validate(data)
        except ValidationError as second:
            if not findings and not damage.paths:
                path = _path_in(data, second.errors()[0]["loc"])
                findings.append(Finding(path, f"{subject(path)} has a value that it cannot take"))
            return None, findings
    return None if any((section,) in damage.paths for section in _NAME_SETS) else rules, findings


def _holder(data: Any, path: Path) -> Any:
    for step in path:
        data = data[int(step)] if isinstance(data, list) else data.setdefault(step, {})
    return data


def _path_in(data: Any, location: Iterable[str | int]) -> Path:
    """The location of one of pydantic's errors, without the names that it gives to a field's forms."""
    path: list[str | int] = []
    for step in location:
        if step in (data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()):
            path.append(step)
            data = data[step]
    return tuple(path)


def _repair(data: Any, detail: ErrorDetails, damage: Damage) -> Finding | None:
    *location, last = detail["loc"]
    key, path = str(last), _path_in(data, location)
    if detail["type"] == "too_long":
        most, count = detail["ctx"]["max_length"], len(_holder(data, path)[key])
        noun = "requirements" if key == "require" else key
        return Finding((*path, key), f"{subject(path)} may have at most {most} {noun}, but this has {count:,}")
    if detail["type"] == "too_short" and damage.spares(key):
        return Finding((*path, key), f"'{key}' cannot be empty")
    if detail["type"] != "missing":
        return None
    stand_in, example = _REQUIRED.get(key, (None, ""))
    if stand_in is not None:
        _holder(data, path)[key] = stand_in
    misspelled = [str(other[-1]) for other in damage.paths if other[:-1] == path]
    is_known = damage.covers((*path, key)) or get_close_matches(key, misspelled)
    damage.add((*path, key))
    hint = f", as in '{key}: {example}'" if example else ""
    hint += "; a variant takes it from the ruleset that it 'extends'" * (not path)
    return None if is_known else Finding((*path, key), f"{subject(path)} needs '{key}'{hint}")
