# cython: language_level=3
"""A ruleset as the machine runs it: plain records of integers and names.

Cells are numbered across the whole sheet from 1, and cell 0 stands for none and is always empty. A `slot` counts from
the start of a seat's slots, and -1 stands for none, as it does for every index.
"""

from dataclasses import dataclass

from ...language.definition import Definition
from ...language.faults import Path
from ..moves import Move


@dataclass(slots=True, eq=False)
class Expression:
    """One instruction of `codes`, with its operands. Where it takes `cells` and has none, it takes the part's."""

    op: int
    parts: tuple["Expression", ...] = ()
    a: int = 0
    b: int = 0
    table: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()
    members: frozenset[int] | None = None
    path: Path = ()
    offset: int = 0


@dataclass(slots=True, eq=False)
class Guard:
    """A named requirement. `reads` names the words in it, with `number_of:DIE` for that function."""

    name: str
    test: Expression
    needs_previous: bool
    size: int
    reads: frozenset[str]
    path: Path


@dataclass(slots=True, eq=False)
class Gift:
    """Something that can be won. A `ROW` counts its won spaces in `slot` and its unspent ones in the next."""

    name: str
    kind: int
    slot: int = -1
    source: int = -1  # of a pending entry
    spaces: tuple[int, ...] = ()  # the number printed on each, or 0
    first_space: int = 0  # they lie among the cells
    last_space: tuple[int, ...] = ()  # gifts


@dataclass(slots=True, eq=False)
class Reward:
    """Won when `needed` of its cells hold at least the mark `least`."""

    key: str
    cells: tuple[int, ...]
    least: int
    needed: int
    gifts: tuple[int, ...]
    otherwise: tuple[int, ...]
    condition: Expression | None


@dataclass(slots=True, eq=False)
class Effect:
    """It gives a gift, or else lets dice be entered in an area."""

    condition: Expression | None
    for_each_die: Expression | None
    gift: int
    area: int


@dataclass(slots=True, eq=False)
class Spot:
    """A cell or a region, as one way marks it."""

    cell: int
    cells: tuple[int, ...]
    label: str
    option: str | None  # the way's name, where a move has to give it
    place: int  # on the way's track
    order: int  # among the track's free cells
    rewards: tuple[Reward, ...]
    overlaps: tuple[int, ...]  # how many of each reward's cells it marks
    index: int = 0  # in a target's lists of moves
    slot: int = -1  # of its block
    bit: int = 0


@dataclass(slots=True, eq=False)
class Way:
    """One way to mark an area. Its `cursor` slot holds how far along its `free` cells a player has come."""

    name: str
    area: int
    over: int
    done: int  # the least mark that counts as progress on the track
    mark: int
    write: Expression | None
    wins_rewards: bool
    track: tuple[int, ...]
    free: tuple[int, ...]
    cursor: int
    skipping: bool
    spots: tuple[Spot, ...]
    guards: tuple[Guard, ...]
    open_guards: tuple[Guard, ...]  # those that are not settled at load
    at: dict[int, Spot]  # its spots by cell
    by_order: tuple[Spot | None, ...]  # and along its free cells
    has_regions: bool  # on its track
    follows: bytes = b""  # by the number before and the number: whether it passes those on `previous`


@dataclass(slots=True, eq=False)
class Block:
    """Some spots of an area in the order of their moves. Its slot has a bit for each that is open."""

    slot: int
    first: int  # its place in a target's lists of moves
    spots: tuple[Spot, ...]  # by the remainder of their bit
    ways: tuple[Way, ...]
    guarded: int  # the spots with guards that cannot be looked up in `admits`
    admits: tuple[int, ...] = ()  # by key: the spots that pass the guards on the number, the use and the cell


@dataclass(slots=True, eq=False)
class Term:
    """A score term. Each of its `parts` scores `listed`, `by_count`, `by_number` or `points`."""

    name: str
    parts: tuple[tuple[int, ...], ...]
    needs_mark: bool
    condition: Expression | None
    points: Expression  # or what `by_count` counts
    listed: tuple[int, ...]
    by_count: tuple[int, ...]
    by_number: dict[int, int] | None


@dataclass(slots=True, eq=False)
class Area:
    """An area. For the `span` numbers from `lowest` on, `rows[use] + number - lowest` is an entry's key."""

    name: str
    index: int
    first_cell: int
    blocks: tuple[Block, ...]
    number: Expression | None
    ways: tuple[Way, ...]
    hoisted: tuple[Expression, ...]  # costly parts of its rules that are the same for all cells and numbers
    rewards_if: Expression | None
    effects: tuple[Effect, ...]
    terms: tuple[Term, ...]
    score_slot: int  # holds the score, where only the area's own cells decide it
    closes: Expression | None
    closed_slot: int
    lowest: int = 0
    span: int = 0
    rows: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()  # what `number` gives, by the die's number and its partner's face


@dataclass(slots=True, eq=False)
class Target:
    """An area that a source can enter. A bonus takes one of `numbers`, or of `faces` once its partner is rolled."""

    area: Area
    partner: int = -1
    numbers: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    is_plain: bool = False  # whether a die enters its own number there, with nothing to work out first
    is_chosen: bool = False  # whether a move that writes names its number
    moves: tuple[list[object], ...] = ()  # by the manner in which it is entered, and then by spot
    rare_moves: dict[int, list[object]] | None = None  # the same for manners beyond those


@dataclass(slots=True, eq=False)
class Dice:
    """The dice that lie in some places, and some named ones unless they are aside or out."""

    places: int
    named: int


@dataclass(slots=True, eq=False)
class Source:
    """A die, a sum or a bonus. Dice come first, so a die's index is its source's."""

    name: str
    index: int
    skip: Move  # declines it, where it is pending and optional
    targets: tuple[Target, ...]  # of a die: where it can go as a pending entry
    groups: tuple[tuple[Target, ...], ...] = ()  # of a die: where it goes, in the order of the moves
    faces: tuple[int, ...] = ()
    shown: bytes = b""  # for each random byte the face that it stands for, or 0
    highest: int = 0
    wild: int = 0
    kin: int = -1  # the first die that no rule tells from this one
    leaves: Expression | None = None
    dice: Dice | None = None  # of a sum
    plus_one_of: int = 0
    number: Expression | None = None
    is_read_whole: bool = False  # whether its areas read its dice, and those differ with its number
    is_first: bool = False
    is_optional: bool = False
    takes_number: bool = False  # from the entry or the die that gave it


@dataclass(slots=True, eq=False)
class Use:
    """How something comes to be entered. `facts` are the values of the words that tell."""

    index: int
    is_bonus: bool
    facts: tuple[int, ...]


@dataclass(slots=True, eq=False)
class Reading:
    """A number that a die counts as, or 0 for its face, with the action that this takes and how many."""

    number: int
    changer: int
    changes: int


@dataclass(slots=True, eq=False)
class Action:
    """What a player may do by spending a space of `row`."""

    name: str
    index: int
    row: Gift
    does: int
    dice: Dice
    choose: int
    condition: Expression | None
    into: int
    to: tuple[Expression, ...]
    stacks: bool
    needs_roll: bool  # to come
    readings: tuple[Reading, ...]  # by the number that one use of it gives
    manner: int  # what using it on an entry adds to the key of the entry's moves
    costs: tuple[int, ...]  # gifts
    gifts: tuple[int, ...]
    options: dict[int, object]  # its moves, each made when it is first legal


@dataclass(slots=True, eq=False)
class End:
    name: str
    condition: Expression


@dataclass(slots=True, eq=False)
class Step:
    """One instruction. Each `op` reads only some of the fields."""

    op: int
    name: str
    options: dict[int, object]  # its choices, each made when it is first legal
    phase: str = ""
    index: int = 0
    condition: Expression | None = None
    who: int = 0
    has_active: bool = False  # whether the active player has that role here
    serves: bool = False  # whether the other players' part begins here
    label: bytes = b""  # tells its rolls from those of other steps
    passes: int = 0  # of the repeat that it lies in
    jump: int = 0
    ends: tuple[End, ...] = ()
    resets: tuple[int, ...] = ()  # slots
    refills: tuple[Gift, ...] = ()
    # Dice
    dice: Dice | None = None
    only: Expression | None = None
    to: int = -5  # STAY
    deals: int = -1  # how many go to the platter
    as_fallen: bool = False
    # Asking
    has_pick: bool = False
    window: str | None = None  # what views call the task that follows the pick
    sums: tuple[Source, ...] = ()
    otherwise: Dice | None = None
    solo_otherwise: Dice | None = None
    sweep: Expression | None = None
    swept_faces: tuple[int, ...] = ()  # by the face taken, with a bit for each, where `sweep` reads only faces
    picks: int = 1
    must: bool = False
    solo: bool = False
    in_order: bool = False
    exclusive: bool = False
    chooses_dice: bool = False
    actions: tuple[Action, ...] = ()
    extra_dice: tuple[Action, ...] = ()
    changers: tuple[Action, ...] = ()
    entry_counts: tuple[int, ...] = ()  # slots
    pass_counts: tuple[int, ...] = ()
    # Giving
    gifts: tuple[int, ...] = ()  # also those to choose or draw from
    by_round: tuple[tuple[int, ...], ...] = ()
    times: Expression | None = None


@dataclass(slots=True, eq=False)
class Extra:
    """Points outside the areas. With a `slot`, they are scored once for each that it counts."""

    name: str
    slot: int
    condition: Expression | None
    points: Expression


@dataclass(slots=True, eq=False)
class Seen:
    """What other players read on a sheet. Its slot holds the value from the start of the step."""

    slot: int
    value: Expression


@dataclass(slots=True, eq=False)
class Program:
    name: str
    rounds: tuple[int, ...]  # by the number of players
    has_fixed_rounds: bool
    has_one_turn: bool  # in a round
    steps: tuple[Step, ...]
    dice: int
    die_fields: int
    sources: tuple[Source, ...]
    uses: tuple[Use, ...]
    gifts: tuple[Gift, ...]
    actions: tuple[Action, ...]
    areas: tuple[Area, ...]
    extras: tuple[Extra, ...]
    tie_breaks: tuple[Expression, ...]
    ratings: tuple[tuple[int, str], ...]
    ends: tuple[End, ...]  # tested after each step
    seen: tuple[Seen, ...]
    counts: tuple[tuple[str, int], ...]  # of entries and passes: the word that reads each, and its slot
    watches_sheets: bool  # whether any rule is tested after each step
    watches_table: bool  # whether one of those can change though no sheet does
    labels: tuple[str, ...]  # by cell
    neighbors: tuple[tuple[int, ...], ...]
    blank: tuple[int, ...]  # the marks of a new sheet
    stack: int  # the most items that the machine's stack has to hold
    seat_marks: int
    seat_slots: int
    own_slots: int  # the first of them, from which the others follow
    definition: Definition  # only to locate faults and to word refusals
    openings: dict[int, object]  # the first state, by the number of players
