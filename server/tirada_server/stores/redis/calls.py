"""Calls to Redis that end soon, one way or the other."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha1
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import NoScriptError, RedisError

from tirada_server.stores.store import Unavailable

_PATIENCE_SECONDS = 2
_SILENT = "Redis is not answering"


class Calls:
    """Once Redis has gone silent, calls fail at once until it answers a ping.

    Otherwise each request in a queue would wait out its own timeout, one after another.
    """

    def __init__(self, client: Redis) -> None:
        self._client = client
        self._vigil: asyncio.Task[None] | None = None

    async def command(self, *words: object) -> Any:
        try:
            return await self._send(*words)
        except (RedisError, OSError) as error:
            raise Unavailable(str(error)) from error

    async def script(self, source: str, keys: Sequence[str], *arguments: object) -> Any:
        try:
            return await self._send("EVALSHA", _digest(source), len(keys), *keys, *arguments)
        except NoScriptError:
            return await self.command("EVAL", source, len(keys), *keys, *arguments)
        except (RedisError, OSError) as error:
            raise Unavailable(str(error)) from error

    async def close(self) -> None:
        if self._vigil:
            self._vigil.cancel()
            await asyncio.wait([self._vigil])
        await self._client.aclose(close_connection_pool=True)

    async def _send(self, *words: object) -> Any:
        if self._vigil:
            raise Unavailable(_SILENT)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await self._client.execute_command(*words)  # type: ignore[no-untyped-call]
        except TimeoutError:
            self._vigil = self._vigil or asyncio.create_task(self._await_an_answer())
            raise Unavailable(_SILENT) from None

    async def _await_an_answer(self) -> None:
        while True:
            # A refusal is an answer too: it comes quickly.
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    with suppress(RedisError, OSError):
                        await self._client.ping()
                self._vigil = None
                return


@cache
def _digest(source: str) -> str:
    return sha1(source.encode(), usedforsecurity=False).hexdigest()
