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
from .installed import InstalledRuleset, find_installed
from .ruleset import Ruleset, text_of
from .source.resolving import Load, Resolved, no_such_ruleset, resolve_bundled

Source = Ruleset | str | os.PathLike[str] | Mapping[str, Any]

_SAVED = "<saved ruleset>"
_LONGEST_TEXT = 6_500_000  # characters; JSON may need twelve for one of a ruleset's own


def load_ruleset(source: Source) -> Ruleset:
    """The ruleset of a name, a YAML file or a mapping. Raises `RulesetError`, which lists all of its faults.

    A name is bundled or comes from an installed package, and wins over a file of the same name. A mapping can extend
    and borrow by name only.
    """
    if isinstance(source, Ruleset):
        return source
    if installed := _find_installed(source):
        return _installed(installed)
    return _load(source, Load())


def load_with_warnings(source: Source) -> tuple[Ruleset, list[Problem]]:
    """A ruleset, and the places in its files that YAML may have read otherwise than they were meant."""
    load = Load()
    installed = _find_installed(source)
    ruleset = _from_package(load, installed) if installed else _load(source, load)
    return ruleset, list(load.report.warnings)


def _find_installed(source: Source) -> InstalledRuleset | None:
    if not isinstance(source, str):
        return None
    try:
        return find_installed(source)
    except Fault as fault:
        raise _error(source, fault.message) from None


@cache
def _installed(installed: InstalledRuleset) -> Ruleset:
    return _from_package(Load(), installed)


def _from_package(load: Load, installed: InstalledRuleset) -> Ruleset:
    try:
        return _ruleset(load.require_sound(load.read_installed(installed)))
    except Fault as fault:
        raise _error(installed.name, fault.message) from None


def _load(source: Source, load: Load) -> Ruleset:
    if isinstance(source, Ruleset):
        return source
    if isinstance(source, str) and source in bundled_names():
        return _bundled(source)
    if isinstance(source, Mapping):
        return _ruleset(load.require_sound(load.read_mapping("<mapping>", source, may_refer=True)))
    if not isinstance(source, str | os.PathLike):
        raise _error("<ruleset>", f"give a bundled name, a path or a mapping, not {type(source).__name__}")
    name = os.fsdecode(source)
    if "\n" in name and not os.path.exists(name):
        raise _error("<ruleset>", "this is a ruleset's text, not a name or a path; save it, and load the file")
    return _from_file(load, name)


def load_with_files(name: str, files: list[str]) -> Ruleset:
    """The ruleset of a file. Each file that is read or looked for is added to `files`, also if it has faults."""
    load = Load()
    try:
        return _from_file(load, name)
    finally:
        files += load.files


def _from_file(load: Load, name: str) -> Ruleset:
    try:
        if not os.path.exists(name):
            raise no_such_ruleset(name, Path(name))
        return _ruleset(load.require_sound(load.read_file(Path(name))))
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
    return _ruleset(load.require_sound(load.read_mapping(_SAVED, data, may_refer=False)))


# A pickle holds a ruleset's text, and names `ruleset_from_text` in this module to read it.
copyreg.pickle(Ruleset, lambda ruleset: (ruleset_from_text, (text_of(ruleset),)))


@cache
def _bundled(name: str) -> Ruleset:
    return _ruleset(resolve_bundled(name))


def _ruleset(resolved: Resolved) -> Ruleset:
    assert resolved.definition
    return Ruleset(resolved.definition)


def _error(file: str, message: str) -> RulesetError:
    """The error of a fault that has no place within its file."""
    return RulesetError([Problem(file, 1, 1, message)])
