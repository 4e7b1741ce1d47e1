"""Does at load what would be the same in every game: it runs the guards that read no state, and makes the moves."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import product
from operator import or_

from ...errors import RulesetError
from ...language.definition import Definition
from ...language.model import highest_face
from ..machine import codes
from ..machine.entries import failing_guard, hold_other, new_entry
from ..machine.expressions import evaluate
from ..machine.program import Area, Expression, Source, Spot, Target, Use, Way
from ..machine.state import Machine
from .areas import is_chained, is_settled, reads_of
from .sources import die_numbers, sum_numbers
from .words import FACTS

# For one ruleset. What lies beyond is done in play, with the same result.
_TRIES = 60_000
_MOVES = 6000

Manner = tuple[int, int, int, int]
"""How a die is entered: the extra die, the changing action, how many of that, and the number that it names."""


def settle_guards(m: Machine, definition: Definition) -> None:
    left, faces = _TRIES, range(1, highest_face(definition.rules) + 1)
    for area in m.program.areas:
        guards = [guard for way in area.ways for guard in way.guards if is_settled(guard)]
        numbers = die_numbers(m, area, faces, faces) | sum_numbers(definition, area.name) or {1}
        read = [index for index, fact in enumerate(FACTS) if any(fact in guard.reads for guard in guards)]
        seen = [tuple(use.facts[index] for index in read) for use in m.program.uses]
        uses = dict(zip(seen, m.program.uses, strict=True))  # one of each kind that the guards tell apart
        span = range(min(numbers), max(numbers) + 1)
        tries = len(span) * sum(_tries(way, len(uses), len(span)) for way in area.ways)
        if tries > left:
            continue
        left -= tries
        try:
            _try_spots(m, area, list(uses.values()), span)
            for way in area.ways:
                _try_pairs(m, way, span)
        except RulesetError:
            continue  # the fault has to show in play
        area.lowest, area.span = span.start, len(span)
        area.rows = tuple(list(uses).index(facts) * len(span) for facts in seen)


def _tries(way: Way, uses: int, numbers: int) -> int:
    cost = 1 + sum(guard.size for guard in way.guards) // 30
    return cost * (uses * len(way.spots) + numbers * any(map(is_chained, way.guards)))


def _try_spots(m: Machine, area: Area, uses: list[Use], numbers: range) -> None:
    ways = [(way, tuple(filter(is_settled, way.guards))) for way in area.ways]
    admits: dict[int, list[int]] = {block.slot: [] for block in area.blocks}
    for m.use in uses:
        for m.number in numbers:
            for masks in admits.values():
                masks.append(0)
            for way, guards in ways:
                for spot in way.spots:
                    if not guards or failing_guard(m, way, spot, guards) is None:
                        admits[spot.slot][-1] |= spot.bit
    for block in area.blocks:
        block.admits = tuple(admits[block.slot])


def _try_pairs(m: Machine, way: Way, numbers: range) -> None:
    """Write each number before the furthest spot, and try each after it."""
    guards, verdicts = tuple(filter(is_chained, way.guards)), []
    spot = max(way.spots, key=lambda spot: spot.place, default=None)
    if guards and spot and spot.place:
        for before in numbers:
            m.marks[way.track[spot.place - 1]] = codes.ZERO + before
            for m.number in numbers:
                verdicts.append(failing_guard(m, way, spot, guards) is None)
        way.follows = bytes(verdicts)


def settle_dice(m: Machine, definition: Definition) -> None:
    """Tabulate what reads nothing but faces: an area's `number`, and which dice a pick sweeps."""
    faces = range(highest_face(definition.rules) + 1)
    for area in [area for area in m.program.areas if area.number]:
        numbers = [codes.UNKNOWN] * (len(faces) * codes.ROLL_BASE)
        for face, partner in product(faces, faces):
            for number in die_numbers(m, area, {face}, range(partner, partner + 1)):
                numbers[face * codes.ROLL_BASE + partner] = number
        area.numbers = tuple(numbers)
    for target in [target for die in m.program.sources for group in die.groups for target in group]:
        area = target.area
        is_worked_out = area.number or area.hoisted or area.closes or definition.rules.areas[area.name].partners
        target.is_plain = not is_worked_out and area.lowest == 1 and area.span >= faces[-1]
    for step in m.program.steps:
        if step.sweep and reads_of(definition.expressions[step.sweep.path]) <= {"faces", "die.face", "other.face"}:
            with suppress(RulesetError):  # the fault has to show in play
                step.swept_faces = tuple([_swept_faces(m, step.sweep, face, faces) for face in faces])


def _swept_faces(m: Machine, sweep: Expression, taken: int, faces: range) -> int:
    m.face, m.other, swept = taken, 0, 0
    for face in faces:
        m.slots[codes.FACES] = face
        swept |= evaluate(m, sweep) << face
    return swept


def make_moves(m: Machine) -> None:
    """Make the entries that play is likely to list, so that the first game is as fast as any."""
    for _, (source, kind, target, manner, way, spot) in zip(range(_MOVES), _likely_entries(m), strict=False):
        hold_other(m, source.index, kind, -1)
        m.counts_as, m.is_die = manner[3], kind == codes.PICK and source.index < m.program.dice
        new_entry(m, target, way, spot, *manner)


def _likely_entries(m: Machine) -> Iterator[tuple[Source, int, Target, Manner, Way, Spot]]:
    program, steps = m.program, m.program.steps
    extras = sorted({-1, *(action.index for step in steps for action in step.extra_dice)})
    changers = sorted({action.index for step in steps for action in step.changers})
    for source in program.sources:
        numbers = range(1, source.highest + 1)
        readings = [(-1, 0, 0), *((changer, 1, number) for changer in changers for number in numbers)]
        for target in [target for group in source.groups for target in group]:
            for manner in [(extra, *reading) for extra in extras for reading in readings]:
                for way, spot in _spots_for(target.area, None if target.area.number else manner[3] or None):
                    yield source, codes.PICK, target, manner, way, spot
        for target in source.targets:
            area = target.area
            for number in target.numbers or range(area.lowest, area.lowest + area.span):
                for way, spot in _spots_for(area, number):
                    yield source, codes.PICK if source.dice else codes.BONUS, target, (-1, -1, 0, number), way, spot


def _spots_for(area: Area, number: int | None) -> list[tuple[Way, Spot]]:
    """The spots that take a number with some use, or all for None. An area that is not settled has none."""
    offset = None if number is None else number - area.lowest
    if not 0 <= (offset or 0) < area.span:
        return []
    keys = slice(None) if offset is None else slice(offset, None, area.span)
    admitted = {block.slot: reduce(or_, block.admits[keys]) for block in area.blocks}
    return [(way, spot) for way in area.ways for spot in way.spots if admitted[spot.slot] & spot.bit]
