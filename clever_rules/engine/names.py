"""The machine's numbers by the names that users know."""

from typing import cast

from ..language.model import Shown
from ..layout.data_types import Mark
from .bits import has_bit
from .fields import whole
from .machine import codes
from .machine.dice import dice_of
from .machine.records import Program
from .machine.state import State, borrow_machine, select_seat
from .machine.steps import drawable
from .machine.sums import select_sum
from .view_types import DiePlace

_PLACES: dict[int, DiePlace] = {codes.POOL: "pool", codes.PLATTER: "platter", codes.ASIDE: "aside", codes.OUT: "out"}
_MARKS: dict[int, Mark] = {codes.CIRCLE: "circle", codes.CROSS: "cross"}


def place_name(place: int) -> DiePlace:
    """The kind of place where a die lies. Every die field is "field"."""
    return _PLACES.get(place, "field")


def mark_name(mark: int) -> Mark:
    """What a marked cell holds: a number, "cross" or "circle"."""
    return _MARKS.get(mark, mark - codes.ZERO)


def bits_of(bits: int) -> list[int]:
    """The members of a set of bits, in rising order."""
    return [member for member in range(bits.bit_length()) if has_bit(bits, member)]


def die_name(program: Program, die: int) -> str:
    """The name of a die. A draw counts as a die, and goes by the name of its step."""
    if die < codes.NOT_A_DIE:
        return program.sources[die].name
    return program.steps[die - codes.NOT_A_DIE].name


def dice_by_name(program: Program) -> dict[str, int]:
    return {program.sources[die].name: die for die in range(program.dice)}


def shown_face(program: Program, die: int, code: int) -> Shown:
    """A face as users write it: a number or a name. A lot of a draw goes by its number."""
    return code if die >= codes.NOT_A_DIE else cast(Shown, program.shown_faces[code])


def code_of_face(program: Program, die: int, given: object, possible: tuple[int, ...]) -> int | None:
    """The code of a face as a user gives it, if it is one of those that are possible."""
    face = given.strip().lower() if isinstance(given, str) else whole(given)
    return next((code for code in possible if shown_face(program, die, code) == face), None)


def roll_names(program: Program, roll: list[int]) -> tuple[tuple[str, Shown], ...]:
    """A roll as pairs of a die's name and its face."""
    pairs = []
    for item in roll:
        die, face = divmod(item, codes.ROLL_BASE)
        pairs.append((die_name(program, die), shown_face(program, die, face)))
    return tuple(pairs)


def dice_due(state: State) -> dict[int, tuple[int, ...]]:
    """The dice to roll now, each with the codes of its faces."""
    if has_bit(state.due, codes.NOT_A_DIE):
        return {codes.NOT_A_DIE + state.step.index: drawable(borrow_machine(state))}
    return {die: state.program.sources[die].faces for die in bits_of(state.due)}


def faces_due(state: State) -> dict[str, tuple[Shown, ...]]:
    """The same by the names that users know."""
    program = state.program
    return {
        die_name(program, die): tuple(shown_face(program, die, code) for code in faces)
        for die, faces in dice_due(state).items()
    }


def sum_on_table(state: State, seat: int, name: str) -> tuple[list[str], tuple[int, ...]]:
    """The dice that can be part of a sum as they lie now, and the numbers that it can make."""
    source = next(source for source in state.program.sources if source.name == name)
    machine = borrow_machine(state)
    select_seat(machine, seat)
    numbers = select_sum(machine, source, codes.UNKNOWN)
    dice = machine.hand | source.plus_one_of
    for listed in source.one_of_each:
        dice |= dice_of(machine, listed)
    return [die_name(state.program, die) for die in bits_of(dice)], numbers


def hand_of_sum(state: State, seat: int, name: str, number: int) -> list[str]:
    """The first dice with which a sum makes a number."""
    source = next(source for source in state.program.sources if source.name == name)
    machine = borrow_machine(state)
    select_seat(machine, seat)
    select_sum(machine, source, number)
    return [die_name(state.program, die) for die in bits_of(machine.hand)]


def taken_names(state: State, taken: int) -> list[str]:
    """The dice, sums and choices that some bits of USED or TAKEN stand for."""
    members = takeable(state.program, state.step.index)
    return [name for name, member in members.items() if has_bit(taken, member)]


def takeable(program: Program, step_index: int) -> dict[str, int]:
    """What can be taken in a step, each with the number of its bit in USED and TAKEN."""
    step = program.steps[step_index]
    sums = [source.name for source in step.sums]
    gifts = [program.gifts[gift].name for gift in step.gifts]
    members = dice_by_name(program)
    for member, name in enumerate(sums + gifts, start=codes.NOT_A_DIE):
        members[name] = member
    return members


def waited_for(state: State) -> str:
    """Who owes a decision, as in "player 1" or "players 0, 2"."""
    seats = bits_of(state.waiting)
    noun = "players" if len(seats) > 1 else "player"
    return f"{noun} {', '.join(map(str, seats))}"
