"""The rulesets and bots on offer. Rulesets from files are followed as they are edited."""

import asyncio
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ..authoring.checking import check_ruleset
from ..bots import Bot, BotError, load_bot
from ..bots.botfile import read_bot
from ..errors import Problem, RulesetError
from ..extras import MissingExtra
from ..language.bundled import bundled_names, default_name
from ..language.loading import load_ruleset, load_with_files
from ..language.ruleset import Ruleset
from .refusal import Refusal

_GLANCE = 0.1  # seconds between two looks at the files
_CHECKER = ThreadPoolExecutor(1)  # so that of many quick edits only the first and the last are checked


class Edited:
    """A ruleset's file. `ruleset` is its last version that loaded, and `problems` are those of its latest."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.ruleset: Ruleset | None = None
        self.problems: tuple[Problem, ...] = ()
        self.is_broken = False
        self._stamps = _stamps([path])
        self._load()

    async def follow(self, changed: Callable[[], None]) -> None:
        """Load each version once the editor has finished writing it, and then look for its deeper faults."""
        checking = asyncio.create_task(self._check(changed))
        try:
            seen = self._stamps
            while True:
                await asyncio.sleep(_GLANCE)
                seen, before = _stamps(self._stamps), seen
                if seen == before != self._stamps:
                    checking.cancel()
                    self._stamps = seen
                    await asyncio.to_thread(self._load)
                    changed()
                    checking = asyncio.create_task(self._check(changed))
        finally:
            checking.cancel()

    def _load(self) -> None:
        files = [self.path]
        try:
            self.ruleset, self.problems, self.is_broken = load_with_files(self.path, files), (), False
        except RulesetError as error:
            self.problems, self.is_broken = error.problems, True
            files += map(os.path.dirname, list(files))  # a missing file may yet appear
        self._stamps = _stamps(files) | {file: stamp for file, stamp in self._stamps.items() if file in files}

    async def _check(self, changed: Callable[[], None]) -> None:
        if self.ruleset and not self.is_broken:
            self.problems = await asyncio.wrap_future(_CHECKER.submit(check_ruleset, self.ruleset))
            if self.problems:
                changed()


def _stamps(files: Iterable[str]) -> dict[str, object]:
    stamps: dict[str, object] = dict.fromkeys(files)
    for file in stamps:
        with suppress(OSError):
            found = os.stat(file or ".")
            stamps[file] = found.st_mtime_ns, found.st_size, found.st_ino
    return stamps


class Shelf:
    """Holds what the command line named, and what is bundled. A request can only choose among these, by key."""

    def __init__(self, rulesets: Sequence[str] = (), bot_files: Sequence[Path] = ()) -> None:
        self.edited: dict[str, Edited] = {}
        keys = [name if name in bundled_names() else self._add(name) for name in rulesets]
        self.keys = list(dict.fromkeys([*keys, default_name(), *bundled_names()]))
        self.is_first_named = bool(keys)
        for path in bot_files:
            read_bot(path)
        self._bot_files = {path.name: os.fspath(path) for path in bot_files}
        self.bots = self._bot_files | {name: name for name in ("expert", "greedy", "random")}

    def _add(self, path: str) -> str:
        if not os.path.isfile(path):
            load_ruleset(path)  # for its error, which suggests other names
        if self.edited.get(key := os.path.basename(path)):
            key = path
        self.edited[key] = Edited(path)
        return key

    def origin(self, key: str) -> str:
        """What stands for a ruleset from one run of the server to the next."""
        return os.path.realpath(self.edited[key].path) if key in self.edited else key

    def edited_at(self, origin: str | None) -> Edited | None:
        return next((file for key, file in self.edited.items() if self.origin(key) == origin), None)

    def ruleset(self, key: str) -> Ruleset:
        if key not in self.keys:
            raise Refusal("not_found", "this server offers no such game")
        if ruleset := self.edited[key].ruleset if key in self.edited else load_ruleset(key):
            return ruleset
        raise Refusal("bad_request", f"{key} has faults, and no version of it has loaded yet")

    def adviser(self, ruleset: Ruleset) -> str:
        """The first bot file that fits. "" leaves the choice to whoever gives advice."""
        return next((path for key, path in self._bot_files.items() if self.bot(key, ruleset, 1)), "")

    def bot(self, key: str, ruleset: Ruleset, players: int, seed: int = 0) -> Bot | None:
        """None if it is not on offer, or cannot play these rules."""
        with suppress(KeyError, BotError, MissingExtra, OSError):
            return load_bot(self.bots[key], ruleset, players=players, seed=seed)
        return None
