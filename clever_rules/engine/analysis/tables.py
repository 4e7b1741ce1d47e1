"""The ways in which the dice can lie on the table when an entry is made."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple

from ...language.analysis.answer import Answer
from ...language.analysis.places import have_usual_faces, most_rolls, places_of
from ..bits import has_bit
from ..compiler.slots import PLACE_CODES
from ..machine import codes
from ..machine.accessors import set_active_seat, set_face, set_roll_number
from ..machine.dice import put_die
from ..machine.entries import select_die, select_sum_or_bonus
from ..machine.records import Dice, Origin, Program, Source, Step
from ..machine.state import Machine, go_to


class Lying(NamedTuple):
    """How one die lies. A face of 0 is none."""

    face: int
    place: int


Table = dict[int, Lying]
"""How each of the dice that matter lies, by its index."""


class Taking(NamedTuple):
    """One way in which a die comes to be entered: the place where it lies, and what rules can read of that."""

    place: int
    origin: Origin


def lay_out(machine: Machine, table: Mapping[int, Lying]) -> None:
    for die, lying in table.items():
        put_die(machine, die, lying.place)
        set_face(machine, die, lying.face)


class Tables:
    """Where the dice of a program can lie, and how they can be taken from there."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._have_usual_faces = have_usual_faces(program.definition) is Answer.YES
        self._places = [PLACE_CODES[place] for place in places_of(program.definition)]
        self._places += range(1, program.die_fields + 1)
        self._asking = [step for step in program.steps if step.op == codes.ASK]
        self._takings: dict[Source, list[Taking]] = {}

    def takings(self, die: Source) -> list[Taking]:
        """Each way in which a step or an action lets a die be entered."""
        if die not in self._takings:
            self._takings[die] = self._find_takings(die)
        return self._takings[die]

    def _find_takings(self, die: Source) -> list[Taking]:
        machine = Machine(self._program, 1)
        found: dict[Taking, None] = {}
        for step in self._asking:
            for kind, place in self._offered(step, die):
                put_die(machine, die.index, place)
                for _ in self._moments(machine, step):
                    select_die(machine, die.index, kind)
                    found[Taking(place, machine.origin)] = None
        return list(found)

    def origins_of_sum(self, added: Source) -> list[Origin]:
        """The origins of a sum in the steps that offer it."""
        machine = Machine(self._program, 1)
        found: dict[Origin, None] = {}
        for step in self._asking:
            if added in step.sums:
                for _ in self._moments(machine, step):
                    select_sum_or_bonus(machine, added.index, codes.PICK, 0)
                    found[machine.origin] = None
        return list(found)

    def _offered(self, step: Step, die: Source) -> Iterator[tuple[int, int]]:
        """The kinds of move with which a step takes a die, each with the places from which it does."""
        picked = [] if step.chooses_dice else [step.dice, step.otherwise, step.solo_otherwise]
        for place in self._places:
            if any(_is_among(dice, die, place) for dice in picked if dice):
                yield codes.PICK, place
            if any(_is_among(action.dice, die, place) for action in step.extra_dice):
                yield codes.EXTRA_DIE, place

    def _moments(self, machine: Machine, step: Step) -> Iterator[None]:
        """Sets a machine of one seat to each roll and each role with which a player can be asked in a step."""
        go_to(machine, step.index)
        last_roll = most_rolls(self._program.definition, step.passes) if step.to == codes.THIS_FIELD else 0
        active_seats = (0, 1) if step.who == codes.ALL_PLAYERS else (0,)
        for roll, active_seat in product(range(1, max(last_roll, 1) + 1), active_seats):
            set_roll_number(machine, roll)
            set_active_seat(machine, active_seat)
            yield

    def ways_to_lie(self, die: Source, *, tell_places: bool) -> list[Lying]:
        """How a die can lie while something else is entered. Rules cannot tell its die field from another."""
        found = []
        for place in self._places:
            if place > 1:
                continue
            is_off_the_table = place in (codes.ASIDE, codes.OUT)
            if is_off_the_table or not self._have_usual_faces:
                found.append(Lying(0, place))
            if not is_off_the_table or not self._have_usual_faces:
                found += [Lying(face, place) for face in sorted(set(die.faces))]
        if tell_places:
            return found
        return [Lying(face, codes.POOL) for face in sorted({lying.face for lying in found})]


def _is_among(dice: Dice, die: Source, place: int) -> bool:
    """Whether a die in some place is one of the dice that a step or an action names."""
    place_bit = codes.ON_FIELDS if place > 0 else _PLACE_BITS[place]
    is_in_play = place not in (codes.ASIDE, codes.OUT)
    return bool(dice.places & place_bit) or (is_in_play and has_bit(dice.named, die.index))


_PLACE_BITS = {
    codes.POOL: codes.IN_POOL,
    codes.PLATTER: codes.ON_PLATTER,
    codes.ASIDE: codes.SET_ASIDE,
    codes.OUT: codes.OUT_OF_THE_GAME,
}


class AlikeDice(NamedTuple):
    """Some dice that the rules in question cannot tell apart, and how each of them can lie."""

    dice: Sequence[int]
    ways: Sequence[Lying]


def count_tables(groups: Sequence[AlikeDice]) -> int:
    return prod(comb(len(group.ways) + len(group.dice) - 1, len(group.dice)) for group in groups)


def all_tables(groups: Sequence[AlikeDice]) -> Iterator[Table]:
    """Every table of some dice. Of those that differ only in the order of alike dice, there is one."""
    choices = [combinations_with_replacement(group.ways, len(group.dice)) for group in groups]
    for chosen in product(*choices):
        table: Table = {}
        for group, ways in zip(groups, chosen, strict=True):
            table.update(zip(group.dice, ways, strict=True))
        yield table
