"""The English for a ruleset's things, moves and events."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ..engine.events import Event
from ..engine.moves import Move
from ..engine.view_types import View
from ..language.layout_index import index_of
from ..language.ruleset import Ruleset
from ..language.sentences.english import counted, plural
from .parts import Part, parts_of
from .sentence import Phrase, Sentence, Word, listed, said

_LOSSES = {"row_full": " (its row is full)", "no_entry": " (it fits nowhere)"}
_PASSES = {"extra_die": ("take", "no extra die"), "return_die": ("return", "no die"), "pick": ("take", "no die")}


class Phrases:
    """Says things in a ruleset's words. `names` are the players'; one who is called "You" is spoken to."""

    def __init__(self, ruleset: Ruleset, names: Sequence[str] = ()) -> None:
        self._index, self._names = index_of(ruleset), tuple(names)

    def event(self, event: Event) -> Sentence:
        player, name = event.player, event.name or ""
        match event.kind:
            case "marked":
                return said(self.subject(player), self.marking(event, player), " with ", self.thing(name))
            case "won" | "lost":
                return said(self.subject(player), *self.prizes([event], player), self.cause(event))
            case "spent":
                return said(self.subject(player), self.verb("spend", player), self.thing(name))
            case "moved":
                place = f"die field {event.number}" if event.number else f"the {event.place}"
                return said(self.thing(name), f" goes to {place}", tone="aside")
            case "rolled":
                return said("The dice show ", self.roll(event.roll or ()), tone="aside")
            case "round":
                return self.round(event.number or 0)
            case "turn":
                return said(self.subject(player), self.verb("start", player), "a turn", tone="aside")
        text = str(event)
        return said(text[:1].upper() + text[1:], tone="aside")

    def thing(self, name: str, view: View | None = None) -> Word:
        """A die, a bonus, an action or whatever else a move names."""
        title = self._index.title(name)
        if name in self._index.dice:
            face = view["dice"][name]["face"] if view and name not in view["dice_to_roll"] else None
            return Word(title if face is None else f"{title} {face}", "die", name)
        return Word(title, "gift", name) if name in self._index.gifts else Word(title)

    def things(self, names: Iterable[str]) -> Sentence:
        counts = Counter(names).items()
        return listed((said(self.thing(name), f" ×{count}" * (count > 1)) for name, count in counts), " and ")

    def area(self, name: str) -> Word:
        return Word(self._index.areas[name]["title"], "area", name)

    def roll(self, roll: Iterable[tuple[str, int]]) -> Sentence:
        return listed(Word(f"{self._index.title(die)} {face}", "die", die) for die, face in roll)

    def round(self, number: int) -> Sentence:
        rounds = self._index.layout["rounds"]
        given = self.things(rounds[number - 1]["gives"] if 0 < number <= len(rounds) else ())
        return said(f"Round {number}", " brings " if given else " begins", given, tone="heading")

    def parts(self, move: Move, wanted: Collection[Part], view: View | None) -> Sentence:
        """Some parts of a move, in the notation's order."""
        parts = {part: value for part, value in parts_of(move).items() if value and part in wanted}
        words: list[Phrase] = [self.thing(parts["source"], view)] if "source" in parts else []
        words += (self.thing(name, view) for name in parts.get("target", "").split())
        if "number" in parts:
            words.append(f"as {move.number}")
        if "area" in parts:
            words += ["in" * bool(words), self.area(parts["area"])]
        if "cell" in parts:
            words.append(parts["cell"].replace("_", " "))
        if "option" in parts:
            words.append(f"for {parts['option'].replace('_', ' ')}")
        if "using" in parts:
            words += ["using", self.things(move.using)]
        return listed(words, " ")

    def _name(self, player: int) -> str:
        return self._names[player] if player < len(self._names) else f"Player {player + 1}"

    def subject(self, player: int | None) -> Sentence:
        return said() if player is None else said(Word(self._name(player), "player", str(player)), " ")

    def verb(self, verb: str, player: int | None) -> str:
        return f"{verb if player is not None and self._name(player) == 'You' else plural(verb)} "

    def marking(self, event: Event, player: int | None) -> Sentence:
        verb = event.mark if isinstance(event.mark, str) else "write"
        what = f"{event.mark} in " * (verb == "write")
        cells = " ".join(event.cells or ()).replace("_", " ")
        return said(self.verb(verb, player), what, self.area(event.area or ""), f" {cells}")

    def cause(self, event: Event) -> Sentence:
        if event.cause == "last_space":
            return said(" for filling the ", self.thing(event.by or ""), " row")
        if event.cause == "reward":
            return said(" for ", self.area(event.area or ""), f" {event.by}")
        if event.cause == "effect":
            return said(" from the entry in ", self.area(event.area or ""))
        return said(" as the round's bonus" * (event.cause == "round"))

    def prizes(self, events: Sequence[Event], player: int | None) -> list[Sentence]:
        """What some events win and lose, as predicates of `player`, or else of "it"."""
        phrases = []
        won = [event.name or "" for event in events if event.kind == "won"]
        if gifts := [name for name in won if name not in self._index.dice]:
            phrases.append(said(self.verb("win", player), self.things(gifts)))
        if dice := [name for name in won if name in self._index.dice]:
            phrases.append(said("may also enter ", counted(len(dice), "die") if dice[2:] else self.things(dice)))
        for event in events:
            if event.kind == "lost":
                verb = {"forfeited": "miss", "skipped": "skip"}.get(event.reason or "", "lose")
                why = _LOSSES.get(event.reason or "", "")
                phrases.append(said(self.verb(verb, player), self.thing(event.name or ""), why))
        return phrases

    def passing(self, view: View, player: int) -> str:
        """What it means to pass now."""
        declined = _PASSES.get(view["sheets"][player]["task"] or "")
        return f"pass: {' '.join(declined)}" if declined else "pass"

    def deed(self, move: Move, player: int, events: Sequence[Event], view: View, gain: int) -> Sentence:
        """A move that was made from a `view`, with what its own `events` brought."""
        if marked := next((event for event in events if event.kind == "marked"), None):
            deed = said(self.marking(marked, player), " with ", self.parts(move, ("source", "number", "using"), view))
        elif move.kind == "pass":
            verb, what = _PASSES.get(view["sheets"][player]["task"] or "", ("pass", ""))
            deed = said(f"{self.verb(verb, player)}{what}".strip())
        elif move.kind == "skip":
            deed = said()  # its event tells it
        else:
            target = self.parts(move, ["target"], view)
            deed = said(self.verb("spend", player), self.thing(move.action or ""), " on " * bool(target), target)
        return said(self.subject(player), listed([deed, *self.prizes(events, player), points(gain)]))


def points(gain: int) -> Sentence:
    """As in "+3 pts". Nothing for 0."""
    return said(Word(f"{gain:+}", "points"), " pt" if abs(gain) == 1 else " pts") if gain else said()
