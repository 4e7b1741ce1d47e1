"""The English for a ruleset's things, moves and events."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ..engine.events import Event
from ..engine.moves import Move
from ..engine.view_types import View
from ..language.layout_index import index_of
from ..language.ruleset import Ruleset
from ..language.sentences.english import capital, counted, plural
from .parts import Part, parts_of
from .questions import declining, lots
from .sentence import Phrase, Sentence, Word, listed, said

_LOSSES = {"row_full": " (its row is full)", "no_entry": " (it fits nowhere)"}
_PLACES = {"aside": " is set aside", "out": " leaves the game"}
_CAUSES = {"round": " as the round's bonus", "draw": " by lot"}


class Phrases:
    """Says things in a ruleset's words. `names` are the players'; one who is called "You" is spoken to."""

    def __init__(self, ruleset: Ruleset, names: Sequence[str] = ()) -> None:
        self._ruleset, self._index, self._names = ruleset, index_of(ruleset), tuple(names)

    def event(self, event: Event) -> Sentence:
        player, name = event.player, event.name or ""
        match event.kind:
            case "marked":
                return said(self.subject(player), self.marking(event, player), self._with(self.thing(name), name))
            case "won" | "lost":
                return said(self.subject(player), *self.prizes([event], player), self._cause(event))
            case "spent":
                return said(self.subject(player), self._spending(name, player))
            case "closed":
                return said(self.area(event.area or ""), " is closed")
            case "moved":
                place = f"die field {event.number}" if event.number else f"the {event.place}"
                return said(self.thing(name), _PLACES.get(event.place or "", f" goes to {place}"), tone="aside")
            case "turned":
                return said(self.thing(name), f" now shows {event.number}", tone="aside")
            case "flagged":
                return said(self.thing(name), " is flagged", tone="aside")
            case "rolled":
                return said("The roll is ", self.roll(event.roll or ()), tone="aside")
            case "round":
                return self._round(event.number or 0)
            case "turn":
                return said(self.subject(player), self.verb("start", player), "a turn", tone="aside")
            case "over" if name:
                return said(f"The game is over: {self._index.title(name)}")
        return said(capital(str(event)), tone="aside")

    def thing(self, name: str, view: View | None = None) -> Word:
        """A die, a bonus, an action or whatever else a move names."""
        if name in self._index.dice:
            face = view["dice"][name]["face"] if view and name not in view["dice_to_roll"] else None
            return Word(self._index.showing(name, face), "die", name)
        title = self._index.title(name)
        return Word(title, "gift", name) if name in self._index.gifts else Word(title)

    def things(self, names: Iterable[str]) -> Sentence:
        counts = Counter(names).items()
        return listed((said(self.thing(name), f" ×{count}" * (count > 1)) for name, count in counts), " and ")

    def area(self, name: str) -> Word:
        return Word(self._index.areas[name]["title"], "area", name)

    def roll(self, roll: Iterable[tuple[str, int]]) -> Sentence:
        return listed(
            self.thing(drawn[face - 1])
            if (drawn := lots(self._ruleset, die))
            else Word(self._index.showing(die, face), "die", die)
            for die, face in roll
        )

    def parts(self, move: Move, wanted: Collection[Part], view: View | None) -> Sentence:
        """Some parts of a move, in the notation's order. A cell with a name needs no area."""
        parts = {part: value for part, value in parts_of(move).items() if value and part in wanted}
        words: list[Phrase] = [self.thing(parts["source"], view)] if "source" in parts else []
        words += (self.thing(name, view) for name in parts.get("target", "").split())
        if "number" in parts:
            words.append(f"as {move.number}")
        if "area" in parts:
            words += ["in" * bool(words), self._place(parts["area"], parts.get("cell", "").split())]
        elif "cell" in parts:
            words.append(self._index.cell_title(move.area or "", parts["cell"]))
        if "option" in parts:
            words.append(f"for {parts['option'].replace('_', ' ')}")
        if "using" in parts:
            words += ["using", self.things(move.using)]
        return listed(words, " ")

    def subject(self, player: int | None) -> Sentence:
        return said() if player is None else said(Word(self._name(player), "player", str(player)), " ")

    def verb(self, verb: str, player: int | None) -> str:
        """With a space after it."""
        return f"{verb if player is not None and self._name(player) == 'You' else plural(verb)} "

    def marking(self, event: Event, player: int | None) -> Sentence:
        verb = event.mark if isinstance(event.mark, str) else "write"
        what = f"{event.mark} in " * (verb == "write")
        return said(self.verb(verb, player), what, self._place(event.area or "", event.cells or ()))

    def prizes(self, events: Sequence[Event], player: int | None) -> list[Sentence]:
        """What some events win and lose, as predicates of `player`, or else of "it"."""
        won: dict[str, list[str]] = {}
        for event in events:
            if event.kind == "won":
                won.setdefault(self._winning(event), []).extend([event.name or ""] * (event.number or 1))
        dice = won.pop("enter", [])
        phrases = [said(self.verb(verb, player), self.things(names)) for verb, names in won.items()]
        if dice:
            phrases.append(said("may also enter ", counted(len(dice), "die") if dice[2:] else self.things(dice)))
        for event in events:
            if event.kind == "lost":
                verb = {"forfeited": "miss", "skipped": "skip"}.get(event.reason or "", "lose")
                why = _LOSSES.get(event.reason or "", "")
                phrases.append(said(self.verb(verb, player), self.thing(event.name or ""), why))
        return phrases

    def deed(self, move: Move, player: int, events: Sequence[Event], view: View, gain: int) -> Sentence:
        """A move that was made from a `view`, with what its own `events` brought."""
        target = self.parts(move, ["target", "number"], view)
        if marked := next((event for event in events if event.kind == "marked"), None):
            means = self.parts(move, ["source", "number", "using"], view)
            deed = said(self.marking(marked, player), self._with(means, move.source or ""))
        elif move.action == "spend" and move.source in self._index.actions:  # on a pad
            deed = self._spending(move.source, player)
        elif move.action in self._index.actions:
            deed = said(self._spending(move.action, player), " on " * bool(target), target)
        elif move.kind == "skip" or move.action == "lose" or any(event.cause == "choice" for event in events):
            deed = said()  # its events tell it
        else:
            first = "pass" if move.action is None else move.action
            what = declining(self._ruleset, view, player) if move.kind == "pass" else ""
            verb, _, rest = (
                what or {"next": "start the next", "finish": "finish the sheet"}.get(first, first)
            ).partition(" ")
            deed = listed([self.verb(verb, player).strip(), rest, target], " ")
        return said(self.subject(player), listed([deed, *self.prizes(events, player), points(gain)]))

    def _name(self, player: int) -> str:
        return self._names[player] if player < len(self._names) else f"Player {player + 1}"

    def _with(self, means: Phrase, source: str) -> Sentence:
        """A game's only sum goes without saying, and on a pad there is no source."""
        index = self._index
        is_told = source in index.dice or source in index.bonuses or (source in index.sums and len(index.sums) > 1)
        return said(" with ", means) if is_told else said()

    def _place(self, area: str, cells: Sequence[str]) -> Sentence:
        titles = [self._index.cell_title(area, cell) for cell in cells]
        is_named = len(cells) == 1 and self._index.cells[area].get(cells[0], {"title": None})["title"]
        return said(titles[0]) if is_named else listed([self.area(area), *titles], " ")

    def _round(self, number: int) -> Sentence:
        rounds = self._index.layout["rounds"]
        given = self.things(rounds[number - 1]["gives"] if 0 < number <= len(rounds) else ())
        return said(f"Round {number}", " brings " if given else " begins", given, tone="heading")

    def _spending(self, action: str, player: int | None) -> Sentence:
        return said(self.verb("use" if self._index.actions[action]["per"] else "spend", player), self.thing(action))

    def _winning(self, event: Event) -> str:
        """The verb for it. Nobody wins a penalty."""
        bonus = self._index.bonuses.get(event.name or "")
        if event.name in self._index.dice:
            return "enter"
        if event.cause == "choice" or (bonus and (bonus["points"] or 0) < 0):
            return "take"
        return "get" if event.cause == "draw" else "win"

    def _cause(self, event: Event) -> Sentence:
        match event.cause:
            case "last_space":
                return said(" for filling the ", self.thing(event.by or ""), " row")
            case "action":
                return said(" for using ", self.thing(event.by or ""))
            case "reward":
                return said(" for ", self.area(event.area or ""), f" {event.by}".replace("_", " "))
            case "effect":
                return said(" from the entry in ", self.area(event.area or ""))
        return said(_CAUSES.get(event.cause or "", ""))


def points(gain: int) -> Sentence:
    """As in "+3 pts". Nothing for 0."""
    return said(Word(f"{gain:+}", "points"), " pt" if abs(gain) == 1 else " pts") if gain else said()
