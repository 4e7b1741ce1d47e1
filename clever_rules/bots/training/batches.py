"""A batch of training games, which is what a worker is given, and how those games explore."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.door import opening
from ...language.ruleset import Ruleset, definition_of
from ..inputs import inputs_of
from ..network import Array, Network
from ..search import Search
from .selfplay import Seat, careless_start, play_out

_OTHER_COUNTS = 1 / 16  # the share of games with another number of players
_CARELESS = 0.12  # the share that start from a position of random or greedy play
_STEERED = 0.18  # the share of sheets that are steered from or to each area, at full exploration
_MOST_STEERED = 0.9
_LIMIT = 0.7  # the most of its cells that a limited area may fill
_LURE = 0.25  # the most that an entry in a favored area seems to be worth on top, in the network's units
_NOISE = 0.02  # on the worth of each move, in the network's units
_TIE_BREAK = 1e-5


class Batch(NamedTuple):
    """Some games to play. `exploration` falls from 1 to 0 in the course of a run."""

    ruleset: Ruleset
    network: Network
    players: int
    games: int
    exploration: float
    seed: tuple[int, ...]


class Trail(NamedTuple):
    """The positions that one player chose, and then the final one. `gains` lie between them, in the network's units.

    A gain is the points that were scored, corrected to those of best play with average luck where that is known.
    """

    rows: NDArray[np.int16]
    gains: Array


class Played(NamedTuple):
    """`totals` are those of the sheets that show progress: with the wanted number of players, and no exploring."""

    trails: list[Trail]
    totals: list[int]
    work: int = 0  # the positions that the players looked at


def play_batch(batch: Batch) -> Played:
    inputs, random = inputs_of(batch.ruleset, batch.network.unit), Random(repr(batch.seed))
    others = [count for count in range(1, len(inputs.program.rounds) + 1) if count != batch.players]
    searches: dict[int, Search] = {}
    played = Played([], [])
    for _ in range(batch.games):
        players = batch.players
        if others and random.random() < _OTHER_COUNTS:
            [players] = random.choices(others, [1 / count**2 for count in others])  # large tables take long
        if players not in searches:
            searches[players] = Search(inputs, batch.network, players)
        first, is_careless = opening(inputs.program, players), random.random() < _CARELESS
        if is_careless:
            first = careless_start(first, random.random() < 0.5, random.random)
        seats = [_seat(batch, random) for _ in range(players)]
        play_out(searches[players], first, seats, random.random)
        for seat in seats:
            if len(seat.rows) > 1:
                rows = np.frombuffer(b"".join(seat.rows), np.int16).reshape(len(seat.rows), -1)
                gains = (np.diff(seat.totals) + seat.corrections[1:]) / batch.network.unit
                played.trails.append(Trail(rows[:, : len(inputs.names)], gains.astype(np.float32)))
            if players == batch.players and seat.area < 0 and not is_careless:
                played.totals.append(seat.totals[-1])
    return played._replace(work=sum(search.work for search in searches.values()))


def _seat(batch: Batch, random: Random) -> Seat:
    """Some sheets may fill only part of one area, and some favor one, so that the bot meets more than one plan."""
    grids = list(definition_of(batch.ruleset).grids.values())
    if random.random() >= min(_STEERED * len(grids), _MOST_STEERED) * batch.exploration:
        return Seat([], [], [], noise=_NOISE * batch.exploration + _TIE_BREAK)
    area = random.randrange(len(grids))
    entries = 2 * len(grids[area].cells)  # a cell may be circled and then crossed
    if random.random() < 0.5:
        return Seat([], [], [], area, int(random.random() * _LIMIT * len(grids[area].regions)), 0, _NOISE)
    return Seat([], [], [], area, entries, random.random() * _LURE, _NOISE)
