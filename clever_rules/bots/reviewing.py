"""Splits the result of a game into luck and skill, by a trained bot's estimates."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..engine.game import Game
from ..engine.moves import Move
from .base import BotError
from .loading import BotSource, load_bot
from .trained import TrainedBot

_JSON_FORMAT = 1
_LEAST_COST = 1  # point; below that, the estimates cannot tell two moves apart


class Mistake(NamedTuple):
    """A move that gave up `cost` points against the `better` one. `step` is its index in the game's `history`."""

    step: int
    round: int
    move: Move
    better: Move
    cost: int


class PlayerReview(NamedTuple):
    """`opening`, `luck` and `skill` add up to `total`. In an unfinished game, that is the total to expect now.

    `opening` is what the bot expects at the start, and `skill` is what the player's moves gave up against its own, so
    it is never above 0. `luck` is the rest: the dice, the other players' moves, and the errors of the estimates.
    """

    player: int
    opening: int
    luck: int
    skill: int
    total: int
    mistakes: tuple[Mistake, ...]


@dataclass(frozen=True)
class Review:
    """Where a game was won and lost. `bot` says who judged it, and each player's `mistakes` come costliest first."""

    bot: str
    is_over: bool
    players: tuple[PlayerReview, ...]

    def as_json(self) -> dict[str, Any]:
        """What `clever-rules review --json` prints."""
        players = [_player_as_json(player) for player in self.players]
        return {"format": _JSON_FORMAT, "bot": self.bot, "is_over": self.is_over, "players": players}


def _player_as_json(player: PlayerReview) -> dict[str, Any]:
    return player._asdict() | {"mistakes": [_mistake_as_json(mistake) for mistake in player.mistakes]}


def _mistake_as_json(mistake: Mistake) -> dict[str, Any]:
    return mistake._asdict() | {"move": str(mistake.move), "better": str(mistake.better)}


def review(game: Game, bot: BotSource = "expert", progress: Callable[[float], None] | None = None) -> Review:
    """Judge every move of a game by the expert or a bot file. `progress` hears the share done. Raises `BotError`."""
    judge = load_bot(bot, game.ruleset, players=game.players)
    if not isinstance(judge, TrainedBot):
        raise BotError(f"a review needs expert or a bot file, since {judge.description} cannot estimate a result")

    history = game.history
    costs = [0.0] * game.players
    mistakes: list[list[Mistake]] = [[] for _ in range(game.players)]
    position = game.copy(manual_dice=True)  # it goes back to the start, step by step
    for index in reversed(range(len(history))):
        player, move = history[index].player, history[index].move
        after = position.copy()
        position.undo()
        if move and player is not None and len(position.legal_moves(player)) > 1:
            better, cost = _best_move_and_cost(judge, position, after, player, move)
            costs[player] += cost
            if cost >= _LEAST_COST:
                mistakes[player].append(Mistake(index, position.view()["round"], move, better, round(cost)))
        if progress:
            progress(1 - index / len(history))

    players = []
    for player in range(game.players):
        opening = round(judge.value(position, player))
        total = round(judge.value(game, player))
        skill = -round(costs[player])
        luck = total - opening - skill
        costliest_first = sorted(mistakes[player], key=lambda mistake: (-mistake.cost, mistake.step))
        players.append(PlayerReview(player, opening, luck, skill, total, tuple(costliest_first)))
    return Review(judge.description, game.is_over, tuple(players))


def _best_move_and_cost(judge: TrainedBot, before: Game, after: Game, player: int, played: Move) -> tuple[Move, float]:
    """The judge's own move, and the points that the played one gave up against it."""
    ranked = judge._rank(before, player)
    best = ranked[0]
    score = dict(ranked).get(played)
    if score is None:  # of alike dice, a player may name others than those that are listed
        score = judge.value(after, player)
    return best.move, max(best.score - score, 0)
