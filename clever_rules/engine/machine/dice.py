# cython: inline
"""Where the dice lie, and moving them. Sets of dice, and of kinds of place, have a bit for each."""

from ..bits import bit, first_bits, has_bit, lowest_member, without_bits, without_lowest_bit
from .codes import ASIDE, FACES, IN_PLAY, IN_POOL, LYING, NONE, OUT, PLACE_KINDS, PLACES, POOL, ROLL_NUMBER, THIS_FIELD
from .records import Dice
from .state import Machine

_ON_FIELDS_SLOT = 15  # the last of the LYING slots


def _lying_slot(place: int) -> int:
    """The slot that holds the dice in a place. All die fields share one, and the other places count down from 0."""
    return _ON_FIELDS_SLOT if place > 0 else LYING - place


def lying_in(machine: Machine, places: int) -> int:
    """The dice that lie in some kinds of place."""
    if places == IN_POOL:  # by far the commonest
        return machine.slots[LYING]
    dice = 0
    while places > 0:
        dice |= machine.slots[LYING + lowest_member(places)]
        places = without_lowest_bit(places)
    return dice


def dice_of(machine: Machine, dice: Dice) -> int:
    """The dice that a rule means now."""
    found = lying_in(machine, dice.places)
    if dice.named:
        found |= dice.named & lying_in(machine, IN_PLAY)
    return found


def dice_in_hand(machine: Machine) -> int:
    """The dice of the selected sum, or else those in the pool."""
    return lying_in(machine, IN_POOL) if machine.hand == NONE else machine.hand


def this_field(machine: Machine) -> int:
    """The die field that belongs to the current roll. Rolls beyond the last field share it."""
    roll = machine.slots[ROLL_NUMBER]
    if roll > machine.program.die_fields:
        return machine.program.die_fields
    return max(roll, 1)


def destination(machine: Machine) -> int:
    """The place to which the current step sends dice."""
    return this_field(machine) if machine.step.to == THIS_FIELD else machine.step.to


def put_die(machine: Machine, die: int, place: int) -> None:
    """Move a die. One that is set aside or leaves the game shows nothing."""
    die_bit = bit(die)
    machine.slots[_lying_slot(machine.slots[PLACES + die])] &= ~die_bit
    machine.slots[_lying_slot(place)] |= die_bit
    machine.slots[PLACES + die] = place
    if place == ASIDE or place == OUT:
        machine.slots[FACES + die] = 0


def move_dice(machine: Machine, dice: int, place: int) -> None:
    """Move some dice, and tell the log."""
    while dice > 0:
        die = lowest_member(dice)
        dice = without_lowest_bit(dice)
        if machine.slots[PLACES + die] != place:
            put_die(machine, die, place)
            if machine.log is not None:
                machine.log.moved(die, place)


def return_dice_to_pool(machine: Machine) -> None:
    """Put all dice in the pool, but for those that have left the game. They keep their faces."""
    gone = machine.slots[_lying_slot(OUT)]
    for kind in range(PLACE_KINDS):
        machine.slots[LYING + kind] = 0
    machine.slots[_lying_slot(POOL)] = without_bits(first_bits(machine.program.dice), gone)
    machine.slots[_lying_slot(OUT)] = gone
    for die in range(machine.program.dice):
        machine.slots[PLACES + die] = OUT if has_bit(gone, die) else POOL


def clear_faces(machine: Machine, dice: int) -> None:
    """Make some dice show nothing."""
    for die in range(machine.program.dice):
        if has_bit(dice, die):
            machine.slots[FACES + die] = 0
