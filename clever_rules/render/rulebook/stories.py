"""A ruleset's examples in words, as the engine plays them. This picks what to tell, and the narrator words it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...engine.events import Event
from ...engine.examples import Outcome, Scene
from ...engine.game import Game
from ...engine.moves import Move
from ...engine.view_types import OpenEntryView
from ...errors import IllegalMove
from ...language.definition import Definition
from ...language.model import as_names, is_ability, is_only_bought, title_of
from ...language.ruleset import definition_of
from ...language.steps import ROUND_START
from ...wording.actions import action_condition, allowance, limits
from ...wording.english import capital, counted, joined, noun_for, sentence
from ...wording.narration.events import marking, subject, tell_event, wins_and_losses
from ...wording.narration.lines import Fragment, Line, line, plain_text
from ...wording.narration.moves import move_in_prose
from ...wording.nouns import area_name, die_name, gift_name, gift_names
from ...wording.requirements import broken_rule
from ...wording.ways import order_rule
from .voice import ExampleVoice

_REASONS_BY_CODE = {
    "cell_filled": "That cell is not free.",
    "area_closed": "That area is closed.",
    "die_unavailable": "That is not on offer now.",
    "wrong_number": "The dice do not give that number.",
    "nothing_fits": "Those dice allow no entry.",
    "must_enter": "Something fits, so you must enter it.",
    "not_waiting": "It is another player's move.",
    "roll_due": "The dice must be rolled first.",
    "pending_first": "An entry that is waiting comes first.",
    "not_pending": "No such entry is waiting.",
    "not_optional": "It fits, so it must be entered.",
    "action_unavailable": "That action is not available now.",
    "not_now": "This is not the moment for it.",
    "wrong_area": "It does not go in that area.",
    "wrong_option": "That choice is not open there.",
    "cell_closed": "That cell takes no entry.",
    "no_room": "Too few cells that fit are joined to that one.",
    "entry_open": "The entry that is begun must be finished first.",
    "not_connected": "That cell is not joined to the others of the entry.",
}


class Story(NamedTuple):
    """An example in plain text: how it starts, a paragraph for each of its steps, and the points at its end."""

    setting: str
    moves: list[str]
    outcome: str


def opening(scene: Scene) -> Game:
    """The game that an example starts with. One that opens with a roll is shown with those dice on the table."""
    if scene.outcomes and scene.outcomes[0].step.roll is not None:
        return scene.outcomes[0].game
    return scene.before


def shown_die(game: Game, name: str) -> str:
    """As in "the white 5"."""
    return ExampleVoice(game, reader=0).die_showing(name)


def scene_story(scene: Scene) -> Story:
    movers = {outcome.player for outcome in scene.outcomes if outcome.step.roll is None}
    has_several_movers = len(movers) > 1
    reader = None if has_several_movers else scene.player
    paragraphs = []
    game = scene.before
    for outcome in _with_whole_entries(scene):
        paragraphs.append(joined(*_step_sentences(game, outcome, reader)))
        game = outcome.game
    setting = _setting_for_several(scene) if has_several_movers else _setting(scene)
    return Story(setting, paragraphs, _scores(scene, ExampleVoice(game, reader)))


def _with_whole_entries(scene: Scene) -> list[Outcome]:
    """An example's steps, with those that mark the cells of one entry joined into one."""
    outcomes: list[Outcome] = []
    for outcome in scene.outcomes:
        earlier = outcomes[-1] if outcomes else None
        begun = _open_entry(earlier.game, outcome.player) if earlier else None
        is_own_move = earlier and earlier.player == outcome.player and not (earlier.refusal or outcome.refusal)
        if earlier and is_own_move and begun and begun["cells"]:
            first, *others = (*earlier.events, *outcome.events)
            cells = [cell for event in (first, *others) if event.kind == "marked" for cell in event.cells or ()]
            events = (replace(first, cells=tuple(cells)), *(event for event in others if event.kind != "marked"))
            outcomes[-1] = earlier._replace(events=events, game=outcome.game)
        else:
            outcomes.append(outcome)
    return outcomes


def _open_entry(game: Game, player: int) -> OpenEntryView | None:
    return game.view()["sheets"][player].get("open_entry")


# Before and after


def _setting_for_several(scene: Scene) -> str:
    active = opening(scene).view()["active"]
    whose_turn = "" if active is None else f"Player {active + 1} is the active player."
    return joined(whose_turn, f"The pictures show the sheet of player {scene.player + 1}.")


def _setting(scene: Scene) -> str:
    """The reader's role and the moment of the turn, where there is something to say."""
    view = opening(scene).view()
    if view["phase"] == ROUND_START:
        return f"Round {view['round']} is about to begin."
    steps = definition_of(scene.before.ruleset).steps
    placed = next((placed for placed in steps if placed.name == view["phase"]), None)
    if placed is None or placed.part != "turn":
        return ""
    if placed.who == "others" or view["active"] != scene.player:
        return "You are a passive player."
    if placed.repeat:
        moment = f"on roll {view['roll']}" if placed.has_pick else "about to roll again"
        return f"You are the active player, {moment}."
    earlier_steps = steps[: steps.index(placed)]
    if any(earlier.passes for earlier in earlier_steps):
        return "You are the active player, and your rolls are over."
    return ""


def _scores(scene: Scene, voice: ExampleVoice) -> str:
    """The scores that an example checks, and how they have changed."""
    expected = {scene.player: scene.example.score} | scene.example.scores
    changes = []
    for player, names in sorted(expected.items()):
        before, after = _points_by_name(scene.before, player), _points_by_name(scene.after, player)
        for name in names:
            changes.append(sentence(_points_now(scene, voice, player, name, before[name], after[name])))
    return joined(*changes)


def _points_by_name(game: Game, player: int) -> dict[str, int]:
    score = game.score(player)
    return {**score.areas, **score.extras, "total": score.total}


def _points_now(scene: Scene, voice: ExampleVoice, player: int, name: str, before: int, after: int) -> str:
    """What one part of a player's score has come to, as a clause."""
    rules = definition_of(scene.before.ruleset).rules
    who = voice.player(player)
    whose = "your" if who == "you" else f"{who}'s"
    points = counted(after, "point")
    now, change = "still", ""
    if before != after:
        now, change = "now", f", {'up' if after > before else 'down'} from {before}"

    if name in rules.areas:
        title = area_name(rules, name) if len(rules.areas) > 1 else "the sheet"
        return f"{title} {now} scores {points}{'' if who == 'you' else f' for {who}'}{change}"
    if name == "total":
        return f"{who} {now} {'have' if who == 'you' else 'has'} {points}{change}"
    if name in rules.extras:
        return f"{whose} score for “{title_of(name, rules.extras[name])}” is {now} {after}{change}"
    had, has = (game.view()["sheets"][player]["bonuses"][name] for game in (scene.before, scene.after))
    bonuses = f"{whose} {noun_for(has, gift_name(rules, name))} {'is' if has == 1 else 'are'}"
    return f"{bonuses} {now} worth {points}{change}" if had else f"{bonuses} worth {points}"


# One step


def _step_sentences(game: Game, outcome: Outcome, reader: int | None) -> list[str]:
    """`game` stands before the step, and `reader` is the player who is called "you", if any is."""
    if outcome.refusal:
        return [_refusal(game, ExampleVoice(game, reader), outcome.player, outcome.step.refused or "", outcome.refusal)]
    return [sentence(plain_text(told)) for told in _step_lines(game, outcome, reader)]


def _step_lines(game: Game, outcome: Outcome, reader: int | None) -> Iterator[Fragment]:
    player = outcome.player
    events, next_turn = _split_at_next_turn(outcome.events)
    move = Move.parse(outcome.step.play or "") if outcome.step.roll is None else None
    voice = ExampleVoice(game, reader, move.area if move else None)
    voice.roller = player
    you = subject(voice, player)

    if move:
        yield line(you, _move_in_words(game, voice, move, player, events))
        prices = [
            event.name for event in events if event.kind == "spent" and event.name and event.name not in move.using
        ]
        if prices and move.kind == "entry":
            yield line(you, f"{voice.verb('spend', player)} {voice.gifts(prices)}")
    for event in events:
        if event.roll and all(voice.is_die(name) for name, _ in event.roll):  # a draw is told by what it gives
            yield tell_event(voice, event)
    own_events = [event for event in events if event.player == player and not _is_the_move_itself(event)]
    for prize in wins_and_losses(voice, own_events, player):
        yield line(you, prize)
    closings = {event.area: event for event in events if event.kind == "closed"}  # it may close for several players
    for event in closings.values():
        yield tell_event(voice, event)
    for event in events:
        if event.place == "out" or event.kind == "over":
            yield tell_event(voice, event)
    for event in next_turn:
        if event.kind == "won" and event.cause == "step":
            yield line("then ", tell_event(voice, event))


def _move_in_words(game: Game, voice: ExampleVoice, move: Move, player: int, events: Sequence[Event] = ()) -> Line:
    """A move as what follows its player. Without `events`, an entry is only tried."""
    if move.action in definition_of(game.ruleset).rules.sums:
        return line(f"{voice.verb('take', player)} {voice.dice_showing(move.dice)}")
    begun = _open_entry(game, player)
    if begun is None or move.kind != "entry":
        return move_in_prose(voice, move, player, events)
    if marked := next((event for event in events if event.kind == "marked"), None):
        return marking(voice, marked, player)
    cell = voice.cells(move.area or "", [move.cell or ""])
    return line(f"add {cell}" if begun["cells"] else f"start at {cell}")


def _split_at_next_turn(events: Sequence[Event]) -> tuple[Sequence[Event], Sequence[Event]]:
    for index, event in enumerate(events):
        if event.kind in ("turn", "round"):
            return events[:index], events[index:]
    return events, ()


def _is_the_move_itself(event: Event) -> bool:
    return event.cause == "choice" or event.reason == "skipped"


# A refused move


def _refusal(game: Game, voice: ExampleVoice, player: int, notation: str, error: IllegalMove) -> str:
    engine_message = sentence(str(error).rstrip("."))
    move = None if error.code == "bad_notation" else Move.parse(notation)
    if move is None or not _names_only_known_things(definition_of(game.ruleset), move):
        return f"“{notation}” is not a move here. {engine_message}"
    who = voice.player(player)
    if game.is_over:
        return sentence(f"the game is over, so {who} {voice.verb('get', player)} no further move")
    attempt = plain_text(_move_in_words(game, ExampleVoice(game, player), move, player))
    return f"{capital(who)} may not {attempt}. {_reason(game, move, error) or engine_message}"


def _names_only_known_things(definition: Definition, move: Move) -> bool:
    rules = definition.rules
    if move.action == "choose":
        return move.source in (*rules.bonuses, *rules.actions, *rules.counters)
    if move.kind == "action":
        return move.action in (*rules.actions, *rules.sums, "roll") and all(die in rules.dice for die in move.dice)
    if move.source is not None and move.source not in definition.names.by_kind["source"]:
        return False
    if any(action not in rules.actions for action in move.using):
        return False
    if move.area is None:
        return True
    return move.area in definition.grids and move.cell in definition.grids[move.area].by_label


def _reason(game: Game, move: Move, error: IllegalMove) -> str:
    """Why a move is refused, in the rulebook's words. The engine's own message speaks of the move's notation."""
    definition = definition_of(game.ruleset)
    rules = definition.rules
    if move.area:
        cell = definition.grids[move.area].by_label[move.cell or ""]
        if error.rule:
            return broken_rule(definition, move.area, cell, move.option, error.rule)
        if error.code == "out_of_order":
            return order_rule(definition, move.area, cell)
    if error.code == "wrong_number" and any(rules.actions[name].does == "change_number" for name in move.using):
        return "Your actions cannot give that number now."
    if move.action in rules.sums and error.code == "action_unavailable":
        return "You cannot pay for those dice."
    is_unavailable = error.code in ("action_unavailable", "die_unavailable")
    if is_unavailable and move.action in rules.actions and (terms := _terms_of_use(definition, move.action)):
        return terms
    if error.code == "die_unavailable" and (reason := _why_unavailable(game, move)):
        return reason
    return _REASONS_BY_CODE.get(error.code, "")


def _terms_of_use(definition: Definition, name: str) -> str:
    """All that limits the use of an action, since a refusal does not tell which limit was met."""
    action = definition.rules.actions[name]
    is_rationed = is_ability(action) and not is_only_bought(action)
    return joined(
        action_condition(definition, name),
        f"You may use it only {allowance(action)}." if is_rationed else "",
        f"It costs {gift_names(definition.rules, action.costs)}." if action.costs else "",
        *(limit.text for limit in limits(definition.rules, name)),
    )


def _why_unavailable(game: Game, move: Move) -> str:
    """Why the source of a move is not on offer, if that can be told."""
    rules = definition_of(game.ruleset).rules
    view = game.view()
    source = move.source or ""
    dice = as_names(rules.sums[source].dice) if source in rules.sums else (source,)
    for die in dice:
        if die in view["dice"] and view["dice"][die]["place"] == "out":
            return sentence(f"{die_name(rules, die)} has left the game")
    if not move.using and source in view.get("taken", ()):
        return "Another player has taken it."
    for name in move.using:
        action = rules.actions[name]
        if action.does == "extra_die" and not action.dice and action.condition is None:
            return "Each die can be your extra die only once a turn."
    return ""
