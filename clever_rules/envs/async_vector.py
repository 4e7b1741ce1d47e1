"""Many solo games in one call, on several cores. Each process plays a share of them."""

import multiprocessing
import pickle
import signal
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, pairwise
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, NoReturn

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ..engine.door import Game, luck_of
from ..errors import SetupError
from ..lab.workers import WorkersLost, usable_cores
from ..language.loading import Source
from .encoding import MASK_TYPE
from .many_games import Flags, ManyGames, MaskRows, ObservationRows, Outcomes, Start, checked_count
from .vector import CleverVectorEnv

_SECONDS_TO_END = 2.0  # that a worker gets before it is killed


class CleverAsyncVectorEnv(ManyGames):
    """A `CleverVectorEnv` whose games are shared among `jobs` processes, this one included. By default, one a core.

    Step for step it gives the same. Call `close` when you are done. Raises `WorkersLost` if a process has ended.
    """

    _workers: Sequence["_Worker"] = ()

    def __init__(
        self,
        ruleset: Source | None = None,
        num_envs: int = 1,
        *,
        jobs: int | None = None,
        render_mode: str | None = None,
        on_masked: str = "ignore",
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
    ) -> None:
        self._set_up_spaces(ruleset, num_envs, render_mode, on_masked, autoreset_mode)
        if render_mode == "human":
            raise SetupError("several processes would print over each other; use render_mode 'ansi', and print that")
        share_count = min(usable_cores() if jobs is None else checked_count("jobs", jobs), self.num_envs)
        bounds = [self.num_envs * share // share_count for share in range(share_count + 1)]
        self._rows = [slice(start, stop) for start, stop in pairwise(bounds)]  # of each share
        self._arrays = _new_shared_arrays(self.num_envs, len(self.observation_names), len(self.action_names))

        options = {"render_mode": render_mode, "on_masked": on_masked, "autoreset_mode": self.autoreset_mode}
        self._workers = [_start_worker(self._ruleset, self._arrays, rows, options) for rows in self._rows[1:]]
        self._own_share = _Share(self._ruleset, self._arrays, self._rows[0], options)
        self._ask_all("_have_ended")  # so that a worker which cannot start is noticed here

    def _ask(self, method: str, arguments_by_share: Sequence[tuple[Any, ...]]) -> list[Any]:
        """Call a method of each share, all at the same time. The first error is raised once all have answered."""
        if self.closed:
            raise SetupError("this environment is closed")
        requests = [_pickled((method, arguments)) for arguments in arguments_by_share[1:]]
        try:
            for worker, request in zip(self._workers, requests, strict=True):
                worker.pipe.send_bytes(request)
            answers = [_answer(self._own_share, method, arguments_by_share[0])]
            answers += [worker.pipe.recv() for worker in self._workers]
        except (EOFError, OSError) as error:
            self.close()
            raise WorkersLost(
                "a worker process ended abruptly. It may have been killed, or have run out of memory. In a script, "
                'make the environment under `if __name__ == "__main__":`, since each worker imports the script'
            ) from error
        except BaseException:  # after Ctrl-C, say, some games have moved and others not
            self.close()
            raise
        for answer in answers:
            if answer.error:
                raise answer.error
        return [answer.result for answer in answers]

    def _ask_all(self, method: str, *arguments: Any) -> list[Any]:
        return self._ask(method, [arguments] * len(self._rows))

    def _hand_out(self, method: str, by_game: Any) -> list[Any]:
        """Call a method of each share with its own part of a list or an array."""
        return self._ask(method, [(by_game[rows],) for rows in self._rows])

    def _start_games(self, starts: list[Start], options: dict[str, Any] | None) -> None:
        arguments_by_share = []
        for rows in self._rows:
            own = [start for start in starts if rows.start <= start.index_in_batch < rows.stop]
            renumbered = [start._replace(index_in_batch=start.index_in_batch - rows.start) for start in own]
            arguments_by_share.append((renumbered, options))
        self._ask("_start_games", arguments_by_share)

    def _restart(self, has_ended: Flags) -> None:
        self._hand_out("_restart", has_ended)

    def _have_ended(self) -> Flags:
        return np.concatenate(self._ask_all("_have_ended"))

    def _check_each_action(self, actions: list[int]) -> None:
        self._hand_out("_check_each_action", actions)

    def _play(self, actions: NDArray[np.int64]) -> tuple[Outcomes, ObservationRows, MaskRows]:
        by_share = self._hand_out("play_in_place", actions)
        outcomes = Outcomes(*map(np.concatenate, zip(*by_share, strict=True)))
        return outcomes, self._arrays.observations().copy(), self._arrays.masks().copy()

    def _current_arrays(self) -> tuple[ObservationRows, MaskRows]:
        self._ask_all("write_in_place")
        return self._arrays.observations().copy(), self._arrays.masks().copy()

    def _set_each(self, name: str, values: Sequence[Any]) -> None:
        self._ask("_set_each", [(name, values[rows]) for rows in self._rows])

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Call a method of `CleverEnv` for each game, or read an attribute that is no method. Results are pickled."""
        return tuple(chain.from_iterable(self._ask_all("call_for_sending", name, args, kwargs)))

    def close_extras(self, **kwargs: Any) -> None:
        """End the worker processes. `close` calls this."""
        for worker in self._workers:
            worker.pipe.close()
        for worker in self._workers:
            worker.process.join(_SECONDS_TO_END)
            worker.process.kill()

    def __getstate__(self) -> NoReturn:
        raise TypeError("an environment with worker processes cannot be pickled or copied; a CleverVectorEnv can")


class _SharedArrays(NamedTuple):
    """The observations and the masks of all games, in memory that every process sees."""

    games: int
    observation_memory: Any
    mask_memory: Any

    def observations(self) -> ObservationRows:
        return np.frombuffer(self.observation_memory, np.float32).reshape(self.games, -1)

    def masks(self) -> MaskRows:
        return np.frombuffer(self.mask_memory, MASK_TYPE).reshape(self.games, -1)


def _new_shared_arrays(games: int, features: int, actions: int) -> _SharedArrays:
    context = multiprocessing.get_context("spawn")
    return _SharedArrays(games, context.RawArray("f", games * features), context.RawArray("b", games * actions))


class _Share(CleverVectorEnv):
    """The games of one process. It writes into its rows of the shared arrays, so those are never sent."""

    def __init__(self, ruleset: Source, arrays: _SharedArrays, rows: slice, options: dict[str, Any]) -> None:
        super().__init__(ruleset, rows.stop - rows.start, **options)
        self._observation_rows = arrays.observations()[rows]
        self._mask_rows = arrays.masks()[rows]

    def _blank_arrays(self) -> tuple[ObservationRows, MaskRows]:
        self._observation_rows.view(MASK_TYPE).fill(0)  # NumPy fills bytes much faster than floats
        self._mask_rows.fill(0)
        return self._observation_rows, self._mask_rows

    def play_in_place(self, actions: NDArray[np.int64]) -> Outcomes:
        outcomes, _observations, _masks = self._play(actions)
        return outcomes

    def write_in_place(self) -> None:
        self._current_arrays()

    def call_for_sending(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
        results = self.call(name, *args, **kwargs)
        return [_from_its_position(result) if isinstance(result, Game) else result for result in results]


def _from_its_position(game: Game) -> Game:
    """A game of a batch has no history, and so can only be pickled once it is set up anew."""
    luck = luck_of(game)
    seed = None if luck is None else luck.seed
    return Game.from_position(game.ruleset, game.view(), seed=seed, manual_dice=luck is None)


# Workers


class _Worker(NamedTuple):
    process: multiprocessing.process.BaseProcess
    pipe: Connection


class _Answer(NamedTuple):
    result: Any
    error: Exception | None


def _answer(share: _Share, method: str, arguments: tuple[Any, ...]) -> _Answer:
    try:
        return _Answer(getattr(share, method)(*arguments), None)
    except Exception as error:
        return _Answer(None, error)


def _pickled(message: object) -> bytes:
    try:
        return pickle.dumps(message)
    except Exception as error:
        raise SetupError(f"this cannot be sent from one process to another: {error}") from error


def _start_worker(ruleset: Source, arrays: _SharedArrays, rows: slice, options: dict[str, Any]) -> _Worker:
    context = multiprocessing.get_context("spawn")
    our_end, its_end = context.Pipe()
    with its_end:
        process = context.Process(target=_serve, args=(its_end, ruleset, arrays, rows, options), daemon=True)
        process.start()
    return _Worker(process, our_end)


def _serve(pipe: Connection, ruleset: Source, arrays: _SharedArrays, rows: slice, options: dict[str, Any]) -> None:
    """A worker's whole life: it answers until the pipe is closed. Ctrl-C is left to the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    share = _Share(ruleset, arrays, rows, options)
    with suppress(EOFError, OSError):
        while True:
            method, arguments = pipe.recv()
            try:
                reply = _pickled(_answer(share, method, arguments))
            except SetupError as error:
                reply = _pickled(_Answer(None, error))
            pipe.send_bytes(reply)
