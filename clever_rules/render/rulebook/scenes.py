"""The pictures of a ruleset's examples: before and after, as the engine plays them."""

import re
from collections.abc import Iterable

from ...engine.examples import Scene
from ...language.ruleset import definition_of
from ...language.sentences.english import capital, listing
from ..sheet import area_svg, dice_svg
from ..sheet.drawing import FAINT, Box, stack
from ..sheet.lettering import label
from ..sheet.page import document
from .stories import opening, shown_die

_SIZE = re.compile(r'viewBox="0 0 ([\d.]+) ([\d.]+)"')


def scene_pictures(scene: Scene) -> dict[str, str]:
    """The parts of the sheet that an example touches, "before" and "after", and the "dice" that it starts with."""
    about, start = scene.example.about, opening(scene)
    events = [event for outcome in scene.outcomes for event in outcome.events]
    rules = definition_of(start.ruleset).rules
    marked: dict[str, list[str]] = {about: []} if about in rules.areas or about in rules.actions else {}  # or a step
    for event in events:
        if event.kind == "marked" and event.player == scene.player:
            marked.setdefault(event.area or about, []).extend(event.cells or ())
    before = [area_svg(start, name, player=scene.player) for name in marked]
    after = [area_svg(scene.after, name, player=scene.player, highlight=cells) for name, cells in marked.items()]
    pictures = {"before": _titled("Before", before), "after": _titled("After", after)} if marked else {}
    is_rolled = any(die["face"] for die in start.view()["dice"].values())
    return pictures | ({"dice": dice_svg(start)} if is_rolled else {})


def telling_pick(scenes: Iterable[Scene]) -> tuple[str, str, str] | None:
    """The first pick in the examples that sends some dice to the platter and leaves others, with its two pictures."""
    for scene in scenes:
        game, rules = scene.before, definition_of(scene.before.ruleset).rules
        for outcome in scene.outcomes:
            moved = [event for event in outcome.events if event.kind == "moved"]
            before, after = game.view(), outcome.game.view()
            if moved[1:] and moved[0].place == "field" and before["phase"] == after["phase"] == "active":
                pick, *swept = (shown_die(rules, game, str(event.name)) for event in moved)
                story = (
                    f"On roll {before['roll']}, you pick {pick} and put it on die field {moved[0].number}. "
                    f"{capital(listing(swept))} {'go' if swept[1:] else 'goes'} to the platter."
                )
                return story, _titled("Before", [dice_svg(game)]), _titled("After", [dice_svg(outcome.game)])
            game = outcome.game
    return None


def _titled(title: str, pictures: list[str]) -> str:
    boxes = [Box(float(size[1]), float(size[2]), svg.strip()) for svg in pictures if (size := _SIZE.search(svg))]
    caption = label(title, 14, FAINT, bold=True)
    return document(
        stack([caption._replace(svg=caption.at(6, 0), width=caption.width + 6), *boxes], 2), title, margin=4
    )
