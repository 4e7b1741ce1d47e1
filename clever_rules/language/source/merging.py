"""Lays a file's values over those that it extends or borrows."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any

from .. import limits
from ..damage import Damage
from ..faults import Fault, Path, clip, suggest
from ..grid import GEOMETRY, Grid, cell_allowance
from ..model import Area, Group
from .ordering import holds_steps, in_order, with_steps
from .shapes import same_key
from .values import DAMAGED, Place, Report, Value

Entries = dict[Any, Value]

# The kind of a rule is its path without the names: areas.blue.rewards.c1 is of the kind "areas rewards".
_SHORT_FORMS = {
    "areas rewards": "give",
    "areas groups": "cells",
    "areas require": "then",
    "areas ways require": "then",
    "ends": "if",
    "words": "means",
}
_DISPLACES: dict[str, dict[str, tuple[str, ...]]] = {
    "areas score": {
        "points": ("by_count", "counts", "by_number"),
        "by_count": ("points", "by_number"),
        "by_number": ("points", "by_count", "counts"),
    },
    "areas groups": {"cells": ("letter",), "letter": ("cells",)},
    "areas effects": {"give": ("may_enter",), "may_enter": ("give",)},
    "areas ways": {"write": ("mark", "over"), "mark": ("write",)},
    "actions": {
        "spaces": ("per_turn", "per_round"),
        "per_turn": ("spaces", "per_round", "last_space"),
        "per_round": ("spaces", "per_turn", "last_space"),
    },
    "bonuses": {
        "enters": ("one_of", "scores"),
        "one_of": ("enters", "scores", "number"),
        "scores": ("enters", "one_of", "number", "optional", "first"),
    },
}
_ROUNDS = {"count": ("by_players",), "by_players": ("count",)}
_WORDING = ("says", "title", "note", "color", "symbol")
_OF_TEXTS = ("words", "ends", "groups", "partners", "require", "tie_breaks")  # where `says` could be a name
_BY_CELLS = ("start", "rewards")


def _kind(path: Path) -> str:
    return " ".join(map(str, path[::2])) if len(path) % 2 == 0 else ""


class Merger:
    """Merges one file. `borrowed` holds the areas that it takes from elsewhere, and `removed` gathers its nulls."""

    def __init__(self, report: Report, damage: Damage, borrowed: Mapping[str, Value]) -> None:
        self.report, self.damage, self.borrowed = report, damage, borrowed
        self.removed: dict[Path, Place] = {}
        self._allowance, self._room = cell_allowance(), limits.CELLS

    def merge(self, old: Value | None, new: Value, path: Path = ()) -> Value:
        kind = _kind(path)
        if kind == "areas":
            return self._area(self.borrowed.get(str(path[1]), old), new, path)
        if kind in _SHORT_FORMS and old:
            return self._either_form(old, new, path, _SHORT_FORMS[kind])
        if isinstance(new.data, list):
            return new.holding([self.merge(None, item, (*path, index)) for index, item in enumerate(new.data)])
        if not isinstance(new.data, dict) or (len(path) == 3 and path[::2] == ("examples", "position")):
            return new
        if path == ("turn",):
            return self._turn(_entries_of(old), new)
        entries = self._entries(_entries_of(old), new.data, path)
        return new.holding(in_order(entries, path, self.report) if holds_steps(path) else entries)

    def _turn(self, old: Entries, new: Value) -> Value:
        """Steps over a short form change the steps that it stands for."""
        short = self._entries(old, {key: value for key, value in new.data.items() if key != "steps"}, ("turn",))
        if "steps" not in new.data:
            return new.holding(short)
        if "steps" not in short and "rolls" in short:
            short = {"steps": with_steps(new, short)}
        return new.holding(self._entries(short, {"steps": new.data["steps"]}, ("turn",)))

    def _entries(self, old: Entries, new: Entries, path: Path) -> Entries:
        merged = dict(old)
        if (
            "says" in old
            and isinstance(old["says"].data, str)
            and path[-1] not in _OF_TEXTS
            and set(new) - set(_WORDING)
        ):
            del merged["says"]  # it spoke of the rule as it was
        for key, displaced in (_ROUNDS if path == ("rounds",) else _DISPLACES.get(_kind(path), {})).items():
            if key in new and new[key].data not in (None, DAMAGED):
                merged = {name: value for name, value in merged.items() if name in new or name not in displaced}
        for key, value in new.items():
            if value.data is DAMAGED:
                self.damage.add((*path, key))
            elif value.data is not None:
                merged[key] = self.merge(old.get(key), value, (*path, key))
            elif key in old:
                merged.pop(key, None)
                self.removed[(*path, key)] = value.key or value.place
            elif not self.damage.covers((*path, key)):
                hint = suggest(str(key), map(str, old))
                message = f"null removes a rule, but there is no '{clip(key)}' here to remove{hint}"
                self.report.add((value.key or value.place).problem(message, path))
        return merged

    def _either_form(self, old: Value, new: Value, path: Path, main: str) -> Value:
        """A short form stands for a mapping with only the key `main`. A short requirement is the whole of it."""
        if not isinstance(new.data, dict) and (main == "then" or not isinstance(old.data, dict)):
            return new
        before, after = (value.data if isinstance(value.data, dict) else {main: value} for value in (old, new))
        merged = self._entries(before, after, path)
        return merged[main].under(new.key) if list(merged) == [main] else new.holding(merged)

    def _area(self, old: Value | None, new: Value, path: Path) -> Value:
        """Sets of cells come last, since the merged area says which of them are the same."""
        before = _entries_of(old)
        by_cells = [key for key in _BY_CELLS if key in new.data and isinstance(new.data[key].data, dict)]
        merged = self._entries(before, {key: value for key, value in new.data.items() if key not in by_cells}, path)
        identity = self._identity(str(path[1]), merged) if by_cells else str
        for key in by_cells:
            inherited, given = _entries_of(before.get(key)), new.data[key]
            respelled = self._respelled(inherited, given.data, identity, (*path, key))
            merged[key] = given.holding(self._entries(inherited, respelled, (*path, key)))
        return new.holding(merged)

    def _respelled(self, old: Entries, new: Entries, identity: Callable[[str], Hashable], path: Path) -> Entries:
        """New entries, each under the inherited spelling of its cells if there is one."""
        spellings = {identity(key): key for key in old}
        entries: Entries = {}
        for key, value in new.items():
            spelling = key if key in old else spellings.setdefault(identity(key), key)
            if spelling in entries:
                message = f"{same_key(key, entries[spelling], value)}, as a set of cells is one key in any spelling"
                self.report.add((value.key or value.place).problem(message, path))
            else:
                entries[spelling] = value
        return entries

    def _identity(self, name: str, area: Entries) -> Callable[[str], Hashable]:
        """What tells one set of cells from another: its cells, or its words where it is faulty."""
        fields = {key: area[key].plain() for key in GEOMETRY if key in area}
        groups = fields.get("groups", {})
        fields["groups"] = {key: Group.model_construct(**g) if isinstance(g, dict) else g for key, g in groups.items()}
        grid = Grid(name, Area.model_construct(**fields), self._allowance.spend)
        self._room -= grid.rows * grid.columns
        is_usable = self._room >= 0  # a sheet that is too large is refused later

        def identity(text: str) -> Hashable:
            with suppress(Fault):
                if is_usable and self._allowance.left > 0:
                    return frozenset(grid.select(text))
            return frozenset(text.replace(",", " ").split())

        return identity


def _entries_of(value: Value | None) -> Entries:
    return value.data if value and isinstance(value.data, dict) else {}
