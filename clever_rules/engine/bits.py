"""How a player's whole sheet is packed into one integer.

Action rows, counters and marks lie in the low bits and written numbers above them, so most masks are short.
"""

from collections.abc import Iterable

from ..language import limits
from ..language.definition import Definition
from ..language.grid import Grid
from ..language.model import Action, spaces_of, ways_of

Mark = int | str
"""What a cell holds: a written number, "cross" or "circle"."""

_OFFSET = limits.WRITTEN + 1  # a written number is stored above 0, which stands for none
NUMBER_BITS = (2 * _OFFSET).bit_length()
_NUMBER_MASK = (1 << NUMBER_BITS) - 1
_COUNTER_BITS = 20


def _cell_mask(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


class RowBits:
    """An action row: a bit for each space that is circled, then a bit for each that is circled and unspent."""

    def __init__(self, action: Action, shift: int) -> None:
        self.spaces = spaces_of(action)
        self.size, self.shift = len(self.spaces), shift
        self.won = ((1 << self.size) - 1) << shift
        self.held = self.won << self.size
        self.first_space = (1 | 1 << self.size) << shift

    def held_bit(self, space: int) -> int:
        """The bit that is set while a space, counted from 0, can be spent."""
        return 1 << self.shift + self.size + space

    def giving(self, number: int) -> int:
        """The held bits of the spaces that can give a number."""
        return sum(self.held_bit(space) for space, printed in enumerate(self.spaces) if printed in (None, number))


class CounterBits:
    """How many of one scoring bonus were won."""

    def __init__(self, shift: int) -> None:
        self.shift, self.one = shift, 1 << shift
        self.most = (1 << _COUNTER_BITS) - 1
        self.mask = self.most << shift

    def count(self, sheet: int) -> int:
        return (sheet & self.mask) >> self.shift


class AreaBits:
    """An area: a bit for each marked cell, another where a cross must be told from a circle, and its numbers."""

    def __init__(self, grid: Grid, shift: int) -> None:
        ways = ways_of(grid.area).values()
        start = grid.start.values()
        self.grid, self.size = grid, grid.rows * grid.columns
        self.has_circles = "circle" in start or any("circle" in (way.mark, way.over) for way in ways)
        self.has_numbers = any(isinstance(mark, int) for mark in start) or any(way.write is not None for way in ways)
        self.marks_shift = shift
        self.crosses_shift = shift + self.size * self.has_circles
        self.end = self.crosses_shift + self.size
        self.numbers_shift = 0  # set once all marks are placed
        self.by_player = self.marks(cell for cell in grid.cells if cell not in grid.start)

    def marks(self, cells: Iterable[int]) -> int:
        """The bits that are set where these cells hold anything."""
        return _cell_mask(cells) << self.marks_shift

    def crosses(self, cells: Iterable[int]) -> int:
        """The bits that are set where these cells hold a cross or a number."""
        return _cell_mask(cells) << self.crosses_shift

    def counted(self, cells: Iterable[int], counts: str) -> int:
        return self.marks(cells) if counts == "marks" else self.crosses(cells)

    def numbers(self, cells: Iterable[int]) -> int:
        """The bits that hold these cells' numbers."""
        return (
            sum(_NUMBER_MASK << cell * NUMBER_BITS for cell in cells) << self.numbers_shift if self.has_numbers else 0
        )

    def put(self, cells: tuple[int, ...], mark: Mark) -> int:
        """The bits that record a mark. In a region, a number stands in the first cell."""
        bits = self.marks(cells) if mark == "circle" else self.marks(cells) | self.crosses(cells)
        if isinstance(mark, int):
            bits |= mark + _OFFSET << self.numbers_shift + cells[0] * NUMBER_BITS
        return bits

    def written(self, sheet: int, cell: int) -> int | None:
        stored = self.has_numbers and sheet >> self.numbers_shift + cell * NUMBER_BITS & _NUMBER_MASK
        return stored - _OFFSET if stored else None

    def mark(self, sheet: int, cell: int) -> Mark | None:
        if not sheet >> self.marks_shift + cell & 1:
            return None
        if (number := self.written(sheet, cell)) is not None:
            return number
        return "cross" if sheet >> self.crosses_shift + cell & 1 else "circle"


class SheetBits:
    """Where each part of a ruleset's sheet lies in the integer. `blank` is the sheet as printed."""

    def __init__(self, definition: Definition) -> None:
        self.rows: dict[str, RowBits] = {}
        self.counters: dict[str, CounterBits] = {}
        self.areas: dict[str, AreaBits] = {}
        shift = 0
        for name, action in definition.rules.actions.items():
            self.rows[name] = RowBits(action, shift)
            shift += 2 * self.rows[name].size
        for name, bonus in definition.rules.bonuses.items():
            if bonus.scores is not None:
                self.counters[name] = CounterBits(shift)
                shift += _COUNTER_BITS
        for name, grid in definition.grids.items():
            self.areas[name] = AreaBits(grid, shift)
            shift = self.areas[name].end
        self.blank = 0
        for area in self.areas.values():
            area.numbers_shift = shift
            shift += area.size * NUMBER_BITS * area.has_numbers
            for cell, mark in area.grid.start.items():
                self.blank |= area.put((cell,), mark)
        self.width = shift
