"""What all environments share: a ruleset seen through a fixed action space and observation."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces

from ..engine.door import Game, Move, checked_players, program_of, quoted, whole
from ..errors import IllegalMove, SetupError
from ..language.ruleset import Ruleset
from .actions import Actions
from .frames import RENDER_MODES
from .observations import Observations

MASK = np.dtype(np.int8)
SEEDS = 2**53  # a game's seed is drawn from below this


@lru_cache(maxsize=8)
def _encodings(ruleset: Ruleset, players: int) -> tuple[Actions, Observations]:
    return Actions(program_of(ruleset)), Observations(program_of(ruleset), players)


class Encoded:
    """The action ids and the features of an environment. They are made anew when it is unpickled."""

    _DERIVED = ("_program", "_actions", "_observations", "_writer")

    def _set_up(self, ruleset: Ruleset, players: int, render_mode: str | None, on_masked: str) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise SetupError(f"render_mode is one of {', '.join(RENDER_MODES)} or None, not {render_mode!r}")
        if on_masked not in ("ignore", "raise", "truncate"):
            raise SetupError(f"on_masked is 'ignore', 'raise' or 'truncate', not {on_masked!r}")
        self._ruleset, self._players = ruleset, checked_players(ruleset, players)
        self.render_mode, self._on_masked = render_mode, on_masked
        self._attach()

    def _attach(self) -> None:
        self._program = program_of(self._ruleset)
        self._actions, self._observations = _encodings(self._ruleset, self._players)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in self._DERIVED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._attach()

    @property
    def action_names(self) -> tuple[str, ...]:
        """What each action id stands for."""
        return self._actions.names

    @property
    def observation_names(self) -> tuple[str, ...]:
        """What each number of an observation stands for."""
        return tuple(feature.name for feature in self._observations.features)

    def move_to_action(self, move: Move | str) -> int:
        """The action id of a move, which is the same in every position."""
        parsed = move if isinstance(move, Move) else Move.parse(move)
        if (action := self._actions[parsed]) < 0:
            raise IllegalMove("masked", f"'{parsed}' is never legal in {self._ruleset.name}", move=str(parsed))
        return action

    def _checked(self, action: object) -> int:
        number = whole(action)
        if number is None or not 0 <= number < len(self._actions.names):
            raise IllegalMove(
                "masked", f"an action is a whole number from 0 to {len(self.action_names) - 1}, not {quoted(action)}"
            )
        return number

    def _masked(self, action: int) -> IllegalMove:
        return IllegalMove("masked", f"action {action} ({self.action_names[action]}) is not legal now")

    def _box(self) -> spaces.Space[Any]:
        _, low, high = zip(*self._observations.features, strict=True)
        return spaces.Box(np.array(low, np.float32), np.array(high, np.float32), dtype=np.float32)


def started_game(
    ruleset: Ruleset, players: int, seed: int, options: Mapping[str, Any] | None
) -> tuple[Game, list[int]]:
    """The game that `reset` starts, and each player's points that are no reward. Raises `SetupError`."""
    if (position := (options or {}).get("position")) is None:
        return Game(ruleset, players, seed=seed), [0] * players
    game = Game.from_position(ruleset, position, players, seed=seed)
    if game.is_over:
        raise SetupError("an episode cannot start from a position in which the game is over")
    return game, [game.score(player).total for player in range(players)]
