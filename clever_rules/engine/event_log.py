"""Makes events of what the machine does. Play itself keeps no log: a step is run again when its events are read."""

from typing import Any

from .events import Event
from .machine.codes import NONE
from .machine.moves import apply_roll, play_move
from .machine.records import Program
from .machine.state import Entry, Log, State, borrow_machine, release_machine
from .names import die_name, mark_name, place_name, roll_names, shown_face


class EventLog(Log):
    """Keeps what it is told as `events`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.events: list[Event] = []

    def _add(self, kind: Any, **fields: Any) -> None:
        self.events.append(Event(kind=kind, **fields))

    def marked(self, seat: int, entry: Entry, mark: int) -> None:
        move = entry.move
        cells = tuple(self.program.labels[cell] for cell in entry.spot.cells)
        self._add("marked", player=seat, name=move.source, area=move.area, cells=cells, mark=mark_name(mark))

    def won(self, seat: int, name: str, cause: str, area: str | None, by: str | None, times: int) -> None:
        self._add("won", player=seat, name=name, cause=cause, area=area, by=by, number=times if times > 1 else None)

    def lost(self, seat: int, name: str, reason: str, cause: str | None, area: str | None, by: str | None) -> None:
        self._add("lost", player=seat, name=name, reason=reason, cause=cause, area=area, by=by)

    def spent(self, seat: int, action: str) -> None:
        self._add("spent", player=seat, name=action)

    def moved(self, die: int, place: int) -> None:
        die_field = place if place > 0 else None
        self._add("moved", name=die_name(self.program, die), place=place_name(place), number=die_field)

    def rolled(self, roll: list[int]) -> None:
        self._add("rolled", roll=roll_names(self.program, roll))

    def noted(self, kind: str, seat: int, name: str | None, number: int) -> None:
        player = None if seat == NONE else seat
        if kind == "closed":
            self._add(kind, player=player, number=number or None, area=name)
        elif kind == "turned":
            face = shown_face(self.program, 0, number)
            is_named = isinstance(face, str)
            self._add(kind, name=name, number=None if is_named else face, mark=face if is_named else None)
        else:
            self._add(kind, player=player, number=number or None, name=name)


def replay_events(first: State, last: State) -> tuple[Event, ...]:
    """The events between a state and a later one."""
    newest_first = []
    state = last
    while state is not first and state.before:
        newest_first.append(state)
        state = state.before
    log = EventLog(first.program)
    machine = borrow_machine(first)
    machine.log = log
    for state in reversed(newest_first):
        if state.played:
            play_move(machine, state.seat, state.played)
        if state.roll:
            apply_roll(machine, state.roll)
    machine.log = None
    release_machine(machine)
    return tuple(log.events)
