"""A ruleset's examples as the engine plays them: pictures before and after, and the story in between."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...engine.events import Event
from ...engine.examples import Outcome, Scene
from ...engine.game import Game
from ...engine.moves import Move
from ...errors import IllegalMove
from ...language.definition import Definition
from ...language.model import Rules, title_of
from ...language.ruleset import definition_of
from ...language.sentences import requirement
from ...language.sentences.cells import place
from ...language.sentences.english import a, capital, counted, joined, listing, plural, sentence
from ...language.sentences.names import area_name, die_name, gift_name, gift_names, has_circles
from ..sheet import area_svg, dice_svg
from ..sheet.drawing import FAINT, Box, stack
from ..sheet.lettering import label
from ..sheet.page import document

_SIZE = re.compile(r'viewBox="0 0 ([\d.]+) ([\d.]+)"')
_CELL = re.compile(r"\b(?:r(\d+))?c(\d+)\b")
_NAME = re.compile(r"\w+")
_LOSSES = {
    "forfeited": "You do not get the {}.",
    "row_full": "The {} is lost, because its row is full.",
    "no_entry": "The {} is lost, because it fits nowhere.",
}


class Story(NamedTuple):
    """An example in plain text."""

    setting: str
    moves: list[str]
    outcome: str


def scene_pictures(scene: Scene) -> dict[str, str]:
    """The parts of the sheet that an example touches, "before" and "after", and the "dice" that it starts with."""
    about, start = scene.example.about, _start(scene)
    events = [event for outcome in scene.outcomes for event in outcome.events]
    marked: dict[str, list[str]] = {about: []}
    for event in events:
        if event.kind == "marked" and event.player == scene.player:
            marked.setdefault(event.area or about, []).extend(event.cells or ())
    before = [area_svg(start, name, player=scene.player) for name in marked]
    after = [area_svg(scene.after, name, player=scene.player, highlight=cells) for name, cells in marked.items()]
    pictures = {"before": _titled("Before", before), "after": _titled("After", after)}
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
                pick, *swept = (_die(rules, game, str(event.name)) for event in moved)
                story = (
                    f"On roll {before['roll']}, you pick {pick} and put it on die field {moved[0].number}. "
                    f"{capital(listing(swept))} {'go' if swept[1:] else 'goes'} to the platter."
                )
                return story, _titled("Before", [dice_svg(game)]), _titled("After", [dice_svg(outcome.game)])
            game = outcome.game
    return None


def _start(scene: Scene) -> Game:
    """An example that opens with a roll is shown with those dice on the table."""
    return scene.outcomes[0].game if scene.outcomes and scene.outcomes[0].step.roll is not None else scene.before


def _titled(title: str, pictures: list[str]) -> str:
    boxes = [Box(float(size[1]), float(size[2]), svg.strip()) for svg in pictures if (size := _SIZE.search(svg))]
    caption = label(title, 14, FAINT, bold=True)
    return document(
        stack([caption._replace(svg=caption.at(6, 0), width=caption.width + 6), *boxes], 2), title, margin=4
    )


def scene_story(scene: Scene) -> Story:
    definition = definition_of(scene.before.ruleset)
    game, moves = scene.before, []
    movers = sorted({outcome.player for outcome in scene.outcomes if outcome.step.roll is None})
    for outcome in scene.outcomes:
        told = joined(*_step(definition, game, outcome))
        if movers[1:] and outcome.step.roll is None and told.startswith("You "):
            told = f"As player {outcome.player + 1}, you {told.removeprefix('You ')}"
        moves.append(told)
        game = outcome.game
    setting = f"The pictures show the sheet of player {scene.player + 1}." if movers[1:] else _setting(scene)
    return Story(setting, moves, _points(definition.rules, scene))


def _setting(scene: Scene) -> str:
    view = _start(scene).view()
    if view["phase"] == "active" and view["active"] == scene.player:
        return f"You are the active player, on roll {view['roll']}."
    return {
        "passive": "You are a passive player.",
        "extra": "You are the active player, and your rolls are over.",
        "return": "You are the active player, about to roll again.",
        "round_start": f"Round {view['round']} is about to begin.",
    }.get(view["phase"], "")


def _points(rules: Rules, scene: Scene) -> str:
    before, after = scene.before.score(scene.player), scene.after.score(scene.player)
    old, new = (score.areas | score.extras | {"total": score.total} for score in (before, after))
    told = []
    for name in scene.example.score:
        if name in rules.areas or name in rules.extras:
            subject = area_name(rules, name) if name in rules.areas else title_of(name, rules.extras[name])
            verb = "scores"
        else:
            subject, verb = ("you", "have") if name == "total" else (f"your {plural(gift_name(rules, name))}", "score")
        change = "" if old[name] == new[name] else f", {'up' if new[name] > old[name] else 'down'} from {old[name]}"
        told.append(sentence(f"{subject} {'now' if change else 'still'} {verb} {counted(new[name], 'point')}{change}"))
    return joined(*told)


def _step(definition: Definition, game: Game, outcome: Outcome) -> Iterator[str]:
    rules, step = definition.rules, outcome.step
    if outcome.refusal:
        yield _refusal(definition, game, step.refused or "", outcome.refusal)
        return
    if step.roll is None:
        yield sentence(f"you {_deed(definition, game, Move.parse(step.play or ''))}")
    events = [event for event in outcome.events if event.cause != "round"]
    for event in events:
        if event.kind == "rolled":
            faces = (f"{title_of(die, rules.dice[die])} {face}" for die, face in event.roll or ())
            yield f"You roll {listing(faces)}."
        elif event.kind == "marked":
            yield _mark(definition, game, Move.parse(step.play or ""), event)
    won = [str(event.name) for event in events if event.kind == "won"]
    if prizes := [name for name in won if name not in rules.dice]:
        yield f"This wins {gift_names(rules, prizes)}."
    if dice := [_die(rules, game, name) for name in won if name in rules.dice]:
        yield f"You may now enter {listing(dice)} too."
    for event in events:
        if event.kind == "lost" and event.reason in _LOSSES:
            yield _LOSSES[event.reason].format(_source(rules, str(event.name)).removeprefix("the "))


def _mark(definition: Definition, game: Game, move: Move, event: Event) -> str:
    """What an entry puts on the sheet, where that is not plain from the move."""
    grid = definition.grids[event.area or ""]
    cells = [grid.by_label[cell] for cell in event.cells or ()]
    if isinstance(event.mark, int):
        shown = move.number or game.view()["dice"].get(move.source, {}).get("face")
        return "" if event.mark == shown else f"You write {a(event.mark)}."
    if cells[1:]:
        return f"You {event.mark} all {len(cells)} cells of its region."
    return f"You {event.mark} it." if has_circles(grid.area) else ""


def _source(rules: Rules, name: str) -> str:
    return die_name(rules, name) if name in rules.dice else f"the {gift_name(rules, name)}"


def _die(rules: Rules, game: Game, name: str) -> str:
    """As in "the white 5"."""
    return f"{die_name(rules, name).removesuffix(' die')} {game.view()['dice'][name]['face'] or 'die'}"


def _deed(definition: Definition, game: Game, move: Move) -> str:
    """A move as what follows "you" or "you may not"."""
    rules = definition.rules
    if move.kind == "pass":
        return "pass"
    if move.kind == "skip":
        return f"skip {_source(rules, move.source or '')}"
    if move.kind == "action":
        return f"spend {gift_names(rules, move.action)}" + (f" on {_source(rules, move.source)}" if move.source else "")
    name, grid = move.source or "", definition.grids[move.area or ""]
    what = _die(rules, game, name) if name in rules.dice else _source(rules, name)
    number = "" if move.number is None else f" as {a(move.number)}"
    cell = place(grid, [grid.by_label[move.cell or ""]]).removeprefix("the cell in ")
    spending = f"spend {gift_names(rules, list(move.using))} to " if move.using else ""
    option = f", choosing “{move.option.replace('_', ' ')}”" if move.option else ""
    return f"{spending}enter {what}{number} in {area_name(rules, grid.name)}, {cell}{option}"


def _is_known(definition: Definition, move: Move) -> bool:
    """Whether all that a move names is part of the game."""
    grid = definition.grids.get(move.area or "")
    return (
        (move.source is None or move.source in definition.names["source"])
        and all(action in definition.rules.actions for action in (move.action, *move.using) if action)
        and (move.area is None or (grid is not None and move.cell in grid.by_label))
    )


def _refusal(definition: Definition, game: Game, notation: str, error: IllegalMove) -> str:
    reason = _CELL.sub(lambda cell: f"row {cell[1]}, column {cell[2]}" if cell[1] else f"cell {cell[2]}", str(error))
    rules = definition.rules
    reason = _NAME.sub(lambda name: gift_name(rules, name[0]) if name[0] in rules.actions else name[0], reason)
    subject, _, rest = reason.partition(" ")
    if subject in rules.dice and error.code in ("die_unavailable", "wrong_number"):
        reason = f"{die_name(rules, subject)} {rest}"
    reason = sentence(reason.replace("_", " ").rstrip("."))
    move = None if error.code == "bad_notation" else Move.parse(notation)
    if move is None or not _is_known(definition, move):
        return f"“{notation}” is not a move here. {reason}"
    if error.rule and move.area:
        grid = definition.grids[move.area]
        ways = [
            name for name, way in grid.area.ways.items() if grid.by_label[move.cell or ""] in grid.select(way.along)
        ]
        ways = [move.option] if move.option in ways else ways
        broken = [
            rule for way in (None, *ways) for rule in definition.requirements(move.area, way) if rule.name == error.rule
        ]
        reason = requirement(definition, move.area, broken[0]) if broken else reason
    return f"You may not {_deed(definition, game, move)}. {capital(reason)}"
