"""Long work on the event loop, cut into slices so that the other tables are served in between."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextvars import ContextVar
from time import perf_counter
from typing import TypeVar, cast

from tirada_domain.stages import Staged

T = TypeVar("T")

SLICE_SECONDS = 0.005


class Share:
    """One slice in each turn of the loop, for all the work that is counted against it."""

    def __init__(self) -> None:
        self._spent = 0.0
        self._queue = asyncio.Lock()

    @property
    def is_used_up(self) -> bool:
        return self._spent > SLICE_SECONDS

    def spend(self, seconds: float) -> None:
        self._spent += seconds

    async def wait(self) -> None:
        """Once the slice is used up, those who wait go on in order, one in each turn."""
        if self.is_used_up:
            async with self._queue:
                if self.is_used_up:
                    await asyncio.sleep(0)
                    self._spent = 0


current_share: ContextVar[Share | None] = ContextVar("current_share", default=None)
"""That of the table which is being read. Any other work has a slice to itself."""


async def in_slices(work: Staged[T]) -> T:
    share = current_share.get() or Share()
    while True:
        began = perf_counter()
        try:
            next(work)
        except StopIteration as end:
            return cast(T, end.value)
        share.spend(perf_counter() - began)
        if share.is_used_up:
            await share.wait()


async def with_pauses(items: Iterable[T]) -> AsyncIterator[T]:
    """For a loop whose body may have to wait as well."""
    share, began = current_share.get() or Share(), perf_counter()
    for item in items:
        share.spend(perf_counter() - began)
        if share.is_used_up:
            await share.wait()
        began = perf_counter()
        yield item


async def pause_if_long(since: float) -> None:
    """After one piece of work that began at that `perf_counter`."""
    if perf_counter() - since > SLICE_SECONDS:
        await asyncio.sleep(0)
