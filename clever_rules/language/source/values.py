"""A ruleset's data as a tree in which every key and value knows where it was written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from ...errors import Problem, RulesetError
from .. import limits
from ..faults import Allowance, Path, clip

LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_LEAD_IN = re.compile(r"(?:[&!]\S+ +)*(?:[|>][-+0-9]* *(?:#.*)?$)?")  # anchors, tags and a block's header
_LONGEST_LINE = 1000

DAMAGED: Any = object()
"""The data of a value whose fault is reported already."""


class Document:
    """One file, or data that has no text, such as a mapping."""

    def __init__(self, name: str, text: str | None = None) -> None:
        self.name, self.text = name, text

    @cached_property
    def lines(self) -> list[str]:
        return LINE_BREAK.split(self.text or "")

    def line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""


class Place(NamedTuple):
    """Where a key or a value starts, and where it ends. All count from 0."""

    document: Document
    line: int = 0
    column: int = 0
    last_line: int = 0
    last_column: int = 0

    def problem(self, message: str, path: Path = ()) -> Problem:
        """A fault at this place. Where there are no lines to point to, the message starts with the path."""
        if self.document.text is None and path:
            message = f"{'.'.join(map(clip, path))}: {message}"
        shown = self.document.line(self.line)[:_LONGEST_LINE]
        return Problem(self.document.name, self.line + 1, self.column + 1, message, source_line=shown)

    def within(self, text: str, offset: int) -> "Place":
        """The place of one character of the text that was read here, through any quotes and folded lines."""
        wanted = "".join(text[: offset + 1].lower().split())
        is_beyond = offset >= len(text.rstrip())
        matched = 0
        for line, column, character in self._characters() if wanted else ():
            matched += character.lower() == wanted[matched]
            if matched == len(wanted):
                return self._replace(line=line, column=column + is_beyond)
        return self

    def _characters(self) -> Iterator[tuple[int, int, str]]:
        lead_in = _LEAD_IN.match(self.document.line(self.line), self.column)
        start = lead_in.end() if lead_in else self.column
        for line in range(self.line, self.last_line + 1):
            text = self.document.line(line)
            yield from ((line, column, text[column]) for column in range(start, len(text)))
            start = 0


@dataclass(slots=True, eq=False)
class Value:
    """`data` is a dict or a list of values, a scalar, or `DAMAGED`. Trees share values, so none is ever changed.

    YAML without quotes stays text, marked `is_bare`, until the schema says what it stands for.
    """

    data: Any
    place: Place
    key: Place | None = None
    is_bare: bool = False

    def holding(self, data: Any) -> "Value":
        """Other data at the same place."""
        return Value(data, self.place, self.key)

    def under(self, key: Place | None) -> "Value":
        """The same value as that of a key."""
        return Value(self.data, self.place, key, self.is_bare)

    @property
    def head(self) -> Place:
        """Where a fault in the value as a whole is shown: for a mapping or a list, at its key."""
        return self.key if self.key and isinstance(self.data, dict | list) else self.place

    def trail(self, path: Path) -> list["Value"]:
        """This value and those along a path, as far as it leads."""
        trail = [self]
        for step in path:
            data = trail[-1].data
            if step not in (data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()):
                break
            trail.append(data[step])
        return trail

    def weigh(self, allowance: Allowance) -> None:
        """Spend what the value counts as, with all of its parts. Raises `TooLarge`."""
        data = self.data
        allowance.spend(weight(data) + (sum(map(weight, data)) if isinstance(data, dict) else 0))
        for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
            part.weigh(allowance)

    def plain(self) -> Any:
        """The data alone, as dicts, lists and scalars."""
        if isinstance(self.data, dict):
            return {key: value.plain() for key, value in self.data.items()}
        return [value.plain() for value in self.data] if isinstance(self.data, list) else self.data


def weight(scalar: object) -> int:
    """How many values a key or a scalar counts as."""
    return 1 + len(scalar) // limits.CHARACTERS_A_VALUE if isinstance(scalar, str) else 1


def value_allowance() -> Allowance:
    message = f"this ruleset is too large: with aliases and borrowed areas, it may hold {limits.VALUES:,} values"
    return Allowance(limits.VALUES, message)


class Report:
    """The problems of one load, which stops when there are too many."""

    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}
        self.count = 0  # with repeats, so that a step can tell whether it met any
        self.warnings: dict[Problem, None] = {}

    def warn(self, problem: Problem) -> None:
        if len(self.warnings) < limits.PROBLEMS:
            self.warnings[replace(problem, severity="warning")] = None

    def add(self, problem: Problem) -> None:
        self.count += 1
        self._problems[problem] = None
        if len(self._problems) == limits.PROBLEMS:
            message = f"checking stopped after {limits.PROBLEMS} faults"
            raise RulesetError([*self.error().problems, Problem(problem.file, problem.line, problem.column, message)])

    def error(self) -> RulesetError:
        """The problems so far, file by file in reading order."""
        files = list(dict.fromkeys(problem.file for problem in self._problems))
        return RulesetError(sorted(self._problems, key=lambda p: (files.index(p.file), p.line, p.column)))
