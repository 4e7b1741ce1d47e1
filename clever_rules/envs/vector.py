"""Many solo games in one call."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..engine.door import Game, Luck, Machine, checked_seed, freeze, game_at, opening, state_of, whole
from ..errors import IllegalMove, SetupError
from ..language.bundled import default_name
from ..language.loading import Source, load_ruleset
from .encoding import MASK, SEEDS, Encoded, started_game
from .filling import Batch, Run
from .frames import RENDER_MODES, frame

Observations = NDArray[np.float32]
Infos = dict[str, Any]


class _Seeds:
    """The seeds of each place's later games, as `Clever-v0` draws them, but many at a time."""

    def __init__(self, count: int) -> None:
        self._generators: list[np.random.Generator | None] = [None] * count
        self._drawn: list[list[int]] = [[] for _ in range(count)]

    def settle(self, index: int, generator: np.random.Generator) -> None:
        self._generators[index], self._drawn[index] = generator, []

    def __call__(self, index: int) -> int:
        if not self._drawn[index]:
            generator = self._generators[index] = self._generators[index] or np_random()[0]
            self._drawn[index] = generator.integers(SEEDS, size=32)[::-1].tolist()
        return self._drawn[index].pop()


class CleverVectorEnv(Encoded, VectorEnv[Observations, NDArray[np.int64], NDArray[Any]]):
    """`num_envs` solo games as a Gymnasium vector environment. Step for step, it is a `SyncVectorEnv` of `Clever-v0`.

    The masks are in `info["action_mask"]`. The other arguments are those of `CleverEnv` and of `SyncVectorEnv`.
    """

    def __init__(
        self,
        ruleset: Source | None = None,
        num_envs: int = 1,
        *,
        render_mode: str | None = None,
        on_masked: str = "ignore",
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
    ) -> None:
        if (whole(num_envs) or 0) < 1:
            raise SetupError(f"num_envs is a whole number from 1 up, not {num_envs!r}")
        if autoreset_mode not in (modes := [*AutoresetMode, *(mode.value for mode in AutoresetMode)]):
            raise SetupError(f"autoreset_mode is an AutoresetMode or one of {modes[3:]}, not {autoreset_mode!r}")
        self._set_up(load_ruleset(default_name() if ruleset is None else ruleset), 1, render_mode, on_masked)
        self.num_envs, self.autoreset_mode = int(num_envs), AutoresetMode(autoreset_mode)
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 2, "autoreset_mode": self.autoreset_mode}
        self.single_action_space, self.single_observation_space = spaces.Discrete(len(self.action_names)), self._box()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._seeds = _Seeds(self.num_envs)
        self._batch = self._new_batch()
        for index in range(self.num_envs):
            self._batch.begin(index, self._batch.opening, Luck(checked_seed(None)))

    def _new_batch(self) -> Batch:
        batch = Batch(self._observations.sight, self._actions)
        batch.opening, batch.next_seed = opening(self._program, 1), self._seeds
        batch.width = len(self._actions.names)
        batch.runs = [Run(Machine(self._program, 1), Luck(0), 0, False) for _ in range(self.num_envs)]
        return batch

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Start new games. One `seed` gives the games `seed`, `seed + 1` and so on.

        `options` may hold a `position` to start from, and a `reset_mask` that says which games to start.
        """
        first, options = whole(seed), options or {}
        seeds: Any = [None] * self.num_envs if seed is None else seed
        seeds = seeds if first is None else range(first, first + self.num_envs)
        chosen = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if np.shape(seeds) != (self.num_envs,):
            raise SetupError(f"seed is a whole number, or a list of {self.num_envs}")
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise SetupError(f"reset_mask is an array of {self.num_envs} bools")
        seeds = [None if each is None else checked_seed(each) for each in seeds]
        generators = [None if each is None else np_random(each)[0] for each in seeds]
        for index in np.flatnonzero(chosen).tolist():
            if generator := generators[index]:
                self._seeds.settle(index, generator)
            dice = self._seeds(index) if seeds[index] is None else seeds[index]
            game, (paid,) = started_game(self._ruleset, 1, dice, options)
            self._batch.begin(index, state_of(game), Luck(dice))
            self._batch.runs[index].paid = paid
        observations, masks = self._filled()
        self._show()
        return observations, _infos(masks, np.zeros(self.num_envs, np.bool_), chosen)

    def step(self, actions: Any) -> tuple[Observations, NDArray[np.float64], NDArray[Any], NDArray[Any], Infos]:
        """Make one move in each game. By default, the step after a game's end only starts the next game."""
        batch, count, mode = self._batch, self.num_envs, self.autoreset_mode
        batch.actions = self._checked_actions(actions).data
        gains, is_over, is_masked = np.zeros(count, np.int64), np.zeros(count, np.bool_), np.zeros(count, np.bool_)
        batch.gains, batch.is_over, batch.is_masked = gains.data, is_over.view(MASK).data, is_masked.view(MASK).data
        observations, masks = self._blank()
        batch.step(mode == AutoresetMode.NEXT_STEP, self._on_masked == "truncate")
        is_cut = is_masked & ~is_over if self._on_masked == "truncate" else np.zeros(count, np.bool_)
        finals = {}
        if mode == AutoresetMode.SAME_STEP and (has_ended := is_over | is_cut).any():
            finals = self._restarted(observations, _infos(masks, is_masked, has_ended), has_ended)
            (observations, masks), is_masked = self._filled(), is_masked & ~has_ended
        self._show()
        return observations, gains.astype(np.float64), is_over, is_cut, _infos(masks, is_masked, None) | finals

    def _checked_actions(self, actions: Any) -> NDArray[np.int64]:
        """Raises `IllegalMove` before any game has moved."""
        given, batch = np.asarray(actions), self._batch
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise IllegalMove("masked", f"actions are {self.num_envs} whole numbers, one for each game")
        if self._on_masked == "raise" or given.min() < 0 or given.max() >= len(self._actions.names):
            for run, action in zip(batch.runs, given.tolist(), strict=True):
                if not (run.has_ended and self.autoreset_mode == AutoresetMode.NEXT_STEP):
                    option = batch.option_of(run.m.options[0], self._checked(action))
                    if option is None and self._on_masked == "raise":
                        raise self._masked(action)
        return np.array(given, np.int64)

    def _restarted(self, observations: Observations, infos: Infos, has_ended: NDArray[np.bool_]) -> Infos:
        """Start the next games at once. Returns how the last ones ended."""
        finals = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(has_ended).tolist():
            finals[index] = observations[index]
            self._batch.restart(index)
        return {"final_obs": finals, "_final_obs": has_ended, "final_info": infos, "_final_info": has_ended.copy()}

    def _blank(self) -> tuple[Observations, NDArray[np.int8]]:
        """New arrays of observations and masks, into which the batch now writes."""
        batch, count = self._batch, self.num_envs
        values = np.zeros((count, len(self._observations.features)), np.float32)
        masks = np.zeros((count, batch.width), MASK)
        batch.values, batch.masks = values.reshape(-1).data, masks.reshape(-1).data  # type: ignore[assignment]
        return values, masks

    def _filled(self) -> tuple[Observations, NDArray[np.int8]]:
        arrays = self._blank()
        for index in range(self.num_envs):
            self._batch.fill(index)
        return arrays

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def action_masks(self) -> NDArray[np.bool_]:
        """For each game and action id, whether it is legal now."""
        return self._filled()[1].view(np.bool_)

    def render(self) -> tuple[Any, ...]:
        """A frame for each game, as `CleverEnv` gives it."""
        return tuple(frame(game, 0, self.render_mode) for game in self._games())

    def _games(self) -> Iterator[Game]:
        return (game_at(self._ruleset, freeze(run.m, None), run.luck) for run in self._batch.runs)

    def __getstate__(self) -> dict[str, Any]:
        runs = zip(self._games(), self._batch.runs, strict=True)
        return super().__getstate__() | {
            "_batch": [(game.view(), run.luck, run.paid, run.has_ended) for game, run in runs]
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._batch = batch = self._new_batch()
        for index, (position, luck, paid, has_ended) in enumerate(state["_batch"]):
            batch.begin(index, state_of(Game.from_position(self._ruleset, position, manual_dice=True)), luck)
            batch.runs[index].paid, batch.runs[index].has_ended = paid, has_ended


def _infos(masks: NDArray[np.int8], is_masked: NDArray[np.bool_], chosen: NDArray[np.bool_] | None) -> Infos:
    """Gymnasium marks the games that an info is about, and leaves zeros for the others. None means all."""
    if chosen is None:
        chosen = np.ones(len(masks), np.bool_)
    else:
        masks, is_masked = masks * chosen[:, None], is_masked & chosen
    return {"action_mask": masks, "_action_mask": chosen.copy(), "masked": is_masked, "_masked": chosen.copy()}
