"""What all bots share."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ..engine.game import Game
from ..engine.moves import Move
from ..errors import CleverError


class BotError(CleverError):
    """A bot cannot be found, read, fitted to the ruleset or trained as asked, or a user's bot failed in a game."""


class RankedMove(NamedTuple):
    """A legal move, with the total that a bot expects from it."""

    move: Move
    score: float


class Bot(ABC):
    """A picklable `bot(game, player) -> Move`, made by `load_bot`. `description` says which bot it is."""

    description: str

    def __call__(self, game: Game, player: int) -> Move:
        """The bot's move for a player. The game is left as it is."""
        if not game.legal_moves(player):
            raise BotError(f"player {player} has no move to make")
        return self._choose(game, player)

    @abstractmethod
    def _choose(self, game: Game, player: int) -> Move: ...

    def _rank(self, game: Game, player: int) -> list[RankedMove]:
        raise BotError(f"only greedy, expert and trained bots can rank moves, and this is {self.description}")

    def __repr__(self) -> str:
        return f"<Bot {self.description}>"
