"""Why a die or a bonus cannot be entered in a cell."""

from ..errors import IllegalMove
from ..language.sentences import requirement
from .areas import AreaTable, WayTable
from .formulas import Facts
from .moves import Move

Entries = list[tuple[int | None, Facts]]


def refuse_entry(area: AreaTable, sheet: int, move: Move, entries: Entries, *, is_pending: bool) -> None:
    """Raise the first reason against an entry. `entries` holds the facts for each N of `as N` that it could take."""
    cell = _cell(area, str(move.cell))
    way = _way(area, sheet, cell, move)
    if is_pending:
        entries = _numbered(way, move, entries)
    facts = way.situate(entries[-1][1], sheet, cell)
    for check in way.fixed + way.changing:
        if not check.holds(facts):
            what = f"the {facts['number']}" if len(entries) == 1 else str(move.source)
            after = f" after the {facts['previous']}" if check.reads_previous else ""
            rule = requirement(area.formulas.definition, area.name, check.rule)
            message = f"{area.name} {move.cell} does not take {what}{after}. {rule}"
            raise IllegalMove("requirement", message, check.rule.name)


def _cell(area: AreaTable, label: str) -> int:
    grid = area.bits.grid
    if label not in grid.by_label:
        if label in map(grid.label, range(grid.rows * grid.columns)):
            raise IllegalMove("no_such_cell", f"{area.name} has no cell {label}; that place is a gap")
        cells = f"{grid.label(grid.cells[0])} to {grid.label(grid.cells[-1])}"
        raise IllegalMove("no_such_cell", f"{area.name} has no cell {label}; its cells run from {cells}")
    cell = grid.by_label[label]
    if cell not in grid.regions:
        first = next(first for first, cells in grid.regions.items() if cell in cells)
        raise IllegalMove("no_such_cell", f"{area.name} {label} is part of the region that goes by {grid.label(first)}")
    return cell


def _way(area: AreaTable, sheet: int, cell: int, move: Move) -> WayTable:
    """The way that the move means, if the cell is open to it."""
    where, mark = f"{area.name} {move.cell}", area.bits.mark(sheet, cell)
    ways = [way for way in area.ways if cell in way.spots and way.way.over == (mark or "empty")]
    if mark is not None and (not ways or mark == 0):
        state = {"cross": "is already crossed", "circle": "is already circled"}.get(str(mark), f"already holds {mark}")
        raise IllegalMove("cell_filled", f"{where} {state}")
    if not ways:
        raise IllegalMove("cell_closed", f"no entry can go in {where} while it is empty")
    chosen = [way for way in ways if way.spots[cell].option == move.option]
    way = (chosen or ways)[0]
    if sheet & way.spots[cell].mask != way.spots[cell].wanted:
        raise IllegalMove("out_of_order", f"{where} {_out_of_order(way, sheet, cell)}")
    if not chosen:
        options = " or ".join(f"'for {way.name}'" for way in ways if way.spots[cell].option)
        raise IllegalMove(
            "wrong_option", f"{where} needs {options}" if options else f"{where} offers no choice; leave out 'for'"
        )
    return way


def _out_of_order(way: WayTable, sheet: int, cell: int) -> str:
    bits, grid = way.area.bits, way.area.bits.grid
    astray = (sheet & way.spots[cell].mask) ^ way.spots[cell].wanted
    cells = [other for other in way.track if astray & (bits.marks((other,)) | bits.crosses((other,)))]
    if not way.way.skipping:
        return f"is not next on its track; {grid.label(cells[0])} comes first"
    last = cells[-1]
    side = "before" if grid.row(cell) != grid.row(last) else "left of" if cell < last else "right of"
    return f"lies {side} your last {way.way.mark if way.write is None else 'number'}, {grid.label(last)}"


def _numbered(way: WayTable, move: Move, entries: Entries) -> Entries:
    """The entries that a pending move's `as N`, or its lack, stands for."""
    if way.write is None or entries[0][0] is None:
        if move.number is not None:
            raise IllegalMove("wrong_number", f"{move.source} has no number to choose here; leave out 'as'")
        return entries
    if chosen := [entry for entry in entries if entry[0] == move.number]:
        return chosen
    numbers = ", ".join(str(number) for number, _ in entries)
    raise IllegalMove("wrong_number", f"say which number {move.source} enters with 'as N', one of {numbers}")
