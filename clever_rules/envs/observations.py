"""All that a player can see, as a flat vector: what each number means, and where in the machine it is read."""

from array import array
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ..engine.door import Program, Step, codes, phases_of, takeable, task_names, view
from ..language import limits
from ..language.model import ways_of
from .filling import BITS, COUNT, ONE_OF, Reading, Sight

_MOST = 100  # counts without a natural bound are capped here
_MARK_FEATURES = ("marked", "crossed", "unspent", "number")


class Feature(NamedTuple):
    name: str
    low: float = 0
    high: float = 1


class _Part:
    """The features of the table or of one seat, in their order, and the readings of slots that fill them."""

    def __init__(self) -> None:
        self.features: list[Feature] = []
        self.readings: list[Reading] = []

    def add(self, name: str, low: float = 0, high: float = 1) -> int:
        self.features.append(Feature(name, low, high))
        return len(self.features) - 1

    def flags(self, names: Iterable[str], wording: str) -> dict[str, int]:
        return {name: self.add(wording.format(name)) for name in dict.fromkeys(names)}

    def read(self, kind: int, slot: int, places: Mapping[int, int], step: int = -1) -> None:
        """`places` has the feature of each value or bit of a slot. With a `step`, they hold only in that."""
        if places:
            lowest = 0 if kind == BITS else min(places)
            table = array("i", [places.get(value, -1) for value in range(lowest, max(places) + 1)])
            self.readings.append(Reading(kind, slot, step, lowest, len(table), view(table, "i")))

    def one_of(self, slot: int, names: Mapping[int, str]) -> None:
        self.read(ONE_OF, slot, {value: self.add(name) for value, name in names.items()})

    def count(self, slot: int, name: str) -> None:
        self.readings.append(Reading(COUNT, slot, -1, 0, _MOST, view(array("i", [self.add(name, 0, _MOST)]), "i")))


class Observations:
    """The features of one ruleset and player count: the table, then each seat, starting with the observer's."""

    def __init__(self, program: Program, players: int) -> None:
        self._program, self._players, self._rules = program, players, program.definition.rules
        self._dice = program.sources[: program.dice]
        self._marks = {kind: array("i", [-1] * len(program.blank)) for kind in _MARK_FEATURES}
        self._pending = {kind: array("i", [-1] * len(program.sources)) for kind in ("count", "number")}
        self._bound = limits.WRITTEN / self._rules.faces
        table, seat = _Part(), _Part()
        self._add_clock(table)
        observer = len(table.features)
        table.flags(map(str, range(players)), "observer is player {}")
        table.flags(map(str, range(players)), "seat {} is active")
        self._add_dice(table)
        self._add_task(seat)
        self._add_gifts(seat)
        self._add_areas(seat)
        seats = [f._replace(name=f"seat {offset} {f.name}") for offset in range(players) for f in seat.features]
        self.features = table.features + seats
        self.sight = Sight(
            tuple(table.readings),
            tuple(seat.readings),
            len(table.features),
            len(seat.features),
            observer,
            self._rules.faces,
            _MOST,
            *(view(places, "i") for places in (*self._marks.values(), *self._pending.values())),
        )

    def _add_clock(self, table: _Part) -> None:
        program = self._program
        if program.has_fixed_rounds:
            table.one_of(
                codes.ROUND_NUMBER, {n + 1: f"round {n + 1}" for n in range(program.rounds[self._players - 1])}
            )
        else:
            table.count(codes.ROUND_NUMBER, "round")
        phases = table.flags(phases_of(program), "phase {}")
        table.read(
            ONE_OF, codes.STEP, {step.index: phases[step.phase] for step in program.steps if step.phase in phases}
        )
        rolls = max(step.passes for step in program.steps) + self._can(codes.EXTRA_ROLL)
        table.one_of(codes.ROLL_NUMBER, {n + 1: f"roll {n + 1}" for n in range(rolls)})

    def _can(self, deed: int) -> bool:
        return any(action.does == deed for action in self._program.actions)

    def _add_dice(self, table: _Part) -> None:
        program = self._program
        goals = {step.to for step in program.steps} | {action.into for action in program.actions}
        goals |= {codes.ASIDE for step in program.steps if step.chooses_dice}
        goals |= {codes.OUT for die in self._dice if die.leaves}
        places = {codes.POOL: "pool", codes.PLATTER: "platter"} | {
            n + 1: f"field {n + 1}" for n in range(program.die_fields)
        }
        places |= {place: name for place, name in ((codes.ASIDE, "aside"), (codes.OUT, "out")) if place in goals}
        for die in self._dice:
            table.one_of(codes.PLACES + die.index, {place: f"{die.name} at {name}" for place, name in places.items()})
        for die in self._dice:
            table.one_of(codes.FACES + die.index, {face: f"{die.name} shows {face}" for face in sorted(set(die.faces))})
        if self._can(codes.FLAG):
            table.read(BITS, codes.FLAGGED, {die.index: table.add(f"{die.name} is flagged") for die in self._dice})
        if self._can(codes.EXTRA_ROLL):
            table.count(codes.EXTRA_ROLLS, "extra rolls")
        if any(step.exclusive for step in program.steps):
            self._add_taken(table, codes.TAKEN, "taken {}", lambda step: step.exclusive)

    def _add_taken(self, part: _Part, slot: int, wording: str, keeps: Callable[[Step], bool]) -> None:
        """The dice that a slot holds, and the sums and choices of the steps that keep those in it."""
        part.read(BITS, slot, {die.index: part.add(wording.format(die.name)) for die in self._dice})
        bits = {
            step.index: {
                name: bit for name, bit in takeable(self._program, step.index).items() if bit >= codes.NOT_A_DIE
            }
            for step in self._program.steps
            if step.op == codes.ASK and keeps(step)
        }
        places = part.flags((name for named in bits.values() for name in named), wording)
        for index, named in bits.items():
            part.read(BITS, slot, {bit: places[name] for name, bit in named.items()}, index)

    def _add_task(self, seat: _Part) -> None:
        program = self._program
        tasks = {step.index: task_names(step) for step in program.steps}
        places = seat.flags((name for names in tasks.values() for name in names.values()), "task {}")
        for index, names in tasks.items():
            seat.read(ONE_OF, codes.TASK, {task: places[name] for task, name in names.items()}, index)
        self._add_taken(seat, codes.USED, "used {}", lambda step: step.picks > 1)
        bonuses = [program.sources[gift.source] for gift in program.gifts if gift.kind == codes.PENDING]
        for source in (*bonuses, *(die for die in self._dice if die.targets)):
            self._pending["count"][source.index] = seat.add(f"pending {source.name}", 0, _MOST)
        for source in [bonus for bonus in bonuses if bonus.takes_number]:
            self._pending["number"][source.index] = seat.add(
                f"number of pending {source.name}", -self._bound, self._bound
            )

    def _add_gifts(self, seat: _Part) -> None:
        for gift in self._program.gifts:
            for space in range(len(gift.spaces)):
                self._marks["marked"][gift.first_space + space] = seat.add(f"{gift.name} {space + 1} won")
                self._marks["unspent"][gift.first_space + space] = seat.add(f"{gift.name} {space + 1} unspent")
            if gift.kind == codes.COUNTED:
                seat.count(gift.slot, f"{gift.name} won")
        for word, slot in self._program.counts:
            seat.count(slot, word)

    def _add_areas(self, seat: _Part) -> None:
        for area in self._program.areas:
            grid = self._program.definition.grids[area.name]
            ways, start = ways_of(grid.area).values(), grid.start.values()
            has_circles = "circle" in start or any("circle" in (way.mark, way.over) for way in ways)
            has_numbers = any(isinstance(mark, int) for mark in start) or any(way.write is not None for way in ways)
            for cell in grid.regions:
                where, place = f"{area.name} {grid.label(cell)}", area.first_cell + cell
                self._marks["marked"][place] = seat.add(f"{where} marked")
                if has_circles:
                    self._marks["crossed"][place] = seat.add(f"{where} crossed")
                if has_numbers:
                    self._marks["number"][place] = seat.add(f"{where} number", -self._bound, self._bound)
            if area.closed_slot >= 0:
                seat.one_of(area.closed_slot, {1: f"{area.name} is closed"})
