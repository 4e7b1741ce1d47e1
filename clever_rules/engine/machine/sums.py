# cython: language_level=3
"""The numbers that a sum of dice can make, and its entries.

A sum has a choice of numbers where it adds one of several dice, or where one of its dice shows a wild face.
"""

from ...language.limits import WRITTEN
from ..bits import bit, has_bit, with_bit, without_bit, without_bits
from ..moves import Move
from .accessors import face_of, set_face
from .codes import FACES, NONE, NOT_A_DIE, PICK, UNKNOWN
from .dice import dice_of
from .entries import failing_guard, list_numbers, select_area, select_sum_or_bonus, work_out_number
from .expressions import evaluate
from .records import Source
from .state import Entry, LegalMove, Machine, count_work, fault

_WORK_PER_WILD_FACE = 100


def select_sum(machine: Machine, source: Source, wanted: int) -> tuple[int, ...]:
    """Select a sum, with the first dice that make the `wanted` number. Returns all that it can make, sorted."""
    numbers: list[int] = []
    if source.plus_one_of:
        wanted_hand = NONE
        for added in range(machine.program.dice):
            if has_bit(source.plus_one_of, added):
                _select_with(machine, source, added, numbers)
                if wanted_hand == NONE and wanted != UNKNOWN and wanted in numbers:
                    wanted_hand = machine.hand
        if wanted_hand != NONE:
            machine.hand = wanted_hand
    else:
        _select_with(machine, source, NONE, numbers)
    numbers.sort()
    return tuple(numbers)


def select_sum_for(machine: Machine, entry: Entry) -> None:
    """Select the sum of a legal entry, with the first dice that make that entry legal."""
    source = machine.program.sources[entry.source]
    if source.are_its_dice_read:
        for added in range(machine.program.dice):
            numbers: list[int] = []
            _select_with(machine, source, added, numbers)
            if entry.number in numbers and select_area(machine, entry.target):
                work_out_number(machine, entry.target.area, entry.number)
                if failing_guard(machine, entry.way, entry.spot, entry.way.guards) is None:
                    return
    select_sum(machine, source, entry.number)


def _select_with(machine: Machine, source: Source, added: int, numbers: list[int]) -> None:
    """Select a sum with the die that it adds, if it has that choice, and note the numbers that it then makes."""
    dice = dice_of_sum(machine, source, added)
    select_sum_or_bonus(machine, source.index, PICK, dice)
    if dice:
        note_numbers(machine, source, numbers, 0)


def dice_of_sum(machine: Machine, source: Source, added: int) -> int:
    """The dice of a sum that show a face. There are none if one that it names is gone, or `added` cannot be added."""
    dice = 0
    if source.dice is not None:
        dice = dice_of(machine, source.dice)
        if without_bits(source.dice.named, dice):
            return 0
    for die in range(machine.program.dice):
        if not machine.slots[FACES + die]:
            dice = without_bit(dice, die)
    if not source.plus_one_of:
        return dice
    can_add = has_bit(source.plus_one_of, added) and face_of(machine, added) > 0 and not has_bit(dice, added)
    return with_bit(dice, added) if can_add else 0


def hands_of_sum(machine: Machine, source: Source) -> list[int]:
    """The sets of dice that a sum can be made of: one for each die that it can add, or else just its own."""
    hands: list[int] = []
    if source.plus_one_of:
        for added in range(machine.program.dice):
            hands.append(dice_of_sum(machine, source, added))
    else:
        hands.append(dice_of_sum(machine, source, NONE))
    return [hand for hand in hands if hand]


def note_numbers(machine: Machine, source: Source, numbers: list[int], first_die: int) -> None:
    """Add the numbers of the selected sum. Each wild die from `first_die` on is tried as every face in turn."""
    for die in range(first_die, machine.program.dice):
        if has_bit(machine.hand, die) and face_of(machine, die) == machine.program.sources[die].wild:
            face = face_of(machine, die)
            for tried_face in range(1, machine.program.sources[die].highest + 1):
                count_work(machine, _WORK_PER_WILD_FACE)
                set_face(machine, die, tried_face)
                note_numbers(machine, source, numbers, die + 1)
            set_face(machine, die, face)
            return
    if source.number is None:
        return
    number = evaluate(machine, source.number)
    if abs(number) > WRITTEN:
        message = f"in play, this is {number}, but an entry's number lies from -{WRITTEN} to {WRITTEN}"
        raise fault(machine, source.number.path, message, 0)
    if number not in numbers:
        numbers.append(number)


def list_sum(machine: Machine, found: list[LegalMove], source: Source) -> None:
    """Add the entries of a sum."""
    if source.are_its_dice_read:
        _list_for_each_added_die(machine, found, source)
        return
    numbers = select_sum(machine, source, UNKNOWN)
    if not numbers:
        return
    for target in source.targets:
        if select_area(machine, target):
            list_numbers(machine, found, target, numbers)


def _list_for_each_added_die(machine: Machine, found: list[LegalMove], source: Source) -> None:
    """Where rules read the dice of a sum, each die that it can add is tried. Of equal moves, the first is kept."""
    listed: set[Move] = set()
    for target in source.targets:
        for added in range(machine.program.dice):
            numbers: list[int] = []
            _select_with(machine, source, added, numbers)
            if not numbers or not select_area(machine, target):
                continue
            entries: list[LegalMove] = []
            list_numbers(machine, entries, target, tuple(sorted(numbers)))
            for entry in entries:
                if entry.move not in listed:
                    listed.add(entry.move)
                    found.append(entry)


def sum_bit(machine: Machine, source: int) -> int:
    """A sum's bit of USED and TAKEN in this step, or 0 if the step does not offer it."""
    for index in range(len(machine.step.sums)):
        if machine.step.sums[index].index == source:
            return bit(NOT_A_DIE + index)
    return 0
