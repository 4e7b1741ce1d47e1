"""The folder of a server's games, which belongs to one server at a time."""

import os
from pathlib import Path
from threading import Lock

from filelock import FileLock, Timeout

from ..errors import CleverError

LOCK_FILE = "server.lock"


class FolderInUse(CleverError):
    """Another server owns a folder."""


class Folder:
    """Owns a folder from now until `release`. Raises `CleverError` if it cannot.

    The lock is the system's, so it ends with the process, also after a kill.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._lock = FileLock(self.path / LOCK_FILE, blocking=False, thread_local=False)
        self._locked_file: os.stat_result | None = None
        self._checking = Lock()
        try:
            self.require_ownership()
        except FolderInUse:
            raise FolderInUse(
                f"another server keeps its games in {path}; stop that one, or give this one its own --games folder"
            ) from None
        except OSError as error:
            raise CleverError(f"games cannot be kept in {path}: {error.strerror}; try another --games folder") from None

    def require_ownership(self) -> None:
        """Call this before each write. Raises `FolderInUse` and `OSError`.

        If the lock's file or the whole folder was deleted, it is taken again, unless another server came first.
        """
        with self._checking:
            if self._is_still_locked():
                return
            self.release()
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds seeds and secrets
            try:
                self._lock.acquire()
            except Timeout:
                raise FolderInUse("another server has taken over this server's folder") from None
            self._locked_file = os.stat(self._lock.lock_file)

    def release(self) -> None:
        self._locked_file = None
        self._lock.release(force=True)

    def file_names(self) -> list[str]:
        """Raises `OSError`."""
        try:
            return os.listdir(self.path)
        except FileNotFoundError:
            return []

    def _is_still_locked(self) -> bool:
        try:
            return self._locked_file is not None and os.path.samestat(self._locked_file, os.stat(self._lock.lock_file))
        except FileNotFoundError:
            return False
