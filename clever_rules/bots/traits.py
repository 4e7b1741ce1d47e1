"""What a bot needs to know about the rules as a whole, read from their program."""

from collections.abc import Iterable, Iterator

from ..engine.door import Expression, Program, codes

NEVER, BY_BONUSES, AT_ANY_TIME = range(3)
"""When a player can be made to lose points."""


def everything_in(expressions: Iterable[Expression | None]) -> Iterator[Expression]:
    """Some expressions and all their parts."""
    waiting = [expression for expression in expressions if expression is not None]
    while waiting:
        yield (expression := waiting.pop())
        waiting += expression.parts


def _scoring(program: Program) -> Iterator[Expression]:
    terms = [term for area in program.areas for term in area.terms]
    written = [way.write for area in program.areas for way in area.ways] + [area.number for area in program.areas]
    points = [part.points for part in terms] + [extra.points for extra in program.extras]
    conditions = [part.condition for part in terms] + [extra.condition for extra in program.extras]
    return everything_in([*written, *points, *conditions])


def expressions_of(program: Program) -> Iterator[Expression]:
    """The expressions that decide entries, points, steps and the end, with all their parts."""
    yield from _scoring(program)
    yield from everything_in(step.condition for step in program.steps)
    yield from everything_in(end.condition for step in program.steps for end in step.ends)
    yield from everything_in(end.condition for end in program.ends)
    for area in program.areas:
        yield from everything_in([*area.hoisted, area.closes, area.rewards_if])
        yield from everything_in(guard.test for way in area.ways for guard in way.guards)
        yield from everything_in(effect.condition for effect in area.effects)


def others_matter(program: Program) -> bool:
    """Whether what stands on the other sheets can change a player's points or end the game."""
    return bool(program.seen or program.ends or any(step.ends for step in program.steps))


def is_solitary(program: Program) -> bool:
    """Whether players only ever act in their own turns, and play alike however many they are."""
    asks_others = any(step.op == codes.ASK and step.who != codes.ACTIVE_PLAYER for step in program.steps)
    reads_seats = any(part.op in (codes.SEAT, codes.PLAYERS) for part in expressions_of(program))
    return program.has_fixed_rounds and not (asks_others or reads_seats or others_matter(program))


def losses(program: Program) -> int:
    """When a player who passes whenever they may can still lose points. Where in doubt, they can."""
    scoring = list(_scoring(program))
    if any(step.op == codes.LOSE for step in program.steps):
        return AT_ANY_TIME
    if any(part.op == codes.SEEN for part in scoring):
        return AT_ANY_TIME
    terms = [term for area in program.areas for term in area.terms]
    figures = [figure for term in terms for figure in (*term.listed, *(term.by_number or {}).values())]
    figures += [figure for part in scoring for figure in (part.a * (part.op == codes.CONSTANT), *part.table)]
    falls = any(list(term.by_count) != sorted(term.by_count) for term in terms)
    if not (falls or min(figures, default=0) < 0 or any(part.op == codes.SUBTRACT for part in scoring)):
        return NEVER
    counted = {index for index, gift in enumerate(program.gifts) if gift.kind == codes.COUNTED}
    is_forced = any(
        step.must
        or counted.intersection(
            step.gifts,
        )
        for step in program.steps
    )
    return AT_ANY_TIME if is_forced else BY_BONUSES
