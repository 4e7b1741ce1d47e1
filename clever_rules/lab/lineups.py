"""Loads the bots of a study, and gives them their seats."""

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
from ..wording.english import counted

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

    @property
    def trained_bots(self) -> list[TrainedBot]:
        return [bot for bot in self.bots if isinstance(bot, TrainedBot)]

    @property
    def has_only_simple_bots(self) -> bool:
        return all(bot in SIMPLE_BOTS for bot in self.bots)

    def seating(self, game_index: int) -> list[int]:
        """For each seat, the index of its bot in one game. The bots move up one seat from each game to the next."""
        return [(seat - game_index) % len(self.bots) for seat in range(self.players)]


def sources_of(bots: Bots) -> list[BotSource]:
    """One bot or several, always as a list."""
    if isinstance(bots, Sequence) and not isinstance(bots, str):
        return list(bots)
    return [bots]


def line_up(ruleset: Ruleset, bots: Bots, players: int | None) -> Lineup:
    """Check the number of players and load the bots. Without `players`, there is one seat for each bot."""
    sources = sources_of(bots)
    if not sources:
        raise SetupError("a study needs at least one bot")
    seats = checked_players(ruleset, len(sources) if players is None else players)
    if len(sources) not in (1, seats):
        raise SetupError(
            f"{len(sources)} bots cannot fill a game for {counted(seats, 'player')}: "
            "give one bot, or one for each player"
        )

    kept: list[BotSource] = []
    names, descriptions = [], []
    for source in sources:
        bot = load_bot(source, ruleset, players=seats)
        kept.append(bot if isinstance(bot, TrainedBot) else source)
        names.append(_short_name(source, bot))
        descriptions.append(bot.description)
    return Lineup(ruleset, seats, tuple(kept), numbered_apart(names), tuple(descriptions))


def numbered_apart(names: Sequence[str]) -> tuple[str, ...]:
    """The names of some bots. Those that share a name get their place in the list, as in `greedy (2)`."""
    return tuple(f"{name} ({place})" if names.count(name) > 1 else name for place, name in enumerate(names, 1))


def _short_name(source: BotSource, bot: Bot) -> str:
    """The name or file that the caller gave. A bot that came as an object goes by the start of its description."""
    if isinstance(source, str | PathLike):
        return basename(source)
    return bot.description.partition(",")[0]
