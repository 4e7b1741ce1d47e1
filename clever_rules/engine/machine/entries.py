# cython: language_level=3
"""Where a die, a sum or a bonus can be entered.

Listing moves, playing one and explaining a refusal all narrow the machine's selection in the same order:
`select_die` or `select_sum_or_bonus`, then `select_area`, then `work_out_number`, and last a spot.
"""

from typing import Any

from ...language.limits import MOVES
from ..bits import bit, has_bit, lowest_member, with_bit, without_bit, without_bits, without_lowest_bit
from ..moves import entry_move
from .accessors import is_active, is_closed, number_on_die
from .cells import previous
from .codes import (
    BLOCK,
    BONUS,
    ENTRY_KINDS,
    EVERY_SPOT,
    EXTRA_DIE,
    NONE,
    OUT,
    PICK,
    PLACES,
    POOL,
    ROLL_BASE,
    THIS_FIELD,
    UNKNOWN,
)
from .dice import dice_of, this_field
from .expressions import evaluate
from .records import Area, Block, Dice, DieNumber, Expression, Guard, Source, Spot, Target, Way
from .sieves import sift
from .state import Entry, LegalMove, Machine, Pending, count_work, fault

OWN_NUMBER = DieNumber(0, NONE, 0)
"""Something is entered as it is, with no action to change its number."""

_KEYS_PER_CHANGE = 100_000  # more than the key offsets of any actions add up to


# Selecting


def origin_index(place: int, has_active_role: bool, kind: int) -> int:
    """Where an origin stands in `Program.origins`: by place from OUT up, then by role, then by kind of entry."""
    role = 1 if has_active_role else 0
    return ((place - OUT) * 2 + role) * ENTRY_KINDS + kind


def select_die(machine: Machine, die: int, kind: int) -> None:
    """Select a die for a PICK, as an EXTRA_DIE or for an ACTION.

    A die that is picked onto a die field counts as lying there already. An action's die is like a pick where it lies.
    """
    goes_to_field = kind == PICK and machine.step.to == THIS_FIELD
    place = this_field(machine) if goes_to_field else machine.slots[PLACES + die]
    entry_kind = EXTRA_DIE if kind == EXTRA_DIE else PICK
    machine.origin = machine.program.origins[origin_index(place, is_active(machine), entry_kind)]
    machine.source = die
    machine.is_die = True
    machine.hand = NONE
    machine.face = machine.counts_as = number_on_die(machine, die)


def select_sum_or_bonus(machine: Machine, source: int, kind: int, hand: int) -> None:
    """Select a sum for a PICK, with its dice as `hand`, or else a pending entry as a BONUS, with NONE."""
    machine.origin = machine.program.origins[origin_index(POOL, is_active(machine), kind)]
    machine.source = source
    machine.is_die = False
    machine.hand = hand


def select_area(machine: Machine, target: Target) -> bool:
    """Select the area in which to enter. Returns whether it is still open."""
    area = target.area
    if is_closed(machine, area):
        return False
    machine.partner = 0 if target.partner == NONE else number_on_die(machine, target.partner)
    if area.common_parts:
        machine.common_values = []
        for part in area.common_parts:
            machine.common_values.append(evaluate(machine, part))
    return True


def work_out_number(machine: Machine, area: Area, counts_as: int) -> None:
    """Work out the number to enter: what the selected source counts as, unless the area has a formula for it."""
    machine.counts_as = machine.number = counts_as
    if not machine.is_die:
        machine.face = counts_as
    if area.number is not None and (machine.is_die or machine.partner):
        machine.number = _apply_formula(machine, area, area.number)
    offset = machine.number - area.lowest
    if 0 <= offset < area.span:
        machine.table_index = area.table_starts[machine.origin.index] + offset
    else:
        machine.table_index = NONE


def _apply_formula(machine: Machine, area: Area, formula: Expression) -> int:
    """The value of an area's formula, from its table where that has it."""
    row = machine.counts_as * ROLL_BASE
    if 0 <= row < len(area.numbers):
        number = area.numbers[row + machine.partner]
        if number != UNKNOWN:
            return number
    return evaluate(machine, formula)


def offered_dice(machine: Machine, dice: Dice | None, condition: Expression | None, kind: int) -> int:
    """Those of some dice that meet a condition, when each is selected for a kind of move."""
    if dice is None:
        return 0
    offered = dice_of(machine, dice)
    if condition is None:
        return offered
    return _dice_that_meet(machine, offered, condition, kind)


def _dice_that_meet(machine: Machine, dice: int, condition: Expression, kind: int) -> int:
    for die in range(machine.program.dice):
        if has_bit(dice, die):
            select_die(machine, die, kind)
            if not evaluate(machine, condition):
                dice = without_bit(dice, die)
    return dice


def pending_numbers(machine: Machine, pending: Pending, target: Target) -> tuple[int, ...]:
    """What a pending entry can count as in the selected area."""
    if machine.partner:
        return target.faces
    if target.numbers:
        return target.numbers
    return (pending.number,)


# Testing a spot


def is_open(machine: Machine, way: Way, spot: Spot) -> bool:
    """Whether a spot holds what the way goes over, and is within reach on its track."""
    if machine.marks[machine.first_mark + spot.cell] != way.over:
        return False
    if way.cursor == NONE:
        return True
    cursor = machine.slots[machine.first_slot + way.cursor]
    if spot.order <= cursor:
        return spot.order == cursor
    return way.skipping or first_gap(machine, way, spot, cursor) == 0


def first_gap(machine: Machine, way: Way, spot: Spot, start: int) -> int:
    """The first cell that is still to do before a spot, from `start` along its track's free cells, or 0."""
    for order in range(start, spot.order):
        cell = way.free[order]
        if machine.marks[machine.first_mark + cell] < way.done and cell not in spot.cells:
            return cell
    return 0


def failing_guard(machine: Machine, way: Way, spot: Spot, guards: tuple[Guard, ...]) -> Guard | None:
    """Select a spot, and return the first of some guards that refuses the entry there."""
    machine.way = way
    machine.spot = spot
    machine.cell = spot.cell
    for guard in guards:
        machine.work_left -= guard.size
        if guard.needs_previous and previous(machine, way, spot) == UNKNOWN:
            continue
        is_met = evaluate(machine, guard.test) != 0
        if machine.log is not None:
            machine.log.tested(guard, is_met)
        if not is_met:
            return guard
    return None


def _passes_other_guards(machine: Machine, area: Area, way: Way, spot: Spot) -> bool:
    """Whether the entry passes the guards that `Block.allowed` does not cover. For a number beyond it, that is all."""
    if machine.table_index == NONE:
        return failing_guard(machine, way, spot, way.guards) is None
    if len(way.allowed_after) > 0:
        number_before = previous(machine, way, spot)
        if number_before != UNKNOWN:
            row = number_before - area.lowest
            if not 0 <= row < area.span:
                return failing_guard(machine, way, spot, way.guards) is None
            if not way.allowed_after[row * area.span + machine.number - area.lowest]:
                return False
    return not way.guards_in_play or failing_guard(machine, way, spot, way.guards_in_play) is None


# Listing entries. Each of these functions adds to `found`. `extra` is the action spent on an extra die, or NONE.


def list_face(machine: Machine, found: list[LegalMove], die: Source, extra: int) -> None:
    """Add the entries of the selected die, as the number that it shows."""
    face = machine.face
    own_number: DieNumber = OWN_NUMBER
    for target in die.when_picked:
        if _select_number(machine, target, face):
            _list_number(machine, found, target, extra, own_number)


def list_die(
    machine: Machine, found: list[LegalMove], die: Source, die_numbers: tuple[DieNumber, ...], extra: int
) -> None:
    """Add the entries of the selected die, as each number that it can count as."""
    for group in die.groups:
        for die_number in die_numbers:
            number = die_number.number or machine.face
            for target in group:
                if _select_number(machine, target, number):
                    _list_number(machine, found, target, extra, die_number)


def _select_number(machine: Machine, target: Target, counts_as: int) -> bool:
    """Select an area for the selected die, and what that counts as. Returns whether the area is still open."""
    if target.is_plain:  # a short cut for the two calls below
        machine.counts_as = machine.number = counts_as
        machine.table_index = target.area.table_starts[machine.origin.index] + counts_as - 1
        return True
    if not select_area(machine, target):
        return False
    work_out_number(machine, target.area, counts_as)
    return True


def list_pending(machine: Machine, found: list[LegalMove], pending: Pending) -> None:
    """Add the ways to make a pending entry."""
    select_sum_or_bonus(machine, pending.source, BONUS, NONE)
    for target in machine.program.sources[pending.source].targets:
        may_go_there = pending.area == NONE or pending.area == target.area.index
        if may_go_there and select_area(machine, target):
            list_numbers(machine, found, target, pending_numbers(machine, pending, target))


def _list_number(machine: Machine, found: list[LegalMove], target: Target, extra: int, die_number: DieNumber) -> None:
    """Add the entries of the one number that was worked out."""
    for block in target.area.blocks:
        spots = machine.slots[machine.first_slot + block.slot]
        if machine.table_index == NONE:
            spots = without_bits(spots, _refused_spots(machine, target, block, spots))
        else:
            spots &= block.allowed[machine.table_index]
            if block.sieve is not None:
                spots = sift(machine, block.sieve, block, spots)
            if spots & block.to_test:
                spots = without_bits(spots, _refused_spots(machine, target, block, spots & block.to_test))
        if not spots:
            continue
        known = known_entries(machine, target, extra, die_number)
        while spots > 0:
            place = lowest_member(spots)
            spots = without_lowest_bit(spots)
            entry: Any = known[block.index * BLOCK + place]
            if entry is None:
                entry = new_entry(machine, target, block.ways[place], block.spots[place], extra, die_number)
            found.append(entry)
    if len(found) > MOVES:
        stop_oversized_decision(machine)


def _refused_spots(machine: Machine, target: Target, block: Block, spots: int) -> int:
    """Those of some spots of a block at which a guard refuses the entry."""
    refused = 0
    while spots > 0:
        place = lowest_member(spots)
        spots = without_lowest_bit(spots)
        if not _passes_other_guards(machine, target.area, block.ways[place], block.spots[place]):
            refused = with_bit(refused, place)
        if machine.work_left < 0:
            stop_oversized_decision(machine)
    return refused


def list_numbers(machine: Machine, found: list[LegalMove], target: Target, numbers: tuple[int, ...]) -> None:
    """Add the entries of the selected sum or bonus, which has rising `numbers` to choose from."""
    if len(numbers) == 1:
        work_out_number(machine, target.area, numbers[0])
        _list_number(machine, found, target, NONE, OWN_NUMBER)
        return
    table_indexes = machine.top  # a list on the stack, with an item for each number
    for number in numbers:
        work_out_number(machine, target.area, number)
        machine.stack[machine.top] = machine.table_index
        machine.top += 1
    for block in target.area.blocks:
        _list_numbers_in_block(machine, found, target, block, numbers, table_indexes)
    machine.top = table_indexes


def _list_numbers_in_block(
    machine: Machine, found: list[LegalMove], target: Target, block: Block, numbers: tuple[int, ...], table_indexes: int
) -> None:
    """Add the entries spot by spot, and at each spot number by number."""
    count = len(numbers)
    candidates = machine.top  # a list on the stack: for each number, the spots that it may fit
    machine.top += count
    open_spots = machine.slots[machine.first_slot + block.slot]
    if block.sieve is not None and not block.sieve_reads_number:
        open_spots = sift(machine, block.sieve, block, open_spots)
    spots = 0
    to_test = block.to_test
    for index in range(count):
        table_index = machine.stack[table_indexes + index]
        fitting = open_spots
        if table_index == NONE:
            to_test = EVERY_SPOT
        else:
            fitting &= block.allowed[table_index]
        if block.sieve is not None and block.sieve_reads_number:
            work_out_number(machine, target.area, numbers[index])
            fitting = sift(machine, block.sieve, block, fitting)
        machine.stack[candidates + index] = fitting
        spots |= fitting

    while spots > 0:
        place = lowest_member(spots)
        spots = without_lowest_bit(spots)
        way = block.ways[place]
        spot = block.spots[place]
        needs_test = has_bit(to_test, place)
        takes_highest = way.write is None  # such a move names no number, and the highest that fits counts
        for tried in range(count):
            index = count - 1 - tried if takes_highest else tried
            if has_bit(machine.stack[candidates + index], place):
                is_added = _add_entry(machine, found, target, way, spot, numbers[index], needs_test)
                if is_added and takes_highest:
                    break
        if machine.work_left < 0 or len(found) > MOVES:
            stop_oversized_decision(machine)
    machine.top = candidates


def _add_entry(
    machine: Machine, found: list[LegalMove], target: Target, way: Way, spot: Spot, number: int, needs_test: bool
) -> bool:
    """Add the entry of a sum or a bonus with one number at one spot. Returns False if a guard refuses it."""
    machine.counts_as = number
    if needs_test:
        work_out_number(machine, target.area, number)
        if not _passes_other_guards(machine, target.area, way, spot):
            return False
    entry: Any = _entries_by_key(target, number)[spot.index]
    if entry is None:
        entry = new_entry(machine, target, way, spot, NONE, OWN_NUMBER)
    found.append(entry)
    return True


def stop_oversized_decision(machine: Machine) -> None:
    """Raise the fault for too much work, if that is the trouble, and else for too many moves."""
    count_work(machine, 0)
    message = f"in play, one decision has more than {MOVES:,} legal moves; use fewer cells, dice or actions"
    raise fault(machine, ("areas",), message, 0)


# Each `Entry` is made once, and then shared by all games of the program


def known_entries(machine: Machine, target: Target, extra: int, die_number: DieNumber) -> list[object]:
    """By spot, the entries of the selected source that spend these actions, with None for each that is not made yet.

    The key to that list is the number, plus an offset for each action. A die that is entered with its own face has 0
    as its number, so one entry serves for every face.
    """
    key = die_number.number if machine.is_die else machine.counts_as
    if extra != NONE:
        key += machine.program.actions[extra].key_offset
    if die_number.changes:
        key += machine.program.actions[die_number.changer].key_offset
        key += (die_number.changes - 1) * _KEYS_PER_CHANGE
    return _entries_by_key(target, key)


def _entries_by_key(target: Target, key: int) -> list[object]:
    if 0 <= key < len(target.moves) and len(target.moves[key]) > 0:
        return target.moves[key]
    return _rare_or_first_entries(target, key)


def _rare_or_first_entries(target: Target, key: int) -> list[object]:
    if target.rare_moves is None:
        target.rare_moves = {}
    entries: list[object] = target.moves[key] if 0 <= key < len(target.moves) else target.rare_moves.setdefault(key, [])
    if not entries:
        entries += [None] * (len(target.area.blocks) * BLOCK)
    return entries


def new_entry(machine: Machine, target: Target, way: Way, spot: Spot, extra: int, die_number: DieNumber) -> Entry:
    """Make an entry of the selected source, and keep it among the known ones."""
    if machine.is_die:
        number = die_number.number
        names_number = number != 0
        dice = bit(machine.source)
    else:
        number = machine.counts_as
        names_number = target.is_chosen and way.write is not None
        dice = 0

    if machine.origin.is_bonus:
        kind = BONUS
    elif extra != NONE:
        kind = EXTRA_DIE
    else:
        kind = PICK

    using: list[str] = []
    if extra != NONE:
        using.append(machine.program.actions[extra].name)
    for _ in range(die_number.changes):
        using.append(machine.program.actions[die_number.changer].name)

    name = machine.program.sources[machine.source].name
    move = entry_move(name, number if names_number else None, target.area.name, spot.label, spot.option, tuple(using))
    entry = Entry(
        kind, move, machine.source, number, extra, dice, NONE, target, way, spot, die_number.changer, die_number.changes
    )
    known_entries(machine, target, extra, die_number)[spot.index] = entry
    return entry
