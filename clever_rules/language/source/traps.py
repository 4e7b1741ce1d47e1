"""Names the cause where YAML reads a file otherwise than its author meant."""

import re

import yaml

from .. import limits
from .values import Document, Place

CURLY = 'these are curly quotes, as a word processor makes them; use straight ones (")'
COMMENT = 'YAML reads everything after # as a comment; put quotes around it, as in "{}"'
QUESTION = 'a bare ? means something else in YAML; name a bonus with a word, and put quotes around a symbol: "?"'
COMMA = "inside {...} or [...] a comma ends a value, and one split this; put quotes around it or give it its own line"
COMPARISON = "YAML cannot read an unquoted value that starts with {}; write the whole comparison, as in 'number {} 3'"
TOO_DEEP = f"this is nested too deeply; a ruleset may nest {limits.NESTING} levels"
HEX_COMMENT = re.compile(r"(?<=: )\s*(#[0-9a-fA-F]{3,8})\b")

_START = r"(?:(?<=: )|(?<=- )|(?<=, )|(?<=\[))"  # of a value
_TRAPS = (
    (r"^ *(\t)", "this line is indented with a tab; YAML needs spaces"),
    (r"^ *(\xa0)|:(\xa0)", "this is a no-break space, as copied from a web page; use an ordinary space"),
    (r"^(<{7}|={7}|>{7})", "this is a merge conflict marker; keep one side and remove the markers"),
    (r"^(```)", "this line belongs to the page that the ruleset was copied from; remove it"),
    (rf"{_START} *([“”‘’„])", CURLY),
    (HEX_COMMENT.pattern, COMMENT),
    (rf"{_START} *(\?)", QUESTION),
    (rf"{_START} *(>=|!=|>(?= *[^-+\s#]))", COMPARISON),
    (r"\{[^}\"']*\bin *(\[)", "an expression with [...] cannot stand inside {...}; put quotes around it"),
    (rf"{_START} *([@`%]|[*&](?![\w-]))", "a value that starts with {} needs quotes around it"),
    (r"^ *[\w.]+(:)[^\s:]", "a colon needs a space after it"),
    (r"^ *[\w.]+ *(=)", "write a colon between a key and its value, not ="),
    (r"^[^#{\[\"']*?: [^#{\[\"']*?(:)(?: |$)", "a second colon on this line; put quotes around text that holds one"),
    (r"(\t)", "this line has a tab; YAML needs spaces"),
)
_NO_COLON = "this line needs a colon and a space after its key"
_OPENED = {"flow mapping": "{", "flow sequence": "[", "quoted scalar": "quote"}


def explain(document: Document, error: yaml.MarkedYAMLError) -> tuple[Place, str]:
    """The place and the cause of a syntax error."""
    last = len(document.lines) - 1
    at, opened = (
        Place(document, min(mark.line, last), mark.column) if mark else Place(document)
        for mark in (error.problem_mark, error.context_mark or error.problem_mark)
    )
    context, problem = error.context or "", error.problem or ""
    bracket = next((sign for kind, sign in _OPENED.items() if kind in context), None)
    if "nesting" in problem:
        return at, TOO_DEEP
    is_key = "simple key" in context
    suspects = [opened.line, at.line] if bracket or is_key else [at.line]
    if "mapping values" in problem:  # the line before may have run on into this one
        suspects.append(max(at.line - 1, 0))
    for line in suspects:
        for pattern, message in _TRAPS:
            if (found := re.search(pattern, document.line(line)[:500])) and (group := found.lastindex):
                return Place(document, line, found.start(group)), message.replace("{}", found[group])
    if re.search("escape|hexa?decimal", problem):
        return at, "inside double quotes a backslash starts a special character; use / or single quotes"
    if "mapping values" in problem and (found := re.fullmatch(r"( +)\w[^:#]*", document.line(suspects[-1]))):
        return Place(document, suspects[-1], found.end(1)), _NO_COLON
    if bracket:
        return opened, f"this {bracket} is never closed" + ", or a comma is missing inside it" * (bracket != "quote")
    if is_key:
        return opened, _NO_COLON
    if re.search(r": +([\"']).*\1 *[^\s#,}\]]", document.line(at.line)[:500]):
        return at, "something follows the closing quote; put the quotes around the whole value"
    if "block" in context or "not allowed" in problem:
        return at, "this line does not fit those above it; check its indentation, and the colon after each key"
    return at, f"this is not valid YAML: {problem}"
