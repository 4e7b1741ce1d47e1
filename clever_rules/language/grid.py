"""The geometry of an area, and the notation for sets of cells.

A cell is an index in reading order: `row * columns + column`, with both counted from 0.
"""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from . import limits
from .faults import Allowance, Fault, clip, count_of, suggest
from .model import ATTRIBUTES, Area, Group, Term

PLACE = re.compile(r"(?:r([0-9]{1,4}))?(?:c([0-9]{1,4}))?")
"""A cell (`r2c5`), a row (`r2`) or a column (`c5`)."""

GEOMETRY = ("rows", "columns", *ATTRIBUTES, "names", "map", "groups")
"""The fields of an area that say which cells a text names."""

SIDES = {"above": (-1, 0), "left": (0, -1), "right": (0, 1), "below": (1, 0)}
"""How many rows and columns away each neighbor of a cell lies."""

_WORD = re.compile(r"(?:\s{0,9}\.\.\s{0,9}|[^\s,])++")  # in a set of cells; a range may have spaces around its dots
_BLANK_FIGURES = {"multiplier": 1, "maximum": limits.NUMBER}  # all other blanks count as 0

Groups = Mapping[str, tuple[int, ...]]


class _RangeEnd(NamedTuple):
    """One end of a range, counted from 1. A row has no column, and a column no row."""

    row: int | None
    column: int | None


def table_rows(table: list[Any]) -> list[list[Any]] | None:
    """The rows of a table that lists each row; None for one list that serves all rows."""
    return table if table and isinstance(table[0], list) else None


def map_rows(area: Area) -> list[str]:
    """An area's map with one character for each cell."""
    return ["".join(line.split()) for line in area.map or ()]


def cell_allowance() -> Allowance:
    """How many cells the sets of cells of one ruleset may name."""
    message = f"this ruleset is too large: its sets of cells may name {limits.CELLS_NAMED:,} cells in all"
    return Allowance(limits.CELLS_NAMED, message)


def _size_of(area: Area) -> tuple[int, int]:
    """An area's rows and columns: as it states them, or else as its first table or its map has them."""
    heights, widths = [], []
    for key in (*ATTRIBUTES, "names", "map"):
        table = getattr(area, key)
        if not table:
            continue
        rows = map_rows(area) if key == "map" else table_rows(table)
        if rows:
            heights.append(len(rows))
        widths.append(len(rows[0] if rows else table))
    return area.rows or next(iter(heights), 1), area.columns or next(iter(widths), 0)


def _unlimited(cells: int) -> None:
    """The `spend` of a grid whose work has no bound."""


class Grid:
    """The cells of one area, with what is printed on them. Tables of a wrong size read as blank where they end.

    `spend` is told how many cells each text names, so that a load can bound its work.
    """

    def __init__(self, name: str, area: Area, spend: Callable[[int], object] = _unlimited) -> None:
        self.name = name
        self.area = area
        self.spend = spend
        self.rows, self.columns = _size_of(area)

    # Single cells

    @cached_property
    def cells(self) -> tuple[int, ...]:
        """Every cell in reading order, without the gaps."""
        return tuple(cell for cell in range(self.rows * self.columns) if cell not in self._gaps)

    def row(self, cell: int) -> int:
        """A cell's row, from 1."""
        return cell // self.columns + 1

    def column(self, cell: int) -> int:
        """A cell's column, from 1."""
        return cell % self.columns + 1

    def place(self, cell: int) -> str:
        """Where a cell lies, as in `r2c5`; just `c5` in an area of one row."""
        return f"c{self.column(cell)}" if self.rows == 1 else f"r{self.row(cell)}c{self.column(cell)}"

    def label(self, cell: int) -> str:
        """What a cell goes by in moves: its name, or else its place."""
        return self.names.get(cell) or self.place(cell)

    @cached_property
    def names(self) -> dict[int, str]:
        """The cells that have a name."""
        if not self.area.names:
            return {}
        names = {cell: self._table_value("names", cell) for cell in self.cells}
        return {cell: name for cell, name in names.items() if name}

    @cached_property
    def by_label(self) -> dict[str, int]:
        """Each cell by its label."""
        return {self.label(cell): cell for cell in self.cells}

    def shown(self, attribute: str, cell: int) -> int | None:
        """One of `ATTRIBUTES` as it is printed on a cell; None where it is blank."""
        figure = self._table_value(attribute, cell)
        return figure if isinstance(figure, int) else None

    def figure(self, attribute: str, cell: int) -> int:
        """One of `ATTRIBUTES` as an expression reads it."""
        figure = self.shown(attribute, cell)
        return _BLANK_FIGURES.get(attribute, 0) if figure is None else figure

    def _table_value(self, key: str, cell: int) -> Any:
        """What one of the area's tables holds for a cell; None beyond its end."""
        line = getattr(self.area, key) or []
        row, column = divmod(cell, self.columns)
        if rows := table_rows(line):
            line = rows[row] if row < len(rows) else []
        return line[column] if column < len(line) else None

    @cached_property
    def _gaps(self) -> frozenset[int]:
        every_cell = range(self.rows * self.columns)
        return frozenset(cell for cell in every_cell if self._table_value("printed", cell) == "gap")

    # Neighbors

    def neighbors(self, cell: int) -> list[int]:
        """The cells that share an edge with a cell."""
        around = [self.beside(cell, side) for side in SIDES]
        return [other for other in around if other is not None]

    def beside(self, cell: int, side: str) -> int | None:
        """A cell's neighbor on one of `SIDES`; None at the edge or at a gap."""
        other = self._one_further(cell, side)
        return None if other in self._gaps else other

    def beyond(self, cell: int, side: str) -> int | None:
        """The next cell on one of `SIDES`, across any gaps; None at the edge."""
        other = self._one_further(cell, side)
        while other is not None and other in self._gaps:
            other = self._one_further(other, side)
        return other

    def _one_further(self, cell: int, side: str) -> int | None:
        """The cell or the gap on one side of another; None at the edge."""
        down, across = SIDES[side]
        row = cell // self.columns + down
        column = cell % self.columns + across
        if 0 <= row < self.rows and 0 <= column < self.columns:
            return row * self.columns + column
        return None

    # Groups, regions and the parts of a score

    def group(self, name: str) -> tuple[int, ...]:
        """The cells of a named group. A group cannot be made of other groups. Raises `Fault`."""
        group = self.area.groups[name]
        if not isinstance(group, Group):
            return self._select(group, {})
        if group.cells is not None:
            return self._select(group.cells, {})
        self.spend(self.rows * self.columns)
        letters = "".join(row.ljust(self.columns)[: self.columns] for row in map_rows(self.area))
        return tuple(cell for cell in self.cells if cell < len(letters) and letters[cell] == group.letter)

    @cached_property
    def groups(self) -> dict[str, tuple[int, ...]]:
        """The cells of each group."""
        return {name: self.group(name) for name in self.area.groups}

    @cached_property
    def regions(self) -> dict[int, tuple[int, ...]]:
        """What one entry marks, by its first cell: a region, or else a single cell."""
        group_of = {cell: name for name in self.area.regions for cell in self.groups[name]}
        regions: dict[int, tuple[int, ...]] = {}
        seen: set[int] = set()
        for first in self.cells:
            if first not in seen:
                regions[first] = self._region_around(first, group_of) if first in group_of else (first,)
                seen.update(regions[first])
        return regions

    def _region_around(self, first: int, group_of: Mapping[int, str]) -> tuple[int, ...]:
        """The cells of one group that edges join to a cell."""
        region = {first}
        to_visit = [first]
        while to_visit:
            for neighbor in self.neighbors(to_visit.pop()):
                if neighbor not in region and group_of.get(neighbor) == group_of[first]:
                    region.add(neighbor)
                    to_visit.append(neighbor)
        return tuple(sorted(region))

    @cached_property
    def start(self) -> dict[int, int | str]:
        """What the cells that are filled from the start hold: a number, "cross" or "circle"."""
        return {cell: mark for cells, mark in self.area.start.items() for cell in self.select(cells)}

    def parts(self, term: Term) -> list[tuple[int, ...]]:
        """The sets of cells that a score term scores on their own."""
        cells = self.select(term.of)
        if term.each is None:
            return [cells]
        if term.each in ("cell", "pair"):
            size = 1 if term.each == "cell" else 2
            return [cells[index : index + size] for index in range(0, len(cells), size)]
        line_of = self.row if term.each == "row" else self.column
        lines: dict[int, list[int]] = {}
        for cell in cells:
            lines.setdefault(line_of(cell), []).append(cell)
        return [tuple(lines[line]) for line in sorted(lines)]

    def texts_of_parts(self, text: str, each: str) -> list[str]:
        """A text for each row, column or cell among some cells, or for each group that is listed. Raises `Fault`."""
        cells = self.select(text)
        if each == "cell":
            return [self.label(cell) for cell in cells]
        if each == "group":
            listed, within, group = text.partition(" in ")
            return [word + within + group for word in _WORD.findall(listed)]
        letter, line_of = ("r", self.row) if each == "row" else ("c", self.column)
        texts = []
        for line in sorted(set(map(line_of, cells))):
            in_line = [cell for cell in cells if line_of(cell) == line]
            is_whole = len(in_line) == len(self.select(f"{letter}{line}"))
            texts.append(f"{letter}{line}" if is_whole else " ".join(map(self.label, in_line)))
        return texts

    # The notation for sets of cells

    def select(self, text: str | None) -> tuple[int, ...]:
        """The cells that a text names, in its order; all cells for None. Raises `Fault`.

        A text lists cells (`r2c5`), rows (`r2`), columns (`c5`), ranges (`c7..c1`) and groups, and may end in
        `in GROUP` to keep only that group's cells.
        """
        if text is None:
            self.spend(len(self.cells))
            return self.cells
        return self._select(text, self.groups)

    def _select(self, text: str, groups: Groups) -> tuple[int, ...]:
        words = list(_WORD.finditer(text.lower()))
        kept = None
        if len(words) > 2 and words[-2].group() == "in":
            kept = self._group_after_in(words[-1], groups)
            words = words[:-2]
        offsets = {word.group(): word.start() for word in words}  # a repeated word is read once
        cells: dict[int, None] = {}
        for word, offset in offsets.items():
            try:
                cells.update(dict.fromkeys(self._cells_of_word(word, groups)))
            except Fault as fault:
                raise type(fault)(fault.message, offset) from None
        chosen = tuple(cell for cell in cells if kept is None or cell in kept)
        if not chosen:
            raise Fault(f"'{clip(text)}' names no cell of {self.name}")
        return chosen

    def _group_after_in(self, word: re.Match[str], groups: Groups) -> set[int]:
        name = word.group()
        if name not in groups:
            raise Fault(f"{self.name} has no group '{clip(name)}'{suggest(name, groups)}", word.start())
        self.spend(len(groups[name]))
        return set(groups[name])

    def _cells_of_word(self, word: str, groups: Groups) -> tuple[int, ...]:
        """The cells of one group, cell, row, column or range."""
        self.spend(len(groups.get(word, ())))
        if word in groups:
            return groups[word]
        if self.names:
            word = self._with_places_for_names(word)
        ends = _range_ends(word)
        if ends is None:
            raise self._unknown_word(word, groups)
        first, last = ends
        rows = self._lines_between(word, first.row, last.row, "row")
        columns = self._lines_between(word, first.column, last.column, "column")
        self.spend(len(rows) * len(columns))
        cells = [row * self.columns + column for row in rows for column in columns]
        if len(cells) == 1 and cells[0] in self._gaps:
            raise Fault(f"{word} is a gap in {self.name}, not a cell")
        return tuple(cell for cell in cells if cell not in self._gaps)

    def _with_places_for_names(self, word: str) -> str:
        """A cell or a range in which each named cell is given by its place."""
        ends = [end.strip() for end in word.split("..")]
        return "..".join(self.place(self.by_label[end]) if end in self.by_label else end for end in ends)

    def _lines_between(self, word: str, first: int | None, last: int | None, kind: str) -> range:
        """The indexes of the rows or the columns of a range, in its direction. All, if it names none."""
        size = self.rows if kind == "row" else self.columns
        if first is None and last is None:
            first, last = 1, size
        if first is None or last is None:
            raise Fault(f"the two ends of '{word}' must both be cells, both rows or both columns")
        if not (1 <= first <= size and 1 <= last <= size):
            raise Fault(f"{word} lies outside {self.name}, which has {count_of(size, kind)}")
        direction = 1 if first <= last else -1
        return range(first - 1, last - 1 + direction, direction)

    def _unknown_word(self, word: str, groups: Groups) -> Fault:
        if word in self.area.groups:
            return Fault(f"a group cannot be made of other groups; list the cells of '{word}' here")
        looks_like_a_place = word[1:2].isdigit()
        hint = "" if looks_like_a_place else suggest(word, [*groups, *self.names.values()])
        forms = "a cell (r2c5), a row (r2), a column (c5), a range (c1..c4) or a group"
        return Fault(f"'{clip(word)}' is not {forms}{hint}")


def _range_ends(word: str) -> tuple[_RangeEnd, _RangeEnd] | None:
    """The two ends of a range. A single cell, row or column is both. None for any other word."""
    ends = []
    for text in word.split(".."):
        found = PLACE.fullmatch(text.strip())
        if not (found and found.group()):
            return None
        row, column = found.groups()
        ends.append(_RangeEnd(int(row) if row else None, int(column) if column else None))
    return (ends[0], ends[-1]) if len(ends) <= 2 else None
