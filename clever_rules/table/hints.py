"""The best moves, by the best adviser at hand."""

from typing import NamedTuple

from ..bots import BotError, best_moves, load_bot
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import CleverError
from ..extras import MissingExtra
from .pad import Pad


class Hints(NamedTuple):
    """The best moves with their scores. `remark` says who ranked them, and `meaning` what a score is."""

    remark: str
    meaning: str
    ranked: list[tuple[Move, int]]


def hints(game: Game, player: int, adviser: str = "") -> Hints:
    """Without an `adviser` the expert ranks the moves, or else `greedy`. Raises `CleverError` and `OSError`."""
    if isinstance(game, Pad):
        raise CleverError("a pad does not know the dice, so it has no hints")
    try:
        bot = load_bot(adviser or "expert", game.ruleset, players=game.players)
        remark = f"This hint is by {bot.description}."
    except (BotError, MissingExtra) as error:
        if adviser:
            raise CleverError(str(error)) from None
        bot, adviser = load_bot("greedy", game.ruleset, players=game.players), "greedy"
        remark = f"This hint is by greedy, which does not look ahead: {error}"
    meaning = "your score right after it" if adviser == "greedy" else "the final score to expect"
    return Hints(remark, meaning, [(hint.move, hint.score) for hint in best_moves(game, player, bot)])
