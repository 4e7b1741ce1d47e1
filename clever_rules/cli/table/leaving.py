"""Runs a session so that however it ends, the game is kept."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from ...errors import SaveError
from ...shell import Word, command_line
from ...table import Keeper, Pad
from ..terminal import plain
from .session import Session

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_SIGNAL_STATUS_BASE = 128  # a shell adds a signal's number to this


def run_and_keep(session: Session) -> None:
    """Play. A signal ends it with `SystemExit`, and any error is raised again, once the game is saved."""
    has_quit_before_moving = False
    with _signals_as_exits():
        try:
            session.run()
            has_quit_before_moving = not session.has_begun
        except EOFError:
            pass
        finally:
            _ignore_stop_signals()
            keeper = session.recovery.keeper
            is_worth_resuming = not keeper.game.is_over and not has_quit_before_moving
            if session.recovery.is_permanent or session.has_begun or is_worth_resuming:
                _save_and_say_where(keeper)
            else:
                keeper.discard()


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """In this block, a signal to stop raises `SystemExit`. One that was ignored stays so."""
    old_handlers = {}
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            old_handlers[number] = signal.signal(number, _exit_on_signal)
    try:
        yield
    finally:
        for number, handler in old_handlers.items():
            signal.signal(number, handler)


def _exit_on_signal(number: int, _frame: FrameType | None) -> None:
    _ignore_stop_signals()
    raise SystemExit(_SIGNAL_STATUS_BASE + number)


def _ignore_stop_signals() -> None:
    """A second Ctrl-C must not cut the saving short."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _save_and_say_where(keeper: Keeper) -> None:
    """Save, and print the command that opens the game again. If no file can be written, print the save itself."""
    try:
        path = keeper.save()
    except SaveError as error:
        _say(f"\n{keeper.game.to_json()}")
        raise SaveError(f"{error}; copy the text above into a file to keep it") from None
    commands: list[list[Word]]
    if not keeper.game.is_over:
        purpose = "go on"
        commands = [["play", "--resume", path]]
    elif isinstance(keeper.game, Pad):
        purpose = "read it move by move"
        commands = [["replay", path]]
    else:
        purpose = "review it, or to read it move by move"
        commands = [["review", path], ["replay", path]]
    lines = [f"\nThe game is saved. To {purpose}:"]
    lines += [f"  {command_line('clever-rules', *words)}" for words in commands]
    _say(plain("\n".join(lines)))


def _say(text: str) -> None:
    """Print on standard error, which outlasts a closed pipe. After a hang-up there is nobody left to tell."""
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)
