"""The sending side of a websocket, where a reader that has stalled can hold up nobody."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache

from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from tirada_domain.records import encode
from tirada_server.wire.connections import PING, CountedConnection

LARGEST_BACKLOG = 32 * 1024 * 1024
"""Bytes that a socket may fall behind by, besides its largest message, before it is dropped."""

_COMFORTABLE_BACKLOG = 128 * 1024
_FRAGMENT = 64 * 1024
_CLOSE_SECONDS = 2
_CLOSE_CODES = {"restart": 1012}


class Flusher:
    """Writes what a node's sockets were sent, once the work in hand is done.

    An update and its reply then share a system call, and the calls come in one run, which costs
    far less than having them between pieces of Python.
    """

    def __init__(self) -> None:
        self._waiting: list[Sender] = []

    def flush_soon(self, sender: "Sender") -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._flush_all)
        self._waiting.append(sender)

    def _flush_all(self) -> None:
        waiting, self._waiting = self._waiting, []
        for sender in waiting:
            sender.flush()


@lru_cache(maxsize=4)
def _framed(message: bytes) -> bytes:
    """A table's sockets are sent the same message one after another."""
    return Frame(Opcode.BINARY, message).serialize(mask=False)


@cache
def _head_of_a_fragment(opcode: Opcode) -> bytes:
    """With this before it, a piece of a large message needn't be copied into a frame."""
    return Frame(opcode, bytes(_FRAGMENT), fin=False).serialize(mask=False)[:-_FRAGMENT]


def _fragments(message: bytes) -> Iterator[bytes | memoryview]:
    """Answers to the pings between them show that a slow reader is getting through, whatever a
    proxy has buffered.
    """
    whole, (*starts, last) = memoryview(message), range(0, len(message), _FRAGMENT)
    for start in starts:
        yield _head_of_a_fragment(Opcode.CONT if start else Opcode.BINARY)
        yield whole[start : start + _FRAGMENT]
        yield PING
    yield Frame(Opcode.CONT, whole[last:]).serialize(mask=False)


class Sender:
    __slots__ = ("_closing", "_connection", "_flusher", "_largest", "_unsent")

    def __init__(self, connection: CountedConnection, flusher: Flusher) -> None:
        self._connection = connection
        self._flusher = flusher
        self._unsent = b""
        self._largest = 0
        self._closing: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        """Never waits, so frames leave in the order of the calls."""
        if len(frame) > _FRAGMENT:
            self._largest = max(self._largest, len(frame))
            self.flush(*_fragments(frame))
            return
        if not self._unsent:
            self._flusher.flush_soon(self)
        self._unsent += _framed(frame)
        if len(self._unsent) > _COMFORTABLE_BACKLOG:
            self.flush()

    def flush(self, *more: bytes | memoryview) -> None:
        unsent, self._unsent = self._unsent, b""
        transport = self._connection.transport
        if self._connection.protocol.state is not State.OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > LARGEST_BACKLOG + self._largest:
            self._connection.drop("it fell too far behind")
            return
        if unsent:
            transport.write(unsent)
        if more:
            transport.writelines(more)

    @property
    def is_closing(self) -> bool:
        return self._closing is not None

    @property
    def is_congested(self) -> bool:
        return self._connection.transport.get_write_buffer_size() > _COMFORTABLE_BACKLOG

    async def drain(self) -> None:
        """Waits for the reader to catch up, before reading any more of its requests."""
        with suppress(OSError):
            await self._connection.drain()

    def say_goodbye(self, reason: str) -> None:
        """Closes soon, which leaves time for the reply to a request that caused this."""
        if self._closing is None:
            self._closing = asyncio.create_task(self._close(reason))

    async def _close(self, reason: str) -> None:
        self.send(encode({"op": "bye", "reason": reason}))
        self.flush()
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._connection.close(_CLOSE_CODES.get(reason, 1000))
        except (TimeoutError, ConnectionClosed):
            self._connection.transport.abort()
