"""Every roll that can come, with its probability."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, perm, prod
from typing import Any, NamedTuple

from .bits import has_bit
from .machine.accessors import number_of_face, place_of, taken_bits
from .machine.codes import NONE, NOT_A_DIE
from .machine.records import Step
from .machine.state import State, borrow_machine, release_machine
from .names import dice_due


class _Group(NamedTuple):
    """Dice that are due, and that nothing tells apart. Faces are the machine's numbers."""

    names: list[str]
    sides: Counter[int]  # by face: on how many sides of a die it stands
    shown: dict[int, Any]  # by face: what `roll` takes for it
    numbers: dict[int, int]  # by face: what it counts as in a deal, which for a named one is 0


class _Die(NamedTuple):
    """A die that was rolled. Two are equal if it makes no difference which is which."""

    number: int  # by which it is dealt
    face: int
    group: int  # an index


_Dice = tuple[_Die, ...]


def outcomes_of(state: State, faces_to_roll: Mapping[str, Sequence[Any]]) -> Iterator[tuple[dict[str, Any], float]]:
    """Each roll that is due in a state, as `Game.roll` takes it, with its probability."""
    if not state.due:
        return
    groups = _groups_of_alike_dice(state, faces_to_roll)
    all_cases = prod(len(faces) for faces in faces_to_roll.values())
    for dice, cases in _rolls(groups, len(groups)):
        if state.step.deals == NONE:
            yield dict.fromkeys(faces_to_roll) | _named(dice, groups), cases / all_cases  # in the ruleset's order
        else:
            for order, share in _deals(dice, state.step):
                yield _named(order, groups), share * cases / all_cases


def _groups_of_alike_dice(state: State, faces_to_roll: Mapping[str, Sequence[Any]]) -> list[_Group]:
    machine = borrow_machine(state)
    groups: dict[object, _Group] = {}
    for (die, faces), (name, shown) in zip(dice_due(state).items(), faces_to_roll.items(), strict=True):
        likeness: object
        is_taken = die < NOT_A_DIE and has_bit(taken_bits(machine), die)  # rolling it again does not free it
        if die >= NOT_A_DIE:
            likeness = "a draw"
        elif state.step.deals == NONE:
            likeness = state.program.sources[die].first_alike, is_taken, place_of(machine, die)
        else:  # the deal gives it a new place
            likeness = state.program.sources[die].first_alike, is_taken
        if likeness not in groups:
            numbers = {face: number_of_face(machine, face) for face in faces}
            groups[likeness] = _Group([], Counter(faces), dict(zip(faces, shown, strict=True)), numbers)
        groups[likeness].names.append(name)
    release_machine(machine)
    return list(groups.values())


def _named(dice: _Dice, groups: list[_Group]) -> dict[str, Any]:
    """Some dice by their names, in the same order."""
    unused_names = [iter(group.names) for group in groups]
    return {next(unused_names[group]): groups[group].shown[face] for _number, face, group in dice}


# Faces. A case is one side for each die, and all cases are equally likely.


def _rolls(groups: list[_Group], count: int) -> Iterator[tuple[_Dice, int]]:
    """What the first `count` groups can show, and in how many cases."""
    if count == 0:
        yield (), 1
        return
    last = count - 1
    group = groups[last]
    possible = [_Die(group.numbers[face], face, last) for face in group.sides]
    for earlier_dice, earlier_cases in _rolls(groups, last):
        for dice in combinations_with_replacement(possible, len(group.names)):
            yield earlier_dice + dice, earlier_cases * _cases_of(dice, group)


def _cases_of(dice: _Dice, group: _Group) -> int:
    """In how many cases a group shows some faces, on whichever of its dice."""
    cases = factorial(len(dice))
    for die in set(dice):
        repeats = dice.count(die)
        cases = cases // factorial(repeats) * group.sides[die.face] ** repeats
    return cases


# Deals. The dice fall in any order, and of equal numbers the earlier counts as lower.


def _deals(dice: _Dice, step: Step) -> Iterator[tuple[_Dice, float]]:
    """One order of a roll for each way to deal it out, and the share of all orders that deal it that way."""
    by_number = sorted(dice)
    edge = max((die.number for die in by_number[: step.deals]), default=0)  # the highest number on the platter
    lower = tuple(die for die in by_number if die.number < edge)
    tied = [die for die in by_number if die.number == edge]
    taken_count = min(step.deals - len(lower), len(tied))

    for taken, alike_choices in Counter(combinations(tied, taken_count)).items():
        for_fields = Counter(by_number) - Counter(lower + taken)
        for on_fields, share in _orders(for_fields, by_number=not step.as_fallen):
            if step.as_fallen:
                share *= _chance_to_fall_earlier(taken_count, on_fields, edge)
            else:
                share /= comb(len(tied), taken_count)
            yield lower + taken + on_fields, alike_choices * share


def _orders(dice: Counter[_Die], *, by_number: bool) -> Iterator[tuple[_Dice, float]]:
    """Each order in which some dice can fall, with its chance. `by_number` sorts them, so that only ties are open."""
    if not dice:
        yield (), 1.0
        return
    lowest = min(dice).number
    may_be_first = {die: count for die, count in dice.items() if die.number == lowest or not by_number}
    for first, count in may_be_first.items():
        chance = count / sum(may_be_first.values())
        for rest, chance_of_rest in _orders(dice - Counter([first]), by_number=by_number):
            yield (first, *rest), chance * chance_of_rest


def _chance_to_fall_earlier(count: int, on_fields: _Dice, number: int) -> float:
    """The chance that `count` further dice all fall before each die with some number, among dice in a given order."""
    numbers = [die.number for die in on_fields]
    dice_before = numbers.index(number) if number in numbers else len(numbers)
    return perm(dice_before + count, count) / perm(len(numbers) + count, count)
