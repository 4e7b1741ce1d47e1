"""What an area prints beside its cells: rewards and points, each with the cells that win it."""

from typing import NamedTuple

from ...language.layout_types import Data
from .drawing import FAINT, Box
from .icons import Icons, pennant
from .lettering import label, signed


class Prize(NamedTuple):
    """`tokens` are icons or points. `needs` is spelled out where it takes fewer than all of the cells."""

    cells: list[Data]
    place: str
    tokens: list[Box]
    needs: str
    is_points: bool
    group: str | None  # the group to which a row or column is cut down


def prizes_of(area: Data, icons: Icons) -> list[Prize]:
    """The rewards, then the points that belong to a place."""
    cells = {cell["label"]: cell for cell in area["cells"]}
    prizes = []

    def add(part: Data, tokens: list[Box], counts: str = "marks") -> None:
        own = sorted((cells[name] for name in part["cells"]), key=lambda cell: (cell["row"], cell["column"]))
        needs = f"{part['needs']} of {len(own)}" if 0 < (part["needs"] or 0) < len(own) else ""
        if counts == "crosses" and any(way["mark"] == "circle" for way in area["ways"]):
            needs = f"{needs} crossed".strip()
        place, group = part["place"], None
        if place in ("row", "column"):
            whole = {name for name, cell in cells.items() if cell[place] == own[0][place]}
            if whole != set(part["cells"]):
                fitting = (each for each in area["groups"] if whole.intersection(each["cells"]) == set(part["cells"]))
                group = next((each["name"] for each in fitting), None)
                place = place if group else "group"
        prizes.append(Prize(own, place, tokens, needs, "points" in part, group))

    for reward in area["rewards"]:
        others = [label("or", 10, FAINT), *(icons[name] for name in reward["otherwise"])] if reward["otherwise"] else []
        add(reward, [*(icons[name] for name in reward["gives"]), *others], reward["counts"])
    for term in area["score"]:
        for part in term["parts"]:
            if text := _points(term, part, is_whole=len(part["cells"]) == len(cells)):
                add(part, [pennant(text, area["color"])])
    return prizes


def _points(term: Data, part: Data, is_whole: bool) -> str | None:
    if term["kind"] == "fixed":
        return signed(part["points"])
    if part["worth"] is not None:
        return signed(part["worth"])
    if part["factor"] is not None:
        return f"×{signed(part['factor'])}"
    if term["kind"] == "difference":
        return "a − b" if part["place"] == "between" else "first − last"
    if term["kind"] in ("sum", "negative_sum") and not is_whole and term["each"] != "cell":
        return "+ sum" if term["kind"] == "sum" else "− sum"
    return None
