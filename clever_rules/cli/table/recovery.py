"""Keeps a game on disk as it goes, since a console can close without a signal."""

from copy import copy
from pathlib import Path

from ...errors import SaveError
from ...table import Keeper


class Recovery:
    """A game that was given no file gets one at its first move, and loses it once there is nothing to go on with."""

    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self.is_named = keeper.path is not None
        self._has_failed = False

    def keep(self, *, has_begun: bool) -> str:
        """Bring the file up to date. Returns what the player should know about it, if anything."""
        before = self.keeper.path
        if not (before or has_begun):
            return ""
        try:
            path = self.keeper.save()
        except SaveError as error:
            is_news, self._has_failed = not self._has_failed, True
            return f"! {error}" * is_news
        self._has_failed = False
        if path == before:
            return ""
        if before:
            return f"{before} was changed or cannot be written, so the game is now in {path}."
        return f"Until the game ends, it is kept in {path}."

    def name(self, path: Path | None) -> None:
        """Keep the game for good: in a new file, or else in the one that it has."""
        before = copy(self.keeper)
        self.keeper.save_as(path) if path else self.keeper.save()
        if not self.is_named and not (
            before.path and self.keeper.path and before.path.resolve() == self.keeper.path.resolve()
        ):
            before.discard()
        self.is_named = True
