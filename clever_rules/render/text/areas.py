"""One area of the sheet as lines of text."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from ...layout.data_types import AreaLayout, CellLayout
from ..sheet.races import Standing
from .annotations import Annotations, Level, LineKey, position_of
from .cells import AreaCells
from .columns import TextPanel
from .lines import bold, dim, flowed, joined, line, padded, paint, wrapped
from .look import Look

_LEAST_CELL_WIDTH = 3
_NOTE_GAP = "  "
_COLUMN_HEADINGS = LineKey(0, Level.CELLS)  # as a row before the first


def area_text_panel(
    look: Look, cells: AreaCells, races: Mapping[int, Standing], points: int, page_width: int, *, is_closed: bool
) -> TextPanel:
    """An area under its title, with its points so far. `races` go by the indexes of its rewards."""
    area = cells.area
    annotations = Annotations(look, cells, races)
    notes = list({note.plain: note for note in annotations.notes}.values())  # without repeats
    title = line(Text(f" {area['title']} {points:>3} ", paint(area["color"], is_bold=True)))
    if is_closed:
        title.append(bold(" closed"))
    body = _Body(cells, annotations, is_numbered=_lacks_landmarks(area, look))
    if cells.is_list:
        rest = body.as_list()
        least_width = _widest([title, *rest])
    else:
        rest = body.as_grid(page_width)
        least_width = _widest(rest)

    def draw_bare(width: int) -> list[Text]:
        head, _foot = _title_and_foot(title, notes, width)
        return [*head, *rest]

    def draw(width: int) -> list[Text]:
        head, foot = _title_and_foot(title, notes, width)
        return [*head, *rest, *foot]

    return TextPanel(area["name"], least_width, draw, draw_bare)


def _lacks_landmarks(area: AreaLayout, look: Look) -> bool:
    """Whether a grid needs numbers at its rows and columns, for a player to find a cell that is named by them."""
    has_printed_numbers = any(cell["printed"] is not None for cell in area["cells"])
    has_free_way = any(way["track"] is None for way in area["ways"])
    is_plain_grid = area["rows"] > 1 and not look.cell_names[area["name"]].row_titles
    return is_plain_grid and has_free_way and not has_printed_numbers


def _headings(titles: list[str], count: int, is_numbered: bool) -> list[str]:
    """What stands at each row, or at each column."""
    if titles or not is_numbered:
        return titles
    return [f"{number}." for number in range(1, count + 1)]


def _title_and_foot(title: Text, notes: list[Text], width: int) -> tuple[list[Text], list[Text]]:
    """Each note stands after the title if there is room for it, or else at the foot."""
    at_foot = []
    for note in notes:
        if title.cell_len + len(_NOTE_GAP) + note.cell_len <= width:
            title = line(title, _NOTE_GAP, note)
        else:
            at_foot.append(note)
    return wrapped(title, width), flowed(at_foot, width, _NOTE_GAP)


class _Body:
    """An area's cells with all that stands around them."""

    def __init__(self, cells: AreaCells, annotations: Annotations, *, is_numbered: bool) -> None:
        self._row_headings = _headings(cells.area["row_titles"], cells.area["rows"], is_numbered)
        self._column_headings = _headings(cells.area["column_titles"], cells.area["columns"], is_numbered)
        self._cells = cells
        self._area = cells.area
        self._annotations = annotations
        self._contents = {
            label: line(cells.content(cell, annotations.in_cells.get(label)), annotations.signs_inside.get(label, ""))
            for label, cell in cells.by_label.items()
        }

    def _cell(self, cell: CellLayout, width: int) -> Text:
        label = cell["label"]
        sign = self._annotations.signs_before.get(label, " ")
        prizes_below = self._annotations.in_lines.get(LineKey(cell["row"], Level.CELL_PRIZES))
        return self._cells.draw(cell, self._contents[label], width, sign, has_prizes_below=bool(prizes_below))

    def as_list(self) -> list[Text]:
        """A line for each cell, after its title."""
        cell_width = max(_LEAST_CELL_WIDTH, _widest(self._contents.values()))
        titles = [Text(f" {cell['title']}") for cell in self._area["cells"]]
        title_width = _widest(titles) + 1
        return [
            line(padded(title, title_width), self._cell(cell, cell_width))
            for cell, title in zip(self._area["cells"], titles, strict=True)
        ]

    def as_grid(self, page_width: int) -> list[Text]:
        """The rows, in several bands of columns if they are wider than the page."""
        column_count = self._area["columns"]
        cell_width = self._cell_width()
        pitch = cell_width + 1
        grid_lines = self._grid_lines(cell_width)
        headings = {key: self._line_heading(key) for key in grid_lines}
        heading_width = self._heading_width(headings.values())
        row_prizes = {
            LineKey(row, Level.CELLS): joined(prizes, " ") for row, prizes in self._annotations.after_rows.items()
        }
        room = page_width - heading_width - 2 - _widest(row_prizes.values())
        columns_per_band = max(1, room // pitch)

        lines = []
        for first in range(1, column_count + 1, columns_per_band):
            band = range(first, min(first + columns_per_band, column_count + 1))
            for key in sorted(grid_lines):
                text = padded(dim(headings[key]), heading_width)
                _append_band(text, grid_lines[key], band, heading_width, pitch)
                if key in row_prizes and column_count in band:
                    text = line(padded(text, heading_width + len(band) * pitch + 1), row_prizes[key])
                lines.append(text)
        return lines

    def _cell_width(self) -> int:
        """All columns are as wide as the widest thing in any."""
        texts = [*self._contents.values(), *map(Text, self._area["column_titles"])]
        for by_position in self._annotations.in_lines.values():
            texts += by_position.values()
        return max(_LEAST_CELL_WIDTH, _widest(texts))

    def _grid_lines(self, cell_width: int) -> dict[LineKey, dict[int, Text]]:
        """What each line has at each position: a text of the cells' width, with the gap before it."""

        def like_a_cell(text: Text) -> Text:
            return line(" ", padded(text, cell_width, "center"))

        lines = {}
        if self._column_headings:
            headings = enumerate(self._column_headings, 1)
            lines[_COLUMN_HEADINGS] = {position_of(column): like_a_cell(dim(text)) for column, text in headings}
        for key, by_position in self._annotations.in_lines.items():
            lines[key] = {position: like_a_cell(text) for position, text in by_position.items()}
        for cell in self._area["cells"]:
            cells_of_row = lines.setdefault(LineKey(cell["row"], Level.CELLS), {})
            cells_of_row[position_of(cell["column"])] = self._cell(cell, cell_width)
        return lines

    def _line_heading(self, key: LineKey) -> str:
        if key.level in (Level.CELL_POINTS, Level.COLUMN_POINTS):
            return "pts"
        if key.level == Level.CELLS and key != _COLUMN_HEADINGS and self._row_headings:
            return self._row_headings[key.row - 1]
        return ""

    def _heading_width(self, headings: Iterable[str]) -> int:
        """It leaves room for the heading of the last row, even if that has no cells."""
        last_row = self._line_heading(LineKey(self._area["rows"], Level.CELLS))
        return max(len(heading) for heading in [*headings, last_row])


def _append_band(text: Text, by_position: dict[int, Text], band: range, indent: int, pitch: int) -> None:
    """Add to a line what it has in a band of columns. They start at `indent`, and lie `pitch` characters apart."""
    first_position = position_of(band.start)
    for position in sorted(by_position):
        if first_position <= position < position_of(band.stop):
            start = indent + (position - first_position) * pitch // 2
            text.pad_right(max(0, start - text.cell_len))
            text.append(by_position[position])


def _widest(texts: Iterable[Text]) -> int:
    return max((text.cell_len for text in texts), default=0)
