# cython: inline
"""Named ways to read and change a machine's position, so that no other part has to know its slots.

Whatever belongs to a seat is that of the selected seat (see `select_seat`).
"""

from ..bits import has_bit, with_bit
from .codes import (
    ACTIVE,
    CHANGED,
    DUE,
    EXTRA_ROLLS,
    FACES,
    FEWER_ROLLS,
    FLAGGED,
    KEPT,
    NONE,
    PLACES,
    REROLLS,
    ROLL_NUMBER,
    ROUND_NUMBER,
    SOLO_TURN,
    TABLE_SLOTS,
    TAKEN,
    TASK,
    USED,
    WAITING,
)
from .records import Area, Gift
from .state import Machine

# The course of the game


def round_number(machine: Machine) -> int:
    """The current round, from 1."""
    return machine.slots[ROUND_NUMBER]


def active_seat(machine: Machine) -> int:
    """The seat whose turn it is."""
    return machine.slots[ACTIVE]


def roll_number(machine: Machine) -> int:
    """The current pass of a repeat, from 1. Outside a repeat it is 0."""
    return machine.slots[ROLL_NUMBER]


def rolls_to_come(machine: Machine) -> int:
    """How many passes of the current repeat may follow this one, extra rolls included."""
    passes = machine.step.passes - machine.slots[FEWER_ROLLS] + machine.slots[EXTRA_ROLLS]
    return passes - machine.slots[ROLL_NUMBER]


def is_solo_turn(machine: Machine) -> bool:
    """Whether this is the passive turn of a solo game, in which nobody is active."""
    return machine.slots[SOLO_TURN] != 0


def place_in_round(machine: Machine, seat: int) -> int:
    """How many players come before a seat in this round's order."""
    order_slot = machine.program.order_slot
    return seat if order_slot == NONE else slot_of_seat(machine, seat, order_slot)


def seat_after_active(machine: Machine, offset: int) -> int:
    """The seat that comes some places after the active one, going round in this round's order."""
    if machine.program.order_slot == NONE:
        return (machine.slots[ACTIVE] + offset) % machine.players
    place = (place_in_round(machine, machine.slots[ACTIVE]) + offset) % machine.players
    for seat in range(machine.players):
        if place_in_round(machine, seat) == place:
            return seat
    return machine.slots[ACTIVE]


def reroll_count(machine: Machine) -> int:
    """How often the current roll was rerolled. In a step that draws, it is how many lots were drawn."""
    return machine.slots[REROLLS]


def waiting_seats(machine: Machine) -> int:
    """The seats that owe a decision, as bits."""
    return machine.slots[WAITING]


def is_waiting(machine: Machine, seat: int) -> bool:
    """Whether a seat owes a decision."""
    return has_bit(machine.slots[WAITING], seat)


def taken_bits(machine: Machine) -> int:
    """What earlier players took in an exclusive step, with the same bits as `used_bits`."""
    return machine.slots[TAKEN]


def table_slot(machine: Machine, slot: int) -> int:
    """The value of any slot of the table."""
    return machine.slots[slot]


def forget_sheet_changes(machine: Machine) -> None:
    """Act as if the rules that watch the sheets had been tested since the last change."""
    machine.slots[CHANGED] = 0


def set_round_number(machine: Machine, number: int) -> None:
    machine.slots[ROUND_NUMBER] = number


def set_active_seat(machine: Machine, seat: int) -> None:
    machine.slots[ACTIVE] = seat


def set_roll_number(machine: Machine, number: int) -> None:
    machine.slots[ROLL_NUMBER] = number


def set_extra_rolls(machine: Machine, count: int) -> None:
    machine.slots[EXTRA_ROLLS] = count


def set_fewer_rolls(machine: Machine, count: int) -> None:
    machine.slots[FEWER_ROLLS] = count


def set_solo_turn(machine: Machine, is_on: bool) -> None:
    machine.slots[SOLO_TURN] = int(is_on)


def set_taken_bits(machine: Machine, bits: int) -> None:
    machine.slots[TAKEN] = bits


def set_reroll_count(machine: Machine, count: int) -> None:
    machine.slots[REROLLS] = count


# The dice


def due_dice(machine: Machine) -> int:
    """The dice that have to be rolled now, as bits. A lot that has to be drawn is the bit NOT_A_DIE."""
    return machine.slots[DUE]


def face_of(machine: Machine, die: int) -> int:
    """The code of the face that a die shows, or 0 if it shows nothing."""
    return machine.slots[FACES + die]


def number_of_face(machine: Machine, face: int) -> int:
    """What the face with some code counts as: its number, or 0 for a named one."""
    return face if face <= machine.program.highest_number else 0


def number_on_die(machine: Machine, die: int) -> int:
    return number_of_face(machine, machine.slots[FACES + die])


def place_of(machine: Machine, die: int) -> int:
    """Where a die lies: POOL, PLATTER, ASIDE, OUT, or the number of a die field."""
    return machine.slots[PLACES + die]


def is_flagged(machine: Machine, die: int) -> bool:
    return has_bit(machine.slots[FLAGGED], die)


def is_kept(machine: Machine, die: int) -> bool:
    return has_bit(machine.slots[KEPT], die)


def keep_dice(machine: Machine, dice: int) -> None:
    """Note that some dice were left out of a reroll, if any rule asks."""
    if machine.program.notes_kept:
        machine.slots[KEPT] |= dice


def set_due_dice(machine: Machine, dice: int) -> None:
    machine.slots[DUE] = dice


def flag_die(machine: Machine, die: int) -> None:
    machine.slots[FLAGGED] = with_bit(machine.slots[FLAGGED], die)


def set_face(machine: Machine, die: int, face: int) -> None:
    machine.slots[FACES + die] = face


# The selected seat


def is_active(machine: Machine) -> bool:
    """Whether the seat has the active role."""
    return machine.step.has_active and machine.seat == machine.slots[ACTIVE] and machine.slots[SOLO_TURN] == 0


def task_of(machine: Machine) -> int:
    """What the seat is doing in a step that asks: PICKING, USING_ACTIONS or DONE."""
    return machine.slots[machine.first_slot + TASK]


def used_bits(machine: Machine) -> int:
    """What the seat has taken in its task: a bit for each die, and from NOT_A_DIE up for each sum or gift."""
    return machine.slots[machine.first_slot + USED]


def picks_of_seat(machine: Machine) -> int:
    """How many things the seat may take in this step."""
    if machine.step.count is None:
        return machine.step.picks
    return machine.slots[machine.first_slot + machine.program.picks_slot]


def gift_count(machine: Machine, gift: Gift) -> int:
    """The value of a counted gift, or how many spaces of an action's row were won, spent or not."""
    return machine.slots[machine.first_slot + gift.slot]


def mark_at(machine: Machine, cell: int) -> int:
    """What a cell or an action's space holds: EMPTY, CIRCLE, CROSS, or ZERO plus a number."""
    return machine.marks[machine.first_mark + cell]


def is_closed(machine: Machine, area: Area) -> bool:
    return area.closed_slot >= 0 and machine.slots[machine.first_slot + area.closed_slot] != 0


def seat_slot(machine: Machine, slot: int) -> int:
    """The value of a slot that a record of the program names."""
    return machine.slots[machine.first_slot + slot]


def slot_of_seat(machine: Machine, seat: int, slot: int) -> int:
    """Like `seat_slot`, but of any seat."""
    return machine.slots[TABLE_SLOTS + seat * machine.program.seat_slots + slot]


def set_task(machine: Machine, task: int) -> None:
    machine.slots[machine.first_slot + TASK] = task


def set_seat_slot(machine: Machine, slot: int, value: int) -> None:
    machine.slots[machine.first_slot + slot] = value
