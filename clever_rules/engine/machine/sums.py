# cython: language_level=3
"""The numbers that a sum of dice can make, and its entries."""

from ...language.limits import WRITTEN
from .codes import FACES, NOT_A_DIE, PICK, UNKNOWN
from .entries import aim, approach, failing_guard, hold_other, list_choices
from .expressions import evaluate, spend_fuel
from .program import Source
from .state import Entry, Machine, Option, dice_of, fault


def sum_dice(m: Machine, source: Source) -> int:
    """The dice that are always part of a sum, or -1 if one that it names is gone."""
    dice = 0 if source.dice is None else dice_of(m, source.dice)
    if source.dice is not None and source.dice.named & ~dice:
        return -1
    for die in range(m.program.dice):
        if not m.slots[FACES + die]:
            dice &= ~(1 << die)
    return dice


def _hold_with(m: Machine, source: Source, added: int, numbers: list[int]) -> None:
    """Take a sum in hand, with the die that it adds if it has a choice, and note the numbers that it then makes."""
    dice = sum_dice(m, source)
    if source.plus_one_of:
        is_there: bool = source.plus_one_of >> added & 1 == 1 and m.slots[FACES + added] > 0
        dice = dice | 1 << added if is_there and not dice >> added & 1 else -1
    hold_other(m, source.index, PICK, max(dice, 0))
    if dice > 0:
        _add_numbers(m, source, numbers, 0)


def hold_sum(m: Machine, source: Source, wanted: int) -> tuple[int, ...]:
    """Take a sum in hand, with dice that make the `wanted` number. Returns all that it can make, in rising order."""
    hand = -1
    numbers: list[int] = []
    for added in range(m.program.dice):
        if (source.plus_one_of or 1) >> added & 1:
            _hold_with(m, source, added, numbers)
            if hand < 0 and wanted != UNKNOWN and wanted in numbers:
                hand = m.hand
    m.hand = m.hand if hand < 0 else hand
    numbers.sort()
    return tuple(numbers)


def hold_sum_for(m: Machine, entry: Entry) -> None:
    """Take a sum in hand for a legal entry, with the first dice that make it."""
    source = m.program.sources[entry.source]
    for added in range(m.program.dice if source.is_read_whole else 0):
        numbers: list[int] = []
        _hold_with(m, source, added, numbers)
        if entry.number in numbers and approach(m, entry.target):
            aim(m, entry.target.area, entry.number)
            if failing_guard(m, entry.way, entry.spot, entry.way.guards) is None:
                return
    hold_sum(m, source, entry.number)


def _add_numbers(m: Machine, source: Source, numbers: list[int], start: int) -> None:
    """The numbers of the sum in hand, with each star from the die `start` on as every face in turn."""
    for die in range(start, m.program.dice):
        face: int = m.slots[FACES + die]
        if m.hand >> die & 1 and face == m.program.sources[die].wild:
            for other in range(1, m.program.sources[die].highest + 1):
                spend_fuel(m, 100)
                m.slots[FACES + die] = other
                _add_numbers(m, source, numbers, die + 1)
            m.slots[FACES + die] = face
            return
    if source.number is not None:
        number = evaluate(m, source.number)
        if abs(number) > WRITTEN:
            message = f"in play, this is {number}, but an entry's number lies from -{WRITTEN} to {WRITTEN}"
            raise fault(m, source.number.path, message, 0)
        if number not in numbers:
            numbers.append(number)


def list_sum(m: Machine, found: list[Option], source: Source) -> None:
    if source.is_read_whole:
        _list_by_dice(m, found, source)
        return
    numbers = hold_sum(m, source, UNKNOWN)
    for target in source.targets:
        if numbers and approach(m, target):
            list_choices(m, found, target, numbers)


def _list_by_dice(m: Machine, found: list[Option], source: Source) -> None:
    """Where rules read the dice of a sum, each die that it can add is tried. Of equal moves, the first stands."""
    moves = set()
    for target in source.targets:
        for added in range(m.program.dice):
            numbers: list[int] = []
            options: list[Option] = []
            _hold_with(m, source, added, numbers)
            if numbers and approach(m, target):
                list_choices(m, options, target, tuple(sorted(numbers)))
            for option in options:
                if option.move not in moves:
                    moves.add(option.move)
                    found.append(option)


def sum_bit(m: Machine, source: int) -> int:
    """A sum's bit of USED and TAKEN in this step, or 0 if the step does not offer it."""
    for index in range(len(m.step.sums)):
        if m.step.sums[index].index == source:
            return 1 << NOT_A_DIE + index
    return 0
