"""Lays a file's values over those that it extends or borrows. Throughout, `old` is inherited and `new` the file's."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress

from .. import limits
from ..damage import Damage
from ..faults import Fault, Path, clip, suggest
from ..grid import GEOMETRY, Grid, cell_allowance
from ..model import Area, Group
from .ordering import holds_cases, holds_steps, in_order, written_out
from .schema_messages import duplicate_key
from .values import DAMAGED, Entries, Place, Report, Value, entries_of, without

# The tables below go by the kind of a rule, which is its path without the names:
# areas.blue.rewards.c1 is of the kind "areas rewards".

# The rules that have a short form, with the key that it stands for.
_SHORT_FORMS = {
    "areas rewards": "give",
    "areas groups": "cells",
    "areas require": "then",
    "areas ways require": "then",
    "ends": "if",
    "words": "means",
}

# The inherited keys that go when a variant gives a key that cannot stand beside them.
_DISPLACES: dict[str, dict[str, tuple[str, ...]]] = {
    "areas score": {
        "points": ("by_count", "counts", "by_number"),
        "by_count": ("points", "by_number"),
        "by_number": ("points", "by_count", "counts"),
    },
    "areas groups": {"cells": ("letter",), "letter": ("cells",)},
    "areas effects": {"give": ("may_enter",), "may_enter": ("give",)},
    "areas ways": {"write": ("mark", "over"), "mark": ("write",)},
    "words": {"means": ("cases", "otherwise"), "cases": ("means",)},
    "sums": {"dice": ("one_of_each",), "one_of_each": ("dice", "plus_one_of")},
    "actions": {
        "spaces": ("per_turn", "per_round"),
        "per_turn": ("spaces", "per_round", "last_space"),
        "per_round": ("spaces", "per_turn", "last_space"),
    },
    "bonuses": {
        "enters": ("one_of", "scores"),
        "one_of": ("enters", "scores", "number", "cells", "next_cell", "ignores"),
        "scores": ("enters", "one_of", "number", "optional", "first", "cells", "next_cell", "ignores"),
    },
}
_DISPLACES_IN_ROUNDS: dict[str, tuple[str, ...]] = {"count": ("by_players",), "by_players": ("count",)}

_COSMETIC_KEYS = ("says", "title", "note", "color", "symbol")
_MAPPINGS_OF_TEXTS = ("words", "ends", "groups", "partners", "require", "tie_breaks")  # where `says` could be a name
_KEYED_BY_CELLS = ("start", "rewards")

_CellsKey = Callable[[str], Hashable]
"""Gives equal results for two texts that name the same cells."""


class Merger:
    """Merges one file. `borrowed` holds the areas that it takes from elsewhere, and `removed` gathers its nulls."""

    def __init__(self, report: Report, damage: Damage, borrowed: Mapping[str, Value]) -> None:
        self.report = report
        self.damage = damage
        self.borrowed = borrowed
        self.removed: dict[Path, Place] = {}
        self._cells_named = cell_allowance()
        self._cells_left = limits.CELLS

    def merge(self, old: Value | None, new: Value, path: Path = ()) -> Value:
        """The merged value at a path. Mappings are merged key by key, and all else is replaced."""
        kind = _kind_of(path)
        if kind == "areas":
            return self._merge_area(self.borrowed.get(str(path[-1]), old), new, path)
        if kind in _SHORT_FORMS and old:
            return self._merge_either_form(old, new, path, _SHORT_FORMS[kind])
        if isinstance(new.data, list):
            return new.with_data([self.merge(None, item, (*path, index)) for index, item in enumerate(new.data)])
        if not isinstance(new.data, dict) or _is_position(path):
            return new
        if path == ("turn",):
            return self._merge_turn(entries_of(old), new)
        entries = self._merge_entries(entries_of(old), new.data, path)
        if holds_steps(path) or holds_cases(path):
            entries = in_order(entries, path, self.report)
        return new.with_data(entries)

    def _merge_turn(self, old: Entries, new: Value) -> Value:
        """Steps over a short form change the steps that it stands for."""
        turn = self._merge_entries(old, without(new.data, "steps"), ("turn",))
        if "steps" not in new.data:
            return new.with_data(turn)
        if "steps" not in turn and "rolls" in turn:
            turn = {"steps": written_out(new, turn)}
        return new.with_data(self._merge_entries(turn, {"steps": new.data["steps"]}, ("turn",)))

    def _merge_entries(self, old: Entries, new: Entries, path: Path) -> Entries:
        merged = without(old, *_outdated_keys(old, new, path))
        for key, value in new.items():
            if value.data is DAMAGED:
                self.damage.add((*path, key))
            elif value.data is not None:
                merged[key] = self.merge(old.get(key), value, (*path, key))
            elif key in old:
                merged.pop(key, None)
                self.removed[(*path, key)] = value.key_place
            elif not self.damage.was_dropped((*path, key)):
                hint = suggest(str(key), map(str, old))
                message = f"null removes a rule, but there is no '{clip(key)}' here to remove{hint}"
                self.report.add(value.key_place.problem(message, path))
        return merged

    def _merge_either_form(self, old: Value, new: Value, path: Path, main_key: str) -> Value:
        """A short form stands for a mapping with only its main key. A short requirement replaces all of a long one."""
        is_old_long = isinstance(old.data, dict)
        is_new_long = isinstance(new.data, dict)
        if not is_new_long and (main_key == "then" or not is_old_long):
            return new
        old_entries = old.data if is_old_long else {main_key: old}
        new_entries = new.data if is_new_long else {main_key: new}
        merged = self._merge_entries(old_entries, new_entries, path)
        if list(merged) == [main_key]:
            return merged[main_key].with_key(new.key)
        return new.with_data(merged)

    def _merge_area(self, old: Value | None, new: Value, path: Path) -> Value:
        """Sets of cells come last, since the merged area says which of them are the same."""
        old_area = entries_of(old)
        by_cells = [key for key in _KEYED_BY_CELLS if key in new.data and isinstance(new.data[key].data, dict)]
        merged = self._merge_entries(old_area, without(new.data, *by_cells), path)
        if not by_cells:
            return new.with_data(merged)
        grid = Grid(str(path[-1]), _unchecked_geometry(merged), self._cells_named.spend)
        self._cells_left -= grid.rows * grid.columns
        cells_key = self._cells_key(grid)
        for key in by_cells:
            inherited = entries_of(old_area.get(key))
            entries = self._one_reward_for_each(grid, new.data[key].data) if key == "rewards" else new.data[key].data
            respelled = self._respelled(inherited, entries, cells_key, (*path, key))
            merged[key] = new.data[key].with_data(self._merge_entries(inherited, respelled, (*path, key)))
        return new.with_data(merged)

    def _respelled(self, old: Entries, new: Entries, cells_key: _CellsKey, path: Path) -> Entries:
        """New entries, each under the inherited spelling of its cells if there is one."""
        spellings = {cells_key(text): text for text in old}
        entries: Entries = {}
        for text, value in new.items():
            spelling = text if text in old else spellings.setdefault(cells_key(text), text)
            if spelling in entries:
                duplicate = duplicate_key(text, entries[spelling], value)
                message = f"{duplicate}, as a set of cells is one key in any spelling"
                self.report.add(value.key_place.problem(message, path))
            else:
                entries[spelling] = value
        return entries

    def _one_reward_for_each(self, grid: Grid, rewards: Entries) -> Entries:
        """Writes out a reward with `each` for each of its parts. A part's own reward in the file wins over that."""
        single: Entries = {}
        for text, reward in rewards.items():
            each = entries_of(reward).get("each")
            if each is None:
                single[text] = reward
                continue
            parts = [text]  # where they are faulty, which is reported later
            if isinstance(each.data, str) and self._can_select_cells():
                with suppress(Fault):
                    parts = grid.texts_of_parts(text, each.data)
            for part in parts:
                single.setdefault(part, reward.with_data(without(reward.data, "each")))
        return single

    def _can_select_cells(self) -> bool:
        """A sheet that is too large is refused later."""
        return self._cells_left >= 0 and self._cells_named.left > 0

    def _cells_key(self, grid: Grid) -> _CellsKey:
        """What tells one set of cells of an area from another: its cells, or its words where it is faulty."""

        def cells_key(text: str) -> Hashable:
            if self._can_select_cells():
                with suppress(Fault):
                    return frozenset(grid.select(text))
            return frozenset(text.replace(",", " ").split())

        return cells_key


def _kind_of(path: Path) -> str:
    """The kind of the named rule at a path. Keys and names take turns in it, so a path of odd length has no kind."""
    if len(path) % 2:
        return ""
    return " ".join(map(str, path[::2]))


def _is_position(path: Path) -> bool:
    """Whether a path leads to an example's position, in which null is a value and removes nothing."""
    match path:
        case ("examples", _, "position"):
            return True
    return False


def _outdated_keys(old: Entries, new: Entries, path: Path) -> list[str]:
    """The inherited keys of a rule that the file's changes to it make wrong."""
    outdated = []
    has_sentence = "says" in old and isinstance(old["says"].data, str) and path[-1] not in _MAPPINGS_OF_TEXTS
    if has_sentence and any(key not in _COSMETIC_KEYS for key in new):
        outdated.append("says")  # it spoke of the rule as it was
    displaces = _DISPLACES_IN_ROUNDS if path == ("rounds",) else _DISPLACES.get(_kind_of(path), {})
    for key, displaced in displaces.items():
        if key in new and new[key].data not in (None, DAMAGED):
            outdated += [other for other in displaced if other not in new]
    return outdated


def _unchecked_geometry(area: Entries) -> Area:
    """A model of an area that has only the fields which a `Grid` reads."""
    fields = {key: area[key].plain() for key in GEOMETRY if key in area}
    groups = fields.setdefault("groups", {})
    for name, group in groups.items():
        if isinstance(group, dict):
            groups[name] = Group.model_construct(**group)
    return Area.model_construct(**fields)
