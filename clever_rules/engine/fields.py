"""Reads the values that a game is given, in a call, a position or a save, as people and tools really write them.

A reader raises `Fault` for a value that it cannot use. `what` names the value in that message.
"""

import re
from collections.abc import Collection, Mapping
from operator import index
from typing import Any

from ..language.faults import Fault, suggest

LONGEST_QUOTE = 60  # characters
_TOO_MANY_BITS = 1000
_NUMBER_AS_TEXT = re.compile(r"\s*-?[0-9]{1,80}\s*")


def whole(value: object) -> int | None:
    """A value as an int, if it is a whole number of a sane size. True and False are none."""
    if isinstance(value, bool):
        return None
    try:
        found = index(value)  # type: ignore[arg-type]
    except TypeError:
        return None
    return found if found.bit_length() < _TOO_MANY_BITS else None


def quoted(value: object) -> str:
    """A stranger's value, short and safe to print."""
    if value is None or isinstance(value, str | float | bool) or whole(value) is not None:
        return repr(value)[:LONGEST_QUOTE]
    if isinstance(value, int):
        return "a number that large"
    return f"a {type(value).__name__}"


def number(value: object, what: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`, which may also be written as "3" or 3.0."""
    found = _as_number(value)
    if found is None or not low <= found <= high:
        wanted = f"a whole number from {low} to {high}" if low < high else f"{low} here"
        raise Fault(f"{what} must be {wanted}, not {quoted(value)}")
    return found


def _as_number(value: object) -> int | None:
    if isinstance(value, str):
        return int(value) if _NUMBER_AS_TEXT.fullmatch(value) else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return whole(value)


def word(value: object, what: str, known: Collection[str]) -> str:
    """One of some `known` names, whatever its letter case and the spaces around it."""
    found = value.strip().lower() if isinstance(value, str) else ""
    if found not in known:
        raise Fault(f"{what}: {quoted(value)} is unknown{suggest(found[:LONGEST_QUOTE], known)}")
    return found


def mapping(value: object, what: str, known: Collection[str]) -> dict[str, Any]:
    """A mapping whose keys are all `known`. None counts as empty."""
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise Fault(f"{what} must be a mapping of names to values")
    found: dict[str, Any] = {}
    for key, item in value.items():
        name = word(key, what, known)
        if name in found:
            raise Fault(f"{what}: {name} is given twice")
        found[name] = item
    return found


def mapping_or_value(value: object, what: str, known: tuple[str, ...]) -> dict[str, Any]:
    """Like `mapping`, but a bare value is short for a mapping of the first `known` key to it."""
    if isinstance(value, Mapping):
        return mapping(value, what, known)
    return {known[0]: value}


def items(value: object, what: str, most: int) -> list[Any]:
    """A list. None counts as empty."""
    if value is None:
        return []
    if not isinstance(value, list | tuple):
        raise Fault(f"{what} must be a list")
    if len(value) > most:
        raise Fault(f"{what} can list at most {most:,}")
    return list(value)
