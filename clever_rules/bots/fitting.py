"""Tells whether a trained bot knows a ruleset, or at least most of its sheet."""

import json
from functools import lru_cache
from hashlib import blake2b

from pydantic import BaseModel

from ..language.ruleset import Ruleset, definition_of
from .botfile import BotFile
from .inputs import AREA_PREFIX, inputs_of

FITS = 0.5
"""The least `fit` at which a bot is carried over to other rules."""

_NOT_PLAYED = {
    "borrowed_from", "color", "credits", "examples", "extends", "format", "from_area", "name", "note", "ratings",
    "rulings", "says", "shape", "symbol", "title",
}  # fmt: skip
_SHORT_FORMS = ["cells"], ["means"], ["then"], ["if"]  # a part with just one of these can be written as its value


@lru_cache(maxsize=16)
def fingerprint(ruleset: Ruleset) -> str:
    """Stands for all that bears on play. Titles, notes, colors, ratings, rulings and examples do not change it."""
    text = json.dumps(_played(definition_of(ruleset).rules), sort_keys=True)
    return blake2b(text.encode(), digest_size=12).hexdigest()


def _played(value: object) -> object:
    if isinstance(value, BaseModel):
        # Defaults are left out, so that a field which a later release adds changes no fingerprint.
        fields = {
            field.alias or name: _played(getattr(value, name))
            for name, field in type(value).model_fields.items()
            if name not in _NOT_PLAYED and getattr(value, name) != field.get_default(call_default_factory=True)
        }
        return next(iter(fields.values())) if list(fields) in _SHORT_FORMS else fields
    if isinstance(value, dict):
        return {str(key): _played(item) for key, item in value.items()}
    return [_played(item) for item in value] if isinstance(value, list) else value


def fit(file: BotFile, ruleset: Ruleset) -> float:
    """The share of the areas' inputs that a bot and a ruleset have in common, out of whichever has more."""
    known, needed = (
        {name for name in names if name.startswith(AREA_PREFIX)} for names in (file.inputs, inputs_of(ruleset).names)
    )
    return len(known & needed) / max(len(known), len(needed))
