"""Checks the marks of a finished sheet, and works out what they may have won.

A sheet does not say in which order it was filled. So a mark is only at fault if no order can help it: either it does
not fit whichever of the other marks were there, or it is one of some marks of which none can have been the first, or
none the last.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import IllegalMove
from ...language import ranges
from ...language.analysis.answer import Answer
from ...wording.narration.refusals import TheCell
from ..analysis.entries import entry_analysis, has_uncertain_rewards, rewards_of_area
from ..analysis.evaluation import Offer, Scene
from ..analysis.sheets import PartlyKnownSheet
from ..machine import codes
from ..machine.records import Area, Program, Reward, Spot, Way
from ..refusals.entries import not_next
from .refusals import Obstacles

_MOST_TRIES = 60_000  # of one mark on one sheet, in looking for an order
_MOST_ORDER_FAULTS = 10  # that are looked for
_MOST_SUSPECTS = 30  # among which the mark to blame is chosen with care


class Written(NamedTuple):
    """A mark in a cell, or in the first cell of a region. Cells are numbered as in the program."""

    area: Area
    cell: int
    mark: int


Alternatives = frozenset[tuple[int, ...]]
"""What one reward, or one effect of one entry, may have given: exactly one of some lists of gifts."""


class Checked(NamedTuple):
    """What the completed `rewards` and all `other_prizes` have given is only worked out if there are no `faults`."""

    faults: dict[Written, IllegalMove]
    rewards: dict[Reward, Alternatives]
    other_prizes: list[Alternatives]
    is_order_checked: bool = True  # false if there were too many marks to go through


def check_marks(program: Program, marks: Sequence[Written], players: int | None = None) -> Checked:
    """Judge the marks of a sheet from a game of some number of players, or else of any."""
    return _Checker(program, marks, players).check()


@dataclass(eq=False)
class _Entry:
    """One entry that went into a written mark. A cross over a circle took two."""

    written: Written
    mark: int
    ways: list[tuple[Way, Spot]]
    is_optional: bool = False  # the mark can also have been made without this entry
    offers: dict[Way, list[Offer]] = field(default_factory=dict)  # those that can have made it

    @property
    def spot(self) -> Spot:
        return self.ways[0][1]


class _TooManyTries(Exception):
    pass


class _Checker:
    def __init__(self, program: Program, marks: Sequence[Written], players: int | None) -> None:
        self._program = program
        self._analysis = entry_analysis(program, players)
        self._sheet = PartlyKnownSheet(program, is_finished=True)
        self._scene = Scene(self._sheet)
        self._marks = sorted(marks, key=_along_tracks)
        self._faults: dict[Written, IllegalMove] = {}
        self._entries: list[_Entry] = []
        self._tries = 0
        self._needs_track = {
            area: self._analysis.reads_other_cells(area) or has_uncertain_rewards(area) for area in program.areas
        }

    def check(self) -> Checked:
        by_mark = {written: self._entries_of(written) for written in self._marks}
        self._entries = [entry for entries in by_mark.values() for entry in entries]
        for entry in self._entries:
            self._allow(entry)
        for written, entries in by_mark.items():
            self._check_alone(written, entries)
        try:
            self._check_order([entries[0] for entries in by_mark.values() if len(entries) == 1])
            is_order_checked = True
        except _TooManyTries:
            is_order_checked = False
        if self._faults:
            return Checked(self._faults, {}, [])
        for entry in self._entries:
            self._allow(entry)
            self._sheet.set_sure(entry.spot, is_sure=False)
        return Checked({}, dict(self._rewards()), [*self._effects(), *self._gifts_of_ways()], is_order_checked)

    def _entries_of(self, written: Written) -> list[_Entry]:
        """The entries that can have led to a mark, the last one last. There is none if no way goes to its cell."""
        ways = [(way, way.at[written.cell]) for way in written.area.ways if written.cell in way.at]
        blank = self._program.blank[written.cell]
        circling = [(way, spot) for way, spot in ways if way.over == blank and _makes(way, codes.CIRCLE)]
        direct = [(way, spot) for way, spot in ways if way.over == blank]
        over_circle = [(way, spot) for way, spot in ways if way.over == codes.CIRCLE and _makes(way, written.mark)]
        if blank == codes.EMPTY and circling and over_circle and written.mark != codes.CIRCLE:
            direct = [(way, spot) for way, spot in direct if _makes(way, written.mark)]
            circle = _Entry(written, codes.CIRCLE, circling, is_optional=bool(direct))
            return [circle, _Entry(written, written.mark, over_circle + direct)]
        return [_Entry(written, written.mark, direct)] if direct else []

    def _allow(self, entry: _Entry) -> None:
        self._sheet.allow(entry.spot, ranges.exactly(entry.mark))

    @contextmanager
    def _just_before(self, entry: _Entry, way: Way, spot: Spot) -> Iterator[None]:
        self._scene.select_spot(way, spot)
        with self._sheet.just_before(way, spot, with_track=self._needs_track[entry.written.area]):
            yield

    # Each mark by itself

    def _check_alone(self, written: Written, entries: list[_Entry]) -> None:
        """Find the offers that can have made a mark, whichever other marks were there."""
        if not entries:
            where = f"{written.area.name} {self._program.labels[written.cell]}"
            self._faults[written] = IllegalMove("cell_closed", f"no entry can go in {where}")
        for entry in entries:
            offers = [offered.offer for offered in self._analysis.offers[written.area].offers]
            for way, spot in entry.ways:
                if self._sheet.gap_before(way, spot):
                    continue
                with self._just_before(entry, way, spot):
                    if fitting := [offer for offer in offers if self._can_make(offer, entry.mark)]:
                        entry.offers[way] = fitting
            if not entry.offers and not entry.is_optional:
                self._faults.setdefault(written, self._refusal(entry))

    def _can_make(self, offer: Offer, mark: int) -> bool:
        self._scene.select_offer(offer)
        return self._analysis.marks(self._scene).holds(mark) and self._analysis.fit(self._scene).answer is not Answer.NO

    def _refusal(self, entry: _Entry) -> IllegalMove:
        area = entry.written.area
        within_reach = [(way, spot) for way, spot in entry.ways if not self._sheet.gap_before(way, spot)]
        if not within_reach:
            way, spot = entry.ways[0]
            return not_next(self._program, way, spot, self._sheet.gap_before(way, spot))
        obstacles = Obstacles(self._analysis, entry.mark)
        for way, spot in within_reach:
            with self._just_before(entry, way, spot):
                obstacles.try_offers(self._scene, [offered.offer for offered in self._analysis.offers[area].offers])
        return obstacles.refusal(TheCell(area.name, entry.spot.label))

    # The order of the marks

    def _check_order(self, entries: list[_Entry]) -> None:
        """Marks at fault, and those that took two entries, count as possibly there all along."""
        if not any(self._analysis.reads_other_cells(entry.written.area) for entry in entries):
            return
        entries = [entry for entry in entries if entry.written not in self._faults]
        for from_the_start in (True, False):
            stuck = self._unplaced(entries if from_the_start else entries[::-1], from_the_start=from_the_start)
            for _ in range(_MOST_ORDER_FAULTS):
                if not stuck:
                    break
                culprit = self._culprit(stuck, from_the_start=from_the_start)
                self._faults[culprit.written] = self._refusal_among(culprit, stuck, from_the_start=from_the_start)
                entries.remove(culprit)
                stuck.remove(culprit)
                stuck = self._unplaced(stuck, from_the_start=from_the_start)

    def _set_unplaced(self, entry: _Entry, *, from_the_start: bool) -> None:
        """From the start, a mark that has no place in the order yet is not there. From the end, it still is."""
        if from_the_start:
            self._sheet.clear(entry.spot)
        else:
            self._sheet.set_sure(entry.spot, is_sure=True)

    def _set_placed(self, entry: _Entry) -> None:
        """A mark that has found a place may or may not be there when any other is made."""
        self._allow(entry)
        self._sheet.set_sure(entry.spot, is_sure=False)

    def _unplaced(self, entries: list[_Entry], *, from_the_start: bool) -> list[_Entry]:
        """What is left of some entries, once each that can have been the first of them (or the last) is taken away."""
        for entry in entries:
            self._set_unplaced(entry, from_the_start=from_the_start)
        left = entries
        is_in_order = True
        while True:
            placed = set()
            for entry in left if is_in_order else reversed(left):
                if self._fits_now(entry):
                    self._set_placed(entry)
                    placed.add(entry)
            if not placed:
                break
            left = [entry for entry in left if entry not in placed]
            is_in_order = not is_in_order  # chains of marks that wait for each other run in either direction
        for entry in left:
            self._set_placed(entry)
        return list(left)

    def _fits_now(self, entry: _Entry) -> bool:
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise _TooManyTries
        reads_other_cells = self._analysis.reads_other_cells(entry.written.area)
        for way, spot in entry.ways:
            if way not in entry.offers or self._sheet.gap_before(way, spot):
                continue
            if not reads_other_cells:
                return True
            with self._just_before(entry, way, spot):
                if any(self._can_make(offer, entry.mark) for offer in entry.offers[way]):
                    return True
        return False

    def _culprit(self, stuck: list[_Entry], *, from_the_start: bool) -> _Entry:
        """The mark without which the fewest others are stuck."""
        if len(stuck) > _MOST_SUSPECTS:
            return stuck[0]

        def stuck_without(suspect: _Entry) -> int:
            others = [entry for entry in stuck if entry is not suspect]
            return len(self._unplaced(others, from_the_start=from_the_start))

        return min(stuck, key=stuck_without)

    def _refusal_among(self, culprit: _Entry, stuck: list[_Entry], *, from_the_start: bool) -> IllegalMove:
        for entry in stuck:
            self._set_unplaced(entry, from_the_start=from_the_start)
        refusal = self._refusal(culprit)
        for entry in stuck:
            self._set_placed(entry)
        return refusal

    # What the marks have won

    def _rewards(self) -> Iterator[tuple[Reward, Alternatives]]:
        for area in self._program.areas:
            found: dict[Reward, set[tuple[int, ...]]] = {}
            for reward in rewards_of_area(area):
                at_first = sum(self._program.blank[cell] >= reward.least for cell in reward.cells)
                in_the_end = sum(self._sheet.may_hold(cell, reward.least) for cell in reward.cells)
                if at_first < reward.needed <= in_the_end:
                    found[reward] = set() if has_uncertain_rewards(area) else {reward.gifts}
            if has_uncertain_rewards(area):
                for entry in self._entries:
                    if entry.written.area is area:
                        self._note_prizes(entry, found)
            yield from ((reward, frozenset(alternatives)) for reward, alternatives in found.items() if alternatives)

    def _note_prizes(self, entry: _Entry, found: dict[Reward, set[tuple[int, ...]]]) -> None:
        """Add what an entry has won of each reward that it can have been the one to complete."""
        for way, spot in entry.ways:
            with self._just_before(entry, way, spot):
                for reward, overlap in zip(spot.rewards, spot.overlaps, strict=True):
                    if reward not in found or not way.over < reward.least <= entry.mark:
                        continue
                    fewest = sum(self._sheet.must_hold(cell, reward.least) for cell in reward.cells)
                    most = sum(self._sheet.may_hold(cell, reward.least) for cell in reward.cells)
                    if fewest >= reward.needed or most + overlap < reward.needed:
                        continue
                    for offer in entry.offers.get(way, ()):
                        self._scene.select_offer(offer)
                        found[reward].update(
                            prize.gifts_of(reward) for prize in self._analysis.prizes(self._scene, reward)
                        )

    def _effects(self) -> Iterator[Alternatives]:
        for entry in self._entries:
            effects = [effect for effect in entry.written.area.effects if effect.for_each_die is None]
            if not effects:
                continue
            answers: list[set[Answer]] = [{Answer.NO} if entry.is_optional else set() for _ in effects]
            for way, spot in entry.ways:
                with self._just_before(entry, way, spot):
                    for offer in entry.offers.get(way, ()):
                        self._scene.select_offer(offer)
                        for effect, found in zip(effects, answers, strict=True):
                            found.add(self._analysis.happens(self._scene, effect))
            for effect, found in zip(effects, answers, strict=True):
                if found == {Answer.YES}:
                    yield frozenset({(effect.gift,)})
                elif found != {Answer.NO}:
                    yield frozenset({(), (effect.gift,)})

    def _gifts_of_ways(self) -> Iterator[Alternatives]:
        for entry in self._entries:
            if not any(way.gifts for way in entry.offers):
                continue
            found: set[tuple[int, ...]] = {()} if entry.is_optional else set()
            for way, spot in entry.ways:
                with self._just_before(entry, way, spot):
                    for offer in entry.offers.get(way, ()):
                        self._scene.select_offer(offer)
                        is_due = self._analysis.ends_entry(self._scene)
                        if is_due is not Answer.NO:
                            found.add(way.gifts)
                        if is_due is not Answer.YES:
                            found.add(())
            yield frozenset(found)


def _makes(way: Way, mark: int) -> bool:
    """Whether a way makes marks of this kind."""
    return mark > codes.CROSS if way.write else mark == way.mark


def _along_tracks(written: Written) -> tuple[int, int, int]:
    orders = [way.at[written.cell].order for way in written.area.ways if way.track and written.cell in way.at]
    return written.area.index, min(orders, default=0), written.cell
