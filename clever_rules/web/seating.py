"""Who sits where, and the secrets that let them move. It is kept in a file beside the game's save."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..errors import SaveError
from ..language.showing import one_line
from . import limits
from .refusal import Refusal

SUFFIX = ".seats.json"


def new_secret() -> str:
    return secrets.token_urlsafe(16)


class Seat(BaseModel):
    """A person at the host's screen (`here`), a person with a `link` of their own, or a `bot`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Literal["here", "link", "bot"]
    name: Annotated[str, Field(max_length=limits.NAME)] = ""
    bot: Annotated[str, Field(max_length=255)] = ""


@dataclass(frozen=True)
class Visitor:
    """Whoever holds one secret, and the `seats` that it moves for."""

    seats: tuple[int, ...]
    is_host: bool

    def own(self, player: int) -> int:
        if player not in self.seats:
            raise Refusal("forbidden", "your link does not move for that seat")
        return player

    def require_host(self, deed: str) -> None:
        if not self.is_host:
            raise Refusal("forbidden", f"only the host {deed}")


class Seating(BaseModel):
    """`origin` is the bundled name or the file of the rules. `links` holds the secrets of the seats that have one."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal[1] = 1
    origin: str | None
    seats: list[Seat]
    host: str = Field(default_factory=new_secret)
    links: dict[int, str] = {}

    @classmethod
    def of(cls, seats: list[Seat], origin: str | None) -> "Seating":
        links = {player: new_secret() for player, seat in enumerate(seats) if seat.kind == "link"}
        return cls(origin=origin, seats=seats, links=links)

    @classmethod
    def read(cls, path: Path) -> "Seating":
        try:
            return cls.model_validate_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
        except ValidationError:  # its message could quote a secret
            raise SaveError(f"{path.name} is damaged, or is from a newer release") from None

    def seated(self, *kinds: str) -> tuple[int, ...]:
        return tuple(player for player, seat in enumerate(self.seats) if seat.kind in kinds)

    def visitor(self, secret: str) -> Visitor | None:
        given = secret.encode(errors="replace")
        for player, known in [(None, self.host), *self.links.items()]:
            if secrets.compare_digest(given, known.encode()):
                return Visitor(self.seated("here"), True) if player is None else Visitor((player,), False)
        return None

    @property
    def names(self) -> list[str]:
        """A different name for each seat."""
        is_alone = len(self.seated("here", "link")) == 1
        wanted = [
            one_line(seat.name).strip()
            or (seat.bot.removesuffix(".bot").capitalize() if seat.kind == "bot" else "You" * is_alone)
            or f"Player {player + 1}"
            for player, seat in enumerate(self.seats)
        ]
        return [f"{name} {player + 1}" if wanted.count(name) > 1 else name for player, name in enumerate(wanted)]
