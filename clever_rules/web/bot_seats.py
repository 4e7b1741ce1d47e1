"""The bots at a table."""

import asyncio
from contextlib import suppress
from functools import lru_cache

from ..bots import Bot, load_bot
from ..errors import CleverError, IllegalMove
from ..language.ruleset import Ruleset
from ..table.open_entries import finished
from . import changes
from .catalog import fitting_bot
from .hiding import visible_game
from .long_entries import notation_of
from .snapshots import Snapshot, game_of
from .table import Table

_BOTS_AT_HAND = 64


class BotSeats:
    """Moves for a table's bots whenever they are asked. `pace` is the seconds that one waits while people watch."""

    def __init__(self, table: Table, pace: float) -> None:
        self._table = table
        self._pace = pace
        self._task: asyncio.Task[None] | None = None
        self._is_stopped = False

    def wake(self) -> None:
        are_playing = self._task is not None and not self._task.done()
        if self._waiting() and not are_playing and not self._is_stopped:
            self._task = asyncio.create_task(self._play())

    async def stop(self) -> None:
        """Let a move that is being written reach the disk, and make no more."""
        self._is_stopped = True
        if self._task is None:
            return
        with suppress(CleverError):  # a cleared table has no more turns
            async with self._table.turn():
                self._task.cancel()
        self._task.cancel()
        await asyncio.wait([self._task])

    def _waiting(self) -> list[int]:
        return [player for player in self._table.game.waiting_for if player not in self._table.seating.people]

    async def _play(self) -> None:
        table = self._table
        while waiting := self._waiting():
            player = waiting[0]
            people_only_watch = len(waiting) == len(table.game.waiting_for)
            if people_only_watch:
                await asyncio.sleep(self._pace)
            try:
                await self._move(player)
            except (CleverError, OSError) as error:
                notice = f"{table.seating.names[player]} cannot move: {error}."
                if notice != table.notice:
                    table.announce(notice)
                return  # the next look at the table tries again

    async def _move(self, player: int) -> None:
        """Make one move for a bot, unless its decision or the rules have changed while it thought."""
        table = self._table
        seen = table.game
        if player not in seen.waiting_for:
            return
        key = table.seating.seats[player].bot
        lane = table.catalog.lane(f"bot {key}", table.seating.origin)
        move, decision_id = await table.catalog.workers.run(
            lane, chosen_move, seen, player, table.catalog.bots.get(key)
        )
        async with table.turn():
            if table.game.rules != seen.rules:
                return
            try:
                game = await table.work(changes.after_move, table.game, player, move, decision_id)
                await table.save_and_show(game, table.notice)  # a notice stays until a person moves
            except IllegalMove as error:
                if error.code != "stale":
                    raise


def chosen_move(snapshot: Snapshot, player: int, source: str | None) -> tuple[str, str]:
    """A bot's move or whole entry, and the id of its decision. It sees no more than a person. This runs in a worker."""
    game = visible_game(game_of(snapshot), [player])
    bot = _seated_bot(source, game.ruleset, game.players, player)
    return notation_of(finished(game, bot(game.copy(), player), player, bot)), str(game.decision_id(player))


@lru_cache(maxsize=_BOTS_AT_HAND)
def _seated_bot(source: str | None, ruleset: Ruleset, players: int, player: int) -> Bot:
    """`greedy` stands in for a bot that is no longer on offer, or does not fit the rules as they now are."""
    seated = fitting_bot(source, ruleset, players, seed=player) if source else None
    return seated or load_bot("greedy", ruleset, players=players, seed=player)
