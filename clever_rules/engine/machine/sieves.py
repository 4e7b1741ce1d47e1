# cython: language_level=3
"""Tests guards at many spots of a block at once. `compiler/sieves.py` makes a `Sieve` of each.

Most parts of a guard give the same at every spot, or read only what is printed there. So they are worked out once,
or at load, and `and`, `or` and `not` become operations on sets of spots.
"""

from ..bits import lowest_member, with_bit, without_bits, without_lowest_bit
from .cells import count_marks
from .codes import ALL_OF, ANY_OF, BY_VALUE, CIRCLE, EITHER, FIXED, SAME_FOR_ALL, TOUCHING
from .expressions import evaluate
from .records import Block, Sieve
from .state import Machine, count_work


def sift(machine: Machine, sieve: Sieve, block: Block, spots: int) -> int:
    """Those of some spots of a block at which the selected entry passes."""
    op = sieve.op
    if op == FIXED or spots == 0:
        return spots & sieve.spots
    if op == ALL_OF:
        for part in sieve.parts:
            spots = sift(machine, part, block, spots)
        return spots
    if op == ANY_OF:
        failing = spots
        for part in sieve.parts:
            failing = without_bits(failing, sift(machine, part, block, failing))
        return without_bits(spots, failing)
    if op == EITHER:
        met = sift(machine, sieve.parts[0], block, spots)
        passing = sift(machine, sieve.parts[1], block, met)
        return passing | sift(machine, sieve.parts[2], block, without_bits(spots, met))
    if op == TOUCHING:
        return _touching_spots(machine, sieve, spots)

    count_work(machine, sieve.size)
    if op == SAME_FOR_ALL:
        return spots if evaluate(machine, sieve.test) else 0
    if op == BY_VALUE:
        index = evaluate(machine, sieve.test) - sieve.lowest
        return spots & sieve.by_value[max(0, min(index, len(sieve.by_value) - 1))]
    return _test_each_spot(machine, sieve, block, spots)


def _touching_spots(machine: Machine, sieve: Sieve, spots: int) -> int:
    touching = 0
    while spots > 0:
        place = lowest_member(spots)
        spots = without_lowest_bit(spots)
        if count_marks(machine, sieve.borders[place], CIRCLE) > 0:
            touching = with_bit(touching, place)
    return touching


def _test_each_spot(machine: Machine, sieve: Sieve, block: Block, spots: int) -> int:
    passing = 0
    while spots > 0:
        place = lowest_member(spots)
        spots = without_lowest_bit(spots)
        machine.way = block.ways[place]
        machine.spot = block.spots[place]
        machine.cell = block.spots[place].cell
        count_work(machine, sieve.size)
        if evaluate(machine, sieve.test):
            passing = with_bit(passing, place)
    return passing
