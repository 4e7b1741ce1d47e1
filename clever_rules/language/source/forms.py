"""The published JSON Schema, as the loader reads it.

A *form* is one of the alternatives that the schema allows for a field, such as a whole number or a list of names.
"""

import json
from functools import cache
from typing import Any

from ..bundled import schema_path

Schema = dict[str, Any]

FOR_EDITORS = "for editors"
"""The `$comment` of a form that is only another spelling of its field's true form, such as "3" for 3."""


@cache
def root_form() -> Schema:
    """The form of a whole ruleset."""
    schema: Schema = json.loads(schema_path().read_bytes())
    return schema


def all_parts() -> list[Schema]:
    """The form of a ruleset, and that of each kind of rule."""
    return [root_form(), *root_form()["definitions"].values()]


def field_names() -> set[str]:
    """Every key that some kind of rule has."""
    return {name for part in all_parts() for name in part["properties"]}


def forms_of(schema: Schema) -> list[Schema]:
    """The forms that a field can take."""
    forms = []
    for form in schema.get("anyOf", [schema]):
        if "$ref" in form:
            forms.append(root_form()["definitions"][referenced_name(form)])
        elif form.get("$comment") != FOR_EDITORS:
            forms.append(form)
    return forms


def referenced_name(schema: Schema) -> str:
    """The name of the definition that a `$ref` points to."""
    reference: str = schema["$ref"]
    return reference.removeprefix("#/definitions/")


def of_type(forms: list[Schema], json_type: str) -> list[Schema]:
    """The forms that have one JSON type."""
    return [form for form in forms if form["type"] == json_type]


def allowed_words(form: Schema) -> list[str]:
    """The only words that a form allows. Empty if it is not limited to some."""
    if "enum" in form:
        return [str(word) for word in form["enum"]]
    return [str(form["const"])] if "const" in form else []


def is_set_of_cells(form: Schema) -> bool:
    """Whether a form is a text that names cells."""
    return form.get("$comment") == "cells"


def is_expression(forms: list[Schema]) -> bool:
    """Whether a field takes an expression. No other takes both any text and a truth."""
    return {"type": "boolean"} in forms and {"type": "string"} in forms
