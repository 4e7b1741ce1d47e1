"""Reloads a ruleset's file as it is edited."""

import asyncio
import os
from collections.abc import Callable, Iterable
from contextlib import aclosing, suppress
from hashlib import blake2b
from typing import NamedTuple

from watchfiles import awatch

from ..authoring.checking import check_ruleset
from ..errors import CleverError, Problem, RulesetError
from ..language import limits
from ..language.loading import load_ruleset, load_with_files
from ..table import as_data
from .messages import Data
from .snapshots import FileRules, file_rules_of
from .workers import Lane, Workers

_POLL_SECONDS = 1  # for edits that the system does not report, as on a network drive or in a folder that was missing
_QUIET_SECONDS = 0.05  # for which the files must stay as they are: an editor may take a while to write

Contents = dict[str, bytes | None]  # a digest for each path, or None where nothing can be read


class _Version(NamedTuple):
    """What a file loads to, and the `contents` of all files that were read or looked for."""

    rules: FileRules | None
    problems: tuple[Problem, ...]
    contents: Contents


class WatchedFile:
    """A ruleset's file, with all files that it builds on. `key` names it in requests, and `origin` in seats files.

    `rules` is its last version that loaded. `problems` are those of its latest version, and `is_broken` says that
    this version does not load.
    """

    def __init__(self, path: str, key: str, workers: Workers) -> None:
        self.path = path
        self.key = key
        self.origin = os.path.realpath(path)
        self.rules: FileRules | None = None
        self._workers = workers
        self._stopped = asyncio.Event()
        self._checking = asyncio.Lock()
        self._take(_load(path, [path]))

    async def follow(self, on_change: Callable[[], None]) -> None:
        """Load each new version, and then run the slower `check` on it. This goes on until `stop`."""
        async with asyncio.TaskGroup() as checks:
            checks.create_task(self._check(self._latest, on_change))
            while await self._wait_for_edit():
                try:
                    await self.reload()
                except CleverError:  # the worker has ended
                    await self._pause(_POLL_SECONDS)
                else:
                    on_change()
                    checks.create_task(self._check(self._latest, on_change))

    def faults(self) -> Data | None:
        """Its errors and warnings for the page, if it has any."""
        if not self.problems:
            return None
        return {"is_broken": self.is_broken, "is_playable": self.rules is not None, "problems": as_data(self.problems)}

    def stop(self) -> None:
        self._stopped.set()

    async def reload(self) -> None:
        self._take(await self._workers.run(Lane("play", self.origin), _load, self.path, list(self._latest.contents)))

    def _take(self, version: _Version) -> None:
        self._latest = version
        self.rules = version.rules or self.rules
        self.problems = version.problems
        self.is_broken = version.rules is None

    async def _wait_for_edit(self) -> bool:
        """Wait until a file's content has changed, and has come to rest. Returns False after `stop`."""
        loaded = self._latest.contents
        while not self._stopped.is_set():
            current = await asyncio.to_thread(_contents_of, loaded)
            if current == loaded:
                await self._wait_for_report()
                continue
            await self._pause(_QUIET_SECONDS)
            if current == await asyncio.to_thread(_contents_of, loaded):
                return not self._stopped.is_set()
        return False

    async def _wait_for_report(self) -> None:
        """Wait until the system reports a change to one of the files, or for a short while.

        It watches their folders, since many editors save by putting a new file in the place of the old.
        """
        paths = {os.path.abspath(path) for path in self._latest.contents}
        names = {os.path.basename(path) for path in paths}
        reports = awatch(
            *filter(os.path.isdir, {os.path.dirname(path) for path in paths}),
            watch_filter=None,
            recursive=False,
            stop_event=self._stopped,
            debounce=1000 * _POLL_SECONDS,
            rust_timeout=1000 * _POLL_SECONDS,
            yield_on_timeout=True,
        )
        deadline = asyncio.get_running_loop().time() + _POLL_SECONDS
        try:
            async with aclosing(reports):
                async for changes in reports:
                    is_about_files = any(os.path.basename(path) in names for _, path in changes)
                    if is_about_files or asyncio.get_running_loop().time() >= deadline:
                        return
        except Exception:  # the system has no watches left, or a folder is gone; watchfiles has many errors for that
            await self._pause(_POLL_SECONDS)

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopped.wait(), seconds)

    async def _check(self, version: _Version, on_change: Callable[[], None]) -> None:
        """One check runs at a time, so that of many quick edits only the first and the last are checked."""
        async with self._checking:
            if version is not self._latest or version.rules is None:
                return
            with suppress(CleverError):  # it was edited meanwhile, or the worker has ended
                problems = await self._workers.run(Lane("advice", self.origin), _problems_of, self.path)
                if problems and version is self._latest:
                    self.problems = problems
                    on_change()


def _load(path: str, known_files: list[str]) -> _Version:
    """The contents are noted before the files are loaded, so that an edit made meanwhile still counts as one."""
    while True:
        contents = _contents_of(known_files)
        files = [path]  # loading adds each file that it reads or looks for
        rules = None
        problems: tuple[Problem, ...] = ()
        try:
            rules = file_rules_of(load_with_files(path, files))
        except RulesetError as error:
            problems = error.problems
        if set(files) <= set(contents):
            return _Version(rules, problems, {file: contents[file] for file in files})
        known_files = [*known_files, *files]


def _problems_of(path: str) -> tuple[Problem, ...]:
    return check_ruleset(load_ruleset(path))


def _contents_of(files: Iterable[str]) -> Contents:
    return {file: _digest_of(file) for file in files}


def _digest_of(path: str) -> bytes | None:
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            return blake2b(file.read(limits.FILE_BYTES + 1)).digest()
    except OSError:
        return None
