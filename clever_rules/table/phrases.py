"""What the narrator says in the table's voice, as sentences that an app can paint."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from ..engine.door import reason_of
from ..engine.events import Event
from ..engine.moves import Move
from ..engine.view_types import View
from ..errors import IllegalMove
from ..language.ruleset import Ruleset
from ..wording.english import capital
from ..wording.narration.events import tell_event, wins_and_losses
from ..wording.narration.lines import Line, Mention
from ..wording.narration.moves import DONE, move_label, points_gained, spent_besides, tell_move
from ..wording.narration.refusals import WholeSentence
from .open_entries import ends_an_entry, whole_entry
from .parts import Part
from .questions import declined_offer
from .sentence import Sentence, Tone, Word, said
from .voice import BriefVoice, TableVoice

_CHANGING_A_SHEET = ("marked", "won", "lost", "spent", "closed")


class Phrases:
    """Says things in a ruleset's words. `names` are the players'; one who is called "You" is spoken to."""

    def __init__(self, ruleset: Ruleset, names: Sequence[str] = ()) -> None:
        self._ruleset = ruleset
        self._names = tuple(names)

    @cached_property
    def _voice(self) -> TableVoice:
        """It is made on first use, since a pickle of release 1.1 has none."""
        return TableVoice(self._ruleset, self._names)

    def event(self, event: Event) -> Sentence:
        """An event as a whole sentence. A title at its start keeps the author's spelling."""
        first, *rest = tell_event(self._voice, event)
        if isinstance(first, str):
            first = capital(first)
        return _sentence([first, *rest], _tone_of(event))

    def refusal(self, error: IllegalMove) -> Sentence:
        """Why a move is refused, with a capital and a full stop."""
        return _sentence(WholeSentence(reason_of(error)).told(self._voice))

    def thing(self, name: str) -> Word:
        """A die, a bonus, an action or whatever else a move names."""
        return _word(self._voice.thing(name))

    def definite(self, name: str) -> Sentence:
        """The same within a sentence, as in "the pink bonus" or "the white die"."""
        return _sentence(self._voice.definite(name))

    def gifts(self, names: Iterable[str]) -> Sentence:
        """As in "a fox and two reroll actions". A name comes as often as it counts."""
        return _sentence(self._voice.gifts(names))

    def cells(self, area: str, labels: Sequence[str]) -> Sentence:
        """One cell or several, as in "the red 9", "the 4 in yellow's second row" or "the purple row"."""
        return _sentence(self._voice.cells(area, labels))

    def mark(self, entry: Event) -> Sentence:
        """The mark of an event, as in "the cross on the red 9" or "the 12 in the third pink cell"."""
        area, cells = entry.area or "", entry.cells or ()
        mark = "crosses" if entry.mark == "cross" and len(cells) > 1 else entry.mark
        return _sentence([f"the {mark} {self._voice.preposition(area, cells[0])} ", *self._voice.cells(area, cells)])

    def roll(self, roll: Sequence[tuple[str, int | str]]) -> Sentence:
        return _sentence(self._voice.roll(roll))

    def parts(self, move: Move, wanted: Collection[Part], view: View | None, player: int | None = None) -> Sentence:
        """Some parts of a move, in the notation's order. With the `view` from before it, dice show their faces.

        The move is that of the `player`, or else of the first who is asked.
        """
        if view and "source" in wanted and ends_an_entry(move, view, player):
            return said(DONE)
        return _sentence(move_label(self._voice_at(view), move, wanted))

    def prizes(self, events: Sequence[Event], player: int | None) -> list[Sentence]:
        """What some events win and lose, as predicates of `player`, or else of "it"."""
        voice = BriefVoice(self._ruleset, self._names)
        return [_sentence(prize) for prize in wins_and_losses(voice, events, player)]

    def spent_besides(self, move: Move, events: Sequence[Event]) -> Sentence:
        """What a move spends without naming it, as in "spends joker". Empty if nothing."""
        return _sentence(spent_besides(BriefVoice(self._ruleset, self._names), move, None, events))

    def dice(self, dice: Sequence[str], view: View) -> Sentence:
        """Some dice with their faces."""
        return _sentence(self._voice_at(view).dice_showing(dice))

    def each_cell(self, area: str, cells: Sequence[str]) -> Sentence:
        """Some cells of an area, by a name from which each can be told."""
        return _sentence(self._voice.each_cell(area, cells))

    def move_made(self, move: Move, player: int, events: Sequence[Event], view: View, gain: int) -> Sentence:
        """A move that was made from a `view`, with what its own `events` brought and the points that it gained.

        The last move of an entry stands for all of them.
        """
        if "open_entry" in view["sheets"][player]:
            whole = whole_entry(move, events, view["sheets"][player])
            voice = self._voice_at(view)
            return _sentence(tell_move(voice, whole.move, player, whole.events, gain, taken=whole.dice))
        declined = declined_offer(self._ruleset, view, player) if move.kind == "pass" else ""
        return _sentence(tell_move(self._voice_at(view), move, player, events, gain, declined))

    def _voice_at(self, view: View | None) -> TableVoice:
        return TableVoice(self._ruleset, self._names, view)


def points(gain: int) -> Sentence:
    """As in "+3 pts". Nothing for 0."""
    return _sentence(points_gained(gain))


def _tone_of(event: Event) -> Tone:
    if event.kind == "round":
        return "heading"
    is_early_end = event.kind == "over" and event.name
    return "deed" if event.kind in _CHANGING_A_SHEET or is_early_end else "aside"


def _sentence(pieces: Line, tone: Tone = "deed") -> Sentence:
    return Sentence(tuple(map(_word, pieces)), tone)


def _word(piece: str | Mention) -> Word:
    return Word(piece) if isinstance(piece, str) else Word(piece.text, piece.kind, piece.name)
