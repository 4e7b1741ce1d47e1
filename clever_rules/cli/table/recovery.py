"""Keeps a game on disk as it goes, since a console can close without a signal."""

from copy import copy
from pathlib import Path

from ...errors import SaveError
from ...table import Keeper


class Recovery:
    """Saves a game after every move.

    A game that was given no file gets one at its first move. That one is deleted only if the game moves to another, or
    if all moves are taken back. A file that the player asked for `is_permanent`.
    """

    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        self.is_permanent = keeper.path is not None
        self._is_failing = False

    def update(self, *, is_worth_a_file: bool) -> str:
        """Bring the file up to date. Returns what the player should know about it, if anything."""
        old_path = self.keeper.path
        if old_path is None and not is_worth_a_file:
            return ""
        try:
            path = self.keeper.save()
        except SaveError as error:
            if self._is_failing:
                return ""  # the player was told already
            self._is_failing = True
            return f"! {error}"
        self._is_failing = False
        if path == old_path:
            return ""
        if old_path:
            return f"{old_path} was changed or cannot be written, so the game is now in {path}."
        return f"The game is kept in {path}."

    def leave_file_behind(self) -> Path:
        """Leave the game as it now is in its file, and return that. What follows goes to a fresh one.

        Raises `SaveError`.
        """
        path = self.keeper.save()
        bots = self.keeper.bots
        self.keeper = Keeper(self.keeper.game)
        self.keeper.bots = bots
        self.is_permanent = False
        return path

    def keep_for_good(self, path: Path | None) -> None:
        """Keep the game in a new file, or else in the one that it has. A file that nobody asked for moves there."""
        old_keeper = copy(self.keeper)
        if path:
            self.keeper.save_as(path)
        else:
            self.keeper.save()
        if not self.is_permanent and not _are_same_file(old_keeper.path, self.keeper.path):
            old_keeper.discard()
        self.is_permanent = True


def _are_same_file(one: Path | None, other: Path | None) -> bool:
    return one is not None and other is not None and one.resolve() == other.resolve()
