"""Styled lines for terminals. Color is only ever a background, so that it reads on light and dark ones alike."""

from collections.abc import Iterable
from functools import lru_cache
from io import StringIO
from typing import Literal

from rich.console import Console
from rich.style import Style
from rich.text import Text

WIDTH = 100

_MEASURER = Console(file=StringIO())


def line(*parts: str | Text) -> Text:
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
    if max(red, green, blue) - min(red, green, blue) <= 20:  # 256 colors would turn a near gray into some other hue
        fill = "#" + f"{brightness:02x}" * 3
    return Style(color="#000000" if brightness > 135 else "#ffffff", bgcolor=fill, bold=is_bold or None)


def padded(text: Text, width: int, align: Literal["left", "center", "right"] = "left", blank: str = " ") -> Text:
    spare = max(0, width - text.cell_len)
    before = {"left": 0, "center": (spare + 1) // 2, "right": spare}[align]
    return line(blank * before, text, blank * (spare - before))


def joined(parts: Iterable[Text], between: str) -> Text:
    return Text(between).join(filter(None, parts))


def flowed(parts: Iterable[Text], width: int, between: str = " ", indent: int = 0) -> list[Text]:
    """Parts in as few lines as hold them. Only a part that is too long for any line is broken."""
    lines: list[Text] = []
    for part in parts:
        if lines and lines[-1].cell_len + len(between) + part.cell_len <= width:
            lines[-1] = line(lines[-1], between, part)
        else:
            lines += wrapped(line(" " * indent if lines else "", part), width, indent)
    return lines


def wrapped(text: Text, width: int, indent: int = 0) -> list[Text]:
    """A line broken at spaces, with every later line indented."""
    if text.cell_len <= width:
        return [text]
    indent = min(indent, width // 2)
    first = text.wrap(_MEASURER, width)[0]
    rest = text[len(text) - len(text.plain[len(first) :].lstrip()) :]
    return [first, *(line(" " * indent, part) for part in rest.wrap(_MEASURER, width - indent) if part)]
