# cython: language_level=3
"""Plays whole games on the machine: the choices of the simple bots, and the counts that a study keeps."""

from array import array
from collections.abc import Sequence

from ..engine.analysis import can_score_between_moves
from ..engine.bits import lowest_member
from ..engine.coverage import Coverage, by_name
from ..engine.door import (
    Entry,
    LegalMove,
    Longs,
    Luck,
    Machine,
    Program,
    State,
    apply_move,
    apply_roll,
    area_score,
    borrow_machine,
    copy_position,
    digest_of,
    due_dice,
    extra_score,
    first_waiting,
    freeze,
    frozen,
    hash_of_decision,
    identify_decision,
    mark_at,
    overwrite,
    play_move,
    rating_of,
    release_machine,
    roll_dice,
    round_number,
    select_seat,
    start_game,
    total,
    view,
    waiting_seats,
)
from ..engine.machine.codes import TAKE
from ..language.analysis.answer import Answer
from .whole_entries import EntryWalk, best_total_once_whole, has_open_entry

_COUNT_BYTES = 8
_RANDOM_BYTES = 7  # as many as fit in a signed 64-bit integer
_WEAK_BITS = 24  # the lowest bits of a quick hash are the least random


class RandomChooser:
    """Chooses among a seat's legal moves at random. The choice depends on the seed and the position alone."""

    seed: bytes  # in ASCII
    salt: int

    def __init__(self, seed: object) -> None:
        self.seed = str(seed).encode()
        self.salt = _random_number(self.seed)

    def choose(self, state: State, seat: int) -> LegalMove:
        machine = borrow_machine(state)
        move = _random_move(self, machine, seat)
        release_machine(machine)
        return move


def _random_move(chooser: RandomChooser, machine: Machine, seat: int) -> LegalMove:
    moves = machine.legal_moves[seat]
    if len(moves) == 1:
        return moves[0]
    number = hash_of_decision(machine, seat, chooser.salt) >> _WEAK_BITS
    return moves[number % len(moves)]


def _random_number(text: bytes) -> int:
    digest: bytes = digest_of(text)
    number = 0
    for index in range(_RANDOM_BYTES):
        number = number * 256 + digest[index]
    return number


class GreedyChooser(RandomChooser):
    """Chooses what scores most at once. Among equals it prefers an entry, and then chooses at random."""

    def choose(self, state: State, seat: int) -> LegalMove:
        moves = state.legal_moves[seat]
        if len(moves) == 1:
            return moves[0]
        totals = totals_after_moves(state, seat)
        best_moves: list[LegalMove] = []
        best_merit = 0
        for index in range(len(moves)):
            merit = greedy_merit(moves[index], totals[index])
            if not best_moves or merit > best_merit:
                best_moves = [moves[index]]
                best_merit = merit
            elif merit == best_merit:
                best_moves.append(moves[index])
        if len(best_moves) == 1:
            return best_moves[0]
        machine = borrow_machine(state)
        decision = identify_decision(machine, seat)
        release_machine(machine)
        number = _random_number(b"%b %d" % (self.seed, decision))
        return best_moves[number % len(best_moves)]


def greedy_merit(move: LegalMove, total_after: int) -> int:
    """A number that orders moves by the total after them, and puts an entry above another move with the same total."""
    if isinstance(move, Entry) or move.kind == TAKE:
        return 2 * total_after + 1
    return 2 * total_after


def totals_after_moves(state: State, seat: int) -> list[int]:
    """A seat's total after each of its legal moves. One that leaves an entry open counts as the best way to end it."""
    before = borrow_machine(state)
    after = borrow_machine(state)
    select_seat(before, seat)
    total(before)  # the areas that a move leaves alone are then not scored again
    later_steps_score: bool = can_score_between_moves(state.program) is not Answer.NO
    totals: list[int] = []
    walk: EntryWalk | None = None
    for move in state.legal_moves[seat]:
        copy_position(after, before)
        if later_steps_score:
            play_move(after, seat, move)
        else:
            apply_move(after, seat, move)  # it runs no further steps, and so is quicker
        if has_open_entry(after, seat):
            if walk is None:
                walk = EntryWalk(seat)
            totals.append(best_total_once_whole(walk, after, state, move))
        else:
            select_seat(after, seat)
            totals.append(total(after))
    release_machine(after)
    release_machine(before)
    return totals


class Counts(Coverage):
    """Counts what each seat won, lost and spent in a game, and its moves, beside what the rules did in all games."""

    rows: list[Sequence[int]]  # by seat: its points, the counts, and at last a 1 or 0 for each cell
    numbers: Longs  # the rows of the game that is under way, one after another
    data: bytearray  # that holds those
    zeros: bytes
    row_length: int
    columns: dict[object, int]  # where a row has each count, by a key such as ("won", NAME)
    won_columns: dict[str, int]
    spent_columns: dict[str, int]
    first_cell_column: int
    cells: tuple[int, ...]  # where a seat's marks have those
    rounds: int  # that the game lasted
    end: str | None  # the rule that ended the game, if any
    unused: Machine  # all of its slots and marks are still 0

    def __init__(
        self, program: Program, players: int, columns: dict[object, int], width: int, cells: tuple[int, ...]
    ) -> None:
        Coverage.__init__(self, program, players, False)
        self.rows = []
        self.row_length = width + len(cells)
        self.data = bytearray(_COUNT_BYTES * self.row_length * players)
        self.numbers = view(self.data, "q")
        self.zeros = frozen(self.data)
        self.columns = columns
        self.won_columns = by_name(columns, "won")
        self.spent_columns = by_name(columns, "spent")
        self.first_cell_column = width
        self.cells = cells
        self.rounds = 0
        self.end = None
        self.unused = Machine(program, players)

    def add(self, seat: int, key: object, times: int) -> None:
        _add_to_row(self, seat, self.columns[key], times)

    def won(self, seat: int, name: str, cause: str, area: str | None, by: str | None, times: int) -> None:
        Coverage.won(self, seat, name, cause, area, by, times)
        _add_to_row(self, seat, self.won_columns[name], times)

    def lost(self, seat: int, name: str, reason: str, cause: str | None, area: str | None, by: str | None) -> None:
        Coverage.lost(self, seat, name, reason, cause, area, by)
        self.add(seat, ("lost", name), 1)
        self.add(seat, ("lost", name, reason), 1)

    def spent(self, seat: int, action: str) -> None:
        Coverage.spent(self, seat, action)
        _add_to_row(self, seat, self.spent_columns[action], 1)

    def noted(self, kind: str, seat: int, name: str | None, number: int) -> None:
        Coverage.noted(self, kind, seat, name, number)
        if kind == "over":
            self.end = name


def _add_to_row(counts: Counts, seat: int, column: int, amount: int) -> None:
    counts.numbers[seat * counts.row_length + column] += amount


def play_out(machine: Machine, luck: Luck, choosers: list[RandomChooser], counts: Counts) -> None:
    """Play a whole game on a machine, with a chooser for each seat, and leave a new row for each in the counts."""
    overwrite(counts.data, counts.zeros)
    counts.end = None
    copy_position(machine, counts.unused)
    counts.begin_game(machine)
    start_game(machine)
    if _are_all_random(choosers):
        _play_without_states(machine, luck, choosers, counts)
    else:
        _play_with_states(machine, luck, choosers, counts)
    counts.end_game()
    counts.rounds = round_number(machine)
    for seat in range(machine.players):
        _finish_row(machine, seat, counts)
    numbers = array("q", frozen(counts.data))  # unlike a list, it gives the garbage collector nothing to look through
    counts.rows = []
    for seat in range(machine.players):
        counts.rows.append(numbers[seat * counts.row_length : (seat + 1) * counts.row_length])


def _are_all_random(choosers: list[RandomChooser]) -> bool:
    for chooser in choosers:
        if type(chooser) is not RandomChooser:
            return False
    return True


def _play_without_states(machine: Machine, luck: Luck, choosers: list[RandomChooser], counts: Counts) -> None:
    moves_column: int = counts.columns["moves",]
    while due_dice(machine) != 0 or waiting_seats(machine) != 0:
        if due_dice(machine) != 0:
            roll = roll_dice(luck, machine)
            apply_roll(machine, roll)
        else:
            seat = lowest_member(waiting_seats(machine))
            move = _random_move(choosers[seat], machine, seat)
            _add_to_row(counts, seat, moves_column, 1)
            play_move(machine, seat, move)


def _play_with_states(machine: Machine, luck: Luck, choosers: list[RandomChooser], counts: Counts) -> None:
    """The states that the choosers see have their history."""
    state = freeze(machine, None)
    while not state.is_over:
        seat = first_waiting(state)
        move: LegalMove | None = None
        if not state.due:
            move = choosers[seat].choose(state, seat)
            counts.add(seat, ("moves",), 1)
            play_move(machine, seat, move)
        roll: list[int] | None = None
        if due_dice(machine) != 0:
            roll = roll_dice(luck, machine)
            apply_roll(machine, roll)
        state = freeze(machine, state)
        state.seat = seat
        state.played = move
        state.roll = roll


def _finish_row(machine: Machine, seat: int, counts: Counts) -> None:
    """Complete the counts of a seat with its points, its rating and its cells."""
    select_seat(machine, seat)
    points = 0
    column = 1
    for area in machine.program.areas:
        part = area_score(machine, area)
        _add_to_row(counts, seat, column, part)
        points += part
        column += 1
    for extra in machine.program.extras:
        part = extra_score(machine, extra)
        _add_to_row(counts, seat, column, part)
        points += part
        column += 1
    _add_to_row(counts, seat, 0, points)
    rating = rating_of(machine, points)
    if rating is not None:
        counts.add(seat, ("rating", rating), 1)
    for index in range(len(counts.cells)):
        if mark_at(machine, counts.cells[index]):
            _add_to_row(counts, seat, counts.first_cell_column + index, 1)
