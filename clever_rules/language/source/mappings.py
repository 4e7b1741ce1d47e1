"""Reads Python data into values, within the limits that hold for a file."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

from .. import limits
from ..faults import Allowance, Path, TooLarge, clip
from .values import DAMAGED, Document, Place, Report, Value, weight


def read_data(name: str, data: object, report: Report, allowance: Allowance) -> Value | None:
    """The values in a mapping, or None if it is too large to read."""
    place = Place(Document(name))
    try:
        return _Reader(place, report, allowance).value(data, ())
    except TooLarge as fault:
        report.add(place.problem(fault.message))
        return None


class _Reader:
    def __init__(self, place: Place, report: Report, allowance: Allowance) -> None:
        self.place, self.report, self.allowance = place, report, allowance

    def fault(self, path: Path, message: str) -> Any:
        self.report.add(self.place.problem(message, path))
        return DAMAGED

    def value(self, data: object, path: Path) -> Value:
        if len(path) > limits.NESTING:
            raise TooLarge(f"this holds itself, or is nested too deeply; a ruleset may nest {limits.NESTING} levels")
        self.allowance.spend(weight(data))
        if isinstance(data, Mapping):
            return Value(self.mapping(data, path), self.place)
        if isinstance(data, list | tuple):
            return Value([self.value(item, (*path, index)) for index, item in enumerate(data)], self.place)
        return Value(self.scalar(data, path), self.place)

    def mapping(self, data: Mapping[Any, Any], path: Path) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for given, item in data.items():
            self.allowance.spend(weight(given))
            key = self.scalar(given, path)
            if key is None or isinstance(key, bool):
                self.fault(path, f"a key cannot be {key}; YAML readers turn unquoted on, no and null into such values")
            elif str(key) in values:
                self.fault(path, f"duplicate key: '{clip(key)}' is given twice; keep one")
            elif key is not DAMAGED:
                values[str(key)] = self.value(item, (*path, str(key)))
        return values

    def scalar(self, data: object, path: Path) -> Any:
        if data is None or isinstance(data, bool):
            return data
        if isinstance(data, str):
            try:
                return data.encode().decode()  # a plain str, also for a subclass
            except UnicodeEncodeError:
                return self.fault(path, "this text holds half of a surrogate pair, which is no character")
        if isinstance(data, Integral) or (isinstance(data, float) and data.is_integer()):
            return int(data) if abs(int(data)) <= limits.RESULT else self.fault(path, "this number is too large")
        if isinstance(data, float):
            return self.fault(path, f"only whole numbers can be used, not {data}")
        kinds = "mappings, lists, text, whole numbers, True, False and None"
        return self.fault(path, f"a ruleset holds only {kinds}, not {type(data).__name__}")
