"""Writes files whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any


@contextmanager
def replacing(
    path: str | os.PathLike[str], *, binary: bool = False, move: Callable[[Path, Path], None] = os.replace
) -> Iterator[IO[Any]]:
    """A file that takes the place of `path` once the block ends without an error. Text is UTF-8 with LF line ends."""
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):  # a device or a pipe must stay one
        with _open(path, "w", binary) as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with _open(draft, "x", binary) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        move(draft, target)
    except OSError as error:
        if error.filename == str(draft):
            raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        draft.unlink(missing_ok=True)


def _open(path: str | os.PathLike[str], mode: str, binary: bool) -> IO[Any]:
    return open(path, f"{mode}b") if binary else open(path, mode, encoding="utf-8", newline="")


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    with replacing(path, binary=isinstance(content, bytes)) as file:
        file.write(content)


def write_new(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file that does not exist yet, so that its name never stands for less than all of it.

    Raises `FileExistsError`.
    """
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), os.fspath(path))
    with replacing(path, binary=isinstance(content, bytes), move=_link) as file:
        file.write(content)


def _link(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)
    except OSError:  # the name is taken, or else this file system has no hard links
        if os.path.lexists(target):
            raise
        os.rename(draft, target)
