"""What a player can aim at within an expression: the conditions that it tests, and the numbers that it counts."""

from ...engine.analysis import everything_in
from ...engine.door import Expression, Machine, Program, codes, set_up_table
from ..steering import MeetCondition, Pull, safe_progress

Part = tuple[int, ...]
"""The cells that a score term scores together. It is empty for any other rule."""

_FAR = 10_000
_SET_BACK = 3  # a condition that is out of reach counts as this many steps further away than on a blank sheet
_ARITHMETIC = (codes.ADD, codes.SUBTRACT, codes.MULTIPLY, codes.DIVIDE, codes.ABSOLUTE)
_SCORES = (codes.AREA_SCORE, codes.TOTAL)
_UP_TO_THE_PLAYER = (
    codes.SEAT_SLOT, codes.MARKS, codes.IS_FULL, codes.IS_MARKED, codes.NUMBER_IN, codes.NUMBERS, codes.UNMARKED,
    codes.ALONG, codes.AROUND, codes.RUNS, codes.PATCHES, codes.FIRST, codes.LAST, codes.MARKS_ALONG, *_SCORES,
)  # fmt: skip


def is_up_to_the_player(expression: Expression) -> bool:
    return any(part.op in _UP_TO_THE_PLAYER for part in everything_in([expression]))


def reads_a_score(expression: Expression) -> bool:
    return any(part.op in _SCORES for part in everything_in([expression]))


def is_one_word(expression: Expression) -> bool:
    """Whether points grow evenly with what they read, so that a bot which counts its points sees them anyway."""
    return expression.op not in (*_ARITHMETIC, codes.IF_ELSE)


def conditions_and_measures(amount: Expression | None) -> tuple[list[Expression], list[Expression]]:
    """What an amount is worked out from: the conditions that choose in it, and the numbers in its arithmetic."""
    conditions: list[Expression] = []
    measures: dict[str, Expression] = {}  # by their text, so that a square has one measure
    waiting = [] if amount is None else [amount]
    while waiting:
        expression = waiting.pop()
        if not is_up_to_the_player(expression):
            continue
        if expression.op == codes.IF_ELSE:
            condition, *results = expression.parts
            if is_up_to_the_player(condition):
                conditions.append(condition)
            waiting += results
        elif expression.op in _ARITHMETIC:
            waiting += expression.parts
        else:
            shape = [(part.op, part.a, part.cells) for part in everything_in([expression])]
            measures[repr(shape)] = expression
    return conditions, list(measures.values())


def what_must_rise_together(measures: list[Expression]) -> list[Expression]:
    """Some measures, with the lowest of several taken apart. It stands still while just one of those rises."""
    found: list[Expression] = []
    for measure in measures:
        if measure.op == codes.MINIMUM and measure.parts[0].op == codes.LIST:
            items = [item for item in measure.parts[0].parts if item.op != codes.ONLY]
            found += filter(is_up_to_the_player, items)
        else:
            found.append(measure)
    return found


class ConditionPulls:
    """Turns a condition into pulls. Meeting it is worth one point, which they share out over the way there."""

    def __init__(self, program: Program) -> None:
        self._last_round = max(program.rounds)
        self._blank = Machine(program, 1)
        set_up_table(self._blank)

    def towards(self, condition: Expression, part: Part) -> tuple[Pull, ...]:
        """What holds on a blank sheet has to be kept, and one slip costs all. The rest is reached step by step."""
        clauses = _clauses_of(condition)
        own = [clause for clause in clauses if is_up_to_the_player(clause)]
        to_keep = [clause for clause in own if self._distance(clause, part) == 0]
        to_reach = [clause for clause in own if clause not in to_keep]
        deadline = self._deadline([clause for clause in clauses if clause not in own], part)
        pulls = []
        if to_keep:
            kept = Expression(codes.AND, tuple(to_keep))
            if deadline is not None:
                kept = Expression(codes.OR, (kept, _round_is_after(deadline)))
            pulls.append(Pull(MeetCondition(kept, part, 1), 1.0))
        if to_reach:
            reached = Expression(codes.AND, tuple(to_reach))
            steps = self._distance(reached, part)
            if deadline is not None:
                reached = Expression(codes.AND, (reached, _round_is_at_most(deadline)))
            pulls.append(Pull(MeetCondition(reached, part, steps + _SET_BACK), 1 / steps))
        return tuple(pulls)

    def _distance(self, condition: Expression, part: Part) -> int:
        return -safe_progress(MeetCondition(condition, part, _FAR), self._blank)

    def _deadline(self, clauses: list[Expression], part: Part) -> int | None:
        """The last round that some clauses allow, unless the game is over by then anyway."""
        of_the_round = Expression(codes.AND, tuple(clause for clause in clauses if _reads_round(clause)))
        if not of_the_round.parts:
            return None
        slots = self._blank.slots
        first_round = slots[codes.ROUND_NUMBER]
        deadline = self._last_round
        for number in range(1, self._last_round + 1):
            slots[codes.ROUND_NUMBER] = number
            if self._distance(of_the_round, part) == 0:
                deadline = number
        slots[codes.ROUND_NUMBER] = first_round
        return deadline if deadline < self._last_round else None


def _clauses_of(condition: Expression) -> list[Expression]:
    """The conditions that all have to hold."""
    if condition.op != codes.AND:
        return [condition]
    return [clause for part in condition.parts for clause in _clauses_of(part)]


def _reads_round(expression: Expression) -> bool:
    return any(part.op == codes.TABLE_SLOT and part.a == codes.ROUND_NUMBER for part in everything_in([expression]))


# These two compare rounds in large steps, so that a wrong round is further from holding than any sheet is.


def _round_is_after(number: int) -> Expression:
    return Expression(codes.AT_MOST, (Expression(codes.CONSTANT, a=(number + 1) * _FAR), _round_in_large_steps()))


def _round_is_at_most(number: int) -> Expression:
    return Expression(codes.AT_MOST, (_round_in_large_steps(), Expression(codes.CONSTANT, a=number * _FAR)))


def _round_in_large_steps() -> Expression:
    current = Expression(codes.TABLE_SLOT, a=codes.ROUND_NUMBER)
    return Expression(codes.MULTIPLY, (current, Expression(codes.CONSTANT, a=_FAR)))
