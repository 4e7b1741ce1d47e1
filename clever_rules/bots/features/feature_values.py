# cython: language_level=3
"""A feature, and the values of those kinds that follow from the machine alone, for its selected seat."""

from dataclasses import dataclass

from ...engine.bits import count_bits, first_bits, lowest_bit, lowest_member, with_bit, without_bits
from ...engine.door import (
    Machine,
    Program,
    active_seat,
    count_marks,
    is_solo_turn,
    mark_at,
    place_in_round,
    round_number,
    seat_slot,
    select_seat,
)
from ...engine.machine.codes import CIRCLE, CROSS, EMPTY, TURN, ZERO
from .feature_codes import (
    AMOUNT,
    CIRCLES,
    FIRST_NUMBER,
    FITTING_COUNT,
    FITTING_NUMBERS,
    LEAST_IN_SLOT,
    MARKS,
    MOST_MARKS,
    NEAREST_NUMBER,
    NUMBER_TOTAL,
    OPEN_PATCHES,
    OWN_TURNS,
    OWN_TURNS_WITH_CURRENT,
    PATCHES,
    PLAYERS,
    PROGRESS,
    ROUND,
    ROUND_IS_TO_COME,
    SEATS_AFTER_ACTIVE,
    WAITING_NUMBER,
)


@dataclass(slots=True, eq=False)
class Feature:
    """One number about a position, and the inputs that follow from it. `feature_codes` says what each kind reads."""

    kind: int
    # What it reads. Each kind uses only some of these.
    cells: tuple[int, ...] = ()
    least_mark: int = CIRCLE
    cell: int = 0
    position: int = 0
    lowest: int = 0
    highest: int = 0
    score_part: int = 0  # the areas come first, and then the extras
    die: int = 0
    slot: int = 0
    source: int = 0
    number: int = 0
    least_rolls: int = 0
    stages: tuple[int, ...] = ()
    neighbors: tuple[int, ...] = ()  # for each of the cells, those of them beside it, with a bit for each position
    # How its value becomes inputs
    encoding: int = AMOUNT
    levels: tuple[int, ...] = ()
    ramp_length: int = 1
    # Its place among the features, and that of its inputs in a row
    index: int = 0
    first_input: int = 0


# The sheet


def value_of_cells(machine: Machine, feature: Feature) -> int:
    """The value of a feature that reads cells."""
    kind = feature.kind
    if kind == MARKS:
        return _count_marks(machine, feature)
    if kind == CIRCLES:
        return _count_circles(machine, feature)
    if kind == FIRST_NUMBER:
        return _first_number(machine, feature)
    if kind == NEAREST_NUMBER:
        is_empty = mark_at(machine, feature.cells[0]) == EMPTY
        return _first_number(machine, feature) if is_empty else 0
    if kind == WAITING_NUMBER:
        is_complete = _count_marks(machine, feature) == len(feature.cells)
        return 0 if is_complete else _number_at(machine, feature.cell)
    if kind == NUMBER_TOTAL:
        return _number_total(machine, feature)
    if kind == PROGRESS:
        return _progress(machine, feature)
    if kind == FITTING_COUNT:
        return count_bits(_fitting_numbers(machine, feature))
    return _fitting_numbers(machine, feature)


def _number_at(machine: Machine, cell: int) -> int:
    """The number in a cell, or 0 if it holds none."""
    mark = mark_at(machine, cell)
    return mark - ZERO if mark > CROSS else 0


def _count_marks(machine: Machine, feature: Feature) -> int:
    count = 0
    for cell in feature.cells:
        if mark_at(machine, cell) >= feature.least_mark:
            count += 1
    return count


def _count_circles(machine: Machine, feature: Feature) -> int:
    count = 0
    for cell in feature.cells:
        if mark_at(machine, cell) == CIRCLE:
            count += 1
    return count


def _first_number(machine: Machine, feature: Feature) -> int:
    for cell in feature.cells:
        if mark_at(machine, cell) > CROSS:
            return _number_at(machine, cell)
    return 0


def _number_total(machine: Machine, feature: Feature) -> int:
    total = 0
    for cell in feature.cells:
        total += _number_at(machine, cell)
    return total


def _progress(machine: Machine, feature: Feature) -> int:
    progress = 0
    for position in range(len(feature.cells)):
        if mark_at(machine, feature.cells[position]) >= feature.least_mark:
            progress = position + 1
    return progress


def _fitting_numbers(machine: Machine, feature: Feature) -> int:
    """The numbers that lie between two written ones with an empty cell between them. Bit 0 stands for `lowest`."""
    number_count = feature.highest - feature.lowest + 1
    fitting = 0
    next_bit = 0  # of the first number above the one that was written last
    has_gap = False  # since that one
    for position in range(len(feature.cells)):
        mark = mark_at(machine, feature.cells[position])
        if mark == EMPTY:
            if feature.kind == FITTING_NUMBERS or position == feature.position:
                has_gap = True
        elif mark > CROSS:
            written_bit = min(max(mark - ZERO - feature.lowest, -1), number_count)
            if has_gap:
                fitting |= _bits_between(next_bit, written_bit)
            next_bit = written_bit + 1
            has_gap = False
    if has_gap:
        fitting |= _bits_between(next_bit, number_count)
    return fitting


def _bits_between(start: int, stop: int) -> int:
    """The bits from `start` up to, but not including, `stop`."""
    if start >= stop:
        return 0
    return first_bits(stop) - first_bits(start)


def value_of_patches(machine: Machine, feature: Feature) -> int:
    """The value of a feature that reads empty patches. Sets of its cells have a bit for each position."""
    empty = 0
    beside_a_mark = 0
    for position in range(len(feature.cells)):
        cell = feature.cells[position]
        if mark_at(machine, cell) == EMPTY:
            empty = with_bit(empty, position)
            if feature.kind != PATCHES and _touches_mark(machine, cell):
                beside_a_mark = with_bit(beside_a_mark, position)
    value = 0
    while empty != 0:
        patch = _patch_of_first(feature, empty)
        empty = without_bits(empty, patch)
        if feature.kind == PATCHES:
            value += 1
        elif patch & beside_a_mark != 0:
            value = value + 1 if feature.kind == OPEN_PATCHES else max(value, count_bits(patch))
    return value


def _touches_mark(machine: Machine, cell: int) -> bool:
    return count_marks(machine, machine.program.neighbors[cell], CIRCLE) > 0


def _patch_of_first(feature: Feature, empty: int) -> int:
    """The first of some empty cells, and all of them that are connected to it."""
    patch = 0
    waiting = lowest_bit(empty)
    while waiting != 0:
        position = lowest_member(waiting)
        patch = with_bit(patch, position)
        waiting = without_bits(waiting | feature.neighbors[position] & empty, patch)
    return patch


def count_pending(machine: Machine, feature: Feature) -> int:
    """The value of a PENDING feature."""
    count = 0
    for pending in machine.pending:
        has_number = feature.number == 0 or pending.number == feature.number
        if pending.seat == machine.seat and pending.source == feature.source and has_number:
            count += 1
    return count


def value_of_other_seats(machine: Machine, feature: Feature) -> int:
    """The highest or lowest value among the other seats. In a solo game it is 0."""
    own_seat = machine.seat
    extreme = 0
    is_first = True
    for seat in range(machine.players):
        if seat == own_seat:
            continue
        select_seat(machine, seat)
        value = _count_marks(machine, feature) if feature.kind == MOST_MARKS else seat_slot(machine, feature.slot)
        select_seat(machine, own_seat)
        if is_first:
            extreme = value
        elif feature.kind == LEAST_IN_SLOT:
            extreme = min(extreme, value)
        else:
            extreme = max(extreme, value)
        is_first = False
    return extreme


# Time


class TurnOutline:
    """The indexes of the steps at which a turn and the passive players' part of it begin."""

    start: int
    passive_start: int

    def __init__(self, program: Program) -> None:
        self.start = len(program.steps)
        self.passive_start = len(program.steps)
        for step in program.steps:
            if step.op == TURN:
                self.start = step.index
            if step.serves:
                self.passive_start = min(step.index, self.passive_start)


def value_of_time(machine: Machine, feature: Feature, turn: TurnOutline) -> int:
    """The value of a feature that reads the round, the step and whose turn it is."""
    kind = feature.kind
    if kind == ROUND:
        return round_number(machine)
    if kind == ROUND_IS_TO_COME:
        return int(round_number(machine) < feature.number <= _last_round(machine))
    if kind == PLAYERS:
        return machine.players
    if kind == SEATS_AFTER_ACTIVE:
        return _seats_after_active(machine)

    has_turn_begun = machine.step.index >= turn.start
    if kind == OWN_TURNS:
        return _own_turns_left(machine, has_turn_begun)
    if kind == OWN_TURNS_WITH_CURRENT:
        turns = _own_turns_left(machine, has_turn_begun)
        if has_turn_begun and machine.seat == active_seat(machine):
            turns += 1
        return turns
    awaits_solo_turn = machine.players == 1 and machine.step.is_in_solo_turn and not is_solo_turn(machine)
    return _passive_turns_left(machine, has_turn_begun, machine.step.index < turn.passive_start or awaits_solo_turn)


def _last_round(machine: Machine) -> int:
    return machine.program.rounds[machine.players - 1]


def _later_rounds(machine: Machine) -> int:
    return _last_round(machine) - round_number(machine)


def _place_of_active(machine: Machine) -> int:
    return place_in_round(machine, active_seat(machine))


def _seats_after_active(machine: Machine) -> int:
    distance = place_in_round(machine, machine.seat) - _place_of_active(machine)
    return distance if distance >= 0 else distance + machine.players


def _all_turns_left(machine: Machine, has_turn_begun: bool) -> int:
    """The turns of all players that have not begun."""
    turns_per_round = 1 if machine.program.has_one_turn else machine.players
    turns = (_later_rounds(machine) + 1) * turns_per_round
    if not has_turn_begun:
        return turns
    if machine.program.has_one_turn:
        return turns - 1
    return turns - (_place_of_active(machine) + 1)


def _own_turns_left(machine: Machine, has_turn_begun: bool) -> int:
    """The seat's own turns that have not begun."""
    if not machine.program.has_one_turn:
        has_turn_in_this_round = place_in_round(machine, machine.seat) > _place_of_active(machine) or not has_turn_begun
        return _later_rounds(machine) + 1 if has_turn_in_this_round else _later_rounds(machine)

    # Of the turns that have not begun, the seat has one after these, and then one in every `players`.
    turns_before_own = _seats_after_active(machine)
    if has_turn_begun:
        turns_before_own = (turns_before_own - 1) % machine.players
    turns_from_own = _all_turns_left(machine, has_turn_begun) - turns_before_own
    return (turns_from_own + machine.players - 1) // machine.players


def _passive_turns_left(machine: Machine, has_turn_begun: bool, is_before_passive_part: bool) -> int:
    """How often the seat will still be a passive player. A solo player is that once in every round."""
    if machine.players == 1:
        return _later_rounds(machine) + 1 if is_before_passive_part else _later_rounds(machine)
    turns = _all_turns_left(machine, has_turn_begun) - _own_turns_left(machine, has_turn_begun)
    if has_turn_begun and is_before_passive_part and machine.seat != active_seat(machine):
        turns += 1
    return turns
