"""All tables of a server, and the folder that they are kept in."""

import asyncio
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from ..engine.game import Game
from ..errors import SaveError
from ..files import write_new
from ..table import Keeper
from . import limits
from .news import News
from .refusal import Refusal
from .seating import SUFFIX, Seat, Seating, Visitor
from .shelf import Shelf
from .table import Table


class Room:
    """A table called NAME is the save `NAME.json` and its seating. A table is read when it is first visited.

    A name from a request is only ever looked up among those that the folder held or the room made.
    """

    def __init__(self, shelf: Shelf, folder: Path, pace: float) -> None:
        self.shelf, self.folder, self.news = shelf, folder, News()
        self._pace, self._opening, self._reading = pace, asyncio.Lock(), asyncio.Lock()
        self._seatings: dict[str, Seating | None] = {
            path.name.removesuffix(SUFFIX): None for path in folder.glob(f"*{SUFFIX}")
        }
        self._tables: dict[str, Table] = {}

    async def open_table(self, game: Game, seats: list[Seat], origin: str | None) -> tuple[str, Seating]:
        name = f"{re.sub('[^a-z0-9]+', '-', game.ruleset.name.lower())}-{secrets.token_hex(4)}"
        seating, keeper = Seating.of(seats, origin), Keeper(game)

        def write() -> None:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            keeper.save_as(self.folder / f"{name}.json")
            write_new(self.folder / f"{name}{SUFFIX}", seating.model_dump_json(indent=1) + "\n")

        async with self._opening:
            self._make_room()
            try:
                await asyncio.to_thread(write)
            except OSError as error:
                raise Refusal("not_saved", f"the server cannot save a new game: {error.strerror}") from None
            self._seatings[name], self._tables[name] = seating, Table(seating, keeper, self.shelf, self._pace)
        return name, seating

    async def visit(self, name: str, secret: str) -> tuple[Table, Visitor]:
        seating = self._seating(name)
        if not seating or not (visitor := seating.visitor(secret)):
            raise Refusal("not_found", "this link leads to no seat; it may be cut short, or its table was cleared")
        if name not in self._tables:
            async with self._reading:  # after a restart all come at once, and most share their rules
                if name not in self._tables:
                    self._tables[name] = await asyncio.to_thread(self._read, name, seating)
        return self._tables[name], visitor

    def clear(self, name: str) -> None:
        """End a table's links. Its saves stay."""
        (self.folder / f"{name}{SUFFIX}").unlink(missing_ok=True)
        self._seatings.pop(name, None)
        if table := self._tables.pop(name, None):
            table.close()

    async def follow_files(self) -> None:
        await asyncio.gather(*(file.follow(self._announce_edit) for file in self.shelf.edited.values()))

    def close(self) -> None:
        self.news.announce()
        for table in self._tables.values():
            table.close()

    def _announce_edit(self) -> None:
        self.news.announce()
        for table in self._tables.values():
            if table.edited:
                table.news.announce()

    def _seating(self, name: str) -> Seating | None:
        if name in self._seatings and self._seatings[name] is None:
            with suppress(FileNotFoundError):
                self._seatings[name] = Seating.read(self.folder / f"{name}{SUFFIX}")
        return self._seatings.get(name)

    def _read(self, name: str, seating: Seating) -> Table:
        try:
            keeper = Keeper.open(self.folder / f"{name}.json")
        except OSError as error:
            raise SaveError(f"{name}.json cannot be read: {error.strerror}") from None
        if keeper.game.players != len(seating.seats):
            raise SaveError(f"{name}.json is a game of {keeper.game.players}, at a table of {len(seating.seats)}")
        return Table(seating, keeper, self.shelf, self._pace)

    def _make_room(self) -> None:
        """Clear the tables that have been still for longest, if their games are over or were left long ago."""
        if len(self._seatings) < limits.TABLES:
            return
        for idle, name in sorted(((self._idle_days(name), name) for name in self._seatings), reverse=True):
            if idle > limits.IDLE_DAYS or (name in self._tables and self._tables[name].game.is_over):
                self.clear(name)
                if len(self._seatings) < limits.TABLES:
                    return
        raise Refusal("full", f"this server holds {limits.TABLES} games already; clear one of yours first")

    def _idle_days(self, name: str) -> float:
        try:
            return (time.time() - (self.folder / f"{name}.json").stat().st_mtime) / 86_400
        except OSError:
            return float("inf")
