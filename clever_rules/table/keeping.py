"""Keeps a game on disk, and never in a file that holds something else."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..engine.door import pads, saves
from ..engine.game import Game
from ..errors import SaveError
from ..files import write_new, write_whole
from .pad import Pad


class Keeper:
    """A `game` and its save. `path` is None until it has one. A save is written whole or not at all."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.path: Path | None = None
        self._content = b""  # what this game last left or found in its file
        self._saved: object = None  # its history at that time

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Keeper":
        """The game or pad in a file, to be kept there. Raises `SaveError` and `OSError`."""
        content = _content(Path(path))
        try:
            keeper = cls((Pad if pads.is_pad(content) else Game).from_json(content))
        except SaveError as error:
            raise SaveError(f"{os.fspath(path)}: {error}") from None
        keeper._note(Path(path), content)
        return keeper

    def save_as(self, path: str | os.PathLike[str]) -> None:
        """Keep the game in a new file from now on, or else in its own. Raises `SaveError` and `OSError`."""
        path, content = Path(path), self.game.to_json().encode()
        if self._is_own(path) and os.access(path, os.W_OK):
            write_whole(path, content)
        else:
            try:
                write_new(path, content)
            except FileExistsError:
                raise SaveError(f"{path} already exists, and is left as it is; choose another name") from None
        self._note(path, content)

    def save(self) -> Path:
        """Bring the game's file up to date, and return its path. Raises `SaveError`.

        Where it has none, or that was changed or cannot be written, it takes a fresh name: in the current folder,
        or else in the home folder, or else among the temporary files.
        """
        if self.path:
            with suppress(OSError, SaveError):
                if self._saved != self.game.history or not self._is_own(self.path):
                    self.save_as(self.path)
                return self.path
        for folder in _folders():
            names = (folder / f"{self.game.ruleset.name}-{number}.json" for number in count(1))
            path = next(name for name in names if not os.path.lexists(name))
            with suppress(OSError, SaveError):
                self.save_as(path)
                return path
        raise SaveError("the game cannot be saved here, in your home folder or in the folder for temporary files")

    def discard(self) -> None:
        """Delete the game's file, unless something else has changed it."""
        if self.path and self._is_own(self.path):
            with suppress(OSError):
                self.path.unlink()
        self.path = None

    def _note(self, path: Path, content: bytes) -> None:
        self.path, self._content, self._saved = path, content, self.game.history

    def _is_own(self, path: Path) -> bool:
        try:
            return bool(self.path and path.is_file() and path.samefile(self.path) and _content(path) == self._content)
        except OSError:
            return False


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(saves.LARGEST + 1)


def _folders() -> Iterator[Path]:
    yield Path()
    with suppress(RuntimeError):
        yield Path.home()
    with suppress(OSError):
        yield Path(tempfile.gettempdir())
