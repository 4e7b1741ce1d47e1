"""Bots that play any ruleset, hints, and training by self-play."""

from .base import Bot, BotError, RankedMove
from .loading import load_bot, rank_moves
from .trained import TrainedBot
from .training import train

__all__ = ["Bot", "BotError", "RankedMove", "TrainedBot", "load_bot", "rank_moves", "train"]
