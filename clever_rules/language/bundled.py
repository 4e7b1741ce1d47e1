"""Finds the rulesets and the schema that come with the library."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


@cache
def _folder(name: str) -> Path:
    """In a checkout the folder lies beside the package, and in a wheel inside it."""
    inside = _PACKAGE / "data" / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


@cache
def _names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _folder("rulesets").glob("*.yaml")))


def bundled_names() -> list[str]:
    """The names of the bundled rulesets, in alphabetical order."""
    return list(_names())


def bundled_path(name: str) -> Path:
    """The file of a bundled ruleset."""
    return _folder("rulesets") / f"{name}.yaml"


def default_name() -> str:
    """The bundled ruleset that is played when none is named."""
    return (_folder("rulesets") / "default.txt").read_text(encoding="utf-8").strip()


def schema_path() -> Path:
    """The JSON Schema of rulesets, as an absolute path."""
    return _folder("schemas") / "ruleset.schema.json"
