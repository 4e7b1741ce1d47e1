# cython: language_level=3
"""Lists the entries of special sources, which the tables of `entries.py` cannot answer for.

A source is special if it can hold a named face that is wild, if the player takes its dice, if it has rules of its own
on where it goes, or if it can mark several connected cells. `open_entries.py` makes such entries.
"""

from typing import Any

from ...language.limits import MOVES, WRITTEN
from ..bits import count_bits, lowest_member, with_bit, without_bits, without_lowest_bit
from ..moves import Move, action_move
from ..primitives import roomy_list
from .accessors import face_of, mark_at, seat_slot
from .actions import find_twins, names_of_dice, takes_first_twins
from .codes import NONE, PICK, ROLL_BASE, TAKE
from .dice import dice_in_hand, dice_of
from .entries import failing_guard, is_open, known_entries, new_entry, stop_oversized_decision
from .expressions import evaluate
from .readings import Offer, new_offer, put_wild_faces_back, readings_of, select_reading
from .records import Area, Block, Reading, Source, Spot, Target, Way, WayIn
from .sieves import sift
from .state import Entry, LegalMove, Machine, count_work

_MOST_DICE_IN_A_KEY = 10  # the faces of more would not fit 64 bits, beside a number
_USUAL_SETS_OF_DICE = 12
_MOST_KNOWN_KEYS = 5000  # for one way of one source


def list_offer(machine: Machine, found: list[LegalMove], offer: Offer, target: Target) -> None:
    """Add the entries of an offer in one area. Of an entry of several cells, those are the cells that can start it."""
    readings = readings_of(machine, offer, target)
    listed = memory_for(readings)
    for reading in readings:
        select_reading(machine, offer, target, reading)
        for way_in in target.ways_in:
            size = size_of(machine, way_in.way)
            suiting = spots_for_dice(machine, way_in)
            for block in target.area.blocks:
                starts = _starts_in(machine, way_in, suiting, block, size, False)
                while starts > 0:
                    spot = block.spots[lowest_member(starts)]
                    starts = without_lowest_bit(starts)
                    add_once(found, listed, entry_at(machine, offer, target, reading, way_in.way, spot))
        put_wild_faces_back(machine, reading.wild)
        if machine.work_left < 0 or len(found) > MOVES:
            stop_oversized_decision(machine)


def _has_entry(machine: Machine, offer: Offer, target: Target) -> bool:
    """Whether `list_offer` would add anything."""
    for reading in readings_of(machine, offer, target):
        select_reading(machine, offer, target, reading)
        fits = _fits_anywhere(machine, target)
        put_wild_faces_back(machine, reading.wild)
        count_work(machine, 1)
        if fits:
            return True
    return False


def _fits_anywhere(machine: Machine, target: Target) -> bool:
    for way_in in target.ways_in:
        size = size_of(machine, way_in.way)
        suiting = spots_for_dice(machine, way_in)
        for block in target.area.blocks:
            if _starts_in(machine, way_in, suiting, block, size, True):
                return True
    return False


def entry_at(machine: Machine, offer: Offer, target: Target, reading: Reading, way: Way, spot: Spot) -> Entry:
    """The entry of the selected reading at a spot."""
    known: Any = known_entries(machine, target, offer.extra, reading.die_number)[spot.index]
    if known is None:
        return new_entry(machine, target, way, spot, offer.extra, reading.die_number)
    entry: Entry = known
    return entry


def memory_for(readings: list[Reading]) -> set[Move] | None:
    """Where `add_once` notes the moves. Several readings can make the same move, but a single one cannot."""
    return set() if len(readings) > 1 else None


def add_once(found: list[LegalMove], listed: set[Move] | None, entry: Entry) -> None:
    if listed is None:
        found.append(entry)
    elif entry.move not in listed:
        listed.add(entry.move)
        found.append(entry)


# Testing the selected reading at a spot


def size_of(machine: Machine, way: Way) -> int:
    """How many spots the entry has to mark."""
    return 1 if way.size is None else evaluate(machine, way.size)


def is_within_reach(machine: Machine, way_in: WayIn, spot: Spot) -> bool:
    """Whether a spot holds what the way goes over, and the source may go that far along its track."""
    way = way_in.way
    if mark_at(machine, spot.cell) != way.over:
        return False
    if way.cursor == NONE:
        return True
    if way_in.is_next_only:
        return spot.order == seat_slot(machine, way.cursor)
    return not way_in.follows_order or is_open(machine, way, spot)


def _starts_in(
    machine: Machine, way_in: WayIn, suiting: tuple[int, ...], block: Block, size: int, is_one_enough: bool
) -> int:
    """The spots of a block at which an entry can start. Here and below, `suiting` are the `spots_for_dice`."""
    if size < 1:
        return 0
    spots = suiting[block.index]
    if way_in.sieves:  # then the way has no track, and the spots within reach are the open ones
        spots &= seat_slot(machine, block.slot)
        if spots != 0:
            spots = sift(machine, way_in.sieves[block.index], block, spots)
    starts = 0
    while spots > 0:
        spot = block.spots[lowest_member(spots)]
        spots = without_lowest_bit(spots)
        if not _can_be_first(machine, way_in, spot):
            continue
        if size > 1:
            machine.patch_size = 0
            add_to_patch(machine, spot.cell)
            if not can_grow_to(machine, way_in, suiting, size):
                spots = without_bits(spots, _patch_in(machine, way_in.way, block))  # none of them would get further
                continue
        starts |= spot.bit
        if is_one_enough:
            break
    return starts


def _can_be_first(machine: Machine, way_in: WayIn, spot: Spot) -> bool:
    """The spot suits the dice, and has passed the way's sieve if it has one."""
    if way_in.sieves:
        return True
    if not is_within_reach(machine, way_in, spot):
        return False
    return failing_guard(machine, way_in.way, spot, way_in.other_guards) is None


def can_join(machine: Machine, way_in: WayIn, suiting: tuple[int, ...], spot: Spot) -> bool:
    """Whether a spot can be a further one of an entry of several cells."""
    if not is_in_set(suiting, spot) or not is_within_reach(machine, way_in, spot):
        return False
    if not way_in.later_guards:
        return True
    machine.starts_entry = False
    passes = failing_guard(machine, way_in.way, spot, way_in.later_guards) is None
    machine.starts_entry = True
    return passes


# The machine's patch: some cells of an entry, and those that are found to be able to join them


def add_to_patch(machine: Machine, cell: int) -> None:
    machine.patch[machine.patch_size] = cell
    machine.patch_size += 1


def can_grow_to(machine: Machine, way_in: WayIn, suiting: tuple[int, ...], size: int) -> bool:
    """Whether enough cells can join the patch, directly or through each other. Those that are found are added."""
    index = 0
    while index < machine.patch_size < size:
        add_neighbors(machine, way_in, suiting, machine.patch[index])
        index += 1
    return machine.patch_size >= size


def add_neighbors(machine: Machine, way_in: WayIn, suiting: tuple[int, ...], cell: int) -> None:
    """Add to the patch the cells beside one that can join it."""
    count_work(machine, machine.patch_size)
    first_cell = machine.program.areas[way_in.way.area].first_cell
    for neighbor in machine.program.neighbors[cell]:
        spot = way_in.way.by_cell[neighbor - first_cell]
        if spot is None or not is_in_set(suiting, spot) or _is_in_patch(machine, neighbor):
            continue
        if can_join(machine, way_in, suiting, spot):
            add_to_patch(machine, neighbor)


def _is_in_patch(machine: Machine, cell: int) -> bool:
    for index in range(machine.patch_size):
        if machine.patch[index] == cell:
            return True
    return False


def _patch_in(machine: Machine, way: Way, block: Block) -> int:
    """The spots of the patch that lie in a block, as a set."""
    bits = 0
    for index in range(machine.patch_size):
        spot = spot_at(machine, way, machine.patch[index])
        if spot.block == block.index:
            bits |= spot.bit
    return bits


def spot_at(machine: Machine, way: Way, cell: int) -> Spot:
    """Like `way.at[cell]`, but quicker."""
    spot = way.by_cell[cell - machine.program.areas[way.area].first_cell]
    if spot is None:
        raise KeyError(cell)
    return spot


# Sets of spots


def is_in_set(bits: tuple[int, ...], spot: Spot) -> bool:
    return bits[spot.block] & spot.bit != 0


def bits_by_block(area: Area, spots: list[Spot]) -> tuple[int, ...]:
    """Some spots as a set, with a number for each of the area's blocks."""
    bits: list[int] = [0] * len(area.blocks)
    for spot in spots:
        bits[spot.block] = bits[spot.block] | spot.bit
    return tuple(bits)


def spots_for_dice(machine: Machine, way_in: WayIn) -> tuple[int, ...]:
    """The spots that pass the guards on the dice. That is the same in every game, so it is remembered."""
    if not way_in.dice_guards:
        return way_in.bits
    key = _key_of_reading(machine)
    known_spots = way_in.known_spots
    if known_spots is None or key == NONE:
        return _test_dice_guards(machine, way_in)
    known = known_spots.get(key)
    if known is not None:
        return known
    passing = _test_dice_guards(machine, way_in)
    if len(known_spots) < _MOST_KNOWN_KEYS:
        known_spots[key] = passing
    return passing


def _test_dice_guards(machine: Machine, way_in: WayIn) -> tuple[int, ...]:
    spots: list[Spot] = []
    for spot in way_in.spots:
        if failing_guard(machine, way_in.way, spot, way_in.dice_guards) is None:
            spots.append(spot)
    return bits_by_block(machine.program.areas[way_in.way.area], spots)


def _key_of_reading(machine: Machine) -> int:
    """A number whose digits are the faces in hand and the number that is entered, or NONE if they do not fit one."""
    hand = dice_in_hand(machine)
    if count_bits(hand) > _MOST_DICE_IN_A_KEY or abs(machine.number) > WRITTEN:
        return NONE
    key = 0
    while hand > 0:
        key = key * ROLL_BASE + face_of(machine, lowest_member(hand))
        hand = without_lowest_bit(hand)
    return key * (2 * WRITTEN + 1) + machine.number + WRITTEN


# Taking the dice of a sum


def list_takings(machine: Machine, found: list[LegalMove], source: Source, gone: int) -> None:
    """Add a move for each set of dice that the seat can take for a sum, and that then has an entry."""
    sets_of_dice = dice_to_take(machine, source, gone)
    offered = 0
    for dice in sets_of_dice:
        offered |= dice
    later_twins = find_twins(machine, offered)
    offer = new_offer(source, PICK, NONE, 0, 0)
    for dice in sets_of_dice:
        offer.taken = dice
        if takes_first_twins(machine, dice, later_twins) and _can_enter_any_area(machine, offer):
            found.append(move_for_taking(machine, source, dice))


def dice_to_take(machine: Machine, source: Source, gone: int) -> list[int]:
    """Each set that holds one die of each of a sum's lists. The dice differ, show a face, and are not `gone`."""
    sets_so_far: list[int] = [0]
    offered_so_far = 0
    for listed in source.one_of_each:
        offered = without_bits(dice_of(machine, listed), gone)
        shares_dice = offered & offered_so_far != 0  # only then can a set come about twice
        offered_so_far |= offered
        larger_sets: list[int] = roomy_list(_USUAL_SETS_OF_DICE)
        for dice in sets_so_far:
            count_work(machine, len(larger_sets))
            free = without_bits(offered, dice)
            while free > 0:
                die = lowest_member(free)
                free = without_lowest_bit(free)
                is_new = not shares_dice or with_bit(dice, die) not in larger_sets
                if is_new and face_of(machine, die) != 0:
                    larger_sets.append(with_bit(dice, die))
        sets_so_far = larger_sets
    return sets_so_far


def _can_enter_any_area(machine: Machine, offer: Offer) -> bool:
    for target in offer.source.targets:
        if _has_entry(machine, offer, target):
            return True
    return False


def move_for_taking(machine: Machine, source: Source, dice: int) -> LegalMove:
    """The move that takes some dice for a sum."""
    if source.known_moves is None:
        source.known_moves = {}
    known = source.known_moves.get(dice)
    if isinstance(known, LegalMove):
        return known
    move = action_move(source.name, names_of_dice(machine, dice), None)
    legal_move = LegalMove(TAKE, move, source.index, 0, NONE, dice, NONE)
    source.known_moves[dice] = legal_move
    return legal_move
