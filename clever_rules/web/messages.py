"""What a browser may send."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import Request

from ..table.parts import Part
from . import limits
from .refusal import Refusal
from .seating import Seat

Text = Annotated[str, Field(max_length=600)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Offered(Message):
    game: Text


class NewTable(Offered):
    seats: list[Seat]
    dice: Literal["rolled", "real", "none"] = "rolled"


class Seen(Message):
    version: Text


class Tap(Message):
    """On a die, on a cell of an area, on a value of a part, or on a whole move."""

    die: Text | None = None
    area: Text | None = None
    cell: Text | None = None
    part: Part | None = None
    value: Text = ""
    move: Text | None = None


class Look(Message):
    """Which seat the browser would move for and whose sheet it wants, what is chosen, and what it has already."""

    player: Count | None = None
    sheet: Count | None = None
    decision: Text = ""
    chosen: dict[Part, Text] = {}
    tap: Tap | None = None
    is_wide: bool = False
    pieces: dict[Text, Text] = {}
    telling: Text = ""
    told: Count = 0


class ForPlayer(Message):
    player: Count


class Play(ForPlayer):
    move: Text
    decision: Text
    look: Look = Look()


class Roll(Seen):
    faces: list[tuple[Text, int]]
    look: Look = Look()


class Undo(Seen, ForPlayer):
    look: Look = Look()


M = TypeVar("M", bound=Message)


async def read(request: Request, kind: type[M]) -> M:
    """Another site's form cannot send JSON, so nothing else is read."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal("bad_request", "a request must be application/json")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.REQUEST_BYTES:
            raise Refusal("too_large", f"a request may have {limits.REQUEST_BYTES:,} bytes")
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal("bad_request", f"{'.'.join(map(str, first['loc'])) or 'the request'}: {first['msg']}") from None
