"""`Store` on Redis: a stream for each table, and an entry for each command."""

import asyncio
from collections.abc import Sequence
from itertools import chain
from typing import Self

from redis.crc import key_slot

from tirada_server.stores.batches import Batches
from tirada_server.stores.redis import scripts
from tirada_server.stores.redis.calls import Calls
from tirada_server.stores.redis.keys import DUE, LAYOUT, keys_of, name, note_key, table_of
from tirada_server.stores.redis.primaries import FoundPrimaries, Primaries
from tirada_server.stores.redis.requirements import (
    check_layout,
    check_requirements,
    continuity_warnings,
)
from tirada_server.stores.redis.rights import check_rights
from tirada_server.stores.redis.urls import RedisUrl
from tirada_server.stores.store import (
    DRAFT_SECONDS,
    Absence,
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

_STAGED_AT_ONCE = 1000  # Redis serves nobody else while a script runs
_ABSENCE_SECONDS = 30 * 86_400


class RedisStore(Store):
    """With `replicas`, nobody hears of an entry until that many of them have it."""

    def __init__(
        self,
        primaries: Primaries,
        description: str = "Redis",
        replicas: int = 0,
        read_only: bool = False,
    ) -> None:
        self.description = description
        self._primaries = primaries
        self._replicas = replicas
        self._read_only = read_only
        self._batches = Batches(self._append_all)

    @classmethod
    def from_url(cls, url: str, *, replicas: int = 0, read_only: bool = False) -> Self:
        """One that is `read_only` asks for no right to write, or to listen."""
        parsed = RedisUrl.parse(url)
        title = f"Redis {parsed.kind.title()}".strip()
        description = f"{title}, at {parsed.place}"
        return cls(FoundPrimaries(parsed, replicas), description, replicas, read_only)

    async def start(self) -> list[str]:
        warnings: list[str] = []
        try:
            await self._primaries.start()
            for primary in self._primaries.all:
                warnings += await check_requirements(primary.calls, self._replicas)
            for primary in () if self._read_only else self._primaries.all:
                await check_rights(primary, self._replicas)
                warnings += await continuity_warnings(primary.calls)
            await check_layout(self._calls(LAYOUT))
        except (Unavailable, Unusable) as error:
            await self.close()
            raise Unusable(f"Can't use {self.description}. {error}") from None
        return list(dict.fromkeys(warnings))

    async def close(self) -> None:
        await self._batches.finish()
        await self._primaries.close()

    async def check_health(self) -> None:
        await asyncio.gather(*(primary.check_health() for primary in self._primaries.all))

    async def stage(self, table: str, entries: Sequence[StoredEntry]) -> None:
        for start in range(0, len(entries), _STAGED_AT_ONCE):
            await self._stage(table, entries[start : start + _STAGED_AT_ONCE])

    async def create(
        self, table: str, key: bytes, entries: Sequence[StoredEntry], *, needs_epoch: bool = False
    ) -> None:
        await self.stage(table, entries[:-_STAGED_AT_ONCE])
        witness = self._primaries.holding(table).witness
        renewed = "elsewhere" if needs_epoch else await witness.channel()
        await self._stage(table, entries[-_STAGED_AT_ONCE:], key, renewed)

    async def _stage(
        self, table: str, entries: Sequence[StoredEntry], key: bytes = b"", witness: str = ""
    ) -> None:
        values = (key, DRAFT_SECONDS, witness, *chain.from_iterable(entries))
        fault = await self._calls(table).script(
            scripts.STAGE, keys_of(table), *values, replicated=bool(key)
        )
        if fault == 1:
            raise ValueError(f"table {table} exists")
        if fault == 2:
            raise ValueError("the entries don't follow on from those staged")

    async def key(self, table: str) -> bytes | None:
        key: bytes | None = await self._calls(table).command("HGET", name(table, "meta"), "key")
        return key

    async def delete(self, table: str) -> None:
        noted = (Absence.DELETED.value, _ABSENCE_SECONDS)
        await self._calls(table).script(scripts.DELETE, keys_of(table), *noted)
        await self.announce(table, b"")

    async def absence(self, table: str) -> Absence | None:
        noted = await self._calls(table).command("GET", keys_of(table).absence)
        return Absence(noted.decode()) if noted else None

    async def note_loss(self, table: str) -> None:
        noted = (Absence.LOST.value, "EX", _ABSENCE_SECONDS)
        await self._calls(table).command("SET", keys_of(table).absence, *noted)

    async def tables(self) -> list[str]:
        found: set[str] = set()
        for primary in self._primaries.all:
            cursor = None
            while cursor != 0:
                cursor, logs = await primary.calls.command(
                    "SCAN", cursor or 0, "MATCH", name("*", "log"), "COUNT", 1000
                )
                found.update(table_of(log) for log in logs)
        return sorted(found)

    async def append(self, append: Append) -> Outcome:
        slot = key_slot(append.table.encode()) if self._primaries.is_cluster else None
        return await self._batches.submit(append, slot)

    async def _append_all(self, appends: list[Append]) -> list[Outcome | Unavailable]:
        primary = self._primaries.holding(appends[0].table)
        keys: list[str] = []
        is_renewing = any(append.begins_epoch for append in appends)
        witness = await primary.witness.channel() if is_renewing else ""
        values: list[object] = [primary.channels.node, witness]
        for table, entry, previous_head, begins_epoch in appends:
            listening = table in primary.channels.confirmed
            keys += (name(table, "log"), name(table, "meta"))
            values += (*entry, previous_head, int(begins_epoch), int(listening))
        return [
            Outcome(result) if isinstance(result, int) else Unavailable(result.decode())
            for result in await primary.calls.script(scripts.APPEND, keys, *values, replicated=True)
        ]

    async def read(self, table: str, first: int, last: int) -> list[StoredEntry]:
        if last < max(first, 1):
            return []
        found = await self._calls(table).command("XRANGE", name(table, "log"), max(first, 1), last)
        return [
            StoredEntry(int(id_.partition(b"-")[0]), got.get(b"head", b""), got.get(b"data", b""))
            for id_, got in found
        ]

    async def read_page(
        self, table: str, start: int, end: int, most_bytes: int
    ) -> list[StoredEntry]:
        log = [name(table, "log")]
        found = await self._calls(table).script(scripts.READ_PAGE, log, start, end, most_bytes)
        return list(map(StoredEntry, map(int, found[::3]), found[1::3], found[2::3]))

    async def tip(self, table: str) -> Tip | None:
        found = await self._calls(table).script(
            scripts.TIP, keys_of(table), self._replicas, replicated=True
        )
        return Tip(found[0], found[1], needs_epoch=bool(found[2])) if found else None

    async def save_snapshot(self, table: str, version: str, snapshot: Snapshot) -> None:
        await self._calls(table).script(
            scripts.SAVE_SNAPSHOT, keys_of(table), version, *snapshot, DRAFT_SECONDS
        )

    async def snapshot(self, table: str, version: str, at_most: int) -> Snapshot | None:
        found = await self._calls(table).script(scripts.SNAPSHOT, keys_of(table), version, at_most)
        return Snapshot(int(found[0]), found[1]) if found else None

    async def put_blob(self, table: str, name: str, data: bytes | None) -> None:
        if data is None:
            await self._calls(table).command("HDEL", keys_of(table).blobs, name)
        else:
            await self._calls(table).script(
                scripts.PUT_BLOB, keys_of(table), name, data, DRAFT_SECONDS
            )

    async def blob(self, table: str, name: str) -> bytes | None:
        data: bytes | None = await self._calls(table).command("HGET", keys_of(table).blobs, name)
        return data

    async def blob_sizes(self, table: str) -> dict[str, int]:
        sizes = await self._calls(table).script(scripts.BLOB_SIZES, keys_of(table))
        return {blob.decode(): size for blob, size in sizes}

    async def swap_blob(self, table: str, name: str, old: bytes | None, new: bytes | None) -> bool:
        values = (name, old or b"", new or b"")
        calls, keys = self._calls(table), keys_of(table)
        return bool(await calls.script(scripts.SWAP_BLOB, keys, *values, replicated=True))

    async def note(self, name: str) -> bytes | None:
        data: bytes | None = await self._calls(note_key(name)).command("GET", note_key(name))
        return data

    async def swap_note(
        self, name: str, old: bytes | None, new: bytes | None, seconds: int | None = None
    ) -> bool:
        key, values = note_key(name), (old or b"", new or b"", seconds or "")
        calls = self._calls(key)
        return bool(await calls.script(scripts.SWAP_NOTE, [key], *values, replicated=True))

    async def add_due(self, due: Due) -> None:
        await self._calls(DUE).command("ZADD", DUE, due.time, f"{due.time}:{due.table}")

    async def drop_due(self, due: Due) -> None:
        await self._calls(DUE).command("ZREM", DUE, f"{due.time}:{due.table}")

    async def due(self, now: int, limit: int, *, after: int = -1) -> list[Due]:
        members = await self._calls(DUE).command(
            "ZRANGEBYSCORE", DUE, after + 1, now, "LIMIT", 0, limit
        )
        pairs = (member.decode().split(":", 1) for member in members)
        return [Due(table, int(time)) for time, table in pairs]

    def listen(self, table: str, listener: Listener | None) -> None:
        self._primaries.listen(table, listener)

    async def announce(self, table: str, message: bytes) -> None:
        primary = self._primaries.holding(table)
        await primary.calls.publish(name(table, "log"), primary.channels.node + message)

    def _calls(self, table_or_key: str) -> Calls:
        return self._primaries.holding(table_or_key).calls
