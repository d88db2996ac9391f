"""Calls to one Redis server that end soon, one way or the other."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha1
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import NoScriptError, RedisError

from tirada_server.stores.redis.keys import health_key
from tirada_server.stores.redis.line import Line
from tirada_server.stores.redis.timeouts import FairTimeout, stop
from tirada_server.stores.store import Unavailable

_REPLICA_MILLISECONDS = 1000


class _TooFewReplicas(TimeoutError):
    pass


class Calls:
    """Once Redis has gone silent, or its replicas have, calls fail at once until that is over.

    Otherwise each request in a queue would wait out its own timeout, one after another.
    A `replicated` call must write something. It returns when `replicas` of them have that too.
    """

    def __init__(self, client: Redis, replicas: int = 0) -> None:
        self.health_key = health_key(0)
        """One that this server holds, if it is part of a cluster."""
        self._client = client
        self._line = Line(client)
        self._replicas = replicas
        self._silence = ""
        self._vigil: asyncio.Task[None] | None = None

    async def command(self, *words: object) -> Any:
        return await self._call(self._client.execute_command, *words)

    async def publish(self, channel: str, message: bytes) -> None:
        await self._call(self._line.ask, ("SPUBLISH", channel, message))

    async def script(
        self, source: str, keys: Sequence[str], *arguments: object, replicated: bool = False
    ) -> Any:
        rest = (len(keys), *keys, *arguments)
        return await self._call(self._evaluate, source, rest, replicated)

    async def check_health(self) -> None:
        await self._call(self._probe)

    async def close(self) -> None:
        self._silence = "this Redis is no longer in use"
        await stop(self._vigil)
        with suppress(RedisError, OSError):
            await self._line.close()
            await self._client.aclose(close_connection_pool=True)

    async def _call(self, exchange: Callable[..., Awaitable[Any]], *arguments: object) -> Any:
        if self._silence:
            raise Unavailable(self._silence)
        try:
            async with FairTimeout():
                return await exchange(*arguments)
        except TimeoutError as error:
            if not self._silence:
                self._silence = str(error) or "Redis is not answering"
                self._vigil = asyncio.create_task(self._await_an_answer())
            raise Unavailable(self._silence) from None
        except (RedisError, OSError) as error:
            raise Unavailable(str(error)) from error

    async def _evaluate(self, source: str, rest: Sequence[object], replicated: bool) -> Any:
        try:
            return await self._exchange(("EVALSHA", _digest(source), *rest), replicated)
        except NoScriptError:
            return await self._exchange(("EVAL", source, *rest), replicated)

    async def _exchange(self, words: tuple[Any, ...], replicated: bool) -> Any:
        if not (replicated and self._replicas):
            return await self._line.ask(words)
        # WAIT covers only its own connection's writes, and a pipeline keeps to one.
        async with self._client.pipeline(transaction=False) as pipeline:
            pipeline.execute_command(*words).wait(self._replicas, _REPLICA_MILLISECONDS)  # type: ignore[union-attr]
            reply, copies = await pipeline.execute(raise_on_error=False)
        for answer in (reply, copies):
            if isinstance(answer, Exception):
                raise answer
        if copies < self._replicas:
            raise _TooFewReplicas(f"{copies} of {self._replicas} Redis replicas answered")
        return reply

    async def _await_an_answer(self) -> None:
        while True:
            try:
                async with FairTimeout():
                    await self._probe()
            except TimeoutError:
                continue
            except (RedisError, OSError):
                pass  # a refusal is an answer too: it comes quickly
            self._silence = ""
            return

    async def _probe(self) -> None:
        await self._exchange(("SET", self.health_key, "", "EX", 60), replicated=True)


@cache
def _digest(source: str) -> str:
    return sha1(source.encode(), usedforsecurity=False).hexdigest()
