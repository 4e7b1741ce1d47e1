# cython: language_level=3
"""Where a die, a sum or a bonus can be entered. Listing, playing and the referee all take it in hand through here."""

from typing import Any

from ...language.limits import MOVES
from ..moves import entry_move
from .codes import (
    BIT_HASH,
    BONUS,
    EXTRA_DIE,
    FACES,
    OUT,
    PICK,
    PLACES,
    POOL,
    ROLL_BASE,
    ROLL_NUMBER,
    THIS_FIELD,
    UNKNOWN,
)
from .expressions import evaluate, previous, spend_fuel
from .program import Area, Guard, Reading, Source, Spot, Target, Way
from .state import Entry, Machine, Option, Pending, fault, is_active

_MANNERS = 100_000  # more than any actions can add up to


def this_field(m: Machine) -> int:
    roll: int = m.slots[ROLL_NUMBER]
    return m.program.die_fields if roll > m.program.die_fields else roll or 1


def hold_die(m: Machine, die: int, kind: int) -> None:
    """Take a die in hand, for a `PICK` or as an `EXTRA_DIE`. An action's die is held where it lies, like a pick."""
    place: int = this_field(m) if kind == PICK and m.step.to == THIS_FIELD else m.slots[PLACES + die]
    m.use = m.program.uses[((place - OUT) * 2 + is_active(m)) * 3 + (kind == EXTRA_DIE)]
    m.source, m.hand, m.is_die = die, -1, True
    m.face = m.counts_as = m.slots[FACES + die]


def hold_other(m: Machine, source: int, kind: int, hand: int) -> None:
    """Take a sum in hand with its dice, for a `PICK`, or else a pending entry as a `BONUS`."""
    m.use = m.program.uses[((POOL - OUT) * 2 + is_active(m)) * 3 + kind]
    m.source, m.hand, m.is_die = source, hand, False


def approach(m: Machine, target: Target) -> bool:
    """Turn to an area with what is in hand. Returns whether the area is still open."""
    area = target.area
    if area.closed_slot >= 0 and m.slots[m.base + area.closed_slot]:
        return False
    m.partner = m.slots[FACES + target.partner] if target.partner >= 0 else 0
    if area.hoisted:
        m.given = []
        for part in area.hoisted:
            m.given.append(evaluate(m, part))
    return True


def aim(m: Machine, area: Area, counts_as: int) -> None:
    """Settle the number that is entered in the approached area, when what is in hand counts as some number."""
    m.counts_as = m.number = counts_as
    if not m.is_die:
        m.face = counts_as
    if area.number is not None and (m.is_die or m.partner):
        is_settled = 0 <= counts_as * ROLL_BASE < len(area.numbers)
        m.number = area.numbers[counts_as * ROLL_BASE + m.partner] if is_settled else UNKNOWN
        if m.number == UNKNOWN:
            m.number = evaluate(m, area.number)
    offset = m.number - area.lowest
    m.key = area.rows[m.use.index] + offset if 0 <= offset < area.span else -1


def is_open(m: Machine, way: Way, spot: Spot) -> bool:
    """Whether a spot holds what the way goes over, and is within reach on its track."""
    if m.marks[m.sheet + spot.cell] != way.over:
        return False
    if way.cursor < 0:
        return True
    cursor: int = m.slots[m.base + way.cursor]
    return spot.order == cursor or (spot.order > cursor and (way.skipping or first_gap(m, way, spot, cursor) == 0))


def first_gap(m: Machine, way: Way, spot: Spot, start: int) -> int:
    """The first cell that a track lacks before a spot, or 0."""
    for index in range(start, spot.order):
        cell = way.free[index]
        if m.marks[m.sheet + cell] < way.done and cell not in spot.cells:
            return cell
    return 0


def failing_guard(m: Machine, way: Way, spot: Spot, guards: tuple[Guard, ...]) -> Guard | None:
    """The first of some guards that refuses the entry in hand at a spot."""
    m.way, m.spot, m.cell = way, spot, spot.cell
    for guard in guards:
        m.fuel -= guard.size
        if not (guard.needs_previous and previous(m, way, spot) == UNKNOWN) and not evaluate(m, guard.test):
            return guard
    return None


def _passes(m: Machine, area: Area, way: Way, spot: Spot) -> bool:
    """Whether the aimed entry passes the guards that a block's `admits` leave open."""
    if m.key < 0:
        return failing_guard(m, way, spot, way.guards) is None
    if len(way.follows) and (before := previous(m, way, spot)) != UNKNOWN:
        if not 0 <= before - area.lowest < area.span:
            return failing_guard(m, way, spot, way.guards) is None
        if not way.follows[(before - area.lowest) * area.span + m.number - area.lowest]:
            return False
    return not way.open_guards or failing_guard(m, way, spot, way.open_guards) is None


def list_entries(
    m: Machine, found: list[Option], target: Target, extra: int, changer: int, changes: int, named: int
) -> None:
    """Add the entries of the one number that was aimed. A die that counts as another number has that as `named`."""
    key = m.key
    for block in target.area.blocks:
        spots: int = m.slots[m.base + block.slot]
        rest = spots
        if key >= 0:
            spots &= block.admits[key]
            rest = spots & block.guarded
        while rest > 0:
            bit = rest & -rest
            rest ^= bit
            if not _passes(m, target.area, block.ways[bit % BIT_HASH], block.spots[bit % BIT_HASH]):
                spots ^= bit
            if m.fuel < 0:
                _refuse_size(m)
        if not spots:
            continue
        moves = moves_to(m, target, extra, changer, changes, named)
        while spots > 0:
            index = (spots & -spots) % BIT_HASH
            spots &= spots - 1
            known: Any = moves[block.first + index]
            if known is None:
                known = new_entry(m, target, block.ways[index], block.spots[index], extra, changer, changes, named)
            found.append(known)
        if len(found) > MOVES:
            _refuse_size(m)


def list_readings(m: Machine, found: list[Option], source: Source, readings: tuple[Reading, ...], extra: int) -> None:
    """Add the entries of the die in hand, as each number that it can count as."""
    for group in source.groups:
        for reading in readings:
            number = reading.number or m.face
            for target in group:
                if target.is_plain:
                    m.counts_as = m.number = number
                    m.key = target.area.rows[m.use.index] + number - 1
                elif approach(m, target):
                    aim(m, target.area, number)
                else:
                    continue
                list_entries(m, found, target, extra, reading.changer, reading.changes, reading.number)


def list_choices(m: Machine, found: list[Option], target: Target, numbers: tuple[int, ...]) -> None:
    """Add the entries of a sum or a bonus, which has rising `numbers` to choose from."""
    area, count, keys = target.area, len(numbers), m.top
    for index in range(count):
        aim(m, area, numbers[index])
        m.items[keys + index] = m.key
    if count == 1:
        list_entries(m, found, target, -1, -1, 0, 0)
        return
    fitting = keys + count  # for each number, the spots of the block in hand that it may fit
    m.top = fitting + count
    for block in area.blocks:
        spots, guarded = 0, block.guarded
        for index in range(count):
            key: int = m.items[keys + index]
            m.items[fitting + index] = m.slots[m.base + block.slot] & (block.admits[key] if key >= 0 else -1)
            spots |= m.items[fitting + index]
            guarded = guarded if key >= 0 else -1
        while spots > 0:
            bit = spots & -spots
            spots ^= bit
            way, spot = block.ways[bit % BIT_HASH], block.spots[bit % BIT_HASH]
            for tried in range(count):
                index = count - 1 - tried if way.write is None else tried
                if m.items[fitting + index] & bit and _adds(m, found, target, way, spot, numbers[index], guarded & bit):
                    if way.write is None:  # its move names no number, and the highest that fits counts
                        break
            if m.fuel < 0 or len(found) > MOVES:
                _refuse_size(m)
    m.top = keys


def _adds(m: Machine, found: list[Option], target: Target, way: Way, spot: Spot, number: int, is_guarded: int) -> bool:
    m.counts_as = number
    if is_guarded:
        aim(m, target.area, number)
        if not _passes(m, target.area, way, spot):
            return False
    known: Any = moves_to(m, target, -1, -1, 0, 0)[spot.index]
    found.append(new_entry(m, target, way, spot, -1, -1, 0, 0) if known is None else known)
    return True


def _refuse_size(m: Machine) -> None:
    spend_fuel(m, 0)
    message = f"in play, one decision has more than {MOVES:,} legal moves; use fewer cells, dice or actions"
    raise fault(m, ("areas",), message, 0)


def moves_to(m: Machine, target: Target, extra: int, changer: int, changes: int, named: int) -> list[object]:
    """By spot, the one `Entry` of what is in hand, or None until it is made. A plain pick's serves for every face."""
    key = named if m.is_die else m.counts_as
    if extra >= 0:
        key += m.program.actions[extra].manner
    if changes:
        key += m.program.actions[changer].manner + (changes - 1) * _MANNERS
    moves = target.moves[key] if 0 <= key < len(target.moves) else _rare_moves(target, key)
    if not moves:
        moves += [None] * (len(target.area.blocks) * BIT_HASH)
    return moves


def _rare_moves(target: Target, key: int) -> list[object]:
    if target.rare_moves is None:
        target.rare_moves = {}
    return target.rare_moves.setdefault(key, [])


def new_entry(
    m: Machine, target: Target, way: Way, spot: Spot, extra: int, changer: int, changes: int, named: int
) -> Entry:
    actions, is_die = m.program.actions, m.is_die
    number = named if is_die else m.counts_as
    using = [actions[extra].name] if extra >= 0 else []
    using += [actions[changer].name] * changes if changes else []
    is_named = named != 0 if is_die else target.is_chosen and way.write is not None
    name = m.program.sources[m.source].name
    move = entry_move(name, number if is_named else None, target.area.name, spot.label, spot.option, tuple(using))
    kind, dice = BONUS if m.use.is_bonus else EXTRA_DIE if extra >= 0 else PICK, 1 << m.source if is_die else 0
    entry = Entry(kind, move, m.source, number, extra, dice, -1, target, way, spot, changer, changes)
    moves_to(m, target, extra, changer, changes, named)[spot.index] = entry
    return entry


def pending_numbers(m: Machine, item: Pending, target: Target) -> tuple[int, ...]:
    """What a pending entry can count as in an approached area."""
    return target.faces if m.partner else target.numbers or (item.number,)


def list_pending(m: Machine, found: list[Option], item: Pending) -> None:
    hold_other(m, item.source, BONUS, -1)
    for target in m.program.sources[item.source].targets:
        if (item.area < 0 or item.area == target.area.index) and approach(m, target):
            list_choices(m, found, target, pending_numbers(m, item, target))
