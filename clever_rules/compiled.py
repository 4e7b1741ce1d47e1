"""Chooses between the compiled modules and their plain sources, before any of them is imported.

A build leaves a stamp of the sources that it was made from. If one has been edited since, or `CLEVER_RULES_ENGINE` is
`interpreted`, all of them run as plain Python.
"""

import os
import sys
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES, SOURCE_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from zlib import crc32

STAMP = f"_built{EXTENSION_SUFFIXES[0]}.txt"
JOINED = "clever_rules.engine.machine._joined"
"""The modules of that folder are compiled as one, so that the C compiler can inline their calls of each other."""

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


class _Joined:
    """Gives each of the joined modules the names of their one extension."""

    def __init__(self, names: list[str]) -> None:
        self.names = names

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.names else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        joined = vars(import_module(JOINED))
        vars(module).update({name: joined[name] for name in joined if not name.startswith("__")})


def _choose() -> bool:
    wanted, built = os.environ.get("CLEVER_RULES_ENGINE", ""), _read(STAMP).decode().splitlines()
    if wanted not in ("", "compiled", "interpreted"):
        raise ImportError(f"CLEVER_RULES_ENGINE is either compiled or interpreted, not {wanted!r}")
    now = stamp_of([line.split()[0] for line in built]).splitlines()
    if built and built == now and wanted != "interpreted":
        modules = [f"{__package__}.{line.split('.')[0].replace('/', '.')}" for line in built]
        folder = JOINED.rpartition(".")[0]
        sys.meta_path.insert(
            0, _Joined([name for name in modules if name.startswith(folder) and name != f"{folder}.codes"])
        )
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
