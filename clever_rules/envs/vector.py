"""Many solo games in one call."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ..engine.door import Game, Luck, Machine, checked_seed, freeze, game_at, luck_of, opening, state_of
from ..errors import SetupError
from ..language.loading import Source
from .array_writer import BatchedGame, GameBatch
from .encoding import MASK_TYPE, drawn_seed, game_for_reset
from .many_games import Flags, ManyGames, MaskRows, ObservationRows, Outcomes, Start
from .solo import UNKNOWN_SEED, CleverEnv


class _Seeds:
    """Draws the seeds of the games at each index, as a `CleverEnv` does. Pickles name it and its attributes."""

    def __init__(self, count: int) -> None:
        self._generators: list[np.random.Generator | None] = [None] * count  # each is made when it is first needed
        self._drawn: list[list[int]] = [[] for _ in range(count)]  # release 1.1 drew ahead, and its pickles have these
        self._reported = [UNKNOWN_SEED] * count  # as `np_random_seed`
        self._is_seeded = [False] * count  # by the user

    def __setstate__(self, state: dict[str, Any]) -> None:
        count = len(state["_generators"])
        missing_in_release_1_1 = {"_reported": [UNKNOWN_SEED] * count, "_is_seeded": [True] * count}
        vars(self).update(missing_in_release_1_1 | state)

    def _generator(self, index: int) -> np.random.Generator:
        generator = self._generators[index]
        if generator is None:
            generator, self._reported[index] = seeding.np_random()
            self._generators[index] = generator
        return generator

    def reseed(self, index: int, generator: np.random.Generator, seed: int) -> None:
        """Draw from a user's generator from now on."""
        self._generators[index] = generator
        self._drawn[index] = []
        self._reported[index] = seed
        self._is_seeded[index] = True

    def next_seed(self, index: int) -> int:
        """The seed of the next game at an index."""
        if self._drawn[index]:
            return self._drawn[index].pop()
        seed = drawn_seed(self._generator(index))
        if not self._is_seeded[index]:
            self._reported[index] = seed  # so that `np_random_seed` gives this game again
        return seed

    def lend_to(self, env: CleverEnv, index: int) -> None:
        """Let a single environment draw the seeds of an index."""
        env._np_random = self._generator(index)
        env._np_random_seed = self._reported[index]
        env._is_seeded = self._is_seeded[index]

    def take_back_from(self, env: CleverEnv, index: int) -> None:
        """Take over the generator of a single environment, if it has been given another since `lend_to`."""
        if env.np_random is not self._generators[index]:
            self.reseed(index, env.np_random, env.np_random_seed)
            self._is_seeded[index] = env._is_seeded or env.np_random_seed == UNKNOWN_SEED


class CleverVectorEnv(ManyGames):
    """`num_envs` solo games as a Gymnasium vector environment. Step for step, it is a `SyncVectorEnv` of `Clever-v0`.

    The masks are in `info["action_mask"]`. The other arguments are those of `CleverEnv` and of `SyncVectorEnv`.
    """

    _single_envs: list[CleverEnv] | None = None  # see `_single_env`

    def __init__(
        self,
        ruleset: Source | None = None,
        num_envs: int = 1,
        *,
        render_mode: str | None = None,
        on_masked: str = "ignore",
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
    ) -> None:
        self._set_up_spaces(ruleset, num_envs, render_mode, on_masked, autoreset_mode)
        self._seeds = _Seeds(self.num_envs)
        self._batch = self._empty_batch()
        for index in range(self.num_envs):
            self._batch.start(index, self._batch.opening, Luck(checked_seed(None)))

    def _empty_batch(self) -> GameBatch:
        """A batch whose games have yet to be started."""
        batch = GameBatch(self._observations.layout, self._action_ids.id_of)
        batch.opening = opening(self._program, 1)
        batch.next_seed = self._seeds.next_seed
        batch.action_count = len(self.action_names)
        batch.games = [
            BatchedGame(Machine(self._program, 1), Luck(0), paid=0, has_ended=False) for _ in range(self.num_envs)
        ]
        return batch

    # Resetting and stepping

    def _start_games(self, starts: list[Start], options: dict[str, Any] | None) -> None:
        for index, given_seed, generator in starts:
            if given_seed is None or generator is None:
                seed = self._seeds.next_seed(index)
            else:
                seed = given_seed
                self._seeds.reseed(index, generator, seed)
            game, [points] = game_for_reset(self._ruleset, 1, seed, options)
            self._batch.start(index, state_of(game), Luck(seed))
            self._batch.games[index].paid = points

    def _play(self, actions: NDArray[np.int64]) -> tuple[Outcomes, ObservationRows, MaskRows]:
        batch = self._batch
        outcomes = Outcomes(np.zeros(self.num_envs, np.int64), self._no_flags(), self._no_flags())
        batch.actions = actions.data
        batch.rewards = outcomes.rewards.data
        batch.is_over = outcomes.is_over.view(MASK_TYPE).data
        batch.is_masked = outcomes.is_masked.view(MASK_TYPE).data
        observations, masks = self._attach_blank_arrays()
        batch.step(self.autoreset_mode == AutoresetMode.NEXT_STEP, self._on_masked == "truncate")
        return outcomes, observations, masks

    def _have_ended(self) -> Flags:
        return np.array([game.has_ended for game in self._batch.games], np.bool_)

    def _check_each_action(self, actions: list[int]) -> None:
        restarts = self.autoreset_mode == AutoresetMode.NEXT_STEP
        for game, action in zip(self._batch.games, actions, strict=True):
            if restarts and game.has_ended:  # its action is ignored
                continue
            move = self._batch.move_with_id(game.machine.legal_moves[0], self._checked_action(action))
            if move is None and self._on_masked == "raise":
                raise self._masked_error(action)

    def _restart(self, has_ended: Flags) -> None:
        for index in np.flatnonzero(has_ended).tolist():
            self._batch.restart(index)
        self._show_to_human(has_ended)

    # Looking at the games

    def _show_to_human(self, is_shown: Flags | None = None) -> None:
        if self.render_mode != "human":
            return
        for index in range(self.num_envs):
            if is_shown is None or is_shown[index]:
                with self._single_env(index) as env:
                    env.render()

    def _blank_arrays(self) -> tuple[ObservationRows, MaskRows]:
        observations = np.zeros((self.num_envs, len(self._observations.features)), np.float32)
        masks = np.zeros((self.num_envs, self._batch.action_count), MASK_TYPE)
        return observations, masks

    def _attach_blank_arrays(self) -> tuple[ObservationRows, MaskRows]:
        """Arrays of observations and masks that hold zeros, into which the batch now writes."""
        observations, masks = self._blank_arrays()
        self._batch.observations = observations.reshape(-1).data  # type: ignore[assignment]
        self._batch.masks = masks.reshape(-1).data
        return observations, masks

    def _current_arrays(self) -> tuple[ObservationRows, MaskRows]:
        observations, masks = self._attach_blank_arrays()
        for index in range(self.num_envs):
            self._batch.write_game(index)
        return observations, masks

    def _game_of(self, batched: BatchedGame) -> Game:
        """A game of the batch as a `Game`, which has no history."""
        return game_at(self._ruleset, freeze(batched.machine, None), batched.luck)

    # The games as single environments

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Call a method of `CleverEnv` for each game, or read an attribute that is no method."""
        results = []
        for index in range(self.num_envs):
            with self._single_env(index) as env:
                found = env.get_wrapper_attr(name)
                results.append(found(*args, **kwargs) if callable(found) else found)
        return tuple(results)

    def _set_each(self, name: str, values: Sequence[Any]) -> None:
        for index, value in enumerate(values):
            with self._single_env(index) as env:
                env.set_wrapper_attr(name, value)

    @contextmanager
    def _single_env(self, index: int) -> Iterator[CleverEnv]:
        """Lend a game to a `CleverEnv`, and afterwards take it back with whatever was done to it.

        Stepping needs no such environments, so they are made on first use. They keep the attributes that a user sets.
        """
        if self._single_envs is None:
            self._single_envs = [
                CleverEnv(self._ruleset, render_mode=self.render_mode, on_masked=self._on_masked)
                for _ in range(self.num_envs)
            ]
        env = self._single_envs[index]
        own_game = env.game
        batched = self._batch.games[index]
        env.game = self._game_of(batched)
        env._paid = [batched.paid]
        lent_state = state_of(env.game)
        self._seeds.lend_to(env, index)
        try:
            yield env
        finally:
            self._seeds.take_back_from(env, index)
            returned_game = env.game
            env.game = own_game  # the lent one has no history, and so could not be pickled
            if state_of(returned_game) is not lent_state:
                self._replace_game(index, returned_game, env._paid[0])

    def _replace_game(self, index: int, game: Game, paid: int) -> None:
        """Go on with a game that a single environment has moved or reset. As in Gymnasium, a due autoreset stays."""
        if state_of(game).program is not self._program or game.players != 1:
            raise SetupError("each game must be a solo game of the environment's own ruleset")
        batched = self._batch.games[index]
        has_ended = batched.has_ended
        self._batch.start(index, state_of(game), luck_of(game) or batched.luck)
        batched.paid = paid
        batched.has_ended = has_ended

    # Pickling

    def __getstate__(self) -> dict[str, Any]:
        games = [(self._game_of(game).view(), game.luck, game.paid, game.has_ended) for game in self._batch.games]
        return super().__getstate__() | {"_batch": games}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._batch = self._empty_batch()
        for index, (position, luck, paid, has_ended) in enumerate(state["_batch"]):
            game = Game.from_position(self._ruleset, position, manual_dice=True)
            self._batch.start(index, state_of(game), luck)
            self._batch.games[index].paid = paid
            self._batch.games[index].has_ended = has_ended
        for env in self._single_envs or []:  # each was unpickled with a copy of the ruleset
            env._set_up(self._ruleset, 1, env.render_mode, env._on_masked)
