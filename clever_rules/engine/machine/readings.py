# cython: language_level=3
"""The ways in which a special source can be read: which dice it takes, what its wild faces stand for, and its number.

While a reading is selected, its wild dice show the faces that they stand for, so that every rule reads those.
`put_wild_faces_back` has to follow.
"""

from dataclasses import dataclass

from ..bits import bit, has_bit, lowest_member, with_bit, without_lowest_bit
from ..primitives import roomy_list
from .accessors import face_of, is_closed, set_face
from .actions import numbers_of_die
from .codes import BONUS, NONE, PICK, ROW
from .entries import OWN_NUMBER, pending_numbers, select_area, select_die, select_sum_or_bonus, work_out_number
from .gifts import cross_space, in_stock, is_unspent, take_away
from .records import DieNumber, Source, Target
from .state import Machine, Pending, count_work
from .sums import dice_of_sum, note_numbers

_WORK_PER_READING = 100
_USUAL_COUNT = 6  # of readings, and of their numbers


@dataclass(slots=True, eq=False)
class Offer:
    """A die, a sum or a bonus that the selected seat may enter."""

    source: Source
    kind: int  # PICK, EXTRA_DIE or BONUS
    extra: int  # the action that an extra die takes, or NONE
    taken: int  # the dice that were taken for a sum, as bits
    number: int  # of a pending entry that takes its number from what gave it


@dataclass(slots=True, eq=False)
class Reading:
    """One way to read an offer."""

    dice: int  # the die, or the dice of the sum, as bits
    wild: int  # those of them that show a named face that is wild
    choice: int  # what they stand for: a digit for each, which is an index in its `Source.stands_for`
    counts_as: int
    die_number: DieNumber  # of a die: the number that its move names, and what that costs


# Compiled, these two are much faster than calling the classes.


def new_offer(source: Source, kind: int, extra: int, taken: int, number: int) -> Offer:
    offer: Offer = Offer.__new__(Offer)
    offer.source = source
    offer.kind = kind
    offer.extra = extra
    offer.taken = taken
    offer.number = number
    return offer


def _new_reading(dice: int, wild: int, choice: int, counts_as: int, die_number: DieNumber) -> Reading:
    reading: Reading = Reading.__new__(Reading)
    reading.dice = dice
    reading.wild = wild
    reading.choice = choice
    reading.counts_as = counts_as
    reading.die_number = die_number
    return reading


def readings_of(machine: Machine, offer: Offer, target: Target) -> list[Reading]:
    """Each reading that the seat can pay for. Of those that make the same move, the first that fits counts."""
    readings: list[Reading] = roomy_list(_USUAL_COUNT)
    source = offer.source
    if is_closed(machine, target.area):
        return readings
    if offer.kind == BONUS:
        _add_bonus_readings(machine, readings, offer, target)
    elif source.index < machine.program.dice:
        _add_die_readings(machine, readings, offer)
    elif offer.taken:
        _add_sum_readings(machine, readings, source, offer.taken)
    elif source.plus_one_of:
        for added in range(machine.program.dice):
            _add_sum_readings(machine, readings, source, dice_of_sum(machine, source, added))
    else:
        _add_sum_readings(machine, readings, source, dice_of_sum(machine, source, NONE))
    return readings


def _add_bonus_readings(machine: Machine, readings: list[Reading], offer: Offer, target: Target) -> None:
    """The highest number comes first, since that counts where a move names none."""
    select_sum_or_bonus(machine, offer.source.index, BONUS, NONE)
    select_area(machine, target)
    for number in pending_numbers(machine, Pending(machine.seat, offer.source.index, offer.number, NONE), target):
        readings.append(_new_reading(0, 0, 0, number, OWN_NUMBER))
    readings.reverse()


def _add_die_readings(machine: Machine, readings: list[Reading], offer: Offer) -> None:
    die = offer.source.index
    wild = wild_dice(machine, bit(die))
    if not wild:
        select_die(machine, die, offer.kind)
        face = machine.face
        for die_number in numbers_of_die(machine):
            readings.append(_new_reading(bit(die), 0, 0, die_number.number or face, die_number))
    elif can_pay_for_wild(machine, wild):
        for choice in range(len(offer.source.stands_for)):
            code = offer.source.stands_for[choice]
            number = code if code <= machine.program.highest_number else 0
            readings.append(_new_reading(wild, wild, choice, number, DieNumber(number, NONE, 0)))


def _add_sum_readings(machine: Machine, readings: list[Reading], source: Source, dice: int) -> None:
    wild = wild_dice(machine, dice)
    if not dice or not can_pay_for_wild(machine, wild):
        return
    for choice in range(_count_choices(machine, wild)):
        count_work(machine, _WORK_PER_READING)
        _show_choice(machine, wild, choice)
        select_sum_or_bonus(machine, source.index, PICK, dice)
        numbers: list[int] = roomy_list(_USUAL_COUNT)
        note_numbers(machine, source, numbers, 0)
        for number in numbers:
            readings.append(_new_reading(dice, wild, choice, number, OWN_NUMBER))
    put_wild_faces_back(machine, wild)


def select_reading(machine: Machine, offer: Offer, target: Target, reading: Reading) -> None:
    """Select an offer in one reading, with its area and its number."""
    _show_choice(machine, reading.wild, reading.choice)
    if offer.kind == BONUS:
        select_sum_or_bonus(machine, offer.source.index, BONUS, NONE)
    elif offer.source.index < machine.program.dice:
        select_die(machine, offer.source.index, offer.kind)
    else:
        select_sum_or_bonus(machine, offer.source.index, PICK, reading.dice)
    select_area(machine, target)
    work_out_number(machine, target.area, reading.counts_as)


# Wild faces


def wild_dice(machine: Machine, dice: int) -> int:
    """Those of some dice that show a named face that is wild."""
    wild = 0
    while dice > 0:
        die = lowest_member(dice)
        dice = without_lowest_bit(dice)
        if face_of(machine, die) == machine.program.sources[die].wild_name:
            wild = with_bit(wild, die)
    return wild


def _count_choices(machine: Machine, wild: int) -> int:
    count = 1
    while wild > 0:
        count *= len(machine.program.sources[lowest_member(wild)].stands_for)
        wild = without_lowest_bit(wild)
    return count


def _show_choice(machine: Machine, wild: int, choice: int) -> None:
    while wild > 0:
        die = lowest_member(wild)
        wild = without_lowest_bit(wild)
        faces = machine.program.sources[die].stands_for
        set_face(machine, die, faces[choice % len(faces)])
        choice //= len(faces)


def put_wild_faces_back(machine: Machine, wild: int) -> None:
    """Let some dice show their wild face again, unless an entry has set them aside."""
    while wild > 0:
        die = lowest_member(wild)
        wild = without_lowest_bit(wild)
        if face_of(machine, die):
            set_face(machine, die, machine.program.sources[die].wild_name)


def price_of_wild(machine: Machine, wild: int) -> list[int]:
    """The gifts that entering some wild dice takes, each as often as it is due."""
    price: list[int] = []
    for die in range(machine.program.dice):
        if has_bit(wild, die):
            for gift in machine.program.sources[die].wild_costs:
                price.append(gift)
    return price


def can_pay_for_wild(machine: Machine, wild: int) -> bool:
    if not wild:
        return True
    price = price_of_wild(machine, wild)
    for gift in price:
        times_due: int = price.count(gift)
        if in_stock(machine, machine.program.gifts[gift]) < times_due:
            return False
    return True


def pay_for_wild(machine: Machine, wild: int) -> None:
    for index in price_of_wild(machine, wild):
        gift = machine.program.gifts[index]
        if gift.kind != ROW:
            take_away(machine, gift, 1, "wild", None)
            continue
        for space in range(len(gift.spaces)):
            if is_unspent(machine, gift, space):
                cross_space(machine, gift, space)
                break
        if machine.log is not None:
            machine.log.spent(machine.seat, gift.name)
