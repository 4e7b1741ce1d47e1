"""The large parts of a screen: the sheet's panels, and the legend. They are sent only to a browser that lacks them."""

import json
from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from ..engine.game import Game
from ..engine.view_types import SheetView, View
from ..language.ruleset import Ruleset, definition_of
from ..layout.data_types import AreaLayout, CellLayout, DieLayout
from ..layout.index import Index, index_of, named_face
from ..layout.sheet_names import names_of
from ..render import sheet_panels
from ..render.sheet.areas import shared_notes_key
from ..render.sheet.document import document
from ..render.sheet.drawing import ink_on, readable_behind
from ..render.sheet.icons import draw_icons, has_pips
from ..render.sheet.pictures import phone_sheet_svg
from ..render.sheet.races import standings_of
from ..wording.ending import extras_won_in
from ..wording.english import capital
from .messages import Data, Look

_NARROW_PANEL = 370  # pixels
_WIDE_PANEL = 560
_MOST_NARROW_COLUMNS = 10
_LEAST_ROOM = 200
_MOST_ROOM = 2000
_MOST_ROWS_OF_A_FLAT_SHEET = 5


def digest(text: str) -> str:
    """A short hash, by which the browser and the server tell whether they have the same text."""
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def fragments_to_send(texts: Mapping[str, str], known_digests: Mapping[str, str]) -> list[dict[str, str]]:
    """Each fragment's key and digest, with its text unless the browser has that already."""
    fragments = []
    for key, text in texts.items():
        fragment = {"key": key, "digest": digest(text)}
        if known_digests.get(key) != fragment["digest"]:
            fragment["text"] = text
        fragments.append(fragment)
    return fragments


class _DrawnSheet(NamedTuple):
    inputs: object  # all that the drawing depends on
    panels: dict[str, str]


class PanelCache:
    """A table's sheets as they were last drawn. Most changes at a table leave most of them alone."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[int, bool, bool], _DrawnSheet] = {}

    def panels(self, game: Game, view: View, player: int, look: Look, draft: SheetView | None) -> dict[str, str]:
        """A player's sheet, as SVG for each panel. Where it is to be packed into some room, `packed` is the only one.

        `draft` is the sheet after a move that is not confirmed yet.
        """
        room = _room_of(look)
        key = (player, look.is_wide, room is None)
        progress = (view["round"], game.is_over, game.score(player), standings_of(game, view, player))
        inputs = (game.ruleset, view["sheets"][player], progress, draft, room)
        drawn = self._drawn.get(key)
        if drawn is not None and drawn.inputs == inputs:
            return drawn.panels
        if room:
            panels = {"packed": phone_sheet_svg(game, player, room, draft)}
        else:
            width = _WIDE_PANEL if look.is_wide and _needs_wide_panels(game.ruleset) else _NARROW_PANEL
            panels = sheet_panels(game, player=player, width=width, draft=draft)
            panels.pop("dice", None)  # the page draws the dice itself
        self._drawn[key] = _DrawnSheet(inputs, panels)
        return panels


def _room_of(look: Look) -> tuple[int, int] | None:
    """The page shrinks a sheet that is larger than its room, so the sizes can be kept within reason."""
    if not look.room_width:
        return None
    width = min(max(look.room_width, _LEAST_ROOM), _MOST_ROOM)
    height = min(max(look.room_height, _LEAST_ROOM), _MOST_ROOM)
    return width, height


def _needs_wide_panels(ruleset: Ruleset) -> bool:
    """Whether a sheet's rows must not be broken: they are few and long, or their cells have to touch."""
    areas = index_of(ruleset).layout["areas"]
    if any(way["connected"] and area["columns"] > _MOST_NARROW_COLUMNS for area in areas for way in area["ways"]):
        return True
    has_titled_cells = any(cell["title"] for area in areas for cell in area["cells"])
    rows = sum(area["rows"] for area in areas)
    return rows <= _MOST_ROWS_OF_A_FLAT_SHEET and not has_titled_cells


@lru_cache(maxsize=32)
def legend_json(ruleset: Ruleset) -> str:
    """How each die, area and gift looks and what it means, by the `kind` and `name` that a sentence's words have."""
    index = index_of(ruleset)
    legend = {
        "die": dice_legend(ruleset),
        "area": _areas_legend(ruleset),
        "gift": _gifts_legend(index),
        "extra": _extras_legend(index),
    }
    return json.dumps(legend)


def dice_legend(ruleset: Ruleset) -> dict[str, Data]:
    index = index_of(ruleset)
    kinds = names_of(ruleset).dice.kinds
    colors = {die["color"] for die in index.dice.values()}
    return {
        name: {
            "title": die["title"],
            "kind": kinds[name] or die["title"],
            "color": die["color"],
            "ink": ink_on(die["color"]),
            "behind_text": readable_behind(ink_on(die["color"]), die["color"]),
            "signs": _face_signs(die),
            "named_faces": {face: _face_legend(index, face) for face in die["faces"] if isinstance(face, str)},
            "is_nameless": len(colors) == 1,  # the names of dice that all look alike tell a player nothing
        }
        for name, die in index.dice.items()
    }


def _face_signs(die: DieLayout) -> dict[int, str]:
    """The text for each number that is not shown as pips."""
    signs = {face: str(face) for face in die["faces"] if isinstance(face, int) and not (face and has_pips(die))}
    if die["wild"]:
        signs[die["wild"]] = "★"
    return signs


def _face_legend(index: Index, name: str) -> Data:
    face = named_face(index.layout, name)
    color = face["color"]
    legend: Data = {"title": face["title"], "symbol": face["symbol"], "color": color}
    if color:
        legend |= {"ink": ink_on(color), "behind_text": readable_behind(ink_on(color), color)}
    return legend


def _extras_legend(index: Index) -> dict[str, Data]:
    return {
        extra["name"]: {"title": capital(extra["title"]), "text": " ".join(extra["summary"])}
        for extra in index.layout["extras"]
        if extra["summary"]
    }


def _areas_legend(ruleset: Ruleset) -> dict[str, Data]:
    index = index_of(ruleset)
    definition = definition_of(ruleset)
    return {
        name: {
            "title": area["title"],
            "color": area["color"],
            "letters": area["letters"],
            "summary": area["summary"],
            "extras": [{"title": rule.label, "text": rule.text} for rule in extras_won_in(definition, name)],
            "ink": ink_on(area["color"]),
            "notes": shared_notes_key(index.layout, area),
            "cells": {cell["label"]: _cell_for_screen_readers(area, cell) for cell in area["cells"]},
        }
        for name, area in index.areas.items()
    }


def _cell_for_screen_readers(area: AreaLayout, cell: CellLayout) -> str:
    """What the eye tells from a cell's place, tint and shape."""
    if cell["title"]:
        place = cell["title"]
    elif area["rows"] == 1:
        place = f"cell {cell['column']} of {area['columns']}"
    else:
        row = area["row_titles"][cell["row"] - 1] if area["row_titles"] else cell["row"]
        column = area["column_titles"][cell["column"] - 1] if area["column_titles"] else cell["column"]
        place = f"row {row}, column {column}"
    groups = [group["title"] for group in area["groups"] if cell["label"] in group["cells"]]
    return ", ".join([place, *groups])


def _gifts_legend(index: Index) -> dict[str, Data]:
    icons = draw_icons(index.layout)
    return {
        name: {"title": gift["title"], "summary": gift["summary"], "icon": document(icons[name], "", margin=0.5)}
        for name, gift in index.gifts.items()
        if name in icons
    }
