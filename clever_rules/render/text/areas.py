"""One area of the sheet as lines of text."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import cycle, pairwise

from rich.style import Style
from rich.text import Text

from ...language.layout_index import skipped_cells
from ...language.layout_types import (
    AreaLayout,
    CellLayout,
    GroupLayout,
    Mark,
    PartLayout,
    RewardLayout,
    TermLayout,
    TrackLayout,
)
from .lines import bold, dim, flowed, joined, line, padded, paint, wrapped
from .look import Look
from .packing import Panel

_OFFERED = "#c8f560"
_WHITE = "#ffffff"
_SHADES = "░:~'▒"
_SIGNS = {">": "<", ">=": "≤", "<": ">", "<=": "≥", "==": "="}  # from the new number's side, to left-to-right
_ARROWS = {"right": "→", "left": "←", "down": "↓", "up": "↑", "winding": "track"}
_OVER, _CELLS, _UNDER, _FOOT = range(4)  # the lines that belong to one row of cells


def _on_paper(color: str) -> str:
    """White cells must stand out from a light terminal."""
    return "#efefef" if color == _WHITE else color


def _paler(color: str) -> str:
    return "#" + "".join(f"{round(255 - (255 - part) * 0.38):02x}" for part in bytes.fromhex(color[1:]))


class AreaPanel:
    """An area with a player's marks. Without `tinted`, groups of cells are told apart by shades, not colors."""

    def __init__(
        self, look: Look, area: AreaLayout, marks: Mapping[str, Mark], offered: Collection[str], tinted: bool
    ) -> None:
        self.look, self.area, self.marks, self.offered = look, area, marks, offered
        self.tinted, self.at = tinted, {(cell["row"], cell["column"]): cell for cell in area["cells"]}
        self.cells = {cell["label"]: cell for cell in area["cells"]}
        self.sizes = Counter(cell["region"] for cell in area["cells"] if cell["region"])
        self.writes = any(way["mark"] == "number" for way in area["ways"])
        self.is_list = all(cell["title"] for cell in area["cells"])  # of named cells, one below the other
        self.tracks = [way["track"] for way in area["ways"] if way["track"]]
        self.skipped = skipped_cells(area, marks)
        self.groups = [group for group in area["groups"] if group["color"] or len(group["cells"]) > 1]
        shaded = [] if tinted else [group for group in self.groups if group["color"] not in (None, _WHITE)]
        self.shades = dict(zip((group["color"] for group in shaded), cycle(_SHADES)))
        # Things by their line and their place in it. Column c is place 2c, and odd places lie between two columns.
        self.things: dict[tuple[int, int], dict[int, Text]] = defaultdict(dict)
        self.inside: dict[str, Text] = {}
        self.margins: dict[int, list[Text]] = defaultdict(list)
        self.signs: dict[tuple[int, int], str] = {}
        self.notes: list[Text] = []
        shown = [term for term in area["score"] if self._can_show(term)]
        if len(shown) < len(area["score"]):
            self.notes.append(dim(f"scoring: rules {area['name']}"))
        for term in shown:
            self._add_term(term)
        for reward in area["rewards"]:
            self._add_reward(reward)
        for track in self.tracks:
            self._add_track(track)
        self._add_points()
        self._add_groups()

    def panel(self, points: int, page: int, *, is_closed: bool = False) -> Panel:
        """The area under its title. Notes stand beside the title or the column numbers, or else at the foot."""
        title = Text(f" {self.area['title']} {points:>3} ", paint(self.area["color"], is_bold=True))
        title = line(title, bold(" closed" * is_closed))
        grid = list(self._list() if self.is_list else self._grid(page))
        notes = list({note.plain: note for note in self.notes}.values())

        def draw(width: int) -> list[Text]:
            top, foot = [title, grid[0]][: 1 if self.is_list else 2], []
            for note in notes:
                if rows := [row for row, text in enumerate(top) if text.cell_len + 2 + note.cell_len <= width]:
                    top[rows[0]] = line(top[rows[0]], "  ", note)
                else:
                    foot.append(note)
            return [*wrapped(top[0], width), *top[1:], *grid[len(top) - 1 :], *flowed(foot, width, "  ")]

        return Panel(self.area["name"], _widest([*grid, title] if self.is_list else grid), draw)

    def _count(self, labels: list[str], counts: str) -> int:
        return sum(label in self.marks and (counts == "marks" or self.marks[label] != "circle") for label in labels)

    def _put(self, row: tuple[int, int], place: int, thing: Text) -> bool:
        taken = self.things[row]
        if taken.keys() & {place - 1, place, place + 1}:
            return False
        taken[place] = thing
        return True

    def _add_prize(self, part: PartLayout | RewardLayout, prize: Text, foot: int) -> None:
        """Put what a set of cells pays where a printed sheet has it, or else in a note."""
        labels, place, needs = part["cells"], part["place"], part["needs"] or 0
        first, last = self.cells[labels[0]], self.cells[labels[-1]]
        is_partial = bool(needs) and needs < len(labels)
        if self.is_list:
            self.notes.append(line(self._named(labels, place), dim(": "), prize))
        elif place == "row":
            self.margins[first["row"]].append(prize)
        elif place == "cell" and self.sizes and prize.cell_len <= 3 and labels[0] not in self.inside:
            self.inside[labels[0]] = prize
        else:
            row = (self.area["rows"], foot) if place == "column" else (first["row"], _UNDER)
            middle = 2 * first["column"] if place == "column" else first["column"] + last["column"]
            if place not in ("column", "cell", "between") or not self._put(row, middle, prize):
                share = f"{needs} of " if is_partial else "all " * bool(needs and place == "group")
                self.notes.append(line(dim(share), self._named(labels, place), dim(": "), prize))
                return
        if is_partial:
            self.notes.append(dim(f"lines pay at {needs} mark{'s' * (needs > 1)}"))

    def _named(self, labels: list[str], place: str) -> Text:
        for group in self.groups:
            if sorted(group["cells"]) == sorted(labels) and group["color"]:
                return self._key(group)
        if place == "diagonal":
            return dim(f"diagonal {labels[0]}-{labels[-1]}")
        return dim("cells" if len(labels) == len(self.cells) else " ".join(labels))

    def _key(self, group: GroupLayout) -> Text:
        color = group["color"] or _WHITE
        return line(Text(self.shades.get(color, " ") * 2, paint(_on_paper(color))), dim(f" {group['title']}"))

    def _add_reward(self, reward: RewardLayout) -> None:
        icons = self.look.icons(reward["gives"])
        is_gone = self._count(reward["cells"], reward["counts"]) >= reward["needs"]
        self._add_prize(reward, dim(icons.plain) if is_gone else icons, _FOOT)

    def _can_show(self, term: TermLayout) -> bool:
        """Whether the short form of a score term tells the truth, with no condition or limit left out."""
        kind, parts = term["kind"], term["parts"]
        if kind == "fixed":
            return all(part["needs"] for part in parts)
        if kind == "difference":
            return term["each"] == "pair" and all(part["needs"] == 2 for part in parts)
        if kind == "formula" or any(part["needs"] not in (0, 1) for part in parts):
            return False
        is_whole = sum(len(part["cells"]) for part in parts) == len(self.cells)
        return is_whole or kind in ("sum", "negative_sum")

    def _add_term(self, term: TermLayout) -> None:
        kind, parts = term["kind"], term["parts"]
        if kind == "by_count":
            reached = {self._count(part["cells"], term["counts"]) for part in parts}
            steps = [step for step in term["scale"] if step["at"] or step["points"]]
            scale = ((bold if step["at"] in reached else dim)(str(step["points"])) for step in steps)
            self.notes.append(line(dim(f"{term['each']}: " if term["each"] else "pts: "), joined(scale, " ")))
        elif kind == "by_number":
            self.notes.append(dim(", ".join(f"a {step['at']} adds {step['points']}" for step in term["scale"])))
        elif kind == "difference":
            self.notes.append(dim("each pair scores its difference"))
            for part in parts:
                self._add_signs(part["cells"], "−")
        elif kind == "fixed":
            for part in parts:
                unit = "" if part["place"] in ("column", "cell", "between") else " pts"
                self._add_prize(part, Text(f"{part['points']}{unit}"), _FOOT + 1)
        elif kind in ("sum", "negative_sum"):
            verb = "subtracts" if kind == "negative_sum" else "adds" if self.area["score"][1:] else "scores"
            for part in parts:
                if len(part["cells"]) == len(self.cells):
                    self.notes.append(dim(f"{verb} its sum"))
                else:
                    self._add_prize(part, dim("+sum" if kind == "sum" else "−sum"), _FOOT + 1)

    def _add_signs(self, labels: list[str], sign: str) -> None:
        for before, after in pairwise(self.cells[label] for label in labels):
            if (before["row"], before["column"] + 1) == (after["row"], after["column"]):
                self.signs[after["row"], after["column"]] = sign

    def _add_track(self, track: TrackLayout) -> None:
        arrow = _ARROWS[track["direction"]]
        if track["order"]:
            self._add_signs(track["cells"], _SIGNS[track["order"]])
        if track["step"]:
            self.notes.append(dim(f"{arrow} step {track['step']:+}"))
        elif track["direction"] != "right" and len(track["cells"]) > 1:
            self.notes.append(dim(f"{arrow} {track['cells'][0]} to {track['cells'][-1]}"))

    def _add_points(self) -> None:
        for cell in self.area["cells"]:
            if cell["points"] is not None:
                self._put((cell["row"], _OVER), 2 * cell["column"], Text(str(cell["points"])))

    def _add_groups(self) -> None:
        keys = [self._key(group) for group in self.groups if group["color"]]
        if keys := [key for key in keys if not any(key.plain in note.plain for note in self.notes)]:
            self.notes.append(joined(keys, " "))
        plain = (group for group in self.groups if not group["color"])
        self.notes += (
            dim(f"{'◇ ' * bool(group['shape'])}{group['title']}: {' '.join(group['cells'])}") for group in plain
        )
        named = [cell for cell in self.area["cells"] if cell["title"] and not self.is_list]
        self.notes += (dim(f"r{cell['row']}c{cell['column']} is {cell['label']}") for cell in named)
        if self.sizes:
            self.notes.append(dim("a number is a region's size"))

    def _content(self, cell: CellLayout) -> Text:
        label, printed = cell["label"], cell["printed"]
        if (mark := self.marks.get(label)) is not None:
            return bold({"cross": "X", "circle": f"({' ' if printed is None else printed})"}.get(str(mark), str(mark)))
        if label in self.skipped:
            return Text("-")
        if label in self.inside:
            return self.inside[label]
        text = (
            "" if printed is None or (self.is_list and self.writes) else f"'{printed}'" if self.writes else str(printed)
        )
        figures = {"×": cell["multiplier"], "≥": cell["minimum"], "≤": cell["maximum"]}
        text += "".join(f"{sign}{figure}" for sign, figure in figures.items() if figure is not None)
        has_shape = any(group["shape"] and label in group["cells"] for group in self.groups)
        return Text(text or str(self.sizes.get(cell["region"] or "", "◇" if has_shape else "·")))

    def _is_offered(self, cell: CellLayout) -> bool:
        return cell["label"] in self.offered

    def _fill(self, cell: CellLayout) -> str:
        if self._is_offered(cell):
            return _OFFERED
        if cell["label"] in self.marks:
            return "#30343c" if self.sizes else str(self.area["color"])
        blank = _WHITE if any(group["color"] for group in self.groups) else _paler(self.area["color"])
        return _on_paper(cell["tint"] or blank)

    def _is_joined(self, cell: CellLayout, down: int, right: int) -> bool:
        """Whether a neighbor is of the same region."""
        other = self.at.get((cell["row"] + down, cell["column"] + right))
        return bool(other and cell["region"] and other["region"] == cell["region"])

    def _box(self, cell: CellLayout, size: int) -> Text:
        """A cell, with the gap before it."""
        row, column, fill = cell["row"], cell["column"], self._fill(cell)
        has_below = (row + 1, column) in self.at and not self.things.get((row, _UNDER))
        is_ruled = self.tinted and has_below and not self._is_joined(cell, 1, 0)
        shade = " " if cell["label"] in self.marks else self.shades.get(cell["tint"], " ")
        style = paint(fill) + Style(underline=is_ruled or None)  # the rule parts it from the same color below
        gap = Text("▸" if self._is_offered(cell) else self.signs.get((row, column), " "))
        if self._is_joined(cell, 0, -1):
            gap = Text(shade, style)
        return line(gap, Text.assemble(padded(self._content(cell), size, "center", shade), style=style))

    def _list(self) -> Iterator[Text]:
        cells = self.area["cells"]
        titles, size = [Text(f" {cell['title']}") for cell in cells], max(3, _widest(map(self._content, cells)))
        for cell, title in zip(cells, titles, strict=True):
            yield line(padded(title, _widest(titles) + 1), self._box(cell, size))

    def _grid(self, width: int) -> Iterator[Text]:
        """The cells with all that stands around them, in several blocks if they are wider than the page."""
        columns, rows = self.area["columns"], self.area["rows"]
        around = [thing for things in self.things.values() for thing in things.values()]
        size = max(3, len(f"c{columns}"), _widest([*around, *map(self._content, self.area["cells"])]))
        things = {key: dict(placed) for key, placed in self.things.items() if placed}
        things[0, _UNDER] = {2 * column: dim(f"c{column}") for column in range(1, columns + 1)}
        for cell in self.area["cells"]:
            things.setdefault((cell["row"], _CELLS), {})[2 * cell["column"]] = self._box(cell, size)
        heads = {key: "pts" for key in things if key[1] in (_OVER, _FOOT + 1)}
        heads |= {(row, _CELLS): f"r{row}" for row in range(1, rows + 1) if rows > 1}
        gutter, pitch = max(map(len, heads.values()), default=0), size + 1
        margins = {row: joined(prizes, " ") for row, prizes in self.margins.items()}
        fitting = max(1, (width - gutter - 2 - _widest(margins.values())) // pitch)
        for first in range(1, columns + 1, fitting):
            count = min(fitting, columns + 1 - first)
            for (row, kind), placed in sorted(things.items()):
                text = padded(dim(heads.get((row, kind), "")), gutter)
                for place in sorted(place for place in placed if 2 * first <= place < 2 * (first + count)):
                    text.pad_right(max(0, gutter + (place - 2 * first) * pitch // 2 - text.cell_len))
                    text.append(placed[place] if kind == _CELLS else line(" ", padded(placed[place], size, "center")))
                if kind == _CELLS and row in margins and first + count > columns:
                    text = line(padded(text, gutter + count * pitch + 1), margins[row])
                yield text


def _widest(texts: Iterable[Text]) -> int:
    return max((text.cell_len for text in texts), default=0)
