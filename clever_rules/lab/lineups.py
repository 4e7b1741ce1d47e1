"""Seats the bots of a study."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import lcm
from os import PathLike
from os.path import basename

from ..bots import Bot, TrainedBot, load_bot
from ..bots.loading import BotSource
from ..engine.door import checked_players
from ..errors import SetupError
from ..language.ruleset import Ruleset

Bots = BotSource | Sequence[BotSource]
SIMPLE_BOTS = ("random", "greedy")


@dataclass(frozen=True)
class Lineup:
    """A ruleset and its bots: one for all seats, or one for each. Trained bots are loaded, so workers need no file."""

    ruleset: Ruleset
    players: int
    bots: tuple[BotSource, ...]
    names: tuple[str, ...]
    descriptions: tuple[str, ...]
    is_new: bool = False  # its bots are to be trained from nothing

    @property
    def whole_win(self) -> int:
        """What a win counts, so that any number of winners share it in whole numbers."""
        return lcm(*range(1, self.players + 1))

    def seating(self, index: int) -> list[int]:
        """Which bot has each seat in the game with this index. They move up one seat from each game to the next."""
        return [(player - index) % len(self.bots) for player in range(self.players)]


def sources_of(bot: Bots) -> list[BotSource]:
    return [bot] if isinstance(bot, str) or not isinstance(bot, Sequence) else list(bot)


def line_up(ruleset: Ruleset, bot: Bots, players: int | None) -> Lineup:
    """Check the number of players and load the bots. Without `players`, there is one seat for each bot."""
    sources = sources_of(bot)
    if not sources:
        raise SetupError("a study needs at least one bot")
    count = checked_players(ruleset, len(sources) if players is None else players)
    if len(sources) not in (1, count):
        seats = f"{count} player{'s' * (count > 1)}"
        raise SetupError(f"{len(sources)} bots cannot fill a game for {seats}: give one bot, or one for each player")
    loaded = [load_bot(source, ruleset, players=count) for source in sources]
    pairs = list(zip(sources, loaded, strict=True))
    bots = tuple(bot if isinstance(bot, TrainedBot) else source for source, bot in pairs)
    names = [basename(source) if isinstance(source, str | PathLike) else _short(bot) for source, bot in pairs]
    numbered = [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
    return Lineup(ruleset, count, bots, tuple(numbered), tuple(bot.description for bot in loaded))


def _short(bot: Bot) -> str:
    return bot.description.partition(",")[0]
