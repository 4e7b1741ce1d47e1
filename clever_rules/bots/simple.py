"""The bots that need no training: random, greedy, and a user's own callable."""

import json
from collections.abc import Callable

from ..engine.door import Game, Move, round_of, state_of
from ..errors import IllegalMove
from .base import Bot, BotError, RankedMove, state_for_bot
from .rollouts import GreedyChooser, RandomChooser, totals_after_moves

BotFunction = Callable[[Game, int], Move | str]
"""A user's own bot: it takes a game and a player, and returns a move or its text."""


class RandomBot(Bot):
    """Takes any legal move, each as likely as the others."""

    description = "random"

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def _choose(self, game: Game, player: int) -> Move:
        return RandomChooser(self._seed).choose(state_for_bot(game), player).move


class GreedyBot(Bot):
    """Takes the move that scores most at once. Among equals it prefers an entry, and then chooses at random."""

    description = "greedy"

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def _choose(self, game: Game, player: int) -> Move:
        return GreedyChooser(self._seed).choose(state_for_bot(game), player).move

    def _rank(self, game: Game, player: int) -> list[RankedMove]:
        chosen = self._choose(game, player)
        totals = totals_after_moves(state_for_bot(game), player)

        def merit(ranked: RankedMove) -> tuple[bool, float, bool]:
            return ranked.move is chosen, ranked.score, ranked.move.kind == "entry"

        return sorted(map(RankedMove, game.legal_moves(player), totals), key=merit, reverse=True)


def chooser_of(bot: object) -> RandomChooser | None:
    """What makes the choices of `random` or `greedy` on the machine, without a `Game`. None for any other bot."""
    if isinstance(bot, GreedyBot):
        return GreedyChooser(bot._seed)
    if isinstance(bot, RandomBot):
        return RandomChooser(bot._seed)
    return None


class UserBot(Bot):
    """Hands a callable a copy of the game that has no seed, and checks its answer."""

    def __init__(self, choose: BotFunction) -> None:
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
        """An error that says what the callable did, and how to find the game again."""
        seed = json.loads(game.to_json()).get("seed")
        dice = "manual dice" if seed is None else f"seed {seed}"
        where = f"round {round_of(state_of(game))} of the {game.players}-player game of {game.ruleset.name} with {dice}"
        return BotError(f"in {where}, the bot {self.description} (player {player}) {what}")
