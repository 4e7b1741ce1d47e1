"""The face of a cell: its tint, what is printed on it and what the player made of it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from itertools import combinations
from math import cos, sin, tau

from ...language.layout_types import Data
from .blanks import Filling, Press
from .drawing import FAINT, INK, PALE_PEN, PEN, WHITE, Box, edge_of, ink_on, lightness, line, mix, plate, shape, tag
from .icons import mark, penciled, ring
from .lettering import label, measure, signed

CELL = 34

_SIGNS = {"multiplier": "×", "minimum": "≥", "maximum": "≤"}
_CORNERS = {"circle": 36, "diamond": 4, "pentagon": 5, "hexagon": 6}
_HOT = "#0b3a6b"
_ALIKE = 0.1  # tints that are closer than this in lightness look the same in gray

Shares = Mapping[str, float]
"""What a heat map shows in each cell, by label."""


def lettered_groups(area: Data) -> list[Data]:
    """The groups whose cells carry their letters, because tint or outline alone would not tell them apart."""
    tinted = [group for group in area["groups"] if group["color"] and not group["shape"]]
    outlined = [group for group in area["groups"] if not (group["color"] or group["shape"])]
    grays = [lightness(group["color"]) for group in tinted]
    grays += [1] * any(cell["tint"] is None for cell in area["cells"])
    labels = [cell for group in tinted for cell in group["cells"]]
    unclear = len(set(labels)) < len(labels) or any(abs(a - b) < _ALIKE for a, b in combinations(grays, 2))
    return tinted * unclear + outlined * (len(outlined) > 1)


def row_groups(area: Data) -> dict[int, Data]:
    """The tinted group that each row is, if every row is one."""
    tinted = {frozenset(group["cells"]): group for group in area["groups"] if group["color"]}
    rows = {
        number: tinted.get(frozenset(cell["label"] for cell in area["cells"] if cell["row"] == number))
        for number in range(1, area["rows"] + 1)
    }
    return {number: group for number, group in rows.items() if group} if all(rows.values()) else {}


def outline(group: Data, width: float, height: float, color: str) -> str:
    """The line inside the cells of a group: its shape, or else dashes if it has no tint."""
    if group["shape"]:
        count = _CORNERS[group["shape"]]
        across, down = zip(*((sin(tau * at / count), -cos(tau * at / count)) for at in range(count)), strict=True)
        wide, high = (min(width, height + 4) - 2) / (2 * max(across)), (height - 2) / (max(down) + 1)
        points = [(width / 2 + x * wide, 1 + (y + 1) * high) for x, y in zip(across, down, strict=True)]
        return Box(0, 0, shape(points, WHITE, color)).named("shape", group["shape"]).svg
    if group["color"]:
        return ""
    size = {"width": width - 4, "height": height - 4}
    return tag("rect", x=2, y=2, **size, rx=3, fill="none", stroke=color, stroke_width=1.4, stroke_dasharray="3 3")


class Faces:
    """Draws the cells of one area. `numbered` holds `rows` or `columns`, if a reader has to find them by number."""

    def __init__(self, press: Press, area: Data, shares: Shares | None, numbered: Collection[str]) -> None:
        self.numbered = numbered
        self.press, self.name, self.shares, self.edge = press, area["name"], shares, edge_of(area["color"])
        self.has_regions = any(cell["region"] for cell in area["cells"])
        self.is_written = shares is not None or any(way["mark"] == "number" for way in area["ways"])
        crossing = [way["over"] for way in area["ways"] if way["mark"] == "cross"]
        self.circles_first = bool(crossing) and "empty" not in crossing
        self.groups = {
            cell["label"]: [each for each in area["groups"] if cell["label"] in each["cells"]] for cell in area["cells"]
        }
        self.row_groups = row_groups(area)
        track = area["ways"][0]["track"]
        self.skipping: list[str] = track["cells"] if track and track["skipping"] and not area["ways"][1:] else []
        self.printed = {cell["label"] for cell in area["cells"] if cell["start"] is not None}
        self.corners: defaultdict[str, list[str]] = defaultdict(list)
        for track in (way["track"] for way in area["ways"] if way["track"]):
            if track["direction"] == "winding" and len(track["cells"]) > 1:
                for place, cell in enumerate(track["cells"], 1):
                    self.corners[cell].append(f"{place}.")
        if "columns" in numbered and area["rows"] == 1 and not (self.corners or "columns" in area["numbered"]):
            for cell in area["cells"]:
                self.corners[cell["label"]].append(str(cell["column"]))
        for group in lettered_groups(area):
            for cell in () if group in self.row_groups.values() else group["cells"]:
                self.corners[cell].append(group["letters"])
        for cell in area["cells"] if not is_listed(area) else ():
            self.corners[cell["label"]] += [cell["title"]] if cell["title"] else []
        self.least_width = max(measure(" ".join(figures(cell)), 10.5, True) + 5 for cell in area["cells"])
        self.least_width = max(
            self.least_width, *(min(measure(" ".join(each), 8, True), 54) + 6 for each in [[], *self.corners.values()])
        )

    def draw(self, cell: Data, width: float, icon: Box | None = None, beside: Box | None = None) -> Box:
        """A cell. An `icon` lies under its mark, and what is `beside` lies at its right."""
        name, shares, start = cell["label"], self.shares, cell["start"]
        fill = cell["tint"] or WHITE if shares is None else mix(WHITE, _HOT, shares.get(name, 0))
        is_shaped = shares is None and any(group["shape"] for group in self.groups[name])
        ink = INK if is_shaped else ink_on(fill)
        svg = plate(width, CELL, fill, *((mix(fill, INK, 0.25), 0) if self.has_regions else (self.edge, 5)))
        if shares is None:
            svg += self._groups(name, width, ink)
        printed = " ".join(figures(cell))
        is_small = bool(printed) and (self.is_written or isinstance(start, int))
        free = width - beside.width - 2 if beside else width
        middle = free / 2, CELL / 2 + 3 * is_small
        svg += beside.at(free, (CELL - beside.height) / 2) if beside else ""
        svg += icon.around(*middle) if icon else ""
        if shares is not None and start in (None, "circle"):
            svg += label(f"{shares.get(name, 0):.0%}", 12.5, ink, bold=True, most=free - 4).around(*middle)
        elif start is not None:
            svg += mark(start, free, ink).around(*middle)
        svg += self._blank(cell, width, middle, PEN if ink == INK or icon else WHITE, is_covered=icon is not None)
        if is_small:
            svg += label(printed, 10.5, FAINT if fill == WHITE else ink, bold=True).around(free / 2, 7)
        elif printed:
            text = label(printed, 15 if cell["printed"] is None else 17, ink, most=free - 5)
            svg += text.around(free / 2, CELL / 2)
        return Box(width, CELL, svg).named("cell", name, area=self.name, region=cell["region"])

    def _groups(self, name: str, width: float, ink: str) -> str:
        corner = label(" ".join(dict.fromkeys(self.corners[name])), 8, ink, bold=True, most=width - 6)
        return "".join(outline(group, width, CELL, ink) for group in self.groups[name]) + corner.at(2.5, CELL - 10)

    def _blank(self, cell: Data, width: float, middle: tuple[float, float], pen: str, *, is_covered: bool) -> str:
        """The place for a cell's highlight and for what the player makes of it."""
        area, name, start = self.name, cell["label"], cell["start"]
        later = set(self.skipping[self.skipping.index(name) + 1 :]) - self.printed if name in self.skipping else set()
        dash = (
            Box(0, 0, line([(4, CELL / 2), (2 * middle[0] - 4, CELL / 2)], mix(PALE_PEN, WHITE, 0.25), 2))
            .named("lost")
            .svg
        )
        is_circled_first, is_printed = self.circles_first and start is None, bool(figures(cell))

        @cache
        def marks(before: int | str | None, made: int | str | None, is_draft: bool) -> str:
            if made is None or made == before:
                return ""
            color = PALE_PEN if is_printed and isinstance(made, str) and not is_draft else pen
            kinds = ["circle", made] if is_circled_first and made == "cross" and before is None else [made]
            return "".join(mark(kind, 2 * middle[0], color, halo=is_covered).around(*middle) for kind in kinds)

        def write(filling: Filling) -> str:
            lit, seat = filling.highlight.get(area, ()), filling.seat
            svg = ring(width, CELL, 4) if name in lit or cell["region"] in lit else ""
            if seat is None:
                return svg
            held = seat.sheet["areas"][area]
            made = held.get(name, start)
            if made is None and (area in seat.sheet.get("closed", ()) or not later.isdisjoint(held)):
                svg += dash
            return svg + marks(start, made, False) + penciled(marks(made, seat.draft["areas"][area].get(name), True))

        return self.press.blank(write)


def is_listed(area: Data) -> bool:
    """Whether an area is one line of cells that all have names, which read best as a list."""
    return 1 in (area["rows"], area["columns"]) and all(cell["title"] and not cell["region"] for cell in area["cells"])


def figures(cell: Data) -> list[str]:
    """What is printed inside a cell."""
    signs = {"printed": "", **_SIGNS}
    return [sign + signed(cell[name]) for name, sign in signs.items() if cell[name] is not None]
