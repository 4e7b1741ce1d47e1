"""The file of a score pad."""

import json
from collections.abc import Sequence
from contextlib import suppress

from ...errors import CleverError, SaveError
from ...language.faults import Fault
from ...language.loading import ruleset_from_text
from ...language.ruleset import Ruleset, text_of
from .. import fields
from .saves import MOST_STEPS, parse

FORMAT = 1


def write(ruleset: Ruleset, moves: Sequence[str]) -> str:
    return json.dumps({"format": FORMAT, "pad": list(moves), "ruleset": text_of(ruleset)}, indent=1) + "\n"


def is_pad(text: str | bytes) -> bool:
    with suppress(Fault):
        return isinstance(data := parse(text), dict) and "pad" in data
    return False


def read(text: str | bytes) -> tuple[Ruleset, list[str]]:
    """The ruleset and the moves, which are not checked yet. Raises `SaveError`."""
    try:
        data = parse(text)
        if not isinstance(data, dict) or not {"format", "pad", "ruleset"} <= data.keys():
            raise Fault("it is not a pad, which has 'format', 'pad' and 'ruleset'")
        if (version := fields.number(data["format"], "format", 1, 10**9)) > FORMAT:
            raise Fault(f"it has format {version}, and this release reads up to {FORMAT}; upgrade clever-rules")
        fields.mapping(data, "a key of the pad", ("format", "pad", "ruleset"))
        if not isinstance(data["ruleset"], str):
            raise Fault("'ruleset' must be text")
        return ruleset_from_text(data["ruleset"]), fields.items(data["pad"], "'pad'", MOST_STEPS)
    except (Fault, CleverError) as error:
        raise SaveError(f"this pad cannot be opened: {error}") from None
