"""Makes the rulesets of a sweep: one figure, set to each of several values."""

import json
import re
from copy import deepcopy
from typing import Any

import yaml

from ..errors import RulesetError, SetupError
from ..language.faults import suggest
from ..language.loading import load_ruleset
from ..language.ruleset import Ruleset, data_of
from .measures import rules_of

MOST_VALUES = 20
_EXAMPLE = "turn.rolls=2,3,4 or turn.rolls=2..4"
_RANGE = re.compile(r"(-?\d{1,9}) *\.\. *(-?\d{1,9})")
_WHOLE_NUMBER = re.compile(r"[-+]?\d{1,18}")
_SINGLE_DOT = re.compile(r"(?<!\.)\.(?!\.)")  # two dots belong to a range of cells
_CONSTANTS = {"true": True, "false": False, "null": None}
_LONGEST_NAME = 50  # letters of a ruleset's name that stand before the number of the value


def read_sweep(text: str) -> tuple[str, list[Any]]:
    """The figure and the values of `FIGURE=A,B,C`. A value is YAML, or a range such as `2..5`. Raises `SetupError`."""
    figure, _, values_text = text.partition("=")
    values: list[Any] = []
    for part in _split_at_commas(values_text):
        if not part:
            raise SetupError(
                f"a sweep is a figure and its values, as in {_EXAMPLE}, but a value is missing in {text!r}"
            )
        ends = _RANGE.fullmatch(part)
        if ends:
            first, last = map(int, ends.groups())
            step = 1 if first <= last else -1
            values += range(first, last + step, step)[: MOST_VALUES + 1]  # enough for `sweep` to refuse a long range
        else:
            values.append(_read_value(part))
    return figure.strip(), values


def _split_at_commas(text: str) -> list[str]:
    """Split only outside brackets, so that a value can be a list or an expression."""
    parts = [""]
    depth = 0
    for letter in text:
        if letter in "([{":
            depth += 1
        elif letter in ")]}":
            depth -= 1
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def _read_value(text: str) -> Any:
    """A whole number, a constant, YAML in brackets or quotes, or else the text as it stands."""
    if _WHOLE_NUMBER.fullmatch(text):
        return int(text)
    if not text.startswith(("[", "{", "'", '"')):
        return _CONSTANTS.get(text, text)
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError):
        raise SetupError(f"the value {text} is not YAML; see that its brackets and quotes are closed") from None


def label_of(value: Any) -> str:
    """A value as reports and messages show it."""
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, default=str)


def with_value(ruleset: Ruleset, figure: str, value: Any, number: int) -> Ruleset:
    """The ruleset with a value in the place of a figure, and with the value's `number` in its name.

    None removes the figure, as in a variant. Raises `SetupError`.
    """
    rules = rules_of(ruleset)
    data = data_of(rules)
    with_defaults = rules.model_dump(by_alias=True)
    keys = _keys_to(figure, with_defaults)
    *parent_keys, last_key = keys
    parent = _container_at(parent_keys, data, with_defaults)
    if value is None and isinstance(parent, dict):
        parent.pop(last_key, None)
    else:
        parent[last_key] = value
    if keys != ["name"]:
        data["name"] = f"{ruleset.name[:_LONGEST_NAME]}-v{number}"
    try:
        return load_ruleset(data)
    except RulesetError as error:
        raise SetupError(f"{figure} cannot be {label_of(value)}: {error.problems[0].message}") from None


def _container_at(keys: list[Any], data: Any, with_defaults: Any) -> Any:
    """The list or mapping of `data` that some keys lead to. One that is left out, for its default, is put in."""
    for key in keys:
        with_defaults = with_defaults[key]
        if isinstance(data, dict) and key not in data:
            data[key] = deepcopy(with_defaults) if isinstance(with_defaults, list) else {}
        data = data[key]
    return data


def _keys_to(figure: str, data: Any) -> list[Any]:
    """The keys and indexes that lead to a figure, in whose path the items of a list count from 1."""
    if not isinstance(figure, str) or not figure:
        raise SetupError(f"a sweep needs a figure, as in {_EXAMPLE}")
    keys = []
    parts = _SINGLE_DOT.split(figure)
    for depth, part in enumerate(parts):
        key = _key_in(data, part, where=".".join(parts[:depth]) or "the ruleset")
        keys.append(key)
        data = data[key]
    return keys


def _key_in(data: Any, part: str, where: str) -> Any:
    """The key or index that one part of a path names. `where` is what an error calls the data."""
    if isinstance(data, dict):
        keys_by_text = {str(key): key for key in data}
        if part not in keys_by_text:
            raise SetupError(f"{where} has no {part!r}{suggest(part, keys_by_text)}")
        return keys_by_text[part]
    if isinstance(data, list):
        if part not in map(str, range(1, len(data) + 1)):
            raise SetupError(f"{where} is a list, whose items go by 1 to {len(data)}, not by {part!r}")
        return int(part) - 1
    raise SetupError(f"{where} is {label_of(data)}, which has no part {part!r}")
