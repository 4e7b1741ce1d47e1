# cython: language_level=3
"""What the selected seat is asked, and its legal moves in their order.

An entry that is begun comes before all else, and then come pending entries. Last comes the seat's task in the step:
first PICKING, and then USING_ACTIONS.
"""

from ...language.limits import MOVES
from ..bits import bit, has_bit, lowest_member, without_bits, without_lowest_bit
from ..moves import PASS as PASS_MOVE
from ..primitives import roomy_list
from .accessors import task_of, used_bits
from .actions import list_actions, list_choices, numbers_of_die
from .codes import (
    BONUS,
    DONE,
    EXTRA_DIE,
    FACES,
    NONE,
    NOT_A_DIE,
    PASS,
    PICK,
    PICKING,
    SKIP,
    TAKE,
    TAKEN,
    TASK,
    USED,
    USING_ACTIONS,
    WAITING,
)
from .entries import list_die, list_face, list_pending, offered_dice, select_die, stop_oversized_decision
from .gifts import can_pay, holds_any, unspent
from .open_entries import list_open_entry, open_entry_of
from .readings import Offer, new_offer
from .records import Source
from .special_entries import list_offer, list_takings
from .state import Entry, LegalMove, Machine, Pending, Skip
from .sums import list_sum

_PASSING = LegalMove(PASS, PASS_MOVE, NONE, 0, NONE, 0, NONE)
_USUAL_MOVES = 22  # few decisions have more


def ask_seat(machine: Machine) -> bool:
    """Give the seat its next decision. Returns whether it owes one."""
    if machine.log is not None:
        machine.log.asking()
    found: list[LegalMove] = roomy_list(_USUAL_MOVES)
    if machine.pending:
        _list_all_pending(machine, found)
        if not found:
            _lose_pending(machine)
    if not found:
        _list_task(machine, found)
    if len(found) > MOVES:
        stop_oversized_decision(machine)

    machine.legal_moves[machine.seat] = found
    if found:
        machine.slots[WAITING] |= bit(machine.seat)
        return True
    machine.slots[WAITING] &= ~bit(machine.seat)
    return False


def _list_task(machine: Machine, found: list[LegalMove]) -> None:
    """Add the moves of the seat's task. A task without any is ended."""
    task = task_of(machine)
    if task == PICKING:
        if machine.step.chooses_dice or machine.step.gifts:
            _list_choices_and_actions(machine, found)
        else:
            _list_picks(machine, found)
        if not found:
            task = next_task(machine)
    if task == USING_ACTIONS:
        _list_extra_dice_and_actions(machine, found)
    if not found:
        _start_task(machine, DONE)


def next_task(machine: Machine) -> int:
    """End the seat's task, and return its next. In some steps, extra dice may follow a pick."""
    has_further_task = task_of(machine) == PICKING and machine.step.window is not None
    task = USING_ACTIONS if has_further_task else DONE
    _start_task(machine, task)
    return task


def _start_task(machine: Machine, task: int) -> None:
    machine.slots[machine.first_slot + TASK] = task
    machine.slots[machine.first_slot + USED] = 0


# Pending entries


def _list_all_pending(machine: Machine, found: list[LegalMove]) -> None:
    """Add the moves for the seat's pending entries. If some that come first can be made, only theirs are left."""
    begun = open_entry_of(machine)
    if begun is not None:
        may_end = list_open_entry(machine, found, begun)
        if may_end:
            found.append(_PASSING)
        return
    has_first = False
    offered: list[int] = []  # a move names no number, so pending entries of one source are offered one at a time
    for pending in machine.pending:
        if pending.seat != machine.seat or pending.source in offered:
            continue
        source = machine.program.sources[pending.source]
        if has_first and not source.is_first:
            continue
        start = len(found)
        if source.is_special:
            _list_special(machine, found, new_offer(source, BONUS, NONE, 0, pending.number), pending.area)
        else:
            list_pending(machine, found, pending)
        if len(found) == start:
            continue
        offered.append(pending.source)
        if source.is_optional:
            found.append(Skip(SKIP, source.skip, pending.source, pending.number, NONE, 0, NONE, pending.area))
        if source.is_first and not has_first:
            del found[:start]
            has_first = True


def _list_special(machine: Machine, found: list[LegalMove], offer: Offer, area: int) -> None:
    """Add the entries of a special sum or pending entry, in one area or with NONE in any."""
    for target in offer.source.targets:
        if area == NONE or area == target.area.index:
            list_offer(machine, found, offer, target)


def _lose_pending(machine: Machine) -> None:
    """Drop the seat's pending entries, since none of them fits anywhere."""
    kept: list[Pending] = []
    for pending in machine.pending:
        if pending.seat != machine.seat:
            kept.append(pending)
        elif machine.log is not None:
            name = machine.program.sources[pending.source].name
            machine.log.lost(machine.seat, name, "no_entry", None, None, None)
    machine.pending = tuple(kept)


# Tasks


def _gone(machine: Machine) -> int:
    """The dice, sums and gifts that the seat cannot take, because it or an earlier player has."""
    return machine.slots[machine.first_slot + USED] | machine.slots[TAKEN]


def _list_choices_and_actions(machine: Machine, found: list[LegalMove]) -> None:
    list_choices(machine, found, _gone(machine))
    if found:
        list_actions(machine, found)
        if machine.step.keeps:
            found.append(_PASSING)


def _list_picks(machine: Machine, found: list[LegalMove]) -> None:
    """Add the entries of the dice and sums that the step offers, then its actions, and then passing."""
    step = machine.step
    gone = _gone(machine)
    usual = offered_dice(machine, step.dice, step.only, PICK)
    _list_dice(machine, found, without_bits(usual, gone), NONE)
    for index in range(len(step.sums)):
        if not has_bit(gone, NOT_A_DIE + index):
            _list_sum(machine, found, step.sums[index], gone)

    otherwise = step.otherwise if machine.players > 1 else step.solo_otherwise
    if otherwise is not None and not _has_free_entry(found):
        others = offered_dice(machine, otherwise, step.only, PICK)
        _list_dice(machine, found, without_bits(others, usual | gone), NONE)

    must_enter = step.must and _has_free_entry(found)
    list_actions(machine, found)
    if not must_enter:
        found.append(_PASSING)


def _list_sum(machine: Machine, found: list[LegalMove], source: Source, gone: int) -> None:
    if not source.is_special:
        list_sum(machine, found, source)
    elif source.one_of_each:
        list_takings(machine, found, source, gone)
    else:
        _list_special(machine, found, new_offer(source, PICK, NONE, 0, 0), NONE)


def _has_free_entry(legal_moves: list[LegalMove]) -> bool:
    """Whether any of some moves is, or leads to, an entry that spends no action on changing a number."""
    for legal_move in legal_moves:
        if legal_move.kind == TAKE:
            return True
        if isinstance(legal_move, Entry):
            entry: Entry = legal_move
            if entry.changes == 0:
                return True
    return False


def _list_extra_dice_and_actions(machine: Machine, found: list[LegalMove]) -> None:
    """Add the extra dice, and in a step without a pick its other actions. If there are any, add passing."""
    for action in machine.step.extra_dice:
        if unspent(machine, action.row) and can_pay(machine, action):
            dice = offered_dice(machine, action.dice, action.condition, EXTRA_DIE)
            _list_dice(machine, found, without_bits(dice, used_bits(machine)), action.index)
    if not machine.step.has_pick:
        list_actions(machine, found)
    if found:
        found.append(_PASSING)


def _list_dice(machine: Machine, found: list[LegalMove], dice: int, extra: int) -> None:
    """Add the entries of some dice: as picks, or as extra dice if `extra` is the action for that."""
    kind = PICK if extra == NONE else EXTRA_DIE
    may_change = len(machine.step.changers) > 0 and holds_any(machine, machine.step.changers)
    while dice > 0:
        die = lowest_member(dice)
        dice = without_lowest_bit(dice)
        if not machine.slots[FACES + die]:
            continue
        source = machine.program.sources[die]
        if source.is_special:
            _list_special_die(machine, found, source, kind, extra)
            continue
        select_die(machine, die, kind)
        if may_change or machine.face == source.wild:
            list_die(machine, found, source, numbers_of_die(machine), extra)
        else:
            list_face(machine, found, source, extra)


def _list_special_die(machine: Machine, found: list[LegalMove], die: Source, kind: int, extra: int) -> None:
    offer = new_offer(die, kind, extra, 0, 0)
    for target in die.when_picked:
        list_offer(machine, found, offer, target)
