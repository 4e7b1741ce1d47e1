"""What holds for a game as a whole: whether players meet, whether points can be lost, and when a total changes.

The answers come from the program's instructions, so they also hold for a word that is made of known ones.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...language.analysis.answer import Answer
from ...language.analysis.gifts import names_in, takers
from ...language.analysis.reads import is_scored_outside_areas, names_read, scoring_rules, topics_of
from ...language.topics import Topic
from ..machine import codes
from ..machine.records import Expression, Program


def everything_in(expressions: Iterable[Expression | None]) -> Iterator[Expression]:
    """Some expressions and all their parts."""
    waiting = [expression for expression in expressions if expression is not None]
    while waiting:
        expression = waiting.pop()
        yield expression
        waiting += expression.parts


def _parts_of_the_scoring(program: Program) -> Iterator[Expression]:
    """All that goes into a total, from the numbers that are written to the points that they bring."""
    expressions = [way.write for area in program.areas for way in area.ways]
    expressions += [area.number for area in program.areas]
    terms = [term for area in program.areas for term in area.terms]
    expressions += [term.points for term in terms] + [extra.points for extra in program.extras]
    expressions += [term.condition for term in terms] + [extra.condition for extra in program.extras]
    return everything_in(expressions)


def expressions_of(program: Program) -> Iterator[Expression]:
    """The expressions that decide entries, points, the order of play, steps and the end, with all their parts."""
    yield from _parts_of_the_scoring(program)
    yield from everything_in([program.backwards, program.first_player])
    yield from everything_in(step.condition for step in program.steps)
    yield from everything_in(step.count for step in program.steps)
    yield from everything_in(end.condition for step in program.steps for end in step.ends)
    yield from everything_in(end.condition for end in program.ends)
    for area in program.areas:
        yield from everything_in([*area.common_parts, area.closes, area.rewards_if])
        yield from everything_in(guard.test for way in area.ways for guard in way.guards)
        yield from everything_in(way.size for way in area.ways)
        yield from everything_in(effect.condition for effect in area.effects)


# Other players


def others_matter(program: Program) -> bool:
    """Whether a rule reads the other sheets, or lets one of them end the game."""
    return bool(program.seen or program.seen_marks or program.ends or any(step.ends for step in program.steps))


def is_solitary(program: Program) -> bool:
    """Whether players only ever act in their own turns, and no rule asks how many they are."""
    asks_others = any(step.op == codes.ASK and step.who != codes.ACTIVE_PLAYER for step in program.steps)
    reads_seats = any(part.op in (codes.SEAT, codes.PLAYERS) for part in expressions_of(program))
    return program.has_fixed_rounds and not (asks_others or reads_seats or others_matter(program))


# Losing points


def can_lose_points(program: Program) -> Answer:
    """Whether a player's total can ever fall."""
    if _has_falling_score(program) or _can_pay_with_points(program):
        return Answer.CANNOT_TELL
    return can_lose_points_by_passing(program)


def _can_pay_with_points(program: Program) -> bool:
    """Whether the scoring counts something that a player may spend or pay with."""
    definition = program.definition
    scoring = scoring_rules(definition).values()
    if any(tree.names("unspent") for tree in scoring):
        return True
    counted = names_read({Topic.HOLDINGS}, *scoring) | {extra.name for extra in program.extras}
    return not counted.isdisjoint(names_in(takers(definition)))


def can_lose_points_by_passing(program: Program) -> Answer:
    """Whether the total of a player who passes whenever they may can fall, other than by a bonus to be entered."""
    if any(step.op == codes.LOSE for step in program.steps):
        return Answer.CANNOT_TELL
    if any(part.op == codes.SEEN for part in _parts_of_the_scoring(program)):
        return Answer.CANNOT_TELL
    if _has_falling_score(program) and _is_sheet_changed_by_force(program):
        return Answer.CANNOT_TELL
    return Answer.NO


def _has_falling_score(program: Program) -> bool:
    """Whether the scoring has a negative figure, a subtraction, or a table whose points go down."""
    figures: list[int] = []
    for area in program.areas:
        for term in area.terms:
            if list(term.by_count) != sorted(term.by_count):
                return True
            figures += term.listed
            figures += (term.by_number or {}).values()
    for part in _parts_of_the_scoring(program):
        if part.op == codes.SUBTRACT:
            return True
        if part.op == codes.CONSTANT:
            figures.append(part.a)
        figures += part.table
    return any(figure < 0 for figure in figures)


def _is_sheet_changed_by_force(program: Program) -> bool:
    """Whether a step demands an entry, or gives something that is counted."""
    for step in program.steps:
        if step.must or any(program.gifts[gift].kind == codes.COUNTED for gift in step.gifts):
            return True
    return False


# When a total changes


@lru_cache(maxsize=32)
def can_score_between_moves(program: Program) -> Answer:
    """Whether a total can change by the steps after a move, and not only by the move itself."""
    if program.watches_sheets or _do_steps_change_holdings(program):
        return Answer.CANNOT_TELL
    if any(area.score_slot == codes.NONE for area in program.areas):  # its score reads more than its own cells
        return Answer.CANNOT_TELL
    extras = [tree for path, tree in program.definition.expressions.items() if is_scored_outside_areas(path)]
    if topics_of(*extras) <= {Topic.MARKS, Topic.AREA_SCORES}:
        return Answer.NO
    return Answer.CANNOT_TELL


def _do_steps_change_holdings(program: Program) -> bool:
    """Whether a step that asks nobody gives, takes or resets something, other than round bonuses that do not score."""
    for step in program.steps:
        if step.resets or (step.gifts and step.op != codes.ASK):
            return True
    waiting = [gift for step in program.steps for gifts in step.by_round[1:] for gift in gifts]
    given: set[int] = set()
    while waiting:
        gift = waiting.pop()
        if gift not in given:
            given.add(gift)
            waiting += program.gifts[gift].last_space
    return any(program.gifts[gift].kind == codes.COUNTED for gift in given)
