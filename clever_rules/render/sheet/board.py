"""An area's cells in their grid, with tracks, regions and the prizes that lie at them."""

from collections import defaultdict
from functools import cache
from itertools import pairwise
from math import inf

from ...language.layout_types import Data
from .blanks import Press
from .cells import CELL, Faces, figures
from .drawing import FAINT, INK, WHITE, Box, edge_of, line, mix, row, stack, tag
from .icons import arrow, pennant
from .lettering import label, signed
from .prizes import Prize, prizes_of

MOST_COLUMNS = 20  # a wider area continues in another band below

NARROW_CELL = 26  # between narrower cells there is no room for hints

_STEM = 5
_SIGNS = {"<": "<>", "<=": "≤≥", "==": "==", ">=": "≥≤", ">": "><"}  # with the later cell on the left, or the right

Line = tuple[int, int]
"""One printed line of cells: a band, from 0, and a row, from 1."""


class Board:
    """Draws one area at any width from `least`, in bands of at most `most` columns with cells at least `side` wide.

    `loose` holds the prizes that have no place at the grid.
    """

    def __init__(self, press: Press, area: Data, most: int, side: int, faces: Faces) -> None:
        self.area, self.faces, self.edge = area, faces, edge_of(area["color"])
        is_tight = not press.rules
        self.cells = {cell["label"]: cell for cell in area["cells"]}
        self.bands = -(-area["columns"] // most)
        self.columns = -(-area["columns"] // self.bands)
        self.lines: defaultdict[Line, list[Data]] = defaultdict(list)
        for cell in area["cells"]:
            self.lines[self.line_of(cell)].append(cell)
        self.is_labelled = self._lacks_landmarks()
        self.is_squeezed = side < NARROW_CELL
        self.is_touching = area["touching"] and area["rows"] > 1
        self.is_cut = self.bands > 1 and area["rows"] > 1
        self.hints = [] if self.is_squeezed else self._hints()
        self.inside: dict[str, Box] = {}
        self.held: defaultdict[str, list[Prize]] = defaultdict(list)
        self.over: defaultdict[Line, list[Prize]] = defaultdict(list)
        self.under: defaultdict[Line, list[Prize]] = defaultdict(list)
        self.ends: defaultdict[Line, list[Prize]] = defaultdict(list)
        self.feet: defaultdict[Line, list[tuple[int, Prize]]] = defaultdict(list)
        self.diagonals: list[Prize] = []
        self.loose: list[Prize] = []
        self.prizes = prizes_of(area, press.icons)
        for prize in sorted(self.prizes, key=lambda prize: prize.place == "diagonal"):
            self._settle(prize)
        self.beside = {name: tokens for name, cell in self.cells.items() if (tokens := self._beside(cell))}
        sizes = [
            (hint.width + (3 if is_tight else 5), 0.0) if a["row"] == b["row"] else (0, hint.height + 2)
            for a, b, hint in self.hints
        ]
        gap = 0 if self.faces.has_regions else 7 if self.diagonals else 2 if self.is_squeezed else 4
        self.gap, self.leading = max([gap, *(size[0] for size in sizes)]), max([gap, *(size[1] for size in sizes)])
        self.cell_width = max(side, self.faces.least_width, *(icon.width + 2 for icon in self.inside.values()))
        self.cell_width += max((tokens.width - 3 for tokens in self.beside.values()), default=0)
        self._widened = cache(lambda spare: _Drawing(self, self.cell_width + spare).box())
        self.least = self._widened(0)

    def draw(self, width: float) -> Box:
        """The area with its cells widened a little, as far as a width allows."""
        spare = min((width - self.least.width) // self.columns, 12)
        widened = self._widened(max(spare, 0))
        return widened if widened.width <= width else self.least

    @property
    def is_plain(self) -> bool:
        """Whether nothing but arrows stands between, above or below the cells."""
        signs = (way["track"]["order"] or way["track"]["step"] for way in self.area["ways"] if way["track"])
        return not (any(signs) or any(prize.place != "row" for prize in self.prizes))

    def line_of(self, cell: Data) -> Line:
        return (cell["column"] - 1) // self.columns, cell["row"]

    def _lacks_landmarks(self) -> bool:
        """Whether a grid has no printed numbers, numbered lines or tracks by which to find a cell that a move names."""
        area = self.area
        has_printed = any(cell["printed"] is not None for cell in area["cells"])
        is_free = any(way["track"] is None for way in area["ways"])
        return area["rows"] > 1 and is_free and not (has_printed or area["numbered"] or self.faces.row_groups)

    def _hints(self) -> list[tuple[Data, Data, Box]]:
        """The sign or arrow between each two neighbors on a track."""
        hints: dict[frozenset[str], tuple[Data, Data, Box]] = {}
        for track in (way["track"] for way in self.area["ways"] if way["track"]):
            for a, b in pairwise(self.cells[name] for name in track["cells"]):
                across, down = b["column"] - a["column"], b["row"] - a["row"]
                if abs(across) + abs(down) != 1 or self.line_of(a)[0] != self.line_of(b)[0]:
                    continue
                hint = arrow(across, down, self.edge)
                if track["step"]:
                    step = label(f"{track['step']:+}".replace("-", "−"), 9.5, bold=True)
                    hint = stack([step, hint], 0, 0.5) if across else row([hint, step], 1)
                elif track["order"] and across:
                    hint = label(_SIGNS[track["order"]][across > 0], 13, bold=True)
                hints.setdefault(frozenset((a["label"], b["label"])), (a, b, hint.named("hint")))
        return list(hints.values())

    def _settle(self, prize: Prize) -> None:
        first, last = prize.cells[0], prize.cells[-1]
        (band, _), rows = self.line_of(first), self.area["rows"]
        if prize.place == "cell" and self._fits_inside(prize):
            if self.faces.shares is None:
                self.inside[first["label"]] = prize.tokens[0]
        elif prize.place == "cell" and self.is_touching:
            self.held[first["label"]].append(prize)
        elif prize.place == "between" and (self.is_touching or band != self.line_of(last)[0]):
            self.loose.append(prize)
        elif prize.place == "between" and self._fits_over(prize):
            self.over[self.line_of(first)].append(prize)
        elif prize.place in ("cell", "between"):
            self.under[self.line_of(first)].append(prize)
        elif prize.place == "row":
            self.ends[self.bands - 1, first["row"]].append(prize)
        elif prize.place == "column":
            self.feet[band, rows].append(((first["column"] - 1) % self.columns, prize))
        elif prize.place == "diagonal" and last["row"] == rows and self._is_even():
            beyond = last["column"] + (1 if last["column"] > first["column"] else -1)
            if 1 <= beyond <= self.columns:
                self.loose.append(prize)
            else:
                self.feet[band, rows].append((beyond - 1, prize))
                self.diagonals.append(prize)
        else:
            self.loose.append(prize)

    def _beside(self, cell: Data) -> Box | None:
        """Where cells have to touch, their prizes lie inside them: icons above, and points below."""
        if not self.is_touching or self.faces.shares is not None:
            return None
        prizes = self.held[cell["label"]]
        icons = [token for prize in prizes if not prize.is_points for token in (*prize.tokens, *_needs(prize))]
        points = [pennant(signed(cell["points"]), self.area["color"])] if cell["points"] is not None else []
        points += [token for prize in prizes if prize.is_points for token in prize.tokens]
        upper, lower = (icons, points) if icons else (points[:1], points[1:])
        lines = [row(tokens, 1).within(inf, 16 if upper and lower else 22) for tokens in (upper, lower) if tokens]
        return stack(lines, 0.5, 1) if lines else None

    def _is_even(self) -> bool:
        """Whether the cells stand apart in an even grid, through which a diagonal can be drawn."""
        between = [prizes for (_, number), prizes in self.under.items() if number < self.area["rows"]]
        has_points = any(cell["points"] is not None for cell in self.cells.values()) or any(self.over.values())
        return self.bands == 1 and not (self.faces.has_regions or has_points or any(between))

    def _fits_inside(self, prize: Prize) -> bool:
        """Regions have no room between their rows, so a lone icon lies in its cell. A heat map leaves it out."""
        cell = prize.cells[0]
        is_free = not figures(cell) and all(way["mark"] != "number" for way in self.area["ways"])
        is_free = is_free and not self.faces.corners[cell["label"]] and cell["label"] not in self.inside
        is_small = len(prize.tokens) == 1 and prize.tokens[0].width < CELL + 8 and not prize.needs
        return self.faces.has_regions and is_free and is_small

    def _fits_over(self, prize: Prize) -> bool:
        """The points for two cells side by side stand above them, if nothing else does."""
        first, last = prize.cells
        place = self.line_of(first)
        taken = [cell for other in self.over[place] for cell in other.cells]
        is_free = first not in taken and last not in taken and all(cell["points"] is None for cell in self.lines[place])
        return prize.is_points and place == self.line_of(last) and is_free and not prize.needs


class _Drawing:
    """One board at one cell width, drawn line by line from the top."""

    def __init__(self, board: Board, width: float) -> None:
        self.board, self.width, self.edge = board, width, board.edge
        self.starts: dict[Line, float] = {}  # with the points above the cells
        self.tops: dict[Line, float] = {}
        self.below: list[str] = []
        self.above: list[str] = []
        self.left, self.right = 0.0, self.across(board.columns - 1) + width / 2
        self.end = self.right

    def across(self, column: float) -> float:
        """The middle of a column of a band, from 0."""
        return column * (self.width + self.board.gap) + self.width / 2

    def middle(self, cell: Data) -> tuple[float, float]:
        return self.across((cell["column"] - 1) % self.board.columns), self.tops[self.board.line_of(cell)] + CELL / 2

    def put(self, box: Box, x: float, y: float) -> None:
        """Draw a box with the middle of its top at a point."""
        self.above.append(box.at(x - box.width / 2, y))
        self.left, self.right = min(self.left, x - box.width / 2), max(self.right, x + box.width / 2)

    def box(self) -> Box:
        board, bottom, top = self.board, 0.0, 0.0
        for band in range(board.bands):
            top = self.column_numbers(band, top)
            for number in range(1, board.area["rows"] + 1):
                bottom = self.cell_line((band, number), top)
                places = {prize.place for prize in board.under[band, number]}
                top = bottom + max(board.leading, 10 if "cell" in places else _STEM if places else 0)
            top += 10
        self.guides()
        drawn = len(self.above)
        self.links()
        self.regions()
        if lines := "".join(self.above[drawn:]):
            self.above[drawn:] = [tag("g", lines, pointer_events="none")]
        whole = Box(0, 0, "".join(self.below + self.above))
        return Box(self.right - self.left, bottom, whole.at(-self.left, 0))

    def column_numbers(self, band: int, top: float) -> float:
        board = self.board
        if not (self.has_headings("columns") or board.is_cut):
            return top
        for column in range(min(board.columns, board.area["columns"] - band * board.columns)):
            self.put(self.heading("c", band * board.columns + column + 1), self.across(column), top)
        return top + (16 if "columns" in board.area["numbered"] else 13)

    def has_headings(self, lines: str) -> bool:
        board = self.board
        is_named = lines in board.faces.numbered and board.area["rows"] > 1
        return lines in board.area["numbered"] or is_named or board.is_labelled

    def heading(self, letter: str, number: int) -> Box:
        """A line's number. One that only helps to find cells is written as in a move, so that it is not points."""
        if letter in (lines[0] for lines in self.board.area["numbered"]):
            return label(str(number), 12, self.edge, bold=True)
        return label(f"{letter}{number}", 10, FAINT).named("heading")

    def put_left(self, box: Box, middle: float) -> None:
        self.put(box, -5 - box.width / 2, middle - box.height / 2)

    def cell_line(self, place: Line, top: float) -> float:
        """Draw one line of cells with all that lies at it, and return where it ends."""
        board, cells = self.board, self.board.lines[place]
        self.starts[place] = top
        scoring = [cell for cell in cells if cell["points"] is not None and not board.is_touching]
        self.tops[place] = top = top + 21 * bool(board.over[place] or scoring)
        if (group := board.faces.row_groups.get(place[1])) and "rows" not in board.area["numbered"]:
            self.put_left(label(group["letters"], 12, edge_of(group["color"]), bold=True), top + CELL / 2)
        elif self.has_headings("rows"):
            self.put_left(self.heading("r", place[1]), top + CELL / 2)
        for prize in board.over[place]:
            (left, y), (right, _) = map(self.middle, prize.cells)
            self.below.append(line([(left, y), (left, top - 13), (right, top - 13), (right, y)], self.edge, 1.4))
            self.put(prize.tokens[0], self.hook(prize), top - 21)
        for cell in cells:
            x, _ = self.middle(cell)
            self.put(
                board.faces.draw(cell, self.width, board.inside.get(cell["label"]), board.beside.get(cell["label"])),
                x,
                top,
            )
            if cell in scoring:
                self.put(pennant(signed(cell["points"]), board.area["color"]), x, top - 21)
        if board.ends[place]:
            ends = row([row([*self.lead(prize, 1, 0), *prize.tokens], 3) for prize in board.ends[place]], 6)
            self.put(ends, self.end + 4 + ends.width / 2, top + (CELL - ends.height) / 2)
        hung = [(self.hook(prize), stack([*prize.tokens, *_needs(prize)], 2, 0.5)) for prize in board.under[place]]
        bottom, levels = self.hang(hung, top + CELL, _STEM)
        for prize, (x, _), level in zip(board.under[place], hung, levels, strict=True):
            self.tie(prize, x, level)
        feet = [
            (self.across(column), stack([*self.lead(prize, 0, 1), *prize.tokens], 2, 0.5))
            for column, prize in board.feet[place]
        ]
        bottom = self.hang(feet, bottom, 3)[0]
        if board.is_labelled and feet and all(prize.is_points and column >= 0 for column, prize in board.feet[place]):
            self.put_left(label("pts", 10, FAINT).named("heading"), bottom - 11)
        return bottom

    def lead(self, prize: Prize, across: int, down: int) -> list[Box]:
        """What stands between a line of cells and its prize."""
        pointer = Box(7, 5) if prize.place == "diagonal" else arrow(across, down, self.edge)
        return [pointer, *_needs(prize)]

    def hook(self, prize: Prize) -> float:
        """Where a prize hangs below its cell, or below the gap between its two."""
        columns = [(cell["column"] - 1) % self.board.columns for cell in prize.cells]
        return self.across(sum(columns) / len(columns))

    def hang(self, boxes: list[tuple[float, Box]], top: float, gap: float) -> tuple[float, list[float]]:
        """Hang each box as high as the earlier ones allow. Returns where they end, and where each starts."""
        taken: list[tuple[float, float, float]] = []
        levels = []
        for x, box in boxes:
            left, right = x - box.width / 2, x + box.width / 2
            level = max([top, *(end for a, b, end in taken if a < right + 1 and left < b + 1)]) + gap
            self.put(box, x, level)
            taken.append((left, right, level + box.height))
            levels.append(level)
        return max([top, *(end for _, _, end in taken)]), levels

    def tie(self, prize: Prize, x: float, level: float) -> None:
        """Join a prize to the cells above it."""
        for cell in prize.cells:
            if cell["row"] == prize.cells[0]["row"]:
                across, down = self.middle(cell)
                foot = across + (x - across) * 0.3
                self.below.append(line([(foot, down), (foot, level - _STEM), (x, level + 9)], self.edge, 2))

    def guides(self) -> None:
        """Lead the eye across the gaps in a row or column that has a prize, and in a row that is a group."""
        board, color = self.board, mix(self.edge, WHITE, 0.55)
        if len(board.cells) == board.area["rows"] * board.area["columns"] or board.bands > 1:
            return
        for number, group in board.faces.row_groups.items():
            x, y = self.middle(board.lines[0, number][-1])
            self.below.append(line([(0, y), (x, y)], edge_of(group["color"]), 1.4))
        for prize in (prize for prizes in board.ends.values() for prize in prizes):
            x, y = self.middle(prize.cells[0])
            self.below.append(line([(x, y), (self.end, y)], color, 1.4))
        for place, prize in ((place, prize) for place, feet in board.feet.items() for _, prize in feet):
            if prize.place == "column":
                x, y = self.middle(prize.cells[0])
                self.below.append(line([(x, y), (x, self.tops[place] + CELL)], color, 1.4))

    def links(self) -> None:
        """Draw what joins cells: hints on tracks, diagonals, and stems to the lower of two cells."""
        board = self.board
        for a, b, hint in board.hints:
            (ax, ay), (bx, by) = self.middle(a), self.middle(b)
            if ay == by:
                self.above.append(hint.around((ax + bx) / 2, ay))
            else:
                lower = max(map(board.line_of, (a, b)))
                self.above.append(hint.around(ax, self.starts[lower] - board.leading / 2))
        for prize in board.diagonals:
            path = [self.middle(cell) for cell in prize.cells]
            (x, y), side = path[-1], 1 if path[-1][0] > path[0][0] else -1
            self.below.append(line([*path, (x + side * (self.width / 2 + 9), y + CELL / 2 + 9)], self.edge, 2.5))
        for prize in (prize for prizes in board.under.values() for prize in prizes):
            if prize.cells[0]["row"] != prize.cells[-1]["row"]:
                x, y = self.middle(prize.cells[-1])
                self.below.append(line([(x, y - CELL / 2 - _STEM - 2), (x, y)], self.edge, 2))

    def regions(self) -> None:
        """Outline each region, by drawing the edges that lead out of it."""
        cells = {(cell["row"], cell["column"]): cell for cell in self.board.cells.values() if cell["region"]}
        for (number, column), cell in cells.items():
            x, y = self.middle(cell)
            for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                other = cells.get((number + down, column + across))
                if other is None or other["region"] != cell["region"]:
                    ends = [(across + down * side, down + across * side) for side in (-1, 1)]
                    self.above.append(line([(x + a * self.width / 2, y + b * CELL / 2) for a, b in ends], INK, 2.2))


def _needs(prize: Prize) -> list[Box]:
    return [label(prize.needs, 10, FAINT, bold=True)] if prize.needs else []
