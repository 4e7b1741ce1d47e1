"""The face of a cell: its tint, what is printed on it and what the player made of it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import combinations

from ...language.layout import Data
from .drawing import FAINT, INK, PALE_PEN, PEN, SIGNAL, WHITE, Box, edge_of, ink_on, lightness, mix, plate, tag
from .icons import mark
from .lettering import label, measure, signed

CELL = 34

_SIGNS = {"multiplier": "×", "minimum": "≥", "maximum": "≤"}
_HOT = "#0b3a6b"
_ALIKE = 0.1  # tints that are closer than this in lightness look the same in gray


@dataclass(frozen=True)
class Filling:
    """What is drawn over an area's print, by cell label. `shares` makes it a heat map."""

    marks: Mapping[str, int | str] = field(default_factory=dict)
    highlight: Collection[object] = ()
    shares: Mapping[str, float] | None = None


def lettered_groups(area: Data) -> list[Data]:
    """The groups whose cells carry their letters, because tint or outline alone would not tell them apart."""
    tinted = [group for group in area["groups"] if group["color"]]
    outlined = [group for group in area["groups"] if not group["color"]]
    grays = [lightness(group["color"]) for group in tinted]
    grays += [1] * any(cell["tint"] is None for cell in area["cells"])
    labels = [cell for group in tinted for cell in group["cells"]]
    unclear = len(set(labels)) < len(labels) or any(abs(a - b) < _ALIKE for a, b in combinations(grays, 2))
    return tinted * unclear + outlined * (len(outlined) > 1)


def outline(width: float, height: float, color: str) -> str:
    """The dashed line inside the cells of a group without a tint."""
    size = {"width": width - 4, "height": height - 4}
    return tag("rect", x=2, y=2, **size, rx=3, fill="none", stroke=color, stroke_width=1.4, stroke_dasharray="3 3")


def ring(width: float, height: float, radius: float) -> str:
    """The line around something that a picture points out."""
    svg = tag("rect", width=width, height=height, rx=radius, fill="none", stroke=SIGNAL, stroke_width=3.5)
    return Box(width, height, svg).named("highlight").svg


class Faces:
    """Draws the cells of one area."""

    def __init__(self, area: Data, filling: Filling) -> None:
        self.filling, self.edge = filling, edge_of(area["color"])
        self.has_regions = any(cell["region"] for cell in area["cells"])
        self.is_written = filling.shares is not None or any(way["mark"] == "number" for way in area["ways"])
        crossing = [way["over"] for way in area["ways"] if way["mark"] == "cross"]
        self.circles_first = bool(crossing) and "empty" not in crossing
        self.outlined = {cell for group in area["groups"] if not group["color"] for cell in group["cells"]}
        self.corners: defaultdict[str, list[str]] = defaultdict(list)
        for track in (way["track"] for way in area["ways"] if way["track"]):
            if track["direction"] == "winding" and len(track["cells"]) > 1:
                for place, cell in enumerate(track["cells"], 1):
                    self.corners[cell].append(f"{place}.")
        for group in lettered_groups(area):
            for cell in group["cells"]:
                self.corners[cell].append(group["letters"])
        self.least_width = max(measure(" ".join(figures(cell)), 10.5, True) + 5 for cell in area["cells"])

    def draw(self, cell: Data, width: float, icon: Box | None) -> Box:
        name, shares = cell["label"], self.filling.shares
        fill = cell["tint"] or WHITE if shares is None else mix(WHITE, _HOT, shares.get(name, 0))
        ink = ink_on(fill)
        svg = plate(width, CELL, fill, *((mix(fill, INK, 0.25), 0) if self.has_regions else (self.edge, 5)))
        if shares is None:
            svg += self._groups(name, width, ink)
        printed = " ".join(figures(cell))
        is_small = bool(printed) and (self.is_written or isinstance(cell["start"], int))
        marks = self._marks(cell, width, ink, is_covered=icon is not None)
        for box in [icon, *marks] if icon else marks:
            svg += box.around(width / 2, CELL / 2 + 3 * is_small)
        if is_small:
            svg += label(printed, 10.5, FAINT if fill == WHITE else ink, bold=True).around(width / 2, 7)
        elif printed:
            text = label(printed, 15 if cell["printed"] is None else 17, ink, most=width - 5)
            svg += text.around(width / 2, CELL / 2)
        return Box(width, CELL, svg).named("cell", name)

    def _groups(self, name: str, width: float, ink: str) -> str:
        corner = label(" ".join(dict.fromkeys(self.corners[name])), 8, ink, bold=True, most=width - 6)
        return (outline(width, CELL, ink) if name in self.outlined else "") + corner.at(2.5, CELL - 10)

    def _marks(self, cell: Data, width: float, ink: str, is_covered: bool) -> list[Box]:
        start, shares = cell["start"], self.filling.shares
        made = self.filling.marks.get(cell["label"], start)
        if shares is not None and start in (None, "circle"):
            return [label(f"{shares.get(cell['label'], 0):.0%}", 12.5, ink, bold=True, most=width - 4)]
        pen = PEN if ink == INK or is_covered else WHITE
        if figures(cell) and isinstance(made, str):
            pen = PALE_PEN
        marks = [] if start is None else [mark(start, width, ink)]
        if made == "cross" and start is None and self.circles_first:
            marks.append(mark("circle", width, pen))
        return marks if made is None or made == start else [*marks, mark(made, width, pen, halo=is_covered)]


def figures(cell: Data) -> list[str]:
    """What is printed inside a cell."""
    signs = {"printed": "", **_SIGNS}
    return [sign + signed(cell[name]) for name, sign in signs.items() if cell[name] is not None]
