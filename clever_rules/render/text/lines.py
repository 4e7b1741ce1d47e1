"""Styled lines for terminals. Color is only ever a background, so that it reads on light and dark ones alike."""

from collections.abc import Iterable
from functools import lru_cache
from io import StringIO
from typing import Literal

from rich.console import Console
from rich.style import Style
from rich.text import Text

WIDTH = 100
"""Of a page, where there is no terminal to ask."""

_MEASURER = Console(file=StringIO())
_POINTER_TAG = Style(meta={"pointer": True})  # changes no look


def line(*parts: str | Text) -> Text:
    """Plain and styled parts as one text."""
    return Text.assemble(*parts)


def bold(text: str) -> Text:
    return Text(text, "bold")


def dim(text: str) -> Text:
    return Text(text, "dim")


@lru_cache(maxsize=256)
def paint(fill: str, *, is_bold: bool = False) -> Style:
    """A background, with the ink that reads on it."""
    red, green, blue = bytes.fromhex(fill[1:])
    brightness = round(0.299 * red + 0.587 * green + 0.114 * blue)
    is_nearly_gray = max(red, green, blue) - min(red, green, blue) <= 20
    if is_nearly_gray:  # 256 colors would turn it into some other hue
        fill = f"#{brightness:02x}{brightness:02x}{brightness:02x}"
    is_light = brightness > 135
    return Style(color="#000000" if is_light else "#ffffff", bgcolor=fill, bold=True if is_bold else None)


def pointer() -> Text:
    """The sign before a cell that is on offer."""
    return Text("▸", _POINTER_TAG)


def has_pointer(text: Text) -> bool:
    """Whether a line of a sheet has a cell that is on offer."""
    return any(span.style == _POINTER_TAG for span in text.spans)


def padded(text: Text, width: int, align: Literal["left", "center", "right"] = "left", blank: str = " ") -> Text:
    """A text that is filled up to a width with blanks. A longer one is not cut."""
    spare = max(0, width - text.cell_len)
    before = {"left": 0, "center": (spare + 1) // 2, "right": spare}[align]
    return line(blank * before, text, blank * (spare - before))


def joined(parts: Iterable[Text], between: str) -> Text:
    """Parts in one line, without the empty ones."""
    return Text(between).join(filter(None, parts))


def flowed(parts: Iterable[Text], width: int, between: str = " ", indent: int = 0) -> list[Text]:
    """Parts in as few lines as hold them. Only a part that is too long for any line is broken."""
    lines: list[Text] = []
    for part in parts:
        if lines and lines[-1].cell_len + len(between) + part.cell_len <= width:
            lines[-1] = line(lines[-1], between, part)
        else:
            margin = " " * indent if lines else ""
            lines += wrapped(line(margin, part), width, indent)
    return lines


def wrapped(text: Text, width: int, indent: int = 0) -> list[Text]:
    """A line broken at spaces, with every later line indented."""
    if text.cell_len <= width:
        return [text]
    indent = min(indent, width // 2)
    first = text.wrap(_MEASURER, width)[0]
    rest_length = len(text.plain[len(first) :].lstrip())
    rest = text[len(text) - rest_length :]
    later_lines = [line(" " * indent, part) for part in rest.wrap(_MEASURER, width - indent) if part]
    return [first, *later_lines]
