"""All that a player can see, as a flat vector: what each number means, and where in the machine it is read."""

from array import array
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..engine.door import PLACE_CODES, Area, Ints, Program, Step, codes, phases_of, takeable, task_names, view
from ..language import limits
from ..language.analysis.places import places_of
from ..language.model import ways_of
from .array_writer import ObservationLayout, SectionLayout, SlotCount, SlotFeatures

_HIGHEST_COUNT = 100  # counts without a natural bound are capped here
_NO_FEATURE = -1
_ALL_STEPS = -1
_TRUTHS = (codes.IS_FULL, codes.IS_MARKED, codes.EQUAL, codes.LESS, codes.AT_MOST, codes.NOT, codes.AND, codes.OR)


class Feature(NamedTuple):
    """One number of an observation, and its bounds."""

    name: str
    low: float = 0
    high: float = 1


class _Section:
    """Collects the features of the table or of one seat, in their order, and the slots that they show."""

    def __init__(self, *, is_seat: bool) -> None:
        self.features: list[Feature] = []
        self._is_seat = is_seat
        self._one_hot: list[SlotFeatures] = []
        self._bits: list[SlotFeatures] = []
        self._counts: list[SlotCount] = []

    def add(self, name: str, low: float = 0, high: float = 1) -> int:
        """Add a feature, and return its index."""
        self.features.append(Feature(name, low, high))
        return len(self.features) - 1

    def add_flags(self, template: str, names: Iterable[str]) -> dict[str, int]:
        """Add a flag for each different name, which fills the template's gap. Returns their indexes by name."""
        return {name: self.add(template.format(name)) for name in dict.fromkeys(names)}

    def add_one_hot(self, slot: int, name_by_value: Mapping[int, str]) -> None:
        """Add a flag for each of some values of a slot."""
        self.show_values(slot, {value: self.add(name) for value, name in name_by_value.items()})

    def add_bits(self, slot: int, name_by_bit: Mapping[int, str]) -> None:
        """Add a flag for each of some bits of a slot."""
        self.show_bits(slot, {bit: self.add(name) for bit, name in name_by_bit.items()})

    def add_count(self, slot: int, name: str, low: float = 0) -> None:
        """Add a feature that holds a slot's value."""
        self._counts.append(SlotCount(slot, self.add(name, low, _HIGHEST_COUNT)))

    def show_values(self, slot: int, flag_by_value: Mapping[int, int], only_in_step: int = _ALL_STEPS) -> None:
        """Let flags that were added before show a slot's value."""
        if flag_by_value:
            self._one_hot.append(_slot_features(slot, only_in_step, min(flag_by_value), flag_by_value))

    def show_bits(self, slot: int, flag_by_bit: Mapping[int, int], only_in_step: int = _ALL_STEPS) -> None:
        """Let flags that were added before show a slot's bits."""
        if flag_by_bit:
            self._bits.append(_slot_features(slot, only_in_step, 0, flag_by_bit))

    def layout(self) -> SectionLayout:
        size = len(self.features)
        return SectionLayout(self._is_seat, size, tuple(self._one_hot), tuple(self._bits), tuple(self._counts))


def _slot_features(slot: int, only_in_step: int, lowest: int, feature_by_key: Mapping[int, int]) -> SlotFeatures:
    keys = range(lowest, max(feature_by_key) + 1)
    features = array("i", [feature_by_key.get(key, _NO_FEATURE) for key in keys])
    return SlotFeatures(slot, only_in_step, lowest, len(features), view(features, "i"))


def _without_features(size: int) -> Ints:
    """An array of feature indexes that has none yet."""
    indexes: Ints = view(array("i", [_NO_FEATURE] * size), "i")
    return indexes


class Observations:
    """The `features` of one ruleset and player count: the table, then each seat, starting with the observer's."""

    def __init__(self, program: Program, players: int) -> None:
        self._program = program
        self._players = players
        self._dice = program.sources[: program.dice]
        self._table = _Section(is_seat=False)
        self._seat = _Section(is_seat=True)

        # The indexes of a seat's features, by cell or space and by source
        self._marked = _without_features(len(program.blank))
        self._crossed = _without_features(len(program.blank))
        self._unspent = _without_features(len(program.blank))
        self._number = _without_features(len(program.blank))
        self._pending_count = _without_features(len(program.sources))
        self._pending_number = _without_features(len(program.sources))
        self._entering = _without_features(len(program.sources))
        self._taken = _without_features(program.dice)
        self._in_entry = _without_features(len(program.blank))
        self._entry_number = _NO_FEATURE

        self._add_time()
        observers = [self._table.add(f"observer is player {player}") for player in range(players)]
        active_seats = [self._table.add(f"seat {offset} is active") for offset in range(players)]
        self._add_dice()

        self._add_task()
        self._add_pending_entries()
        self._add_gifts()
        for area in program.areas:
            self._add_area(area)
        self._add_open_entry()
        self._add_readings_at_turn_start()

        self.features = list(self._table.features)
        for offset in range(players):
            self.features += [feature._replace(name=f"seat {offset} {feature.name}") for feature in self._seat.features]
        self.layout = ObservationLayout(
            table=self._table.layout(),
            seat=self._seat.layout(),
            highest_face=program.definition.rules.faces,
            highest_count=_HIGHEST_COUNT,
            observer=observers[0],
            active_seat=active_seats[0],
            marked=self._marked,
            crossed=self._crossed,
            unspent=self._unspent,
            number=self._number,
            pending_count=self._pending_count,
            pending_number=self._pending_number,
            entering=self._entering,
            taken=self._taken,
            in_entry=self._in_entry,
            entry_number=self._entry_number,
        )

    def _has_action(self, does: int) -> bool:
        return any(action.does == does for action in self._program.actions)

    # The table

    def _add_time(self) -> None:
        """The round, the phase and the roll."""
        program, table = self._program, self._table
        if program.has_fixed_rounds:
            rounds = program.rounds[self._players - 1]
            table.add_one_hot(codes.ROUND_NUMBER, {number: f"round {number}" for number in range(1, rounds + 1)})
        else:
            table.add_count(codes.ROUND_NUMBER, "round")

        phases = table.add_flags("phase {}", phases_of(program))
        phase_by_step = {step.index: phases[step.phase] for step in program.steps if step.phase in phases}
        table.show_values(codes.STEP, phase_by_step)

        rolls = max(step.passes for step in program.steps)
        if self._has_action(codes.EXTRA_ROLL):
            rolls += 1
        table.add_one_hot(codes.ROLL_NUMBER, {number: f"roll {number}" for number in range(1, rolls + 1)})
        if any(step.op == codes.REPEAT and step.count is not None for step in program.steps):
            table.add_count(codes.FEWER_ROLLS, "rolls short of the most")
        asks_in_both_turns = any(
            step.is_in_solo_turn and step.op == codes.ASK and step.who == codes.ALL_PLAYERS for step in program.steps
        )
        if self._players == 1 and asks_in_both_turns:  # any other phase tells which turn it is
            table.add_one_hot(codes.SOLO_TURN, {1: "solo passive turn"})

    def _add_dice(self) -> None:
        table = self._table
        places = self._places_of_dice()
        for die in self._dice:
            names = {place: f"{die.name} at {name}" for place, name in places.items()}
            table.add_one_hot(codes.PLACES + die.index, names)
        for die in self._dice:
            names = {face: f"{die.name} shows {self._program.shown_faces[face]}" for face in sorted(set(die.faces))}
            table.add_one_hot(codes.FACES + die.index, names)
        if self._has_action(codes.FLAG):
            table.add_bits(codes.FLAGGED, {die.index: f"{die.name} is flagged" for die in self._dice})
        if self._program.notes_kept:
            table.add_bits(codes.KEPT, {die.index: f"{die.name} is kept" for die in self._dice})
        if self._has_action(codes.EXTRA_ROLL):
            table.add_count(codes.EXTRA_ROLLS, "extra rolls")
        exclusive_steps = [step for step in self._program.steps if step.exclusive]
        if exclusive_steps:
            self._add_what_was_taken(table, codes.TAKEN, "taken {}", exclusive_steps)

    def _places_of_dice(self) -> dict[int, str]:
        """The name of each place in which a die can come to lie."""
        program = self._program
        places = {codes.POOL: "pool", codes.PLATTER: "platter"}  # these two have features in every game
        for field in range(1, program.die_fields + 1):
            places[field] = f"field {field}"
        for name in places_of(program.definition):
            places[PLACE_CODES[name]] = name
        return places

    def _add_what_was_taken(self, section: _Section, slot: int, template: str, steps: list[Step]) -> None:
        """Flags for the dice that a slot holds, and for the sums and choices that it holds in some steps."""
        section.add_bits(slot, {die.index: template.format(die.name) for die in self._dice})
        flags: dict[str, int] = {}  # steps share the flag for a name, though its bit may differ
        for step in steps:
            if step.op != codes.ASK:
                continue
            flag_by_bit = {}
            for name, bit in takeable(self._program, step.index).items():
                if bit >= codes.NOT_A_DIE:
                    if name not in flags:
                        flags[name] = section.add(template.format(name))
                    flag_by_bit[bit] = flags[name]
            section.show_bits(slot, flag_by_bit, only_in_step=step.index)

    # A seat

    def _add_task(self) -> None:
        """What the seat is doing, and what it has taken in that task."""
        steps = self._program.steps
        flags = self._seat.add_flags("task {}", [name for step in steps for name in task_names(step).values()])
        for step in steps:
            flag_by_task = {task: flags[name] for task, name in task_names(step).items()}
            self._seat.show_values(codes.TASK, flag_by_task, only_in_step=step.index)
        steps_with_several_picks = [step for step in steps if step.picks > 1]
        self._add_what_was_taken(self._seat, codes.USED, "used {}", steps_with_several_picks)
        if self._program.picks_slot != codes.NONE:
            self._seat.add_count(self._program.picks_slot, "picks")
        if self._program.order_slot != codes.NONE:
            places = {place: f"plays as number {place + 1}" for place in range(self._players)}
            self._seat.add_one_hot(self._program.order_slot, places)

    def _add_pending_entries(self) -> None:
        program = self._program
        bonuses = [program.sources[gift.source] for gift in program.gifts if gift.kind == codes.PENDING]
        dice_that_can_be_pending = [die for die in self._dice if die.targets]
        for source in bonuses + dice_that_can_be_pending:
            self._pending_count[source.index] = self._seat.add(f"pending {source.name}", high=_HIGHEST_COUNT)
        for bonus in bonuses:
            if bonus.takes_number:
                self._pending_number[bonus.index] = self._add_number(f"number of pending {bonus.name}")

    def _add_gifts(self) -> None:
        """The actions' spaces, the counted bonuses, and the counts of entries and passes."""
        seat = self._seat
        for gift in self._program.gifts:
            for index in range(len(gift.spaces)):
                space = gift.first_space + index
                self._marked[space] = seat.add(f"{gift.name} {index + 1} won")
                self._unspent[space] = seat.add(f"{gift.name} {index + 1} unspent")
            if gift.kind == codes.COUNTED:
                seat.add_count(gift.slot, f"{gift.name} won")
        for word, slot in self._program.counts:
            seat.add_count(slot, word)

    def _add_area(self, area: Area) -> None:
        grid = self._program.definition.grids[area.name]
        ways = ways_of(grid.area).values()
        first_marks = grid.start.values()
        has_circles = "circle" in first_marks or any("circle" in (way.mark, way.over) for way in ways)
        has_numbers = any(isinstance(mark, int) for mark in first_marks) or any(way.write is not None for way in ways)
        for region in grid.regions:
            where = f"{area.name} {grid.label(region)}"
            cell = area.first_cell + region
            self._marked[cell] = self._seat.add(f"{where} marked")
            if has_circles:
                self._crossed[cell] = self._seat.add(f"{where} crossed")
            if has_numbers:
                self._number[cell] = self._add_number(f"{where} number")
        if area.closed_slot >= 0:
            self._seat.add_one_hot(area.closed_slot, {1: f"{area.name} is closed"})
        if area.latest_slot != codes.NONE:
            latest = {area.first_cell + cell: f"{area.name} {grid.label(cell)} is latest" for cell in grid.regions}
            self._seat.add_one_hot(area.latest_slot, latest)

    def _add_open_entry(self) -> None:
        """The entry that the seat has begun: what it enters, the dice taken for it, and its cells so far."""
        program, seat = self._program, self._seat
        large_ways = [(area, way) for area in program.areas for way in area.ways if way.size is not None]
        takes_dice = any(source.one_of_each for source in program.sources)
        for source in program.sources:
            if source.one_of_each or (large_ways and source.is_special):
                self._entering[source.index] = seat.add(f"is entering {source.name}")
        if takes_dice:
            for die in self._dice:
                self._taken[die.index] = seat.add(f"has taken {die.name}")
        for area, way in large_ways:
            for spot in way.spots:
                if self._in_entry[spot.cell] == _NO_FEATURE:
                    self._in_entry[spot.cell] = seat.add(f"{area.name} {spot.label} is in the open entry")
        if large_ways and any(any(die.groups) for die in self._dice):
            self._entry_number = self._add_number("number of the open entry")

    def _add_readings_at_turn_start(self) -> None:
        """What the others' rules read on the sheet as the turn began, such as whether a reward was won by then."""
        if self._players == 1:
            return
        readings = [seen for seen in self._program.seen if seen.is_by_turn]
        for number, seen in enumerate(readings, 1):
            name = f"reading {number} at the start of the turn"
            if seen.value.op in _TRUTHS:
                self._seat.add_one_hot(seen.slot, {1: name})
            else:
                self._seat.add_count(seen.slot, name, low=-limits.RESULT)

    def _add_number(self, name: str) -> int:
        """Add a seat's feature for a number, which is shown divided by the highest face."""
        bound = limits.WRITTEN / self._program.definition.rules.faces
        return self._seat.add(name, -bound, bound)
