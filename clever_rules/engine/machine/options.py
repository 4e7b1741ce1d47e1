# cython: language_level=3
"""What the seat in hand is asked, and its legal answers in their order."""

from ..moves import PASS as PASS_MOVE
from ..moves import action_move
from ..primitives import roomy_list
from .codes import (
    ACTION,
    ALL,
    ANY,
    CHOICE,
    CIRCLE,
    DICE_CHOICE,
    DONE,
    EXTRA_DIE,
    EXTRA_ROLL,
    EXTRA_ROLLS,
    FACES,
    FLAG,
    FLAGGED,
    IN_POOL,
    NOT_A_DIE,
    PASS,
    PICK,
    PICKING,
    PLACES,
    ROLL_NUMBER,
    ROW,
    SHIFT,
    SKIP,
    SWAP,
    TAKEN,
    TASK,
    TURN_OVER,
    USED,
    WAITING,
    WINDOW,
)
from .entries import hold_die, list_pending, list_readings
from .expressions import evaluate
from .program import Action, Dice, Expression, Gift, Reading
from .state import Entry, Machine, Option, Pending, count_bits, dice_of, lying_in
from .sums import list_sum

_PASSING = Option(PASS, PASS_MOVE, -1, 0, -1, 0, -1)
_USUAL_MOVES = 24
_PLAIN = (Reading(0, -1, 0),)


def ask(m: Machine) -> bool:
    """Give the seat its next decision. Returns whether it owes one."""
    found: list[Option] = roomy_list(_USUAL_MOVES)
    if m.pending:
        _list_pending(m, found)
    if not found:
        task: int = m.slots[m.base + TASK]
        if task == PICKING and not _list_picks(m, found):
            task = next_task(m)
        if task == WINDOW:
            _list_window(m, found)
        if not found:
            m.slots[m.base + TASK] = m.slots[m.base + USED] = DONE
    m.options[m.seat] = found
    m.slots[WAITING] = m.slots[WAITING] & ~(1 << m.seat) | (len(found) > 0) << m.seat
    return len(found) > 0


def next_task(m: Machine) -> int:
    """End the seat's task. A window for extra dice may follow a pick."""
    task: int = WINDOW if m.slots[m.base + TASK] == PICKING and m.step.window is not None else DONE
    m.slots[m.base + TASK], m.slots[m.base + USED] = task, 0
    return task


def _list_pending(m: Machine, found: list[Option]) -> None:
    """The entries of all pending bonuses, or of those that come first. Where none fits, all are lost."""
    has_first = False
    offered: list[int] = []
    for item in m.pending:
        if item.seat != m.seat or item.source in offered:  # a move names no number, so those of one name take turns
            continue
        source, start = m.program.sources[item.source], len(found)
        if source.is_first or not has_first:
            list_pending(m, found, item)
        if len(found) > start:
            offered.append(item.source)
            if source.is_optional:
                found.append(Option(SKIP, source.skip, item.source, item.number, -1, item.area, -1))
            if source.is_first and not has_first:
                del found[:start]
                has_first = True
    if not found:
        kept: list[Pending] = []
        for item in m.pending:
            if item.seat != m.seat:
                kept.append(item)
            elif m.log is not None:
                m.log.lost(m.seat, m.program.sources[item.source].name, "no_entry", None, None, None)
        m.pending = tuple(kept)


def _list_picks(m: Machine, found: list[Option]) -> bool:
    """Returns whether there is anything to ask."""
    step = m.step
    gone: int = m.slots[m.base + USED] | m.slots[TAKEN]
    if step.chooses_dice or step.gifts:
        _list_choices(m, found, gone)
        if found:
            _list_actions(m, found)
        return len(found) > 0
    usual = offered_dice(m, step.dice, step.only, PICK)
    _list_dice(m, found, usual & ~gone, -1)
    for index in range(len(step.sums)):
        if not gone >> NOT_A_DIE + index & 1:
            list_sum(m, found, step.sums[index])
    otherwise = step.otherwise if m.players > 1 else step.solo_otherwise
    if otherwise is not None and not has_free_entry(found):
        _list_dice(m, found, offered_dice(m, otherwise, step.only, PICK) & ~usual & ~gone, -1)
    may_pass = not (step.must and has_free_entry(found))
    _list_actions(m, found)
    if may_pass:
        found.append(_PASSING)
    return True


def has_free_entry(options: list[Option]) -> bool:
    """Whether one of some entries spends no action."""
    for option in options:
        if isinstance(option, Entry):
            entry: Entry = option
            if entry.changes == 0:
                return True
    return False


def holds_any(m: Machine, actions: tuple[Action, ...]) -> bool:
    for action in actions:
        if unspent(m, action.row):
            return True
    return False


def _list_window(m: Machine, found: list[Option]) -> None:
    for action in m.step.extra_dice:
        if unspent(m, action.row) and can_pay(m, action):
            dice = offered_dice(m, action.dice, action.condition, EXTRA_DIE)
            _list_dice(m, found, dice & ~m.slots[m.base + USED], action.index)
    if not m.step.has_pick:
        _list_actions(m, found)
    if found:
        found.append(_PASSING)


def unspent(m: Machine, row: Gift) -> int:
    return m.slots[m.base + row.slot + 1]


def in_stock(m: Machine, gift: Gift) -> int:
    """How many of an action, a scoring bonus or a counter the seat could still lose."""
    return unspent(m, gift) if gift.kind == ROW else m.slots[m.base + gift.slot]


def can_pay(m: Machine, action: Action) -> bool:
    """Whether the seat has what an action costs beside its own space."""
    for cost in action.costs:
        if in_stock(m, m.program.gifts[cost]) < action.costs.count(cost):
            return False
    return True


def space_for(m: Machine, row: Gift, number: int) -> int:
    """The leftmost unspent space of a row that can give a number, or -1."""
    for index in range(m.slots[m.base + row.slot]):
        if m.marks[m.sheet + row.first_space + index] == CIRCLE:
            printed = row.spaces[index]
            if printed == 0 or printed == number:
                return index
    return -1


def offered_dice(m: Machine, dice: Dice | None, condition: Expression | None, kind: int) -> int:
    """Those of some dice that meet a condition, when each is held for a kind of move."""
    found = 0 if dice is None else dice_of(m, dice)
    if condition is not None:
        for die in range(m.program.dice):
            if found >> die & 1:
                hold_die(m, die, kind)
                if not evaluate(m, condition):
                    found ^= 1 << die
    return found


def _list_dice(m: Machine, found: list[Option], dice: int, extra: int) -> None:
    may_change = holds_any(m, m.step.changers)
    for source in m.program.sources:
        die = source.index
        if not dice >> die:
            break
        if not (dice >> die & 1 and m.slots[FACES + die]):
            continue
        hold_die(m, die, PICK if extra < 0 else EXTRA_DIE)
        list_readings(m, found, source, readings_of_die(m) if may_change or m.face == source.wild else _PLAIN, extra)


def readings_of_die(m: Machine) -> tuple[Reading, ...]:
    """Each number that the die in hand can count as, its face first."""
    source, face = m.program.sources[m.source], m.face
    readings: tuple[Reading, ...] = _PLAIN
    if face == source.wild:
        for number in range(1, source.highest + 1):
            if number != face:
                readings += (Reading(number, -1, 0),)
        return readings
    for action in m.step.changers:
        if not (unspent(m, action.row) and may_change_die(m, action)):
            continue
        costs, reached, newest = m.top, 1 << face, 1 << face
        m.top += source.highest + 1
        for count in range(1, unspent(m, action.row) + 1 if action.stacks else 2):
            newest = _turned(m, action, newest, source.highest) & ~reached
            reached |= newest
            for number in range(source.highest + 1 if action.stacks else 0):
                if newest >> number & 1:
                    m.items[costs + number] = count
        m.top = costs
        reached &= _printed(m, action.row) & ~(1 << face)
        for number in range(1, source.highest + 1):
            if reached >> number & 1:
                count = m.items[costs + number] if action.stacks else 1
                readings += (action.readings[number] if count == 1 else Reading(number, action.index, count),)
    return readings


def _printed(m: Machine, row: Gift) -> int:
    """The numbers that the unspent spaces of a row can give, with a bit for each."""
    numbers = 0
    for index in range(m.slots[m.base + row.slot]):
        if m.marks[m.sheet + row.first_space + index] == CIRCLE:
            numbers |= 1 << row.spaces[index] if row.spaces[index] else -1
    return numbers


def may_change_die(m: Machine, action: Action) -> bool:
    """Whether an action can change the number of the die in hand."""
    is_within = dice_of(m, action.dice) >> m.source & 1 == 1
    return is_within and (action.condition is None or evaluate(m, action.condition) != 0)


def _turned(m: Machine, action: Action, numbers: int, highest: int) -> int:
    """What an action can make of some numbers. Both are sets, with a bit for each number."""
    if not action.to:
        return (2 << highest) - 2
    found = 0
    for number in range(1, highest + 1):
        if numbers >> number & 1:
            for to in action.to:
                m.number = number
                result = evaluate(m, to)
                if 1 <= result <= highest:
                    found |= 1 << result
    return found


def is_in_time(m: Machine, action: Action) -> bool:
    """Some actions need a roll to come, and an extra roll needs none to come."""
    has_roll: bool = m.slots[ROLL_NUMBER] < m.step.passes + m.slots[EXTRA_ROLLS]
    if action.does == EXTRA_ROLL:
        return not has_roll and not m.slots[EXTRA_ROLLS] and lying_in(m, IN_POOL) != 0
    return has_roll or not action.needs_roll


def action_dice(m: Machine, action: Action) -> int:
    """The dice on which an action would change something."""
    dice = offered_dice(m, action.dice, action.condition, ACTION)
    for die in range(m.program.dice):
        if action.does == SHIFT:
            is_idle: bool = m.slots[PLACES + die] == action.into
        else:
            is_idle = not m.slots[FACES + die] or (action.does == FLAG and m.slots[FLAGGED] >> die & 1 == 1)
        if is_idle:
            dice &= ~(1 << die)
    return dice


def _list_actions(m: Machine, found: list[Option]) -> None:
    for action in m.step.actions:
        if not (unspent(m, action.row) and is_in_time(m, action) and can_pay(m, action)):
            continue
        if action.choose == 0:
            m.hand = -1
            if action.condition is None or evaluate(m, action.condition):
                found.append(action_option(m, action, 0, 0))
        elif action.choose != ALL:
            _list_action_dice(m, found, action)
        elif action_dice(m, action):
            found.append(action_option(m, action, 0, 0))


def _list_action_dice(m: Machine, found: list[Option], action: Action) -> None:
    dice = action_dice(m, action)
    twins = _twins(m, dice)
    chosen = dice & -dice
    while chosen:
        if (action.choose == ANY or count_bits(chosen) == action.choose) and _is_first_of_its_kind(chosen, twins):
            low = count_bits((chosen & -chosen) - 1)
            face: int = m.slots[FACES + low]
            if action.does == TURN_OVER:
                source = m.program.sources[low]
                numbers = _turned(m, action, 1 << face, source.highest)
                for number in range(1, source.highest + 1):
                    if numbers >> number & 1 and number != face and number in source.faces:
                        found.append(action_option(m, action, chosen, number))
            elif action.does != SWAP or _can_swap(m, low, count_bits((chosen & chosen - 1) - 1)):
                found.append(action_option(m, action, chosen, 0))
        chosen = chosen - dice & dice


def _can_swap(m: Machine, one: int, other: int) -> bool:
    first: int = m.slots[FACES + one]
    second: int = m.slots[FACES + other]
    return first != second and second in m.program.sources[one].faces and first in m.program.sources[other].faces


def likeness(m: Machine, die: int) -> int:
    """A number that is the same for dice that nothing tells apart."""
    flag: int = m.slots[FLAGGED] >> die & 1
    return ((m.program.sources[die].kin * 32 + m.slots[FACES + die]) * 32 + m.slots[PLACES + die]) * 2 + flag


def _twins(m: Machine, dice: int) -> int:
    """Four bits for each die: 1 more than the nearest earlier one of some dice that is like it, or else 0."""
    twins = 0
    for die in range(m.program.dice - 1, -1, -1):
        twins *= 16
        if m.program.sources[die].kin != die:
            for earlier in range(die - 1, -1, -1):
                if dice >> earlier & 1 and likeness(m, earlier) == likeness(m, die):
                    twins += earlier + 1
                    break
    return twins


def _is_first_of_its_kind(chosen: int, twins: int) -> bool:
    """Of alike dice, a listed move takes the first ones."""
    rest = chosen
    while twins:
        if rest & 1 and twins & 15 and not chosen >> (twins & 15) - 1 & 1:
            return False
        rest, twins = rest >> 1, twins >> 4
    return True


def _names(m: Machine, dice: int) -> tuple[str, ...]:
    return tuple([m.program.sources[die].name for die in range(m.program.dice) if dice >> die & 1])


def action_option(m: Machine, action: Action, dice: int, number: int) -> Option:
    """The move that uses an action on some dice, and turns them to a number, if any."""
    key = number << NOT_A_DIE | dice
    known = action.options.get(key)
    if isinstance(known, Option):
        return known
    move = action_move(action.name, _names(m, dice), number if number and len(action.to) != 1 else None)
    option = action.options[key] = Option(ACTION, move, -1, number, action.index, dice, -1)
    return option


def choice_option(m: Machine, bits: int) -> Option:
    """The move that chooses some dice to roll, or the gift with a bit of USED."""
    known = m.step.options.get(bits)
    if isinstance(known, Option):
        return known
    if m.step.chooses_dice:
        option = Option(DICE_CHOICE, action_move("roll", _names(m, bits), None), -1, 0, -1, bits, -1)
    else:
        gift = m.step.gifts[count_bits(bits - 1) - NOT_A_DIE]
        option = Option(CHOICE, action_move("choose", (m.program.gifts[gift].name,), None), gift, 0, -1, bits, -1)
    m.step.options[bits] = option
    return option


def _list_choices(m: Machine, found: list[Option], gone: int) -> None:
    for index in range(len(m.step.gifts)):
        if not gone >> NOT_A_DIE + index & 1:
            found.append(choice_option(m, 1 << NOT_A_DIE + index))
    dice = offered_dice(m, m.step.dice, m.step.only, ACTION)
    twins = _twins(m, dice)
    chosen = dice & -dice
    while chosen:
        if _is_first_of_its_kind(chosen, twins):
            found.append(choice_option(m, chosen))
        chosen = chosen - dice & dice
