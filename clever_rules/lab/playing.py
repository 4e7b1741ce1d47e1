"""Plays the games of a study, and measures each player's sheet."""

from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from os import sep
from os.path import dirname
from traceback import extract_tb
from typing import Any, NamedTuple

from ..bots import Bot, BotError, load_bot
from ..bots.rollouts import Counts, Lots, play_out
from ..bots.simple import chooser_of
from ..engine.door import (
    Game,
    Luck,
    Machine,
    Move,
    Option,
    Program,
    State,
    codes,
    game_at,
    listed,
    option_for,
    program_of,
    score_of,
    view,
    winners_of,
)
from ..errors import RulesetError
from ..language.ruleset import Ruleset
from .lineups import Lineup
from .measures import OFFERED_DICE, rules_of, seat_keys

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


class Games:
    """Plays the games of one lineup on the machine, which counts as it goes."""

    def __init__(self, lineup: Lineup) -> None:
        self._lineup, self._program = lineup, program_of(lineup.ruleset)
        self._columns, self._cells = _columns(lineup.ruleset), _cells(self._program)
        self._width = len(seat_keys(lineup.ruleset)) - len(self._cells)
        self._spare: list[Machine] = []

    def play(self, index: int, seed: int) -> Played:
        """Play the game with this index and seed."""
        lineup, luck, seats = self._lineup, Luck(seed), range(self._lineup.players)
        choosers = [self._chooser(bot, player, luck) for player, bot in enumerate(lineup.seating(index))]
        m = Machine(self._program, lineup.players, self._spare)
        counts = Counts([[0] * self._width for _ in seats], self._columns)
        try:
            play_out(m, luck, choosers, counts)
            sheets, winners = [self._sheet(m, player, counts.rows[player]) for player in seats], winners_of(m)
        except RulesetError as error:
            tail = f" (in the game with seed {seed})"
            raise RulesetError(replace(problem, message=problem.message + tail) for problem in error.problems) from None
        wins = [lineup.whole_win // len(winners) * (player in winners) for player in seats]
        return Played(sheets, wins, m.slots[codes.ROUND_NUMBER], counts.end)

    def _chooser(self, index: int, player: int, luck: Luck) -> Lots:
        lineup, seed = self._lineup, _scrambled(f"bot {luck.seed} {player}")
        bot = load_bot(lineup.bots[index], lineup.ruleset, players=lineup.players, seed=seed)
        return chooser_of(bot) or _Asking(bot, lineup.ruleset, luck)

    def _sheet(self, m: Machine, player: int, row: list[int]) -> list[int]:
        """A seat's counts, with its points and its marked cells."""
        score = score_of(m, player)
        points = [score.total, *score.areas.values(), *score.extras.values()]
        row[: len(points)] = points
        if score.rating is not None:
            row[self._columns["rating", score.rating]] = 1
        size = 2 * len(self._program.blank)
        end = len(m.data) - size * (m.players - 1 - player)
        marks = view(m.data, "h", end - size, end).tolist()
        return row + [1 if marks[cell] else 0 for cell in self._cells]


class _Asking(Lots):
    """Asks a bot that needs a whole `Game`."""

    def __init__(self, bot: Bot, ruleset: Ruleset, luck: Luck) -> None:
        self._bot, self._ruleset, self._luck = bot, ruleset, luck

    def choose(self, state: State, seat: int) -> Option:
        move = _ask(self._bot, game_at(self._ruleset, state, self._luck), seat, self._luck.seed)
        return listed(state, seat, move) or option_for(state, seat, move)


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


@lru_cache(maxsize=32)
def _columns(ruleset: Ruleset) -> dict[object, int]:
    """Where a seat's row has each measure. Any die that an effect offers counts as `OFFERED_DICE`."""
    places = {key: place for place, key in enumerate(seat_keys(ruleset))}
    offered = [key for key in places if key[1:2] == (OFFERED_DICE,)]
    by_die = {(key[0], die, *key[2:]): places[key] for key in offered for die in rules_of(ruleset).dice}
    return dict((places | by_die).items())


def _cells(program: Program) -> list[int]:
    """Where the machine has the cells of `measures.cells_of`."""
    grids = program.definition.grids
    return [area.first_cell + cell for area in program.areas for cell in grids[area.name].by_label.values()]
