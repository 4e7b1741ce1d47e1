"""Why a special source cannot be entered, or its dice cannot be taken. It asks the machine's own tests."""

from collections.abc import Iterable
from typing import NamedTuple

from ...errors import ErrorCode, IllegalMove
from ...language.faults import count_of, either
from ...wording.dice import one_die_of
from ...wording.english import runs, spelled
from ...wording.narration.refusals import (
    Blank,
    DieShowing,
    InCell,
    Several,
    TheArea,
    TheCell,
    TheCells,
    TheThing,
    clause,
)
from ..bits import has_bit, with_bit
from ..machine.accessors import face_of, is_closed, seat_slot, taken_bits, used_bits
from ..machine.entries import failing_guard
from ..machine.open_entries import lift_cells, offer_of, possible_sizes, readings_so_far, way_in_of
from ..machine.readings import (
    Offer,
    can_pay_for_wild,
    price_of_wild,
    put_wild_faces_back,
    readings_of,
    select_reading,
    wild_dice,
)
from ..machine.records import Guard, Reading, Source, Spot, Target, WayIn
from ..machine.special_entries import dice_to_take, entry_at, is_within_reach, size_of
from ..machine.state import Machine, OpenEntry
from ..machine.sums import hands_of_sum
from ..moves import Move
from ..names import bits_of, dice_by_name, die_name, shown_face
from ..reasons import in_notation, refusal
from .actions import too_dear, where_die_lies, where_from
from .entries import area_closed, not_next, out_of_order, unmet_requirement, ways_into, wrong_option

_MOST_CELLS_NAMED = 3  # one by one, in a refusal


class _Failure(NamedTuple):
    """How far a reading gets."""

    passed: int  # how many guards it meets
    guard: Guard | None  # the one that stops it; None if there is no room for enough cells
    size: int  # how many cells it has to mark


# Taking dice


def refusal_of_taking(machine: Machine, source: Source, move: Move) -> IllegalMove:
    """The refusal of a move that takes dice for a sum which the step offers."""
    known = dice_by_name(machine.program)
    gone = used_bits(machine) | taken_bits(machine)
    dice = 0
    for name in move.dice:
        die = known[name]
        if not face_of(machine, die):
            return refusal("die_unavailable", "{lies}, and shows no face", lies=where_die_lies(machine, die))
        if has_bit(gone, die):
            return refusal("die_unavailable", "{die} is taken already", die=TheThing(name))
        dice = with_bit(dice, die)
    names_each_once = move.number is None and dice.bit_count() == len(move.dice)
    if not names_each_once or dice not in dice_to_take(machine, source, gone):
        return _how_to_take("bad_notation", machine, source)
    return _cannot_pay(machine, dice) or refusal(
        "nothing_fits",
        "nothing on your sheet fits {dice}",
        for_programs=f"{either(move.dice, 'and')} make no entry anywhere",
        dice=_showing(machine, dice),
    )


def _how_to_take(code: ErrorCode, machine: Machine, source: Source) -> IllegalMove:
    lists = ", and ".join(f"one of {in_notation(where_from(machine, dice))}" for dice in source.one_of_each)
    message = f"{source.name} takes its dice first: write '{source.name} DIE ...' with {lists}"
    definition = machine.program.definition
    dice = [one_die_of(definition, names) for names in definition.rules.sums[source.name].one_of_each or ()]
    return refusal(code, "first take {dice}", for_programs=message, dice=Several(dice, "and"))


def _cannot_pay(machine: Machine, dice: int) -> IllegalMove | None:
    wild = wild_dice(machine, dice)
    if can_pay_for_wild(machine, wild):
        return None
    return too_dear(machine, clause("entering {dice}", dice=_showing(machine, wild)), price_of_wild(machine, wild))


def _cannot_be_formed(machine: Machine, source: Source) -> IllegalMove:
    """Why a die or a sum has no reading: its wild faces cost too much, or its dice are not there."""
    is_die = source.index < machine.program.dice
    hands = [with_bit(0, source.index)] if is_die else hands_of_sum(machine, source)
    for dice in hands:
        if error := _cannot_pay(machine, dice):
            return error
    return refusal("die_unavailable", "{it} lacks its dice", it=TheThing(source.name))


def _showing(machine: Machine, dice: int) -> Several:
    program = machine.program
    faces = {die: shown_face(program, die, face_of(machine, die)) for die in bits_of(dice)}
    return Several([DieShowing(die_name(program, die), face) for die, face in faces.items()], "and")


# The first cell


def refusal_of_special_entry(machine: Machine, offer: Offer, target: Target, move: Move) -> IllegalMove:
    """Why a move cannot mark the first cell of an entry, in an area that the source can enter."""
    source = offer.source
    if source.one_of_each and not offer.taken:
        return _how_to_take("not_now", machine, source)
    if is_closed(machine, target.area):
        return area_closed(target.area)
    readings = readings_of(machine, offer, target)
    if not readings:
        return _cannot_be_formed(machine, source)

    spots = dict(ways_into(machine, target.area, str(move.cell)))
    ways_in = [way_in for way_in in target.ways_in if way_in.way in spots]
    way_in = next((each for each in ways_in if spots[each.way].option == move.option), ways_in[0])
    spot = spots[way_in.way]
    if error := _out_of_reach(machine, source, way_in, spot):
        return error

    by_move: dict[Move, list[Reading]] = {}
    for reading in readings:
        select_reading(machine, offer, target, reading)
        by_move.setdefault(entry_at(machine, offer, target, reading, way_in.way, spot).move, []).append(reading)
        put_wild_faces_back(machine, reading.wild)
    if move not in by_move:
        message = f"write {either(repr(str(each)) for each in by_move)}"
        if spot.option != move.option:
            return wrong_option(move, [spots[each.way].option for each in ways_in], message)
        return _wrong_number(move, by_move, message)
    return _refusal_at(machine, offer, target, by_move[move], way_in, spot)


def _wrong_number(move: Move, possible: Iterable[Move], message: str) -> IllegalMove:
    """The refusal of an entry whose number or actions are those of none of the `possible` ones."""
    numbers = sorted({each.number for each in possible if each.number is not None})
    if not numbers:
        sentence = "{it} has no number to choose here"
    elif move.number in numbers:
        sentence = "{it} cannot count as {number} that way"
    else:
        sentence = "{it} can count as {numbers} here; say which"
    it = TheThing(str(move.source))
    return refusal(
        "wrong_number", sentence, for_programs=message, it=it, number=move.number or 0, numbers=runs(numbers, "or")
    )


def _out_of_reach(machine: Machine, source: Source, way_in: WayIn, spot: Spot) -> IllegalMove | None:
    way = way_in.way
    area = machine.program.areas[way.area].name
    if spot.cell not in way_in.at:
        labels = [each.label for each in way_in.spots]
        message = f"in {area}, {source.name} can only mark {either(labels) if labels else 'no cell that way'}"
        sentence = "{it} can only go in {cells}" if labels else "{it} cannot mark a cell that way"
        cells = _any_of(area, labels)
        return refusal("cell_closed", sentence, for_programs=message, it=TheThing(source.name), cells=cells)
    if is_within_reach(machine, way_in, spot):
        return None
    cursor = seat_slot(machine, way.cursor)
    if spot.order > cursor:
        return not_next(machine.program, way, spot, way.free[cursor])
    return out_of_order(machine, way, spot)


def _any_of(area: str, labels: list[str]) -> Blank:
    if len(labels) > _MOST_CELLS_NAMED:
        return TheCells(area, labels)
    return Several([TheCell(area, label) for label in labels])


def _refusal_at(
    machine: Machine, offer: Offer, target: Target, readings: list[Reading], way_in: WayIn, spot: Spot
) -> IllegalMove:
    """Tells what stops the reading that gets furthest."""
    failures = []
    for reading in readings:
        select_reading(machine, offer, target, reading)
        guard = failing_guard(machine, way_in.way, spot, way_in.guards)
        passed = way_in.guards.index(guard) if guard else len(way_in.guards)
        failures.append(_Failure(passed, guard, size_of(machine, way_in.way)))
        put_wild_faces_back(machine, reading.wild)
    furthest = max(failures, key=lambda failure: (failure.passed, -failure.size))
    if furthest.guard:
        what = _showing(machine, offer.taken) if offer.taken else TheThing(offer.source.name)
        return unmet_requirement(machine.program, way_in.way, spot, what, [furthest.guard], furthest.guard)
    cell, cells = TheCell(target.area.name, spot.label), count_of(furthest.size, "cell")
    return refusal("no_room", "there is no room at {cell} for an entry of {cells}", cell=cell, cells=cells)


# An entry that is begun


def refusal_while_open(machine: Machine, begun: OpenEntry, move: Move) -> IllegalMove:
    """The refusal of any move that does not go on with an entry."""
    offer = offer_of(machine, begun)
    name = offer.source.name
    targets = {target.area.name: target for target in offer.source.targets}
    if not begun.entries:
        if move.kind != "entry" or move.source != name:
            message = f"you have taken dice for {name}; enter it first"
            dice = _showing(machine, begun.taken)
            return refusal("entry_open", "first enter {dice}, which you have taken", for_programs=message, dice=dice)
        if move.area not in targets:
            return refusal(
                "wrong_area",
                "{it} goes in {areas}, not in {area}",
                it=TheThing(name),
                areas=Several([TheArea(area) for area in targets]),
                area=TheArea(str(move.area)),
            )
        return refusal_of_special_entry(machine, offer, targets[str(move.area)], move)

    first = begun.entries[0]
    if _without_cell(move) != _without_cell(first.move):
        marked = len(begun.entries)
        missing = min(size - marked for size in possible_sizes(machine, begun) if size > marked)
        message = f"finish the entry that began with '{first.move}'; it has room for {count_of(missing, 'more cell')}"
        return refusal(
            "entry_open",
            "first finish the entry that began {there}; it has room for {more}",
            for_programs=message,
            there=InCell(first.target.area.name, first.spot.label),
            more=spelled(missing, "more cell"),
        )
    return _refusal_of_further_cell(machine, offer, begun, move)


def _without_cell(move: Move) -> tuple[object, ...]:
    return move.kind, move.source, move.number, move.area, move.using


def _refusal_of_further_cell(machine: Machine, offer: Offer, begun: OpenEntry, move: Move) -> IllegalMove:
    first = begun.entries[0]
    way_in = way_in_of(first)
    area = first.target.area
    spots = dict(ways_into(machine, area, str(move.cell)))
    if first.way not in spots or spots[first.way].option != move.option:
        sentence = "all cells of an entry are marked in one way"
        return refusal("wrong_option", sentence, for_programs=f"{sentence}, like '{first.move}'")
    spot = spots[first.way]
    if error := _out_of_reach(machine, offer.source, way_in, spot):
        return error
    chosen = {entry.spot.cell for entry in begun.entries}
    if chosen.isdisjoint(machine.program.neighbors[spot.cell]):
        return refusal(
            "not_connected", "{cell} shares no edge with a cell of this entry", cell=TheCell(area.name, spot.label)
        )
    lift_cells(machine, begun)
    readings = readings_so_far(machine, offer, begun)
    machine.starts_entry = False
    return _refusal_at(machine, offer, first.target, readings, way_in, spot)
