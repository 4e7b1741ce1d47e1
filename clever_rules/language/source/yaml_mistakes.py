"""Names the cause where YAML reads a file otherwise than its author meant."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import yaml

from .. import limits
from ..faults import Path, clip
from .forms import field_names
from .values import RULESET_FILE, Document, Place, Value

# Messages. A {} in one stands for the sign that was found.
CURLY = 'these are curly quotes, as a word processor makes them; use straight ones (")'
QUESTION = 'a bare ? means something else in YAML; name a bonus with a word, and put quotes around a symbol: "?"'
COMMA = "inside {...} or [...] a comma ends a value, and one split this; put quotes around it or give it its own line"
TOO_DEEP = f"this is nested too deeply; a {{}} may nest {limits.NESTING} levels"
_COMMENT = 'YAML reads everything after # as a comment; put quotes around it, as in "{}"'
_COMPARISON = "YAML cannot read an unquoted value that starts with {}; write the whole comparison, as in 'number {} 3'"
_SIGN_FIRST = "YAML gives a meaning to a {} at the start of a value; put quotes around the whole text"
_BLOCK = "a {} starts a text on the lines below it; move the text to the next line and indent it, or put it in quotes"
_ANCHOR = "the name after {} can have only letters a to z, digits, - and _; if this is text, put quotes around it"
_NO_COLON = "this line needs a colon and a space after its key"
_MISFIT = "this line does not fit those above it; check its indentation, and the colon after each key"

_PROSE_KEYS = ("title", "note", "credits", "question", "answer", "says", "symbol")

# Parts of patterns.
_PROSE = rf"\b(?:{'|'.join(_PROSE_KEYS)}|[0-9]+): +"  # what stands before a text; a number is the key of a rating
_START = r"(?:(?<=: )|(?<=- )|(?<=, )|(?<=\[))"  # of a value
_TEXT_AFTER_HASH = r"#(?:(?!TODO|FIXME)[^\s#]|\s*[0-9]+\W*$)"  # a # that starts no likely comment

IN_CURLY_QUOTES = re.compile("[“”„‘’].*[“”‘’]|[“”‘’]", re.DOTALL)
_COLOR_AS_COMMENT = re.compile(r"(?<=: )\s*(#[0-9a-fA-F]{3,8})\b")
_TEXT_AS_COMMENT = re.compile(rf": +({_TEXT_AFTER_HASH}.*)")
_KEY = re.compile(r" *(?:- +)?(?P<name>[\w ]+):(?: +|$)")

# The mistakes that show in one line, each as a pattern and a message. The pattern's last group is the sign at fault.
# They are only tried near a syntax error, and the first that matches wins.
_FOREIGN_COMMENT = (
    r"^ *(//|/\*|;|<!--|%(?!YAML|TAG)|--(?= ))|[\]}\"',] +(//|/\*)",
    "a comment starts with #, not with {}",
)
_LINE_MISTAKES = (
    (r"^ *(\t)", "this line is indented with a tab; YAML needs spaces"),
    (r"^ *(\xa0)|:(\xa0)", "this is a no-break space, as copied from a web page; use an ordinary space"),
    (r"^(<{7}|={7}|>{7})", "this is a merge conflict marker; keep one side and remove the markers"),
    (r"^(```)", "this line belongs to the page that this text was copied from; remove it"),
    _FOREIGN_COMMENT,
    (rf"{_START} *([“”‘’„])", CURLY),
    (_COLOR_AS_COMMENT.pattern, _COMMENT),
    (rf"{_START} *(\?)", QUESTION),
    # As in `note: | text`
    (rf"{_PROSE}([|>])[-+]?(?![-+]) *[^\s#]", _BLOCK),
    # As in `if: > number >= 3`
    (r"[:-] +(\|[-+]?(?![-+])|>[-+](?= )|>(?= +\w.* (?:[<>=!]=?|and|or|in) )) *[^\s#]", _BLOCK),
    # As in `then: >= 3`
    (rf"{_START} *(>=|!=|>(?= *[^-+\s#]))", _COMPARISON),
    # As in `title: [draft] My game`
    (rf"{_PROSE}(\[(?=[^\]]*\] *[^\s,}}#])|\{{(?=[^}}]*\}} *[^\s,}}#])|[-*,\]}}]|&(?![\w-]+ ))", _SIGN_FIRST),
    (r"^[^#\"']*?: +(-)(?: |$)", "a list cannot start on its key's line; put each - on a line below, or write [a, b]"),
    (r"\{[^}\"']*\bin *(\[)", "an expression with [...] cannot stand inside {...}; put quotes around it"),
    (rf"{_START} *([@`%]|[*&](?![\w-]))", "a value that starts with {} needs quotes around it"),
    # As in `note: *very* rare`
    (rf"{_START} *([*&])[-A-Za-z0-9_]*[^-A-Za-z0-9_\s,\]}}]", _ANCHOR),
    # As in `note: *see below`
    (rf"{_START} *(\*)[\w-]+ +[^\s,\]}}#]", _SIGN_FIRST),
    (r"^ *([*•])\s", "an item of a list starts with -, not with {}"),
    (r"^ *[\w.]+(:)[^\s:]", "a colon needs a space after it"),
    (r"^ *[\w.]+ *(=)", "write a colon between a key and its value, not ="),
    (r"^[^#{\[\"']*?: [^#{\[\"']*?(:)(?: |$)", "a second colon on this line; put quotes around text that holds one"),
    (r": +'[^']*\w(')\w", "this apostrophe ends the quotes; write it twice, or use double quotes around the text"),
    (r"\{[^}\"']*\w (#)[^\s#].*\}", "YAML reads everything after # as a comment; put quotes around the text"),
    (r"^ *-(\t)", "this line has a tab; YAML needs spaces"),
)

_OPENERS = {"flow mapping": "{", "flow sequence": "[", "quoted scalar": "quote"}  # by PyYAML's words for the context
_CLOSERS = {"{": "}", "[": "]"}

# How far to look for a cause.
_MOST_CHARACTERS = 500  # of a line
_MOST_CHARACTERS_AFTER_KEY = 200
_MOST_LINES = 500  # above the error, for the key of a long value
_COMMENT_LINES = 3  # above the error, for another language's comment


class Cause(NamedTuple):
    """A mistake, at its place."""

    place: Place
    message: str


class _ParserError(NamedTuple):
    """What PyYAML says about a syntax error."""

    at: Place  # where it could not go on
    problem: str
    started: Place  # where the thing starts that it was reading
    context: str  # what that thing is

    @property
    def opener(self) -> str | None:
        """The bracket, or "quote", that was still open."""
        return next((sign for words, sign in _OPENERS.items() if words in self.context), None)

    @property
    def is_in_key(self) -> bool:
        """Whether a key lacked its colon."""
        return "simple key" in self.context

    @property
    def is_stray_colon(self) -> bool:
        """Whether a colon stood inside a value, perhaps because the line before ran on into this one."""
        return "mapping values" in self.problem


def is_prose(path: Path) -> bool:
    """Whether the value at a path is a text for people."""
    return bool(path) and (path[-1] in _PROSE_KEYS or path[:-1] == ("ratings",))


def explain(document: Document, marked: yaml.MarkedYAMLError) -> Cause:
    """The place and the cause of a syntax error."""

    def place_of(mark: yaml.Mark | None) -> Place:
        if mark is None:
            return Place(document)
        return Place(document, min(mark.line, len(document.lines) - 1), mark.column)

    error = _ParserError(
        at=place_of(marked.problem_mark),
        problem=marked.problem or "",
        started=place_of(marked.context_mark or marked.problem_mark),
        context=marked.context or "",
    )
    for find_cause in (_stray_sign, _broken_long_value, _bad_escape, _mistake_in_line, _lone_directive, _missing_colon):
        if cause := find_cause(error):
            return cause
    return _general_cause(error)


def _stray_sign(error: _ParserError) -> Cause | None:
    """A comma or a closing bracket that belongs to nothing."""
    found = re.search(r"(?:found|got) '([,\]}])'$", error.problem)
    if not found or _starts_prose(error.at):
        return None
    sign = found.group(1)
    if sign == ",":
        if "node content" not in error.problem:
            return None
        return Cause(error.at, "nothing stands before this comma; remove it, or write null for an empty place")
    if error.opener in _CLOSERS:
        where = f"the {error.opener} on line {error.started.line + 1}"
        return Cause(error.at, f"this {sign} does not match {where}, which needs a {_CLOSERS[error.opener]} first")
    return Cause(error.at, f"this {sign} closes nothing; remove it, or add the bracket that opens it")


def _broken_long_value(error: _ParserError) -> Cause | None:
    """A colon or a comment inside an unquoted value that runs over several lines."""
    if error.opener:
        return None
    document = error.at.document
    key_line = _less_indented_line_above(error.at)
    if key_line is None:
        return None
    key = _KEY.match(_start_of_line(document, key_line))
    if not key:
        return None
    if error.is_stray_colon:
        return _colon_in_long_text(error.at, key["name"])
    return _comment_in_long_value(error.at, Place(document, key_line, key.end()))


def _less_indented_line_above(at: Place) -> int | None:
    indent = _indent_of(_start_of_line(at.document, at.line))
    for index in range(at.line - 1, max(at.line - _MOST_LINES, -1), -1):
        line = at.document.line(index)
        has_content = re.match(r" *[^\s#]", line)
        if has_content and _indent_of(line) < indent:
            return index
    return None


def _colon_in_long_text(at: Place, key: str) -> Cause | None:
    is_text = key in _PROSE_KEYS or key.isdigit()
    own_key = _KEY.match(_start_of_line(at.document, at.line))
    is_misindented_field = own_key and (own_key["name"].isdigit() or own_key["name"] in field_names())
    if is_text and not is_misindented_field:
        return Cause(at, f"a colon cannot stand in an unquoted text; put quotes around the whole of '{key}'")
    return None


def _comment_in_long_value(at: Place, value_start: Place) -> Cause | None:
    document = at.document
    lines = [_text_from(value_start), *document.lines[value_start.line + 1 : at.line]]
    value = " ".join(line.partition("#")[0] for line in lines).strip()
    is_plain_value = re.match(r"[\w(]", value) and ":" not in value
    if not is_plain_value or _KEY.match(_start_of_line(document, at.line)):
        return None
    for index in range(value_start.line, at.line):
        if comment := re.search(r"(?<!\S)#", document.line(index)):
            message = "a comment ends the value, but the value goes on below; move the comment above its key"
            return Cause(Place(document, index, comment.start()), message)
    return None


def _bad_escape(error: _ParserError) -> Cause | None:
    if "escape" not in error.problem:
        return None
    return Cause(error.at, "inside double quotes a backslash starts a special character; use / or single quotes")


def _mistake_in_line(error: _ParserError) -> Cause | None:
    """One of the common mistakes, in the lines where it could have led to this error."""
    document, line = error.at.document, error.at.line
    suspects = [line]
    if error.opener or error.is_in_key:
        suspects.insert(0, error.started.line)
    if error.is_stray_colon:
        suspects.append(max(line - 1, 0))
    if cause := _first_match(document, suspects, _LINE_MISTAKES):
        return cause
    lines_above = range(max(line - _COMMENT_LINES, 0), line)  # such a comment is read as text, which fails further on
    return _first_match(document, lines_above, [_FOREIGN_COMMENT])


def _first_match(document: Document, lines: Sequence[int], mistakes: Sequence[tuple[str, str]]) -> Cause | None:
    for line in lines:
        for pattern, message in mistakes:
            found = re.search(pattern, _start_of_line(document, line))
            if found and found.lastindex:
                place = Place(document, line, found.start(found.lastindex))
                return Cause(place, message.replace("{}", found.group(found.lastindex)))
    return None


def _lone_directive(error: _ParserError) -> Cause | None:
    """A line such as `%YAML 1.2` that no `---` follows."""
    if "<document start>" not in error.problem:
        return None
    document = error.at.document
    for index, line in enumerate(document.lines[: error.at.line]):
        if line.startswith("%"):
            message = f"'{clip(line)}' needs a line with --- after it; add one, or remove it"
            return Cause(Place(document, index), message)
    return None


def _missing_colon(error: _ParserError) -> Cause | None:
    """A key without a colon, which YAML takes for the start of a text that runs on into the next line."""
    if not error.is_stray_colon:
        return None
    document = error.at.document
    line_before = max(error.at.line - 1, 0)
    found = re.fullmatch(r"(?P<indent> +)\w[^:#]*", document.line(line_before))
    return Cause(Place(document, line_before, found.end("indent")), _NO_COLON) if found else None


def _general_cause(error: _ParserError) -> Cause:
    """What can be said from the parser's own report, where no known mistake shows."""
    at = error.at
    if error.opener == "quote":
        return Cause(error.started, "this quote is never closed")
    if error.opener:
        return Cause(error.started, f"this {error.opener} is never closed, or a comma is missing inside it")
    if error.is_in_key:
        return Cause(error.started, _NO_COLON)
    if "<stream end>" in error.problem:
        return Cause(at, "the file ends before the last bracket is closed")
    before = _text_before(at).rstrip()
    if before.endswith(("]", "}", '"', "'")):
        if _text_from(at).strip() == ",":
            return Cause(at, "a comma stands only inside {...} or [...]; remove this one")
        closer = "bracket" if before.endswith(("]", "}")) else "quote"
        advice = "if it is all one text, put the quotes around the whole value"
        return Cause(at, f"something follows the closing {closer}; {advice}")
    if "block" in error.context or "not allowed" in error.problem or "<document start>" in error.problem:
        return Cause(at, _MISFIT)
    return Cause(at, "YAML cannot read what stands here; if it is text, put quotes around the whole value")


# Mistakes that are valid YAML


def explain_tag(place: Place, tag: str) -> str:
    """Why a value cannot have a tag, by what its author seems to have meant."""
    words = _text_from(place).split()
    written = clip(words[0] if words else tag)
    if tag == "!=":
        return _COMPARISON.replace("{}", "!=")
    is_include = re.fullmatch("!(inc|include|import|file|ref|reference|extends?)(_.*)?", tag, re.IGNORECASE)
    if is_include and place.document.kind is RULESET_FILE:
        return f"a ruleset has no {written}; build on another file with 'extends', or borrow an area with 'from'"
    if tag.startswith("tag:yaml.org,2002:python/"):
        return f"{written} is a tag that Python's yaml.dump writes; remove it, or write the file with yaml.safe_dump"
    if not tag.startswith("!"):
        return f"a {place.document.kind.noun} has no use for the YAML tag {written}; remove it"
    if _starts_prose(place):
        return _SIGN_FIRST.replace("{}", "!")
    return "a value cannot start with !, which marks a YAML tag; in a condition, write 'not'"


def value_taken_for_comment(key: Place, path: Path) -> Cause | None:
    """A color or a text that starts with #, and so leaves its key without a value."""
    line = key.document.line(key.line)
    end = key.column + _MOST_CHARACTERS_AFTER_KEY
    found = _COLOR_AS_COMMENT.search(line, key.column, end)
    if not found and is_prose(path):
        found = _TEXT_AS_COMMENT.search(line, key.column, end)
    if not found:
        return None
    return Cause(key._replace(column=found.start(1)), _COMMENT.format(clip(found.group(1))))


def text_cut_by_comment(value: Value) -> Cause | None:
    """A # after an unquoted text that seems to be more of the text, as in `rule #3`, and not a comment."""
    end = Place(value.place.document, value.place.last_line, value.place.last_column)
    rest = end.document.line(end.line)[end.column : end.column + _MOST_CHARACTERS]
    spaces = re.match(rf" (?={_TEXT_AFTER_HASH})| +(?=#[0-9])", rest)
    if not (spaces and value.is_bare):
        return None
    advice = "put quotes around all of it, or a space after the # of a comment"
    message = f"# starts a comment, so this text is only '{clip(value.data)}'; {advice}"
    return Cause(end._replace(column=end.column + spaces.end()), message)


# Pieces of lines


def _start_of_line(document: Document, index: int) -> str:
    return document.line(index)[:_MOST_CHARACTERS]


def _text_before(place: Place) -> str:
    return place.document.line(place.line)[: place.column]


def _text_from(place: Place) -> str:
    return place.document.line(place.line)[place.column :]


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _starts_prose(place: Place) -> bool:
    """Whether a place comes right after the key of a text for people."""
    return bool(re.search(rf"{_PROSE}$", _text_before(place)[-_MOST_CHARACTERS:]))
