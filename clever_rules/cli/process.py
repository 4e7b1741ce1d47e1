"""Runs a command as a good Unix and Windows process: its streams, Ctrl-C and its exit status."""

import codecs
import errno
import io
import os
import signal
import stat
import sys
from collections.abc import Callable

TYPE_CHECKING = False  # importing `typing` for it would take time
if TYPE_CHECKING:
    from typing import Any, TextIO

INTERRUPTED = 130  # the exit status with which a shell reports SIGINT
_PIPE_CLOSED = 141  # and SIGPIPE
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC))
_STDOUT_DESCRIPTOR = 1


def run(build_app: Callable[[], Callable[..., object]]) -> None:
    """Build the application, run it, and exit with the right status. Never returns."""
    _on_interrupt(_exit_at_once)  # nothing can be lost yet, and an import must not be cut short
    _prepare_streams()
    app = build_app()
    was_interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal was_interrupted
        was_interrupted = True
        raise KeyboardInterrupt

    try:
        try:
            _on_interrupt(interrupt)
            app(prog_name="clever-rules")
        finally:
            _on_interrupt(_exit_at_once)
            sys.stdout.flush()
    except BaseException as error:
        # Libraries turn a KeyboardInterrupt into errors of their own.
        if was_interrupted and not isinstance(error, SystemExit | OSError):
            sys.exit(INTERRUPTED)
        sys.exit(_exit_status(error))


def _exit_status(error: BaseException) -> int | str | None:
    """The exit status for an error, or the message that goes with status 1. An unexpected error is raised again."""
    from ..errors import CleverError
    from ..extras import MissingExtra
    from .terminal import plain

    if _is_closed_pipe(error):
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


def _is_closed_pipe(error: BaseException) -> bool:
    """Whether the reader of our output has gone. A library may have turned that into an exit already."""
    if isinstance(error, SystemExit):
        return isinstance(error.__context__, BrokenPipeError)
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename:
        return stat.S_ISFIFO(os.fstat(_STDOUT_DESCRIPTOR).st_mode)  # its C library has no better word for it
    return isinstance(error, BrokenPipeError)


def _on_interrupt(handler: Callable[..., None]) -> None:
    """Handle Ctrl-C, unless it is ignored, as in a job that a script put in the background."""
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, handler)


def _exit_at_once(*_: object) -> None:
    os._exit(INTERRUPTED)


def _prepare_streams() -> None:
    """Make a closed stream the null device, before a file that we open can take its number.

    Letters that an output cannot encode are replaced. Piped input is read as UTF-8, where it is that.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            stream = open(os.devnull, mode, encoding="utf-8")  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
        if mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if _has_guessed_encoding(sys.stdin):
        lines = _LinesInUtf8(sys.stdin)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(lines), encoding="utf-8")


def _has_guessed_encoding(stream: object) -> bool:
    """Whether a pipe or file would be read in the locale's encoding, as on Windows, though it may well be UTF-8."""
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty() or os.environ.get("PYTHONIOENCODING"):
        return False
    return codecs.lookup(stream.encoding).name != "utf-8"


class _LinesInUtf8(io.RawIOBase):
    """The bytes of a stream. A line that is not UTF-8 already is converted from the stream's own encoding."""

    def __init__(self, stream: "TextIO") -> None:
        self._stream = stream
        self._unread = b""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def readinto(self, buffer: "Any") -> int:
        if not self._unread:
            self._unread = self._next_line()
        part, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(part)] = part
        return len(part)

    def _next_line(self) -> bytes:
        line = self._stream.buffer.readline()
        try:
            line.decode("utf-8")
        except UnicodeDecodeError:
            return line.decode(self._stream.encoding, errors="replace").encode("utf-8")
        return line


def _drop_output() -> None:
    """Send what is left of standard output nowhere. Python would try to flush it again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STDOUT_DESCRIPTOR)
