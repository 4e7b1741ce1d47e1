"""Draws an area's cells in their grid, with its tracks, its regions and the prizes that lie at them."""

from typing import NamedTuple

from ...layout.data_types import AreaLayout, CellLayout
from .bands import MOST_COLUMNS, GridLine, printed_headings
from .blanks import Template
from .cell_groups import region_outlines
from .cells import CELL_SIZE, CellDrawer
from .drawing import FAINT, MIDDLE, WHITE, Box, Point, edge_of, mix, moved, polyline, row, stack, tag
from .grid_plan import NARROW_CELL, GridPlan
from .icons import arrow, pennant
from .lettering import CAPTION_SIZE, label, signed
from .prizes import Prize

_TIGHT_CELL = 29  # for a band of many columns on a sheet without rule text
_SQUEEZED_CELL = 22
_MANY_COLUMNS = 9
_FEWEST_COLUMNS = 6  # to which bands are cut
_MOST_WIDENING = 12  # of a cell

_BAND_GAP = 10
_STEM = 5  # the length of the line from a cell to a prize below it
_POINTS_HEIGHT = 21  # the room for pennants above a line of cells
_BRACKET_HEIGHT = 13  # of the line that joins two cells to the points above them
_THIN_LINE = 1.4


class CellGrid:
    """Draws one area at any width from that of `narrowest`. `loose` holds the prizes that have no place at it."""

    def __init__(self, plan: GridPlan) -> None:
        self.plan = plan
        self.prizes = plan.prizes
        self.loose = plan.placement.loose
        self.narrowest = _GridDrawing(plan, plan.least_cell_width).draw()
        self._by_widening: dict[float, Box] = {0: self.narrowest}

    def draw(self, width: float) -> Box:
        """The area with its cells widened a little, as far as a width allows."""
        spare_per_cell = (width - self.narrowest.width) // self.plan.bands.columns
        widening = max(0, min(spare_per_cell, _MOST_WIDENING))
        if widening not in self._by_widening:
            self._by_widening[widening] = _GridDrawing(self.plan, self.plan.least_cell_width + widening).draw()
        widened = self._by_widening[widening]
        return widened if widened.width <= width else self.narrowest


def fitting_grid(template: Template, area: AreaLayout, cell_drawer: CellDrawer, room: float) -> CellGrid:
    """The grid in as few bands as fit the room, if need be with narrower cells. If none fits, the narrowest."""
    most_columns = MOST_COLUMNS
    too_wide = []
    while True:
        is_tight = not template.has_rules and min(most_columns, area["columns"]) >= _MANY_COLUMNS
        for cell_width in (_TIGHT_CELL if is_tight else CELL_SIZE, NARROW_CELL):
            grid = CellGrid(GridPlan(template, area, cell_drawer, most_columns, cell_width))
            if grid.narrowest.width <= room:
                return grid
            too_wide.append(grid)
        if grid.plan.can_be_squeezed():
            squeezed = CellGrid(GridPlan(template, area, cell_drawer, most_columns, _SQUEEZED_CELL))
            if squeezed.narrowest.width <= room:
                return squeezed
        if grid.plan.bands.columns <= _FEWEST_COLUMNS:
            return min(too_wide, key=lambda tried: tried.narrowest.width)
        most_columns = grid.plan.bands.columns - 1


class _Hung(NamedTuple):
    """The room that a prize takes up below a line of cells."""

    left: float
    right: float
    top: float
    bottom: float


class _GridDrawing:
    """One grid at one cell width, drawn line by line from the top. The first column starts at an x of 0."""

    def __init__(self, plan: GridPlan, cell_width: float) -> None:
        self._plan = plan
        self._area = plan.area
        self._bands = plan.bands
        self._placement = plan.placement
        self._edge = plan.edge
        self._cell_width = cell_width
        self._line_tops: dict[GridLine, float] = {}  # with the points above the cells
        self._cell_tops: dict[GridLine, float] = {}
        self._back: list[str] = []  # the lines that run behind cells and prizes
        self._front: list[str] = []
        self._cells_right = self._column_x(plan.bands.columns - 1) + cell_width / 2
        self._left = 0.0  # of all that has been drawn
        self._right = self._cells_right

    def draw(self) -> Box:
        top = bottom = 0.0
        for band in range(self._bands.count):
            top = self._draw_column_headings(band, top)
            for row_number in range(1, self._area["rows"] + 1):
                line = GridLine(band, row_number)
                bottom = self._draw_line(line, top)
                top = bottom + self._gap_below(line)
            top += _BAND_GAP
        self._draw_guides()
        self._draw_diagonals()
        self._draw_stems_to_lower_cells()
        outlines = region_outlines(self._area, self._middle, self._cell_width, CELL_SIZE)
        if on_top := self._hints_svg() + outlines:
            self._front.append(tag("g", on_top, pointer_events="none"))  # a tap has to reach the cell
        svg = "".join(self._back + self._front)
        return Box(self._right - self._left, bottom, moved(svg, -self._left, 0))

    # Positions

    def _column_x(self, column: float) -> float:
        """The middle of a column of a band, from 0."""
        return column * (self._cell_width + self._plan.column_gap) + self._cell_width / 2

    def _middle(self, cell: CellLayout) -> Point:
        x = self._column_x(self._bands.column_of(cell))
        return x, self._cell_tops[self._bands.line_of(cell)] + CELL_SIZE / 2

    def _prize_x(self, prize: Prize) -> float:
        """The middle of a prize's cell, or of the gap between its two."""
        columns = [self._bands.column_of(cell) for cell in prize.cells]
        return self._column_x(sum(columns) / len(columns))

    def _gap_below(self, line: GridLine) -> float:
        """A cell's prize keeps its distance from the next line, to which it does not belong."""
        places = {prize.place for prize in self._placement.below_line[line]}
        if "cell" in places:
            return max(self._plan.row_gap, 2 * _STEM)
        if "between" in places:
            return max(self._plan.row_gap, _STEM)
        return self._plan.row_gap

    def _put(self, box: Box, x: float, top: float) -> None:
        """Draw a box with the middle of its top at a point."""
        self._front.append(box.at(x - box.width / 2, top))
        self._left = min(self._left, x - box.width / 2)
        self._right = max(self._right, x + box.width / 2)

    def _put_left_of_grid(self, box: Box, middle_y: float) -> None:
        self._put(box, -5 - box.width / 2, middle_y - box.height / 2)

    # Headings

    def _draw_column_headings(self, band: int, top: float) -> float:
        """Returns where they end."""
        if not self._plan.has_headings("columns"):
            return top
        columns_before = band * self._bands.columns
        for column in range(min(self._bands.columns, self._area["columns"] - columns_before)):
            self._put(self._heading("columns", columns_before + column + 1), self._column_x(column), top)
        height = 16 if printed_headings(self._area, "columns") else 13
        return top + height

    def _draw_row_heading(self, row_number: int, middle_y: float) -> None:
        group = self._plan.cell_drawer.row_groups.get(row_number)
        if group and group["color"] and not printed_headings(self._area, "rows"):
            self._put_left_of_grid(label(group["letters"], 12, edge_of(group["color"]), bold=True), middle_y)
        elif self._plan.has_headings("rows"):
            self._put_left_of_grid(self._heading("rows", row_number), middle_y)

    def _heading(self, lines: str, number: int) -> Box:
        """A number that only helps to find cells is written as in a move, so that it is not taken for points."""
        if headings := printed_headings(self._area, lines):
            widest = self._cell_width if lines == "columns" else None
            return label(headings[number - 1], 12, self._edge, bold=True, max_width=widest)
        letter = "r" if lines == "rows" else "c"
        return label(f"{letter}{number}", CAPTION_SIZE, FAINT).as_part("heading")

    # One line of cells

    def _draw_line(self, line: GridLine, top: float) -> float:
        """Draw one line of cells with all that lies at it, and return where it ends."""
        cells = self._bands.cells_in[line]
        self._line_tops[line] = top
        if self._placement.above_line[line] or any(self._points_above(cell) is not None for cell in cells):
            top += _POINTS_HEIGHT
        self._cell_tops[line] = top
        self._draw_row_heading(line.row, top + CELL_SIZE / 2)
        for prize in self._placement.above_line[line]:
            self._draw_prize_above(prize, top)
        for cell in cells:
            self._draw_cell(cell, top)
        self._draw_prizes_after(line, top)
        bottom = self._draw_prizes_below(line, top + CELL_SIZE)
        return self._draw_feet(line, bottom)

    def _points_above(self, cell: CellLayout) -> int | None:
        """A cell's own points, unless they lie inside it."""
        return None if self._placement.cells_must_touch else cell["points"]

    def _draw_cell(self, cell: CellLayout, top: float) -> None:
        x = self._column_x(self._bands.column_of(cell))
        icon = self._placement.icon_in_cell.get(cell["label"])
        prizes = self._plan.cell_sides[cell["label"]]
        self._put(self._plan.cell_drawer.draw(cell, self._cell_width, icon=icon, prizes=prizes), x, top)
        points = self._points_above(cell)
        if points is not None:
            self._put(pennant(signed(points), self._area["color"]), x, top - _POINTS_HEIGHT)

    def _draw_prize_above(self, prize: Prize, cell_top: float) -> None:
        """The points for two cells, on a bracket that joins them."""
        (left, y), (right, _) = map(self._middle, prize.cells)
        bracket_top = cell_top - _BRACKET_HEIGHT
        bracket = [(left, y), (left, bracket_top), (right, bracket_top), (right, y)]
        self._back.append(polyline(bracket, self._edge, _THIN_LINE))
        self._put(prize.tokens[0], self._prize_x(prize), cell_top - _POINTS_HEIGHT)

    def _draw_prizes_after(self, line: GridLine, cell_top: float) -> None:
        prizes = self._placement.after_line[line]
        if not prizes:
            return
        pointer = arrow(self._edge, across=1)
        together = row([row([pointer, *prize.needs_captions(), *prize.tokens], gap=3) for prize in prizes], gap=6)
        self._put(together, self._cells_right + 4 + together.width / 2, cell_top + (CELL_SIZE - together.height) / 2)

    def _draw_prizes_below(self, line: GridLine, top: float) -> float:
        """The prizes of one cell or of two neighbors. Returns where they end."""
        hung: list[_Hung] = []
        for prize in self._placement.below_line[line]:
            x = self._prize_x(prize)
            picture = stack([*prize.tokens, *prize.needs_captions()], gap=2, align=MIDDLE)
            hung.append(self._hang(picture, x, top, _STEM, hung))
            self._draw_stems(prize, x, hung[-1].top)
        return max((each.bottom for each in hung), default=top)

    def _draw_feet(self, line: GridLine, top: float) -> float:
        """The prizes of columns and diagonals. Returns where they end."""
        feet = self._placement.feet[line]
        if not feet:
            return top
        hung: list[_Hung] = []
        for column, prize in feet:
            pointer = arrow(self._edge, down=1)
            if prize.place == "diagonal":  # its own line points at it
                pointer = Box(pointer.width, pointer.height)
            picture = stack([pointer, *prize.needs_captions(), *prize.tokens], gap=2, align=MIDDLE)
            hung.append(self._hang(picture, self._column_x(column), top, 3, hung))
        bottom = max(each.bottom for each in hung)
        if self._plan.lacks_landmarks and all(foot.prize.is_points and foot.column >= 0 for foot in feet):
            self._put_left_of_grid(label("pts", CAPTION_SIZE, FAINT).as_part("heading"), bottom - 11)
        if all(foot.prize.is_race and foot.column >= 0 and len(foot.prize.tokens) == 2 for foot in feet):
            later_height = feet[0].prize.tokens[1].height
            self._put_left_of_grid(label("first", CAPTION_SIZE, FAINT), bottom - 1.5 * later_height - 4)
            self._put_left_of_grid(label("later", CAPTION_SIZE, FAINT), bottom - 0.5 * later_height - 2)
        return bottom

    def _hang(self, picture: Box, x: float, top: float, gap: float, earlier: list[_Hung]) -> _Hung:
        """Draw a picture a gap below `top`, or below those of the earlier ones that are in its way."""
        left = x - picture.width / 2
        right = x + picture.width / 2
        for other in earlier:
            if other.left < right + 1 and left < other.right + 1:
                top = max(top, other.bottom)
        top += gap
        self._put(picture, x, top)
        return _Hung(left, right, top, top + picture.height)

    def _draw_stems(self, prize: Prize, prize_x: float, prize_top: float) -> None:
        """Join a prize to the cells above it. Each stem leans towards it, and ends behind it."""
        for cell in prize.cells:
            if cell["row"] == prize.cells[0]["row"]:
                cell_x, cell_y = self._middle(cell)
                stem_x = cell_x + (prize_x - cell_x) * 0.3
                stem = [(stem_x, cell_y), (stem_x, prize_top - _STEM), (prize_x, prize_top + 9)]
                self._back.append(polyline(stem, self._edge, 2))

    # What joins cells, once all of them have their places

    def _draw_guides(self) -> None:
        """Lead the eye across the gaps in a row or column that has a prize, and in a row that is a group."""
        has_gaps = len(self._area["cells"]) < self._area["rows"] * self._area["columns"]
        if not has_gaps or self._bands.count > 1:
            return
        for row_number, group in self._plan.cell_drawer.row_groups.items():
            last_cell = self._bands.cells_in[GridLine(0, row_number)][-1]
            x, y = self._middle(last_cell)
            self._back.append(polyline([(0, y), (x, y)], edge_of(group["color"] or WHITE), _THIN_LINE))
        pale = mix(self._edge, WHITE, 0.55)
        for prizes in self._placement.after_line.values():
            for prize in prizes:
                x, y = self._middle(prize.cells[0])
                self._back.append(polyline([(x, y), (self._cells_right, y)], pale, _THIN_LINE))
        for line, feet in self._placement.feet.items():
            for _, prize in feet:
                if prize.place == "column":
                    x, y = self._middle(prize.cells[0])
                    self._back.append(polyline([(x, y), (x, self._cell_tops[line] + CELL_SIZE)], pale, _THIN_LINE))

    def _draw_diagonals(self) -> None:
        """A line through the cells of each, and on past the last one's corner to its prize."""
        for prize in self._placement.diagonals:
            middles = [self._middle(cell) for cell in prize.cells]
            first_x, _ = middles[0]
            last_x, last_y = middles[-1]
            sideways = 1 if last_x > first_x else -1
            end = (last_x + sideways * (self._cell_width / 2 + 9), last_y + CELL_SIZE / 2 + 9)
            self._back.append(polyline([*middles, end], self._edge, 2.5))

    def _draw_stems_to_lower_cells(self) -> None:
        """A prize between two rows is joined to the cell below it too."""
        for prizes in self._placement.below_line.values():
            for prize in prizes:
                if prize.cells[0]["row"] != prize.cells[-1]["row"]:
                    x, y = self._middle(prize.cells[-1])
                    self._back.append(polyline([(x, y - CELL_SIZE / 2 - _STEM - 2), (x, y)], self._edge, 2))

    def _hints_svg(self) -> str:
        svg = ""
        for earlier, later, picture in self._plan.hints:
            x, y = self._middle(earlier)
            if earlier["row"] == later["row"]:
                later_x, _ = self._middle(later)
                svg += picture.centered_at((x + later_x) / 2, y)
            else:
                lower_line = max(self._bands.line_of(earlier), self._bands.line_of(later))
                svg += picture.centered_at(x, self._line_tops[lower_line] - self._plan.row_gap / 2)
        return svg
