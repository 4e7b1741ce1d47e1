"""Turns merged values into the model. Stand-ins fill the holes that faults left, so that checking can go on."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from .. import limits
from ..damage import Damage
from ..faults import Finding, Path
from ..model import Rules
from .schema_messages import subject
from .values import Value, has_part

# The sections whose names other rules refer to.
_NAMING_SECTIONS = ("dice", "actions", "bonuses", "areas", "counters", "named_faces")


# What a mapping holds, where its key is no plural noun.
_THINGS_UNDER = {
    "require": "requirements",
    "setup": "steps in 'setup'",
    "start": "steps in 'start'",
    "end": "steps in 'end'",
}


class _Required(NamedTuple):
    """What to do about a required key that is missing."""

    stand_in: Any
    example: str = ""  # for the message


_REQUIRED = {
    "name": _Required("unnamed", "my-game"),
    "turn": _Required({"rolls": 1, "to_platter": "true"}, "{rolls: 3, to_platter: other.face < die.face}"),
    "color": _Required("#000", '"#f2c500"'),
    "enters": _Required([], "any"),
    "if": _Required("true", "entry.is_die"),
    "then": _Required("true", "number >= 3"),
    "give": _Required("unnamed"),
    "points": _Required(0, "10"),
    "question": _Required(""),
    "answer": _Required(""),
    "about": _Required("unnamed"),
    "title": _Required(""),
}


def build_model(tree: Value, damage: Damage) -> tuple[Rules | None, list[Finding]]:
    """The model, if enough of it is there to check its meaning, and the faults that kept it from being whole."""
    data = tree.plain()
    _keep_names_of_dropped_rules(data, damage)
    findings: list[Finding] = []
    try:
        rules = Rules.model_validate(data)
    except ValidationError as error:
        findings = _repair_all(data, error, damage)
        try:
            rules = Rules.model_validate(data)
        except ValidationError as second_error:
            if not findings and not damage.paths:
                path = _path_in(data, second_error.errors()[0]["loc"])
                findings.append(Finding(path, f"{subject(path)} has a value that it cannot take"))
            return None, findings
    if any((section,) in damage.paths for section in _NAMING_SECTIONS):
        return None, findings  # every name in that section would be reported as unknown
    return rules, findings


def _keep_names_of_dropped_rules(data: Any, damage: Damage) -> None:
    """Put an empty rule in place of each dropped one whose name other rules may still use."""
    for path in damage.paths:
        match path:
            case (section, name) if section in _NAMING_SECTIONS:
                _data_at(data, (section,)).setdefault(name, {})
            case ("areas", area, "groups", name):
                _data_at(data, ("areas", area, "groups")).setdefault(name, {})


def _data_at(data: Any, path: Path) -> Any:
    """The data at a path. Mappings that are missing on the way are added."""
    for key in path:
        data = data[int(key)] if isinstance(data, list) else data.setdefault(key, {})
    return data


def _path_in(data: Any, location: Iterable[str | int]) -> Path:
    """The location of one of pydantic's errors, without the names that it gives to a field's forms."""
    path: list[str | int] = []
    for key in location:
        if has_part(data, key):
            path.append(key)
            data = data[key]
    return tuple(path)


def _repair_all(data: Any, error: ValidationError, damage: Damage) -> list[Finding]:
    """Repair the data as far as stand-ins can, and return the faults that are not reported yet."""
    findings = []
    for detail in error.errors(include_url=False, include_input=False):
        if finding := _repair(data, detail, damage):
            findings.append(finding)
        if len(findings) == limits.PROBLEMS:
            break
    return findings


def _repair(data: Any, detail: ErrorDetails, damage: Damage) -> Finding | None:
    """Deal with one of pydantic's errors. Only those about a merged mapping's keys are new: the schema saw the rest."""
    *location, last = detail["loc"]
    path = _path_in(data, location)
    key = str(last)
    if detail["type"] == "too_long":
        most = detail["ctx"]["max_length"]
        count = len(_data_at(data, path)[key])
        things = _THINGS_UNDER.get(key, key)
        return Finding((*path, key), f"{subject(path)} may have at most {most} {things}, but this has {count:,}")
    if detail["type"] == "too_short" and damage.is_intact(key):
        return Finding((*path, key), f"'{key}' cannot be empty")
    if detail["type"] == "missing":
        return _fill_missing_key(data, path, key, damage)
    return None


def _fill_missing_key(data: Any, path: Path, key: str, damage: Damage) -> Finding | None:
    """Give a rule the stand-in for a key. Returns the fault, unless the key was dropped or misspelled."""
    required = _REQUIRED.get(key)
    if required:
        _data_at(data, path)[key] = required.stand_in
    dropped_keys = [str(other[-1]) for other in damage.paths if other[:-1] == path]
    is_reported = damage.was_dropped((*path, key)) or get_close_matches(key, dropped_keys)
    damage.add((*path, key))
    if is_reported:
        return None
    message = f"{subject(path)} needs '{key}'"
    if required and required.example:
        message += f", as in '{key}: {required.example}'"
    if not path:
        message += "; a variant takes it from the ruleset that it 'extends'"
    return Finding((*path, key), message)
