"""Reads a typed-in sheet from a file of YAML or JSON, and finds the lines of its flaws."""

import os

from ..errors import Problem, RulesetError
from ..language.faults import Allowance
from ..language.source.reading import read_yaml
from ..language.source.values import Document, FileKind, Place, Report, Value
from .paper_sheet_reading import NEEDS_AREAS
from .paper_sheet_values import Flaw, plain_value

_MOST_BYTES = 1_000_000
_MOST_VALUES = 50_000
_SHEET_FILE = FileKind("sheet", NEEDS_AREAS)


class PaperFile:
    """A file's `data`, or else the `problems` that keep it from being read. Raises `OSError`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        name = os.fspath(path)
        self.problems: list[Problem] = []
        self.data: object = None
        self._root = Value(None, Place(Document(name, "")))
        with open(path, "rb") as file:
            content = file.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            message = f"this file is too large for a sheet: over {_MOST_BYTES:,} bytes"
            self.problems = [self._root.place.problem(message)]
        else:
            self._read(name, content)

    def _read(self, name: str, content: bytes) -> None:
        report = Report()
        allowance = Allowance(_MOST_VALUES, "this file holds too much for a sheet")
        try:
            root = read_yaml(name, content, report, allowance, _SHEET_FILE)
        except RulesetError as error:  # too many problems to go on
            self.problems = list(error.problems)
            return
        self.problems = list(report.error().problems)
        if root and not self.problems:
            self._root = root
            self.data = _data_of(root)

    def problem(self, flaw: Flaw) -> Problem:
        """A flaw with its line: that of its word in a text, of its item in a list, or else of its key."""
        value = self._root.trail(flaw.path)[-1]
        if flaw.offset is not None and isinstance(value.data, str):
            return value.place.within(value.data, flaw.offset).problem(flaw.message)
        return value.key_place.problem(flaw.message)


def _data_of(value: Value) -> object:
    if isinstance(value.data, dict):
        return {key: _data_of(part) for key, part in value.data.items()}
    if isinstance(value.data, list):
        return [_data_of(part) for part in value.data]
    return plain_value(value.data)
