"""What a trained bot sees of a position, derived from the ruleset alone.

Bot files hold the inputs by name. So a name's meaning and scale can never change; a new meaning needs a new name.
"""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from ..engine.door import Area, Gift, Machine, Step, codes, free_numbers, program_of
from ..language.model import rewards_of
from ..language.ruleset import Ruleset, definition_of
from . import readings
from .gauges import Gauge, Reader, point_step
from .traits import everything_in, expressions_of, is_solitary, others_matter

AREA_PREFIX = "area "
_STEPS = 16  # the most flags that stand for one count
_MARK_STEPS = 24
_HELD_STEPS = 5
_WON_STEPS = 6
_ROOMS = 1, 2, 3, 5
_POINT_RAMPS = 7  # each a third of a unit long
_NUMBER_SCALE = 1 / 8
_TOTAL_SCALE = 1 / 32
_MARKED, _CROSSED = codes.CIRCLE, codes.CROSS
_RELEASED_STAGES = {  # by phase, role and task; other stages go by their step's name
    "round_start": ["round start"] * 4,
    "active": ["waiting", "waiting", "rolling", "rolling"],
    "return": ["returning"] * 4,
    "extra": ["own extra dice"] * 4,
    "passive": ["passive pick", "passive extra dice"] * 2,
}


@lru_cache(maxsize=16)
def inputs_of(ruleset: Ruleset, unit: float = 1, known: frozenset[str] | None = None) -> "Inputs":
    return Inputs(ruleset, unit, known)


class Inputs:
    """The gauges of a ruleset, with a name for each input, and a scale by which the network multiplies it.

    `unit` is the points that count as 1. With `known`, it leaves out the gauges that have none of those names.
    """

    def __init__(self, ruleset: Ruleset, unit: float, known: Container[str] | None) -> None:
        self.program, self.unit = program_of(ruleset), unit
        self.names: list[str] = []
        self.scales: list[float] = []
        self.parts: list[int] = []  # the inputs that hold the parts of the score
        self._definition, self._known = definition_of(ruleset), known
        self._gauges: list[Gauge] = []
        self._is_solitary = is_solitary(self.program)  # then every table looks like the solo game
        for area in self.program.areas:
            self._add_marks(area)
            self._add_tracks(area)
            self._add_waiting_numbers(area)
            self._add_numbers_that_rules_read(area)
            self._add_rising_lines(area)
        for gift in self.program.gifts:
            self._add_gift(gift)
        self._add_pending()
        self._add_turns()
        self._add_stage()
        self._add_dice()
        self._add_points()
        self._add_other_sheets()

    def reader(self) -> Reader:
        return Reader(self.program, self._gauges, len(self.names), max(round(self.unit), 1))

    def _add(self, gauge: Gauge, names: Sequence[str], scale: float = 1) -> None:
        if any(self._known is None or name in self._known for name in names):
            gauge.first, gauge.index = len(self.names), len(self._gauges)
            self._gauges.append(gauge)
            self.names += names
            self.scales += [scale] * len(names)

    def _add_flags(self, gauge: Gauge, before: str, counts: Iterable[int], after: str = "") -> None:
        """A flag for each of some counts, which is set once the reading has reached it."""
        counts = sorted(counts)
        gauge.shape, gauge.steps = readings.RAMPS, tuple(count - 1 for count in counts)
        self._add(gauge, [f"{before}{count}+{after}" for count in counts])

    def _cells(self, area: Area, cells: Iterable[int] | None = None) -> tuple[int, ...]:
        """Cells of an area's grid as the machine numbers them; all for None."""
        return tuple(
            area.first_cell + cell for cell in (self._definition.grids[area.name].cells if cells is None else cells)
        )

    # The sheet

    def _add_marks(self, area: Area) -> None:
        """A flag for each cell or region, and flags for how far each reward and each part of the score has come."""
        grid, prefix = self._definition.grids[area.name], f"{AREA_PREFIX}{area.name}: "
        has_circles = "circle" in grid.start.values() or any(codes.CIRCLE in (w.mark, w.over) for w in area.ways)
        wanted: dict[tuple[tuple[int, ...], int], set[int]] = {}

        def want(cells: Sequence[int], counts: object, steps: Iterable[int]) -> None:
            least = _CROSSED if counts == "crosses" and has_circles else _MARKED
            found = wanted.setdefault((tuple(sorted(cells)), least), set())
            found.update(step for step in steps if step > 1 or len(cells) == step)

        for cell in grid.regions:
            want([cell], "marks", [1])
            want([cell], "crosses", [1])
        for key, reward in rewards_of(grid.area).items():
            if len(cells := grid.select(key)) > 1:
                needed = reward.at or len(cells)
                want(cells, reward.counts, [needed - 1, needed])
        for term in grid.area.score.values():
            for cells in grid.parts(term):
                if term.by_count is not None:
                    want(cells, term.counts, range(2, min(len(cells), _STEPS) + 1))
                elif term.condition is not None:
                    want(cells, "marks", [len(cells)] if grid.area.regions else [2, len(cells)])
        for (cells, least), steps in wanted.items():
            what = f" {'crossed' if least == _CROSSED else 'marked'} of {' '.join(map(grid.label, cells))}"
            self._add_flags(Gauge(readings.MARKS, self._cells(area, cells), least), prefix, steps, what)
        if (grid.cells, _MARKED) not in wanted and not any(len(way.track) == len(grid.cells) for way in area.ways):
            counts = range(2, min(len(grid.regions), _MARK_STEPS) + 1)
            self._add_flags(
                Gauge(readings.MARKS, self._cells(area, grid.regions), _MARKED), f"marks in {area.name} ", counts
            )
        if area.closed_slot >= 0:
            self._add(Gauge(readings.SEAT_SLOT, a=area.closed_slot), [f"{area.name} is closed"])

    def _add_tracks(self, area: Area) -> None:
        """The last number on each track whose rules read it, and how far each has come on which cells are skipped."""
        conditions = [reward.condition for way in area.ways for spot in way.spots for reward in spot.rewards]
        conditions += [area.rewards_if, *(effect.condition for effect in area.effects)]
        for way in area.ways:
            read = everything_in([way.write, *conditions, *(guard.test for guard in way.guards)])
            if way.track and any(expression.op == codes.PREVIOUS for expression in read):
                numbers = free_numbers(Machine(self.program, 1), self._definition, area)
                name = f"{AREA_PREFIX}{area.name}: last number of {way.name} "
                self._add_flags(Gauge(readings.FIRST_NUMBER, way.track[::-1]), name, numbers[:_STEPS])
            if way.skipping:
                places = range(1, min(len(way.track), _MARK_STEPS) + 1)
                self._add_flags(
                    Gauge(readings.REACH, way.track, way.done), f"{way.name} in {area.name} has reached ", places
                )

    def _add_waiting_numbers(self, area: Area) -> None:
        """The numbers that may score later, when the pair, row or column that they stand in is complete."""
        grid, parts = self._definition.grids[area.name], dict[int, tuple[int, ...]]()
        for term, lowered in zip(grid.area.score.values(), area.terms, strict=True):
            reads_numbers = any(part.op in (codes.NUMBERS, codes.NUMBER_IN) for part in everything_in([lowered.points]))
            if reads_numbers and term.condition is not None and term.each != "cell":
                parts |= {cell: cells for cells in lowered.parts for cell in cells}
        for cell, cells in parts.items():
            name = f"{AREA_PREFIX}{area.name}: waiting number in {self.program.labels[cell]}"
            self._add(Gauge(readings.WAITING_NUMBER, cells, cell), [name], 1 / 6)

    def _add_numbers_that_rules_read(self, area: Area) -> None:
        """Those of named cells, and those that bound what an empty cell can take."""
        own, labels = self._cells(area), self.program.labels
        named = {
            e.cells for e in expressions_of(self.program) if e.op == codes.NUMBERS and e.cells and e.cells[0] in own
        }
        for cells in sorted(named):
            name = f"total of {area.name} {' '.join(labels[cell] for cell in cells)}"
            self._add(Gauge(readings.NUMBER_TOTAL, cells), [name], _TOTAL_SCALE)
        read = list(everything_in([guard.test for way in area.ways for guard in way.guards]))
        if not any(expression.op in (codes.ALONG, codes.AROUND) for expression in read):
            return
        directions = dict.fromkeys(expression.table for expression in read if expression.op == codes.ALONG)
        for cell in own:
            self._add(Gauge(readings.FIRST_NUMBER, (cell,)), [f"number in {area.name} {labels[cell]}"], _NUMBER_SCALE)
            for following in directions:
                if len(line := _line(cell, following)) > 1:
                    name = f"nearest number in {area.name} from an empty {labels[cell]} to {labels[line[-1]]}"
                    self._add(Gauge(readings.NEAREST_NUMBER, line), [name], _NUMBER_SCALE)

    def _add_rising_lines(self, area: Area) -> None:
        """Where numbers must rise along a line: which still fit there, and how many of them fit each cell."""
        read = everything_in(guard.test for way in area.ways for guard in way.guards)
        tables = dict.fromkeys(
            e.parts[0].table for e in read if e.op == codes.ALL_ABOVE and e.parts[0].op == codes.ALONG
        )
        numbers = free_numbers(Machine(self.program, 1), self._definition, area) if tables else ()
        if not numbers or numbers[-1] - numbers[0] >= _MARK_STEPS:
            return
        own, labels, low, high = self._cells(area), self.program.labels, numbers[0], numbers[-1]
        for line in [_line(cell, following) for following in tables for cell in own if cell not in following]:
            where = f"{area.name} {labels[line[0]]} to {labels[line[-1]]}"
            gauge = Gauge(readings.FITTING, line, low, high, readings.BITS, tuple(number - low for number in numbers))
            self._add(gauge, [f"{number} fits {where}" for number in numbers])
            for place, cell in enumerate(line):
                gauge = Gauge(readings.ROOM, line, low, high, place=place)
                self._add_flags(gauge, f"room at {labels[cell]} of {where} ", _ROOMS)

    def _add_gift(self, gift: Gift) -> None:
        if gift.kind == codes.COUNTED:
            self._add_flags(
                Gauge(readings.SEAT_SLOT, a=gift.slot), f"bonus {gift.name}: won ", range(1, _WON_STEPS + 1)
            )
        elif gift.kind == codes.ROW:
            size, prefix = len(gift.spaces), f"action {gift.name}: "
            spaces = tuple(range(gift.first_space, gift.first_space + size))
            self._add_flags(Gauge(readings.MARKS, spaces, _MARKED), f"{prefix}won ", range(1, min(size, _STEPS) + 1))
            self._add_flags(Gauge(readings.CIRCLES, spaces), f"{prefix}holds ", range(1, min(size, _HELD_STEPS) + 1))
            for printed in sorted(set(gift.spaces) - {0}):
                cells = tuple(cell for cell, number in zip(spaces, gift.spaces, strict=True) if number == printed)
                self._add(
                    Gauge(readings.CIRCLES, cells, shape=readings.RAMPS, steps=(0,)), [f"{prefix}holds a {printed}"]
                )

    def _add_pending(self) -> None:
        program = self.program
        sources = [program.sources[gift.source] for gift in program.gifts if gift.kind == codes.PENDING]
        if any(effect.gift < 0 for area in program.areas for effect in area.effects):
            sources += program.sources[: program.dice]
        highest = max(source.highest for source in program.sources[: program.dice])
        for source in sources:
            self._add(Gauge(readings.PENDING, a=source.index), [f"pending {source.name}"])
            for number in range(1, highest + 1) if source.takes_number or source.index < program.dice else ():
                self._add(Gauge(readings.PENDING, a=source.index, b=number), [f"pending {source.name} as {number}"])

    # The table

    def _add_turns(self) -> None:
        """What is still to come after the turn in hand."""
        program, rounds = self.program, self.program.rounds
        turns = range(1, min(max(rounds), _STEPS) + 1)
        if self._is_solitary:
            self._add_flags(Gauge(readings.OWN_TURNS, a=1), "own turns to play ", turns)
        elif program.has_fixed_rounds:
            self._add_flags(Gauge(readings.OWN_TURNS), "own turns left ", turns)
            if any(step.serves for step in program.steps):
                most = max(count * max(others, 1) for others, count in enumerate(rounds))
                self._add_flags(Gauge(readings.PASSIVE_TURNS), "passive turns left ", range(1, min(most, _STEPS) + 1))
        elif any(e.op == codes.TABLE_SLOT and e.a == codes.ROUND_NUMBER for e in expressions_of(program)):
            self._add_flags(Gauge(readings.ROUND), "round ", range(2, _MARK_STEPS + 1))
        for step in program.steps:
            for number, given in enumerate(step.by_round, 1):
                if given and number > 1:
                    self._add(Gauge(readings.BEFORE_ROUND, a=number), [f"bonus of round {number} to come"])
        if self._is_solitary:
            return
        self._add(Gauge(readings.PLAYERS, shape=readings.RAMPS, steps=(1,)), ["has opponents"])
        self._add_flags(Gauge(readings.PLAYERS), "players ", range(3, len(rounds) + 1))
        self._add_flags(Gauge(readings.TURNS_TO_WAIT), "seats after the active one ", range(1, len(rounds)))

    def _add_stage(self) -> None:
        """Where the turn in hand stands."""
        program = self.program
        stages = [stage for step in program.steps for stage in _stages(step, self._is_solitary)]
        names = list(dict.fromkeys(filter(None, stages)))
        table = tuple(names.index(stage) if stage else -1 for stage in stages)
        gauge = Gauge(readings.STAGE, table, shape=readings.ONE_OF, steps=tuple(range(len(names))))
        self._add(gauge, [f"stage {name}" for name in names])
        self._add(Gauge(readings.IS_DUE), ["dice are due"])
        sizes = tuple(range(program.dice + 1))
        for left in range(1, max(step.passes for step in program.steps) + 1):
            gauge = Gauge(readings.POOL_SIZE, a=left, shape=readings.RAMPS, steps=sizes)
            self._add(gauge, [f"{left}+ rolls left with {size}+ dice" for size in sizes])
        for word, slot in program.counts:
            self._add_flags(Gauge(readings.SEAT_SLOT, a=slot), f"{word} ", range(1, _WON_STEPS + 1))

    def _add_dice(self) -> None:
        for die, name in enumerate(self._definition.rules.dice):
            faces = sorted(set(self.program.sources[die].faces))
            kinds = ["to roll", "on the platter", "used", *(f"shows {face}" for face in faces)]
            gauge = Gauge(readings.DIE, a=die, shape=readings.BITS, steps=(0, 1, 2, *(2 + face for face in faces)))
            self._add(gauge, [f"die {name} {kind}" for kind in kinds])
            if any(action.does == codes.FLAG for action in self.program.actions):
                self._add(Gauge(readings.DIE_FLAG, a=die), [f"die {name} flagged"])

    def _add_points(self) -> None:
        areas = [area.name for area in self.program.areas]
        step = point_step(round(self.unit))
        scale, third = step / self.unit, max(round(self.unit / step / 3), 1)
        for index, name in enumerate([*areas, *(extra.name for extra in self.program.extras)]):
            self.parts.append(len(self.names))
            self._add(Gauge(readings.POINTS, a=index), [f"points of {name}"], scale)
        for index, name in enumerate(areas):
            self._add(Gauge(readings.LEAD, a=index), [f"lead of {name} over the lowest area"], scale)
            starts = range(1, _POINT_RAMPS + 1)
            ramps = Gauge(
                readings.POINTS, (), index, 0, readings.RAMPS, tuple(third * start for start in starts), third
            )
            self._add(ramps, [f"points of {name} beyond {start}/3 units" for start in starts], 1 / third)
        self._add(Gauge(readings.LOWEST), ["lowest area"], 2 * scale)

    def _add_other_sheets(self) -> None:
        """What rules read there. Where another player can end the game, also how far the others have come."""
        program = self.program
        for number, seen in enumerate(program.seen, 1):
            is_score = any(part.op in (codes.TOTAL, codes.AREA_SCORE) for part in everything_in([seen.value]))
            for op, word in (readings.MOST_IN_SLOT, "highest"), (readings.LEAST_IN_SLOT, "lowest"):
                name = f"others: {word} reading {number} at {'.'.join(map(str, seen.value.path))}"
                self._add(Gauge(op, a=seen.slot), [name], 1 / self.unit if is_score else 1 / 2)
        if others_matter(program):
            for area in program.areas:
                gauge = Gauge(readings.MOST_MARKS, self._cells(area), _MARKED)
                self._add(gauge, [f"others: most marks in {area.name}"], _NUMBER_SCALE)
            for gift in program.gifts:
                if gift.kind == codes.COUNTED:
                    self._add(Gauge(readings.MOST_IN_SLOT, a=gift.slot), [f"others: most of {gift.name}"], 1 / 2)


def _line(cell: int, following: Sequence[int]) -> tuple[int, ...]:
    """A cell and those that follow it."""
    line = [cell]
    while following[line[-1]]:
        line.append(following[line[-1]])
    return tuple(line)


def _stages(step: Step, is_solitary: bool) -> list[str]:
    """The names of a step's stages: for a passive and an active player, each outside and inside a window."""
    if step.op == codes.OVER:
        return ["over"] * 4
    if step.op not in (codes.ASK, codes.ROLL, codes.DRAW, codes.GIVE):
        return [""] * 4
    tasks = "", " window" * (step.has_pick and step.window is not None)
    if is_solitary:
        return [f"{step.phase} of a turn{task}" for task in tasks] * 2
    return _RELEASED_STAGES.get(step.phase) or [
        f"{step.phase} as {role}{task}" for role in ("other", "active") for task in tasks
    ]
