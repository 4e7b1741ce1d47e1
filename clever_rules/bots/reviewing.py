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
        players = [
            player._asdict()
            | {"mistakes": [m._asdict() | {"move": str(m.move), "better": str(m.better)} for m in player.mistakes]}
            for player in self.players
        ]
        return {"format": _JSON_FORMAT, "bot": self.bot, "is_over": self.is_over, "players": players}


def review(game: Game, bot: BotSource = "expert", progress: Callable[[float], None] | None = None) -> Review:
    """Judge every move of a game by the expert or a bot file. `progress` hears the share done. Raises `BotError`."""
    judge = load_bot(bot, game.ruleset, players=game.players)
    if not isinstance(judge, TrainedBot):
        raise BotError(f"a review needs expert or a bot file, since {judge.description} cannot estimate a result")
    history, position = game.history, game.copy(manual_dice=True)
    costs = [0.0] * game.players
    mistakes: list[list[Mistake]] = [[] for _ in costs]
    for index, step in reversed(list(enumerate(history))):
        after = position.copy()
        position.undo()
        if step.move and step.player is not None and len(position.legal_moves(step.player)) > 1:
            ranked = judge._rank(position, step.player)
            (better, best), scores = ranked[0], dict(ranked)
            # Of alike dice, a player may name others than those that are listed.
            cost = max(best - (scores[step.move] if step.move in scores else judge.value(after, step.player)), 0)
            costs[step.player] += cost
            if cost >= _LEAST_COST:
                mistakes[step.player].append(Mistake(index, position.view()["round"], step.move, better, round(cost)))
        if progress:
            progress(1 - index / len(history))
    players = []
    for player, found in enumerate(mistakes):
        opening, total = round(judge.value(position, player)), round(judge.value(game, player))
        skill, worst = -round(costs[player]), sorted(found, key=lambda mistake: (-mistake.cost, mistake.step))
        players.append(PlayerReview(player, opening, total - opening - skill, skill, total, tuple(worst)))
    return Review(judge.description, game.is_over, tuple(players))
