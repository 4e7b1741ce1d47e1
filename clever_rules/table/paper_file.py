"""Reads a typed-in sheet from YAML or JSON, and finds the lines of its flaws."""

import os
import re
from dataclasses import replace
from typing import Any

from ..errors import Problem, RulesetError
from ..language.faults import Allowance
from ..language.source.reading import read_yaml
from ..language.source.values import Document, Place, Report, Value
from .paper import Flaw

LARGEST = 1_000_000  # bytes
_VALUES = 50_000
_MARKS = dict.fromkeys(("", "~", "null", "none", "-", "false", "no")) | {"o": "circle"}
_MARKS |= dict.fromkeys(("x", "×", "✕", "✗", "true", "yes"), "cross")


class PaperFile:
    """A file's `data`, or else the `problems` that keep it from being read. Raises `OSError`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.problems: list[Problem] = []
        self.data: object = None
        with open(path, "rb") as file:
            content = file.read(LARGEST + 1)
        report, name = Report(), os.fspath(path)
        self._root = Value(None, Place(Document(name, "")))
        if len(content) > LARGEST:
            self.problems = [self._root.place.problem(f"this file is too large for a sheet: over {LARGEST:,} bytes")]
            return
        try:
            root = read_yaml(name, content, report, Allowance(_VALUES, "this file holds too much for a sheet"))
            problems = report.error().problems
        except RulesetError as error:
            root, problems = None, error.problems
        self.problems = [replace(problem, message=_of_a_sheet(problem.message)) for problem in problems]
        if root and not problems:
            self._root, self.data = root, _plain(root)

    def problem(self, flaw: Flaw) -> Problem:
        value = self._root.trail(flaw.path)[-1]
        return (value.key or value.place).problem(flaw.message)


def _of_a_sheet(message: str) -> str:
    if message.startswith("this file is empty"):
        return "this file is empty; a sheet needs 'areas:', with the marks of each area indented below it"
    return re.sub(r"\b(a|one|the) ruleset\b", r"\1 sheet", message)


def _plain(value: Value) -> Any:
    """With marks and numbers as people and spreadsheets write them."""
    if isinstance(value.data, dict):
        return {key: _plain(part) for key, part in value.data.items()}
    if isinstance(value.data, list):
        return [_plain(part) for part in value.data]
    text = str(value.data).strip().lower().replace("−", "-")
    if number := re.fullmatch(r"\+?(-?[0-9]{1,9})(?:\.0*)?", text):
        return int(number[1])
    return _MARKS.get(text, value.data)
