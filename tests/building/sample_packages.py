"""Small packages for the build to read."""

import shutil
from textwrap import dedent

from sources import ROOT

MARK = "# cython: language_level=3"
PRELUDE = f"""{MARK}
from dataclasses import dataclass, field
from typing import Any, ClassVar
from .arrays import Floats, Ints
class Box:
    count: int
    share: float
    slots: Ints
    floats: Floats
    parts: tuple["Box", ...]
def grow(box: Box) -> int:
    box.count += 1
    box.slots[0] = 1
    box.parts = ()
    return 1
"""


def write_package(root, **modules):
    """The package `sample`, with the engine's arrays, bits and primitives beside the given modules."""
    folder = root / "sample"
    folder.mkdir()
    (folder / "__init__.py").touch()
    for name in ("arrays", "bits", "primitives"):
        shutil.copy(ROOT / "clever_rules" / "engine" / f"{name}.py", folder)
    for name, text in modules.items():
        (folder / f"{name}.py").write_text(dedent(text), encoding="utf-8")
    return folder
