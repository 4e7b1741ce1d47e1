"""Bots that play any ruleset, hints, reviews, and training by self-play."""

from .base import Bot, BotError, RankedMove
from .hints import Hint, best_moves, rank_moves
from .loading import load_bot
from .playing_on import playouts
from .reviewing import Mistake, PlayerReview, Review, review
from .trained import TrainedBot
from .training import train

__all__ = [
    "Bot",
    "BotError",
    "Hint",
    "Mistake",
    "PlayerReview",
    "RankedMove",
    "Review",
    "TrainedBot",
    "best_moves",
    "load_bot",
    "playouts",
    "rank_moves",
    "review",
    "train",
]
