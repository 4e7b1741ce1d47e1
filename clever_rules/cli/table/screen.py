"""Shows styled lines and reads answers, on a terminal or through pipes."""

import io
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module

from rich.text import Text

from ...language.showing import one_line
from ...render.text.lines import WIDTH, dim, joined, line, wrapped
from ...render.text.look import Look
from ...table import Sentence, Word
from ..terminal import console, plain

_NARROWEST = 30
_IN_ASCII = str.maketrans(
    dict(zip("·●×−≥≤→←↓↑▸░▒↻↩★±…⇄⚑✕◇", ".ox-><><v^>_=RU*~.SFXo", strict=True))
)  # one for one, so that columns stay in line


def lines_of(text: object) -> list[Text]:
    return [Text(part) for part in plain(text).splitlines()]


def styled(look: Look, sentence: Sentence, *, brief: bool = False) -> Text:
    """A sentence with its things in their colors. In a `brief` one, bonuses and actions are only their icons."""

    def written(word: Word) -> Text:
        text, name = word.text if word.text.isprintable() else one_line(word.text), word.name or ""
        match word.kind:
            case "die":
                return look.chip(name, text)
            case "area":
                return look.area(name)
            case "gift":
                return look.icons([name]) if brief else look.gift(name)
        return Text(
            text, "bold" if word.kind == "points" else {"aside": "dim", "heading": "bold"}.get(sentence.tone, "")
        )

    return joined(map(written, sentence.words), "")


class Screen:
    """Standard output and input. `is_live` when a person types at a terminal, which is then drawn anew each time."""

    def __init__(self) -> None:
        self.console = console()
        self.is_terminal = bool(sys.stdout) and sys.stdout.isatty()
        self.is_live = bool(sys.stdin) and sys.stdin.isatty() and self.is_terminal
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
        columns, rows = self.console.size if self.is_terminal else (WIDTH, sys.maxsize)
        return os.terminal_size((max(_NARROWEST, min(WIDTH, columns)), rows if self.is_live else sys.maxsize))

    def fitted(self, lines: Iterable[Text]) -> list[Text]:
        width = self.size.columns
        return [part for text in lines for part in wrapped(text, width, 4)]

    def show(self, lines: Iterable[Text], *, anew: bool = False) -> None:
        with self.console:
            if anew and self.is_live:
                self.console.clear()
            for text in self.fitted(lines):
                self.console.print(self._safe(text), soft_wrap=True)

    def page(self, lines: Sequence[Text]) -> str:
        """Show lines a window at a time. Returns what was typed in place of Enter or q, which ends the reading."""
        lines, rows = self.fitted(lines), max(1, self.size.lines - 2)
        starts = range(0, len(lines), rows)
        for number, start in enumerate(starts, 1):
            foot = "Enter goes back to the game"
            if number < len(starts):
                foot = f"Page {number} of {len(starts)}. Enter goes on, q goes back to the game"
            self.show([*lines[start : start + rows], dim(foot)], anew=True)
            if answer := self.ask():
                return "" if answer.lower() == "q" else answer
        return ""

    def ask(self) -> str:
        """The next line of input. Raises `EOFError`."""
        if not sys.stdin or not sys.stdout:
            raise EOFError
        answer = input("> ")
        if not self.is_live:
            self.show(lines_of(answer[: self.size.columns - 2]) or [Text()])
        return answer.strip().removeprefix("\ufeff")

    def _safe(self, text: Text) -> Text:
        safe, shown = line(text), plain(text.plain)
        safe.plain = shown if self.console.encoding.startswith("utf") else shown.translate(_IN_ASCII)
        if not self.is_colored:
            safe.rstrip()
        return safe
