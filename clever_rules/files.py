"""Writes files whole or not at all.

A file is first a hidden draft in its folder, which its writer keeps locked. So a draft without a lock was left by a
process that was killed, and the next write in that folder removes it.
"""

import errno
import io
import os
import re
import secrets
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

if sys.platform != "win32":
    import fcntl

FilePath = str | os.PathLike[str]

_DRAFT_PATTERN = ".clever-rules-*.tmp"
_GRACE_SECONDS = 10  # on Windows a live draft is closed for a moment before it gets its name
_SIGNS_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f]')
_DEVICE_WITH_SUFFIX = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *\.", re.IGNORECASE)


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
    _check_name_for_windows(path)
    if not new and _is_device_or_pipe(path):  # it must stay one, so it is written to directly
        with _open(path, "w", binary, path_in_errors=path) as file:
            yield file
        return
    target = Path(path if new else os.path.realpath(path))
    clear_drafts(target.parent)
    with ExitStack() as stack:
        with _errors_naming(path):
            draft, file = _start_draft(target, path, binary, stack)
        yield file
        with _errors_naming(path):
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":  # it renames no open file
                file.close()
            if new:
                _give_free_name(draft, target)
            else:
                _replace(draft, target, diverted)


def check_writable(path: FilePath) -> None:
    """Raise now the `OSError` that would else come only when a finished file is to get this name."""
    _check_name_for_windows(path)
    with _errors_naming(path):
        if os.path.isdir(path):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if os.path.exists(path):
            if not os.access(path, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            return
        target = Path(os.path.realpath(path))
        with _trial_folder(target.parent) as trial:
            (trial / target.name).touch()


def is_same_file(one: FilePath, other: FilePath) -> bool:
    """Whether two paths lead to one file, or will once it is written. Many file systems ignore case."""
    with suppress(OSError):
        return os.path.samefile(one, other)
    first, second = Path(os.path.realpath(one)), Path(os.path.realpath(other))
    if first == second:
        return True
    with suppress(OSError):
        if first.parent.samefile(second.parent):
            with _trial_folder(first.parent) as trial:
                (trial / first.name).touch()
                return (trial / second.name).exists()
    return False


@contextmanager
def _trial_folder(parent: Path) -> Iterator[Path]:
    """An empty folder in which to try names. Only the file system knows which it takes, and which it tells apart."""
    with tempfile.TemporaryDirectory(prefix=".try-", dir=parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _check_name_for_windows(path: FilePath) -> None:
    """Refuse a name that Windows would refuse without a reason, change in silence, or take for a device."""
    name = os.path.basename(path)
    if sys.platform != "win32" or name in (os.curdir, os.pardir):
        return
    if sign := _SIGNS_NOT_ON_WINDOWS.search(name):
        reason = f"Windows allows no {sign.group()!r} in a file's name"
    elif name.endswith((".", " ")):
        reason = "Windows allows no dot or space at the end of a file's name"
    elif device := _DEVICE_WITH_SUFFIX.match(name):
        reason = f"Windows keeps the name {device.group(1)} for a device"
    else:
        return
    raise OSError(errno.EINVAL, reason, os.fspath(path))


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes left in a folder."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT_PATTERN):
            with suppress(OSError):
                if draft.is_file() and not draft.is_symlink():
                    _remove_unless_locked(draft)


def _is_device_or_pipe(path: FilePath) -> bool:
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _remove_unless_locked(draft: Path) -> None:
    """Raises `OSError` if its writer is still at work."""
    if sys.platform == "win32":  # there, being open is the lock
        if time.time() - draft.stat().st_mtime > _GRACE_SECONDS:
            draft.unlink()
    else:
        with draft.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            draft.unlink()


def _start_draft(target: Path, path: FilePath, binary: bool, stack: ExitStack) -> tuple[Path, IO[Any]]:
    """A new, locked draft beside the target, and its open file. The stack closes and removes it."""
    while True:
        draft = target.parent / _DRAFT_PATTERN.replace("*", secrets.token_hex(8))
        stack.callback(_discard, draft)
        file = _open(draft, "x", binary, path_in_errors=path)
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
    """Put a draft in the place of the target, with the permissions that it had."""
    try:
        if target.is_file() and sys.platform != "win32":  # there, a read-only draft could not be removed again
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError:
        if diverted is None:
            raise
        diverted(_place_beside(draft, target))


def _place_beside(draft: Path, target: Path) -> Path:
    """Give a draft the target's name with the lowest number that is free, and return that name."""
    number = 1
    while True:
        numbered = target.with_stem(f"{target.stem}-{number}")
        try:
            _give_free_name(draft, numbered)
        except FileExistsError:
            number += 1
        else:
            return numbered


def _give_free_name(draft: Path, target: Path) -> None:
    """Give a draft the name of the target. Raises `FileExistsError` if that is taken."""
    try:
        os.link(draft, target)  # fails if the name is taken, and never shows an empty file
    except OSError:
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, "this file already exists; choose another name") from None
        os.rename(draft, target)  # a file system without links


@contextmanager
def _errors_naming(path: FilePath) -> Iterator[None]:
    """Make each `OSError` of a block name the path that the user gave, and not a draft."""
    try:
        yield
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), os.fspath(path)) from None


class _NamedFile(io.FileIO):
    """A file whose errors name a `path`. A failed write, as on a full disk, names no file by itself."""

    path: FilePath

    def write(self, data: Any) -> int:
        with _errors_naming(self.path):
            return super().write(data)


def _open(path: FilePath, mode: str, binary: bool, *, path_in_errors: FilePath) -> IO[Any]:
    raw = _NamedFile(path, mode)
    raw.path = path_in_errors
    buffered = io.BufferedWriter(raw)
    return buffered if binary else io.TextIOWrapper(buffered, encoding="utf-8", newline="")
