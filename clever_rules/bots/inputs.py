"""What a trained bot sees of a position, derived from the ruleset alone.

Bot files hold the inputs by name. So a name's meaning and scale can never change; a new meaning needs a new name.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from struct import Struct
from typing import Any

from ..engine.bits import AreaBits, CounterBits, RowBits
from ..engine.choices import Gift
from ..engine.memo import Budget, Memo
from ..engine.state import PLATTER, POOL, State
from ..engine.tables import Tables, tables_of
from ..language.model import rewards_of
from ..language.ruleset import Ruleset

AREA_PREFIX = "area "
_STEPS = 16  # the most flags that stand for one count
_HELD_STEPS = 5
_MEMO_SLOTS = 300_000
_STAGES = ("round start", "rolling", "returning", "own extra dice", "passive pick", "passive extra dice", "waiting")

Test = tuple[int, int]
"""A mask, and how many of its bits the sheet must have."""


@lru_cache(maxsize=8)
def inputs_of(ruleset: Ruleset) -> "Inputs":
    return Inputs(tables_of(ruleset))


class Inputs:
    """Turns a position into a row of bytes: `small` signed bytes, and then the total and its parts as 32-bit floats.

    The row is joined from pieces that are looked up by the bits which they depend on. `names` has a name for each small
    input, to be multiplied by its entry in `scales`, and then for each input that the network derives from the scores.
    """

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.names: list[str] = []
        self.scales: list[float] = []
        self._budget = Budget(_MEMO_SLOTS)
        self._pieces: list[tuple[int, Memo[int, bytes]]] = []
        for name, area in tables.bits.areas.items():
            self._add_tests(_mark_tests(name, area))
            self._add_last_numbers(name, area)
            self._add_waiting_numbers(name, area)
        self._add_tests(_won_tests(tables.bits.rows))
        for name, counter in tables.bits.counters.items():
            self._add_count(name, counter)
        self._pending = self._pending_memo()
        self._turns = self._turn_memo()
        self._stages = self._stage_memo()
        self._dice = self._dice_flags()
        self._no_dice = bytes(len(self._dice[POOL][0][0]) * len(tables.dice))
        self.small = len(self.names)

        blank = tables.scoring.score(tables.bits.blank)
        self.areas = len(blank.areas)
        self._scores = Struct(f"={1 + self.areas + len(blank.extras)}f")
        self.width = self.small + self._scores.size
        self.names += [f"points of {name}" for name in (*blank.areas, *blank.extras)]
        self.names += [f"lead of {name} over the lowest area" for name in blank.areas]
        self.names.append("lowest area")

    def row(self, state: State, player: int) -> bytes:
        """A position as a player sees it, who owes a decision or waits for dice."""
        sheet, pending, task, used, _ = state.seats[player]
        phase, due, faces = state.phase, state.due, state.faces
        pieces = [memo.known.get(sheet & mask) or memo[sheet & mask] for mask, memo in self._pieces]
        pieces.append(self._pending[pending])
        pieces.append(self._turns[len(state.seats), player, state.round, state.active, phase])
        is_own = state.active == player
        rolls = self.tables.rolls - state.roll + bool(due) if is_own and phase in ("active", "return") else 0
        pieces.append(self._stages[phase, task, is_own, rolls, len(state.pool)])
        if phase == "round_start" or (due and not rolls):
            pieces.append(self._no_dice)
        else:
            flags = self._dice
            pieces += [
                flags[POOL][0][0] if rolls and place == POOL else flags[place][faces[die]][used >> die & 1]
                for die, place in enumerate(state.places)
            ]
        score = self.tables.scoring.score(sheet)
        pieces.append(self._scores.pack(score.total, *score.areas.values(), *score.extras.values()))
        return b"".join(pieces)

    def _name(self, names: Iterable[str], scale: float = 1) -> None:
        self.names += names
        self.scales += [scale] * (len(self.names) - len(self.scales))

    def _memo(self, names: Iterable[str], make: Callable[[Any], bytes], scale: float = 1) -> Memo[Any, bytes]:
        self._name(names, scale)
        return Memo(self._budget, make)

    # The sheet

    def _add_tests(self, named: dict[str, Test]) -> None:
        tests, whole = list(named.values()), 0
        for mask, _ in tests:
            whole |= mask
        shift = max((whole & -whole).bit_length() - 1, 0)
        tests = [(mask >> shift, least) for mask, least in tests]  # short masks are quicker

        def flags(sheet: int) -> bytes:
            sheet >>= shift
            return bytes([(sheet & mask).bit_count() >= least for mask, least in tests])

        self._pieces.append((whole, self._memo(named, flags)))

    def _add_count(self, name: str, counter: CounterBits) -> None:
        steps = range(1, 7)
        names = [f"bonus {name}: won {step}+" for step in steps]
        self._pieces.append((counter.mask, self._memo(names, lambda sheet: _at_least(counter.count(sheet), steps))))

    def _add_last_numbers(self, name: str, area: AreaBits) -> None:
        """The last number on each track whose rules read it."""
        table = self.tables.areas[name]
        steps = table.free_numbers()[:_STEPS]
        for way in table.ways:
            if way.reads_previous and way.track:
                names = [f"{AREA_PREFIX}{name}: last number of {way.name} {step}+" for step in steps]
                flags = partial(_last_number, area, way.track[::-1], steps)
                self._pieces.append((area.numbers(way.track), self._memo(names, flags)))

    def _add_waiting_numbers(self, name: str, area: AreaBits) -> None:
        """The numbers that may score later, when the pair, row or column that they stand in is complete."""
        definition = self.tables.definition
        parts: dict[int, int] = {}
        for key, term in definition.rules.areas[name].score.items():
            points = self.tables.formulas.optional("areas", name, "score", key, "points")
            reads_numbers = points and any(word.endswith(("total", "written")) for word in points.words)
            if area.has_numbers and reads_numbers and term.condition is not None and term.each != "cell":
                parts |= {cell: area.marks(cells) for cells in area.grid.parts(term) for cell in cells}
        if parts:
            names = [f"{AREA_PREFIX}{name}: waiting number in {area.grid.label(cell)}" for cell in parts]
            flags = partial(_waiting_numbers, area, list(parts.items()))
            self._pieces.append((area.numbers(parts) | area.marks(parts), self._memo(names, flags, 1 / 6)))

    def _pending_memo(self) -> Memo[tuple[Gift, ...], bytes]:
        rules = self.tables.rules
        bonuses = {name: bonus for name, bonus in rules.bonuses.items() if bonus.scores is None}
        numbered = [name for name, bonus in bonuses.items() if bonus.number == "same"]
        has_dice = any(effect.may_enter for area in rules.areas.values() for effect in area.effects.values())
        dice = list(rules.dice) if has_dice else []
        names = [f"pending {name}" for name in (*bonuses, *dice)]
        names += [f"pending {name} as {face}" for name in numbered + dice for face in range(1, rules.faces + 1)]
        index = {name: place for place, name in enumerate(names)}

        def counts(pending: tuple[Gift, ...]) -> bytes:
            found = [0] * len(names)
            for gift in pending:
                for name in (f"pending {gift.name}", f"pending {gift.name} as {gift.number}"):
                    if name in index:
                        found[index[name]] += 1
            return _signed(found)

        return self._memo(names, counts)

    # The table

    def _turn_memo(self) -> Memo[tuple[int, int, int, int, str], bytes]:
        """What is still to come after the turn in hand."""
        rounds, gifts = self.tables.rounds, self.tables.round_gifts
        own_steps = range(1, min(max(rounds), _STEPS) + 1)
        passive_steps = range(1, min(max(count * max(others, 1) for others, count in enumerate(rounds)), _STEPS) + 1)
        gift_rounds = [number for number, given in enumerate(gifts, 1) if given and number > 1]
        names = [f"own turns left {step}+" for step in own_steps]
        names += [f"passive turns left {step}+" for step in passive_steps]
        names += [f"bonus of round {number} to come" for number in gift_rounds]

        def flags(key: tuple[int, int, int, int, str]) -> bytes:
            players, player, now, active, phase = key
            last = rounds[players - 1]
            turns = range(0 if phase == "round_start" else active + 1, players)
            own = last - now + (player in turns)
            if players == 1:
                passive = last - now + (phase != "passive")
            else:
                is_ahead = phase == "active" and active != player
                passive = (last - now) * (players - 1) + len(turns) - (player in turns) + is_ahead
            to_come = [now < number <= last for number in gift_rounds]
            return _at_least(own, own_steps) + _at_least(passive, passive_steps) + bytes([*to_come, players > 1])

        return self._memo([*names, "has opponents"], flags)

    def _stage_memo(self) -> Memo[tuple[str, str | None, bool, int, int], bytes]:
        """Where the turn in hand stands."""
        rolls, pools = range(1, self.tables.rolls + 1), range(1, len(self.tables.dice) + 1)
        names = [f"stage {stage}" for stage in _STAGES]
        names += [f"{left}+ rolls left with {size}+ dice" for left in rolls for size in (0, *pools)]

        def flags(key: tuple[str, str | None, bool, int, int]) -> bytes:
            phase, task, is_own, rolls_left, pool = key
            now = {
                "round_start": "round start",
                "active": "rolling" if is_own else "waiting",
                "return": "returning",
                "extra": "own extra dice",
                "passive": "passive extra dice" if task == "extra_die" else "passive pick",
            }.get(phase)
            left = [rolls_left >= left and pool >= size for left in rolls for size in (0, *pools)]
            return bytes([stage == now for stage in _STAGES] + left)

        return self._memo(names, flags)

    def _dice_flags(self) -> dict[int, list[list[bytes]]]:
        """A die's flags by its place, its face and whether it was used. A die about to be rolled has face 0."""
        steps = range(1, self.tables.faces + 1)

        def flags(place: int, face: int, is_used: bool) -> bytes:
            shown = [face == step and not is_used for step in steps]
            return bytes([face == 0, place == PLATTER, is_used, *shown])

        kinds = ["to roll", "on the platter", "used", *(f"shows {step}" for step in steps)]
        self._name(f"die {name} {kind}" for name in self.tables.dice for kind in kinds)
        return {
            place: [[flags(place, face, False), flags(place, face, True)] for face in (0, *steps)]
            for place in (PLATTER, POOL, *range(1, self.tables.rolls + 1))
        }


def _mark_tests(name: str, area: AreaBits) -> dict[str, Test]:
    """A flag for each cell or region, and flags for how far each reward and each part of the score has come."""
    grid, tests = area.grid, dict[Test, str]()

    def add(cells: Sequence[int], counts: str, steps: Iterable[int]) -> None:
        what = "crossed" if counts == "crosses" and area.has_circles else "marked"
        labels = " ".join(map(grid.label, sorted(cells)))
        for step in steps:
            if step > 1 or len(cells) == step:
                tests.setdefault(
                    (area.counted(cells, counts), step), f"{AREA_PREFIX}{name}: {step}+ {what} of {labels}"
                )

    for cell in grid.regions:
        add([cell], "marks", [1])
        add([cell], "crosses", [1])
    for key, reward in rewards_of(grid.area).items():
        cells = grid.select(key)
        if len(cells) > 1:
            needed = reward.at or len(cells)
            add(cells, reward.counts, [needed - 1, needed])
    for term in grid.area.score.values():
        for cells in grid.parts(term):
            if term.by_count is not None:
                add(cells, term.counts, range(2, min(len(cells), _STEPS) + 1))
            elif term.condition is not None:
                add(cells, "marks", [len(cells)] if grid.area.regions else [2, len(cells)])
    return {label: test for test, label in tests.items()}


def _won_tests(rows: dict[str, RowBits]) -> dict[str, Test]:
    tests: dict[str, Test] = {}
    for name, row in rows.items():
        tests |= {f"action {name}: won {n}+": (row.won, n) for n in range(1, min(row.size, _STEPS) + 1)}
        tests |= {f"action {name}: holds {n}+": (row.held, n) for n in range(1, min(row.size, _HELD_STEPS) + 1)}
        for printed in sorted({space for space in row.spaces if space is not None}):
            held = sum(row.held_bit(place) for place, space in enumerate(row.spaces) if space == printed)
            tests[f"action {name}: holds a {printed}"] = (held, 1)
    return tests


def _last_number(area: AreaBits, backwards: Sequence[int], steps: Sequence[int], sheet: int) -> bytes:
    for cell in backwards:
        if (number := area.written(sheet, cell)) is not None:
            return _at_least(number, steps)
    return bytes(len(steps))


def _waiting_numbers(area: AreaBits, parts: list[tuple[int, int]], sheet: int) -> bytes:
    return _signed([area.written(sheet, cell) or 0 if 0 < sheet & part < part else 0 for cell, part in parts])


def _at_least(number: int, steps: Iterable[int]) -> bytes:
    return bytes([number >= step for step in steps])


def _signed(numbers: list[int]) -> bytes:
    try:
        return array("b", numbers).tobytes()
    except OverflowError:
        return array("b", [max(-127, min(number, 127)) for number in numbers]).tobytes()
