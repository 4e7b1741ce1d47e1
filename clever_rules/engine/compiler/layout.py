"""Where each part of a sheet lies in the machine's state."""

from functools import cached_property

from ...language.definition import Definition
from ...language.grid import SIDES
from ...language.model import counted_of, gifts, spaces_of
from ...language.steps import PLACES
from ..machine import codes
from ..machine.program import Dice, Gift

_IN_PLAY = codes.IN_POOL | codes.ON_PLATTER | codes.ON_FIELDS
_BITS = (codes.IN_POOL, codes.ON_PLATTER, codes.ON_FIELDS, codes.SET_ASIDE, codes.LEFT, _IN_PLAY, _IN_PLAY, 0)

PLACE_BITS = dict(zip(PLACES, _BITS, strict=True))
PLACE_CODES = {"pool": codes.POOL, "platter": codes.PLATTER, "aside": codes.ASIDE, "out": codes.OUT}


class Layout:
    """Numbers the cells, sources and gifts, and hands out slots. Those that tell positions apart come first."""

    def __init__(self, definition: Definition) -> None:
        self.definition, rules = definition, definition.rules
        self.slots = codes.SEAT_SLOTS
        self.areas = {name: index for index, name in enumerate(rules.areas)}
        self.sources = {name: index for index, name in enumerate([*rules.dice, *rules.sums, *rules.bonuses])}
        self.first_cell: dict[str, int] = {}
        self.cells = 1
        for name, grid in definition.grids.items():
            self.first_cell[name] = self.cells
            self.cells += grid.rows * grid.columns
        self.marks = self.cells
        counted = set(counted_of(rules))
        names = [*rules.actions, *rules.bonuses, *rules.counters]
        self.gift_index = {name: index for index, name in enumerate(names)}
        self.gifts = {name: self._gift(name, name in counted) for name in names}
        self.closed = {name: self.slot() for name, area in rules.areas.items() if area.closes is not None}
        self.counts = {word: self.slot() for word in self._counts_read()}
        self.own_slots = self.slots
        self.named_dice: list[int] = []  # each set of dice that a rule names
        self._tables: dict[str, tuple[int, ...]] = {}

    def slot(self) -> int:
        self.slots += 1
        return self.slots - 1

    def _gift(self, name: str, is_counted: bool) -> Gift:
        if action := self.definition.rules.actions.get(name):
            spaces = tuple(number or 0 for number in spaces_of(action))
            won, _, first = self.slot(), self.slot(), self.marks
            self.marks += len(spaces)
            return Gift(name, codes.ROW, won, -1, spaces, first, self.gifts_of(action.last_space))
        return (
            Gift(name, codes.COUNTED, self.slot()) if is_counted else Gift(name, codes.PENDING, -1, self.sources[name])
        )

    def _counts_read(self) -> list[str]:
        trees = self.definition.expressions.values()
        words = {word for tree in trees for word in tree.words() if word.endswith("_this_turn")}
        return sorted(
            words | {f"{what}({step})" for what in ("entries", "passes") for t in trees for step in t.names(what)}
        )

    def gifts_of(self, given: str | list[str] | None) -> tuple[int, ...]:
        return tuple(self.gift_index[name] for name in gifts(given))

    def mask(self, dice: tuple[str, ...] | list[str]) -> int:
        """Some named dice as bits."""
        self.named_dice.append(sum({1 << self.sources[name] for name in dice}))
        return self.named_dice[-1]

    def dice(self, given: str | list[str] | tuple[str, ...] | None) -> Dice:
        """The dice that a field names. A place wins over a die of the same name, and sums are left out."""
        names, places = given if isinstance(given, tuple) else gifts(given), 0
        for name in names:
            places |= PLACE_BITS.get(name, 0)
        return Dice(
            places, self.mask([name for name in names if name in self.definition.rules.dice and name not in PLACES])
        )

    def on_sheet(self, area: str, cells: tuple[int, ...] | list[int]) -> tuple[int, ...]:
        first = self.first_cell[area]
        return tuple([first + cell for cell in cells])

    def table(self, attribute: str) -> tuple[int, ...]:
        """For every cell of the sheet: a figure, its neighbor on a side, or the next cell `beyond SIDE`."""
        if attribute not in self._tables:
            table = [0] * self.cells
            for name, grid in self.definition.grids.items():
                for cell in grid.cells:
                    table[self.first_cell[name] + cell] = self._figure(name, attribute, cell)
            self._tables[attribute] = tuple(table)
        return self._tables[attribute]

    def _figure(self, area: str, attribute: str, cell: int) -> int:
        grid = self.definition.grids[area]
        if attribute in ("row", "column"):
            return grid.row(cell) if attribute == "row" else grid.column(cell)
        if attribute == "size":
            return len(grid.regions.get(cell, ()))
        side = attribute.removeprefix("beyond ")
        if side in SIDES:
            other = grid.beside(cell, side) if side == attribute else grid.beyond(cell, side)
            return 0 if other is None else self.first_cell[area] + other
        return grid.figure(attribute, cell)

    @cached_property
    def neighbors(self) -> tuple[tuple[int, ...], ...]:
        """For every cell, those that share an edge with it. It is only worked out where a rule reads it."""
        return tuple(tuple(filter(None, near)) for near in zip(*map(self.table, SIDES), strict=True))
