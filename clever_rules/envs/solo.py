"""The Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..language.bundled import default_name
from ..language.loading import Source
from .encoding import drawn_seed
from .frames import RENDER_MODES, Frame, frame
from .one_game import OneGameEnv

Observation = NDArray[np.float32]

UNKNOWN_SEED = -1
"""Gymnasium's `np_random_seed` after a generator was assigned to `np_random`."""


class CleverEnv(OneGameEnv, gymnasium.Env[Observation, int]):
    """A solo game as a Gymnasium environment. The rewards add up to the final score.

    A masked action changes nothing and sets `info["masked"]`. With `on_masked="truncate"` it also ends the episode,
    and with `on_masked="raise"` it raises `IllegalMove`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012
    _is_seeded = False  # whether the user has given a seed or a generator

    def __init__(
        self, ruleset: Source | None = None, *, render_mode: str | None = None, on_masked: str = "ignore"
    ) -> None:
        self._set_up_with_game(default_name() if ruleset is None else ruleset, 1, render_mode, on_masked)
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))  # type: ignore[assignment]
        self.observation_space = self._observation_box()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game. A `seed` gives the dice of `Game(ruleset, seed=seed)`, and settles all later games too.

        With `options={"position": ...}` it starts from that position.
        """
        if seed is not None or self.np_random_seed == UNKNOWN_SEED:
            self._is_seeded = True
        game_seed = drawn_seed(self.np_random) if seed is None else seed
        if self._is_seeded:
            super().reset(seed=seed)
        else:
            super().reset(seed=game_seed)  # so that `np_random_seed` gives this game again
        self._start_game(game_seed, options)
        if self.render_mode == "human":
            self.render()
        return self._observation(0), {"action_mask": self._mask(), "masked": False}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make the move that an action id stands for."""
        is_legal = self._try_action(action)
        reward = self._pay_reward(0) if is_legal else 0.0
        if self.render_mode == "human":
            self.render()
        is_over = self.game.is_over
        is_truncated = not is_legal and self._on_masked == "truncate" and not is_over
        info = {"action_mask": self._mask(), "masked": not is_legal}
        return self._observation(0), reward, is_over, is_truncated, info

    def render(self) -> Frame:
        """The position as text (`ansi`), as pixels (`rgb_array`) or as `svg`. `human` prints the text."""
        return frame(self.game, 0, self.render_mode)
