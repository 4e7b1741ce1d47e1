"""Draws an area's cells close together. A prize overlaps the edge of the cells that win it, in place of a stem."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ....layout.data_types import AreaLayout, CellLayout
from ..bands import MOST_COLUMNS, Bands, GridLine, printed_headings
from ..blanks import Template
from ..cell_groups import region_outlines
from ..cells import CELL_SIZE, CellDrawer
from ..drawing import INK, MIDDLE, Box, Point, mix, moved, polyline, rectangle, row, stack, tag
from ..icons import arrow, pennant
from ..lettering import label, signed
from ..prize_placement import PrizePlacement
from ..prizes import Prize, prizes_of
from ..track_hints import TrackLink, sign_between, track_links

_MANY_COLUMNS = 16
_NARROW_CELL = 31.25  # for so many columns: 22 pixels where a usual cell has 24
_LEAST_GAP = 1
_MOST_GAP = 4
_MOST_WIDENING = 26  # of a cell with its gap
_MOST_HEIGHTENING = 14
_OVERLAP = 3  # of a prize and its cell
_POINTS_HEIGHT = 19
_HEADING_SIZE = 12
_HEADING_HEIGHT = 14.7
_DIAGONAL_FOOT = 21  # the width of a prize beyond a corner
_SUM_SIGNS = {"sum": "+", "negative_sum": "−"}


class _Spacing(NamedTuple):
    cell_width: float
    cell_height: float
    column_gap: float
    row_gap: float


class TightGrid:
    """One area at any size from that of `smallest`. `loose` holds the prizes that have no place at it.

    `common_needs` is what each of its prizes takes, such as "2 of 6", if that is the same for all. It is not drawn.
    """

    def __init__(self, template: Template, area: AreaLayout, background: str, ink: str) -> None:
        self.area = area
        self.background = background
        self.ink = ink
        self.cell_drawer = CellDrawer(template, area, shares=None, lines_to_number=())
        self.bands = Bands(area, MOST_COLUMNS)
        self.sum_signs = _sum_signs(area)
        prizes = [prize for prize in prizes_of(area, template) if not self._is_told_by_signs(prize)]
        needs = {prize.needs for prize in prizes}
        self.common_needs = needs.pop() if len(needs) == 1 else ""
        if self.common_needs:
            prizes = [prize._replace(needs="") for prize in prizes]
        self.placement = PrizePlacement(area, prizes, self.bands, self.cell_drawer)
        self.loose = self.placement.loose
        self.cell_sides = {cell["label"]: self.placement.side_of_cell(cell) for cell in area["cells"]}
        self.least_cell_width = self._least_cell_width()
        self._line_count = self.bands.count * area["rows"]
        self.growth = _MOST_HEIGHTENING * self._line_count
        self.smallest = _TightDrawing(self, self._spacing(0, 0)).draw()

    def draw(self, width: float, height: float) -> Box:
        """The cells grow into spare room, but stay near a square."""
        widening = min((width - self.smallest.width) / self.bands.columns, _MOST_WIDENING)
        heightening = min((height - self.smallest.height) / self._line_count, _MOST_HEIGHTENING)
        widening = min(widening, heightening + _MOST_WIDENING / 2)
        return _TightDrawing(self, self._spacing(max(widening, 0), max(heightening, 0))).draw()

    def _spacing(self, widening: float, heightening: float) -> _Spacing:
        """The gaps get a part of what each column and row gains. The cells of regions always touch."""
        if self.cell_drawer.has_regions:
            return _Spacing(self.least_cell_width + widening, CELL_SIZE + heightening, 0, 0)
        wider_gap = min(widening / 2, heightening / 2 + 1, _MOST_GAP - _LEAST_GAP)
        higher_gap = min(heightening / 2, widening / 2 + 1, _MOST_GAP - _LEAST_GAP)
        return _Spacing(
            cell_width=self.least_cell_width + widening - wider_gap,
            cell_height=CELL_SIZE + heightening - higher_gap,
            column_gap=_LEAST_GAP + wider_gap,
            row_gap=_LEAST_GAP + higher_gap,
        )

    def _least_cell_width(self) -> float:
        wanted = _NARROW_CELL if self.bands.columns >= _MANY_COLUMNS else CELL_SIZE
        icon_widths = [icon.width + 2 for icon in self.placement.icon_in_cell.values()]
        side_widths = [side.width - 3 for side in self.cell_sides.values() if side]
        return max(wanted, self.cell_drawer.least_width, *icon_widths) + max(side_widths, default=0)

    def _is_told_by_signs(self, prize: Prize) -> bool:
        return prize.is_sum and all(cell_label in self.sum_signs for cell_label in prize.labels())


def _sum_signs(area: AreaLayout) -> dict[str, str]:
    """A plus or a minus for each cell whose number counts once, in the sum of a part of the area."""
    signs: defaultdict[str, list[str]] = defaultdict(list)
    for term in area["score"]:
        for part in term["parts"]:
            if term["kind"] in _SUM_SIGNS and 1 < len(part["cells"]) < len(area["cells"]):
                for cell_label in part["cells"]:
                    signs[cell_label].append(_SUM_SIGNS[term["kind"]])
    return {cell_label: its_signs[0] for cell_label, its_signs in signs.items() if len(its_signs) == 1}


class _TightDrawing:
    """One grid at one spacing, drawn line by line from the top. The first column starts at an x of 0.

    Nothing at a cell is wider than the narrowest column, so the grid grows only by what its cells and gaps gain.
    """

    def __init__(self, grid: TightGrid, spacing: _Spacing) -> None:
        self._grid = grid
        self._area = grid.area
        self._bands = grid.bands
        self._placement = grid.placement
        self._spacing = spacing
        self._cell_tops: dict[GridLine, float] = {}
        self._cells: list[str] = []
        self._prizes: list[str] = []
        self._cells_right = self._column_x(self._bands.columns - 1) + spacing.cell_width / 2
        self._left = 0.0  # of all that has been drawn
        self._right = self._cells_right

    def draw(self) -> Box:
        top = 0.0
        for band in range(self._bands.count):
            top = self._draw_column_headings(band, top)
            for row_number in range(1, self._area["rows"] + 1):
                top = self._draw_line(GridLine(band, row_number), top) + self._spacing.row_gap
        outlines = region_outlines(self._area, self._middle, self._spacing.cell_width, self._spacing.cell_height)
        lines = tag("g", outlines + self._diagonals_svg() + self._hints_svg(), pointer_events="none")
        svg = "".join([self._guides_svg(), *self._cells, lines, *self._prizes])
        return Box(self._right - self._left, top - self._spacing.row_gap, moved(svg, -self._left, 0))

    def _column_x(self, column: float) -> float:
        """The middle of a column of a band, from 0."""
        return column * (self._spacing.cell_width + self._spacing.column_gap) + self._spacing.cell_width / 2

    def _middle(self, cell: CellLayout) -> Point:
        x = self._column_x(self._bands.column_of(cell))
        return x, self._cell_tops[self._bands.line_of(cell)] + self._spacing.cell_height / 2

    def _prize_column(self, prize: Prize) -> float:
        """That of a prize's cell, or halfway between those of its two."""
        return sum(self._bands.column_of(cell) for cell in prize.cells) / len(prize.cells)

    def _put(self, box: Box, x: float, top: float) -> None:
        """Draw a box with the middle of its top at a point."""
        self._prizes.append(box.at(x - box.width / 2, top))
        self._left = min(self._left, x - box.width / 2)
        self._right = max(self._right, x + box.width / 2)

    def _in_column(self, box: Box) -> Box:
        return box.shrunk_to(self._grid.least_cell_width, inf)

    def _pictures(self, prizes: list[Prize]) -> list[Box]:
        """The tokens of some prizes, each with what it takes."""
        return [picture for prize in prizes for picture in (*prize.tokens, *prize.needs_captions(self._grid.ink))]

    # Headings

    def _heading(self, text: str) -> Box:
        return label(text, _HEADING_SIZE, self._grid.ink, bold=True).as_part("heading")

    def _draw_column_headings(self, band: int, top: float) -> float:
        """Returns where they end."""
        headings = printed_headings(self._area, "columns")
        if not headings:
            return top
        columns_before = band * self._bands.columns
        for column in range(min(self._bands.columns, self._area["columns"] - columns_before)):
            self._put(self._in_column(self._heading(headings[columns_before + column])), self._column_x(column), top)
        return top + _HEADING_HEIGHT

    def _draw_row_heading(self, row_number: int, middle_y: float) -> None:
        if headings := printed_headings(self._area, "rows"):
            heading = self._heading(headings[row_number - 1])
        elif group := self._grid.cell_drawer.row_groups.get(row_number):
            heading = self._heading(group["letters"])
        else:
            return
        self._put(heading, -3 - heading.width / 2, middle_y - heading.height / 2)

    # One line of cells

    def _draw_line(self, line: GridLine, top: float) -> float:
        """Draw one line of cells with all that lies at it, and return where it ends."""
        top = self._draw_points_above(line, top)
        self._cell_tops[line] = top
        middle_y = top + self._spacing.cell_height / 2
        self._draw_row_heading(line.row, middle_y)
        for cell in self._bands.cells_in[line]:
            self._draw_cell(cell)
        if prizes := self._placement.after_line[line]:
            together = row(self._pictures(prizes), gap=1)
            self._put(together, self._cells_right + 1 + together.width / 2, middle_y - together.height / 2)
        bottom = self._draw_prizes_below(line, top + self._spacing.cell_height)
        return self._draw_feet(line, bottom)

    def _draw_points_above(self, line: GridLine, top: float) -> float:
        """Those of single cells, and of two side by side. Returns where the cells begin."""
        pennants = [(self._prize_column(prize), prize.tokens[0]) for prize in self._placement.above_line[line]]
        if not self._placement.cells_must_touch:
            for cell in self._bands.cells_in[line]:
                if cell["points"] is not None:
                    pennants.append((self._bands.column_of(cell), pennant(signed(cell["points"]), self._area["color"])))
        for column, picture in pennants:
            self._put(self._in_column(picture), self._column_x(column), top)
        return top + _POINTS_HEIGHT - 1 if pennants else top

    def _draw_cell(self, cell: CellLayout) -> None:
        cell_label = cell["label"]
        sign = self._grid.sum_signs.get(cell_label)
        picture = self._grid.cell_drawer.draw(
            cell,
            self._spacing.cell_width,
            height=self._spacing.cell_height,
            icon=self._placement.icon_in_cell.get(cell_label),
            before=label(sign, 13, bold=True) if sign else None,
            prizes=self._grid.cell_sides[cell_label],
        )
        self._cells.append(picture.centered_at(*self._middle(cell)))

    def _draw_prizes_below(self, line: GridLine, top: float) -> float:
        """The prizes of one cell or of two neighbors. Returns where the next line of cells may begin."""
        prizes = self._placement.below_line[line]
        if not prizes:
            return top
        bottom = self._hang([(self._prize_column(prize), prize) for prize in prizes], top - _OVERLAP)
        all_join_rows = all(prize.cells[0]["row"] != prize.cells[-1]["row"] for prize in prizes)
        if all_join_rows:
            return bottom - _OVERLAP - self._spacing.row_gap
        return bottom + 1 if line.row < self._area["rows"] else bottom

    def _draw_feet(self, line: GridLine, top: float) -> float:
        """The prizes of columns and diagonals. Returns where they end."""
        feet = self._placement.feet[line]
        bottom = self._hang([foot for foot in feet if foot.prize.place != "diagonal"], top + 1)
        for is_left in (True, False):
            prizes = [prize for column, prize in feet if prize.place == "diagonal" and (column < 0) == is_left]
            picture = stack([each.shrunk_to(_DIAGONAL_FOOT, inf) for each in self._pictures(prizes)], align=MIDDLE)
            if prizes:
                self._put(picture, self._corner_x(is_left), top + 1)
                bottom = max(bottom, top + 1 + picture.height)
        return bottom if feet else top

    def _corner_x(self, is_left: bool) -> float:
        """The middle of a prize beyond one of the lower corners."""
        beyond = _DIAGONAL_FOOT / 2 - _OVERLAP
        return -beyond if is_left else self._cells_right + beyond

    def _hang(self, prizes: Sequence[tuple[float, Prize]], top: float) -> float:
        """Draw prizes at their columns, each below any earlier one that is in its way. Returns where they end."""
        ends: list[tuple[float, float]] = []  # the column and the bottom of each
        for column, prize in prizes:
            picture = stack([self._in_column(each) for each in self._pictures([prize])], align=MIDDLE)
            its_top = max((bottom for other, bottom in ends if abs(other - column) < 1), default=top)
            self._put(picture, self._column_x(column), its_top)
            ends.append((column, its_top + picture.height))
        return max((bottom for _, bottom in ends), default=top)

    # What joins cells, once all of them have their places

    def _guides_svg(self) -> str:
        """Lines that lead the eye across the gaps in a row or column to its prize."""
        has_gaps = len(self._area["cells"]) < self._area["rows"] * self._area["columns"]
        if not has_gaps or self._bands.count > 1:
            return ""
        ends = []
        for prizes in self._placement.after_line.values():
            for prize in prizes:
                x, y = self._middle(prize.cells[0])
                ends.append([(x, y), (self._cells_right + _OVERLAP, y)])
        for line, feet in self._placement.feet.items():
            for _, prize in feet:
                if prize.place == "column":
                    x, y = self._middle(prize.cells[0])
                    ends.append([(x, y), (x, self._cell_tops[line] + self._spacing.cell_height + _OVERLAP)])
        color = mix(self._grid.background, self._grid.ink, 0.35)
        return "".join(polyline(each, color, 1.5) for each in ends)

    def _diagonals_svg(self) -> str:
        """A stroke across each corner at which two cells of a diagonal meet, and on to its prize."""
        svg = ""
        reach_x = (self._spacing.cell_width + self._spacing.column_gap) / 2
        reach_y = (self._spacing.cell_height + self._spacing.row_gap) / 2
        for prize in self._placement.diagonals:
            sideways = 1 if prize.cells[-1]["column"] > prize.cells[0]["column"] else -1
            for cell in prize.cells:
                x, y = self._middle(cell)
                x, y = x + sideways * reach_x, y + reach_y
                svg += polyline([(x - sideways * 6, y - 6), (x + sideways * 6, y + 6)], INK, 2)
        return svg

    def _hints_svg(self) -> str:
        svg = ""
        for link in track_links(self._area, self._bands):
            if picture := _hint_picture(link, self._grid.background, self._grid.ink):
                svg += picture.as_part("hint").centered_at(*self._hint_place(link))
        return svg

    def _hint_place(self, link: TrackLink) -> Point:
        """Between two cells, but out of the way of their numbers and prizes."""
        (x, y), (later_x, later_y) = self._middle(link.earlier), self._middle(link.later)
        to_edge = self._spacing.cell_height / 2
        if link.down:
            return x, max(y, later_y) - to_edge + _OVERLAP
        if link.track["step"]:  # a sign and a number
            return (x + later_x) / 2, y - to_edge + _OVERLAP
        return (x + later_x) / 2, y


def _hint_picture(link: TrackLink, background: str, ink: str) -> Box | None:
    """A track's sign on a small patch. Only one that runs against the order of reading needs arrows."""
    if sign := sign_between(link):
        content = label(sign, 12 if len(sign) == 1 else 9.5, ink, bold=True)
    elif link.across < 0 or link.down < 0:
        content = arrow(ink, across=link.across, down=link.down)
    else:
        return None
    width, height = content.width + 2.5, 12
    return Box(
        width, height, rectangle(width, height, background, radius=5) + content.centered_at(width / 2, height / 2)
    )
