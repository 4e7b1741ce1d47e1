# cython: language_level=3
"""Works out expressions for the selected seat. `codes.py` says what each instruction gives.

Scores are here too, because the two call each other: a score is made of expressions, and they can read scores.
"""

from ...language.limits import RESULT, SCORE
from ..bits import has_bit
from .accessors import (
    face_of,
    is_active,
    is_flagged,
    is_kept,
    mark_at,
    number_on_die,
    seat_slot,
    set_seat_slot,
    slot_of_seat,
)
from .cells import (
    are_all_marked,
    count_marks,
    count_marks_from,
    first_marked,
    last_marked,
    marks_along,
    number_in,
    previous,
    touches_mark,
)
from .codes import (
    ABSOLUTE,
    ADD,
    ALL_PLAYERS,
    AND,
    AREA_SCORE,
    AT_MOST,
    CELL,
    COMMON_VALUE,
    CONSTANT,
    COUNTS_AS,
    DIVIDE,
    EMPTY,
    EQUAL,
    FACE,
    FACE_OR_NAME,
    FACT,
    FIGURE,
    FIRST,
    FIRST_DICE_WORD,
    FIRST_LIST_FUNCTION,
    FIRST_OPERATOR,
    FIRST_PLAYER_WORD,
    FIRST_SHEET_WORD,
    FOR_EACH,
    IF_ELSE,
    IN_HAND,
    IS_ACTIVE,
    IS_FULL,
    IS_KEPT,
    IS_MARKED,
    IS_SWEPT,
    ITEM,
    LESS,
    LIES_IN,
    LIST,
    MARKS,
    MARKS_ALONG,
    MEMBER,
    MULTIPLY,
    NAMED,
    NEXT_PLAYER,
    NONE,
    NOT,
    NUMBER,
    NUMBER_IN,
    NUMBER_OF,
    ONE_OF,
    ONLY,
    OR,
    OTHER,
    OTHER_FACE,
    PARTNER,
    PLAYERS,
    PREVIOUS,
    PREVIOUS_PLAYER,
    SEAT,
    SEEN,
    SEEN_AT_CELL,
    SOURCE,
    STARTS_ENTRY,
    SUBTRACT,
    TABLE_SLOT,
    TOUCHES_MARK,
    UNKNOWN,
    ZERO,
)
from .dice import dice_in_hand, lying_in
from .lists import list_function, push, push_read_list
from .records import Area, Expression, Extra, Term
from .state import Machine, count_work, fault, select_seat

_BILLION = 1_000_000_000


def evaluate(machine: Machine, expression: Expression) -> int:
    """The value of an expression.

    A long sum is a deep tree, so operators evaluate their operands here, with one level of recursion each.
    """
    op = expression.op
    if op == CONSTANT:
        return expression.a
    if op == NUMBER:
        return machine.number
    if op < FIRST_OPERATOR:
        return _look_up(machine, expression)
    if op >= FIRST_DICE_WORD:
        if op >= FIRST_LIST_FUNCTION:
            return _function_of_list(machine, expression)
        if op >= FIRST_PLAYER_WORD:
            return _read_player(machine, expression)
        if op >= FIRST_SHEET_WORD:
            return _read_sheet(machine, expression)
        return _read_dice(machine, expression)

    x = evaluate(machine, expression.parts[0])
    if op == NOT:
        return int(x == 0)
    if op == AND:
        return int(_all_after_first(machine, expression)) if x else 0
    if op == OR:
        return 1 if x else int(_any_after_first(machine, expression))
    if op == IF_ELSE:
        return evaluate(machine, expression.parts[1 if x else 2])
    if op == ONE_OF:
        return int(_is_among_others(machine, expression, x))
    if op == MEMBER:
        return int(expression.members is not None and x in expression.members)
    if op == ABSOLUTE:
        return -x if x < 0 else x

    y = evaluate(machine, expression.parts[1])
    if op == EQUAL:
        return int(x == y)
    if op == LESS:
        return int(x < y)
    if op == AT_MOST:
        return int(x <= y)
    if op == ADD:
        return x + y
    if op == SUBTRACT:
        return x - y
    return _multiply_or_divide(machine, expression, x, y)


def _all_after_first(machine: Machine, expression: Expression) -> bool:
    index = 1
    while index < len(expression.parts) and evaluate(machine, expression.parts[index]):
        index += 1
    return index == len(expression.parts)


def _any_after_first(machine: Machine, expression: Expression) -> bool:
    index = 1
    while index < len(expression.parts) and not evaluate(machine, expression.parts[index]):
        index += 1
    return index < len(expression.parts)


def _is_among_others(machine: Machine, expression: Expression, value: int) -> bool:
    """Whether a value equals a part after the first. All are evaluated, so that a fault in any of them shows."""
    is_found = False
    for index in range(1, len(expression.parts)):
        if evaluate(machine, expression.parts[index]) == value:
            is_found = True
    return is_found


def _multiply_or_divide(machine: Machine, expression: Expression, x: int, y: int) -> int:
    """The operators that can fail in play."""
    if expression.op == MULTIPLY:
        if y != 0 and abs(x) > RESULT // abs(y):
            raise fault(machine, expression.path, f"in play, this product passes {RESULT:,}", expression.offset)
        return x * y
    if y == 0:
        raise fault(machine, expression.path, "in play, this divides by zero", expression.offset)
    return x // y if expression.op == DIVIDE else x % y


def condition_holds(machine: Machine, condition: Expression | None) -> bool:
    """Whether a condition holds for the selected seat, outside any entry. A missing one does."""
    machine.hand = NONE
    return condition is None or evaluate(machine, condition) != 0


def holds_for_any_seat(machine: Machine, condition: Expression) -> bool:
    for seat in range(machine.players):
        select_seat(machine, seat)
        if condition_holds(machine, condition):
            return True
    return False


# Words


def _look_up(machine: Machine, expression: Expression) -> int:
    op = expression.op
    if op == FIGURE:
        return expression.table[evaluate(machine, expression.parts[0])]
    if op == CELL:
        return machine.cell
    if op == FACE:
        return machine.face
    if op == OTHER_FACE:
        return number_on_die(machine, machine.other)
    if op == FACT:
        return machine.origin.facts[expression.a]
    if op == COMMON_VALUE:
        return machine.common_values[expression.a]
    if op == COUNTS_AS:
        return machine.counts_as
    if op == PARTNER:
        return machine.partner
    if op == TABLE_SLOT:
        return machine.slots[expression.a]
    if op == ITEM:
        return machine.items[expression.a]
    if op == STARTS_ENTRY:
        return int(machine.starts_entry)
    return seat_slot(machine, expression.a)


def _read_dice(machine: Machine, expression: Expression) -> int:
    op = expression.op
    if op == OTHER:
        return machine.other
    if op == SOURCE:
        return machine.source
    if op == IS_SWEPT:
        return int(has_bit(machine.swept, machine.other))
    if op == NUMBER_OF:
        die = expression.a
        is_entered = expression.b == 1 and machine.is_die and machine.source == die
        return machine.counts_as if is_entered else number_on_die(machine, die)
    if op == IN_HAND:
        die = expression.a
        return int(has_bit(dice_in_hand(machine), die) and face_of(machine, die) > 0)

    source = evaluate(machine, expression.parts[0])
    is_die = source < machine.program.dice
    if op == FACE_OR_NAME:
        if is_die and face_of(machine, source) > machine.program.highest_number:
            return NAMED - face_of(machine, source)
        return evaluate(machine, expression.parts[1])
    if not is_die:
        return 0
    if op == IS_KEPT:
        return int(is_kept(machine, source))
    if op == LIES_IN:
        return int(has_bit(lying_in(machine, expression.a), source))
    return int(is_flagged(machine, source))


def _read_sheet(machine: Machine, expression: Expression) -> int:
    op = expression.op
    if op == NUMBER_IN:
        return number_in(machine, evaluate(machine, expression.parts[0]))
    if op == IS_MARKED:
        return int(mark_at(machine, evaluate(machine, expression.parts[0])) != EMPTY)
    if op == TOUCHES_MARK:
        return int(machine.spot is not None and touches_mark(machine, machine.spot))
    if op == MARKS_ALONG:
        return marks_along(machine, expression.table)
    if op == PREVIOUS:
        if machine.way is None or machine.spot is None:
            return 0
        number = previous(machine, machine.way, machine.spot)
        return 0 if number == UNKNOWN else number

    cells = expression.cells or machine.part
    least = expression.a
    machine.work_left -= len(cells)
    if op == MARKS and expression.b == 1:
        return count_marks_from(machine, cells[0], len(cells), least)
    if op == MARKS:
        return count_marks(machine, cells, least)
    if op == IS_FULL:
        return int(are_all_marked(machine, cells, least))
    if op == FIRST:
        return first_marked(machine, cells, least)
    return last_marked(machine, cells, least)


def _read_player(machine: Machine, expression: Expression) -> int:
    op = expression.op
    if op == SEAT:
        return machine.seat + 1
    if op == PLAYERS:
        return machine.players
    if op == IS_ACTIVE:
        return int(is_active(machine))
    if op == AREA_SCORE:
        return area_score(machine, machine.program.areas[expression.a])
    return total(machine)


# Lists


def evaluate_list(machine: Machine, expression: Expression) -> list[int]:
    """The items of an expression that gives a list."""
    start = machine.top
    _push_list(machine, expression)
    items: list[int] = []
    for index in range(start, machine.top):
        items.append(machine.stack[index])
    machine.top = start
    return items


def _function_of_list(machine: Machine, expression: Expression) -> int:
    argument = evaluate(machine, expression.parts[1]) if len(expression.parts) > 1 else 0
    start = machine.top
    _push_list(machine, expression.parts[0])
    stop = machine.top
    machine.top = start
    return list_function(machine, expression, start, stop, argument)


def _push_list(machine: Machine, expression: Expression) -> None:
    """Put the items of a list on the stack."""
    if expression.op == LIST:
        for part in expression.parts:
            if part.op != ONLY:
                push(machine, evaluate(machine, part))
            elif evaluate(machine, part.parts[0]):
                push(machine, evaluate(machine, part.parts[1]))
    elif expression.op == FOR_EACH:
        _push_for_each(machine, expression)
    elif expression.op == SEEN:
        _push_seen(machine, expression)
    elif expression.op == SEEN_AT_CELL:
        _push_seen_at_cell(machine, expression)
    else:
        push_read_list(machine, expression)


def _push_for_each(machine: Machine, expression: Expression) -> None:
    """Push a list, and put in place of each item what it gives. `b` is the work for one item."""
    start = machine.top
    _push_list(machine, expression.parts[0])
    stop = machine.top
    kept = start
    for index in range(start, stop):
        count_work(machine, expression.b)
        machine.items[expression.a] = machine.stack[index]
        if len(expression.parts) == 2 or evaluate(machine, expression.parts[2]):
            value = evaluate(machine, expression.parts[1])
            if abs(value) > RESULT:
                raise fault(machine, expression.path, f"in play, this passes {RESULT:,}", expression.offset)
            machine.stack[kept] = value
            kept += 1
    machine.top = kept


def _push_seen_at_cell(machine: Machine, expression: Expression) -> None:
    """Push a value for each of some players, which is read off their marks. Those of others are as the step began."""
    own_marks = machine.first_mark
    for seat in range(machine.players):
        if seat == machine.seat:
            if expression.b == ALL_PLAYERS:
                push(machine, evaluate(machine, expression.parts[0]))
        elif _is_looked_at(machine, seat, expression.b):
            machine.first_mark = seat * machine.program.seat_marks + machine.program.seen_marks
            push(machine, evaluate(machine, expression.parts[0]))
            machine.first_mark = own_marks


def _push_seen(machine: Machine, expression: Expression) -> None:
    """Push a value for each of some players. That of others is as noted when the step began, and one's own is fresh."""
    slot = expression.a
    whose = expression.b
    for seat in range(machine.players):
        if seat == machine.seat:
            if whose == ALL_PLAYERS:
                push(machine, evaluate(machine, expression.parts[0]))
        elif _is_looked_at(machine, seat, whose):
            push(machine, slot_of_seat(machine, seat, slot))


def _is_looked_at(machine: Machine, other_seat: int, whose: int) -> bool:
    if whose == NEXT_PLAYER:
        return other_seat == (machine.seat + 1) % machine.players
    if whose == PREVIOUS_PLAYER:
        return other_seat == (machine.seat - 1) % machine.players
    return True


# Scores


def total(machine: Machine) -> int:
    """The points of the selected seat."""
    points = 0
    for area in machine.program.areas:
        points += area_score(machine, area)
    for extra in machine.program.extras:
        points += extra_score(machine, extra)
    return points


def area_score(machine: Machine, area: Area) -> int:
    """The points of an area. Where it has a slot for them, they are kept there until its cells change."""
    is_cached = area.score_slot != NONE
    if is_cached and seat_slot(machine, area.score_slot) != UNKNOWN:
        return seat_slot(machine, area.score_slot)

    cell = machine.cell  # a rule on an entry may be asking, and goes on to read its own cell
    points = 0
    for term in area.terms:
        points += term_score(machine, term)
    machine.cell = cell

    if abs(points) // _BILLION >= SCORE:
        raise fault(machine, ("areas", area.name, "score"), f"in play, this score passes {SCORE:,} billion", 0)
    if is_cached and abs(points) <= RESULT:  # more would not fit in a slot
        set_seat_slot(machine, area.score_slot, points)
    return points


def term_score(machine: Machine, term: Term) -> int:
    """The points of one of an area's score terms."""
    points = 0
    for index in range(len(term.parts)):
        machine.part = term.parts[index]
        machine.cell = machine.part[0]
        mark = machine.marks[machine.first_mark + machine.cell]
        if term.needs_mark and mark == EMPTY:
            continue
        if term.condition is not None and not evaluate(machine, term.condition):
            continue
        if term.by_count:
            count = max(evaluate(machine, term.points), 0)
            points += term.by_count[min(count, len(term.by_count) - 1)]
        elif term.by_number is not None:
            points += term.by_number.get(mark - ZERO, 0)
        elif term.listed:
            points += term.listed[index]
        else:
            points += evaluate(machine, term.points)
        count_work(machine, 1)
    return points


def extra_score(machine: Machine, extra: Extra) -> int:
    """The points of something outside the areas."""
    count = 1 if extra.slot == NONE else seat_slot(machine, extra.slot)
    if count == 0:
        return 0
    if extra.condition is not None and not evaluate(machine, extra.condition):
        return 0
    points = evaluate(machine, extra.points)
    most = SCORE
    most *= _BILLION  # in two steps, since C would multiply two constants in 32 bits
    if abs(points) > most // count:
        raise fault(machine, extra.points.path, f"in play, this score passes {SCORE:,} billion", 0)
    return count * points
