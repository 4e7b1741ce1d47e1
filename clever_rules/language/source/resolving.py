"""Follows a ruleset through the files that it extends and borrows from, and checks each."""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path as FilePath
from typing import NamedTuple

from ...errors import Problem, RulesetError
from .. import limits
from ..bundled import bundled_names, bundled_path
from ..checks.meaning import find_faults
from ..damage import Damage
from ..definition import Definition
from ..faults import Allowance, Fault, Finding, TooLarge, clip, suggest
from ..installed import InstalledRuleset, find_installed, installed_names
from ..model import FORMAT
from .merging import Merger
from .origins import Origins
from .python_data import read_data
from .reading import read_yaml
from .references import unknown_subjects
from .removal import Gone, Removal
from .schema_check import apply_schema
from .shared_entries import written_for_each
from .to_model import build_model
from .values import DAMAGED, Entries, Report, Value, entries_of, value_allowance, without

_YAML_SUFFIXES = (".yaml", ".yml")
_SUFFIXES = (*_YAML_SUFFIXES, ".json")
_NOT_INHERITED = ("name", "title")


class Resolved(NamedTuple):
    """A ruleset, merged with all that it builds on."""

    tree: Value
    damage: Damage
    definition: Definition | None  # None if it has faults
    gone: Gone


class _Home(NamedTuple):
    """Where a ruleset comes from."""

    file: FilePath | None = None  # the paths in it start from this file's folder
    may_refer: bool = True  # whether it may name other rulesets at all
    is_bundled: bool = False


class _Borrowed(NamedTuple):
    """The areas that a file takes from other rulesets, by their new names, and those rulesets."""

    areas: dict[str, Value]
    lenders: list[Resolved]


@cache
def resolve_bundled(name: str) -> Resolved:
    """A ruleset that comes with the library."""
    load = Load()
    return load.require_sound(load.read_file(bundled_path(name), is_bundled=True))


class Load:
    """One load. Its limits hold for all of its files together.

    A method that gives None in place of a ruleset has added the reason to the `report`.
    """

    def __init__(self) -> None:
        self.report = Report()
        self._values = value_allowance()
        self._bytes = Allowance(limits.FILE_BYTES, f"a ruleset's files may have {limits.FILE_BYTES:,} bytes in all")
        # Both go by real paths.
        self._open: dict[str, FilePath] = {}  # the files being read, outermost first, as they were named
        self._finished: dict[str, Resolved | None] = {}
        self._looked_for: list[str] = []
        self._packages: dict[FilePath, str] = {}  # those that were read from, by their folder

    @property
    def files(self) -> list[str]:
        """The real paths of the files read so far, and the paths that `extends` and `from` named, found or not."""
        return [*self._finished, *self._looked_for]

    def require_sound(self, resolved: Resolved | None) -> Resolved:
        """The same ruleset, if the load met no fault. Raises `RulesetError`."""
        if resolved is None or resolved.definition is None:
            raise RulesetError(map(self._with_its_package, self.report.error().problems))
        return resolved

    def _with_its_package(self, problem: Problem) -> Problem:
        for folder, package in self._packages.items():
            if FilePath(problem.file).is_relative_to(folder):
                return replace(problem, message=f"{problem.message} (in the package {package})")
        return problem

    def read_mapping(self, name: str, data: object, *, may_refer: bool) -> Resolved | None:
        """A ruleset from Python data. It can refer to others by name only, or to none."""
        root = read_data(name, data, self.report, self._values)
        return self._resolve(root, _Home(may_refer=may_refer), problems_before=0)

    def read_file(self, path: FilePath, *, is_bundled: bool = False) -> Resolved | None:
        """A ruleset from a file. Raises `Fault` if that cannot be opened."""
        try:
            real_path = os.path.realpath(path)
            if real_path in self._finished:
                return self._finished[real_path]
            self._check_may_open(real_path, path)
            content = self._bytes_of(path)
        except (OSError, ValueError) as error:
            raise Fault(f"'{path}' cannot be read: {_why_unreadable(path, error)}") from None
        is_link = os.path.islink(path) and os.path.isfile(real_path)
        home = _Home(FilePath(real_path) if is_link else path, is_bundled=is_bundled)
        problems_before = self.report.count
        self._open[real_path] = path
        root = read_yaml(str(path), content, self.report, self._values)
        self._finished[real_path] = self._resolve(root, home, problems_before)
        del self._open[real_path]
        return self._finished[real_path]

    def read_installed(self, installed: InstalledRuleset) -> Resolved | None:
        """The ruleset of a package. Raises `Fault` if that cannot be opened."""
        path = installed.ruleset_file()
        self._packages[path.parent] = installed.package
        try:
            return self.read_file(path)
        except Fault as fault:
            raise Fault(f"{fault.message} (in the package {installed.package})") from None

    def _check_may_open(self, real_path: str, path: FilePath) -> None:
        if real_path in self._open:
            start = list(self._open).index(real_path)
            in_cycle = [*self._open.values(), path][start:]
            cycle = " -> ".join(file.name for file in in_cycle)
            raise Fault(f"this makes a cycle, in which a ruleset builds on itself: {cycle}")
        if len(self._open) > limits.EXTENDS_DEPTH:
            raise Fault(f"this goes too deep: rulesets may extend or borrow {limits.EXTENDS_DEPTH} levels deep")
        if len(self._open) + len(self._finished) >= limits.FILES:
            raise Fault(f"a ruleset may be made of at most {limits.FILES} files")

    def _bytes_of(self, path: FilePath) -> bytes:
        with open(path, "rb") as file:
            content = file.read(max(self._bytes.left, 0) + 1)  # one more shows that it is too large
        try:
            self._bytes.spend(len(content))
        except TooLarge as fault:
            raise Fault(f"'{path}' is too large: {fault.message}") from None
        return content

    def _follow(self, reference: Value, home: _Home) -> Resolved | None:
        """The ruleset that `extends` or `from` names."""
        if reference.data is DAMAGED:
            return None
        try:
            return self._read_named(reference.data.strip(), home)
        except Fault as fault:
            self.report.add(reference.place.problem(fault.message))
            return None

    def _read_named(self, name: str, home: _Home) -> Resolved | None:
        if not home.may_refer:
            raise Fault("a saved ruleset is whole, and cannot refer to another")
        if name in bundled_names():
            return resolve_bundled(name)
        if installed := find_installed(name):
            return self.read_installed(installed)
        if home.file is None:
            hint = suggest(name, [*bundled_names(), *installed_names()])
            raise Fault(f"a mapping can build only on a bundled ruleset, and '{clip(name)}' is none{hint}")
        path = home.file.parent / name.replace("\\", "/")
        self._looked_for.append(str(path))
        if not os.path.isfile(path):
            raise no_such_ruleset(name, path)
        if path.suffix.lower() not in _SUFFIXES:
            raise Fault(f"'{clip(name)}' is no ruleset, whose file name ends in .yaml or .yml")
        return self.read_file(path)

    def _resolve(self, root: Value | None, home: _Home, problems_before: int) -> Resolved | None:
        """Merge and check the values of one file. `problems_before` is the report's count before it was read."""
        if root is None or not self._is_ruleset(root):
            return None
        own, invalid_names = apply_schema(root, self.report, is_bundled=home.is_bundled)
        extends = own.data.get("extends")
        is_variant = extends is not None and extends.data is not None
        parent = self._follow(extends, home) if is_variant else None
        own = written_for_each(own, parent.tree if parent else None)
        for invalid_name in invalid_names:
            self.report.add(invalid_name.problem([own, parent.tree] if parent else [own]))
        given = without(own.data, "$schema", "extends")
        borrowed = self._borrow_areas(given, home)
        if is_variant and parent is None:
            return None

        damage = Damage()
        base = None
        if parent:
            base = parent.tree.with_data(without(parent.tree.data, *_NOT_INHERITED))
            given = {key: value for key, value in given.items() if key not in _NOT_INHERITED or value.data is not None}
            given.setdefault("name", Value(_default_name(home, parent), own.place))
            for path in parent.damage.paths:
                damage.add(path)
        given.setdefault("format", Value(FORMAT, own.place))
        merger = Merger(self.report, damage, borrowed.areas)
        tree = merger.merge(base, own.with_data(given))

        removal = Removal(own, merger.removed, parent.gone if parent else {})
        if parent:
            tree = removal.prune_rules(tree, parent.tree)
        removed_here = {thing: place for thing, place in removal.gone.items() if place.document is own.place.document}
        origins = Origins(removal.prune_rulings_and_examples(tree), own, merger.removed | removed_here)

        are_others_sound = all(other.definition for other in (parent, *borrowed.lenders) if other)
        definition = self._check(origins, damage, parent.definition if parent else None, are_others_sound)
        is_sound = are_others_sound and self.report.count == problems_before
        return Resolved(tree, damage, definition if is_sound else None, removal.gone)

    def _is_ruleset(self, root: Value) -> bool:
        """Whether a file holds a mapping in a format that this release reads. If not, that is reported."""
        if root.data is DAMAGED:
            return False
        if not isinstance(root.data, dict):
            self.report.add(root.place.problem("this is no ruleset, which is made of lines such as 'name: my-game'"))
            return False
        version = root.data.get("format")
        if version and re.fullmatch("[1-9][0-9]{0,8}", str(version.data)) and int(version.data) > FORMAT:
            message = f"this ruleset has format {version.data}, and this release reads up to {FORMAT}"
            self.report.add(version.place.problem(f"{message}; upgrade clever-rules"))
            return False
        return True

    def _borrow_areas(self, given: Entries, home: _Home) -> _Borrowed:
        """Fetch each area that has `from`, and leave in `given` only what the file changes in it."""
        borrowed = _Borrowed({}, [])
        areas = dict(entries_of(given.get("areas")))
        if not areas:
            return borrowed
        for name, area in areas.items():
            if not isinstance(area.data, dict):
                continue
            borrows = "from" in area.data or _filled(area, "from_area") is not None
            if borrows and not self._borrow_area(name, area, home, borrowed):
                areas[name] = area.with_data(DAMAGED)
            else:
                areas[name] = area.with_data(without(area.data, "from", "from_area"))
        given["areas"] = given["areas"].with_data(areas)
        return borrowed

    def _borrow_area(self, name: str, area: Value, home: _Home, borrowed: _Borrowed) -> bool:
        """Add one area to `borrowed`. Returns whether it was found."""
        source = _filled(area, "from")
        other_name = _filled(area, "from_area")
        if source is None:
            self.report.add((other_name or area).head.problem("give 'from' the ruleset to borrow the area from"))
            return False
        lender = self._follow(source, home)
        if lender is None:
            return False
        borrowed.lenders.append(lender)
        wanted = other_name.data if other_name else name
        if lender.definition is None or wanted is DAMAGED:
            return False
        offered = lender.tree.data["areas"].data
        if wanted not in offered:
            message = f"{source.data} has no area '{wanted}'{suggest(wanted, offered)}"
            if other_name is None:
                message += " (name it with 'from_area')"
            self.report.add((other_name or source).place.problem(message))
            return False
        borrowed.areas[name] = offered[wanted]
        return True

    def _check(
        self, origins: Origins, damage: Damage, parent: Definition | None, are_others_sound: bool
    ) -> Definition | None:
        """Build the definition of a merged ruleset, as far as its faults allow, and report them."""

        def report(findings: Iterable[Finding]) -> None:
            if not are_others_sound:  # another file that is faulty itself has had its faults reported already
                findings = (finding for finding in findings if origins.is_own(origins.place_of(finding)))
            for problem in origins.problems_at_causes(findings):
                self.report.add(problem)

        try:
            origins.tree.spend_size(value_allowance())
        except TooLarge as fault:
            self.report.add(origins.own.place.problem(fault.message))
            return None
        rules, findings = build_model(origins.tree, damage)
        report(findings)
        if rules is None:
            return None
        definition = Definition(rules, origins.locate, parent)
        report(find_faults(definition, damage))
        if not damage.paths:
            report(unknown_subjects(origins.tree))
        return definition


def no_such_ruleset(name: str, path: FilePath) -> Fault:
    """The fault of a name that is neither bundled nor a file. `path` is where the file would be."""
    files_nearby: list[str] = []
    with suppress(OSError, ValueError):
        files_nearby = sorted(file for file in os.listdir(path.parent) if file.lower().endswith(_YAML_SUFFIXES))
    folder = name[: len(name) - len(path.name)]
    hint = suggest(name, [*bundled_names(), *installed_names(), *(folder + file for file in files_nearby)])
    return Fault(f"'{clip(name)}' is neither a bundled ruleset nor a file{hint}")


def _why_unreadable(path: FilePath, error: OSError | ValueError) -> str:
    if os.path.isdir(path):
        return "it is a folder"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return "it is no path"


def _filled(mapping: Value, key: str) -> Value | None:
    """The value of a key, unless it is missing, null or empty."""
    value: Value | None = mapping.data.get(key)
    return value if value and value.data else None


def _default_name(home: _Home, parent: Resolved) -> str:
    """A variant's name from that of its file, or else from its parent's."""
    stem = home.file.stem if home.file else ""
    letters = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode().lower()
    name = re.sub("[^a-z0-9_]+", "-", letters).strip("-_")
    if name:
        return name[: limits.RULESET_NAME_LENGTH]
    parent_name = parent.tree.data["name"].data if "name" in parent.tree.data else "a"
    suffix = "-variant"
    return f"{parent_name[: limits.RULESET_NAME_LENGTH - len(suffix)]}{suffix}"
