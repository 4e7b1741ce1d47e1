"""Requests that the server refuses for reasons of its own, and how any error is shown on the page."""

from typing import Any, Literal

from ..errors import CleverError
from ..wording.english import capital

Code = Literal["bad_request", "forbidden", "not_found", "too_large", "full", "unavailable", "not_saved"]

_HTTP_STATUSES: dict[Code, int] = {
    "bad_request": 400,
    "forbidden": 403,
    "not_found": 404,
    "too_large": 413,
    "full": 429,
    "unavailable": 503,
    "not_saved": 507,
}


class RequestError(CleverError):
    """A request that the server refuses. What the rules of the game refuse is an `IllegalMove` instead."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.status = _HTTP_STATUSES[code]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, str(self))


def as_sentence(message: str) -> str:
    """An error's message with a capital and a full stop. The name of a file or a field at its start keeps its case."""
    first_word, _, _ = message.partition(" ")
    if first_word.isalpha():
        message = capital(message)
    if message and message[-1].isalnum():
        message += "."
    return message
