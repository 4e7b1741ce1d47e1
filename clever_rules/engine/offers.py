"""The entries that one die or bonus can make in one area, as a function of the sheet."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from .areas import AreaTable, Check, Sequel, Spot, WayTable
from .choices import Choice, DiceEffect, Entries, Fit, Gift, Kind, Offer, Options, Outcome
from .formulas import Facts
from .memo import Budget, Memo, SheetMemo
from .moves import entry_move

_CELLS_IN_A_BATCH = 6  # free cells can be marked in every combination, and each is a key


class Bearer(NamedTuple):
    """What makes an entry, and what it pays."""

    name: str
    kind: Kind
    die: int = -1
    settles: Gift | None = None
    using: tuple[str, ...] = ()
    spends: tuple[int, ...] = ()


_Readings = tuple[tuple[Any, ...], ...]
"""For each number that a bearer can enter, the values of the area's `facts`."""


class _Candidate:
    """An entry that meets the fixed requirements. `outcome` is kept once made, unless it depends on the sheet."""

    __slots__ = ("facts", "outcome", "reading")

    def __init__(self, reading: int | None, facts: Facts) -> None:
        self.reading, self.facts = reading, facts
        self.outcome: Outcome | None = None


_Opening = tuple[WayTable, Spot, list[_Candidate]]


class Offers:
    """Makes the offers of a ruleset."""

    def __init__(
        self, budget: Budget, gift: Callable[[str, int], Gift], for_each_die: Callable[[Sequel, Facts], DiceEffect]
    ) -> None:
        self.budget, self.gift, self.for_each_die = budget, gift, for_each_die
        self._offers = Memo(budget, self._offer, 5)
        self._batches = Memo(budget, self._lower, 30)
        self._choices = Memo(budget, _choice, 4)
        self._fits: Memo[tuple[Outcome, ...], Fit] = Memo(budget, Fit, 3)

    def offer(self, area: AreaTable, bearer: Bearer, entries: list[tuple[int | None, Facts]]) -> Offer:
        """The offer of a bearer that can enter each of these numbers, given as the N of `as N` and the facts."""
        readings = tuple([tuple([facts[name] for name in area.facts]) for _, facts in entries])
        return self._offers[area, bearer, readings, tuple([chosen for chosen, _ in entries])]

    def _offer(self, key: tuple[AreaTable, Bearer, _Readings, tuple[int | None, ...]]) -> Offer:
        area, bearer, readings, chosen = key

        def options(fit: Fit) -> Options:
            found: list[Any] = []
            for outcome in fit.outcomes:
                number = None if outcome.reading is None else chosen[outcome.reading]
                choice = self._choices[area.name, bearer, number, outcome]
                found += choice.move, choice
            return tuple(found)

        return tuple(Entries(fits, options) for fits in self._batches[area, bearer.settles is not None, readings])

    def _lower(self, key: tuple[AreaTable, bool, _Readings]) -> list[SheetMemo[Fit]]:
        """Settle all that does not depend on the sheet, and split the cells into batches that have few states."""
        area, is_pending, readings = key
        numbers = [dict(zip(area.facts, values, strict=True)) for values in readings]
        batches: dict[object, list[_Opening]] = {}
        masks: dict[object, int] = {}
        for way in area.ways:
            for index, opening in enumerate(_openings(way, numbers, is_pending)):
                batch = way.track or (way, 0 if way.reads else index // _CELLS_IN_A_BATCH)
                batches.setdefault(batch, []).append(opening)
                masks[batch] = masks.get(batch, 0) | opening[1].mask | way.reads
        return [SheetMemo(self.budget, partial(self._fit, batches[batch]), mask) for batch, mask in masks.items()]

    def _fit(self, openings: list[_Opening], sheet: int) -> Fit:
        found = []
        for way, spot, candidates in openings:
            if sheet & spot.mask != spot.wanted:
                continue
            for candidate in candidates:
                outcome = candidate.outcome
                if outcome is None or way.changing:
                    facts = way.situate(candidate.facts, sheet, spot.cells[0])
                    if not _all_hold(way.changing, facts):
                        continue
                    if outcome is None:
                        outcome = self._outcome(way, spot, candidate.reading, facts)
                        candidate.outcome = None if way.outcome_changes else outcome
                found.append(outcome)
                if candidate.reading is None:
                    break
        return self._fits[tuple(found)]

    def _outcome(self, way: WayTable, spot: Spot, reading: int | None, facts: Facts) -> Outcome:
        area, number, mark = way.area, facts["number"], way.mark(facts)
        rewards = []
        for prize in {prize.key: prize for cell in spot.cells for prize in area.prizes.get(cell, ())}.values():
            may_win = way.way.rewards and all(gate.run(facts) for gate in (area.rewards_if, prize.condition) if gate)
            given = tuple(self.gift(name, number) for name in prize.names)
            rewards.append((prize.key, prize.mask, prize.needed, given, may_win))
        sequels = [sequel for sequel in area.sequels if not sequel.condition or sequel.condition.run(facts)]
        return Outcome(
            area.bits.grid.label(spot.cells[0]),
            spot.option,
            reading,
            area.bits.put(spot.cells, mark),
            spot.cells,
            mark,
            tuple(rewards),
            tuple(self.gift(sequel.give, number) for sequel in sequels if sequel.give and not sequel.for_each_die),
            tuple(self.for_each_die(sequel, facts) for sequel in sequels if sequel.for_each_die),
        )


def _choice(key: tuple[str, Bearer, int | None, Outcome]) -> Choice:
    area, bearer, number, (cell, option, _, *effects) = key
    move = entry_move(bearer.name, number, area, cell, option, bearer.using)
    return Choice(move, bearer.kind, bearer.die, bearer.settles, bearer.spends, *effects)  # type: ignore[arg-type]


def _openings(way: WayTable, numbers: list[Facts], is_pending: bool) -> list[_Opening]:
    # A bonus that only crosses names no number, and counts as the highest one that fits.
    is_nameless = is_pending and way.write is None
    tried = [(None, facts) for facts in reversed(numbers)] if is_nameless else list(enumerate(numbers))
    openings = []
    for cell, spot in way.spots.items():
        candidates = []
        for reading, facts in tried:
            facts["cell"] = cell
            if _all_hold(way.fixed, facts):
                candidates.append(_Candidate(reading, facts))
                if is_nameless and not way.changing:
                    break
        if candidates:
            openings.append((way, spot, candidates))
    return openings


def _all_hold(checks: list[Check], facts: Facts) -> bool:
    for check in checks:  # noqa: SIM110  # several times faster than all()
        if not check.holds(facts):
            return False
    return True
