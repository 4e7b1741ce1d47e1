# cython: language_level=3
"""Where a die, a sum or a bonus can be entered. Listing, playing and the referee all take it in hand through here."""

from ...language.limits import MOVES, WRITTEN
from ..moves import entry_move
from .codes import BONUS, EXTRA_DIE, FACES, NOT_A_DIE, OUT, PICK, PLACES, POOL, ROLL_NUMBER, THIS_FIELD, UNKNOWN
from .expressions import evaluate, previous, spend_fuel
from .program import Area, Guard, Source, Spot, Target, Way
from .state import Entry, Machine, Option, Pending, dice_of, fault, is_active


def use_index(kind: int, place: int, is_players_turn: bool) -> int:
    """Where the program lists the use of a `PICK`, `EXTRA_DIE` or `BONUS` from a place."""
    return ((place - OUT) * 2 + is_players_turn) * 3 + kind


def this_field(m: Machine) -> int:
    return min(max(m.slots[ROLL_NUMBER], 1), m.program.die_fields)


def hold_die(m: Machine, die: int, kind: int) -> None:
    """Take a die in hand, for a `PICK` or as an `EXTRA_DIE`. An action's die is held where it lies, like a pick."""
    place: int = this_field(m) if kind == PICK and m.step.to == THIS_FIELD else m.slots[PLACES + die]
    m.use = m.program.uses[use_index(EXTRA_DIE if kind == EXTRA_DIE else PICK, place, is_active(m))]
    m.source, m.hand = die, -1
    m.face = m.counts_as = m.slots[FACES + die]


def hold_other(m: Machine, source: int, kind: int, hand: int) -> None:
    """Take a sum in hand with its dice, for a `PICK`, or else a pending entry as a `BONUS`."""
    m.use = m.program.uses[use_index(kind, POOL, is_active(m))]
    m.source, m.hand = source, hand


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
    is_die = m.source < m.program.dice and not m.use.is_bonus
    m.counts_as = counts_as
    if not is_die:
        m.face = counts_as
    m.number = evaluate(m, area.number) if area.number is not None and (is_die or m.partner) else counts_as
    offset = m.number - area.lowest
    m.key = area.rows[m.use.index] + offset if 0 <= offset < area.span else -1


def is_open(m: Machine, way: Way, spot: Spot) -> bool:
    """Whether a spot holds what the way goes over, and is within reach on its track."""
    if m.marks[m.sheet + spot.cell] != way.over:
        return False
    if way.cursor < 0:
        return True
    cursor: int = m.slots[m.base + way.cursor]
    return spot.order >= cursor if way.skipping else first_gap(m, way, spot, cursor) == 0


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
        if not (guard.needs_previous and previous(m) == UNKNOWN) and not evaluate(m, guard.test):
            return guard
    return None


def list_entries(
    m: Machine, found: list[Option], target: Target, extra: int, changer: int, changes: int, named: int
) -> None:
    """Add the entries of the one number that was aimed. A die that counts as another number has that as `named`."""
    for way in target.area.ways:
        guards = way.guards
        if way.by_cursor:
            spots = way.by_cursor[m.slots[m.base + way.cursor]]
        elif m.key >= 0:
            spots, guards = way.candidates[m.key], way.open_guards
        else:
            spots = way.spots
        for spot in spots:
            if is_open(m, way, spot) and not (guards and failing_guard(m, way, spot, guards) is not None):
                found.append(_entry(m, target, way, spot, extra, changer, changes, named))
    _check_size(m, found)


def list_choices(m: Machine, found: list[Option], target: Target, numbers: tuple[int, ...]) -> None:
    """Add the entries of a sum or a bonus, which has rising `numbers` to choose from.

    Where it only marks a cell, it names no number, and counts as the highest that fits.
    """
    area, count = target.area, len(numbers)
    if count == 1:
        aim(m, area, numbers[0])
        list_entries(m, found, target, -1, -1, 0, 0)
        return
    keys: list[int] = []
    for number in numbers:
        aim(m, area, number)
        keys.append(m.key)
    for way in area.ways:
        spots = way.by_cursor[m.slots[m.base + way.cursor]] if way.by_cursor else way.spots
        for spot in spots:
            if not is_open(m, way, spot):
                continue
            for tried in range(count):
                index = count - 1 - tried if way.write is None else tried
                key = -1 if way.by_cursor else keys[index]
                if key >= 0 and not spot.admits[key]:
                    continue
                aim(m, area, numbers[index])
                if failing_guard(m, way, spot, way.open_guards if key >= 0 else way.guards) is None:
                    found.append(_entry(m, target, way, spot, -1, -1, 0, 0))
                    if way.write is None:
                        break
            _check_size(m, found)


def _check_size(m: Machine, found: list[Option]) -> None:
    if m.fuel < 0:
        spend_fuel(m, 0)
    if len(found) > MOVES:
        message = f"in play, one decision has more than {MOVES:,} legal moves; use fewer cells, dice or actions"
        raise fault(m, ("areas",), message, 0)


def _entry(
    m: Machine, target: Target, way: Way, spot: Spot, extra: int, changer: int, changes: int, named: int
) -> Entry:
    """The one object for a move. A plain pick's serves for every face."""
    is_die = m.source < m.program.dice and not m.use.is_bonus
    number = named if is_die else m.counts_as
    key = ((((changes * 128 + changer + 1) * 128 + extra + 1) * 2048 + number) * 512 + m.source) * 2 + m.use.is_bonus
    known = spot.entries.get(key)
    if isinstance(known, Entry):
        return known
    actions = m.program.actions
    using = [actions[extra].name] if extra >= 0 else []
    using += [actions[changer].name] * changes if changes else []
    is_named = named != 0 if is_die else target.is_chosen and way.write is not None
    name = m.program.sources[m.source].name
    move = entry_move(name, number if is_named else None, target.area.name, spot.label, spot.option, tuple(using))
    kind = BONUS if m.use.is_bonus else EXTRA_DIE if extra >= 0 else PICK
    entry = Entry(
        kind, move, m.source, number, extra, 1 << m.source if is_die else 0, target, way, spot, changer, changes
    )
    spot.entries[key] = entry
    return entry


def pending_numbers(m: Machine, item: Pending, target: Target) -> tuple[int, ...]:
    """What a pending entry can count as in an approached area."""
    return target.faces if m.partner else target.numbers or (item.number,)


def list_pending(m: Machine, found: list[Option], item: Pending) -> None:
    hold_other(m, item.source, BONUS, -1)
    for target in m.program.sources[item.source].targets:
        if (item.area < 0 or item.area == target.area.index) and approach(m, target):
            list_choices(m, found, target, pending_numbers(m, item, target))


def sum_dice(m: Machine, source: Source) -> int:
    """The dice that are always part of a sum, or -1 if one that it names is gone."""
    dice = 0 if source.dice is None else dice_of(m, source.dice)
    if source.dice is not None and source.dice.named & ~dice:
        return -1
    for die in range(m.program.dice):
        if not m.slots[FACES + die]:
            dice &= ~(1 << die)
    return dice


def hold_sum(m: Machine, source: Source, wanted: int) -> tuple[int, ...]:
    """Take a sum in hand, with dice that make the `wanted` number. Returns all that it can make, in rising order."""
    fixed, hand = sum_dice(m, source), -1
    numbers: list[int] = []
    for added in range(m.program.dice if source.plus_one_of else 1):
        dice = fixed
        if source.plus_one_of:
            if not (source.plus_one_of >> added & 1 and m.slots[FACES + added]) or fixed >> added & 1:
                continue
            dice |= 1 << added
        if dice > 0:
            hold_other(m, source.index, PICK, dice)
            _add_numbers(m, source, numbers, 0)
            if hand < 0 and wanted in numbers:
                hand = dice
    hold_other(m, source.index, PICK, max(fixed, 0) if hand < 0 else hand)
    numbers.sort()
    return tuple(numbers)


def _add_numbers(m: Machine, source: Source, numbers: list[int], start: int) -> None:
    """The numbers of the sum in hand, with each star from the die `start` on as every face in turn."""
    for die in range(start, m.program.dice):
        face: int = m.slots[FACES + die]
        if m.hand >> die & 1 and face == m.program.sources[die].wild:
            for other in range(1, m.program.sources[die].highest + 1):
                spend_fuel(m, 100)
                m.slots[FACES + die] = other
                _add_numbers(m, source, numbers, die + 1)
            m.slots[FACES + die] = face
            return
    if source.number is not None:
        number = evaluate(m, source.number)
        if abs(number) > WRITTEN:
            message = f"in play, this is {number}, but an entry's number lies from -{WRITTEN} to {WRITTEN}"
            raise fault(m, source.number.path, message, 0)
        if number not in numbers:
            numbers.append(number)


def list_sum(m: Machine, found: list[Option], source: Source) -> None:
    numbers = hold_sum(m, source, UNKNOWN)
    for target in source.targets:
        if not source.is_read_whole:
            if numbers and approach(m, target):
                list_choices(m, found, target, numbers)
            continue
        start = len(found)
        for index in range(len(numbers) - 1, -1, -1):  # its rules read the dice, which differ from number to number
            hold_sum(m, source, numbers[index])
            if approach(m, target):
                list_choices(m, found, target, (numbers[index],))
        moves = set()
        for option in found[start:]:
            if option.move in moves:
                found.remove(option)
            moves.add(option.move)


def sum_bit(m: Machine, source: int) -> int:
    """A sum's bit of USED and TAKEN in this step, or 0 if the step does not offer it."""
    for index in range(len(m.step.sums)):
        if m.step.sums[index].index == source:
            return 1 << NOT_A_DIE + index
    return 0
