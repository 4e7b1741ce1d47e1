"""Prepares a variant's steps: it writes out the short form that they change, and puts new steps in their places."""

from typing import Any

from ..faults import Path, suggest
from ..steps import long_form
from .values import DAMAGED, Report, Value

Entries = dict[Any, Value]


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
    """Steps with `before` and `after` carried out and taken off."""
    order, bare = list(steps), dict(steps)
    for name, step in steps.items():
        if not isinstance(step.data, dict):
            continue
        bare[name] = step.holding({key: value for key, value in step.data.items() if key not in ("before", "after")})
        for key in ("before", "after"):
            other = step.data.get(key)
            if other is None or other.data is DAMAGED:
                continue
            if other.data == name or other.data not in steps:
                hint = suggest(other.data, [known for known in steps if known != name])
                report.add(other.place.problem(f"there is no other step '{other.data}' in this list{hint}", path))
            else:
                order.remove(name)
                order.insert(order.index(other.data) + (key == "after"), name)
    return {name: bare[name] for name in order}
