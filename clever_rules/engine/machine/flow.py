# cython: language_level=3
"""Runs the steps: what a move or a roll does, and how play goes on until somebody is asked or dice are due."""

from ...language.limits import RESULT, WORK
from .codes import (
    ACTION,
    ACTIVE,
    ACTIVE_PLAYER,
    AGAIN,
    ALL,
    ALL_PLAYERS,
    ASIDE,
    ASK,
    BONUS,
    CHANGED,
    CHOICE,
    DICE_CHOICE,
    DONE,
    DRAW,
    DUE,
    EXTRA_DIE,
    EXTRA_ROLL,
    EXTRA_ROLLS,
    FACES,
    FLAG,
    FLAGGED,
    GIVE,
    LOSE,
    LYING,
    MOVE,
    NEXT_ROUND,
    NEXT_TURN,
    NOT_A_DIE,
    OUT,
    OVER,
    PASS,
    PICK,
    PICKING,
    PLACES,
    PLATTER,
    POOL,
    REPEAT,
    REROLL,
    REROLLS,
    ROLL,
    ROLL_BASE,
    ROLL_NUMBER,
    ROUND,
    ROUND_NUMBER,
    SHIFT,
    SKIP,
    STEP,
    TAKEN,
    TASK,
    THIS_FIELD,
    TURN,
    TURN_OVER,
    USED,
    WAITING,
    WINDOW,
)
from .entries import this_field
from .expressions import evaluate
from .options import action_dice, ask, holds_any, next_task, offered_dice
from .program import Action, End, Expression, Step
from .sheet import enter, give, give_times, hold_entry, refill, retrace, settle_pending, spend, take_away
from .state import Entry, Machine, Option, count_bits, fault, go_to, move_dice, put_die, sit
from .sums import sum_bit

_WAIT = -1


def lay_table(m: Machine) -> None:
    """Set up a new machine with blank sheets, before the first step."""
    program = m.program
    m.slots[ROUND_NUMBER], m.slots[LYING] = 1, (1 << program.dice) - 1
    for seat in range(m.players):
        sit(m, seat)
        for cell in range(len(program.blank)):
            m.marks[m.sheet + cell] = program.blank[cell]
        for area in program.areas:
            retrace(m, area)
        for step in program.steps:
            for row in step.refills:
                refill(m, row, len(row.spaces))


def start(m: Machine) -> None:
    """Play a new game up to its first decision or roll."""
    lay_table(m)
    settle(m)
    _run(m, 0)


def play(m: Machine, seat: int, option: Option) -> None:
    """Make a legal move, and go on up to the next decision or roll."""
    make(m, seat, option)
    if m.slots[DUE]:
        m.options[seat] = m.no_options
        m.slots[WAITING] = 0
    elif (m.pending or m.slots[m.base + TASK] != DONE) and ask(m):
        return
    else:
        m.options[seat] = m.no_options
        m.slots[WAITING] &= ~(1 << seat)
        go_on(m)


def make(m: Machine, seat: int, option: Option) -> None:
    """Do what a legal move does itself. The seat's options are out of date until it is asked again."""
    m.held, m.fuel = None, WORK
    sit(m, seat)
    kind, step, taken = option.kind, m.step, option.dice
    if isinstance(option, Entry):
        entry: Entry = option
        hold_entry(m, entry)
        if kind == BONUS:
            settle_pending(m, entry.source, entry.number, entry.target.area.index)
        enter(m, entry)
        if kind != BONUS:
            _tally(m, step.entry_counts)
            taken = taken or sum_bit(m, entry.source)
    elif kind == PASS:
        if m.slots[m.base + TASK] == PICKING:
            _tally(m, step.pass_counts)
        next_task(m)
    elif kind == ACTION:
        _act(m, m.program.actions[option.action], option)
    elif kind == SKIP:
        settle_pending(m, option.source, option.number, option.dice)
        if m.log is not None:
            m.log.lost(seat, m.program.sources[option.source].name, "skipped", None, None, None)
    elif kind == CHOICE:
        give(m, m.program.gifts[option.source], 0, "choice", None, step.name)
    elif kind == DICE_CHOICE:
        move_dice(m, offered_dice(m, step.dice, None, ACTION) & ~taken, ASIDE)
        m.slots[DUE] = taken
        m.slots[m.base + TASK] = DONE
    if kind == PICK or kind == CHOICE or kind == EXTRA_DIE:
        m.slots[m.base + USED] |= taken
    if kind == PICK or kind == CHOICE:
        if step.exclusive:
            m.slots[TAKEN] |= taken
        if step.picks == 1 or count_bits(m.slots[m.base + USED]) >= step.picks:
            next_task(m)


def _tally(m: Machine, slots: tuple[int, ...]) -> None:
    for slot in slots:
        m.slots[m.base + slot] += 1
        m.slots[CHANGED] = 1


def _act(m: Machine, action: Action, option: Option) -> None:
    dice, does = action_dice(m, action) if action.choose == ALL else option.dice, action.does
    spend(m, action, 0)
    if does == REROLL:
        m.slots[REROLLS] += 1
        m.slots[DUE] = dice
    elif does == SHIFT:
        move_dice(m, dice, action.into)
    elif does == EXTRA_ROLL:
        m.slots[EXTRA_ROLLS] += 1
    else:
        faces = 0
        for die in range(m.program.dice):
            faces += m.slots[FACES + die] * (dice >> die & 1)
        for die in range(m.program.dice):
            if not dice >> die & 1:
                continue
            if does == FLAG:
                m.slots[FLAGGED] |= 1 << die
            else:
                m.slots[FACES + die] = option.number if does == TURN_OVER else faces - m.slots[FACES + die]
            if m.log is not None:
                name = m.program.sources[die].name
                m.log.noted("flagged" if does == FLAG else "turned", -1, name, m.slots[FACES + die] * (does != FLAG))


def land(m: Machine, roll: list[int]) -> None:
    """Give the dice that are due their faces, and go on. Of equal faces, the earlier in the roll counts as lower."""
    m.held, m.fuel = None, WORK
    step = m.step
    m.slots[FLAGGED] &= ~m.slots[DUE]
    m.slots[DUE] = 0
    if m.log is not None:
        m.log.rolled(roll)
    if step.op == DRAW:
        for seat in range(m.players):
            sit(m, seat)
            give(m, m.program.gifts[step.gifts[roll[0] % ROLL_BASE - 1]], 0, "draw", None, step.name)
        m.slots[REROLLS] += 1
        if _draws(m, step):
            return
    else:
        for item in roll:
            m.slots[FACES + item // ROLL_BASE] = item % ROLL_BASE
    if step.deals >= 0:
        _deal(m, step, roll)
    if step.op == ASK:
        for seat in range(m.players):
            sit(m, seat)
            if m.slots[m.base + TASK] != DONE:
                if not ask(m):
                    go_on(m)
                return
    _run(m, _finish(m))


def _deal(m: Machine, step: Step, roll: list[int]) -> None:
    """The lowest dice go to the platter, and the others to the die fields."""
    count = len(roll)
    for index in range(count):  # sorted by face, and then by place in the roll
        item, rank = roll[index] % ROLL_BASE * ROLL_BASE + index, index
        while rank and m.items[rank - 1] > item:
            m.items[rank] = m.items[rank - 1]
            rank -= 1
        m.items[rank] = item
    higher = 0
    for rank in range(step.deals, count):
        higher |= 1 << m.items[rank] % ROLL_BASE
    for rank in range(count):
        index, place = m.items[rank] % ROLL_BASE, PLATTER
        if rank >= step.deals:
            place = min(
                count_bits(higher & (2 << index) - 1) if step.as_fallen else rank + 1 - step.deals, m.program.die_fields
            )
        die = roll[index] // ROLL_BASE
        put_die(m, die, place)
        if m.log is not None:
            m.log.moved(die, place)


def drawable(m: Machine) -> tuple[int, ...]:
    """The places, from 1, of what the step in hand can still draw."""
    sit(m, m.slots[ACTIVE])
    found: list[int] = []
    for index in range(len(m.step.gifts)):
        if not m.slots[m.base + m.program.gifts[m.step.gifts[index]].slot]:
            found.append(index + 1)
    return tuple(found)


def _draws(m: Machine, step: Step) -> bool:
    """Make a further draw due, if there is one. REROLLS counts those that are made."""
    if m.slots[REROLLS] < step.picks and drawable(m):
        m.slots[DUE] = 1 << NOT_A_DIE
        return True
    m.slots[REROLLS] = 0
    return False


def go_on(m: Machine) -> None:
    """The seat in hand owes nothing more. Ask the next, or go on once nobody does."""
    if m.slots[WAITING]:
        return
    if m.step.in_order:
        after = (m.seat - m.slots[ACTIVE]) % m.players + 1
        settle(m)
        if _asks(m, m.step, after):
            return
    _run(m, _finish(m))


def _run(m: Machine, index: int) -> None:
    while index != _WAIT:
        m.slots[STEP], m.step = index, m.program.steps[index]
        index = _begin(m, m.step)


def _begin(m: Machine, step: Step) -> int:
    """Carry out a step. Returns the next, or _WAIT."""
    op = step.op
    if step.serves and m.log is not None and (m.players > 1 or step.solo):
        m.log.noted("served", -1, None, 0)
    if op == ASK:
        if step.chooses_dice:
            _clear_faces(m, offered_dice(m, step.dice, None, ACTION))
        return _WAIT if _asks(m, step, 0) else _finish(m)
    if op == GIVE or op == LOSE:
        return _WAIT if _gives(m, step) else _finish(m)
    if op == ROUND or op == TURN:
        _restart(m, step)
        return _finish(m)
    if op == NEXT_TURN or op == NEXT_ROUND or op == OVER:
        return _pass_on(m, step)
    sit(m, m.slots[ACTIVE])
    if op == AGAIN:
        if m.slots[ROLL_NUMBER] < step.passes + m.slots[EXTRA_ROLLS] and not _holds(m, step.condition, False):
            m.slots[ROLL_NUMBER] += 1
            return step.jump
        m.slots[ROLL_NUMBER] = m.slots[REROLLS] = m.slots[EXTRA_ROLLS] = 0
    elif not _holds(m, step.condition, True):
        return step.jump if op == REPEAT else step.index + 1
    elif op == REPEAT:
        m.slots[ROLL_NUMBER] = 1
    elif op == MOVE:
        move_dice(m, offered_dice(m, step.dice, step.only, ACTION), this_field(m) if step.to == THIS_FIELD else step.to)
    else:
        m.slots[REROLLS] = 0
        if op == ROLL:
            m.slots[DUE] = offered_dice(m, step.dice, step.only, ACTION)
        if m.slots[DUE] or (op == DRAW and _draws(m, step)):
            return _WAIT
    return _finish(m)


def _holds(m: Machine, condition: Expression | None, if_none: bool) -> bool:
    m.hand = -1
    return if_none if condition is None else evaluate(m, condition) != 0


def takes_part(m: Machine, step: Step) -> bool:
    """Whether a step is for the seat in hand, leaving its condition aside."""
    if step.who == ALL_PLAYERS or (step.solo and m.players == 1):
        return True
    return (m.seat == m.slots[ACTIVE]) == (step.who == ACTIVE_PLAYER)


def _asks(m: Machine, step: Step, first: int) -> bool:
    """Ask the players, from the `first` after the active one on. Returns whether any owes a decision."""
    for offset in range(first, 1 if step.who == ACTIVE_PLAYER else m.players):
        sit(m, (m.slots[ACTIVE] + offset) % m.players)
        has_choice = step.has_pick or holds_any(m, step.extra_dice) or holds_any(m, step.actions)
        if has_choice and takes_part(m, step) and (step.condition is None or _holds(m, step.condition, True)):
            m.slots[m.base + TASK] = PICKING if step.has_pick else WINDOW
            if ask(m) and step.in_order:
                break
    return m.slots[WAITING] != 0


def _gives(m: Machine, step: Step) -> bool:
    """Returns whether anybody has entries to make."""
    gifts = step.by_round[m.slots[ROUND_NUMBER] - 1] if step.by_round else step.gifts
    for seat in range(m.players if gifts else 0):
        sit(m, seat)
        if not (takes_part(m, step) and _holds(m, step.condition, True)):
            continue
        times = 1 if step.times is None else evaluate(m, step.times)
        for gift in gifts:
            if step.op == LOSE:
                take_away(m, m.program.gifts[gift], times, "step", step.name)
            elif step.by_round:
                give(m, m.program.gifts[gift], 0, "round", None, None)
            else:
                give_times(m, m.program.gifts[gift], times, "step", step.name)
        if m.pending:
            ask(m)
    return m.slots[WAITING] != 0


def _clear_faces(m: Machine, dice: int) -> None:
    m.slots[REROLLS] = 0
    for die in range(m.program.dice):
        if dice >> die & 1:
            m.slots[FACES + die] = 0


def _restart(m: Machine, step: Step) -> None:
    """Start a round or a turn."""
    if step.op == ROUND:
        m.slots[ACTIVE] = (m.slots[ROUND_NUMBER] - 1) % m.players if m.program.has_one_turn else 0
        _clear_faces(m, -1)
    m.slots[FLAGGED] = m.slots[REROLLS] = 0
    gone: int = m.slots[LYING - OUT]
    for place in range(LYING, FACES):
        m.slots[place] = 0
    m.slots[LYING], m.slots[LYING - OUT] = ((1 << m.program.dice) - 1) & ~gone, gone
    for die in range(m.program.dice):
        m.slots[PLACES + die] = OUT if gone >> die & 1 else POOL
    for seat in range(m.players if step.resets or step.refills else 0):
        sit(m, seat)
        m.slots[CHANGED] = 1
        for slot in step.resets:
            m.slots[m.base + slot] = 0
        for row in step.refills:
            refill(m, row, len(row.spaces))
    if m.log is not None:
        if step.op == ROUND:
            m.log.noted("round", -1, None, m.slots[ROUND_NUMBER])
        else:
            m.log.noted("turn", m.slots[ACTIVE], None, 0)


def _pass_on(m: Machine, step: Step) -> int:
    """End a turn or a round."""
    program = m.program
    if step.op == OVER:
        return _WAIT
    if step.ends and _has_ended(m, step.ends):
        return len(program.steps) - 1
    if step.op == NEXT_TURN:
        if program.has_one_turn or m.slots[ACTIVE] + 1 == m.players:
            return step.index + 1
        m.slots[ACTIVE] += 1
    elif m.slots[ROUND_NUMBER] < program.rounds[m.players - 1]:
        m.slots[ROUND_NUMBER] += 1
    else:
        return _end(m, None)
    return step.jump


def _finish(m: Machine) -> int:
    """Leave a step in which nobody owes anything. Returns the next."""
    program = m.program
    m.slots[TAKEN] = 0
    if program.watches_sheets and (m.slots[CHANGED] or program.watches_table):
        settle(m)
        m.slots[CHANGED] = 0
        if _has_ended(m, program.ends):
            return len(program.steps) - 1
    return m.step.index + 1


def _has_ended(m: Machine, ends: tuple[End, ...]) -> bool:
    for end in ends:
        if _holds_for_any(m, end.condition):
            _end(m, end.name)
            return True
    return False


def _end(m: Machine, name: str | None) -> int:
    m.slots[ROLL_NUMBER] = m.slots[REROLLS] = m.slots[EXTRA_ROLLS] = 0
    go_to(m, len(m.program.steps) - 1)
    look_around(m)
    if m.log is not None:
        m.log.noted("over", -1, name, 0)
    return m.step.index


def _holds_for_any(m: Machine, condition: Expression | None) -> bool:
    for seat in range(m.players):
        sit(m, seat)
        if _holds(m, condition, False):
            return True
    return False


def look_around(m: Machine) -> None:
    """Note what the players can read on each other's sheets, which then stands until the step ends."""
    for seen in m.program.seen:
        for seat in range(m.players if m.players > 1 else 0):
            sit(m, seat)
            value = evaluate(m, seen.value)
            if abs(value) > RESULT:
                raise fault(m, seen.value.path, f"in play, this passes {RESULT:,}", seen.value.offset)
            m.slots[m.base + seen.slot] = value


def settle(m: Machine) -> None:
    """Test the rules that watch the sheets: areas close, and dice leave the game."""
    has_closed = True
    while has_closed:
        look_around(m)
        has_closed = False
        for area in m.program.areas:
            for seat in range(0 if area.closes is None else m.players):
                sit(m, seat)
                if not m.slots[m.base + area.closed_slot] and _holds(m, area.closes, False):
                    m.slots[m.base + area.closed_slot] = 1
                    has_closed = True
                    if m.log is not None:
                        m.log.noted("closed", seat, area.name, 0)
    for die in range(m.program.dice):
        leaves = m.program.sources[die].leaves
        if leaves is not None and m.slots[PLACES + die] != OUT and _holds_for_any(m, leaves):
            move_dice(m, 1 << die, OUT)
