"""What players call the cells of an area: by what the sheet prints, or else by counting."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..wording.english import counted, listing, ordinal
from .data_types import AreaLayout, CellLayout

_MOST_LISTED = 3  # more cells than this are only counted
_MOST_LISTED_BY_TITLES = 8  # where their names are as short as "H4"


class CellName(NamedTuple):
    """A name that has its area's title in the middle, so that this can be painted. `short` does without the area."""

    before: str
    area: str  # empty where the name needs none
    after: str
    short: str

    def __str__(self) -> str:
        return self.before + self.area + self.after


class CellNames:
    """Names an area's cells, as in "the red 9", "the 4 in yellow's second row" or "the fifth pink cell".

    No two cells have the same name, unless they are of one region. An area with no `other_areas` goes unnamed.
    """

    def __init__(self, area: AreaLayout, other_areas: Sequence[AreaLayout]) -> None:
        self._printed_rows = _if_distinct(area["row_titles"])
        self._printed_columns = _if_distinct(area["column_titles"])
        self._titles_elsewhere = {cell["title"] for other in other_areas for cell in other["cells"]}
        self._area = area
        self._title = area["title"] if other_areas else ""
        self._cells = {cell["label"]: cell for cell in area["cells"]}
        self._rows: dict[int, list[CellLayout]] = defaultdict(list)
        self._regions: dict[str | None, list[CellLayout]] = defaultdict(list)
        for cell in area["cells"]:
            self._rows[cell["row"]].append(cell)
            self._regions[cell["region"]].append(cell)
        self._times_printed = Counter(cell["printed"] for cell in area["cells"])
        self.row_titles = self._titles_of_tinted_rows()

    def _titles_of_tinted_rows(self) -> dict[int, str]:
        """What each row is called, if each is a group with a color and a title of its own."""
        tinted = {frozenset(group["cells"]): group["title"] for group in self._area["groups"] if group["color"]}
        titles = {row: tinted.get(_labels_of(cells), "") for row, cells in self._rows.items()}
        are_all_different = len(set(titles.values())) == len(titles) > 1
        return titles if are_all_different and all(titles.values()) else {}

    # One cell

    def of(self, label: str) -> CellName:
        """The name of a cell, or of the region that it lies in."""
        cell = self._cells[label]
        if cell["title"] and cell["title"] in self._titles_elsewhere:
            return self._then_area(cell["title"], "in")
        if cell["title"]:
            return _without_area(cell["title"])
        if cell["region"]:
            return self._of_region(self._regions[cell["region"]])
        if self.goes_by_its_number(label) and self._times_printed[cell["printed"]] == 1:
            return self._with_area("the", str(cell["printed"]))
        if self._printed_columns:
            return self._then_area(self._by_titles(cell), "of")
        if len(self._rows) == 1:
            return self._in_only_row(cell)
        if self._area["numbered"] == ["rows", "columns"] and not self._printed_rows:
            return self._then_area(f"row {cell['row']}, column {cell['column']}", "of")
        return self._in_its_row(cell)

    def within_row(self, label: str) -> str:
        """The name of a cell for somebody who knows its row, as in "the 4" or "the fifth cell"."""
        cell = self._cells[label]
        if cell["title"] or len(self._rows) == 1 or (self._printed_columns and not cell["region"]):
            return self.of(label).short
        if cell["region"]:
            region = self._regions[cell["region"]]
            return f"the region of {len(region)} in the {ordinal(region[0]['column'])} column"
        return " ".join(_counted_in(self._rows[cell["row"]], cell))

    def of_row(self, row: int) -> CellName:
        return self._with_row("", row)

    def _of_column(self, opening: str, column: int) -> CellName:
        if titles := self._printed_columns:
            return self._then_area(f"{opening}column {titles[column - 1]}", "of")
        return self._owned_by_area(opening, f"{ordinal(column)} column")

    def _by_titles(self, cell: CellLayout) -> str:
        """The name of a cell whose column has a title, as in "H4", or else "row X, column A"."""
        column = self._printed_columns[cell["column"] - 1]
        if len(self._rows) == 1:
            return f"column {column}"
        if not self._printed_rows:
            return f"column {column} of the {self.row_titles.get(cell['row']) or ordinal(cell['row'])} row"
        row = self._printed_rows[cell["row"] - 1]
        for letter, number in ((column, row), (row, column)):
            if len(letter) == 1 and letter.isalpha() and number.isdecimal():
                return letter + number
        return f"row {row}, column {column}"

    def goes_by_its_number(self, label: str) -> bool:
        """Whether a cell is called by the number that is printed in it."""
        cell = self._cells[label]
        return cell["printed"] is not None and not cell["title"] and not cell["region"]

    def _of_region(self, cells: Sequence[CellLayout]) -> CellName:
        first = cells[0]
        column = f", {ordinal(first['column'])} column"
        if len(self._rows) == 1:
            return self._then_area(f"the region of {len(cells)} at the {ordinal(first['column'])} cell", "of")
        return self._with_row(f"the region of {len(cells)} in ", first["row"], column)

    def _in_only_row(self, cell: CellLayout) -> CellName:
        """Cells are counted from the left, or else outwards from a mark that is printed in the middle."""
        row = self._rows[cell["row"]]
        starts = [other for other in row if other["start"] is not None]
        if cell["printed"] is None and len(starts) == 1 and starts[0] in row[1:-1]:
            distance = row.index(cell) - row.index(starts[0])
            if distance == 0:
                return self._with_area("the starting", "cell")
            side = "left" if distance < 0 else "right"
            return self._with_area(f"the {ordinal(abs(distance))}", "cell", f" to the {side}")
        return self._with_area(*_counted_in(row, cell))

    def _in_its_row(self, cell: CellLayout) -> CellName:
        opening, noun = _counted_in(self._rows[cell["row"]], cell)
        preposition = "of" if cell["printed"] is None else "in"
        return self._with_row(f"{opening} {noun} {preposition} ", cell["row"])

    # Several cells

    def of_several(self, labels: Collection[str]) -> CellName:
        """The name of any cells, such as those that win a reward."""
        cells = self._in_order(labels)
        if name := self._of_shape(cells):
            return name
        some = f"{counted(len(cells), 'cell')} of "
        if len(self._rows) > 1 and all(cell["row"] == cells[0]["row"] for cell in cells):
            return self._with_row(some, cells[0]["row"])
        if self._area["columns"] > 1 and all(cell["column"] == cells[0]["column"] for cell in cells):
            return self._of_column(some, cells[0]["column"])
        return self._then_area(counted(len(cells), "cell"), "of")

    def exactly(self, labels: Collection[str]) -> str:
        """The short name of some cells, from which a reader can tell each of them however many they are."""
        cells = self._in_order(labels)
        if name := self._of_shape(cells):
            return name.short
        return listing(dict.fromkeys(self.of(cell["label"]).short for cell in cells))

    def _in_order(self, labels: Collection[str]) -> list[CellLayout]:
        if len(labels) == 1:
            return [self._cells[label] for label in labels]
        wanted = frozenset(labels)
        return [cell for label, cell in self._cells.items() if label in wanted]

    def _of_shape(self, cells: Sequence[CellLayout]) -> CellName | None:
        """The name of one region, of all cells, of a tinted group, of a line, or of a few cells."""
        names = list(dict.fromkeys(self.of(cell["label"]) for cell in cells))
        if len(names) == 1:
            return names[0]
        if len(cells) == len(self._cells):
            return self._then_area("all cells", "of")
        if line := self._of_line(cells):
            return line
        for group in self._area["groups"]:
            if group["color"] and _labels_of(cells) == frozenset(group["cells"]):
                return self._then_area(f"the {group['title']} cells", "of")
        if len(cells) <= _MOST_LISTED_BY_TITLES and all(" " not in name.short for name in names) and self._printed_rows:
            return self._then_area(listing(name.short for name in names), "of")
        if len(cells) > _MOST_LISTED:
            return None
        row = cells[0]["row"]
        if len(self._rows) > 1 and all(cell["row"] == row for cell in cells) and not self._printed_columns:
            return self._with_row(f"{listing(self.within_row(cell['label']) for cell in cells)} in ", row)
        return self._then_area(listing(name.short for name in names), "of")

    def _of_line(self, cells: Sequence[CellLayout]) -> CellName | None:
        """The name of a whole row or column, or of a diagonal from corner to corner."""
        first = cells[0]
        if cells == self._rows[first["row"]]:
            return self.of_row(first["row"])
        if cells == [cell for cell in self._area["cells"] if cell["column"] == first["column"]]:
            return self._of_column("", first["column"])
        size = len(cells)
        if size == self._area["rows"] == self._area["columns"]:
            if all(cell["row"] == cell["column"] for cell in cells):
                return self._owned_by_area("", "falling diagonal")
            if all(cell["row"] + cell["column"] == size + 1 for cell in cells):
                return self._owned_by_area("", "rising diagonal")
        return None

    # Where the area's title stands

    @property
    def _is_one_word(self) -> bool:
        return len(self._title.split()) == 1

    def _with_area(self, opening: str, noun: str, ending: str = "") -> CellName:
        """As in "the fifth pink cell", or else "the fifth cell in the upper section"."""
        short = f"{opening} {noun}{ending}"
        if self._is_one_word:
            return CellName(f"{opening} ", self._title, f" {noun}{ending}", short)
        return self._then_area(short, "in")

    def _with_row(self, opening: str, row: int, ending: str = "") -> CellName:
        if titles := self._printed_rows:
            return self._then_area(f"{opening}row {titles[row - 1]}{ending}", "of")
        title = self.row_titles.get(row) or ordinal(row)
        return self._owned_by_area(opening, f"{title} row{ending}")

    def _owned_by_area(self, opening: str, part: str) -> CellName:
        """As in "the 4 in yellow's second row", or else "the 4 in the second row of the upper section"."""
        short = f"{opening}the {part}"
        if self._is_one_word:
            return CellName(opening, self._title, f"'s {part}", short)
        return self._then_area(short, "of")

    def _then_area(self, short: str, preposition: str) -> CellName:
        if not self._title:
            return _without_area(short)
        needs_article = not self._is_one_word and not self._title.lower().startswith("the ")
        return CellName(f"{short} {preposition} {'the ' if needs_article else ''}", self._title, "", short)


def cell_names_of(areas: Sequence[AreaLayout]) -> dict[str, CellNames]:
    """For each area of a sheet."""
    return {area["name"]: CellNames(area, [other for other in areas if other is not area]) for area in areas}


def _if_distinct(titles: Sequence[str]) -> Sequence[str]:
    """Titles name their lines only if no two read alike."""
    return titles if len({title.lower() for title in titles}) == len(titles) else ()


def _without_area(name: str) -> CellName:
    return CellName(name, "", "", name)


def _labels_of(cells: Sequence[CellLayout]) -> frozenset[str]:
    return frozenset(cell["label"] for cell in cells)


def _counted_in(row: Sequence[CellLayout], cell: CellLayout) -> tuple[str, str]:
    """The opening and the noun that tell a cell from the others of its row, as in "the second" and "5"."""
    if cell["printed"] is None:
        return f"the {ordinal(row.index(cell) + 1)}", "cell"
    alike = [other for other in row if other["printed"] == cell["printed"]]
    opening = "the" if len(alike) == 1 else f"the {ordinal(alike.index(cell) + 1)}"
    return opening, str(cell["printed"])
