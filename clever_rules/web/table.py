"""One table: a game that is saved before anybody learns of a change to it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from ..errors import CleverError, IllegalMove, SaveError
from . import changes
from .catalog import Catalog
from .news import News
from .request_error import RequestError
from .seating import Seating, Visitor
from .snapshots import FileRules, Snapshot, snapshot_of_save
from .table_files import EarlierGame, SaveChanged, TableFiles
from .watched_file import WatchedFile
from .workers import Arguments, Result

_STALE = "the table has changed since you chose that"


class Table:
    """A game with its seats, as they are on disk. `notice` tells of the last thing that happened beside the moves.

    Whatever changes it does so within `turn`. A method that takes a `version` refuses a visitor who has not seen the
    latest one. `on_change` is called after each change of the game.
    """

    def __init__(self, files: TableFiles, seating: Seating, game: Snapshot, catalog: Catalog) -> None:
        self.name = files.name
        self.files = files
        self.seating = seating
        self.catalog = catalog
        self.news = News()
        self.notice = ""
        self.on_change: Callable[[], None] = lambda: None
        self._game = game
        self._turns = asyncio.Lock()
        self._is_cleared = False

    @property
    def rules_file(self) -> WatchedFile | None:
        """The file that its rules come from, if this run of the server watches it."""
        return self.catalog.watched_file_of(self.seating.origin)

    @property
    def latest_rules(self) -> FileRules | None:
        """The last version of that file that loaded."""
        file = self.rules_file
        return file.rules if file else None

    @property
    def game(self) -> Snapshot:
        """Its game, which knows the lines of its rules for as long as the file has these rules."""
        latest = self.latest_rules
        if latest is not None and latest.id == self._game.rules:
            return self._game._replace(file_rules=latest)
        return self._game

    @asynccontextmanager
    async def turn(self, version: str | None = None) -> AsyncIterator[None]:
        """Have the table to oneself."""
        async with self._turns:
            if self._is_cleared:
                raise RequestError("not_found", "this table was cleared")
            if version is not None and version != self.news.version:
                raise IllegalMove("stale", _STALE)
            yield

    async def work(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments, is_urgent: bool = False
    ) -> Result:
        """Run a job that is usually quick. An urgent one goes before those of other tables."""
        lane = self.catalog.lane("play", self.seating.origin)
        return await self.catalog.workers.run(lane, function, *arguments, sender=self.name, is_urgent=is_urgent)

    async def think(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Run a slow job, while the table goes on."""
        lane = self.catalog.lane("advice", self.seating.origin)
        return await self.catalog.workers.run(lane, function, *arguments, sender=self.name)

    # What visitors do

    async def play(self, visitor: Visitor, player: int, move: str, decision_id: str) -> None:
        """Make a move, if the decision that it answers is still the current one."""
        visitor.require_seat(player)
        async with self.turn():
            after = await self.work(changes.after_move, self.game, player, move, decision_id, self.seating.names)
            await self.save_and_show(after)

    async def roll(self, visitor: Visitor, faces: Sequence[tuple[str, int | str]], version: str) -> None:
        """Give the faces of real dice."""
        async with self.turn(version):
            await self.save_and_show(await self.work(changes.after_roll, self.game, visitor, faces))

    async def undo(self, visitor: Visitor, player: int, version: str) -> None:
        async with self.turn(version):
            game, notice = await self.work(changes.after_undo, self.game, self.seating, visitor, player)
            await self.save_and_show(game, notice)

    async def start_again(self, visitor: Visitor, version: str) -> None:
        """Start a new game for the same seats and links. The old one is kept."""
        visitor.require_host("starts a new game")
        async with self.turn(version):
            game = await self.work(changes.next_game, self.game, self.latest_rules)
            await self._replace_game(game, "This is a new game.", keeps_rules=False)

    async def reopen(self, visitor: Visitor, game_id: str, version: str) -> None:
        """Go on with an earlier game, under the rules that it was played by. The present one is kept."""
        visitor.require_host("opens an earlier game")
        async with self.turn(version):
            earlier = await self.earlier_game(game_id)
            game = await self.work(snapshot_of_save, earlier.content)
            if misfit := self.seating.misfit(game.players):
                raise SaveError(f"{earlier.file_name} {misfit}")
            await self._replace_game(game, f"This is the game of {earlier.file_name} again.", keeps_rules=True)

    async def earlier_game(self, game_id: str) -> EarlierGame:
        """Raises `RequestError`."""
        earlier = await asyncio.to_thread(self.files.earlier_game, game_id)
        if earlier is None:
            raise RequestError("bad_request", "that game's file was changed, is gone or cannot be read")
        return earlier

    async def clear(self) -> None:
        """End its links. Its saves stay. Raises `RequestError`."""
        async with self.turn():
            await self._check_files()
            await asyncio.to_thread(self.files.clear)
            self._is_cleared = True
            self.news.close()

    async def check_files(self) -> None:
        """Write again what has been lost from its files since the last move."""
        async with self.turn():
            await self._check_files()

    # Changing it, within a turn

    async def keep_game(self) -> str:
        """Keep the game as an earlier one, if it is begun. Returns the name of its file, or ""."""
        if not self._game.is_begun:
            return ""
        return await asyncio.to_thread(self.files.keep, self._game.text)

    async def save_and_show(self, game: Snapshot, notice: str = "", seating: Seating | None = None) -> None:
        """Write a game, and perhaps a seating, and only then make them the table's. Raises `CleverError`."""
        remarks = await self._write(seating or self.seating, game)
        self.seating = seating or self.seating
        self._show(game, f"{notice} {remarks}".strip())

    def announce(self, notice: str) -> None:
        self.notice = notice
        self.news.announce()

    def _show(self, game: Snapshot, notice: str) -> None:
        self._game = game
        self.announce(notice)
        self.on_change()

    async def _replace_game(self, game: Snapshot, notice: str, keeps_rules: bool) -> None:
        if kept_as := await self.keep_game():
            notice += f" The last one is kept as {kept_as}."
        latest = self.latest_rules
        has_latest_rules = latest is not None and latest.id == game.rules
        seating = self.seating.changed(keeps_rules=keeps_rules and not has_latest_rules, edits=None, cut=None)
        await self.save_and_show(game, notice, seating)

    async def _check_files(self) -> None:
        with suppress(CleverError):  # the next move meets the same trouble, and tells of it
            if remarks := await self._write(self.seating, self._game):
                self.announce(remarks)

    async def _write(self, seating: Seating, game: Snapshot) -> str:
        while True:
            try:
                return await asyncio.to_thread(self.files.write, seating, game.text)
            except SaveChanged as changed:
                if await self._take_over(changed.content):
                    raise IllegalMove("stale", _STALE) from None

    async def _take_over(self, content: bytes) -> bool:
        """Show the game that another program has put in the save, if it fits the table. Else give that file up."""
        try:
            game = await self.work(snapshot_of_save, content)
        except SaveError:
            self.files.save.give_up("was overwritten with something that is no save, or is damaged")
            return False
        if misfit := self.seating.misfit(game.players):
            self.files.save.give_up(misfit)
            return False
        notice = "Another program changed this game's file. The table now shows that game."
        if game.id != self._game.id and (kept_as := await self.keep_game()):
            notice += f" Its own is kept as {kept_as}."
        self.files.save.accept(content)
        self._show(game, notice)
        return True
