"""What all bots share."""

from abc import ABC, abstractmethod
from operator import index
from typing import NamedTuple

from ..engine.door import Game, Move, State, state_of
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
        return self._choose(game, index(player))  # a small NumPy number would overflow in the machine

    @abstractmethod
    def _choose(self, game: Game, player: int) -> Move:
        """The move for a player who has at least one."""

    def _rank(self, game: Game, player: int) -> list[RankedMove]:
        """All legal moves of a player who has at least one, best first."""
        raise BotError(f"only greedy, expert and trained bots can rank moves, and this is {self.description}")

    def __repr__(self) -> str:
        return f"<Bot {self.description}>"


def state_for_bot(game: Game) -> State:
    """The state from which a bot looks ahead. Raises `BotError` for a score pad, which has no dice to look at."""
    is_plain_game = type(game) is Game  # this spares the cost of a view
    if not is_plain_game and game.view()["phase"] == "pad":
        raise BotError("a bot needs a game with dice, and this is a score pad")
    return state_of(game)
