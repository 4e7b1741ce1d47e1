"""Spells the commands that we print, so that the user's shell runs them as they stand."""

import os
import re
import shlex
import sys

Word = str | os.PathLike[str]


def command_line(program: Word, *arguments: Word) -> str:
    """A command, quoted for `sh`, or on Windows for PowerShell and `cmd`. Give a file as a `Path`."""
    words = [_text(word) for word in (program, *arguments)]
    if sys.platform != "win32":
        return shlex.join(words)
    is_powershell = "PROMPT" not in os.environ  # cmd sets it
    quoted = [_for_windows(word, is_powershell) for word in words]
    return "& " * (is_powershell and quoted[0] != words[0]) + " ".join(quoted)


def _text(word: Word) -> str:
    """A file whose name starts with a hyphen must not pass for an option."""
    text = os.fspath(word)
    return os.path.join(os.curdir, text) if text.startswith("-") and not isinstance(word, str) else text


def _for_windows(word: str, is_powershell: bool) -> str:
    if re.fullmatch(r"[\w./\\:+-]+", word):
        return word
    if is_powershell and re.search('[$`"“”]', word):  # these are live between double quotes
        return "'" + re.sub("(['‘’])", r"\1\1", word) + "'"
    return '"' + re.sub(r"(\\+)$", r"\1\1", word).replace('"', '""') + '"'
