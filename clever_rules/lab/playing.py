"""Plays one game of a study, and measures each player's sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from math import lcm
from os import PathLike, sep
from os.path import basename, dirname
from traceback import extract_tb
from typing import Any

from ..bots import Bot, BotError, TrainedBot, load_bot
from ..bots.loading import BotSource
from ..engine.game import Game, checked_players
from ..engine.moves import Move
from ..errors import RulesetError, SetupError
from ..language.ruleset import Ruleset
from .measures import OFFERED_DICE, rules_of
from .statistics import Key

_SEED_BYTES = 6  # a spreadsheet keeps 15 digits
_LIBRARY = dirname(dirname(__file__)) + sep


class BotFailure(BotError):
    """A bot raised an error or chose an illegal move.

    `seed` is the seed of that game, and `game` is the game as it stood when the bot was asked to move for `player`.
    """

    def __init__(self, message: str, seed: int, game: Game, player: int) -> None:
        super().__init__(message)
        self.seed, self.game, self.player = seed, game, player

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.seed, self.game, self.player)


@dataclass(frozen=True)
class Seat:
    """How one player did: the `bot` by its place in the lineup, its part of the `win`, and its sheet's measures."""

    bot: int
    win: int
    measures: Counter[Key]


@dataclass(frozen=True)
class Lineup:
    """A ruleset and its bots: one for all seats, or one for each. Trained bots are loaded, so workers need no file."""

    ruleset: Ruleset
    players: int
    bots: tuple[BotSource, ...]
    names: tuple[str, ...]
    descriptions: tuple[str, ...]

    @property
    def whole_win(self) -> int:
        """What a win counts, so that any number of winners share it in whole numbers."""
        return lcm(*range(1, self.players + 1))

    def play(self, index: int, seed: int) -> list[Seat]:
        """Play the game with this index and seed. The bots move up one seat from each game to the next."""
        order = [(player - index) % len(self.bots) for player in range(self.players)]
        bots = [
            load_bot(self.bots[bot], self.ruleset, players=self.players, seed=_scrambled(f"bot {seed} {player}"))
            for player, bot in enumerate(order)
        ]
        try:
            game = Game(self.ruleset, self.players, seed=seed)
            measures = [_opening_gains(sheet) for sheet in game.view()["sheets"]]
            dice = rules_of(self.ruleset).dice
            while not game.is_over:
                player = game.waiting_for[0]
                for event in game.play(_ask(bots[player], game, player, seed), player):
                    if event.player is not None and event.kind in ("won", "lost", "spent"):
                        name = OFFERED_DICE if event.name in dice else str(event.name)
                        measures[event.player][event.kind, name] += 1
                        if event.reason:
                            measures[event.player][event.kind, name, event.reason] += 1
            for player, sheet in enumerate(game.view()["sheets"]):
                measures[player].update(_final_measures(game, player, sheet))
            winners = game.winners
        except RulesetError as error:
            tail = f" (in the game with seed {seed})"
            raise RulesetError(replace(problem, message=problem.message + tail) for problem in error.problems) from None
        win = self.whole_win // len(winners)
        return [Seat(bot, win * (player in winners), measures[player]) for player, bot in enumerate(order)]

    def measures(self, seats: Sequence[Seat]) -> Counter[Key]:
        """One game as one observation: its sheets added up, with the totals and wins by seat and by bot."""
        measures: Counter[Key] = Counter()
        for player, seat in enumerate(seats):
            measures.update(seat.measures)
            total = seat.measures["total",]
            measures.update({("seat_total", player): total, ("seat_wins", player): seat.win})
            measures.update({("bot_total", seat.bot): total, ("bot_wins", seat.bot): seat.win})
        return measures


def line_up(ruleset: Ruleset, bot: BotSource | Sequence[BotSource], players: int | None) -> Lineup:
    """Check the number of players and load the bots. Without `players`, there is one seat for each bot."""
    sources = [bot] if isinstance(bot, str) or not isinstance(bot, Sequence) else list(bot)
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


def game_seed(seed: int, index: int) -> int:
    """The seed of one game of a study. A study's games differ, and those of another seed are unrelated."""
    return (_scrambled(f"study {seed}") + index) % (1 << 8 * _SEED_BYTES)


def _scrambled(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=_SEED_BYTES).digest())


def _short(bot: Bot) -> str:
    return bot.description.partition(",")[0]


def _ask(bot: Bot, game: Game, player: int, seed: int) -> Move:
    """A bot's move. `load_bot` sees to it that a user's callable gets only a copy of the game, without the seed."""
    try:
        return bot(game, player)
    except BotError as error:
        cause = error.__cause__
        if isinstance(cause, RulesetError):
            raise cause from None
        frames = extract_tb(cause.__traceback__ if cause else None)
        own = [f"\n  at {frame.filename}:{frame.lineno}" for frame in frames if not frame.filename.startswith(_LIBRARY)]
        raise BotFailure(str(error) + "".join(own[-3:]), seed, game, player) from cause


def _opening_gains(sheet: dict[str, Any]) -> Counter[Key]:
    """What a sheet won at the start of the first round, which comes before any move and so has no events."""
    gains: Counter[Key] = Counter(("won", pending["source"]) for pending in sheet["pending"])
    gains.update({("won", name): row["won"] for name, row in sheet["actions"].items()})
    gains.update({("won", name): count for name, count in sheet["bonuses"].items()})
    return gains


def _final_measures(game: Game, player: int, sheet: dict[str, Any]) -> dict[Key, int]:
    score = game.score(player)
    measures: dict[Key, int] = {("total",): score.total}
    measures.update({("area", name): points for name, points in score.areas.items()})
    measures.update({("extra", name): points for name, points in score.extras.items()})
    measures.update({("cell", area, cell): 1 for area, cells in sheet["areas"].items() for cell in cells})
    if score.rating is not None:
        measures["rating", score.rating] = 1
    return measures
