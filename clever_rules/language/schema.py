"""Generates the JSON Schema from the models: `python -m clever_rules.language.schema` writes it to `schemas/`.

A variant may leave out any field and set any rule to `null`, so the definitions allow both. What a whole game must
have stands in a second, small schema that applies where there is no `extends`.
"""

import json
import re

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from ..files import write_whole
from .bundled import bundled_names, schema_path
from .model import Rules
from .source import shared_entries
from .source.forms import FOR_EDITORS, Schema, referenced_name

_NULL = {"type": "null"}
_ANNOTATIONS = ("description", "default")
_DEMANDS = ("required", "minProperties", "maxProperties")
_FREE_TEXT = {"type", "minLength", "maxLength"}  # the only keywords of a text that may say anything
_TRUTH_WORDS = ("yes", "no", "on", "off", "true", "false")
_TRUTHS = [spelling for word in _TRUTH_WORDS for spelling in (word, word.title(), word.upper())]
_SCHEMA_KEY = {"type": "string", "description": "Where an editor finds this schema. It has no effect on the game."}


class _Generator(GenerateJsonSchema):
    """Pydantic's generator, with fields in the order of the models and without titles for them."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def sort(self, value: Schema, parent_key: str | None = None) -> Schema:
        return value

    def dict_schema(self, schema: core_schema.DictSchema) -> Schema:
        """Keys go under `propertyNames` and have no type, since YAML readers hand over numbers and truths as keys."""
        keys = dict(self.generate_inner(schema["keys_schema"]))
        if keys.pop("type") == "integer":
            keys["pattern"] = "^-?[0-9]+$"
        values = self.generate_inner(schema["values_schema"])
        if not values:
            return {"type": "object"}
        mapping = {"type": "object", "propertyNames": keys, "additionalProperties": values}
        self.update_with_validations(mapping, schema, self.ValidationsMapping.object)
        return mapping


def ruleset_schema() -> Schema:
    """The published schema."""
    whole = Rules.model_json_schema(schema_generator=_Generator, ref_template="#/definitions/{model}")
    parts = dict(sorted(whole.pop("$defs").items()))
    demands = _demands(whole, parts)
    areas = demands["properties"]["areas"]
    # A borrowed area, like a variant, needs no key of its own.
    areas["additionalProperties"] = {"if": {"required": ["from"]}, "else": areas["additionalProperties"]}
    whole["properties"]["$schema"] = _SCHEMA_KEY
    schema: Schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **_partial(whole),
        "title": "A clever-rules ruleset",
        "if": {"required": ["extends"], "properties": {"extends": {"type": "string"}}},
        "else": demands,
        "definitions": {name: _partial(part) for name, part in parts.items()},
    }
    for field in (schema["properties"]["extends"], schema["definitions"]["Area"]["properties"]["from"]):
        field["anyOf"].insert(0, {"$comment": FOR_EDITORS, "enum": bundled_names()})
    for section in shared_entries.SECTIONS:
        _allow_shared_entries(schema, section)
    return schema


def _allow_shared_entries(schema: Schema, section: str) -> None:
    """A key of the section may list several names. What each thing needs can then stand in any of its entries."""
    mapping, _ = schema["properties"][section]["anyOf"]
    one_name = mapping["propertyNames"]
    name = one_name["pattern"].strip("^$")
    every = f"{shared_entries.EVERY[section]}|" if section in shared_entries.EVERY else ""
    several = {"$comment": FOR_EDITORS, "pattern": f"^({every}{name}( *, *{name})+)$"}
    mapping["propertyNames"] = {"anyOf": [one_name, several]}
    demands = schema["else"]["properties"].get(section, {})
    if "additionalProperties" in demands:
        demands["if"] = {"propertyNames": one_name}
        demands["then"] = {"additionalProperties": demands.pop("additionalProperties")}


def _partial(schema: Schema) -> Schema:
    """The same schema, with nothing required and with `null` allowed for the value of every key."""
    partial = {key: value for key, value in schema.items() if key not in _DEMANDS}
    if "description" in schema:
        partial["description"] = " ".join(schema["description"].split())
    if "const" in schema:
        partial.pop("enum", None)  # some releases of pydantic give both
    if "properties" in schema:
        partial["properties"] = {key: _removable(field) for key, field in schema["properties"].items()}
    if schema.get("additionalProperties"):
        partial["additionalProperties"] = _removable(schema["additionalProperties"])
    if "items" in schema:
        partial["items"] = _in_any_spelling(_partial(schema["items"]))
    if "anyOf" in schema:
        options = [_partial(option) for option in schema["anyOf"]]
        if {"type": "string"} in options and any(option.get("type") == "integer" for option in options):
            options.append({"type": "boolean"})  # an expression can be a bare true or false
        partial["anyOf"] = options
    return partial


def _removable(schema: Schema) -> Schema:
    """The schema of a key's value in a variant, where it may be partial, or `null` to remove it."""
    partial = _partial(schema)
    notes = {key: partial.pop(key) for key in _ANNOTATIONS if key in partial}
    options = [option for option in partial.get("anyOf", [partial]) if option != _NULL]
    return notes | _in_any_spelling({"anyOf": [*options, _NULL]})


def _in_any_spelling(schema: Schema) -> Schema:
    """The loader reads a scalar as its field asks, so `title: 2024` is text and `rolls: "3"` is a number."""
    options = schema.get("anyOf", [schema])
    spellings = []
    for option in options:
        if spelling := _other_spelling(option, options):
            spellings.append({"$comment": FOR_EDITORS} | spelling)
    return {"anyOf": [*options, *spellings]} if spellings else schema


def _other_spelling(option: Schema, options: list[Schema]) -> Schema | None:
    """What else an editor's YAML reader may make of one of a field's forms, if no other form covers that."""
    json_type = option.get("type")
    takes_any_text = {"type": "string"} in options
    if json_type == "integer" and not takes_any_text:
        number = str(option["const"]) if "const" in option else "[-+]?[0-9]+"
        return {"type": "string", "pattern": f"^{number}$"}
    if json_type == "boolean" and not takes_any_text:
        return {"type": "string", "pattern": f"^({'|'.join(_TRUTHS)})$"}
    if json_type == "string" and "pattern" in option and re.search(option["pattern"], "1"):  # it may be all digits
        return {"type": "integer", "minimum": 0}
    if json_type == "string" and set(option) <= _FREE_TEXT and {"type": "boolean"} not in options:
        return {"type": ["number", "boolean"]}
    return None


def _demands(schema: Schema, parts: dict[str, Schema]) -> Schema:
    """What `_partial` leaves out: the keys that must be there, and how many."""
    if "$ref" in schema:
        return _demands(parts[referenced_name(schema)], parts)
    demands = {key: schema[key] for key in _DEMANDS if key in schema}
    for option in schema.get("anyOf", ()):
        demands |= _demands(option, parts)
    fields = {key: _demands(field, parts) for key, field in schema.get("properties", {}).items()}
    for key in schema.get("required", ()):
        fields[key]["not"] = _NULL
    if any(fields.values()):
        demands["properties"] = {key: field for key, field in fields.items() if field}
    if schema.get("additionalProperties"):
        of_each_value = _demands(schema["additionalProperties"], parts)
        if of_each_value:
            demands["additionalProperties"] = of_each_value
    return demands


if __name__ == "__main__":
    write_whole(schema_path(), json.dumps(ruleset_schema(), indent=2) + "\n")
