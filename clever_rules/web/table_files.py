"""The files of one table, as docs/tables.md describes them. All of this waits for the disk, so run it in a thread.

The server replaces a file only while it holds what the server last read or wrote. Any other is left as it is, and the
table goes on under a fresh name, with +2, +3 and so on. The highest of these numbers counts.
"""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import SaveError
from ..files import write_new, write_whole
from ..table.autosave import read_save
from . import capacity
from .folder import Folder, FolderInUse
from .fragments import digest
from .request_error import RequestError
from .seating import Seating

_SEATS_FILE = re.compile(r"(.+?)(\+[0-9]+)?\.seats\.json")


class EarlierGame(NamedTuple):
    """A save that a table has kept. Its `id` is that of the snapshot which was written."""

    id: str
    file_name: str
    content: bytes


class SaveChanged(Exception):
    """Another program has written some `content` to a table's save."""

    def __init__(self, content: bytes) -> None:
        self.content = content


def table_names(folder: Folder) -> set[str]:
    """A table is there for as long as it has a seats file."""
    return {match[1] for name in folder.file_names() if (match := _SEATS_FILE.fullmatch(name))}


class OwnFile:
    """A file that is written again and again: a table's save, or its seats."""

    def __init__(self, folder: Folder, stem: str, suffix: str) -> None:
        self._folder = folder
        self._stem = stem
        self._suffix = suffix
        self._number = 1
        self._content: bytes | None = None  # as last read or written
        self._why_given_up = ""

    @property
    def path(self) -> Path:
        return self._path_of(self._number)

    def all_paths(self) -> list[Path]:
        """Each name that it has had and that is still there, oldest first."""
        return [self._path_of(number) for number in self._numbers()]

    def read(self) -> bytes:
        """Its content, under its newest name. Raises `SaveError`."""
        try:
            self._number = max(self._numbers(), default=1)
            self._content = read_save(self.path)
        except OSError as error:
            raise SaveError(f"{self.path.name} cannot be read: {error.strerror}") from None
        if not self._content.strip():
            raise SaveError(f"{self.path.name} is empty")
        return self._content

    def foreign_content(self) -> bytes | None:
        """What another program has written to it, if anything."""
        with suppress(OSError):
            content = read_save(self.path)
            if content.strip() and content != self._content and not self._why_given_up:
                return content
        return None

    def accept(self, content: bytes) -> None:
        """Take what another program has written as its own."""
        self._content = content

    def give_up(self, reason: str) -> None:
        """Have the next write take a fresh name. The reason follows the file's name, as in "is damaged"."""
        self._why_given_up = reason

    def write(self, content: bytes) -> str:
        """See that it holds some content. Returns a remark for the players, or "". Raises `OSError`."""
        if not os.path.lexists(self.path):
            remark = "" if self._content is None else f"{self.path.name} was gone, and has been written again."
            write_new(self.path, content)
        elif trouble := self._why_not_own() or self._replace(content):
            fresh_number = max(self._numbers(), default=self._number) + 1
            fresh_path = self._path_of(fresh_number)
            write_new(fresh_path, content)
            remark = f"{self.path.name} {trouble}. It is left as it is, and the table goes on in {fresh_path.name}."
            self._number = fresh_number
        else:
            remark = ""
        self._content = content
        self._why_given_up = ""
        return remark

    def _why_not_own(self) -> str:
        try:
            found = read_save(self.path)
        except OSError as error:
            return f"cannot be read ({error.strerror})"
        if found == self._content:
            return ""
        if not found.strip():
            return "was emptied"
        return self._why_given_up or "was changed by another program"

    def _replace(self, content: bytes) -> str:
        """Returns why that is not possible, or ""."""
        if content == self._content:
            return ""
        if not (self.path.stat().st_mode & stat.S_IWUSR and os.access(self.path, os.W_OK)):
            return "is read-only"
        try:
            write_whole(self.path, content)
        except PermissionError:  # if the folder is the cause, a fresh name fails as well
            return "is locked, or is held open by another program"
        return ""

    def _path_of(self, number: int) -> Path:
        addition = "" if number == 1 else f"+{number}"
        return self._folder.path / f"{self._stem}{addition}{self._suffix}"

    def _numbers(self) -> list[int]:
        pattern = re.compile(rf"{re.escape(self._stem)}(?:\+([1-9][0-9]*))?{re.escape(self._suffix)}")
        return sorted(int(match[1] or 1) for name in self._folder.file_names() if (match := pattern.fullmatch(name)))


class TableFiles:
    """A table's `save`, its `seats` file, and its earlier games. No message holds the folder's path."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.name = name
        self.save = OwnFile(folder, name, ".json")
        self.seats = OwnFile(folder, name, ".seats.json")
        self._folder = folder
        self._seating: Seating | None = None  # as last read or written
        self._seats_content = b""

    def read_seating(self) -> Seating:
        """Raises `SaveError`."""
        self._seats_content = self.seats.read()
        self._seating = Seating.from_file(self._seats_content, self.seats.path.name)
        return self._seating

    def write(self, seating: Seating, save_text: str) -> str:
        """Bring the seats file up to date, and then the save. Returns remarks for the players, or "".

        Raises `RequestError` and `SaveChanged`.
        """
        with self._writing("the game cannot be saved, so nothing has changed"):
            if (foreign := self.save.foreign_content()) is not None:
                raise SaveChanged(foreign)
            if self._seating is None:  # a new table, which is there only once it has its game
                self.save.write(save_text.encode())
            if seating != self._seating:
                self._seats_content = seating.to_file()
                self._seating = seating
            remarks = [self.seats.write(self._seats_content), self.save.write(save_text.encode())]
        return " ".join(remark for remark in remarks if remark)

    def keep(self, save_text: str) -> str:
        """Keep a game as NAME.1.json or under the next number, unless it is kept already. Returns its file's name.

        Raises `RequestError`.
        """
        with self._writing("the game cannot be kept, so nothing has changed"):
            if kept := self.earlier_game(digest(save_text)):
                return kept.file_name
            paths = self._earlier_paths()
            if len(paths) >= capacity.KEPT_GAMES:
                raise RequestError(
                    "full", f"this table has kept {capacity.KEPT_GAMES} earlier games; start a new table"
                )
            path = self._folder.path / f"{self.name}.{max(paths, default=0) + 1}.json"
            write_new(path, save_text.encode())
            return path.name

    def earlier_games(self) -> Iterator[EarlierGame]:
        """Those that can be read, newest first."""
        for _, path in sorted(self._earlier_paths().items(), reverse=True):
            try:
                content = read_save(path)
            except OSError:
                continue
            yield EarlierGame(digest(content.decode(errors="replace")), path.name, content)

    def earlier_game(self, game_id: str) -> EarlierGame | None:
        return next((game for game in self.earlier_games() if game.id == game_id), None)

    def last_saved(self) -> float:
        """The time of the last change of its game, or 0 if it has no save."""
        try:
            return self.save.all_paths()[-1].stat().st_mtime
        except (OSError, IndexError):
            return 0

    def clear(self) -> None:
        """Delete the seats file, and so end the table. Its saves stay. Raises `RequestError`."""
        with self._writing("the table's seats file cannot be deleted"):
            for path in self.seats.all_paths():
                with suppress(OSError):
                    path.chmod(stat.S_IRUSR | stat.S_IWUSR)  # Windows deletes no read-only file
                path.unlink(missing_ok=True)

    def _earlier_paths(self) -> dict[int, Path]:
        pattern = re.compile(rf"{re.escape(self.name)}\.([0-9]+)\.json")
        matches = [pattern.fullmatch(name) for name in self._folder.file_names()]
        return {int(match[1]): self._folder.path / match[0] for match in matches if match}

    @contextmanager
    def _writing(self, failure: str) -> Iterator[None]:
        try:
            self._folder.require_ownership()
            yield
        except FolderInUse as error:
            raise RequestError("not_saved", f"{failure}: {error}") from None
        except OSError as error:
            raise RequestError("not_saved", f"{failure}: {error.strerror}") from None
