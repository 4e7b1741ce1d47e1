"""Lets browsers wait for a change."""

import asyncio
import secrets
from contextlib import suppress


class News:
    """`version` is new after each change, and after a restart."""

    def __init__(self) -> None:
        self._changed = asyncio.Event()
        self.version = secrets.token_hex(6)

    def announce(self) -> None:
        self._changed.set()
        self._changed, self.version = asyncio.Event(), secrets.token_hex(6)

    async def after(self, version: str, patience: float = 25) -> str:
        """The current version, as soon as it is another one or some seconds have passed."""
        if version == self.version:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), patience)
        return self.version
