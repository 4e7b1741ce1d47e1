"""Compiles the marked modules: `python building/extensions.py WORK` leaves the extensions in `WORK/built`."""

import os
import sys
from graphlib import TopologicalSorter
from pathlib import Path

from Cython.Build import cythonize
from declarations import Declarations, header_of
from setuptools import Extension, setup
from sources import STAMPS, Module, compiled_modules

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = "clever_rules"
SHARED = f"{PACKAGE}._arrays"  # Cython's own code for typed arrays, which would otherwise be in every extension

# Division rounds as in Python, and every index is checked. That an object is there and of its type, mypy checks.
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "auto_pickle": False,
    "binding": False,
    "boundscheck": True,
    "cdivision": False,
    "initializedcheck": False,
    "wraparound": False,
}
_CALLS = ["-fno-plt"] if sys.platform == "linux" else []


def write_if_changed(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def build(work: Path) -> None:
    modules = compiled_modules(ROOT, PACKAGE)
    paths = [module.path.relative_to(ROOT) for module in modules]
    write_if_changed(work / "primitives.h", (ROOT / "building" / "primitives.h").read_text(encoding="utf-8"))
    extensions = []
    for name in dict.fromkeys(module.extension for module in modules):
        parts = [Declarations(module) for module in _in_order(modules) if module.extension == name]
        path = Path(*name.split(".")).with_suffix(".py")
        write_if_changed(work / path, "".join(part.source for part in parts))
        write_if_changed(work / path.with_suffix(".pxd"), header_of(parts))
        for folder in path.parents[:-1]:
            write_if_changed(work / folder / "__init__.py", "")
        is_hot = len(parts) > 1 or "boundscheck=False" in parts[0].source.partition("\n")[0]
        flags = _flags("-O3" if is_hot else "-O2")
        extensions.append(Extension(name, [path.as_posix()], include_dirs=["."], extra_compile_args=flags))
    extensions.sort(key=lambda extension: -(work / extension.sources[0]).stat().st_size)  # the slowest starts first
    extensions.append(Extension(SHARED, [f"{SHARED.replace('.', '/')}.c"], extra_compile_args=_flags("-O1")))
    os.chdir(work)
    translated = cythonize(extensions, compiler_directives=DIRECTIVES, shared_utility_qualified_name=SHARED, quiet=True)
    steps = ["--quiet", "build_ext", "--build-lib=built", "--build-temp=objects", f"--parallel={os.cpu_count() or 1}"]
    setup(name=PACKAGE, packages=[], ext_modules=translated, script_args=steps)
    sources = [path.relative_to(PACKAGE).as_posix() for path in sorted({*paths, *_inlined(modules)})]
    Path("built", PACKAGE, STAMPS["STAMP"]).write_text(STAMPS["stamp_of"](sources), encoding="utf-8")


def _in_order(modules: list[Module]) -> list[Module]:
    """Each after those that it imports from."""
    needs = {module: [home for home, _ in module.names.values() if home is not module] for module in modules}
    return [module for module in TopologicalSorter(needs).static_order() if module in needs]


def _flags(level: str) -> list[str]:
    """Floats round alike on every processor, since no multiplication is fused with an addition."""
    return [] if sys.platform == "win32" else [level, "-g0", "-ffp-contract=off", *_CALLS]


def _inlined(modules: list) -> set[Path]:
    """The files whose constants are built into the extensions."""
    homes = {
        home for module in modules for name, (home, _) in module.names.items() if module.constant(name) is not None
    }
    return {home.path.relative_to(ROOT) for home in homes}


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve())
