"""Keeps track of the values that were dropped for a fault, so that checks do not report what only follows from it."""

from .faults import Path

_COSMETIC_KEYS = ("color", "title", "note", "symbol", "credits", "name")


class Damage:
    """The `paths` of the values that one ruleset has lost, in the order in which they were dropped."""

    def __init__(self) -> None:
        self.paths: dict[Path, None] = {}
        self._incomplete: set[Path] = set()  # the values that have lost a part that bears on play

    def add(self, path: Path) -> None:
        """Note that the value at a path was dropped."""
        self.paths[path] = None
        if path[-1] not in _COSMETIC_KEYS:
            self._incomplete.update(path[:length] for length in range(len(path)))

    def was_dropped(self, path: Path) -> bool:
        """Whether the value at a path was dropped, alone or as a part of another."""
        if not self.paths:
            return False
        return any(path[:length] in self.paths for length in range(1, len(path) + 1))

    def is_intact(self, *path: str | int) -> bool:
        """Whether the value at a path is as its author wrote it, with all its parts that bear on play."""
        return path not in self._incomplete and not self.was_dropped(path)
