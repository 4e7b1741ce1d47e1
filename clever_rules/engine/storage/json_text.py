"""Reads the JSON of a save or a pad, and says in plain words what is wrong with a broken file."""

import json
import re
from typing import Any

from ...errors import SaveError
from ...language.faults import Fault
from .. import fields

LARGEST = 8_000_000  # characters
MOST_STEPS = 100_000  # moves and rolls
_HIGHEST_FORMAT = 10**9
_BYTE_ORDER_MARK = "\ufeff"
_FILE_NAME = re.compile(r"[^{\n]{1,200}\.json")


def parse(content: str | bytes) -> object:
    """The data in a file's content. Raises `Fault`."""
    text = _as_text(content)
    try:
        return json.loads(text, object_pairs_hook=_without_duplicates, parse_float=_whole_if_possible)
    except json.JSONDecodeError as error:
        raise Fault(_why_not_json(text, error)) from None
    except (RecursionError, ValueError):
        raise Fault("it is nested too deeply, or holds a number that is too long") from None


def check_format(given: object, newest: int) -> None:
    """See that a file's format version is one that this release reads."""
    version = fields.number(given, "format", 1, _HIGHEST_FORMAT)
    if version > newest:
        raise Fault(f"it has format {version}, and this release reads up to {newest}; upgrade clever-rules")


def check_can_be_opened(text: str, steps: int) -> None:
    """See that a file that is about to be written keeps to the limits of reading. Raises `SaveError`."""
    if steps > MOST_STEPS:
        size = f"it has {steps:,} moves and rolls, and a save holds at most {MOST_STEPS:,}"
    elif len(text) > LARGEST:
        size = f"it would take {len(text):,} characters, and a save has at most {LARGEST:,}"
    else:
        return
    raise SaveError(f"this game is too long to be saved: {size}")


def _as_text(content: str | bytes) -> str:
    if not isinstance(content, str | bytes | bytearray):
        raise Fault(f"a save is JSON text, not {type(content).__name__}")
    if len(content) > LARGEST:
        raise Fault(f"it is larger than {LARGEST:,} characters")
    try:
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise Fault("it is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    text = text.removeprefix(_BYTE_ORDER_MARK)
    if not text.strip():
        raise Fault("it is empty")
    return text


def _why_not_json(text: str, error: json.JSONDecodeError) -> str:
    if text.startswith(("“", "”"), error.pos):
        return f"line {error.lineno} has curly quotes; JSON needs straight ones"
    if _FILE_NAME.fullmatch(text):
        return "this looks like a file's name; pass the file's contents"
    starts_well = text.lstrip().startswith("{")
    fails_at_end = error.pos >= len(text.rstrip()) or "Unterminated" in error.msg
    cause = "it is cut off" if starts_well and fails_at_end else "it is not JSON, or is cut off"
    return f"{cause} at line {error.lineno}, column {error.colno}"


def _whole_if_possible(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise Fault(f"the key {fields.quoted(key)} is given twice")
        data[key] = value
    return data
