"""The file of a score pad."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...errors import CleverError, SaveError
from ...language.faults import Fault
from ...language.loading import ruleset_from_text
from ...language.ruleset import Ruleset, text_of
from .. import fields
from .json_text import MOST_STEPS, check_can_be_opened, check_format, parse

FORMAT = 1
_KEYS = ("format", "pad", "ruleset")

MOST_CORRECTIONS = 10
"""How many of a pad's last corrections can be undone."""


class Uncorrected(NamedTuple):
    """What it takes to undo a correction."""

    moves: int  # how many the pad had right after it
    before: Sequence[str]  # all the moves that the pad had before it


class PadFile(NamedTuple):
    """What a pad's file holds. Its moves are in their notation, and are not checked.

    If it `is_set_up`, the gifts of the game's set-up were on the sheet before the first move.
    """

    ruleset: Ruleset
    moves: Sequence[str]
    corrections: Sequence[Uncorrected] = ()
    is_set_up: bool = False


def write(pad: PadFile) -> str:
    data: dict[str, Any] = {"format": FORMAT, "pad": list(pad.moves)}
    if pad.is_set_up:
        data["set_up"] = True
    if pad.corrections:
        data["corrections"] = [each._asdict() for each in pad.corrections]
    text = json.dumps(data | {"ruleset": text_of(pad.ruleset)}, indent=1) + "\n"
    check_can_be_opened(text, len(pad.moves))
    return text


def is_pad(text: str | bytes) -> bool:
    """Whether a file's content is meant as a pad, and not as a save."""
    try:
        data = parse(text)
    except Fault:
        return False
    return isinstance(data, dict) and "pad" in data


def read(text: str | bytes) -> PadFile:
    """Raises `SaveError`."""
    try:
        data = parse(text)
        if not isinstance(data, dict) or not all(key in data for key in _KEYS):
            raise Fault("it is not a pad, which has 'format', 'pad' and 'ruleset'")
        check_format(data["format"], FORMAT)
        fields.mapping(data, "a key of the pad", (*_KEYS, "corrections", "set_up"))
        if not isinstance(data["ruleset"], str):
            raise Fault("'ruleset' must be text")
        is_set_up = data.get("set_up", False)
        if not isinstance(is_set_up, bool):
            raise Fault("'set_up' must be true or false")
        moves = fields.items(data["pad"], "'pad'", MOST_STEPS)
        corrections = fields.items(data.get("corrections"), "'corrections'", MOST_CORRECTIONS)
        return PadFile(ruleset_from_text(data["ruleset"]), moves, list(map(_uncorrected, corrections)), is_set_up)
    except (Fault, CleverError) as error:
        raise SaveError(f"this pad cannot be opened: {error}") from None


def _uncorrected(value: object) -> Uncorrected:
    data = fields.mapping(value, "a correction", Uncorrected._fields)
    moves = fields.number(data.get("moves"), "'moves' of a correction", 0, MOST_STEPS)
    return Uncorrected(moves, fields.items(data.get("before"), "'before' of a correction", MOST_STEPS))
