"""Takes many tables' work through each stage together, so that a busy node's code stays warm.

A command goes through far more code than a processor's caches hold, and hardly any of it twice.
One stage fits, so running it for every table in turn does the same work in less time.
"""

import asyncio
from time import perf_counter
from types import TracebackType
from typing import Any, TypeVar, cast

from tirada_domain.stages import Staged
from tirada_server.tables.slices import SLICE_SECONDS

T = TypeVar("T")

_Job = tuple[Staged[Any], asyncio.Future[Any], float]
"""With the seconds that it has left in this turn of the loop."""


class Lockstep:
    """As with `in_slices`, each piece of work has one slice in a turn of the loop."""

    def __init__(self) -> None:
        self._waiting: list[_Job] | None = None
        """For the next turn. None if nothing has run lately."""

    async def run(self, work: Staged[T]) -> T:
        """On a quiet node it begins at once. Otherwise it waits a turn for company."""
        return await self._begin(work)

    def _begin(self, work: Staged[T]) -> asyncio.Future[T]:
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        is_quiet, waiting = self._waiting is None, self._next_turn()
        if is_quiet:
            self._advance([(work, result, SLICE_SECONDS)])
        else:
            waiting.append((work, result, SLICE_SECONDS))
        return result

    def _next_turn(self) -> list[_Job]:
        if self._waiting is None:
            self._waiting = []
            asyncio.get_running_loop().call_soon(self._take_a_turn, self._waiting)
        return self._waiting

    def _take_a_turn(self, waiting: list[_Job]) -> None:
        self._waiting = None
        self._advance([job for job in waiting if not job[1].cancelled()])

    def _advance(self, jobs: list[_Job]) -> None:
        now = perf_counter()
        while jobs:
            this_stage, jobs = jobs, []
            for work, result, seconds in this_stage:
                has_more = _run_a_stage(work, result)
                before, now = now, perf_counter()
                if has_more and (seconds := seconds - (now - before)) > 0:
                    jobs.append((work, result, seconds))
                elif has_more:
                    self._next_turn().append((work, result, SLICE_SECONDS))


def _run_a_stage(work: Staged[T], result: asyncio.Future[T]) -> bool:
    """Returns whether there are more."""
    try:
        next(work)
    except StopIteration as end:
        result.set_result(end.value)
    except Exception as error:
        # A frame that holds the future would make a cycle, if it were in the traceback.
        result.set_exception(error.with_traceback(cast(TracebackType, error.__traceback__).tb_next))
    else:
        return True
    return False
