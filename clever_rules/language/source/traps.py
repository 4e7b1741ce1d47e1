"""Names the cause where YAML reads a file otherwise than its author meant."""

import re
from collections.abc import Sequence

import yaml

from .. import limits
from ..faults import Path, clip
from .forms import field_names
from .values import Document, Place, Value

CURLY = 'these are curly quotes, as a word processor makes them; use straight ones (")'
COMMENT = 'YAML reads everything after # as a comment; put quotes around it, as in "{}"'
QUESTION = 'a bare ? means something else in YAML; name a bonus with a word, and put quotes around a symbol: "?"'
COMMA = "inside {...} or [...] a comma ends a value, and one split this; put quotes around it or give it its own line"
COMPARISON = "YAML cannot read an unquoted value that starts with {}; write the whole comparison, as in 'number {} 3'"
TOO_DEEP = f"this is nested too deeply; a ruleset may nest {limits.NESTING} levels"
HEX_COMMENT = re.compile(r"(?<=: )\s*(#[0-9a-fA-F]{3,8})\b")

_PROSE_KEYS = ("title", "note", "credits", "question", "answer", "says", "symbol")
_PROSE = rf"\b(?:{'|'.join(_PROSE_KEYS)}|[0-9]+): +"  # what stands before a text; a number is the key of a rating
_START = r"(?:(?<=: )|(?<=- )|(?<=, )|(?<=\[))"  # of a value
_TEXT_AFTER_HASH = r"#(?:(?!TODO|FIXME)[^\s#]|\s*[0-9]+\W*$)"
CUT_AT_START = re.compile(rf": +({_TEXT_AFTER_HASH}.*)")
_SIGN_FIRST = "YAML gives a meaning to a {} at the start of a value; put quotes around the whole text"
_BLOCK = "a {} starts a text on the lines below it; move the text to the next line and indent it, or put it in quotes"
_ANCHOR = "the name after {} can have only letters a to z, digits, - and _; if this is text, put quotes around it"
_FOREIGN_COMMENT = (
    r"^ *(//|/\*|;|<!--|%(?!YAML|TAG)|--(?= ))|[\]}\"',] +(//|/\*)",
    "a comment starts with #, not with {}",
)
_TRAPS = (
    (r"^ *(\t)", "this line is indented with a tab; YAML needs spaces"),
    (r"^ *(\xa0)|:(\xa0)", "this is a no-break space, as copied from a web page; use an ordinary space"),
    (r"^(<{7}|={7}|>{7})", "this is a merge conflict marker; keep one side and remove the markers"),
    (r"^(```)", "this line belongs to the page that the ruleset was copied from; remove it"),
    _FOREIGN_COMMENT,
    (rf"{_START} *([“”‘’„])", CURLY),
    (HEX_COMMENT.pattern, COMMENT),
    (rf"{_START} *(\?)", QUESTION),
    (rf"{_PROSE}([|>])[-+]?(?![-+]) *[^\s#]", _BLOCK),
    (r"[:-] +(\|[-+]?(?![-+])|>[-+](?= )|>(?= +\w.* (?:[<>=!]=?|and|or|in) )) *[^\s#]", _BLOCK),
    (rf"{_START} *(>=|!=|>(?= *[^-+\s#]))", COMPARISON),
    (rf"{_PROSE}(\[(?=[^\]]*\] *[^\s,}}#])|\{{(?=[^}}]*\}} *[^\s,}}#])|[-*,\]}}]|&(?![\w-]+ ))", _SIGN_FIRST),
    (r"^[^#\"']*?: +(-)(?: |$)", "a list cannot start on its key's line; put each - on a line below, or write [a, b]"),
    (r"\{[^}\"']*\bin *(\[)", "an expression with [...] cannot stand inside {...}; put quotes around it"),
    (rf"{_START} *([@`%]|[*&](?![\w-]))", "a value that starts with {} needs quotes around it"),
    (rf"{_START} *([*&])[-A-Za-z0-9_]*[^-A-Za-z0-9_\s,\]}}]", _ANCHOR),
    (rf"{_START} *(\*)[\w-]+ +[^\s,\]}}#]", _SIGN_FIRST),
    (r"^ *([*•])\s", "an item of a list starts with -, not with {}"),
    (r"^ *[\w.]+(:)[^\s:]", "a colon needs a space after it"),
    (r"^ *[\w.]+ *(=)", "write a colon between a key and its value, not ="),
    (r"^[^#{\[\"']*?: [^#{\[\"']*?(:)(?: |$)", "a second colon on this line; put quotes around text that holds one"),
    (r": +'[^']*\w(')\w", "this apostrophe ends the quotes; write it twice, or use double quotes around the text"),
    (r"\{[^}\"']*\w (#)[^\s#].*\}", "YAML reads everything after # as a comment; put quotes around the text"),
    (r"^ *-(\t)", "this line has a tab; YAML needs spaces"),
)
_NO_COLON = "this line needs a colon and a space after its key"
_MISFIT = "this line does not fit those above it; check its indentation, and the colon after each key"
_OPENED = {"flow mapping": "{", "flow sequence": "[", "quoted scalar": "quote"}
_CLOSERS = {"{": "}", "[": "]"}
_KEY = re.compile(r" *(?:- +)?([\w ]+):(?: +|$)")
_LOOKED_AT = 500  # characters of a line, and lines above it

Cause = tuple[Place, str]


def is_prose(path: Path) -> bool:
    """Whether the value at a path is a text for people."""
    return bool(path) and (path[-1] in _PROSE_KEYS or path[:-1] == ("ratings",))


def explain(document: Document, error: yaml.MarkedYAMLError) -> Cause:
    """The place and the cause of a syntax error."""
    last = len(document.lines) - 1
    at, opened = (
        Place(document, min(mark.line, last), mark.column) if mark else Place(document)
        for mark in (error.problem_mark, error.context_mark or error.problem_mark)
    )
    context, problem = error.context or "", error.problem or ""
    bracket = next((sign for kind, sign in _OPENED.items() if kind in context), None)
    is_key, is_run_on = "simple key" in context, "mapping values" in problem
    if cause := _stray_sign(at, opened, bracket, problem) or (None if bracket else _broken_text(at, is_run_on)):
        return cause
    suspects = [opened.line, at.line] if bracket or is_key else [at.line]
    if is_run_on:  # the line before may have run on into this one
        suspects.append(max(at.line - 1, 0))
    if "escape" in problem:
        return at, "inside double quotes a backslash starts a special character; use / or single quotes"
    nearby = range(max(at.line - 3, 0), at.line)  # such a comment is taken for text, which fails further on
    if cause := _trapped(document, suspects, _TRAPS) or _trapped(document, nearby, [_FOREIGN_COMMENT]):
        return cause
    if "<document start>" in problem and (cause := _lone_directive(at)):
        return cause
    if is_run_on and (found := re.fullmatch(r"( +)\w[^:#]*", document.line(suspects[-1]))):
        return Place(document, suspects[-1], found.end(1)), _NO_COLON
    if bracket:
        return opened, f"this {bracket} is never closed" + ", or a comma is missing inside it" * (bracket != "quote")
    if is_key:
        return opened, _NO_COLON
    before, rest = document.line(at.line)[: at.column].rstrip(), document.line(at.line)[at.column :]
    if "<stream end>" in problem:
        return at, "the file ends before the last bracket is closed"
    if before.endswith(("]", "}", '"', "'")):
        what = "bracket" if before[-1] in "]}" else "quote"
        if rest.strip() == ",":
            return at, "a comma stands only inside {...} or [...]; remove this one"
        return at, f"something follows the closing {what}; if it is all one text, put the quotes around the whole value"
    if "block" in context or "not allowed" in problem or "<document start>" in problem:
        return at, _MISFIT
    return at, "YAML cannot read what stands here; if it is text, put quotes around the whole value"


def _trapped(document: Document, lines: Sequence[int], traps: Sequence[tuple[str, str]]) -> Cause | None:
    for line in lines:
        for pattern, message in traps:
            if (found := re.search(pattern, document.line(line)[:_LOOKED_AT])) and (group := found.lastindex):
                return Place(document, line, found.start(group)), message.replace("{}", found[group])
    return None


def _stray_sign(at: Place, opened: Place, bracket: str | None, problem: str) -> Cause | None:
    """A comma or a closing bracket that belongs to nothing."""
    found = re.search(r"(?:found|got) '([,\]}])'$", problem)
    if not found or re.search(rf"{_PROSE}$", at.document.line(at.line)[: at.column][-_LOOKED_AT:]):
        return None
    if found[1] == ",":
        is_gap = "node content" in problem
        return (at, "nothing stands before this comma; remove it, or write null for an empty place") if is_gap else None
    if bracket in _CLOSERS:
        where = f"the {bracket} on line {opened.line + 1}"
        return at, f"this {found[1]} does not match {where}, which needs a {_CLOSERS[bracket]} first"
    return at, f"this {found[1]} closes nothing; remove it, or add the bracket that opens it"


def _broken_text(at: Place, is_run_on: bool) -> Cause | None:
    """A colon or a comment inside an unquoted value that runs over several lines."""
    document = at.document
    line = document.line(at.line)[:_LOOKED_AT]
    lines = range(at.line - 1, max(at.line - _LOOKED_AT, -1), -1)
    above = (index for index in lines if re.match(r" *[^\s#]", document.line(index)))
    start = next((index for index in above if _indent(document.line(index)) < _indent(line)), None)
    if start is None or not (key := _KEY.match(document.line(start)[:_LOOKED_AT])):
        return None
    if is_run_on:
        is_field = (own := _KEY.match(line)) and (own[1].isdigit() or own[1] in field_names())
        if (key[1] in _PROSE_KEYS or key[1].isdigit()) and not is_field:
            return at, f"a colon cannot stand in an unquoted text; put quotes around the whole of '{key[1]}'"
        return None
    held = [document.line(start)[key.end() :], *document.lines[start + 1 : at.line]]
    value = " ".join(text.partition("#")[0] for text in held).strip()
    if not re.match(r"[\w(]", value) or ":" in value or _KEY.match(line):
        return None
    for index in range(start, at.line):
        if comment := re.search(r"(?<!\S)#", document.line(index)):
            message = "a comment ends the value, but the value goes on below; move the comment above its key"
            return Place(document, index, comment.start()), message
    return None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _lone_directive(at: Place) -> Cause | None:
    for index, line in enumerate(at.document.lines[: at.line]):
        if line.startswith("%"):
            return Place(at.document, index), f"'{clip(line)}' needs a line with --- after it; add one, or remove it"
    return None


def tag(place: Place, name: str) -> str:
    """Why a value cannot have a tag, by what its author seems to have meant."""
    before, rest = place.document.line(place.line)[: place.column], place.document.line(place.line)[place.column :]
    written = clip(rest.split()[0] if rest.strip() else name)
    if name == "!=":
        return COMPARISON.replace("{}", "!=")
    if re.fullmatch("!(inc|include|import|file|ref|reference|extends?)(_.*)?", name, re.IGNORECASE):
        return f"a ruleset has no {written}; build on another file with 'extends', or borrow an area with 'from'"
    if name.startswith("tag:yaml.org,2002:python/"):
        return f"{written} is a tag that Python's yaml.dump writes; remove it, or write the file with yaml.safe_dump"
    if not name.startswith("!"):
        return f"a ruleset has no use for the YAML tag {written}; remove it"
    if re.search(rf"{_PROSE}$", before[-_LOOKED_AT:]):
        return _SIGN_FIRST.replace("{}", "!")
    return "a value cannot start with !, which marks a YAML tag; in a condition, write 'not'"


def cut_text(value: Value) -> Cause | None:
    """A # after an unquoted text that seems to be more of the text, as in `rule #3`, and not a comment."""
    place = value.place
    rest = place.document.line(place.last_line)[place.last_column : place.last_column + _LOOKED_AT]
    found = re.match(rf" (?={_TEXT_AFTER_HASH})| +(?=#[0-9])", rest)
    if not (found and value.is_bare):
        return None
    message = f"# starts a comment, so this text is only '{clip(value.data)}'; put quotes around all of it"
    hash_sign = Place(place.document, place.last_line, place.last_column + found.end())
    return hash_sign, f"{message}, or a space after the # of a comment"
