"""Plays the games of a study, and measures each player's sheet."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from os import sep
from os.path import dirname
from traceback import extract_tb
from typing import Any, NamedTuple

from ..bots import Bot, BotError, load_bot
from ..bots.rollouts import Counts, GreedyChooser, RandomChooser, play_out
from ..bots.simple import chooser_of
from ..bots.steering import Pull
from ..bots.strategies.choosers import steered
from ..engine.door import (
    Game,
    LegalMove,
    Luck,
    Machine,
    Move,
    Program,
    State,
    game_at,
    listed,
    option_for,
    program_of,
    winners_of,
)
from ..errors import RulesetError
from ..language.ruleset import Ruleset
from .lineups import Lineup
from .measures import OFFERED_DICE, rules_of, seat_measures

GAMES_FOR_REQUIREMENTS = 200
"""What the requirements refuse is seen only in a study's first games, since that takes longer than playing them."""

_SEED_BYTES = 6  # a spreadsheet keeps 15 digits
_SEED_COUNT: int = 256**_SEED_BYTES
_PACKAGE_FOLDER = dirname(dirname(__file__)) + sep
_SIMPLE_CHOOSERS = {"random": RandomChooser, "greedy": GreedyChooser}
_FRAMES_SHOWN = 3  # of the traceback of a user's bot


class BotFailure(BotError):
    """A bot raised an error or chose an illegal move.

    `seed` is the seed of that game, and `game` is the game as it stood when the bot was asked to move for `player`.
    """

    def __init__(self, message: str, seed: int, game: Game, player: int) -> None:
        super().__init__(message)
        self.seed = seed
        self.game = game
        self.player = player

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.seed, self.game, self.player)


class Played(NamedTuple):
    """What was measured in one game."""

    rows: list[Sequence[int]]  # for each seat, the values of `seat_measures`
    wins: list[int]  # for each seat, its part of `Lineup.whole_win`
    rounds: int
    end: str | None  # the rule that ended the game early, if any

    def total(self, seat: int) -> int:
        return self.rows[seat][0]


class Steering(NamedTuple):
    """One seat follows a strategy. If the game `is_hasty`, all trained bots in it look less far ahead."""

    seat: int
    pulls: tuple[Pull, ...]
    is_hasty: bool


class GameRunner:
    """Plays the games of one lineup on the machine, which counts bonuses, actions and moves as it goes."""

    latest_machine: Machine  # it holds the end of the latest game; that of a steered game is never used again
    latest_choosers: list[RandomChooser]

    def __init__(self, lineup: Lineup) -> None:
        self._lineup = lineup
        self._program = program_of(lineup.ruleset)
        self._bots = [load_bot(source, lineup.ruleset, players=lineup.players) for source in lineup.bots]
        self._whole_win = lineup.whole_win
        self._seatings = [lineup.seating(game_index) for game_index in range(len(lineup.bots))]  # then they repeat
        self._spare_machines: list[Machine] = []
        self._machine = self._new_machine()
        cells = _cell_indexes(self._program)
        width = len(seat_measures(lineup.ruleset)) - len(cells)
        self._counts = Counts(self._program, lineup.players, _columns_by_measure(lineup.ruleset), width, tuple(cells))

    def _new_machine(self) -> Machine:
        return Machine(self._program, self._lineup.players, self._spare_machines)

    @property
    def games_by_rule(self) -> list[int]:
        """In how many of its games each of the `named_rules` acted. A requirement counts only for the first."""
        return list(self._counts.games_with_act)

    def play(self, game_index: int, seed: int, steering: Steering | None = None) -> Played:
        """Play one game of the study. Its index decides which bot has which seat."""
        luck = Luck(seed)
        seating = self._seatings[game_index % len(self._seatings)]
        choosers = []
        for seat, bot_index in enumerate(seating):
            choosers.append(self._chooser(bot_index, seat, luck, steering))
        machine = self._machine if steering is None else self._new_machine()
        self.latest_machine = machine
        self.latest_choosers = choosers
        counts = self._counts
        counts.looks_at_choices = steering is None and game_index < GAMES_FOR_REQUIREMENTS
        try:
            play_out(machine, luck, choosers, counts)
            winners = winners_of(machine)
        except RulesetError as error:
            remark = f" (in the game with seed {seed})"
            problems = [replace(problem, message=problem.message + remark) for problem in error.problems]
            raise RulesetError(problems) from None
        wins = [0] * len(seating)
        for seat in winners:
            wins[seat] = self._whole_win // len(winners)
        return Played(counts.rows, wins, counts.rounds, counts.end)

    def _chooser(self, bot_index: int, seat: int, luck: Luck, steering: Steering | None) -> RandomChooser:
        """What picks the moves of a seat. The built-in bots work on the machine, and any other is shown a `Game`."""
        lineup = self._lineup
        source, bot = lineup.bots[bot_index], self._bots[bot_index]
        if isinstance(source, str) and source in _SIMPLE_CHOOSERS:
            own = _SIMPLE_CHOOSERS[source](_hashed(f"bot {luck.seed} {seat}"))
        else:
            own = chooser_of(bot) or _GameChooser(bot, lineup.ruleset, luck)
        if steering is None:
            return own
        pulls = steering.pulls if seat == steering.seat else ()
        return steered(bot, own, pulls, lineup.players, is_hasty=steering.is_hasty)


class _GameChooser(RandomChooser):
    """Chooses by asking a bot that needs a whole `Game`."""

    def __init__(self, bot: Bot, ruleset: Ruleset, luck: Luck) -> None:
        super().__init__(luck.seed)
        self._bot = bot
        self._ruleset = ruleset
        self._luck = luck

    def choose(self, state: State, seat: int) -> LegalMove:
        game = game_at(self._ruleset, state, self._luck)
        move = _ask(self._bot, game, seat, self._luck.seed)
        return listed(state, seat, move) or option_for(state, seat, move)


def game_seed(study_seed: int, game_index: int, purpose: str = "study") -> int:
    """The seed of one game of a study. Its games differ, and those of another seed or purpose are unrelated."""
    return (_first_seed(study_seed, purpose) + game_index) % _SEED_COUNT


@lru_cache(maxsize=8)
def _first_seed(study_seed: int, purpose: str) -> int:
    return _hashed(f"{purpose} {study_seed}")


def _hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=_SEED_BYTES).digest())


def _ask(bot: Bot, game: Game, seat: int, seed: int) -> Move:
    """A bot's move. `load_bot` sees to it that a user's callable gets only a copy of the game, without the seed."""
    try:
        return bot(game, seat)
    except BotError as error:
        cause = error.__cause__
        if isinstance(cause, RulesetError):
            raise cause from None
        raise BotFailure(str(error) + _users_traceback(cause), seed, game, seat) from cause


def _users_traceback(error: BaseException | None) -> str:
    """The last few places outside this package that an error passed through, each on a new line."""
    if error is None:
        return ""
    frames = [frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(_PACKAGE_FOLDER)]
    return "".join(f"\n  at {frame.filename}:{frame.lineno}" for frame in frames[-_FRAMES_SHOWN:])


@lru_cache(maxsize=32)
def _columns_by_measure(ruleset: Ruleset) -> dict[object, int]:
    """Where a seat's row has each measure. The machine names each offered die, and all count as `OFFERED_DICE`."""
    measures = seat_measures(ruleset)
    columns: dict[object, int] = {measure: column for column, measure in enumerate(measures)}
    for column, measure in enumerate(measures):
        match measure:
            case (kind, name, *details) if name == OFFERED_DICE:
                for die in rules_of(ruleset).dice:
                    columns[(kind, die, *details)] = column
    return columns


def _cell_indexes(program: Program) -> list[int]:
    """Where a seat's marks have the cells of `measures.cell_labels`."""
    indexes = []
    for area in program.areas:
        grid = program.definition.grids[area.name]
        indexes += [area.first_cell + cell for cell in grid.by_label.values()]
    return indexes
