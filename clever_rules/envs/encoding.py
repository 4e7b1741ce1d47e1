"""What all environments share: a ruleset seen through a fixed action space and observation."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces

from ..engine.door import Game, Move, checked_players, program_of, quoted, whole
from ..errors import IllegalMove, SetupError
from ..language.ruleset import Ruleset
from .action_space import NO_ID, ActionIds
from .frames import RENDER_MODES
from .observations import Observations

MASK_TYPE = np.dtype(np.int8)
_SEED_LIMIT = 2**53  # a game's seed is drawn from below this


def drawn_seed(generator: np.random.Generator) -> int:
    """The seed of a game."""
    if type(generator.bit_generator) is np.random.PCG64:  # Gymnasium's kind gives the same number ten times as fast
        return int(generator.random() * _SEED_LIMIT)
    return int(generator.integers(_SEED_LIMIT))


@lru_cache(maxsize=8)
def encoding_of(ruleset: Ruleset, players: int) -> tuple[ActionIds, Observations]:
    """The action ids and the features that all environments of a ruleset share."""
    program = program_of(ruleset)
    return ActionIds(program), Observations(program, players)


class EncodedRuleset:
    """The base of every environment: its options, its action ids and the features of its observations.

    Pickles hold the names of the attributes, so those cannot change, except for the derived ones.
    """

    _DERIVED = ("_program", "_action_ids", "_observations", "_observer")  # they are made anew on unpickling

    def _set_up(self, ruleset: Ruleset, players: int, render_mode: str | None, on_masked: str) -> None:
        """Check and keep the options. Raises `SetupError`."""
        if render_mode not in (None, *RENDER_MODES):
            raise SetupError(f"render_mode is one of {', '.join(RENDER_MODES)} or None, not {render_mode!r}")
        if on_masked not in ("ignore", "raise", "truncate"):
            raise SetupError(f"on_masked is 'ignore', 'raise' or 'truncate', not {on_masked!r}")
        self._ruleset = ruleset
        self._players = checked_players(ruleset, players)
        self.render_mode = render_mode
        self._on_masked = on_masked
        self._make_derived_attributes()

    def _make_derived_attributes(self) -> None:
        self._program = program_of(self._ruleset)
        self._action_ids, self._observations = encoding_of(self._ruleset, self._players)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in self._DERIVED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_derived_attributes()

    @property
    def action_names(self) -> tuple[str, ...]:
        """What each action id stands for."""
        return self._action_ids.names

    @property
    def observation_names(self) -> tuple[str, ...]:
        """What each number of an observation stands for."""
        return tuple(feature.name for feature in self._observations.features)

    def move_to_action(self, move: Move | str) -> int:
        """The action id of a move, which is the same in every position."""
        parsed = move if isinstance(move, Move) else Move.parse(move)
        action = self._action_ids.id_of(parsed)
        if action == NO_ID:
            raise IllegalMove("masked", f"'{parsed}' is never legal in {self._ruleset.name}", move=str(parsed))
        return action

    def _checked_action(self, action: object) -> int:
        """An action id as an int. Raises `IllegalMove` for anything that is outside the action space."""
        number = whole(action)
        count = len(self._action_ids.names)
        if number is None or not 0 <= number < count:
            raise IllegalMove("masked", f"an action is a whole number from 0 to {count - 1}, not {quoted(action)}")
        return number

    def _masked_error(self, action: int) -> IllegalMove:
        return IllegalMove("masked", f"action {action} ({self.action_names[action]}) is not legal now")

    def _observation_box(self) -> spaces.Space[Any]:
        """A new space for one observation."""
        features = self._observations.features
        low = np.array([feature.low for feature in features], np.float32)
        high = np.array([feature.high for feature in features], np.float32)
        return spaces.Box(low, high, dtype=np.float32)


def game_for_reset(
    ruleset: Ruleset, players: int, seed: int, options: Mapping[str, Any] | None
) -> tuple[Game, list[int]]:
    """The game that `reset` starts, and each player's points that are no reward. Raises `SetupError`."""
    position = options.get("position") if options else None
    if position is None:
        return Game(ruleset, players, seed=seed), [0] * players
    game = Game.from_position(ruleset, position, players, seed=seed)
    if game.is_over:
        raise SetupError("an episode cannot start from a position in which the game is over")
    return game, [game.score(player).total for player in range(players)]
