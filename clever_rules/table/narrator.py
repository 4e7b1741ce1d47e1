"""Moves, events and refusals as sentences, with titles and a subject."""

from collections.abc import Sequence

from ..engine.events import Event
from ..engine.moves import Move
from ..engine.view_types import View
from ..errors import IllegalMove
from ..language.ruleset import Ruleset
from .parts import PARTS
from .phrases import Phrases
from .sentence import Sentence


class Narrator:
    """Says things in a ruleset's words. `names` are the players'; one who is called "You" is spoken to."""

    def __init__(self, ruleset: Ruleset, names: Sequence[str] = ()) -> None:
        self._phrases = Phrases(ruleset, names)

    def move(self, move: Move, view: View | None = None, player: int | None = None) -> Sentence:
        """A move as a player would announce it. With the `view` from before it, dice show their faces.

        `player` makes the move. By default that is the first who is asked.
        """
        return self._phrases.parts(move, PARTS, view, player)

    def event(self, event: Event) -> Sentence:
        """One event, as in "Ann wins a fox for yellow's fourth row"."""
        return self._phrases.event(event)

    def refusal(self, error: IllegalMove) -> Sentence:
        """Why a move was refused, as in "The red 9 is already crossed." It holds no notation."""
        return self._phrases.refusal(error)
