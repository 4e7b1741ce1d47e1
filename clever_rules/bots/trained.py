"""A bot that plays by a trained network."""

import operator
import os
from functools import lru_cache
from typing import TYPE_CHECKING

from ..engine.door import Game, Move
from ..extras import require
from ..language.ruleset import Ruleset
from . import curves
from .base import Bot, BotError, RankedMove, state_for_bot
from .botfile import BotFile, CurvePoint, write_bot
from .compatibility import fingerprint

if TYPE_CHECKING:
    from .estimator import Estimator


def require_numpy(purpose: str) -> None:
    """Raise an error that names the extra to install, if the packages that trained bots need are missing."""
    require("bots", purpose, "numpy", "threadpoolctl")


class TrainedBot(Bot):
    """A bundled expert, a bot from a file, or the result of `train`."""

    def __init__(self, file: BotFile, ruleset: Ruleset, label: str) -> None:
        require_numpy("The expert bot" if label == "expert" else "A trained bot")
        self._file = file
        self._ruleset = ruleset
        self._label = label
        self._estimator = _cached_estimator(file, ruleset)
        self.description = self._describe()

    def _describe(self) -> str:
        games = "1 game" if self.games == 1 else f"{self.games:,} games"
        description = f"{self._label}, trained on {self._file.ruleset} for {games}"
        if not self.is_carried_over:
            return description
        rules = "its changed rules" if self._file.ruleset == self._ruleset.name else self._ruleset.name
        return f"{description} and carried over to {rules} without further training"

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
        return curves.is_improving(self._file.runs[-1], self._ruleset)

    @property
    def outlook(self) -> str:
        """A sentence that says whether it is still improving."""
        return curves.outlook(self._file.runs[-1], self._ruleset)

    def value(self, game: Game, player: int = 0) -> float:
        """The final total that it expects for a player in any position, also with a roll due or others to move."""
        game.legal_moves(player)  # checks the player
        return self._estimator_for(game).position_estimate(state_for_bot(game), operator.index(player))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as a bot file, which `load_bot` reads."""
        write_bot(path, self._file)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return TrainedBot, (self._file, self._ruleset, self._label)

    def _choose(self, game: Game, player: int) -> Move:
        index = self._estimator_for(game).index_of_best_move(state_for_bot(game), player)
        return game.legal_moves(player)[index]

    def _rank(self, game: Game, player: int) -> list[RankedMove]:
        estimates = self._estimator_for(game).move_estimates(state_for_bot(game), player)
        ranked = map(RankedMove, game.legal_moves(player), estimates)
        return sorted(ranked, key=lambda move: move.score, reverse=True)

    def _estimator_for(self, game: Game) -> "Estimator":
        """A game may hold another copy of the bot's rules, which needs an estimator of its own. Raises `BotError`."""
        if game.ruleset is self._ruleset:
            return self._estimator
        if fingerprint(game.ruleset) != fingerprint(self._ruleset):
            raise BotError(
                f"this bot was loaded for {self._ruleset.name}, and the game of {game.ruleset.name} has other rules; "
                "pass it to load_bot with that ruleset"
            )
        return _cached_estimator(self._file, game.ruleset)


@lru_cache(maxsize=8)
def _cached_estimator(file: BotFile, ruleset: Ruleset) -> "Estimator":
    from .estimator import Estimator  # it needs NumPy, which is optional

    return Estimator(file, ruleset)
