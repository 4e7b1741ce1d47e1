"""The routes: which path leads to which file or method, and how answers and errors become responses.

A seat's secret comes as a bearer token, so that it is in no address that a log or a cache could keep.
"""

from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ..errors import CleverError, IllegalMove
from ..extras import MissingExtra
from . import pad_api
from .address import Address
from .lobby_api import LobbyApi
from .messages import Data, encoded
from .request_error import RequestError, as_sentence
from .room import OpenTable, Room
from .rulebooks import OpenRulebooks
from .seating import Visitor
from .security import SecurityMiddleware
from .table_api import TableApi

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_EXPECTED_ERRORS = (CleverError, MissingExtra, ClientDisconnect)

Answer = Data | bytes  # the bytes are JSON already
Handler = Callable[[Request], Awaitable[Answer]]
TableHandler = Callable[[Request, OpenTable, Visitor], Awaitable[Answer]]


def create_app(room: Room, address: Address) -> Starlette:
    """The whole web application for a room."""
    rulebooks = OpenRulebooks()
    routes = [
        *_file_routes(),
        _picture_route(rulebooks),
        *_lobby_routes(LobbyApi(room, address, rulebooks)),
        *_table_routes(TableApi(room, address, rulebooks), room),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(SecurityMiddleware, address)],
        exception_handlers=dict.fromkeys(_EXPECTED_ERRORS, _error_response),
    )
    app.router.redirect_slashes = False  # behind a proxy, Starlette would redirect to our own scheme and port
    return app


def _file_routes() -> list[Route]:
    """Each file has a route of its own, so that no path from a request reaches the file system."""
    routes = [_file_route("/", _STATIC / "lobby.html"), _file_route("/table/{name}", _STATIC / "table.html")]
    for file in _STATIC.iterdir():
        if file.suffix in _MEDIA_TYPES:
            routes.append(_file_route(f"/static/{file.name}", file))
    return routes


def _lobby_routes(api: LobbyApi) -> list[Route]:
    handlers: dict[str, Handler] = {
        "games": api.games,
        "news": api.news,
        "bots": api.bots,
        "rules": api.rules,
        "tables": api.open_table,
    }
    return [_json_route(f"/api/{name}", handler) for name, handler in handlers.items()]


def _table_routes(api: TableApi, room: Room) -> list[Route]:
    handlers: dict[str, TableHandler] = {
        "look": api.look,
        "news": api.news,
        "play": api.play,
        "roll": api.roll,
        "undo": api.undo,
        "steps": pad_api.steps,
        "correction": pad_api.correction,
        "correct": pad_api.correct,
        "again": api.start_again,
        "earlier": api.earlier_games,
        "reopen": api.reopen,
        "follow": api.follow,
        "hints": api.hints,
        "review": api.review,
        "position": api.position,
        "rules": api.rules,
        "invitations": api.invitations,
        "save": api.download_save,
        "clear": api.clear,
    }
    return [_table_route(f"/api/tables/{{name}}/{last}", handler, room) for last, handler in handlers.items()]


def _file_route(path: str, file: Path) -> Route:
    async def send_file(_: Request) -> Response:
        return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix])

    return Route(path, send_file)


def _picture_route(rulebooks: OpenRulebooks) -> Route:
    async def send_picture(request: Request) -> Response:
        picture = rulebooks.picture(request.path_params["key"], request.path_params["file"])
        return Response(picture, media_type=_MEDIA_TYPES[".svg"])

    return Route("/books/{key}/{file}", send_picture)


def _json_route(path: str, handler: Handler) -> Route:
    async def send_json(request: Request) -> Response:
        return _json_response(await handler(request))

    return Route(path, send_json, methods=["POST"])


def _table_route(path: str, handler: TableHandler, room: Room) -> Route:
    """A route that only those reach who have one of the table's secrets."""

    async def admit(request: Request) -> Answer:
        secret = request.headers.get("authorization", "").removeprefix("Bearer ")
        table, visitor = await room.visit(request.path_params["name"], secret)
        return await handler(request, table, visitor)

    return _json_route(path, admit)


def _json_response(answer: Answer, status: int = 200) -> Response:
    return Response(answer if isinstance(answer, bytes) else encoded(answer), status, media_type="application/json")


async def _error_response(_: Request, error: Exception) -> Response:
    data = {"code": getattr(error, "code", "bad_request"), "message": as_sentence(str(error))}
    return _json_response(data, _http_status(error))


def _http_status(error: Exception) -> int:
    if isinstance(error, RequestError):
        return error.status
    if isinstance(error, IllegalMove):
        return 409  # Conflict
    return 400  # Bad Request
