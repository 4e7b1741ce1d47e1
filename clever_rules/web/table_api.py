"""Answers the requests of those who sit at a table."""

import asyncio

from starlette.requests import Request

from . import messages
from .address import Address
from .advice import hints_for, pictures_before, review_of
from .earlier_games import summaries
from .hiding import visible_game
from .invitations import Invite, invitations
from .messages import Data, read_message
from .room import OpenTable, Room, seat_link
from .rulebooks import OpenRulebooks, rulebook_in_play
from .screen import Scene, encoded_screen
from .seating import Visitor
from .snapshots import Snapshot, game_of, snapshot_of_save


class TableApi:
    """One method for each route under /api/tables/NAME/. The visitor's secret is checked before any is called."""

    def __init__(self, room: Room, address: Address, rulebooks: OpenRulebooks) -> None:
        self._room = room
        self._catalog = room.catalog
        self._address = address
        self._rulebooks = rulebooks

    async def look(self, request: Request, at: OpenTable, visitor: Visitor) -> bytes:
        """The visitor's screen, after a tap if the request has one. A tap never changes the game."""
        look = await read_message(request, messages.Look)
        is_page_new = not look.telling and look.tap is None
        if is_page_new:
            await at.table.check_files()
        return await screen_of(at, visitor, look)

    async def news(self, request: Request, at: OpenTable, _visitor: Visitor) -> Data:
        """Wait until the table has changed."""
        seen = await read_message(request, messages.Seen)
        return {"version": await at.table.news.wait_for_change(seen.version, request)}

    async def play(self, request: Request, at: OpenTable, visitor: Visitor) -> bytes:
        play = await read_message(request, messages.Play)
        await at.table.play(visitor, play.player, play.move, play.decision)
        return await screen_of(at, visitor, play.look)

    async def roll(self, request: Request, at: OpenTable, visitor: Visitor) -> bytes:
        roll = await read_message(request, messages.Roll)
        await at.table.roll(visitor, roll.faces, roll.version)
        return await screen_of(at, visitor, roll.look)

    async def undo(self, request: Request, at: OpenTable, visitor: Visitor) -> bytes:
        undo = await read_message(request, messages.Undo)
        await at.table.undo(visitor, undo.player, undo.version)
        return await screen_of(at, visitor, undo.look)

    async def start_again(self, request: Request, at: OpenTable, visitor: Visitor) -> Data:
        seen = await read_message(request, messages.Seen)
        await at.table.start_again(visitor, seen.version)
        return {}

    async def earlier_games(self, _request: Request, at: OpenTable, _visitor: Visitor) -> Data:
        games = await asyncio.to_thread(lambda: list(at.table.files.earlier_games()))
        return {"games": await at.table.think(summaries, games, at.table.seating)}

    async def reopen(self, request: Request, at: OpenTable, visitor: Visitor) -> Data:
        choice = await read_message(request, messages.HostsChoice)
        await at.table.reopen(visitor, choice.game, choice.version)
        return {}

    async def follow(self, request: Request, at: OpenTable, visitor: Visitor) -> Data:
        choice = await read_message(request, messages.HostsChoice)
        await at.follower.follow(visitor, choice.game, choice.version)
        return {}

    async def hints(self, request: Request, at: OpenTable, visitor: Visitor) -> Data:
        wanted = await read_message(request, messages.ForPlayer)
        visitor.require_seat(wanted.player)
        return await at.table.think(hints_for, at.table.game, visitor.seats, wanted.player, self._catalog.bot_files)

    async def review(self, request: Request, at: OpenTable, _visitor: Visitor) -> Data:
        """The review of the present game, or of an earlier one, whose result a guest may still be looking at."""
        wanted = await read_message(request, messages.Review)
        game = await _game_to_review(at, wanted)
        return await at.table.think(review_of, game, self._catalog.bot_files)

    async def position(self, request: Request, at: OpenTable, _visitor: Visitor) -> Data:
        """The dice and the sheet before one move of a review."""
        wanted = await read_message(request, messages.Position)
        return await at.table.think(pictures_before, await _game_to_review(at, wanted), wanted.step)

    async def rules(self, _request: Request, at: OpenTable, _visitor: Visitor) -> Data:
        rulebook = await at.table.think(rulebook_in_play, at.table.game)
        self._rulebooks.add(rulebook)
        return {"html": rulebook.html}

    async def invitations(self, request: Request, at: OpenTable, visitor: Visitor) -> Data:
        """The link of each seat that has one, as text and as a QR code."""
        visitor.require_host("hands out the links")
        wanted = await read_message(request, Invite)
        names = at.table.seating.names
        links = at.table.seating.links
        paths = {names[player]: seat_link(at.table.name, secret) for player, secret in links.items()}
        return await asyncio.to_thread(invitations, self._address, wanted, paths)

    async def download_save(self, _request: Request, at: OpenTable, visitor: Visitor) -> Data:
        async with at.table.turn():
            text = await at.table.work(_save_to_hand_out, at.table.game, visitor)
        return {"name": f"{at.table.name}.json", "text": text}

    async def clear(self, _request: Request, at: OpenTable, visitor: Visitor) -> Data:
        visitor.require_host("clears the table")
        await self._room.clear(at.table.name)
        return {}


async def screen_of(at: OpenTable, visitor: Visitor, look: messages.Look) -> bytes:
    """A visitor's screen as JSON. First the table follows an edit of its rules, and its bots go on.

    It does not wait for a move that is being saved. The news tells of that move.
    """
    table = at.table
    if at.follower.may_be_behind():
        async with table.turn():
            await at.follower.catch_up()
    at.bots.wake()
    file = table.rules_file
    scene = Scene(
        table_name=table.name,
        version=table.news.version,
        game=table.game,
        seating=table.seating,
        visitor=visitor,
        notice=table.notice,
        faults=file.faults() if file and visitor.is_host else None,
        question=at.follower.question() if visitor.is_host else None,
    )
    return await table.work(encoded_screen, scene, look, is_urgent=look.tap is not None)


async def _game_to_review(at: OpenTable, wanted: messages.Review) -> Snapshot:
    if wanted.game in ("", at.table.game.id):
        return at.table.game
    earlier = await at.table.earlier_game(wanted.game)
    return await at.table.think(snapshot_of_save, earlier.content)


def _save_to_hand_out(game: Snapshot, visitor: Visitor) -> str:
    """Without hidden answers, and without the seed, which would tell the dice to come. This runs in a worker."""
    return visible_game(game_of(game), visitor.seats).to_json(include_seed=False)
