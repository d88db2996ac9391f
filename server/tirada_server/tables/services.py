"""What the tables of one node share, including all that a test may want to control."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

import structlog

from tirada_domain.dice.cup import Cup
from tirada_domain.dice.roll import Origin
from tirada_domain.engine.decide import Host
from tirada_domain.log.table import Past, Table
from tirada_domain.play.rulebook import Rulebook
from tirada_server.rulesets import rules_versions
from tirada_server.stores.store import Store, Unavailable
from tirada_server.tables.lockstep import Lockstep
from tirada_server.tables.slices import with_pauses

log = structlog.get_logger(__name__)


def _milliseconds() -> int:
    return time.time_ns() // 1_000_000


class Chores:
    """Work that nobody waits for, and that can be lost: the store's being down just ends it."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, chore: Coroutine[object, object, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(chore)
        self._running.add(task)
        task.add_done_callback(self._finished)
        if self._stopped:
            task.cancel()
        return task

    async def stop(self) -> None:
        self._stopped = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Unavailable):
            log.error("a background task crashed", exc_info=error)


async def _emptying(things: list[Any]) -> None:
    async for _ in with_pauses(range(len(things))):
        things.pop()


@dataclass(frozen=True)
class Services:
    store: Store
    rulebook: Rulebook
    clock: Callable[[], int] = _milliseconds
    entropy: Callable[[int], bytes] = secrets.token_bytes
    cup: Callable[[Callable[[Origin], bytes], bytes], Cup] = Cup
    chores: Chores = field(default_factory=Chores)
    lockstep: Lockstep = field(default_factory=Lockstep)

    def let_go(self, table: Table) -> None:
        """Call it just before dropping a table. Freeing forty big boards at once takes 50 ms."""
        boards = (each.board for each in table.world.encounters.values() if each.board)
        lost = table.ledger.last_hidden
        if len(large := [*boards, *lost.fog.values(), *lost.pictures.values()]) > 1:
            self.chores.start(_emptying(large))

    def host(self, key: bytes, past: Past) -> Host:
        versions = rules_versions(self.rulebook)
        return Host(self.rulebook, key, self.clock(), past, self.cup, versions)
