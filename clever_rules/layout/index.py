"""Looks up the parts of a ruleset's layout by name."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from ..language.ruleset import Ruleset
from .data_types import AreaLayout, Face, GiftLayout, Layout, NamedFaceLayout, Titled


class Index:
    """The parts of a layout by their names. `gifts` holds the actions and the bonuses, and `cells` goes by area.

    Pickles of choices, narrators and stories hold one, so its attributes keep their names.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.dice = {die["name"]: die for die in layout["dice"]}
        self.sums = {dice_sum["name"]: dice_sum for dice_sum in layout["sums"]}
        self.areas = {area["name"]: area for area in layout["areas"]}
        self.actions = {action["name"]: action for action in layout["actions"]}
        self.bonuses = {bonus["name"]: bonus for bonus in layout["bonuses"]}
        self.gifts: dict[str, GiftLayout] = {**self.actions, **self.bonuses}
        self.cells = {name: {cell["label"]: cell for cell in area["cells"]} for name, area in self.areas.items()}
        titled: list[Titled] = [*layout["extras"], *layout["sums"], *layout["counters"]]
        titled += [*self.dice.values(), *self.gifts.values()]
        self._titled = {part["name"]: part for part in titled}

    def title(self, name: str) -> str:
        """The name for players of anything but an area."""
        if name in self._titled:
            return self._titled[name]["title"]
        return name.replace("_", " ")

    def is_source(self, name: str | None) -> bool:
        """Whether a name is that of a die, a sum or a bonus."""
        return name in self.dice or name in self.sums or name in self.bonuses

    def areas_entered(self, source: str) -> Sequence[str]:
        """The areas that a die, a sum or a bonus enters. Empty for any other name."""
        layout = self.dice.get(source) or self.sums.get(source) or self.bonuses.get(source)
        return layout["enters"] if layout else ()

    def showing(self, die: str, face: Face | None) -> str:
        """A die's title with its face, if it has one."""
        if face is None:
            return self.title(die)
        if face == self.dice[die]["wild"]:
            return f"{self.title(die)} ★"
        return f"{self.title(die)} {named_face(self.layout, face)['title'] if isinstance(face, str) else face}"

    def cell_title(self, area: str, cell: str) -> str:
        """A cell's name for players, or else its label."""
        known = self.cells.get(area, {}).get(cell)
        if known and known["title"]:
            return known["title"]
        return cell

    def region(self, area: str, cell: str) -> list[str]:
        """The cells that are marked together with one. Moves name the first of them."""
        cells = self.cells.get(area, {})
        region = cells[cell]["region"] if cell in cells else None
        if region is None:
            return [cell]
        return [label for label, other in cells.items() if other["region"] == region]


@lru_cache(maxsize=32)
def index_of(ruleset: Ruleset) -> Index:
    """A ruleset's index, which is shared and so must not be changed."""
    return Index(ruleset.layout())


def named_face(layout: Layout, name: str) -> NamedFaceLayout:
    return next(face for face in layout["named_faces"] if face["name"] == name)


def skipping_track(area: AreaLayout) -> list[str]:
    """The cells along an area's only way, if an entry may skip some and so lose them. Otherwise none."""
    track = area["ways"][0]["track"]
    if len(area["ways"]) == 1 and track and track["skipping"]:
        return track["cells"]
    return []


def skipped_cells(area: AreaLayout, marked: Collection[str]) -> set[str]:
    """The empty cells that are lost because they lie before the last mark on an area's only way."""
    track = skipping_track(area)
    if not track:
        return set()
    marked_from_start = {cell["label"] for cell in area["cells"] if cell["start"] is not None}
    entries = [index for index, label in enumerate(track) if label in marked and label not in marked_from_start]
    last_entry = max(entries, default=0)
    return {label for label in track[:last_entry] if label not in marked}
