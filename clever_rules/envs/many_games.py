"""What a vector environment does, whether its games are played in one process or in several."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..engine.door import checked_seed, whole
from ..errors import IllegalMove, SetupError
from ..language.bundled import default_name
from ..language.loading import Source, load_ruleset
from .encoding import EncodedRuleset
from .frames import RENDER_MODES

# Arrays with an item or a row for each game
ObservationRows = NDArray[np.float32]
MaskRows = NDArray[np.int8]
Flags = NDArray[np.bool_]
Infos = dict[str, Any]


class Start(NamedTuple):
    """A game that `reset` starts. With a seed comes the generator of the seeds after it."""

    index_in_batch: int
    seed: int | None
    generator: np.random.Generator | None


class Outcomes(NamedTuple):
    """What came of a step's actions."""

    rewards: NDArray[np.int64]
    is_over: Flags
    is_masked: Flags


class ManyGames(EncodedRuleset, VectorEnv[ObservationRows, NDArray[np.int64], NDArray[Any]]):
    """It checks what a user gives and puts the answers into Gymnasium's form. A subclass holds the games."""

    def _set_up_spaces(
        self, ruleset: Source | None, num_envs: int, render_mode: str | None, on_masked: str, autoreset_mode: object
    ) -> None:
        self.num_envs = checked_count("num_envs", num_envs)
        self.autoreset_mode = _checked_autoreset_mode(autoreset_mode)
        self._set_up(load_ruleset(default_name() if ruleset is None else ruleset), 1, render_mode, on_masked)
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 2, "autoreset_mode": self.autoreset_mode}
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.single_observation_space = self._observation_box()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    # Resetting

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ObservationRows, Infos]:
        """Start new games. One `seed` gives the games `seed`, `seed + 1` and so on.

        `options` may hold a `position` to start from, and a `reset_mask` that says which games to start.
        """
        seeds = self._seed_for_each_game(seed)
        is_reset = self._checked_reset_mask(options or {})
        # Gymnasium refuses some seeds. All generators are made first, so that no game has changed by then.
        generators = [None if given is None else seeding.np_random(given)[0] for given in seeds]
        starts = [Start(index, seeds[index], generators[index]) for index in np.flatnonzero(is_reset).tolist()]
        self._start_games(starts, options)
        self._show_to_human(is_reset)
        observations, masks = self._current_arrays()
        return observations, _infos_of_some(masks, self._no_flags(), is_reset)

    def _seed_for_each_game(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        first = whole(seed)
        if first is not None:
            return [checked_seed(first + index) for index in range(self.num_envs)]
        if np.shape(seed) != (self.num_envs,):
            raise SetupError(f"seed is a whole number, or a list of {self.num_envs}")
        return [None if given is None else checked_seed(given) for given in seed]

    def _checked_reset_mask(self, options: dict[str, Any]) -> Flags:
        if "reset_mask" not in options:
            return np.ones(self.num_envs, np.bool_)
        mask = np.asarray(options["reset_mask"])
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise SetupError(f"reset_mask is an array of {self.num_envs} bools")
        if not mask.any():
            raise SetupError("reset_mask must be True for at least one game")
        return mask

    # Stepping

    def step(self, actions: Any) -> tuple[ObservationRows, NDArray[np.float64], NDArray[Any], NDArray[Any], Infos]:
        """Make one move in each game. By default, the step after a game's end only starts the next game."""
        if self.autoreset_mode == AutoresetMode.DISABLED:
            self._check_that_no_game_has_ended()
        (rewards, is_over, is_masked), observations, masks = self._play(self._checked_actions(actions))
        self._show_to_human()

        is_truncated = is_masked & ~is_over if self._on_masked == "truncate" else self._no_flags()
        final_infos: Infos = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP:
            has_ended = is_over | is_truncated
            if has_ended.any():
                final_infos = _final_infos(observations, masks, is_masked, has_ended)
                self._restart(has_ended)
                observations, masks = self._current_arrays()
                is_masked = is_masked & ~has_ended
        infos = _infos(masks, is_masked, np.ones(self.num_envs, np.bool_))
        return observations, rewards.astype(np.float64), is_over, is_truncated, infos | final_infos

    def _check_that_no_game_has_ended(self) -> None:
        """It raises the error that Gymnasium's own vector environments raise."""
        ended = np.flatnonzero(self._have_ended()).tolist()
        if ended:
            raise AssertionError(f"autoreset is disabled, so the games that have ended need a reset first: {ended}")

    def _checked_actions(self, actions: Any) -> NDArray[np.int64]:
        """Raises `IllegalMove` before any game has moved."""
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise IllegalMove("masked", f"actions are {self.num_envs} whole numbers, one for each game")
        are_all_ids = given.min() >= 0 and given.max() < len(self.action_names)
        if self._on_masked == "raise" or not are_all_ids:
            self._check_each_action(given.tolist())
        return np.array(given, np.int64)

    # Looking at the games

    def action_masks(self) -> NDArray[np.bool_]:
        """For each game and action id, whether it is legal now."""
        _, masks = self._current_arrays()
        return masks.view(np.bool_)

    def render(self) -> tuple[Any, ...]:
        """A frame for each game, as `CleverEnv` gives it."""
        return self.call("render")

    def _no_flags(self) -> Flags:
        return np.zeros(self.num_envs, np.bool_)

    # The games as single environments

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """For each game, the generator from which the seeds of the games after it are drawn."""
        return self.get_attr("np_random")

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """For each game, the seed that `reset` gave it. Without one, it is the seed of the current game."""
        return self.get_attr("np_random_seed")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """An attribute of `CleverEnv` for each game."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute of `CleverEnv` for each game: to the items of a list or tuple, or else to one value."""
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise SetupError(f"values is one value for all games, or a list of {self.num_envs}, not of {len(values)}")
        self._set_each(name, values)

    # What a subclass does with its games

    @abstractmethod
    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Call a method of `CleverEnv` for each game, or read an attribute that is no method."""

    @abstractmethod
    def _set_each(self, name: str, values: Sequence[Any]) -> None:
        """Set an attribute of each game to its own value."""

    @abstractmethod
    def _start_games(self, starts: list[Start], options: dict[str, Any] | None) -> None:
        """Replace some games by new ones."""

    @abstractmethod
    def _restart(self, has_ended: Flags) -> None:
        """Replace the games that have ended by the next ones."""

    @abstractmethod
    def _have_ended(self) -> Flags:
        """For each game, whether it is over or truncated."""

    @abstractmethod
    def _check_each_action(self, actions: list[int]) -> None:
        """Raise `IllegalMove` for the first action that is no id, or that is masked where this is an error."""

    @abstractmethod
    def _play(self, actions: NDArray[np.int64]) -> tuple[Outcomes, ObservationRows, MaskRows]:
        """Make one move in each game."""

    @abstractmethod
    def _current_arrays(self) -> tuple[ObservationRows, MaskRows]:
        """The observations and the masks of the games as they stand."""

    def _show_to_human(self, is_shown: Flags | None = None) -> None:
        """In the render mode `human`, print some games. None means all."""


def checked_count(name: str, value: object) -> int:
    count = whole(value)
    if count is None or count < 1:
        raise SetupError(f"{name} is a whole number from 1 up, not {value!r}")
    return count


def _checked_autoreset_mode(mode: object) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        names = [known.value for known in AutoresetMode]
        raise SetupError(f"autoreset_mode is an AutoresetMode or one of {names}, not {mode!r}") from None


def _infos(masks: MaskRows, is_masked: Flags, is_included: Flags) -> Infos:
    """The infos of a step or a reset. For each key, Gymnasium has a `_key` that says which games it is about."""
    return {
        "action_mask": masks,
        "_action_mask": is_included.copy(),
        "masked": is_masked,
        "_masked": is_included.copy(),
    }


def _infos_of_some(masks: MaskRows, is_masked: Flags, is_included: Flags) -> Infos:
    """The infos of some games, with zeros for the others."""
    included_masks = masks.copy()
    included_masks[~is_included] = 0
    return _infos(included_masks, is_masked & is_included, is_included)


def _final_infos(observations: ObservationRows, masks: MaskRows, is_masked: Flags, has_ended: Flags) -> Infos:
    """The infos that tell how some games ended, where the next ones start in the same step."""
    final_observations = np.full(len(has_ended), None, object)
    for index in np.flatnonzero(has_ended).tolist():
        final_observations[index] = observations[index]
    return {
        "final_obs": final_observations,
        "_final_obs": has_ended,
        "final_info": _infos_of_some(masks, is_masked, has_ended),
        "_final_info": has_ended.copy(),
    }
