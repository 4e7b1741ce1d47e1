"""Reads the marks of one area in each form in which people type them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ..engine.door import Area, fields
from ..language.faults import Fault, either
from ..language.grid import Grid
from ..layout.data_types import AreaLayout
from ..wording.english import counted, runs, spelled
from . import paper_sheet_lists as lists
from .paper_sheet_names import Names
from .paper_sheet_values import Flaw, Mark, Typed, is_mark, plain_value, read_mark

_MOST_READINGS = 64  # of one list
_LONGEST_KEY = 2000  # characters
_MOST_CELLS_NAMED = 4  # in a message

_ROW_OR_COLUMN = re.compile(r"\b(?:(r)ow|(c)ol(?:umn)?)[ _]*(?=[0-9])", re.IGNORECASE)


class Placed(NamedTuple):
    """A mark in a cell of the grid, and the piece of the sheet that says so."""

    cell: int
    mark: Mark
    typed: Typed


class Piece(NamedTuple):
    """Some marks that were typed together, with each way in which they can be read, the likeliest first."""

    area: Area
    readings: list[list[Placed]]
    has_further_readings: bool = False  # beyond those that are listed


class _List(NamedTuple):
    """Items for some cells, or for the whole area if `cells` is None. `title` names those cells in a message."""

    typed: Typed
    cells: Sequence[int] | None
    title: str


class AreaReader:
    """Gathers what a sheet says of one area. What cannot be read adds to the `flaws`."""

    def __init__(self, area: Area, grid: Grid, layout: AreaLayout, flaws: list[Flaw]) -> None:
        self._area = area
        self._grid = grid
        self._flaws = flaws
        self._printed = {cell: grid.shown("printed", cell) for cell in grid.cells}
        self._named_marks: list[Placed] = []
        self._lists: list[_List] = []
        titles = {cell["label"]: cell["title"] for cell in layout["cells"] if cell["label"] in grid.names.values()}
        group_titles = {group["name"]: group["title"] for group in layout["groups"]}
        self.names = Names({name: group_titles.get(name) for name in grid.groups} | titles)
        self._written_cells = {cell - area.first_cell for way in area.ways if way.write for cell in way.at}
        only_circles = all(way["mark"] == "circle" for way in layout["ways"])
        self._usual_mark = "circle" if only_circles else "cross"

    @contextmanager
    def _noting_faults(self, typed: Typed) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._flaws.append(typed.flaw(fault.message))

    # The forms of an area

    def add(self, typed: Typed) -> None:
        """All of the area: a mapping of cells to marks, its rows, or one list."""
        if isinstance(typed.value, Mapping):
            for key, marks in typed.entries():
                self.add_cells(key, marks)
        elif _is_list_of_mappings(typed.value):
            for item in typed.items():
                self.add(item)
        elif rows := self._as_rows(typed):
            for number, row in enumerate(rows, 1):
                self.add_cells(f"r{number}", row, is_list=True)
        else:
            self._lists.append(_List(typed, None, self._grid.name))

    def _as_rows(self, typed: Typed) -> list[Typed]:
        """The rows, if a value is a list of lists or has a line of marks for each."""
        if isinstance(typed.value, str):
            lines = typed.lines()
            has_only_marks = all(is_mark(item.value) for line in lines for item in line.items())
            return lines if len(lines) > 1 and self._grid.rows > 1 and has_only_marks else []
        items = typed.items()
        return items if any(_is_row(item) for item in items) else []

    def add_cells(self, key: object, typed: Typed, *, is_list: bool = False) -> None:
        """The cells that a key names, with one mark for all of them, or with a list."""
        with self._noting_faults(typed):
            if plain_value(typed.value) is None and isinstance(key, str):
                return
            cells = self._cells_of_key(key)
            if isinstance(typed.value, Mapping):
                raise Fault(f"{self._grid.name} {key} needs a mark or a list; name a single cell like r1c2")
            if is_list or _is_list(typed.value) or not self._is_one_mark_for_all(typed.value, cells):
                self._lists.append(_List(typed, cells, f"{self._grid.name} {key}"))
            elif (mark := read_mark(typed.value, f"{self._grid.name} {key}")) is not None:
                self._named_marks += [Placed(cell, mark, typed) for cell in cells]

    def _is_one_mark_for_all(self, value: object, cells: Sequence[int]) -> bool:
        """`r1: x` crosses a whole row, but `r1: 5` is a list of one printed number where nothing can be written."""
        if len(cells) == 1:
            return True
        return is_mark(value) and not (_is_number(value) and self._by_print(cells))

    def _cells_of_key(self, key: object) -> Sequence[int]:
        number = plain_value(key)
        if isinstance(number, int) and self._by_print(self._grid.cells):
            return self._cells_printed_with([number], self._grid.cells, self._grid.name)
        return self._cells_named(key)

    def _cells_named(self, text: object) -> Sequence[int]:
        """The cells of a set in the ruleset's notation, of a title, or of "row 2". Raises `Fault`."""
        grid = self._grid
        if not (isinstance(text, str) and len(text) <= _LONGEST_KEY) or isinstance(plain_value(text), int):
            example = grid.label(grid.cells[0])
            raise Fault(f"{fields.quoted(plain_value(text))} is not a cell of {grid.name}; write it like {example}")
        try:
            return grid.select(text)
        except Fault:
            if self.names.matching(text):
                return grid.select(self.names.find(text, grid.name))
            if cells := self._cells_by_line_titles.get(text.strip().casefold()):
                return cells
            if _ROW_OR_COLUMN.search(text):
                return grid.select(_ROW_OR_COLUMN.sub(r"\1\2", text))
            if grid.names and not re.search("[0-9]", text):
                self.names.find(text, grid.name)  # raises a fault that suggests a name
            raise

    @cached_property
    def _cells_by_line_titles(self) -> dict[str, list[int]]:
        """What the titles of columns and rows name, as "h" and "h4" do. A row without one goes by its number."""
        grid = self._grid
        if not grid.area.column_titles:
            return {}
        columns = [title.casefold() for title in grid.area.column_titles]
        rows = [title.casefold() for title in grid.area.row_titles or map(str, range(1, grid.rows + 1))]
        found: dict[str, list[int]] = {}
        for cell in grid.cells:
            column, row = columns[grid.column(cell) - 1], rows[grid.row(cell) - 1]
            if column.isalpha():
                found.setdefault(column, []).append(cell)
                found[column + row] = [cell]
        return found

    def _names_cells(self, text: object) -> bool:
        try:
            self._cells_named(text)
        except Fault:
            return False
        return True

    def _by_print(self, cells: Sequence[int]) -> bool:
        """Whether a number for some cells means one that is printed there, as nothing is written in them."""
        has_print = any(self._printed[cell] is not None for cell in cells)
        return has_print and self._written_cells.isdisjoint(cells)

    # Lists

    def pieces(self) -> list[Piece]:
        """All that was added."""
        pieces = [Piece(self._area, [self._named_marks])]
        shows_empty_cells = any(self._has_marks_among_printed_numbers(given) for given in self._lists)
        for given in self._lists:
            with self._noting_faults(given.typed):
                readings = _different(islice(self._readings(given, shows_empty_cells), _MOST_READINGS + 1))
                if readings:
                    pieces.append(Piece(self._area, readings[:_MOST_READINGS], len(readings) > _MOST_READINGS))
        return pieces

    def _has_marks_among_printed_numbers(self, given: _List) -> bool:
        """Whether a list is copied from the paper, as in `x x 4 x 6`, where a printed number is an empty cell."""
        cells = given.cells or self._grid.cells
        values = [item.value for item in given.typed.items()]
        has_number = any(map(_is_number, values))
        has_mark = any(is_mark(value) and isinstance(read_mark(value, ""), str) for value in values)
        return has_number and has_mark and self._by_print(cells)

    def _readings(self, given: _List, shows_empty_cells: bool) -> Iterator[list[Placed]]:
        items = given.typed.items()
        values = [item.value for item in items if plain_value(item.value) is not None]
        if self._names_cells(given.typed.value) or all(map(_looks_like_a_name, values)):
            return iter([self._marks_in_named_cells(given, self._names_in(given.typed))])
        if any(map(_is_number, values)) and self._by_print(given.cells or self._grid.cells) and not shows_empty_cells:
            return self._readings_by_print(given, items)
        return self._readings_in_order(given, items)

    # A list that names the marked cells

    def _names_in(self, typed: Typed) -> list[Typed]:
        """The parts of a list or a text that each name some cells. Only titles and `in GROUP` have spaces in them."""
        if not isinstance(typed.value, str):
            return typed.items()
        words = typed.items()
        if all(self._names_cells(word.value) for word in words):
            return words
        if self._names_cells(typed.value):
            return [typed]
        names = []
        for phrase in typed.phrases():
            names += [phrase] if self._names_cells(phrase.value) else phrase.items()
        return names

    def _marks_in_named_cells(self, given: _List, names: Iterable[Typed]) -> list[Placed]:
        """In a list for a row, a column names just that row's cell."""
        placed = []
        for name in names:
            if plain_value(name.value) is None:
                continue
            with self._noting_faults(name):
                cells = [cell for cell in self._cells_named(name.value) if given.cells is None or cell in given.cells]
                if not cells:
                    raise Fault(f"{fields.quoted(name.value)} is not in {given.title}")
                placed += [Placed(cell, self._usual_mark, name) for cell in cells]
        return placed

    # A list of the printed numbers that are marked

    def _readings_by_print(self, given: _List, items: list[Typed]) -> Iterator[list[Placed]]:
        cells = given.cells or self._grid.cells
        printed = [self._printed[cell] for cell in cells]
        values = [plain_value(item.value) for item in items]
        is_in_place = len(values) <= len(cells) and all(
            value in (None, number) for value, number in zip(values, printed, strict=False)
        )
        if is_in_place and None in values:  # blanks stand for the cells between the numbers
            marked = [index for index, value in enumerate(values) if value is not None]
            yield [Placed(cells[index], self._usual_mark, items[index]) for index in marked]
            return

        named = self._marks_in_named_cells(given, [item for item in items if not is_mark(item.value)])
        numbers: list[int] = []
        number_items: list[Typed] = []
        for item, value in zip(items, values, strict=True):
            if isinstance(value, int):
                with self._noting_faults(item):
                    self._check_is_printed(value, cells, given.title)
                    numbers.append(value)
                    number_items.append(item)
        for places in self._places_of_printed(numbers, cells, given):
            pairs = zip(places, number_items, strict=True)
            yield [*named, *(Placed(cell, self._usual_mark, item) for cell, item in pairs if cell is not None)]

    def _places_of_printed(self, numbers: list[int], cells: Sequence[int], given: _List) -> Iterator[lists.Cells]:
        """A number that is printed more than once is found by its order along a track or a row."""
        grid = self._grid
        line = lists.track_of(self._area) if given.cells is None else []
        if not line and grid.row(cells[0]) == grid.row(cells[-1]):
            line = list(cells)
        is_certain = lists.places_if_certain(grid, cells, numbers) is not None
        if is_certain or not any(lists.places_by_print(grid, line, numbers)):
            return iter([self._cells_printed_with(numbers, cells, given.title)])
        return lists.places_by_print(grid, line, numbers)

    def _check_is_printed(self, number: int, cells: Sequence[int], title: str) -> None:
        printed = {self._printed[cell] for cell in cells}
        if number not in printed:
            known = sorted(each for each in printed if each is not None)
            raise Fault(f"no {number} is printed in {title}, only {runs(known)}")

    def _cells_printed_with(self, numbers: list[int], cells: Sequence[int], title: str) -> list[int]:
        """Raises `Fault` unless there is just one choice of cells."""
        for number in dict.fromkeys(numbers):
            self._check_is_printed(number, cells, title)
            labels = [self._grid.label(cell) for cell in cells if self._printed[cell] == number]
            listed = numbers.count(number)
            if listed > len(labels):
                raise Fault(
                    f"{title} lists the {number} {spelled(listed)} times, but has {counted(len(labels), 'such cell')}"
                )
            if listed < len(labels):
                shown = labels if len(labels) <= _MOST_CELLS_NAMED else [*labels[:_MOST_CELLS_NAMED], "another"]
                advice = "name the cells, or give a list for each row" if self._grid.rows > 1 else "name the cells"
                raise Fault(f"the {number} in {title} could be {either(shown)}; {advice}")
        return [cell for cell in lists.places_if_certain(self._grid, cells, numbers) or () if cell is not None]

    # A list with an item for each cell

    def _readings_in_order(self, given: _List, items: list[Typed]) -> Iterator[list[Placed]]:
        marks: list[Mark | None] = []
        for item in items:
            with self._noting_faults(item):
                marks.append(read_mark(item.value, given.title))
        if len(marks) < len(items):
            return
        cells = given.cells or self._grid.cells
        printed_numbers_are_blanks = self._by_print(cells)
        shown = [None if printed_numbers_are_blanks and isinstance(mark, int) else mark for mark in marks]
        all_places = self._places_in_order(given, shown)
        if printed_numbers_are_blanks:
            all_places = [places for places in all_places if self._agrees_with_print(places, marks)] or all_places[:1]
        for places in all_places:
            yield list(self._placed(places, marks, items))

    def _places_in_order(self, given: _List, marks: list[Mark | None]) -> list[lists.Cells]:
        """Raises `Fault` if there are too many items. Blanks at the end that have no cell are dropped."""
        cells = given.cells or self._grid.cells
        for length in (len(marks), len(cells)):
            if any(mark is not None for mark in marks[length:]):
                raise Fault(f"{given.title} has {counted(len(cells), 'cell')}, but this lists {len(marks)}")
            if given.cells is None:
                found = list(lists.places_in_area(self._area, self._grid, marks[:length]))
            else:
                found = list(lists.places_among(self._area, self._grid, cells, marks[:length]))
            if found:
                return found
        return [cells]  # so that the mark that does not fit is named

    def _agrees_with_print(self, places: lists.Cells, marks: Sequence[Mark | None]) -> bool:
        numbered = [(cell, mark) for cell, mark in zip(places, marks, strict=False) if isinstance(mark, int)]
        return all(cell is not None and self._printed[cell] == mark for cell, mark in numbered)

    def _placed(self, places: lists.Cells, marks: Sequence[Mark | None], items: list[Typed]) -> Iterator[Placed]:
        for cell, mark, item in zip(places, marks, items, strict=False):
            if cell is None or mark is None or mark == self._grid.start.get(cell):
                continue
            is_only_printed = cell not in self._written_cells and mark == self._printed[cell]
            if not is_only_printed:
                yield Placed(cell, mark, item)


def _is_number(value: object) -> bool:
    return fields.whole(plain_value(value)) is not None


def _looks_like_a_name(value: object) -> bool:
    return isinstance(value, str) and any(letter.isalpha() for letter in value) and not is_mark(value)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def _is_list_of_mappings(value: object) -> bool:
    """As in `- Full House: 25`."""
    return isinstance(value, list) and bool(value) and all(isinstance(item, Mapping) for item in value)


def _is_row(typed: Typed) -> bool:
    """Whether an item of a list is a list itself, or a text of several marks."""
    if _is_list(typed.value):
        return True
    words = typed.items()
    return len(words) > 1 and all(is_mark(word.value) for word in words)


def _different(readings: Iterable[list[Placed]]) -> list[list[Placed]]:
    """The readings without those that put the same marks in the same cells as an earlier one."""
    by_marks: dict[frozenset[tuple[int, Mark]], list[Placed]] = {}
    for reading in readings:
        by_marks.setdefault(frozenset((placed.cell, placed.mark) for placed in reading), reading)
    return list(by_marks.values())
