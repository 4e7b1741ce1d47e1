# cython: language_level=3
"""What changes the sheet of the seat in hand: entries, and what is won, spent and lost."""

from ...language.limits import RESULT, SPACES, WRITTEN
from .codes import (
    BONUS,
    CHANGED,
    CIRCLE,
    COUNTED,
    CROSS,
    EMPTY,
    FACES,
    IN_POOL,
    PICK,
    PLATTER,
    ROW,
    STAY,
    THIS_FIELD,
    UNKNOWN,
    ZERO,
)
from .entries import aim, approach, hold_die, hold_other, is_open, this_field
from .expressions import evaluate
from .options import space_for
from .program import Action, Area, Effect, Gift, Reward, Spot, Way
from .state import Entry, Machine, Pending, fault, lying_in, move_dice
from .sums import hold_sum_for

# What becomes of a reward or an effect
_OPEN = 0
_WON = 1
_OTHERWISE = 2
_FORFEITED = 3


def hold_entry(m: Machine, entry: Entry) -> None:
    """Take a legal entry in hand, as it was when it was listed."""
    if entry.kind == BONUS:
        hold_other(m, entry.source, BONUS, -1)
    elif entry.dice:
        hold_die(m, entry.source, entry.kind)
    else:
        hold_sum_for(m, entry)
    approach(m, entry.target)
    aim(m, entry.target.area, m.face if entry.dice and not entry.number else entry.number)
    m.way, m.spot, m.cell = entry.way, entry.spot, entry.spot.cell


def mark_of(m: Machine, entry: Entry) -> int:
    """What the entry in hand puts in its cell."""
    write = entry.way.write
    if write is None:
        return entry.way.mark
    number = evaluate(m, write)
    if abs(number) > WRITTEN:
        raise fault(m, write.path, f"in play, this writes {number}, but a cell holds -{WRITTEN} to {WRITTEN}", 0)
    return ZERO + number


def enter(m: Machine, entry: Entry) -> None:
    """Make the entry in hand. Its conditions are judged on the sheet and the dice as they were before it."""
    area, way, spot, number = entry.target.area, entry.way, entry.spot, m.number
    mark = mark_of(m, entry)
    bottom = verdicts = m.top
    for index in range(len(spot.rewards)):
        reward, verdict = spot.rewards[index], _OPEN
        if way.over < reward.least <= mark and 0 < reward.needed - _count(m, reward) <= spot.overlaps[index]:
            verdict = _FORFEITED
            if way.wins_rewards and (area.rewards_if is None or evaluate(m, area.rewards_if)):
                is_met = reward.condition is None or evaluate(m, reward.condition) != 0
                verdict = _WON if is_met else _OTHERWISE if reward.otherwise else _FORFEITED
        m.items[m.top] = verdict
        m.top += 1
    for effect in area.effects:
        verdict = _WON if effect.condition is None or evaluate(m, effect.condition) else _OPEN
        m.items[m.top] = verdict
        m.top += 1
    m.swept = _swept(m, entry.source) if entry.kind == PICK else 0

    if entry.action >= 0:
        spend(m, m.program.actions[entry.action], 0)
    for _ in range(entry.changes):
        spend(m, m.program.actions[entry.changer], entry.number)
    if entry.kind == PICK and m.step.to != STAY:
        move_dice(m, entry.dice or m.hand, this_field(m) if m.step.to == THIS_FIELD else m.step.to)
    if m.swept:
        move_dice(m, m.swept, PLATTER)
    put_mark(m, area, spot.cells, mark)
    if m.log is not None:
        m.log.marked(m.seat, entry, mark)

    for reward in spot.rewards:
        if m.items[verdicts] != _OPEN:
            _reward(m, area, reward, m.items[verdicts], number)
        verdicts += 1
    if area.effects:
        _follow(m, entry, verdicts, number)
    m.top = bottom


def _follow(m: Machine, entry: Entry, verdicts: int, number: int) -> None:
    """Hand out what an entry's effects give, with those for other dice last."""
    area = entry.target.area
    for index in range(len(area.effects)):
        if m.items[verdicts + index] == _WON and area.effects[index].for_each_die is None:
            give(m, m.program.gifts[area.effects[index].gift], number, "effect", area.name, None)
    for index in range(len(area.effects)):
        if m.items[verdicts + index] == _WON:
            _for_each_die(m, entry, area.effects[index], number)


def _reward(m: Machine, area: Area, reward: Reward, verdict: int, number: int) -> None:
    for gift in reward.otherwise if verdict == _OTHERWISE else reward.gifts:
        if verdict != _FORFEITED:
            give(m, m.program.gifts[gift], number, "reward", area.name, reward.key)
        elif m.log is not None:
            m.log.lost(m.seat, m.program.gifts[gift].name, "forfeited", "reward", area.name, reward.key)


def _count(m: Machine, reward: Reward) -> int:
    count = 0
    for cell in reward.cells:
        count += m.marks[m.sheet + cell] >= reward.least
    return count


def _swept(m: Machine, source: int) -> int:
    """The dice that picking what is in hand sends to the platter."""
    swept = 0
    if m.step.sweep is not None:
        pool = lying_in(m, IN_POOL) & ~(1 << source if m.is_die else m.hand)
        faces = m.step.swept_faces[m.face] if m.is_die and m.step.swept_faces else -1
        for die in range(m.program.dice):
            if pool >> die & 1:
                m.other = die
                swept |= (faces >> m.slots[FACES + die] & 1 if faces >= 0 else evaluate(m, m.step.sweep)) << die
    return swept


def _for_each_die(m: Machine, entry: Entry, effect: Effect, number: int) -> None:
    if effect.for_each_die is None:
        return
    for die in range(m.program.dice):
        face: int = m.slots[FACES + die]
        m.other = die
        if not face or entry.dice >> die & 1 or not evaluate(m, effect.for_each_die):
            continue
        if effect.gift >= 0:
            give(m, m.program.gifts[effect.gift], number, "effect", entry.target.area.name, None)
        else:
            m.pending += (Pending(m.seat, die, face, effect.area),)
            if m.log is not None:
                m.log.won(m.seat, m.program.sources[die].name, "effect", entry.target.area.name, None, 1)


def put_mark(m: Machine, area: Area, cells: tuple[int, ...], mark: int) -> None:
    """Mark a cell or a region, in which a number stands in the first cell."""
    for cell in cells:
        m.marks[m.sheet + cell] = min(mark, CROSS)
    m.marks[m.sheet + cells[0]] = mark
    _changed(m, area)
    for way in area.ways:
        _reopen(m, way, way.at.get(cells[0]))
        if way.cursor >= 0:
            before: int = m.slots[m.base + way.cursor]
            after = _advance(m, way, before)
            for order in range(before, len(way.free) if way.has_regions else after + 1):
                _reopen(m, way, way.by_order[order])


def retrace(m: Machine, area: Area) -> None:
    """Work out from nothing what follows from an area's marks."""
    _changed(m, area)
    for way in area.ways:
        if way.cursor >= 0:
            _advance(m, way, 0)
        for spot in way.spots:
            _reopen(m, way, spot)


def _changed(m: Machine, area: Area) -> None:
    m.slots[CHANGED] = 1
    if area.score_slot >= 0:
        m.slots[m.base + area.score_slot] = UNKNOWN


def _advance(m: Machine, way: Way, cursor: int) -> int:
    for index in range(cursor, len(way.free)):
        if m.marks[m.sheet + way.free[index]] >= way.done:
            cursor = index + 1
        elif not way.skipping:
            break
    m.slots[m.base + way.cursor] = cursor
    return cursor


def _reopen(m: Machine, way: Way, spot: Spot | None) -> None:
    if spot is not None:
        spots: int = m.slots[m.base + spot.slot]
        m.slots[m.base + spot.slot] = spots | spot.bit if is_open(m, way, spot) else spots & ~spot.bit


def settle_pending(m: Machine, source: int, number: int, area: int) -> None:
    """Take off the pending entry that a move makes or skips."""
    takes_number = m.program.sources[source].takes_number
    for index in range(len(m.pending)):
        item = m.pending[index]
        is_same = item.number == number and (item.area < 0 or item.area == area)
        if item.seat == m.seat and item.source == source and (is_same or not takes_number):
            m.pending = m.pending[:index] + m.pending[index + 1 :]
            return


def give(m: Machine, gift: Gift, number: int, cause: str, area: str | None, by: str | None) -> None:
    """Hand out a gift. `number` is that of the entry which wins it."""
    m.slots[CHANGED] = 1
    if gift.kind == ROW and m.slots[m.base + gift.slot] == len(gift.spaces):
        if m.log is not None:
            m.log.lost(m.seat, gift.name, "row_full", cause, area, by)
        return
    if m.log is not None:
        m.log.won(m.seat, gift.name, cause, area, by, 1)
    if gift.kind == COUNTED:
        m.slots[m.base + gift.slot] = min(m.slots[m.base + gift.slot] + 1, RESULT)
    elif gift.kind == ROW:
        circle_space(m, gift)
        if m.slots[m.base + gift.slot] == len(gift.spaces):
            for last in gift.last_space:
                give(m, m.program.gifts[last], 0, "last_space", None, gift.name)
    else:
        is_same = m.program.sources[gift.source].takes_number
        m.pending += (Pending(m.seat, gift.source, number if is_same else 0, -1),)


def give_times(m: Machine, gift: Gift, times: int, cause: str, by: str | None) -> None:
    """Hand out a gift several times. Of actions and entries, no more can be used than a row has spaces."""
    if gift.kind == COUNTED and times > 1:
        m.slots[CHANGED] = 1
        m.slots[m.base + gift.slot] = min(m.slots[m.base + gift.slot] + times, RESULT)
        if m.log is not None:
            m.log.won(m.seat, gift.name, cause, None, by, times)
        return
    for _ in range(min(times, SPACES)):
        give(m, gift, 0, cause, None, by)


def circle_space(m: Machine, row: Gift) -> None:
    m.marks[m.sheet + row.first_space + m.slots[m.base + row.slot]] = CIRCLE
    m.slots[m.base + row.slot] += 1
    m.slots[m.base + row.slot + 1] += 1


def cross_space(m: Machine, row: Gift, index: int) -> None:
    m.marks[m.sheet + row.first_space + index] = CROSS
    m.slots[m.base + row.slot + 1] -= 1
    m.slots[CHANGED] = 1


def refill(m: Machine, row: Gift, count: int) -> None:
    """Leave a row with its first spaces won and unspent."""
    m.slots[m.base + row.slot] = m.slots[m.base + row.slot + 1] = count
    for index in range(len(row.spaces)):
        m.marks[m.sheet + row.first_space + index] = CIRCLE if index < count else EMPTY


def spend(m: Machine, action: Action, number: int) -> None:
    """Pay for an action with the leftmost space that can give a number, and win what using it gives."""
    cross_space(m, action.row, space_for(m, action.row, number))
    if m.log is not None:
        m.log.spent(m.seat, action.name)
    for gift in action.costs:
        take_away(m, m.program.gifts[gift], 1, "action", action.name)
    for gift in action.gifts:
        give(m, m.program.gifts[gift], 0, "action", None, action.name)


def take_away(m: Machine, gift: Gift, times: int, cause: str, by: str) -> None:
    """Take back something counted, or the leftmost unspent spaces of a row."""
    taken = 0
    if gift.kind == COUNTED:
        taken = max(min(times, m.slots[m.base + gift.slot]), 0)
        m.slots[m.base + gift.slot] -= taken
        m.slots[CHANGED] = 1
    for index in range(len(gift.spaces)):
        if taken < times and m.marks[m.sheet + gift.first_space + index] == CIRCLE:
            cross_space(m, gift, index)
            taken += 1
    if m.log is not None:
        for _ in range(min(taken, SPACES)):
            m.log.lost(m.seat, gift.name, "taken", cause, None, by)
