# cython: language_level=3
"""Plays one training game inside the machine, and notes the positions that each player chose."""

from dataclasses import dataclass
from math import log
from typing import Any

from ...engine.door import (
    Entry,
    Machine,
    Option,
    State,
    copy_position,
    count_bits,
    drawable,
    freeze,
    land,
    load,
    play,
    sit,
    total,
)
from ...engine.machine.codes import ACTIVE, CHOICE, DICE_CHOICE, DRAW, DUE, NOT_A_DIE, OVER, ROLL_BASE, WAITING
from ..rolls import expect, judge
from ..search import WORST, Effort, Node, Search, back_up, begin, leaf_of

_GLANCE = Effort(0, 0, 0, 0, True)
_CURIOSITY = 6  # times the noise, on choices of dice and gifts: only trying them shows what they are worth
_BARRED = -100  # what an entry beyond a limit seems to be worth, in the network's units


@dataclass(slots=True, eq=False)
class Seat:
    """A player in training, and their trail. It may be steered from or to an `area`.

    `corrections` has, for each position, what the way there gave up to explore, less the luck that is known.
    """

    rows: list[Any]
    totals: list[int]
    corrections: list[float]
    area: int = -1
    limit: int = 0  # how many more entries it may make there
    lure: float = 0  # what each seems to be worth on top, in the network's units
    noise: float = 0
    outlook: float = WORST  # the total that best play could expect when the latest position was left
    key: int = 0  # of that position


def careless_start(first: State, is_greedy: bool, random: Any) -> State:
    """A position from any time of a game in which all play at random, or for the most points at once."""
    m, trial = Machine(first.program, first.players), Machine(first.program, first.players)
    load(m, first)
    chosen, rolls = first, 0
    while m.step.op != OVER:
        if m.slots[DUE]:
            rolls += 1
            if random() * rolls < 1:
                chosen = freeze(m, None)
            _roll(m, random)
            continue
        seat = _next_seat(m)
        options = m.options[seat]
        index: int = int(random() * len(options))
        play(m, seat, _greediest(m, trial, seat, index) if is_greedy else options[index])
    return chosen


def _greediest(m: Machine, trial: Machine, seat: int, first: int) -> Option:
    options = m.options[seat]
    chosen, most = options[first], WORST
    for offset in range(len(options)):
        option = options[(first + offset) % len(options)]
        copy_position(trial, m)
        play(trial, seat, option)
        sit(trial, seat)
        merit: float = total(trial) + (0.5 if isinstance(option, Entry) else 0.0)
        if merit > most:
            chosen, most = option, merit
    return chosen


def play_out(s: Search, first: State, seats: list[Seat], random: Any) -> None:
    """Play from a position to the end. `random()` gives numbers from 0 to below 1."""
    m = Machine(first.program, first.players)
    load(m, first)
    while m.step.op != OVER:
        if m.slots[DUE]:
            active: int = m.slots[ACTIVE]
            if seats[active].outlook == WORST:
                copy_position(s.m, m)
                seats[active].outlook = expect(s, active)
            _roll(m, random)
        else:
            seat = _next_seat(m)
            options = m.options[seat]
            play(m, seat, options[_choose(s, freeze(m, None), seat, seats[seat], random) if len(options) > 1 else 0])
    for seat in range(m.players):
        begin(s, seat)
        copy_position(s.m, m)
        leaf = leaf_of(s)
        back_up(s)
        _note(s, seats[seat], leaf)


def _next_seat(m: Machine) -> int:
    waiting: int = m.slots[WAITING]
    return count_bits((waiting & -waiting) - 1)


def _roll(m: Machine, random: Any) -> None:
    roll: list[int] = []
    if m.step.op == DRAW:
        faces = drawable(m)
        roll.append((NOT_A_DIE + m.step.index) * ROLL_BASE + faces[int(random() * len(faces))])
    for die in range(m.program.dice):
        if m.slots[DUE] >> die & 1:
            faces = m.program.sources[die].faces
            place: int = int(random() * (len(roll) + 1)) if m.step.deals >= 0 else len(roll)
            roll.insert(place, die * ROLL_BASE + faces[int(random() * len(faces))])
    land(m, roll)


def _choose(s: Search, state: State, seat: int, player: Seat, random: Any) -> int:
    moves, options = judge(s, state, seat, _GLANCE), state.options[seat]
    best: float = WORST
    chosen, highest = 0, best
    for index in range(len(moves)):
        estimate = moves[index].estimate
        best, bias = max(best, estimate), 0.0
        if _enters(options[index], player.area):
            bias = player.lure if player.limit > 0 else _BARRED
        if player.noise:
            chance: float = log(1e-12 - log(1 - random()))
            kind = options[index].kind
            bias -= player.noise * chance * (_CURIOSITY if kind in (CHOICE, DICE_CHOICE) else 1)
        if estimate + bias * s.unit > highest:
            chosen, highest = index, estimate + bias * s.unit
    player.limit -= _enters(options[chosen], player.area)
    if player.outlook == WORST:
        player.outlook = best
    leaf = moves[chosen].best
    if leaf is not None and not leaf.is_over:
        _note(s, player, leaf)
    return chosen


def _enters(option: Option, area: int) -> bool:
    if area < 0 or not isinstance(option, Entry):
        return False
    entry: Entry = option
    return entry.target.area.index == area


def _note(s: Search, player: Seat, leaf: Node) -> None:
    if leaf.key != player.key or leaf.is_over:  # a pick that was looked through leads to the same position again
        player.rows.append(s.layers.rows[leaf.row].tobytes())
        player.totals.append(leaf.total)
        player.corrections.append(0.0 if player.outlook == WORST else player.outlook - leaf.estimate)
    player.outlook, player.key = WORST, leaf.key
