"""All that a player can see, as a flat vector of float32."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from ..engine.bits import AreaBits
from ..engine.choices import Gift
from ..engine.memo import Memo
from ..engine.state import PLATTER, POOL, Phase, State, Task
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
        self.faces = [_pack(face == shown for face in range(1, tables.faces + 1)) for shown in range(tables.faces + 1)]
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

    def _touched(self, changed: int) -> list[tuple[int, Callable[[int], float], int]]:
        """The index, the reader and the mask of each field that has one of these bits."""
        found = set()
        while changed:
            bit = changed.bit_length() - 1
            changed ^= 1 << bit
            found.add(self._field_of_bit.get(bit))
        return [(index, self.fields[index].read, self.fields[index].mask) for index in found if index is not None]


def _capped(count: Callable[[int], int], sheet: int) -> float:
    return min(count(sheet), _MOST)


def _scaled(area: AreaBits, cell: int, faces: int, sheet: int) -> float:
    return (area.written(sheet, cell) or 0) / faces


class Observer:
    """Watches one game after another. It keeps each sheet's features, and reads again only the bits that changed."""

    def __init__(self, observations: Observations) -> None:
        self._of = observations
        self._seen = [0] * observations.players
        self._sheets = [array("f", [0] * len(observations.fields)) for _ in self._seen]
        seats = range(observations.players)
        self._orders = [[(player + offset) % observations.players for offset in seats] for player in seats]

    def observe(self, state: State, player: int) -> NDArray[np.float32]:
        of = self._of
        vector = bytearray(of.clocks[state.round, state.phase, state.roll, state.active, player])
        vector += of.places[tuple(state.places)]
        vector += b"".join(map(of.faces.__getitem__, state.faces))
        for seat in self._orders[player]:
            sheet, pending, task, used, _ = state.seats[seat]
            values = self._sheets[seat]
            if changed := sheet ^ self._seen[seat]:
                self._seen[seat] = sheet
                for index, read, mask in of.touched[changed]:
                    values[index] = read(sheet & mask)
            vector += of.statuses[pending, task, used]
            vector += values
        return np.frombuffer(vector, np.float32)
