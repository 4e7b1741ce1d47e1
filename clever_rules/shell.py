"""Spells the commands that we print, so that the user's shell runs them as they stand."""

import os
import re
import shlex
import sys

Word = str | os.PathLike[str]

_NEEDS_NO_QUOTES = re.compile(r"[\w./\\:+-]+")
_SPECIAL_IN_POWERSHELL = re.compile('[$`"“”]')  # even between double quotes
_SINGLE_QUOTE = re.compile("(['‘’])")  # PowerShell takes the curly ones for quotes too
_FINAL_BACKSLASHES = re.compile(r"(\\+)$")  # they would escape the closing quote


def command_line(program: Word, *arguments: Word) -> str:
    """A command, quoted for `sh`, or on Windows for PowerShell and `cmd`. Give a file as a `Path`."""
    words = [_as_text(word) for word in (program, *arguments)]
    if sys.platform != "win32":
        return shlex.join(words)
    is_powershell = "PROMPT" not in os.environ  # cmd sets it
    quoted = [_quoted_for_windows(word, is_powershell) for word in words]
    if is_powershell and quoted[0] != words[0]:
        quoted.insert(0, "&")  # or else it would take the quoted program for a mere string
    return " ".join(quoted)


def _as_text(word: Word) -> str:
    """A file whose name starts with a hyphen must not pass for an option."""
    if isinstance(word, str):
        return word
    path = os.fspath(word)
    return os.path.join(os.curdir, path) if path.startswith("-") else path


def _quoted_for_windows(word: str, is_powershell: bool) -> str:
    if _NEEDS_NO_QUOTES.fullmatch(word):
        return word
    if is_powershell and _SPECIAL_IN_POWERSHELL.search(word):
        return f"'{_doubled(_SINGLE_QUOTE, word)}'"
    escaped = _doubled(_FINAL_BACKSLASHES, word).replace('"', '""')
    return f'"{escaped}"'


def _doubled(pattern: re.Pattern[str], word: str) -> str:
    """A word in which each match stands twice, which is how these shells escape it."""
    return pattern.sub(r"\1\1", word)
