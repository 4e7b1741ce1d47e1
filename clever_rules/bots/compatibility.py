"""Tells whether a trained bot knows a ruleset, or at least enough of its sheet to play it."""

import json
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b

from pydantic import BaseModel

from ..language.model import Solo
from ..language.ruleset import Ruleset, definition_of
from .botfile import BotFile
from .features.inputs import inputs_of
from .features.of_sheet import AREA_PREFIX

LEAST_OVERLAP = 0.5
"""The least `sheet_overlap` at which a bot is carried over to other rules."""

_FIELDS_WITHOUT_EFFECT_ON_PLAY = {
    "borrowed_from", "color", "credits", "examples", "extends", "format", "from_area", "name", "note", "ratings",
    "rulings", "says", "shape", "symbol", "title", "row_titles", "column_titles",
}  # fmt: skip
_SHORT_FORM_FIELDS = ("cells", "means", "then", "if")  # a part with just one of these can be written as its value


@lru_cache(maxsize=16)
def fingerprint(ruleset: Ruleset) -> str:
    """A hash of all that affects play. Titles, notes, colors, ratings, rulings and examples do not change it."""
    text = json.dumps(_what_affects_play(definition_of(ruleset).rules), sort_keys=True)
    return blake2b(text.encode(), digest_size=12).hexdigest()


def _what_affects_play(value: object) -> object:
    """A part of the rules as JSON-ready data, without the fields that only describe or decorate it."""
    if isinstance(value, BaseModel):
        return _fields_that_affect_play(value)
    if isinstance(value, dict):
        return {str(key): _what_affects_play(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_what_affects_play(item) for item in value]
    return value


def _fields_that_affect_play(model: BaseModel) -> object:
    fields = {}
    for name, field in type(model).model_fields.items():
        value = getattr(model, name)
        if isinstance(value, Solo):  # the bundled games play alike either way, and their earlier bots must stay theirs
            value = value.model_copy(update={"separate_turn": False})
        # Defaults are left out, so that a field which a later release adds changes no fingerprint.
        is_default = value == field.get_default(call_default_factory=True)
        if name not in _FIELDS_WITHOUT_EFFECT_ON_PLAY and not is_default:
            fields[field.alias or name] = _what_affects_play(value)
    if len(fields) == 1:
        [only_name] = fields
        if only_name in _SHORT_FORM_FIELDS:
            return fields[only_name]
    return fields


def sheet_overlap(file: BotFile, ruleset: Ruleset) -> float:
    """The share of the areas' inputs that a bot and a ruleset have in common, out of whichever has more."""
    known = _inputs_of_areas(file.inputs)
    needed = _inputs_of_areas(inputs_of(ruleset).names)
    return len(known & needed) / max(len(known), len(needed))


def _inputs_of_areas(names: Iterable[str]) -> set[str]:
    return {name for name in names if name.startswith(AREA_PREFIX)}
