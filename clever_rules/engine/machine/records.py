# cython: language_level=3
"""A ruleset as the machine runs it: plain records of integers and names.

Cells are numbered across the whole sheet from 1. Cell 0 stands for no cell, and is always empty. Dice, sources, gifts,
actions and areas are named by their index in the `Program`. A `slot` counts from the start of a seat's slots. NONE
stands for no index or no slot.
"""

from dataclasses import dataclass

from ...language.definition import Definition
from ...language.expressions import Node
from ...language.faults import Path
from ...language.topics import Topic
from ..moves import Move
from .codes import ACTIVE_PLAYER, NONE, STAY


@dataclass(slots=True, eq=False)
class Expression:
    """One instruction with its operands. `codes.py` says which of them each instruction reads, and what for."""

    op: int
    parts: tuple["Expression", ...] = ()
    a: int = 0
    b: int = 0
    table: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()
    members: frozenset[int] | None = None
    path: Path = ()  # where it stands in the ruleset, to locate a fault in play
    offset: int = 0  # and where in that text


@dataclass(slots=True, eq=False)
class Guard:
    """A named requirement on an entry."""

    name: str
    test: Expression
    needs_previous: bool  # whether it reads `previous`, and so holds wherever there is no number before
    size: int  # the work of testing it
    reads: frozenset[Topic]
    trees: tuple[Node, ...]  # its `if`, where it has one, and what it requires
    path: Path


@dataclass(slots=True, eq=False)
class Gift:
    """Something that can be won."""

    name: str
    kind: int  # ROW, COUNTED or PENDING
    slot: int = NONE  # holds the count, or how many spaces of a row were won
    source: int = NONE  # of a pending entry

    # Of a row
    spaces: tuple[int, ...] = ()  # the number printed on each, or 0
    first_space: int = 0  # the spaces are numbered like cells, after those
    last_space: tuple[int, ...] = ()  # the gifts for winning the last one
    unspent_slot: int = NONE  # holds how many are won and not spent; it follows `slot`


@dataclass(slots=True, eq=False)
class Reward:
    """Gifts that are won when `needed` of some cells hold at least the mark `least`."""

    key: str
    cells: tuple[int, ...]
    least: int
    needed: int
    gifts: tuple[int, ...]
    otherwise: tuple[int, ...]  # the gifts where the condition fails
    condition: Expression | None


@dataclass(slots=True, eq=False)
class Effect:
    """What follows each entry in an area: a gift is won, or else other dice may be entered in `area`."""

    condition: Expression | None
    for_each_die: Expression | None  # the effect then happens once for each other die that meets this
    gift: int
    area: int
    reads_cell: bool = False  # if so, it follows each cell of an entry of several, and else the entry as a whole


@dataclass(slots=True, eq=False)
class Spot:
    """A cell or a region, as one way marks it."""

    cell: int  # the first of `cells`, which names it
    cells: tuple[int, ...]
    label: str
    option: str | None  # the way's name, where a move has to give it
    place: int  # its index in `Way.track`
    order: int  # its index in `Way.free`
    rewards: tuple[Reward, ...]  # that it counts towards
    overlaps: tuple[int, ...]  # how many of each reward's cells it marks
    index: int = 0  # in a target's lists of moves
    block: int = 0  # an index in `Area.blocks`
    slot: int = NONE  # of that block
    bit: int = 0  # in that slot


@dataclass(slots=True, eq=False)
class Way:
    """One way to mark an area, either anywhere or along a track."""

    name: str
    area: int
    over: int  # the mark that a cell has to hold before
    done: int  # the least mark that counts as progress on the track
    mark: int  # that it makes, unless it writes a number
    write: Expression | None
    wins_rewards: bool

    track: tuple[int, ...]
    free: tuple[int, ...]  # the cells of the track that are still to do on a new sheet
    cursor: int  # the slot that holds how far along `free` a player has come, or NONE without a track
    skipping: bool  # whether cells of the track may be left out

    spots: tuple[Spot, ...]
    guards: tuple[Guard, ...]
    guards_in_play: tuple[Guard, ...]  # those that are in neither `Block.allowed` nor `allowed_after`
    at: dict[int, Spot]  # the spots by cell
    by_cell: tuple[Spot | None, ...]  # the same for each cell of the area, from `Area.first_cell` on
    by_order: tuple[Spot | None, ...]  # the spot of each cell of `free`, and None beyond the last
    has_regions: bool  # whether a spot on its track has several cells
    gifts: tuple[int, ...] = ()  # that each entry in this way wins
    size: Expression | None = None  # how many connected cells an entry marks, if that is not just one spot
    allowed_after: bytes = b""  # by the number before and the number: whether the guards on those two alone pass


@dataclass(slots=True, eq=False)
class Sieve:
    """A guard, or a part of one, that is tested at many spots of a block at once. `codes.py` says how."""

    op: int
    test: Expression
    parts: tuple["Sieve", ...] = ()
    spots: int = 0
    size: int = 0  # the work of evaluating `test`
    lowest: int = 0
    by_value: tuple[int, ...] = ()
    borders: tuple[tuple[int, ...], ...] = ()  # for each spot, the cells outside it that share an edge with it


@dataclass(slots=True, eq=False)
class Block:
    """Up to BLOCK spots of an area, in the order of their moves. Sets of them have a bit for each."""

    index: int
    slot: int  # holds the spots that are open
    spots: tuple[Spot, ...]
    ways: tuple[Way, ...]  # the way of each of those
    to_test: int  # the spots that have more guards than `allowed` and `sieve` cover
    allowed: tuple[int, ...] = ()  # by table index: the spots that pass the guards on number, origin and cell alone
    sieve: Sieve | None = None  # for the other guards of ways without a track
    sieve_reads_number: bool = False


@dataclass(slots=True, eq=False)
class Term:
    """A score term. Each part scores by the first that is given of `by_count`, `by_number`, `listed` and `points`."""

    name: str
    parts: tuple[tuple[int, ...], ...]  # the cells of each
    needs_mark: bool  # whether an empty cell scores nothing
    condition: Expression | None
    points: Expression  # with `by_count`, its value is looked up there
    listed: tuple[int, ...]  # by part
    by_count: tuple[int, ...]
    by_number: dict[int, int] | None  # by the number in the part's first cell


@dataclass(slots=True, eq=False)
class Area:
    """An area of the sheet, with its rules."""

    name: str
    index: int
    first_cell: int
    blocks: tuple[Block, ...]
    number: Expression | None  # the formula for what a die enters, where that is not its own number
    ways: tuple[Way, ...]
    common_parts: tuple[Expression, ...]  # costly parts of its guards that are the same for all cells and numbers
    rewards_if: Expression | None
    effects: tuple[Effect, ...]
    terms: tuple[Term, ...]
    score_slot: int  # caches the score, where only the area's own cells decide it
    closes: Expression | None
    closed_slot: int
    latest_slot: int = NONE  # holds the cell that was marked most recently, where a rule reads that

    # Guards are precomputed for the `span` numbers from `lowest` on. An entry's index in those tables is
    # `table_starts[origin.index] + number - lowest`.
    lowest: int = 0
    span: int = 0
    table_starts: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()  # what `number` gives, by `counts_as * ROLL_BASE + partner`, or UNKNOWN


@dataclass(slots=True, eq=False)
class WayIn:
    """A way as one special source can use it."""

    way: Way
    spots: tuple[Spot, ...]  # that the source may mark
    at: dict[int, Spot]  # the same by cell
    bits: tuple[int, ...]  # and by block
    follows_order: bool  # whether it is bound to the order of the track
    is_next_only: bool
    guards: tuple[Guard, ...]  # that bind the source
    dice_guards: tuple[Guard, ...]  # those of them that read only the cell, the number and the faces in hand
    other_guards: tuple[Guard, ...]
    later_guards: tuple[Guard, ...]  # those of the others that bind a cell which does not start its entry
    sieves: tuple[Sieve, ...] = ()  # by block, for `other_guards`, if they can be sifted
    known_spots: dict[int, tuple[int, ...]] | None = None  # by faces and number: the `bits` that pass `dice_guards`


@dataclass(slots=True, eq=False)
class Target:
    """An area that a source can enter."""

    area: Area
    partner: int = NONE  # the die whose face the area's formula reads
    numbers: tuple[int, ...] = ()  # from which a bonus chooses
    faces: tuple[int, ...] = ()  # from which it chooses instead, once its partner is rolled
    is_plain: bool = False  # whether a die enters its own number there, with nothing to work out first
    is_chosen: bool = False  # whether a move that writes names its number
    moves: tuple[list[object], ...] = ()  # the entries made so far, by key and by spot; see `entries.known_entries`
    rare_moves: dict[int, list[object]] | None = None  # the same for keys beyond those
    ways_in: tuple[WayIn, ...] = ()  # only of a special source


@dataclass(slots=True, eq=False)
class Dice:
    """The dice that lie in some places, and some named ones unless they are aside or out. Both are sets of bits."""

    places: int
    named: int


@dataclass(slots=True, eq=False)
class Source:
    """A die, a sum or a bonus. Dice come first, so a die's index is its source's."""

    name: str
    index: int
    skip: Move  # declines it, where it is pending and optional
    targets: tuple[Target, ...]  # where it can go; of a die, only as a pending entry
    is_special: bool = False  # whether its entries take the slower path of `special_entries.py`

    # Of a die
    groups: tuple[tuple[Target, ...], ...] = ()  # where it goes when it is picked, in the order of the moves
    when_picked: tuple[Target, ...] = ()  # the same in one row
    faces: tuple[int, ...] = ()  # their codes
    face_by_byte: bytes = b""  # for each random byte the face that it stands for, or 0
    highest: int = 0
    wild: int = 0  # the face that counts as any number
    wild_name: int = NONE  # the code of its named face that is wild
    stands_for: tuple[int, ...] = ()  # the faces that this can be
    wild_costs: tuple[int, ...] = ()  # the gifts that entering it takes
    first_alike: int = NONE  # the first die that no rule tells from this one
    leaves: Expression | None = None  # when it leaves the game

    # Of a sum
    dice: Dice | None = None
    plus_one_of: int = 0  # the dice of which it adds one, as bits
    one_of_each: tuple[Dice, ...] = ()  # from which the player takes its dice
    known_moves: dict[int, object] | None = None  # the moves that take them, each made when it is first legal
    number: Expression | None = None
    known_readings: dict[int, list["Reading"]] | None = None  # by the faces of its dice, if `number` reads nothing else
    are_its_dice_read: bool = False  # by a rule of its areas, so that it matters which die it adds

    # Of a pending entry
    is_first: bool = False  # whether it is made before the others
    is_optional: bool = False
    takes_number: bool = False  # from the entry or the die that gave it


@dataclass(slots=True, eq=False)
class Origin:
    """How something comes to be entered: from which place, in which role, and by which kind of move."""

    index: int
    is_bonus: bool
    facts: tuple[int, ...]  # the values of the words that ask about this, such as `entry.is_extra`


@dataclass(slots=True, eq=False)
class DieNumber:
    """A number that a die can count as, and what that costs."""

    number: int  # 0 for its own face
    changer: int  # the action that it takes, or NONE
    changes: int  # how many of that action


@dataclass(slots=True, eq=False)
class Reading:
    """One way to read a special source. `readings.py` makes them."""

    dice: int  # the die, or the dice of the sum, as bits
    wild: int  # those of them that show a named face that is wild
    stand_ins: tuple[int, ...]  # the faces that those stand for, from the lowest die on
    counts_as: int
    die_number: DieNumber  # of a die: the number that its move names, and what that costs


@dataclass(slots=True, eq=False)
class Limit:
    """The most that a slot of the seat may count."""

    slot: int
    most: int
    period: str  # "turn" or "round"


@dataclass(slots=True, eq=False)
class Action:
    """What a player may do by spending a space of `row`."""

    name: str
    index: int
    row: Gift
    does: int  # REROLL, SHIFT, ...; NOTHING also for those that are spent as part of an entry
    dice: Dice  # that it can take
    choose: int  # how many of them: a count, ANY or ALL
    condition: Expression | None
    into: int  # the place to which it moves dice
    to: tuple[Expression, ...]  # what it can make of a number; without any, every number
    stacks: bool  # whether several can be spent on one die
    needs_roll: bool  # whether a roll has to be still to come
    die_numbers: tuple[DieNumber, ...]  # by number: a die that counts as it for one of this action
    key_offset: int  # what spending it on an entry adds to the key of `Target.moves`
    costs: tuple[int, ...]  # the gifts that it takes beside its space
    gifts: tuple[int, ...]  # that spending it gives
    known_moves: dict[int, object]  # each is made when it is first legal
    is_only_bought: bool = False  # if so, its one space is never used up
    use_counts: tuple[int, ...] = ()  # the slots that count its uses
    limits: tuple[Limit, ...] = ()  # on those


@dataclass(slots=True, eq=False)
class End:
    """The game ends when the condition holds for any player."""

    name: str
    condition: Expression


@dataclass(slots=True, eq=False)
class Step:
    """One instruction of the course of a game. Each `op` reads only some of the fields."""

    op: int
    name: str
    known_moves: dict[int, object]  # its choices, each made when it is first legal
    phase: str = ""  # what views call it
    index: int = 0
    condition: Expression | None = None  # it is left out unless this holds; AGAIN leaves its repeat once it holds
    who: int = ACTIVE_PLAYER
    has_active: bool = False  # whether the active player has that role here
    serves: bool = False  # whether the other players' part begins here
    label: bytes = b""  # tells its rolls from those of other steps
    passes: int = 0  # the most of the repeat that it lies in
    is_in_solo_turn: bool = False  # whether it is `Program.solo_turn` or follows that in the turn

    # REPEAT, AGAIN, NEXT_TURN and NEXT_ROUND
    jump: int = 0  # the index of a step
    ends: tuple[End, ...] = ()
    count: Expression | None = None  # REPEAT: its passes; ASK: its picks; where those are not fixed

    # ROUND and TURN
    resets: tuple[int, ...] = ()  # slots
    refills: tuple[Gift, ...] = ()
    renews_seen: bool = True  # whether it notes what `others_at_turn_start` reads

    # ROLL, MOVE and ASK
    dice: Dice | None = None
    only: Expression | None = None  # a condition on each of those
    to: int = STAY  # where they go
    deals: int = NONE  # how many of the lowest go to the platter, if the roll is dealt out; of ASK, a reroll
    as_fallen: bool = False  # whether the others fill the die fields in the order of the roll, and not by face

    # ASK
    has_pick: bool = False
    window: str | None = None  # what views call the task that follows the pick
    sums: tuple[Source, ...] = ()
    otherwise: Dice | None = None  # offered to a player who can enter none of `dice`
    solo_otherwise: Dice | None = None
    sweep: Expression | None = None  # which other dice of the pool a pick sends to the platter
    swept_faces: tuple[int, ...] = ()  # by the face taken, the faces that go, as bits; where `sweep` reads only faces
    picks: int = 1  # how many things each player takes at most, or how many lots DRAW draws
    must: bool = False  # whether a player who can enter something may not pass
    solo: bool = False  # whether a solo player takes part, whoever the step is for
    in_order: bool = False  # whether players are asked one after another
    exclusive: bool = False  # whether what one takes is gone for the others
    chooses_dice: bool = False  # whether the player chooses which dice to roll
    keeps: bool = False  # whether the other dice then keep their faces
    after_reroll: tuple["Step", ...] = ()  # the earlier steps that happen again
    actions: tuple[Action, ...] = ()  # that are moves by themselves
    extra_dice: tuple[Action, ...] = ()
    changers: tuple[Action, ...] = ()  # that change the number of a die as it is entered
    entry_counts: tuple[int, ...] = ()  # the slots that count its entries
    pass_counts: tuple[int, ...] = ()  # and its passes

    # GIVE and LOSE
    gifts: tuple[int, ...] = ()  # also those that ASK lets choose from, and DRAW draws from
    by_round: tuple[tuple[int, ...], ...] = ()  # in place of `gifts`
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
    is_by_turn: bool  # whether it holds the value from the start of the turn instead
    path: Path  # of the first rule that reads it
    offset: int  # and where in that text


@dataclass(slots=True, eq=False)
class Program:
    """A whole compiled ruleset."""

    name: str
    rounds: tuple[int, ...]  # by the number of players, less one
    has_fixed_rounds: bool
    has_one_turn: bool  # in a round
    steps: tuple[Step, ...]
    dice: int
    die_fields: int
    sources: tuple[Source, ...]
    origins: tuple[Origin, ...]  # by place, role and kind of entry; see `entries.origin_index`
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
    neighbors: tuple[tuple[int, ...], ...]  # by cell, if a rule reads them
    blank: tuple[int, ...]  # the marks of a new sheet
    stack_size: int  # the most items that the machine's stack has to hold
    seat_marks: int  # how many marks each seat has
    seat_slots: int  # and how many slots
    own_slots: int  # how many of those tell positions apart; the others can be worked out from the position
    definition: Definition  # only to locate faults and to word refusals
    openings: dict[int, object]  # the first state, by the number of players
    last_rounds: tuple[int | None, ...] = ()  # like `rounds`, but as players count them; see `compiler/last_rounds.py`
    highest_number: int = 0  # on a die. The codes of faces above it count as 0.
    shown_faces: tuple[object, ...] = ()  # by code: the number or the name
    notes_kept: bool = False  # whether a rule reads which dice are kept
    solo_turn: int = NONE  # the index of the step that starts a solo player's passive turn, if that is separate
    turn_start: int = 0  # the index of the step TURN
    backwards: Expression | None = None
    first_player: Expression | None = None
    order_slot: int = NONE  # holds a seat's place in the round, from 0, where those two can change it
    picks_slot: int = NONE  # holds how many picks a seat has, where that is an expression
    seen_marks: int = 0  # where a seat's marks hold a copy of its cells from the start of the step, or 0
