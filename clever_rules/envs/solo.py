"""The Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..language.bundled import default_name
from ..language.loading import Source
from .episodes import MASK, RENDER_MODES, Episodes, Frame

Observation = NDArray[np.float32]


class CleverEnv(Episodes, gymnasium.Env[Observation, int]):
    """A solo game as a Gymnasium environment. The rewards add up to the final score.

    A masked action changes nothing and sets `info["masked"]`, or raises `IllegalMove` with `on_masked="raise"`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self, ruleset: Source | None = None, *, render_mode: str | None = None, on_masked: str = "ignore"
    ) -> None:
        self._set_up(default_name() if ruleset is None else ruleset, 1, render_mode, on_masked)
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))  # type: ignore[assignment]
        self.observation_space = self._box()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game. A `seed` gives the dice of `Game(ruleset, seed=seed)`, and settles all later games too."""
        super().reset(seed=seed)
        self._begin(int(self.np_random.integers(2**53)) if seed is None else seed)
        return self._watcher.observe(self._state, 0), {
            "action_mask": np.frombuffer(self._mask(), MASK),
            "masked": False,
        }

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make the move that an action id stands for."""
        is_legal = self._act(action, 0)
        info = {"action_mask": np.frombuffer(self._mask(), MASK), "masked": not is_legal}
        reward = self._reward(0) if is_legal else 0.0
        return self._watcher.observe(self._state, 0), reward, not self._ids, False, info

    def render(self) -> Frame:
        """The position as text (`ansi`), as pixels (`rgb_array`) or as `svg`."""
        return self._frame(0)
