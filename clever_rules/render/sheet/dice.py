"""The dice, and the places where they lie. Each place is drawn as a tray."""

from functools import lru_cache
from typing import NamedTuple

from ...engine.view_types import View
from ...layout.data_types import DieLayout, Face, Layout
from ...wording.english import listing
from .blanks import PlayerState, Template
from .drawing import FAINT, MIDDLE, SLATE, TOP, WHITE, Box, flow, rectangle, stack
from .icons import draw_die
from .lettering import CAPTION_SIZE, paragraph
from .panels import Panel, content_room, fixed_panel, flowing_panel

_FIELD_SIZE = 58  # the side of a die field, and the least of any tray
_WIDTH = 340  # in which the trays are arranged
_TRAY_GAP = 6
_TRAY_TITLES = {"pool": "pool", "platter": "platter", "aside": "set aside", "out": "out of the game"}


class _LyingDie(NamedTuple):
    """A die, where it lies and how. `tray` is a place such as "pool", or a die field such as "field 2"."""

    die: DieLayout
    tray: str
    face: Face | None = None
    is_flagged: bool = False


def _dice_in_view(layout: Layout, view: View) -> list[_LyingDie]:
    dice = []
    for die in layout["dice"]:
        seen = view["dice"][die["name"]]
        tray = f"field {seen['field']}" if seen["field"] else seen["place"]
        dice.append(_LyingDie(die, tray, seen["face"], seen.get("flagged", False)))
    return dice


def _captioned_die(layout: Layout, die: DieLayout, face: Face | None, *, is_flagged: bool = False) -> Box:
    picture = draw_die(layout, die, face, is_flagged=is_flagged)
    return stack([picture, _caption(die["title"])], gap=1, align=MIDDLE).as_part("die", die["name"])


@lru_cache(maxsize=256)
def _caption(title: str) -> Box:
    return paragraph(title, CAPTION_SIZE, width=60)


def _tray(name: str, title: str, dice: list[Box], *, radius: float, least_width: float = _FIELD_SIZE) -> Box:
    content = flow(dice, _WIDTH - 30, gap=5, align=TOP)
    width = max(least_width, content.width + 10 + radius / 2)
    height = max(_FIELD_SIZE, content.height + 8)
    svg = rectangle(width, height, WHITE, SLATE, radius=radius) + content.centered_at(width / 2, height / 2 + 1)
    caption = paragraph(title, CAPTION_SIZE, 200, FAINT)
    return stack([Box(width, height, svg), caption], gap=2, align=MIDDLE).as_part("tray", name)


def _arranged(trays: list[Box], width: float) -> Box:
    return flow(trays, width, _TRAY_GAP, row_gap=_TRAY_GAP, align=TOP)


def _trays(layout: Layout, dice: list[_LyingDie], width: float, *, with_empty: bool = True) -> Box:
    """The places that hold dice, and `with_empty` the die fields and the platter anyway."""
    dice_in: dict[str, list[Box]] = {}
    for die, tray, face, is_flagged in dice:
        dice_in.setdefault(tray, []).append(_captioned_die(layout, die, face, is_flagged=is_flagged))
    if with_empty and "platter" in layout["places"]:
        dice_in.setdefault("platter", [])
    places = _place_trays(layout, dice_in)

    field_names = [f"field {number}" for number in range(1, layout["die_fields"] + 1)]
    shows_fields = with_empty or any(name in dice_in for name in field_names)
    if not field_names or not shows_fields:
        return _arranged(places, width)
    fields = _arranged([_tray(name, f"die {name}", dice_in.get(name, []), radius=8) for name in field_names], width)

    # The die fields stay together. They follow the pool, unless it saves height to have them last.
    in_order = list(places)
    in_order.insert(1 if "pool" in dice_in else 0, fields)
    fields_last = [*places, fields]
    return min(_arranged(in_order, width), _arranged(fields_last, width), key=lambda picture: picture.height)


def _place_trays(layout: Layout, dice_in: dict[str, list[Box]]) -> list[Box]:
    """The trays other than die fields. The pool has no caption where it is the only place."""
    has_only_pool = len(layout["places"]) == 1 and not layout["die_fields"]
    titles = {"pool": ""} if has_only_pool else _TRAY_TITLES
    trays = []
    for name, title in titles.items():
        if name not in dice_in:
            continue
        if name == "platter":  # a wide oval
            trays.append(_tray(name, title, dice_in[name], radius=27, least_width=2.4 * _FIELD_SIZE))
        else:
            trays.append(_tray(name, title, dice_in[name], radius=3))
    return trays


def dice_places_panel(template: Template, room: float) -> Panel | None:
    """The places for the dice, if there are any to print. In a game, there is room for the dice wherever they lie."""
    layout = template.layout
    most_width = min(_WIDTH, content_room(room))
    if not template.is_for_game:
        if not layout["die_fields"] and "platter" not in layout["places"]:
            return None
        return fixed_panel("dice", "Dice", _trays(layout, [], most_width))
    all_in_pool = [_LyingDie(die, "pool") for die in layout["dice"]]

    def content(width: float) -> Box:
        height = _trays(layout, all_in_pool, width).height

        def fill(state: PlayerState) -> str:
            trays = _trays(layout, _dice_in_view(layout, state.view), width)
            return trays.shrunk_to(width, height).centered_at(width / 2, height / 2)

        return Box(width, height, template.game_blank(fill))

    with_room_to_spread = min(most_width, _trays(layout, all_in_pool, most_width).width + 40)
    return Panel("dice", "Dice", with_room_to_spread, content)


def lying_dice_panel(layout: Layout, view: View, width: float = _WIDTH) -> Panel:
    """The dice where they lie, in no more room than that takes."""
    return fixed_panel("dice", "Dice", _trays(layout, _dice_in_view(layout, view), width, with_empty=False))


def dice_panel(layout: Layout) -> Panel:
    """The dice themselves. One that is unlike a usual die shows all of its faces."""
    usual_faces = list(range(1, layout["faces"] + 1))
    usual_dice = []
    titles_by_look: dict[Box, list[str]] = {}
    for index, die in enumerate(layout["dice"]):
        if die["faces"] == usual_faces and not die["wild"]:
            usual_dice.append(_captioned_die(layout, die, usual_faces[index % len(usual_faces)]))
        else:
            faces = flow([draw_die(layout, die, face) for face in die["faces"]], _WIDTH, gap=3)
            titles_by_look.setdefault(faces, []).append(die["title"])
    other_dice = [
        stack([faces, paragraph(f"the faces of {listing(titles)}", CAPTION_SIZE, _WIDTH)], gap=1, align=MIDDLE)
        for faces, titles in titles_by_look.items()
    ]
    return flowing_panel("dice", "Dice", usual_dice + other_dice, gap=8, longest_row=_WIDTH)
