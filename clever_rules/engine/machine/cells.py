# cython: inline
"""What rules read off the cells of the selected seat's sheet."""

from .accessors import mark_at
from .codes import CROSS, EMPTY, UNKNOWN, ZERO
from .records import Spot, Way
from .state import Machine


def number_in(machine: Machine, cell: int) -> int:
    """The number that is written in a cell, or 0."""
    mark = mark_at(machine, cell)
    return mark - ZERO if mark > CROSS else 0


def previous(machine: Machine, way: Way, spot: Spot) -> int:
    """The nearest number before a spot on its track, or UNKNOWN."""
    place = spot.place
    while place > 0:
        place -= 1
        mark = machine.marks[machine.first_mark + way.track[place]]
        if mark > CROSS:
            return mark - ZERO
    return UNKNOWN


def count_marks(machine: Machine, cells: tuple[int, ...], least: int) -> int:
    """How many of some cells hold at least a certain mark."""
    count = 0
    for cell in cells:
        if machine.marks[machine.first_mark + cell] >= least:
            count += 1
    return count


def count_marks_from(machine: Machine, first_cell: int, cells: int, least: int) -> int:
    """The same for a number of cells that follow each other, which is several times as fast."""
    start = machine.first_mark + first_cell
    count = 0
    for index in range(start, start + cells):
        count += int(machine.marks[index] >= least)
    return count


def are_all_marked(machine: Machine, cells: tuple[int, ...], least: int) -> bool:
    """Whether each of some cells holds at least a certain mark."""
    for cell in cells:
        if mark_at(machine, cell) < least:
            return False
    return True


def marks_along(machine: Machine, next_cell: tuple[int, ...]) -> int:
    """How many marks lie beyond the selected cell, in the direction of a table that leads from each to the next."""
    count = 0
    cell = next_cell[machine.cell]
    while cell:
        machine.work_left -= 1
        if mark_at(machine, cell) != EMPTY:
            count += 1
        cell = next_cell[cell]
    return count


def first_marked(machine: Machine, cells: tuple[int, ...], least: int) -> int:
    """The first of some cells that holds at least a certain mark, or 0."""
    for cell in cells:
        if mark_at(machine, cell) >= least:
            return cell
    return 0


def last_marked(machine: Machine, cells: tuple[int, ...], least: int) -> int:
    """The last of some cells that holds at least a certain mark, or 0."""
    last = 0
    for cell in cells:
        if mark_at(machine, cell) >= least:
            last = cell
    return last


def touches_mark(machine: Machine, spot: Spot) -> bool:
    """Whether a spot shares an edge with a marked cell outside it."""
    for cell in spot.cells:
        for neighbor in machine.program.neighbors[cell]:
            if machine.marks[machine.first_mark + neighbor] != EMPTY and neighbor not in spot.cells:
                return True
    return False
