"""The bots that need no training: random, greedy, and a user's own callable."""

import json
from collections.abc import Callable

from ..engine.door import Game, Move, round_of, state_of
from ..errors import IllegalMove
from .base import Bot, BotError, RankedMove
from .rollouts import Greed, Lots, totals_after

Chooser = Callable[[Game, int], Move | str]


class RandomBot(Bot):
    """Takes any legal move, each as likely as the others."""

    description = "random"

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def _choose(self, game: Game, player: int) -> Move:
        return Lots(self._seed).choose(state_of(game), player).move


class GreedyBot(Bot):
    """Takes the move that scores most at once. Among equals it prefers an entry, and then draws lots."""

    description = "greedy"

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def _choose(self, game: Game, player: int) -> Move:
        return Greed(self._seed).choose(state_of(game), player).move

    def _rank(self, game: Game, player: int) -> list[RankedMove]:
        chosen = self._choose(game, player)
        ranked = map(RankedMove, game.legal_moves(player), totals_after(state_of(game), player))
        return sorted(ranked, key=lambda each: (each.move is not chosen, -each.score, each.move.kind != "entry"))


def chooser_of(bot: object) -> Lots | None:
    """What makes a simple bot's choices on the machine."""
    if isinstance(bot, RandomBot | GreedyBot):
        return Greed(bot._seed) if isinstance(bot, GreedyBot) else Lots(bot._seed)
    return None


class UserBot(Bot):
    """Hands a callable a copy of the game that has no seed, and checks its answer."""

    def __init__(self, choose: Chooser) -> None:
        self._chooser = choose
        self.description = str(getattr(choose, "__name__", type(choose).__name__))

    def _choose(self, game: Game, player: int) -> Move:
        try:
            move = self._chooser(game.copy(manual_dice=True), player)
        except Exception as error:
            raise self._failure(game, player, f"raised {type(error).__name__}: {error}") from error
        try:
            game.copy(manual_dice=True).play(move, player)
        except IllegalMove as error:
            shown = str(move) if isinstance(move, Move) else move
            raise self._failure(game, player, f"returned the illegal move {shown!r:.200}: {error}") from error
        return move if isinstance(move, Move) else Move.parse(move)

    def _failure(self, game: Game, player: int, what: str) -> BotError:
        seed = json.loads(game.to_json()).get("seed")
        dice = "manual dice" if seed is None else f"seed {seed}"
        where = f"round {round_of(state_of(game))} of the {game.players}-player game of {game.ruleset.name} with {dice}"
        return BotError(f"in {where}, the bot {self.description} (player {player}) {what}")
