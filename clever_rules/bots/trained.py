"""A bot that plays by a trained network."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING

from ..engine.game import Game, lowered
from ..engine.moves import Move
from ..extras import require
from ..language.ruleset import Ruleset
from . import curves
from .base import Bot, BotError, RankedMove
from .botfile import BotFile, CurvePoint, write_bot
from .fitting import fingerprint
from .inputs import inputs_of

if TYPE_CHECKING:
    from .search import Search


def require_numpy(purpose: str) -> None:
    require("bots", purpose, "numpy", "threadpoolctl")


class TrainedBot(Bot):
    """A bundled expert, a bot from a file, or the result of `train`."""

    def __init__(self, file: BotFile, ruleset: Ruleset, label: str) -> None:
        require_numpy("The expert bot" if label == "expert" else "A trained bot")
        self._file, self._ruleset, self._label = file, ruleset, label
        _search(file, ruleset)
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
        if game.legal_moves(player):
            return max(self._estimates(game, player, only_best=False))
        if game.is_over:
            return game.score(player).total
        return _search(self._file, game.ruleset).value(lowered(game)[1], player)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as a bot file, which `load_bot` reads."""
        write_bot(path, self._file)

    def _choose(self, game: Game, player: int) -> Move:
        moves = game.legal_moves(player)
        if len(moves) == 1:
            return moves[0]
        estimates = self._estimates(game, player, only_best=True)
        return moves[estimates.index(max(estimates))]

    def _rank(self, game: Game, player: int) -> list[RankedMove]:
        ranked = map(RankedMove, game.legal_moves(player), self._estimates(game, player, only_best=False))
        return sorted(ranked, key=lambda move: -move.score)

    def _estimates(self, game: Game, player: int, *, only_best: bool) -> list[float]:
        if game.ruleset != self._ruleset and fingerprint(game.ruleset) != fingerprint(self._ruleset):
            raise BotError(
                f"this bot was loaded for {self._ruleset.name}, and the game of {game.ruleset.name} has other rules; "
                "pass it to load_bot with that ruleset"
            )
        tables, state = lowered(game)
        return _search(self._file, game.ruleset).estimates(tables, state, player, only_best=only_best)


@lru_cache(maxsize=8)
def _search(file: BotFile, ruleset: Ruleset) -> "Search":
    from .network import Network
    from .search import Search

    inputs = inputs_of(ruleset)
    return Search(inputs, Network.from_file(file, inputs.names))
