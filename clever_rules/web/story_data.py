"""The story of a game, as data for the page. A browser is sent only the steps that it lacks."""

from collections.abc import Sequence

from ..engine.game import Game
from ..table import Story, Told, as_data
from .hiding import open_step
from .messages import Data
from .replaying import digest_of_steps


class StoryData:
    """One game's story.

    Its `telling` names two beginnings of the story, each by its length and digest: all of it, and all but the answers
    of the open step. Those can change places when hidden ones come to light.
    """

    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self._game = game
        self._names = names
        self._history = game.history
        whole = len(self._history)
        settled = whole - len(open_step(game).answers)
        self.telling = " ".join(self._beginning(length) for length in dict.fromkeys([whole, settled]))

    def since(self, known_telling: str) -> Data:
        """The steps from the index `first` on, for a browser that was last sent some telling."""
        first = self._steps_that_hold(known_telling)
        told = Story(self._game, self._names, skip=first).told if first < len(self._history) else []
        return {"telling": self.telling, "first": first, "told": [_story_step(step) for step in told]}

    def _steps_that_hold(self, known_telling: str) -> int:
        if known_telling == self.telling:
            return len(self._history)
        for known in known_telling.split():
            length, _, _ = known.partition(":")
            if length.isdecimal() and int(length) <= len(self._history) and known == self._beginning(int(length)):
                return int(length)
        return 0

    def _beginning(self, length: int) -> str:
        return f"{length}:{digest_of_steps(self._game.ruleset, self._history[:length])}"


def _story_step(told: Told) -> Data:
    """A step's sentences, with the dice that it `rolled` and the cells of its `marks`, for the page to animate."""
    marks = []
    for event in told.events:
        if event.kind == "marked":
            marks += [{"area": event.area, "cell": cell} for cell in event.cells or ()]
    return {
        "player": told.step.player,
        "sentences": as_data(told.sentences),
        "rolled": [die for die, _ in told.step.roll or ()],
        "marks": marks,
    }
