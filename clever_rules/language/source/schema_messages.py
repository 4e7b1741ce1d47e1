"""Words the faults of values that do not fit the JSON Schema."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from .. import limits
from ..faults import Path, clip, either, suggest
from . import yaml_mistakes
from .forms import Schema, all_parts, allowed_words, is_expression, is_set_of_cells, of_type
from .invalid_names import as_name
from .values import Value

BARE_SIGN = re.compile(r"[+?][0-9]?")
"""A symbol as it is printed on a sheet, which an author may try as a name."""

_VERY_SIMILAR = 0.8  # on difflib's scale from 0 to 1

# What each of the schema's patterns asks for, by how it starts.
_PATTERN_DESCRIPTIONS = {
    "^[a-z]": "a name of small letters a to z, digits and underscores that starts with a letter",
    "^[a-z0-9]": "a name of small letters a to z, digits, hyphens and underscores",
    "^#": 'a hex color in quotes, such as "#f2c500"',
    "^[A-Za-z]": "one letter",
}
_TYPE_DESCRIPTIONS = {"array": "a list in square brackets", "boolean": "true or false", "null": "null"}

# A mapping is described by its first few keys, but for the rare ones. Two models have more telling keys further on.
_KEYS_NAMED = 3
_RARE_KEYS = ("says", "before", "after", "title", "note", "symbol", "from", "from_area")
_TELLING_KEYS = {"Term": ["points", "by_count", "by_number"], "Effect": ["if", "give", "may_enter"]}

# What messages call the models whose class name is no plain noun.
_MODEL_TITLES = {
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
_KEYED_BY_NUMBERS = ("ratings", "by_number")


def subject(path: Path) -> str:
    """What a message calls the value at a path."""
    if not path:
        return "a ruleset"
    parent, key = path[:-1], path[-1]
    if isinstance(key, str) or parent[-1] in _KEYED_BY_NUMBERS:
        return f"'{clip(key)}'"
    return f"item {key + 1} of {subject(parent)}"


def describe(form: Schema) -> str:
    """What a form asks for, to follow "must be"."""
    if words := allowed_words(form):
        return either(words)
    json_type = form.get("type", "")
    if json_type == "integer":
        return f"a whole number from {form['minimum']:,} to {form['maximum']:,}" if "maximum" in form else "a number"
    if json_type == "object":
        return _describe_mapping(form)
    if "pattern" in form:
        return next(text for start, text in _PATTERN_DESCRIPTIONS.items() if form["pattern"].startswith(start))
    if is_set_of_cells(form):
        return "a set of cells"
    return _TYPE_DESCRIPTIONS.get(json_type, "text")


def _describe_mapping(form: Schema) -> str:
    common_keys = [key for key in form.get("properties", ()) if key not in _RARE_KEYS]
    keys = _TELLING_KEYS.get(form.get("title", ""), common_keys)
    if not keys:
        return "a mapping of 'key: value' lines"
    return f"a mapping with keys such as {either(keys[:_KEYS_NAMED], 'and')}"


def wrong_form(data: object, forms: list[Schema], path: Path) -> str:
    """The message for a value that has none of its field's forms."""
    if is_expression(forms):
        forms = of_type(forms, "array")
        wanted = ["an expression", *map(describe, forms)]
    else:
        is_item = isinstance(path[-1], int)  # null is a value only in a list; under a key it removes a rule
        wanted = [describe(form) for form in forms if form["type"] != "null" or is_item]
    message = f"{subject(path)} must be {', or '.join(dict.fromkeys(wanted))}, not {_describe_data(data)}"
    if isinstance(data, dict | list) and yaml_mistakes.is_prose(path):
        message += "; put quotes around a text that starts with a bracket or a dash, or that holds a colon"
    if isinstance(data, str):
        message += _advice_for_text(data, forms)
    return message


def _describe_data(data: object) -> str:
    if data is None:
        return "null"
    if isinstance(data, dict):
        return "a mapping"
    if isinstance(data, list):
        return "a list"
    return f"'{clip(data)}'"


def _advice_for_text(text: str, forms: list[Schema]) -> str:
    """The tail of a message about a text that stands where one of some other forms belongs."""
    words = [word for form in forms for word in allowed_words(form)]
    if close := get_close_matches(clip(text).lower(), words, n=1):
        return f"; did you mean '{close[0]}'?"
    if of_type(forms, "object") and re.match(r"\w+(:\S| +=? *[0-9])", text):
        return "; a key needs a colon and a space after it"
    if forms and forms[0].get("title") == "Term" and re.fullmatch(r"[\w .()*+-]{1,60}", text):
        return f"; did you mean {{points: {text}}}?"
    if of_type(forms, "array") and re.fullmatch(r"[\w ,]{1,60}", text):
        return f"; did you mean [{', '.join(text.replace(',', ' ').split())}]?"
    return ""


def broken_constraint(keyword: str, data: str | int | list[Value], form: Schema, what: str) -> str:
    """The message for a value of the right type that breaks one keyword of its form. `what` names the value."""
    if isinstance(data, str) and keyword == "pattern":
        return _wrong_pattern(data, form, what)
    if keyword in ("minItems", "minLength"):
        return f"{what} cannot be empty"
    if isinstance(data, str | list) and keyword in ("maxItems", "maxLength"):
        unit = "items" if isinstance(data, list) else "characters"
        return f"{what} may have at most {form[keyword]} {unit}, but has {len(data):,}"
    return f"{what} must be {describe(form | {'type': 'integer'})}, not {data}"


def _wrong_pattern(text: str, form: Schema, what: str) -> str:
    is_name = form["pattern"].startswith("^[a-z")
    if is_name and BARE_SIGN.fullmatch(text):
        return f"'{text}' cannot be a name, and YAML misreads a bare ? or +1; use a word, such as extra_die"
    message = f"{what} must be {describe(form)}, not '{clip(text)}'"
    mended = as_name(text) if is_name else f"#{text}"
    if text.isascii() and re.fullmatch(form["pattern"], mended[: limits.RULESET_NAME_LENGTH + 1]):
        message += f"; did you mean '{mended}'?"
    return message


def duplicate_key(key: object, first: Value, second: Value) -> str:
    """The message for two keys of one mapping that mean the same."""
    one, other = first.key_place, second.key_place
    are_in_one_file = one.document is other.document and one.document.text is not None
    lines = f", on line {one.line + 1} and on line {other.line + 1}" if are_in_one_file else ""
    return f"duplicate key: '{clip(key)}' is given twice{lines}; keep one"


def unknown_key(key: str, form: Schema) -> str:
    """The message for a key that a rule does not have."""
    if yaml_mistakes.IN_CURLY_QUOTES.fullmatch(key):
        return yaml_mistakes.CURLY
    if "\N{NO-BREAK SPACE}" in key:
        return "this key has a no-break space, as copied from a web page; use ordinary spaces"
    if re.match(r"\w+:\S", key):
        return f"the colon in '{clip(key)}' needs a space after it"
    message = f"unknown key '{clip(key)}' {_where(form)}"
    homes = list(dict.fromkeys(_where(part) for part in all_parts() if key in part["properties"]))
    if 1 <= len(homes) <= 2 and not very_similar_key(key, form["properties"]):
        return f"{message}; it belongs {either(homes)}, so check its indentation"
    return message + suggest(key, filter(str.isidentifier, form["properties"]))


def very_similar_key(key: str, known: Iterable[str]) -> str | None:
    """The known key of which a key is most likely a misspelling."""
    return next(iter(get_close_matches(key, known, n=1, cutoff=_VERY_SIMILAR)), None)


def _where(form: Schema) -> str:
    """The kind of rule that a form stands for, as in "in an area"."""
    if "definitions" in form:
        return "at the top level"
    title = form["title"]
    article = "an" if title.startswith(("A", "E")) else "a"
    return "in " + _MODEL_TITLES.get(title, f"{article} {title.lower()}")
