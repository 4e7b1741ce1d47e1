"""Compiles the marked modules: `python building/extensions.py WORK` leaves the extensions in `WORK/built`."""

import ast
import os
import runpy
import sys
from collections.abc import Iterator
from contextlib import chdir
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

from check import exit_if_refused
from declarations import Declarations
from safe_modules import is_known_to_c
from sources import PACKAGE, ROOT, Module, compiled_modules

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # types come from `scopes.py` alone
    "infer_types": False,
    "auto_pickle": False,
    "binding": False,
    "boundscheck": True,
    "cdivision": False,  # so division rounds as in Python, and raises for zero
    "freethreading_compatible": False,  # borrowed items and unlocked fields need the GIL
    "initializedcheck": False,  # each array starts as None instead
    "wraparound": False,
}
_BUILDING = Path(__file__).resolve().parent


def build(root: Path, package: str, work: Path) -> None:
    """Leave a package's extensions in `work/built`. Exits if a module holds a form that is not known to be safe."""
    exit_if_refused(root, package)
    modules = compiled_modules(root, package)
    _write_if_changed(work / "primitives.h", (_BUILDING / "primitives.h").read_text(encoding="utf-8"))
    for module in modules:
        _write_for_cython(module, work)
    largest_first = sorted(modules, key=lambda module: len(module.text), reverse=True)  # to keep all cores busy
    extensions = [_extension(module) for module in largest_first if not module.is_inline]
    shared = f"{package}._arrays"  # Cython's own code for typed arrays, which would otherwise be in every extension
    extensions.append(Extension(shared, [f"{package}/_arrays.c"], extra_compile_args=_compiler_flags("-O1")))
    with chdir(work):
        translated = cythonize(
            extensions, compiler_directives=DIRECTIVES, shared_utility_qualified_name=shared, quiet=True
        )
        options = ["--build-lib=built", "--build-temp=objects", f"--parallel={os.cpu_count() or 1}"]
        setup(name=package, packages=[], ext_modules=translated, script_args=["--quiet", "build_ext", *options])


def _write_for_cython(module: Module, work: Path) -> None:
    path = module.path.relative_to(module.root)
    declarations = Declarations(module)
    _write_if_changed(work / path.with_suffix(".pxd"), declarations.pxd)
    if not module.is_inline:
        _write_if_changed(work / path, declarations.source)
    for folder in path.parents[:-1]:
        _write_if_changed(work / folder / "__init__.py", "")


def _write_if_changed(path: Path, text: str) -> None:
    """An unchanged file keeps its date, so that a second build in the same folder skips it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def _extension(module: Module) -> Extension:
    is_hot = ".machine." in module.name or module.has_kernels
    source = module.path.relative_to(module.root).as_posix()
    flags = _compiler_flags("-O3" if is_hot else "-O2")
    return Extension(module.name, [source], include_dirs=["."], extra_compile_args=flags)


def _compiler_flags(optimization: str) -> list[str]:
    if sys.platform == "win32":
        return []
    flags = [optimization, "-g0", "-ffp-contract=off"]  # no fused multiply-add, so floats round alike everywhere
    if sys.platform == "linux":
        flags.append("-fno-plt")
    return flags


def stamped_files(root: Path, package: str) -> list[str]:
    """What a build is made from, and what it makes, as paths from the package's folder."""
    modules = compiled_modules(root, package)
    sources = set(modules)
    for module in modules:
        for name in module.bindings:
            sources.update(_built_in_from(module, name))
    paths = [module.path for module in sources]
    paths += [*(root / "building").glob("*.py"), *(root / "building").glob("*.h")]
    paths += [module.path.with_suffix(EXTENSION_SUFFIXES[0]) for module in modules if not module.is_inline]
    paths.append(root / package / f"_arrays{EXTENSION_SUFFIXES[0]}")
    return sorted(Path(os.path.relpath(path, root / package)).as_posix() for path in paths)


def _built_in_from(module: Module, name: str) -> Iterator[Module]:
    """The modules that decide what a name stands for, if that is built into an extension."""
    found = module.find(name)
    if found is None or not (is_known_to_c(module, name) or found.module.name.endswith(".arrays")):
        return
    yield from (found.module, *found.route)
    if isinstance(found.node, ast.Assign | ast.AnnAssign) and found.node.value:
        for part in ast.walk(found.node.value):
            if isinstance(part, ast.Name):
                yield from _built_in_from(found.module, part.id)


def write_stamp(root: Path, package: str, work: Path) -> None:
    """Note beside the extensions what they were made from, in the form that the package's `compiled.py` reads."""
    loader = runpy.run_path(str(root / package / "compiled.py"), {"BUILDING": True})
    stamp = loader["stamp_of"](stamped_files(root, package))
    (work / "built" / package / loader["STAMP"]).write_text(stamp, encoding="utf-8")


if __name__ == "__main__":
    work_folder = Path(sys.argv[1]).resolve()
    build(ROOT, PACKAGE, work_folder)
    write_stamp(ROOT, PACKAGE, work_folder)
