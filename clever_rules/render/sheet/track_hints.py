"""Where a track leads from a cell to its neighbor, and the sign that says how their numbers follow each other."""

from itertools import pairwise
from typing import NamedTuple

from ...layout.data_types import AreaLayout, CellLayout, TrackLayout
from .bands import Bands

# A track's `order` says how a number compares with the one before it. That reads right if the later one is on the left.
_SIGNS_WITH_LATER_ON_LEFT = {"<": "<", "<=": "≤", "==": "=", ">=": "≥", ">": ">"}
_SIGNS_WITH_LATER_ON_RIGHT = {"<": ">", "<=": "≥", "==": "=", ">=": "≤", ">": "<"}


class TrackLink(NamedTuple):
    """Two neighbors on a track. The later lies one column `across` or one row `down`, or with -1 the opposite way."""

    track: TrackLayout
    earlier: CellLayout
    later: CellLayout
    across: int
    down: int


def track_links(area: AreaLayout, bands: Bands) -> list[TrackLink]:
    """The links within each band. Where several tracks pass between the same two cells, the first counts."""
    cells = {cell["label"]: cell for cell in area["cells"]}
    tracks = [way["track"] for way in area["ways"] if way["track"]]
    links: dict[frozenset[str], TrackLink] = {}
    for track in tracks:
        for labels in pairwise(track["cells"]):
            earlier, later = cells[labels[0]], cells[labels[1]]
            across = later["column"] - earlier["column"]
            down = later["row"] - earlier["row"]
            are_neighbors = abs(across) + abs(down) == 1
            if are_neighbors and bands.line_of(earlier).band == bands.line_of(later).band:
                links.setdefault(frozenset(labels), TrackLink(track, earlier, later, across, down))
    return list(links.values())


def sign_between(link: TrackLink) -> str:
    """Such as `+1` or `<`, or nothing. An order has no sign between two rows."""
    track = link.track
    if track["step"]:
        return f"{track['step']:+}".replace("-", "−")
    if track["order"] and link.across:
        signs = _SIGNS_WITH_LATER_ON_RIGHT if link.across > 0 else _SIGNS_WITH_LATER_ON_LEFT
        return signs[track["order"]]
    return ""
