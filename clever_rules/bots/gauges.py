# cython: language_level=3, initializedcheck=False
"""Reads a position into a row of inputs. From one position to the next, only what has changed is read again."""

from dataclasses import dataclass
from random import Random

from ..engine.door import Longs, Machine, Program, Shorts, area_score, count_bits, extra_score, lying_in, sit, view
from ..engine.machine.codes import (
    ACTIVE,
    CIRCLE,
    CROSS,
    DUE,
    EMPTY,
    EXTRA_ROLLS,
    FACES,
    FLAGGED,
    IN_POOL,
    ON_FIELDS,
    ON_PLATTER,
    PLACES,
    PLATTER,
    POOL,
    ROLL_NUMBER,
    ROUND_NUMBER,
    SET_ASIDE,
    TABLE_SLOTS,
    TASK,
    TURN,
    USED,
    WINDOW,
    ZERO,
)
from .readings import (
    AMOUNT,
    BEFORE_ROUND,
    BITS,
    CIRCLES,
    DIE,
    DIE_FLAG,
    FITTING,
    IS_DUE,
    LEAD,
    LEAST_IN_SLOT,
    LOWEST,
    MARKS,
    MOST_MARKS,
    NEAREST_NUMBER,
    NUMBER_TOTAL,
    OWN_TURNS,
    PENDING,
    PLAYERS,
    POINTS,
    POOL_SIZE,
    RAMPS,
    REACH,
    ROOM,
    ROUND,
    SEAT_SLOT,
    STAGE,
    TURNS_TO_WAIT,
    WAITING_NUMBER,
)

_MOST = 32767  # in one input
_POINT_STEPS = 256  # large scores are read in steps, of which a unit has at least this many
_KEY_BITS = 40
_UNREAD = -(1 << 30)
_LONG = 4  # inputs, which is how many are compared and copied at once


@dataclass(slots=True, eq=False)
class Gauge:
    """One number about a position, and the inputs that follow from it, from the `first` on."""

    op: int
    cells: tuple[int, ...] = ()
    a: int = 0
    b: int = 0
    shape: int = AMOUNT
    steps: tuple[int, ...] = ()
    width: int = 1
    place: int = 0
    first: int = 0
    index: int = 0


class Reader:
    """Holds the `row` of the position that it read last, its `total`, and a `key` that stands for both."""

    row: Shorts
    packed_row: Longs
    total: int
    key: int
    unit: int
    point_step: int
    keys: Longs  # by input
    row_key: int
    # The gauges, by what they follow from, and how that stood. At first all of it is 0, and so is every input.
    by_cell: list[list[Gauge]]
    marks: Shorts
    by_part: list[list[Gauge]]
    parts: Longs  # of the score
    of_time: list[Gauge]
    moment: int
    of_pending: list[Gauge]
    had_pending: bool
    always: list[Gauge]
    readings: Longs
    turn_starts: int  # the indexes of two steps
    serving_starts: int
    # Worked out once for a position
    lowest: int
    rolls_left: int
    shows_dice: bool

    def __init__(self, program: Program, gauges: list[Gauge], size: int, unit: int) -> None:
        data = bytearray(8 * packed_size(size))
        self.row, self.packed_row = view(data, "h"), view(data, "q")
        self.unit, self.point_step = unit, point_step(unit)
        self.by_cell, self.by_part = [[] for _ in program.blank], [[] for _ in (*program.areas, *program.extras)]
        self.of_time, self.of_pending, self.always = [], [], []
        self.readings = view(bytearray(8 * len(gauges)), "q")
        self.marks = view(bytearray(2 * len(program.blank)), "h")
        self.keys = view(bytearray(8 * size), "q")
        self.parts = view(bytearray(8 * len(self.by_part)), "q")
        self.row_key, self.moment, self.had_pending = 0, -1, False
        for gauge in gauges:
            self.readings[gauge.index] = _UNREAD
            if gauge.op < POINTS:
                for cell in gauge.cells:
                    self.by_cell[cell].append(gauge)
            elif gauge.op == POINTS:
                self.by_part[gauge.a].append(gauge)
            elif OWN_TURNS <= gauge.op <= PENDING:
                (self.of_pending if gauge.op == PENDING else self.of_time).append(gauge)
            else:
                self.always.append(gauge)
        random = Random(0)
        for index in range(size):
            self.keys[index] = random.getrandbits(_KEY_BITS)
        self.turn_starts = self.serving_starts = len(program.steps)
        for step in program.steps:
            if step.op == TURN:
                self.turn_starts = step.index
            if step.serves:
                self.serving_starts = min(step.index, self.serving_starts)


def packed_size(size: int) -> int:
    """How many 64-bit numbers hold a row."""
    return (size + _LONG - 1) // _LONG


def point_step(unit: int) -> int:
    """The points that count as 1 in a row."""
    return max(unit // _POINT_STEPS, 1)


def read(r: Reader, m: Machine, seat: int) -> None:
    """Read the position as a seat sees it."""
    sit(m, seat)
    _survey(r, m)
    sheet = m.sheet
    for cell in range(len(r.by_cell)):
        if r.marks[cell] != m.marks[sheet + cell]:
            r.marks[cell] = m.marks[sheet + cell]
            for gauge in r.by_cell[cell]:
                _show(r, gauge, _of_cells(m, gauge, sheet))
    _show_all(r, m, r.always)
    moment: int = ((m.slots[ROUND_NUMBER] * 16 + m.slots[ACTIVE]) * 16 + seat) * len(m.program.steps) + m.step.index
    if moment != r.moment:
        r.moment = moment
        _show_all(r, m, r.of_time)
    if r.had_pending or m.pending:
        r.had_pending = len(m.pending) > 0
        for gauge in r.of_pending:
            _show(r, gauge, _pending(m, gauge))
    r.key = r.row_key + r.total


def _survey(r: Reader, m: Machine) -> None:
    program, index = m.program, 0
    r.total = 0
    for area in program.areas:
        points = area_score(m, area)
        r.lowest = min(r.lowest, points) if index else points
        _note_points(r, m, index, points)
        index += 1
    for extra in program.extras:
        _note_points(r, m, index, extra_score(m, extra))
        index += 1
    due: int = m.slots[DUE]
    r.rolls_left = 0
    if m.step.passes and m.seat == m.slots[ACTIVE]:
        r.rolls_left = m.step.passes + m.slots[EXTRA_ROLLS] - m.slots[ROLL_NUMBER] + (due != 0)
    are_all_due = due != 0 and due == lying_in(m, IN_POOL | ON_PLATTER | ON_FIELDS | SET_ASIDE)
    r.shows_dice = m.step.index > r.turn_starts and (r.rolls_left > 0 or not are_all_due)


def _note_points(r: Reader, m: Machine, part: int, points: int) -> None:
    r.total += points
    if points != r.parts[part]:
        r.parts[part] = points
        _show_all(r, m, r.by_part[part])


def _show_all(r: Reader, m: Machine, gauges: list[Gauge]) -> None:
    for gauge in gauges:
        reading = _of_table(r, m, gauge)
        if reading != r.readings[gauge.index]:
            _show(r, gauge, reading)


def _show(r: Reader, gauge: Gauge, reading: int) -> None:
    if reading == r.readings[gauge.index]:
        return
    r.readings[gauge.index] = reading
    if gauge.shape == AMOUNT:
        _put(r, gauge.first, min(max(reading, -_MOST), _MOST))
    for index in range(len(gauge.steps)):
        step = gauge.steps[index]
        if gauge.shape == RAMPS:
            _put(r, gauge.first + index, min(max(reading - step, 0), gauge.width))
        else:
            _put(r, gauge.first + index, reading >> step & 1 if gauge.shape == BITS else reading == step)


def _put(r: Reader, index: int, value: int) -> None:
    r.row_key += (value - r.row[index]) * r.keys[index]
    r.row[index] = value


def _of_cells(m: Machine, gauge: Gauge, sheet: int) -> int:
    op, found = gauge.op, 0
    if op == FITTING or op == ROOM:
        return _fitting(m, gauge, sheet) if op == FITTING else count_bits(_fitting(m, gauge, sheet))
    for place in range(len(gauge.cells)):
        mark: int = m.marks[sheet + gauge.cells[place]]
        if op == MARKS or op == MOST_MARKS:
            found += mark >= gauge.a
        elif op == CIRCLES:
            found += mark == CIRCLE
        elif op == REACH:
            found = place + 1 if mark >= gauge.a else found
        elif op == WAITING_NUMBER:
            if mark == EMPTY:
                return _number(m.marks[sheet + gauge.a])
        elif op == NUMBER_TOTAL:
            found += _number(mark)
        elif op == NEAREST_NUMBER and place == 0 and mark != EMPTY:
            return 0
        elif mark > CROSS:
            return mark - ZERO
    return found


def _fitting(m: Machine, gauge: Gauge, sheet: int) -> int:
    found, low, has_gap = 0, 0, False
    for place in range(len(gauge.cells) + 1):
        mark: int = m.marks[sheet + gauge.cells[place]] if place < len(gauge.cells) else ZERO + gauge.b + 1
        if mark == EMPTY:
            has_gap = has_gap or gauge.op == FITTING or place == gauge.place
        elif mark > CROSS:
            high = min(max(mark - ZERO - gauge.a, -1), gauge.b - gauge.a + 1)
            if has_gap and low < high:
                found |= (1 << high) - (1 << low)
            low, has_gap = high + 1, False
    return found


def _number(mark: int) -> int:
    return mark - ZERO if mark > CROSS else 0


def _pending(m: Machine, gauge: Gauge) -> int:
    count = 0
    for item in m.pending:
        count += item.source == gauge.a and item.seat == m.seat and (gauge.b == 0 or item.number == gauge.b)
    return count


def _of_table(r: Reader, m: Machine, gauge: Gauge) -> int:
    op = gauge.op
    if op == POINTS:
        return _in_steps(r, r.parts[gauge.a])
    if op == LEAD:
        return _in_steps(r, min(2 * (r.parts[gauge.a] - r.lowest), r.unit))
    if op == LOWEST:
        return _in_steps(r, r.lowest)
    if op == DIE:
        return _die(r, m, gauge.a) if r.shows_dice else 0
    if op == DIE_FLAG:
        return m.slots[FLAGGED] >> gauge.a & 1
    if op == SEAT_SLOT:
        return m.slots[m.base + gauge.a]
    if op == POOL_SIZE:
        return count_bits(lying_in(m, IN_POOL)) + 1 if r.rolls_left >= gauge.a else 0
    if op == STAGE:
        return gauge.cells[4 * m.step.index + 2 * (m.seat == m.slots[ACTIVE]) + (m.slots[m.base + TASK] == WINDOW)]
    if op == IS_DUE:
        return m.slots[DUE] != 0
    return _of_time(r, m, gauge) if op < PENDING else _of_others(m, gauge)


def _in_steps(r: Reader, points: int) -> int:
    return points if r.point_step == 1 else points // r.point_step


def _die(r: Reader, m: Machine, die: int) -> int:
    place: int = m.slots[PLACES + die]
    if m.slots[DUE] >> die & 1 or (r.rolls_left > 0 and place == POOL):
        return 1
    face: int = m.slots[FACES + die]
    shown: int = 4 if m.slots[m.base + USED] >> die & 1 else 4 << face if face else 0
    return shown + 2 * (place == PLATTER)


def _of_time(r: Reader, m: Machine, gauge: Gauge) -> int:
    """Turns are counted after the one in hand."""
    op, players, last = gauge.op, m.players, m.program.rounds[m.players - 1]
    now: int = m.slots[ROUND_NUMBER]
    active: int = m.slots[ACTIVE]
    if op == ROUND:
        return now
    if op == BEFORE_ROUND:
        return now < gauge.a <= last
    if op == PLAYERS:
        return players
    wait = m.seat - active if m.seat >= active else m.seat - active + players
    if op == TURNS_TO_WAIT:
        return wait
    has_begun: bool = m.step.index >= r.turn_starts
    if m.program.has_one_turn:
        turns: int = last - now + (not has_begun)
        own: int = (turns + players - (wait + (not has_begun) or players)) // players
    else:
        turns = (last - now + 1) * players - (active + 1 if has_begun else 0)
        own = last - now + (m.seat > active or not has_begun)
    if op == OWN_TURNS:
        return own + (gauge.a and has_begun and wait == 0)
    is_ahead: bool = m.step.index < r.serving_starts
    return last - now + is_ahead if players == 1 else turns - own + (is_ahead and has_begun and wait > 0)


def _of_others(m: Machine, gauge: Gauge) -> int:
    found, is_first = 0, True
    for seat in range(m.players):
        if seat == m.seat:
            continue
        if gauge.op == MOST_MARKS:
            reading = _of_cells(m, gauge, seat * len(m.program.blank))
        else:
            reading = m.slots[TABLE_SLOTS + seat * m.program.seat_slots + gauge.a]
        if is_first or (reading < found) == (gauge.op == LEAST_IN_SLOT):
            found, is_first = reading, False
    return found
