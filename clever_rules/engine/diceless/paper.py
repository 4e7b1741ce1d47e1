"""Checks a finished sheet by making its entries again, and works out what they won."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...errors import IllegalMove
from ..events import Event
from ..machine import codes
from ..machine.program import Area, Program
from ..machine.sheet import put_mark
from ..machine.state import State, freeze
from ..moves import entry_move
from .sheet import SOURCE, Attempt, changed, diceless_of, entering, working

_ORDERS = 8  # how many orders are tried before an entry that fits in none is called wrong


class Written(NamedTuple):
    """A mark in a cell, or in the first cell of a region. Cells are numbered as in the program."""

    area: Area
    cell: int
    mark: int


Prizes = dict[object, list[Counter[str]]]
"""For each reward, and for the effects of each entry: what it may have given."""


class Replay(NamedTuple):
    faults: dict[Written, IllegalMove]
    prizes: Prizes


def replay(program: Program, marks: Sequence[Written]) -> Replay:
    """A sheet does not say in which order it was filled. Entries that did not fit go first in the next try."""
    order = sorted((step for written in marks for step in _steps_to(written)), key=_along_tracks)
    best = tried = _in_order(program, order)
    for _ in range(_ORDERS):
        earlier = sorted(order, key=lambda written: written not in tried.faults)
        if not best.faults or earlier == order:
            break
        order, tried = earlier, _in_order(program, earlier)
        best = min(best, tried, key=lambda found: len(found.faults))
    for written in marks if not best.faults else ():
        area = written.area
        conditions = [reward.condition for way in area.ways for spot in way.spots for reward in spot.rewards]
        if area.effects or area.rewards_if or any(conditions) or not all(way.wins_rewards for way in area.ways):
            state = marked(program, [other for other in order if other != written])  # as if it came last
            _note(best.prizes, state, written, _attempts(state, written))
    return best


def marked(program: Program, marks: Sequence[Written], state: State | None = None) -> State:
    """A sheet with more marks, which are not judged and win nothing."""
    m = working(state or diceless_of(program).blank())
    for area, cell, mark in sorted(marks, key=lambda written: written.mark):
        grid = program.definition.grids[area.name]
        put_mark(m, area, tuple(area.first_cell + part for part in grid.regions[cell - area.first_cell]), mark)
    return freeze(m, None)


def _steps_to(written: Written) -> Iterator[Written]:
    """A cross that only goes over a circle stands for both."""
    ways = [way for way in written.area.ways if any(spot.cell == written.cell for spot in way.spots)]
    overs = {way.over for way in ways if way.write is None and way.mark == written.mark}
    if overs == {codes.CIRCLE} and any(way.over == codes.EMPTY for way in ways):
        yield written._replace(mark=codes.CIRCLE)
    yield written


def _along_tracks(written: Written) -> tuple[int, int, int, int]:
    spots = (spot for way in written.area.ways if way.track for spot in way.spots if spot.cell == written.cell)
    return written.area.index, min((spot.order for spot in spots), default=0), written.cell, written.mark


def _in_order(program: Program, order: Sequence[Written]) -> Replay:
    """Always makes the first entry that fits. Where none does, one is at fault, and goes on the sheet all the same."""
    state, left, found = diceless_of(program).blank(), list(order), Replay({}, {})
    while left:
        for written in left:
            if attempts := _attempts(state, written):
                state = _note(found.prizes, state, written, attempts)
                break
        else:
            reasons = {written: _refusal(state, written) for written in left}
            written = min(left, key=lambda written: reasons[written].code in ("out_of_order", "cell_closed"))
            found.faults[written], state = reasons[written], marked(program, [written], state)
        left.remove(written)
    return found


def _attempts(state: State, written: Written) -> list[Attempt]:
    attempts = diceless_of(state.program).attempts(state, written.area, written.cell, by_bonus=True)
    return [attempt for attempt in attempts if attempt.mark == written.mark]


def _refusal(state: State, written: Written) -> IllegalMove:
    move = entry_move(SOURCE, None, written.area.name, state.program.labels[written.cell], None, ())
    return diceless_of(state.program).refusal(state, written.area, move, written.mark)


def _note(prizes: Prizes, state: State, written: Written, attempts: Sequence[Attempt]) -> State:
    """Notes what each of the attempts would give. Returns the sheet with just the mark."""
    for attempt in attempts:
        given: dict[object, Counter[str]] = {written: Counter()}
        for event in _own(changed(state, entering(attempt))[1]):
            gifts = given.setdefault(written if event.cause == "effect" else (event.area, event.by), Counter())
            gifts[event.name or ""] += event.reason != "forfeited"
        for key, gifts in given.items():
            prizes.setdefault(key, []).append(gifts)
    return marked(state.program, [written], state)


def _own(events: Sequence[Event]) -> Iterator[Event]:
    return (event for event in events if event.cause in ("reward", "effect"))
