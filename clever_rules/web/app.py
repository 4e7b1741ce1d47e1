"""The routes. A table's secret comes as a bearer token, so it is in no address that a log or a cache could keep."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path

import segno
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ..errors import CleverError, IllegalMove
from ..extras import MissingExtra
from ..language.showing import shown
from . import lobby, messages
from .address import Address
from .advice import hints_for, review_of
from .books import Books, book_of
from .guard import Guard
from .messages import read
from .prompt import Data, sentence
from .refusal import Refusal
from .room import Room
from .screen import screen
from .seating import Visitor
from .table import Table

_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

Endpoint = Callable[[Request], Awaitable[Response]]
Seated = Callable[[Request, Table, Visitor], Awaitable[Data]]


def link(name: str, secret: str) -> str:
    """The path of a seat. A browser sends no server what follows the #."""
    return f"/table/{name}#{secret}"


def app_of(room: Room, address: Address) -> Starlette:
    api = _Api(room, address)
    in_lobby = {"games": api.games, "news": api.lobby_news, "bots": api.bots, "rules": api.offered_rules}
    at_table: list[Seated] = [api.look, api.news, api.play, api.roll, api.undo, api.again, api.hints, api.review]
    at_table += [api.rules, api.invitations, api.save, api.clear]
    routes = [
        Route("/", _file(_STATIC / "lobby.html")),
        Route("/table/{name}", _file(_STATIC / "table.html")),
        *(Route(f"/static/{path.name}", _file(path)) for path in _STATIC.iterdir() if path.suffix in _TYPES),
        Route("/books/{key}/{file}", api.picture),
        *(Route(f"/api/{name}", _json(answer), methods=["POST"]) for name, answer in in_lobby.items()),
        Route("/api/tables", _json(api.open_table), methods=["POST"]),
        *(Route(f"/api/tables/{{name}}/{each.__name__}", api.seated(each), methods=["POST"]) for each in at_table),
    ]
    handlers = dict.fromkeys((CleverError, MissingExtra, ClientDisconnect), _refused)
    return Starlette(routes=routes, middleware=[Middleware(Guard, address)], exception_handlers=handlers)


def _file(path: Path) -> Endpoint:
    async def endpoint(_: Request) -> Response:
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    return endpoint


def _json(answer: Callable[[Request], Awaitable[Data]]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        return _response(await answer(request))

    return endpoint


def _response(data: Data, status: int = 200) -> Response:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Response(shown(text), status, media_type="application/json")


async def _refused(_: Request, error: Exception) -> Response:
    status = error.status if isinstance(error, Refusal) else 409 if isinstance(error, IllegalMove) else 400
    return _response({"code": getattr(error, "code", "bad_request"), "message": sentence(error)}, status)


class _Api:
    def __init__(self, room: Room, address: Address) -> None:
        self._room, self._shelf, self._address, self._books = room, room.shelf, address, Books()

    async def games(self, _: Request) -> Data:
        about = {"version": self._room.news.version, "is_shared": self._address.shared is not None}
        return about | await asyncio.to_thread(lobby.offers, self._shelf)

    async def lobby_news(self, request: Request) -> Data:
        return {"version": await self._room.news.after((await read(request, messages.Seen)).version)}

    async def bots(self, request: Request) -> Data:
        return {
            "bots": await asyncio.to_thread(lobby.bots_for, self._shelf, (await read(request, messages.Offered)).game)
        }

    async def offered_rules(self, request: Request) -> Data:
        key = (await read(request, messages.Offered)).game
        return {"html": self._books.lend(await asyncio.to_thread(lambda: book_of(self._shelf.ruleset(key))))}

    async def picture(self, request: Request) -> Response:
        return Response(self._books.picture(**request.path_params), media_type=_TYPES[".svg"])

    async def open_table(self, request: Request) -> Data:
        wanted = await read(request, messages.NewTable)
        game = await asyncio.to_thread(lobby.new_game, self._shelf, wanted)
        name, seating = await self._room.open_table(game, wanted.seats, self._shelf.origin(wanted.game))
        return {"link": link(name, seating.host)}

    def seated(self, answer: Seated) -> Endpoint:
        async def admit(request: Request) -> Data:
            secret = request.headers.get("authorization", "").removeprefix("Bearer ")
            return await answer(request, *await self._room.visit(request.path_params["name"], secret))

        return _json(admit)

    async def look(self, request: Request, table: Table, visitor: Visitor) -> Data:
        look = await read(request, messages.Look)
        await table.attend()
        return screen(table, visitor, look)

    async def news(self, request: Request, table: Table, _: Visitor) -> Data:
        return {"version": await table.news.after((await read(request, messages.Seen)).version)}

    async def play(self, request: Request, table: Table, visitor: Visitor) -> Data:
        play = await read(request, messages.Play)
        await table.play(visitor, play.player, play.move, play.decision)
        return screen(table, visitor, play.look)

    async def roll(self, request: Request, table: Table, visitor: Visitor) -> Data:
        roll = await read(request, messages.Roll)
        await table.roll(visitor, roll.faces, roll.version)
        return screen(table, visitor, roll.look)

    async def undo(self, request: Request, table: Table, visitor: Visitor) -> Data:
        undo = await read(request, messages.Undo)
        await table.undo(visitor, undo.player, undo.version)
        return screen(table, visitor, undo.look)

    async def again(self, request: Request, table: Table, visitor: Visitor) -> Data:
        await table.start_again(visitor, (await read(request, messages.Seen)).version)
        return {}

    async def hints(self, request: Request, table: Table, visitor: Visitor) -> Data:
        player = visitor.own((await read(request, messages.ForPlayer)).player)
        return await table.think(lambda game: hints_for(game, player, self._shelf.adviser(game.ruleset)))

    async def review(self, _: Request, table: Table, __: Visitor) -> Data:
        return await table.think(lambda game: review_of(game, self._shelf.adviser(game.ruleset)))

    async def rules(self, _: Request, table: Table, __: Visitor) -> Data:
        return {"html": self._books.lend(await asyncio.to_thread(book_of, table.game.ruleset))}

    async def invitations(self, request: Request, table: Table, visitor: Visitor) -> Data:
        visitor.require_host("hands out the links")
        base, name = self._address.shared or self._address.own, request.path_params["name"]
        links = {player: base + link(name, secret) for player, secret in table.seating.links.items()}
        seats = [
            {
                "name": table.names[player],
                "link": url,
                "code": segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True),
            }
            for player, url in links.items()
        ]
        return {"is_shared": self._address.shared is not None, "seats": seats}

    async def save(self, _: Request, table: Table, __: Visitor) -> Data:
        return {"name": table.path.name, "text": table.game.to_json(include_seed=False)}

    async def clear(self, request: Request, _: Table, visitor: Visitor) -> Data:
        visitor.require_host("clears the table")
        self._room.clear(request.path_params["name"])
        return {}
