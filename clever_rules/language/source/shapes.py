"""Holds one file's values against the JSON Schema, and gives each scalar the type that its field asks for.

Where a field has several forms, the value's own kind picks one, and jsonschema then checks it against that form alone.
So `on` is a name where a name belongs, "3" is a number where a number belongs, and every fault has one clear cause.
"""

import re
from difflib import get_close_matches
from typing import Any

from ...errors import Problem
from ..faults import Fault, Path, clip, either, suggest
from . import traps
from .forms import Schema, all_parts, forms_of, root_form
from .references import Misnomer, as_name, kind_named
from .values import DAMAGED, Place, Report, Value

_NULLS = ("", "~", "null", "Null", "NULL")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE = re.compile(r"([-+]?[0-9]{1,30})(?:\.00?)?")
_IN_CURLY_QUOTES = re.compile("[“”„‘’].*[“”‘’]|[“”‘’]", re.DOTALL)
_OWN_KEYWORDS = ("enum", "const", "minimum", "maximum", "pattern", "minLength", "maxLength", "minItems", "maxItems")
_PATTERNS = {
    "^[a-z]": "a name of small letters a to z, digits and underscores that starts with a letter",
    "^[a-z0-9]": "a name of small letters a to z, digits, hyphens and underscores",
    "^#": 'a hex color in quotes, such as "#f2c500"',
    "^[A-Za-z]": "one letter",
}
_RARE_KEYS = ("says", "before", "after", "title", "note", "symbol", "from", "from_area")
_MAIN_KEYS = {"Term": ["points", "by_count", "by_number"], "Effect": ["if", "give", "may_enter"]}
_BARE_SIGN = re.compile(r"[+?][0-9]?")
_PARTS = {
    "Conditional": "a requirement",
    "ExampleStep": "a step of an example",
    "Passive": "'passive'",
    "Rounds": "'rounds'",
    "Solo": "'solo'",
    "Term": "a score term",
    "Turn": "'turn'",
    "TurnStep": "a step",
    "OwnWord": "a word",
    "Deal": "'deal'",
}


def shape(root: Value, report: Report, *, is_bundled: bool = False) -> tuple[Value, list[Misnomer]]:
    """A file's values with their types, and `DAMAGED` in place of each faulty one. Misnomers are yet to be reported.

    The test suite validates the bundled files, which spares their users the time to import jsonschema.
    """
    shaper = _Shaper(report, is_bundled)
    return shaper.value(root, root_form(), (), False), list(shaper.misnomers.values())


def subject(path: Path) -> str:
    """What a message calls the value at a path."""
    if not path:
        return "a ruleset"
    if isinstance(path[-1], str) or path[-2] in ("ratings", "by_number"):
        return f"'{clip(path[-1])}'"
    return f"item {path[-1] + 1} of {subject(path[:-1])}"


def _words(form: Schema) -> list[str]:
    return [str(word) for word in form.get("enum", [form["const"]] if "const" in form else [])]


def _describe(form: Schema) -> str:
    """What a form asks for, to follow "must be"."""
    kind = form.get("type")
    if words := _words(form):
        return either(words)
    if kind == "integer":
        return f"a whole number from {form['minimum']:,} to {form['maximum']:,}" if "maximum" in form else "a number"
    if kind == "array":
        return "a list in square brackets"
    if kind == "object":
        keys = [key for key in form.get("properties", ()) if key not in _RARE_KEYS]
        keys = _MAIN_KEYS.get(form.get("title", ""), keys)
        return f"a mapping with keys such as {either(keys[:3], 'and')}" if keys else "a mapping of 'key: value' lines"
    if "pattern" in form:
        return next(text for start, text in _PATTERNS.items() if form["pattern"].startswith(start))
    return (
        "a set of cells" if "$comment" in form else {"boolean": "true or false", "null": "null"}.get(str(kind), "text")
    )


def _is_expression(forms: list[Schema]) -> bool:
    return {"type": "boolean"} in forms and {"type": "string"} in forms


def _mismatch(data: object, forms: list[Schema], path: Path) -> Fault:
    if _is_expression(forms):
        forms = [form for form in forms if form["type"] == "array"]
        wanted = ["an expression", *map(_describe, forms)]
    else:
        wanted = [_describe(form) for form in forms if form["type"] != "null" or isinstance(path[-1], int)]
    found = "a mapping" if isinstance(data, dict) else "a list" if isinstance(data, list) else f"'{clip(data)}'"
    message = f"{subject(path)} must be {', or '.join(dict.fromkeys(wanted))}, not {'null' if data is None else found}"
    if isinstance(data, dict | list) and traps.is_prose(path):
        message += "; put quotes around a text that starts with a bracket or a dash, or that holds a colon"
    if isinstance(data, str):
        if close := get_close_matches(clip(data).lower(), [word for form in forms for word in _words(form)], n=1):
            message += f"; did you mean '{close[0]}'?"
        elif any(form["type"] == "object" for form in forms) and re.match(r"\w+(:\S| +=? *[0-9])", data):
            message += "; a key needs a colon and a space after it"
        elif forms and forms[0].get("title") == "Term" and re.fullmatch(r"[\w .()*+-]{1,60}", data):
            message += f"; did you mean {{points: {data}}}?"
        elif any(form["type"] == "array" for form in forms) and re.fullmatch(r"[\w ,]{1,60}", data):
            message += f"; did you mean [{', '.join(data.replace(',', ' ').split())}]?"
    return Fault(message)


def _unmatched(text: str, form: Schema, what: str) -> Fault:
    """The fault of a text that does not fit its pattern."""
    is_name = form["pattern"].startswith("^[a-z")
    if is_name and _BARE_SIGN.fullmatch(text):
        return Fault(f"'{text}' cannot be a name, and YAML misreads a bare ? or +1; use a word, such as extra_die")
    fixed = as_name(text) if is_name else f"#{text}"
    hint = f"; did you mean '{fixed}'?" if text.isascii() and re.fullmatch(form["pattern"], fixed[:61]) else ""
    return Fault(f"{what} must be {_describe(form)}, not '{clip(text)}'{hint}")


def _whole(text: str) -> int | None:
    if not (found := _WHOLE.fullmatch(text)):
        return None
    if re.match(r"[-+]?0[0-9]", text):
        raise Fault(f"YAML reads a number with a leading zero, such as {text}, as octal; write {int(found[1])}")
    return int(found[1])


class _Shaper:
    def __init__(self, report: Report, is_bundled: bool) -> None:
        self.report, self.is_bundled = report, is_bundled
        self.validators: dict[int, Any] = {}
        self.passed: set[tuple[int, object]] = set()
        self.misnomers: dict[Problem, Misnomer] = {}  # one for each place, however many aliases repeat it

    def fault(self, place: Place, path: Path, message: str) -> None:
        self.report.add(place.problem(message, path))

    def value(self, value: Value, schema: Schema, path: Path, is_patch: bool) -> Value:
        data, forms = value.data, forms_of(schema)
        try:
            if isinstance(data, dict):
                return value.holding(self.mapping(value, forms, path, is_patch))
            if isinstance(data, list):
                return value.holding(self.items(data, forms, path))
            return value.holding(data if data is DAMAGED else self.scalar(value, forms, path))
        except Fault as fault:
            self.fault(value.head, path, fault.message)
            return value.holding(DAMAGED)

    def enforce(self, data: Any, form: Schema, what: str) -> None:
        """Have jsonschema check what a form asks of the value itself. Its parts have their own turn."""
        memo = id(form), len(data) if isinstance(data, list) else data
        if self.is_bundled or memo in self.passed:
            return
        if id(form) not in self.validators:
            from jsonschema import Draft7Validator

            self.validators[id(form)] = Draft7Validator({key: form[key] for key in _OWN_KEYWORDS if key in form})
        for error in self.validators[id(form)].iter_errors(data):
            if error.validator == "pattern":
                raise _unmatched(data, form, what)
            if error.validator in ("minItems", "minLength"):
                raise Fault(f"{what} cannot be empty")
            if error.validator in ("maxItems", "maxLength"):
                unit = "items" if isinstance(data, list) else "characters"
                raise Fault(f"{what} may have at most {error.validator_value} {unit}, but has {len(data):,}")
            raise Fault(f"{what} must be {_describe(form | {'type': 'integer'})}, not {data}")
        self.passed.add(memo)

    def scalar(self, value: Value, forms: list[Schema], path: Path) -> Any:
        data = value.data
        if value.is_bare and data == "" and value.key:
            return self.no_value(value.key, path)
        if data is None or (value.is_bare and data in _NULLS):
            if path and {"type": "null"} in forms:
                return None
            raise _mismatch(None, forms, path)
        if value.is_bare and _IN_CURLY_QUOTES.fullmatch(data):
            raise Fault(traps.CURLY)
        if traps.is_prose(path) and (cut := traps.cut_text(value)):
            self.report.warn(cut[0].problem(cut[1]))
        is_expression = _is_expression(forms)
        if isinstance(data, bool):
            if {"type": "boolean"} in forms:
                return str(data).lower() if is_expression else data
            raise Fault(f"{_mismatch(data, forms, path).message}; YAML readers take unquoted on, no and yes for that")
        text = " ".join(str(data).split())
        if is_expression and path[-2:-1] == ("to",) and re.fullmatch(r"\+[0-9]+", text):
            raise Fault(f"YAML reads a bare {text} as the number {text[1:]}; write number + {text[1:]}, or {text[1:]}")
        for form in sorted(forms, key=lambda form: form["type"] != "integer"):
            read = self.read_as(form, text, data, is_expression)
            if read is None:
                continue
            is_misfit = "pattern" in form and not (re.search(form["pattern"], text) or _BARE_SIGN.fullmatch(text))
            if is_misfit and (kind := kind_named(path)):
                may_be_list = any(other["type"] == "array" for other in forms)
                self.misnomers[value.head.problem("", path)] = Misnomer(value.head, path, text, kind, may_be_list)
                return DAMAGED
            self.enforce(read, form, subject(path))
            return read
        raise _mismatch(data, forms, path)

    @staticmethod
    def read_as(form: Schema, text: str, data: object, is_expression: bool) -> Any:
        """A scalar in one form, or None if it does not have that form."""
        if form["type"] == "integer":
            return _whole(text)
        if form["type"] == "boolean":
            return _TRUTHS.get(text.lower())
        if form["type"] != "string":
            return None
        if words := _words(form):
            return text if text in words else None
        if "$comment" in form:
            return text.lower()
        return text if is_expression or "pattern" in form else str(data)

    def no_value(self, place: Place, path: Path) -> Any:
        """A key with nothing after it is not taken for null, since it would remove rules unnoticed."""
        nearby = place.document.line(place.line), place.column, place.column + 200
        if found := traps.HEX_COMMENT.search(*nearby):
            self.fault(place._replace(column=found.start(1)), path, traps.COMMENT.format(found[1]))
        elif traps.is_prose(path) and (cut := traps.CUT_AT_START.search(*nearby)):
            self.fault(place._replace(column=cut.start(1)), path, traps.COMMENT.format(clip(cut[1])))
        else:
            ways_out = "give it one, delete the line, or write null to remove a rule"
            self.fault(place, path, f"{subject(path)} has no value; {ways_out}")
        return DAMAGED

    def items(self, data: list[Value], forms: list[Schema], path: Path) -> Any:
        lists = [form for form in forms if form["type"] == "array"]
        if not lists:
            raise _mismatch(data, forms, path)
        form = lists[-1] if data and isinstance(data[0].data, list) else lists[0]  # a table by rows comes last
        self.enforce(data, form, subject(path))
        items = [self.value(item, form["items"], (*path, index), False) for index, item in enumerate(data)]
        return DAMAGED if any(item.data is DAMAGED for item in items) else items

    def mapping(self, value: Value, forms: list[Schema], path: Path, is_patch: bool) -> Any:
        form = next((form for form in forms if form["type"] == "object"), None)
        if form is None:
            raise _mismatch(value.data, forms, path)
        if "properties" in form:
            starts_patch = ("from" if form.get("title") == "Area" else "extends") in value.data
            return self.fields(value, form, path, is_patch or starts_patch)
        if "propertyNames" in form:
            return self.entries(value, form, path, is_patch)
        return self.free(value).data

    def fields(self, value: Value, form: Schema, path: Path, is_patch: bool) -> dict[str, Value]:
        known, fields = form["properties"], {}
        for key, item in value.data.items():
            if key not in known:
                self.fault(item.key or item.place, path, _unknown_key(key, form))
                meant = get_close_matches(as_name(key[:80]), [k for k in known if k not in value.data], 1, 0.8)
                if not meant:
                    fields[key] = item.holding(DAMAGED)
                    continue
                key = meant[0]  # going on as if it were spelled right keeps one slip from causing many faults
            shaped = self.value(item, known[key], (*path, key), is_patch)
            if shaped.data is not None or is_patch or known[key].get("default", "") is not None:
                fields[key] = shaped
        return fields

    def entries(self, value: Value, form: Schema, path: Path, is_patch: bool) -> dict[str | int, Value]:
        entries: dict[str | int, Value] = {}
        for text, item in value.data.items():
            place = item.key or item.place
            try:
                key = self.key(" ".join(text.split()), form["propertyNames"], path)
            except Fault as fault:
                self.fault(place, path, fault.message)
                key = as_name(text)
                if "maxLength" not in form["propertyNames"] or not re.fullmatch("[a-z].{0,39}", key) or key in entries:
                    continue
            if key in entries:
                self.fault(place, path, same_key(key, entries[key], item))
            else:
                entries[key] = self.value(item, form["additionalProperties"], (*path, key), is_patch)
        return entries

    def key(self, text: str, form: Schema, path: Path) -> str | int:
        what = f"each key of {subject(path)}"
        if _IN_CURLY_QUOTES.fullmatch(text):
            raise Fault(traps.CURLY)
        key = _whole(text) if "maximum" in form else text.lower() if "$comment" in form else text
        if key is None:
            raise Fault(f"{what} must be a whole number, not '{clip(text)}'")
        self.enforce(key, form, what)
        return key

    def free(self, value: Value) -> Value:
        """A part of a position, which the engine checks when it is used."""
        data = value.data
        if isinstance(data, dict):
            return value.holding({key: self.free(item) for key, item in data.items()})
        if isinstance(data, list):
            return value.holding([self.free(item) for item in data])
        if data is DAMAGED or (value.is_bare and data in _NULLS):
            return value.holding(None)
        if not isinstance(data, str):
            return value
        try:
            number = _whole(data) if len(data) < 10 else None
        except Fault as fault:
            self.fault(value.place, (), fault.message)
            return value.holding(None)
        if value.is_bare and data.lower() in ("true", "false"):
            return value.holding(data.lower() == "true")
        return value.holding(data if number is None else number)


def same_key(key: object, first: Value, second: Value) -> str:
    """The message for two keys of one mapping that mean the same."""
    one, other = first.key or first.place, second.key or second.place
    is_located = one.document is other.document and one.document.text is not None
    lines = f", on line {one.line + 1} and on line {other.line + 1}" if is_located else ""
    return f"duplicate key: '{clip(key)}' is given twice{lines}; keep one"


def _where(form: Schema) -> str:
    title = form["title"]
    if "definitions" in form:
        return "at the top level"
    return "in " + _PARTS.get(title, f"{'an' if title[0] in 'AE' else 'a'} {title.lower()}")


def _unknown_key(key: str, form: Schema) -> str:
    if _IN_CURLY_QUOTES.fullmatch(key):
        return traps.CURLY
    if "\xa0" in key:
        return "this key has a no-break space, as copied from a web page; use ordinary spaces"
    if re.match(r"\w+:\S", key):
        return f"the colon in '{clip(key)}' needs a space after it"
    message, hint = (
        f"unknown key '{clip(key)}' {_where(form)}",
        suggest(key, filter(str.isidentifier, form["properties"])),
    )
    owners = list(dict.fromkeys(_where(part) for part in all_parts() if key in part["properties"]))
    if 0 < len(owners) <= 2 and not get_close_matches(key, form["properties"], 1, 0.8):
        return f"{message}; it belongs {either(owners)}, so check its indentation"
    return message + hint
