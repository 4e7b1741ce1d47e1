"""Why the selected die, sum or bonus cannot be entered in a cell."""

from collections.abc import Sequence
from typing import NamedTuple

from ...errors import IllegalMove
from ...language.faults import suggest
from ...language.grid import Grid
from ...wording.english import runs
from ...wording.narration.refusals import Blank, InCell, Several, TheArea, TheCell, TheOption, TheThing, clause, things
from ...wording.requirements import requirement
from ..machine import codes
from ..machine.accessors import mark_at, seat_slot
from ..machine.cells import previous
from ..machine.entries import failing_guard, first_gap, is_open, select_area, work_out_number
from ..machine.records import Area, Guard, Program, Spot, Target, Way
from ..machine.state import Machine
from ..moves import Move
from ..names import mark_name
from ..reasons import refusal


class _Failure(NamedTuple):
    """A number that was refused, after it had passed some of a way's requirements."""

    passed: int
    number: int


def approached(machine: Machine, target: Target) -> None:
    """Select an area, or refuse it as closed."""
    if not select_area(machine, target):
        raise area_closed(target.area)


def area_closed(area: Area) -> IllegalMove:
    return refusal("area_closed", "{area} is closed", area=TheArea(area.name))


def pending_first(legal_moves: Sequence[Move]) -> IllegalMove:
    """The refusal of any other move while entries are pending."""
    names = list(dict.fromkeys(str(move.source) for move in legal_moves))
    can_skip = any(move.kind == "skip" for move in legal_moves)
    sentence = "first enter or skip {waiting}" if can_skip else "first enter {waiting}"
    message = f"enter {' and '.join(names)} first"
    return refusal("pending_first", sentence, for_programs=message, waiting=things(names, "and"))


def refuse_entry(machine: Machine, target: Target, move: Move, numbers: tuple[int, ...], *, is_die: bool) -> None:
    """Raise the first reason against an entry in the selected area, of something that can count as `numbers`."""
    ways = ways_into(machine, target.area, str(move.cell))
    open_ways = [(way, spot) for way, spot in ways if is_open(machine, way, spot)]
    lacks_option = move.option is None and all(spot.option for _, spot in ways)
    if not (lacks_option and open_ways):
        _refuse_way(machine, target, move, numbers, *way_meant(machine, target.area, move), is_die=is_die)
        return
    refusals = []
    legal_spots = []
    for way, spot in open_ways:
        try:
            _refuse_way(machine, target, move, numbers, way, spot, is_die=is_die)
        except IllegalMove as error:
            refusals.append(error)
        else:
            legal_spots.append(spot)
    raise _wrong_option(target.area, move, legal_spots) if legal_spots else refusals[0]


def _refuse_way(
    machine: Machine, target: Target, move: Move, numbers: tuple[int, ...], way: Way, spot: Spot, *, is_die: bool
) -> None:
    """Raise the first reason against an entry in one way, if there is any."""
    if not is_die:
        numbers = _numbers_meant(way, move, numbers, target.is_chosen)
    failures = []
    for number in numbers:
        work_out_number(machine, target.area, number)
        if guard := failing_guard(machine, way, spot, way.guards):
            failures.append(_Failure(way.guards.index(guard), machine.number))
    if not failures:
        return
    # The message tells what stops the number that got furthest. A bonus's `rule` is what stops its highest number.
    furthest = max(failures)
    named = failures[-1] if machine.origin.is_bonus else furthest
    what: Blank = f"the {furthest.number}" if len(numbers) == 1 else TheThing(str(move.source))
    if way.guards[furthest.passed].needs_previous:
        what = clause("{what} after the {previous}", what=what, previous=previous(machine, way, spot))
    unmet = [way.guards[index] for index in sorted({named.passed, furthest.passed})]
    raise unmet_requirement(machine.program, way, spot, what, unmet, way.guards[named.passed])


def unmet_requirement(
    program: Program, way: Way, spot: Spot, what: Blank, unmet: Sequence[Guard], named: Guard
) -> IllegalMove:
    """The refusal that says `what` a spot does not take, and quotes the requirements that stand in its way."""
    definition, area = program.definition, program.areas[way.area].name
    rules = [*definition.requirements(area), *definition.requirements(area, way.name)]
    by_path = {rule.then: rule for rule in rules}
    sentences = " ".join(requirement(definition, area, by_path[guard.path]) for guard in unmet)
    cell = TheCell(area, spot.label)
    sentence = "{cell} does not take {what}. {rules}"
    error = refusal("requirement", sentence, rule=named.name, cell=cell, what=what, rules=sentences)
    grid = definition.grids[area]
    if what != f"the {grid.shown('printed', grid.by_label[spot.label])}":
        return error
    # Players know a cell by its number, and would read "the red 12 does not take the 12".
    sentence = "you cannot mark {cell} now. {rules}"
    return refusal("requirement", sentence, for_programs=str(error), rule=named.name, cell=cell, rules=sentences)


def not_next(program: Program, way: Way, spot: Spot, missing: int) -> IllegalMove:
    """The refusal of a spot whose track lacks the cell `missing` before it."""
    area, first = program.areas[way.area].name, program.labels[missing]
    return refusal(
        "out_of_order",
        "{first} comes before {cell}, and is still empty",
        for_programs=f"{area} {spot.label} is not next on its track; {first} comes first",
        cell=TheCell(area, spot.label),
        first=TheCell(area, first),
    )


def cell_meant(program: Program, area: Area, label: str) -> int:
    """The cell of the program that a move names. Raises `IllegalMove`."""
    grid = program.definition.grids[area.name]
    if label not in grid.by_label:
        raise refusal(
            "no_such_cell", "{area} has no such cell", for_programs=_why_no_cell(grid, label), area=TheArea(area.name)
        )
    cell = grid.by_label[label]
    if cell not in grid.regions:
        first = next(first for first, cells in grid.regions.items() if cell in cells)
        message = f"{grid.name} {label} is part of the region that goes by {grid.label(first)}"
        raise refusal(
            "no_such_cell", "{region} is marked as a whole", for_programs=message, region=TheCell(area.name, label)
        )
    return area.first_cell + cell


def _why_no_cell(grid: Grid, label: str) -> str:
    places = {grid.place(cell): cell for cell in range(grid.rows * grid.columns)}
    if places.get(label) in grid.names:
        return f"{grid.name} {label} goes by its name, {grid.label(places[label])}"
    missing = f"{grid.name} has no cell {label}"
    if label in places:
        return f"{missing}; that place is a gap"
    if grid.names:
        return missing + suggest(label, grid.by_label)
    return f"{missing}; its cells run from {grid.label(grid.cells[0])} to {grid.label(grid.cells[-1])}"


def ways_into(machine: Machine, area: Area, label: str) -> list[tuple[Way, Spot]]:
    """The ways that go over what a cell now holds, each with its spot there. Raises `IllegalMove` if there is none."""
    cell = cell_meant(machine.program, area, label)
    mark = mark_at(machine, cell)
    ways = [(way, way.at[cell]) for way in area.ways if way.over == mark and cell in way.at]
    if ways:
        return ways
    where = TheCell(area.name, label)
    if mark == codes.EMPTY:
        raise refusal("cell_closed", "no entry can go {where} while it is empty", where=InCell(area.name, label))
    states = {codes.CROSS: "is already crossed", codes.CIRCLE: "is already circled"}
    state = states.get(mark, f"already holds {mark_name(mark)}")
    raise refusal("cell_filled", "{cell} {state}", cell=where, state=state)


def way_meant(machine: Machine, area: Area, move: Move) -> tuple[Way, Spot]:
    """The way that a move means, if its cell is open to it. Raises `IllegalMove`."""
    ways = ways_into(machine, area, str(move.cell))
    named = [(way, spot) for way, spot in ways if spot.option == move.option]
    open_ways = [(way, spot) for way, spot in ways if is_open(machine, way, spot)]
    way, spot = (named or open_ways or ways)[0]
    if not is_open(machine, way, spot):
        raise out_of_order(machine, way, spot)
    if named:
        return way, spot
    raise _wrong_option(area, move, [each for _, each in open_ways])


def _wrong_option(area: Area, move: Move, spots: list[Spot]) -> IllegalMove:
    """The refusal of a move that names the option of none of some spots."""
    where = f"{area.name} {move.cell}"
    options = " or ".join(f"'for {spot.option}'" for spot in spots if spot.option)
    message = f"{where} needs {options}" if options else f"{where} offers no choice; leave out 'for'"
    return wrong_option(move, [spot.option for spot in spots], message)


def wrong_option(move: Move, options: Sequence[str | None], message: str) -> IllegalMove:
    """The refusal of an entry that has none of the `options` of its cell, with a `message` for programs."""
    area = str(move.area)
    ways = Several([TheOption(area, option) for option in options if option])
    sentence = "say how {cell} is marked: {ways}" if ways.items else "{cell} offers no choice"
    return refusal("wrong_option", sentence, for_programs=message, cell=TheCell(area, str(move.cell)), ways=ways)


def out_of_order(machine: Machine, way: Way, spot: Spot) -> IllegalMove:
    """The refusal of a spot that is not within reach on its track."""
    program = machine.program
    if not way.skipping:
        return not_next(program, way, spot, first_gap(machine, way, spot, 0))
    area = program.areas[way.area]
    grid = program.definition.grids[area.name]
    cell = spot.cell - area.first_cell
    last = way.free[seat_slot(machine, way.cursor) - 1] - area.first_cell
    side = "before"
    if grid.row(cell) == grid.row(last):
        side = "left of" if cell < last else "right of"
    kind_of_mark = mark_name(way.mark) if way.write is None else "number"
    message = f"{area.name} {spot.label} lies {side} your last {kind_of_mark}, {grid.label(last)}"
    return refusal(
        "out_of_order",
        "{cell} lies {side} your last {mark}, {last}",
        for_programs=message,
        cell=TheCell(area.name, spot.label),
        side=side,
        mark=kind_of_mark,
        last=InCell(area.name, grid.label(last)),
    )


def _numbers_meant(way: Way, move: Move, numbers: tuple[int, ...], is_chosen: bool) -> tuple[int, ...]:
    """The numbers that a move's `as N`, or its lack, stands for."""
    source = TheThing(str(move.source))
    if way.write is None or not is_chosen:
        if move.number is not None:
            message = f"{move.source} has no number to choose here; leave out 'as'"
            raise refusal("wrong_number", "{it} has no number to choose here", for_programs=message, it=source)
        return numbers
    if move.number is not None and move.number in numbers:
        return (move.number,)
    listed = ", ".join(map(str, numbers))
    message = f"say which number {move.source} enters with 'as N', one of {listed}"
    sentence = "{it} can enter {numbers} here; say which"
    raise refusal("wrong_number", sentence, for_programs=message, it=source, numbers=runs(numbers, "or"))
