"""What a browser may send, the reading of it from a request, and the encoding of an answer."""

import json
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import Request

from ..language.showing import shown
from ..table.parts import Part
from . import capacity
from .request_error import RequestError
from .seating import Seat

Data = dict[str, Any]  # an answer or a part of one, ready for JSON

Text = Annotated[str, Field(max_length=600)]
Moves = Annotated[str, Field(max_length=6000)]  # a move, or all those of one entry; see long_entries.py
Count = Annotated[int, Field(ge=0, le=1_000_000)]

AskedPart = Literal[Part, "move"]
ChosenPart = Literal[AskedPart, "dice", "action", "held", "begun"]
Chosen = dict[ChosenPart, str]
"""The parts of a move, and what only taps choose: some `dice` of a sum, an `action` for an entry, `held` dice, and the
moves with which an entry is `begun`."""


class Message(BaseModel):
    """The JSON body of a request."""

    model_config = ConfigDict(extra="forbid", strict=True)


class ForGame(Message):
    """Names a ruleset by its key in the catalog."""

    game: Text


class NewTable(ForGame):
    """The lobby's form. The dice are `rolled` by the server, are `real`, or are `none` for a score pad."""

    seats: list[Seat]
    dice: Literal["rolled", "real", "none"] = "rolled"


class Seen(Message):
    """The version of the table, or of the lobby, that the browser shows."""

    version: Text


class HostsChoice(Seen):
    """The host's choice of a `game`: the id of an earlier one to go on with, or the key of a file to follow."""

    game: Text


class Review(Message):
    """Names a finished `game` of a table by its id. Without one, it means the present game."""

    game: Text = ""


class Position(Review):
    """Names a move of such a game, by its index in the history."""

    step: Count


class Tap(Message):
    """A tap on a `die`, an `action`, a `cell` of an `area`, a `value` of a `part`, or a whole `move` among the hints.

    One that names nothing starts the choice anew.
    """

    die: Text | None = None
    action: Text | None = None
    area: Text | None = None
    cell: Text | None = None
    part: AskedPart | None = None
    value: Text = ""
    move: Moves | None = None


class Look(Message):
    """Asks for a screen. The server keeps nothing about a browser, so this holds all of the browser's state."""

    player: Count | None = None  # the seat that it would like to move for
    sheet: Count | None = None  # the seat whose sheet it would like to show
    decision: Text = ""  # the id of the decision that `chosen` and `tap` are meant for
    chosen: dict[ChosenPart, Moves] = {}
    tap: Tap | None = None
    is_wide: bool = False
    room_width: Count = 0  # the pixels into which it would like the whole sheet packed, if any
    room_height: Count = 0
    pieces: dict[Text, Text] = {}  # the digest of each fragment that it has
    telling: Text = ""  # identifies the story that it has
    told: Count = 0  # ignored; an open page of release 1.1 sends it


class ForPlayer(Message):
    """Names a seat."""

    player: Count


class Play(ForPlayer):
    """A move in notation, with the id of the decision that it answers. `look` asks for the screen after it."""

    move: Moves
    decision: Text
    look: Look = Look()


class Roll(Seen):
    """The faces of real dice, in the order in which they were tapped."""

    faces: list[tuple[Text, int | Text]]
    look: Look = Look()


class Undo(Seen, ForPlayer):
    """Takes back a seat's last move."""

    look: Look = Look()


def encoded(answer: Data) -> bytes:
    """An answer as JSON."""
    return shown(json.dumps(answer, ensure_ascii=False, separators=(",", ":"))).encode()


AnyMessage = TypeVar("AnyMessage", bound=Message)


async def read_message(request: Request, kind: type[AnyMessage]) -> AnyMessage:
    """A request's body as a message of some kind. Raises `RequestError`."""
    _require_json(request)
    body = await _read_body(request)
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(str(key) for key in first["loc"])
        raise RequestError("bad_request", f"{field or 'the request'}: {first['msg']}") from None


def _require_json(request: Request) -> None:
    """A form on another site cannot send this content type, so no other is read."""
    media_type, _, _ = request.headers.get("content-type", "").partition(";")
    if media_type.strip().lower() != "application/json":
        raise RequestError("bad_request", "a request must be application/json")


async def _read_body(request: Request) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > capacity.REQUEST_BYTES:
            raise RequestError("too_large", f"a request may have {capacity.REQUEST_BYTES:,} bytes")
    return body
