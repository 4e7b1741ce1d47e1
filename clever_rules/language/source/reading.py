"""Reads a YAML file into values with places. Only the parser's events are used, so a file can construct nothing."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from ...errors import RulesetError
from .. import limits
from ..faults import Allowance, Fault, TooLarge, clip, suggest
from . import parsers, traps
from .values import DAMAGED, LINE_BREAK, Document, Place, Report, Value, weight

_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "bool", "null", "map", "seq", "merge")}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class _Unreadable(Exception):
    def __init__(self, place: Place, message: str) -> None:
        self.place, self.message = place, message


def read_yaml(name: str, content: bytes, report: Report, allowance: Allowance) -> Value | None:
    """The values in a file, or None if a fault keeps it from being read."""
    try:
        document = Document(name, _decode(name, content))
        try:
            return _compose(document, report, allowance)
        except yaml.MarkedYAMLError as error:
            raise _Unreadable(*traps.explain(document, error)) from None
        except RulesetError:
            raise
        except (yaml.YAMLError, ValueError, OverflowError):  # the last two from an escape that is no character
            raise _Unreadable(Place(document), "this file holds a character that YAML cannot read") from None
    except _Unreadable as fault:
        report.add(fault.place.problem(fault.message))
        return None


def _compose(document: Document, report: Report, allowance: Allowance) -> Value:
    """The portable parser has the last word, so that a file means the same with and without libyaml."""
    left = allowance.left
    if parsers.FAST:
        with suppress(yaml.YAMLError, UnicodeError):
            return _Composer(document, parsers.FAST, report, allowance).file()
    allowance.left = left
    return _Composer(document, parsers.Portable, report, allowance).file()


def _decode(name: str, content: bytes) -> str:
    encoding = json.detect_encoding(content)
    try:
        text = _one_line_end(content.decode(encoding))
    except UnicodeDecodeError as error:
        if encoding.startswith("utf-8"):
            whole, cause = error.object.decode("cp1252", "replace"), "is not UTF-8, and looks like Windows-1252"
        else:
            whole, cause = content.decode(encoding, "replace"), f"is damaged {encoding[:6].upper()}"
        before = _one_line_end(error.object[: error.start].decode(error.encoding, "replace"))
        message = "is not text" if "\x00" in whole else f"{cause}; save it as UTF-8"
        raise _Unreadable(_after(Document(name, _one_line_end(whole)), before), f"this file {message}") from None
    if found := _UNPRINTABLE.search(text):
        message = f"this file holds the control character U+{ord(found[0]):04X}; a ruleset is plain text"
        raise _Unreadable(_after(Document(name, text), text[: found.start()]), message)
    return text


def _one_line_end(text: str) -> str:
    return re.sub("\r\r?\n|\r", "\n", text.lstrip("\ufeff"))


def _after(document: Document, before: str) -> Place:
    lines = LINE_BREAK.split(before)
    return Place(document, len(lines) - 1, len(lines[-1]))


def _is_empty(value: Value) -> bool:
    return value.is_bare and value.data == ""


def _is_open(value: Value) -> bool:
    """Whether a value ends inside brackets."""
    return value.is_bare and value.data.count("(") > value.data.count(")")


class _Composer:
    def __init__(self, document: Document, parser: Any, report: Report, allowance: Allowance) -> None:
        self.document, self.allowance = document, allowance
        self.report, self.faults = report, list[tuple[Place, str]]()  # told only if the file is YAML to its end
        self.events: Iterator[Any] = yaml.parse(document.text or "", parser)
        self.anchors: dict[str, tuple[Value, int, int] | None] = {}  # with its weight and height; None while open
        self.deepest = 0

    def file(self) -> Value:
        found: Value | None = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent) and not _is_empty(value := self.value(next(self.events), 0)):
                if found:
                    raise _Unreadable(self.place(event), "a second document starts here; a file holds one ruleset")
                found = value
        if found is None:
            message = "this file is empty; a variant needs at least the line 'extends:' with the name of a ruleset"
            raise _Unreadable(Place(self.document), message)
        for place, message in self.faults:
            self.report.add(place.problem(message))
        return found

    def place(self, event: Any) -> Place:
        start, end = event.start_mark, event.end_mark
        return Place(self.document, start.line, start.column, end.line, end.column)

    def fault(self, place: Place, message: str) -> Value:
        self.faults.append((place, message))
        return Value(DAMAGED, place)

    def grow(self, place: Place, size: int, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        try:
            if depth > limits.NESTING:
                raise TooLarge(traps.TOO_DEEP)
            self.allowance.spend(size)
        except Fault as fault:
            raise _Unreadable(place, fault.message) from None

    def value(self, event: Any, depth: int) -> Value:
        place = self.place(event)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), place, depth)
        if event.anchor is None:
            return self.content(event, place, depth)
        left, deepest, self.deepest = self.allowance.left, self.deepest, depth
        self.anchors[event.anchor] = None
        value = self.content(event, place, depth)
        self.anchors[event.anchor] = value, left - self.allowance.left, self.deepest - depth
        self.deepest = max(self.deepest, deepest)
        return value

    def alias(self, name: str, place: Place, depth: int) -> Value:
        if name not in self.anchors:
            is_told = len(self.faults) < limits.PROBLEMS
            hint = (is_told and suggest(name, self.anchors)) or "; if this is text, put quotes around it"
            return self.fault(place, f"no anchor &{clip(name)} stands above this alias{hint}")
        if (anchored := self.anchors[name]) is None:
            return self.fault(place, f"the alias *{clip(name)} stands inside its own anchor, so it would never end")
        value, size, height = anchored
        self.grow(place, size, depth + height)
        return value

    def content(self, event: Any, place: Place, depth: int) -> Value:
        is_scalar = isinstance(event, yaml.ScalarEvent)
        self.grow(place, weight(event.value) if is_scalar else 1, depth)
        if is_scalar:
            is_bare = not event.tag.endswith(":str") if event.tag else not event.style
            value = self.scalar(event.value, place, is_bare)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = Value(self.sequence(bool(event.flow_style), depth), place)
        else:
            value = self.mapping(place, bool(event.flow_style), depth)
        if event.tag is None or event.tag in _TAGS:
            return value
        return self.fault(place, traps.tag(place, event.tag))

    def scalar(self, text: str, place: Place, is_bare: bool) -> Value:
        """JSON writes an emoji as two escapes, which are joined here."""
        try:
            return Value(text.encode("utf-16", "surrogatepass").decode("utf-16"), place, is_bare=is_bare)
        except UnicodeDecodeError:
            return self.fault(place, "this text holds half of a surrogate pair, which is no character")

    def children(self, depth: int) -> Iterator[Value]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.value(event, depth + 1)

    def sequence(self, is_flow: bool, depth: int) -> list[Value]:
        items = list(self.children(depth))
        if is_flow and (split := next(filter(_is_open, items[:-1]), None)):
            return [self.fault(split.place, traps.COMMA)]
        return items

    def mapping(self, place: Place, is_flow: bool, depth: int) -> Value:
        own: dict[str, Value] = {}
        data: dict[str, Value] = {}
        children, last, lacks_key = self.children(depth), None, False
        for key, value in zip(children, children, strict=True):
            if _is_empty(key):
                lacks_key = True
            elif is_flow and last is not None and self.is_split_off(key, value, data[last]):
                if data[last].data is not DAMAGED:
                    data[last] = self.fault(data[last].place, traps.COMMA).under(data[last].key)
            elif not isinstance(key.data, str):
                if key.data is not DAMAGED:
                    self.fault(key.place, "a key is a name or a set of cells without brackets, such as r1c1 r1c2")
            elif key.data == "<<" and key.is_bare:
                for merged in self.merged(value):
                    data |= {name: item for name, item in merged.items() if name not in data}
            elif first := own.get(key.data):
                lines = f"on line {first.place.line + 1} and on line {key.place.line + 1}"
                self.fault(key.place, f"duplicate key: '{clip(key.data)}' is given twice, {lines}; keep one")
            else:
                own[key.data], data[key.data], last = key, value.under(key.place), key.data
        return self.fault(place, traps.QUESTION) if lacks_key else Value(data, place)

    def is_split_off(self, key: Value, value: Value, before: Value) -> bool:
        """Whether a key inside {...} has no colon, and so is the rest of the value before it."""
        if not (key.is_bare and _is_empty(value) and (before.is_bare or before.data is DAMAGED)):
            return False
        end = key.place.column + len(key.data)
        return not self.document.line(key.place.line)[end : end + 20].lstrip().startswith(":")

    def merged(self, value: Value) -> list[dict[str, Value]]:
        sources = value.data if isinstance(value.data, list) else [value]
        for source in sources:
            if not (isinstance(source.data, dict) or source.data is DAMAGED):
                self.fault(source.place, "<< takes the alias of a mapping, or a list of them")
        return [source.data for source in sources if isinstance(source.data, dict)]
