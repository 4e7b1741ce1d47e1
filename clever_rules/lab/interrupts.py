"""Lets Ctrl-C in only where it can do no harm."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from types import FrameType, TracebackType
from typing import Any, Self


class PostponedInterrupts:
    """Within this block, Ctrl-C waits for the next part that is `allowed`, or else for the block's end.

    Once one has got through, more wait again. So a second Ctrl-C cannot spoil the clearing up after the first.
    """

    def __init__(self) -> None:
        self._handler: Any = None  # the one that ours stands in for
        self._is_allowed = False
        self._is_waiting = False

    def __enter__(self) -> Self:
        if current_thread() is main_thread() and callable(signal.getsignal(signal.SIGINT)):
            self._handler = signal.signal(signal.SIGINT, self._receive)
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self._handler is None:
            return
        signal.signal(signal.SIGINT, self._handler)
        if self._is_waiting and error is None:
            self._handler(signal.SIGINT, None)

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._is_allowed = True
        try:
            if self._is_waiting:
                self._receive(signal.SIGINT, None)
            yield
        finally:
            self._is_allowed = False

    def _receive(self, number: int, frame: FrameType | None) -> None:
        if not self._is_allowed:
            self._is_waiting = True
            return
        self._is_allowed = self._is_waiting = False
        self._handler(number, frame)
        self._is_allowed = True  # the caller's own handler chose to go on
