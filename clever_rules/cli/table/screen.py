"""Shows styled lines and reads answers, on a terminal or through pipes."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from rich.style import Style
from rich.text import Text

from ...render.text.spans import WIDTH, Line, Span, wrapped
from ..terminal import console, plain

_NARROWEST = 30
_IN_ASCII = str.maketrans(
    dict(zip("·●×−≥≤→←↓↑▸░▒↻↩★±…", ".ox-><><v^>_=RU*~.", strict=True))
)  # one for one, so that columns stay in line


def lines_of(text: object) -> list[Line]:
    return [[Span(line)] for line in plain(text).splitlines()]


class Screen:
    """Standard output and input. `is_live` when a person types at a terminal, which is then drawn anew each time."""

    def __init__(self) -> None:
        self.console = console()
        self.is_live = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        self.is_colored = self.console.color_system is not None and not self.console.no_color
        self.is_tinted = self.is_colored and self.console.color_system in ("256", "truecolor")
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        if self.is_live:
            with suppress(ImportError):
                import_module("readline")  # gives `input` its arrow keys

    @property
    def size(self) -> os.terminal_size:
        """The columns to use, and the rows that are in sight."""
        columns, rows = self.console.size if sys.stdout.isatty() else (WIDTH, sys.maxsize)
        return os.terminal_size((max(_NARROWEST, min(WIDTH, columns)), rows))

    def fitted(self, lines: Iterable[Line]) -> list[Line]:
        width = self.size.columns
        return [part for line in lines for part in wrapped(line, width, 4)]

    def show(self, lines: Iterable[Line], *, anew: bool = False) -> None:
        with self.console:
            if anew and self.is_live:
                self.console.clear()
            for line in self.fitted(lines):
                self.console.print(self._text(line), soft_wrap=True)

    def ask(self) -> str:
        """The next line of input. Raises `EOFError`."""
        if not sys.stdin:
            raise EOFError
        answer = input("> ")
        if not self.is_live:
            self.show(lines_of(answer[: self.size.columns - 2]) or [[]])
        return answer.strip().removeprefix("\ufeff")

    def _text(self, line: Line) -> Text:
        text = Text()
        for span in line:
            shown = plain(span.text)
            text.append(shown if self.console.encoding.startswith("utf") else shown.translate(_IN_ASCII), _style(span))
        if not self.is_colored:
            text.rstrip()
        return text


def _style(span: Span) -> Style:
    if span.fill is None:
        return Style(bold=span.weight == "bold", dim=span.weight == "dim")
    red, green, blue = bytes.fromhex(span.fill[1:])
    brightness = round(0.299 * red + 0.587 * green + 0.114 * blue)
    is_gray = max(red, green, blue) - min(red, green, blue) <= 20  # 256 colors would turn it into some other hue
    ink, fill = "#000000" if brightness > 135 else "#ffffff", "#" + f"{brightness:02x}" * 3 if is_gray else span.fill
    return Style(color=ink, bgcolor=fill, bold=span.weight == "bold", underline=span.is_ruled)
