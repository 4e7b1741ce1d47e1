"""What can stand in an area's cells, and so what the words that read a sheet or the table can be."""

from collections import defaultdict
from collections.abc import Sequence

from ..engine.door import Area, Guard, Program, Spot, Way, codes, mark_code
from ..language import limits
from ..language.definition import Definition
from ..language.grid import SIDES, Grid
from ..language.model import highest_face
from .offers import Offer
from .unknowns import Unknown, Values

ANY_NUMBER = codes.ZERO + limits.WRITTEN + 1
"""The mark for a number that cannot be told."""

_EITHER = (0, 1)
_MOST_MARKS = 100  # that are told apart in one cell


class AreaReach:
    """What is known so far about one area. Cells are counted as in its grid, and marks are the machine's."""

    def __init__(self, area: Area, grid: Grid) -> None:
        self.area, self.grid = area, grid
        self.marks: dict[int, set[int]] = {cell: {mark_code(mark)} for cell, mark in grid.start.items()}
        self.offers: list[Offer] = []  # those that the area's rules can tell apart
        self.sources: list[set[str]] = []  # of each offer
        self.fitting: set[int] = set()  # the offers that fit some cell
        self.obstacles: dict[int, tuple[int, Guard]] = {}  # by cell, the furthest requirement that refused an offer
        self.earned: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)  # by reward: gifts, each with a number
        self.met: set[str] = set()  # the rewards whose conditions an entry in one of their cells can meet
        self.firing: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)  # by effect: cell and prior content
        self.is_unknown = False  # whether entries come here whose numbers cannot be told

    def own(self, cells: Sequence[int]) -> list[int]:
        """Cells of the sheet, as the grid counts them."""
        return [cell - self.area.first_cell for cell in cells]

    def add(self, spot: Spot, mark: int) -> None:
        first, *others = self.own(spot.cells)
        marks = self.marks.setdefault(first, set())
        marks.add(mark if len(marks) < _MOST_MARKS or mark in marks or mark <= codes.CROSS else ANY_NUMBER)
        for cell in others:
            self.marks.setdefault(cell, set()).add(min(mark, codes.CROSS))

    def filled(self) -> int:
        """The most cells that a player can have marked."""
        return len(self.marks) - len(self.grid.start)

    def holds(self, cell: int, least: int) -> bool:
        """Whether a cell can come to hold at least some mark."""
        return max(self.marks.get(cell, (codes.EMPTY,))) >= least

    def needed(self, way: Way, spot: Spot) -> list[int]:
        """The cells that a way has to mark before a spot."""
        return [] if way.skipping else self.own([cell for cell in way.free[: spot.order] if cell not in spot.cells])

    def is_open(self, way: Way, spot: Spot) -> bool:
        """Whether a spot, and the cells before it on the track, can be as the way needs them."""
        if way.over != codes.EMPTY and way.over not in self.marks.get(spot.cell - self.area.first_cell, ()):
            return False
        return all(self.holds(cell, way.done) for cell in reversed(self.needed(way, spot)))

    def previous(self, way: Way, spot: Spot) -> list[int]:
        """The marks of the numbers that can stand nearest before a spot, with EMPTY if there may be none."""
        numbers: set[int] = set()
        for cell in reversed(self.own([cell for cell in way.track[: spot.place] if cell not in spot.cells])):
            marks = self.marks.get(cell, set())
            numbers.update(mark for mark in marks if mark > codes.CROSS)
            if marks <= numbers and (cell in self.grid.start or not way.skipping):
                return sorted(numbers)
        return [codes.EMPTY, *sorted(numbers)]


class Bounds:
    """The values of unknowns, given all that is known to be within reach. `given` names what can be won."""

    def __init__(self, definition: Definition, program: Program) -> None:
        self.definition, self.program = definition, program
        self.areas = {area.name: AreaReach(area, definition.grids[area.name]) for area in program.areas}
        self.given: set[str] = set()
        self._rows = {action.name: len(action.row.spaces) for action in program.actions}
        most = len(program.rounds)
        self._constant: dict[str, Values] = {
            "round": range(1, max(program.rounds) + 1),
            "roll": range(max(step.passes for step in program.steps) + 2),  # an action can add one
            "players": range(1, most + 1),
            "seat": range(1, most + 1),
            "number_of": range(highest_face(definition.rules) + 1),
            "areas_closed": range(sum(area.closes is not None for area in program.areas) + 1),
            "areas_started": range(len(program.areas) + 1),
            "areas_full": range(len(program.areas) + 1),
        }

    def values(self, unknown: Unknown, at: tuple[Way, Spot] | None = None) -> Values:
        """What an unknown can be: when an entry goes to a spot, or else at any time."""
        node = unknown.node
        name = str(node.value) if node.kind in ("word", "call") else ""
        named = str(node.parts[0].value) if node.parts else unknown.area or ""
        if name in self._constant:
            return self._constant[name]
        if name in ("won", "unspent", "has") and named not in self.given:
            return (0,)
        if name in ("won", "unspent"):
            return range(self._rows[named] + 1) if named in self._rows else None
        if name == "is_closed" and self.areas[named].area.closes is None:
            return (0,)
        if name == "filled":
            area = self.areas[named]
            needed = area.needed(*at) if at and named == unknown.area else ()
            return range(sum(cell not in area.grid.start for cell in needed), area.filled() + 1)
        if name in ("marks_in", "is_full") and node.parts:
            named, cells = self.definition.cells_of(node.parts[0], unknown.area)
            count = sum(cell in self.areas[named].marks for cell in cells)
            return range(count + 1) if name == "marks_in" else _EITHER if count == len(cells) else (0,)
        if at and (name == "cell.touches_mark" or name.partition(".")[0] in SIDES):
            return _around(self.areas[named], at[1], name)
        return _EITHER if node.is_condition() else None


def _around(area: AreaReach, spot: Spot, word: str) -> Values:
    grid, cells = area.grid, area.own(spot.cells)
    side, _, asked = word.partition(".")
    if asked == "touches_mark":
        around = {near for cell in cells for near in grid.neighbors(cell)} - set(cells)
        return _EITHER if any(near in area.marks for near in around) else (0,)
    beside = grid.beside(cells[0], side)
    held = set() if beside is None else area.marks.get(beside, set())
    if asked == "is_marked":
        return _EITHER if held else (0,)
    return None if ANY_NUMBER in held else sorted({0, *(mark - codes.ZERO for mark in held if mark > codes.CROSS)})
