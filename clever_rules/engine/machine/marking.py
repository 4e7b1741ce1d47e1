# cython: language_level=3
"""Makes an entry on the selected seat's sheet, with its rewards and effects."""

from ...language.limits import WRITTEN
from ..bits import bit, has_bit, lowest_member, with_bit, without_bits, without_lowest_bit
from .accessors import number_on_die
from .cells import count_marks
from .codes import (
    BONUS,
    CHANGED,
    CROSS,
    EARLIER_CELL,
    FACES,
    IN_POOL,
    NONE,
    PICK,
    PLATTER,
    STAY,
    UNKNOWN,
    WHOLE_ENTRY,
    ZERO,
)
from .dice import destination, lying_in, move_dice
from .entries import is_open, select_area, select_die, select_sum_or_bonus, work_out_number
from .expressions import evaluate
from .gifts import give, spend
from .lists import push
from .records import Area, Effect, Expression, Reward, Spot, Way
from .state import Entry, Machine, Pending, fault
from .sums import select_sum_for

# Verdicts: what becomes of a reward or an effect when an entry is made
_NOT_DUE = 0
_WON = 1
_OTHERWISE = 2  # its condition fails, and it has other gifts for that
_FORFEITED = 3


def select_entry(machine: Machine, entry: Entry) -> None:
    """Select a legal entry, as it was when it was listed."""
    counts_as = entry.number
    if entry.kind == BONUS:
        select_sum_or_bonus(machine, entry.source, BONUS, NONE)
    elif entry.dice:
        select_die(machine, entry.source, entry.kind)
        counts_as = entry.number or machine.face
    else:
        select_sum_for(machine, entry)
    select_area(machine, entry.target)
    work_out_number(machine, entry.target.area, counts_as)
    machine.way = entry.way
    machine.spot = entry.spot
    machine.cell = entry.spot.cell


def mark_of(machine: Machine, entry: Entry) -> int:
    """What the selected entry puts in its cell."""
    write = entry.way.write
    if write is None:
        return entry.way.mark
    number = evaluate(machine, write)
    if abs(number) > WRITTEN:
        raise fault(machine, write.path, f"in play, this writes {number}, but a cell holds -{WRITTEN} to {WRITTEN}", 0)
    return ZERO + number


def enter(machine: Machine, entry: Entry) -> None:
    """Make the selected entry. Its conditions are judged on the sheet and the dice as they were before it."""
    enter_part(machine, entry, WHOLE_ENTRY)


def enter_part(machine: Machine, entry: Entry, part: int) -> None:
    """Make the selected entry, or one cell of an entry of several. What is due once for them all comes with the last.

    The log has been told of each such cell when it was chosen.
    """
    area = entry.target.area
    spot = entry.spot
    number = machine.number
    mark = mark_of(machine, entry)

    # Judge. The verdicts wait in two lists on the stack.
    reward_verdicts = machine.top
    for index in range(len(spot.rewards)):
        is_complete = completes_reward(machine, entry.way, spot, index, mark)
        push(machine, _judge_reward(machine, entry, spot.rewards[index]) if is_complete else _NOT_DUE)
    effect_verdicts = machine.top
    for effect in area.effects:
        is_due = part != EARLIER_CELL or effect.reads_cell
        is_met = is_due and (effect.condition is None or evaluate(machine, effect.condition) != 0)
        push(machine, _WON if is_met else _NOT_DUE)

    if part != EARLIER_CELL:
        _pay_and_move_dice(machine, entry)
    put_mark(machine, area, spot.cells, mark)
    if machine.log is not None and part == WHOLE_ENTRY:
        machine.log.marked(machine.seat, entry, mark)

    # Hand out what was won
    for index in range(len(spot.rewards)):
        verdict = machine.stack[reward_verdicts + index]
        if verdict != _NOT_DUE:
            _hand_out_reward(machine, area, spot.rewards[index], verdict, number)
    if area.effects:
        _apply_effects(machine, entry, effect_verdicts, number)
    if entry.way.gifts and part != EARLIER_CELL:
        for gift in entry.way.gifts:
            give(machine, machine.program.gifts[gift], number, "effect", area.name, None)
    machine.top = reward_verdicts


# What an entry costs, and the dice that a pick moves


def _pay_and_move_dice(machine: Machine, entry: Entry) -> None:
    machine.swept = _swept_dice(machine) if entry.kind == PICK else 0
    if entry.action != NONE:
        spend(machine, machine.program.actions[entry.action], 0)
    for _ in range(entry.changes):
        spend(machine, machine.program.actions[entry.changer], entry.number)
    if entry.kind == PICK and machine.step.to != STAY:
        move_dice(machine, _picked_dice(machine), destination(machine))
    if machine.swept:
        move_dice(machine, machine.swept, PLATTER)


def _picked_dice(machine: Machine) -> int:
    """The selected die, or the dice of the selected sum."""
    return bit(machine.source) if machine.is_die else machine.hand


def _swept_dice(machine: Machine) -> int:
    """The dice that picking the selected die or sum sends to the platter."""
    step = machine.step
    if step.sweep is None:
        return 0
    others = without_bits(lying_in(machine, IN_POOL), _picked_dice(machine))
    is_precomputed = machine.is_die and len(step.swept_faces) > 0
    swept = 0
    while others > 0:
        die = lowest_member(others)
        others = without_lowest_bit(others)
        machine.other = die
        if is_precomputed:
            is_swept = has_bit(step.swept_faces[machine.face], machine.slots[FACES + die])
        else:
            is_swept = evaluate(machine, step.sweep) != 0
        if is_swept:
            swept = with_bit(swept, die)
    return swept


# Rewards and effects. `number` is that of the entry which wins them.


def completes_reward(machine: Machine, way: Way, spot: Spot, index: int, mark: int) -> bool:
    """Whether a mark at a spot would complete the one of its rewards that has this index."""
    reward = spot.rewards[index]
    if not way.over < reward.least <= mark:  # the cell counted already, or would still not count
        return False
    missing = reward.needed - count_marks(machine, reward.cells, reward.least)
    return 0 < missing <= spot.overlaps[index]


def _judge_reward(machine: Machine, entry: Entry, reward: Reward) -> int:
    """The verdict on a reward that the selected entry completes."""
    if not entry.way.wins_rewards:
        return _FORFEITED
    rewards_if = entry.target.area.rewards_if
    if rewards_if is not None and not evaluate(machine, rewards_if):
        return _FORFEITED
    if reward.condition is None or evaluate(machine, reward.condition):
        return _WON
    return _OTHERWISE if reward.otherwise else _FORFEITED


def _hand_out_reward(machine: Machine, area: Area, reward: Reward, verdict: int, number: int) -> None:
    if machine.log is not None:
        machine.log.reached(reward)
        if verdict != _FORFEITED:
            machine.log.applied(reward)
    gifts = reward.otherwise if verdict == _OTHERWISE else reward.gifts
    for index in gifts:
        gift = machine.program.gifts[index]
        if verdict != _FORFEITED:
            give(machine, gift, number, "reward", area.name, reward.key)
        elif machine.log is not None:
            machine.log.lost(machine.seat, gift.name, "forfeited", "reward", area.name, reward.key)


def _apply_effects(machine: Machine, entry: Entry, verdicts: int, number: int) -> None:
    """Hand out what an entry's effects give, with those for each other die last."""
    area = entry.target.area
    for index in range(len(area.effects)):
        effect = area.effects[index]
        if machine.stack[verdicts + index] == _WON and effect.for_each_die is None:
            if machine.log is not None:
                machine.log.applied(effect)
            give(machine, machine.program.gifts[effect.gift], number, "effect", area.name, None)
    for index in range(len(area.effects)):
        effect = area.effects[index]
        if machine.stack[verdicts + index] == _WON and effect.for_each_die is not None:
            _apply_for_each_die(machine, entry, effect, effect.for_each_die, number)


def _apply_for_each_die(machine: Machine, entry: Entry, effect: Effect, condition: Expression, number: int) -> None:
    """Apply an effect once for each other die that shows a face and meets a condition."""
    area_name = entry.target.area.name
    for die in range(machine.program.dice):
        face = machine.slots[FACES + die]
        machine.other = die
        if not face or has_bit(entry.dice, die) or not evaluate(machine, condition):
            continue
        if machine.log is not None:
            machine.log.applied(effect)
        if effect.gift != NONE:
            give(machine, machine.program.gifts[effect.gift], number, "effect", area_name, None)
        else:
            machine.pending += (Pending(machine.seat, die, number_on_die(machine, die), effect.area),)
            if machine.log is not None:
                machine.log.won(machine.seat, machine.program.sources[die].name, "effect", area_name, None, 1)


# Marks, and the slots that follow from them: cursors, open spots and the cached score


def put_mark(machine: Machine, area: Area, cells: tuple[int, ...], mark: int) -> None:
    """Mark a cell or a region. A number stands in a region's first cell, and the others get a cross."""
    first_cell = cells[0]
    for cell in cells:
        machine.marks[machine.first_mark + cell] = mark if cell == first_cell else min(mark, CROSS)
    note_change(machine, area)
    if area.latest_slot != NONE:
        machine.slots[machine.first_slot + area.latest_slot] = first_cell
    for way in area.ways:
        _update_spot(machine, way, way.by_cell[first_cell - area.first_cell])
        if way.cursor == NONE:
            continue
        old_cursor = machine.slots[machine.first_slot + way.cursor]
        new_cursor = _advance_cursor(machine, way, old_cursor)
        stop = len(way.free) if way.has_regions else new_cursor + 1  # a region can be open beyond the cursor
        for order in range(old_cursor, stop):
            _update_spot(machine, way, way.by_order[order])


def recompute_area(machine: Machine, area: Area) -> None:
    """Work out afresh all that follows from an area's marks."""
    note_change(machine, area)
    for way in area.ways:
        if way.cursor != NONE:
            _advance_cursor(machine, way, 0)
        for spot in way.spots:
            _update_spot(machine, way, spot)


def note_change(machine: Machine, area: Area) -> None:
    """Note that an area's marks have changed, so that its score is worked out anew."""
    machine.slots[CHANGED] = 1
    if area.score_slot != NONE:
        machine.slots[machine.first_slot + area.score_slot] = UNKNOWN


def _advance_cursor(machine: Machine, way: Way, start: int) -> int:
    """Move a way's cursor from `start` past the cells that are done, and return it."""
    cursor = start
    for order in range(start, len(way.free)):
        if machine.marks[machine.first_mark + way.free[order]] >= way.done:
            cursor = order + 1
        elif not way.skipping:
            break
    machine.slots[machine.first_slot + way.cursor] = cursor
    return cursor


def _update_spot(machine: Machine, way: Way, spot: Spot | None) -> None:
    """Note in a spot's block whether it is open."""
    if spot is None:
        return
    if is_open(machine, way, spot):
        machine.slots[machine.first_slot + spot.slot] |= spot.bit
    else:
        machine.slots[machine.first_slot + spot.slot] &= ~spot.bit
