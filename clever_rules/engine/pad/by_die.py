"""A pad's marks as a player thinks of them: by the number that was rolled, and not the one that is written.

`enter as 6 in AREA CELL for OPTION` is another name for the `mark` that a 6 makes there. Where the written number does
not follow from the rolled one alone, as where a whole hand is scored, `enter` names the written number too.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ...language import topics
from ...language.analysis.reads import topics_of
from ...language.topics import Topic
from ..analysis.evaluation import Scene
from ..analysis.sheets import KnownSheet
from ..machine import codes
from ..machine.records import Area, Program
from ..machine.state import Machine
from ..moves import Move, entry_move
from .entries import PadEntries, Wanted, open_spots
from .options import Options
from .outcomes import MARK, Attempt, Marking

ENTER = "enter"

_FOLLOWS_FROM_THE_DIE = topics.PRINTED | topics.MARKED | topics.ENTERED
_OF_THE_DIE = frozenset({Topic.NUMBER, Topic.FACE, Topic.COUNTS_AS})


class _Result(NamedTuple):
    """A `mark` that a rolled number can make, and the name of the way in which it does."""

    way: str
    mark: Move


def names_the_die(entries: PadEntries, area: Area) -> bool:
    """Whether `enter` names the rolled number in an area, and that can differ from the written one."""
    offers = entries.analysis.offers[area]
    if entries.lists_few_numbers or not all(offered.offer.number.is_exact for offered in offers.offers):
        return False
    return _works_out_what_it_writes(entries.analysis.program, area)


def _works_out_what_it_writes(program: Program, area: Area) -> bool:
    formulas = [program.definition.expressions[way.write.path] for way in area.ways if way.write]
    reads = topics_of(*formulas)
    is_plain = all(formula.kind == "word" and formula.value == "number" for formula in formulas)
    return not is_plain and reads <= _FOLLOWS_FROM_THE_DIE and not reads.isdisjoint(_OF_THE_DIE)


def as_marks(entries: PadEntries, area: Area, wanted: Wanted) -> Wanted:
    """The marks to look for, where some `enter` moves are wanted."""
    if wanted.number is None or names_the_die(entries, area):
        return Wanted(wanted.area, wanted.cell)
    return Wanted(wanted.area, wanted.cell, MARK, wanted.number)


def by_die(entries: PadEntries, machine: Machine, area: Area, marks: Mapping[Move, Marking]) -> dict[Move, Move]:
    """The `enter` moves of an area, each with its `mark`. `marks` holds all of each cell that it has any of."""
    if not names_the_die(entries, area):
        return {_entering(mark, mark.number, mark.option): mark for mark in marks}
    by_cell: dict[str, dict[Move, Marking]] = {}
    for mark, marking in marks.items():
        by_cell.setdefault(marking.outcome.spot.label, {})[mark] = marking
    found: dict[Move, Move] = {}
    for in_cell in by_cell.values():
        found |= _in_cell(entries, machine, area, in_cell)
    return found


def _in_cell(entries: PadEntries, machine: Machine, area: Area, marks: dict[Move, Marking]) -> dict[Move, Move]:
    spots = open_spots(machine, area, next(iter(marks)).cell)
    scene, options = Scene(KnownSheet(machine)), Options(machine)
    by_number: dict[int, dict[Move, _Result]] = {}
    for offer in entries.offers_for_marks(area):
        for attempt, _ in entries.attempts(scene, [offer], spots):
            for mark in _marks_of(attempt, marks, options):
                results = by_number.setdefault(offer.number.lowest, {})
                results.setdefault(mark, _Result(attempt.outcome.way.name, mark))
    found = {_entering(mark, None, mark.option): mark for mark in marks if mark.number is None}
    for number in sorted(by_number):
        for option, mark in _by_option(list(by_number[number].values())).items():
            found[_entering(mark, number, option)] = mark
    return found


def _marks_of(attempt: Attempt, marks: dict[Move, Marking], options: Options) -> list[Move]:
    """The listed moves that write what an attempt does, and leave the same sheet."""
    return [
        move
        for move, marking in marks.items()
        if marking.mark > codes.CROSS
        and attempt.marks.holds(marking.mark)
        and options.are_alike(attempt.outcome, marking.outcome, marking.mark)
    ]


def _by_option(results: list[_Result]) -> dict[str | None, Move]:
    """The marks that one number can make in a cell, each by as much as tells it from the others."""
    if len(results) == 1:
        return {None: results[0].mark}
    ways = [result.way for result in results]
    found: dict[str | None, Move] = {}
    for way, mark in results:
        of_this_way = [result.mark for result in results if result.way == way]
        words = [way] if len(set(ways)) > 1 else []
        if len({other.number for other in of_this_way}) > 1:
            words.append(f"writing_{mark.number}".replace("-", "minus_"))
        if mark.option and sum(other.number == mark.number for other in of_this_way) > 1:
            words.append(mark.option.removeprefix(f"{way}_and_"))
        found["_and_".join(words)] = mark
    return found


def _entering(mark: Move, number: int | None, option: str | None) -> Move:
    return entry_move(ENTER, number, mark.area or "", mark.cell or "", option, ())
