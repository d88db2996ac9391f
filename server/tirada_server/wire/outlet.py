"""The sending side of a websocket, where a reader that has stalled can hold up nobody."""

import asyncio

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from tirada_domain.records import encode
from tirada_server import metrics

LARGEST_BACKLOG = 4 * 1024 * 1024
"""Bytes that a socket may leave unread, beyond what the system buffers, before it is dropped."""

_COMFORTABLE_BACKLOG = 128 * 1024
_STALL_SECONDS = 30
_CLOSE_SECONDS = 2
_CLOSE_CODES = {"restart": 1012}


class Outlet:
    __slots__ = ("_closing", "_connection")

    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self._closing: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        """Never waits, so frames leave in the order of the calls."""
        if self._connection.transport.is_closing():
            return
        if self._backlog() > LARGEST_BACKLOG:
            self._drop()
        else:
            broadcast((self._connection,), frame)

    @property
    def is_closing(self) -> bool:
        return self._closing is not None

    @property
    def is_congested(self) -> bool:
        return self._backlog() > _COMFORTABLE_BACKLOG

    async def drain(self) -> None:
        """Waits for the reader to catch up, before reading any more of its requests."""
        try:
            async with asyncio.timeout(_STALL_SECONDS):
                await self._connection.drain()
        except (TimeoutError, OSError):
            self._drop()

    def say_goodbye(self, reason: str) -> None:
        """Closes soon, which leaves time for the reply to a request that caused this."""
        if self._closing is None:
            self._closing = asyncio.create_task(self._close(reason))

    async def _close(self, reason: str) -> None:
        self.send(encode({"op": "bye", "reason": reason}))
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._connection.close(_CLOSE_CODES.get(reason, 1000))
        except (TimeoutError, ConnectionClosed):
            self._connection.transport.abort()

    def _backlog(self) -> int:
        return self._connection.transport.get_write_buffer_size()

    def _drop(self) -> None:
        metrics.STALLED_SOCKETS.inc()
        self._connection.transport.abort()
