"""The table's things as JSON-ready data."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from ..engine.events import Event, Step
from ..engine.moves import Move
from .sentence import Sentence, Word

_OF_A_MOVE = ("kind", "source", "number", "area", "cell", "option", "using", "action", "dice")


def as_data(thing: object) -> Any:
    """A move, event, step, score, sentence, option, preview or told step, or a collection of them, ready for JSON.

    A move gains its `notation` and a sentence its `text`. Moves, events, steps and words leave out unused fields.
    """
    if isinstance(thing, Move):
        parts = {name: getattr(thing, name, None) for name in _OF_A_MOVE}
        return {"notation": str(thing)} | {
            name: as_data(part) for name, part in parts.items() if part not in (None, ())
        }
    if is_dataclass(thing):
        data = {field.name: as_data(getattr(thing, field.name)) for field in fields(thing)}
        if isinstance(thing, Event | Step | Word):
            return {name: value for name, value in data.items() if value is not None}
        return {"text": str(thing)} | data if isinstance(thing, Sentence) else data
    if isinstance(thing, Mapping):
        return {key: as_data(value) for key, value in thing.items()}
    if isinstance(thing, Sequence) and not isinstance(thing, str):
        return [as_data(item) for item in thing]
    return thing
