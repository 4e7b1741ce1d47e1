"""Why the die, sum or bonus in hand cannot be entered in a cell."""

from ...errors import IllegalMove
from ...language.faults import suggest
from ...language.grid import Grid
from ...language.sentences import requirement
from ..machine import codes
from ..machine.entries import aim, approach, failing_guard, first_gap, is_open
from ..machine.expressions import previous
from ..machine.program import Area, Spot, Target, Way
from ..machine.state import Machine
from ..moves import Move
from ..names import mark_name


def approached(m: Machine, target: Target) -> None:
    if not approach(m, target):
        raise IllegalMove("area_closed", f"{target.area.name} is closed")


def refuse_entry(m: Machine, target: Target, move: Move, numbers: tuple[int, ...], *, is_die: bool) -> None:
    """Raise the first reason against an entry in an approached area, of something that can count as `numbers`."""
    area, definition = target.area, m.program.definition
    grid = definition.grids[area.name]
    way, spot = _way(m, area, grid, area.first_cell + _cell(grid, str(move.cell)), move)
    if not is_die:
        numbers = _numbered(way, move, numbers, target.is_chosen)
    refusals = []
    for number in numbers:
        aim(m, area, number)
        if guard := failing_guard(m, way, spot, way.guards):
            refusals.append((way.guards.index(guard), m.number))
    if refusals:
        # The message tells what stops the number that got furthest. A bonus's `rule` is what stops its highest number.
        index, number = max(refusals)
        named = refusals[-1][0] if m.use.is_bonus else index
        what = f"the {number}" if len(numbers) == 1 else str(move.source)
        after = f" after the {previous(m, way, spot)}" if way.guards[index].needs_previous else ""
        rules = [*definition.requirements(area.name), *definition.requirements(area.name, way.name)]
        by_path = {rule.then: rule for rule in rules}
        told = " ".join(
            requirement(definition, area.name, by_path[way.guards[at].path]) for at in sorted({named, index})
        )
        message = f"{area.name} {move.cell} does not take {what}{after}. {told}"
        raise IllegalMove("requirement", message, way.guards[named].name)


def _cell(grid: Grid, label: str) -> int:
    if label not in grid.by_label:
        places = {grid.place(cell): cell for cell in range(grid.rows * grid.columns)}
        if places.get(label) in grid.names:
            raise IllegalMove("no_such_cell", f"{grid.name} {label} goes by its name, {grid.label(places[label])}")
        if label in places:
            raise IllegalMove("no_such_cell", f"{grid.name} has no cell {label}; that place is a gap")
        cells = f"; its cells run from {grid.label(grid.cells[0])} to {grid.label(grid.cells[-1])}"
        raise IllegalMove(
            "no_such_cell", f"{grid.name} has no cell {label}{suggest(label, grid.by_label) if grid.names else cells}"
        )
    cell = grid.by_label[label]
    if cell not in grid.regions:
        first = next(first for first, cells in grid.regions.items() if cell in cells)
        raise IllegalMove("no_such_cell", f"{grid.name} {label} is part of the region that goes by {grid.label(first)}")
    return cell


def _way(m: Machine, area: Area, grid: Grid, cell: int, move: Move) -> tuple[Way, Spot]:
    """The way that the move means, if the cell is open to it."""
    where, mark = f"{area.name} {move.cell}", m.marks[m.sheet + cell]
    ways = [(way, spot) for way in area.ways if way.over == mark for spot in way.spots if spot.cell == cell]
    if mark != codes.EMPTY and not ways:
        state = {codes.CROSS: "is already crossed", codes.CIRCLE: "is already circled"}
        raise IllegalMove("cell_filled", f"{where} {state.get(mark, f'already holds {mark_name(mark)}')}")
    if not ways:
        raise IllegalMove("cell_closed", f"no entry can go in {where} while it is empty")
    chosen = [(way, spot) for way, spot in ways if spot.option == move.option]
    ways = chosen or [(way, spot) for way, spot in ways if is_open(m, way, spot)] or ways
    way, spot = ways[0]
    if not is_open(m, way, spot):
        raise IllegalMove("out_of_order", f"{where} {_out_of_order(m, area, grid, way, spot)}")
    if not chosen:
        options = " or ".join(f"'for {spot.option}'" for _, spot in ways if spot.option)
        message = f"{where} needs {options}" if options else f"{where} offers no choice; leave out 'for'"
        raise IllegalMove("wrong_option", message)
    return way, spot


def _out_of_order(m: Machine, area: Area, grid: Grid, way: Way, spot: Spot) -> str:
    if not way.skipping:
        return f"is not next on its track; {m.program.labels[first_gap(m, way, spot, 0)]} comes first"
    cell, last = spot.cell - area.first_cell, way.free[m.slots[m.base + way.cursor] - 1] - area.first_cell
    side = "before" if grid.row(cell) != grid.row(last) else "left of" if cell < last else "right of"
    return f"lies {side} your last {mark_name(way.mark) if way.write is None else 'number'}, {grid.label(last)}"


def _numbered(way: Way, move: Move, numbers: tuple[int, ...], is_chosen: bool) -> tuple[int, ...]:
    """The numbers that a move's `as N`, or its lack, stands for."""
    if way.write is None or not is_chosen:
        if move.number is not None:
            raise IllegalMove("wrong_number", f"{move.source} has no number to choose here; leave out 'as'")
        return numbers
    if move.number is not None and move.number in numbers:
        return (move.number,)
    listed = ", ".join(map(str, numbers))
    raise IllegalMove("wrong_number", f"say which number {move.source} enters with 'as N', one of {listed}")
