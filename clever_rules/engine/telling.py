"""Makes events of what the machine does. Play itself keeps no log: a step is run again when its events are read."""

from typing import Any

from .events import Event
from .machine.flow import land, play
from .machine.program import Program
from .machine.state import Entry, Log, State, borrow, release
from .names import die_name, mark_name, place_name, roll_names


class Teller(Log):
    """Keeps what it is told as `events`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.events: list[Event] = []

    def _add(self, kind: Any, **fields: Any) -> None:
        self.events.append(Event(kind=kind, **fields))

    def marked(self, seat: int, entry: Entry, mark: int) -> None:
        cells = tuple(self.program.labels[cell] for cell in entry.spot.cells)
        self._add(
            "marked", player=seat, name=entry.move.source, area=entry.move.area, cells=cells, mark=mark_name(mark)
        )

    def won(self, seat: int, name: str, cause: str, area: str | None, by: str | None, times: int) -> None:
        self._add("won", player=seat, name=name, cause=cause, area=area, by=by, number=times if times > 1 else None)

    def lost(self, seat: int, name: str, reason: str, cause: str | None, area: str | None, by: str | None) -> None:
        self._add("lost", player=seat, name=name, reason=reason, cause=cause, area=area, by=by)

    def spent(self, seat: int, action: str) -> None:
        self._add("spent", player=seat, name=action)

    def moved(self, die: int, place: int) -> None:
        self._add(
            "moved", name=die_name(self.program, die), place=place_name(place), number=place if place > 0 else None
        )

    def rolled(self, roll: list[int]) -> None:
        self._add("rolled", roll=roll_names(self.program, roll))

    def noted(self, kind: str, seat: int, name: str | None, number: int) -> None:
        named = {"area" if kind == "closed" else "name": name}
        self._add(kind, player=None if seat < 0 else seat, number=number or None, **named)


def retold(first: State, last: State) -> tuple[Event, ...]:
    """The events between a state and a later one."""
    later = []
    while last is not first and last.before:
        later.append(last)
        last = last.before
    m = borrow(first)
    m.log = teller = Teller(first.program)
    for state in reversed(later):
        if state.option:
            play(m, state.seat, state.option)
        if state.roll:
            land(m, state.roll)
    m.log = None
    release(m)
    return tuple(teller.events)
