"""The dice, and the places where they lie."""

from functools import lru_cache
from math import inf

from ...language.layout import Data
from .blanks import Press, Seat
from .drawing import FAINT, SLATE, WHITE, Box, flow, plate, stack
from .icons import die
from .lettering import label, paragraph
from .panels import NOTE, PADDING, Panel, flowing

_FIELD = 58  # the side of a die field
_WIDTH = 340  # in which the trays are arranged

Lying = tuple[tuple[str, int | None], ...]
"""Each die's tray and face."""


def lying(layout: Data, view: Data) -> Lying:
    states = (view["dice"][entry["name"]] for entry in layout["dice"])
    return tuple((f"field {state['field']}" if state["field"] else state["place"], state["face"]) for state in states)


def _die(layout: Data, entry: Data, face: int | None) -> Box:
    picture = die(entry["color"], face, layout["faces"])
    return stack([picture, _caption(entry["title"])], 1, 0.5).named("die", entry["name"])


@lru_cache(maxsize=256)
def _caption(title: str) -> Box:
    return paragraph(title, NOTE, 60)


def _tray(name: str, title: str, dice: list[Box], width: float, radius: float) -> Box:
    held = flow(dice, _WIDTH - 30, 5, align=0)
    width, height = max(width, held.width + 10 + radius / 2), max(_FIELD, held.height + 8)
    svg = plate(width, height, WHITE, SLATE, radius) + held.around(width / 2, height / 2 + 1)
    return stack([Box(width, height, svg), label(title, NOTE, FAINT)], 2, 0.5).named("tray", name)


def _trays(layout: Data, dice: Lying, width: float, *, with_empty: bool = True) -> Box:
    """The pool, the die fields and the platter. The die fields stay together."""
    held: dict[str, list[Box]] = {}
    for entry, (tray, face) in zip(layout["dice"], dice, strict=False):
        held.setdefault(tray, []).append(_die(layout, entry, face))
    names = [f"field {number}" for number in range(1, layout["die_fields"] + 1)]
    fields = flow([_tray(name, f"die {name}", held.get(name, []), _FIELD, 8) for name in names], width, 6, 6, 0)
    pool = [_tray("pool", "pool", held["pool"], _FIELD, 3)] if "pool" in held else []
    platter = [_tray("platter", "platter", held.get("platter", []), 2.4 * _FIELD, 27)] * (
        with_empty or "platter" in held
    )
    used = [fields] * (with_empty or any(name in held for name in names))
    return min(
        (flow(order, width, 6, 6, 0) for order in (pool + used + platter, pool + platter + used)),
        key=lambda picture: picture.height,
    )


def table_panel(press: Press, room: float = inf) -> Panel:
    """The places for the dice. In a game, there is room for the dice wherever they come to lie."""
    layout, least = press.layout, min(_WIDTH, room - 2 * PADDING - 1)
    if not press.players:
        return lying_panel(layout, (), least)
    start: Lying = (("pool", None),) * len(layout["dice"])

    def content(width: float) -> Box:
        height = _trays(layout, start, width).height

        def write(seat: Seat) -> str:
            return _trays(layout, lying(layout, seat.view), width).within(width, height).around(width / 2, height / 2)

        return Box(width, height, press.in_play(write))

    return Panel("dice", "Dice", max(least, _trays(layout, start, least).width), content)


def lying_panel(layout: Data, dice: Lying, width: float = _WIDTH) -> Panel:
    """The dice where they lie, in no more room than that takes. Without dice, the places for them."""
    trays = _trays(layout, dice, width, with_empty=not dice)
    return Panel("dice", "Dice", trays.width, lambda _: trays)


def dice_panel(layout: Data) -> Panel:
    """The dice themselves."""
    dice = [_die(layout, entry, index % layout["faces"] + 1) for index, entry in enumerate(layout["dice"])]
    return flowing("dice", "Dice", dice, 8, _WIDTH)
