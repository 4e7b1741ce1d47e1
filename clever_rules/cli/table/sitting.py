"""Runs a session so that however it ends, the game is kept."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import FrameType

from ...errors import SaveError
from ...shell import Word, command_line
from ...table import Keeper
from ..terminal import plain
from .session import Session

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def sit(session: Session, bots: Sequence[str]) -> None:
    """Play. A signal ends it with `SystemExit`, and any error is raised again, once the game is saved."""
    keeper, is_wanted = session.recovery.keeper, True
    with _stopping():
        try:
            session.run()
            is_wanted = session.has_begun
        except EOFError:
            pass
        finally:
            _ignore_stops()
            if session.recovery.is_named or (is_wanted and not keeper.game.is_over):
                _keep(keeper, bots)
            else:
                keeper.discard()


@contextmanager
def _stopping() -> Iterator[None]:
    before = {stop: handler for stop in _STOPS if (handler := signal.getsignal(stop)) != signal.SIG_IGN}
    for stop in before:
        signal.signal(stop, _stop)
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)


def _stop(number: int, _: FrameType | None) -> None:
    _ignore_stops()
    raise SystemExit(128 + number)


def _ignore_stops() -> None:
    """A second Ctrl-C must not cut the saving short."""
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)


def _keep(keeper: Keeper, bots: Sequence[str]) -> None:
    try:
        path = keeper.save()
    except SaveError as error:
        _say(f"\n{keeper.game.to_json()}")
        raise SaveError(f"{error}; copy the text above into a file to keep it") from None
    command: list[Word]
    if keeper.game.is_over:
        purpose, command = "read it move by move", ["replay", path]
    else:
        purpose, command = "go on", ["play", "--resume", path, *(word for bot in bots for word in ("--bot", bot))]
    _say(plain(f"\nThe game is saved. To {purpose}:\n  {command_line('clever-rules', *command)}"))


def _say(text: str) -> None:
    """On standard error, which outlasts a closed pipe. After a hang-up there is nobody left to tell."""
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)
