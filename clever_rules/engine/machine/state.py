# cython: language_level=3
"""A position, frozen as a `State` and at work in a `Machine`, and the legal moves that it holds."""

from dataclasses import dataclass

from ...errors import RulesetError
from ...language.faults import Path
from ...language.limits import LOOP_DEPTH, WORK
from ..arrays import Ints, Longs, Shorts, view
from ..moves import Move
from ..primitives import frozen, overwrite
from .codes import DUE, MOST_DICE, NONE, OVER, STEP, TABLE_SLOTS, WAITING
from .records import Guard, Origin, Program, Spot, Step, Target, Way

_SLOT_BYTES = 4
_MARK_BYTES = 2
_ITEM_BYTES = 8


@dataclass(slots=True, eq=False)
class LegalMove:
    """A legal move as the machine holds it. `move` is what players see of it."""

    kind: int  # PICK, EXTRA_DIE, BONUS, SKIP, PASS, ACTION, CHOICE, DICE_CHOICE or TAKE
    move: Move
    source: int  # the die, sum or bonus that it enters, skips or takes dice for, or NONE
    number: int  # that it enters, skips or turns a die to; 0 for a die that is entered with its own face
    action: int  # that it spends, or NONE; of an entry, the action for an extra die
    dice: int  # the single dice that it takes, as bits; the entry of a sum takes none
    tag: int  # NONE, until an environment notes its action id here


@dataclass(slots=True, eq=False)
class Entry(LegalMove):
    """A move that marks the sheet."""

    target: Target
    way: Way
    spot: Spot
    changer: int  # the action that changes the die's number, or NONE
    changes: int  # how many of that action it spends


@dataclass(slots=True, eq=False)
class Skip(LegalMove):
    """A move that declines a pending entry."""

    area: int  # that of the pending entry


@dataclass(slots=True, eq=False)
class GiftChoice(LegalMove):
    """A move that chooses one of a step's gifts."""

    gift: int
    used_bit: int  # its bit of USED and TAKEN


@dataclass(slots=True, eq=False)
class Pending:
    """An entry that a seat has won and not yet made."""

    seat: int
    source: int
    number: int  # if the source takes its number from what gave it, and else 0
    area: int  # where a die has to be entered; NONE for a bonus


@dataclass(slots=True, eq=False)
class OpenEntry(Pending):
    """An entry that a seat has begun: it has taken dice for it, or chosen some of its cells. It comes before all else.

    Those cells are marked already. All else that the entry costs, moves and wins waits until it is whole.
    """

    taken: int  # the dice that were taken for it, as bits
    entries: tuple[Entry, ...]  # one for each cell so far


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
        """Any other kind of event. NONE stands for no seat, and 0 for no number."""

    # These are no events of a game, and serve rule coverage. A `rule` is a step, a reward or an effect.

    def reached(self, rule: object) -> None:
        """A rule has the chance to act."""

    def applied(self, rule: object) -> None:
        """A rule acts."""

    def tested(self, guard: Guard, is_met: bool) -> None:
        pass

    def asking(self) -> None:
        """The selected seat is about to be asked."""


@dataclass(slots=True, eq=False)
class State:
    """A frozen position. It never changes, so copies of a game share it and its whole past."""

    program: Program
    players: int
    data: bytes  # the slots and the marks
    pending: tuple[Pending, ...]
    legal_moves: tuple[list[LegalMove], ...]  # by seat

    # Copied out of `data`, so that they can be read without a machine
    step: Step
    waiting: int
    due: int
    is_over: bool

    # What led here: a seat's move, or a roll, or both
    before: "State | None"
    seat: int
    played: LegalMove | None
    roll: list[int] | None

    spare: list["Machine"]  # machines for this program and number of players that nobody is using

    def __repr__(self) -> str:
        """Short, since debuggers and test runners show it, and its fields hold the whole program and the past."""
        return f"<State of {self.program.name} at step {self.step.index}>"


class Machine:
    """Working memory for one position at a time. Only one thread may use it at once.

    Beside the position it holds a selection: a seat, and something that is to be entered somewhere. The `select_`
    functions set it, and expressions read it.
    """

    program: Program
    players: int
    spare: list["Machine"]
    held: State | None  # the state that it has loaded, while it is unchanged
    log: Log | None
    work_left: int  # how many more words and cells the rules may read for this move

    # The position. `slots` and `marks` are the two halves of `data`.
    data: bytearray
    slots: Ints  # the table's, and then each seat's
    marks: Shorts  # each seat's cells and spaces
    pending: tuple[Pending, ...]
    legal_moves: list[list[LegalMove]]  # by seat
    step: Step

    # The selected seat, and where its slots and marks start
    seat: int
    first_slot: int
    first_mark: int

    # The selected die, sum or bonus
    source: int
    origin: Origin
    is_die: bool  # whether it is a die that is entered from where it lies
    face: int
    counts_as: int
    hand: int  # the dice of a sum, and else NONE

    # The selected area, and the place in it
    partner: int  # the face of the partner die there, or 0
    common_values: list[int]  # of the area's `common_parts`
    number: int  # that is entered there
    table_index: int  # of this origin and number in the area's `Block.allowed`, or NONE
    way: Way | None
    spot: Spot | None
    cell: int
    starts_entry: bool  # false while a further cell of an entry of several is tested

    # What else expressions read
    other: int  # the die that a rule on each other die is being asked about
    swept: int  # the dice that the pick sends to the platter
    part: tuple[int, ...]  # the cells that are being scored
    items: Longs  # of each `for` that is under way, from the outermost

    # Scratch space, which saves making new objects
    stack: Longs  # for lists of numbers
    top: int  # the first free place on the stack
    patch: Ints  # connected cells, while an entry of several is tried
    patch_size: int
    twins: Ints  # by die: the nearest earlier die that is like it
    no_moves: list[LegalMove]  # stays empty

    def __init__(self, program: Program, players: int, spare: list["Machine"] | None = None) -> None:
        self.program = program
        self.players = players
        self.spare = [] if spare is None else spare
        self.held = None
        self.log = None
        self.work_left = WORK

        slot_bytes = _SLOT_BYTES * (TABLE_SLOTS + players * program.seat_slots)
        mark_bytes = _MARK_BYTES * players * program.seat_marks
        self.data = bytearray(slot_bytes + mark_bytes)
        self.slots = view(self.data, "i", 0, slot_bytes)
        self.marks = view(self.data, "h", slot_bytes, slot_bytes + mark_bytes)
        self.pending = ()
        self.legal_moves = [[] for _ in range(players)]
        self.step = program.steps[0]

        select_seat(self, 0)
        self.source = self.face = self.counts_as = 0
        self.origin = program.origins[0]
        self.is_die = False
        self.hand = NONE

        self.partner = self.number = self.cell = 0
        self.common_values = []
        self.table_index = NONE
        self.way = None
        self.spot = None
        self.starts_entry = True

        self.other = self.swept = 0
        self.part = ()
        self.items = view(bytearray(_ITEM_BYTES * LOOP_DEPTH), "q")

        self.stack = view(bytearray(_ITEM_BYTES * program.stack_size), "q")
        self.top = 0
        self.patch = view(bytearray(_SLOT_BYTES * (len(program.neighbors) + 1)), "i")
        self.patch_size = 0
        self.twins = view(bytearray(_SLOT_BYTES * MOST_DICE), "i")
        self.no_moves = []


def select_seat(machine: Machine, seat: int) -> None:
    """Make a seat the one whose sheet is read and changed."""
    machine.seat = seat
    machine.first_slot = TABLE_SLOTS + seat * machine.program.seat_slots
    machine.first_mark = seat * machine.program.seat_marks


def go_to(machine: Machine, index: int) -> Step:
    """Make a step the current one, without running it."""
    machine.slots[STEP] = index
    machine.step = machine.program.steps[index]
    return machine.step


def load_state(machine: Machine, state: State) -> None:
    """Put a state of the same program and number of players into a machine."""
    overwrite(machine.data, state.data)
    machine.pending = state.pending
    machine.legal_moves = list(state.legal_moves)
    machine.step = state.step
    machine.held = state
    machine.work_left = WORK
    machine.top = 0


def copy_position(machine: Machine, other: Machine) -> None:
    """Give a machine the position of another, without making a state of it."""
    overwrite(machine.data, other.data)
    machine.pending = other.pending
    machine.legal_moves = list(other.legal_moves)
    machine.step = other.step
    machine.held = None
    machine.work_left = WORK
    machine.top = 0


def freeze(machine: Machine, before: State | None) -> State:
    """The machine's position as a state. A caller who gives the state before also fills in what led from there."""
    state: State = State.__new__(State)  # compiled, this is much faster than calling the class
    state.program = machine.program
    state.players = machine.players
    state.data = frozen(machine.data)
    state.pending = machine.pending
    state.legal_moves = tuple(machine.legal_moves)
    state.step = machine.step
    state.waiting = machine.slots[WAITING]
    state.due = machine.slots[DUE]
    state.is_over = machine.step.op == OVER
    state.before = before
    state.seat = 0
    state.played = None
    state.roll = None
    state.spare = machine.spare
    machine.held = state
    return state


def borrow_machine(state: State) -> Machine:
    """A machine that holds a state. Give it back with `release_machine`, or just drop it."""
    try:
        machine: Machine = state.spare.pop()
    except IndexError:
        machine = Machine(state.program, state.players, state.spare)
    if machine.held is state:
        machine.work_left = WORK
    else:
        load_state(machine, state)
    return machine


def release_machine(machine: Machine) -> None:
    """Let a borrowed machine be used again."""
    machine.spare.append(machine)


def fault(machine: Machine, path: Path, message: str, offset: int) -> RulesetError:
    """The error for a fault of the ruleset that only shows in play."""
    return RulesetError([machine.program.definition.locate(path, message, offset)])


def count_work(machine: Machine, amount: int) -> None:
    """Count some work towards the limit for one move, and stop a ruleset that has passed it."""
    machine.work_left -= amount
    if machine.work_left < 0:
        message = f"in play, these rules read more than {WORK:,} words and cells for one move"
        raise fault(machine, ("areas",), message, 0)
