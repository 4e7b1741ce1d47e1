"""Holds one file's values against the JSON Schema, and gives each scalar the type that its field asks for.

Where a field has several forms, the value's own kind picks one, and jsonschema then checks it against that form alone.
So `on` is a name where a name belongs, "3" is a number where a number belongs, and every fault has one clear cause.
"""

import re
from typing import Any

from ...errors import Problem
from .. import limits
from ..faults import LONGEST_COMPARED, Fault, Path, clip
from . import schema_messages as messages
from . import shared_entries, yaml_mistakes
from .forms import Schema, allowed_words, forms_of, is_expression, is_set_of_cells, of_type, root_form
from .invalid_names import InvalidName, as_name, kind_named_at
from .schema_messages import subject
from .values import DAMAGED, Entries, Place, Report, Value

_NULLS = ("", "~", "null", "Null", "NULL")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,30})(?:\.00?)?")
_LONGEST_NUMBER_IN_POSITION = 9  # characters

# The schema's keywords that are about a value itself, and not about its parts.
_CONSTRAINTS = ("enum", "const", "minimum", "maximum", "pattern", "minLength", "maxLength", "minItems", "maxItems")


def apply_schema(root: Value, report: Report, *, is_bundled: bool = False) -> tuple[Value, list[InvalidName]]:
    """A file's values with their types, and `DAMAGED` in place of each faulty one; and its invalid names, which are
    yet to be reported.

    The test suite validates the bundled files, which spares their users the time to import jsonschema.
    """
    checker = _SchemaChecker(report, is_bundled)
    typed = checker.read(root, root_form(), (), is_patch=False)
    return typed, list(checker.invalid_names.values())


class _SchemaChecker:
    """Checks one file. `is_patch` says that a value changes an inherited or borrowed one, so that null removes."""

    def __init__(self, report: Report, is_bundled: bool) -> None:
        self.report = report
        self.is_bundled = is_bundled
        self.validators: dict[int, Any] = {}  # by the id of their form
        self.passed: set[tuple[int, object]] = set()  # the ids of forms, each with a value that fits it
        self.invalid_names: dict[Problem, InvalidName] = {}  # one for each place, however many aliases repeat it

    def refuse(self, place: Place, path: Path, message: str) -> None:
        self.report.add(place.problem(message, path))

    def read(self, value: Value, schema: Schema, path: Path, is_patch: bool) -> Value:
        """Any value with its type. A fault in it is reported."""
        forms = forms_of(schema)
        data = DAMAGED
        try:
            if isinstance(value.data, dict):
                data = self.read_mapping(value, forms, path, is_patch)
            elif isinstance(value.data, list):
                data = self.read_list(value.data, forms, path)
            elif value.data is not DAMAGED:
                data = self.read_scalar(value, forms, path)
        except Fault as fault:
            self.refuse(value.head, path, fault.message)
        return value.with_data(data)

    def check_constraints(self, data: Any, form: Schema, what: str) -> None:
        """Have jsonschema check what a form asks of the value itself, and not of its parts. Raises `Fault`."""
        cache_key = id(form), len(data) if isinstance(data, list) else data
        if self.is_bundled or cache_key in self.passed:
            return
        if id(form) not in self.validators:
            from jsonschema import Draft7Validator

            self.validators[id(form)] = Draft7Validator({key: form[key] for key in _CONSTRAINTS if key in form})
        error = next(self.validators[id(form)].iter_errors(data), None)
        if error is not None:
            raise Fault(messages.broken_constraint(error.validator, data, form, what))
        self.passed.add(cache_key)

    # Scalars

    def read_scalar(self, value: Value, forms: list[Schema], path: Path) -> Any:
        data = value.data
        if value.is_bare and data == "" and value.key:
            self.refuse_empty_value(value.key, path)
            return DAMAGED
        if data is None or _is_bare_null(value):
            if path and {"type": "null"} in forms:
                return None
            raise Fault(messages.wrong_form(None, forms, path))
        if value.is_bare and yaml_mistakes.IN_CURLY_QUOTES.fullmatch(data):
            raise Fault(yaml_mistakes.CURLY)
        if yaml_mistakes.is_prose(path) and (cut := yaml_mistakes.text_cut_by_comment(value)):
            self.report.warn(cut.place.problem(cut.message))
        if isinstance(data, bool):
            return _read_truth(data, forms, path)
        return self.read_text_or_number(value, forms, path)

    def read_text_or_number(self, value: Value, forms: list[Schema], path: Path) -> Any:
        """A scalar in the first of some forms that it has. A number goes before all others."""
        text = " ".join(str(value.data).split())
        in_expression = is_expression(forms)
        is_item_of_to = path[-2:-1] == ("to",)
        if in_expression and is_item_of_to and re.fullmatch(r"\+[0-9]+", text):
            number = text.removeprefix("+")
            raise Fault(f"YAML reads a bare {text} as the number {number}; write number + {number}, or {number}")
        for form in sorted(forms, key=lambda form: form["type"] != "integer"):
            typed = _in_form(form, text, value.data, in_expression)
            if typed is None:
                continue
            if _breaks_pattern(text, form) and (kind := kind_named_at(path)):
                may_be_list = bool(of_type(forms, "array"))
                self.invalid_names[value.head.problem("", path)] = InvalidName(
                    value.head, path, text, kind, may_be_list
                )
                return DAMAGED
            self.check_constraints(typed, form, subject(path))
            return typed
        raise Fault(messages.wrong_form(value.data, forms, path))

    def refuse_empty_value(self, key: Place, path: Path) -> None:
        """A key with nothing after it is not taken for null, since it would remove rules unnoticed."""
        if cause := yaml_mistakes.value_taken_for_comment(key, path):
            self.refuse(cause.place, path, cause.message)
        else:
            advice = "give it one, delete the line, or write null to remove a rule"
            self.refuse(key, path, f"{subject(path)} has no value; {advice}")

    # Lists and mappings

    def read_list(self, items: list[Value], forms: list[Schema], path: Path) -> Any:
        list_forms = of_type(forms, "array")
        if not list_forms:
            raise Fault(messages.wrong_form(items, forms, path))
        is_table_by_rows = bool(items) and isinstance(items[0].data, list)
        form = list_forms[-1] if is_table_by_rows else list_forms[0]  # the schema lists that form last
        self.check_constraints(items, form, subject(path))
        typed = [self.read(item, form["items"], (*path, index), is_patch=False) for index, item in enumerate(items)]
        return DAMAGED if any(item.data is DAMAGED for item in typed) else typed

    def read_mapping(self, value: Value, forms: list[Schema], path: Path, is_patch: bool) -> Any:
        mapping_forms = of_type(forms, "object")
        if not mapping_forms:
            raise Fault(messages.wrong_form(value.data, forms, path))
        form = mapping_forms[0]
        if "properties" in form:
            inheriting_key = "from" if form.get("title") == "Area" else "extends"
            return self.read_fields(value.data, form, path, is_patch or inheriting_key in value.data)
        if "propertyNames" in form:
            return self.read_named_entries(value.data, form, path, is_patch)
        return self.read_position(value).data

    def read_fields(self, given: Entries, form: Schema, path: Path, is_patch: bool) -> Entries:
        """A mapping whose keys the schema fixes."""
        known = form["properties"]
        fields: Entries = {}
        for key, item in given.items():
            if key not in known:
                self.refuse(item.key_place, path, messages.unknown_key(key, form))
                unused = [other for other in known if other not in given]
                meant = messages.very_similar_key(as_name(key[:LONGEST_COMPARED]), unused)
                if meant is None:
                    fields[key] = item.with_data(DAMAGED)
                    continue
                key = meant  # going on as if it were spelled right keeps one slip from causing many faults
            typed = self.read(item, known[key], (*path, key), is_patch)
            defaults_to_null = "default" in known[key] and known[key]["default"] is None
            only_repeats_default = typed.data is None and defaults_to_null and not is_patch
            if not only_repeats_default:
                fields[key] = typed
        return fields

    def read_named_entries(self, given: Entries, form: Schema, path: Path, is_patch: bool) -> Entries:
        """A mapping whose keys the author chooses: names, numbers or sets of cells."""
        (key_form,) = forms_of(form["propertyNames"])
        entries: Entries = {}
        for text, item in given.items():
            try:
                key = self.read_key(" ".join(text.split()), key_form, path)
            except Fault as fault:
                self.refuse(item.key_place, path, fault.message)
                key = as_name(text)  # go on under the name that was likely meant, if there is one
                takes_names = "maxLength" in key_form
                is_name = key[:1].isalpha() and len(key) <= limits.NAME_LENGTH
                if not (takes_names and is_name) or key in entries:
                    continue
            if key in entries:
                self.refuse(item.key_place, path, messages.duplicate_key(key, entries[key], item))
            else:
                entries[key] = self.read(item, form["additionalProperties"], (*path, key), is_patch)
        return entries

    def read_key(self, text: str, form: Schema, path: Path) -> str | int:
        what = f"each key of {subject(path)}"
        if yaml_mistakes.IN_CURLY_QUOTES.fullmatch(text):
            raise Fault(yaml_mistakes.CURLY)
        if len(path) == 1 and path[0] in shared_entries.SECTIONS:
            if text == shared_entries.EVERY.get(str(path[0])):
                return text
            if "," in text:
                names = shared_entries.names_in_key(text)
                return ", ".join(str(self.read_key(name, form, path)) for name in dict.fromkeys(names))
        key: str | int | None = text
        if "maximum" in form:
            key = _whole_number(text)
        elif is_set_of_cells(form):
            key = text.lower()
        if key is None:
            raise Fault(f"{what} must be a whole number, not '{clip(text)}'")
        self.check_constraints(key, form, what)
        return key

    def read_position(self, value: Value) -> Value:
        """A position or a part of one. It has no schema: the engine checks it when it is used."""
        data = value.data
        if isinstance(data, dict):
            return value.with_data({key: self.read_position(item) for key, item in data.items()})
        if isinstance(data, list):
            return value.with_data([self.read_position(item) for item in data])
        if data is DAMAGED or _is_bare_null(value):
            return value.with_data(None)
        if not isinstance(data, str):
            return value
        if value.is_bare and data.lower() in ("true", "false"):
            return value.with_data(data.lower() == "true")
        try:
            number = _whole_number(data) if len(data) <= _LONGEST_NUMBER_IN_POSITION else None
        except Fault as fault:
            self.refuse(value.place, (), fault.message)
            return value.with_data(None)
        return value.with_data(data if number is None else number)


def _is_bare_null(value: Value) -> bool:
    return value.is_bare and value.data in _NULLS


def _read_truth(truth: bool, forms: list[Schema], path: Path) -> bool | str:
    """True or False from Python data. In an expression it becomes the word."""
    if {"type": "boolean"} not in forms:
        raise Fault(f"{messages.wrong_form(truth, forms, path)}; YAML readers take unquoted on, no and yes for that")
    return str(truth).lower() if is_expression(forms) else truth


def _whole_number(text: str) -> int | None:
    """The whole number that a text spells, if it does. Raises `Fault` for one that YAML readers disagree on."""
    found = _WHOLE_NUMBER.fullmatch(text)
    if not found:
        return None
    number = int(found.group(1))
    if re.match(r"[-+]?0[0-9]", text):
        raise Fault(f"YAML reads a number with a leading zero, such as {text}, as octal; write {number}")
    return number


def _in_form(form: Schema, text: str, data: object, in_expression: bool) -> Any:
    """A scalar in one form, or None if it does not have that form. `text` is the data on one line."""
    if form["type"] == "integer":
        return _whole_number(text)
    if form["type"] == "boolean":
        return _TRUTHS.get(text.lower())
    if form["type"] != "string":
        return None
    if words := allowed_words(form):
        return text if text in words else None
    if is_set_of_cells(form):
        return text.lower()
    return text if in_expression or "pattern" in form else str(data)


def _breaks_pattern(text: str, form: Schema) -> bool:
    """Whether a text does not fit a form's pattern. A bare sign has a message of its own."""
    if "pattern" not in form:
        return False
    return not (re.search(form["pattern"], text) or messages.BARE_SIGN.fullmatch(text))
