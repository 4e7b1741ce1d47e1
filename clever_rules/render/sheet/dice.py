"""The dice, and the places where they lie."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from ...language.layout_types import Data
from .blanks import Press, Seat
from .drawing import FAINT, SLATE, WHITE, Box, flow, plate, stack
from .icons import die
from .lettering import paragraph
from .panels import NOTE, PADDING, Panel, flowing

_FIELD = 58  # the side of a die field
_WIDTH = 340  # in which the trays are arranged

_TRAYS = {"pool": "pool", "platter": "platter", "aside": "set aside", "out": "out of the game"}


class Spot(NamedTuple):
    """Where a die lies, and how."""

    tray: str
    face: int | None = None
    is_flagged: bool = False


def lying(layout: Data, view: Data) -> list[Spot]:
    states = (view["dice"][entry["name"]] for entry in layout["dice"])
    return [
        Spot(f"field {state['field']}" if state["field"] else state["place"], state["face"], bool(state.get("flagged")))
        for state in states
    ]


def _die(entry: Data, spot: Spot) -> Box:
    picture = die(entry, spot.face, is_flagged=spot.is_flagged)
    return stack([picture, _caption(entry["title"])], 1, 0.5).named("die", entry["name"])


@lru_cache(maxsize=256)
def _caption(title: str) -> Box:
    return paragraph(title, NOTE, 60)


def _tray(name: str, title: str, dice: list[Box], width: float, radius: float) -> Box:
    held = flow(dice, _WIDTH - 30, 5, align=0)
    width, height = max(width, held.width + 10 + radius / 2), max(_FIELD, held.height + 8)
    svg = plate(width, height, WHITE, SLATE, radius) + held.around(width / 2, height / 2 + 1)
    return stack([Box(width, height, svg), paragraph(title, NOTE, 200, FAINT)], 2, 0.5).named("tray", name)


def _trays(layout: Data, spots: list[Spot], width: float, *, with_empty: bool = True) -> Box:
    """The places that hold dice, and `with_empty` the die fields and the platter anyway. The fields stay together."""
    held: dict[str, list[Box]] = {}
    for entry, spot in zip(layout["dice"], spots, strict=False):
        held.setdefault(spot.tray, []).append(_die(entry, spot))
    if with_empty and "platter" in layout["places"]:
        held.setdefault("platter", [])
    titles = _TRAYS if layout["places"][1:] or layout["die_fields"] else {"pool": ""}
    loose = [
        _tray(name, title, held[name], *((2.4 * _FIELD, 27) if name == "platter" else (_FIELD, 3)))
        for name, title in titles.items()
        if name in held
    ]
    names = [f"field {number}" for number in range(1, layout["die_fields"] + 1)]
    if not names or not (with_empty or held.keys() & names):
        return flow(loose, width, 6, 6, 0)
    fields = flow([_tray(name, f"die {name}", held.get(name, []), _FIELD, 8) for name in names], width, 6, 6, 0)
    first = "pool" in held
    orders = [*loose[:first], fields, *loose[first:]], [*loose, fields]
    return min((flow(order, width, 6, 6, 0) for order in orders), key=lambda picture: picture.height)


def table_panel(press: Press, room: float = inf) -> Panel | None:
    """The places for the dice, if there are any to print. In a game, there is room for the dice wherever they lie."""
    layout, most = press.layout, min(_WIDTH, room - 2 * PADDING - 1)
    if not press.players:
        return lying_panel(layout, [], most) if layout["die_fields"] or "platter" in layout["places"] else None
    start = [Spot("pool")] * len(layout["dice"])

    def content(width: float) -> Box:
        height = _trays(layout, start, width).height

        def write(seat: Seat) -> str:
            return _trays(layout, lying(layout, seat.view), width).within(width, height).around(width / 2, height / 2)

        return Box(width, height, press.in_play(write))

    least = _trays(layout, start, most).width
    return Panel("dice", "Dice", max(least, min(most, least + 40)), content)


def lying_panel(layout: Data, spots: list[Spot], width: float = _WIDTH) -> Panel:
    """The dice where they lie, in no more room than that takes. Without dice, the places for them."""
    trays = _trays(layout, spots, width, with_empty=not spots)
    return Panel("dice", "Dice", trays.width, lambda _: trays)


def dice_panel(layout: Data) -> Panel:
    """The dice themselves. One that is unlike a usual die shows all of its faces."""
    usual, boxes, odd = list(range(1, layout["faces"] + 1)), [], []
    for index, entry in enumerate(layout["dice"]):
        if entry["faces"] == usual and not entry["wild"]:
            boxes.append(_die(entry, Spot("pool", usual[index % len(usual)])))
        else:
            faces = flow([die(entry, face) for face in entry["faces"]], _WIDTH, 3)
            odd.append(stack([faces, paragraph(f"the faces of {entry['title']}", NOTE, _WIDTH)], 1, 0.5))
    return flowing("dice", "Dice", boxes + odd, 8, _WIDTH)
