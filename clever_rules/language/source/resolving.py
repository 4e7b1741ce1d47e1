"""Follows a ruleset through the files that it extends and borrows from, and checks each."""

import os
import re
import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path as FilePath
from typing import NamedTuple

from .. import limits
from ..bundled import bundled_names, bundled_path
from ..checks.meaning import find_faults
from ..damage import Damage
from ..definition import Definition
from ..faults import Allowance, Fault, Finding, TooLarge, clip, suggest
from ..model import FORMAT
from .building import build
from .mappings import read_data
from .merging import Merger
from .origins import Origins
from .reading import read_yaml
from .removal import Gone, Removal, unknown_subjects
from .shapes import shape
from .values import DAMAGED, Report, Value, value_allowance

_SUFFIXES = (".yaml", ".yml", ".json")
_NOT_INHERITED = ("name", "title")
_BORROWING = ("from", "from_area")


class Resolved(NamedTuple):
    """A merged ruleset. It has a definition only if it is free of faults."""

    tree: Value
    damage: Damage
    definition: Definition | None
    gone: Gone


class Home(NamedTuple):
    """Where a ruleset comes from: its `file`, beside which its paths lie, and whether it may name others at all."""

    file: FilePath | None = None
    may_refer: bool = True
    is_bundled: bool = False


@cache
def resolve_bundled(name: str) -> Resolved:
    load = Load()
    return load.sound(load.file(bundled_path(name), is_bundled=True))


class Load:
    """One load. Its limits hold for all of its files together."""

    def __init__(self) -> None:
        self.report = Report()
        self._values = value_allowance()
        self._bytes = Allowance(limits.FILE_BYTES, f"a ruleset's files may have {limits.FILE_BYTES:,} bytes in all")
        self._chain: list[tuple[str, FilePath]] = []  # the files being read, by their real path and as they were named
        self._read: dict[str, Resolved | None] = {}

    @property
    def files(self) -> list[str]:
        """The real paths of the files read so far."""
        return list(self._read)

    def sound(self, resolved: Resolved | None) -> Resolved:
        """The same ruleset, if the load met no fault. Raises `RulesetError`."""
        if resolved is None or resolved.definition is None:
            raise self.report.error()
        return resolved

    def data(self, name: str, data: object, *, may_refer: bool) -> Resolved | None:
        """A ruleset from Python data. It can refer to bundled rulesets only, or to none."""
        root = read_data(name, data, self.report, self._values)
        return self._resolve(root, Home(may_refer=may_refer), 0)

    def file(self, path: FilePath, *, is_bundled: bool = False) -> Resolved | None:
        """A ruleset from a file. Raises `Fault` if that cannot be opened."""
        try:
            real = os.path.realpath(path)
            if real in self._read:
                return self._read[real]
            self._see_that_it_may_follow(real, path)
            with open(path, "rb") as file:
                content = file.read(max(self._bytes.left, 0) + 1)
        except (OSError, ValueError) as error:
            reason = "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", None) or "it is no path"
            raise Fault(f"'{path}' cannot be read: {reason.lower()}") from None
        try:
            self._bytes.spend(len(content))
        except TooLarge as fault:
            raise Fault(f"'{path}' is too large: {fault.message}") from None
        before = self.report.count
        self._chain.append((real, path))
        root = read_yaml(str(path), content, self.report, self._values)
        home = Home(FilePath(real) if os.path.islink(path) and os.path.isfile(real) else path, True, is_bundled)
        self._read[real] = self._resolve(root, home, before)
        self._chain.pop()
        return self._read[real]

    def _see_that_it_may_follow(self, real: str, path: FilePath) -> None:
        reals = [step for step, _ in self._chain]
        if real in reals:
            cycle = " -> ".join(step.name for _, step in [*self._chain[reals.index(real) :], (real, path)])
            raise Fault(f"this makes a cycle, in which a ruleset builds on itself: {cycle}")
        if len(self._chain) > limits.EXTENDS_DEPTH:
            raise Fault(f"this goes too deep: rulesets may extend or borrow {limits.EXTENDS_DEPTH} levels deep")
        if len(self._chain) + len(self._read) >= limits.FILES:
            raise Fault(f"a ruleset may be made of at most {limits.FILES} files")

    def _follow(self, reference: Value, home: Home) -> Resolved | None:
        """The ruleset that `extends` or `from` names."""
        if reference.data is DAMAGED:
            return None
        name = reference.data.strip()
        try:
            if not home.may_refer:
                raise Fault("a saved ruleset is whole, and cannot refer to another")
            if name in bundled_names():
                return resolve_bundled(name)
            if home.file is None:
                hint = suggest(name, bundled_names())
                raise Fault(f"a mapping can build only on a bundled ruleset, and '{clip(name)}' is none{hint}")
            path = home.file.parent / name.replace("\\", "/")
            if not os.path.isfile(path):
                raise missing(name, path)
            if path.suffix.lower() not in _SUFFIXES:
                raise Fault(f"'{clip(name)}' is no ruleset, whose file name ends in .yaml or .yml")
            return self.file(path)
        except Fault as fault:
            self.report.add(reference.place.problem(fault.message))
            return None

    def _resolve(self, root: Value | None, home: Home, before: int) -> Resolved | None:
        """`before` is the count of problems before this ruleset was read."""
        if root is None or not self._is_ruleset(root):
            return None
        own, misnomers = shape(root, self.report, is_bundled=home.is_bundled)
        given, damage = dict(own.data), Damage()
        given.pop("$schema", None)
        extends = given.pop("extends", None)
        parent = self._follow(extends, home) if extends and extends.data is not None else None
        for misnomer in misnomers:
            self.report.add(misnomer.problem([own, parent.tree] if parent else [own]))
        lenders, borrowed = self._borrow(given, home)
        if extends and extends.data is not None and parent is None:
            return None
        base = None
        if parent:
            base = parent.tree.holding({k: v for k, v in parent.tree.data.items() if k not in _NOT_INHERITED})
            given = {k: v for k, v in given.items() if k not in _NOT_INHERITED or v.data is not None}
            given.setdefault("name", Value(_default_name(home, parent), own.place))
            for path in parent.damage.paths:
                damage.add(path)
        given.setdefault("format", Value(FORMAT, own.place))
        merger = Merger(self.report, damage, borrowed)
        tree = merger.merge(base, own.holding(given))
        removal = Removal(own, merger.removed, parent.gone if parent else {})
        tree = removal.rules(tree, parent.tree) if parent else tree
        causes = {thing: place for thing, place in removal.gone.items() if place.document is own.place.document}
        origins = Origins(removal.remarks(tree), own, merger.removed | causes)
        are_others_sound = all(other.definition for other in (parent, *lenders) if other)
        definition = self._check(origins, damage, parent.definition if parent else None, are_others_sound)
        is_sound = are_others_sound and self.report.count == before
        return Resolved(tree, damage, definition if is_sound else None, removal.gone)

    def _is_ruleset(self, root: Value) -> bool:
        if not isinstance(root.data, dict):
            if root.data is not DAMAGED:
                self.report.add(
                    root.place.problem("this is no ruleset, which is made of lines such as 'name: my-game'")
                )
            return False
        version = root.data.get("format")
        if version and re.fullmatch("[1-9][0-9]{0,8}", str(version.data)) and int(version.data) > FORMAT:
            message = f"this ruleset has format {version.data}, and this release reads up to {FORMAT}"
            self.report.add(version.place.problem(f"{message}; upgrade clever-rules"))
            return False
        return True

    def _borrow(self, given: dict[str, Value], home: Home) -> tuple[list[Resolved], dict[str, Value]]:
        """Fetch each area that has `from`, and leave in `given` only what the file changes in it."""
        lenders: list[Resolved] = []
        borrowed: dict[str, Value] = {}
        if "areas" not in given or not isinstance(given["areas"].data, dict):
            return lenders, borrowed
        areas = dict(given["areas"].data)
        for name, area in areas.items():
            if not isinstance(area.data, dict):
                continue
            source, other = (value if (value := area.data.get(key)) and value.data else None for key in _BORROWING)
            areas[name] = area.holding({key: value for key, value in area.data.items() if key not in _BORROWING})
            if source is None:
                if other or "from" in area.data:
                    self.report.add((other or area).head.problem("give 'from' the ruleset to borrow the area from"))
                    areas[name] = area.holding(DAMAGED)
                continue
            lender, wanted = self._follow(source, home), other.data if other else name
            lenders += [lender] if lender else []
            if lender is None or lender.definition is None or wanted is DAMAGED:
                areas[name] = area.holding(DAMAGED)
            elif wanted in (offered := lender.tree.data["areas"].data):
                borrowed[name] = offered[wanted]
            else:
                hint = suggest(wanted, offered) + " (name it with 'from_area')" * (other is None)
                self.report.add((other or source).place.problem(f"{source.data} has no area '{wanted}'{hint}"))
                areas[name] = area.holding(DAMAGED)
        given["areas"] = given["areas"].holding(areas)
        return lenders, borrowed

    def _check(
        self, origins: Origins, damage: Damage, parent: Definition | None, are_others_sound: bool
    ) -> Definition | None:
        def tell(finding: Finding) -> None:
            if are_others_sound or origins.is_own(origins.place(finding)):
                self.report.add(origins.blame(finding))

        try:
            origins.tree.weigh(value_allowance())
        except TooLarge as fault:
            self.report.add(origins.own.place.problem(fault.message))
            return None
        rules, findings = build(origins.tree, damage)
        for finding in findings:
            tell(finding)
        if rules is None:
            return None
        definition = Definition(rules, origins.locate, parent)
        for finding in find_faults(definition, damage):
            tell(finding)
        for finding in () if damage.paths else unknown_subjects(origins.tree):
            tell(finding)
        return definition


def missing(name: str, path: FilePath) -> Fault:
    """The fault of a name that is neither bundled nor a file."""
    beside: list[str] = []
    with suppress(OSError, ValueError):
        beside = sorted(file for file in os.listdir(path.parent) if file.lower().endswith(_SUFFIXES[:2]))
    folder = name[: len(name) - len(path.name)]
    hint = suggest(name, [*bundled_names(), *(folder + file for file in beside)])
    return Fault(f"'{clip(name)}' is neither a bundled ruleset nor a file{hint}")


def _default_name(home: Home, parent: Resolved) -> str:
    """A variant's name from that of its file, or else from its parent's."""
    stem = unicodedata.normalize("NFKD", home.file.stem if home.file else "").encode("ascii", "ignore").decode()
    inherited = parent.tree.data["name"].data if "name" in parent.tree.data else "a"
    return re.sub("[^a-z0-9_]+", "-", stem.lower()).strip("-_")[:60] or f"{inherited[:52]}-variant"
