"""Starting a node, and stopping it without cutting anyone off mid-request."""

import asyncio
import multiprocessing
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

import structlog
from aiohttp import web
from websockets.asyncio.server import Server, ServerConnection, serve

from tirada_domain.engine.catalog import make_rulebook
from tirada_domain.log.entry import part_decoder
from tirada_server.callers import Callers
from tirada_server.frames import LARGEST_FRAME
from tirada_server.garbage import collect_garbage
from tirada_server.node import Node
from tirada_server.ops.registry import all_ops
from tirada_server.post.scheduler import Scheduler
from tirada_server.rulesets import installed, rules_versions
from tirada_server.settings import Settings
from tirada_server.stores.store import Store, Unusable
from tirada_server.tables.services import Services
from tirada_server.tables.sessions import Sessions
from tirada_server.tables.snapshots import state_version
from tirada_server.wire.connections import CountedConnection
from tirada_server.wire.pages import Pages
from tirada_server.wire.requests import RequestLoop
from tirada_server.wire.sending import Flusher
from tirada_server.wire.sorting import Sorter

BACKLOG = 2048  # after a restart, every client connects at once

_DRAIN_SECONDS = 5
_PAGE_DRAIN_SECONDS = 1

log = structlog.get_logger(__name__)


def run(
    settings: Settings,
    store: Store,
    on_ready: Callable[[Settings, str], None],
    listener: socket.socket | None = None,
) -> None:
    """Serves until SIGINT or SIGTERM, or in a worker, until its supervisor is gone."""

    async def serve_until_told() -> None:
        told = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
                asyncio.get_running_loop().add_signal_handler(number, told.set)
        if supervisor := multiprocessing.parent_process():
            _when_ended(supervisor.sentinel, told.set)
        async with serving(settings, Services(store, make_rulebook(installed())), listener) as node:
            node.services.chores.start(collect_garbage(lambda: node.sessions.is_empty))
            on_ready(node.settings, store.description)
            await told.wait()

    with asyncio.Runner(loop_factory=_new_loop) as runner, suppress(KeyboardInterrupt):
        runner.run(serve_until_told())


@asynccontextmanager
async def serving(
    settings: Settings, services: Services, listener: socket.socket | None = None
) -> AsyncIterator[Node]:
    """A node that is listening. Its settings have the real port, should these ask for 0."""
    store = services.store
    # These read the code: now, before an upgrade can replace it under this process.
    all_ops()
    state_version(services.rulebook)
    rules_versions(services.rulebook)
    part_decoder()  # or the first table to be opened would wait for it
    async with AsyncExitStack() as stack:
        for warning in await store.start():
            log.warning(warning)
        stack.push_async_callback(store.close)
        stack.push_async_callback(services.chores.stop)
        sessions = Sessions(services)
        node = Node(settings, services, sessions, Scheduler(settings, services, sessions))
        stack.push_async_callback(node.scheduler.deliveries.finish)
        door = _Door(node)
        await door.open(listener)
        stack.push_async_callback(door.close)
        services.chores.start(node.sessions.keep_house())
        services.chores.start(node.scheduler.keep_watch())
        log.info("serving", address=node.settings.own_url, store=store.description)
        yield node
    log.info("stopped")


class _Door:
    _server: Server

    def __init__(self, node: Node) -> None:
        self._node = node
        self._pages = web.AppRunner(Pages(node).application, shutdown_timeout=_PAGE_DRAIN_SECONDS)
        self._flusher = Flusher()
        self._request_loops: set[RequestLoop] = set()

    async def open(self, listener: socket.socket | None) -> None:
        settings = self._node.settings
        place = {"sock": listener} if listener else {"host": settings.host, "port": settings.port}
        await self._pages.setup()
        pages = cast(web.Server, self._pages.server)
        sorter = partial(Sorter, Callers(settings), pages, settings.public_url)
        try:
            self._server = await serve(
                self._converse,
                **cast(Any, place),
                create_connection=cast(Any, sorter),
                compression=None,  # it costs three times the memory and five times the CPU
                max_size=LARGEST_FRAME,
                open_timeout=None,  # the sorter has already read the request
                server_header=None,
                backlog=BACKLOG,
            )
        except OSError as error:
            raise cant_listen(settings, error) from None
        self._node.settings = replace(settings, port=self._server.sockets[0].getsockname()[1])

    async def close(self) -> None:
        self._server.close(close_connections=False)
        for requests in self._request_loops:
            requests.end()
        # Not `wait_closed`, which also waits for connections that have never sent a request.
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await asyncio.gather(*(each.wait_closed() for each in self._server.connections))
        await self._pages.cleanup()

    async def _converse(self, connection: ServerConnection) -> None:
        counted = cast(CountedConnection, connection)
        counted.forget_the_handshake()
        requests = RequestLoop(self._node, counted, self._flusher)
        self._request_loops.add(requests)
        try:
            await requests.run()
        finally:
            self._request_loops.remove(requests)


def cant_listen(settings: Settings, error: OSError) -> Unusable:
    return Unusable(
        f"Can't listen on {settings.host}, port {settings.port}: {error.strerror or error}."
        " Choose another --host or --port."
    )


def _when_ended(sentinel: int, callback: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()

    def once() -> None:
        loop.remove_reader(sentinel)
        callback()

    with suppress(NotImplementedError):
        loop.add_reader(sentinel, once)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
