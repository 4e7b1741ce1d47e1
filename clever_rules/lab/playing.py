"""Plays one game of a study, and measures each player's sheet."""

from collections import Counter
from dataclasses import replace
from hashlib import blake2b
from os import sep
from os.path import dirname
from traceback import extract_tb
from typing import Any, NamedTuple

from ..bots import Bot, BotError, load_bot
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import RulesetError
from .lineups import Lineup
from .measures import OFFERED_DICE, rules_of, seat_keys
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


class Played(NamedTuple):
    """One game. For each seat, `sheets` has the values of `measures.seat_keys`, and `wins` its part of the win."""

    sheets: list[list[int]]
    wins: list[int]
    rounds: int
    end: str | None


def play(lineup: Lineup, index: int, seed: int) -> Played:
    """Play the game with this index and seed."""
    ruleset, players = lineup.ruleset, lineup.players
    bots = [
        load_bot(lineup.bots[bot], ruleset, players=players, seed=_scrambled(f"bot {seed} {player}"))
        for player, bot in enumerate(lineup.seating(index))
    ]
    try:
        game = Game(ruleset, players, seed=seed)
        measures = [_opening_gains(sheet) for sheet in game.view()["sheets"]]
        dice = rules_of(ruleset).dice
        while not game.is_over:
            player = game.waiting_for[0]
            measures[player]["moves",] += 1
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
    wins = [lineup.whole_win // len(winners) * (player in winners) for player in range(players)]
    return Played([[found[key] for key in seat_keys(ruleset)] for found in measures], wins, game.view()["round"], None)


def game_seed(seed: int, index: int) -> int:
    """The seed of one game of a study. A study's games differ, and those of another seed are unrelated."""
    return (_scrambled(f"study {seed}") + index) % (1 << 8 * _SEED_BYTES)


def _scrambled(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=_SEED_BYTES).digest())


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
