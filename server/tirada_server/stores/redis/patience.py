"""A timeout that doesn't blame Redis for this node's own slowness."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_TICKS = 20
_TICK_SECONDS = 0.1


@asynccontextmanager
async def patience() -> AsyncIterator[None]:
    """Raises `TimeoutError` after two seconds, in which a turn of the loop counts as one tick at
    most. A node that is busy for seconds on end must still get to read the answer that is waiting.
    """
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def tick(left: int) -> None:
        nonlocal timer
        if left:
            timer = loop.call_later(_TICK_SECONDS, tick, left - 1)
        else:
            timeout.reschedule(loop.time())

    async with asyncio.timeout(None) as timeout:
        timer = loop.call_later(_TICK_SECONDS, tick, _TICKS - 1)
        try:
            yield
        finally:
            timer.cancel()
