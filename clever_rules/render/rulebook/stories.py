"""A ruleset's examples in words, as the engine plays them."""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.events import Event
from ...engine.examples import Outcome, Scene
from ...engine.game import Game
from ...engine.moves import Move
from ...errors import IllegalMove
from ...language.definition import Definition
from ...language.model import Rules, gifts, is_ability, title_of
from ...language.ruleset import definition_of
from ...language.sentences.actions import allowance
from ...language.sentences.cells import spot
from ...language.sentences.dice import are_nameless, die_kind, some_dice
from ...language.sentences.english import a, counted, joined, listing, plural, sentence
from ...language.sentences.names import area_name, die_name, gift_name, gift_names, one_gift, source_name, winning
from ...language.sentences.numbers import adds_partner
from ...language.sentences.requirements import broken_rule
from ...language.sentences.ways import order_rule
from ...language.steps import ROUND_START

_LOSSES = {
    "forfeited": "You do not get {}.",
    "row_full": "You lose {}, because its row is full.",
    "no_entry": "You lose {}, because it fits nowhere.",
}
_REASONS = {
    "cell_filled": "That cell is not free.",
    "area_closed": "That area is closed.",
    "die_unavailable": "That is not on offer now.",
    "wrong_number": "The dice do not give that number.",
    "must_enter": "Something fits, so you must enter it.",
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
    setting = _setting(scene, len(movers) > 1)
    return Story(setting, moves, _points(definition.rules, scene))


def _setting(scene: Scene, has_several_movers: bool) -> str:
    view, steps = opening(scene).view(), definition_of(scene.before.ruleset).steps
    if has_several_movers:
        active = "" if view["active"] is None else f"Player {view['active'] + 1} is the active player."
        return joined(active, f"The pictures show the sheet of player {scene.player + 1}.")
    placed = next((placed for placed in steps if placed.name == view["phase"]), None)
    if placed is None or placed.part != "turn":
        return f"Round {view['round']} is about to begin." * (view["phase"] == ROUND_START)
    if placed.who == "others" or view["active"] != scene.player:
        return "You are a passive player."
    if placed.repeat:
        moment = f"on roll {view['roll']}" if placed.has_pick else "about to roll again"
        return f"You are the active player, {moment}."
    is_after_rolls = any(other.passes for other in steps[: steps.index(placed)])
    return "You are the active player, and your rolls are over." * is_after_rolls


def _points(rules: Rules, scene: Scene) -> str:
    before, after = scene.before.score(scene.player), scene.after.score(scene.player)
    old, new = (score.areas | score.extras | {"total": score.total} for score in (before, after))
    told = []
    for name in scene.example.score:
        if name in rules.areas or name in rules.extras:
            subject = area_name(rules, name) if name in rules.areas else f"the {title_of(name, rules.extras[name])}"
            subject = "the sheet" if list(rules.areas) == [name] else subject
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
    ending = next((index for index, event in enumerate(outcome.events) if event.kind in ("turn", "round")), None)
    events = outcome.events[:ending]
    later = [event for event in outcome.events[len(events) :] if event.kind == "won" and event.cause == "step"]
    if step.roll is None:
        move, marked = Move.parse(step.play or ""), [event for event in events if event.kind == "marked"]
        yield sentence(_entry(definition, game, move, marked[0]) if marked else f"you {_deed(definition, game, move)}")
    for event in events:
        if event.kind == "rolled" and (dice := [(die, face) for die, face in event.roll or () if die in rules.dice]):
            faces = (a(face) if are_nameless(rules) else f"{die_kind(rules, die)} {face}" for die, face in dice)
            yield f"You roll {listing(faces)}."
    yield from _gains(rules, game, [event for event in events if event.player == outcome.player])
    for area in dict.fromkeys(event.area for event in events if event.kind == "closed"):
        yield sentence(f"{area_name(rules, str(area))} is now closed")
    for event in events:
        if event.kind == "moved" and event.place == "out":
            yield sentence(f"{die_name(rules, str(event.name))} leaves the game")
        elif event.kind == "over":
            yield "The game is over."
    for event in later:
        whom = "you" if event.player == outcome.player else f"player {(event.player or 0) + 1}"
        verb = winning(rules, event.name) + "s" * (whom != "you")
        yield f"Then {whom} {verb} {gift_names(rules, event.name)}."


def _gains(rules: Rules, game: Game, events: list[Event]) -> Iterator[str]:
    won = [str(event.name) for event in events if event.kind == "won" and event.cause != "choice"]
    if prizes := [name for name in won if name not in rules.dice]:
        yield f"{'This wins' if winning(rules, prizes) == 'win' else 'You take'} {gift_names(rules, prizes)}."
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
    if name in rules.sums:
        what = _shown_sum(definition_of(game.ruleset), game, name)
    return what if move.number is None else f"{what} as {a(move.number)}"


def _shown_sum(definition: Definition, game: Game, name: str) -> str:
    """As in "the orange 5 plus the yellow 3"."""
    rules, added, shown = definition.rules, definition.rules.sums[name], game.view()["dice"]
    wanted = {"field" if each == "fields" else each for each in gifts(added.dice)}
    dice = [die for die, lying in shown.items() if wanted & {die, lying["place"], "all", "anywhere"}]
    dice = [die for die in dice if shown[die]["face"] and shown[die]["place"] != "out"]
    if not dice:
        return some_dice(definition, added.dice)
    if are_nameless(rules):
        return f"the dice {listing(shown[die]['face'] for die in dice)}"
    partner = [some_dice(definition, added.plus_one_of, "or")] if added.plus_one_of else []
    terms = [*(shown_die(rules, game, die) for die in dice), *partner]
    return " plus ".join(terms) if added.number is None else listing(terms)


def _where(definition: Definition, move: Move) -> str:
    rules, grid = definition.rules, definition.grids[move.area or ""]
    return spot(
        grid, grid.by_label[move.cell or ""], area_name(rules, grid.name) if len(rules.areas) > 1 else "the sheet"
    )


def _source(rules: Rules, name: str) -> str:
    if name in rules.dice or name in rules.sums:
        return source_name(rules, name)
    return f"the {gift_name(rules, name)}"


def shown_die(rules: Rules, game: Game, name: str) -> str:
    """As in "the white 5"."""
    face = game.view()["dice"][name]["face"]
    if are_nameless(rules):
        return a(face or "die")
    return f"the {die_kind(rules, name)} {face or 'die'}"


def _deed(definition: Definition, game: Game, move: Move) -> str:
    """A move as what follows "you" or "you may not"."""
    rules = definition.rules
    if move.kind == "pass":
        return "pass"
    if move.kind == "skip":
        return f"skip {_source(rules, move.source or '')}"
    if move.kind == "action":
        return _action(definition, game, move)
    spending = f"spend {gift_names(rules, list(move.using))} and " if move.using else ""
    option = f", choosing “{move.option.replace('_', ' ')}”" if move.option else ""
    return f"{spending}use {_means(rules, game, move)} for {_where(definition, move)}{option}"


def _action(definition: Definition, game: Game, move: Move) -> str:
    rules, name = definition.rules, move.action or ""
    if name not in rules.actions:
        return f"choose {some_dice(definition, move.dice) if name == 'roll' else one_gift(rules, move.source or '')}"
    dice = listing(shown_die(rules, game, die) for die in move.dice)
    used = f"use your {gift_name(rules, name)}" if is_ability(rules.actions[name]) else f"spend {one_gift(rules, name)}"
    return used + f" on {dice}" * bool(dice) + ("" if move.number is None else f", to make it {a(move.number)}")


def _is_known(definition: Definition, move: Move) -> bool:
    """Whether all that a move names is part of the game."""
    rules, grid = definition.rules, definition.grids.get(move.area or "")
    if move.kind == "action" and move.action == "choose":
        return move.source in (*rules.bonuses, *rules.actions, *rules.counters)
    if move.kind == "action":
        return move.action in (*rules.actions, "roll") and all(die in rules.dice for die in move.dice)
    return (
        (move.source is None or move.source in definition.names.by_kind["source"])
        and all(action in rules.actions for action in move.using)
        and (move.area is None or (grid is not None and move.cell in grid.by_label))
    )


def _refusal(definition: Definition, game: Game, notation: str, error: IllegalMove) -> str:
    move = None if error.code == "bad_notation" else Move.parse(notation)
    if move is None or not _is_known(definition, move):
        return f"“{notation}” is not a move here. {sentence(str(error).rstrip('.'))}"
    reason = _reason(definition, game, move, error) or sentence(str(error).rstrip("."))
    return f"You may not {_deed(definition, game, move)}. {reason}"


def _reason(definition: Definition, game: Game, move: Move, error: IllegalMove) -> str:
    """Why a move is refused, in the rulebook's words. The engine's own message speaks of the move's notation."""
    rules, area = definition.rules, move.area or ""
    cell = definition.grids[area].by_label[move.cell or ""] if area else 0
    used = [rules.actions[name] for name in move.using]
    if error.rule and area:
        return broken_rule(definition, area, cell, move.option, error.rule)
    if error.code == "out_of_order":
        return order_rule(definition, area, cell)
    if error.code == "wrong_number" and any(action.does == "change_number" for action in used):
        return "Your actions cannot give that number now."
    if error.code == "action_unavailable" and (action := rules.actions.get(move.action or "")) and is_ability(action):
        return "" if action.condition else f"You may use it only {allowance(action)}."
    if error.code == "die_unavailable":
        added = rules.sums.get(move.source or "")
        lying = game.view()["dice"]
        for die in gifts(added.dice) if added else (move.source or "",):
            if die in lying and lying[die]["place"] == "out":
                return sentence(f"{die_name(rules, die)} has left the game")
        if not used and move.source in game.view().get("taken", ()):
            return "Another player has taken it."
        if any(action.does == "extra_die" and not action.dice and action.condition is None for action in used):
            return "Each die can be your extra die only once a turn."
    return _REASONS.get(error.code, "")
