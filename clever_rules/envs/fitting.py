"""Which numbers an entry can ever name, found by running the rules on a scratch machine."""

from contextlib import suppress
from itertools import product
from math import prod

from ..engine.door import (
    Area,
    Guard,
    Machine,
    Program,
    Source,
    Spot,
    Target,
    aim,
    approach,
    codes,
    failing_guard,
    hold_die,
    hold_sum,
    reads_of,
)
from ..errors import RulesetError
from ..language.limits import WORK, WRITTEN

_ROLLS = 8000  # the most that are tried for one sum
_OF_THE_SHEET = ("cell.touches_mark", "cell.written")
_OF_THE_DIE = ("faces", "source", "die.number", "cell", "entry.is_die", "entry.is_bonus")


def fitting_numbers(program: Program, die: Source, area: Area) -> dict[Spot, set[int]]:
    """What a die can count as at each spot, by the requirements that read nothing but that number and the cell."""
    known = {*_OF_THE_DIE, f"number_of:{die.name}"}
    is_number_known = reads_of(program.definition.expressions["areas", area.name, "number"]) <= known
    known |= {"number"} if is_number_known else set()

    def can_judge(guard: Guard) -> bool:
        return all(read in known or (read.startswith("cell.") and read not in _OF_THE_SHEET) for read in guard.reads)

    m, numbers = Machine(program, 1), range(1, die.highest + 1)
    fitting = {spot: set(numbers) for way in area.ways for spot in way.spots}
    for number, way in product(numbers, area.ways):
        guards, m.slots[codes.FACES + die.index], m.fuel = tuple(filter(can_judge, way.guards)), number, WORK
        hold_die(m, die.index, codes.PICK)
        with suppress(RulesetError):  # it shows in play, if ever
            approach(m, Target(area))
            if is_number_known:
                aim(m, area, number)
            for spot in way.spots if guards else ():
                if failing_guard(m, way, spot, guards) is not None:
                    fitting[spot].discard(number)
    return fitting


def numbers_of_sum(program: Program, source: Source) -> list[int]:
    """All that a sum with a choice of dice may come to."""
    assert source.dice
    bits = source.dice.named | source.plus_one_of
    dice = [die for die in program.sources[: program.dice] if source.dice.places or bits >> die.index & 1]
    tree = program.definition.expressions.get(("sums", source.name, "number"))
    if tree is None:
        count = len(dice) if source.dice.places else source.dice.named.bit_count() + bool(source.plus_one_of)
        highest = sorted((die.highest for die in dice), reverse=True)
        return list(range(1 if source.dice.places else count, sum(highest[:count]) + 1))
    reads_only_hand = all(read == "faces" or read.rpartition(":")[2] == "hand" for read in reads_of(tree))
    if source.dice.places or not reads_only_hand or prod(len(set(die.faces)) for die in dice) > _ROLLS:
        return list(range(-WRITTEN, WRITTEN + 1))
    m, numbers = Machine(program, 1), set[int]()
    m.slots[codes.LYING] = bits
    for faces in product(*(set(die.faces) for die in dice)):
        for die, face in zip(dice, faces, strict=True):
            m.slots[codes.FACES + die.index], m.fuel = face, WORK
        with suppress(RulesetError):
            numbers.update(hold_sum(m, source, codes.UNKNOWN))
    return sorted(numbers)
