"""The entries that dice, sums and bonuses can bring to an area, whatever its cells make of them."""

from collections.abc import Iterable, Iterator
from itertools import compress, product
from typing import NamedTuple

from ..engine.door import (
    FACTS,
    Area,
    Machine,
    Pending,
    Source,
    Target,
    Use,
    aim,
    codes,
    hold_die,
    hold_other,
    pending_numbers,
    sum_numbers,
)
from ..language.definition import Definition
from ..language.model import gifts


class Offer(NamedTuple):
    """Something that is about to be entered in an area."""

    area: Area
    source: int
    use: Use
    face: int
    counts_as: int
    partner: int

    def hold(self, m: Machine) -> None:
        """Take it in hand, and work out its number. Raises `RulesetError` if that meets a fault."""
        if self.source < m.program.dice and not self.use.is_bonus:
            hold_die(m, self.source, codes.PICK)
        else:
            hold_other(m, self.source, codes.PICK, -1)
        m.use, m.face, m.partner = self.use, self.face, self.partner
        aim(m, self.area, self.counts_as)


class Offers:
    def __init__(self, m: Machine, definition: Definition) -> None:
        self.m, self.program, self.definition, self.rules = m, m.program, definition, definition.rules
        self.does = {action.does for action in self.rules.actions.values()}
        self.read: dict[str, set[str]] = {name: set() for name in self.rules.areas}  # the words of each area's rules
        for path, tree in definition.expressions.items():
            if path[0] == "areas" and path[2] != "score":
                self.read[str(path[1])] |= tree.words()

    def likeness(self, offer: Offer) -> tuple[int, ...]:
        """What an area's rules can tell of the offer in hand."""
        m, read = self.m, self.read[offer.area.name]
        told = {"source": m.source, "die.face": m.face, "die.number": m.counts_as, "partner.face": m.partner}
        told |= zip(FACTS, offer.use.facts, strict=True)
        return m.number, *(value for word, value in told.items() if word in read)

    def _uses(self, area: Area, *, is_bonus: bool) -> list[Use]:
        """One use of each kind that an area tells apart."""
        read, extra = [fact in self.read[area.name] for fact in FACTS], FACTS.index("entry.is_extra")
        uses = [use for use in self.program.uses if "extra_die" in self.does or not use.facts[extra]]
        kinds = {tuple(compress(use.facts, read)): use for use in uses if use.is_bonus == is_bonus}
        return list(kinds.values())

    def _partners(self, target: Target) -> Iterable[int]:
        """A partner may show nothing: before the first roll, or once it is aside or out."""
        if target.partner < 0:
            return (0,)
        steps, dice = [placed.step for placed in self.definition.steps], self.rules.dice.values()
        places = {step.to for step in steps} | {action.into for action in self.rules.actions.values()}
        may_be_gone = (
            places & {"aside", "out"} or any(die.leaves for die in dice) or any(s.ask and s.roll for s in steps)
        )
        faces = self.program.sources[target.partner].faces
        return sorted({*faces, 0} if may_be_gone or not self._are_all_rolled() else {*faces})

    def _are_all_rolled(self) -> bool:
        """Whether it is plain that each die in play has a face whenever dice are entered."""
        steps = self.definition.steps
        first = next((placed for placed in steps if placed.step.roll), None)
        taken = [*(placed.step.move for placed in steps), *(action.dice for action in self.rules.actions.values())]
        if first is None or first.part != "turn" or any({"aside", "out"}.intersection(gifts(dice)) for dice in taken):
            return False
        is_sure = all(placed.step.condition is None for placed in (first, first.repeat) if placed)
        return is_sure and first.step.only is None and first.step.roll in ("all", "pool", "any")

    def of_die(self, die: Source) -> Iterator[Offer]:
        for target in [target for group in die.groups for target in group]:
            partners = self._partners(target)
            for use, face in product(self._uses(target.area, is_bonus=False), sorted(set(die.faces))):
                may_change = "change_number" in self.does or face == die.wild
                for number, partner in product(range(1, die.highest + 1) if may_change else (face,), partners):
                    yield Offer(target.area, die.index, use, face, number, partner)

    def of_sum(self, added: Source) -> Iterator[Offer]:
        """For a sum that has no `number` of its own."""
        for target in added.targets:
            numbers = sum_numbers(self.definition, target.area.name)
            lowest = min(numbers) if self._are_all_rolled() else 1
            for use, number in product(self._uses(target.area, is_bonus=False), range(lowest, max(numbers) + 1)):
                yield Offer(target.area, added.index, use, number, number, 0)

    def of_pending(self, item: Pending) -> Iterator[Offer]:
        for target in self.program.sources[item.source].targets:
            if item.area not in (-1, target.area.index):
                continue
            for use, partner in product(self._uses(target.area, is_bonus=True), {0, *self._partners(target)}):
                self.m.partner = partner
                for number in pending_numbers(self.m, item, target):
                    yield Offer(target.area, item.source, use, number, number, partner)

    def sums(self) -> list[Source]:
        """Those that a step offers."""
        named = {name for placed in self.definition.steps for name in gifts(placed.step.enter)}
        return [source for source in self.program.sources if source.name in named and source.name in self.rules.sums]
