"""Turns moves, events, sentences and the like into data that is ready for JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from ..engine.events import Event, Step
from ..engine.moves import Move
from .sentence import Sentence, Word

_MOVE_FIELDS = ("kind", "source", "number", "area", "cell", "option", "using", "action", "dice")


def as_data(thing: object) -> Any:
    """A move, event, step, score, sentence, option, preview or told step, or a collection of them, ready for JSON.

    A move gains its `notation` and a sentence its `text`. Moves, events, steps and words leave out unused fields.
    """
    if isinstance(thing, Move):
        return _move_as_data(thing)
    if is_dataclass(thing):
        return _dataclass_as_data(thing)
    if isinstance(thing, Mapping):
        return {key: as_data(value) for key, value in thing.items()}
    if isinstance(thing, Sequence) and not isinstance(thing, str):
        return [as_data(item) for item in thing]
    return thing


def _move_as_data(move: Move) -> dict[str, Any]:
    data = {"notation": str(move)}
    for name in _MOVE_FIELDS:
        value = getattr(move, name)
        if value not in (None, ()):
            data[name] = as_data(value)
    return data


def _dataclass_as_data(record: Any) -> dict[str, Any]:
    data = {field.name: as_data(getattr(record, field.name)) for field in fields(record)}
    if isinstance(record, Event | Step | Word):
        return {name: value for name, value in data.items() if value is not None}
    if isinstance(record, Sentence):
        return {"text": str(record), **data}
    return data
