"""Reads the data of a typed-in sheet: its keys, its areas and its counts. It judges no entry."""

from collections.abc import Mapping
from typing import Any

from ..engine.door import fields, program_of
from ..engine.pad import STATED, check_stated
from ..engine.view_types import SheetView
from ..language.faults import Fault, Path, either, suggest
from ..language.model import counted_of, is_ability, spaces_of
from ..language.ruleset import Ruleset
from ..layout.index import index_of
from .paper_sheet_areas import AreaReader, Piece
from .paper_sheet_names import Names
from .paper_sheet_races import Races
from .paper_sheet_values import Flaw, Typed

FORMAT = 1
NEEDS_AREAS = "a sheet needs 'areas:', with the marks of each area indented below it"

_KEYS = ("format", "ruleset", "players", "areas", "first", "unspent", *STATED)
_KEYS_OF_A_VIEW = tuple(SheetView.__annotations__)  # so that a view's sheet can be given
_HIGHEST_FORMAT = 10**9


class TypedSheet:
    """What some data says, in the ruleset's own names. Whatever cannot be read is among the `flaws`.

    `pieces` has the marks. `stated` has what the sheet says besides them, in the form of a position, and
    `count_paths` says where each of its counts stands. `left` has the counts of unspent actions, and `races` knows
    where the player says that they were the first.
    """

    def __init__(self, ruleset: Ruleset, data: object) -> None:
        self.flaws: list[Flaw] = []
        self.pieces: list[Piece] = []
        self.players: int | None = None
        self.stated: dict[str, Any] = {}
        self.count_paths: dict[str, Path] = {}
        self.left: dict[str, int] = {}
        self.left_paths: dict[str, Path] = {}
        self.races = Races(ruleset)

        self._ruleset = ruleset
        self._program = program = program_of(ruleset)
        index = index_of(ruleset)
        self._area_names = Names({name: area["title"] for name, area in index.areas.items()})
        self._readers = {
            area.name: AreaReader(area, program.definition.grids[area.name], index.areas[area.name], self.flaws)
            for area in program.areas
        }
        rules = program.definition.rules
        self._count_names = {
            "bonuses": Names({name: index.title(name) for name in counted_of(rules)}),
            "actions": Names({name: index.title(name) for name in rules.actions}),
        }
        self._read(Typed(data))

    def _read(self, sheet: Typed) -> None:
        parts = self._parts_of(sheet)
        if flaw := self._reason_to_read_no_further(parts):
            self.flaws[:] = [flaw]
            return
        if "players" in parts and parts["players"].value:
            try:
                self.players = fields.number(parts["players"].value, "players", 1, len(self._program.rounds))
            except Fault as fault:
                self.flaws.append(parts["players"].flaw(fault.message))
        self._read_areas(parts["areas"])
        for key, typed in parts.items():
            if key == "closed":
                self._read_closed_areas(typed)
            elif key == "first":
                self.flaws += self.races.read(typed)
            elif key in STATED:
                self._read_counts(key, typed)
        if "unspent" in parts:
            self._read_unspent(parts["unspent"])

    # The keys of the sheet

    def _parts_of(self, sheet: Typed) -> dict[str, Typed]:
        parts: dict[str, Typed] = {}
        for key, typed in sheet.entries():
            name = str(key).strip().lower()
            if name in parts:
                self.flaws.append(typed.flaw(f"{name} is given twice"))
            elif name in _KEYS + _KEYS_OF_A_VIEW:
                parts[name] = typed
            else:
                advice = self._where_it_belongs(key) or suggest(name, _KEYS)
                self.flaws.append(typed.flaw(f"a key of the sheet: {fields.quoted(key)} is unknown{advice}"))
        return parts

    def _where_it_belongs(self, key: object) -> str:
        """The end of a message about a name that stands in the wrong place. Empty for one that the game lacks."""
        if self._area_names.matching(key) or self._areas_with_part(key):
            return " here; indent it below 'areas:'"
        for section, names in self._count_names.items():
            if found := names.matching(key):
                return f" here; give its count as '{section}: {{{found[0]}: N}}'"
        return ""

    def _reason_to_read_no_further(self, parts: Mapping[str, Typed]) -> Flaw | None:
        if "format" in parts:
            try:
                version = fields.number(parts["format"].value, "format", 1, _HIGHEST_FORMAT)
            except Fault as fault:
                return parts["format"].flaw(fault.message)
            if version > FORMAT:
                message = f"it has format {version}, and this release reads up to {FORMAT}; upgrade clever-rules"
                return parts["format"].flaw(message)
        if "areas" not in parts:
            return Flaw(NEEDS_AREAS)
        name, title = self._ruleset.name, self._ruleset.title
        given = parts.get("ruleset")
        if given and given.value is not None and not Names({name: title}).matching(str(given.value)):
            return given.flaw(f"this sheet is of {fields.quoted(given.value)}, not of {name}")
        return None

    # The areas

    def _read_areas(self, areas: Typed) -> None:
        if not isinstance(areas.value, Mapping | None):
            self.flaws.append(areas.flaw("areas must be a mapping of names to marks"))
        for key, typed in areas.entries():
            try:
                self._read_area(key, typed)
            except Fault as fault:
                self.flaws.append(typed.flaw(fault.message))
        for reader in self._readers.values():
            self.pieces += reader.pieces()

    def _read_area(self, key: object, typed: Typed) -> None:
        """A cell or a group that has a name of its own can be given without its area. Raises `Fault`."""
        owners = self._areas_with_part(key)
        if self._area_names.matching(key):
            self._readers[self._area_names.find(key, "areas")].add(typed)
        elif len(owners) == 1:
            self._readers[owners[0]].add_cells(key, typed, is_list=True)
        elif owners:
            raise Fault(f"areas: {fields.quoted(key)} could be in {either(owners)}; indent it below one of them")
        else:
            known = list(self._readers)
            for grid in self._program.definition.grids.values():
                known += grid.names.values()
            advice = self._where_it_belongs(key) or suggest(str(key), known)
            raise Fault(f"areas: {fields.quoted(key)} is unknown{advice}")

    def _areas_with_part(self, key: object) -> list[str]:
        return [name for name, reader in self._readers.items() if reader.names.matching(key)]

    # What the marks do not show

    def _read_counts(self, section: str, counts: Typed) -> None:
        if not isinstance(counts.value, Mapping | None):
            self.flaws.append(counts.flaw(f"{section} must be a mapping of names to values"))
        stated = self.stated[section] = {}
        for key, typed in counts.entries():
            try:
                names = self._count_names.get(section)
                name = names.find(key, section) if names else str(key).strip().lower()
                if name in stated:
                    raise Fault(f"{section}: {name} is given twice")
                check_stated(self._program, {section: {name: typed.value}})
            except Fault as fault:
                self.flaws.append(self._part_at_fault(section, key, typed).flaw(fault.message))
                continue
            stated[name] = typed.value
            self.count_paths[name] = typed.path

    def _part_at_fault(self, section: str, key: object, count: Typed) -> Typed:
        """An action's count can have parts, such as `won` and `spent`. The first that cannot be read is at fault."""
        names = self._count_names[section].matching(key) if section == "actions" else []
        if len(names) != 1:
            return count
        so_far = {}
        for part, typed in sorted(count.entries(), key=lambda entry: str(entry[0]).strip().lower() != "won"):
            so_far[part] = typed.value
            try:
                check_stated(self._program, {section: {names[0]: so_far}})
            except Fault:
                return typed
        return count

    def _read_unspent(self, counts: Typed) -> None:
        if not isinstance(counts.value, Mapping | None):
            self.flaws.append(counts.flaw("unspent must be a mapping of actions to counts"))
        for key, typed in counts.entries():
            try:
                name = self._count_names["actions"].find(key, "unspent")
                action = self._program.definition.rules.actions[name]
                row = self.stated.get("actions", {}).get(name)
                if is_ability(action):
                    raise Fault(f"unspent: {name} has no row on the sheet")
                if name in self.left or (isinstance(row, Mapping) and "spent" in row):
                    raise Fault(f"unspent: what is spent of {name} is given twice")
                self.left[name] = fields.number(typed.value, f"the count of unspent {name}", 0, len(spaces_of(action)))
                self.left_paths[name] = typed.path
            except Fault as fault:
                self.flaws.append(typed.flaw(fault.message))

    def _read_closed_areas(self, closed: Typed) -> None:
        names = self.stated["closed"] = []
        is_one_title = bool(self._area_names.matching(closed.value))
        for item in [closed] if is_one_title else closed.items():
            try:
                name = self._area_names.find(item.value, "closed")
                check_stated(self._program, {"closed": [name]})
            except Fault as fault:
                self.flaws.append(item.flaw(fault.message))
                continue
            if name not in names:
                names.append(name)
