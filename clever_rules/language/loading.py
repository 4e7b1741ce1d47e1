"""Loads a ruleset."""

import copyreg
import json
import os
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ..errors import Problem, RulesetError
from .bundled import bundled_names as bundled_names
from .faults import Fault
from .ruleset import Ruleset, text_of
from .source.resolving import Load, Resolved, missing, resolve_bundled

Source = Ruleset | str | os.PathLike[str] | Mapping[str, Any]

_SAVED = "<saved ruleset>"
_LONGEST_TEXT = 6_500_000  # characters; JSON may need twelve for one of a ruleset's own


def load_ruleset(source: Source) -> Ruleset:
    """The ruleset of a bundled name, a YAML file or a mapping. Raises `RulesetError`, which lists all of its faults.

    A bundled name wins over a file of the same name. A mapping can extend and borrow from bundled rulesets only.
    """
    return _load(source, Load())


def load_with_warnings(source: Source) -> tuple[Ruleset, list[Problem]]:
    """A ruleset, and the places in its files that YAML may have read otherwise than they were meant."""
    load = Load()
    return _load(source, load), list(load.report.warnings)


def _load(source: Source, load: Load) -> Ruleset:
    if isinstance(source, Ruleset):
        return source
    if isinstance(source, str) and source in bundled_names():
        return _bundled(source)
    if isinstance(source, Mapping):
        return _ruleset(load.sound(load.data("<mapping>", source, may_refer=True)))
    if not isinstance(source, str | os.PathLike):
        raise _error("<ruleset>", f"give a bundled name, a path or a mapping, not {type(source).__name__}")
    name = os.fsdecode(source)
    if "\n" in name and not os.path.exists(name):
        raise _error("<ruleset>", "this is a ruleset's text, not a name or a path; save it, and load the file")
    return _from_file(load, name)


def load_with_files(name: str, files: list[str]) -> Ruleset:
    """The ruleset of a file. Each file that is read for it is added to `files`, also if it has faults."""
    load = Load()
    try:
        return _from_file(load, name)
    finally:
        files += load.files


def _from_file(load: Load, name: str) -> Ruleset:
    try:
        if not os.path.exists(name):
            raise missing(name, Path(name))
        return _ruleset(load.sound(load.file(Path(name))))
    except Fault as fault:
        raise _error(name, fault.message) from None


@lru_cache(maxsize=16)
def ruleset_from_text(text: str) -> Ruleset:
    """The ruleset that `text_of` wrote. It is checked like any other, and never leads to another file."""
    if len(text) > _LONGEST_TEXT:
        raise _error(_SAVED, f"this ruleset is too large: it may have {_LONGEST_TEXT:,} characters")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise _error(_SAVED, "this is not the JSON text of a ruleset, or it is cut off") from None
    load = Load()
    return _ruleset(load.sound(load.data(_SAVED, data, may_refer=False)))


copyreg.pickle(Ruleset, lambda ruleset: (ruleset_from_text, (text_of(ruleset),)))


@cache
def _bundled(name: str) -> Ruleset:
    return _ruleset(resolve_bundled(name))


def _ruleset(resolved: Resolved) -> Ruleset:
    assert resolved.definition
    return Ruleset(resolved.definition)


def _error(file: str, message: str) -> RulesetError:
    return RulesetError([Problem(file, 1, 1, message)])
