"""The entries that one die or bonus can make in one area, as a function of the sheet."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .areas import AreaTable, Sequel, Spot, WayTable
from .choices import Choice, Gift, Kind, Options
from .formulas import Facts
from .memo import Memo
from .moves import entry_move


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


GiftMaker = Callable[[str, int], Gift]
DiceMemoMaker = Callable[[Sequel, Facts], Memo[tuple[int, int, int, bool], Gift | None]]


class _Candidate:
    __slots__ = ("choice", "chosen", "facts")

    def __init__(self, chosen: int | None, facts: Facts) -> None:
        self.chosen, self.facts = chosen, facts
        self.choice: Choice | None = None


class Offer:
    """Settles at once all that does not depend on the sheet. The rest depends only on `sheet & mask`."""

    def __init__(
        self, area: AreaTable, bearer: Bearer, readings: tuple[Reading, ...], gift: GiftMaker, other_dice: DiceMemoMaker
    ) -> None:
        self.area, self.bearer, self.gift, self.other_dice = area, bearer, gift, other_dice
        self.spots: list[tuple[int, int, WayTable, Spot, list[_Candidate]]] = []
        self.mask = 0
        numbered = [(chosen, dict(zip(area.facts, values, strict=True))) for chosen, values in readings]
        for way in area.ways:
            # A bonus that only crosses names no number, and counts as the highest one that fits.
            is_nameless = bearer.settles is not None and way.write is None
            tried = [(None, facts) for _, facts in reversed(numbered)] if is_nameless else numbered
            for cell, spot in way.spots.items():
                candidates = []
                for chosen, facts in tried:
                    facts["cell"] = cell
                    if all(check.holds(facts) for check in way.fixed):
                        candidates.append(_Candidate(chosen, facts))
                        if is_nameless and not way.changing:
                            break
                if candidates:
                    self.spots.append((spot.mask, spot.wanted, way, spot, candidates))
                    self.mask |= spot.mask | way.reads

    def options(self, sheet: int) -> Options:
        found: Options = {}
        for mask, wanted, way, spot, candidates in self.spots:
            if sheet & mask != wanted:
                continue
            for candidate in candidates:
                choice = candidate.choice
                if choice is None or way.changing:
                    facts = way.situate(candidate.facts, sheet, spot.cells[0])
                    if not all(check.holds(facts) for check in way.changing):
                        continue
                    if choice is None:
                        choice = self._choice(way, spot, candidate.chosen, facts)
                        candidate.choice = None if way.outcome_changes else choice
                found[choice.move] = choice
                if candidate.chosen is None:
                    break
        return found

    def _choice(self, way: WayTable, spot: Spot, chosen: int | None, facts: Facts) -> Choice:
        area, bearer, number = self.area, self.bearer, facts["number"]
        label = area.bits.grid.label(spot.cells[0])
        mark = way.mark(facts)
        rewards = []
        for prize in {prize.key: prize for cell in spot.cells for prize in area.prizes.get(cell, ())}.values():
            may_win = way.way.rewards and all(gate.run(facts) for gate in (area.rewards_if, prize.condition) if gate)
            given = tuple(self.gift(name, number) for name in prize.names)
            rewards.append((prize.key, prize.mask, prize.needed, given, may_win))
        sequels = [sequel for sequel in area.sequels if not sequel.condition or sequel.condition.run(facts)]
        return Choice(
            entry_move(bearer.name, chosen, area.name, label, spot.option, bearer.using),
            bearer.kind,
            bearer.die,
            bearer.settles,
            bearer.spends,
            area.bits.put(spot.cells, mark),
            spot.cells,
            mark,
            tuple(rewards),
            tuple(self.gift(sequel.give, number) for sequel in sequels if sequel.give and not sequel.for_each_die),
            tuple(self.other_dice(sequel, facts) for sequel in sequels if sequel.for_each_die),
        )
