"""Keeps track of the values that were dropped for a fault, so that checks do not report what only follows from it."""

from .faults import Path

_COSMETIC = ("color", "title", "note", "symbol", "credits", "name")


class Damage:
    def __init__(self) -> None:
        self.paths: dict[Path, None] = {}
        self._holders: set[Path] = set()

    def add(self, path: Path) -> None:
        self.paths[path] = None
        if path[-1] not in _COSMETIC:
            self._holders.update(path[:length] for length in range(len(path)))

    def covers(self, path: Path) -> bool:
        """Whether the value at a path was dropped, alone or as a part of another."""
        return bool(self.paths) and any(path[:length] in self.paths for length in range(1, len(path) + 1))

    def spares(self, *path: str | int) -> bool:
        """Whether the value at a path is as its author wrote it, with all its parts that bear on play."""
        return path not in self._holders and not self.covers(path)
