"""The rulesets and bots that a server offers."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..bots import Bot, BotError, load_bot
from ..bots.botfile import read_bot
from ..extras import MissingExtra
from ..language.bundled import bundled_names, default_name
from ..language.installed import installed_names
from ..language.loading import load_ruleset
from ..language.ruleset import Ruleset
from .request_error import RequestError
from .snapshots import RulesSource
from .watched_file import WatchedFile
from .workers import Lane, Workers

_BUILT_IN_BOTS = ("expert", "greedy", "random")


class Catalog:
    """What the command line named, and what is bundled or installed. A request can only choose among these, by key.

    `keys` lists the rulesets in the lobby's order, and `watched` holds those that are files. `named_keys` are those
    that the command line named. `bots` maps each bot's key to what `load_bot` takes. All work on these
    rulesets and bots is left to `workers`.
    """

    def __init__(
        self, rulesets: Sequence[str] = (), bot_files: Sequence[Path] = (), workers: Workers | None = None
    ) -> None:
        self.workers = workers or Workers()
        self.watched: dict[str, WatchedFile] = {}
        self._bundled = bundled_names()
        self._names = [*self._bundled, *installed_names()]
        self.named_keys = [name if name in self._names else self._watch(name) for name in rulesets]
        self.keys = list(dict.fromkeys([*self.named_keys, default_name(), *self._names]))

        for path in bot_files:
            read_bot(path)  # so that a bad file is reported before the server starts
        self.bot_files = [os.fspath(path) for path in bot_files]
        self.bots = {path.name: os.fspath(path) for path in bot_files} | {name: name for name in _BUILT_IN_BOTS}

    def rules(self, key: str) -> RulesSource:
        """The rules for a key. For a file, that is its last version that loaded. Raises `RequestError`."""
        if key not in self.keys:
            raise RequestError("not_found", "this server offers no such game")
        if key not in self.watched:
            return key
        rules = self.watched[key].rules
        if rules is None:
            raise RequestError("bad_request", f"{key} has faults, and no version of it has loaded yet")
        return rules

    def origin(self, key: str) -> str:
        """What identifies a ruleset from one run of the server to the next: its real path, or its name."""
        return self.watched[key].origin if key in self.watched else key

    def origin_of_file(self, key: str) -> str:
        """Raises `RequestError` unless the key is that of a file."""
        if key not in self.watched:
            raise RequestError("bad_request", "this server was not started with such a file")
        return self.watched[key].origin

    def watched_file_of(self, origin: str | None) -> WatchedFile | None:
        """The file that an origin stands for, if this run of the server watches it."""
        return next((file for file in self.watched.values() if file.origin == origin), None)

    def may_be_file(self, origin: str | None) -> bool:
        """Whether an origin is a file or is unknown, and so is no bundled or installed game."""
        return origin not in self._names

    def lane(self, work: str, origin: str | None) -> Lane:
        """Where a job goes. The bundled games share their workers, and so do those of packages."""
        if self.may_be_file(origin):
            return Lane(work, origin or "resumed")
        return Lane(work, "bundled" if origin in self._bundled else "installed")

    def _watch(self, path: str) -> str:
        """Add a ruleset's file, and return its key: its name, or its whole path if that name is taken."""
        if not os.path.isfile(path):
            load_ruleset(path)  # for its error, which suggests other names
        name = os.path.basename(path)
        key = path if name in self.watched or name in self._names else name
        self.watched[key] = WatchedFile(path, key, self.workers)
        return key


def fitting_bot(source: str, ruleset: Ruleset, players: int = 1, seed: int = 0) -> Bot | None:
    """The bot for a value of `Catalog.bots`, or None if it cannot play these rules. This runs in a worker."""
    try:
        return load_bot(source, ruleset, players=players, seed=seed)
    except (BotError, MissingExtra, OSError):
        return None
