"""Moves and events as sentences, with titles and a subject."""

from collections.abc import Sequence

from ..engine.events import Event
from ..engine.moves import Move
from ..engine.view_types import View
from ..language.ruleset import Ruleset
from .parts import PARTS
from .phrases import Phrases
from .sentence import Sentence


class Narrator:
    """Says things in a ruleset's words. `names` are the players'; one who is called "You" is spoken to."""

    def __init__(self, ruleset: Ruleset, names: Sequence[str] = ()) -> None:
        self._phrases = Phrases(ruleset, names)

    def move(self, move: Move, view: View | None = None) -> Sentence:
        """A move as a player would announce it. With the `view` from before it, dice show their faces."""
        return self._phrases.parts(move, PARTS, view)

    def event(self, event: Event) -> Sentence:
        """One event, as in "Ann wins reroll for yellow r1c1"."""
        return self._phrases.event(event)
