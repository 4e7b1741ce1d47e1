"""Finds the rulesets that installed packages offer by name. A package's files are read, and none of its code is run."""

import os
import re
import sys
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from . import limits
from .bundled import bundled_names
from .faults import Fault, clip

GROUP = "clever_rules.rulesets"
"""The group of entry points. `my-variant = "my_package"` offers that package's `my-variant.yaml`."""

_NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{limits.RULESET_NAME_LENGTH - 1}}}")


class InstalledRuleset(NamedTuple):
    """A ruleset that a package offers with an entry point."""

    name: str
    package: str  # as pip calls it
    module: str  # the importable package whose folder holds the files

    def ruleset_file(self) -> Path:
        """Raises `Fault` if there is none."""
        file_name = f"{self.name}.yaml"
        offers = f"the package {self.package} offers '{self.name}'"
        folders = _folders_of(self.module)
        if not folders:
            raise Fault(f"{offers} from '{clip(self.module)}', which is no installed folder of modules")
        for folder in folders:
            if os.path.isfile(folder / file_name):
                return folder / file_name
        raise Fault(f"{offers}, but {folders[0]} holds no {file_name}; a build has to include that file")

    def expert_file(self) -> Path | None:
        """The bot beside the ruleset, if there is one. Raises `Fault` if there is no ruleset."""
        path = self.ruleset_file().with_suffix(".bot")
        return path if os.path.exists(path) else None


class _Found(NamedTuple):
    by_name: dict[str, list[InstalledRuleset]]
    complaints: list[str]


def installed_names() -> list[str]:
    """The names that packages offer, in alphabetical order. Some may fail to load."""
    return sorted(_found().by_name)


def find_installed(name: str) -> InstalledRuleset | None:
    """The ruleset that a package offers by a name, if any does. Raises `Fault` if several do."""
    if not _NAME.fullmatch(name) or name in bundled_names():  # so a path or a bundled name starts no search
        return None
    found = _found().by_name.get(name)
    if found is None:
        return None
    if len(found) > 1:
        packages = " and ".join(sorted(installed.package for installed in found))
        raise Fault(f"the packages {packages} each offer a ruleset '{name}'; uninstall all but one")
    return found[0]


def is_ruleset_name(name: str) -> bool:
    """Whether a text names a bundled ruleset or that of a package, and so is no path."""
    return name in bundled_names() or (bool(_NAME.fullmatch(name)) and name in _found().by_name)


def complaints() -> list[str]:
    """A sentence about each entry point that is left aside."""
    return list(_found().complaints)


def _found() -> _Found:
    """Installing a package changes a folder of `sys.path`, and so a running program finds it too."""
    return _search(tuple((folder, _time_of_change(folder)) for folder in sys.path))


def _time_of_change(folder: str) -> int | None:
    try:
        return os.stat(folder or ".").st_mtime_ns
    except (OSError, TypeError, ValueError):
        return None


@lru_cache(maxsize=1)
def _search(_state_of_folders: object) -> _Found:
    from importlib.metadata import distributions  # it is slow to import, and most programs never need it

    found = _Found({}, [])
    packages_seen = set()
    for distribution in distributions():  # one by one, since `entry_points()` fails as a whole at one damaged file
        package = str(getattr(distribution, "_path", "(unknown)"))
        try:
            if GROUP not in (distribution.read_text("entry_points.txt") or ""):
                continue
            package = distribution.metadata["Name"] or package
            entry_points = distribution.entry_points.select(group=GROUP)
        except Exception as error:  # each release of Python has other errors for a damaged file
            found.complaints.append(f"the entry points of the package {package} cannot be read: {error}")
            continue
        same_for_all_spellings = re.sub("[-_.]+", "-", package).lower()
        if same_for_all_spellings not in packages_seen:  # as in an import, the first on `sys.path` hides the others
            packages_seen.add(same_for_all_spellings)
            for entry_point in entry_points:
                _add(found, InstalledRuleset(entry_point.name, package, entry_point.value))
    return found


def _add(found: _Found, installed: InstalledRuleset) -> None:
    offers = f"the package {installed.package} offers '{clip(installed.name)}'"
    if installed.name in bundled_names():
        found.complaints.append(f"{offers}, which is left aside, since a bundled ruleset has that name")
    elif not _NAME.fullmatch(installed.name):
        form = f"up to {limits.RULESET_NAME_LENGTH} small letters, digits, '-' and '_'"
        found.complaints.append(f"{offers}, which is left aside, since a ruleset's name is made of {form}")
    else:
        found.by_name.setdefault(installed.name, []).append(installed)


def _folders_of(module: str) -> list[Path]:
    """Where a package such as `games.house` has its files. Only a namespace package has several folders."""
    parts = module.split(".")
    if not all(part.isidentifier() for part in parts):
        return []
    try:
        spec = find_spec(parts[0])  # with a dot in the name, it would import the outer package
    except (ImportError, ValueError):
        return []
    if spec is None:
        return []
    folders = [Path(folder, *parts[1:]) for folder in spec.submodule_search_locations or ()]
    return [folder for folder in folders if os.path.isdir(folder)]
