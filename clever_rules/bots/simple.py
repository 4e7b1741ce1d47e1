"""The bots that need no training: random, greedy, and a user's own callable."""

import json
from collections.abc import Callable
from hashlib import blake2b

from ..engine.door import Game, Move, borrow, load, play, release, round_of, sit, state_of, total
from ..errors import IllegalMove
from .base import Bot, BotError, RankedMove

Chooser = Callable[[Game, int], Move | str]


def _draw(seed: int, game: Game, player: int, count: int) -> int:
    """A number below `count`. It depends on the seed and the position alone, so not on the order of games."""
    digest = blake2b(b"%d %d" % (seed, game.decision_id(player)), digest_size=8).digest()
    return int.from_bytes(digest) % count


class RandomBot(Bot):
    """Takes any legal move, each as likely as the others."""

    description = "random"

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def _choose(self, game: Game, player: int) -> Move:
        moves = game.legal_moves(player)
        return moves[_draw(self._seed, game, player, len(moves))]


class GreedyBot(Bot):
    """Takes the move that scores most at once. Among equals it prefers an entry, and then draws lots."""

    description = "greedy"

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def _choose(self, game: Game, player: int) -> Move:
        return self._rank(game, player)[0].move

    def _rank(self, game: Game, player: int) -> list[RankedMove]:
        state, ranked = state_of(game), []
        m = borrow(state)
        for option in state.options[player]:
            load(m, state)
            play(m, player, option)
            sit(m, player)
            ranked.append(RankedMove(option.move, total(m)))
        release(m)
        ranked.sort(key=_merit, reverse=True)
        equals = [_merit(other) for other in ranked].count(_merit(ranked[0]))
        ranked.insert(0, ranked.pop(_draw(self._seed, game, player, equals)))
        return ranked


def _merit(ranked: RankedMove) -> tuple[float, bool]:
    return ranked.score, ranked.move.kind == "entry"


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
