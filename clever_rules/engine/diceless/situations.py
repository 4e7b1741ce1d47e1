"""The situations in which an entry can come to an area, one for each that the area's rules can tell apart."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement, product
from math import comb, prod
from random import Random
from typing import NamedTuple

from ...errors import RulesetError
from ...language.limits import WORK
from ..compiler.words import FACTS, topics
from ..machine import codes
from ..machine.entries import aim, approach, hold_die, hold_other
from ..machine.flow import lay_table
from ..machine.program import Area, Dice, Program, Source, Step, Target
from ..machine.state import Machine, go_to, is_active, put_die
from ..machine.sums import hold_sum

TABLE = 4 * codes.TABLE_SLOTS  # the bytes of a position that hold the dice and the time
_ROLLS = 2000  # where an area's rules read dice that can fall in more ways than this, a sample stands for them

_Lying = tuple[int, int]
"""A die's face and place."""


class _Use(NamedTuple):
    step: Step
    kind: int
    place: int
    roll: int
    active: int  # the one seat is 0


class Situation(NamedTuple):
    """A table, and what is in hand at it."""

    table: bytes
    kind: int
    source: int
    hand: int
    target: Target
    counts_as: int


def hold(m: Machine, situation: Situation) -> bool:
    """Set the table, and aim what is in hand at its area. Returns whether the area is open."""
    set_table(m, situation.table)
    if situation.kind != codes.BONUS and situation.source < m.program.dice:
        hold_die(m, situation.source, situation.kind)
    else:
        hold_other(m, situation.source, situation.kind, situation.hand)
    if not approach(m, situation.target):
        return False
    aim(m, situation.target.area, situation.counts_as)
    return True


def set_table(m: Machine, table: bytes) -> None:
    m.data[:TABLE] = table
    m.held, m.fuel, m.top = None, WORK, 0
    go_to(m, m.slots[codes.STEP])


class Finder:
    """Goes through the dice, sums and bonuses that can enter one area."""

    def __init__(self, program: Program, area: Area) -> None:
        self.program, self.area, self.m = program, area, Machine(program, 1)
        lay_table(self.m)
        self.blank = bytes(self.m.data[:TABLE])
        trees = [
            tree
            for path, tree in program.definition.expressions.items()
            if path[:2] == ("areas", area.name) and path[2] not in ("score", "closes") and path[-1] != "for_each_die"
        ]
        self.topics = {topic for tree in trees for topic in topics(tree)}
        self.words = {word for tree in trees for word in tree.words()}
        names = {name for tree in trees for name in tree.names("number_of")}
        self.named = [die for die in range(program.dice) if program.sources[die].name in names]
        self.reads_presence = any(tree.names("in_hand") for tree in trees)
        self.reads_faces = bool(self.words & {"hand", "pool", "platter", "fields"})
        self.rounds = range(1, max(program.rounds) + 1) if "round" in self.words else range(1, 2)

    def situations(self) -> list[Situation]:
        found: dict[object, Situation] = {}
        for source in self.program.sources:
            for situation in self._of_source(source):
                with suppress(RulesetError):  # a fault of the ruleset makes no entry
                    if hold(self.m, situation):
                        found.setdefault(self._as_read(situation), situation)
        return list(found.values())

    def _of_source(self, source: Source) -> Iterator[Situation]:
        entered = [target for group in source.groups for target in group if target.area is self.area]
        for target in entered:
            for table, use in self._tables(source, target, self._uses(source)):
                can_change = source.wild > 0 or any(step.changers for step in self.program.steps)
                face = self.m.slots[codes.FACES + source.index]
                for number in range(1, source.highest + 1) if can_change else [face]:
                    yield Situation(table, use.kind, source.index, -1, target, number)
        for target in [target for target in source.targets if target.area is self.area]:
            if source.dice is not None:
                yield from self._of_sum(source, target)
                continue
            uses = [_Use(step, codes.BONUS, codes.POOL, 0, active) for step in self._asking() for active in (0, 1)]
            for table, _ in self._tables(source, target, uses):
                highest = max(die.highest for die in self.program.sources)
                for number in target.faces if target.partner >= 0 else target.numbers or range(1, highest + 1):
                    yield Situation(table, codes.BONUS, source.index, -1, target, number)

    def _of_sum(self, source: Source, target: Target) -> Iterator[Situation]:
        steps = [step for step in self._asking() if source in step.sums]
        uses = [use for step in steps for use in self._in_step(step, codes.PICK, [codes.POOL])]
        for table, _ in self._tables(source, target, uses):
            found = []
            with suppress(RulesetError):
                for number in hold_sum(self.m, source, codes.UNKNOWN):
                    hold_sum(self.m, source, number)
                    found.append(Situation(table, codes.PICK, source.index, self.m.hand, target, number))
            yield from found

    def _asking(self) -> list[Step]:
        return [step for step in self.program.steps if step.op == codes.ASK]

    def _uses(self, die: Source) -> list[_Use]:
        uses: list[_Use] = []
        for step in self._asking():
            picked = [] if step.chooses_dice else [step.dice, step.otherwise, step.solo_otherwise]
            uses += self._in_step(step, codes.PICK, [place for dice in picked for place in self._places(dice, die)])
            for action in step.extra_dice:
                uses += self._in_step(step, codes.EXTRA_DIE, self._places(action.dice, die))
        return uses

    def _in_step(self, step: Step, kind: int, places: Sequence[int]) -> list[_Use]:
        has_extra_roll = any(action.does == codes.EXTRA_ROLL for action in self.program.actions)
        rolls = range(1, step.passes + has_extra_roll + 1) if step.passes else [0]
        roles = (0, 1) if step.who == codes.ALL_PLAYERS else (0,)
        return [_Use(step, kind, *rest) for rest in product(dict.fromkeys(places), rolls, roles)]

    def _places(self, dice: Dice | None, die: Source) -> list[int]:
        bits = 0 if dice is None else -1 if dice.named >> die.index & 1 else dice.places
        fields = range(1, self.program.die_fields + 1) if bits & codes.ON_FIELDS else ()
        return [*[codes.POOL][: bits & codes.IN_POOL], *[codes.PLATTER][: bits & codes.ON_PLATTER], *fields]

    def _tables(self, source: Source, target: Target, uses: Sequence[_Use]) -> Iterator[tuple[bytes, _Use]]:
        """Lays each table out in the machine, too."""
        m, is_told = self.m, bool(self.topics & {"use", "kind", "role"} or "roll" in self.words)
        for use in uses if is_told else uses[:1]:
            for lying, round_number in product(self._rolls(source, target, use), self.rounds):
                set_table(m, self.blank)
                go_to(m, use.step.index)
                m.slots[codes.ROLL_NUMBER], m.slots[codes.ACTIVE] = use.roll, use.active
                m.slots[codes.ROUND_NUMBER] = round_number
                for die, (face, place) in lying.items():
                    put_die(m, die, place)
                    m.slots[codes.FACES + die] = face
                yield bytes(m.data[:TABLE]), use

    def _rolls(self, source: Source, target: Target, use: _Use) -> list[dict[int, _Lying]]:
        """How the dice that matter can lie. Dice that nothing tells apart come in one order."""
        dice = self.program.sources[: self.program.dice]
        by_place = "dice" in self.topics if source.dice is None else bool(source.dice.places)
        added = source.plus_one_of | (source.dice.named if source.dice else 0)
        kinds: dict[tuple[int, tuple[_Lying, ...]], list[int]] = {}
        for die in dice:
            if die is source and use.kind != codes.BONUS:
                places = [use.place]
            elif by_place or self.words & {"pool", "platter", "fields"}:
                places = self._whereabouts()
            elif added >> die.index & 1 or die.index == target.partner or die.index in self.named:
                places = [codes.POOL]
            else:
                continue
            ways = [(0 if place == codes.ASIDE else face, place) for place in places for face in die.faces]
            kinds.setdefault((die.kin, tuple(dict.fromkeys(ways))), []).append(die.index)
        order = [die for alike in kinds.values() for die in alike]
        if prod(comb(len(ways) + len(alike) - 1, len(alike)) for (_, ways), alike in kinds.items()) <= _ROLLS:
            each = (combinations_with_replacement(ways, len(alike)) for (_, ways), alike in kinds.items())
            rolls = [sum(parts, ()) for parts in product(*each)]
        else:
            rolls = _sample([ways for (_, ways), alike in kinds.items() for _ in alike])
        return [dict(zip(order, roll, strict=True)) for roll in rolls]

    def _whereabouts(self) -> list[int]:
        """The pool, and as much of the other places as a rule can notice."""
        steps, actions = self.program.steps, self.program.actions
        leave = any(step.chooses_dice or step.to == codes.ASIDE or step.to == codes.OUT for step in steps)
        leave = leave or any(die.leaves for die in self.program.sources)
        leave = leave or any(action.does == codes.SHIFT and action.into < codes.PLATTER for action in actions)
        lie = any(step.sweep or step.deals >= 0 or step.to in (codes.PLATTER, codes.THIS_FIELD) for step in steps)
        lie = lie or any(action.does == codes.SHIFT and action.into == codes.PLATTER for action in actions)
        return [codes.POOL, *[codes.ASIDE] * leave, *[codes.PLATTER, 1][: lie * (1 + bool(self.program.die_fields))]]

    def _as_read(self, situation: Situation) -> object:
        """All that the area's rules can read of the situation in hand."""
        m, dice = self.m, range(self.program.dice)
        faces, hand = [m.slots[codes.FACES + die] for die in dice], m.hand if m.hand >= 0 else m.slots[codes.LYING]
        lying = sorted((faces[die], m.slots[codes.PLACES + die], hand >> die & 1) for die in dice)
        readings = [
            (True, (m.number, situation.kind == codes.BONUS)),
            ("source" in self.topics, (m.source, m.face)),
            ("counts_as" in self.topics and self.area.number is not None, m.counts_as),
            ("partner" in self.topics, m.partner),
            (True, tuple(value for word, value in zip(FACTS, m.use.facts, strict=True) if word in self.words)),
            ("role" in self.topics, is_active(m)),
            ("roll" in self.words, m.slots[codes.ROLL_NUMBER]),
            ("round" in self.words, m.slots[codes.ROUND_NUMBER]),
            (True, tuple(m.counts_as if die == m.source else faces[die] for die in self.named)),
            (self.reads_presence, hand),
            (self.reads_faces, tuple(lying)),
        ]
        return tuple(value for is_read, value in readings if is_read)


def _sample(dice: Sequence[Sequence[_Lying]]) -> list[tuple[_Lying, ...]]:
    """Some of the ways in which dice can lie. Many have few different faces, which chance alone would hardly bring."""
    chance, rolls = Random(0), []
    for index in range(_ROLLS):
        favorites = [int(chance.random() * 1000) for _ in range(1 + index % len(dice))]
        rolls.append(tuple(ways[favorites[int(chance.random() * len(favorites))] % len(ways)] for ways in dice))
    return rolls
