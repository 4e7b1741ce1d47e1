"""One cell of an area as text: what it says, and on which background."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import cycle

from rich.style import Style
from rich.text import Text

from ...layout.data_types import AreaLayout, CellLayout, GroupLayout, Mark
from ...layout.index import skipped_cells
from .lines import bold, dim, line, padded, paint, pointer

_WHITE = "#ffffff"
_OFF_WHITE = "#efefef"  # stands out from a light terminal, as white would not
_OFFERED = "#c8f560"
_MARKED_REGION = "#30343c"
_PALE_SHARE = 0.38  # of an area's color, in an empty cell
_SHADES = "░:~'▒"
_LEAST_TINTS_FOR_LETTERS = 3


class AreaCells:
    """An area's cells with a player's marks. Unless it `is_tinted`, groups are told apart by shades, not colors."""

    def __init__(self, area: AreaLayout, marks: Mapping[str, Mark], offered: Collection[str], is_tinted: bool) -> None:
        self.area = area
        self.marks = marks
        self.by_label = {cell["label"]: cell for cell in area["cells"]}
        self.is_list = all(cell["title"] for cell in area["cells"])  # of named cells, one below the other
        self.groups = [group for group in area["groups"] if group["color"] or len(group["cells"]) > 1]
        self.region_sizes = Counter(cell["region"] for cell in area["cells"] if cell["region"])
        self._offered = offered
        self._is_tinted = is_tinted
        self._by_position = {(cell["row"], cell["column"]): cell for cell in area["cells"]}
        self._takes_numbers = any(way["mark"] == "number" for way in area["ways"])
        self._skipped = skipped_cells(area, marks)
        self._shades: dict[str | None, str] = {}  # by the tint that each stands for
        self.letters = _letters_of_tints(area)
        if not is_tinted and not self.letters:
            tints = [group["color"] for group in self.groups if group["color"] not in (None, _WHITE)]
            self._shades = dict(zip(tints, cycle(_SHADES)))

    def count_marked(self, labels: list[str], counts: str) -> int:
        """How many of some cells have any of the "marks", or have "crosses", which written numbers count as too."""
        marks = [self.marks[label] for label in labels if label in self.marks]
        if counts == "crosses":
            return len(marks) - marks.count("circle")
        return len(marks)

    def group_key(self, group: GroupLayout) -> Text:
        """A swatch of a group's cells, and what they are called."""
        color = group["color"] or _WHITE
        swatch = Text(self.letters.get(color) or self._shades.get(color, " ") * 2, paint(_visible(color)))
        return line(swatch, dim(f" {group['title']}"))

    def content(self, cell: CellLayout, prize: Text | None) -> Text:
        """A cell's mark, or else the prize that lies in it, or else what is printed on it."""
        mark = self.marks.get(cell["label"])
        if mark is not None:
            return bold(_mark_text(mark, cell["printed"]))
        if cell["label"] in self._skipped:
            return Text("-")
        if prize is not None:
            return prize
        return Text(self._printed_text(cell) or self._placeholder(cell))

    def _printed_text(self, cell: CellLayout) -> str:
        text = self._printed_number(cell)
        for sign, figure in (("×", cell["multiplier"]), ("≥", cell["minimum"]), ("≤", cell["maximum"])):
            if figure is not None:
                text += f"{sign}{figure}"
        return text

    def _printed_number(self, cell: CellLayout) -> str:
        """Where numbers are written, a printed one is in quotes. In a list, the cell's title says it."""
        printed = cell["printed"]
        if printed is None:
            return ""
        if not self._takes_numbers:
            return str(printed)
        return "" if self.is_list else f"'{printed}'"

    def _placeholder(self, cell: CellLayout) -> str:
        """What an empty cell without print shows."""
        if cell["region"]:
            return str(self.region_sizes[cell["region"]])
        return self.letters.get(cell["tint"], "·")

    def draw(self, cell: CellLayout, content: Text, width: int, sign: str, *, has_prizes_below: bool) -> Text:
        """A cell, with the gap before it. That holds the `sign`, or a pointer if the cell is offered."""
        style = paint(self._background(cell))
        below = self._neighbor(cell, down=1)
        if self._is_tinted and below and not has_prizes_below and not _share_a_region(cell, below):
            style += Style(underline=True)  # parts it from the same color below
        shade = " " if cell["label"] in self.marks else self._shades.get(cell["tint"], " ")
        if _share_a_region(cell, self._neighbor(cell, across=-1)):
            gap = Text(shade, style)
        elif cell["label"] in self._offered:
            gap = pointer()
        else:
            gap = Text(sign)
        return line(gap, Text.assemble(padded(content, width, "center", shade), style=style))

    def _neighbor(self, cell: CellLayout, *, across: int = 0, down: int = 0) -> CellLayout | None:
        return self._by_position.get((cell["row"] + down, cell["column"] + across))

    def _background(self, cell: CellLayout) -> str:
        if cell["label"] in self._offered:
            return _OFFERED
        if cell["label"] in self.marks:
            return _MARKED_REGION if self.region_sizes else self.area["color"]
        if cell["tint"]:
            return _visible(cell["tint"])
        if any(group["color"] for group in self.groups):
            return _OFF_WHITE
        return _visible(_pale(self.area["color"]))


def _letters_of_tints(area: AreaLayout) -> dict[str | None, str]:
    """On a map of many colors, where nothing else is printed, each cell shows the initial of its color's group."""
    tinted = [group for group in area["groups"] if group["color"]]
    letters = {group["color"]: group["title"][:1].lower() for group in tinted}
    usable_letters = set(letters.values()) - {"x"}  # which would look like a cross
    has_own_letters = len(usable_letters) == len(tinted) and len(tinted) >= _LEAST_TINTS_FOR_LETTERS
    has_mixed_rows = len({(cell["row"], cell["tint"]) for cell in area["cells"]}) > area["rows"]
    is_map = area["rows"] > 1 and has_mixed_rows
    is_blank = all(cell["printed"] is None and not cell["region"] and not cell["title"] for cell in area["cells"])
    return letters if has_own_letters and is_map and is_blank else {}


def _mark_text(mark: Mark, printed: int | None) -> str:
    if mark == "cross":
        return "X"
    if mark == "circle":
        return "( )" if printed is None else f"({printed})"
    return str(mark)


def _share_a_region(cell: CellLayout, other: CellLayout | None) -> bool:
    return other is not None and cell["region"] is not None and cell["region"] == other["region"]


def _visible(color: str) -> str:
    return _OFF_WHITE if color == _WHITE else color


def _pale(color: str) -> str:
    channels = [round(255 - (255 - channel) * _PALE_SHARE) for channel in bytes.fromhex(color.removeprefix("#"))]
    return "#" + bytes(channels).hex()
