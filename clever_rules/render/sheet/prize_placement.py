"""Finds a place at an area's grid for each of its prizes."""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from ...layout.data_types import AreaLayout, CellLayout
from .bands import Bands, GridLine
from .cells import CELL_SIZE, CellDrawer, printed_text
from .drawing import RIGHT, Box, row, stack
from .icons import pennant
from .lettering import signed
from .prizes import Prize


class Foot(NamedTuple):
    """A prize below a column of a band, from 0. A diagonal's lies one column outside the grid."""

    column: int
    prize: Prize


class PrizePlacement:
    """An area's prizes, sorted by where they are drawn."""

    def __init__(self, area: AreaLayout, prizes: list[Prize], bands: Bands, cell_drawer: CellDrawer) -> None:
        self._area = area
        self._bands = bands
        self._cell_drawer = cell_drawer
        self.cells_must_touch = area["touching"] and area["rows"] > 1  # so nothing may stand between them

        self.icon_in_cell: dict[str, Box] = {}
        self._at_side_of_cell: defaultdict[str, list[Prize]] = defaultdict(list)
        self.above_line: defaultdict[GridLine, list[Prize]] = defaultdict(list)
        self.below_line: defaultdict[GridLine, list[Prize]] = defaultdict(list)
        self.after_line: defaultdict[GridLine, list[Prize]] = defaultdict(list)
        self.feet: defaultdict[GridLine, list[Foot]] = defaultdict(list)  # by the last line of their band
        self.diagonals: list[Prize] = []  # those among the feet
        self.loose: list[Prize] = []  # those without a place at the grid

        # Whether a diagonal can be drawn depends on where all the others lie.
        for prize in prizes:
            if prize.place != "diagonal":
                self._place(prize)
        for prize in prizes:
            if prize.place == "diagonal":
                self._place_diagonal(prize)

    def _place(self, prize: Prize) -> None:
        first = prize.cells[0]
        if prize.place == "cell":
            self._place_at_cell(prize)
        elif prize.place == "between":
            self._place_between(prize)
        elif prize.place == "row":
            self.after_line[GridLine(self._bands.count - 1, first["row"])].append(prize)
        elif prize.place == "column":
            self._add_foot(prize, self._bands.column_of(first))
        else:
            self.loose.append(prize)

    def _add_foot(self, prize: Prize, column: int) -> None:
        band = self._bands.line_of(prize.cells[0]).band
        self.feet[GridLine(band, self._area["rows"])].append(Foot(column, prize))

    def _place_at_cell(self, prize: Prize) -> None:
        cell = prize.cells[0]
        if self._fits_in_cell(prize):
            if not self._cell_drawer.is_heat_map:  # which needs the room for the share
                self.icon_in_cell[cell["label"]] = prize.tokens[0]
        elif self.cells_must_touch:
            self._at_side_of_cell[cell["label"]].append(prize)
        else:
            self.below_line[self._bands.line_of(cell)].append(prize)

    def _fits_in_cell(self, prize: Prize) -> bool:
        """Regions have no room between their rows, so a lone icon lies in its cell if nothing else does."""
        drawer = self._cell_drawer
        if not drawer.has_regions or drawer.takes_numbers:
            return False
        cell = prize.cells[0]
        if printed_text(cell) or drawer.corner_texts[cell["label"]] or cell["label"] in self.icon_in_cell:
            return False
        return len(prize.tokens) == 1 and prize.tokens[0].width < CELL_SIZE + 8 and not prize.needs

    def _place_between(self, prize: Prize) -> None:
        line, other_line = map(self._bands.line_of, prize.cells)
        if self.cells_must_touch or line.band != other_line.band:
            self.loose.append(prize)
        elif line == other_line and self._fits_above(prize, line):
            self.above_line[line].append(prize)
        else:
            self.below_line[line].append(prize)

    def _fits_above(self, prize: Prize, line: GridLine) -> bool:
        """The points for two cells side by side stand above them, if nothing else does."""
        if not prize.is_points or prize.needs:
            return False
        if any(cell["points"] is not None for cell in self._bands.cells_in[line]):
            return False
        taken = {cell_label for other in self.above_line[line] for cell_label in other.labels()}
        return taken.isdisjoint(prize.labels())

    def _place_diagonal(self, prize: Prize) -> None:
        """It lies where the diagonal leads on, if that leaves the grid through a bottom corner."""
        first, last = prize.cells[0], prize.cells[-1]
        sideways = 1 if last["column"] > first["column"] else -1
        next_column = last["column"] + sideways
        ends_in_corner = last["row"] == self._area["rows"] and not 1 <= next_column <= self._bands.columns
        if ends_in_corner and self._is_evenly_spaced():
            self._add_foot(prize, next_column - 1)
            self.diagonals.append(prize)
        else:
            self.loose.append(prize)

    def _is_evenly_spaced(self) -> bool:
        """Whether the cells stand apart in an even grid, through which a diagonal can be drawn."""
        if self._bands.count > 1 or self._cell_drawer.has_regions:
            return False
        if any(cell["points"] is not None for cell in self._area["cells"]) or any(self.above_line.values()):
            return False
        return not any(prizes for line, prizes in self.below_line.items() if line.row < self._area["rows"])

    def side_of_cell(self, cell: CellLayout) -> Box | None:
        """Where cells have to touch, their prizes lie inside them: icons above, and points below."""
        if not self.cells_must_touch or self._cell_drawer.is_heat_map:
            return None
        icons: list[Box] = []
        points: list[Box] = []
        if cell["points"] is not None:
            points.append(pennant(signed(cell["points"]), self._area["color"]))
        for prize in self._at_side_of_cell[cell["label"]]:
            if prize.is_points:
                points += prize.tokens
            else:
                icons += [*prize.tokens, *prize.needs_captions()]
        upper, lower = (icons, points) if icons else (points[:1], points[1:])
        if not upper:
            return None
        height = 16 if lower else 22
        rows = [row(tokens, gap=1).shrunk_to(inf, height) for tokens in (upper, lower) if tokens]
        return stack(rows, gap=0.5, align=RIGHT)
