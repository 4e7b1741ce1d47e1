"""What can be done to one sheet that is kept without dice. Every guard and reward is the machine's."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from ...errors import IllegalMove, RulesetError
from ...language.sentences.english import runs
from ...language.steps import ROUND_START
from ...language.vocabulary import ON_PLAYERS
from ..events import Event
from ..machine import codes
from ..machine.entries import failing_guard, is_open
from ..machine.expressions import evaluate
from ..machine.flow import lay_table, settle
from ..machine.options import ask
from ..machine.program import Area, Guard, Program, Spot, Target, Way
from ..machine.sheet import enter, give, mark_of
from ..machine.state import Entry, Machine, State, freeze, go_to, load
from ..moves import Move, entry_move
from ..names import mark_name
from ..refusals.entries import approached, refuse_entry
from ..telling import Teller
from .situations import TABLE, Finder, Situation, hold, set_table

SOURCE = "mark"
"""What makes an entry, in place of a die."""

_UNSEEN = ("players", "seat", *ON_PLAYERS, "entries", "passes", "entries_this_turn", "passes_this_turn")
_UNSEEN_TOO = ("has", "won", "unspent")  # a paper sheet does not say when they changed

Change = tuple[State, tuple[Event, ...]]


class Attempt(NamedTuple):
    """An entry that the guards allow in some situation."""

    situation: Situation
    way: Way
    spot: Spot
    mark: int


class Diceless:
    """The entries of a program's areas, for any sheet. Threads may share it."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._situations = cache(lambda area: Finder(program, area).situations())
        self._guards = {way: tuple(filter(_can_judge, way.guards)) for area in program.areas for way in area.ways}
        self._round_start = next(step for step in program.steps if step.name == ROUND_START)
        effects = [effect for area in program.areas for effect in area.effects if effect.for_each_die]
        self._by_other_dice = {program.gifts[effect.gift].source for effect in effects if effect.gift >= 0}
        self._by_other_dice |= set(range(program.dice))
        self._passes_numbers = any(source.takes_number for source in program.sources[program.dice :])

    def blank(self) -> State:
        """A new sheet, before the first round's bonus."""
        m = Machine(self.program, 1)
        lay_table(m)
        go_to(m, self._round_start.index)
        return freeze(m, None)

    def round_bonus(self, m: Machine) -> None:
        """Give the bonus of the round that the machine is in."""
        for gift in self._round_start.by_round[m.slots[codes.ROUND_NUMBER] - 1]:
            give(m, self.program.gifts[gift], 0, "round", None, None)

    def attempts(self, state: State, area: Area, cell: int | None = None, *, by_bonus: bool = False) -> list[Attempt]:
        """The entries that an area or one cell can take, one for each that could turn out differently.

        Those of bonuses come only `by_bonus`, unless it takes the sight of other dice to win such a bonus.
        """
        m = working(state)
        spots = [(way, spot) for way in area.ways for spot in way.spots if cell in (None, spot.cell)]
        spots = [(way, spot) for way, spot in spots if is_open(m, way, spot)]
        found: dict[object, Attempt] = {}
        for situation in self._situations(area) if spots else ():
            if by_bonus or situation.kind != codes.BONUS or situation.source in self._by_other_dice:
                with suppress(RulesetError):  # a fault of the ruleset makes no entry
                    for attempt in self._fitting(m, situation, spots):
                        found.setdefault((attempt[1:], self._verdicts(m, area, attempt.spot)), attempt)
        return list(found.values())

    def refusal(self, state: State, area: Area, move: Move, mark: int | None) -> IllegalMove:
        """Why no situation lets a move's cell take a mark. None stands for any."""
        m, target = working(state), Target(area)
        ways: list[tuple[Way, Spot | None]]
        ways = [(way, spot) for way in area.ways for spot in way.spots if spot.label == move.cell]
        reasons: list[tuple[int, IllegalMove]] = []
        for way, spot in ways or [(area.ways[0], None)]:
            meant = entry_move(SOURCE, None, area.name, str(move.cell), spot.option if spot else None, ())
            rank = -2
            try:
                approached(m, target)
                refuse_entry(m, target, meant, (), is_die=True)
                if (
                    spot
                    and is_open(m, way, spot)
                    and (furthest := max(self._failing(m, way, spot, mark), default=None))
                ):
                    rank, situation = furthest[0], self._situations(area)[furthest[1]]
                    hold(m, situation)
                    refuse_entry(m, target, meant, (situation.counts_as,), is_die=True)
                reasons.append((-1, self._other_marks(state, area, move, mark)))
            except IllegalMove as error:
                reasons.append((rank, error))
        _, best = max(reasons, key=lambda reason: reason[0])
        return IllegalMove(best.code, str(best), best.rule, str(move))

    def _fitting(self, m: Machine, situation: Situation, spots: Sequence[tuple[Way, Spot]]) -> Iterator[Attempt]:
        for way, spot in spots if hold(m, situation) else ():
            if failing_guard(m, way, spot, self._guards[way]) is None:
                yield Attempt(situation, way, spot, _mark(m, situation, way, spot))

    def _verdicts(self, m: Machine, area: Area, spot: Spot) -> tuple[int, ...]:
        """All that decides what the entry in hand wins."""
        conditions = [effect.condition for effect in area.effects] + [reward.condition for reward in spot.rewards]
        conditions += [area.rewards_if] * bool(spot.rewards)
        number = m.number if self._passes_numbers and (area.effects or spot.rewards) else 0
        return (number, *(evaluate(m, condition) for condition in conditions if condition))

    def _failing(self, m: Machine, way: Way, spot: Spot, mark: int | None) -> Iterator[tuple[int, int]]:
        """Of each situation that would make the mark, how many guards it passes, and its own place."""
        for index, situation in enumerate(self._situations(self.program.areas[way.area])):
            with suppress(RulesetError):
                guard = failing_guard(m, way, spot, self._guards[way]) if hold(m, situation) else None
                if guard and mark in (None, _mark(m, situation, way, spot)):
                    yield way.guards.index(guard), index

    def _other_marks(self, state: State, area: Area, move: Move, mark: int | None) -> IllegalMove:
        cell = self.program.labels.index(str(move.cell), area.first_cell)
        marks = [mark_name(code) for code in sorted({a.mark for a in self.attempts(state, area, cell, by_bonus=True)})]
        where, numbers = f"{area.name} {move.cell}", [mark for mark in marks if isinstance(mark, int)]
        if mark is None or not marks:
            return IllegalMove("cell_closed", f"{where} takes no entry{' but that of a bonus' * bool(marks)} now")
        fitting = [f"a {name}" for name in marks if name not in numbers] + [runs(numbers, "or")] * bool(numbers)
        given = mark_name(mark) if mark > codes.CROSS else f"a {mark_name(mark)}"
        return IllegalMove("wrong_number", f"{where} cannot hold {given}; it takes {' or '.join(fitting)}")


@lru_cache(maxsize=16)
def diceless_of(program: Program) -> Diceless:
    return Diceless(program)


def working(state: State) -> Machine:
    m = Machine(state.program, 1)
    load(m, state)
    m.held = None
    return m


def changed(state: State, deed: Callable[[Machine], object]) -> Change:
    """A sheet after something was done to it, with the entries that it now owes, and the events."""
    m = working(state)
    m.log = teller = Teller(state.program)
    deed(m)
    settle(m)
    ask(m)
    return freeze(m, None), tuple(event for event in teller.events if event.kind != "moved")


def entering(attempt: Attempt) -> Callable[[Machine], None]:
    """The deed that makes an entry, and leaves the table as it was."""

    def deed(m: Machine) -> None:
        situation, way, spot, _ = attempt
        table = bytes(m.data[:TABLE])
        hold(m, situation)
        m.way, m.spot, m.cell = way, spot, spot.cell
        enter(m, _entry(m, situation, way, spot))
        set_table(m, table)

    return deed


def _entry(m: Machine, situation: Situation, way: Way, spot: Spot) -> Entry:
    """As a bonus it spends nothing, and moves no die."""
    move = entry_move(SOURCE, None, situation.target.area.name, spot.label, None, ())
    die = 1 << situation.source if situation.source < m.program.dice else 0
    return Entry(codes.BONUS, move, situation.source, 0, -1, die, -1, situation.target, way, spot, -1, 0)


def _mark(m: Machine, situation: Situation, way: Way, spot: Spot) -> int:
    return way.mark if way.write is None else mark_of(m, _entry(m, situation, way, spot))


def _can_judge(guard: Guard) -> bool:
    return not any(read.partition(":")[0] in _UNSEEN + _UNSEEN_TOO for read in guard.reads)
