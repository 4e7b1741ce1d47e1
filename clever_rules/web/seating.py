"""Who sits where, and the secrets that let them move. It is kept in a file beside the game's save."""

import secrets
from codecs import BOM_UTF8
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..errors import SaveError
from ..language.showing import one_line
from ..table.names import distinct_names
from . import capacity
from .request_error import RequestError


def _new_secret() -> str:
    return secrets.token_urlsafe(16)


class Seat(BaseModel):
    """A person at the host's screen (`here`), a person with a `link` of their own, or a `bot`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["here", "link", "bot"]
    name: Annotated[str, Field(max_length=capacity.NAME_LENGTH)] = ""
    bot: Annotated[str, Field(max_length=255)] = ""  # its key in the catalog


@dataclass(frozen=True)
class Visitor:
    """Whoever holds one secret, and the `seats` that it moves for."""

    seats: tuple[int, ...]
    is_host: bool

    def require_seat(self, player: int) -> None:
        """Raise `RequestError` unless this visitor moves for that seat."""
        if player not in self.seats:
            raise RequestError("forbidden", "your link does not move for that seat")

    def require_host(self, does_what: str) -> None:
        """Raise `RequestError` unless this is the host. `does_what` ends the message, as in "clears the table"."""
        if not self.is_host:
            raise RequestError("forbidden", f"only the host {does_what}")


class Replay(BaseModel):
    """Identifies a game that an edit of the rules has left: a `digest` of its rules and of its first `steps`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    steps: int
    digest: str


class Edits(BaseModel):
    """A row of edits: the id of the `original` game from before them, and its latest `replays`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    original: str
    replays: list[Replay]


class Cut(BaseModel):
    """The id of a `game` that `had` some moves, of which an edit `left` fewer. The host has not chosen between them."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    game: str
    had: int
    left: int


class Seating(BaseModel):
    """The content of `NAME.seats.json`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1, 2] = 2  # 1 lacks the last three fields
    origin: str | None  # the bundled name or the file of the rules; None for a resumed save
    seats: list[Seat]
    host: str = Field(default_factory=_new_secret)  # the host's secret
    links: dict[int, str] = {}  # the secret of each seat that has a link
    keeps_rules: bool = False  # whether the host has chosen that this game follows no edits
    edits: Edits | None = None
    cut: Cut | None = None

    @classmethod
    def with_new_secrets(cls, seats: list[Seat], origin: str | None) -> "Seating":
        """The seating of a new table."""
        links = {player: _new_secret() for player, seat in enumerate(seats) if seat.kind == "link"}
        return cls(origin=origin, seats=seats, links=links)

    @classmethod
    def from_file(cls, content: bytes, file_name: str) -> "Seating":
        """Raises `SaveError`."""
        try:
            seating = cls.model_validate_json(content.removeprefix(BOM_UTF8))
        except ValidationError:  # its message could quote a secret
            raise SaveError(f"{file_name} is damaged, or is from a newer release") from None
        if not all(0 <= player < len(seating.seats) for player in seating.links):
            raise SaveError(f"{file_name} has a link for a seat that it lacks")
        return seating

    def to_file(self) -> bytes:
        """Always in the newest format."""
        return self.changed(format=2).model_dump_json(indent=1).encode() + b"\n"

    def changed(self, **fields: Any) -> "Seating":
        return self.model_copy(update=fields)

    def misfit(self, players: int) -> str:
        """Why a save for some players cannot be played here, or "". It follows the name of the save's file."""
        if players == len(self.seats):
            return ""
        return f"holds a game for {players}, but this table seats {len(self.seats)}"

    @property
    def people(self) -> list[int]:
        """The seats that are not bots."""
        return [player for player, seat in enumerate(self.seats) if seat.kind != "bot"]

    def visitor(self, secret: str) -> Visitor | None:
        """Who holds a secret. None if it is not one of this table's."""
        if _is_same_secret(secret, self.host):
            seats_here = tuple(player for player, seat in enumerate(self.seats) if seat.kind == "here")
            return Visitor(seats_here, is_host=True)
        for player, link_secret in self.links.items():
            if _is_same_secret(secret, link_secret):
                return Visitor((player,), is_host=False)
        return None

    @property
    def names(self) -> list[str]:
        """The name to show for each seat. Seats that would share one have their numbers added."""
        return distinct_names([self._wanted_name(player) for player in range(len(self.seats))])

    def _wanted_name(self, player: int) -> str:
        seat = self.seats[player]
        given_name = one_line(seat.name).strip()
        if given_name:
            return given_name
        numbered_name = f"Player {player + 1}"
        if seat.kind == "bot":
            return seat.bot.removesuffix(".bot").capitalize() or numbered_name
        return "You" if len(self.people) == 1 else numbered_name


def _is_same_secret(given: str, known: str) -> bool:
    """Compares in constant time, so that the time of an answer tells nothing of a secret."""
    return secrets.compare_digest(given.encode(errors="replace"), known.encode())
