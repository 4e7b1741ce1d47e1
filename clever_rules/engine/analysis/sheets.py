"""What is known of a sheet at the moment of an entry: all of it, or only what it may hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from ...language import ranges
from ...language.ranges import Range
from ..machine import codes
from ..machine.entries import is_open
from ..machine.records import Area, Program, Spot, Way, WayIn
from ..machine.special_entries import is_within_reach
from ..machine.state import Machine
from ..machine.steps import set_up_table


class Previous(NamedTuple):
    """The numbers that can stand nearest before a spot on its track, and whether there may be none."""

    numbers: Range
    may_be_missing: bool


_NO_PREVIOUS = Previous(ranges.EMPTY, may_be_missing=True)


@lru_cache(maxsize=16)
def spots_out_of_order(program: Program) -> set[Spot]:
    """The spots on tracks that a sum or a bonus may mark whatever the order."""
    ways_in = [way_in for source in program.sources for target in source.targets for way_in in target.ways_in]
    return {spot for way_in in ways_in if way_in.way.track and not way_in.follows_order for spot in way_in.spots}


class KnownSheet:
    """The sheet of a machine with one seat. Its marks must not change while this is in use."""

    def __init__(self, machine: Machine) -> None:
        self.machines = [machine]
        self._previous_by_place: dict[Way, list[Previous]] = {}

    def may_hold(self, cell: int, least: int) -> bool:
        machine = self.machines[0]
        return machine.marks[machine.first_mark + cell] >= least

    def is_within_reach(self, way: Way, spot: Spot, way_in: WayIn | None) -> bool:
        """Whether the order of its track lets an entry go to a spot. `way_in` has the entry's own rules, if any."""
        if way_in is None:
            return is_open(self.machines[0], way, spot)
        return is_within_reach(self.machines[0], way_in, spot)

    def previous(self, way: Way, spot: Spot) -> Previous:
        if not way.track:
            return _NO_PREVIOUS
        if way not in self._previous_by_place:
            self._previous_by_place[way] = list(self._previous_along(way))
        return self._previous_by_place[way][spot.place]

    def _previous_along(self, way: Way) -> Iterator[Previous]:
        """For each place on a track. One walk serves all, where the machine would walk back from each."""
        machine = self.machines[0]
        nearest = _NO_PREVIOUS
        for cell in way.track:
            yield nearest
            mark = machine.marks[machine.first_mark + cell]
            if mark > codes.CROSS:
                nearest = Previous(ranges.exactly(mark - codes.ZERO), may_be_missing=False)


class PartlyKnownSheet:
    """A sheet on which each cell is blank, may be marked, or is sure to be marked.

    Three machines hold its extremes: the emptiest sheet, and the fullest with the lowest and with the highest numbers.
    If it `is_finished`, each cell can only come to hold the one mark that a finished sheet shows there.
    """

    def __init__(self, program: Program, *, is_finished: bool) -> None:
        self.is_finished = is_finished
        self.machines = [Machine(program, 1) for _ in range(3)]
        for machine in self.machines:
            set_up_table(machine)
        self._emptiest, self._lowest, self._highest = (machine.marks for machine in self.machines)
        self._blank = program.blank
        self._numbers: dict[int, Range] = {}  # by cell
        # The cells that may hold a circle or a cross
        self._may_lack_number = {cell for cell, mark in enumerate(self._blank) if mark in (codes.CIRCLE, codes.CROSS)}
        self._out_of_order = spots_out_of_order(program)
        self._is_only_track = {
            way: _is_only_track(area, way, self._out_of_order) for area in program.areas for way in area.ways
        }

    def allow(self, spot: Spot, marks: Range) -> bool:
        """Let a spot hold any of some marks. Returns whether that is news."""
        numbers = marks.within(codes.CROSS + 1, ranges.UNBOUNDED)
        is_news = False
        for cell in spot.cells:
            before = self._numbers.get(cell), cell in self._may_lack_number, self._highest[cell]
            if cell == spot.cell and not numbers.is_empty:
                self._numbers[cell] = ranges.union([self._numbers.get(cell, ranges.EMPTY), numbers])
            if cell != spot.cell or marks.lowest <= codes.CROSS:
                self._may_lack_number.add(cell)
            if cell in self._numbers:
                self._lowest[cell] = self._numbers[cell].lowest
                self._highest[cell] = self._numbers[cell].highest
            else:
                self._lowest[cell] = self._highest[cell] = max(self._highest[cell], min(marks.highest, codes.CROSS))
            is_news |= before != (self._numbers.get(cell), cell in self._may_lack_number, self._highest[cell])
        return is_news

    def clear(self, spot: Spot) -> None:
        """Make a spot blank again."""
        for cell in spot.cells:
            self._emptiest[cell] = self._lowest[cell] = self._highest[cell] = self._blank[cell]
            self._numbers.pop(cell, None)

    def set_sure(self, spot: Spot, *, is_sure: bool) -> None:
        """Say whether a spot is sure to hold what it may hold."""
        for cell in spot.cells:
            self._emptiest[cell] = self._least_mark(cell) if is_sure else self._blank[cell]

    def _least_mark(self, cell: int) -> int:
        if cell in self._may_lack_number:
            return min(self._lowest[cell], codes.CIRCLE)
        return self._lowest[cell]

    def may_hold(self, cell: int, least: int) -> bool:
        """Whether a cell may hold some mark, or a higher one."""
        return self._highest[cell] >= least

    def numbers_in(self, cell: int) -> Range:
        """The numbers that a cell may hold."""
        marks = [self._numbers.get(cell, ranges.EMPTY)]
        if self._blank[cell] > codes.CROSS:
            marks.append(ranges.exactly(self._blank[cell]))
        return _as_numbers(marks)

    def must_hold(self, cell: int, least: int) -> bool:
        return self._emptiest[cell] >= least

    def gap_before(self, way: Way, spot: Spot) -> int:
        """The cell before a spot that every entry there has to wait for, if it cannot be marked yet. Otherwise 0."""
        return 0 if spot in self._out_of_order else self._gap_in_order(way, spot)

    def is_within_reach(self, way: Way, spot: Spot, way_in: WayIn | None) -> bool:
        """Whether the order of its track may let an entry go to a spot. `way_in` has the entry's own rules, if any."""
        if way_in is not None and not way_in.follows_order:
            return True
        return not self._gap_in_order(way, spot)

    def _gap_in_order(self, way: Way, spot: Spot) -> int:
        if way.skipping:
            return 0
        for index in reversed(range(spot.order)):
            cell = way.free[index]
            if cell not in spot.cells:
                return 0 if self.may_hold(cell, way.done) else cell
        return 0

    def _are_earlier_cells_done(self, way: Way, spot: Spot) -> bool:
        """Whether the cells before a spot on its track hold by then all that they ever will."""
        if spot in self._out_of_order:
            return False
        return not way.skipping or (self.is_finished and self._is_only_track[way])

    def previous(self, way: Way, spot: Spot) -> Previous:
        candidates = []
        for index in reversed(range(spot.place)):
            cell = way.track[index]
            if cell in spot.cells or not self.may_hold(cell, codes.CROSS + 1):
                continue
            candidates.append(self._numbers.get(cell) or ranges.exactly(self._highest[cell]))
            is_there = self._are_earlier_cells_done(way, spot) and cell not in self._may_lack_number
            if is_there or self.must_hold(cell, codes.CROSS + 1):
                return Previous(_as_numbers(candidates), may_be_missing=False)
        return Previous(_as_numbers(candidates), may_be_missing=True)

    @contextmanager
    def just_before(self, way: Way, spot: Spot, *, with_track: bool) -> Iterator[None]:
        """Narrows the sheet to the moment before a way marks a spot. `with_track` narrows its track too."""
        earlier: list[int] = []
        later: list[int] = []
        if with_track and not way.has_regions and spot not in self._out_of_order:
            if self._are_earlier_cells_done(way, spot):
                earlier += way.free[: spot.order]
            if way.over == codes.EMPTY and (way.skipping or self._is_only_track[way]):
                later += way.free[spot.order + 1 :]
        touched = [*spot.cells, *earlier, *later]
        saved = [(cell, self._emptiest[cell], self._lowest[cell], self._highest[cell]) for cell in touched]
        for cell in earlier:
            self._emptiest[cell] = self._least_mark(cell)
        for cell in later:
            self._emptiest[cell] = self._lowest[cell] = self._highest[cell] = self._blank[cell]
        for cell in spot.cells:
            self._emptiest[cell] = self._lowest[cell] = self._highest[cell] = max(way.over, self._blank[cell])
        try:
            yield
        finally:
            for cell, emptiest, lowest, highest in saved:
                self._emptiest[cell], self._lowest[cell], self._highest[cell] = emptiest, lowest, highest


Sheet = KnownSheet | PartlyKnownSheet


def _as_numbers(marks: list[Range]) -> Range:
    return ranges.subtract(ranges.union(marks), ranges.exactly(codes.ZERO))


def _is_only_track(area: Area, way: Way, out_of_order: set[Spot]) -> bool:
    """Whether the cells of a way's track can only be marked in its order."""
    if not way.track or way.has_regions:
        return False
    free = set(way.free)
    for other in area.ways:
        has_same_order = (other.track, other.over, other.skipping) == (way.track, way.over, way.skipping)
        goes_alike = has_same_order and out_of_order.isdisjoint(other.spots)
        if not goes_alike and any(not free.isdisjoint(spot.cells) for spot in other.spots):
            return False
    return True
