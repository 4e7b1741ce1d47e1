"""Follows a game step by step. A move changes few bits of a sheet, so only those are read and scored again."""

from array import array

import numpy as np
from numpy.typing import NDArray

from ..engine.state import Seat, State
from .observations import Observations

_FLOAT = np.dtype(np.float32)


class SeatWatch:
    """One seat's features and its total, as of the last `update`."""

    __slots__ = ("_of", "_points", "_sheet", "seat", "status", "total", "values")

    def __init__(self, observations: Observations) -> None:
        self._of, self._sheet = observations, observations.blank
        self._points = [*observations.blank_score.areas.values()]
        self.seat: Seat | None = None
        self.total, self.status = observations.blank_score.total, b""
        self.values = array("f", observations.blank_values)

    def update(self, seat: Seat) -> None:
        of, sheet, status = self._of, seat[0], seat[1:4]
        self.seat, self.status = seat, of.statuses.known.get(status) or of.statuses[status]
        if sheet is self._sheet:
            return
        values, points = self.values, self._points
        changed, self._sheet = sheet ^ self._sheet, sheet
        fields, areas = of.touched.known.get(changed) or of.touched[changed]
        for index, read, mask in fields:
            values[index] = read(sheet & mask)
        for index, parts in areas:
            gained = 0
            for part in parts:
                gained += part[sheet & part.mask]
            points[index] = gained
        self.total = sum(points)
        if sheet & of.scoring.counted_mask or of.scoring.extras:
            self.total += sum(of.scoring.outside(sheet, points).values())


class Watcher:
    """The observations of one game."""

    def __init__(self, observations: Observations) -> None:
        self._of = observations
        self.seats = [SeatWatch(observations) for _ in range(observations.players)]

    def observe(self, state: State, player: int) -> NDArray[np.float32]:
        of = self._of
        clock, places = (state.round, state.phase, state.roll, state.active, player), tuple(state.places)
        pieces: list[bytes | array[float]] = [
            of.clocks.known.get(clock) or of.clocks[clock],
            of.places.known.get(places) or of.places[places],
            *map(of.face, state.faces),
        ]
        for seat in of.orders[player]:
            watch = self.seats[seat]
            if watch.seat is not state.seats[seat]:
                watch.update(state.seats[seat])
            pieces += watch.status, watch.values
        return np.frombuffer(bytearray().join(pieces), _FLOAT)
