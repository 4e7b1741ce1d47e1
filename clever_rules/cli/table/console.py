"""Shows styled lines and reads answers, on a terminal or through pipes."""

import io
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module

from rich.console import RenderableType
from rich.text import Text

from ...language.showing import one_line
from ...render.text.lines import WIDTH, dim, joined, line, wrapped
from ...render.text.look import Look
from ...table import Sentence, Word
from ..terminal import console, plain

_NARROWEST = 30  # columns; a narrower window is treated as this wide
WRAP_INDENT = 4
_PROMPT = "> "
_BYTE_ORDER_MARK = "\ufeff"  # which Windows may put at the start of piped input
_TONE_STYLES = {"aside": "dim", "heading": "bold"}
# For terminals without Unicode. Each sign becomes one letter, so that columns stay in line.
_IN_ASCII = str.maketrans(
    "·●×−≥≤→←↓↑▸░▒↻↩★±…⇄⚑✕◇",
    ".ox-><><v^>_=RU*~.SFXo",
)


def lines_of(text: object, style: str = "") -> list[Text]:
    """Any text as lines that are safe to show."""
    return [Text(part, style) for part in plain(text).splitlines()]


def styled(look: Look, sentence: Sentence, *, brief: bool = False) -> Text:
    """A sentence with its things in their colors. In a `brief` one, bonuses and actions are only their icons."""
    plain_style = _TONE_STYLES.get(sentence.tone, "")
    return joined((_styled_word(look, word, plain_style, brief) for word in sentence.words), "")


def _styled_word(look: Look, word: Word, plain_style: str, brief: bool) -> Text:
    text = word.text if word.text.isprintable() else one_line(word.text)
    name = word.name or ""
    match word.kind:
        case "die":
            return look.chip(name, text)
        case "area":
            return look.area(name)
        case "gift" if look.is_award(name):
            return line("(", look.icons([name]), ")") if brief else Text(text, plain_style)
        case "gift":
            return look.icons([name]) if brief else line(look.icons([name]), " ", text)
        case "points":
            return Text(text, "bold")
    return Text(text, plain_style)


class Screen:
    """Standard output and input.

    It `is_live` when a person types at a terminal, which is then drawn anew each time. It `is_tinted` when it has
    colors enough for the pale backgrounds of areas.
    """

    def __init__(self) -> None:
        self._console = console()
        self._is_terminal = bool(sys.stdout) and sys.stdout.isatty()
        self._is_colored = self._console.color_system is not None and not self._console.no_color
        self.is_live = self._is_terminal and bool(sys.stdin) and sys.stdin.isatty()
        self.is_tinted = self._is_colored and self._console.color_system in ("256", "truecolor")
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        if self.is_live:
            with suppress(ImportError):
                import_module("readline")  # gives `input` its arrow keys

    @property
    def size(self) -> os.terminal_size:
        """The columns to use, and the rows that are in sight. Only a live screen limits the rows."""
        window = self._console.size
        columns = max(_NARROWEST, min(WIDTH, window.width)) if self._is_terminal else WIDTH
        rows = window.height if self.is_live else sys.maxsize
        return os.terminal_size((columns, rows))

    def fitted(self, lines: Iterable[Text]) -> list[Text]:
        """The lines, wrapped to the width."""
        width = self.size.columns
        return [part for text in lines for part in wrapped(text, width, WRAP_INDENT)]

    def rendered(self, content: RenderableType) -> list[Text]:
        """Tables and paragraphs as lines of the screen's width."""
        options = self._console.options.update_width(self.size.columns)
        rows = self._console.render_lines(content, options, pad=False)
        return [Text.assemble(*(Text(segment.text, segment.style or "") for segment in row)) for row in rows]

    def show(self, lines: Iterable[Text], *, anew: bool = False) -> None:
        """Print lines in one go. With `anew`, a live screen is cleared first."""
        with self._console:
            if anew and self.is_live:
                self._console.clear()
            for text in self.fitted(lines):
                self._console.print(self._printable(text), soft_wrap=True)

    def page(self, lines: Sequence[Text]) -> str:
        """Show lines a window at a time. Returns what was typed in place of Enter or q, which ends the reading."""
        lines = self.fitted(lines)
        rows = max(1, self.size.lines - 2)  # the foot and the prompt take two
        pages = [lines[start : start + rows] for start in range(0, len(lines), rows)]
        for number, page in enumerate(pages, 1):
            if number < len(pages):
                foot = f"Page {number} of {len(pages)}. Enter goes on, q goes back to the game"
            else:
                foot = "Enter goes back to the game"
            self.show([*page, dim(foot)], anew=True)
            answer = self.ask()
            if answer.lower() == "q":
                break
            if answer:
                return answer
        return ""

    def ask(self) -> str:
        """The next line of input. Raises `EOFError`."""
        if not sys.stdin or not sys.stdout:
            raise EOFError
        answer = input(_PROMPT)
        if not self.is_live:  # no terminal has echoed it
            echo = answer[: self.size.columns - len(_PROMPT)]
            self.show(lines_of(echo) or [Text()])
        return answer.strip().removeprefix(_BYTE_ORDER_MARK)

    def _printable(self, text: Text) -> Text:
        """A copy without control characters, without signs that the output lacks, and without unseen end spaces."""
        letters = plain(text.plain)
        if not self._console.encoding.startswith("utf"):
            letters = letters.translate(_IN_ASCII)
        printable = line(text)
        printable.plain = letters
        if not self._is_colored:
            printable.rstrip()
        return printable
