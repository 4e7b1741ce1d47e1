"""The machine's numbers by the names that users know."""

from .machine import codes
from .machine.flow import drawable
from .machine.program import Program
from .machine.state import State, borrow, sit
from .machine.sums import hold_sum
from .view_types import DiePlace

_PLACES: dict[int, DiePlace] = {codes.POOL: "pool", codes.PLATTER: "platter", codes.ASIDE: "aside", codes.OUT: "out"}
_MARKS = {codes.CIRCLE: "circle", codes.CROSS: "cross"}


def place_name(place: int) -> DiePlace:
    return _PLACES.get(place, "field")


def mark_name(mark: int) -> int | str:
    """What a marked cell holds: a number, "cross" or "circle"."""
    return _MARKS.get(mark) or mark - codes.ZERO


def bits_of(bits: int) -> list[int]:
    return [index for index in range(bits.bit_length()) if bits >> index & 1]


def die_name(program: Program, die: int) -> str:
    """A draw goes by the name of its step."""
    return program.sources[die].name if die < codes.NOT_A_DIE else program.steps[die - codes.NOT_A_DIE].name


def roll_names(program: Program, roll: list[int]) -> tuple[tuple[str, int], ...]:
    return tuple([(die_name(program, item // codes.ROLL_BASE), item % codes.ROLL_BASE) for item in roll])


def dice_due(state: State) -> dict[int, tuple[int, ...]]:
    """The dice to roll now, each with its faces."""
    if state.due >> codes.NOT_A_DIE:
        return {codes.NOT_A_DIE + state.step.index: drawable(borrow(state))}
    return {die: state.program.sources[die].faces for die in bits_of(state.due)}


def sum_on_table(state: State, seat: int, name: str) -> tuple[list[str], tuple[int, ...]]:
    """The dice that can be part of a sum as they lie now, and the numbers that it can make."""
    m, source = borrow(state), next(source for source in state.program.sources if source.name == name)
    sit(m, seat)
    numbers = hold_sum(m, source, codes.UNKNOWN)
    return [die_name(m.program, die) for die in bits_of(m.hand | source.plus_one_of)], numbers


def taken_names(state: State, bits: int) -> list[str]:
    """The dice, sums and choices that some bits of USED or TAKEN stand for."""
    names = takeable(state.program, state.step.index)
    return [name for name, bit in names.items() if bits >> bit & 1]


def takeable(program: Program, index: int) -> dict[str, int]:
    """What can be taken in a step, each with its bit."""
    step = program.steps[index]
    others = [source.name for source in step.sums] + [program.gifts[gift].name for gift in step.gifts]
    dice = {program.sources[die].name: die for die in range(program.dice)}
    return dice | {name: codes.NOT_A_DIE + place for place, name in enumerate(others)}


def waited_for(state: State) -> str:
    seats = bits_of(state.waiting)
    return f"player{'s' * (len(seats) > 1)} {', '.join(map(str, seats))}"
