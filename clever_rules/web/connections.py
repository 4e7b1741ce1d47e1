"""Accepts connections, and closes those that stay silent, so that there is always room for one more.

uvicorn times a connection only between an answer and the next byte, and at its limit it refuses those who do speak.
asyncio accepts until the process has no file left, not even one for a save.
"""

import asyncio
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 1000
FIRST_REQUEST_SECONDS = 10  # in which a new connection must send a whole request
NEXT_REQUEST_SECONDS = 60  # in which it must then read each answer and send the next request

_WANTED_FILES = 2048
_FILES_FOR_OTHER_USES = 256  # saves, rulesets, pipes and modules
_ROOM_FOR_NEWCOMERS = 0.25  # if no more than this share of the connections is silent, those may just be new
_SWEEP_SECONDS = 1
_RETRY_SECONDS = 0.1


class Connection(H11Protocol):
    """uvicorn's HTTP connection, which also knows since when it has waited for its client."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_waiting(FIRST_REQUEST_SECONDS)

    def on_response_complete(self) -> None:
        self._start_waiting(NEXT_REQUEST_SECONDS)
        super().on_response_complete()

    @property
    def is_silent(self) -> bool:
        """Whether it is the client's turn: to begin a request, to finish one, or to read what it was sent."""
        if self.cycle is None or self.flow.write_paused:
            return True
        return self.cycle.more_body or self.cycle.response_complete

    def cut(self) -> None:
        """Close at once. An ordinary close would wait until the client has read all."""
        self.transport.abort()

    def _start_waiting(self, seconds: float) -> None:
        self.waiting_since = time.monotonic()
        self.silent_until = self.waiting_since + seconds


class Connections:
    """All connections of a server. `open_connections` is the set in which uvicorn's connections enter themselves."""

    def __init__(self, new_connection: Callable[[], Connection], open_connections: set[Connection]) -> None:
        self._new_connection = new_connection
        self._open = open_connections
        self._starting: set[asyncio.Task[None]] = set()
        self._limit = _connection_limit()

    async def accept_from(self, listener: socket.socket) -> None:
        """Take each new connection. This goes on until it is cancelled."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                client, _ = await loop.sock_accept(listener)
            except ConnectionError:  # the client has gone already
                continue
            except OSError:  # the system is out of files or memory
                self._cut_one()
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            task = asyncio.create_task(self._start(client))
            self._starting.add(task)
            task.add_done_callback(self._starting.discard)
            if len(self._open) + len(self._starting) > self._limit:
                await self._make_room()

    async def time_out(self) -> None:
        """Close each connection that has been silent for too long. This goes on until it is cancelled."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            now = time.monotonic()
            for connection in self._silent():
                if now > connection.silent_until:
                    connection.cut()

    async def cut_silent(self) -> None:
        """Close each connection as soon as it is silent, so that none keeps the server from stopping.

        This goes on until it is cancelled.
        """
        while True:
            for connection in self._silent():
                connection.cut()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _start(self, client: socket.socket) -> None:
        try:
            await asyncio.get_running_loop().connect_accepted_socket(self._new_connection, client)
        except OSError:
            client.close()

    async def _make_room(self) -> None:
        await asyncio.wait(self._starting)
        if len(self._open) > self._limit:
            self._cut_one()
            await asyncio.sleep(0)  # in which its socket is closed

    def _cut_one(self) -> None:
        """Close the connection that has been silent longest.

        If only a few are silent, they may be new and about to speak. Then the one goes that was answered longest
        ago. That is most likely a browser's long poll for news, which it simply sends again.
        """
        candidates = self._silent()
        if len(candidates) <= _ROOM_FOR_NEWCOMERS * len(self._open):
            candidates = list(self._open)
        if candidates:
            min(candidates, key=lambda connection: connection.waiting_since).cut()

    def _silent(self) -> list[Connection]:
        return [connection for connection in self._open if connection.is_silent]


def _connection_limit() -> int:
    """How many connections may be open, so that files are left for other uses."""
    files = _raise_limit_of_open_files()
    for_other_uses = min(_FILES_FOR_OTHER_USES, files // 2)
    return min(MOST_CONNECTIONS, files - for_other_uses)


def _raise_limit_of_open_files() -> int:
    """Ask the system for as many open files as a full server needs, and return how many of them it grants."""
    if sys.platform == "win32":  # where sockets do not count as files
        return _WANTED_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= _WANTED_FILES:
        return _WANTED_FILES
    wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(_WANTED_FILES, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return wanted
    return soft
