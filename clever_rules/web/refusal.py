"""What the server refuses, apart from what the rules do."""

from typing import Literal

from ..errors import CleverError

_STATUSES = {
    "bad_request": 400,
    "forbidden": 403,
    "not_found": 404,
    "too_large": 413,
    "full": 429,
    "not_saved": 507,
}
Code = Literal["bad_request", "forbidden", "not_found", "too_large", "full", "not_saved"]


class Refusal(CleverError):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code, self.status = code, _STATUSES[code]
