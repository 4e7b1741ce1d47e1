"""The geometry of an area, and the notation for sets of cells.

A cell is an index in reading order: `row * columns + column`, with both counted from 0.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from . import limits
from .faults import Allowance, Fault, clip, suggest
from .model import ATTRIBUTES, Area, Group, Term

PLACE = re.compile(r"(?:r([0-9]{1,4}))?(?:c([0-9]{1,4}))?")
_WORD = re.compile(r"(?:\s{0,9}\.\.\s{0,9}|[^\s,])++")
GEOMETRY = ("rows", "columns", *ATTRIBUTES, "names", "map", "groups")
"""The fields of an area that say which cells a text names."""

SIDES = {"above": (-1, 0), "left": (0, -1), "right": (0, 1), "below": (1, 0)}
"""How many rows and columns away each neighbor of a cell lies."""

_BLANK = {"multiplier": 1, "maximum": limits.NUMBER}


def table_rows(table: list[Any]) -> list[list[Any]] | None:
    """The rows of a table that lists each row; None for one list that serves all rows."""
    return table if table and isinstance(table[0], list) else None


def map_rows(area: Area) -> list[str]:
    """An area's map with one character for each cell."""
    return ["".join(line.split()) for line in area.map or ()]


def cell_allowance() -> Allowance:
    message = f"this ruleset is too large: its sets of cells may name {limits.CELLS_NAMED:,} cells in all"
    return Allowance(limits.CELLS_NAMED, message)


class Grid:
    """The cells of one area, with what is printed on them. Tables of a wrong size read as blank where they end.

    `spend` is told of the cells that each text names, so that a load can bound its work.
    """

    def __init__(self, name: str, area: Area, spend: Callable[[int], object] = int) -> None:
        self.name, self.area, self.spend = name, area, spend
        tables = [table for attribute in (*ATTRIBUTES, "names") if (table := getattr(area, attribute))]
        by_row = [rows for rows in (*map(table_rows, tables), map_rows(area)) if rows]
        widths = [len((table_rows(table) or [table])[0]) for table in tables] + [len(row) for row in map_rows(area)]
        self.rows: int = area.rows or (len(by_row[0]) if by_row else 1)
        self.columns: int = area.columns or (widths[0] if widths else 0)

    @cached_property
    def cells(self) -> tuple[int, ...]:
        """Every cell in reading order, without the gaps."""
        return tuple(cell for cell in range(self.rows * self.columns) if not self._is_gap(cell))

    def row(self, cell: int) -> int:
        """A cell's row, from 1."""
        return cell // self.columns + 1

    def column(self, cell: int) -> int:
        """A cell's column, from 1."""
        return cell % self.columns + 1

    def label(self, cell: int) -> str:
        """What a cell goes by in moves: its name, or else its place."""
        return self.names.get(cell) or self.place(cell)

    @cached_property
    def names(self) -> dict[int, str]:
        """The cells that have a name."""
        return {cell: name for cell in self.cells if (name := self._lookup("names", cell))} if self.area.names else {}

    def place(self, cell: int) -> str:
        return f"c{self.column(cell)}" if self.rows == 1 else f"r{self.row(cell)}c{self.column(cell)}"

    @cached_property
    def by_label(self) -> dict[str, int]:
        return {self.label(cell): cell for cell in self.cells}

    def shown(self, attribute: str, cell: int) -> int | None:
        """One of `ATTRIBUTES` as it is printed on a cell; None where it is blank."""
        figure = self._lookup(attribute, cell)
        return figure if isinstance(figure, int) else None

    def figure(self, attribute: str, cell: int) -> int:
        """One of `ATTRIBUTES` as an expression reads it."""
        figure = self.shown(attribute, cell)
        return _BLANK.get(attribute, 0) if figure is None else figure

    def neighbors(self, cell: int) -> list[int]:
        """The cells that share an edge with a cell."""
        return [other for side in SIDES if (other := self.beside(cell, side)) is not None]

    def beside(self, cell: int, side: str) -> int | None:
        """A cell's neighbor on one of `SIDES`; None at the edge or at a gap."""
        down, across = SIDES[side]
        row, column = cell // self.columns + down, cell % self.columns + across
        other = row * self.columns + column
        return other if 0 <= row < self.rows and 0 <= column < self.columns and not self._is_gap(other) else None

    def beyond(self, cell: int, side: str) -> int | None:
        """The next cell on one of `SIDES`, across any gaps; None at the edge."""
        down, across = SIDES[side]
        row, column = cell // self.columns + down, cell % self.columns + across
        while 0 <= row < self.rows and 0 <= column < self.columns:
            if not self._is_gap(row * self.columns + column):
                return row * self.columns + column
            row, column = row + down, column + across
        return None

    def group(self, name: str) -> tuple[int, ...]:
        """The cells of a named group. A group cannot be made of other groups."""
        group = self.area.groups[name]
        if isinstance(group, Group) and group.cells is None:
            self.spend(self.rows * self.columns)
            letters = [row.ljust(self.columns)[: self.columns] for row in map_rows(self.area)]
            picture = "".join(letters)
            return tuple(cell for cell in self.cells if picture[cell : cell + 1] == group.letter)
        return self._select(group if isinstance(group, str) else group.cells or "", {})

    @cached_property
    def groups(self) -> dict[str, tuple[int, ...]]:
        return {name: self.group(name) for name in self.area.groups}

    @cached_property
    def regions(self) -> dict[int, tuple[int, ...]]:
        """What one entry marks, by its first cell: a region, or else a single cell."""
        group_of = {cell: name for name in self.area.regions for cell in self.groups[name]}
        regions: dict[int, tuple[int, ...]] = {}
        seen: set[int] = set()
        for first in self.cells:
            if first in seen:
                continue
            patch = [first]
            seen.add(first)
            for cell in patch if first in group_of else ():
                joined = [n for n in self.neighbors(cell) if n not in seen and group_of.get(n) == group_of[first]]
                patch += joined
                seen.update(joined)
            regions[first] = tuple(sorted(patch))
        return regions

    @cached_property
    def start(self) -> dict[int, int | str]:
        """What the cells that are filled from the start hold: a number, "cross" or "circle"."""
        return {cell: mark for cells, mark in self.area.start.items() for cell in self.select(cells)}

    def select(self, text: str | None) -> tuple[int, ...]:
        """The cells that a text names, in its order; all cells for None. Raises `Fault`.

        A text lists cells (`r2c5`), rows (`r2`), columns (`c5`), ranges (`c7..c1`) and groups, and may end in
        `in GROUP` to keep only that group's cells.
        """
        if text is None:
            self.spend(len(self.cells))
            return self.cells
        return self._select(text, self.groups)

    def parts(self, term: Term) -> list[tuple[int, ...]]:
        """The sets of cells that a score term scores on their own."""
        cells = self.select(term.of)
        if term.each is None:
            return [cells]
        if term.each in ("cell", "pair"):
            size = 1 if term.each == "cell" else 2
            return [cells[index : index + size] for index in range(0, len(cells), size)]
        lines: dict[int, list[int]] = {}
        for cell in cells:
            lines.setdefault(self.row(cell) if term.each == "row" else self.column(cell), []).append(cell)
        return [tuple(lines[line]) for line in sorted(lines)]

    def _lookup(self, attribute: str, cell: int) -> Any:
        table = getattr(self.area, attribute) or []
        row, column = divmod(cell, self.columns)
        if rows := table_rows(table):
            table = rows[row] if row < len(rows) else []
        return table[column] if column < len(table) else None

    def _is_gap(self, cell: int) -> bool:
        return cell in self._gaps

    @cached_property
    def _gaps(self) -> frozenset[int]:
        return frozenset(cell for cell in range(self.rows * self.columns) if self._lookup("printed", cell) == "gap")

    def _select(self, text: str, groups: dict[str, tuple[int, ...]]) -> tuple[int, ...]:
        words = [(found[0], found.start()) for found in _WORD.finditer(text.lower())]
        keep = None
        if len(words) > 2 and words[-2][0] == "in":
            (name, offset), words = words[-1], words[:-2]
            if name not in groups:
                raise Fault(f"{self.name} has no group '{clip(name)}'{suggest(name, groups)}", offset)
            self.spend(len(groups[name]))
            keep = set(groups[name])
        cells: dict[int, None] = {}
        for word, offset in dict(words).items():
            try:
                self.spend(len(groups.get(word, ())))
                cells.update(dict.fromkeys(groups[word] if word in groups else self._span(word, groups)))
            except Fault as fault:
                raise type(fault)(fault.message, offset) from None
        chosen = tuple(cell for cell in cells if keep is None or cell in keep)
        if not chosen:
            raise Fault(f"'{clip(text)}' names no cell of {self.name}")
        return chosen

    def _span(self, word: str, groups: dict[str, tuple[int, ...]]) -> Iterator[int]:
        if self.names:
            word = "..".join(
                self.place(self.by_label[e]) if e in self.by_label else e for e in map(str.strip, word.split(".."))
            )
        ends = [PLACE.fullmatch(end.strip()) for end in word.split("..")]
        places = [[None if part is None else int(part) for part in end.groups()] for end in ends if end and end[0]]
        if len(places) != len(ends) or len(ends) > 2:
            known = [*groups, *self.names.values()]
            hint = suggest(word, known) if known and not word[1:2].isdigit() else ""
            if word in self.area.groups:
                raise Fault(f"a group cannot be made of other groups; list the cells of '{word}' here")
            forms = "a cell (r2c5), a row (r2), a column (c5), a range (c1..c4) or a group"
            raise Fault(f"'{clip(word)}' is not {forms}{hint}")
        lines = []
        for first, last, size, kind in zip(
            places[0], places[-1], (self.rows, self.columns), ("row", "column"), strict=True
        ):
            if (first is None) != (last is None):
                raise Fault(f"the two ends of '{word}' must both be cells, both rows or both columns")
            start, stop = (1, size) if first is None or last is None else (first, last)
            if not (1 <= start <= size and 1 <= stop <= size):
                raise Fault(f"{word} lies outside {self.name}, which has {size} {kind}{'s' * (size != 1)}")
            lines.append(range(start - 1, stop) if start <= stop else range(start - 1, stop - 2, -1))
        self.spend(len(lines[0]) * len(lines[1]))
        span = [row * self.columns + column for row in lines[0] for column in lines[1]]
        if len(span) == 1 and self._is_gap(span[0]):
            raise Fault(f"{word} is a gap in {self.name}, not a cell")
        return (cell for cell in span if not self._is_gap(cell))
