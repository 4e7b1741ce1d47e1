"""Reads a YAML file into values with places. Only the parser's events are used, so a file can construct nothing."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

from ...errors import RulesetError
from .. import limits
from ..faults import Allowance, TooLarge, clip, suggest
from . import parsers, yaml_mistakes
from .values import DAMAGED, LINE_BREAK, RULESET_FILE, Document, FileKind, Place, Report, Value, size_of
from .yaml_mistakes import Cause

_ALLOWED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "bool", "null", "map", "seq", "merge")}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_MOST_SPACES_BEFORE_COLON = 20


class _Unreadable(Exception):
    """A fault after which the rest of a file cannot be read."""

    def __init__(self, place: Place, message: str) -> None:
        self.place = place
        self.message = message


def read_yaml(
    name: str, content: bytes, report: Report, allowance: Allowance, kind: FileKind = RULESET_FILE
) -> Value | None:
    """The values in a file, or None if a fault keeps it from being read."""
    try:
        return _read_document(Document(name, _decode(name, content, kind), kind), report, allowance)
    except _Unreadable as fault:
        report.add(fault.place.problem(fault.message))
        return None


def _read_document(document: Document, report: Report, allowance: Allowance) -> Value:
    try:
        return _read_with_either_parser(document, report, allowance)
    except yaml.MarkedYAMLError as error:
        cause = yaml_mistakes.explain(document, error)
        raise _Unreadable(cause.place, cause.message) from None
    except RulesetError:
        raise
    except (yaml.YAMLError, ValueError, OverflowError):  # the last two from an escape that is no character
        raise _Unreadable(Place(document), "this file holds a character that YAML cannot read") from None


def _read_with_either_parser(document: Document, report: Report, allowance: Allowance) -> Value:
    """The portable parser has the last word, so that a file means the same with and without libyaml."""
    left_before = allowance.left
    if parsers.FAST:
        with suppress(yaml.YAMLError, UnicodeError):
            return _TreeBuilder(document, parsers.FAST, report, allowance).read_file()
    allowance.left = left_before
    return _TreeBuilder(document, parsers.Portable, report, allowance).read_file()


# From bytes to text


def _decode(name: str, content: bytes, kind: FileKind) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32."""
    encoding = json.detect_encoding(content)
    try:
        text = _normalized(content.decode(encoding))
    except UnicodeDecodeError as error:
        raise _undecodable(name, content, encoding, error) from None
    if found := _UNPRINTABLE.search(text):
        message = f"this file holds the control character U+{ord(found.group()):04X}; a {kind.noun} is plain text"
        raise _Unreadable(_place_after(Document(name, text), text[: found.start()]), message)
    return text


def _undecodable(name: str, content: bytes, encoding: str, error: UnicodeDecodeError) -> _Unreadable:
    if encoding.startswith("utf-8"):
        text = error.object.decode("cp1252", "replace")
        message = "this file is not UTF-8, and looks like Windows-1252; save it as UTF-8"
    else:
        text = content.decode(encoding, "replace")
        family = encoding.removesuffix("-le").removesuffix("-be")
        message = f"this file is damaged {family.upper()}; save it as UTF-8"
    if "\x00" in text:
        message = "this file is not text"
    readable = _normalized(error.object[: error.start].decode(error.encoding, "replace"))
    return _Unreadable(_place_after(Document(name, _normalized(text)), readable), message)


def _normalized(text: str) -> str:
    """A text without a byte order mark, and with one kind of line end."""
    return re.sub("\r\r?\n|\r", "\n", text.lstrip("\ufeff"))


def _place_after(document: Document, beginning: str) -> Place:
    """The place where the beginning of a document ends."""
    lines = LINE_BREAK.split(beginning)
    return Place(document, len(lines) - 1, len(lines[-1]))


# From the parser's events to values


class _Anchored(NamedTuple):
    """A value with an anchor, and what each alias of it counts as."""

    value: Value
    size: int
    height: int  # how many levels it nests


class _TreeBuilder:
    """Reads one file with one parser. `depth` is how many lists and mappings stand around a value."""

    def __init__(self, document: Document, parser: Any, report: Report, allowance: Allowance) -> None:
        self.document = document
        self.report = report
        self.allowance = allowance
        self.events: Iterator[Any] = yaml.parse(document.text or "", parser)
        self.faults: list[Cause] = []  # reported only if the file is YAML to its end
        self.anchors: dict[str, _Anchored | None] = {}  # None while the value is being read
        self.deepest = 0

    def read_file(self) -> Value:
        root: Value | None = None
        for event in self.events:
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            value = self.read(next(self.events), 0)
            if _is_empty(value):
                continue
            if root:
                message = f"a second document starts here; a file holds one {self.document.kind.noun}"
                raise _Unreadable(self.place_of(event), message)
            root = value
        if root is None:
            raise _Unreadable(Place(self.document), f"this file is empty; {self.document.kind.least_content}")
        for place, message in self.faults:
            self.report.add(place.problem(message))
        return root

    def place_of(self, event: Any) -> Place:
        start, end = event.start_mark, event.end_mark
        return Place(self.document, start.line, start.column, end.line, end.column)

    def refuse(self, place: Place, message: str) -> Value:
        """Note a fault, and return the value that stands for the faulty one."""
        self.faults.append(Cause(place, message))
        return Value(DAMAGED, place)

    def check_limits(self, place: Place, size: int, depth: int) -> None:
        """Count a value against the limits of size and nesting."""
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise _Unreadable(place, yaml_mistakes.TOO_DEEP.format(self.document.kind.noun))
        try:
            self.allowance.spend(size)
        except TooLarge as fault:
            raise _Unreadable(place, fault.message) from None

    def read(self, event: Any, depth: int) -> Value:
        """The value that starts with an event."""
        if isinstance(event, yaml.AliasEvent):
            return self.read_alias(str(event.anchor), self.place_of(event), depth)
        if event.anchor is not None:
            return self.read_anchored(event, depth)
        return self.read_content(event, depth)

    def read_anchored(self, event: Any, depth: int) -> Value:
        """Read a value, and measure it for its aliases."""
        left_before = self.allowance.left
        deepest_before = self.deepest
        self.deepest = depth
        self.anchors[event.anchor] = None
        value = self.read_content(event, depth)
        self.anchors[event.anchor] = _Anchored(value, left_before - self.allowance.left, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def read_alias(self, name: str, place: Place, depth: int) -> Value:
        if name not in self.anchors:
            will_be_reported = len(self.faults) < limits.PROBLEMS
            hint = suggest(name, self.anchors) if will_be_reported else ""
            hint = hint or "; if this is text, put quotes around it"
            return self.refuse(place, f"no anchor &{clip(name)} stands above this alias{hint}")
        anchored = self.anchors[name]
        if anchored is None:
            return self.refuse(place, f"the alias *{clip(name)} stands inside its own anchor, so it would never end")
        self.check_limits(place, anchored.size, depth + anchored.height)
        return anchored.value

    def read_content(self, event: Any, depth: int) -> Value:
        place = self.place_of(event)
        is_scalar = isinstance(event, yaml.ScalarEvent)
        self.check_limits(place, size_of(event.value) if is_scalar else 1, depth)
        if is_scalar:
            value = self.read_scalar(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = Value(self.read_list(bool(event.flow_style), depth), place)
        else:
            value = self.read_mapping(place, bool(event.flow_style), depth)
        if event.tag is not None and event.tag not in _ALLOWED_TAGS:
            return self.refuse(place, yaml_mistakes.explain_tag(place, event.tag))
        return value

    def read_scalar(self, event: Any, place: Place) -> Value:
        is_quoted = event.tag.endswith(":str") if event.tag else bool(event.style)
        try:
            text = event.value.encode("utf-16", "surrogatepass").decode("utf-16")  # JSON writes an emoji as two escapes
        except UnicodeDecodeError:
            return self.refuse(place, "this text holds half of a surrogate pair, which is no character")
        return Value(text, place, is_bare=not is_quoted)

    def read_children(self, depth: int) -> Iterator[Value]:
        """The items of the list, or the keys and values of the mapping, that has just started."""
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self.read(event, depth + 1)

    def read_list(self, is_in_brackets: bool, depth: int) -> list[Value]:
        items = list(self.read_children(depth))
        if is_in_brackets:
            for item in items[:-1]:
                if _has_open_bracket(item):  # as in [number in (1, 2)], which the comma splits
                    return [self.refuse(item.place, yaml_mistakes.COMMA)]
        return items

    def read_mapping(self, place: Place, is_in_braces: bool, depth: int) -> Value:
        data: dict[str, Value] = {}
        own_keys: dict[str, Place] = {}  # without those that << merges in
        last_key: str | None = None
        lacks_key = False
        children = self.read_children(depth)
        for key in children:
            value = next(children)
            if _is_empty(key):
                lacks_key = True
            elif is_in_braces and last_key is not None and self.is_split_off(key, value, data[last_key]):
                split = data[last_key]
                if split.data is not DAMAGED:
                    data[last_key] = self.refuse(split.place, yaml_mistakes.COMMA).with_key(split.key)
            elif key.data is DAMAGED:
                continue
            elif not isinstance(key.data, str):
                self.refuse(key.place, "a key is a name or a set of cells without brackets, such as r1c1 r1c2")
            elif key.data == "<<" and key.is_bare:
                self.merge_into(data, value)
            elif key.data in own_keys:
                lines = f"on line {own_keys[key.data].line + 1} and on line {key.place.line + 1}"
                self.refuse(key.place, f"duplicate key: '{clip(key.data)}' is given twice, {lines}; keep one")
            else:
                data[key.data] = value.with_key(key.place)
                own_keys[key.data] = key.place
                last_key = key.data
        if lacks_key:
            return self.refuse(place, yaml_mistakes.QUESTION)
        return Value(data, place)

    def is_split_off(self, key: Value, value: Value, value_before: Value) -> bool:
        """Whether a key inside {...} has no colon, and so is the rest of the value before it."""
        could_be_split = value_before.is_bare or value_before.data is DAMAGED
        if not (key.is_bare and _is_empty(value) and could_be_split):
            return False
        end = key.place.column + len(key.data)
        following = self.document.line(key.place.line)[end : end + _MOST_SPACES_BEFORE_COLON]
        return not following.lstrip().startswith(":")

    def merge_into(self, data: dict[str, Value], merged: Value) -> None:
        """Carry out a merge key: add the entries of a mapping, or of a list of them, that the data lacks."""
        sources = merged.data if isinstance(merged.data, list) else [merged]
        for source in sources:
            if isinstance(source.data, dict):
                for key, value in source.data.items():
                    data.setdefault(key, value)
            elif source.data is not DAMAGED:
                self.refuse(source.place, "<< takes the alias of a mapping, or a list of them")


def _is_empty(value: Value) -> bool:
    return value.is_bare and value.data == ""


def _has_open_bracket(value: Value) -> bool:
    return value.is_bare and value.data.count("(") > value.data.count(")")
