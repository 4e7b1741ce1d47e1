"""Lowers what makes entries: dice, sums and bonuses."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import product

from ...errors import RulesetError
from ...language.analysis.numbers import dice_in_sum, usual_sum_numbers
from ...language.analysis.reads import area_of, names_read, topics_of
from ...language.definition import Definition
from ...language.model import (
    Aimed,
    Bonus,
    Die,
    Sum,
    areas_entered,
    face_code,
    faces_of,
    highest_face,
    ignores,
    is_aimed,
    wild_faces,
)
from ...language.topics import Topic
from ..bits import has_bit
from ..luck import faces_by_byte
from ..machine import codes
from ..machine.expressions import evaluate
from ..machine.records import Area, Expression, Guard, Source, Target, Way, WayIn
from ..machine.special_entries import bits_by_block
from ..machine.state import Machine
from ..moves import skip_move
from .areas import reads_dice_and_cell
from .words import ExpressionCompiler, word

_USUAL_KEYS = 128  # a target keeps the moves with lower keys in a tuple; `entries.known_entries` says what a key is


class SourceCompiler:
    """Makes the sources of one ruleset. `finish` completes them once the rest of the program stands."""

    def __init__(self, words: ExpressionCompiler, areas: dict[str, Area]) -> None:
        self._words = words
        self._slot_map = words.slot_map
        self._definition = words.definition
        self._rules = words.definition.rules
        self._areas = areas
        self._dice_read_by_area: dict[str, set[str]] = {name: set() for name in areas}
        self._areas_reading_dice: set[str] = set()
        for path, tree in self._definition.expressions.items():
            if area := area_of(path):
                self._dice_read_by_area[area] |= names_read({Topic.NAMED_DIE}, tree)
                if not topics_of(tree).isdisjoint({Topic.HAND, Topic.DICE}):
                    self._areas_reading_dice.add(area)

    def compile(self) -> dict[str, Source]:
        sources = {name: self._die(name, die) for name, die in self._rules.dice.items()}
        sources |= {name: self._sum(name, added) for name, added in self._rules.sums.items()}
        sources |= {name: self._bonus(name, bonus) for name, bonus in self._rules.bonuses.items()}
        return sources

    def _target(self, area: str, partner: str | None = None, *, is_chosen: bool = False) -> Target:
        moves: tuple[list[object], ...] = tuple([[] for _ in range(_USUAL_KEYS)])
        partner_index = self._slot_map.sources[partner] if partner else -1
        return Target(self._areas[area], partner_index, is_chosen=is_chosen, moves=moves)

    def _die(self, name: str, die: Die) -> Source:
        rules = self._rules
        effects = [effect for area in rules.areas.values() for effect in area.effects.values()]
        entered_by_effects = dict.fromkeys(effect.may_enter for effect in effects if effect.may_enter)
        groups = self._groups_of_targets(name, die)
        source = Source(
            name=name,
            index=self._slot_map.sources[name],
            skip=skip_move(name),
            targets=tuple(self._target(area) for area in entered_by_effects),
            groups=groups,
            when_picked=tuple(target for group in groups for target in group),
            faces=faces_of(rules, die),
            face_by_byte=faces_by_byte(faces_of(rules, die)),
            highest=highest_face(rules, die),
            wild=die.wild or -1,
            first_alike=self._slot_map.sources[name],
            leaves=self._words.optional("dice", name, "leaves"),
            is_optional=True,
            takes_number=True,
        )
        for face_name, face in wild_faces(rules, die).items():
            source.wild_name = face_code(rules, face_name)
            source.stands_for = tuple(sorted(set(source.faces) - {source.wild_name}))
            source.wild_costs = self._slot_map.gifts_of(face.costs)
        return source

    def _groups_of_targets(self, name: str, die: Die) -> tuple[tuple[Target, ...], ...]:
        """Areas that read the same dice have their moves together."""
        groups: dict[tuple[str, ...], list[Target]] = {}
        for area in areas_entered(self._rules, die):
            partner = self._rules.areas[area].partners.get(name)
            if partner:
                self._slot_map.single_out([partner])
            dice_read = (*sorted(self._dice_read_by_area[area]), partner or name)
            groups.setdefault(dice_read, []).append(self._target(area, partner))
        return tuple(tuple(targets) for targets in groups.values())

    def _sum(self, name: str, added: Sum) -> Source:
        entered = areas_entered(self._rules, added)
        has_wild_face = any(die.wild or wild_faces(self._rules, die) for die in dice_in_sum(self._rules, added))
        has_choice = has_wild_face or len(added.plus_one_of or ()) > 1
        return Source(
            name=name,
            index=self._slot_map.sources[name],
            skip=skip_move(name),
            targets=tuple(self._target(area, is_chosen=has_choice) for area in entered),
            dice=self._slot_map.dice(added.dice),
            plus_one_of=self._slot_map.single_out(added.plus_one_of or []),
            one_of_each=tuple(self._slot_map.dice(names) for names in added.one_of_each or ()),
            number=self._words.optional("sums", name, "number") or Expression(codes.SUM, (word("hand"),)),
            are_its_dice_read=bool(added.plus_one_of) and not self._areas_reading_dice.isdisjoint(entered),
        )

    def _bonus(self, name: str, bonus: Bonus) -> Source:
        return Source(
            name=name,
            index=self._slot_map.sources[name],
            skip=skip_move(name),
            targets=(),
            is_first=bonus.first,
            is_optional=bonus.optional,
            takes_number=bonus.number == "same",
        )

    def finish(self, machine: Machine, sources: dict[str, Source]) -> None:
        """Fill in what needs the rest of the program: the numbers of bonuses, and which dice are alike."""
        free = {name: free_numbers(machine, self._definition, area) for name, area in self._areas.items()}
        for name, bonus in self._rules.bonuses.items():
            sources[name].targets = tuple(self._targets_of_bonus(bonus, free))
        for name, source in sources.items():
            self._prepare_if_special(name, source)
        first_of_its_kind: dict[object, int] = {}
        for index, (name, die) in enumerate(self._rules.dice.items()):
            if die.enters is None and die.leaves is None:
                rules_naming_it = tuple(has_bit(dice, index) for dice in self._slot_map.named_dice)
                kind = die.color, sources[name].faces, die.wild, rules_naming_it
                sources[name].first_alike = first_of_its_kind.setdefault(kind, index)

    def _prepare_if_special(self, name: str, source: Source) -> None:
        rules = self._rules
        aim: Aimed = rules.sums.get(name) or rules.bonuses.get(name) or Aimed()
        dice = dice_in_sum(rules, rules.sums[name]) if name in rules.sums else []
        targets = [*source.targets, *source.when_picked]
        source.is_special = (
            is_aimed(aim)
            or bool(source.one_of_each or source.stands_for)
            or any(wild_faces(rules, die) for die in dice)
            or any(way.size is not None for target in targets for way in target.area.ways)
        )
        if source.is_special:
            for target in targets:
                target.ways_in = tuple(self._way_in(aim, target.area, way) for way in target.area.ways)

    def _way_in(self, aim: Aimed, area: Area, way: Way) -> WayIn:
        cells = set(self._slot_map.on_sheet(area.name, self._definition.grids[area.name].select(aim.cells)))
        can_use_way = bool(way.track) or not aim.next_cell
        spots = tuple(spot for spot in way.spots if can_use_way and not cells.isdisjoint(spot.cells))
        guards = tuple(guard for guard in way.guards if not ignores(aim, guard.name))
        other_guards = tuple(guard for guard in guards if not reads_dice_and_cell(guard))
        return WayIn(
            way=way,
            spots=spots,
            bits=bits_by_block(area, list(spots)),
            at={spot.cell: spot for spot in spots},
            follows_order=not ignores(aim, "order"),
            is_next_only=aim.next_cell,
            guards=guards,
            dice_guards=tuple(guard for guard in guards if reads_dice_and_cell(guard)),
            other_guards=other_guards,
            later_guards=tuple(guard for guard in other_guards if not _binds_only_the_start(guard)),
        )

    def _targets_of_bonus(self, bonus: Bonus, free: dict[str, tuple[int, ...]]) -> list[Target]:
        options = [self._rules.bonuses[name] for name in bonus.one_of or ()] or [bonus]
        numbers_by_area: dict[str, set[int | str]] = {}
        for option in options:
            for area in areas_entered(self._rules, option):
                numbers_by_area.setdefault(area, set()).add(option.number)
        targets = []
        for area, numbers in numbers_by_area.items():
            fixed = {number for number in numbers if isinstance(number, int)}
            if "any" in numbers:
                target = self._target(area, self._rules.areas[area].bonus_partner, is_chosen=True)
                target.numbers = tuple(sorted({*free[area], *fixed}))
            else:
                target = self._target(area, is_chosen=len(fixed) > 1)
                target.numbers = tuple(sorted(fixed))
            target.faces = tuple(sorted({*range(1, self._rules.faces + 1), *fixed}))
            targets.append(target)
        return targets


def _binds_only_the_start(guard: Guard) -> bool:
    has_condition = len(guard.trees) > 1
    return has_condition and guard.test.parts[0].op == codes.STARTS_ENTRY


def die_numbers(machine: Machine, area: Area, numbers: Iterable[int], partners: Iterable[int]) -> set[int]:
    """What dice that count as some numbers enter in an area, beside partners that show some faces."""
    if area.number is None:
        return set(numbers)
    found = set()
    for counts_as, partner in product(numbers, partners):
        machine.counts_as = counts_as
        machine.partner = partner
        with suppress(RulesetError):  # the fault shows when such a die is entered
            found.add(evaluate(machine, area.number))
    return found


def free_numbers(machine: Machine, definition: Definition, area: Area) -> tuple[int, ...]:
    """What a bonus chooses from in an area: all that a sum, or a die with `faces` faces, can enter there."""
    rules = definition.rules
    numbers = usual_sum_numbers(rules, area.name)
    takes_dice = any(area.name in areas_entered(rules, die) for die in rules.dice.values())
    if takes_dice or not numbers:
        faces = range(1, rules.faces + 1)
        numbers |= die_numbers(machine, area, faces, faces)
    return tuple(sorted(numbers))
