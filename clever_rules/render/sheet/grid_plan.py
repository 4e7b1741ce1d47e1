"""What stands at an area's grid of cells, and how much room that takes. `cell_grid.py` draws it."""

from typing import NamedTuple

from ...layout.data_types import AreaLayout, CellLayout
from .bands import Bands, printed_headings
from .blanks import Template
from .cells import CellDrawer
from .drawing import MIDDLE, Box, edge_of, row, stack
from .icons import arrow
from .lettering import label
from .prize_placement import PrizePlacement
from .prizes import prizes_of
from .track_hints import TrackLink, sign_between, track_links

NARROW_CELL = 26
"""Between narrower cells there is no room for hints."""


class TrackHint(NamedTuple):
    """The sign or arrow between two neighbors on a track."""

    earlier: CellLayout
    later: CellLayout
    picture: Box


class GridPlan:
    """One area in bands of at most `most_columns`, with cells that are at least `cell_width` wide."""

    def __init__(
        self, template: Template, area: AreaLayout, cell_drawer: CellDrawer, most_columns: int, cell_width: int
    ) -> None:
        self.area = area
        self.cell_drawer = cell_drawer
        self.edge = edge_of(area["color"])
        self.bands = Bands(area, most_columns)
        self.prizes = prizes_of(area, template)
        self.placement = PrizePlacement(area, self.prizes, self.bands, cell_drawer)
        self.cell_sides = {cell["label"]: self.placement.side_of_cell(cell) for cell in area["cells"]}
        self.lacks_landmarks = self._lacks_landmarks()
        self._tracks = [way["track"] for way in area["ways"] if way["track"]]
        self._is_squeezed = cell_width < NARROW_CELL
        self.hints = [] if self._is_squeezed else self._hints()
        self.column_gap, self.row_gap = self._gaps(hint_padding=5 if template.has_rules else 3)
        self.least_cell_width = self._least_cell_width(cell_width)

    def can_be_squeezed(self) -> bool:
        """Whether nothing but arrows stands between, above or below the cells."""
        has_signs = any(track["order"] or track["step"] for track in self._tracks)
        return not has_signs and all(prize.place == "row" for prize in self.prizes)

    def has_headings(self, lines: str) -> bool:
        """Whether the "rows" or the "columns" have their titles or their numbers before them."""
        if printed_headings(self.area, lines) or self.lacks_landmarks:
            return True
        if self.area["rows"] == 1:  # the cells of a single row carry their own numbers
            return False
        return lines in self.cell_drawer.lines_to_number or (lines == "columns" and self.bands.count > 1)

    def _lacks_landmarks(self) -> bool:
        """Whether a grid has no printed numbers, numbered lines or tracks by which to find a cell that a move names."""
        area = self.area
        if area["rows"] == 1 or area["numbered"] or self.cell_drawer.row_groups:
            return False
        if area["row_titles"] or area["column_titles"]:
            return False
        has_printed_numbers = any(cell["printed"] is not None for cell in area["cells"])
        has_free_way = any(way["track"] is None for way in area["ways"])
        return has_free_way and not has_printed_numbers

    def _hints(self) -> list[TrackHint]:
        links = track_links(self.area, self.bands)
        return [TrackHint(link.earlier, link.later, self._hint_picture(link).as_part("hint")) for link in links]

    def _hint_picture(self, link: TrackLink) -> Box:
        pointer = arrow(self.edge, across=link.across, down=link.down)
        sign = sign_between(link)
        if not sign:
            return pointer
        if not link.track["step"]:
            return label(sign, 13, bold=True)
        if link.across:
            return stack([label(sign, 9.5, bold=True), pointer], align=MIDDLE)
        return row([pointer, label(sign, 9.5, bold=True)], gap=1)

    def _gaps(self, hint_padding: float) -> tuple[float, float]:
        """The room between two columns and between two rows, which holds the largest hint."""
        column_gap = row_gap = self._least_gap()
        for hint in self.hints:
            if hint.earlier["row"] == hint.later["row"]:
                column_gap = max(column_gap, hint.picture.width + hint_padding)
            else:
                row_gap = max(row_gap, hint.picture.height + 2)
        return column_gap, row_gap

    def _least_gap(self) -> float:
        if self.cell_drawer.has_regions:
            return 0
        if self.placement.diagonals:
            return 7  # so that the line shows between the cells
        return 2 if self._is_squeezed else 4

    def _least_cell_width(self, wanted: float) -> float:
        """The width at which every cell holds its print, its icon and the prizes at its side."""
        icon_widths = [icon.width + 2 for icon in self.placement.icon_in_cell.values()]
        side_widths = [side.width - 3 for side in self.cell_sides.values() if side]
        return max(wanted, self.cell_drawer.least_width, *icon_widths) + max(side_widths, default=0)
