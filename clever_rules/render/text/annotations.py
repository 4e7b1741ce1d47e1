"""What stands around an area's cells in text: prizes, points, signs, and notes for all that has no place there."""

from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from rich.text import Text

from ...layout.data_types import GroupLayout, PartLayout, RewardLayout, TermLayout, TrackLayout
from ...wording.english import ordinal
from ..sheet.races import Standing
from .cells import AreaCells
from .lines import bold, dim, joined, line
from .look import Look

# A track's `order` says how a number compares with the one before it, but the earlier cell is read first.
_SIGNS = {">": "<", ">=": "≤", "<": ">", "<=": "≥", "==": "="}
_ARROWS = {"right": "→", "left": "←", "down": "↓", "up": "↑", "winding": "track"}
_PLACES_IN_LINES = ("column", "cell", "between")
_WIDEST_PRIZE_IN_CELL = 3
_STAR = "*"
_GROUP_SIGNS = ("◇", _STAR, "^")


class Level(IntEnum):
    """The lines of text that belong to one row of cells, from the top. Only the last row has the last two."""

    CELL_POINTS = 0
    CELLS = 1
    CELL_PRIZES = 2
    COLUMN_REWARDS = 3
    COLUMN_POINTS = 4


class LineKey(NamedTuple):
    """One line of text in a grid. They sort from the top."""

    row: int
    level: Level


def position_of(column: int) -> int:
    """Positions along a line count half columns, so that an odd one lies between two."""
    return 2 * column


class Annotations:
    """Finds a place for each of an area's rewards, score terms, tracks and groups."""

    def __init__(self, look: Look, cells: AreaCells, races: Mapping[int, Standing]) -> None:
        self._look = look
        self._cells = cells
        self._area = area = cells.area
        self._names = look.cell_names[area["name"]]
        self.in_lines: dict[LineKey, dict[int, Text]] = defaultdict(dict)  # by line, and then by position
        self.in_cells: dict[str, Text] = {}  # by label
        self.after_rows: dict[int, list[Text]] = defaultdict(list)
        self.signs_before: dict[str, str] = {}  # by the label of a cell
        self.signs_inside: dict[str, str] = {}
        self.notes: list[Text] = []

        terms = [term for term in area["score"] if self._has_short_form(term)]
        if len(terms) < len(area["score"]):
            self.notes.append(dim(f"scoring: rules {area['title'].lower()}"))
        for term in terms:
            self._add_term(term)
        for number, reward in enumerate(area["rewards"]):
            prize = self._prizes_of_race(reward, races.get(number)) if reward["race"] else self._prize(reward)
            self._add_prize(reward, prize, Level.COLUMN_REWARDS)
        for way in area["ways"]:
            if way["track"]:
                self._add_track(way["track"])
        self._add_cell_points()
        self._add_group_keys()
        self._add_cell_notes()

    # Prizes

    def _prize(self, reward: RewardLayout) -> Text:
        icons = self._look.icons(reward["gives"])
        return dim(icons.plain) if self._is_complete(reward) else icons

    def _prizes_of_race(self, reward: RewardLayout, standing: Standing | None) -> Text:
        """As in "5/3" for the first and the later prize, "-/3" once another was first, and "(3)" once it is won."""
        first, later = self._look.icons(reward["gives"]), self._look.icons(reward["otherwise"])
        match standing:
            case "first":
                return bold(f"({first.plain})")
            case "later":
                return bold(f"({later.plain or '-'})")
            case "too late":
                first = dim("-")
        both = joined([first, later], "/")
        return dim(both.plain) if self._is_complete(reward) else both

    def _is_complete(self, reward: RewardLayout) -> bool:
        return self._cells.count_marked(reward["cells"], reward["counts"]) >= reward["needs"]

    def _add_prize(self, part: PartLayout | RewardLayout, prize: Text, column_level: Level) -> None:
        """Put what a set of cells pays where a printed sheet has it, or else in a note."""
        needs = part["needs"] or 0
        needs_only_some = 0 < needs < len(part["cells"])
        if self._cells.is_list:
            self.notes.append(line(self._name_of_cells(part), dim(": "), prize))
        elif not self._put_at_cells(part, prize, column_level):
            how_many = ""
            if needs_only_some:
                how_many = f"{needs} of "
            elif needs and part["place"] == "group":
                how_many = "all "
            self.notes.append(line(dim(how_many), self._name_of_cells(part), dim(": "), prize))
            return
        if needs_only_some:
            self.notes.append(dim(f"lines pay at {needs} {'marks' if needs > 1 else 'mark'}"))

    def _put_at_cells(self, part: PartLayout | RewardLayout, prize: Text, column_level: Level) -> bool:
        """Returns whether there was a place for it."""
        first = self._cells.by_label[part["cells"][0]]
        last = self._cells.by_label[part["cells"][-1]]
        place = part["place"]
        if place == "row":
            self.after_rows[first["row"]].append(prize)
            return True
        if place == "column":
            return self._put(LineKey(self._area["rows"], column_level), position_of(first["column"]), prize)
        if place == "cell" and self._fits_in_cell(prize, first["label"]):
            self.in_cells[first["label"]] = prize
            return True
        if place in ("cell", "between"):
            middle = (position_of(first["column"]) + position_of(last["column"])) // 2
            return self._put(LineKey(first["row"], Level.CELL_PRIZES), middle, prize)
        return False

    def _fits_in_cell(self, prize: Text, label: str) -> bool:
        """The rows of regions have to touch, so a short prize lies in its cell."""
        has_regions = bool(self._cells.region_sizes)
        return has_regions and prize.cell_len <= _WIDEST_PRIZE_IN_CELL and label not in self.in_cells

    def _put(self, key: LineKey, position: int, text: Text) -> bool:
        """Put a text in a line, unless another is within half a column of it. Returns whether it did."""
        taken = self.in_lines[key]
        if any(near in taken for near in (position - 1, position, position + 1)):
            return False
        taken[position] = text
        return True

    def _name_of_cells(self, part: PartLayout | RewardLayout) -> Text:
        labels = part["cells"]
        for group in self._cells.groups:
            if group["color"] and sorted(group["cells"]) == sorted(labels):
                return self._cells.group_key(group)
        return dim("cells" if self._is_whole_area(part) else self._names.exactly(labels))

    def _is_whole_area(self, part: PartLayout | RewardLayout) -> bool:
        return len(part["cells"]) == len(self._area["cells"])

    # Score terms

    def _has_short_form(self, term: TermLayout) -> bool:
        """Whether the short form of a score term tells the truth, with no condition or limit left out."""
        kind, parts = term["kind"], term["parts"]
        if kind == "formula":
            return False
        if kind == "fixed":
            return all(part["needs"] for part in parts)
        if kind == "difference":
            return term["each"] == "pair" and all(part["needs"] == 2 for part in parts)
        if any(part["needs"] not in (0, 1) for part in parts):
            return False
        covers_area = sum(len(part["cells"]) for part in parts) == len(self._area["cells"])
        return covers_area or kind in ("sum", "negative_sum")

    def _add_term(self, term: TermLayout) -> None:
        match term["kind"]:
            case "by_count":
                self.notes.append(self._scale(term))
            case "by_number":
                self.notes.append(dim(", ".join(f"a {item['at']} adds {item['points']}" for item in term["scale"])))
            case "difference":
                self.notes.append(dim("each pair scores its difference"))
                for part in term["parts"]:
                    self._add_signs(part["cells"], "−")
            case "fixed":
                for part in term["parts"]:
                    unit = "" if part["place"] in _PLACES_IN_LINES else " pts"  # such a line has it as its heading
                    self._add_prize(part, Text(f"{part['points']}{unit}"), Level.COLUMN_POINTS)
            case "sum" | "negative_sum":
                for part in term["parts"]:
                    self._add_sum(part, is_negative=term["kind"] == "negative_sum")

    def _scale(self, term: TermLayout) -> Text:
        """The points for each count of marks. Those that a part has reached are bold."""
        reached = {self._cells.count_marked(part["cells"], term["counts"]) for part in term["parts"]}
        items = []
        for item in term["scale"] + term["further_scale"]:
            if item["at"] or item["points"]:
                points = str(item["points"])
                items.append(bold(points) if item["at"] in reached else dim(points))
        return line(dim(f"{term['each'] or 'pts'}: "), joined(items, " "))

    def _add_sum(self, part: PartLayout, *, is_negative: bool) -> None:
        if not self._is_whole_area(part):
            self._add_prize(part, dim("−sum" if is_negative else "+sum"), Level.COLUMN_POINTS)
        elif is_negative:
            self.notes.append(dim("subtracts its sum"))
        elif len(self._area["score"]) > 1:
            self.notes.append(dim("adds its sum"))
        else:
            self.notes.append(dim("scores its sum"))

    # Tracks, points and groups

    def _add_signs(self, labels: list[str], sign: str) -> None:
        """A sign between each of some cells and the next, where that is its right neighbor."""
        for before, after in pairwise(self._cells.by_label[label] for label in labels):
            if before["row"] == after["row"] and before["column"] + 1 == after["column"]:
                self.signs_before[after["label"]] = sign

    def _add_track(self, track: TrackLayout) -> None:
        arrow = _ARROWS[track["direction"]]
        if track["order"]:
            self._add_signs(track["cells"], _SIGNS[track["order"]])
        if track["step"]:
            self.notes.append(dim(f"{arrow} step {track['step']:+}"))
        elif track["direction"] != "right" and len(track["cells"]) > 1:
            start = self._names.of(track["cells"][0]).short
            self.notes.append(dim(f"{arrow} from {start}"))

    def _add_cell_points(self) -> None:
        for cell in self._area["cells"]:
            if cell["points"] is not None:
                key = LineKey(cell["row"], Level.CELL_POINTS)
                self._put(key, position_of(cell["column"]), Text(str(cell["points"])))

    def _add_group_keys(self) -> None:
        """A swatch of each tinted group that no note has shown yet, and a sign for each other group."""
        keys = [self._cells.group_key(group) for group in self._cells.groups if group["color"]]
        new_keys = [key for key in keys if not any(key.plain in note.plain for note in self.notes)]
        if new_keys:
            self.notes.append(joined(new_keys, " "))
        signs = list(_GROUP_SIGNS)
        for group in self._cells.groups:
            if not group["color"]:
                self.notes.append(dim(self._key_of_plain_group(group, signs)))

    def _key_of_plain_group(self, group: GroupLayout, unused_signs: list[str]) -> str:
        """Its cells get a sign, before them or after their letters. Where that cannot be, they are named."""
        labels = [label for label in group["cells"] if self._cells.by_label[label]["region"] in (None, label)]
        signs = self.signs_inside if self._cells.letters else self.signs_before
        if self._cells.is_list or not unused_signs or any(label in signs for label in labels):
            return f"{group['title']}: {self._names.exactly(group['cells'])}"
        sign = _STAR if group["shape"] == "star" and _STAR in unused_signs else unused_signs[0]
        unused_signs.remove(sign)
        signs.update(dict.fromkeys(labels, sign))
        return f"{sign} {group['title']}"

    def _add_cell_notes(self) -> None:
        if not self._cells.is_list:
            for cell in self._area["cells"]:
                if cell["title"]:
                    self.notes.append(
                        dim(f"{cell['title']}: {ordinal(cell['row'])} row, {ordinal(cell['column'])} column")
                    )
        if self._cells.region_sizes:
            self.notes.append(dim("a number is a region's size"))
