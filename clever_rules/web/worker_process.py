"""What runs in each process of `Workers`: it reads calls from standard input, and writes their outcomes."""

import ctypes
import gc
import os
import pickle
import sys
import time
import traceback
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from threading import Event, Thread
from typing import BinaryIO

from ..errors import CleverError
from ..extras import MissingExtra
from .workers import LENGTH_BYTES

_HEAVY_SECONDS = 2  # of processor time for one job; the worker of such rules then gives way to others
_GLANCE_SECONDS = 0.25
_NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000  # on Windows
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class _Stopwatch:
    """Notices a heavy job while it is still under way."""

    def __init__(self) -> None:
        self._is_running = Event()
        self._started = 0.0

    def start(self) -> None:
        self._started = time.process_time()
        self._is_running.set()

    def stop(self) -> None:
        self._is_running.clear()

    def give_way_once_a_job_is_heavy(self) -> None:
        """This runs in a thread of its own."""
        while self._is_running.wait() and time.process_time() - self._started < _HEAVY_SECONDS:
            time.sleep(_GLANCE_SECONDS)
        _give_way()


def main() -> None:
    answers = sys.stdout.buffer
    sys.stdout = sys.stderr  # so that nothing else gets between the answers
    _import_all()
    _collect_garbage_seldom()
    calls: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read_calls, args=(calls,), daemon=True).start()
    stopwatch = _Stopwatch()
    Thread(target=stopwatch.give_way_once_a_job_is_heavy, daemon=True).start()
    with suppress(OSError):  # the server has gone
        _write(answers, b"")
        while True:
            call = calls.get()
            stopwatch.start()
            outcome = _outcome_of(call)
            stopwatch.stop()
            _write(answers, outcome)
    os._exit(0)


def _import_all() -> None:
    """So that no job waits for it. On Windows, loading a library can also hang while a thread reads a pipe."""
    from . import routes  # noqa: F401

    with suppress(ImportError):
        import numpy  # noqa: F401


def _collect_garbage_seldom() -> None:
    """A full collection looks at every module and every game at hand, which takes as long as twenty taps."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _read_calls(calls: SimpleQueue[bytes]) -> None:
    """The pipe closes with the server, however that ends. This process then ends too, even in the middle of a job."""
    while header := sys.stdin.buffer.read(LENGTH_BYTES):
        calls.put(sys.stdin.buffer.read(int.from_bytes(header)))
    os._exit(0)


def _outcome_of(call: bytes) -> bytes:
    """The pickled result and error of a pickled call. One of the two is None."""
    try:
        function, arguments, is_background = pickle.loads(call)
        if is_background:
            _give_way()
        return pickle.dumps((function(*arguments), None))
    except (CleverError, MissingExtra, OSError) as error:
        return pickle.dumps((None, error))
    except Exception:
        return pickle.dumps((None, RuntimeError(f"in a worker:\n{traceback.format_exc()}")))


@cache
def _give_way() -> None:
    """Lower this process's priority, once and for good: only an administrator could raise it again."""
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process = os.getpid()  # on Linux this stands for the main thread, and `os.nice` for the calling one
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process, os.getpriority(os.PRIO_PROCESS, process) + _NICENESS)


def _write(answers: BinaryIO, answer: bytes) -> None:
    answers.write(len(answer).to_bytes(LENGTH_BYTES) + answer)
    answers.flush()


if __name__ == "__main__":
    main()
