# cython: language_level=3
"""The ways in which a special source can be read: which dice it takes, what its wild faces stand for, and its number.

While a reading is selected, its wild dice show the faces that they stand for, so that every rule reads those.
`put_wild_faces_back` has to follow.
"""

from dataclasses import dataclass

from ...language.limits import WORK
from ..bits import bit, has_bit, lowest_member, with_bit, without_lowest_bit
from ..primitives import roomy_list
from .accessors import face_of, is_closed, number_of_face, set_face
from .actions import numbers_of_die
from .codes import BONUS, NONE, PICK, ROLL_BASE, ROW
from .entries import OWN_NUMBER, pending_numbers, select_area, select_die, select_sum_or_bonus, work_out_number
from .gifts import cross_space, in_stock, is_unspent, take_away
from .records import DieNumber, Reading, Source, Target
from .state import Machine, Pending, count_work
from .sums import dice_of_sum, note_numbers

_WORK_PER_READING = 100
_USUAL_COUNT = 6  # of readings, and of their numbers

# What one sum remembers at most
_MOST_KNOWN_KEYS = 1000
_MOST_READINGS_FOR_A_KEY = 64


@dataclass(slots=True, eq=False)
class Offer:
    """A die, a sum or a bonus that the selected seat may enter."""

    source: Source
    kind: int  # PICK, EXTRA_DIE or BONUS
    extra: int  # the action that an extra die takes, or NONE
    taken: int  # the dice that were taken for a sum, as bits
    number: int  # of a pending entry that takes its number from what gave it


# Compiled, these two are much faster than calling the classes.


def new_offer(source: Source, kind: int, extra: int, taken: int, number: int) -> Offer:
    offer: Offer = Offer.__new__(Offer)
    offer.source = source
    offer.kind = kind
    offer.extra = extra
    offer.taken = taken
    offer.number = number
    return offer


def _new_reading(dice: int, wild: int, stand_ins: tuple[int, ...], counts_as: int, die_number: DieNumber) -> Reading:
    reading: Reading = Reading.__new__(Reading)
    reading.dice = dice
    reading.wild = wild
    reading.stand_ins = stand_ins
    reading.counts_as = counts_as
    reading.die_number = die_number
    return reading


def readings_of(machine: Machine, offer: Offer, target: Target) -> list[Reading]:
    """Each reading that the seat can pay for. Of those that make the same move, the first that fits counts.

    Other games may share the list, so it must not be changed.
    """
    source = offer.source
    if is_closed(machine, target.area):
        return []
    if offer.kind == BONUS:
        return _bonus_readings(machine, offer, target)
    if source.index < machine.program.dice:
        return _die_readings(machine, offer)
    if offer.taken:
        return _sum_readings(machine, source, offer.taken)
    if not source.plus_one_of:
        return _sum_readings(machine, source, dice_of_sum(machine, source, NONE))
    readings: list[Reading] = []
    for added in range(machine.program.dice):
        readings.extend(_sum_readings(machine, source, dice_of_sum(machine, source, added)))
    return readings


def _bonus_readings(machine: Machine, offer: Offer, target: Target) -> list[Reading]:
    """The highest number comes first, since that counts where a move names none."""
    readings: list[Reading] = roomy_list(_USUAL_COUNT)
    select_sum_or_bonus(machine, offer.source.index, BONUS, NONE)
    select_area(machine, target)
    for number in pending_numbers(machine, Pending(machine.seat, offer.source.index, offer.number, NONE), target):
        readings.append(_new_reading(0, 0, (), number, OWN_NUMBER))
    readings.reverse()
    return readings


def _die_readings(machine: Machine, offer: Offer) -> list[Reading]:
    readings: list[Reading] = roomy_list(_USUAL_COUNT)
    die = offer.source.index
    wild = wild_dice(machine, bit(die))
    if not wild:
        select_die(machine, die, offer.kind)
        face = machine.face
        for die_number in numbers_of_die(machine):
            readings.append(_new_reading(bit(die), 0, (), die_number.number or face, die_number))
    elif can_pay_for_wild(machine, wild):
        for code in offer.source.stands_for:
            number = number_of_face(machine, code)
            readings.append(_new_reading(wild, wild, (code,), number, DieNumber(number, NONE, 0)))
    return readings


def _sum_readings(machine: Machine, source: Source, dice: int) -> list[Reading]:
    """Where they follow from the faces alone, they are the same in every game, and so are remembered."""
    wild = wild_dice(machine, dice)
    if not dice or not can_pay_for_wild(machine, wild):
        return []
    count_work(machine, _WORK_PER_READING * _count_choices(machine, wild))
    known_readings = source.known_readings
    if known_readings is None:
        return _work_out_sum_readings(machine, source, dice, wild)
    key = _key_of_faces(machine, dice)
    known = known_readings.get(key)
    if known is not None:
        return known
    readings = _work_out_sum_readings(machine, source, dice, wild)
    if len(known_readings) < _MOST_KNOWN_KEYS and len(readings) <= _MOST_READINGS_FOR_A_KEY:
        known_readings[key] = readings
    return readings


def _key_of_faces(machine: Machine, dice: int) -> int:
    """A number with a digit for each die of the game: its face if it is one of some dice, and else 0."""
    key = 0
    for die in range(machine.program.dice):
        key *= ROLL_BASE
        if has_bit(dice, die):
            key += face_of(machine, die)
    return key


def _work_out_sum_readings(machine: Machine, source: Source, dice: int, wild: int) -> list[Reading]:
    readings: list[Reading] = roomy_list(_USUAL_COUNT)
    for choice in range(_count_choices(machine, wild)):
        stand_ins = _stand_ins_for(machine, wild, choice)
        _show_stand_ins(machine, wild, stand_ins)
        select_sum_or_bonus(machine, source.index, PICK, dice)
        numbers: list[int] = roomy_list(_USUAL_COUNT)
        note_numbers(machine, source, numbers, 0)
        for number in numbers:
            readings.append(_new_reading(dice, wild, stand_ins, number, OWN_NUMBER))
    put_wild_faces_back(machine, wild)
    return readings


def select_reading(machine: Machine, offer: Offer, target: Target, reading: Reading) -> None:
    """Select an offer in one reading, with its area and its number."""
    _show_stand_ins(machine, reading.wild, reading.stand_ins)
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
    """In how many ways some wild dice can stand for other faces. Any count beyond the limit on work is cut to that."""
    count = 1
    while wild > 0:
        count = min(count * len(machine.program.sources[lowest_member(wild)].stands_for), WORK)
        wild = without_lowest_bit(wild)
    return count


def _stand_ins_for(machine: Machine, wild: int, choice: int) -> tuple[int, ...]:
    """The faces of one of those ways. They count from 0, and the lowest die changes fastest."""
    stand_ins: list[int] = []
    while wild > 0:
        faces = machine.program.sources[lowest_member(wild)].stands_for
        wild = without_lowest_bit(wild)
        stand_ins.append(faces[choice % len(faces)])
        choice //= len(faces)
    return tuple(stand_ins)


def _show_stand_ins(machine: Machine, wild: int, stand_ins: tuple[int, ...]) -> None:
    for face in stand_ins:
        set_face(machine, lowest_member(wild), face)
        wild = without_lowest_bit(wild)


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
