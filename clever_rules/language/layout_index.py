"""A ruleset's layout, by name."""

from collections.abc import Collection
from functools import lru_cache

from .layout_types import AreaLayout, GiftLayout, Layout, Titled
from .ruleset import Ruleset


class Index:
    """The parts of a layout by their names. `gifts` holds the actions and the bonuses."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.dice = {die["name"]: die for die in layout["dice"]}
        self.sums = {added["name"]: added for added in layout["sums"]}
        self.areas = {area["name"]: area for area in layout["areas"]}
        self.actions = {action["name"]: action for action in layout["actions"]}
        self.bonuses = {bonus["name"]: bonus for bonus in layout["bonuses"]}
        self.gifts: dict[str, GiftLayout] = {**self.actions, **self.bonuses}
        self.cells = {name: {cell["label"]: cell for cell in area["cells"]} for name, area in self.areas.items()}
        others: list[Titled] = [*layout["extras"], *layout["sums"], *layout["counters"]]
        self._titled = {part["name"]: part for part in others}
        self._titled.update({**self.dice, **self.gifts})

    def title(self, name: str) -> str:
        """The name for players of anything but an area."""
        return self._titled[name]["title"] if name in self._titled else name.replace("_", " ")

    def showing(self, die: str, face: int | None) -> str:
        """A die's title with its face, if it has one."""
        return f"{self.title(die)} {'★' if face == self.dice[die]['wild'] else face}" if face else self.title(die)

    def cell_title(self, area: str, cell: str) -> str:
        known = self.cells.get(area, {}).get(cell)
        return (known["title"] if known else None) or cell

    def region(self, area: str, cell: str) -> list[str]:
        """The cells that are marked together with one. Moves name the first of them."""
        cells = self.cells.get(area, {})
        first = cells[cell]["region"] if cell in cells else None
        return [label for label, other in cells.items() if other["region"] == first] if first else [cell]


@lru_cache(maxsize=32)
def index_of(ruleset: Ruleset) -> Index:
    return Index(ruleset.layout())


def skipped_cells(area: AreaLayout, marked: Collection[str]) -> set[str]:
    """The empty cells that are lost because they lie before the last mark on an area's only way."""
    track = area["ways"][0]["track"]
    if len(area["ways"]) > 1 or not track or not track["skipping"]:
        return set()
    printed = {cell["label"] for cell in area["cells"] if cell["start"] is not None}
    made = [index for index, label in enumerate(track["cells"]) if label in marked and label not in printed]
    return {label for label in track["cells"][: max(made, default=0)] if label not in marked}
