"""Prepares a variant's steps: it writes out the short form that they change, and puts new steps in their places."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import limits
from ..faults import Path, suggest
from ..steps import long_form
from .values import DAMAGED, Entries, Report, Value, entries_of, without

_SIDES = ("before", "after")


class _Anchor(NamedTuple):
    """Where a step is to go: on one side of another."""

    side: str
    step: str


def holds_steps(path: Path) -> bool:
    """Whether the value at a path is a mapping of steps."""
    match path:
        case ("setup",) | ("rounds", "start" | "end") | ("turn", "steps") | ("turn", "steps", _, "steps"):
            return True
    return False


def holds_cases(path: Path) -> bool:
    """Whether the value at a path is the cases of a word, which are put in order like steps."""
    return len(path) == 3 and path[0] == "words" and path[2] == "cases"


def written_out(turn: Value, short_form: Entries) -> Value:
    """The steps that the keys of a short form stand for, at the place of the turn."""

    def as_value(data: Any) -> Value:
        if isinstance(data, dict):
            return turn.with_data({key: as_value(item) for key, item in data.items()})
        return turn.with_data(data)

    steps = as_value(long_form({key: value.plain() for key, value in short_form.items()}))
    if "to_platter" in short_form:  # a fault in it still shows on its own line
        pick = steps.data["rolls"].data["steps"].data["active"]
        pick.data["to_platter"] = short_form["to_platter"]
    return steps


def in_order(steps: Entries, path: Path, report: Report) -> Entries:
    """Steps with `before` and `after` carried out and taken off. Several beside one step keep their written order."""
    if len(steps) > limits.STEPS:
        return steps  # refused later
    anchors = _anchors_of(steps, path, report)
    ordered: Entries = {}
    for unanchored in steps:
        if unanchored not in anchors:
            for name in _with_anchored(unanchored, anchors):
                ordered[name] = _without_sides(steps[name])
    return ordered


def _anchors_of(steps: Entries, path: Path, report: Report) -> dict[str, _Anchor]:
    """The anchor of each step that has a sound `before` or `after`."""
    anchors: dict[str, _Anchor] = {}
    for name, step in steps.items():
        for side in _SIDES:
            other = entries_of(step).get(side)
            if other is None or other.data is DAMAGED:
                continue
            if other.data == name or other.data not in steps:
                hint = suggest(other.data, [known for known in steps if known != name])
                noun = "case" if holds_cases(path) else "step"
                report.add(other.place.problem(f"there is no other {noun} '{other.data}' in this list{hint}", path))
            elif not _is_anchored_to(other.data, name, anchors):  # else the other is placed beside this one already
                anchors[name] = _Anchor(side, other.data)
    return anchors


def _is_anchored_to(name: str, other: str, anchors: dict[str, _Anchor]) -> bool:
    """Whether a step's place depends on another step, directly or through further ones."""
    while name != other and name in anchors:
        name = anchors[name].step
    return name == other


def _with_anchored(name: str, anchors: dict[str, _Anchor]) -> Iterator[str]:
    """A step between all those that are to go before and after it."""
    for other, anchor in anchors.items():
        if anchor == _Anchor("before", name):
            yield from _with_anchored(other, anchors)
    yield name
    for other, anchor in anchors.items():
        if anchor == _Anchor("after", name):
            yield from _with_anchored(other, anchors)


def _without_sides(step: Value) -> Value:
    return step.with_data(without(step.data, *_SIDES)) if isinstance(step.data, dict) else step
