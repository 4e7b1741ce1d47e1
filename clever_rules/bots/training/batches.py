"""A batch of training games, which is what a worker is given, and how those games explore."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.analysis import others_matter
from ...engine.door import Program, opening, program_of
from ...language.ruleset import Ruleset, definition_of
from ..features.inputs import inputs_of
from ..network import Array, Network
from ..search import NO_DEEPENING, PLAYING, Search
from ..strategies.aims import Strategy, pulls_of
from .selfplay import AT_RANDOM, BY_NETWORK, GREEDILY, NO_AREA, Trainee, careless_start, play_training_game

_SHARE_WITH_OTHER_PLAYER_COUNT = 1 / 8  # of the games
_SHARE_WITH_OTHER_PLAYER_COUNT_IF_OTHERS_MATTER = 1 / 3  # then each size of table is a game of its own
_SHARE_WITH_CARELESS_OPPONENTS = 1 / 5  # of the games with several players, where the other sheets matter
_SHARE_BEFORE_CARELESSNESS_SHOWS = 0.3  # of such a game's positions
_SHARE_OF_GREEDY = 0.5  # among careless players; the others play at random
_SHARE_WITH_CARELESS_START = 0.12  # these start from a position of random or greedy play
_SHARE_STEERED_PER_AREA = 0.18  # of the sheets, at full exploration
_MOST_STEERED = 0.9  # the share for all areas together
_HIGHEST_LIMIT = 0.7  # the largest share of its cells that a limited area may fill
_HIGHEST_PREFERENCE = 0.25  # the most that an entry in a favored area seems to be worth on top, in the network's units
_NOISE = 0.02  # on the worth of each move, in the network's units
_LEAST_NOISE = 1e-5  # it breaks ties


class Batch(NamedTuple):
    """Some games to play. `exploration` falls from 1 to 0 in the course of a run.

    With `looks_ahead`, the players search as far as a finished bot does, which is slower. A share of the games
    follows a `strategy`, and the others show what it costs to stray from it.
    """

    ruleset: Ruleset
    network: Network
    players: int
    games: int
    exploration: float
    seed: tuple[int, ...]
    looks_ahead: bool = False
    strategy: Strategy = ()
    share_following: float = 0


class Trajectory(NamedTuple):
    """The inputs of the first position, of those that one player chose, and of the last. `gains` lie between the rows.

    A gain is the points that were scored, in the network's units. Where that is known, it is corrected to the points
    of best play with average luck.
    """

    rows: NDArray[np.int16]
    gains: Array


class BatchResult(NamedTuple):
    """`totals` are those of the sheets that show progress: with the wanted number of players, and no exploring.

    `typical_games` are those of the `trajectories` that were played as a table of finished bots would play.
    """

    trajectories: list[Trajectory]
    typical_games: list[Trajectory]
    totals: list[int]
    positions_searched: int


def play_batch(batch: Batch) -> BatchResult:
    """Play a batch's games. The result depends on nothing but the batch."""
    inputs = inputs_of(batch.ruleset, batch.network.unit)
    random = Random(repr(batch.seed))
    searches: dict[int, Search] = {}  # by the number of players
    effort = PLAYING if batch.looks_ahead else NO_DEEPENING
    trajectories = []
    typical_games = []
    totals = []
    for _ in range(batch.games):
        players = _draw_player_count(batch.players, inputs.program, random)
        if players not in searches:
            searches[players] = Search(inputs, batch.network, players)
        search = searches[players]
        if batch.strategy:
            is_following = random.random() < batch.share_following
            search.pulls = pulls_of(inputs.program, batch.strategy) if is_following else ()
            search.reroll_plans = {}

        start = opening(inputs.program, players)
        has_careless_start = random.random() < _SHARE_WITH_CARELESS_START
        if has_careless_start:
            start = careless_start(start, _draw_careless_way(random), random.random)
        has_careless_opponents = (
            players > 1 and search.others_matter and random.random() < _SHARE_WITH_CARELESS_OPPONENTS
        )
        trainees = _draw_table(batch, players, has_careless_opponents, random)
        play_training_game(search, start, trainees, effort, random.random)

        for trainee in trainees:
            if trainee.chooses != BY_NETWORK:
                continue
            trajectory = _trajectory_of(trainee, len(inputs.names), batch.network.unit)
            trajectories.append(_without_its_start(trajectory) if has_careless_opponents else trajectory)
            if has_careless_start or has_careless_opponents or trainee.steered_area != NO_AREA or search.pulls:
                continue
            if batch.looks_ahead:
                typical_games.append(trajectory)
            if players == batch.players:
                totals.append(trainee.totals[-1])
    positions_searched = sum(search.reached_earlier for search in searches.values())
    if batch.looks_ahead and totals:
        totals = _totals_without_looking_ahead(searches[batch.players], batch, len(totals), random)
    return BatchResult(trajectories, typical_games, totals, positions_searched)


def _totals_without_looking_ahead(search: Search, batch: Batch, sheets: int, random: Random) -> list[int]:
    """Play some more sheets, for the curve alone. The points that looking ahead adds would seem to be progress."""
    start = opening(program_of(batch.ruleset), batch.players)
    search.pulls = ()
    totals: list[int] = []
    while len(totals) < sheets:
        trainees = [_unsteered_trainee(batch) for _ in range(batch.players)]
        play_training_game(search, start, trainees, NO_DEEPENING, random.random)
        totals += [trainee.totals[-1] for trainee in trainees]
    return totals


def _draw_player_count(wanted: int, program: Program, random: Random) -> int:
    """Mostly the wanted number of players, and now and then another, so that the bot can play with any."""
    others = [count for count in range(1, len(program.rounds) + 1) if count != wanted]
    share = _SHARE_WITH_OTHER_PLAYER_COUNT
    if others_matter(program):
        share = _SHARE_WITH_OTHER_PLAYER_COUNT_IF_OTHERS_MATTER
    if not others or random.random() >= share:
        return wanted
    [count] = random.choices(others, weights=[1 / count for count in others])  # as many sheets for each size of table
    return count


def _draw_careless_way(random: Random) -> int:
    return GREEDILY if random.random() < _SHARE_OF_GREEDY else AT_RANDOM


def _draw_table(batch: Batch, players: int, has_careless_opponents: bool, random: Random) -> list[Trainee]:
    """A player for each seat. With careless opponents, only one of them learns."""
    if not has_careless_opponents:
        return [_draw_trainee(batch, random) for _ in range(players)]
    chooses = _draw_careless_way(random)
    table = [Trainee(chooses, noise=0.0) for _ in range(players)]
    table[random.randrange(players)] = _draw_trainee(batch, random)
    return table


def _draw_trainee(batch: Batch, random: Random) -> Trainee:
    """Some players may fill only part of one area, and some favor one, so that the bot meets more than one plan."""
    grids = list(definition_of(batch.ruleset).grids.values())
    share_steered = min(_SHARE_STEERED_PER_AREA * len(grids), _MOST_STEERED) * batch.exploration
    if random.random() >= share_steered:
        return _unsteered_trainee(batch)

    trainee = Trainee(BY_NETWORK, noise=_NOISE)
    trainee.steered_area = random.randrange(len(grids))
    grid = grids[trainee.steered_area]
    is_limited = random.random() < 0.5
    if is_limited:
        trainee.entries_left = int(random.random() * _HIGHEST_LIMIT * len(grid.regions))
    else:
        trainee.entries_left = 2 * len(grid.cells)  # no limit: a cell may be circled and then crossed
        trainee.preference = random.random() * _HIGHEST_PREFERENCE
    return trainee


def _unsteered_trainee(batch: Batch) -> Trainee:
    return Trainee(BY_NETWORK, noise=_NOISE * batch.exploration + _LEAST_NOISE)


def _trajectory_of(trainee: Trainee, input_count: int, unit: float) -> Trajectory:
    padded_rows = np.frombuffer(b"".join(trainee.rows), np.int16).reshape(len(trainee.rows), -1)
    gains = (np.diff(trainee.totals) + trainee.corrections[1:]) / unit
    return Trajectory(padded_rows[:, :input_count], gains.astype(np.float32))


def _without_its_start(trajectory: Trajectory) -> Trajectory:
    """At first careless opponents look like any others, so those positions would lower the estimates at every table."""
    first = int(_SHARE_BEFORE_CARELESSNESS_SHOWS * len(trajectory.gains))
    return Trajectory(trajectory.rows[first:], trajectory.gains[first:])
