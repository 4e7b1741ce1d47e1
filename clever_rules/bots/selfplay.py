"""Plays a batch of training games in step with each other, so that one pass of the network serves them all."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..engine.game import Game, lowered
from ..engine.state import State, choices_of
from ..language.ruleset import Ruleset
from .inputs import Inputs, inputs_of
from .network import Floats, Network, Reader, Rows, one_thread
from .outcomes import outcomes

_FIRST_SEED = 1 << 128  # far beyond the seeds that people use, so that no bot is measured on dice that it trained on
_OTHER_COUNTS = 1 / 20  # the share of games with another number of players
_STEERED = 0.5  # the share of sheets that are steered from or to an area, at full exploration
_LIMIT = 0.7  # the most of its cells that a limited area may fill
_LURE = 0.25  # the most that an entry in a favored area seems to be worth on top, in the network's units
_NOISE = 0.03  # on each move's worth, in the network's units, at full exploration
_BARRED = -100  # what an entry beyond a limit seems to be worth, in the network's units


class Batch(NamedTuple):
    """Some games to play. `exploration` falls from 1 to 0 in the course of a run."""

    ruleset: Ruleset
    network: Network
    players: int
    games: int
    exploration: float
    seed: tuple[int, ...]


class Trail(NamedTuple):
    """The positions that one player chose, with the points that each choice gave up to explore, and the final total."""

    rows: Rows
    regrets: Floats
    total: int


class Played(NamedTuple):
    """`totals` are those of the sheets that show progress: with the wanted number of players, and not steered."""

    trails: list[Trail]
    totals: list[int]


@dataclass(slots=True)
class _Seat:
    area: int = 0  # the marks of the area that it is steered from or to, if any
    limit: int = 0  # how many of them it may make
    lure: float = 0
    rows: list[bytes] = field(default_factory=list)
    regrets: list[float] = field(default_factory=list)

    def biases(self, state: State, player: int) -> list[float]:
        """What its steering adds to the worth of each legal move."""
        sheet = state.seats[player][0]
        free, room = self.area & ~sheet, max(self.limit - (self.area & sheet).bit_count(), 0)
        return [
            _BARRED if (choice.put & free).bit_count() > room else self.lure * bool(choice.put & self.area)
            for choice in choices_of(state, player)
        ]


def play_batch(batch: Batch) -> Played:
    inputs, random = inputs_of(batch.ruleset), np.random.default_rng(batch.seed)
    reader, counts = Reader(inputs), len(inputs.tables.rounds)
    tables: list[tuple[Game, list[_Seat]]] = []
    for _ in range(batch.games):
        others = [count for count in range(1, counts + 1) if count != batch.players]
        players = int(random.choice(others)) if others and random.random() < _OTHER_COUNTS else batch.players
        game = Game(batch.ruleset, players, seed=_FIRST_SEED + int(random.integers(1 << 62)))
        tables.append((game, [_seat(inputs, random, batch.exploration) for _ in range(players)]))
    playing = tables
    with one_thread():
        while playing := [table for table in playing if _reach_choice(table[0])]:
            _step(playing, reader, batch, random)
    played = Played([], [])
    for game, seats in tables:
        for player, seat in enumerate(seats):
            total = game.score(player).total
            if seat.rows:
                played.trails.append(Trail(reader.stack(seat.rows), np.array(seat.regrets, np.float32), total))
            if game.players == batch.players and not seat.area:
                played.totals.append(total)
    return played


def _seat(inputs: Inputs, random: np.random.Generator, exploration: float) -> _Seat:
    """Some sheets may fill only part of one area, and some favor one, so that the bot meets more than one plan."""
    if random.random() >= _STEERED * exploration:
        return _Seat()
    areas = list(inputs.tables.bits.areas.values())
    marks = areas[random.integers(len(areas))].by_player
    if random.random() < 0.5:
        return _Seat(marks, int(random.random() * _LIMIT * marks.bit_count()))
    return _Seat(marks, marks.bit_count(), random.random() * _LURE)


def _reach_choice(game: Game) -> bool:
    """Make the forced moves. Returns whether the game goes on."""
    while len(moves := game.legal_moves()) == 1:
        game.play(moves[0])
    return bool(moves)


def _step(playing: list[tuple[Game, list[_Seat]]], reader: Reader, batch: Batch, random: np.random.Generator) -> None:
    """Make one move in each game."""
    rows: list[bytes] = []
    goes_on: list[bool] = []
    biases: list[float] = []
    ends, row = [], reader.inputs.row
    for game, seats in playing:
        tables, state = lowered(game)
        player = state.waiting[0]
        reached = outcomes(tables, state, player)
        rows += [row(after, player) for after in reached]
        goes_on += [after.phase != "over" for after in reached]
        biases += seats[player].biases(state, player) if seats[player].area else [0] * len(reached)
        ends.append(len(rows))
    estimates = reader.estimates(batch.network, reader.stack(rows), goes_on)
    noise = random.gumbel(size=len(rows)) * (_NOISE * batch.exploration + 1e-5)  # at the least, it breaks ties
    appeal = estimates + (noise + biases) * batch.network.unit
    expected, liked = estimates.tolist(), appeal.tolist()
    for (game, seats), start, end in zip(playing, [0, *ends], ends, strict=False):
        chosen = liked.index(max(liked[start:end]), start)
        seat = seats[game.waiting_for[0]]
        seat.rows.append(rows[chosen])
        seat.regrets.append(max(expected[start:end]) - expected[chosen])
        game.play(game.legal_moves()[chosen - start])
