"""Which numbers can a move name? An environment has an action for each.

A requirement counts only if all that it reads is known, and any other is taken to allow the number. Ranges would
rule out more, but the actions of a ruleset have to keep their ids from one release to the next.
"""

from contextlib import suppress
from itertools import product
from math import prod

from ...errors import RulesetError
from ...language import limits, topics
from ...language.analysis.numbers import usual_totals
from ...language.analysis.reads import names_read, topics_of
from ...language.topics import Topic
from ..bits import has_bit
from ..machine import codes
from ..machine.accessors import set_face
from ..machine.dice import put_die
from ..machine.entries import failing_guard, select_area, select_die, work_out_number
from ..machine.records import Area, Guard, Program, Source, Spot, Target
from ..machine.state import Machine
from ..machine.sums import select_sum

_MOST_ROLLS = 8000  # that are tried for one sum
_KNOWN_OF_A_DIE = topics.PRINTED | {Topic.SOURCE, Topic.COUNTS_AS, Topic.KIND, Topic.NAMED_DIE}


def fitting_numbers(program: Program, die: Source, area: Area) -> dict[Spot, set[int]]:
    """What a die can count as at each spot, by the requirements that read nothing but that number and the cell."""
    formula = program.definition.expressions["areas", area.name, "number"]
    is_number_known = topics_of(formula) <= {Topic.COUNTS_AS}
    known = _KNOWN_OF_A_DIE | {Topic.NUMBER} if is_number_known else _KNOWN_OF_A_DIE

    def can_judge(guard: Guard) -> bool:
        return guard.reads <= known and names_read({Topic.NAMED_DIE}, *guard.trees) <= {die.name}

    machine = Machine(program, 1)
    numbers = range(1, die.highest + 1)
    fitting = {spot: set(numbers) for way in area.ways for spot in way.spots}
    for way in area.ways:
        guards = tuple(filter(can_judge, way.guards))
        if not guards:
            continue
        for number in numbers:
            machine.work_left = limits.WORK
            set_face(machine, die.index, number)
            select_die(machine, die.index, codes.PICK)
            with suppress(RulesetError):  # it shows in play, if ever
                select_area(machine, Target(area))
                if is_number_known:
                    work_out_number(machine, area, number)
                for spot in way.spots:
                    if failing_guard(machine, way, spot, guards) is not None:
                        fitting[spot].discard(number)
    return fitting


def numbers_of_sum(program: Program, added: Source) -> list[int]:
    """All that a sum with a choice of dice may come to."""
    assert added.dice
    rules = program.definition.rules
    formula = program.definition.expressions.get(("sums", added.name, "number"))
    if formula is None:
        return list(usual_totals(rules, rules.sums[added.name]))
    its_dice = added.dice.named | added.plus_one_of
    dice = [die for die in program.sources[: program.dice] if has_bit(its_dice, die.index)]
    rolls = prod(len(set(die.faces)) for die in dice)
    if added.dice.places or rolls > _MOST_ROLLS or not topics_of(formula) <= {Topic.HAND}:
        return list(range(-limits.WRITTEN, limits.WRITTEN + 1))
    return sorted(_numbers_of_all_rolls(program, added, dice))


def _numbers_of_all_rolls(program: Program, added: Source, dice: list[Source]) -> set[int]:
    machine = Machine(program, 1)
    for die in dice:
        put_die(machine, die.index, codes.POOL)
    numbers: set[int] = set()
    for faces in product(*(set(die.faces) for die in dice)):
        machine.work_left = limits.WORK
        for die, face in zip(dice, faces, strict=True):
            set_face(machine, die.index, face)
        with suppress(RulesetError):
            numbers.update(select_sum(machine, added, codes.UNKNOWN))
    return numbers
