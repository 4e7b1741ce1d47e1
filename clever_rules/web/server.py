"""Runs the routes on uvicorn."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import uvicorn

from ..engine.game import Game
from . import limits, lobby
from .address import Address
from .app import app_of, link
from .room import Room
from .seating import Seat

_THREADS = 2 * limits.TABLES  # each table thinks in one and saves in one, so that none waits for another


class Server(uvicorn.Server):
    """`on_start` is given the address to open: the lobby's, or that of a table for the game to `resume`."""

    def __init__(
        self, room: Room, address: Address, on_start: Callable[[str], None], resume: Game | None = None
    ) -> None:
        config = uvicorn.Config(
            app_of(room, address),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._room, self._address, self._on_start, self._resume = room, address, on_start, resume

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        path = "/"
        if game := self._resume:
            name, seating = await self._room.open_table(game, [Seat(kind="here")] * game.players, None)
            path = link(name, seating.host)
        await super().startup(sockets)
        self._chores = asyncio.gather(self._room.follow_files(), asyncio.to_thread(lobby.offers, self._room.shelf))
        self._on_start(self._address.own + path)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._chores.cancel()
        self._room.close()
        await super().shutdown(sockets)
        await asyncio.gather(self._chores, return_exceptions=True)
