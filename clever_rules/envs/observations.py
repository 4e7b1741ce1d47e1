"""All that a player can see, as a flat vector of float32."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, get_args

from ..engine.bits import AreaBits
from ..engine.choices import Gift
from ..engine.memo import Memo, SheetMemo
from ..engine.state import PLATTER, POOL, Phase, Task
from ..engine.tables import Tables
from ..language import limits

_TASKS = ("pick", "return_die", "extra_die")
_MOST = 100  # counts without a natural bound are capped here


class _Feature(NamedTuple):
    name: str
    low: float = 0
    high: float = 1


class _Field(NamedTuple):
    """A feature that is read from the bits of a sheet under `mask`."""

    feature: _Feature
    mask: int
    read: Callable[[int], float]


_Touched = tuple[list[tuple[int, Callable[[int], float], int]], list[tuple[int, list[SheetMemo[int]]]]]
"""What some bits of a sheet affect: fields (index, reader and mask), and areas (index and score parts)."""


def _pack(values: Iterable[float]) -> bytes:
    return array("f", values).tobytes()


class Observations:
    """The features of one ruleset and player count: the table, then each seat, starting with the observer's."""

    def __init__(self, tables: Tables, players: int) -> None:
        self._tables, self.players, budget = tables, players, tables.budget
        self._places = (POOL, PLATTER, *range(1, tables.rolls + 1))
        swept = any(sequel.may_enter for area in tables.areas.values() for sequel in area.sequels)
        bonuses = [name for name in tables.rules.bonuses if name not in tables.bits.counters]
        self._sources = [*bonuses, *(tables.dice if swept else ())]
        self._numbered = [name for name in bonuses if tables.rules.bonuses[name].number == "same"]
        self.fields = list(self._sheet_fields())
        self._field_of_bit = {
            bit: index
            for index, field in enumerate(self.fields)
            for bit in range((field.mask & -field.mask).bit_length() - 1, field.mask.bit_length())
        }
        seat = [*self._status_features(), *(field.feature for field in self.fields)]
        self.features = list(self._table_features())
        self.features += [f._replace(name=f"seat {offset} {f.name}") for offset in range(players) for f in seat]
        self.clocks = Memo(budget, self._clock)
        faces = range(tables.faces + 1)
        self.face = [_pack(face == shown for face in faces[1:]) for shown in faces].__getitem__
        self.orders = [[(player + offset) % players for offset in range(players)] for player in range(players)]
        self.scoring, self.blank = tables.scoring, tables.bits.blank
        self.blank_score = self.scoring.score(self.blank)
        self.blank_values = _pack(field.read(self.blank & field.mask) for field in self.fields)
        self.places = Memo(budget, self._placed, 2)
        self.statuses = Memo(budget, self._status, 2)
        self.touched = Memo(budget, self._touched, 2)

    def _table_features(self) -> Iterator[_Feature]:
        tables = self._tables
        yield from (_Feature(f"round {number + 1}") for number in range(tables.rounds[self.players - 1]))
        yield from (_Feature(f"phase {phase}") for phase in get_args(Phase))
        yield from (_Feature(f"roll {number + 1}") for number in range(tables.rolls))
        yield from (_Feature(f"observer is player {player}") for player in range(self.players))
        yield from (_Feature(f"seat {offset} is active") for offset in range(self.players))
        places = ["pool", "platter", *(f"field {place}" for place in self._places[2:])]
        yield from (_Feature(f"{die} at {place}") for die in tables.dice for place in places)
        yield from (_Feature(f"{die} shows {face + 1}") for die in tables.dice for face in range(tables.faces))

    def _clock(self, key: tuple[int, Phase, int, int, int]) -> bytes:
        round_number, phase, roll, active, player = key
        seats = range(self.players)
        values = [number + 1 == round_number for number in range(self._tables.rounds[self.players - 1])]
        values += [each == phase for each in get_args(Phase)]
        values += [number + 1 == roll for number in range(self._tables.rolls)]
        values += [each == player for each in seats] + [(player + offset) % self.players == active for offset in seats]
        return _pack(values)

    def _placed(self, places: tuple[int, ...]) -> bytes:
        return _pack(place == each for place in places for each in self._places)

    def _status_features(self) -> Iterator[_Feature]:
        bound = limits.WRITTEN / self._tables.faces
        yield from (_Feature(f"task {task}") for task in _TASKS)
        yield from (_Feature(f"used {die}") for die in self._tables.dice)
        yield from (_Feature(f"pending {source}", 0, _MOST) for source in self._sources)
        yield from (_Feature(f"number of pending {source}", -bound, bound) for source in self._numbered)

    def _status(self, key: tuple[tuple[Gift, ...], Task, int]) -> bytes:
        pending, task, used = key
        names = [gift.name for gift in pending]
        numbers = {gift.name: gift.number or 0 for gift in reversed(pending)}
        values: list[float] = [task == each for each in _TASKS]
        values += [used >> die & 1 for die in self._tables.all_dice]
        values += [min(names.count(source), _MOST) for source in self._sources]
        return _pack(values + [numbers.get(source, 0) / self._tables.faces for source in self._numbered])

    def _sheet_fields(self) -> Iterator[_Field]:
        bits = self._tables.bits
        for name, row in bits.rows.items():
            for space in range(row.size):
                yield _Field(_Feature(f"{name} {space + 1} won"), 1 << row.shift + space, bool)
                yield _Field(_Feature(f"{name} {space + 1} unspent"), row.held_bit(space), bool)
        for name, counter in bits.counters.items():
            yield _Field(_Feature(f"{name} won", 0, _MOST), counter.mask, partial(_capped, counter.count))
        bound = limits.WRITTEN / self._tables.faces
        for name, area in bits.areas.items():
            for cell in area.grid.regions:
                where = f"{name} {area.grid.label(cell)}"
                yield _Field(_Feature(f"{where} marked"), area.marks((cell,)), bool)
                if area.has_circles:
                    yield _Field(_Feature(f"{where} crossed"), area.crosses((cell,)), bool)
                if area.has_numbers:
                    read = partial(_scaled, area, cell, self._tables.faces)
                    yield _Field(_Feature(f"{where} number", -bound, bound), area.numbers((cell,)), read)

    def _touched(self, changed: int) -> _Touched:
        areas = enumerate(self.scoring.areas)
        scored = [(index, parts) for index, (_, parts) in areas if any(changed & part.mask for part in parts)]
        found = set()
        while changed:
            bit = changed.bit_length() - 1
            changed ^= 1 << bit
            found.add(self._field_of_bit.get(bit))
        fields = [(index, self.fields[index].read, self.fields[index].mask) for index in found if index is not None]
        return fields, scored


def _capped(count: Callable[[int], int], sheet: int) -> float:
    return min(count(sheet), _MOST)


def _scaled(area: AreaBits, cell: int, faces: int, sheet: int) -> float:
    return (area.written(sheet, cell) or 0) / faces
