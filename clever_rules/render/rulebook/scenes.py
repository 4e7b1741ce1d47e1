"""The pictures of a ruleset's examples: before and after, as the engine plays them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...engine.events import Event
from ...engine.examples import Scene
from ...engine.game import Game
from ...language.ruleset import definition_of
from ...wording.english import capital, listing
from ..sheet import area_svg, dice_svg
from ..sheet.document import document
from ..sheet.drawing import FAINT, Box, stack
from ..sheet.lettering import label
from .stories import opening, shown_die

_VIEW_BOX = re.compile(r'viewBox="0 0 ([\d.]+) ([\d.]+)"')
_CAPTION_INDENT = 6


class PickExample(NamedTuple):
    """A pick in words, and pictures of the dice before and after it."""

    text: str
    before: str
    after: str


def scene_pictures(scene: Scene) -> dict[str, str]:
    """The parts of the sheet that an example touches, "before" and "after", and the "dice" that it starts with."""
    start = opening(scene)
    pictures = {}
    if marked := _marked_cells(scene):
        before = [area_svg(start, name, player=scene.player) for name in marked]
        after = [area_svg(scene.after, name, player=scene.player, highlight=cells) for name, cells in marked.items()]
        pictures["before"] = _under_caption("Before", before)
        pictures["after"] = _under_caption("After", after)
    if any(die["face"] is not None for die in start.view()["dice"].values()):
        pictures["dice"] = dice_svg(start)
    return pictures


def _marked_cells(scene: Scene) -> dict[str, list[str]]:
    """The cells that an example's player marks, by area. First comes the area or action that it is about, if any."""
    about = scene.example.about
    rules = definition_of(scene.before.ruleset).rules
    marked: dict[str, list[str]] = {}
    if about in rules.areas or about in rules.actions:  # and not a step
        marked[about] = []
    for outcome in scene.outcomes:
        for event in outcome.events:
            if event.kind == "marked" and event.player == scene.player:
                marked.setdefault(event.area or about, []).extend(event.cells or ())
    return marked


def pick_example(scenes: Iterable[Scene]) -> PickExample | None:
    """The first pick in the examples that sends some dice to the platter and leaves others."""
    for scene in scenes:
        before = scene.before
        for outcome in scene.outcomes:
            after = outcome.game
            moved = [event for event in outcome.events if event.kind == "moved"]
            sends_dice_to_platter = len(moved) > 1 and moved[0].place == "field"
            if sends_dice_to_platter and before.view()["phase"] == after.view()["phase"]:
                return PickExample(
                    _pick_in_words(before, moved),
                    _under_caption("Before", [dice_svg(before)]),
                    _under_caption("After", [dice_svg(after)]),
                )
            before = after
    return None


def _pick_in_words(game: Game, moved: list[Event]) -> str:
    picked, *to_platter = (shown_die(game, str(event.name)) for event in moved)
    verb = "go" if len(to_platter) > 1 else "goes"
    return (
        f"On roll {game.view()['roll']}, you pick {picked} and put it on die field {moved[0].number}. "
        f"{capital(listing(to_platter))} {verb} to the platter."
    )


def _under_caption(title: str, documents: list[str]) -> str:
    """One SVG document that holds some others, one below the other."""
    text = label(title, 14, FAINT, bold=True)
    caption = Box(text.width + _CAPTION_INDENT, text.height, text.at(_CAPTION_INDENT, 0))
    return document(stack([caption, *map(_as_box, documents)], gap=2), title, margin=4)


def _as_box(svg_document: str) -> Box:
    size = _VIEW_BOX.search(svg_document)
    assert size, "every document has one"
    width, height = map(float, size.groups())
    return Box(width, height, svg_document.strip())
