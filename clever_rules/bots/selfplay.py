"""Plays a batch of training games in step with each other, so that one pass of the network serves them all."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..engine.game import Game, lowered
from ..language.ruleset import Ruleset
from .inputs import Inputs, inputs_of
from .network import Floats, Network, Reader, Rows, one_thread
from .outcomes import outcomes

import os

_FIRST_SEED = 1 << 128  # far beyond the seeds that people use, so that no bot is measured on dice that it trained on
_OTHER_COUNTS = 1 / 20  # the share of games with another number of players
_LIMITED = float(os.environ.get("LIM", 0.6))  # the share of sheets with a limited area, at full exploration
_NOISE = float(os.environ.get("NOISE", 0.03))  # in the network's units, at full exploration
_CORRECT = int(os.environ.get("CORRECT", 1))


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
    """`totals` are those of the sheets that show progress: with the wanted number of players, and no area limited."""

    trails: list[Trail]
    totals: list[int]


@dataclass(slots=True)
class _Seat:
    limited: int = 0  # the bits of the area that is limited
    limit: int = 0  # how many of them may be set
    rows: list[bytes] = field(default_factory=list)
    regrets: list[float] = field(default_factory=list)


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
            if game.players == batch.players and not seat.limited:
                played.totals.append(total)
    return played


def _seat(inputs: Inputs, random: np.random.Generator, exploration: float) -> _Seat:
    """Now and then a sheet may fill only part of one area, so that the bot learns to do without its favorite."""
    if random.random() >= _LIMITED * exploration:
        return _Seat()
    areas = list(inputs.tables.bits.areas.values())
    area = areas[random.integers(len(areas))]
    return _Seat(area.by_player, int(random.random() * 0.7 * area.by_player.bit_count()))


def _reach_choice(game: Game) -> bool:
    """Make the forced moves. Returns whether the game goes on."""
    while len(moves := game.legal_moves()) == 1:
        game.play(moves[0])
    return bool(moves)


def _step(playing: list[tuple[Game, list[_Seat]]], reader: Reader, batch: Batch, random: np.random.Generator) -> None:
    """Make one move in each game."""
    rows: list[bytes] = []
    goes_on: list[bool] = []
    barred: list[int] = []
    ends, row = [], reader.inputs.row
    for game, seats in playing:
        tables, state = lowered(game)
        player = state.waiting[0]
        if limited := seats[player].limited:
            room = max(seats[player].limit - (state.seats[player][0] & limited).bit_count(), 0)
            fresh = limited & ~state.seats[player][0]
            choices = enumerate(state.seats[player][4].values(), len(rows))
            barred += [index for index, choice in choices if (choice.put & fresh).bit_count() > room]
        reached = outcomes(tables, state, player)
        rows += [row(after, player) for after in reached]
        goes_on += [after.phase != "over" for after in reached]
        ends.append(len(rows))
    estimates = reader.estimates(batch.network, reader.stack(rows), goes_on)
    appeal = estimates + random.gumbel(size=len(rows)) * (_NOISE * batch.exploration + 1e-5) * batch.network.unit
    appeal[barred] -= 100 * batch.network.unit
    expected, liked = estimates.tolist(), appeal.tolist()
    for (game, seats), start, end in zip(playing, [0, *ends], ends, strict=False):
        chosen = liked.index(max(liked[start:end]), start)
        seat = seats[game.waiting_for[0]]
        seat.rows.append(rows[chosen])
        seat.regrets.append((max(expected[start:end]) - expected[chosen]) * (_CORRECT or not seat.limited))
        game.play(game.legal_moves()[chosen - start])
