# cython: language_level=3
"""Lists of numbers, which expressions keep on the machine's stack: putting them there, and their functions.

A list is the stretch of the stack from `start` up to, but not including, `stop`.
"""

from ..bits import lowest_member, without_lowest_bit
from .accessors import mark_at, number_of_face
from .codes import (
    ALIKE,
    ALL_ABOVE,
    ALL_BELOW,
    ALL_EQUAL,
    ALONG,
    AROUND,
    COUNT_OF,
    CROSS,
    DICE,
    DIFFERENT,
    EMPTY,
    FACES,
    HAND,
    LENGTH,
    MAXIMUM,
    MINIMUM,
    NAMED,
    NUMBERS,
    RANKED,
    RUNS,
    SUM,
    UNMARKED,
    ZERO,
)
from .dice import dice_in_hand, lying_in
from .records import Expression
from .state import Machine, count_work

_WORK_PER_PATCH_CELL = 10


def push(machine: Machine, item: int) -> None:
    machine.stack[machine.top] = item
    machine.top += 1


def push_read_list(machine: Machine, expression: Expression) -> None:
    """Push the items of a list that is read off the dice or the sheet."""
    op = expression.op
    if op == DICE:
        _push_faces(machine, lying_in(machine, expression.a), expression.b == 1)
    elif op == HAND:
        _push_faces(machine, dice_in_hand(machine), expression.b == 1)
    elif op == NUMBERS:
        _push_numbers(machine, expression.cells or machine.part)
    elif op == AROUND:
        _push_numbers(machine, machine.program.neighbors[machine.cell])
    elif op == ALONG:
        _push_numbers_along(machine, expression.table)
    elif op == UNMARKED:
        _push_unmarked(machine, expression.cells or machine.part, expression.table)
    elif op == RUNS:
        _push_runs(machine)
    else:
        _push_patches(machine)


def _push_faces(machine: Machine, dice: int, tells_names_apart: bool) -> None:
    while dice > 0:
        face = machine.slots[FACES + lowest_member(dice)]
        dice = without_lowest_bit(dice)
        if face:
            number = number_of_face(machine, face)
            push(machine, NAMED - face if tells_names_apart and number == 0 else number)


def _push_number_in(machine: Machine, cell: int) -> None:
    """Push the number in a cell, if it holds one."""
    machine.work_left -= 1
    mark = machine.marks[machine.first_mark + cell]
    if mark > CROSS:
        push(machine, mark - ZERO)


def _push_numbers(machine: Machine, cells: tuple[int, ...]) -> None:
    for cell in cells:
        _push_number_in(machine, cell)


def _push_numbers_along(machine: Machine, next_cell: tuple[int, ...]) -> None:
    cell = next_cell[machine.cell]
    while cell:
        _push_number_in(machine, cell)
        cell = next_cell[cell]


def _push_unmarked(machine: Machine, cells: tuple[int, ...], figures: tuple[int, ...]) -> None:
    machine.work_left -= len(cells)
    for cell in cells:
        if mark_at(machine, cell) == EMPTY:
            push(machine, figures[cell])


def _push_runs(machine: Machine) -> None:
    """Push the length of each run: marked cells that follow each other in the part, and share an edge."""
    machine.work_left -= len(machine.part)
    cell_before = 0
    for cell in machine.part:
        if mark_at(machine, cell) == EMPTY:
            cell_before = 0
            continue
        if cell_before in machine.program.neighbors[cell]:
            machine.stack[machine.top - 1] += 1
        else:
            push(machine, 1)
        cell_before = cell


def _push_patches(machine: Machine) -> None:
    """Push the size of each patch: marked cells of the part that are joined by their edges."""
    machine.work_left -= _WORK_PER_PATCH_CELL * len(machine.part)
    unvisited: set[int] = set()
    for cell in machine.part:
        if mark_at(machine, cell) != EMPTY:
            unvisited.add(cell)
    for cell in machine.part:
        if cell in unvisited:
            push(machine, _visit_patch(machine, cell, unvisited))


def _visit_patch(machine: Machine, first: int, unvisited: set[int]) -> int:
    """Take the patch around a cell out of `unvisited`, and return its size."""
    unvisited.remove(first)
    patch: list[int] = [first]
    for cell in patch:  # it grows on the way
        for neighbor in machine.program.neighbors[cell]:
            if neighbor in unvisited:
                unvisited.remove(neighbor)
                patch.append(neighbor)
    return len(patch)


def list_function(machine: Machine, expression: Expression, start: int, stop: int, argument: int) -> int:
    """The value of a function of a list. `argument` is its second argument, if it has one."""
    op = expression.op
    if op == SUM:
        return _sum(machine, start, stop)
    if op == LENGTH:
        return stop - start
    if op == MINIMUM:
        return _minimum(machine, start, stop)
    if op == MAXIMUM:
        return _maximum(machine, start, stop)
    if op == COUNT_OF:
        return _count_of(machine, start, stop, argument)
    if op == ALL_BELOW:
        return int(start == stop or _maximum(machine, start, stop) < argument)
    if op == ALL_ABOVE:
        return int(start == stop or _minimum(machine, start, stop) > argument)
    if op == ALL_EQUAL:
        return int(_count_of(machine, start, stop, argument) == stop - start)

    length = stop - start
    count_work(machine, length * length // 4)
    sort_list(machine, start, stop)
    if op == RANKED:
        if not 1 <= argument <= length:
            return 0
        is_from_highest = expression.a == 1
        return machine.stack[stop - argument] if is_from_highest else machine.stack[start + argument - 1]
    if op == ALIKE:
        return _most_alike(machine, start, stop)
    if op == DIFFERENT:
        return _count_different(machine, start, stop)
    return _longest_straight(machine, start, stop)


def _sum(machine: Machine, start: int, stop: int) -> int:
    result = 0
    for index in range(start, stop):
        result += machine.stack[index]
    return result


def _minimum(machine: Machine, start: int, stop: int) -> int:
    lowest = 0
    for index in range(start, stop):
        if index == start or machine.stack[index] < lowest:
            lowest = machine.stack[index]
    return lowest


def _maximum(machine: Machine, start: int, stop: int) -> int:
    highest = 0
    for index in range(start, stop):
        if index == start or machine.stack[index] > highest:
            highest = machine.stack[index]
    return highest


def _count_of(machine: Machine, start: int, stop: int, wanted: int) -> int:
    count = 0
    for index in range(start, stop):
        if machine.stack[index] == wanted:
            count += 1
    return count


def sort_list(machine: Machine, start: int, stop: int) -> None:
    """Sort a list in place, into rising order. Most lists are short, so this is an insertion sort."""
    for index in range(start + 1, stop):
        item = machine.stack[index]
        place = index
        while place > start and machine.stack[place - 1] > item:
            machine.stack[place] = machine.stack[place - 1]
            place -= 1
        machine.stack[place] = item


def _most_alike(machine: Machine, start: int, stop: int) -> int:
    """The size of the largest group of equal items in a sorted list."""
    largest = size = 0
    for index in range(start, stop):
        if index > start and machine.stack[index] == machine.stack[index - 1]:
            size += 1
        else:
            size = 1
        largest = max(largest, size)
    return largest


def _count_different(machine: Machine, start: int, stop: int) -> int:
    """How many different items a sorted list has."""
    count = 0
    for index in range(start, stop):
        if index == start or machine.stack[index] != machine.stack[index - 1]:
            count += 1
    return count


def _longest_straight(machine: Machine, start: int, stop: int) -> int:
    """The length of the longest run of consecutive numbers in a sorted list. Repeated numbers count once."""
    longest = length = 0
    for index in range(start, stop):
        if index == start or machine.stack[index] > machine.stack[index - 1] + 1:
            length = 1
        elif machine.stack[index] != machine.stack[index - 1]:
            length += 1
        longest = max(longest, length)
    return longest
