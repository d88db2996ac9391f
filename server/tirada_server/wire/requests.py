"""One websocket's requests, answered one at a time and in order, but for a witness's links."""

import asyncio
from collections import deque
from contextlib import nullcontext, suppress
from functools import cache
from time import perf_counter

import structlog
from prometheus_client import Counter
from websockets.exceptions import ConnectionClosed
from websockets.typing import Data

from tirada_domain.phrases import Code, Refusal, phrase
from tirada_server import frames, metrics, rates
from tirada_server.node import Node
from tirada_server.ops.registry import Op, all_ops
from tirada_server.ops.visit import Visit
from tirada_server.stores.store import NoRoom, Unavailable
from tirada_server.tables.slices import current_share
from tirada_server.wire.connections import CountedConnection
from tirada_server.wire.sending import Flusher, Sender

LOBBY_SECONDS = 60
"""How long a socket may stay without opening a table."""

_REQUESTS_PER_TURN = 8
_MOST_READ_AHEAD = 16
_NOT_READS = frozenset({"act", "witness", "ping", "about"})
"""Play goes on while its address has to wait to read."""
_LEAST_READ = 4096
"""What a request counts for, in bytes, besides what it reads and is sent."""
_SMALL_FRAME = 4096
"""A larger one counts against its table's share of the event loop, even if it is a command."""
_BYTES_CHECKED_A_SECOND = 10_000_000

log = structlog.get_logger(__name__)


class RequestLoop:
    __slots__ = ("_connection", "_is_answering", "_is_ending", "_sender", "_timer", "_visit")

    def __init__(self, node: Node, connection: CountedConnection, flusher: Flusher) -> None:
        self._connection = connection
        self._sender = Sender(connection, flusher)
        self._visit = Visit(node, self._sender, connection.caller)
        self._is_answering = False
        self._is_ending = False
        self._timer: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        if self._visit.node.settings.rate_limit:
            self._allow_time_in_the_lobby()
        try:
            with metrics.SOCKETS.track_inprogress(), suppress(ConnectionClosed):
                await self._answer_requests()
        finally:
            if self._timer:
                self._timer.cancel()
            self._visit.leave()

    def end(self) -> None:
        """Tells the client to reconnect, once the request in hand has been answered."""
        self._is_ending = True
        if not self._is_answering:
            self._sender.say_goodbye("restart")

    def _allow_time_in_the_lobby(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(LOBBY_SECONDS, self._check_on_the_lobby)

    def _check_on_the_lobby(self) -> None:
        visit = self._visit
        if visit.has_opened:
            return
        if visit.is_uploading or self._is_answering:
            visit.is_uploading = False
            self._allow_time_in_the_lobby()
        else:
            self._sender.say_goodbye("idle")

    async def _answer_requests(self) -> None:
        answered = 0
        waiting: deque[Data] | None = None  # an empty one takes 600 bytes
        while True:
            frame = waiting.popleft() if waiting else await self._connection.recv()
            if self._sender.is_closing:
                continue
            self._is_answering = True
            if self._visit.is_witness:
                waiting = waiting or deque()
                await self._answer_with_an_ear_open(frame, waiting)
            else:
                self._sender.send(await self._answer(frame))
            self._is_answering = False
            if self._is_ending:
                self.end()
            elif self._sender.is_congested:
                await self._sender.drain()
            elif (answered := answered + 1) % _REQUESTS_PER_TURN == 0:
                await asyncio.sleep(0)  # a flood of requests that never wait would starve the rest

    async def _answer_with_an_ear_open(self, frame: Data, waiting: deque[Data]) -> None:
        """A request may be waiting for a call, which is waiting for a link on this very socket."""
        listening = asyncio.create_task(self._let_links_overtake(waiting))
        try:
            self._sender.send(await self._answer(frame))
        finally:
            listening.cancel()
            await asyncio.wait([listening])

    async def _let_links_overtake(self, waiting: deque[Data]) -> None:
        with suppress(ConnectionClosed):
            while len(waiting) < _MOST_READ_AHEAD and not self._sender.is_congested:
                if _may_overtake(frame := await self._connection.recv()):
                    self._sender.send(await self._answer(frame))
                    await asyncio.sleep(0)
                else:
                    waiting.append(frame)

    async def _answer(self, frame: str | bytes) -> bytes:
        request_id, name = None, "unknown"
        try:
            if isinstance(frame, str):
                raise Refusal(phrase("server.text_frame"), Code.BAD_REQUEST)
            if len(frame) > _SMALL_FRAME:
                await self._visit.share.wait()
                self._visit.share.spend(len(frame) / _BYTES_CHECKED_A_SECOND)
            envelope = frames.read_envelope(frame)
            request_id = envelope.id
            name = _known(envelope.op)
            if name in _NOT_READS:
                rates.reader.set(None)
                current_share.set(None)
                accepted = await self._accept(request_id, all_ops()[name], frame)
            else:
                accepted = await self._accept_a_read(request_id, all_ops()[name], frame)
        except Exception as error:
            return _refuse(request_id, name, _as_refusal(error, name))
        _counter(name, "ok").inc()
        return accepted

    async def _accept_a_read(self, request_id: str, op: Op, frame: bytes) -> bytes:
        """It counts against its address's bytes, and its table's share of the event loop."""
        caller, share = self._visit.caller, self._visit.share
        rates.reader.set(caller.reads)
        current_share.set(share)
        await caller.wait_to_read()
        caller.reads.overdraw(_LEAST_READ)
        await share.wait()
        began = perf_counter()
        try:
            accepted = await self._accept(request_id, op, frame)
        finally:
            share.spend(perf_counter() - began)
        caller.reads.overdraw(len(accepted))
        return accepted

    async def _accept(self, request_id: str, op: Op, frame: bytes) -> bytes:
        with self._visit.caller.presenting_a_secret() if op.takes_a_secret else nullcontext():
            reply = await op.handler(self._visit, frames.read(frame, op.request))
        return frames.acceptance(request_id, reply)


def _may_overtake(frame: Data) -> bool:
    with suppress(Refusal):
        return isinstance(frame, bytes) and frames.read_envelope(frame).op == "witness"
    return False


def _known(op: object) -> str:
    if isinstance(op, str) and op in all_ops():
        return op
    raise Refusal(phrase("server.unknown_op", known=sorted(all_ops())), Code.BAD_REQUEST, "op")


def _refuse(request_id: str | None, op: str, refusal: Refusal) -> bytes:
    """Kept in a variable of a frame that it passed through, a refusal would make a cycle."""
    _counter(op, refusal.code).inc()
    return frames.rejection(request_id, refusal)


def _as_refusal(error: Exception, op: str) -> Refusal:
    if isinstance(error, Refusal):
        log.debug("request refused", op=op, code=error.code, reason=error.reason.key)
        return error
    if isinstance(error, Unavailable):
        metrics.STORE_ERRORS.inc()
        log.warning("the store is unavailable", op=op, cause=str(error))
        is_full = isinstance(error, NoRoom)
        reason = phrase("server.disk_full") if is_full else phrase("server.unavailable")
        return Refusal(reason, Code.UNAVAILABLE)
    log.error("a request crashed", op=op, exc_info=error)
    return Refusal(phrase("server.crashed"), Code.STOPPED)


@cache
def _counter(op: str, code: str) -> Counter:
    return metrics.REQUESTS.labels(op, code)
