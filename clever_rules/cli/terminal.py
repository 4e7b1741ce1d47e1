"""What the commands share: safe text, JSON for programs, and progress for people."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from ..compiled import IS_COMPILED
from ..language.showing import shown


def console(*, stderr: bool = False) -> Console:
    """A console on which strings are never markup."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def plain(text: object) -> str:
    """An author's text without control characters, which could steer the terminal. Line breaks stay."""
    return shown(str(text))


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def mention_slow_engine() -> None:
    """Warn, at the start of a long job, if the engine is not compiled."""
    if not IS_COMPILED:
        advice = "To compile it, install clever-rules again on a machine with a C compiler."
        print(f"The engine is interpreted here, so this takes many times as long. {advice}", file=sys.stderr)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """A bar on standard error, only on a terminal. Yields `advance(share_done, remark)`."""
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.fields[remark]}", markup=False),
    )
    with Progress(*columns, console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(plain(title), total=1, remark="")

        def advance(share_done: float, remark: str) -> None:
            bar.update(task, completed=share_done, remark=plain(remark))

        yield advance
