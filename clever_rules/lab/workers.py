"""Runs the games of a study in chunks: in this process, on worker processes, or on a caller's executor."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from threading import Thread, current_thread, main_thread
from typing import Any, TypeVar

from ..bots import BotError
from ..errors import CleverError

Result = TypeVar("Result")

_AHEAD = 32  # the fewest chunks that are handed out before their results are due
_MOST_ON_WINDOWS = 61  # workers; it can wait for no more
_ADVICE = "define it at the top level of a module that the workers can import, or run with one job"


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    task: Callable[[range], Result], games: int, size: int, jobs: int, executor: Executor | None
) -> Generator[Result, None, None]:
    """The results of a task for each chunk of `size` games, in order. Only a bounded number wait at any time."""
    starts = range(0, games, size)
    chunks = (range(start, min(start + size, games)) for start in starts)
    if executor is None and jobs == 1:
        yield from map(task, chunks)
        return
    if executor is None or isinstance(executor, ProcessPoolExecutor):
        task = partial(_unpack_and_run, _packed(task))
    waiting: deque[Future[Result]] = deque()
    with ExitStack() as stack:
        pool = executor or stack.enter_context(own_pool(len(starts[:jobs])))
        try:
            for chunk in chunks:
                waiting.append(pool.submit(task, chunk))
                if len(waiting) >= max(_AHEAD, 4 * jobs):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            for future in waiting:
                future.cancel()


def _packed(task: Callable[[range], Any]) -> bytes:
    try:
        return pickle.dumps(task)
    except Exception as error:
        raise BotError(f"a bot cannot be sent to worker processes ({error}); {_ADVICE}") from error


def _unpack_and_run(packed: bytes, chunk: range) -> Any:
    try:
        task = pickle.loads(packed)
    except Exception as error:
        raise BotError(f"a worker process cannot load a bot ({error}); {_ADVICE}") from error
    return task(chunk)


@contextmanager
def own_pool(jobs: int) -> Iterator[Executor]:
    """Workers that hold on to a pipe from this process, and so end at once with the block or with this process."""
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with lifeline, _Pool(jobs, context, _start_worker, (lifeline,)) as pool:
        try:
            with _interrupts_blocked():
                for _ in range(jobs):
                    pool.submit(int)  # starts a worker
            yield pool
            pool.shutdown()
        except BrokenProcessPool as error:
            raise CleverError(
                "a worker process ended abruptly. It may have been killed, or have run out of memory. In a script, "
                'start the work under `if __name__ == "__main__":`, since each worker imports the script'
            ) from error
        finally:
            held.close()
            pool.stop_reading()


class _Pool(ProcessPoolExecutor):
    """A pool whose workers may end at any moment. Python's own would then hang, in either of two ways."""

    def submit(self, task: Callable[..., Result], /, *arguments: Any, **options: Any) -> Future[Result]:
        """A cancelled future would crash the thread that clears up after the workers, so none can be cancelled."""
        future = super().submit(task, *arguments, **options)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def stop_reading(self) -> None:
        """The rest of a half-sent result would be awaited for ever, since this process holds its pipe open too."""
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


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Ctrl-C waits for the end of this block, which must be short."""
    before, held = signal.getsignal(signal.SIGINT), []
    if current_thread() is not main_thread() or not callable(before):
        yield
        return
    signal.signal(signal.SIGINT, lambda *arguments: held.append(arguments))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if held:
        before(*held[0])


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)
