"""The features of a player's own sheet: areas, actions, bonuses and points. Their inputs' names can never change."""

from collections.abc import Iterable, Iterator, Sequence

from ...engine.analysis import everything_in, expressions_of
from ...engine.bits import bit
from ...engine.door import Area, Expression, Gift, Machine, Program, Way, codes, free_numbers
from ...language.model import rewards_of
from . import feature_codes as kinds
from .feature_list import FEW_FLAGS, MANY_FLAGS, NUMBER_SCALE, SOME_FLAGS, FeatureList, from_one_to
from .feature_reader import point_step
from .feature_values import Feature

AREA_PREFIX = "area "
"""Inputs whose names start with it tell whether two rulesets have the same sheet."""

_HELD_ACTION_FLAGS = 5
_FITTING_COUNT_FLAGS = (1, 2, 3, 5)
_MOST_CELLS_IN_PATCHES = 30  # each has a bit
_POINT_RAMPS = 7  # each a third of a unit long
_WAITING_NUMBER_SCALE = 1 / 6
_TOTAL_SCALE = 1 / 32
_KINDS_OF_PATCHES = {
    kinds.PATCHES: "empty patches",
    kinds.OPEN_PATCHES: "open patches",
    kinds.LARGEST_OPEN_PATCH: "largest open patch",
}


def add_area(features: FeatureList, program: Program, area: Area) -> None:
    """Add all features of an area's cells."""
    builder = _AreaFeatures(features, program, area)
    builder.add_marks()
    if area.closed_slot >= 0:
        features.add(Feature(kinds.SEAT_SLOT, slot=area.closed_slot), [f"{area.name} is closed"])
    for way in area.ways:
        builder.add_track(way)
    builder.add_waiting_numbers()
    builder.add_totals_that_rules_read()
    builder.add_numbers_that_bound_cells()
    builder.add_rising_lines()
    builder.add_latest_mark()
    builder.add_patches()


def cells_of(program: Program, area: Area) -> tuple[int, ...]:
    """All cells of an area, as the machine numbers them."""
    return tuple(area.first_cell + cell for cell in program.definition.grids[area.name].cells)


class _AreaFeatures:
    """Adds the features of one area. Its grid numbers the cells within the area, and the machine across the sheet."""

    def __init__(self, features: FeatureList, program: Program, area: Area) -> None:
        self._features = features
        self._program = program
        self._area = area
        self._grid = program.definition.grids[area.name]
        self._labels = program.labels
        self._cells = cells_of(program, area)
        self._prefix = f"{AREA_PREFIX}{area.name}: "
        guards = [guard.test for way in area.ways for guard in way.guards]
        self._parts_of_guards = list(everything_in(guards))
        self._has_large_entries = any(way.size is not None for way in area.ways)

    def add_marks(self) -> None:
        """A flag for each cell or region, and flags for how far each reward and each part of the score has come."""
        grid = self._grid
        counts_by_group = self._counts_by_group()
        for (cells, least_mark), counts in counts_by_group.items():
            how = "crossed" if least_mark == codes.CROSS else "marked"
            labels = " ".join(grid.label(cell) for cell in cells)
            self._features.add_flags(self._marks_in(cells, least_mark), self._prefix, counts, f" {how} of {labels}")

        has_count_of_all = (grid.cells, codes.CIRCLE) in counts_by_group
        is_one_track = any(len(way.track) == len(grid.cells) for way in self._area.ways)  # then its cells tell that
        if not has_count_of_all and not is_one_track:
            self._features.add_flags(
                self._marks_in(grid.regions, codes.CIRCLE),
                f"marks in {self._area.name} ",
                range(2, min(len(grid.regions), MANY_FLAGS) + 1),
            )

    def _marks_in(self, grid_cells: Iterable[int], least_mark: int) -> Feature:
        cells = tuple(self._area.first_cell + cell for cell in grid_cells)
        return Feature(kinds.MARKS, cells, least_mark)

    def _counts_by_group(self) -> dict[tuple[tuple[int, ...], int], set[int]]:
        """For some cells of the grid and the least mark that counts there, the counts that get a flag."""
        starts_with_circles = "circle" in self._grid.start.values()
        has_circles = starts_with_circles or any(codes.CIRCLE in (way.mark, way.over) for way in self._area.ways)
        counts_by_group: dict[tuple[tuple[int, ...], int], set[int]] = {}
        for cells, counted, counts in self._counts_that_matter():
            least_mark = codes.CROSS if counted == "crosses" and has_circles else codes.CIRCLE
            flags = counts_by_group.setdefault((tuple(sorted(cells)), least_mark), set())
            for count in counts:
                if count > 1 or count == len(cells):  # the flags of single cells tell whether a group has one mark
                    flags.add(count)
        return counts_by_group

    def _counts_that_matter(self) -> Iterator[tuple[Sequence[int], object, Iterable[int]]]:
        """Some cells of the grid, what is counted in them, and the counts at which something is near or won."""
        grid = self._grid
        for cell in grid.regions:
            yield [cell], "marks", [1]
            yield [cell], "crosses", [1]
        for selector, reward in rewards_of(grid.area).items():
            cells = grid.select(selector)
            if len(cells) > 1:
                needed = reward.at or len(cells)
                is_near_from = max(needed - FEW_FLAGS, 1) if self._has_large_entries else needed - 1
                yield cells, reward.counts, range(is_near_from, needed + 1)
        for term in grid.area.score.values():
            for cells in grid.parts(term):
                if term.by_count is not None:
                    yield cells, term.counts, range(2, min(len(cells), SOME_FLAGS) + 1)
                elif term.condition is not None:
                    counts = [len(cells)] if grid.area.regions else [2, len(cells)]
                    yield cells, "marks", counts

    def add_track(self, way: Way) -> None:
        """The last number on a track if rules read it, and how far a track has come if its cells may be skipped."""
        if way.track and self._reads_previous_number(way):
            self._features.add_flags(
                Feature(kinds.FIRST_NUMBER, tuple(reversed(way.track))),
                f"{self._prefix}last number of {way.name} ",
                self._possible_numbers()[:SOME_FLAGS],
            )
        if way.skipping:
            self._features.add_flags(
                Feature(kinds.PROGRESS, way.track, least_mark=way.done),
                f"{way.name} in {self._area.name} has reached ",
                from_one_to(min(len(way.track), MANY_FLAGS)),
            )

    def _reads_previous_number(self, way: Way) -> bool:
        """Whether a way's own rules, or any of the area's rewards and effects, read the number before."""
        area = self._area
        expressions: list[Expression | None] = [way.write, area.rewards_if]
        expressions += [guard.test for guard in way.guards]
        expressions += [effect.condition for effect in area.effects]
        for any_way in area.ways:
            for spot in any_way.spots:
                expressions += [reward.condition for reward in spot.rewards]
        return any(part.op == codes.PREVIOUS for part in everything_in(expressions))

    def _possible_numbers(self) -> Sequence[int]:
        """The numbers that can be entered in the area, from the lowest."""
        return free_numbers(Machine(self._program, 1), self._program.definition, self._area)

    def add_waiting_numbers(self) -> None:
        """The numbers that may score later, when the pair, row or column that they stand in is complete."""
        group_by_cell: dict[int, tuple[int, ...]] = {}
        for written, term in zip(self._grid.area.score.values(), self._area.terms, strict=True):
            reads_numbers = any(part.op in (codes.NUMBERS, codes.NUMBER_IN) for part in everything_in([term.points]))
            if reads_numbers and written.condition is not None and written.each != "cell":
                for group in term.parts:
                    group_by_cell |= dict.fromkeys(group, group)
        for cell, group in group_by_cell.items():
            name = f"{self._prefix}waiting number in {self._labels[cell]}"
            self._features.add(Feature(kinds.WAITING_NUMBER, group, cell=cell), [name], _WAITING_NUMBER_SCALE)

    def add_totals_that_rules_read(self) -> None:
        """The total of each group of this area's cells whose numbers any rule asks for by name."""
        groups = set()
        for part in expressions_of(self._program):
            if part.op == codes.NUMBERS and part.cells and part.cells[0] in self._cells:
                groups.add(part.cells)
        for cells in sorted(groups):
            labels = " ".join(self._labels[cell] for cell in cells)
            name = f"total of {self._area.name} {labels}"
            self._features.add(Feature(kinds.NUMBER_TOTAL, cells), [name], _TOTAL_SCALE)

    def add_numbers_that_bound_cells(self) -> None:
        """Where guards look along lines or around a cell: each cell's number, and the nearest to an empty cell."""
        if not any(part.op in (codes.ALONG, codes.AROUND) for part in self._parts_of_guards):
            return
        area_name, labels = self._area.name, self._labels
        directions = dict.fromkeys(part.table for part in self._parts_of_guards if part.op == codes.ALONG)
        for cell in self._cells:
            name = f"number in {area_name} {labels[cell]}"
            self._features.add(Feature(kinds.FIRST_NUMBER, (cell,)), [name], NUMBER_SCALE)
            for next_cells in directions:
                line = _line_from(cell, next_cells)
                if len(line) > 1:
                    name = f"nearest number in {area_name} from an empty {labels[cell]} to {labels[line[-1]]}"
                    self._features.add(Feature(kinds.NEAREST_NUMBER, line), [name], NUMBER_SCALE)

    def add_rising_lines(self) -> None:
        """Where numbers must rise along a line: which still fit there, and how many of them fit each cell."""
        directions = []
        for part in self._parts_of_guards:
            if part.op == codes.ALL_ABOVE and part.parts[0].op == codes.ALONG:
                directions.append(part.parts[0].table)
        if not directions:
            return
        numbers = self._possible_numbers()
        if not numbers or numbers[-1] - numbers[0] >= MANY_FLAGS:
            return
        for next_cells in dict.fromkeys(directions):
            for cell in self._cells:
                starts_line = cell not in next_cells
                if starts_line:
                    self._add_rising_line(_line_from(cell, next_cells), numbers)

    def _add_rising_line(self, line: tuple[int, ...], numbers: Sequence[int]) -> None:
        lowest, highest = numbers[0], numbers[-1]
        where = f"{self._area.name} {self._labels[line[0]]} to {self._labels[line[-1]]}"
        bits = tuple(number - lowest for number in numbers)
        fitting = Feature(kinds.FITTING_NUMBERS, line, lowest=lowest, highest=highest, encoding=kinds.BITS, levels=bits)
        self._features.add(fitting, [f"{number} fits {where}" for number in numbers])
        for position, cell in enumerate(line):
            count = Feature(kinds.FITTING_COUNT, line, lowest=lowest, highest=highest, position=position)
            self._features.add_flags(count, f"room at {self._labels[cell]} of {where} ", _FITTING_COUNT_FLAGS)

    def add_latest_mark(self) -> None:
        """Which cell was marked last, where a rule reads that."""
        if self._area.latest_slot != codes.NONE:
            latest = Feature(kinds.SEAT_SLOT, slot=self._area.latest_slot, encoding=kinds.ONE_HOT, levels=self._cells)
            self._features.add(latest, [f"latest in {self._area.name} is {self._labels[cell]}" for cell in self._cells])

    def add_patches(self) -> None:
        """Where an entry takes connected cells: how the empty cells of each group hang together."""
        if not self._has_large_entries:
            return
        groups = {f"{self._area.name} {name}": cells for name, cells in self._grid.groups.items()}
        for name, grid_cells in (groups or {self._area.name: self._grid.cells}).items():
            if len(grid_cells) > _MOST_CELLS_IN_PATCHES:
                continue
            cells = tuple(self._area.first_cell + cell for cell in grid_cells)
            neighbors = tuple(_positions_of(self._program.neighbors[cell], cells) for cell in cells)
            if not any(neighbors):
                continue
            for kind, what in _KINDS_OF_PATCHES.items():
                feature = Feature(kind, cells, neighbors=neighbors)
                self._features.add_flags(feature, f"{what} in {name} ", from_one_to(FEW_FLAGS))


def _positions_of(some: Sequence[int], cells: Sequence[int]) -> int:
    """The positions of some cells among others, as bits."""
    return sum(bit(position) for position, cell in enumerate(cells) if cell in some)


def _line_from(cell: int, next_cells: Sequence[int]) -> tuple[int, ...]:
    """A cell and those that follow it. `next_cells` has the next one for each cell, or 0 at the end of a line."""
    line = []
    while cell != 0:
        line.append(cell)
        cell = next_cells[cell]
    return tuple(line)


def add_gift(features: FeatureList, gift: Gift) -> None:
    """Add how often a counted bonus or an action was won, and which uses of the action are left."""
    if gift.kind == codes.COUNTED:
        won = Feature(kinds.SEAT_SLOT, slot=gift.slot)
        features.add_flags(won, f"bonus {gift.name}: won ", from_one_to(FEW_FLAGS))
    elif gift.kind == codes.ROW:
        _add_action_row(features, gift)


def _add_action_row(features: FeatureList, row: Gift) -> None:
    prefix = f"action {row.name}: "
    size = len(row.spaces)
    spaces = tuple(range(row.first_space, row.first_space + size))
    features.add_flags(Feature(kinds.MARKS, spaces), f"{prefix}won ", from_one_to(min(size, SOME_FLAGS)))
    features.add_flags(Feature(kinds.CIRCLES, spaces), f"{prefix}holds ", from_one_to(min(size, _HELD_ACTION_FLAGS)))
    for number in sorted(set(row.spaces) - {0}):
        with_number = tuple(space for space, printed in zip(spaces, row.spaces, strict=True) if printed == number)
        holds_any = Feature(kinds.CIRCLES, with_number, encoding=kinds.RAMPS, levels=(0,))
        features.add(holds_any, [f"{prefix}holds a {number}"])


def add_pending_entries(features: FeatureList, program: Program) -> None:
    """Add a count of the pending entries of each bonus, and of each die if an effect lets dice be entered."""
    dice = program.sources[: program.dice]
    sources = [program.sources[gift.source] for gift in program.gifts if gift.kind == codes.PENDING]
    effects = [effect for area in program.areas for effect in area.effects]
    if any(effect.gift < 0 for effect in effects):
        sources += dice
    highest_face = max(die.highest for die in dice)
    for source in sources:
        features.add(Feature(kinds.PENDING, source=source.index), [f"pending {source.name}"])
        if source.takes_number or source in dice:
            for number in from_one_to(highest_face):
                with_number = Feature(kinds.PENDING, source=source.index, number=number)
                features.add(with_number, [f"pending {source.name} as {number}"])


def add_score(features: FeatureList, program: Program, unit: float) -> list[int]:
    """Add the points of each area and extra, and how the areas compare. Returns the input of each part's points."""
    step = point_step(round(unit))
    scale = step / unit
    area_names = [area.name for area in program.areas]
    extra_names = [extra.name for extra in program.extras]

    score_inputs = []
    for part, name in enumerate([*area_names, *extra_names]):
        score_inputs.append(len(features.names))
        features.add(Feature(kinds.POINTS, score_part=part), [f"points of {name}"], scale)

    third = max(round(unit / step / 3), 1)  # of a unit, in steps
    ramps = from_one_to(_POINT_RAMPS)
    levels = tuple(third * ramp for ramp in ramps)
    for part, name in enumerate(area_names):
        features.add(Feature(kinds.LEAD, score_part=part), [f"lead of {name} over the lowest area"], scale)
        beyond = Feature(kinds.POINTS, score_part=part, encoding=kinds.RAMPS, levels=levels, ramp_length=third)
        features.add(beyond, [f"points of {name} beyond {ramp}/3 units" for ramp in ramps], 1 / third)
    features.add(Feature(kinds.LOWEST_AREA), ["lowest area"], 2 * scale)
    return score_inputs
