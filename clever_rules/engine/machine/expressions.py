# cython: language_level=3
"""Works out expressions and scores, for the seat in hand."""

from ...language.limits import RESULT, SCORE, WORK
from .codes import (
    ABSOLUTE,
    ADD,
    ALIKE,
    ALL_ABOVE,
    ALL_BELOW,
    ALL_EQUAL,
    ALL_PLAYERS,
    ALONG,
    AND,
    AREA_SCORE,
    AROUND,
    CELL,
    CONSTANT,
    COUNT_OF,
    COUNTS_AS,
    CROSS,
    DICE,
    DIFFERENT,
    DIVIDE,
    EMPTY,
    EQUAL,
    FACE,
    FACES,
    FACT,
    FIGURE,
    FIRST,
    FLAGGED,
    GIVEN,
    HAND,
    IF_ELSE,
    IN_HAND,
    IN_POOL,
    IS_ACTIVE,
    IS_FULL,
    IS_MARKED,
    IS_SWEPT,
    LENGTH,
    LESS,
    LIES_IN,
    LIST,
    MARKS,
    MAXIMUM,
    MEMBER,
    MINIMUM,
    MULTIPLY,
    NEXT_PLAYER,
    NOT,
    NUMBER,
    NUMBER_IN,
    NUMBER_OF,
    NUMBERS,
    ONE_OF,
    OR,
    OTHER,
    OTHER_FACE,
    PARTNER,
    PLAYERS,
    PREVIOUS,
    RANKED,
    RUNS,
    SEAT,
    SEEN,
    SOURCE,
    SUBTRACT,
    SUM,
    TABLE_SLOT,
    TABLE_SLOTS,
    TOUCHES_MARK,
    UNKNOWN,
    UNMARKED,
    ZERO,
)
from .program import Area, Expression, Extra, Spot, Term, Way
from .state import Machine, fault, is_active, lying_in


def evaluate(m: Machine, e: Expression) -> int:
    """The value of an expression. Uncompiled, the tests run in order, so the commonest come first."""
    op = e.op
    if op <= GIVEN:
        if op <= NUMBER:
            return e.a if op == CONSTANT else m.number
        if op <= OTHER_FACE:
            return m.face if op == FACE else m.slots[FACES + m.other]
        if op <= PARTNER:
            return m.counts_as if op == COUNTS_AS else m.partner
        if op == FIGURE:
            return e.table[evaluate(m, e.parts[0])]
        if op == CELL:
            return m.cell
        if op == FACT:
            return m.use.facts[e.a]
        if op == GIVEN:
            return m.given[e.a]
        return m.slots[e.a if op == TABLE_SLOT else m.base + e.a]
    if op >= SOURCE:
        return _reduce(m, e) if op >= SUM else _read(m, e)
    x = evaluate(m, e.parts[0])
    if op <= ADD:
        y = evaluate(m, e.parts[1])
        return x < y if op == LESS else x + y if op == ADD else x == y if op == EQUAL else x <= y
    if op == NOT:
        return x == 0
    if op == AND or op == OR:
        for index in range(1, len(e.parts)):
            if x == (op == OR):
                break
            x = evaluate(m, e.parts[index])
        return x
    if op == IF_ELSE:
        return evaluate(m, e.parts[1 if x else 2])
    if op == ONE_OF:
        is_found = False
        for index in range(1, len(e.parts)):
            is_found = evaluate(m, e.parts[index]) == x or is_found
        return is_found
    if op == MEMBER:
        return e.members is not None and x in e.members
    if op == ABSOLUTE:
        return -x if x < 0 else x
    y = evaluate(m, e.parts[1])
    if op == SUBTRACT:
        return x - y
    if op == MULTIPLY:
        if y and abs(x) > RESULT // abs(y):
            raise fault(m, e.path, f"in play, this product passes {RESULT:,}", e.offset)
        return x * y
    if y == 0:
        raise fault(m, e.path, "in play, this divides by zero", e.offset)
    return x // y if op == DIVIDE else x % y


def _read(m: Machine, e: Expression) -> int:
    """A word about the entry, the dice, the sheet or the seat."""
    op = e.op
    if op <= IN_HAND:
        if op == OTHER:
            return m.other
        if op == SOURCE:
            return m.source
        if op == NUMBER_OF:
            return m.counts_as if e.b and e.a == m.source and m.is_die else m.slots[FACES + e.a]
        if op == IN_HAND:
            return _hand(m) >> e.a & 1 and m.slots[FACES + e.a] > 0
        if op == IS_SWEPT:
            return m.swept >> m.other & 1
        die = evaluate(m, e.parts[0])
        return die < m.program.dice and (lying_in(m, e.a) if op == LIES_IN else m.slots[FLAGGED]) >> die & 1
    if op == PREVIOUS:
        number = UNKNOWN if m.way is None or m.spot is None else previous(m, m.way, m.spot)
        return 0 if number == UNKNOWN else number
    if op == NUMBER_IN or op == IS_MARKED:
        mark: int = m.marks[m.sheet + evaluate(m, e.parts[0])]
        return mark != EMPTY if op == IS_MARKED else mark - ZERO if mark > CROSS else 0
    if op <= IS_FULL:
        return _of_cells(m, e, e.cells or m.part)
    if op == TOUCHES_MARK:
        return _touches_mark(m)
    if op == SEAT:
        return m.seat + 1
    if op == PLAYERS:
        return m.players
    if op == IS_ACTIVE:
        return is_active(m)
    return area_score(m, m.program.areas[e.a]) if op == AREA_SCORE else total(m)


def _of_cells(m: Machine, e: Expression, cells: tuple[int, ...]) -> int:
    m.fuel -= len(cells)
    count = last = 0
    for cell in cells:
        if m.marks[m.sheet + cell] >= e.a:
            if e.op == FIRST:
                return cell
            count, last = count + 1, cell
    return count if e.op == MARKS else count == len(cells) if e.op == IS_FULL else last


def previous(m: Machine, way: Way, spot: Spot) -> int:
    """The nearest number before a spot on its track, or UNKNOWN."""
    index = spot.place
    while index:
        index -= 1
        mark: int = m.marks[m.sheet + way.track[index]]
        if mark > CROSS:
            return mark - ZERO
    return UNKNOWN


def _touches_mark(m: Machine) -> bool:
    if m.spot is not None:
        for cell in m.spot.cells:
            for near in m.program.neighbors[cell]:
                if m.marks[m.sheet + near] != EMPTY and near not in m.spot.cells:
                    return True
    return False


def _hand(m: Machine) -> int:
    return lying_in(m, IN_POOL) if m.hand < 0 else m.hand


def _reduce(m: Machine, e: Expression) -> int:
    """A function of a list. An empty list gives 0, and every comparison holds for it."""
    op, start = e.op, m.top
    y = evaluate(m, e.parts[1]) if len(e.parts) > 1 else 0
    _gather(m, e.parts[0])
    stop, found = m.top, 0
    m.top = start
    if op >= RANKED:
        return _of_sorted(m, e, start, stop, y)
    for index in range(start, stop):
        item: int = m.items[index]
        if op == SUM:
            found += item
        elif op == COUNT_OF:
            found += item == y
        elif op == MINIMUM or op == MAXIMUM:
            if index == start or (item < found) == (op == MINIMUM):
                found = item
        elif (op == ALL_BELOW and item >= y) or (op == ALL_ABOVE and item <= y) or (op == ALL_EQUAL and item != y):
            return 0
    return stop - start if op == LENGTH else 1 if op >= ALL_BELOW else found


def _of_sorted(m: Machine, e: Expression, start: int, stop: int, rank: int) -> int:
    spend_fuel(m, (stop - start) * (stop - start) // 4)
    for index in range(start + 1, stop):
        item: int = m.items[index]
        place = index
        while place > start and m.items[place - 1] > item:
            m.items[place] = m.items[place - 1]
            place -= 1
        m.items[place] = item
    if e.op == RANKED:
        return m.items[stop - rank if e.a else start + rank - 1] if 1 <= rank <= stop - start else 0
    best = length = 0
    for index in range(start, stop):
        rise: int = m.items[index] - m.items[index - 1] if index > start else 2
        if e.op == ALIKE:
            length = length + 1 if rise == 0 else 1
        elif rise:
            length = length + 1 if rise == 1 or e.op == DIFFERENT else 1
        best = max(best, length)
    return best


def _push(m: Machine, item: int) -> None:
    m.items[m.top] = item
    m.top += 1


def _push_number(m: Machine, cell: int) -> None:
    m.fuel -= 1
    mark: int = m.marks[m.sheet + cell]
    if mark > CROSS:
        _push(m, mark - ZERO)


def _gather(m: Machine, e: Expression) -> None:
    """Put the items of a list on the stack."""
    op = e.op
    if op == DICE or op == HAND:
        dice = _hand(m) if op == HAND else lying_in(m, e.a)
        for die in range(m.program.dice):
            if dice >> die & 1 and m.slots[FACES + die]:
                _push(m, m.slots[FACES + die])
    elif op == LIST:
        for part in e.parts:
            _push(m, evaluate(m, part))
    elif op == SEEN:
        for seat in range(m.players):
            ahead = (seat - m.seat) % m.players
            if ahead == 0:
                if e.b == ALL_PLAYERS:
                    _push(m, evaluate(m, e.parts[0]))
            elif e.b <= ALL_PLAYERS or ahead == (1 if e.b == NEXT_PLAYER else m.players - 1):
                _push(m, m.slots[TABLE_SLOTS + seat * m.program.seat_slots + e.a])
    elif op == ALONG:
        cell = e.table[m.cell]
        while cell:
            _push_number(m, cell)
            cell = e.table[cell]
    elif op == NUMBERS or op == AROUND:
        cells: tuple[int, ...] = m.program.neighbors[m.cell] if op == AROUND else e.cells or m.part
        for cell in cells:
            _push_number(m, cell)
    elif op == UNMARKED:
        m.fuel -= len(e.cells)
        for cell in e.cells:
            if m.marks[m.sheet + cell] == EMPTY:
                _push(m, e.table[cell])
    elif op == RUNS:
        _gather_runs(m)
    else:
        _gather_patches(m)


def _gather_runs(m: Machine) -> None:
    """A run is made of marked cells that follow each other in the part, and share an edge."""
    m.fuel -= len(m.part)
    before = 0
    for cell in m.part:
        if m.marks[m.sheet + cell] == EMPTY:
            before = 0
            continue
        if before not in m.program.neighbors[cell]:
            _push(m, 0)
        m.items[m.top - 1] += 1
        before = cell


def _gather_patches(m: Machine) -> None:
    m.fuel -= 10 * len(m.part)
    left = set()
    for cell in m.part:
        if m.marks[m.sheet + cell] != EMPTY:
            left.add(cell)
    for first in m.part:
        if first in left:
            left.remove(first)
            patch: list[int] = [first]
            for cell in patch:
                for near in m.program.neighbors[cell]:
                    if near in left:
                        left.remove(near)
                        patch.append(near)
            _push(m, len(patch))


def spend_fuel(m: Machine, amount: int) -> None:
    m.fuel -= amount
    if m.fuel < 0:
        raise fault(m, ("areas",), f"in play, these rules read more than {WORK:,} words and cells for one move", 0)


def term_score(m: Machine, term: Term) -> int:
    points = 0
    for index in range(len(term.parts)):
        m.part = term.parts[index]
        m.cell = m.part[0]
        mark: int = m.marks[m.sheet + m.cell]
        if (term.needs_mark and mark == EMPTY) or (term.condition is not None and not evaluate(m, term.condition)):
            continue
        if term.by_count:
            points += term.by_count[min(max(evaluate(m, term.points), 0), len(term.by_count) - 1)]
        elif term.by_number is not None:
            points += term.by_number.get(mark - ZERO, 0)
        else:
            points += term.listed[index] if term.listed else evaluate(m, term.points)
        spend_fuel(m, 1)
    return points


def area_score(m: Machine, area: Area) -> int:
    if area.score_slot >= 0 and m.slots[m.base + area.score_slot] != UNKNOWN:
        return m.slots[m.base + area.score_slot]
    cell, points = m.cell, 0
    for term in area.terms:
        points += term_score(m, term)
    m.cell = cell
    if abs(points) // RESULT >= SCORE:
        raise fault(m, ("areas", area.name, "score"), f"in play, this score passes {SCORE:,} billion", 0)
    if area.score_slot >= 0 and abs(points) <= RESULT:
        m.slots[m.base + area.score_slot] = points
    return points


def extra_score(m: Machine, extra: Extra) -> int:
    count: int = 1 if extra.slot < 0 else m.slots[m.base + extra.slot]
    if count == 0 or (extra.condition is not None and not evaluate(m, extra.condition)):
        return 0
    points, billion = evaluate(m, extra.points), RESULT
    if abs(points) > SCORE * billion // count:
        raise fault(m, extra.points.path, f"in play, this score passes {SCORE:,} billion", 0)
    return count * points


def total(m: Machine) -> int:
    """The points of the seat in hand."""
    points = 0
    for area in m.program.areas:
        points += area_score(m, area)
    for extra in m.program.extras:
        points += extra_score(m, extra)
    return points
