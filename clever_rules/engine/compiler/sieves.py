"""Turns guards into sieves, which test many spots at once. `machine/sieves.py` runs them.

A sieve works a guard's parts out in another order than spot by spot. So a guard that can fail in play gets none.
"""

import operator
from collections.abc import Callable, Iterable
from functools import partial

from ...language import topics
from ..machine import codes
from ..machine.expressions import evaluate
from ..machine.records import Area, Block, Expression, Guard, Sieve, Spot, Way, WayIn
from ..machine.state import Machine
from .areas import can_fail
from .words import constant

_READS_THE_SPOT = {codes.CELL, codes.PREVIOUS, codes.TOUCHES_MARK, codes.MARKS_ALONG, codes.ALONG, codes.AROUND}
_READS_THE_NUMBER = {codes.NUMBER, codes.FACE, codes.COUNTS_AS}
_KNOWN_AT_LOAD = {codes.CONSTANT, codes.CELL, codes.FIGURE, *range(codes.FIRST_OPERATOR, codes.FIRST_DICE_WORD)}
_COMPARISONS = {codes.EQUAL: operator.eq, codes.LESS: operator.lt, codes.AT_MOST: operator.le}
_MOST_VALUES = 64  # in the table of a comparison

_NO_TEST = constant(0)
_EVERYWHERE = Sieve(codes.FIXED, _NO_TEST, spots=codes.EVERY_SPOT)
_NOWHERE = Sieve(codes.FIXED, _NO_TEST, spots=0)


class SieveCompiler:
    """Makes the sieves of one area."""

    def __init__(self, machine: Machine, area: Area) -> None:
        self._machine = machine
        self._area = area
        self._ops: dict[Expression, list[int]] = {}
        self._sieves: dict[tuple[Expression, Block], Sieve] = {}

    def fill_in_blocks(self) -> None:
        """Let each block sift the spots of ways without a track. On a track, few spots are open at once."""
        ways = [way for way in self._area.ways if not way.track and _can_be_sifted(way.guards_in_play)]
        for block in self._area.blocks:
            spots_by_guard: dict[Guard, int] = {}
            for way in ways:
                spots = _spots_of(way, block)
                if not spots:
                    continue
                block.to_test &= ~spots
                for guard in way.guards_in_play:
                    spots_by_guard[guard] = spots_by_guard.get(guard, 0) | spots
            if spots_by_guard:
                block.sieve = _all_of([self._only_at(spots, guard, block) for guard, spots in spots_by_guard.items()])
                ops = {op for guard in spots_by_guard for op in self._ops_in(guard.test)}
                block.sieve_reads_number = not _READS_THE_NUMBER.isdisjoint(ops)

    def fill_in_way(self, way_in: WayIn) -> None:
        """Give a special source's way a sieve for each block."""
        if not way_in.way.track and _can_be_sifted(way_in.other_guards):
            way_in.sieves = tuple(
                _all_of([self._sieve(guard.test, block) for guard in way_in.other_guards])
                for block in self._area.blocks
            )

    def _only_at(self, spots: int, guard: Guard, block: Block) -> Sieve:
        sieve = self._sieve(guard.test, block)
        if spots.bit_count() == len(block.spots):
            return sieve
        return Sieve(codes.EITHER, _NO_TEST, (Sieve(codes.FIXED, _NO_TEST, spots=spots), sieve, _EVERYWHERE))

    def _sieve(self, test: Expression, block: Block) -> Sieve:
        if (test, block) not in self._sieves:
            self._sieves[test, block] = self._new_sieve(test, block)
        return self._sieves[test, block]

    def _new_sieve(self, test: Expression, block: Block) -> Sieve:
        if self._is_known_at_load(test):
            spots = sum(bits for value, bits in self._spots_by_value(test, block).items() if value)
            return Sieve(codes.FIXED, _NO_TEST, spots=spots)
        if self._is_same_for_all(test):
            return Sieve(codes.SAME_FOR_ALL, test, size=len(self._ops_in(test)))
        if test.op == codes.TOUCHES_MARK:
            return Sieve(codes.TOUCHING, _NO_TEST, borders=tuple(map(self._border_of, block.spots)))
        if test.op == codes.IF_ELSE and test.parts[0].op == codes.STARTS_ENTRY:  # only first cells are sifted
            return self._sieve(test.parts[1], block)
        if test.op == codes.NOT:
            return Sieve(codes.EITHER, _NO_TEST, (self._sieve(test.parts[0], block), _NOWHERE, _EVERYWHERE))
        if test.op in (codes.AND, codes.OR, codes.IF_ELSE):
            op = {codes.AND: codes.ALL_OF, codes.OR: codes.ANY_OF, codes.IF_ELSE: codes.EITHER}[test.op]
            return Sieve(op, _NO_TEST, tuple(self._sieve(part, block) for part in test.parts))
        return self._comparison(test, block) or Sieve(codes.SPOT_BY_SPOT, test, size=len(self._ops_in(test)))

    def _border_of(self, spot: Spot) -> tuple[int, ...]:
        neighbors = self._machine.program.neighbors
        return tuple(sorted({neighbor for cell in spot.cells for neighbor in neighbors[cell]} - set(spot.cells)))

    def _comparison(self, test: Expression, block: Block) -> Sieve | None:
        """The sieve of a test that compares something printed with a value that is the same at every spot."""
        if test.op not in _COMPARISONS:
            return None
        compare = _COMPARISONS[test.op]
        left, right = test.parts
        if self._is_known_at_load(right) and self._is_same_for_all(left):
            return self._table(left, right, compare, block)
        if self._is_known_at_load(left) and self._is_same_for_all(right):
            return self._table(right, left, partial(_swapped, compare), block)
        return None

    def _table(
        self, value: Expression, printed: Expression, passes: Callable[[int, int], bool], block: Block
    ) -> Sieve | None:
        """Tabulate the spots that pass with each value. Beyond the figures on either side, all values are alike."""
        spots_by_figure = self._spots_by_value(printed, block)
        lowest = min(spots_by_figure) - 1
        highest = max(spots_by_figure) + 1
        if highest - lowest > _MOST_VALUES:
            return None
        by_value = []
        for number in range(lowest, highest + 1):
            by_value.append(sum(spots for figure, spots in spots_by_figure.items() if passes(number, figure)))
        size = len(self._ops_in(value))
        return Sieve(codes.BY_VALUE, value, size=size, lowest=lowest, by_value=tuple(by_value))

    def _spots_by_value(self, printed: Expression, block: Block) -> dict[int, int]:
        spots: dict[int, int] = {}
        for spot in block.spots:
            self._machine.cell = spot.cell
            value = evaluate(self._machine, printed)
            spots[value] = spots.get(value, 0) | spot.bit
        return spots

    def _is_known_at_load(self, expression: Expression) -> bool:
        return _KNOWN_AT_LOAD.issuperset(self._ops_in(expression))

    def _is_same_for_all(self, expression: Expression) -> bool:
        return _READS_THE_SPOT.isdisjoint(self._ops_in(expression))

    def _ops_in(self, expression: Expression) -> list[int]:
        """The instructions of an expression and of all its parts."""
        if expression not in self._ops:
            parts = [expression]
            for part in parts:  # it grows on the way
                parts += part.parts
            self._ops[expression] = [part.op for part in parts]
        return self._ops[expression]


def _can_be_sifted(guards: Iterable[Guard]) -> bool:
    for guard in guards:
        if guard.needs_previous or guard.reads & topics.SCORES or any(map(can_fail, guard.trees)):
            return False
    return True


def _spots_of(way: Way, block: Block) -> int:
    return sum(spot.bit for spot, its_way in zip(block.spots, block.ways, strict=True) if its_way is way)


def _all_of(sieves: list[Sieve]) -> Sieve:
    return sieves[0] if len(sieves) == 1 else Sieve(codes.ALL_OF, _NO_TEST, tuple(sieves))


def _swapped(compare: Callable[[int, int], bool], right: int, left: int) -> bool:
    return compare(left, right)
