"""Group commit: appends that arrive together share one round trip and one fsync."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import NamedTuple

from tirada_server.stores.store import Append, Outcome, Unavailable

Write = Callable[[list[Append]], Awaitable[Sequence[Outcome | Unavailable]]]

_LARGEST_BATCH = 256


class _Waiting(NamedTuple):
    append: Append
    outcome: asyncio.Future[Outcome]


class Batches:
    """A lone append leaves on the next turn of the loop; those behind it leave when it is back.

    Only appends of the same `group` share a batch, as a Redis cluster demands of its slots.
    """

    def __init__(self, write: Write) -> None:
        self._write = write
        self._queues: dict[Hashable, list[_Waiting]] = {}
        self._writers: set[asyncio.Task[None]] = set()

    def submit(self, append: Append, group: Hashable = None) -> asyncio.Future[Outcome]:
        loop = asyncio.get_running_loop()
        if group not in self._queues:
            self._queues[group] = []
            writer = loop.create_task(self._drain(group))
            self._writers.add(writer)
            writer.add_done_callback(self._writers.discard)
        outcome: asyncio.Future[Outcome] = loop.create_future()
        self._queues[group].append(_Waiting(append, outcome))
        return outcome

    async def finish(self) -> None:
        await asyncio.gather(*self._writers)

    async def _drain(self, group: Hashable) -> None:
        queue = self._queues[group]
        while queue:
            batch = queue[:_LARGEST_BATCH]
            del queue[:_LARGEST_BATCH]
            await self._send(batch)
        del self._queues[group]

    async def _send(self, batch: list[_Waiting]) -> None:
        results: Sequence[Outcome | Exception]
        try:
            results = await self._write([waiting.append for waiting in batch])
        except Exception as error:
            results = [error] * len(batch)
        for waiting, result in zip(batch, results, strict=True):
            if waiting.outcome.cancelled():
                continue
            if isinstance(result, Exception):
                waiting.outcome.set_exception(result)
            else:
                waiting.outcome.set_result(result)
