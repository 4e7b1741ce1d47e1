"""Keeps a game on disk, and never in a file that holds something else."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from ...engine.game import Game
from ...engine.saves import LARGEST
from ...errors import SaveError
from ...files import write_whole


def open_save(path: Path) -> tuple[Game, bytes]:
    """The game in a file, and the file's content. Raises `SaveError` and `OSError`."""
    content = _content(path)
    try:
        return Game.from_json(content), content
    except SaveError as error:
        raise SaveError(f"{path}: {error}") from None


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST + 1)


class Keeper:
    """The file of one game, once it has one. `content` is what this game last left or found there."""

    def __init__(self, game: Game, path: Path | None = None, content: bytes = b"") -> None:
        self.game, self.path, self.content = game, path, content
        self.kept = game.history if path else None

    def save_as(self, path: Path) -> None:
        """Keep the game in a new file from now on, or else in its own. Raises `SaveError` and `OSError`."""
        content = self.game.to_json().encode()
        if self._is_own(path) and os.access(path, os.W_OK):
            write_whole(path, content)
        else:
            _create(path, content)
        self.path, self.content, self.kept = path, content, self.game.history

    def save(self) -> Path:
        """Bring the game's file up to date. Where it has none, or that fails, take a fresh name. Raises `SaveError`."""
        if self.path:
            with suppress(OSError, SaveError):
                if self.kept != self.game.history or not self._is_own(self.path):
                    self.save_as(self.path)
                return self.path
        for folder in _folders():
            names = (folder / f"{self.game.ruleset.name}-{number}.json" for number in count(1))
            path = next(name for name in names if not os.path.lexists(name))
            with suppress(OSError, SaveError):
                self.save_as(path)
                return path
        raise SaveError("the game cannot be saved here, in your home folder or in the folder for temporary files")

    def _is_own(self, path: Path) -> bool:
        try:
            return bool(self.path and path.is_file() and path.samefile(self.path) and _content(path) == self.content)
        except OSError:
            return False


def _create(path: Path, content: bytes) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise SaveError(f"{path} already exists, and is left as it is; choose another name") from None
    try:
        write_whole(path, content)
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def _folders() -> Iterator[Path]:
    yield Path()
    with suppress(RuntimeError):
        yield Path.home()
    with suppress(OSError):
        yield Path(tempfile.gettempdir())
