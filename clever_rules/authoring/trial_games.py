"""Seeded games that look for faults which only show in play, such as a division by zero.

Random play stays in the first cells of each area, so these games choose their dice as well as their moves. Each is
still a legal game, so whatever fault it meets, a player can meet too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ..engine.game import Game
from ..engine.moves import Move
from ..errors import Problem, RulesetError
from ..language.limits import OPEN_ROUNDS
from ..language.model import has_fixed_rounds, highest_face, rounds_of
from ..language.ruleset import Ruleset, definition_of
from .unused import Finding

_ROLLS_TRIED = 24  # in search of one that suits the area
_USUAL_SIZE = 1000  # cells times faces
_EFFORT = 100_000_000  # steps times cells times faces; it cuts the games short only for a huge ruleset


class _Plan(NamedTuple):
    """One game. It first tries rolls in which all dice show a face of `alike`.

    Those keep the pool full, and in rising or falling order they make the most of a track that must rise or fall.
    """

    players: int
    area: str | None = None
    alike: Sequence[int] = ()


class Explorer:
    """Plays games that each go as far as they can in one area, or in all. `visits` counts entries by area and cell.

    `faults` maps each fault that the games meet to a copy that also says when it was first met.
    """

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.rules = ruleset, definition_of(ruleset).rules
        self.random = Random(0)
        self.faults: dict[Problem, Problem] = {}
        self.visits: Counter[tuple[str | None, str | None]] = Counter()
        self.endings: defaultdict[int, set[bool]] = defaultdict(set)  # by players: whether games met one of the ends
        cells = sum(len(grid.cells) for grid in definition_of(ruleset).grids.values())
        self.steps_left = _EFFORT // max(cells * self.rules.faces, _USUAL_SIZE)

    def explore(self) -> None:
        most, faces = len(rounds_of(self.rules)), range(1, highest_face(self.rules) + 1)
        plans = [_Plan(players) for players in sorted({1, min(2, most), most})]
        for players, alike in ((1, faces), (1, ()), (1, faces[::-1]), (min(2, most), ()), (1, ())):
            plans += [_Plan(players, area, alike) for area in (*self.rules.areas, None)]
        for plan in plans:
            with self._noting("at the start of a game"):
                self._play(Game(self.ruleset, plan.players, manual_dice=True), plan)

    def endless(self) -> Iterator[Finding]:
        """Where no game, or no solo game, came to an end before the limit of rounds stopped it."""
        stopped = [players for players, endings in self.endings.items() if endings == {False}]
        if stopped and not has_fixed_rounds(self.rules) and (1 in stopped or len(stopped) == len(self.endings)):
            games = "trial game" if len(stopped) == len(self.endings) else "solo trial game"
            message = f"no {games} met one of the 'ends', so each went on for {OPEN_ROUNDS} rounds"
            yield f"{message}; add an end that is sure to come, or a 'count' of 'rounds'", [("ends",), ("rounds",)]

    @contextmanager
    def _noting(self, when: str) -> Iterator[None]:
        try:
            yield
        except RulesetError as error:
            for problem in error.problems:
                self.faults.setdefault(problem, replace(problem, message=f"{problem.message} (first met {when})"))

    def _play(self, game: Game, plan: _Plan) -> None:
        with self._noting("in scoring an empty sheet"):
            game.score(0)
        while not game.is_over and self.steps_left > 0:
            following = self._roll(game, plan) if game.dice_to_roll else self._move(game, plan.area)
            if following is None:
                return
            game = following
        if game.is_over:
            self.endings[plan.players].add(game.view()["round"] < OPEN_ROUNDS)
        with self._noting("in naming the winner"):
            _ = game.winners

    def _roll(self, game: Game, plan: _Plan) -> Game | None:
        """The game after a roll that offers an entry in the area, if one turns up. None if every roll meets a fault."""
        rolled = None
        for face in (*plan.alike, *[None] * _ROLLS_TRIED):
            self.steps_left -= 1
            faces = {
                die: face if face in some else self.random.choice(some) for die, some in game.faces_to_roll.items()
            }
            with self._noting(f"on the roll {', '.join(f'{die} {shown}' for die, shown in faces.items())}"):
                trial = game.copy()
                trial.roll(faces)
                rolled = trial
                if plan.area is None or any(move.area == plan.area for move in trial.legal_moves()):
                    break
        return rolled

    def _move(self, game: Game, area: str | None) -> Game | None:
        """The game after the most promising move. None if every move meets a fault."""
        player = game.waiting_for[0]
        for move in sorted(game.legal_moves(), key=lambda move: self._rank(move, area)):
            self.steps_left -= 1
            with self._noting(f"after the move '{move}'"):
                game.play(move)
                if move.area:
                    self.visits[move.area, move.cell] += 1
                    with self._noting(f"in scoring after the move '{move}'"):
                        game.score(player)
                return game
        return None

    def _rank(self, move: Move, area: str | None) -> tuple[bool, bool, float]:
        """Lowest first: entries in the area, then any move but declining, and mostly the cells visited least."""
        is_astray = area is not None and move.area != area
        return is_astray, move.kind in ("pass", "skip"), (self.visits[move.area, move.cell] + 1) * self.random.random()
