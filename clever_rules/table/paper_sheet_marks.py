"""Settles on one reading of each list of a typed-in sheet, and checks the marks against the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..engine.door import Program, mark_code
from ..engine.pad import Checked, Written, check_marks
from .paper_sheet_areas import Piece, Placed
from .paper_sheet_values import Flaw, Typed

_MOST_MARKS_TRIED = 6000  # in all readings that are tried for one sheet

_SIGNS = {"cross": "x", "circle": "o"}


class Ambiguity(NamedTuple):
    """A list in an area that was read in one way, as cells and their marks, though `other` may be right."""

    area: str
    taken: str
    other: str


class SheetMarks:
    """The `written` marks of some pieces, what `checked` them found, and their `flaws` and `ambiguities`.

    Of the readings of a list, it takes the first that breaks the fewest rules.
    """

    def __init__(self, program: Program, pieces: Sequence[Piece], players: int | None) -> None:
        self._program = program
        self._pieces = pieces
        self._players = players
        self._first_cells = {
            name: {cell: first for first, cells in grid.regions.items() for cell in cells}
            for name, grid in program.definition.grids.items()
        }
        self._marks_left_to_try = _MOST_MARKS_TRIED
        self._taken = [piece.readings[0] for piece in pieces]
        self.ambiguities: list[Ambiguity] = []
        for index, piece in enumerate(pieces):
            if len(piece.readings) > 1:
                self._choose_reading(index, piece)
        self.written, self.checked, self.flaws = self._check(self._taken)

    def _choose_reading(self, index: int, piece: Piece) -> None:
        flaw_counts: list[int] = []
        for reading in piece.readings:
            is_settled = flaw_counts.count(0) > 1
            if is_settled or self._marks_left_to_try < 0:
                break
            written, _, flaws = self._check([*self._taken[:index], reading, *self._taken[index + 1 :]])
            self._marks_left_to_try -= len(written)
            flaw_counts.append(len(flaws))
        fewest = min(flaw_counts, default=0)
        best = [reading for reading, count in zip(piece.readings, flaw_counts, strict=False) if count == fewest]
        untried = piece.readings[len(flaw_counts) :]
        if piece.has_further_readings:
            untried.append(piece.readings[-1])  # it stands for those
        self._taken[index], *others = best + untried
        if others:
            taken = self._as_cells(piece, self._taken[index])
            self.ambiguities.append(Ambiguity(piece.area.name, taken, self._as_cells(piece, others[0])))

    def _as_cells(self, piece: Piece, reading: Iterable[Placed]) -> str:
        """A reading in the form that leaves no doubt, such as `{c5: 5, c6: 6}`."""
        grid = self._program.definition.grids[piece.area.name]
        marks = sorted((cell, _SIGNS.get(str(mark), mark)) for cell, mark, _ in reading)
        return "{" + ", ".join(f"{grid.label(cell)}: {mark}" for cell, mark in marks) + "}"

    def _check(self, readings: Sequence[list[Placed]]) -> tuple[list[Written], Checked, list[Flaw]]:
        flaws: list[Flaw] = []
        by_cell: dict[int, tuple[Written, Typed]] = {}
        for piece, reading in zip(self._pieces, readings, strict=True):
            for placed in reading:
                written = self._as_written(piece, placed)
                if written and by_cell.setdefault(written.cell, (written, placed.typed))[0] != written:
                    label = self._program.labels[written.cell]
                    flaws.append(placed.typed.flaw(f"{piece.area.name} {label} is given twice"))
        marks = [written for written, _ in by_cell.values()]
        checked = check_marks(self._program, marks, self._players)
        for (area, cell, _), error in checked.faults.items():
            flaw = by_cell[cell][1].flaw(str(error))
            flaws.append(
                replace(flaw, area=area.name, cell=self._program.labels[cell], code=error.code, rule=error.rule)
            )
        return marks, checked, flaws

    def _as_written(self, piece: Piece, placed: Placed) -> Written | None:
        """None for what is there from the start, and for the crosses that fill a region beside its number."""
        area = piece.area
        first_cell = self._first_cells[area.name][placed.cell]
        if placed.mark == self._program.definition.grids[area.name].start.get(placed.cell):
            return None
        if placed.cell != first_cell and placed.mark == "cross" and any(way.write for way in area.ways):
            return None
        return Written(area, area.first_cell + first_cell, mark_code(placed.mark))
