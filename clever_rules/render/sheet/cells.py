"""One cell of an area: its tint, what is printed on it, and the blank for a player's mark."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

from ...engine.view_types import SheetView
from ...layout.data_types import AreaLayout, CellLayout, Mark
from ...layout.index import skipping_track
from .blanks import Overlay, Template
from .cell_groups import group_outline, lettered_groups, row_groups
from .drawing import (
    FAINT,
    INK,
    PALE_PEN,
    PEN,
    SIGNAL,
    WHITE,
    Box,
    Point,
    edge_of,
    ink_on,
    mix,
    part_svg,
    polyline,
    rectangle,
    tag,
)
from .icons import draw_mark, highlight_ring, penciled
from .lettering import label, signed, text_width

CELL_SIZE = 34
"""The usual width and height of a cell."""

Shares = Mapping[str, float]
"""What a heat map shows in each cell, by label."""

_HOTTEST = "#0b3a6b"  # a heat map's color for a share of 1
_LOST_CELL_DASH = mix(PALE_PEN, WHITE, 0.25)
_VEIL_OPACITY = 0.55
_SMALL_PRINT_SIZE = 10.5
_CORNER_TEXT_SIZE = 8
_PACKED_ENLARGEMENT = 1.15  # of all type in a cell, since a packed sheet is shown small
_WIDEST_CORNER_TEXT = 54  # a longer one is set in smaller type


class _Inside(NamedTuple):
    """A cell's size, and the middle and the width of the part of it that is free for a mark."""

    width: float
    height: float
    middle: Point
    free_width: float


def is_list(area: AreaLayout) -> bool:
    """Whether an area is one line of cells that all have names, which read best as a list."""
    is_one_line = area["rows"] == 1 or area["columns"] == 1
    return is_one_line and all(cell["title"] and not cell["region"] for cell in area["cells"])


def printed_text(cell: CellLayout) -> str:
    """The figures that are printed inside a cell, each after its sign."""
    figures = {"": cell["printed"], "×": cell["multiplier"], "≥": cell["minimum"], "≤": cell["maximum"]}
    return " ".join([sign + signed(figure) for sign, figure in figures.items() if figure is not None])


class CellDrawer:
    """Draws the cells of one area, at any width from `least_width`. With `shares`, they form a heat map.

    `lines_to_number` holds "rows" or "columns", if a reader has to find them by number.
    """

    def __init__(
        self, template: Template, area: AreaLayout, shares: Shares | None, lines_to_number: Collection[str]
    ) -> None:
        self.lines_to_number = lines_to_number
        self.is_heat_map = shares is not None
        self.has_regions = any(cell["region"] for cell in area["cells"])
        self.takes_numbers = any(way["mark"] == "number" for way in area["ways"])
        self.row_groups = row_groups(area)
        self._template = template
        self._type_scale = _PACKED_ENLARGEMENT if template.is_packed else 1
        self._area = area
        self._shares = shares or {}
        self._edge = edge_of(area["color"])
        self._groups = {
            cell["label"]: [group for group in area["groups"] if cell["label"] in group["cells"]]
            for cell in area["cells"]
        }
        self._crosses_only_circles = _crosses_only_circles(area)
        self._skipping_track = skipping_track(area)
        self._marked_from_start = {cell["label"] for cell in area["cells"] if cell["start"] is not None}
        self.corner_texts = self._corner_texts()
        self.least_width = max(map(self._width_needed, area["cells"]))

    def _corner_texts(self) -> dict[str, list[str]]:
        """The tiny texts in the lower left of each cell: its place on a track or its column, its groups, its name."""
        area = self._area
        texts: dict[str, list[str]] = {cell["label"]: [] for cell in area["cells"]}
        winding_tracks = _winding_tracks(area)
        for track in winding_tracks:
            for position, cell_label in enumerate(track, 1):
                texts[cell_label].append(f"{position}.")
        lacks_column_numbers = "columns" in self.lines_to_number and "columns" not in area["numbered"]
        if lacks_column_numbers and area["rows"] == 1 and not winding_tracks:
            for cell in area["cells"]:
                texts[cell["label"]].append(str(cell["column"]))
        for group in lettered_groups(area):
            if group not in self.row_groups.values():  # those have their letters before the row
                for cell_label in group["cells"]:
                    texts[cell_label].append(group["letters"])
        if not is_list(area):
            for cell in area["cells"]:
                if cell["title"]:
                    texts[cell["label"]].append(cell["title"])
        return texts

    def _width_needed(self, cell: CellLayout) -> float:
        print_width = text_width(printed_text(cell), _SMALL_PRINT_SIZE, bold=True)
        corner_width = text_width(" ".join(self.corner_texts[cell["label"]]), _CORNER_TEXT_SIZE, bold=True)
        return max(print_width * self._type_scale + 5, min(corner_width * self._type_scale, _WIDEST_CORNER_TEXT) + 6)

    def draw(
        self,
        cell: CellLayout,
        width: float,
        *,
        height: float = CELL_SIZE,
        icon: Box | None = None,
        before: Box | None = None,
        prizes: Box | None = None,
    ) -> Box:
        """A cell. An `icon` lies beneath its mark, with what comes `before` at its left and `prizes` at its right."""
        fill = self._fill(cell)
        ink = self._ink(cell, fill)
        will_hold_number = self.takes_numbers or self.is_heat_map or isinstance(cell["start"], int)
        has_small_print = bool(printed_text(cell)) and will_hold_number  # at the top, to leave room for that number
        left = before.width + 2 if before else 0
        right = width - prizes.width - 2 if prizes else width
        middle = ((left + right) / 2, height / 2 + 3 * self._type_scale if has_small_print else height / 2)
        inside = _Inside(width, height, middle, free_width=right - left)

        svg = self._background(width, height, fill)
        if not self.is_heat_map:
            svg += self._outlines_and_corner(cell, inside, ink)
        if before:
            svg += before.at(2, (height - before.height) / 2)
        if prizes:
            svg += prizes.at(right, (height - prizes.height) / 2)
        if icon:
            svg += icon.centered_at(*middle)
        if content := self._share_or_start(cell, inside.free_width, ink):
            svg += content.centered_at(*middle)
        print_svg = self._print_svg(cell, inside, ink, is_small=has_small_print)
        blank = self._blank(cell, inside, is_dark=ink != INK, has_icon=icon is not None)
        if self._template.is_packed:
            svg += self._template.blank(partial(blank.fill_over, print_svg))
        else:
            svg += self._template.blank(blank.fill) + print_svg
        return Box(width, height, svg).as_part("cell", cell["label"], area=self._area["name"], region=cell["region"])

    def _print_svg(self, cell: CellLayout, inside: _Inside, ink: str, *, is_small: bool) -> str:
        printed = printed_text(cell)
        if is_small:
            color = FAINT if self._fill(cell) == WHITE else ink
            small_print = label(printed, _SMALL_PRINT_SIZE * self._type_scale, color, bold=True)
            return small_print.centered_at(inside.middle[0], 7)
        size = (15 if cell["printed"] is None else 17) * self._type_scale
        large_print = label(printed, size, ink, bold=self._template.is_packed, max_width=inside.free_width - 5)
        return large_print.centered_at(*inside.middle)

    def _fill(self, cell: CellLayout) -> str:
        if self.is_heat_map:
            return mix(WHITE, _HOTTEST, self._shares.get(cell["label"], 0))
        return cell["tint"] or WHITE

    def _ink(self, cell: CellLayout, fill: str) -> str:
        """A group's shape is white inside, whatever the cell's tint."""
        if not self.is_heat_map and any(group["shape"] for group in self._groups[cell["label"]]):
            return INK
        return ink_on(fill)

    def _background(self, width: float, height: float, fill: str) -> str:
        if self.has_regions:  # their cells are tiles that touch
            return rectangle(width, height, fill, mix(fill, INK, 0.25), radius=0)
        return rectangle(width, height, fill, self._edge)

    def _outlines_and_corner(self, cell: CellLayout, inside: _Inside, ink: str) -> str:
        groups = self._groups[cell["label"]]
        outlines = "".join(group_outline(group, inside.width, inside.height, ink) for group in groups)
        without_repeats = dict.fromkeys(self.corner_texts[cell["label"]])
        size = _CORNER_TEXT_SIZE * self._type_scale
        corner = label(" ".join(without_repeats), size, ink, bold=True, max_width=inside.width - 6)
        return outlines + corner.as_part("corner").at(2.5, inside.height - size - 2)

    def _share_or_start(self, cell: CellLayout, width: float, ink: str) -> Box | None:
        """On a heat map the share of a cell that can be filled, or else the mark that it has from the start."""
        start = cell["start"]
        if self.is_heat_map and start in (None, "circle"):
            share = self._shares.get(cell["label"], 0)
            return label(f"{share:.0%}", 12.5, ink, bold=True, max_width=width - 4)
        if start is not None:
            return draw_mark(start, width, ink)
        return None

    def _blank(self, cell: CellLayout, inside: _Inside, *, is_dark: bool, has_icon: bool) -> "_CellBlank":
        return _CellBlank(
            self._area["name"],
            cell,
            inside,
            pen=WHITE if is_dark and not has_icon else PEN,
            veil=self._veil(cell),
            has_icon=has_icon,
            is_circled_first=self._crosses_only_circles and cell["start"] is None,
            later_cells=self._later_cells(cell["label"]),
            lies_under_print=printed_text(cell) != "" and not self._template.is_packed,
        )

    def _veil(self, cell: CellLayout) -> str | None:
        """The color that dims a marked cell, where entries mark connected tinted cells, so that open ones stand out."""
        if not cell["tint"] or not any(way["connected"] for way in self._area["ways"]):
            return None
        return INK if self._template.is_packed else WHITE

    def _later_cells(self, cell_label: str) -> set[str]:
        """The cells further along a track, a mark in any of which means that this one was skipped."""
        track = self._skipping_track
        if cell_label not in track:
            return set()
        return set(track[track.index(cell_label) + 1 :]) - self._marked_from_start


def _crosses_only_circles(area: AreaLayout) -> bool:
    """Whether an area has crosses, and each is made over a circle."""
    crossed_over = {way["over"] for way in area["ways"] if way["mark"] == "cross"}
    return crossed_over == {"circle"}


def _winding_tracks(area: AreaLayout) -> list[list[str]]:
    """The cells of each track that does not run straight."""
    tracks = [way["track"] for way in area["ways"] if way["track"]]
    return [track["cells"] for track in tracks if track["direction"] == "winding" and len(track["cells"]) > 1]


class _CellBlank:
    """What is drawn over one printed cell: its highlight, its marks, and a dash once it is lost."""

    def __init__(
        self,
        area: str,
        cell: CellLayout,
        inside: _Inside,
        *,
        pen: str,
        veil: str | None,
        has_icon: bool,
        is_circled_first: bool,
        later_cells: set[str],
        lies_under_print: bool,
    ) -> None:
        self._area = area
        self._cell = cell
        self._inside = inside
        self._pen = pen
        self._veil = veil
        self._has_icon = has_icon
        self._is_circled_first = is_circled_first
        self._later_cells = later_cells
        self._lies_under_print = lies_under_print
        self._dash = ""  # like the marks, it is drawn when it is first needed, and then kept
        self._drawn_marks: dict[tuple[Mark | None, Mark, bool], str] = {}

    def fill(self, overlay: Overlay) -> str:
        area, cell, state = self._area, self._cell, overlay.state
        cell_label = cell["label"]
        highlighted = overlay.highlight.get(area, ())
        svg = ""
        if cell_label in highlighted or cell["region"] in highlighted:
            svg += highlight_ring(self._inside.width, self._inside.height, radius=4)
        if state is None:
            return svg

        mark = state.sheet["areas"][area].get(cell_label, cell["start"])
        if mark is None:
            if self._is_lost(state.sheet):
                svg += self._lost_dash()
            elif cell_label not in state.draft["areas"][area] and self._is_lost(state.draft):
                svg += part_svg(self._dash_in(SIGNAL), "at-stake")
        elif mark != cell["start"]:
            svg += self._mark_over(cell["start"], mark, is_draft=False)

        drafted = state.draft["areas"][area].get(cell_label)
        if drafted is not None and drafted != mark:
            svg += penciled(self._mark_over(mark, drafted, is_draft=True))
        return svg

    def fill_over(self, print_svg: str, overlay: Overlay) -> str:
        """The same over the cell's print. That fades under a cross or a dash, so that the open cells stand out."""
        if overlay.state and print_svg:
            mark = overlay.state.sheet["areas"][self._area].get(self._cell["label"])
            if mark == "cross" or (mark is None and self._is_lost(overlay.state.sheet)):
                print_svg = tag("g", print_svg, opacity=0.45)
        return print_svg + self.fill(overlay)

    def _is_lost(self, sheet: SheetView) -> bool:
        """Whether the cell, if it is empty, has been skipped or lies in a closed area."""
        return self._area in sheet.get("closed", ()) or not self._later_cells.isdisjoint(sheet["areas"][self._area])

    def _lost_dash(self) -> str:
        if not self._dash:
            self._dash = part_svg(self._dash_in(_LOST_CELL_DASH), "lost")
        return self._dash

    def _dash_in(self, color: str) -> str:
        x, y = self._inside.middle[0], self._inside.height / 2
        reach = self._inside.free_width / 2 - 4
        return polyline([(x - reach, y), (x + reach, y)], color, 2)

    def _mark_over(self, before: Mark | None, mark: Mark, *, is_draft: bool) -> str:
        key = (before, mark, is_draft)
        if key not in self._drawn_marks:
            self._drawn_marks[key] = self._draw_mark_over(before, mark, is_draft)
        return self._drawn_marks[key]

    def _draw_mark_over(self, before: Mark | None, mark: Mark, is_draft: bool) -> str:
        """A view has only a cell's latest mark, so a cross brings along the circle that must have come first."""
        is_pale = isinstance(mark, str) and self._lies_under_print and not is_draft
        color = PALE_PEN if is_pale else self._pen
        veil = ""
        if self._veil and not is_draft:
            color = PEN if self._veil == WHITE else WHITE
            size = {"width": self._inside.width, "height": self._inside.height}
            veil = tag("rect", **size, rx=4, fill=self._veil, fill_opacity=_VEIL_OPACITY)
        marks = [mark]
        if mark == "cross" and before is None and self._is_circled_first:
            marks.insert(0, "circle")
        pictures = [draw_mark(each, self._inside.free_width, color, halo=self._has_icon) for each in marks]
        return veil + "".join(picture.centered_at(*self._inside.middle) for picture in pictures)
