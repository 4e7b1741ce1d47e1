"""What can dice, sums and bonuses bring to an area, before its cells have their say?

Where that has few enough cases, each is an offer of its own. Otherwise the offers leave more and more open, down to
a single one that stands for any entry. No case is ever left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from ...errors import RulesetError
from ...language import limits, ranges, topics
from ...language.analysis.numbers import EntryNumbers, can_be_written
from ...language.analysis.reads import entry_rules, names_read, topics_of
from ...language.expressions import Node
from ...language.faults import Path
from ...language.model import is_aimed
from ...language.ranges import Range
from ...language.topics import Topic, Topics
from ..bits import has_bit, with_bit
from ..machine import codes
from ..machine.accessors import number_of_face
from ..machine.entries import select_sum_or_bonus, work_out_number
from ..machine.records import Area, Origin, Program, Source, Target
from ..machine.special_entries import dice_to_take
from ..machine.state import Machine
from ..machine.steps import set_up_table
from ..machine.sums import hands_of_sum
from .evaluation import SHOWN_BY_THE_MARKS, Evaluator, Offer, Scene
from .sheets import KnownSheet
from .tables import AlikeDice, Lying, Table, Tables, all_tables, count_tables, lay_out

_ON_THE_SHEET = topics.PRINTED | SHOWN_BY_THE_MARKS | {Topic.ENTRY_START}
_WITH_THE_DICE = _ON_THE_SHEET | topics.ENTERED | topics.ROLLED
WITHOUT_THE_DICE = _ON_THE_SHEET | topics.ENTERED
ONLY_THE_NUMBER = _ON_THE_SHEET | {Topic.NUMBER}

# Work is counted in parts of expressions. This much takes some tenths of a second.
_WORK_FOR_A_RULESET = 500_000
_WORK_FOR_A_SPOT = 10  # beside that for its rules
_WORK_FOR_A_CASE = 25  # to make an offer, and to see whether it is new
_WORK_FOR_A_PRIZE = 15  # for each effect, and each reward with a condition, at one spot
_WORK_TO_PREPARE = 12  # each part of an area's rules, once
_SLOWNESS_OF_RANGES = 8  # how much longer a rule takes where the number is not known


class _TooManyCases(Exception):
    pass


class Offered(NamedTuple):
    """An offer, with the names of the dice, sums and bonuses that can make it."""

    offer: Offer
    sources: set[str]


@dataclass
class AreaOffers:
    """`is_complete` is false if the offers had to leave something open that the area's rules read."""

    offers: list[Offered] = field(default_factory=list)
    is_complete: bool = True
    work: int = 0


def find_offers(evaluator: Evaluator, numbers: EntryNumbers) -> dict[Area, AreaOffers]:
    """The offers of every area. Each gets an equal share of the work, and then what the others did not need."""
    program, tables = evaluator.program, Tables(evaluator.program)
    finders = [_Finder(evaluator, numbers, tables, area) for area in program.areas]
    found = {finder.area: finder.find(_WORK_FOR_A_RULESET // len(finders)) for finder in finders}
    incomplete = [finder for finder in finders if not found[finder.area].is_complete]
    if 0 < len(incomplete) < len(finders):
        work_left = _WORK_FOR_A_RULESET - sum(offers.work for offers in found.values() if offers.is_complete)
        for finder in incomplete:
            found[finder.area] = finder.find(work_left // len(incomplete))
    return found


def bonus_origin(program: Program) -> Origin:
    machine = Machine(program, 1)
    select_sum_or_bonus(machine, 0, codes.BONUS, -1)
    return machine.origin


def has_connected_cells(area: Area) -> bool:
    return any(way.size is not None for way in area.ways)


def aim_of(program: Program, source: Source, area: Area) -> Target | None:
    """A sum's or a bonus's target in an area, if it has rules of its own on where it goes."""
    rules = program.definition.rules
    model = rules.sums.get(source.name) or rules.bonuses.get(source.name)
    if model is None or not is_aimed(model):
        return None
    return next((target for target in source.targets if target.area is area), None)


def known_of_pending(program: Program, source: Source) -> Topics:
    """What is known of a bonus, or of a die that waits. Such a die's number does not show a named face."""
    if source.index < program.dice and program.definition.rules.named_faces:
        return WITHOUT_THE_DICE - {Topic.FACE}
    return WITHOUT_THE_DICE


def _for_a_further_cell(offer: Offer) -> Offer:
    """The offer for a later cell of an entry of several.

    Its rules read the sheet from before that entry. No sheet shows which marks those were, so they count as unknown.
    """
    return offer._replace(known=offer.known - SHOWN_BY_THE_MARKS, starts_entry=False)


class _Finder:
    """Goes through all that can be entered in one area."""

    def __init__(self, evaluator: Evaluator, numbers: EntryNumbers, tables: Tables, area: Area) -> None:
        self.area = area
        self._evaluator = evaluator
        self._program = evaluator.program
        self._numbers = numbers
        self._tables = tables
        self._rules = entry_rules(self._program.definition, area.name)
        self._reads = topics_of(*self._rules.values())
        self._machine = Machine(self._program, 1)
        set_up_table(self._machine)
        self._scene = Scene(KnownSheet(self._machine))
        sizes = {path: sum(1 for _ in tree.walk()) for path, tree in self._rules.items()}
        self._work_to_prepare = _WORK_TO_PREPARE * sum(sizes.values())
        self._work_for_rules, work_beside_rules = self._work_to_try_every_spot(sizes)
        self._work_for_an_offer = self._work_for_rules + work_beside_rules
        self._work_left = 0

    def _work_to_try_every_spot(self, sizes: dict[Path, int]) -> tuple[int, int]:
        """For one offer: the work for the rules, whose `sizes` are given, and that for all else."""
        shared = sum(size for path, size in sizes.items() if path[2] not in ("ways", "rewards"))
        for_rules = 0
        for_all_else = 0
        for way in self.area.ways:
            own = sum(size for path, size in sizes.items() if path[2:4] == ("ways", way.name))
            for spot in way.spots:
                paths = [reward.condition.path for reward in spot.rewards if reward.condition]
                for_rules += shared + own + sum(sizes.get(path, 0) for path in paths)
                for_all_else += _WORK_FOR_A_SPOT + _WORK_FOR_A_PRIZE * (len(paths) + len(self.area.effects))
        return for_rules, for_all_else

    def find(self, work: int) -> AreaOffers:
        """The most exact offers that can be tried on every spot within some amount of work."""
        for known in (_WITH_THE_DICE, WITHOUT_THE_DICE, ONLY_THE_NUMBER):
            self._work_left = work
            try:
                self._spend(self._work_to_prepare)
                offers = self._different_offers(known)
            except _TooManyCases:
                continue
            return AreaOffers(offers, known == _WITH_THE_DICE, work - self._work_left)
        can_read_rules = self._work_to_prepare + self._work_for_rules * _SLOWNESS_OF_RANGES <= work
        return AreaOffers(self._offers_for_any_entry(_ON_THE_SHEET if can_read_rules else frozenset()), False)

    def _offers_for_any_entry(self, known: Topics) -> list[Offered]:
        """All sources share one, but for those that have rules of their own."""
        by_source = self._numbers.by_source(self.area.name)
        by_aim: dict[Target | None, set[str]] = {}
        for source in self._program.sources:
            if source.name in by_source:
                by_aim.setdefault(aim_of(self._program, source, self.area), set()).add(source.name)
        found = []
        for aim, names in by_aim.items():
            offer = Offer(known, ranges.union(by_source[name] for name in names), aim=aim)
            found += [Offered(each, set(names)) for each in self._for_each_kind_of_cell(offer)]
        return found

    def _for_each_kind_of_cell(self, offer: Offer) -> list[Offer]:
        return [offer, _for_a_further_cell(offer)] if has_connected_cells(self.area) else [offer]

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise _TooManyCases

    def _different_offers(self, known: Topics) -> list[Offered]:
        """One offer for each case that the area's rules can tell from the others."""
        found: dict[object, Offered] = {}
        kinds_of_cell = 2 if has_connected_cells(self.area) else 1
        for source in self._program.sources:
            aim = aim_of(self._program, source, self.area)
            for offer in self._offers_of(source, known):
                self._spend(_WORK_FOR_A_CASE)
                key = self._as_the_rules_see_it(offer), aim
                if key not in found:
                    self._spend(kinds_of_cell * self._work_for_an_offer)
                    found[key] = Offered(offer._replace(aim=aim), set())
                found[key].sources.add(source.name)
        return [
            Offered(each, sources) for offer, sources in found.values() for each in self._for_each_kind_of_cell(offer)
        ]

    def _as_the_rules_see_it(self, offer: Offer) -> object:
        self._scene.select_offer(offer)
        seen = self._evaluator.values_of_the_offer(self._scene, self.area.name, self._rules)
        return offer.number, offer.is_pending, offer.known & self._reads, seen

    def _offers_of(self, source: Source, known: Topics) -> Iterator[Offer]:
        if known == ONLY_THE_NUMBER:
            numbers = self._numbers.by_source(self.area.name).get(source.name, ranges.EMPTY)
            yield from (Offer(known, ranges.exactly(number)) for number in numbers.numbers())
            return
        for group in source.groups:
            for target in group:
                if target.area is self.area:
                    yield from self._offers_of_die(source, target, known)
        for target in source.targets:
            if target.area is not self.area:
                continue
            if source.dice is None:
                yield from self._offers_of_pending(source, target)
            else:
                yield from self._offers_of_sum(source, known)

    # Dice

    def _offers_of_die(self, die: Source, target: Target, known: Topics) -> Iterator[Offer]:
        with_dice = known == _WITH_THE_DICE and not self._reads.isdisjoint(topics.ROLLED)
        takings = self._tables.takings(die)
        if self._reads.isdisjoint({Topic.ORIGIN, Topic.HAND, Topic.DICE}):
            takings = takings[:1]
        for taking, code in product(takings, _faces_as_entered(die)):
            face = number_of_face(self._machine, code)
            own = {die.index: Lying(code, taking.place)}
            tables = self._tables_with(own, self._rules, None, target.partner) if with_dice else [own]
            for table, counts_as in product(tables, self._numbers.counted_as(die.name, face).numbers()):
                for partner in self._faces_of_partner(target, table):
                    number = self._number_of(counts_as, partner, is_die=True)
                    if not number.is_empty:
                        yield Offer(
                            known,
                            number,
                            die.index,
                            taking.origin,
                            is_die=True,
                            face=face,
                            counts_as=counts_as,
                            partner=partner,
                            table=table,
                        )

    def _faces_of_partner(self, target: Target, table: Table) -> list[int]:
        if target.partner < 0:
            return [0]
        if target.partner in table:
            return [number_of_face(self._machine, table[target.partner].face)]
        return list(self._numbers.shown_by(self._program.sources[target.partner].name).numbers())

    def _number_of(self, counts_as: int, partner: int, *, is_die: bool) -> Range:
        """The number that goes to the area. It is empty where working it out is a fault of the ruleset."""
        machine = self._machine
        machine.is_die = is_die
        machine.partner = partner
        try:
            work_out_number(machine, self.area, counts_as)
        except RulesetError:
            return ranges.EMPTY
        return ranges.exactly(machine.number)

    def _tables_with(self, fixed: Table, rules: dict[Path, Node], added: Source | None, partner: int) -> list[Table]:
        """Every table that some rules can tell apart, around some dice that are `fixed`."""
        reads_all_dice = not topics_of(*rules.values()).isdisjoint({Topic.HAND, Topic.DICE})
        named = names_read(topics.ROLLED, *rules.values())
        alike: dict[object, list[int]] = {}
        ways: dict[object, list[Lying]] = {}
        for die in self._program.sources[: self._program.dice]:
            is_named = die.name in named or die.index == partner
            if die.index in fixed or not (is_named or reads_all_dice or _can_be_part(added, die)):
                continue
            kind: object = die.index
            if not is_named:
                kind = tuple(sorted(set(die.faces))), die.wild, die.wild_name, _role_in(added, die)
            alike.setdefault(kind, []).append(die.index)
            ways[kind] = self._tables.ways_to_lie(die, tell_places=reads_all_dice or added is not None)
        groups = [AlikeDice(dice, ways[kind]) for kind, dice in alike.items()]
        if count_tables(groups) * _WORK_FOR_A_CASE > self._work_left:
            raise _TooManyCases
        return [table | fixed for table in all_tables(groups)]

    # Sums

    def _offers_of_sum(self, added: Source, known: Topics) -> Iterator[Offer]:
        origins = self._tables.origins_of_sum(added)
        if Topic.ORIGIN not in self._reads:
            origins = origins[:1]
        for origin in origins:
            for numbers, hand, table in self._hands_of(added, known):
                for number in numbers.numbers():
                    yield Offer(
                        known,
                        ranges.exactly(number),
                        added.index,
                        origin,
                        face=number,
                        counts_as=number,
                        hand=hand,
                        table=table,
                    )

    def _hands_of(self, added: Source, known: Topics) -> Iterator[tuple[Range, int, Table]]:
        """The numbers of a sum, each time with the dice that make them and the table on which those lie."""
        path = ("sums", added.name, "number")
        formula = self._program.definition.expressions.get(path)
        rules = self._rules | ({path: formula} if formula else {})
        any_number = self._numbers.of_sum(added.name)
        reads = topics_of(*rules.values()) & topics.ROLLED
        if known != _WITH_THE_DICE or not reads:
            yield any_number, -1, {}
            return
        if added.one_of_each and reads == {Topic.HAND}:  # then the other dice do not matter
            hands = self._taken_dice(added)
        else:
            hands = self._hands_on_tables(added, rules)
        for hand, table in hands:
            shown = [(self._program.sources[die], lying.face) for die, lying in table.items() if has_bit(hand, die)]
            if any(face == die.wild_name for die, face in shown):
                continue  # it is entered as another face, and another table has that
            if any(face == die.wild for die, face in shown):
                yield any_number, hand, table
            elif formula is None:
                yield ranges.exactly(sum(number_of_face(self._machine, face) for _, face in shown)), hand, table
            else:
                self._scene.select_offer(Offer(topics.ROLLED, any_number, hand=hand, table=table))
                yield can_be_written(self._evaluator.value(self._scene, path)), hand, table

    def _taken_dice(self, added: Source) -> Iterator[tuple[int, Table]]:
        """Each hand that a player can take for a sum, with a table of just those dice. Of alike hands there is one."""
        dice = self._program.sources[: self._program.dice]
        lists = [[die for die in dice if each.places or has_bit(each.named, die.index)] for each in added.one_of_each]
        kinds_seen = set()
        for taken in product(*lists):
            self._spend(1)
            kinds = tuple(sorted((die.faces, die.wild) for die in taken))
            if len(set(taken)) < len(taken) or kinds in kinds_seen:
                continue
            kinds_seen.add(kinds)
            hand = 0
            for die in taken:
                hand = with_bit(hand, die.index)
            for faces in product(*map(_faces_as_entered, taken)):
                yield hand, {die.index: Lying(face, codes.POOL) for die, face in zip(taken, faces, strict=True)}

    def _hands_on_tables(self, added: Source, rules: dict[Path, Node]) -> Iterator[tuple[int, Table]]:
        for table in self._tables_with({}, rules, added, -1):
            lay_out(self._machine, table)
            for hand in self._hands_on(added):
                yield hand, table

    def _hands_on(self, added: Source) -> list[int]:
        """The sets of dice that a sum can be made of, on the table that is laid out."""
        if added.one_of_each:
            self._machine.work_left = limits.WORK
            return dice_to_take(self._machine, added, 0)
        return hands_of_sum(self._machine, added)

    # Bonuses, and dice that an effect lets a player enter

    def _offers_of_pending(self, source: Source, target: Target) -> Iterator[Offer]:
        """These can come at any time, even before the first roll, so the dice are left open."""
        origin, known = bonus_origin(self._program), known_of_pending(self._program, source)
        cases = [(number, 0) for number in self._own_numbers(source, target)]
        if target.partner >= 0:
            cases += product(target.faces, self._numbers_on(self._program.sources[target.partner]))
        for counts_as, partner in cases:
            number = self._number_of(counts_as, partner, is_die=False)
            if not number.is_empty:
                yield Offer(known, number, source.index, origin, face=counts_as, counts_as=counts_as, partner=partner)

    def _own_numbers(self, source: Source, target: Target) -> list[int]:
        if source.index >= self._program.dice:
            return list(target.numbers or self._numbers.passed_on(source.name).numbers())
        return self._numbers_on(source)

    def _numbers_on(self, die: Source) -> list[int]:
        return sorted({number_of_face(self._machine, face) for face in die.faces})


def _faces_as_entered(die: Source) -> list[int]:
    """The codes of a die's faces. A named one that is wild is entered as one of the others."""
    return sorted(set(die.faces) - {die.wild_name})


def _role_in(added: Source | None, die: Source) -> tuple[bool, ...]:
    """Whether a sum names a die, whether it may add it, and whether each of its lists has it."""
    if added is None or added.dice is None:
        return ()
    sets_of_dice = [added.dice.named, added.plus_one_of, *(listed.named for listed in added.one_of_each)]
    return tuple(has_bit(dice, die.index) for dice in sets_of_dice)


def _can_be_part(added: Source | None, die: Source) -> bool:
    if added is None or added.dice is None:
        return False
    return any(dice.places for dice in (added.dice, *added.one_of_each)) or any(_role_in(added, die))
