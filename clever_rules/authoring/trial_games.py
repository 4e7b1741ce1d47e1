"""Seeded games that look for what only shows in play: faults such as a division by zero, and rules that never act.

Random play stays in the first cells of each area, so these games choose their dice as well as their moves. Each is
still a legal game, so whatever fault it meets, a player can meet too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ..engine.coverage import Coverage, count_finished_game
from ..engine.door import program_of, state_of
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import Problem, RulesetError
from ..language.limits import OPEN_ROUNDS
from ..language.model import has_fixed_rounds, highest_face, rounds_of
from ..language.ruleset import Ruleset, definition_of
from .findings import Finding

_ROLLS_TRIED = 24  # in search of one that suits the area

# The games are cut short only for a huge ruleset. Trying a roll or a move costs about the cells times the faces.
_MOST_WORK = 100_000_000
_LEAST_WORK_FOR_A_TRY = 1000


class _Plan(NamedTuple):
    """One game. It goes as far as it can in one `area`, or else in all.

    It first tries the rolls in which all dice show the same one of `shared_faces`. Those keep the pool full, and in
    rising or falling order they make the most of a track that must rise or fall. It takes the first roll that offers an
    entry in its area, or with no area the very first.
    """

    players: int
    area: str | None = None
    shared_faces: Sequence[int] = ()


class TrialGames:
    """The trial games of one ruleset, and what they have shown so far."""

    def __init__(self, ruleset: Ruleset) -> None:
        definition = definition_of(ruleset)
        self._ruleset = ruleset
        self._rules = definition.rules
        self._random = Random(0)
        cells = sum(len(grid.cells) for grid in definition.grids.values())
        self._tries_left = _MOST_WORK // max(cells * self._rules.faces, _LEAST_WORK_FOR_A_TRY)
        self._has_met_an_end: defaultdict[int, bool] = defaultdict(bool)  # by players, once a game is finished

        self.faults: dict[Problem, Problem] = {}  # each with a copy that also says when it was first met
        self.visits: Counter[tuple[str | None, str | None]] = Counter()  # entries, by area and cell
        self.coverage: dict[int, Coverage] = {}  # of the finished games, by the number of players

    def play(self) -> None:
        """Play some games for one player, for two and for the most. A further call plays other games."""
        most_players = len(rounds_of(self._rules))  # which has the rounds for each number of players
        two = min(2, most_players)
        rising = range(1, highest_face(self._rules) + 1)
        falling = rising[::-1]
        plans = [_Plan(players) for players in sorted({1, two, most_players})]
        at_random = ()
        for players, shared_faces in ((1, rising), (1, at_random), (1, falling), (two, at_random), (1, at_random)):
            plans += [_Plan(players, area, shared_faces) for area in (*self._rules.areas, None)]
        for plan in plans:
            with self._noting_faults("at the start of a game"):
                self._play_one(Game(self._ruleset, plan.players, manual_dice=True), plan)

    def ends_that_never_came(self) -> Iterator[Finding]:
        """Warns if no game, or no solo game, came to an end before the limit of rounds stopped it."""
        stopped = [players for players, has_met in self._has_met_an_end.items() if not has_met]
        if not stopped or has_fixed_rounds(self._rules):
            return
        if len(stopped) == len(self._has_met_an_end):
            games = "trial game"
        elif 1 in stopped:
            games = "solo trial game"
        else:
            return
        message = f"no {games} met one of the 'ends', so each went on for {OPEN_ROUNDS} rounds"
        advice = "add an end that is sure to come, or a 'count' of 'rounds'"
        yield Finding(f"{message}; {advice}", [("ends",), ("rounds",)])

    @contextmanager
    def _noting_faults(self, when: str) -> Iterator[None]:
        """Catches a fault of the ruleset, and goes on after the block."""
        try:
            yield
        except RulesetError as error:
            for problem in error.problems:
                self.faults.setdefault(problem, replace(problem, message=f"{problem.message} (first met {when})"))

    def _play_one(self, game: Game, plan: _Plan) -> None:
        with self._noting_faults("in scoring an empty sheet"):
            game.score(0)
        while not game.is_over and self._tries_left > 0:
            following = self._roll(game, plan) if game.dice_to_roll else self._move(game, plan.area)
            if following is None:
                return
            game = following
        with self._noting_faults("in naming the winner"):
            _ = game.winners
        if game.is_over:
            self._has_met_an_end[plan.players] |= game.view()["round"] < OPEN_ROUNDS
            self._count_what_the_rules_did(game)

    def _count_what_the_rules_did(self, game: Game) -> None:
        if game.players not in self.coverage:
            self.coverage[game.players] = Coverage(program_of(self._ruleset), game.players)
        with suppress(RulesetError):  # a fault in scoring, which is noted already
            count_finished_game(self.coverage[game.players], state_of(game))

    def _roll(self, game: Game, plan: _Plan) -> Game | None:
        """The game after a roll that offers an entry in the area, if one turns up. None if every roll meets a fault."""
        rolled = None
        any_faces = [None] * _ROLLS_TRIED
        for wanted in (*plan.shared_faces, *any_faces):
            self._tries_left -= 1
            roll = {}
            for die, faces in game.faces_to_roll.items():
                roll[die] = wanted if wanted in faces else self._random.choice(faces)
            shown = ", ".join(f"{die} {face}" for die, face in roll.items())
            with self._noting_faults(f"on the roll {shown}"):
                trial = game.copy()
                trial.roll(roll)
                rolled = trial
                if plan.area is None or any(move.area == plan.area for move in trial.legal_moves()):
                    break
        return rolled

    def _move(self, game: Game, area: str | None) -> Game | None:
        """The game after the most promising move. None if every move meets a fault."""
        player = game.waiting_for[0]
        for move in sorted(game.legal_moves(), key=lambda move: self._rank(move, area)):
            self._tries_left -= 1
            with self._noting_faults(f"after the move '{move}'"):
                game.play(move)
                if move.area:
                    self.visits[move.area, move.cell] += 1
                    with self._noting_faults(f"in scoring after the move '{move}'"):
                        game.score(player)
                return game
        return None

    def _rank(self, move: Move, area: str | None) -> tuple[bool, bool, float]:
        """Lowest first: entries in the area, then any move but declining, and mostly the cells visited least."""
        is_elsewhere = area is not None and move.area != area
        is_declining = move.kind in ("pass", "skip")
        familiarity = (self.visits[move.area, move.cell] + 1) * self._random.random()
        return is_elsewhere, is_declining, familiarity
