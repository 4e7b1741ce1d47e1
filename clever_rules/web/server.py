"""Runs the web application on uvicorn."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import cast

import uvicorn

from ..engine.game import Game
from . import capacity
from .address import Address
from .connections import NEXT_REQUEST_SECONDS, Connection, Connections
from .lobby_api import games_on_offer
from .room import Room
from .routes import create_app

_THREADS = capacity.TABLES  # each table saves in one, so that none waits for another


class Server(uvicorn.Server):
    """Serves a room. `on_start` is given the URL to open: the lobby's, or that of a table for the game to `resume`."""

    def __init__(
        self, room: Room, address: Address, on_start: Callable[[str], None], resume: Game | None = None
    ) -> None:
        config = uvicorn.Config(
            create_app(room, address),
            loop="asyncio",
            http=Connection,
            workers=1,  # or uvicorn reads it from the environment
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=NEXT_REQUEST_SECONDS,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._room = room
        self._address = address
        self._on_start = on_start
        self._resume = resume

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        path = "/"
        if self._resume is not None:
            path = await self._room.resume(self._resume)
        await super().startup(sockets=[])  # so that uvicorn accepts no connection itself
        self._accept_connections(sockets or [])
        load_rulesets_early = games_on_offer(self._room.catalog)
        self._background_work = asyncio.gather(self._room.follow_files(), load_rulesets_early, return_exceptions=True)
        self._on_start(self._address.own + path)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._accepting.cancel()
        await asyncio.gather(self._accepting, return_exceptions=True)  # before its socket is closed
        cutting = asyncio.create_task(self._connections.cut_silent())
        await self._room.close()
        await super().shutdown(sockets)
        cutting.cancel()
        await self._background_work
        await self._room.release()

    def _accept_connections(self, listeners: list[socket.socket]) -> None:
        self._connections = Connections(
            lambda: Connection(self.config, self.server_state, app_state={}),
            cast(set[Connection], self.server_state.connections),
        )
        accepting = [self._connections.accept_from(listener) for listener in listeners]
        self._accepting = asyncio.gather(*accepting, self._connections.time_out())
