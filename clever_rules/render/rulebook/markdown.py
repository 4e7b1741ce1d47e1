"""Markdown that reads the same on a code host and in MkDocs. Whatever passes through `text` stays text."""

import re
from collections.abc import Iterable, Sequence

from ...language.showing import one_line as one_line

# Character references mean the same in every dialect, which backslashes do not. Besides Markdown's own signs, these
# cover the usual extensions: attribute lists, snippets, emoji, keys, marks, math, symbols and bare links.
_ACTIVE = re.compile(
    r"""[\\`*_{}\[\]<>&#|~^$@"=] | :(?=\S) | \+(?=[+/]) | -(?=-) | (?<=www)\. | \((?=(?:c|r|tm)\))
    | ^[^\w\s“‘(]""",
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_NAMED = {"<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;"}


def text(plain: str) -> str:
    """Plain text as one line of Markdown."""
    escaped = _ACTIVE.sub(lambda sign: _NAMED.get(sign[0]) or f"&#{ord(sign[0])};", one_line(plain))
    return _LIST_NUMBER.sub(lambda start: f"{start[1]}&#{ord(start[2])};", escaped)


def paragraphs(plain: str | None) -> list[str]:
    """An author's text, split at its blank lines."""
    return [text(part) for part in re.split(r"\n\s*\n", plain or "") if part.strip()]


def heading(level: int, plain: str) -> str:
    return f"{'#' * level} {text(plain)}"


def bold(plain: str) -> str:
    return f"**{text(plain)}**" if plain.strip() else ""


def marked(pieces: Iterable[tuple[str, bool]]) -> str:
    """A text in pieces, some of which stand out."""
    return "".join(
        " " * piece.startswith(" ")
        + (bold if stands_out else text)(piece)
        + " " * (piece.endswith(" ") and bool(piece.strip()))
        for piece, stands_out in pieces
    ).strip()


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def steps(items: Iterable[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are Markdown already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def picture(description: str, file: str) -> str:
    """A picture that is also a link to itself, for a closer look on a small screen."""
    return f"[![{text(description)}]({file})]({file})"


def aside(blocks: Iterable[str]) -> str:
    """Blocks that are set apart from the text around them. The empty comment keeps the next aside from joining it."""
    quote = "\n".join(f"> {line}".rstrip() for line in document(blocks).strip().splitlines())
    return quote and f"{quote}\n\n<!-- -->"


def document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
