"""Writes files whole or not at all.

A file is first a hidden draft in its folder, which its writer keeps locked. So a draft without a lock was left by a
process that was killed, and the next write in that folder removes it.
"""

import errno
import io
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Any

if sys.platform != "win32":
    import fcntl

FilePath = str | os.PathLike[str]

_DRAFTS = ".clever-rules-*.tmp"
_GRACE = 10  # seconds; on Windows a live draft is closed for a moment before it gets its name


def write_whole(path: FilePath, content: str | bytes, *, diverted: Callable[[Path], None] | None = None) -> None:
    """Write a file in one go, as `replacing` does."""
    with replacing(path, binary=isinstance(content, bytes), diverted=diverted) as file:
        file.write(content)


def write_new(path: FilePath, content: str | bytes) -> None:
    """Write a file that does not exist yet, so that its name never stands for less than all of it.

    Raises `FileExistsError`.
    """
    with replacing(path, binary=isinstance(content, bytes), new=True) as file:
        file.write(content)


@contextmanager
def replacing(
    path: FilePath, *, binary: bool = False, new: bool = False, diverted: Callable[[Path], None] | None = None
) -> Iterator[IO[Any]]:
    """A file that takes the place of `path` once the block ends without an error. Text is UTF-8 with LF line ends.

    Every `OSError` of the file names `path`. A `new` file replaces nothing, and raises `FileExistsError` instead.
    With `diverted`, a file that cannot take its place, as when Windows has the old one open, gets a free name beside
    it, and `diverted` is called with that name.
    """
    if not new and os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        with _opened(path, "w", path, binary) as file:  # a device or a pipe must stay one
            yield file
        return
    target = Path(path if new else os.path.realpath(path))
    clear_drafts(target.parent)
    with ExitStack() as stack:
        with _named(path):
            draft, file = _start_draft(target, path, binary, stack)
        yield file
        with _named(path):
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":  # it renames no open file
                file.close()
            if new:
                _name_anew(draft, target)
            else:
                _replace(draft, target, diverted)


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes left in a folder."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            with suppress(OSError):
                if draft.is_file() and not draft.is_symlink():
                    _remove_unless_locked(draft)


def _remove_unless_locked(draft: Path) -> None:
    if sys.platform == "win32":  # there, being open is the lock
        if time.time() - draft.stat().st_mtime > _GRACE:
            draft.unlink()
    else:
        with draft.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            draft.unlink()


def _start_draft(target: Path, path: FilePath, binary: bool, stack: ExitStack) -> tuple[Path, IO[Any]]:
    while True:
        draft = target.parent / _DRAFTS.replace("*", secrets.token_hex(8))
        stack.callback(_discard, draft)
        file = _opened(draft, "x", path, binary)
        stack.callback(_close_quietly, file)
        if sys.platform != "win32":
            with suppress(OSError):  # where there are no locks, no draft is ever cleared
                fcntl.flock(file, fcntl.LOCK_EX)
        if draft.exists():  # else another process cleared it before the lock was on
            return draft, file


def _discard(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()


def _close_quietly(file: IO[Any]) -> None:
    """All that counts has been flushed by now, and what a failed draft still holds must not hide the first error."""
    with suppress(OSError):
        file.close()


def _replace(draft: Path, target: Path, diverted: Callable[[Path], None] | None) -> None:
    try:
        if target.is_file():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError:
        if diverted is None:
            raise
        for number in count(1):
            with suppress(FileExistsError):
                _name_anew(draft, spare := target.with_stem(f"{target.stem}-{number}"))
                break
        diverted(spare)


def _name_anew(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)  # fails if the name is taken, and never shows an empty file
    except OSError:
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, "this file already exists; choose another name") from None
        os.rename(draft, target)  # a file system without links


@contextmanager
def _named(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), os.fspath(path)) from None


class _NamedFile(io.FileIO):
    """A failed write, as on a full disk, names no file by itself."""

    path: FilePath

    def write(self, data: Any) -> int:
        with _named(self.path):
            return super().write(data)


def _opened(place: FilePath, mode: str, path: FilePath, binary: bool) -> IO[Any]:
    raw = _NamedFile(place, mode)
    raw.path = path
    buffered = io.BufferedWriter(raw)
    return buffered if binary else io.TextIOWrapper(buffered, encoding="utf-8", newline="")
