"""When to look for reference cycles. Play leaves none, but libraries do, as on a bad request."""

import asyncio
import gc
from collections.abc import Callable
from time import monotonic, thread_time

_SWEEP_SECONDS = 0.1
_MOST_SWEPT = 50_000
"""More would take over 10 ms. A table that has just been loaded can be millions."""
_REST = 200
"""After a sweep that found nothing, as a multiple of the time that it took."""
_A_DAY = 86_400


async def collect_garbage(is_idle: Callable[[], bool]) -> None:
    """In place of Python's own schedule, which would stop a command to look at every table.

    A full collection holds the loop in proportion to all that the node has, so it waits for the
    last table to go. A node that is never idle makes one a day.
    """
    gc.disable()
    gc.freeze()
    collected_at, has_been_busy = monotonic(), False
    while True:
        await _sweep()
        has_been_busy |= not is_idle()
        if (has_been_busy and is_idle()) or monotonic() - collected_at > _A_DAY:
            gc.unfreeze()
            gc.collect()
            collected_at, has_been_busy = monotonic(), False


async def _sweep() -> None:
    """Looks at the newest objects alone. Those that it passes over wait for a full collection."""
    await asyncio.sleep(_SWEEP_SECONDS)
    if gc.get_count()[0] > _MOST_SWEPT:
        gc.freeze()
    began = thread_time()
    if not gc.collect(0):
        await asyncio.sleep((thread_time() - began) * _REST)
        gc.freeze()
