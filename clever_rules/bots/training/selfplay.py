# cython: language_level=3
"""Plays one training game inside the machine, and records the positions that each player chose.

Wherever a function takes `random`, calling that gives a number from 0 to below 1.
"""

from math import log
from typing import Any

from ...engine.bits import has_bit
from ...engine.door import (
    Entry,
    LegalMove,
    Machine,
    State,
    active_seat,
    apply_roll,
    copy_position,
    drawable,
    due_dice,
    freeze,
    is_waiting,
    load_state,
    play_move,
    round_of,
    select_seat,
    total,
)
from ...engine.machine.codes import CHOICE, DICE_CHOICE, DRAW, NOT_A_DIE, OVER, ROLL_BASE
from ..reroll_search import estimate_due_roll, estimate_moves
from ..rollouts import greedy_merit
from ..search import NO_ESTIMATE, Effort, Node, Search, leaf_for_machine, start_search, update_estimates
from ..steering import move_bias
from ..whole_entries import EntryWalk, best_total_once_whole, has_open_entry

NO_AREA = -1

# How a player chooses moves. The last two are the careless ways.
BY_NETWORK = 0
GREEDILY = 1
AT_RANDOM = 2

_NOISE_FACTOR_ON_CHOICES = 6  # of dice and of gifts: only trying them shows what they are worth
_BIAS_BEYOND_LIMIT = -100  # on an entry in an area that may not be filled further, in the network's units


class Trainee:
    """A player in a training game: how they explore, and the positions that they chose."""

    chooses: int  # a careless player records no positions

    # Exploring. Amounts are in the network's units.
    noise: float  # on the worth of each move
    steered_area: int  # the area that is limited or favored, or NO_AREA
    entries_left: int  # that they may make there
    preference: float  # what each of those seems to be worth on top

    # For each position that they chose
    rows: list[bytes]  # its inputs
    totals: list[int]
    corrections: list[float]  # what the way there gave up to explore, less the luck that is known

    # Since the latest of these positions
    latest_key: int
    best_estimate: float  # the total that best play could expect on leaving it, or NO_ESTIMATE until that is known

    def __init__(self, chooses: int, noise: float) -> None:
        self.chooses = chooses
        self.noise = noise
        self.steered_area = NO_AREA
        self.entries_left = 0
        self.preference = 0.0
        self.rows = []
        self.totals = []
        self.corrections = []
        self.latest_key = 0
        self.best_estimate = NO_ESTIMATE


def careless_start(opening: State, chooses: int, random: Any) -> State:
    """A position before any roll of a game in which all choose `GREEDILY`, or all `AT_RANDOM`."""
    machine = Machine(opening.program, opening.players)
    trial = Machine(opening.program, opening.players)
    load_state(machine, opening)
    chosen = opening
    rolls = 0
    while machine.step.op != OVER:
        if due_dice(machine) != 0:
            rolls += 1
            if random() * rolls < 1:  # so that in the end each roll had the same chance
                chosen = freeze(machine, None)
            _roll(machine, random)
        else:
            seat = _first_waiting_seat(machine)
            play_move(machine, seat, _careless_move(machine, trial, seat, chooses, random))
    return chosen


def _careless_move(machine: Machine, trial: Machine, seat: int, chooses: int, random: Any) -> LegalMove:
    """A greedy or a random move. `trial` is a spare machine."""
    moves = machine.legal_moves[seat]
    index = _random_index(len(moves), random)
    if chooses == GREEDILY:
        return _greediest_move(machine, trial, seat, index)
    return moves[index]


def _greediest_move(machine: Machine, trial: Machine, seat: int, first_index: int) -> LegalMove:
    """The move that scores most at once. Among equals it is the first from `first_index` on, going round."""
    moves = machine.legal_moves[seat]
    best_move = moves[first_index]
    best_merit = 0
    for offset in range(len(moves)):
        move = moves[(first_index + offset) % len(moves)]
        copy_position(trial, machine)
        play_move(trial, seat, move)
        select_seat(trial, seat)
        points = total(trial)
        if has_open_entry(trial, seat):
            points = best_total_once_whole(EntryWalk(seat), trial, freeze(machine, None), move)
        merit = greedy_merit(move, points)
        if offset == 0 or merit > best_merit:
            best_move = move
            best_merit = merit
    return best_move


def play_training_game(search: Search, start: State, trainees: list[Trainee], effort: Effort, random: Any) -> None:
    """Play from a position to the end, with a trainee in each seat."""
    machine = Machine(start.program, start.players)
    load_state(machine, start)
    # No move leads to the first position, but a review needs its estimate.
    _record_for_all_seats(search, machine, trainees)
    while machine.step.op != OVER:
        if due_dice(machine) != 0:
            active = active_seat(machine)
            if trainees[active].best_estimate == NO_ESTIMATE:  # an estimate from before the roll leaves out its luck
                copy_position(search.machine, machine)
                trainees[active].best_estimate = estimate_due_roll(search, active)
            _roll(machine, random)
        else:
            seat = _first_waiting_seat(machine)
            moves = machine.legal_moves[seat]
            move = moves[0]
            if trainees[seat].chooses != BY_NETWORK:
                move = _careless_move(machine, search.machine, seat, trainees[seat].chooses, random)
            elif len(moves) > 1:
                move = _choose_move(search, freeze(machine, None), seat, trainees[seat], effort, random)
            play_move(machine, seat, move)
    _record_for_all_seats(search, machine, trainees)


def _record_for_all_seats(search: Search, machine: Machine, trainees: list[Trainee]) -> None:
    """Record the machine's position as each seat sees it."""
    for seat in range(machine.players):
        if trainees[seat].chooses == BY_NETWORK:
            start_search(search, seat)
            copy_position(search.machine, machine)
            leaf = leaf_for_machine(search)
            update_estimates(search)
            _record_position(search, trainees[seat], leaf)


def _first_waiting_seat(machine: Machine) -> int:
    for seat in range(machine.players):
        if is_waiting(machine, seat):
            return seat
    raise LookupError("no seat owes a decision")


def _random_index(count: int, random: Any) -> int:
    index: int = int(random() * count)
    return index


def _roll(machine: Machine, random: Any) -> None:
    """Roll the dice that are due, or draw the lot."""
    roll: list[int] = []
    if machine.step.op == DRAW:
        faces = drawable(machine)
        roll.append((NOT_A_DIE + machine.step.index) * ROLL_BASE + faces[_random_index(len(faces), random)])
    is_dealt = machine.step.deals >= 0  # then the order in which the dice fall matters
    for die in range(machine.program.dice):
        if has_bit(due_dice(machine), die):
            faces = machine.program.sources[die].faces
            position = _random_index(len(roll) + 1, random) if is_dealt else len(roll)
            roll.insert(position, die * ROLL_BASE + faces[_random_index(len(faces), random)])
    apply_roll(machine, roll)


def _choose_move(search: Search, state: State, seat: int, trainee: Trainee, effort: Effort, random: Any) -> LegalMove:
    """The move that seems best with the trainee's biases. The position that it leads to is recorded."""
    moves = state.legal_moves[seat]
    nodes = estimate_moves(search, state, seat, effort)
    best_estimate: float = NO_ESTIMATE
    best_with_bias: float = NO_ESTIMATE
    chosen = 0
    for index in range(len(moves)):
        estimate = nodes[index].estimate
        if search.pulls:
            estimate += move_bias(search.pulls, moves[index], round_of(state))
        best_estimate = max(best_estimate, estimate)
        with_bias = estimate + _bias(trainee, moves[index], random) * search.unit
        if with_bias > best_with_bias:
            best_with_bias = with_bias
            chosen = index

    if search.pulls:  # the network is to learn what the strategy scores, so no better move is allowed for
        best_estimate = nodes[chosen].estimate
    if _enters_area(moves[chosen], trainee.steered_area):
        trainee.entries_left -= 1
    if trainee.best_estimate == NO_ESTIMATE:
        trainee.best_estimate = best_estimate
    leaf = nodes[chosen].best_child
    if leaf is not None and not leaf.is_over:
        _record_position(search, trainee, leaf)
    return moves[chosen]


def _bias(trainee: Trainee, move: LegalMove, random: Any) -> float:
    """What a move seems to be worth on top of its estimate, in the network's units."""
    bias = 0.0
    if _enters_area(move, trainee.steered_area):
        bias = trainee.preference if trainee.entries_left > 0 else float(_BIAS_BEYOND_LIMIT)
    if trainee.noise != 0:
        gumbel: float = -log(1e-12 - log(1 - random()))  # with this noise, the best move is a draw from the softmax
        is_choice = move.kind == CHOICE or move.kind == DICE_CHOICE
        bias += trainee.noise * gumbel * (_NOISE_FACTOR_ON_CHOICES if is_choice else 1)
    return bias


def _enters_area(move: LegalMove, area: int) -> bool:
    if area < 0 or not isinstance(move, Entry):
        return False
    entry: Entry = move
    return entry.target.area.index == area


def _record_position(search: Search, trainee: Trainee, leaf: Node) -> None:
    # A pick that the search tried as a part of the move before leads to the same leaf again.
    if leaf.key != trainee.latest_key or leaf.is_over:
        trainee.rows.append(search.inference.rows[leaf.row].tobytes())
        trainee.totals.append(leaf.total)
        if trainee.best_estimate == NO_ESTIMATE:
            trainee.corrections.append(0.0)
        else:
            trainee.corrections.append(trainee.best_estimate - leaf.estimate)
    trainee.latest_key = leaf.key
    trainee.best_estimate = NO_ESTIMATE
