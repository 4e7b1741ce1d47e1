"""All tables of a server."""

import asyncio
import re
import secrets
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..engine.game import Game
from ..errors import CleverError, SaveError
from . import capacity
from .bot_seats import BotSeats
from .catalog import Catalog
from .folder import Folder
from .following import Follower
from .news import News
from .request_error import RequestError
from .seating import Seat, Seating, Visitor
from .snapshots import Snapshot, snapshot_of, snapshot_of_save
from .table import Table
from .table_files import TableFiles, table_names

_SECONDS_A_DAY = 24 * 60 * 60
_LAST_CHECK_SECONDS = 1  # for which a stopping server waits for a busy table, to look after its files


def seat_link(table_name: str, secret: str) -> str:
    """The path of a seat's page. A browser sends no server what follows the #."""
    return f"/table/{table_name}#{secret}"


class OpenTable(NamedTuple):
    """A table whose files have been read, with what acts on it beside its visitors."""

    table: Table
    follower: Follower
    bots: BotSeats


class Room:
    """Owns a folder until `release`, and reads a table's files when it is first visited. Raises `CleverError`.

    A name from a request is only ever looked up among those that the folder held or the room made.
    `pace` is the seconds that a bot waits before a move, and `news` tells the lobby of edited rules.
    """

    def __init__(self, catalog: Catalog, folder: Path, pace: float) -> None:
        self.catalog = catalog
        self.news = News()
        self._folder = Folder(folder)
        self._pace = pace
        self._names = table_names(self._folder)
        self._open: dict[str, OpenTable] = {}
        self._laying = asyncio.Lock()
        self._reading: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._known_unfinished: dict[str, float] = {}  # for tables that are not open, as of which time of their save

    async def open_table(self, game: Snapshot, seats: list[Seat], origin: str | None) -> str:
        """Save a game as a new table, and return the host's link. Raises `RequestError`."""
        files = TableFiles(self._folder, _new_table_name(game))
        seating = Seating.with_new_secrets(seats, origin)
        async with self._laying:
            await self._make_room()
            await asyncio.to_thread(files.write, seating, game.text)
            self._seat(Table(files, seating, game, self.catalog))
        return seat_link(files.name, seating.host)

    async def resume(self, game: Game) -> str:
        """Lay a table for a game with all seats at the host's screen, and return its link."""
        return await self.open_table(snapshot_of(game), [Seat(kind="here")] * game.players, origin=None)

    async def visit(self, name: str, secret: str) -> tuple[OpenTable, Visitor]:
        """A table, and who a secret's holder is at it. Raises `RequestError` and `SaveError`."""
        if name in self._names and name not in self._open:
            async with self._reading[name]:
                if name in self._names and name not in self._open:
                    await self._read_table(name, secret)
        if name not in self._open:
            raise RequestError(
                "not_found", "this server has no such table; it was cleared, or the server runs on another games folder"
            )
        return self._open[name], _visitor(self._open[name].table.seating, secret)

    async def clear(self, name: str) -> None:
        """End a table's links. Its saves stay. Raises `RequestError`."""
        async with self._reading[name]:
            if name in self._open:
                await self._open[name].table.clear()
                await self._open.pop(name).bots.stop()
            else:
                await asyncio.to_thread(TableFiles(self._folder, name).clear)
            self._names.discard(name)
        self._reading.pop(name, None)

    async def follow_files(self) -> None:
        """Reload the rulesets' files as they are edited, until the room is closed."""
        await asyncio.gather(*(file.follow(self._announce_edit) for file in self.catalog.watched.values()))

    async def close(self) -> None:
        """Answer every request at once, whatever it waits for, so that the server can stop."""
        self.news.close()
        for file in self.catalog.watched.values():
            file.stop()
        checks = []
        for table, _, _ in self._open.values():
            table.news.close()
            checks.append(asyncio.create_task(table.check_files()))
        if checks:
            await asyncio.wait(checks, timeout=_LAST_CHECK_SECONDS)
        await self.catalog.workers.close()
        await asyncio.gather(*checks, return_exceptions=True)

    async def release(self) -> None:
        """Leave the folder to the next server, once no request is under way."""
        for opened in list(self._open.values()):
            await opened.bots.stop()
        self._folder.release()

    def _announce_edit(self) -> None:
        self.news.announce()
        for table, _, _ in self._open.values():
            if self.catalog.may_be_file(table.seating.origin):
                table.news.announce()

    def _seat(self, table: Table) -> None:
        bots = BotSeats(table, self._pace)
        table.on_change = bots.wake
        self._open[table.name] = OpenTable(table, Follower(table), bots)
        self._names.add(table.name)

    async def _read_table(self, name: str, secret: str) -> None:
        files = TableFiles(self._folder, name)
        if not await asyncio.to_thread(files.seats.all_paths):  # somebody has deleted it
            return
        seating = await asyncio.to_thread(files.read_seating)
        _visitor(seating, secret)
        game = await self._read_game(files, seating)
        if misfit := seating.misfit(game.players):
            raise SaveError(f"{files.save.path.name} {misfit}")
        self._seat(Table(files, seating, game, self.catalog))

    async def _read_game(self, files: TableFiles, seating: Seating) -> Snapshot:
        content = await asyncio.to_thread(files.save.read)
        try:
            return await self.catalog.workers.run(self.catalog.lane("play", seating.origin), snapshot_of_save, content)
        except SaveError as error:
            raise SaveError(f"{files.save.path.name}: {error}") from None

    async def _make_room(self) -> None:
        """If the room is full, clear tables that are finished or were left long ago, the longest idle first."""
        if not self._is_full():
            return
        for last_saved, name in await asyncio.to_thread(self._by_age, list(self._names)):
            is_left = time.time() - last_saved > capacity.IDLE_DAYS * _SECONDS_A_DAY
            with suppress(CleverError):  # one that cannot be read or cleared stays
                if is_left or await self._is_finished(name, last_saved):
                    await self.clear(name)
            if not self._is_full():
                return
        raise RequestError("full", f"this server holds {capacity.TABLES} games already; clear one of yours first")

    def _is_full(self) -> bool:
        return len(self._names) >= capacity.TABLES

    def _by_age(self, names: list[str]) -> list[tuple[float, str]]:
        return sorted((TableFiles(self._folder, name).last_saved(), name) for name in names)

    async def _is_finished(self, name: str, last_saved: float) -> bool:
        if name in self._open:
            return self._open[name].table.game.is_over
        if self._known_unfinished.get(name) == last_saved:
            return False
        files = TableFiles(self._folder, name)
        game = await self._read_game(files, await asyncio.to_thread(files.read_seating))
        if not game.is_over:
            self._known_unfinished[name] = last_saved
        return game.is_over


def _visitor(seating: Seating, secret: str) -> Visitor:
    visitor = seating.visitor(secret)
    if visitor is None:
        raise RequestError("not_found", "this link leads to no seat; it may be cut short")
    return visitor


def _new_table_name(game: Snapshot) -> str:
    """A name such as `my-game-1f09c3ab`, which is safe as a file's name and in a URL."""
    stem = re.sub("[^a-z0-9]+", "-", game.rules_name.lower())
    return f"{stem}-{secrets.token_hex(4)}"
