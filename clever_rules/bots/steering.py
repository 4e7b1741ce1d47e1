# cython: language_level=3
"""Makes a position or a move seem better to a bot, the more it serves some aims."""

from dataclasses import dataclass

from ..engine.coverage import spends
from ..engine.door import (
    Area,
    Entry,
    Expression,
    GiftChoice,
    LegalMove,
    Machine,
    Way,
    count_marks,
    evaluate,
    is_closed,
    mark_at,
    seat_slot,
)
from ..engine.machine.codes import AND, AT_MOST, CIRCLE, EQUAL, IS_FULL, LESS, MARKS, NONE, NOT, OR
from ..errors import RulesetError

_SET_BACK = 3  # a goal that can no longer be reached counts as this many marks less than one not yet begun
_OUT_OF_REACH = 1_000_000


class Goal:
    """Something to aim at. Both methods count in the goal's own steps, such as marks."""

    def progress(self, machine: Machine) -> int:
        """How far the selected seat has come."""
        return 0

    def is_served_by(self, move: LegalMove, round_number: int) -> bool:
        return False


class MarkCells(Goal):
    """To have some of a set of cells marked, and to give up none that it takes."""

    area: Area
    cells: tuple[int, ...]
    least_mark: int
    needed: int

    def __init__(self, area: Area, cells: tuple[int, ...], least_mark: int, needed: int) -> None:
        self.area = area
        self.cells = cells
        self.least_mark = least_mark
        self.needed = needed

    def progress(self, machine: Machine) -> int:
        marked = count_marks(machine, self.cells, self.least_mark)
        if marked >= self.needed:
            return self.needed
        given_up = _count_given_up(machine, self.area, self.cells)
        return marked if len(self.cells) - given_up >= self.needed else -_SET_BACK


class RaiseValue(Goal):
    """To make an expression as large as can be. One of a score term is added up over some of its `parts`."""

    expression: Expression
    parts: tuple[tuple[int, ...], ...]

    def __init__(self, expression: Expression, parts: tuple[tuple[int, ...], ...]) -> None:
        self.expression = expression
        self.parts = parts

    def progress(self, machine: Machine) -> int:
        if not self.parts:
            return evaluate(machine, self.expression)
        value = 0
        for part in self.parts:
            _select_part(machine, part)
            value += evaluate(machine, self.expression)
        return value


class MeetCondition(Goal):
    """To make a condition hold. Beyond the distance `furthest`, a position is no worse for being further."""

    condition: Expression
    part: tuple[int, ...]  # of a score term, or empty
    furthest: int

    def __init__(self, condition: Expression, part: tuple[int, ...], furthest: int) -> None:
        self.condition = condition
        self.part = part
        self.furthest = furthest

    def progress(self, machine: Machine) -> int:
        if self.part:
            _select_part(machine, self.part)
        return -min(_distance(machine, self.condition, True), self.furthest)


class SpendAction(Goal):
    """To spend an action, up to some round."""

    action: int
    last_round: int

    def __init__(self, action: int, last_round: int) -> None:
        self.action = action
        self.last_round = last_round

    def is_served_by(self, move: LegalMove, round_number: int) -> bool:
        return round_number <= self.last_round and spends(move, self.action)


class ChooseGift(Goal):
    gift: int

    def __init__(self, gift: int) -> None:
        self.gift = gift

    def is_served_by(self, move: LegalMove, round_number: int) -> bool:
        if not isinstance(move, GiftChoice):
            return False
        choice: GiftChoice = move
        return choice.gift == self.gift


class UseWay(Goal):
    way: Way

    def __init__(self, way: Way) -> None:
        self.way = way

    def is_served_by(self, move: LegalMove, round_number: int) -> bool:
        if not isinstance(move, Entry):
            return False
        entry: Entry = move
        return entry.way is self.way


@dataclass(slots=True, eq=False)
class Pull:
    """A goal, and the points that each step towards it seems to be worth. They are negative for one to avoid."""

    goal: Goal
    points: float


def position_bias(pulls: tuple[Pull, ...], machine: Machine) -> float:
    """What the selected seat's position seems to be worth on top of its true estimate."""
    bias = 0.0
    for pull in pulls:
        steps = safe_progress(pull.goal, machine)
        bias += pull.points * steps
    return bias


def move_bias(pulls: tuple[Pull, ...], move: LegalMove, round_number: int) -> float:
    """What a move seems to be worth on top of the position that it leads to."""
    bias = 0.0
    for pull in pulls:
        if pull.goal.is_served_by(move, round_number):
            bias += pull.points
    return bias


def safe_progress(goal: Goal, machine: Machine) -> int:
    """A part of a rule may fail where the whole would not ask for it, as a division may under an `if`."""
    top = machine.top
    machine.hand = NONE
    try:
        return goal.progress(machine)
    except RulesetError:
        machine.top = top
        return 0


def _select_part(machine: Machine, part: tuple[int, ...]) -> None:
    machine.part = part
    machine.cell = part[0]


# Cells that can no longer be marked


def _count_given_up(machine: Machine, area: Area, cells: tuple[int, ...]) -> int:
    """How many of some cells are empty for good, since they were skipped or their area is closed."""
    count = 0
    for cell in cells:
        if mark_at(machine, cell) < CIRCLE and (is_closed(machine, area) or _is_skipped(machine, area, cell)):
            count += 1
    return count


def _count_open(machine: Machine, cells: tuple[int, ...]) -> int:
    """How many of some cells of one area are empty, and can still be marked."""
    own_area = machine.program.areas[0]
    for area in machine.program.areas:
        if area.first_cell <= cells[0]:
            own_area = area
    given_up = _count_given_up(machine, own_area, cells)
    return len(cells) - count_marks(machine, cells, CIRCLE) - given_up


def _is_skipped(machine: Machine, area: Area, cell: int) -> bool:
    is_behind_a_way = False
    for way in area.ways:
        spot = way.at.get(cell)
        if spot is None:
            continue
        if not way.skipping or spot.order >= seat_slot(machine, way.cursor):
            return False
        is_behind_a_way = True
    return is_behind_a_way


# How far a condition is from holding


def _distance(machine: Machine, condition: Expression, wanted: bool) -> int:
    """By how much the numbers in a condition must change for it to be true, or false. It is 0 if it is so already."""
    op = condition.op
    if op == NOT:
        return _distance(machine, condition.parts[0], not wanted)
    if op == AND or op == OR:
        needs_all = wanted == (op == AND)
        return (
            _distance_of_all(machine, condition, wanted) if needs_all else _distance_of_any(machine, condition, wanted)
        )
    if op == IS_FULL and wanted:
        cells = _cells_of(machine, condition)
        missing = len(cells) - count_marks(machine, cells, CIRCLE)
        return missing if missing == _count_open(machine, cells) else _OUT_OF_REACH
    if op == LESS or op == AT_MOST or op == EQUAL:
        left = evaluate(machine, condition.parts[0])
        right = evaluate(machine, condition.parts[1])
        distance = _distance_of_comparison(op, left - right, wanted)
        more = condition.parts[1]
        if wanted and op != EQUAL and more.op == MARKS and distance > _count_open(machine, _cells_of(machine, more)):
            return _OUT_OF_REACH
        return distance
    holds = evaluate(machine, condition) != 0
    return 0 if holds == wanted else 1


def _distance_of_all(machine: Machine, condition: Expression, wanted: bool) -> int:
    distance = 0
    for part in condition.parts:
        distance += _distance(machine, part, wanted)
    return distance


def _distance_of_any(machine: Machine, condition: Expression, wanted: bool) -> int:
    nearest = _OUT_OF_REACH
    for part in condition.parts:
        distance = _distance(machine, part, wanted)
        nearest = min(nearest, distance)
    return nearest


def _distance_of_comparison(op: int, excess: int, wanted: bool) -> int:
    """`excess` is the left side minus the right."""
    if op == EQUAL:
        if wanted:
            return abs(excess)
        return 1 if excess == 0 else 0
    most_excess = -1 if op == LESS else 0  # with which it holds
    if wanted:
        return max(excess - most_excess, 0)
    return max(most_excess + 1 - excess, 0)


def _cells_of(machine: Machine, expression: Expression) -> tuple[int, ...]:
    return expression.cells if expression.cells else machine.part
