"""What a warning is made of, before it has its place in a file."""

from typing import NamedTuple

from ..language.analysis.gifts import givers
from ..language.definition import Definition
from ..language.faults import Path

_MOST_NAMED = 8


class Finding(NamedTuple):
    """A message, and the places that could be to blame, the likeliest first."""

    message: str
    paths: list[Path]


def first_few(items: list[str], separator: str) -> str:
    """A list for a message, cut short if it is long."""
    shown = separator.join(items[:_MOST_NAMED])
    return f"{shown} and more" if len(items) > _MOST_NAMED else shown


def as_written_once(definition: Definition, rule: Path) -> tuple[object, ...]:
    """A key that the copies of a rule share, where it is written once for several areas."""
    place = definition.locate(rule, "", 0)
    return place.file, place.line, place.column, rule[2:]


def former_givers(definition: Definition, name: str) -> list[Path]:
    """The places that gave something in the parent, and no longer do."""
    if definition.parent is None:
        return []
    still_giving = {giver.path for giver in givers(definition) if name in giver.names}
    before = [giver.path for giver in givers(definition.parent) if name in giver.names]
    return [path for path in before if path not in still_giving]
