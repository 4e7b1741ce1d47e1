"""Does at load what would be the same in every game: it runs the guards that read no state, and makes the moves.

All of it only saves time. What is left out here is done in play, with the same result. That goes for a rule that
fails too, since its fault has to show in play.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...errors import RulesetError
from ...language.analysis.numbers import usual_sum_numbers
from ...language.analysis.reads import topics_of
from ...language.definition import Definition
from ...language.model import coded_faces, highest_face
from ...language.topics import Topic
from ..bits import with_bit
from ..machine import codes
from ..machine.accessors import set_face
from ..machine.entries import OWN_NUMBER, failing_guard, new_entry, select_sum_or_bonus
from ..machine.expressions import evaluate
from ..machine.records import Area, DieNumber, Expression, Origin, Program, Source, Spot, Target, Way, WayIn
from ..machine.state import Machine
from .areas import reads_entry_alone, reads_two_numbers
from .sieves import SieveCompiler
from .sources import die_numbers
from .words import FACTS

# For one ruleset
_MOST_TRIES = 60_000
_MOST_MOVES = 6000

_WORDS_PER_TRY = 30  # trying larger guards counts as several tries


# Guards


def precompute_guards(machine: Machine, definition: Definition) -> None:
    """Fill in `Block.allowed`, `Way.allowed_after` and the sieves, for as many areas as the limit on tries allows."""
    tries_left = _MOST_TRIES
    for area in machine.program.areas:
        numbers = _usual_numbers(machine, definition, area)
        origins, kind_by_origin = _kinds_of_origin(machine.program, area)
        tries = sum(_tries_for(way, len(origins), len(numbers)) for way in area.ways)
        if tries > tries_left:
            continue
        tries_left -= tries
        try:
            _fill_allowed(machine, area, origins, numbers)
            for way in area.ways:
                _fill_allowed_after(machine, way, numbers)
        except RulesetError:
            continue
        area.lowest = numbers.start
        area.span = len(numbers)
        area.table_starts = tuple(kind * len(numbers) for kind in kind_by_origin)
        sieves = SieveCompiler(machine, area)
        sieves.fill_in_blocks()
        for way_in in _ways_into(machine.program, area):
            sieves.fill_in_way(way_in)
    for area in machine.program.areas:
        for way_in in _ways_into(machine.program, area):
            way_in.known_spots = {}  # it fills up in play


def _ways_into(program: Program, area: Area) -> Iterator[WayIn]:
    """The ways in which special sources can mark an area."""
    for source in program.sources:
        for target in source.targets + source.when_picked:
            if target.area is area:
                yield from target.ways_in


def _usual_numbers(machine: Machine, definition: Definition, area: Area) -> range:
    """From the lowest to the highest number that a die or a plain sum can enter in an area."""
    faces = range(1, highest_face(definition.rules) + 1)
    numbers = die_numbers(machine, area, faces, faces) | usual_sum_numbers(definition.rules, area.name)
    return range(min(numbers, default=1), max(numbers, default=1) + 1)


def _kinds_of_origin(program: Program, area: Area) -> tuple[list[Origin], list[int]]:
    """One origin of each kind that an area's precomputed guards tell apart, and for every origin its kind's index."""
    words: set[str] = set()
    for way in area.ways:
        for guard in filter(reads_entry_alone, way.guards):
            words.update(*(tree.words() for tree in guard.trees))
    facts_read = [index for index, word in enumerate(FACTS) if word in words]

    examples: list[Origin] = []
    kinds: dict[tuple[int, ...], int] = {}
    kind_by_origin = []
    for origin in program.origins:
        facts = tuple(origin.facts[index] for index in facts_read)
        if facts not in kinds:
            kinds[facts] = len(examples)
            examples.append(origin)
        kind_by_origin.append(kinds[facts])
    return examples, kind_by_origin


def _tries_for(way: Way, origin_count: int, number_count: int) -> int:
    """How much work it is to precompute a way's guards."""
    tries = origin_count * number_count * len(way.spots)
    if any(reads_two_numbers(guard) for guard in way.guards):
        tries += number_count * number_count
    weight = 1 + sum(guard.size for guard in way.guards) // _WORDS_PER_TRY
    return weight * tries


def _fill_allowed(machine: Machine, area: Area, origins: list[Origin], numbers: range) -> None:
    """Try each number from each origin at every spot."""
    guards_by_way = {way: tuple(filter(reads_entry_alone, way.guards)) for way in area.ways}
    rows: list[dict[int, int]] = []  # by table index, and by the slot of a block: the spots that pass
    for origin in origins:
        machine.origin = origin
        for number in numbers:
            machine.number = number
            passing = {block.slot: 0 for block in area.blocks}
            for way, guards in guards_by_way.items():
                for spot in way.spots:
                    if not guards or failing_guard(machine, way, spot, guards) is None:
                        passing[spot.slot] |= spot.bit
            rows.append(passing)
    for block in area.blocks:
        block.allowed = tuple(row[block.slot] for row in rows)


def _fill_allowed_after(machine: Machine, way: Way, numbers: range) -> None:
    """Write each number just before the furthest spot of a track, and try each number at that spot."""
    guards = tuple(filter(reads_two_numbers, way.guards))
    furthest = max(way.spots, key=lambda spot: spot.place, default=None)
    if not guards or furthest is None or furthest.place == 0:
        return
    cell_before = way.track[furthest.place - 1]
    verdicts = []
    for number_before in numbers:
        machine.marks[cell_before] = codes.ZERO + number_before
        for number in numbers:
            machine.number = number
            verdicts.append(failing_guard(machine, way, furthest, guards) is None)
    way.allowed_after = bytes(verdicts)


# Dice


def precompute_dice(machine: Machine, definition: Definition) -> None:
    """Tabulate what reads nothing but faces: an area's formula, and which dice a pick sweeps."""
    program = machine.program
    highest = highest_face(definition.rules)
    faces = range(highest + 1)  # with 0, for a die that shows nothing
    for area in program.areas:
        if area.number is not None:
            area.numbers = _formula_table(machine, area, faces)
    if coded_faces(definition.rules):
        return  # the tables below go by faces that are numbers from 1
    for source in program.sources:
        for target in source.when_picked:
            target.is_plain = _takes_plain_dice(definition, target.area, highest)
    for step in program.steps:
        if step.sweep is not None and _reads_faces_alone(definition, step.sweep):
            with suppress(RulesetError):
                step.swept_faces = tuple(_swept_faces(machine, step.sweep, face, faces) for face in faces)


def _formula_table(machine: Machine, area: Area, faces: range) -> tuple[int, ...]:
    table = [codes.UNKNOWN] * (len(faces) * codes.ROLL_BASE)
    for face in faces:
        for partner in faces:
            results = die_numbers(machine, area, {face}, range(partner, partner + 1))
            if results:  # there is one, unless the formula fails
                table[face * codes.ROLL_BASE + partner] = results.pop()
    return tuple(table)


def _takes_plain_dice(definition: Definition, area: Area, highest: int) -> bool:
    """Whether a die enters its own number in an area, with nothing to work out, and every face is in its tables."""
    if area.number or area.common_parts or area.closes or definition.rules.areas[area.name].partners:
        return False
    return area.lowest == 1 and area.span >= highest


def _reads_faces_alone(definition: Definition, sweep: Expression) -> bool:
    return topics_of(definition.expressions[sweep.path]) <= {Topic.FACE, Topic.OTHER_FACE}


def _swept_faces(machine: Machine, sweep: Expression, picked_face: int, faces: range) -> int:
    """The faces that go to the platter when a die with some face is picked, as bits."""
    machine.face = picked_face
    machine.other = 0  # the first die stands for any
    swept = 0
    for face in faces:
        set_face(machine, machine.other, face)
        if evaluate(machine, sweep):
            swept = with_bit(swept, face)
    return swept


def let_sums_remember_readings(program: Program, definition: Definition) -> None:
    """Give `known_readings` to each sum whose number follows from its faces alone."""
    for source in program.sources:
        if source.name in definition.rules.sums:
            formula = definition.expressions.get(("sums", source.name, "number"))
            if formula is None or topics_of(formula) <= {Topic.HAND}:
                source.known_readings = {}


# Moves


class _LikelyEntry(NamedTuple):
    """All that it takes to make an `Entry`."""

    source: Source
    kind: int  # PICK, also for an extra die, or BONUS
    target: Target
    way: Way
    spot: Spot
    number: int
    extra: int = codes.NONE
    die_number: DieNumber = OWN_NUMBER


def precompute_moves(machine: Machine) -> None:
    """Make the entries that play is likely to list, so that the first game is as fast as any."""
    for entry in islice(_likely_entries(machine.program), _MOST_MOVES):
        select_sum_or_bonus(machine, entry.source.index, entry.kind, codes.NONE)
        machine.counts_as = entry.number
        machine.is_die = entry.kind == codes.PICK and entry.source.index < machine.program.dice
        new_entry(machine, entry.target, entry.way, entry.spot, entry.extra, entry.die_number)


def _likely_entries(program: Program) -> Iterator[_LikelyEntry]:
    extra_dice = sorted({action.index for step in program.steps for action in step.extra_dice})
    changers = sorted({action.index for step in program.steps for action in step.changers})
    for source in program.sources:
        if source.is_special:
            continue
        yield from _entries_of_die(source, extra_dice, changers)
        yield from _entries_of_sum_or_bonus(source)


def _entries_of_die(die: Source, extra_dice: list[int], changers: list[int]) -> Iterator[_LikelyEntry]:
    """A die as a pick and as an extra die, with its own face or changed by one action."""
    numbers = [OWN_NUMBER]
    for changer in changers:
        numbers += [DieNumber(number, changer, 1) for number in range(1, die.highest + 1)]
    for target in die.when_picked:
        for extra in [codes.NONE, *extra_dice]:
            for die_number in numbers:
                is_number_known = die_number is not OWN_NUMBER and target.area.number is None
                for way, spot in _spots_for(target.area, die_number.number if is_number_known else None):
                    yield _LikelyEntry(die, codes.PICK, target, way, spot, die_number.number, extra, die_number)


def _entries_of_sum_or_bonus(source: Source) -> Iterator[_LikelyEntry]:
    """A sum or a pending entry, with each number that it may have."""
    kind = codes.PICK if source.dice else codes.BONUS
    for target in source.targets:
        area = target.area
        for number in target.numbers or range(area.lowest, area.lowest + area.span):
            for way, spot in _spots_for(area, number):
                yield _LikelyEntry(source, kind, target, way, spot, number)


def _spots_for(area: Area, number: int | None) -> list[tuple[Way, Spot]]:
    """The spots that an area's tables allow for a number from some origin, or for any number if it is None."""
    if area.span == 0:
        return []
    if number is None:
        table_indexes = slice(None)
    elif area.lowest <= number < area.lowest + area.span:
        table_indexes = slice(number - area.lowest, None, area.span)
    else:
        return []
    allowed = {block.slot: 0 for block in area.blocks}
    for block in area.blocks:
        for spots in block.allowed[table_indexes]:
            allowed[block.slot] |= spots
    return [(way, spot) for way in area.ways for spot in way.spots if allowed[spot.slot] & spot.bit]
