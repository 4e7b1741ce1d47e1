"""Which numbers can dice, sums and bonuses bring to an area?"""

from functools import cached_property

from .. import limits, ranges
from ..bounds import Sizes
from ..definition import Definition
from ..model import (
    Die,
    Rules,
    Sum,
    areas_entered,
    as_names,
    coded_faces,
    dice_named_by,
    highest_face,
    number_on,
    shown_faces,
)
from ..ranges import Range
from .answer import Answer
from .gifts import givers
from .places import have_usual_faces, places_of
from .possible import range_of, sizes_of


def dice_in_sum(rules: Rules, added: Sum) -> list[Die]:
    """The dice that can be part of a sum."""
    named = dice_named_by(added)
    if all(name in rules.dice for name in named):
        return [rules.dice[name] for name in named]
    return list(rules.dice.values())  # it names a place, where any die may lie


def usual_totals(rules: Rules, added: Sum) -> range:
    """What the dice of a sum add up to, if each of them shows a face."""
    highest = sorted((highest_face(rules, die) for die in dice_in_sum(rules, added)), reverse=True)
    lowest_face = 0 if coded_faces(rules) else 1
    named = as_names(added.dice)
    if not all(name in rules.dice for name in named):
        return range(lowest_face, sum(highest) + 1)
    count = len(added.one_of_each or named) + (1 if added.plus_one_of else 0)
    return range(count * lowest_face, sum(highest[:count]) + 1)


def numbers_on(rules: Rules, die: Die) -> set[int]:
    """What the faces of a die count as."""
    return {number_on(face) for face in shown_faces(rules, die)}


def usual_sum_numbers(rules: Rules, area: str) -> set[int]:
    """The numbers that the sums without a `number` of their own enter in an area, if each die shows a face."""
    numbers: set[int] = set()
    for added in rules.sums.values():
        if added.number is None and area in areas_entered(rules, added):
            numbers.update(usual_totals(rules, added))
    return numbers


def area_number(definition: Definition, area: str, counts_as: Range, partner: Range, sizes: Sizes) -> Range:
    """The number that an area's `number` makes of what a die counts as, and of its partner's face."""
    formula = definition.expressions["areas", area, "number"]
    return range_of(definition, sizes, formula, {"die.number": counts_as, "partner.face": partner})


def can_be_written(number: Range) -> Range:
    """The part of a range that is within the limit for a cell. Any other number is a fault in play."""
    return number.within(-limits.WRITTEN, limits.WRITTEN)


class EntryNumbers:
    """The numbers of all entries of a ruleset, whatever its cells make of them."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._rules = definition.rules
        self.sizes = sizes_of(definition)
        self.have_usual_faces = have_usual_faces(definition) is Answer.YES
        self._can_change = any(action.does == "change_number" for action in self._rules.actions.values())
        can_leave = not {"aside", "out"}.isdisjoint(places_of(definition))
        self._can_be_blank = can_leave or not self.have_usual_faces

    def shown_by(self, die: str) -> Range:
        """What a die shows while another is entered, with 0 for nothing."""
        faces = numbers_on(self._rules, self._rules.dice[die])
        return ranges.one_of({0, *faces} if self._can_be_blank else faces)

    def counted_as(self, die: str, face: int) -> Range:
        """What a die that shows a face can count as."""
        model = self._rules.dice[die]
        if self._can_change or face == model.wild:
            return ranges.between(min(face, 1), highest_face(self._rules, model))
        return ranges.exactly(face)

    def of_sum(self, name: str) -> Range:
        added = self._rules.sums[name]
        if added.number is not None:
            formula = self._definition.expressions["sums", name, "number"]
            return can_be_written(range_of(self._definition, self.sizes, formula))
        totals, named = usual_totals(self._rules, added), as_names(added.dice)
        are_all_there = self.have_usual_faces and len(set(named)) == len(named)
        return ranges.between(totals.start if are_all_there else self.sizes.lowest_face, totals.stop - 1)

    def passed_on(self, bonus: str) -> Range:
        """The numbers of a bonus that takes the `same` as the entry which gave it."""
        return self._passed_on[bonus]

    def by_source(self, area: str) -> dict[str, Range]:
        """For each die, sum and bonus that can come to an area, its numbers there."""
        found = dict(self._by_source_alone[area])
        for bonus, numbers in self._passed_on.items():
            if area in areas_entered(self._rules, self._rules.bonuses[bonus]):
                found[bonus] = numbers
        return found

    def entering(self, area: str) -> Range:
        return ranges.union(self.by_source(area).values())

    @cached_property
    def _by_source_alone(self) -> dict[str, dict[str, Range]]:
        """By area and source, all numbers but those that a bonus takes from another entry."""
        rules = self._rules
        found: dict[str, dict[str, Range]] = {area: {} for area in rules.areas}
        for name, die in rules.dice.items():
            for area in areas_entered(rules, die):
                found[area][name] = self._of_die(name, area)
        for name, added in rules.sums.items():
            numbers = self.of_sum(name)
            for area in areas_entered(rules, added):
                found[area][name] = numbers
        for model in rules.areas.values():
            for goal in {effect.may_enter for effect in model.effects.values() if effect.may_enter}:
                for name, die in rules.dice.items():
                    faces = ranges.one_of(numbers_on(rules, die))
                    found[goal][name] = ranges.union([found[goal].get(name, ranges.EMPTY), faces])
        free = {area: self.chosen_freely(area) for area in rules.areas}
        for name, bonus in rules.bonuses.items():
            for option in [rules.bonuses[other] for other in bonus.one_of or ()] or [bonus]:
                for area in areas_entered(rules, option):
                    numbers = self._of_bonus(option.number, area, free[area])
                    found[area][name] = ranges.union([found[area].get(name, ranges.EMPTY), numbers])
        return found

    def _of_die(self, die: str, area: str) -> Range:
        faces = numbers_on(self._rules, self._rules.dice[die])
        counts_as = ranges.union(self.counted_as(die, face) for face in faces)
        partner = self._rules.areas[area].partners.get(die)
        shown = self.shown_by(partner) if partner else ranges.exactly(0)
        return area_number(self._definition, area, counts_as, shown, self.sizes)

    def chosen_freely(self, area: str) -> Range:
        """All from which a bonus of `any` number may get to choose."""
        faces = ranges.between(1, self.sizes.highest_face)
        of_dice = area_number(self._definition, area, faces, faces, self.sizes)
        return ranges.union([of_dice, ranges.one_of(usual_sum_numbers(self._rules, area))])

    def _of_bonus(self, number: int | str, area: str, free: Range) -> Range:
        if number == "any":
            return free
        if not isinstance(number, int):
            return ranges.exactly(0)  # it has no number of its own
        fixed = ranges.exactly(number)
        if self._rules.areas[area].bonus_partner is None:
            return fixed
        faces = ranges.between(1, self.sizes.highest_face)
        return ranges.union([fixed, area_number(self._definition, area, fixed, faces, self.sizes)])

    @cached_property
    def _passed_on(self) -> dict[str, Range]:
        """Such bonuses can give each other, so their numbers grow until nothing new turns up."""
        rules = self._rules
        passed_on = {name: ranges.EMPTY for name, bonus in rules.bonuses.items() if bonus.number == "same"}
        giving = [giver for giver in givers(self._definition) if not passed_on.keys().isdisjoint(giver.names)]
        before = None
        while passed_on != before:
            before = dict(passed_on)
            for giver in giving:
                numbers = [ranges.exactly(0)]  # where no entry gives it
                if giver.path[0] == "areas":
                    area = str(giver.path[1])
                    numbers = list(self._by_source_alone[area].values())
                    numbers += [passed_on[name] for name in passed_on if name in self._by_source_alone[area]]
                for name in passed_on.keys() & giver.names:
                    passed_on[name] = ranges.union([passed_on[name], *numbers])
        return passed_on
