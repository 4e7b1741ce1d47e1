"""How a sheet shows the groups of an area's cells: by tint, by an outline, and where need be by letters."""

from collections.abc import Callable
from itertools import combinations
from math import cos, sin, tau

from ...layout.data_types import AreaLayout, CellLayout, GroupLayout
from .drawing import INK, WHITE, Point, lightness, part_svg, polygon, polyline

_CORNERS = {"circle": 36, "diamond": 4, "pentagon": 5, "hexagon": 6}
_TURNED_CORNER = 0.38  # of a cell's shorter side
_LEAST_LIGHTNESS_GAP = 0.1  # tints that are closer than this in lightness look the same in gray


def lettered_groups(area: AreaLayout) -> list[GroupLayout]:
    """The groups whose cells carry their letters, because tint or outline alone would not tell them apart."""
    shapeless = [group for group in area["groups"] if not group["shape"]]
    tinted = [group for group in shapeless if group["color"]]
    plain = [group for group in shapeless if not group["color"]]
    lettered = []
    if _share_a_cell(tinted) or _look_alike_in_gray(area, tinted):
        lettered += tinted
    if len(plain) > 1:
        lettered += plain
    return lettered


def _share_a_cell(groups: list[GroupLayout]) -> bool:
    labels = [label for group in groups for label in group["cells"]]
    return len(set(labels)) < len(labels)


def _look_alike_in_gray(area: AreaLayout, tinted: list[GroupLayout]) -> bool:
    """Whether a printer without colors would confuse two tints, or a tint and a cell without one."""
    grays = [lightness(group["color"]) for group in tinted if group["color"]]
    if any(cell["tint"] is None for cell in area["cells"]):
        grays.append(1)
    return any(abs(one - other) < _LEAST_LIGHTNESS_GAP for one, other in combinations(grays, 2))


def row_groups(area: AreaLayout) -> dict[int, GroupLayout]:
    """The tinted group that each row is, if every row is one. Otherwise none."""
    tinted = {frozenset(group["cells"]): group for group in area["groups"] if group["color"]}
    by_row = {}
    for row in range(1, area["rows"] + 1):
        labels = frozenset(cell["label"] for cell in area["cells"] if cell["row"] == row)
        if labels not in tinted:
            return {}
        by_row[row] = tinted[labels]
    return by_row


def group_outline(group: GroupLayout, width: float, height: float, color: str) -> str:
    """What a cell of a group shows: its shape, or else a turned corner if it has no tint.

    A line around the cell would be mistaken for the rings with which the browser lights cells.
    """
    if group["shape"] == "star":
        return part_svg(polygon(_star(width, height), WHITE, color), "shape", "star")
    if group["shape"]:
        corners = _regular_polygon(_CORNERS[group["shape"]], width, height)
        return part_svg(polygon(corners, WHITE, color), "shape", group["shape"])
    if group["color"]:
        return ""
    right, side = width - 1.5, _TURNED_CORNER * min(width, height)
    return polygon([(right - side, 1.5), (right, 1.5), (right, 1.5 + side)], color)


def _regular_polygon(corner_count: int, width: float, height: float) -> list[Point]:
    """A polygon with a corner at the top, stretched to lie just inside a cell, but not much wider than high."""
    angles = [tau * corner / corner_count for corner in range(corner_count)]
    on_unit_circle = [(sin(angle), -cos(angle)) for angle in angles]
    rightmost = max(x for x, _ in on_unit_circle)
    lowest = max(y for _, y in on_unit_circle)
    x_scale = (min(width, height + 4) - 2) / (2 * rightmost)
    y_scale = (height - 2) / (lowest + 1)
    return [(width / 2 + x * x_scale, 1 + (y + 1) * y_scale) for x, y in on_unit_circle]


def _star(width: float, height: float) -> list[Point]:
    """A star of five points, which leaves the lower left corner of its cell free for letters."""
    radius = 0.43 * min(width, height)
    corners = []
    for corner in range(10):
        distance = radius * (0.48 if corner % 2 else 1)
        angle = tau * corner / 10
        corners.append((width / 2 + 1.5 + distance * sin(angle), height / 2 - 0.5 - distance * cos(angle)))
    return corners


def region_outlines(area: AreaLayout, middle_of: Callable[[CellLayout], Point], width: float, height: float) -> str:
    """Outlines each region, by drawing the edges of its cells that lead out of it. The sizes are those of a cell."""
    cells = [cell for cell in area["cells"] if cell["region"]]
    region_at = {(cell["row"], cell["column"]): cell["region"] for cell in cells}
    svg = ""
    for cell in cells:
        x, y = middle_of(cell)
        left, right = x - width / 2, x + width / 2
        top, bottom = y - height / 2, y + height / 2
        edges_by_neighbor = {
            (cell["row"], cell["column"] + 1): [(right, top), (right, bottom)],
            (cell["row"], cell["column"] - 1): [(left, bottom), (left, top)],
            (cell["row"] + 1, cell["column"]): [(left, bottom), (right, bottom)],
            (cell["row"] - 1, cell["column"]): [(right, top), (left, top)],
        }
        for neighbor, edge in edges_by_neighbor.items():
            if region_at.get(neighbor) != cell["region"]:
                svg += polyline(edge, INK, 2.2)
    return svg
