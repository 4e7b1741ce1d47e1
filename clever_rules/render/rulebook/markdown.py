"""Markdown that reads the same on a code host and in MkDocs. Whatever passes through `text` stays text."""

import re
from collections.abc import Iterable, Sequence
from textwrap import indent

from ...language.showing import one_line

# These are written as character references, which mean the same in every dialect, as backslashes do not.
_SPECIAL_SIGN = re.compile(
    r"""
      [\\`*_{}\[\]<>&#|~^$@"=]  # Markdown's own, and those of attribute lists, marks, math and mail addresses
    | :(?=\S)                   # emoji, and bare links
    | \+(?=[+/])                # keys, and the symbol for plus or minus
    | -(?=-)                    # snippets, and dashes
    | (?<=www)\.                # bare links
    | \((?=(?:c|r|tm)\))        # the symbols for copyright and trademarks
    | ^[^\w\s“‘(]               # whatever may start a block
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SIGN_AFTER_LIST_NUMBER = re.compile(r"^(?P<number>\d+)(?P<sign>[.)])")
_NESTED = " " * 4
_NAMED_REFERENCES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;"}


def text(plain: str) -> str:
    """Plain text as one line of Markdown."""
    escaped = _SPECIAL_SIGN.sub(lambda sign: _reference(sign.group()), one_line(plain))
    return _SIGN_AFTER_LIST_NUMBER.sub(lambda start: start["number"] + _reference(start["sign"]), escaped)


def _reference(character: str) -> str:
    return _NAMED_REFERENCES.get(character, f"&#{ord(character)};")


def paragraphs(plain: str | None) -> list[str]:
    """An author's text, split at its blank lines."""
    return [text(part) for part in re.split(r"\n\s*\n", plain or "") if part.strip()]


def heading(level: int, plain: str) -> str:
    return f"{'#' * level} {text(plain)}"


def bold(plain: str) -> str:
    return f"**{text(plain)}**" if plain.strip() else ""


def marked(pieces: Iterable[tuple[str, bool]]) -> str:
    """A text in pieces, some of which stand out in bold. The spaces at their ends stay outside the asterisks."""
    markdown = ""
    for piece, stands_out in pieces:
        if piece.startswith(" "):
            markdown += " "
        markdown += bold(piece) if stands_out else text(piece)
        if piece.endswith(" ") and not piece.isspace():
            markdown += " "
    return markdown.strip()


def bullets(items: Iterable[str]) -> str:
    """A list of items that are Markdown already."""
    items = list(items)
    separator = "\n\n" if any(each.endswith("\n") for each in items) else "\n"
    return separator.join(f"- {each.rstrip()}" for each in items)


def steps(items: Iterable[str]) -> str:
    """A numbered list of items that are Markdown already."""
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))


def item(blocks: Iterable[str]) -> str:
    """One item of a list that is made of several blocks. If any is a table, blank lines set it off."""
    first, *others = filter(None, blocks)
    has_table = any(line.lstrip().startswith("|") for block in others for line in block.split("\n"))
    if not has_table:
        return "\n".join([first, *(indent(block, _NESTED) for block in others)])
    return "\n\n".join([first, *(indent(block.rstrip(), _NESTED) for block in others)]) + "\n"


def table(head: Sequence[str], rows: Iterable[Sequence[str]], *, is_centered: bool = False) -> str:
    """A table of cells that are Markdown already."""
    divider = [":---:" if is_centered else "---"] * len(head)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, divider, *rows))


def picture(description: str, file: str) -> str:
    """A picture that is also a link to itself, for a closer look on a small screen."""
    return f"[![{text(description)}]({file})]({file})"


def aside(blocks: Iterable[str]) -> str:
    """Blocks that are set apart from the text around them. The empty comment keeps the next aside from joining it."""
    quote = "\n".join(f"> {line}".rstrip() for line in document(blocks).strip().splitlines())
    return f"{quote}\n\n<!-- -->" if quote else ""


def document(blocks: Iterable[str]) -> str:
    """Blocks with blank lines between them. Empty ones are left out."""
    return "\n\n".join(filter(None, blocks)) + "\n"
