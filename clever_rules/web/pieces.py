"""The large parts of a screen, which are sent only to a browser that lacks them."""

import json
from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from ..engine.game import Game
from ..engine.view_types import SheetView, View
from ..language.layout_index import index_of
from ..language.layout_types import DieLayout
from ..language.ruleset import Ruleset
from ..render import sheet_panels
from ..render.sheet.drawing import ink_on
from ..render.sheet.icons import icons_of
from ..render.sheet.page import document

_NARROW, _WIDE = 370, 560  # of a panel, in pixels
_MOST_PIPS = 6


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def pieces(texts: Mapping[str, str], known: Mapping[str, str]) -> list[dict[str, str]]:
    marked = [(key, digest(text), text) for key, text in texts.items()]
    return [
        {"key": key, "digest": mark} | ({} if known.get(key) == mark else {"text": text}) for key, mark, text in marked
    ]


class Panels:
    """A table's sheets as they were last drawn. Most changes at a table leave most of them alone."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[int, bool], tuple[object, dict[str, str]]] = {}

    def of(self, game: Game, view: View, player: int, is_wide: bool, draft: SheetView | None) -> dict[str, str]:
        """The page draws the dice itself."""
        content = game.ruleset, view["sheets"][player], view["round"], game.is_over, game.score(player), draft
        last, panels = self._drawn.get((player, is_wide), (None, {}))
        if content != last:
            panels = sheet_panels(game, player=player, width=_width(game.ruleset, is_wide), draft=draft)
            panels.pop("dice", None)
            self._drawn[player, is_wide] = content, panels
        return panels


def _width(ruleset: Ruleset, is_wide: bool) -> int:
    """A sheet of a few long, flat areas is best read with each in one line."""
    areas = index_of(ruleset).layout["areas"]
    has_lists = any(cell["title"] for area in areas for cell in area["cells"])
    is_flat = sum(area["rows"] for area in areas) <= 5 and not has_lists
    return _WIDE if is_wide and is_flat else _NARROW


def _signs(die: DieLayout) -> dict[int, str]:
    """The faces that are not shown as pips."""
    figures = {face: str(face) for face in die["faces"] if max(die["faces"]) > _MOST_PIPS}
    return figures | ({die["wild"]: "★"} if die["wild"] else {})


@lru_cache(maxsize=32)
def things(ruleset: Ruleset) -> str:
    """How each die, area and gift looks and what it means, by the kinds and names that sentences use, as JSON."""
    index = index_of(ruleset)
    icons = icons_of(dict(index.layout))

    def painted(thing: Mapping[str, Any], *fields: str) -> dict[str, Any]:
        return {field: thing[field] for field in ("title", "color", *fields)} | {"ink": ink_on(thing["color"])}

    gifts = {
        name: {"title": gift["title"], "summary": gift["summary"], "icon": document(icons[name], "", margin=0.5)}
        for name, gift in index.gifts.items()
        if name in icons
    }
    are_alike = len({die["color"] for die in index.dice.values()}) == 1  # then their names tell a player nothing
    dice = {name: painted(die) | {"signs": _signs(die), "is_nameless": are_alike} for name, die in index.dice.items()}
    areas = {name: painted(area, "letters", "summary") for name, area in index.areas.items()}
    return json.dumps({"die": dice, "area": areas, "gift": gifts})
