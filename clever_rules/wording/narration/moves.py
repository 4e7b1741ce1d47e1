"""The words for moves: as a label to choose from, as a line of a log, and in the prose of an example."""

from collections.abc import Collection, Sequence
from typing import Protocol

from .events import EventFields, marking, predicate, spending, subject, wins_and_losses
from .lines import Fragment, Line, Mention, line, series
from .voice import Voice

PASSES = {
    "die": ("take", "no die"),
    "extra_die": ("take", "no extra die"),
    "return_die": ("return", "no die"),
    "extra_roll": ("take", "no extra roll"),
    "action": ("use", "no action"),
    "reroll": ("keep", "all dice"),
}
"""The verb and the object for a pass, by the offer that it declines."""

DONE = "done"
"""What a player says to end an entry of several cells. As a move, that is a pass."""

_PAD_MOVES = {
    "next": ("start", "the next"),
    "finish": ("finish", "the sheet"),
    "postpone": ("leave", "a bonus for later"),
    "resume": ("return", "to the bonus that was left"),
}


class MoveFields(Protocol):
    """What the narrator reads of the engine's `Move`, which documents the fields."""

    kind: str
    source: str | None
    number: int | None
    area: str | None
    cell: str | None
    option: str | None
    using: tuple[str, ...]
    action: str | None
    dice: tuple[str, ...]


def move_label(voice: Voice, move: MoveFields, parts: Collection[str]) -> Line:
    """Some parts of a move, as in "white 6 as 5 on the first brown 5 using an any-number action".

    The parts are "source", "target", "number", "area", "cell", "option" and "using".
    """
    if move.kind != "entry":
        return _label_without_entry(voice, move, parts)
    area, cell, source = move.area or "", move.cell or "", move.source or ""
    has_place = "area" in parts or "cell" in parts
    words: list[Fragment] = []
    if "source" in parts and (voice.is_worth_naming(source) or not has_place):
        words.append(voice.showing(source))
    if "number" in parts and move.number is not None:
        number = voice.number(move.number)
        is_what_is_entered = not voice.is_source(source) or ("source" in parts and not words)
        words.append(number if is_what_is_entered else f"as {number}")
    if has_place and words:
        words.append(voice.preposition(area, cell) if "cell" in parts else "in")
    if "cell" in parts:
        words.append(voice.cells(area, [cell]) if "area" in parts else voice.cell(area, cell))
    elif "area" in parts:
        words.append(voice.area(area))
    if "option" in parts and move.option:
        words.append(voice.option(area, move.option, stands_alone=not words))
    if "using" in parts and move.using:
        words += ["using", voice.gifts(move.using)]
    return series(words, " ")


def _label_without_entry(voice: Voice, move: MoveFields, parts: Collection[str]) -> Line:
    """An action with what it works on, a choice, a skip or a pass."""
    first_word = move.action or move.kind
    targets = [move.source or ""] if move.kind == "skip" else move.dice
    words: list[Fragment] = []
    has_targets = "target" in parts and bool(targets)
    if "source" in parts and voice.is_action(first_word):
        is_verb = voice.is_reroll(first_word)
        words.append(line(voice.thing(first_word), ":" if has_targets and not is_verb else ""))
    elif "source" in parts and voice.is_sum(first_word):
        words.append(_taking(voice, first_word, has_targets))
    elif "source" in parts:
        words.append(first_word)
    if has_targets:
        words.append(_targets(voice, first_word, targets) if words else voice.dice_showing(targets))
    if "number" in parts and move.number is not None:
        words.append(f"as {voice.number(move.number)}")
    return series(words, " ")


def _taking(voice: Voice, dice_sum: str, has_dice: bool) -> Fragment:
    """The opening of a move that takes dice for a sum."""
    if voice.is_worth_naming(dice_sum):
        return line(voice.thing(dice_sum), ":" if has_dice else "")
    return "take" if has_dice else "take dice"


def _targets(voice: Voice, first_word: str, targets: Sequence[str]) -> Fragment:
    """What a move names, as the object of its first word."""
    if first_word == "next" or all(map(voice.is_die, targets)):
        return voice.dice_showing(targets)
    return voice.definite(targets[0]) if first_word == "skip" else voice.gifts(targets)


def tell_move(
    voice: Voice,
    move: MoveFields,
    player: int,
    events: Sequence[EventFields],
    gain: int,
    declined: str = "",
    taken: Sequence[str] = (),
) -> Line:
    """A move for a log, with what its `events` won and lost and the points that it gained.

    For a pass, `declined` may name one of `PASSES`. An entry may be made with dice that were `taken` for it.
    """
    entry = _entry_among(events)
    if entry:
        done = line(marking(voice, entry, player), _with_source(voice, move, taken))
    elif _is_told_by_its_events(voice, move, events):
        done = []
    else:
        done = _other_move(voice, move, player, declined)
    consequences = [spent_besides(voice, move, player, events), *wins_and_losses(voice, events, player)]
    return line(subject(voice, player), series([done, *consequences, points_gained(gain)]))


def spent_besides(voice: Voice, move: MoveFields, player: int | None, events: Sequence[EventFields]) -> Line:
    """The actions that a move spends without naming them, as the price of wild faces."""
    named = (move.action, move.source, *move.using)
    spent = [event.name or "" for event in events if event.kind == "spent" and event.name not in named]
    return predicate(voice, player, "spend", voice.gifts(spent)) if spent else []


def points_gained(gain: int) -> Line:
    """As in "+3 pts". Nothing for 0."""
    if not gain:
        return []
    return line(Mention(f"{gain:+}", "points"), " pt" if abs(gain) == 1 else " pts")


def _entry_among(events: Sequence[EventFields]) -> EventFields | None:
    return next((event for event in events if event.kind == "marked"), None)


def _with_source(voice: Voice, move: MoveFields, taken: Sequence[str]) -> Line:
    source = move.source or ""
    if taken:
        name = line(" as ", voice.definite(source)) if voice.is_worth_naming(source) else []
        return line(" with ", voice.dice_showing(taken), name)
    if not voice.is_worth_naming(source):
        return []
    return line(" with ", series([voice.means(source), move_label(voice, move, ("number", "using"))], " "))


def _is_told_by_its_events(voice: Voice, move: MoveFields, events: Sequence[EventFields]) -> bool:
    """Whether a move does nothing but win or lose something. "lose" is a move of the score pad."""
    if voice.is_action(move.action or ""):
        return False
    return move.kind == "skip" or move.action == "lose" or any(event.cause == "choice" for event in events)


def move_in_prose(voice: Voice, move: MoveFields, player: int, events: Sequence[EventFields] = ()) -> Line:
    """A move as what follows "you". Without its `events`, it is only tried, and can follow "you may not"."""
    if move.kind != "entry":
        return _other_move(voice, move, player)
    actions = line(predicate(voice, player, "spend", voice.gifts(move.using)), " and ") if move.using else []
    use = predicate(voice, player, "use", move_label(voice, move, ("source", "number")))
    if entry := _entry_among(events):
        partner = voice.added_to(move.source or "")
        plus = line(" plus ", partner) if partner else []
        return line(actions, use, plus, " to ", marking(voice.for_infinitives(), entry, player))
    option = f", choosing “{move.option.replace('_', ' ')}”" if move.option else ""
    return line(actions, use, " for ", voice.cells(move.area or "", [move.cell or ""]), option)


def _other_move(voice: Voice, move: MoveFields, player: int, declined: str = "") -> Line:
    """A move that makes no entry, as a predicate."""
    action = move.action or ""
    source = move.source or ""
    if move.kind == "pass":
        verb, rest = PASSES.get(declined, ("pass", ""))
        return predicate(voice, player, verb, rest)
    if move.kind == "skip":
        return predicate(voice, player, "skip", voice.definite(source))
    if action == "spend" and voice.is_action(source):  # a move of the score pad
        return spending(voice, source, player)
    if voice.is_action(action) and voice.is_reroll(action):
        return predicate(voice, player, "reroll", voice.dice_showing(move.dice))
    if voice.is_action(action):
        dice = line(" on ", voice.dice_showing(move.dice)) if move.dice else []
        result = "" if move.number is None else f", to make it {voice.number(move.number)}"
        return line(spending(voice, action, player), dice, result)
    if voice.is_sum(action):
        return predicate(voice, player, "take", voice.dice_showing(move.dice))
    if action == "roll":
        return predicate(voice, player, "choose", "to roll ", voice.dice_to_roll(move.dice))
    if action == "choose":
        return predicate(voice, player, "choose", voice.gifts(move.dice))
    verb, rest = _PAD_MOVES.get(action, (action, ""))
    return predicate(voice, player, verb, series([rest, move_label(voice, move, ("target", "number"))], " "))
