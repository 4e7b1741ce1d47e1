"""Lets pickles of earlier releases find the classes that have moved since.

A pickle names each class by its module. To move or rename a class that one of `tests/samples/pickles-*` names, add
it to `MOVED`. If its old module still exists, keep the old name there instead. If its attributes change, give it a
`__setstate__` that takes the old ones.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "clever_rules.table.keeping.Keeper": "clever_rules.table.autosave.Keeper",
    "clever_rules.language.layout_index.Index": "clever_rules.layout.index.Index",
}
"""The full name that a class has now, by the one that it had."""


def _classes_once_in(module_name: str) -> dict[str, str]:
    """The full name that each class has now, by the name that it had within a module."""
    classes = {}
    for old, new in MOVED.items():
        old_module, _, old_name = old.rpartition(".")
        if old_module == module_name:
            classes[old_name] = new
    return classes


class _OldModules:
    """An import hook that makes up a module which is gone, with just the classes that have moved out of it."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if not _classes_once_in(name):
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python, which makes an empty one."""

    def exec_module(self, module: ModuleType) -> None:
        for old_name, new in _classes_once_in(module.__name__).items():
            new_module, _, new_name = new.rpartition(".")
            setattr(module, old_name, getattr(import_module(new_module), new_name))


sys.meta_path.append(_OldModules())  # last, so that it is only asked for a module that has no file
