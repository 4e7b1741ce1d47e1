"""Reads Python data into values, within the limits that hold for a file."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

from .. import limits
from ..faults import Allowance, Path, TooLarge, clip
from .values import DAMAGED, Document, Place, Report, Value, size_of


def read_data(name: str, data: object, report: Report, allowance: Allowance) -> Value | None:
    """The values in a mapping, or None if it is too large to read."""
    place = Place(Document(name))
    try:
        return _DataReader(place, report, allowance).read(data, ())
    except TooLarge as fault:
        report.add(place.problem(fault.message))
        return None


class _DataReader:
    """Reads one mapping. It has no lines, so all of its values share one place, and faults name their path."""

    def __init__(self, place: Place, report: Report, allowance: Allowance) -> None:
        self.place = place
        self.report = report
        self.allowance = allowance

    def refuse(self, path: Path, message: str) -> Any:
        """Report a fault, and return the data that stands for the faulty value."""
        self.report.add(self.place.problem(message, path))
        return DAMAGED

    def read(self, data: object, path: Path) -> Value:
        if len(path) > limits.NESTING:
            raise TooLarge(f"this holds itself, or is nested too deeply; a ruleset may nest {limits.NESTING} levels")
        self.allowance.spend(size_of(data))
        if isinstance(data, Mapping):
            return Value(self.read_mapping(data, path), self.place)
        if isinstance(data, list | tuple):
            return Value([self.read(item, (*path, index)) for index, item in enumerate(data)], self.place)
        return Value(self.read_scalar(data, path), self.place)

    def read_mapping(self, data: Mapping[Any, Any], path: Path) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for given_key, item in data.items():
            self.allowance.spend(size_of(given_key))
            key = self.read_scalar(given_key, path)
            if key is None or isinstance(key, bool):
                self.refuse(path, f"a key cannot be {key}; YAML readers turn unquoted on, no and null into such values")
            elif str(key) in values:
                self.refuse(path, f"duplicate key: '{clip(key)}' is given twice; keep one")
            elif key is not DAMAGED:
                values[str(key)] = self.read(item, (*path, str(key)))
        return values

    def read_scalar(self, data: object, path: Path) -> Any:
        if data is None or isinstance(data, bool):
            return data
        if isinstance(data, str):
            try:
                return data.encode().decode()  # a plain str, also for a subclass
            except UnicodeEncodeError:
                return self.refuse(path, "this text holds half of a surrogate pair, which is no character")
        if isinstance(data, Integral) or (isinstance(data, float) and data.is_integer()):
            if abs(int(data)) > limits.RESULT:
                return self.refuse(path, "this number is too large")
            return int(data)
        if isinstance(data, float):
            return self.refuse(path, f"only whole numbers can be used, not {data}")
        kinds = "mappings, lists, text, whole numbers, True, False and None"
        return self.refuse(path, f"a ruleset holds only {kinds}, not {type(data).__name__}")
