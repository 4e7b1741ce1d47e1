"""Reads the values that a game is given, in a call, a position or a save, as people and tools really write them."""

import re
from collections.abc import Collection, Mapping
from operator import index
from typing import Any

from ..language.faults import Fault, suggest


def whole(value: object) -> int | None:
    """A value as an int, if it is a whole number of a sane size."""
    try:
        number = None if isinstance(value, bool) else index(value)  # type: ignore[arg-type]
    except TypeError:
        return None
    return number if number is None or number.bit_length() < 1000 else None


def quoted(value: object) -> str:
    """A stranger's value, short and safe to print."""
    if isinstance(value, str | float | bool | None) or whole(value) is not None:
        return repr(value)[:60]
    return "a number that large" if isinstance(value, int) else f"a {type(value).__name__}"


def number(value: object, what: str, low: int, high: int) -> int:
    found = int(value) if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,80}\s*", value) else whole(value)
    if isinstance(value, float) and value.is_integer():
        found = int(value)
    if found is None or not low <= found <= high:
        wanted = f"a whole number from {low} to {high}" if low < high else f"{low} here"
        raise Fault(f"{what} must be {wanted}, not {quoted(value)}")
    return found


def word(value: object, what: str, known: Collection[str]) -> str:
    found = value.strip().lower() if isinstance(value, str) else ""
    if found not in known:
        raise Fault(f"{what}: {quoted(value)} is unknown{suggest(found[:60], known)}")
    return found


def mapping(value: object, what: str, known: Collection[str]) -> dict[str, Any]:
    """A mapping whose keys are all `known`. None counts as empty."""
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise Fault(f"{what} must be a mapping of names to values")
    found: dict[str, Any] = {}
    for key, item in value.items():
        if (name := word(key, what, known)) in found:
            raise Fault(f"{what}: {name} is given twice")
        found[name] = item
    return found


def items(value: object, what: str, most: int) -> list[Any]:
    """A list. None counts as empty."""
    if value is not None and not isinstance(value, list | tuple):
        raise Fault(f"{what} must be a list")
    if len(value or ()) > most:
        raise Fault(f"{what} can list at most {most:,}")
    return list(value or ())
