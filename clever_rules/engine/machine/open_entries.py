# cython: language_level=3
"""Makes the entry of a special source, which can take several moves: one for its dice, and one for each cell.

Each cell is judged on the sheet as it was before the entry, and only one that can lead to a whole entry is legal. So
the cells that are chosen so far are lifted off the sheet whenever the rules are asked. It also follows that some
reading can always finish the entry: where there is only one, the rules need not be asked about that again.
"""

from ..bits import count_bits
from .accessors import seat_slot, set_seat_slot
from .codes import BONUS, EARLIER_CELL, EMPTY, LAST_CELL, NONE, PICK, UNKNOWN
from .entries import failing_guard
from .gifts import remove_pending
from .marking import enter, enter_part, mark_of, note_change, put_mark
from .readings import Offer, new_offer, pay_for_wild, put_wild_faces_back, readings_of, select_reading
from .records import Reading, WayIn
from .special_entries import (
    add_neighbors,
    add_once,
    add_to_patch,
    can_grow_to,
    can_join,
    entry_at,
    is_in_set,
    list_offer,
    memory_for,
    size_of,
    spot_at,
    spots_for_dice,
)
from .state import Entry, LegalMove, Machine, OpenEntry, Pending


def open_entry_of(machine: Machine) -> OpenEntry | None:
    """The entry that the selected seat has begun."""
    for pending in machine.pending:
        if pending.seat == machine.seat and isinstance(pending, OpenEntry):
            begun: OpenEntry = pending
            return begun
    return None


def _drop_open_entry(machine: Machine) -> None:
    kept: list[Pending] = []
    for pending in machine.pending:
        if pending.seat != machine.seat or not isinstance(pending, OpenEntry):
            kept.append(pending)
    machine.pending = tuple(kept)


def offer_of(machine: Machine, begun: OpenEntry) -> Offer:
    source = machine.program.sources[begun.source]
    if not begun.entries:
        return new_offer(source, PICK, NONE, begun.taken, 0)
    first = begun.entries[0]
    return new_offer(source, first.kind, first.action, begun.taken, first.number)


def way_in_of(entry: Entry) -> WayIn:
    index = 0
    while entry.target.ways_in[index].way is not entry.way:
        index += 1
    return entry.target.ways_in[index]


def lift_cells(machine: Machine, begun: OpenEntry) -> None:
    """Empty the cells that are chosen so far. `put_cells_back` has to follow, unless the entry is made."""
    _fill_cells(machine, begun, EMPTY)


def put_cells_back(machine: Machine, begun: OpenEntry) -> None:
    _fill_cells(machine, begun, begun.entries[0].way.mark)


def _fill_cells(machine: Machine, begun: OpenEntry, mark: int) -> None:
    first = begun.entries[0]
    if first.way.size is None:
        return  # its one spot is only marked when it is made
    for entry in begun.entries:
        machine.marks[machine.first_mark + entry.spot.cell] = mark
    note_change(machine, first.target.area)


# The readings that suit the cells so far


def readings_so_far(machine: Machine, offer: Offer, begun: OpenEntry) -> list[Reading]:
    """The readings that make the entry's first move, and under which all of its cells meet the requirements."""
    first = begun.entries[0]
    readings = readings_of(machine, offer, first.target)
    if len(readings) == 1:
        return readings
    suiting: list[Reading] = []
    for reading in readings:
        if makes_move(offer, reading, first):
            select_reading(machine, offer, first.target, reading)
            if _allows_cells(machine, begun):
                suiting.append(reading)
            put_wild_faces_back(machine, reading.wild)
    return suiting


def makes_move(offer: Offer, reading: Reading, entry: Entry) -> bool:
    """Whether a reading has the number and the actions that an entry's move names."""
    if entry.dice and offer.kind != BONUS:
        die_number = reading.die_number
        return die_number.number == entry.number and die_number.changer == entry.changer
    return entry.move.number is None or reading.counts_as == entry.number


def _allows_cells(machine: Machine, begun: OpenEntry) -> bool:
    first = begun.entries[0]
    way_in = way_in_of(first)
    suiting = spots_for_dice(machine, way_in)
    if not is_in_set(suiting, first.spot):
        return False
    if failing_guard(machine, first.way, first.spot, way_in.other_guards) is not None:
        return False
    for index in range(1, len(begun.entries)):
        if not can_join(machine, way_in, suiting, begun.entries[index].spot):
            return False
    return True


def _begin_patch(machine: Machine, begun: OpenEntry) -> None:
    """Let the machine's patch be the cells so far."""
    machine.patch_size = 0
    for entry in begun.entries:
        add_to_patch(machine, entry.spot.cell)


def _can_reach_size(machine: Machine, begun: OpenEntry, size: int) -> bool:
    """Whether the entry can become exactly that large under the selected reading."""
    if size <= len(begun.entries):
        return size == len(begun.entries)
    way_in = way_in_of(begun.entries[0])
    suiting = spots_for_dice(machine, way_in)
    _begin_patch(machine, begun)
    return can_grow_to(machine, way_in, suiting, size)


def possible_sizes(machine: Machine, begun: OpenEntry) -> list[int]:
    """How many cells an entry that has its first can come to have, in rising order."""
    first = begun.entries[0]
    offer = offer_of(machine, begun)
    sizes: list[int] = []
    lift_cells(machine, begun)
    for reading in readings_so_far(machine, offer, begun):
        select_reading(machine, offer, first.target, reading)
        size = size_of(machine, first.way)
        if size not in sizes and _can_reach_size(machine, begun, size):
            sizes.append(size)
        put_wild_faces_back(machine, reading.wild)
    put_cells_back(machine, begun)
    sizes.sort()
    return sizes


# Listing


def list_open_entry(machine: Machine, found: list[LegalMove], begun: OpenEntry) -> bool:
    """Add the cells that can come next. Returns whether the entry may also end as it is."""
    offer = offer_of(machine, begun)
    if not begun.entries:
        for target in offer.source.targets:
            list_offer(machine, found, offer, target)
        return False

    first = begun.entries[0]
    may_end = False
    lift_cells(machine, begun)
    readings = readings_so_far(machine, offer, begun)
    listed = memory_for(readings)
    for reading in readings:
        select_reading(machine, offer, first.target, reading)
        size = size_of(machine, first.way)
        if size == len(begun.entries):
            may_end = True
        elif len(readings) == 1 or _can_reach_size(machine, begun, size):
            _add_next_cells_to_patch(machine, begun)
            for index in range(len(begun.entries), machine.patch_size):
                spot = spot_at(machine, first.way, machine.patch[index])
                add_once(found, listed, entry_at(machine, offer, first.target, reading, first.way, spot))
        put_wild_faces_back(machine, reading.wild)
    put_cells_back(machine, begun)
    return may_end


def _add_next_cells_to_patch(machine: Machine, begun: OpenEntry) -> None:
    """Let the patch be the cells so far, followed by those that can come next."""
    way_in = way_in_of(begun.entries[0])
    suiting = spots_for_dice(machine, way_in)
    _begin_patch(machine, begun)
    for entry in begun.entries:
        add_neighbors(machine, way_in, suiting, entry.spot.cell)


# Playing


def take_dice(machine: Machine, taking: LegalMove) -> None:
    machine.pending += (OpenEntry(machine.seat, taking.source, 0, NONE, taking.dice, ()),)


def add_cell(machine: Machine, entry: Entry) -> OpenEntry:
    """Begin an entry with a cell, or add one to it."""
    before = open_entry_of(machine)
    area = entry.target.area
    if before is None:
        begun = OpenEntry(machine.seat, entry.source, 0, area.index, 0, (entry,))
    else:
        begun = OpenEntry(machine.seat, entry.source, 0, area.index, before.taken, before.entries + (entry,))
        _drop_open_entry(machine)
    machine.pending += (begun,)
    if entry.way.size is not None:
        latest = 0 if area.latest_slot == NONE else seat_slot(machine, area.latest_slot)
        put_mark(machine, area, entry.spot.cells, entry.way.mark)
        if area.latest_slot != NONE:  # until the entry is whole, rules read that of the one before
            set_seat_slot(machine, area.latest_slot, latest)
        if machine.log is not None:
            machine.log.marked(machine.seat, entry, entry.way.mark)
    return begun


def can_grow(machine: Machine, begun: OpenEntry) -> bool:
    """Whether a further cell can follow."""
    first = begun.entries[0]
    if first.way.size is None:
        return False
    offer = offer_of(machine, begun)
    lift_cells(machine, begun)
    readings = readings_of(machine, offer, first.target)
    has_room = False
    for reading in readings:
        if not has_room and makes_move(offer, reading, first):
            select_reading(machine, offer, first.target, reading)
            size = size_of(machine, first.way)
            has_room = size > len(begun.entries)
            if has_room and len(readings) > 1:
                has_room = _allows_cells(machine, begun) and _can_reach_size(machine, begun, size)
            put_wild_faces_back(machine, reading.wild)
    put_cells_back(machine, begun)
    return has_room


def close_entry(machine: Machine, begun: OpenEntry) -> None:
    """Make an entry that is whole: pay for it, move its dice, and hand out what its cells win."""
    first = begun.entries[0]
    offer = offer_of(machine, begun)
    _drop_open_entry(machine)
    lift_cells(machine, begun)
    reading = _best_reading(machine, offer, begun)
    if offer.kind == BONUS:
        remove_pending(machine, first.source, first.number, first.target.area.index)
    select_reading(machine, offer, first.target, reading)
    for index in range(len(begun.entries)):
        entry = begun.entries[index]
        _select_spot(machine, entry)
        machine.starts_entry = index == 0
        if entry.way.size is None:
            enter(machine, entry)
        else:
            enter_part(machine, entry, LAST_CELL if index == len(begun.entries) - 1 else EARLIER_CELL)
    machine.starts_entry = True
    put_wild_faces_back(machine, reading.wild)
    pay_for_wild(machine, reading.wild)


def _select_spot(machine: Machine, entry: Entry) -> None:
    machine.way = entry.way
    machine.spot = entry.spot
    machine.cell = entry.spot.cell


def _best_reading(machine: Machine, offer: Offer, begun: OpenEntry) -> Reading:
    """Of the readings under which the entry is whole: the one that writes the highest number, for the lowest price."""
    first = begun.entries[0]
    readings = readings_so_far(machine, offer, begun)
    best = readings[0]
    if len(readings) == 1:
        return best
    best_mark = UNKNOWN
    for reading in readings:
        select_reading(machine, offer, first.target, reading)
        _select_spot(machine, first)
        if size_of(machine, first.way) == len(begun.entries):
            mark = mark_of(machine, first)
            if mark > best_mark or (mark == best_mark and count_bits(reading.wild) < count_bits(best.wild)):
                best = reading
                best_mark = mark
        put_wild_faces_back(machine, reading.wild)
    return best
