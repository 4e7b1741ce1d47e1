"""Loads a ruleset."""

import json
import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from ..errors import Problem
from .definition import Definition
from .model import Rules
from .ruleset import Ruleset

Source = Ruleset | str | os.PathLike[str] | Mapping[str, Any]
_FOLDER = Path(__file__).parents[2] / "rulesets"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


def _merge(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {k: _merge(old.get(k), new[k]) if k in new else old[k] for k in old | new if new.get(k, 0) is not None}


def _build(data: dict[str, Any]) -> Ruleset:
    parent = None
    if "extends" in data:
        parent = load_ruleset(data.pop("extends"))
        data = _merge(yaml.safe_load(parent._text), data)
    rules = Rules.model_validate(data)
    locate = lambda path, message, offset: Problem(rules.name, 1, 1, f"{path}: {message}")
    return Ruleset(Definition(rules, locate, parent and parent._definition))


@lru_cache(maxsize=16)
def _bundled(name: str) -> Ruleset:
    return _build(yaml.safe_load((_FOLDER / f"{name}.yaml").read_text()))


def load_ruleset(source: Source) -> Ruleset:
    if isinstance(source, Ruleset):
        return source
    if isinstance(source, Mapping):
        return _build(dict(source))
    if source in bundled_names():
        return _bundled(source)
    return _build(yaml.safe_load(Path(source).read_text()))


@lru_cache(maxsize=16)
def ruleset_from_text(text: str) -> Ruleset:
    return _build(json.loads(text))
