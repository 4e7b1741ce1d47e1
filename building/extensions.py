"""Compiles the marked modules: `python building/extensions.py WORK` leaves the extensions in `WORK/built`."""

import os
import runpy
import sys
from pathlib import Path

from Cython.Build import cythonize
from declarations import Declarations
from setuptools import Extension, setup
from sources import compiled_modules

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
    for module, path in zip(modules, paths, strict=True):
        declarations = Declarations(module)
        write_if_changed(work / path, declarations.source)
        write_if_changed(work / path.with_suffix(".pxd"), declarations.header)
        for folder in path.parents[:-1]:
            write_if_changed(work / folder / "__init__.py", "")
    os.chdir(work)
    extensions = [Extension(SHARED, [f"{SHARED.replace('.', '/')}.c"], extra_compile_args=_flags("-O1"))]
    for module, path in zip(modules, paths, strict=True):
        level = "-O3" if "boundscheck=False" in module.text.partition("\n")[0] else "-O2"  # its loops can be vectorized
        extensions.append(Extension(module.name, [path.as_posix()], extra_compile_args=_flags(level)))
    translated = cythonize(extensions, compiler_directives=DIRECTIVES, shared_utility_qualified_name=SHARED, quiet=True)
    steps = ["--quiet", "build_ext", "--build-lib=built", "--build-temp=objects", f"--parallel={os.cpu_count() or 1}"]
    setup(name=PACKAGE, packages=[], ext_modules=translated, script_args=steps)
    stamps = runpy.run_path(str(ROOT / PACKAGE / "compiled.py"), {"BUILDING": True})
    sources = [path.relative_to(PACKAGE).as_posix() for path in sorted({*paths, *_inlined(modules)})]
    Path("built", PACKAGE, stamps["STAMP"]).write_text(stamps["stamp_of"](sources), encoding="utf-8")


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
