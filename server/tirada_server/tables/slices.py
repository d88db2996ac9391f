"""Long work on the event loop, cut into slices so that the other tables are served in between."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import TypeVar, cast

from tirada_domain.stages import Staged

T = TypeVar("T")

SLICE_SECONDS = 0.005


async def in_slices(work: Staged[T]) -> T:
    """Work that fits in one slice never gives up the loop."""
    pause_at = perf_counter() + SLICE_SECONDS
    while True:
        try:
            next(work)
        except StopIteration as end:
            return cast(T, end.value)
        if perf_counter() > pause_at:
            await asyncio.sleep(0)
            pause_at = perf_counter() + SLICE_SECONDS


class Share:
    """One table's, for its reads. However many arrive together, they have one slice in a turn."""

    def __init__(self) -> None:
        self._spent = 0.0
        self._queue = asyncio.Lock()

    @property
    def _is_used_up(self) -> bool:
        return self._spent > SLICE_SECONDS

    async def wait(self) -> None:
        """Once the slice is used up, those who wait go on in order, one in each turn."""
        if self._is_used_up:
            async with self._queue:
                if self._is_used_up:
                    await asyncio.sleep(0)
                    self._spent = 0

    def spend(self, since: float) -> None:
        """On work that began at that `perf_counter`."""
        self._spent += perf_counter() - since

    async def run(self, work: Staged[T]) -> T:
        while True:
            began = perf_counter()
            try:
                next(work)
            except StopIteration as end:
                return cast(T, end.value)
            self.spend(since=began)
            await self.wait()


async def with_pauses(items: Iterable[T]) -> AsyncIterator[T]:
    """For a loop whose body may have to wait as well."""
    pause_at = perf_counter() + SLICE_SECONDS
    for item in items:
        if perf_counter() > pause_at:
            await asyncio.sleep(0)
            pause_at = perf_counter() + SLICE_SECONDS
        yield item


async def pause_if_long(since: float) -> None:
    """After one piece of work that began at that `perf_counter`."""
    if perf_counter() - since > SLICE_SECONDS:
        await asyncio.sleep(0)
