"""`Store` on Redis: a stream for each table, and an entry for each command."""

from collections.abc import Sequence
from itertools import chain
from typing import Self
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import key_slot

from tirada_server.stores.batches import Batches
from tirada_server.stores.redis import scripts
from tirada_server.stores.redis.calls import Calls
from tirada_server.stores.redis.doorbells import Doorbells
from tirada_server.stores.redis.fitness import ask, check_fitness
from tirada_server.stores.redis.keys import DUE, HEALTH, keys_of, name, table_of
from tirada_server.stores.store import (
    DRAFT_SECONDS,
    Append,
    Due,
    Listener,
    Outcome,
    Snapshot,
    Store,
    StoredEntry,
    Tip,
    Unavailable,
    Unusable,
)

_CONNECTIONS = 32
_STAGED_AT_ONCE = 1000  # Redis serves nobody else while a script runs


class RedisStore(Store):
    def __init__(self, client: Redis, description: str = "Redis") -> None:
        self.description = description
        self._clustered = False
        self._calls = Calls(client)
        self._doorbells = Doorbells(client)
        self._batches = Batches(self._append_all)

    @classmethod
    def from_url(cls, url: str) -> Self:
        try:
            # `Calls` has the timeouts. A retry could repeat a write whose reply was lost.
            pool = BlockingConnectionPool.from_url(
                url,
                max_connections=_CONNECTIONS,
                timeout=None,
                socket_timeout=None,
                retry=Retry(NoBackoff(), retries=0),
            )
        except ValueError:
            raise Unusable("--redis must be a URL such as redis://127.0.0.1:6379/0.") from None
        parts = urlsplit(url)
        place = parts.netloc.rpartition("@")[2] + parts.path
        return cls(Redis(connection_pool=pool), f"Redis, at {place}")

    async def start(self) -> list[str]:
        try:
            info = await ask(self._calls, "INFO")
            self._clustered = bool(info.get("cluster_enabled"))
            return await check_fitness(info, self._calls)
        except (Unavailable, Unusable) as error:
            await self.close()
            raise Unusable(f"Can't use {self.description}. {error}") from None

    async def close(self) -> None:
        await self._batches.finish()
        await self._doorbells.close()
        await self._calls.close()

    async def check_health(self) -> None:
        await self._calls.command("SET", HEALTH, "", "EX", 60)

    async def stage(self, table: str, entries: Sequence[StoredEntry]) -> None:
        for start in range(0, len(entries), _STAGED_AT_ONCE):
            await self._stage(table, b"", entries[start : start + _STAGED_AT_ONCE])

    async def create(self, table: str, key: bytes, entries: Sequence[StoredEntry]) -> None:
        await self.stage(table, entries[:-_STAGED_AT_ONCE])
        await self._stage(table, key, entries[-_STAGED_AT_ONCE:])

    async def _stage(self, table: str, key: bytes, entries: Sequence[StoredEntry]) -> None:
        fault = await self._calls.script(
            scripts.STAGE, keys_of(table), key, DRAFT_SECONDS, *chain.from_iterable(entries)
        )
        if fault == 1:
            raise ValueError(f"table {table} exists")
        if fault == 2:
            raise ValueError("the entries don't follow on from those staged")

    async def key(self, table: str) -> bytes | None:
        key: bytes | None = await self._calls.command("HGET", name(table, "meta"), "key")
        return key

    async def delete(self, table: str) -> None:
        await self._calls.command("UNLINK", *keys_of(table))
        await self.announce(table, b"")

    async def tables(self) -> list[str]:
        found: set[str] = set()
        cursor = None
        while cursor != 0:
            cursor, logs = await self._calls.command(
                "SCAN", cursor or 0, "MATCH", name("*", "log"), "COUNT", 1000
            )
            found.update(table_of(log) for log in logs)
        return sorted(found)

    async def append(self, append: Append) -> Outcome:
        slot = key_slot(append.table.encode()) if self._clustered else None
        return await self._batches.submit(append, slot)

    async def _append_all(self, appends: list[Append]) -> list[Outcome | Unavailable]:
        keys: list[str] = []
        values: list[object] = [self._doorbells.node]
        for table, entry, previous_head, begins_epoch in appends:
            listening = table in self._doorbells.confirmed
            keys += (name(table, "log"), name(table, "meta"))
            values += (*entry, previous_head, int(begins_epoch), int(listening))
        return [
            Outcome(result) if isinstance(result, int) else Unavailable(result.decode())
            for result in await self._calls.script(scripts.APPEND, keys, *values)
        ]

    async def read(self, table: str, first: int, last: int) -> list[StoredEntry]:
        if last < max(first, 1):
            return []
        found = await self._calls.command("XRANGE", name(table, "log"), max(first, 1), last)
        return [
            StoredEntry(int(id_.partition(b"-")[0]), got.get(b"head", b""), got.get(b"data", b""))
            for id_, got in found
        ]

    async def tip(self, table: str) -> Tip | None:
        found = await self._calls.script(scripts.TIP, keys_of(table))
        return Tip(found[0], found[1], needs_epoch=bool(found[2])) if found else None

    async def save_snapshot(self, table: str, version: str, snapshot: Snapshot) -> None:
        await self._calls.script(
            scripts.SAVE_SNAPSHOT, keys_of(table), version, *snapshot, DRAFT_SECONDS
        )

    async def snapshot(self, table: str, version: str, at_most: int) -> Snapshot | None:
        found = await self._calls.script(scripts.SNAPSHOT, keys_of(table), version, at_most)
        return Snapshot(int(found[0]), found[1]) if found else None

    async def put_blob(self, table: str, name: str, data: bytes | None) -> None:
        if data is None:
            await self._calls.command("HDEL", keys_of(table).blobs, name)
        else:
            await self._calls.script(scripts.PUT_BLOB, keys_of(table), name, data)

    async def blob(self, table: str, name: str) -> bytes | None:
        data: bytes | None = await self._calls.command("HGET", keys_of(table).blobs, name)
        return data

    async def blob_sizes(self, table: str) -> dict[str, int]:
        sizes = await self._calls.script(scripts.BLOB_SIZES, keys_of(table))
        return {blob.decode(): size for blob, size in sizes}

    async def add_due(self, due: Due) -> None:
        await self._calls.command("ZADD", DUE, due.time, f"{due.time}:{due.table}")

    async def drop_due(self, due: Due) -> None:
        await self._calls.command("ZREM", DUE, f"{due.time}:{due.table}")

    async def due(self, now: int, limit: int) -> list[Due]:
        members = await self._calls.command("ZRANGEBYSCORE", DUE, "-inf", now, "LIMIT", 0, limit)
        pairs = (member.decode().split(":", 1) for member in members)
        return [Due(table, int(time)) for time, table in pairs]

    def listen(self, table: str, listener: Listener | None) -> None:
        self._doorbells.listen(table, listener)

    async def announce(self, table: str, message: bytes) -> None:
        await self._calls.command("SPUBLISH", name(table, "log"), self._doorbells.node + message)
