"""A bot that plays by a trained network."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING

from ..engine.door import Game, Move, State, state_of
from ..extras import require
from ..language.ruleset import Ruleset
from . import curves
from .base import Bot, BotError, RankedMove
from .botfile import BotFile, CurvePoint, write_bot
from .fitting import fingerprint

if TYPE_CHECKING:
    from .advising import Adviser


def require_numpy(purpose: str) -> None:
    require("bots", purpose, "numpy", "threadpoolctl")


class TrainedBot(Bot):
    """A bundled expert, a bot from a file, or the result of `train`."""

    def __init__(self, file: BotFile, ruleset: Ruleset, label: str) -> None:
        require_numpy("The expert bot" if label == "expert" else "A trained bot")
        self._file, self._ruleset, self._label = file, ruleset, label
        self._adviser = _adviser(file, ruleset)
        games = self.games
        self.description = f"{label}, trained on {file.ruleset} for {games:,} game{'s' * (games != 1)}"
        if self.is_carried_over:
            rules = "its changed rules" if file.ruleset == ruleset.name else ruleset.name
            self.description += f" and carried over to {rules} without further training"

    @property
    def is_carried_over(self) -> bool:
        """Whether it learned on other rules than those it was loaded for."""
        return self._file.rules != fingerprint(self._ruleset)

    @property
    def curve(self) -> tuple[CurvePoint, ...]:
        """The learning curve of its latest training, as pairs of `games` and `mean`."""
        return self._file.runs[-1].curve

    @property
    def games(self) -> int:
        """How many games it has learned from in all."""
        return sum(run.games for run in self._file.runs)

    @property
    def gain(self) -> curves.Gain | None:
        """The `points` that the second half of its latest training added, with their 95% `margin`, if that is known."""
        return curves.gain_of(self._file.runs[-1])

    @property
    def is_improving(self) -> bool | None:
        """Whether longer training would pay. None if its latest training does not show."""
        return curves.is_improving(self._file.runs[-1])

    @property
    def outlook(self) -> str:
        """A sentence that says whether it is still improving."""
        return curves.outlook(self._file.runs[-1])

    def value(self, game: Game, player: int = 0) -> float:
        """The final total that it expects for a player in any position, also with a roll due or others to move."""
        game.legal_moves(player)  # checks the player
        return self._adviser_for(game).value(state_of(game), player)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as a bot file, which `load_bot` reads."""
        write_bot(path, self._file)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return TrainedBot, (self._file, self._ruleset, self._label)

    def _pick(self, state: State, player: int) -> int:
        """The place of its move among those of a state of its ruleset."""
        return self._adviser.pick(state, player)

    def _choose(self, game: Game, player: int) -> Move:
        return game.legal_moves(player)[self._adviser_for(game).pick(state_of(game), player)]

    def _rank(self, game: Game, player: int) -> list[RankedMove]:
        ranked = map(RankedMove, game.legal_moves(player), self._adviser_for(game).estimates(state_of(game), player))
        return sorted(ranked, key=lambda move: -move.score)

    def _adviser_for(self, game: Game) -> "Adviser":
        if game.ruleset is self._ruleset:
            return self._adviser
        if fingerprint(game.ruleset) != fingerprint(self._ruleset):
            raise BotError(
                f"this bot was loaded for {self._ruleset.name}, and the game of {game.ruleset.name} has other rules; "
                "pass it to load_bot with that ruleset"
            )
        return _adviser(self._file, game.ruleset)


@lru_cache(maxsize=8)
def _adviser(file: BotFile, ruleset: Ruleset) -> "Adviser":
    from .advising import Adviser

    return Adviser(file, ruleset)
