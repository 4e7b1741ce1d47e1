"""Writes a resolved ruleset as YAML for people to read."""

import io
import re
from typing import Any

import yaml

from .showing import shown

_WIDTH = 110
_WIDEST_IN_BRACES = _WIDTH - 20  # leaves room for the key and the indentation
_SHORT_TEXT = 40
_ESCAPE_OR_NON_ASCII = re.compile(r"\\U[0-9A-F]{8}|\\.|[^\0-\x7f]")


class _Dumper(yaml.SafeDumper):
    """Writes no anchors, indents lists, and leaves as they are all characters that are safe to show."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)  # a list is indented under its key

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        """PyYAML would escape emoji, and leave as they are the characters that reorder a terminal's text."""
        output = self.stream
        self.stream = buffer = io.StringIO()
        super().write_double_quoted(text, split)
        self.stream = output
        is_safe = shown(text) == text
        output.write(_ESCAPE_OR_NON_ASCII.sub(lambda found: _spelled(found.group(), is_safe), buffer.getvalue()))


def _spelled(written: str, is_safe: bool) -> str:
    """A character or an escape inside double quotes: as itself where it is safe to show, and else as an escape."""
    character = chr(int(written.removeprefix("\\U"), 16)) if written.startswith("\\U") else written
    if is_safe or shown(character) == character:
        return character
    return written if written.startswith("\\") else f"\\u{ord(character):04X}"


def _is_short(value: object) -> bool:
    """Whether a value reads well inside brackets."""
    if isinstance(value, list):
        return all(_is_short(item) and not isinstance(item, list) for item in value)
    if isinstance(value, str):
        return " " not in value and len(value) <= _SHORT_TEXT
    return not isinstance(value, dict)


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    """Double quotes for all that a bare word could not say, or that the reader would take for a slip."""
    starts_plainly = text[:1].isalpha() or text.startswith(("(", "-"))
    is_bare = starts_plainly and text.isprintable() and text.strip() == text
    tag = dumper.resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call, unused-ignore]
    is_text = tag == dumper.DEFAULT_SCALAR_TAG
    return dumper.represent_scalar(dumper.DEFAULT_SCALAR_TAG, text, None if is_bare and is_text else '"')


def _represent_list(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    return dumper.represent_sequence(dumper.DEFAULT_SEQUENCE_TAG, items, flow_style=_is_short(items))


def _represent_mapping(dumper: _Dumper, data: dict[Any, Any]) -> yaml.Node:
    is_flow = all(map(_is_short, [*data, *data.values()])) and len(str(data)) < _WIDEST_IN_BRACES
    return dumper.represent_mapping(dumper.DEFAULT_MAPPING_TAG, data.items(), flow_style=is_flow)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(list, _represent_list)
_Dumper.add_representer(dict, _represent_mapping)


def write_yaml(data: dict[str, Any]) -> str:
    """A ruleset's data, with a blank line before each section."""
    text = yaml.dump(data, Dumper=_Dumper, allow_unicode=True, width=_WIDTH)
    sections = "|".join(key for key, value in data.items() if isinstance(value, dict))
    return re.sub(rf"\n(?=(?:{sections}):)", "\n\n", text)
