"""Lowers what makes entries: dice, sums and bonuses."""

from contextlib import suppress

from ...errors import RulesetError
from ...language.definition import Definition
from ...language.model import Bonus, Die, Sum, areas_entered, faces_of, gifts, highest_face
from ..luck import faces_by_byte
from ..machine import codes
from ..machine.expressions import evaluate
from ..machine.program import Area, Expression, Source, Target
from ..machine.state import Machine
from ..moves import skip_move
from .words import Words, topics, word

_USUAL_MANNERS = 128


class SourceCompiler:
    def __init__(self, words: Words, areas: dict[str, Area]) -> None:
        self.words, self.layout, self.definition, self.areas = words, words.layout, words.definition, areas
        self.rules = words.definition.rules
        self.dice_read: dict[str, set[str]] = {name: set() for name in areas}
        self.reads_hand: set[str] = set()
        for path, tree in self.definition.expressions.items():
            if path[0] == "areas":
                self.dice_read[str(path[1])] |= tree.names("number_of")
                self.reads_hand |= {str(path[1])} if "dice" in topics(tree) else set()

    def compile(self) -> dict[str, Source]:
        rules = self.rules
        sources = {name: self._die(name, die) for name, die in rules.dice.items()}
        sources |= {name: self._sum(name, added) for name, added in rules.sums.items()}
        for name, bonus in rules.bonuses.items():
            source = sources[name] = Source(name, self.layout.sources[name], skip_move(name), ())
            source.is_first, source.is_optional, source.takes_number = (
                bonus.first,
                bonus.optional,
                bonus.number == "same",
            )
        return sources

    def _target(self, area: str, partner: str | None = None, is_chosen: bool = False) -> Target:
        moves: tuple[list[object], ...] = tuple([[] for _ in range(_USUAL_MANNERS)])
        return Target(self.areas[area], self.layout.sources.get(partner or "", -1), is_chosen=is_chosen, moves=moves)

    def _die(self, name: str, die: Die) -> Source:
        groups: dict[tuple[str, ...], list[Target]] = {}  # areas that read the same dice have their moves together
        for area in areas_entered(self.rules, die):
            partner = self.rules.areas[area].partners.get(name)
            self.layout.mask([partner] if partner else [])
            target = self._target(area, partner)
            groups.setdefault((*sorted(self.dice_read[area]), partner or name), []).append(target)
        swept_into = dict.fromkeys(
            effect.may_enter for area in self.rules.areas.values() for effect in area.effects.values()
        )
        return Source(
            name=name,
            index=self.layout.sources[name],
            skip=skip_move(name),
            targets=tuple(self._target(area) for area in swept_into if area),
            groups=tuple(map(tuple, groups.values())),
            faces=faces_of(self.rules, die),
            shown=faces_by_byte(faces_of(self.rules, die)),
            highest=highest_face(self.rules, die),
            wild=die.wild or -1,
            kin=self.layout.sources[name],
            leaves=self.words.optional("dice", name, "leaves"),
            is_optional=True,
            takes_number=True,
        )

    def _sum(self, name: str, added: Sum) -> Source:
        entered = areas_entered(self.rules, added)
        has_choice = len(added.plus_one_of or ()) > 1 or any(die.wild for die in _dice_in(self.definition, added))
        return Source(
            name=name,
            index=self.layout.sources[name],
            skip=skip_move(name),
            targets=tuple(self._target(area, is_chosen=has_choice) for area in entered),
            dice=self.layout.dice(added.dice),
            plus_one_of=self.layout.mask(added.plus_one_of or []),
            number=self.words.optional("sums", name, "number") or Expression(codes.SUM, (word("hand"),)),
            is_read_whole=bool(added.plus_one_of and self.reads_hand.intersection(entered)),
        )

    def finish(self, m: Machine, sources: dict[str, Source]) -> None:
        """Fill in what needs the rest of the program: the numbers of bonuses, and which dice are alike."""
        rules = self.rules
        free = {name: free_numbers(m, self.definition, area) for name, area in self.areas.items()}
        for name, bonus in rules.bonuses.items():
            sources[name].targets = tuple(self._targets(bonus, free))
        first: dict[object, int] = {}
        for index, (name, die) in enumerate(rules.dice.items()):
            if die.enters is None and die.leaves is None:
                named = tuple(mask >> index & 1 for mask in self.layout.named_dice)
                sources[name].kin = first.setdefault((die.color, sources[name].faces, die.wild, named), index)

    def _targets(self, bonus: Bonus, free: dict[str, tuple[int, ...]]) -> list[Target]:
        offered: dict[str, set[int | str]] = {}
        for option in [self.rules.bonuses[name] for name in bonus.one_of or ()] or [bonus]:
            for area in areas_entered(self.rules, option):
                offered.setdefault(area, set()).add(option.number)
        targets = []
        for area, numbers in offered.items():
            fixed, is_free = {number for number in numbers if isinstance(number, int)}, "any" in numbers
            partner = self.rules.areas[area].bonus_partner if is_free else None
            targets.append(target := self._target(area, partner, is_free or len(fixed) > 1))
            target.numbers = tuple(sorted({*(free[area] if is_free else ()), *fixed}))
            target.faces = tuple(sorted({*range(1, self.rules.faces + 1), *fixed}))
        return targets


def _dice_in(definition: Definition, added: Sum) -> list[Die]:
    """The dice that can be part of a sum."""
    dice, named = definition.rules.dice, [*gifts(added.dice), *(added.plus_one_of or ())]
    return [dice[name] for name in named] if all(name in dice for name in named) else list(dice.values())


def sum_numbers(definition: Definition, area: str) -> set[int]:
    """The numbers that plain sums can enter in an area."""
    rules, numbers = definition.rules, set[int]()
    for added in rules.sums.values():
        if area in areas_entered(rules, added) and added.number is None:
            highest = sorted((highest_face(rules, die) for die in _dice_in(definition, added)), reverse=True)
            named = gifts(added.dice)
            count = len(named) + bool(added.plus_one_of) if all(name in rules.dice for name in named) else 0
            numbers.update(range(count or 1, sum(highest[: count or None]) + 1))
    return numbers


def die_numbers(m: Machine, area: Area, numbers: range | set[int], partners: range) -> set[int]:
    """What dice that count as some numbers enter in an area, beside partners that show some faces."""
    if area.number is None:
        return set(numbers)
    found = set()
    for m.counts_as in numbers:
        for m.partner in partners:
            with suppress(RulesetError):  # it shows when a die is entered
                found.add(evaluate(m, area.number))
    return found


def free_numbers(m: Machine, definition: Definition, area: Area) -> tuple[int, ...]:
    """The numbers from which a bonus chooses in an area: all that a usual die or a sum can enter there."""
    rules, faces = definition.rules, range(1, definition.rules.faces + 1)
    numbers = sum_numbers(definition, area.name)
    if not numbers or any(area.name in areas_entered(rules, die) for die in rules.dice.values()):
        numbers |= die_numbers(m, area, faces, faces)
    return tuple(sorted(numbers))
