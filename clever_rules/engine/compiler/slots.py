"""Where each part of a sheet lies in the machine's state."""

from collections.abc import Sequence
from functools import cached_property

from ...language import limits
from ...language.analysis.reads import area_of, as_written, looks_at_same_cell, parts_reading, topics_of
from ...language.definition import Definition
from ...language.grid import SIDES
from ...language.model import Action, as_names, counted_of, face_code, is_only_bought, spaces_of
from ...language.topics import Topic
from ..bits import with_bit
from ..machine import codes
from ..machine.records import Dice, Gift

PLACE_BITS = {
    "pool": codes.IN_POOL,
    "platter": codes.ON_PLATTER,
    "fields": codes.ON_FIELDS,
    "aside": codes.SET_ASIDE,
    "out": codes.OUT_OF_THE_GAME,
    "all": codes.IN_PLAY,
    "anywhere": codes.IN_PLAY,
    "nothing": 0,
}
"""For each word that names dice by where they lie, the kinds of place that it means."""

PLACE_CODES = {"pool": codes.POOL, "platter": codes.PLATTER, "aside": codes.ASIDE, "out": codes.OUT}


class SlotMap:
    """Numbers the areas, cells, sources and gifts, and hands out a seat's slots.

    The first `own_slots` hold a seat's position. The other compilers add slots for what follows from that, such as a
    cached score. A decision's id leaves those out.
    """

    def __init__(self, definition: Definition) -> None:
        rules = definition.rules
        self.definition = definition
        self.areas = _indexes(list(rules.areas))
        self.sources = _indexes([*rules.dice, *rules.sums, *rules.bonuses])
        self.gift_index = _indexes([*rules.actions, *rules.bonuses, *rules.counters])

        self.first_cell: dict[str, int] = {}
        self.cell_count = 1  # cell 0 stands for no cell
        for name, grid in definition.grids.items():
            self.first_cell[name] = self.cell_count
            self.cell_count += grid.rows * grid.columns

        self.mark_count = self.cell_count  # the spaces of action rows follow the cells
        self.slot_count = codes.SEAT_SLOTS
        counted = set(counted_of(rules))
        self.gifts = {name: self._gift(name, name in counted) for name in self.gift_index}
        self.closed = {name: self.slot() for name, area in rules.areas.items() if area.closes is not None}
        self.counts = {word: self.slot() for word in self._counts_read()}
        has_order = rules.rounds.backwards is not None or rules.rounds.first_player is not None
        self.order = self.slot() if has_order else codes.NONE
        has_counted_picks = any(isinstance(placed.step.picks, str) for placed in definition.steps)
        self.picks = self.slot() if has_counted_picks else codes.NONE
        self.latest = {area: self.slot() for area in self._areas_reading_latest()}
        self.own_slots = self.slot_count

        looks = (node for tree in definition.expressions.values() for node in tree.walk() if looks_at_same_cell(node))
        self.seen_marks = self.mark_count if any(looks) else 0  # a copy of the cells then follows the spaces

        self.named_dice: list[int] = []  # each set of dice that a rule names
        self._tables: dict[str, tuple[int, ...]] = {}

    def slot(self) -> int:
        """Hand out a new slot."""
        self.slot_count += 1
        return self.slot_count - 1

    def _gift(self, name: str, is_counted: bool) -> Gift:
        if name in self.definition.rules.actions:
            return self._row(name)
        if is_counted:
            return Gift(name, codes.COUNTED, slot=self.slot())
        return Gift(name, codes.PENDING, source=self.sources[name])

    def _row(self, name: str) -> Gift:
        action = self.definition.rules.actions[name]
        row = Gift(
            name,
            codes.ROW,
            slot=self.slot(),
            unspent_slot=self.slot(),
            spaces=tuple(number or 0 for number in spaces_of(action)),
            first_space=self.mark_count,
            last_space=self.gifts_of(action.last_space),
        )
        self.mark_count += len(row.spaces)
        return row

    def _counts_read(self) -> list[str]:
        """The counts that any rule reads or limits, such as `passes_this_turn` or `used_this_turn(ACTION)`."""
        tallies = parts_reading({Topic.TALLIES}, *self.definition.expressions.values())
        words = {as_written(node) for node in tallies}
        for name, action in self.definition.rules.actions.items():
            words.update(f"used_this_{period}({name})" for period in limits_of(action))
        return sorted(words)

    def _areas_reading_latest(self) -> list[str]:
        expressions = self.definition.expressions
        reading = {area_of(path) for path, tree in expressions.items() if Topic.LATEST in topics_of(tree)}
        return [area for area in self.areas if area in reading]

    def gifts_of(self, names: str | list[str] | None) -> tuple[int, ...]:
        """The indexes of the gifts that a field names."""
        return tuple(self.gift_index[name] for name in as_names(names))

    def single_out(self, dice: Sequence[str]) -> int:
        """Note that a rule names some dice, so that they are not alike with the others. Returns them as bits."""
        bits = 0
        for name in dice:
            bits = with_bit(bits, self.sources[name])
        self.named_dice.append(bits)
        return bits

    def dice(self, field: str | list[str] | tuple[str, ...] | None) -> Dice:
        """The dice that a field names. A place wins over a die of the same name, and sums are left out."""
        names = field if isinstance(field, tuple) else as_names(field)
        places = 0
        named = []
        for name in names:
            if name in PLACE_BITS:
                places |= PLACE_BITS[name]
            elif name in self.definition.rules.dice:
                named.append(name)
        return Dice(places, self.single_out(named))

    def on_sheet(self, area: str, cells: Sequence[int]) -> tuple[int, ...]:
        """Cells of an area's grid, as they are numbered across the whole sheet."""
        first = self.first_cell[area]
        return tuple([first + cell for cell in cells])

    def by_cell(self, attribute: str) -> tuple[int, ...]:
        """For every cell of the sheet: a figure, its `face`, its neighbor on a side, or `beyond SIDE` across gaps."""
        if attribute not in self._tables:
            table = [0] * self.cell_count
            for name, grid in self.definition.grids.items():
                for cell in grid.cells:
                    table[self.first_cell[name] + cell] = self._attribute_of(name, cell, attribute)
            self._tables[attribute] = tuple(table)
        return self._tables[attribute]

    def _attribute_of(self, area: str, cell: int, attribute: str) -> int:
        grid = self.definition.grids[area]
        if attribute == "row":
            return grid.row(cell)
        if attribute == "column":
            return grid.column(cell)
        if attribute == "face":
            rules = self.definition.rules
            named = [name for name, cells in grid.groups.items() if name in rules.named_faces and cell in cells]
            return codes.NAMED - (face_code(rules, named[0]) if named else 0)
        if attribute == "size":
            return len(grid.regions.get(cell, ()))
        side = attribute.removeprefix("beyond ")
        if side not in SIDES:
            return grid.figure(attribute, cell)
        other = grid.beside(cell, side) if attribute in SIDES else grid.beyond(cell, side)
        return 0 if other is None else self.first_cell[area] + other

    @cached_property
    def neighbors(self) -> tuple[tuple[int, ...], ...]:
        """For every cell, those that share an edge with it. It is only worked out where a rule reads it."""
        tables = [self.by_cell(side) for side in SIDES]
        neighbors = []
        for cell in range(self.cell_count):
            neighbors.append(tuple([table[cell] for table in tables if table[cell] != 0]))
        return tuple(neighbors)


def limits_of(action: Action) -> dict[str, int]:
    """The most uses of an action in a "turn" and in a "round". One that is only bought needs one, so that turns end."""
    most = {"turn": action.most_per_turn, "round": action.most_per_round}
    if is_only_bought(action) and not any(most.values()):
        most["turn"] = limits.SPACES
    return {period: count for period, count in most.items() if count}


def _indexes(names: list[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}
