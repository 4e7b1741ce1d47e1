"""The words for each kind of event, each cause of a win and each reason for a loss."""

from collections.abc import Sequence
from typing import Protocol

from .lines import Fragment, Line, line
from .voice import Voice

_LOSS_VERBS = {"forfeited": "miss", "skipped": "skip"}
_LOSS_REASONS = {"row_full": "its row is full", "no_entry": "it fits nowhere"}


class EventFields(Protocol):
    """What the narrator reads of the engine's `Event`, which documents the fields."""

    @property
    def kind(self) -> str: ...
    @property
    def player(self) -> int | None: ...
    @property
    def name(self) -> str | None: ...
    @property
    def area(self) -> str | None: ...
    @property
    def cells(self) -> tuple[str, ...] | None: ...
    @property
    def mark(self) -> int | str | None: ...
    @property
    def cause(self) -> str | None: ...
    @property
    def by(self) -> str | None: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def place(self) -> str | None: ...
    @property
    def number(self) -> int | None: ...
    @property
    def roll(self) -> tuple[tuple[str, int | str], ...] | None: ...


def tell_event(voice: Voice, event: EventFields) -> Line:
    """An event as a whole sentence."""
    player = event.player
    name = event.name or ""
    who = subject(voice, player)
    match event.kind:
        case "marked":
            means = line(" with ", voice.definite(name)) if voice.is_worth_naming(name) else ""
            return line(who, marking(voice, event, player), means)
        case "won":
            return line(who, *_wins(voice, [event], player), _cause(voice, event))
        case "lost":
            return line(who, _loss(voice, event, player, _cause(voice, event)))
        case "spent":
            return line(who, spending(voice, name, player))
        case "closed":
            return line(voice.definite_area(event.area or ""), " is closed")
        case "moved":
            return line(voice.definite(name), _movement(event))
        case "turned":
            face = voice.face(event.mark) if isinstance(event.mark, str) else voice.number(event.number or 0)
            return line(voice.definite(name), f" is turned to {face}")
        case "flagged":
            return line(voice.definite(name), " is flagged")
        case "rolled":
            return _roll(voice, event.roll or ())
        case "round":
            return _round_start(voice, event.number or 0)
        case "turn" if who:
            return line(who, predicate(voice, player, "start", "a turn"))
        case "turn":
            return line("a new turn begins")
        case "served":
            return line("the passive picks begin")
        case "over" if name and voice.end(name):
            return line(f"the game is over: {voice.end(name)}")
        case "over":
            return line("the game is over")
    raise ValueError(f"no event is of the kind {event.kind!r}")


def subject(voice: Voice, player: int | None) -> Line:
    """A player at the start of a sentence, with a space to follow. Empty if the sentence has no subject."""
    name = "" if player is None else voice.player(player)
    return line(name, " ") if name else []


def predicate(voice: Voice, player: int | None, verb: str, *rest: Fragment) -> Line:
    """What follows the subject: a verb in the form for a player, or else for "it", and the rest."""
    inflected = voice.verb(verb, player)
    return line(f"{inflected} ", *rest) if any(rest) else line(inflected)


def marking(voice: Voice, event: EventFields, player: int | None) -> Line:
    """A "marked" event as a predicate, as in "writes 5 in pink c2"."""
    cells = voice.cells(event.area or "", event.cells or ())
    if isinstance(event.mark, int):
        return predicate(voice, player, "write", f"{voice.number(event.mark)} in ", cells)
    return predicate(voice, player, str(event.mark), cells)


def spending(voice: Voice, action: str, player: int | None) -> Line:
    """The use of an action as a predicate, as in "spends reroll"."""
    verb = "use" if voice.is_ability(action) else "spend"
    return predicate(voice, player, verb, voice.spent_action(action))


def wins_and_losses(voice: Voice, events: Sequence[EventFields], player: int | None) -> list[Line]:
    """What some events win and lose, as predicates. Their causes are left out."""
    wins = _wins(voice, [event for event in events if event.kind == "won"], player)
    losses = [_loss(voice, event, player) for event in events if event.kind == "lost" and not _is_price(event)]
    price = [event.name or "" for event in events if _is_price(event)]
    payment = [predicate(voice, player, "pay", voice.gifts(price))] if price else []
    return payment + wins + losses


def _is_price(event: EventFields) -> bool:
    return event.kind == "lost" and event.reason == "taken" and event.cause in ("action", "wild")


def _wins(voice: Voice, events: Sequence[EventFields], player: int | None) -> list[Line]:
    """One predicate for all the things that are won with the same verb, and one for the dice to enter."""
    gifts_by_verb: dict[str, list[str]] = {}
    dice: list[str] = []
    for event in events:
        name = event.name or ""
        count = event.number or 1
        copies = [name] * count
        if voice.is_die(name):
            dice += copies
        else:
            gifts_by_verb.setdefault(_winning_verb(voice, event), []).extend(copies)
    predicates = [predicate(voice, player, verb, voice.gifts(names)) for verb, names in gifts_by_verb.items()]
    if dice:
        predicates.append(line("may also enter ", voice.dice_to_enter(dice)))
    return predicates


def _winning_verb(voice: Voice, event: EventFields) -> str:
    if event.cause == "choice" or voice.is_unwanted(event.name or ""):
        return "take"
    return "get" if event.cause == "draw" else "win"


def _loss(voice: Voice, event: EventFields, player: int | None, cause: Fragment = "") -> Line:
    verb = _LOSS_VERBS.get(event.reason or "", "lose")
    reason = _LOSS_REASONS.get(event.reason or "")
    why = voice.because(reason) if reason else ""
    return predicate(voice, player, verb, voice.definite(event.name or ""), cause, why)


def _cause(voice: Voice, event: EventFields) -> Fragment:
    """Why something was won, or would have been. It starts with a space."""
    area = event.area or ""
    by = event.by or ""
    match event.cause:
        case "reward":
            return line(" for ", voice.reward(area, by))
        case "effect" | "way":
            return line(" from the entry in ", voice.definite_area(area))
        case "last_space":
            return line(" for filling the ", voice.thing(by), " row")
        case "action":
            return line(" for using ", voice.definite(by))
        case "wild":
            return " for a wild face"
        case "round":
            return " as the round's bonus"
        case "step" if voice.step(by):
            return f" in the step {voice.step(by)}"
        case "choice":
            return " by choice"
        case "draw":
            return " by lot"
    return ""


def _movement(event: EventFields) -> str:
    """Where a die goes. It starts with a space."""
    match event.place:
        case "aside":
            return " is set aside"
        case "out":
            return " leaves the game"
        case "field" if event.number:
            return f" goes to die field {event.number}"
    return f" goes to the {event.place}"


def _roll(voice: Voice, roll: Sequence[tuple[str, int | str]]) -> Line:
    if voice.roller is None:
        return line("rolled ", voice.roll(roll))
    return line(subject(voice, voice.roller), predicate(voice, voice.roller, "roll", voice.roll(roll)))


def _round_start(voice: Voice, number: int) -> Line:
    if bonuses := voice.round_bonuses(number):
        return line(f"round {number}", " brings ", voice.gifts(bonuses))
    return line(f"round {number}", " begins")
