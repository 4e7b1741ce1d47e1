"""Saves a game on disk, and never over a file that holds something else."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..engine.door import pads, saves
from ..engine.game import Game
from ..errors import SaveError
from ..files import write_new, write_whole
from .pad import Pad


class Keeper:
    """A `game` and its save. `path` is None until it has one. A save is written whole or not at all."""

    bots: tuple[str, ...] = ()
    """The bots in the last seats, each a name or the path of a bot file. The save remembers them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.path: Path | None = None
        self._content = b""  # what this keeper last wrote to its file, or read from it
        self._saved: object = None  # the game's history and its bots at that time

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Keeper":
        """The game or pad in a file, to be kept there. Raises `SaveError` and `OSError`."""
        content = read_save(Path(path))
        try:
            game = game_from_save(content)
        except SaveError as error:
            raise SaveError(f"{os.fspath(path)}: {error}") from None
        keeper = cls(game)
        keeper.bots = () if isinstance(game, Pad) else saves.bots_of(content)
        keeper._remember_file(Path(path), content)
        return keeper

    def save_as(self, path: str | os.PathLike[str]) -> None:
        """Keep the game in a new file from now on, or else in its own. Raises `SaveError` and `OSError`."""
        path = Path(path)
        text = self.game.to_json()
        content = (text if isinstance(self.game, Pad) else saves.with_bots(text, self.bots)).encode()
        if self._is_own_file(path) and os.access(path, os.W_OK):
            write_whole(path, content)
        else:
            try:
                write_new(path, content)
            except FileExistsError:
                raise SaveError(f"{path} already exists, and is left as it is; choose another name") from None
        self._remember_file(path, content)

    def save(self) -> Path:
        """Bring the game's file up to date, and return its path. Raises `SaveError`.

        Where it has none, or that was changed or cannot be written, it takes a fresh name: in the current folder,
        or else in the home folder, or else among the temporary files.
        """
        if self.path:
            with suppress(OSError, SaveError):
                is_up_to_date = self._saved == (self.game.history, self.bots) and self._is_own_file(self.path)
                if not is_up_to_date:
                    self.save_as(self.path)
                return self.path
        for folder in _fallback_folders():
            path = _unused_path(folder, self.game.ruleset.name)
            with suppress(OSError, SaveError):
                self.save_as(path)
                return path
        raise SaveError("the game cannot be saved here, in your home folder or in the folder for temporary files")

    def discard(self) -> None:
        """Delete the game's file, unless something else has changed it."""
        if self.path and self._is_own_file(self.path):
            with suppress(OSError):
                self.path.unlink()
        self.path = None

    def _remember_file(self, path: Path, content: bytes) -> None:
        self.path = path
        self._content = content
        self._saved = self.game.history, self.bots

    def _is_own_file(self, path: Path) -> bool:
        """Whether a path leads to this game's file, and nothing else has changed that file."""
        if self.path is None:
            return False
        try:
            return path.is_file() and path.samefile(self.path) and read_save(path) == self._content
        except OSError:
            return False


def game_from_save(content: bytes) -> Game:
    """The game or the pad in a file's content. Raises `SaveError`."""
    return Pad.from_json(content) if pads.is_pad(content) else Game.from_json(content)


def read_save(path: Path) -> bytes:
    """A file's content. Of one that is too large for a save, only enough is read to tell that."""
    with path.open("rb") as file:
        return file.read(saves.LARGEST + 1)


def _fallback_folders() -> Iterator[Path]:
    yield Path()
    with suppress(RuntimeError):  # there may be no home folder
        yield Path.home()
    with suppress(OSError):
        yield Path(tempfile.gettempdir())


def _unused_path(folder: Path, stem: str) -> Path:
    """The first of STEM-1.json, STEM-2.json and so on that the folder does not hold."""
    number = 1
    while os.path.lexists(folder / f"{stem}-{number}.json"):
        number += 1
    return folder / f"{stem}-{number}.json"
