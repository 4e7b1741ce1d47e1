"""The published JSON Schema, as the loader reads it."""

import json
from functools import cache
from typing import Any

from ..bundled import schema_path

Schema = dict[str, Any]

FOR_EDITORS = "for editors"
"""The `$comment` of a form that is only another spelling of its field's true form, such as "3" for 3."""


@cache
def root_form() -> Schema:
    schema: Schema = json.loads(schema_path().read_bytes())
    return schema


def all_parts() -> list[Schema]:
    """The form of a ruleset, and that of each kind of rule."""
    return [root_form(), *root_form()["definitions"].values()]


def field_names() -> set[str]:
    return {name for part in all_parts() for name in part["properties"]}


def forms_of(schema: Schema) -> list[Schema]:
    """The forms that a field can take."""
    forms = [form for form in schema.get("anyOf", [schema]) if form.get("$comment") != FOR_EDITORS]
    return [root_form()["definitions"][form["$ref"].rpartition("/")[2]] if "$ref" in form else form for form in forms]
