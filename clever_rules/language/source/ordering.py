"""Prepares a variant's steps: it writes out the short form that they change, and puts new steps in their places."""

from typing import Any

from .. import limits
from ..faults import Path, suggest
from ..steps import long_form
from .values import DAMAGED, Report, Value

Entries = dict[Any, Value]

_SIDES = ("before", "after")


def holds_steps(path: Path) -> bool:
    """Whether the value at a path is a mapping of steps."""
    is_repeat = len(path) == 4 and path[:2] == ("turn", "steps") and path[3] == "steps"
    return is_repeat or path in (("setup",), ("rounds", "start"), ("rounds", "end"), ("turn", "steps"))


def with_steps(turn: Value, short: Entries) -> Value:
    """The steps that the keys of a short form stand for, at the place of the turn."""

    def placed(data: Any) -> Value:
        return turn.holding({key: placed(item) for key, item in data.items()} if isinstance(data, dict) else data)

    steps = placed(long_form({key: value.plain() for key, value in short.items()}))
    if "to_platter" in short:  # a fault in it still shows on its own line
        steps.data["rolls"].data["steps"].data["active"].data["to_platter"] = short["to_platter"]
    return steps


def in_order(steps: Entries, path: Path, report: Report) -> Entries:
    """Steps with `before` and `after` carried out and taken off. Several beside one step keep their written order."""
    if len(steps) > limits.STEPS:
        return steps  # refused later
    bare, anchors = dict(steps), dict[str, tuple[str, str]]()
    for name, step in steps.items():
        if not isinstance(step.data, dict):
            continue
        bare[name] = step.holding({key: value for key, value in step.data.items() if key not in _SIDES})
        for key in _SIDES:
            other = step.data.get(key)
            if other is None or other.data is DAMAGED:
                continue
            if other.data == name or other.data not in steps:
                hint = suggest(other.data, [known for known in steps if known != name])
                report.add(other.place.problem(f"there is no other step '{other.data}' in this list{hint}", path))
            elif not _hangs_on(other.data, name, anchors):  # else the other is placed beside this one already
                anchors[name] = key, other.data

    def around(name: str) -> list[str]:
        before, after = ([own for own, anchor in anchors.items() if anchor == (key, name)] for key in _SIDES)
        return [step for own in (*before, name, *after) for step in ([own] if own == name else around(own))]

    return {step: bare[step] for name in steps if name not in anchors for step in around(name)}


def _hangs_on(name: str, other: str, anchors: dict[str, tuple[str, str]]) -> bool:
    while name != other and name in anchors:
        name = anchors[name][1]
    return name == other
