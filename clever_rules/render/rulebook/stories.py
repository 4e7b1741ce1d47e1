"""A ruleset's examples in words, as the engine plays them."""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.events import Event
from ...engine.examples import Outcome, Scene
from ...engine.game import Game
from ...engine.moves import Move
from ...errors import IllegalMove
from ...language.definition import Definition
from ...language.model import Rules, title_of
from ...language.ruleset import definition_of
from ...language.sentences.cells import spot
from ...language.sentences.english import a, counted, joined, listing, plural, sentence
from ...language.sentences.names import area_name, die_name, gift_name, gift_names
from ...language.sentences.numbers import adds_partner
from ...language.sentences.requirements import broken_rule
from ...language.sentences.ways import order_rule

_LOSSES = {
    "forfeited": "You do not get {}.",
    "row_full": "You lose {}, because its row is full.",
    "no_entry": "You lose {}, because it fits nowhere.",
}


class Story(NamedTuple):
    """An example in plain text."""

    setting: str
    moves: list[str]
    outcome: str


def opening(scene: Scene) -> Game:
    """An example that opens with a roll is shown with those dice on the table."""
    return scene.outcomes[0].game if scene.outcomes and scene.outcomes[0].step.roll is not None else scene.before


def scene_story(scene: Scene) -> Story:
    definition = definition_of(scene.before.ruleset)
    game, moves = scene.before, []
    movers = sorted({outcome.player for outcome in scene.outcomes if outcome.step.roll is None})
    for outcome in scene.outcomes:
        told = joined(*_step(definition, game, outcome))
        moves.append(f"Player {outcome.player + 1}: {told}" if movers[1:] and outcome.step.roll is None else told)
        game = outcome.game
    setting = f"The pictures show the sheet of player {scene.player + 1}." if movers[1:] else _setting(scene)
    return Story(setting, moves, _points(definition.rules, scene))


def _setting(scene: Scene) -> str:
    view = opening(scene).view()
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
    events = [event for event in outcome.events if event.cause != "round"]
    if step.roll is None:
        move, marked = Move.parse(step.play or ""), [event for event in events if event.kind == "marked"]
        yield sentence(_entry(definition, game, move, marked[0]) if marked else f"you {_deed(definition, game, move)}")
    for event in events:
        if event.kind == "rolled":
            faces = (f"{title_of(die, rules.dice[die])} {face}" for die, face in event.roll or ())
            yield f"You roll {listing(faces)}."
    won = [str(event.name) for event in events if event.kind == "won"]
    if prizes := [name for name in won if name not in rules.dice]:
        yield f"This wins {gift_names(rules, prizes)}."
    if dice := [shown_die(rules, game, name) for name in won if name in rules.dice]:
        yield f"You may now enter {listing(dice)} too."
    for event in events:
        if event.kind == "lost" and event.reason in _LOSSES:
            yield _LOSSES[event.reason].format(_source(rules, str(event.name)))


def _entry(definition: Definition, game: Game, move: Move, event: Event) -> str:
    """An entry that was made: with what, and what it put on the sheet."""
    rules, area, name = definition.rules, event.area or "", move.source or ""
    means = _means(rules, game, move)
    if adds_partner(definition, area) and (partner := rules.areas[area].partners.get(name)):
        means += f" plus {shown_die(rules, game, partner)}"
    count, where = len(event.cells or ()), _where(definition, move)
    deed = f"write {a(event.mark)} in {where}" if isinstance(event.mark, int) else f"{event.mark} {where}"
    if count > 1:
        deed = f"{event.mark} the region of {count} cells at {where}"
    spending = f"spend {gift_names(rules, list(move.using))} and " if move.using else ""
    return f"you {spending}use {means} to {deed}"


def _means(rules: Rules, game: Game, move: Move) -> str:
    name = move.source or ""
    what = shown_die(rules, game, name) if name in rules.dice else _source(rules, name)
    return what if move.number is None else f"{what} as {a(move.number)}"


def _where(definition: Definition, move: Move) -> str:
    grid = definition.grids[move.area or ""]
    return spot(grid, grid.by_label[move.cell or ""], area_name(definition.rules, grid.name))


def _source(rules: Rules, name: str) -> str:
    return die_name(rules, name) if name in rules.dice else f"the {gift_name(rules, name)}"


def shown_die(rules: Rules, game: Game, name: str) -> str:
    """As in "the white 5"."""
    return f"the {title_of(name, rules.dice[name])} {game.view()['dice'][name]['face'] or 'die'}"


def _deed(definition: Definition, game: Game, move: Move) -> str:
    """A move as what follows "you" or "you may not"."""
    rules = definition.rules
    if move.kind == "pass":
        return "pass"
    if move.kind == "skip":
        return f"skip {_source(rules, move.source or '')}"
    if move.kind == "action":
        return f"spend {gift_names(rules, move.action)}" + (f" on {_source(rules, move.source)}" if move.source else "")
    spending = f"spend {gift_names(rules, list(move.using))} and " if move.using else ""
    option = f", choosing “{move.option.replace('_', ' ')}”" if move.option else ""
    return f"{spending}use {_means(rules, game, move)} for {_where(definition, move)}{option}"


def _is_known(definition: Definition, move: Move) -> bool:
    """Whether all that a move names is part of the game."""
    grid = definition.grids.get(move.area or "")
    return (
        (move.source is None or move.source in definition.names.by_kind["source"])
        and all(action in definition.rules.actions for action in (move.action, *move.using) if action)
        and (move.area is None or (grid is not None and move.cell in grid.by_label))
    )


def _refusal(definition: Definition, game: Game, notation: str, error: IllegalMove) -> str:
    reason = sentence(str(error).rstrip("."))
    move = None if error.code == "bad_notation" else Move.parse(notation)
    if move is None or not _is_known(definition, move):
        return f"“{notation}” is not a move here. {reason}"
    if error.code == "cell_filled":
        reason = "That cell is not free."
    elif error.code == "out_of_order" and move.area:
        reason = order_rule(definition, move.area, definition.grids[move.area].by_label[move.cell or ""])
    elif error.rule and move.area:
        cell = definition.grids[move.area].by_label[move.cell or ""]
        reason = broken_rule(definition, move.area, cell, move.option, error.rule) or reason
    return f"You may not {_deed(definition, game, move)}. {reason}"
