"""A player's best moves, as ranked by the best bot that is available."""

from typing import NamedTuple

from ..bots import BotError, best_moves, load_bot
from ..bots.trained import TrainedBot
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import CleverError
from ..extras import MissingExtra
from .open_entries import Moves, finished
from .pad import Pad


class Hints(NamedTuple):
    """The best moves with their scores. `remark` says who ranked them, and `meaning` what a score is."""

    remark: str
    meaning: str
    ranked: list[tuple[Move, int]]


def hints(game: Game, player: int, adviser: str = "") -> Hints:
    """Rank a player's moves with the bot that `adviser` names. Raises `CleverError` and `OSError`.

    Without an adviser the expert ranks them, or `greedy` where the expert cannot play.
    """
    if isinstance(game, Pad):
        raise CleverError("a pad does not know the dice, so it has no hints")
    bot_name = adviser or "expert"
    try:
        bot = load_bot(bot_name, game.ruleset, players=game.players)
        remark = f"This hint is by {adviser or 'the expert'}."
        if isinstance(bot, TrainedBot) and bot.is_carried_over:
            remark += " It learned on other rules."
    except (BotError, MissingExtra) as error:
        if adviser:
            raise CleverError(str(error)) from None
        bot_name = "greedy"
        bot = load_bot(bot_name, game.ruleset, players=game.players)
        remark = f"This hint is by greedy, which does not look ahead: {error}"
    meaning = "your score right after it" if bot_name == "greedy" else "the final score to expect"
    ranked = [(hint.move, hint.score) for hint in best_moves(game, player, bot)]
    return Hints(remark, meaning, ranked)


def hinted_entry(game: Game, first: Move, player: int, adviser: str = "") -> Moves:
    """A hinted move, with the best further moves of the entry if it begins one."""

    def best_move(later: Game, _player: int) -> Move:
        return hints(later, player, adviser).ranked[0][0]

    return tuple(finished(game, first, player, best_move))
