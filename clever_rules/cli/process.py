"""Runs a command as a good Unix and Windows process: its streams, Ctrl-C and its exit status."""

import errno
import io
import os
import signal
import sys
from collections.abc import Callable

_INTERRUPTED = 130  # as a shell reports SIGINT
_PIPE_CLOSED = 141  # and SIGPIPE
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC))


def run(build_app: Callable[[], Callable[..., object]]) -> None:
    """Never returns."""
    _on_interrupt(_leave)  # nothing can be lost yet, and an import must not be cut short
    _mend_streams()
    app, interrupts = build_app(), []

    def interrupt(*_: object) -> None:
        interrupts.append(True)
        raise KeyboardInterrupt

    try:
        try:
            _on_interrupt(interrupt)
            app(prog_name="clever-rules")
        finally:
            _on_interrupt(_leave)
            sys.stdout.flush()
    except BaseException as error:
        if interrupts and not isinstance(error, SystemExit | OSError):  # libraries turn it into errors of their own
            sys.exit(_INTERRUPTED)
        sys.exit(_status(error))


def _status(error: BaseException) -> int | str | None:
    """The exit status for an error, or the message that goes with status 1."""
    from ..errors import CleverError
    from ..extras import MissingExtra
    from .terminal import plain

    if isinstance(error, BrokenPipeError) or (
        isinstance(error, SystemExit) and isinstance(error.__context__, BrokenPipeError)
    ):
        _drop_output()
        return _PIPE_CLOSED
    if isinstance(error, SystemExit):
        return error.code
    if isinstance(error, OSError) and error.filename:
        return plain(f"{error.filename}: {error.strerror}")
    if isinstance(error, OSError) and error.errno in _NO_ROOM:  # the errors of our own files name them
        _drop_output()
        return f"standard output: {error.strerror}"
    if isinstance(error, CleverError | MissingExtra | OSError):
        return plain(error)
    raise error


def _on_interrupt(handler: Callable[..., None]) -> None:
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as in a job that a script put in the background
        signal.signal(signal.SIGINT, handler)


def _leave(*_: object) -> None:
    os._exit(_INTERRUPTED)


def _mend_streams() -> None:
    """A closed stream becomes the null device, before a file that we open can take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            stream = open(os.devnull, mode, encoding="utf-8")  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
        if mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _drop_output() -> None:
    """Python would try to flush it again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
