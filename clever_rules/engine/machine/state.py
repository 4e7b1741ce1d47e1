# cython: language_level=3
"""A position, frozen as a `State` and at work in a `Machine`."""

from dataclasses import dataclass

from ...errors import RulesetError
from ...language.faults import Path
from ...language.limits import WORK
from ..arrays import Ints, Longs, Shorts, view
from ..moves import Move
from ..primitives import frozen, overwrite
from .codes import (
    ACTIVE,
    ASIDE,
    DUE,
    FACES,
    IN_POOL,
    LYING,
    ON_FIELDS,
    ON_PLATTER,
    OUT,
    OVER,
    PLACES,
    STEP,
    TABLE_SLOTS,
    WAITING,
)
from .program import Dice, Program, Spot, Step, Target, Use, Way

_FIELDS = 4  # the slot LYING + _FIELDS holds the dice on the die fields


@dataclass(slots=True, eq=False)
class Option:
    """A legal move. `source` is what it skips, or the place in its step of what it chooses."""

    kind: int
    move: Move
    source: int
    number: int
    action: int
    dice: int
    tag: int  # -1, until an environment notes its action id here


@dataclass(slots=True, eq=False)
class Entry(Option):
    """A move that marks the sheet. Its `action` is the extra die that it spends, and `dice` its bit of USED."""

    target: Target
    way: Way
    spot: Spot
    changer: int
    changes: int


@dataclass(slots=True, eq=False)
class Pending:
    """An entry that a seat has won and not yet made. A die that waits has its `area`."""

    seat: int
    source: int
    number: int
    area: int


class Log:
    """Is told what happens, where someone wants to know. This one keeps nothing."""

    def marked(self, seat: int, entry: Entry, mark: int) -> None:
        pass

    def won(self, seat: int, name: str, cause: str, area: str | None, by: str | None, times: int) -> None:
        pass

    def lost(self, seat: int, name: str, reason: str, cause: str | None, area: str | None, by: str | None) -> None:
        pass

    def spent(self, seat: int, action: str) -> None:
        pass

    def moved(self, die: int, place: int) -> None:
        pass

    def rolled(self, roll: list[int]) -> None:
        pass

    def noted(self, kind: str, seat: int, name: str | None, number: int) -> None:
        """Any other kind of event. -1 stands for no seat, and 0 for no number."""


@dataclass(slots=True, eq=False)
class State:
    """It never changes, so copies of a game share it and its whole past."""

    program: Program
    players: int
    data: bytes
    pending: tuple[Pending, ...]
    options: tuple[list[Option], ...]  # by seat
    step: Step
    waiting: int
    due: int
    is_over: bool
    # What led here: a seat's move, or a roll, or both
    before: "State | None"
    seat: int
    option: Option | None
    roll: list[int] | None
    spare: list["Machine"]  # machines for this program and number of players that nobody is using


class Machine:
    """Working memory for one position at a time. Only one thread may use it at once."""

    program: Program
    players: int
    spare: list["Machine"]
    held: State | None  # the state that it has loaded, while it is unchanged
    log: Log | None
    fuel: int
    # The position
    data: bytearray
    slots: Ints  # the table's, and then each seat's
    marks: Shorts  # each seat's cells and spaces
    pending: tuple[Pending, ...]
    options: list[list[Option]]
    no_options: list[Option]
    step: Step
    # The seat in hand, and where its slots and marks start
    seat: int
    base: int
    sheet: int
    # What expressions read of the entry, the other die and the part in hand
    use: Use
    source: int
    is_die: bool  # that is entered from where it lies
    face: int
    counts_as: int
    partner: int
    number: int
    key: int
    hand: int  # -1 unless a sum is being entered
    cell: int
    way: Way | None
    spot: Spot | None
    other: int
    swept: int
    part: tuple[int, ...]
    given: list[int]
    items: Longs  # a stack for lists
    top: int

    def __init__(self, program: Program, players: int, spare: list["Machine"] | None = None) -> None:
        self.program, self.players, self.spare = program, players, [] if spare is None else spare
        size = 4 * (TABLE_SLOTS + players * program.seat_slots)
        self.data = bytearray(size + 2 * players * len(program.blank))
        self.slots, self.marks = view(self.data, "i", 0, size), view(self.data, "h", size, len(self.data))
        self.items = view(bytearray(8 * program.stack), "q")
        self.held = self.log = self.way = self.spot = None
        self.pending, self.options, self.step = (), [[] for _ in range(players)], program.steps[0]
        self.use, self.part, self.given = program.uses[0], (), []
        self.source = self.face = self.counts_as = self.partner = self.number = self.cell = 0
        self.other = self.swept = self.top = 0
        self.key = self.hand = -1
        self.is_die, self.no_options = False, []
        self.fuel = WORK
        sit(self, 0)


def sit(m: Machine, seat: int) -> None:
    """Take a seat in hand."""
    m.seat = seat
    m.base = TABLE_SLOTS + seat * m.program.seat_slots
    m.sheet = seat * m.program.seat_marks


def load(m: Machine, state: State) -> None:
    """Put a state of the same program and number of players into a machine."""
    overwrite(m.data, state.data)
    m.pending, m.options, m.step = state.pending, list(state.options), state.step
    m.held, m.fuel, m.top = state, WORK, 0


def copy_position(m: Machine, other: Machine) -> None:
    """Give a machine the position of another, without making a state of it."""
    overwrite(m.data, other.data)
    m.pending, m.options, m.step = other.pending, list(other.options), other.step
    m.held, m.fuel, m.top = None, WORK, 0


def freeze(m: Machine, before: State | None) -> State:
    """The machine's position as a state. Whoever gives the state before says what led from there."""
    state: State = State.__new__(State)
    state.program, state.players, state.spare = m.program, m.players, m.spare
    state.before, state.seat, state.option, state.roll = before, 0, None, None
    state.data, state.pending, state.options, state.step = frozen(m.data), m.pending, tuple(m.options), m.step
    state.waiting, state.due, state.is_over = m.slots[WAITING], m.slots[DUE], m.step.op == OVER
    m.held = state
    return state


def borrow(state: State) -> Machine:
    """A machine that holds a state. Give it back with `release`, or just drop it."""
    try:
        m: Machine = state.spare.pop()
    except IndexError:
        m = Machine(state.program, state.players, state.spare)
    if m.held is state:
        m.fuel = WORK
    else:
        load(m, state)
    return m


def release(m: Machine) -> None:
    m.spare.append(m)


def go_to(m: Machine, index: int) -> Step:
    m.slots[STEP] = index
    m.step = m.program.steps[index]
    return m.step


def fault(m: Machine, path: Path, message: str, offset: int) -> RulesetError:
    """A fault of the ruleset that only shows in play."""
    return RulesetError([m.program.definition.locate(path, message, offset)])


def is_active(m: Machine) -> bool:
    """Whether the seat in hand has the active role."""
    return m.step.has_active and m.seat == m.slots[ACTIVE]


def lying_in(m: Machine, places: int) -> int:
    """The dice that lie in some places."""
    if places == IN_POOL:
        return m.slots[LYING]
    found = 0
    for index in range(_FIELDS + 1):
        if places >> index & 1:
            found |= m.slots[LYING + index]
    return found


def dice_of(m: Machine, dice: Dice) -> int:
    found = lying_in(m, dice.places)
    return found | dice.named & lying_in(m, IN_POOL | ON_PLATTER | ON_FIELDS) if dice.named else found


def put_die(m: Machine, die: int, place: int) -> None:
    """Move a die. One that is set aside or leaves the game shows nothing."""
    before: int = m.slots[PLACES + die]
    m.slots[LYING + (_FIELDS if before > 0 else -before)] &= ~(1 << die)
    m.slots[LYING + (_FIELDS if place > 0 else -place)] |= 1 << die
    m.slots[PLACES + die] = place
    if place == ASIDE or place == OUT:
        m.slots[FACES + die] = 0


def move_dice(m: Machine, dice: int, place: int) -> None:
    """Move some dice, and tell of it."""
    for die in range(m.program.dice):
        if dice >> die & 1 and m.slots[PLACES + die] != place:
            put_die(m, die, place)
            if m.log is not None:
                m.log.moved(die, place)


def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
