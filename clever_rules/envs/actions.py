"""The fixed action space of a ruleset.

An id leaves out whatever the position already settles: which cell is next on a track, whether a die is an extra die,
how many steps a change takes, and a changed number where the cell takes only one. No two legal moves share an id.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.areas import AreaTable, WayTable
from ..engine.memo import Memo
from ..engine.moves import PASS, Move, skip_move
from ..engine.tables import Tables
from ..language.model import areas_entered


class _Entry(NamedTuple):
    """What tells one entry from the others that can be legal with it."""

    source: str
    area: str
    place: str  # a cell, or the way of a track; with its option
    number: int | None = None
    changer: str | None = None
    extra: str | None = None

    def __str__(self) -> str:
        number = "" if self.number is None else f" as {self.number}"
        using = " ".join(filter(None, (self.extra, self.changer)))
        return f"{self.source}{number} in {self.area} {self.place}{f' using {using}' if using else ''}"


class Actions:
    """Numbers the moves of one ruleset, in the order of its dice, bonuses, areas and cells."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._changers = [changer.name for changer in tables.dice_offers.changers]
        self._extras = [name for name, _ in tables.extra_dice][1:]  # the first extra-die action goes without saying
        self._settled: set[tuple[str, str, str]] = set()
        self._places = {
            (area.name, area.bits.grid.label(cell), spot.option): _place(way, cell)
            for area in tables.areas.values()
            for way in area.ways
            for cell, spot in way.spots.items()
        }
        others: list[Move] = [PASS, *(move for _, (move, _) in tables.rerolls), *(c.move for c in tables.returns)]
        keys = dict.fromkeys([*others, *self._dice_entries(), *self._pending_entries()])
        self._ids: dict[Move | _Entry, int] = {key: index for index, key in enumerate(keys)}
        self.names = tuple(map(str, keys))
        self.of_move: Memo[Move, int | None] = Memo(tables.budget, self._find)

    def _find(self, move: Move) -> int | None:
        if move.source is None or move.area is None or move.cell is None:
            return self._ids.get(move)
        place = self._places.get((move.area, move.cell, move.option), "")
        extra = next((name for name in move.using if name in self._extras), None)
        changer = next((name for name in move.using if name in self._changers), None)
        if (move.source, move.area, place) in self._settled:
            return self._ids.get(_Entry(move.source, move.area, place, extra=extra))
        return self._ids.get(_Entry(move.source, move.area, place, move.number, changer, extra))

    def _spots(self, area: AreaTable) -> Iterator[tuple[WayTable, int, str]]:
        for way in area.ways:
            for cell, spot in way.spots.items():
                yield way, cell, self._places[area.name, area.bits.grid.label(cell), spot.option]

    def _dice_entries(self) -> Iterator[_Entry]:
        rules = self._tables.rules
        for die, model in rules.dice.items():
            for name in areas_entered(rules, model):
                numbers: dict[str, set[int]] = {}
                for way, cell, place in self._spots(self._tables.areas[name]):
                    fitting = (number for number in range(1, rules.faces + 1) if _may_fit(way, cell, die, number))
                    numbers.setdefault(place, set()).update(fitting)
                for place, possible in numbers.items():
                    yield from self._die_entries(die, name, place, sorted(possible))

    def _die_entries(self, die: str, area: str, place: str, numbers: list[int]) -> Iterator[_Entry]:
        if len(numbers) == 1 and len(self._changers) == 1:
            self._settled.add((die, area, place))
        for extra in (None, *self._extras) if numbers else ():
            yield _Entry(die, area, place, extra=extra)
            if (die, area, place) not in self._settled:
                yield from (_Entry(die, area, place, n, changer, extra) for changer in self._changers for n in numbers)

    def _pending_entries(self) -> Iterator[_Entry | Move]:
        tables = self._tables
        gifts = [tables.gift(name) for name in tables.rules.bonuses if name not in tables.bits.counters]
        swept_into = [sequel.may_enter for area in tables.areas.values() for sequel in area.sequels if sequel.may_enter]
        gifts += [tables.gift(die, 1, area) for area in swept_into for die in tables.dice]
        for gift in gifts:
            for name, fixed in tables.targets(gift).items():
                area = tables.areas[name]
                numbers: list[int | None] = [None] if fixed and len(fixed) == 1 else [*(fixed or _choosable(area))]
                if gift.name in tables.rules.bonuses and tables.rules.bonuses[gift.name].number == "same":
                    numbers = [None]
                for way, _, place in self._spots(area):
                    yield from (_Entry(gift.name, name, place, number) for number in (numbers if way.write else [None]))
            if gift.skip:
                yield skip_move(gift.name)


def _place(way: WayTable, cell: int) -> str:
    """A track that is filled without gaps has one open cell at a time, so its way can stand for the cell."""
    label, option = way.area.bits.grid.label(cell), way.spots[cell].option
    shares_cells = any(other.way.over != way.way.over for other in way.area.ways)
    if way.track and not way.way.skipping and not shares_cells:
        return f"next for {way.name}" if len(way.area.ways) > 1 else "next"
    return f"{label} for {option}" if option else label


def _choosable(area: AreaTable) -> list[int]:
    faces = range(1, area.formulas.definition.rules.faces + 1) if area.model.bonus_partner else ()
    return sorted({*area.free_numbers(), *faces})


def _may_fit(way: WayTable, cell: int, die: str, number: int) -> bool:
    """False if the requirements that read nothing but the die's own number and the cell rule it out."""
    facts = {"source": die, "die.number": number, f"number_of:{die}": number, "cell": cell}
    facts |= {"entry.is_die": True, "entry.is_bonus": False}
    if way.area.number.facts <= facts.keys():
        facts["number"] = way.area.number.run(facts)
    return all(check.holds(facts) for check in way.fixed if all(f.facts <= facts.keys() for f in check.formulas))
