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
_LONGEST_LINE = 1000  # characters that a problem quotes

DAMAGED: Any = object()
"""The data of a value whose fault is reported already."""


class FileKind(NamedTuple):
    """What messages call the content of a file, and what they advise for an empty one."""

    noun: str
    least_content: str


RULESET_FILE = FileKind("ruleset", "a variant needs at least the line 'extends:' with the name of a ruleset")


class Document:
    """One file, or data that has no text, such as a mapping."""

    def __init__(self, name: str, text: str | None = None, kind: FileKind = RULESET_FILE) -> None:
        self.name = name
        self.text = text
        self.kind = kind

    @cached_property
    def lines(self) -> list[str]:
        return LINE_BREAK.split(self.text or "")

    def line(self, index: int) -> str:
        """One line, counted from 0. Empty beyond the end."""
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
        quoted = self.document.line(self.line)[:_LONGEST_LINE]
        return Problem(self.document.name, self.line + 1, self.column + 1, message, source_line=quoted)

    def within(self, text: str, offset: int) -> "Place":
        """The place of one character of the text that was read here, through any quotes and folded lines.

        It looks in the file for the text's characters up to that one, in order, and ignores spaces and case.
        """
        wanted = "".join(text[: offset + 1].lower().split())
        if not wanted:
            return self
        is_past_the_end = offset >= len(text.rstrip())
        matched = 0
        for line, column, character in self._characters():
            if character.lower() == wanted[matched]:
                matched += 1
            if matched == len(wanted):
                return self._replace(line=line, column=column + 1 if is_past_the_end else column)
        return self

    def _characters(self) -> Iterator[tuple[int, int, str]]:
        """Each character from the start of the value to the end of its last line, with its line and column."""
        lead_in = _LEAD_IN.match(self.document.line(self.line), self.column)
        start = lead_in.end() if lead_in else self.column
        for line in range(self.line, self.last_line + 1):
            text = self.document.line(line)
            for column in range(start, len(text)):
                yield line, column, text[column]
            start = 0


@dataclass(slots=True, eq=False)
class Value:
    """`data` is a dict or a list of values, a scalar, or `DAMAGED`. Trees share values, so none is ever changed.

    YAML without quotes stays text, marked `is_bare`, until the schema says what it stands for.
    """

    data: Any
    place: Place
    key: Place | None = None  # where its key stands, if it has one
    is_bare: bool = False

    def with_data(self, data: Any) -> "Value":
        """Other data at the same place."""
        return Value(data, self.place, self.key)

    def with_key(self, key: Place | None) -> "Value":
        """The same value under a key."""
        return Value(self.data, self.place, key, self.is_bare)

    @property
    def key_place(self) -> Place:
        """Where its key stands, or else the value itself."""
        return self.key or self.place

    @property
    def head(self) -> Place:
        """Where a fault in the value as a whole is shown: for a mapping or a list, at its key."""
        return self.key_place if isinstance(self.data, dict | list) else self.place

    def trail(self, path: Path) -> list["Value"]:
        """This value and those along a path, as far as it leads."""
        trail = [self]
        for key in path:
            data = trail[-1].data
            if not has_part(data, key):
                break
            trail.append(data[key])
        return trail

    def find(self, path: Path) -> "Value | None":
        """The value at a path, if there is one."""
        trail = self.trail(path)
        return trail[-1] if len(trail) > len(path) else None

    def spend_size(self, allowance: Allowance) -> None:
        """Spend what the value counts as, with all of its keys and parts. Raises `TooLarge`."""
        allowance.spend(size_of(self.data))
        if isinstance(self.data, dict):
            for key, part in self.data.items():
                allowance.spend(size_of(key))
                part.spend_size(allowance)
        elif isinstance(self.data, list):
            for part in self.data:
                part.spend_size(allowance)

    def plain(self) -> Any:
        """The data alone, as dicts, lists and scalars."""
        if isinstance(self.data, dict):
            return {key: value.plain() for key, value in self.data.items()}
        if isinstance(self.data, list):
            return [value.plain() for value in self.data]
        return self.data


Entries = dict[Any, Value]
"""The data of a value that is a mapping."""


def entries_of(value: Value | None) -> Entries:
    """The entries of a mapping. A missing value, or one of another kind, has none."""
    return value.data if value and isinstance(value.data, dict) else {}


def without(entries: Entries, *keys: str) -> Entries:
    """A copy of some entries that leaves some keys out."""
    return {key: value for key, value in entries.items() if key not in keys}


def has_part(data: object, key: str | int) -> bool:
    """Whether some data is a dict with a key, or a list with an index."""
    if isinstance(data, dict):
        return key in data
    return isinstance(data, list) and key in range(len(data))


def size_of(scalar: object) -> int:
    """How many values a key or a scalar counts as."""
    if isinstance(scalar, str):
        return 1 + len(scalar) // limits.CHARACTERS_PER_VALUE
    return 1


def value_allowance() -> Allowance:
    """How many values one ruleset may hold."""
    message = f"this ruleset is too large: with aliases and borrowed areas, it may hold {limits.VALUES:,} values"
    return Allowance(limits.VALUES, message)


class Report:
    """The problems of one load, which stops when there are too many."""

    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}
        self.count = 0  # with repeats, so that a stage can tell whether it met any
        self.warnings: dict[Problem, None] = {}

    def warn(self, problem: Problem) -> None:
        """Note a problem as a warning."""
        if len(self.warnings) < limits.PROBLEMS:
            self.warnings[replace(problem, severity="warning")] = None

    def add(self, problem: Problem) -> None:
        """Note an error. Raises `RulesetError` at the limit."""
        self.count += 1
        self._problems[problem] = None
        if len(self._problems) == limits.PROBLEMS:
            message = f"checking stopped after {limits.PROBLEMS} faults"
            raise RulesetError([*self.error().problems, Problem(problem.file, problem.line, problem.column, message)])

    def error(self) -> RulesetError:
        """The problems so far, file by file in reading order."""
        files = list(dict.fromkeys(problem.file for problem in self._problems))

        def reading_order(problem: Problem) -> tuple[int, int, int]:
            return files.index(problem.file), problem.line, problem.column

        return RulesetError(sorted(self._problems, key=reading_order))
