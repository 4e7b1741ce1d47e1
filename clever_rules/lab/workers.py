"""Runs the games of a study in chunks: in this process, on worker processes, or on a caller's executor."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, islice
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, TypeVar

from ..bots import BotError
from ..errors import CleverError

Result = TypeVar("Result")

# Chunks are handed out before their results are due: this many for each job, and never fewer than the least.
_CHUNKS_AHEAD_PER_JOB = 4
_LEAST_CHUNKS_AHEAD = 32
_MOST_WORKERS_ON_WINDOWS = 61  # it can wait for no more
_IMPORT_ADVICE = "define it at the top level of a module that the workers can import, or run with one job"

WAKE_SECONDS = 0.2
"""How long one wait for a result may last. On Windows, Ctrl-C does not end a wait."""


class WorkersLost(CleverError):
    """A worker process died, or a cluster was lost. `result` is the partial study, or None before the first game."""

    result: Any = None


def usable_cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_chunks(
    task: Callable[[range], Result], chunks: Iterable[range], jobs: int, executor: Executor | None
) -> Generator[Result, None, None]:
    """The results of a task for each chunk of games, in order. Only a bounded number wait at any time.

    Raises `WorkersLost`.
    """
    if executor is None and jobs == 1:
        yield from map(task, chunks)
        return
    if executor is None or isinstance(executor, ProcessPoolExecutor):
        # The pool would pickle the task too, but could not say what to do about a bot that does not travel.
        task = partial(_unpickle_and_run, _pickled(task))
    if executor is None:
        chunks = iter(chunks)
        first_chunks = list(islice(chunks, jobs))  # no more workers start than there are chunks
        with own_pool(len(first_chunks)) as pool:
            yield from _results_in_order(task, chain(first_chunks, chunks), jobs, pool)
        return
    try:
        yield from _results_in_order(task, chunks, jobs, executor)
    except BrokenExecutor as error:
        raise WorkersLost(f"the executor has lost a worker: {error}") from error
    except CancelledError as error:
        raise WorkersLost("the executor has cancelled the remaining games") from error


def _results_in_order(
    task: Callable[[range], Result], chunks: Iterable[range], jobs: int, pool: Executor
) -> Iterator[Result]:
    most_waiting = max(_LEAST_CHUNKS_AHEAD, _CHUNKS_AHEAD_PER_JOB * jobs)
    waiting: deque[Future[Result]] = deque()
    refusal = None
    try:
        for chunk in chunks:
            try:
                waiting.append(pool.submit(task, chunk))
            except (BrokenExecutor, WorkersLost) as error:
                refusal = error  # what was finished before the loss still counts
                break
            if len(waiting) >= most_waiting:
                yield _take_first_result(waiting, pool)
        while waiting:
            yield _take_first_result(waiting, pool)
    finally:
        for future in waiting:
            future.cancel()
    if refusal:
        raise refusal


def _take_first_result(waiting: deque[Future[Result]], pool: Executor) -> Result:
    """Wait for the first future. It stays in line until it is done, so that an interrupt cancels it too."""
    if isinstance(pool, ProcessPoolExecutor | ThreadPoolExecutor):
        while not waiting[0].done():
            wait([waiting[0]], WAKE_SECONDS)
    result = waiting[0].result()
    waiting.popleft()
    return result


def _pickled(task: Callable[[range], Any]) -> bytes:
    try:
        return pickle.dumps(task)
    except Exception as error:
        raise BotError(f"a bot cannot be sent to worker processes ({error}); {_IMPORT_ADVICE}") from error


def _unpickle_and_run(pickled_task: bytes, chunk: range) -> Any:
    try:
        task = pickle.loads(pickled_task)
    except Exception as error:
        raise BotError(f"a worker process cannot load a bot ({error}); {_IMPORT_ADVICE}") from error
    return task(chunk)


@contextmanager
def own_pool(jobs: int) -> Iterator[Executor]:
    """Worker processes that end at once with the block or with this process, since each watches a pipe from it."""
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    worker_end, our_end = context.Pipe(duplex=False)
    with worker_end, _Pool(jobs, context, initializer=_start_worker, initargs=(worker_end,)) as pool:
        try:
            with _interrupts_blocked():
                for _ in range(jobs):
                    pool.submit(int)  # a task that does nothing, to start a worker
            yield pool
            pool.shutdown()
        except BrokenProcessPool as error:
            raise WorkersLost(
                "a worker process ended abruptly. It may have been killed, or have run out of memory. In a script, "
                'start the work under `if __name__ == "__main__":`, since each worker imports the script'
            ) from error
        finally:
            our_end.close()
            pool.stop_reading()


class _Pool(ProcessPoolExecutor):
    """A pool whose workers may end at any moment. Python's own would then hang, in either of two ways."""

    def submit(self, task: Callable[..., Result], /, *arguments: Any, **options: Any) -> Future[Result]:
        """Return a future that cannot be cancelled. That would crash the thread that clears up after the workers."""
        future = super().submit(task, *arguments, **options)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def stop_reading(self) -> None:
        """Close our copy of the workers' result pipe, or the rest of a half-sent result would be awaited for ever."""
        with suppress(AttributeError):  # it has shut down already
            self._result_queue._writer.close()  # type: ignore[attr-defined]


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Processes that start in this block never see Ctrl-C, not even while they import."""
    with ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _start_worker(pipe: Connection) -> None:
    """Runs first in each worker. Ctrl-C is left to the parent, which ends the workers by closing the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_when_closed, args=(pipe,), daemon=True).start()


def _exit_when_closed(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
    os._exit(1)
