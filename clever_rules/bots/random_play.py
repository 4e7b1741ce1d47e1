# cython: language_level=3
"""Plays random games on a machine, with dice and choices from a quick generator of its own."""

from ..engine.bits import first_bits, has_bit, lowest_member
from ..engine.door import (
    Machine,
    State,
    apply_roll,
    borrow_machine,
    digest_of,
    drawable,
    due_dice,
    load_state,
    play_move,
    release_machine,
    roomy_list,
    select_seat,
    total,
    waiting_seats,
)
from ..engine.machine.codes import DRAW, NONE, NOT_A_DIE, ROLL_BASE

_WORD_BITS = 32
_WORD_BYTES = 4


class RandomNumbers:
    """Chris Doty-Humphrey's generator SFC32. No step of it passes 64 bits, so both engines get the same numbers."""

    a: int
    b: int
    c: int
    counter: int

    def __init__(self) -> None:
        self.a = self.b = self.c = self.counter = 0


def _start(numbers: RandomNumbers, digest: bytes, first_word: int) -> None:
    """Seed a generator with three words of a digest."""
    numbers.a = _word_of(digest, first_word)
    numbers.b = _word_of(digest, first_word + 1)
    numbers.c = _word_of(digest, first_word + 2)
    numbers.counter = 1


def _word_of(digest: bytes, index: int) -> int:
    word = 0
    for place in range(index * _WORD_BYTES, (index + 1) * _WORD_BYTES):
        word = word * 256 + digest[place]
    return word


def _below(numbers: RandomNumbers, limit: int) -> int:
    """The next random number from 0 up to, but not including, a limit."""
    one_word = first_bits(_WORD_BITS)
    word = (numbers.a + numbers.b + numbers.counter) & one_word
    rotated = numbers.c << 21 | numbers.c >> 11
    numbers.counter += 1
    numbers.a = numbers.b ^ numbers.b >> 9
    numbers.b = numbers.c * 9 & one_word
    numbers.c = (rotated + word) & one_word
    return word * limit >> _WORD_BITS


def random_totals(state: State, seed: bytes, start: int, stop: int) -> list[tuple[int, ...]]:
    """The totals by seat at the end of the games with some indexes. Each game hangs on the seed and its index alone."""
    machine = borrow_machine(state)
    dice = RandomNumbers()
    choices = RandomNumbers()
    results: list[tuple[int, ...]] = []
    for index in range(start, stop):
        digest: bytes = digest_of(b"playout %b %d" % (seed, index))
        _start(dice, digest, 0)
        _start(choices, digest, 3)
        load_state(machine, state)
        _play_to_the_end(machine, dice, choices)
        results.append(_totals(machine))
    release_machine(machine)
    return results


def _play_to_the_end(machine: Machine, dice: RandomNumbers, choices: RandomNumbers) -> None:
    while due_dice(machine) != 0 or waiting_seats(machine) != 0:
        if due_dice(machine) != 0:
            roll = _random_roll(machine, dice)
            apply_roll(machine, roll)
        else:
            seat = lowest_member(waiting_seats(machine))
            moves = machine.legal_moves[seat]
            chosen = _below(choices, len(moves))
            play_move(machine, seat, moves[chosen])


def _random_roll(machine: Machine, numbers: RandomNumbers) -> list[int]:
    """Each die uses up a number, so that games which differ in the dice that they keep still meet the same luck."""
    if machine.step.op == DRAW:
        lots = drawable(machine)
        lot = lots[_below(numbers, len(lots))]
        return [(NOT_A_DIE + machine.step.index) * ROLL_BASE + lot]
    roll: list[int] = roomy_list(machine.program.dice)
    due = due_dice(machine)
    for die in range(machine.program.dice):
        side = _below(numbers, len(machine.program.sources[die].faces))
        if has_bit(due, die):
            roll.append(die * ROLL_BASE + machine.program.sources[die].faces[side])
    if machine.step.deals != NONE:
        _shuffle(roll, numbers)
    return roll


def _shuffle(roll: list[int], numbers: RandomNumbers) -> None:
    for place in range(1, len(roll)):
        other = _below(numbers, place + 1)
        item = roll[place]
        roll[place] = roll[other]
        roll[other] = item


def _totals(machine: Machine) -> tuple[int, ...]:
    totals: list[int] = []
    for seat in range(machine.players):
        select_seat(machine, seat)
        totals.append(total(machine))
    return tuple(totals)
