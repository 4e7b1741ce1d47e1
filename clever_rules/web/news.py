"""Lets browsers wait for a change, by long polling."""

import asyncio
import secrets

from starlette.requests import Request

_LONGEST_WAIT_SECONDS = 25


class News:
    """The `version` of a table or of the lobby. It is random, so it differs after each change and after a restart."""

    def __init__(self) -> None:
        self.version = _new_version()
        self._changed = asyncio.Event()
        self._is_closed = False

    def announce(self) -> None:
        """Take a new version, and wake all who wait."""
        self.version = _new_version()
        self._changed.set()
        self._changed = asyncio.Event()

    def close(self) -> None:
        """Wake all who wait, and let nobody wait again."""
        self._is_closed = True
        self.announce()

    async def wait_for_change(self, seen_version: str, request: Request) -> str:
        """The current version, as soon as it is not the one that was seen, or once the wait has been long.

        Starlette lets a handler run on when its browser has gone, so this also ends then. The request's body must
        have been read: the only message that is left to receive is the end of its connection.
        """
        if seen_version == self.version and not self._is_closed:
            ends = [asyncio.ensure_future(self._changed.wait()), asyncio.ensure_future(request.receive())]
            try:
                await asyncio.wait(ends, timeout=_LONGEST_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for end in ends:
                    end.cancel()
        return self.version


def _new_version() -> str:
    return secrets.token_hex(6)
