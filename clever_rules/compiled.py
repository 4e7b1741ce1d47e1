"""Chooses between the compiled modules and their plain sources, before any of them is imported.

A build leaves a stamp, with a line for each of its sources and extensions. If a source has been edited since, or an
extension is gone, or `CLEVER_RULES_ENGINE` is `interpreted`, all modules run as plain Python.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, SOURCE_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from zlib import crc32

STAMP = f"_built{EXTENSION_SUFFIXES[0]}.txt"

_FOLDER = os.path.dirname(os.path.abspath(__file__))
_MOST_NAMED = 5  # files in one message


def _read(name: str) -> bytes:
    try:
        with open(os.path.join(_FOLDER, name), "rb") as file:
            return file.read()
    except OSError:
        return b""


def _is_extension(name: str) -> bool:
    return name.endswith(EXTENSION_SUFFIXES[0])


def _stamp_line(name: str) -> str:
    """A source has its checksum. An extension has none, since tools that package a wheel may rewrite it."""
    return name if _is_extension(name) else f"{name} {crc32(_read(name))}"


def stamp_of(names: list[str]) -> str:
    """The stamp for some files, which are named by their paths from this folder."""
    return "".join(f"{_stamp_line(name)}\n" for name in names)


def _why_stale(stamp: list[str]) -> str | None:
    """Why the build that left the lines of a stamp cannot be used, or None if it can."""
    edited = []
    missing = []
    for line in stamp:
        name = line.partition(" ")[0]
        if _stamp_line(name) != line:
            edited.append(name.removeprefix("../"))
        elif _is_extension(name) and not os.path.exists(os.path.join(_FOLDER, name)):
            missing.append(name)
    if edited:
        return f"it was built before {_listed(edited)} changed"
    if missing:
        return f"it lacks {_listed(missing)}"
    return None


def _listed(names: list[str]) -> str:
    text = ", ".join(names[:_MOST_NAMED])
    if len(names) > _MOST_NAMED:
        text += f" and {len(names) - _MOST_NAMED} more"
    return text


class _SourcesOnly:
    """Finds the package's modules among its `.py` files, where Python would prefer an extension."""

    @staticmethod
    def find_spec(name: str, path: list[str] | None, target: object = None) -> ModuleSpec | None:
        if path and name.startswith(f"{__package__}."):
            return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)
        return None


def _choose_engine() -> bool:
    """Returns whether the compiled modules will run."""
    wanted = os.environ.get("CLEVER_RULES_ENGINE", "")
    if wanted not in ("", "compiled", "interpreted"):
        raise ImportError(f"CLEVER_RULES_ENGINE is either compiled or interpreted, not {wanted!r}")
    if wanted != "interpreted":
        stamp = _read(STAMP).decode().splitlines()
        why = _why_stale(stamp) if stamp else "it was not built"
        if why is None:
            return True
        if wanted == "compiled":
            raise ImportError(f"CLEVER_RULES_ENGINE demands the compiled engine, but {why}; install the package again")
        if stamp and sys.stderr:
            print(f"clever-rules: the compiled engine is left aside, since {why}. Install it again.", file=sys.stderr)
    sys.meta_path.insert(0, _SourcesOnly)  # type: ignore[arg-type]
    return False


IS_COMPILED = "BUILDING" not in globals() and _choose_engine()  # the build runs this file for `stamp_of` alone
