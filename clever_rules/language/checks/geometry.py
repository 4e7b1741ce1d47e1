"""The checks of an area's cells: its tables, names, groups, regions and starting marks."""

from collections.abc import Generator
from typing import NamedTuple

from ..damage import Damage
from ..definition import Definition
from ..faults import Allowance, Fault, Finding, Path, TooLarge, count_of
from ..grid import GEOMETRY, PLACE, Grid, map_rows, table_rows
from ..model import ATTRIBUTES, Group
from .checker import Checker, Findings

Selection = Generator[Finding, None, tuple[int, ...]]
"""Yields the fault in a set of cells, if any, and returns its cells: none where they are not known."""

_AFTER_A_CELL = ("for", "in", "using")  # the words that can follow a cell, in a move or in a set of cells
_MOST_CELLS_QUOTED = 12


class _StartingMark(NamedTuple):
    """What a cell holds from the start, and the path of the rule that says so."""

    path: Path
    mark: int | str


class GeometryChecker(Checker):
    """Checks the cells of one area. `cells_named` bounds the whole sheet, and raises `TooLarge`."""

    def __init__(self, definition: Definition, damage: Damage, name: str, cells_named: Allowance) -> None:
        super().__init__(definition, damage)
        self.name = name
        self.area = self.rules.areas[name]
        self.path: Path = ("areas", name)
        self.grid = Grid(name, self.area, cells_named.spend)
        self.grid.groups = {}  # `check_group` adds those that are sound
        self.geometry_paths = tuple((*self.path, key) for key in GEOMETRY)
        self.has_cells = False  # whether its cells are known, so that sets of them can be checked

    def check_geometry(self) -> Findings:
        if all(self.damage.is_intact(*self.path, key) for key in GEOMETRY if key != "groups"):
            yield from self.check_size()
        if self.has_cells:
            yield from self.check_cell_names()
            yield from self.check_titles()
        for name, group in self.area.groups.items():
            yield from self.check_group(name, group)
        yield from self.check_map_letters()
        yield from self.check_regions()
        yield from self.check_start()

    def select(self, path: Path, text: str | None, *, in_key: bool = False) -> Selection:
        """Check the set of cells at a path, and return its cells."""
        if not self.has_cells or self.damage.was_dropped(path):
            return ()
        try:
            return self.grid.select(text)
        except TooLarge:
            raise
        except Fault as fault:
            faulty_groups = [group for group in self.area.groups if group not in self.grid.groups]
            if not any(group in (text or "") for group in faulty_groups):
                yield Finding(path, fault.message, fault.offset, in_key, self.geometry_paths)
            return ()

    def check_size(self) -> Findings:
        """The area has cells, and each of its tables has its size."""
        if not self.grid.cells:
            if self.damage.is_intact(*self.path):
                advice = "give it 'columns', a table such as 'printed', or a 'map'"
                yield Finding(self.path, f"{self.name} has no cells; {advice}", causes=self.geometry_paths)
            return
        self.has_cells = True
        for key in (*ATTRIBUTES, "names", "map"):
            if getattr(self.area, key) is not None:
                yield from self.check_table(key)

    def check_titles(self) -> Findings:
        """There is one for each row or column."""
        for line, titles, count in (
            ("row", self.area.row_titles, self.grid.rows),
            ("column", self.area.column_titles, self.grid.columns),
        ):
            path = (*self.path, f"{line}_titles")
            if titles is not None and len(titles) != count:
                message = f"this lists {count_of(len(titles), 'title')}, but {self.name} has {count_of(count, line)}"
                yield Finding(path, message, causes=self.geometry_paths)
            elif titles is not None and len(set(titles)) < count:
                yield Finding(path, f"two {line}s have the same title")

    def check_table(self, key: str) -> Findings:
        path = (*self.path, key)
        table = getattr(self.area, key)
        rows = map_rows(self.area) if key == "map" else table_rows(table)
        if rows is None:
            yield from self.check_width(path, f"'{key}'", len(table))
            return
        if len(rows) != self.grid.rows:
            message = f"'{key}' has {count_of(len(rows), 'row')}, but {self.name} has {self.grid.rows}"
            yield Finding(path, message, causes=self.geometry_paths)
        for index, row in enumerate(rows):
            yield from self.check_width((*path, index), f"this row of '{key}'", len(row))

    def check_width(self, path: Path, subject: str, width: int) -> Findings:
        if width != self.grid.columns:
            columns = count_of(self.grid.columns, "column")
            message = f"{subject} has {count_of(width, 'cell')}, but {self.name} has {columns}"
            yield Finding(path, message, causes=self.geometry_paths)

    def check_cell_names(self) -> Findings:
        taken = {*self.area.groups, *_AFTER_A_CELL}
        for name in self.grid.names.values():
            if name in taken or PLACE.fullmatch(name):
                message = f"a cell cannot be named '{name}', which means something else here"
                yield Finding((*self.path, "names"), message)
            taken.add(name)

    def check_group(self, name: str, group: str | Group) -> Findings:
        """Check one group, and add it to the grid if it is sound."""
        path = (*self.path, "groups", name)
        if PLACE.fullmatch(name):
            yield Finding(path, f"a group cannot be named '{name}', which means a cell or a line", in_key=True)
            return
        if isinstance(group, Group):
            yield from self.check_exactly_one(path, "a group", {"cells": group.cells, "letter": group.letter})
            if (group.cells is None) == (group.letter is None):
                return
            path = (*path, "letter" if group.cells is None else "cells")
        if not self.has_cells:
            return
        try:
            cells = self.grid.group(name)
        except TooLarge:
            raise
        except Fault as fault:
            yield Finding(path, fault.message, fault.offset, causes=self.geometry_paths)
            return
        if cells:
            self.grid.groups[name] = cells
        else:
            yield Finding(path, f"no cell of the 'map' of {self.name} has this letter", causes=self.geometry_paths)

    def check_map_letters(self) -> Findings:
        """Each letter of the map belongs to a group."""
        if not self.area.map or not self.damage.is_intact(*self.path, "groups"):
            return
        letters = {group.letter for group in self.area.groups.values() if isinstance(group, Group)}
        for index, line in enumerate(self.area.map):
            for offset, letter in enumerate(line):
                if letter in letters or letter == "." or letter.isspace():
                    continue
                letters.add(letter)  # each is reported once
                message = f"no group has the letter '{letter}'; a cell of no group is a dot"
                yield Finding((*self.path, "map", index), message, offset, causes=((*self.path, "groups"),))

    def check_regions(self) -> Findings:
        """The groups that fall into regions share no cell."""
        yield from self.check_distinct_names((*self.path, "regions"), self.area.regions, "group", self.area.groups)
        first_group_of: dict[int, str] = {}
        for index, name in enumerate(self.area.regions):
            cells = self.grid.groups.get(name, ())
            self.grid.spend(len(cells))
            for cell in cells:
                first_group_of.setdefault(cell, name)
            shared = next((cell for cell in cells if first_group_of[cell] != name), None)
            if shared is not None:
                both = f"both {first_group_of[shared]} and {name}"
                message = f"{self.grid.label(shared)} lies in {both}, but a cell can be in only one region"
                yield Finding((*self.path, "regions", index), message, causes=((*self.path, "groups"),))

    def check_start(self) -> Findings:
        """Each cell and each region starts with at most one mark."""
        marks: dict[int, _StartingMark] = {}
        for text, mark in self.area.start.items():
            path = (*self.path, "start", text)
            cells = yield from self.select(path, text, in_key=True)
            for cell in cells:
                marks.setdefault(cell, _StartingMark(path, mark))
            clash = next((cell for cell in cells if marks[cell].mark != mark), None)
            if clash is not None:
                message = f"{self.grid.label(clash)} cannot start with both {marks[clash].mark} and {mark}"
                yield Finding(path, message, in_key=True, causes=(marks[clash].path,))
        if marks and all(name in self.grid.groups for name in self.area.regions):
            for region in self.grid.regions.values():
                yield from self.check_start_of_region(region, marks)

    def check_start_of_region(self, region: tuple[int, ...], marks: dict[int, _StartingMark]) -> Findings:
        given = [marks[cell] for cell in region if cell in marks]
        if len(region) == 1 or not given:
            return
        first = given[0]
        labels = " ".join(self.grid.label(cell) for cell in region[:_MOST_CELLS_QUOTED])
        causes = ((*self.path, "regions"), *self.geometry_paths)
        if len(given) < len(region) or any(other.mark != first.mark for other in given):
            message = f"a region is marked as a whole, so give one mark to all of {labels}"
            yield Finding(first.path, message, in_key=True, causes=causes)
        elif isinstance(first.mark, int):
            message = f"the region {labels} can start with a cross or a circle, but not with a number"
            yield Finding(first.path, message, causes=causes)
