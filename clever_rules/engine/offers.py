"""The entries that one die or bonus can make in one area, as a function of the sheet."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from .areas import AreaTable, Check, Sequel, Spot, WayTable
from .choices import Choice, DiceEffect, Gift, Kind, Offer, Options
from .formulas import Facts
from .memo import Budget, Memo, SheetMemo
from .moves import entry_move

_CELLS_IN_A_LOOKUP = 6  # free cells can be marked in every combination, and each is a key


class Bearer(NamedTuple):
    """What makes an entry, and what it pays."""

    name: str
    kind: Kind
    die: int = -1
    settles: Gift | None = None
    using: tuple[str, ...] = ()
    spends: tuple[int, ...] = ()


class Reading(NamedTuple):
    """One number that the bearer can enter: the N of `as N`, and the values of the area's `facts`."""

    chosen: int | None
    values: tuple[Any, ...]


class _Candidate:
    """An entry that meets the fixed requirements. `choice` is kept once made, unless it depends on the sheet."""

    __slots__ = ("choice", "chosen", "facts")

    def __init__(self, chosen: int | None, facts: Facts) -> None:
        self.chosen, self.facts = chosen, facts
        self.choice: Choice | None = None


_Opening = tuple[WayTable, Spot, list[_Candidate]]


class Offers:
    """Makes the offers of a ruleset. Equal choices and equal sets of them are shared, to stay in the CPU's cache."""

    def __init__(
        self, budget: Budget, gift: Callable[[str, int], Gift], for_each_die: Callable[[Sequel, Facts], DiceEffect]
    ) -> None:
        self.budget, self.gift, self.for_each_die = budget, gift, for_each_die
        self._offers: Memo[tuple[AreaTable, Bearer, tuple[Reading, ...]], Offer] = Memo(budget, self._lower, 15)
        self._choices: Memo[tuple[Any, ...], Choice] = Memo(budget, lambda fields: Choice(*fields), 3)

    def offer(self, area: AreaTable, bearer: Bearer, entries: list[tuple[int | None, Facts]]) -> Offer:
        """The offer of a bearer that can enter each of these numbers, given as the N of `as N` and the facts."""
        readings = [Reading(chosen, tuple([facts[name] for name in area.facts])) for chosen, facts in entries]
        return self._offers[area, bearer, tuple(readings)]

    def _lower(self, key: tuple[AreaTable, Bearer, tuple[Reading, ...]]) -> Offer:
        """Settle all that does not depend on the sheet."""
        area, bearer, readings = key
        numbered = [(chosen, dict(zip(area.facts, values, strict=True))) for chosen, values in readings]
        batches: dict[object, list[_Opening]] = {}
        for way in area.ways:
            for index, opening in enumerate(_openings(way, numbered, bearer.settles is not None)):
                batch = way.track or (way, 0 if way.reads else index // _CELLS_IN_A_LOOKUP)
                batches.setdefault(batch, []).append(opening)
        return tuple(self._lookup(bearer, openings) for openings in batches.values())

    def _lookup(self, bearer: Bearer, openings: list[_Opening]) -> SheetMemo[Options]:
        mask = 0
        for way, spot, _ in openings:
            mask |= spot.mask | way.reads
        return SheetMemo(self.budget, partial(self._legal, bearer, openings), mask)

    def _legal(self, bearer: Bearer, openings: list[_Opening], sheet: int) -> Options:
        found: list[Any] = []
        for way, spot, candidates in openings:
            if sheet & spot.mask != spot.wanted:
                continue
            for candidate in candidates:
                choice = candidate.choice
                if choice is None or way.changing:
                    facts = way.situate(candidate.facts, sheet, spot.cells[0])
                    if not _all_hold(way.changing, facts):
                        continue
                    if choice is None:
                        choice = self._choice(bearer, way, spot, candidate.chosen, facts)
                        candidate.choice = None if way.outcome_changes else choice
                found += choice.move, choice
                if candidate.chosen is None:
                    break
        options: Options = self.budget.shared[tuple(found)]
        return options

    def _choice(self, bearer: Bearer, way: WayTable, spot: Spot, chosen: int | None, facts: Facts) -> Choice:
        area, number, mark = way.area, facts["number"], way.mark(facts)
        rewards = []
        for prize in {prize.key: prize for cell in spot.cells for prize in area.prizes.get(cell, ())}.values():
            may_win = way.way.rewards and all(gate.run(facts) for gate in (area.rewards_if, prize.condition) if gate)
            given = tuple(self.gift(name, number) for name in prize.names)
            rewards.append((prize.key, prize.mask, prize.needed, given, may_win))
        sequels = [sequel for sequel in area.sequels if not sequel.condition or sequel.condition.run(facts)]
        return self._choices[
            entry_move(bearer.name, chosen, area.name, area.bits.grid.label(spot.cells[0]), spot.option, bearer.using),
            bearer.kind,
            bearer.die,
            bearer.settles,
            bearer.spends,
            self.budget.shared[area.bits.put(spot.cells, mark)],
            spot.cells,
            mark,
            self.budget.shared[tuple(rewards)],
            tuple(self.gift(sequel.give, number) for sequel in sequels if sequel.give and not sequel.for_each_die),
            tuple(self.for_each_die(sequel, facts) for sequel in sequels if sequel.for_each_die),
        ]


def _openings(way: WayTable, numbered: list[tuple[int | None, Facts]], is_pending: bool) -> list[_Opening]:
    # A bonus that only crosses names no number, and counts as the highest one that fits.
    is_nameless = is_pending and way.write is None
    tried = [(None, facts) for _, facts in reversed(numbered)] if is_nameless else numbered
    openings = []
    for cell, spot in way.spots.items():
        candidates = []
        for chosen, facts in tried:
            facts["cell"] = cell
            if _all_hold(way.fixed, facts):
                candidates.append(_Candidate(chosen, facts))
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
