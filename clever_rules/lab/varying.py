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


def read_sweep(text: str) -> tuple[str, list[Any]]:
    """The figure and the values of `FIGURE=A,B,C`. A value is YAML, or a range such as `2..5`. Raises `SetupError`."""
    figure, _, listed = text.partition("=")
    values: list[Any] = []
    for part in _split(listed):
        if ends := re.fullmatch(r"(-?\d{1,9}) *\.\. *(-?\d{1,9})", part):
            first, last = map(int, ends.groups())
            step = 1 if first <= last else -1
            values += range(first, last + step, step)[: MOST_VALUES + 1]
        elif part:
            values.append(_value(part))
        else:
            raise SetupError(
                f"a sweep is a figure and its values, as in {_EXAMPLE}, but a value is missing in {text!r}"
            )
    return figure.strip(), values


def _split(text: str) -> list[str]:
    """At the commas outside brackets, so that a value can be a list or an expression."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "([{") - (letter in ")]}")
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def _value(text: str) -> Any:
    if not text.startswith(("[", "{", "'", '"')):
        words = {"true": True, "false": False, "null": None}
        return int(text) if re.fullmatch(r"[-+]?\d{1,18}", text) else words.get(text, text)
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError):
        raise SetupError(f"the value {text} is not YAML; see that its brackets and quotes are closed") from None


def label_of(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def varied(ruleset: Ruleset, figure: str, value: Any, number: int) -> Ruleset:
    """The ruleset with a value in the place of a figure. None removes it, as in a variant. Raises `SetupError`."""
    rules = rules_of(ruleset)
    data = place = data_of(rules)
    *way, last = keys = _keys(rules.model_dump(by_alias=True), figure)
    whole: Any = rules.model_dump(by_alias=True)
    for key in way:
        whole = whole[key]
        if isinstance(place, dict) and key not in place:  # it has its default
            place[key] = deepcopy(whole) if isinstance(whole, list) else {}
        place = place[key]
    if value is None and isinstance(place, dict):
        place.pop(last, None)
    else:
        place[last] = value
    if keys != ["name"]:
        data["name"] = f"{ruleset.name[:50]}-v{number}"
    try:
        return load_ruleset(data)
    except RulesetError as error:
        raise SetupError(f"{figure} cannot be {label_of(value)}: {error.problems[0].message}") from None


def _keys(data: Any, figure: str) -> list[Any]:
    """The keys that lead to a figure. Items of a list count from 1."""
    if not isinstance(figure, str) or not figure:
        raise SetupError(f"a sweep needs a figure, as in {_EXAMPLE}")
    keys: list[Any] = []
    parts = re.split(r"(?<!\.)\.(?!\.)", figure)  # two dots belong to a range of cells
    for depth, part in enumerate(parts):
        where = ".".join(parts[:depth]) or "the ruleset"
        if isinstance(data, dict):
            known = {str(key): key for key in data}
            if part not in known:
                raise SetupError(f"{where} has no {part!r}{suggest(part, known)}")
            keys.append(known[part])
        elif isinstance(data, list):
            if part not in map(str, range(1, len(data) + 1)):
                raise SetupError(f"{where} is a list, whose items go by 1 to {len(data)}, not by {part!r}")
            keys.append(int(part) - 1)
        else:
            raise SetupError(f"{where} is {label_of(data)}, which has no part {part!r}")
        data = data[keys[-1]]
    return keys
