"""Chooses between the compiled modules and their plain sources, before any of them is imported.

A build leaves a stamp of the sources that it was made from. If one has been edited since, or `CLEVER_RULES_ENGINE` is
`interpreted`, all of them run as plain Python.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, SOURCE_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from zlib import crc32

STAMP = f"_built{EXTENSION_SUFFIXES[0]}.txt"
_FOLDER = os.path.dirname(os.path.abspath(__file__))


def _read(name: str) -> bytes:
    try:
        with open(os.path.join(_FOLDER, name), "rb") as file:
            return file.read()
    except OSError:
        return b""


def stamp_of(sources: list[str]) -> str:
    return "".join(f"{name} {crc32(_read(name))}\n" for name in sources)


class _SourcesOnly:
    @staticmethod
    def find_spec(name: str, path: list[str] | None, target: object = None) -> ModuleSpec | None:
        if path and name.startswith(f"{__package__}."):
            return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)
        return None


def _choose() -> bool:
    wanted, built = os.environ.get("CLEVER_RULES_ENGINE", ""), _read(STAMP).decode().splitlines()
    now = stamp_of([line.split()[0] for line in built]).splitlines()
    if built and built == now and wanted != "interpreted":
        return True
    edited = ", ".join(line.split()[0] for line in now if line not in built)
    why = f"it was built before {edited} changed" if edited else "it was not built"
    if wanted == "compiled":
        raise ImportError(f"CLEVER_RULES_ENGINE demands the compiled engine, but {why}; install the package again")
    if edited and wanted != "interpreted" and sys.stderr:
        print(f"clever-rules: the compiled engine is left aside, since {why}. Install it again.", file=sys.stderr)
    sys.meta_path.insert(0, _SourcesOnly)  # type: ignore[arg-type]
    return False


IS_COMPILED = "BUILDING" not in globals() and _choose()
