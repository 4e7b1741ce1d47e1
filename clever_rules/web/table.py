"""One table: a game that is saved before anybody learns of a change to it."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ..bots import Bot, load_bot
from ..engine.game import Game
from ..errors import CleverError, IllegalMove, SaveError
from ..language.ruleset import Ruleset
from ..table import Keeper, Story
from ..table.taking_back import own_steps, take_back
from . import limits
from .news import News
from .picking import Picking
from .pieces import Panels
from .refusal import Refusal
from .replaying import blank_like, moves_in, replayed
from .seating import Seating, Visitor
from .shelf import Shelf

T = TypeVar("T")


class Table:
    """`game` is never changed in place: a change is made on a copy, which takes its place once it is on disk.

    `notice` tells of the last change of rules or of a fault, and `telling` is new whenever the story was rewritten.
    """

    def __init__(self, seating: Seating, keeper: Keeper, shelf: Shelf, pace: float) -> None:
        assert keeper.path
        self.seating, self.game, self.path, self.names = seating, keeper.game, keeper.path, seating.names
        self.edited = shelf.edited_at(seating.origin)
        self.news, self.notice = News(), ""
        self._keeper, self._shelf, self._pace = keeper, shelf, pace
        self._changing, self._thinking = asyncio.Lock(), asyncio.Lock()
        self._followed = self.game.ruleset
        self._uncut: tuple[Game, Path] | None = None  # the game before the rules changed, while nobody has moved since
        self._playing: asyncio.Task[None] | None = None
        self._bots: dict[tuple[int, Ruleset], Bot] = {}
        self._pickings: dict[int, Picking] = {}
        self.panels = Panels()
        self._begin_story()

    def picking(self, player: int) -> Picking:
        if player not in self._pickings:
            self._pickings[player] = Picking(self.game, player)
        return self._pickings[player]

    async def play(self, visitor: Visitor, player: int, move: str, decision: str) -> None:
        await self._change(lambda game: game.play(move, visitor.own(player), expect=decision))

    def may_roll(self, visitor: Visitor) -> bool:
        return bool(self.game.dice_to_roll) and (visitor.is_host or self.game.view()["active"] in visitor.seats)

    async def roll(self, visitor: Visitor, faces: Sequence[tuple[str, int]], version: str) -> None:
        def change(game: Game) -> None:
            if game.dice_to_roll and not self.may_roll(visitor):
                raise Refusal("forbidden", "the active player or the host gives the roll")
            game.roll(faces)

        await self._change(change, version)

    def may_undo(self, visitor: Visitor, player: int) -> bool:
        if not self.seating.links:
            return bool(own_steps(self.game, visitor.seats))
        with suppress(CleverError):
            self._undo(self.game.copy(), visitor, player)
            return True
        return False

    async def undo(self, visitor: Visitor, player: int, version: str) -> None:
        await self._change(lambda game: self._undo(game, visitor, player), version)

    def _undo(self, game: Game, visitor: Visitor, player: int) -> None:
        """People at one screen can agree to take back anything. With links, a roll or a new turn makes a move final."""
        if not self.seating.links:
            take_back(game, visitor.seats)
        elif visitor.is_host and game.manual_dice and game.history and game.history[-1].roll:
            game.undo()
        else:
            game.undo(visitor.own(player))

    async def start_again(self, visitor: Visitor, version: str) -> None:
        """A new game for the same seats and links. The old one is kept."""
        visitor.require_host("starts a new game")
        async with self._changing:
            self._expect(version)
            game = self.game
            fresh = blank_like(game, game.ruleset, manual_dice=game.manual_dice)
            kept = await asyncio.to_thread(self._keep, game) if moves_in(game) else None
            await self._replace(fresh, f"This is a new game. The last one is kept as {kept.name}." if kept else "")
            self._uncut = None

    async def attend(self) -> None:
        """Catch up with the rules' file, and let the bots go on."""
        async with self._changing:
            if self.edited and (ruleset := self.edited.ruleset) and ruleset != self._followed:
                self._followed = ruleset
                try:
                    await self._replace(*await asyncio.to_thread(self._under, ruleset))
                except CleverError as error:
                    self._tell(f"This game keeps its old rules: {error}.")
        self._wake_bots()

    async def think(self, work: Callable[[Game], T]) -> T:
        """Do slow work on a copy of the game, while the server goes on answering."""
        async with self._thinking:
            return await asyncio.to_thread(work, self.game.copy())

    def close(self) -> None:
        if self._playing:
            self._playing.cancel()
        self.news.announce()

    def _under(self, ruleset: Ruleset) -> tuple[Game, str]:
        old = self._uncut[0] if self._uncut else self.game
        game, reason = replayed(old, ruleset)
        Story(game)  # scores every step, so it meets the faults that would keep the game from being shown
        if not moves_in(old):
            return game, "The rules were reloaded."
        self._uncut = self._uncut or (old, self._keep(old))
        extent = f"{moves_in(game)} of {moves_in(old)} moves were replayed. {reason}." if reason else "All moves stand."
        return game, f"The rules were reloaded. {extent} The old game is kept as {self._uncut[1].name}."

    def _keep(self, game: Game) -> Path:
        for number in range(1, limits.KEPT_GAMES + 1):
            if not (path := self.path.with_suffix(f".{number}.json")).exists():
                _save(Keeper(game), game, path)
                return path
        raise Refusal("full", f"this table has kept {limits.KEPT_GAMES} earlier games; start a new table")

    def _expect(self, version: str | None) -> None:
        if version not in (None, self.news.version):
            raise IllegalMove("stale", "the table has changed since you chose that")

    async def _change(self, change: Callable[[Game], object], version: str | None = None) -> None:
        async with self._changing:
            self._expect(version)
            change(game := self.game.copy())
            await self._replace(game, "")
            self._uncut = None

    async def _replace(self, game: Game, notice: str) -> None:
        for player in range(game.players):
            game.score(player)  # rules can have a fault that only now shows; the table must stay as it is then
        try:
            await asyncio.to_thread(_save, self._keeper, game, self.path)
        except SaveError:  # another program has played on in the file
            self._keeper = await asyncio.to_thread(Keeper.open, self.path)
            self._adopt(self._keeper.game, "Another program changed this game's file. The table now shows that game.")
            raise IllegalMove("stale", "the table has changed since you chose that") from None
        self._adopt(game, notice)

    def _adopt(self, game: Game, notice: str) -> None:
        goes_on = game.ruleset == self.game.ruleset and game.history[: len(self.story.told)] == self.game.history
        self.game, self._pickings = game, {}
        if goes_on:
            self.story.follow(game)
        else:
            self._begin_story()
        self._tell(notice)
        self._wake_bots()

    def _begin_story(self) -> None:
        self.story, self.telling = Story(self.game, self.names), secrets.token_hex(6)

    def _tell(self, notice: str) -> None:
        self.notice = notice
        self.news.announce()

    def _waiting_bots(self) -> list[int]:
        return [player for player in self.game.waiting_for if self.seating.seats[player].kind == "bot"]

    def _wake_bots(self) -> None:
        if self._waiting_bots() and (self._playing is None or self._playing.done()):
            self._playing = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while waiting := self._waiting_bots():
            if len(waiting) == len(self.game.waiting_for):  # people are watching
                await asyncio.sleep(self._pace)
            try:
                await self._play_bot(waiting[0])
            except (CleverError, OSError) as error:
                if (notice := f"{self.names[waiting[0]]} cannot move: {error}.") != self.notice:
                    self._tell(notice)
                return  # the next look at the table tries again

    async def _play_bot(self, player: int) -> None:
        def choose(game: Game) -> tuple[Ruleset, int, str]:
            move = self._bot(player, game)(game, player) if player in game.waiting_for else ""
            return game.ruleset, game.decision_id(player), str(move)

        ruleset, decision, move = await self.think(choose)
        async with self._changing:
            game = self.game.copy()
            if move and (ruleset, decision) == (game.ruleset, game.decision_id(player)):
                game.play(move, player)
                await self._replace(game, self.notice if self._uncut else "")

    def _bot(self, player: int, game: Game) -> Bot:
        """`greedy` stands in for a bot that does not fit the rules as they now are."""
        if (key := (player, game.ruleset)) not in self._bots:
            self._bots = {known: bot for known, bot in self._bots.items() if known[1] == game.ruleset}
            wanted = self._shelf.bot(self.seating.seats[player].bot, game.ruleset, game.players, player)
            self._bots[key] = wanted or load_bot("greedy", game.ruleset, players=game.players, seed=player)
        return self._bots[key]


def _save(keeper: Keeper, game: Game, path: Path) -> None:
    keeper.game = game
    try:
        keeper.save_as(path)
    except OSError as error:
        raise Refusal("not_saved", f"the game cannot be saved, so nothing has changed: {error.strerror}") from None
