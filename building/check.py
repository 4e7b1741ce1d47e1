"""Refuses each form in a compiled module that is not known to mean the same in C as in Python.

`python building/check.py` lists them all, and needs neither Cython nor a compiler.

It takes annotations to be true, which mypy checks. What depends on values cannot be checked: an integer that overflows,
an index or a shift that comes out negative, and a field that is read before it is set. See docs/compiling.md.
"""

import sys
from pathlib import Path

from safe_modules import check_module
from sources import PACKAGE, ROOT, compiled_modules


def refusals(root: Path, package: str) -> list[str]:
    """A line for each refused form in a package, with its file, its line and what to write instead."""
    lines = []
    for module in compiled_modules(root, package):
        path = module.path.relative_to(root).as_posix()
        found = {(getattr(node, "lineno", 1), reason) for node, reason in check_module(module)}
        lines += [f"{path}:{line}: {reason}" for line, reason in sorted(found)]
    return lines


def exit_if_refused(root: Path, package: str) -> None:
    lines = refusals(root, package)
    if lines:
        sys.exit("\n".join([*lines, "These forms could mean something else once compiled. See docs/compiling.md."]))


if __name__ == "__main__":
    exit_if_refused(ROOT, PACKAGE)
