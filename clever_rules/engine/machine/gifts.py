# cython: language_level=3
"""What the selected seat holds, wins, spends and loses: spaces of action rows, counts, and pending entries.

`cause`, `area` and `by` only tell the log why something happens.
"""

from ...language.limits import RESULT, SPACES
from .accessors import gift_count, seat_slot, set_seat_slot
from .codes import CHANGED, CIRCLE, COUNTED, CROSS, EMPTY, NONE, ROW
from .records import Action, Gift
from .state import Machine, Pending

# Holding


def unspent(machine: Machine, row: Gift) -> int:
    """How many spaces of a row are won and not spent."""
    return machine.slots[machine.first_slot + row.unspent_slot]


def holds_any(machine: Machine, actions: tuple[Action, ...]) -> bool:
    """Whether the seat has an unspent space of any of some actions."""
    for action in actions:
        if unspent(machine, action.row):
            return True
    return False


def in_stock(machine: Machine, gift: Gift) -> int:
    """How many of an action, a scoring bonus or a counter the seat could still lose."""
    return unspent(machine, gift) if gift.kind == ROW else gift_count(machine, gift)


def can_pay(machine: Machine, action: Action) -> bool:
    """Whether the seat has what an action costs beside its own space, and has not reached a limit on it."""
    return (not action.costs and not action.limits) or uses_left(machine, action) > 0


def uses_left(machine: Machine, action: Action) -> int:
    """How often the seat could use an action now, by its spaces, its limits and its price."""
    uses = SPACES if action.is_only_bought else unspent(machine, action.row)
    for limit in action.limits:
        uses = min(uses, limit.most - seat_slot(machine, limit.slot))
    for cost in action.costs:
        times_named: int = action.costs.count(cost)
        uses = min(uses, in_stock(machine, machine.program.gifts[cost]) // times_named)
    return uses


def is_unspent(machine: Machine, row: Gift, space: int) -> bool:
    """Whether a space of a row, counted from 0, is won and not spent."""
    return machine.marks[machine.first_mark + row.first_space + space] == CIRCLE


def space_for(machine: Machine, row: Gift, number: int) -> int:
    """The leftmost unspent space of a row that can give a number, or NONE."""
    for space in range(gift_count(machine, row)):
        if is_unspent(machine, row, space):
            printed = row.spaces[space]
            if printed == 0 or printed == number:
                return space
    return NONE


# Winning


def give(machine: Machine, gift: Gift, number: int, cause: str, area: str | None, by: str | None) -> None:
    """Hand out a gift. `number` is that of the entry which wins it."""
    machine.slots[CHANGED] = 1
    if gift.kind == ROW and _is_row_full(machine, gift):
        if machine.log is not None:
            machine.log.lost(machine.seat, gift.name, "row_full", cause, area, by)
        return
    if machine.log is not None:
        machine.log.won(machine.seat, gift.name, cause, area, by, 1)
    if gift.kind == COUNTED:
        _add_to_count(machine, gift, 1)
    elif gift.kind == ROW:
        _win_space(machine, gift)
    else:
        pending_number = number if machine.program.sources[gift.source].takes_number else 0
        machine.pending += (Pending(machine.seat, gift.source, pending_number, NONE),)


def give_times(machine: Machine, gift: Gift, times: int, cause: str, by: str | None) -> None:
    """Hand out a gift several times. Of actions and entries, no more can be used than a row has spaces."""
    if gift.kind == COUNTED and times > 1:
        machine.slots[CHANGED] = 1
        _add_to_count(machine, gift, times)
        if machine.log is not None:
            machine.log.won(machine.seat, gift.name, cause, None, by, times)
        return
    for _ in range(min(times, SPACES)):
        give(machine, gift, 0, cause, None, by)


def _add_to_count(machine: Machine, gift: Gift, amount: int) -> None:
    set_seat_slot(machine, gift.slot, min(gift_count(machine, gift) + amount, RESULT))


def _is_row_full(machine: Machine, row: Gift) -> bool:
    return gift_count(machine, row) == len(row.spaces)


def _win_space(machine: Machine, row: Gift) -> None:
    """Circle the next space of a row, and hand out what its last space gives."""
    machine.marks[machine.first_mark + row.first_space + gift_count(machine, row)] = CIRCLE
    machine.slots[machine.first_slot + row.slot] += 1
    machine.slots[machine.first_slot + row.unspent_slot] += 1
    if _is_row_full(machine, row):
        for gift in row.last_space:
            give(machine, machine.program.gifts[gift], 0, "last_space", None, row.name)


def refill(machine: Machine, row: Gift, count: int) -> None:
    """Leave a row with its first `count` spaces won and unspent, and the others empty."""
    set_seat_slot(machine, row.slot, count)
    set_seat_slot(machine, row.unspent_slot, count)
    for space in range(len(row.spaces)):
        machine.marks[machine.first_mark + row.first_space + space] = CIRCLE if space < count else EMPTY


# Spending and losing


def cross_space(machine: Machine, row: Gift, space: int) -> None:
    """Mark an unspent space of a row as spent."""
    machine.marks[machine.first_mark + row.first_space + space] = CROSS
    machine.slots[machine.first_slot + row.unspent_slot] -= 1
    machine.slots[CHANGED] = 1


def spend(machine: Machine, action: Action, number: int) -> None:
    """Pay for an action with the leftmost space that can give a number, and win what using it gives."""
    if not action.is_only_bought:
        cross_space(machine, action.row, space_for(machine, action.row, number))
    count_in(machine, action.use_counts)
    if machine.log is not None:
        machine.log.spent(machine.seat, action.name)
    for cost in action.costs:
        take_away(machine, machine.program.gifts[cost], 1, "action", action.name)
    for gift in action.gifts:
        give(machine, machine.program.gifts[gift], 0, "action", None, action.name)


def count_in(machine: Machine, slots: tuple[int, ...]) -> None:
    """Add one to each of some slots of the seat."""
    for slot in slots:
        machine.slots[machine.first_slot + slot] += 1
        machine.slots[CHANGED] = 1


def take_away(machine: Machine, gift: Gift, times: int, cause: str, by: str | None) -> None:
    """Take back something counted, or the leftmost unspent spaces of a row, as far as the seat has them."""
    taken = 0
    if gift.kind == COUNTED:
        taken = max(min(times, gift_count(machine, gift)), 0)
        machine.slots[machine.first_slot + gift.slot] -= taken
        machine.slots[CHANGED] = 1
    else:
        for space in range(len(gift.spaces)):
            if taken < times and is_unspent(machine, gift, space):
                cross_space(machine, gift, space)
                taken += 1
    if machine.log is not None:
        for _ in range(min(taken, SPACES)):
            machine.log.lost(machine.seat, gift.name, "taken", cause, None, by)


def remove_pending(machine: Machine, source: int, number: int, area: int) -> None:
    """Take off the pending entry that a move makes or skips."""
    takes_number = machine.program.sources[source].takes_number
    for index in range(len(machine.pending)):
        pending = machine.pending[index]
        if pending.seat != machine.seat or pending.source != source:
            continue
        is_same = pending.number == number and (pending.area == NONE or pending.area == area)
        if is_same or not takes_number:
            machine.pending = machine.pending[:index] + machine.pending[index + 1 :]
            return
