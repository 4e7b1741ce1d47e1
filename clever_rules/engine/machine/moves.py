# cython: language_level=3
"""What a move or a roll does. `steps.py` takes over once nobody owes a decision."""

from ...language.limits import WORK
from ..bits import bit, count_bits, first_bits, has_bit, lowest_member, with_bit, without_bits, without_lowest_bit
from .accessors import face_of, keep_dice, number_of_face, picks_of_seat, set_face, set_task, task_of, used_bits
from .actions import action_dice
from .codes import (
    ACTION,
    ALL,
    ASIDE,
    ASK,
    BONUS,
    DICE_CHOICE,
    DONE,
    DRAW,
    DRAWS,
    DUE,
    EXTRA_DIE,
    EXTRA_ROLL,
    EXTRA_ROLLS,
    FACES,
    FLAG,
    FLAGGED,
    IN_PLAY,
    KEPT,
    NONE,
    PASS,
    PICKING,
    PLATTER,
    REROLL,
    REROLLS,
    ROLL_BASE,
    SHIFT,
    SWAP,
    TAKE,
    TAKEN,
    TURN_OVER,
    USED,
    WAITING,
)
from .dice import dice_of, lying_in, move_dice, put_die
from .entries import offered_dice
from .gifts import count_in, give, remove_pending, spend
from .legal_moves import ask_seat, next_task
from .lists import sort_list
from .marking import enter, select_entry
from .open_entries import add_cell, can_grow, close_entry, open_entry_of, take_dice
from .records import Action, Step
from .state import Entry, GiftChoice, LegalMove, Machine, OpenEntry, Skip, select_seat
from .steps import call_for_draw, continue_game, leave_step, repeat_after_reroll
from .sums import sum_bit


def play_move(machine: Machine, seat: int, legal_move: LegalMove) -> None:
    """Make a legal move, and go on up to the next decision or roll."""
    apply_move(machine, seat, legal_move)
    if machine.slots[DUE]:
        machine.legal_moves[seat] = machine.no_moves
        machine.slots[WAITING] = 0
        return
    may_owe_more = len(machine.pending) > 0 or task_of(machine) != DONE
    if may_owe_more and ask_seat(machine):
        return
    machine.legal_moves[seat] = machine.no_moves
    machine.slots[WAITING] &= ~bit(seat)
    continue_game(machine)


def apply_move(machine: Machine, seat: int, legal_move: LegalMove) -> None:
    """Do what a legal move does itself. The seat's legal moves are out of date until it is asked again."""
    machine.held = None
    machine.work_left = WORK
    select_seat(machine, seat)
    if isinstance(legal_move, Entry):
        _make_entry(machine, legal_move)
    elif legal_move.kind == PASS:
        _pass(machine)
    elif legal_move.kind == ACTION:
        _use_action(machine, machine.program.actions[legal_move.action], legal_move)
    elif legal_move.kind == DICE_CHOICE:
        _choose_dice(machine, legal_move.dice)
    elif legal_move.kind == TAKE:
        take_dice(machine, legal_move)
    elif isinstance(legal_move, Skip):
        _skip(machine, legal_move)
    elif isinstance(legal_move, GiftChoice):
        _choose_gift(machine, legal_move)


def _make_entry(machine: Machine, entry: Entry) -> None:
    if entry.target.ways_in:
        begun = add_cell(machine, entry)
        if not can_grow(machine, begun):
            _close(machine, begun)
        return
    select_entry(machine, entry)
    if entry.kind == BONUS:
        remove_pending(machine, entry.source, entry.number, entry.target.area.index)
    enter(machine, entry)
    _note_entry(machine, entry, 0)


def _close(machine: Machine, begun: OpenEntry) -> None:
    close_entry(machine, begun)
    _note_entry(machine, begun.entries[0], begun.taken)


def _note_entry(machine: Machine, entry: Entry, taken: int) -> None:
    """Count an entry that is made towards the seat's task. `taken` are the dice that it took for a sum."""
    if entry.kind == BONUS:
        return
    count_in(machine, machine.step.entry_counts)
    if entry.kind == EXTRA_DIE:
        machine.slots[machine.first_slot + USED] |= entry.dice
    elif entry.dice:
        _note_pick(machine, entry.dice, entry.dice)
    else:
        its_bit = sum_bit(machine, entry.source)
        _note_pick(machine, its_bit, taken or its_bit)


def _note_pick(machine: Machine, used_bit: int, taken: int) -> None:
    """Note that the seat has used a die, a sum or a gift, and what that takes from later players. Its last pick ends
    its task."""
    step = machine.step
    machine.slots[machine.first_slot + USED] |= used_bit
    if step.exclusive:
        machine.slots[TAKEN] |= taken
    if step.picks == 1 or count_bits(used_bits(machine)) >= picks_of_seat(machine):
        next_task(machine)


def _pass(machine: Machine) -> None:
    """End an entry of several cells as it is, or else the seat's task."""
    if machine.pending:
        begun = open_entry_of(machine)
        if begun is not None:
            _close(machine, begun)
            return
    if task_of(machine) == PICKING:
        count_in(machine, machine.step.pass_counts)
        if machine.step.keeps:
            keep_dice(machine, offered_dice(machine, machine.step.dice, None, ACTION))
    next_task(machine)


def _skip(machine: Machine, skip: Skip) -> None:
    remove_pending(machine, skip.source, skip.number, skip.area)
    if machine.log is not None:
        machine.log.lost(machine.seat, machine.program.sources[skip.source].name, "skipped", None, None, None)


def _choose_gift(machine: Machine, choice: GiftChoice) -> None:
    give(machine, machine.program.gifts[choice.gift], 0, "choice", None, machine.step.name)
    _note_pick(machine, choice.used_bit, choice.used_bit)


def _choose_dice(machine: Machine, chosen: int) -> None:
    """Make the chosen dice due, and keep the step's other dice or set them aside."""
    others = without_bits(offered_dice(machine, machine.step.dice, None, ACTION), chosen)
    if machine.step.keeps:
        keep_dice(machine, others)
    else:
        move_dice(machine, others, ASIDE)
    machine.slots[DUE] = chosen
    set_task(machine, DONE)


# Actions


def _use_action(machine: Machine, action: Action, legal_move: LegalMove) -> None:
    dice = action_dice(machine, action) if action.choose == ALL else legal_move.dice
    spend(machine, action, 0)
    if action.does == REROLL:
        machine.slots[REROLLS] += 1
        machine.slots[DUE] = dice
        keep_dice(machine, without_bits(dice_of(machine, action.dice), dice))
    elif action.does == SHIFT:
        move_dice(machine, dice, action.into)
    elif action.does == EXTRA_ROLL:
        machine.slots[EXTRA_ROLLS] += 1
    elif action.does == FLAG:
        _flag_dice(machine, dice)
    elif action.does == TURN_OVER:
        _turn_die(machine, lowest_member(dice), legal_move.number)
    elif action.does == SWAP:
        _swap_faces(machine, lowest_member(dice), lowest_member(without_lowest_bit(dice)))


def _flag_dice(machine: Machine, dice: int) -> None:
    machine.slots[FLAGGED] |= dice
    if machine.log is not None:
        for die in range(machine.program.dice):
            if has_bit(dice, die):
                machine.log.noted("flagged", NONE, machine.program.sources[die].name, 0)


def _turn_die(machine: Machine, die: int, face: int) -> None:
    set_face(machine, die, face)
    if machine.log is not None:
        machine.log.noted("turned", NONE, machine.program.sources[die].name, face)


def _swap_faces(machine: Machine, first: int, second: int) -> None:
    first_face = face_of(machine, first)
    _turn_die(machine, first, face_of(machine, second))
    _turn_die(machine, second, first_face)


# Rolls. Each item of a roll is `die * ROLL_BASE + face`.


def apply_roll(machine: Machine, roll: list[int]) -> None:
    """Give the dice that are due their faces, or take the lot that was drawn, and go on."""
    machine.held = None
    machine.work_left = WORK
    machine.slots[FLAGGED] &= ~machine.slots[DUE]
    machine.slots[KEPT] &= ~machine.slots[DUE]
    machine.slots[DUE] = 0
    if machine.log is not None:
        machine.log.rolled(roll)

    step = machine.step
    if step.op == DRAW:
        _give_lot(machine, step, roll[0] % ROLL_BASE)
        if call_for_draw(machine, step):
            return
    else:
        for item in roll:
            machine.slots[FACES + item // ROLL_BASE] = item % ROLL_BASE
    if step.deals != NONE and (step.op != ASK or len(roll) == count_bits(lying_in(machine, IN_PLAY))):
        _deal(machine, step, roll)
    if step.after_reroll and machine.slots[REROLLS]:
        repeat_after_reroll(machine)

    if step.op == ASK and _select_seat_with_task(machine):  # that seat has rerolled
        if not ask_seat(machine):
            continue_game(machine)
    else:
        leave_step(machine)


def _select_seat_with_task(machine: Machine) -> bool:
    """Select the first seat that is not done with the step. Returns whether there is one."""
    for seat in range(machine.players):
        select_seat(machine, seat)
        if task_of(machine) != DONE:
            return True
    return False


def _give_lot(machine: Machine, step: Step, lot: int) -> None:
    """Give every seat the gift that was drawn. Lots count from 1."""
    gift = machine.program.gifts[step.gifts[lot - 1]]
    for seat in range(machine.players):
        select_seat(machine, seat)
        give(machine, gift, 0, "draw", None, step.name)
    machine.slots[DRAWS] += 1


def _deal(machine: Machine, step: Step, roll: list[int]) -> None:
    """Put the lowest dice on the platter, and the others on the die fields.

    Of equal faces, the earlier in the roll counts as lower.
    """
    count = len(roll)
    ranking = machine.top  # a list on the stack, of `face * ROLL_BASE + index in the roll`
    for index in range(count):
        face = number_of_face(machine, roll[index] % ROLL_BASE)
        machine.stack[ranking + index] = face * ROLL_BASE + index
    sort_list(machine, ranking, ranking + count)

    on_fields = 0  # indexes in the roll, as bits
    for rank in range(step.deals, count):
        on_fields = with_bit(on_fields, machine.stack[ranking + rank] % ROLL_BASE)

    for rank in range(count):
        index = machine.stack[ranking + rank] % ROLL_BASE
        if rank < step.deals:
            place = PLATTER
        elif step.as_fallen:
            fallen_before = count_bits(on_fields & first_bits(index))
            place = min(fallen_before + 1, machine.program.die_fields)
        else:
            place = min(rank - step.deals + 1, machine.program.die_fields)
        die = roll[index] // ROLL_BASE
        put_die(machine, die, place)
        if machine.log is not None:
            machine.log.moved(die, place)
