# cython: language_level=3
"""Reads a position into a row of inputs. From one position to the next, only what has changed is read again."""

from random import Random

from ...engine.bits import bit, count_bits, has_bit, with_bit
from ...engine.door import (
    Longs,
    Machine,
    Program,
    Shorts,
    active_seat,
    area_score,
    due_dice,
    extra_score,
    face_of,
    is_flagged,
    is_solo_turn,
    lying_in,
    mark_at,
    place_in_round,
    place_of,
    rolls_to_come,
    round_number,
    seat_slot,
    select_seat,
    table_slot,
    task_of,
    used_bits,
    view,
)
from ...engine.machine.codes import IN_POOL, ON_FIELDS, ON_PLATTER, PLATTER, POOL, SET_ASIDE, USING_ACTIONS
from .feature_codes import (
    AMOUNT,
    BITS,
    DICE_ARE_DUE,
    DIE,
    DIE_FLAG,
    FACE_BITS,
    FIRST_KIND_OF_PATCHES,
    FIRST_KIND_OF_TIME,
    INPUTS_PER_WORD,
    LAST_KIND_OF_CELLS,
    LAST_KIND_OF_PATCHES,
    LAST_KIND_OF_TIME,
    LEAD,
    LOWEST_AREA,
    ON_PLATTER_BIT,
    PENDING,
    POINTS,
    POOL_SIZE,
    RAMPS,
    SEAT_SLOT,
    STAGE,
    STAGES_PER_ROLE,
    STAGES_PER_STEP,
    TABLE_SLOT,
    TO_ROLL_BIT,
    USED_BIT,
)
from .feature_values import (
    Feature,
    TurnOutline,
    count_pending,
    value_of_cells,
    value_of_other_seats,
    value_of_patches,
    value_of_time,
)

_LARGEST_INPUT = 32767
_LEAST_STEPS_PER_UNIT = 256  # large scores are read in steps of several points, so that they fit in an input
_HASH_BITS = 40
_NOT_READ = -1_073_741_824  # no feature has this value
_NO_MOMENT = -1


class FeatureReader:
    """Holds the `row` of the position that it read last, its `total`, and a `key` that is a hash of both."""

    row: Shorts
    row_as_words: Longs  # the same memory
    total: int
    key: int

    unit: int
    point_step: int
    turn: TurnOutline
    keeps_dice: bool  # whether a player may leave dice of the pool out of a roll, with their faces
    hash_factors: Longs  # by input
    row_hash: int  # the sum of each input times its factor
    values: Longs  # by feature

    # The features, grouped by what can change their value. Each group is followed by how that stood when it was read
    # last. At first all of it is 0, and so is every input.
    features_by_cell: list[list[Feature]]
    features_of_patches: list[Feature]  # they are read when any cell has changed
    marks: Shorts
    features_by_score_part: list[list[Feature]]
    points: Longs
    features_of_time: list[Feature]
    moment: int
    features_of_pending: list[Feature]
    had_pending: bool
    other_features: list[Feature]  # they are read every time

    # Worked out once for a position
    lowest_area_score: int
    rolls_left: int
    shows_dice: bool  # whether the dice matter, since they are not all about to be rolled for a new turn

    def __init__(self, program: Program, features: list[Feature], input_count: int, unit: int) -> None:
        row = bytearray(8 * words_in_row(input_count))
        self.row = view(row, "h")
        self.row_as_words = view(row, "q")
        self.unit = unit
        self.point_step = point_step(unit)
        self.turn = TurnOutline(program)
        self.keeps_dice = False
        for step in program.steps:
            if step.keeps:
                self.keeps_dice = True

        random = Random(0)
        self.hash_factors = view(bytearray(8 * input_count), "q")
        for index in range(input_count):
            self.hash_factors[index] = random.getrandbits(_HASH_BITS)
        self.row_hash = 0

        cell_count = len(program.blank)
        part_count = len(program.areas) + len(program.extras)
        self.features_by_cell = [[] for _ in range(cell_count)]
        self.features_of_patches = []
        self.marks = view(bytearray(2 * cell_count), "h")
        self.features_by_score_part = [[] for _ in range(part_count)]
        self.points = view(bytearray(8 * part_count), "q")
        self.features_of_time = []
        self.moment = _NO_MOMENT
        self.features_of_pending = []
        self.had_pending = False
        self.other_features = []

        self.values = view(bytearray(8 * len(features)), "q")
        for feature in features:
            self.values[feature.index] = _NOT_READ
            _add_to_group(self, feature)


def _add_to_group(reader: FeatureReader, feature: Feature) -> None:
    if feature.kind <= LAST_KIND_OF_CELLS:
        for cell in feature.cells:
            reader.features_by_cell[cell].append(feature)
    elif feature.kind == POINTS:
        reader.features_by_score_part[feature.score_part].append(feature)
    elif FIRST_KIND_OF_TIME <= feature.kind <= LAST_KIND_OF_TIME:
        reader.features_of_time.append(feature)
    elif FIRST_KIND_OF_PATCHES <= feature.kind <= LAST_KIND_OF_PATCHES:
        reader.features_of_patches.append(feature)
    elif feature.kind == PENDING:
        reader.features_of_pending.append(feature)
    else:
        reader.other_features.append(feature)


def words_in_row(input_count: int) -> int:
    """How many 64-bit words hold a row."""
    return (input_count + INPUTS_PER_WORD - 1) // INPUTS_PER_WORD


def point_step(unit: int) -> int:
    """The points that count as 1 in a row."""
    return max(unit // _LEAST_STEPS_PER_UNIT, 1)


def read_position(reader: FeatureReader, machine: Machine, seat: int) -> None:
    """Read the machine's position as a seat sees it."""
    select_seat(machine, seat)
    _read_score(reader, machine)
    _note_rolls(reader, machine)
    _read_cells(reader, machine)
    _read_other_features(reader, machine)
    _read_time(reader, machine)
    _read_pending(reader, machine)
    reader.key = reader.row_hash + reader.total


# The groups of features


def _read_score(reader: FeatureReader, machine: Machine) -> None:
    reader.total = 0
    part = 0
    for area in machine.program.areas:
        points = area_score(machine, area)
        if part == 0 or points < reader.lowest_area_score:
            reader.lowest_area_score = points
        _read_score_part(reader, part, points)
        part += 1
    for extra in machine.program.extras:
        _read_score_part(reader, part, extra_score(machine, extra))
        part += 1


def _read_score_part(reader: FeatureReader, part: int, points: int) -> None:
    reader.total += points
    if points != reader.points[part]:
        reader.points[part] = points
        for feature in reader.features_by_score_part[part]:
            _set_value(reader, feature, _in_point_steps(reader, points))


def _note_rolls(reader: FeatureReader, machine: Machine) -> None:
    """Work out `rolls_left` and `shows_dice`."""
    due = due_dice(machine)
    reader.rolls_left = 0
    if machine.step.passes > 0 and machine.seat == active_seat(machine):
        reader.rolls_left = rolls_to_come(machine)
        if due != 0:
            reader.rolls_left += 1
    are_all_due = due != 0 and due == lying_in(machine, IN_POOL | ON_PLATTER | ON_FIELDS | SET_ASIDE)
    is_in_turn = machine.step.index > reader.turn.start
    reader.shows_dice = is_in_turn and (reader.rolls_left > 0 or not are_all_due)


def _read_cells(reader: FeatureReader, machine: Machine) -> None:
    has_changed = reader.moment == _NO_MOMENT  # a blank sheet has patches too
    for cell in range(len(reader.features_by_cell)):
        mark = mark_at(machine, cell)
        if mark != reader.marks[cell]:
            has_changed = True
            reader.marks[cell] = mark
            for feature in reader.features_by_cell[cell]:
                _set_value(reader, feature, value_of_cells(machine, feature))
    if has_changed:
        for feature in reader.features_of_patches:
            _set_value(reader, feature, value_of_patches(machine, feature))


def _read_other_features(reader: FeatureReader, machine: Machine) -> None:
    for feature in reader.other_features:
        value = _value_of_other_feature(reader, machine, feature)
        if value != reader.values[feature.index]:  # most are unchanged, and this spares the call
            _set_value(reader, feature, value)


def _read_time(reader: FeatureReader, machine: Machine) -> None:
    # One number that differs for each round, active seat, seat, order of those, and step
    moment = round_number(machine)
    moment = moment * machine.players + active_seat(machine)
    moment = moment * machine.players + machine.seat
    moment = moment * machine.players + place_in_round(machine, active_seat(machine))
    moment = moment * machine.players + place_in_round(machine, machine.seat)
    moment = moment * 2 + int(is_solo_turn(machine))
    moment = moment * len(machine.program.steps) + machine.step.index
    if moment != reader.moment:
        reader.moment = moment
        for feature in reader.features_of_time:
            _set_value(reader, feature, value_of_time(machine, feature, reader.turn))


def _read_pending(reader: FeatureReader, machine: Machine) -> None:
    has_pending = len(machine.pending) > 0
    if has_pending or reader.had_pending:
        reader.had_pending = has_pending
        for feature in reader.features_of_pending:
            _set_value(reader, feature, count_pending(machine, feature))


# The values of the features that are read every time


def _value_of_other_feature(reader: FeatureReader, machine: Machine, feature: Feature) -> int:
    kind = feature.kind
    if kind == LEAD:
        lead = reader.points[feature.score_part] - reader.lowest_area_score
        return _in_point_steps(reader, min(2 * lead, reader.unit))
    if kind == LOWEST_AREA:
        return _in_point_steps(reader, reader.lowest_area_score)
    if kind == DIE:
        return _die_bits(reader, machine, feature.die) if reader.shows_dice else 0
    if kind == DIE_FLAG:
        return int(is_flagged(machine, feature.die))
    if kind == SEAT_SLOT:
        return seat_slot(machine, feature.slot)
    if kind == TABLE_SLOT:
        return table_slot(machine, feature.slot)
    if kind == POOL_SIZE:
        if reader.rolls_left < feature.least_rolls:
            return 0
        return count_bits(lying_in(machine, IN_POOL)) + 1
    if kind == STAGE:
        return _stage(machine, feature)
    if kind == DICE_ARE_DUE:
        return int(due_dice(machine) != 0)
    return value_of_other_seats(machine, feature)


def _in_point_steps(reader: FeatureReader, points: int) -> int:
    if reader.point_step == 1:  # the usual case needs no division, which is slow
        return points
    return points // reader.point_step


def _die_bits(reader: FeatureReader, machine: Machine, die: int) -> int:
    """A die shows its face only if it is not used and will not be rolled again."""
    place = place_of(machine, die)
    if has_bit(due_dice(machine), die) or (reader.rolls_left > 0 and place == POOL and not reader.keeps_dice):
        return bit(TO_ROLL_BIT)
    bits = 0
    if place == PLATTER:
        bits = bit(ON_PLATTER_BIT)
    if has_bit(used_bits(machine), die):
        return with_bit(bits, USED_BIT)
    face = face_of(machine, die)
    if face != 0:
        return with_bit(bits, FACE_BITS + face)
    return bits


def _stage(machine: Machine, feature: Feature) -> int:
    index = STAGES_PER_STEP * machine.step.index
    if machine.seat == active_seat(machine):
        index += STAGES_PER_ROLE
    if task_of(machine) == USING_ACTIONS:
        index += 1
    return feature.stages[index]


# From values to inputs


def _set_value(reader: FeatureReader, feature: Feature, value: int) -> None:
    """Bring a feature's inputs up to date."""
    if value == reader.values[feature.index]:
        return
    reader.values[feature.index] = value
    if feature.encoding == AMOUNT:
        _set_input(reader, feature.first_input, min(max(value, -_LARGEST_INPUT), _LARGEST_INPUT))
        return
    index = feature.first_input
    for level in feature.levels:
        if feature.encoding == RAMPS:
            _set_input(reader, index, min(max(value - level, 0), feature.ramp_length))
        elif feature.encoding == BITS:
            _set_input(reader, index, int(has_bit(value, level)))
        else:
            _set_input(reader, index, int(value == level))
        index += 1


def _set_input(reader: FeatureReader, index: int, value: int) -> None:
    reader.row_hash += (value - reader.row[index]) * reader.hash_factors[index]
    reader.row[index] = value
