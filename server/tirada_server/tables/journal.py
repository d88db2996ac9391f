"""One table's stored log, read as checked entries and as the states that they make."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

import structlog

from tirada_domain.log.entry import GENESIS, Entry, TooNew, Unreadable, read_entry
from tirada_domain.log.fold import apply, evolve
from tirada_domain.log.table import NO_PAST, Missing, Past, Table
from tirada_domain.log.timeline import covers, lineage
from tirada_domain.log.traces import Trace, trace
from tirada_domain.phrases import Code, Refusal, phrase
from tirada_domain.stages import Staged
from tirada_domain.state.world import World
from tirada_server import rates
from tirada_server.stores.store import Store, StoredEntry, Unavailable
from tirada_server.tables import snapshots
from tirada_server.tables.slices import in_slices, with_pauses

T = TypeVar("T")

_Work = Callable[[Past], T]

PAGE = 200
PAGE_BYTES = 256 * 1024
"""A page of the log ends at this many entries, or with the one that passes this many bytes."""

log = structlog.get_logger(__name__)


class Damaged(Refusal):
    """An entry that can't be read or folded. It stops its own table, and no other."""

    def __init__(self, table: str, seq: int, cause: Exception) -> None:
        key = "server.too_new" if isinstance(cause, TooNew) else "server.damaged"
        super().__init__(phrase(key, seq=seq), Code.STOPPED)
        log.error("an entry can't be read", table=table, seq=seq, cause=repr(cause))


def as_stored(entry: Entry) -> StoredEntry:
    return StoredEntry(entry.header.seq, entry.head, entry.data)


class Journal:
    def __init__(self, store: Store, table: str, state_version: str) -> None:
        self._store = store
        self._table = table
        self._version = state_version

    async def has(self, seq: int, head: bytes) -> bool:
        """Whether the log goes through that head."""
        if seq == 0:
            return head == GENESIS
        return [stored.head for stored in await self._store.read(self._table, seq, seq)] == [head]

    async def read(self, first: int, last: int) -> list[Entry]:
        """A few entries that the log is known to have, whatever their size."""
        return [entry async for page in self.pages(first, last) for entry in page]

    async def page(self, first: int, last: int) -> list[Entry]:
        """As many of them, from the first on, as make a page."""
        if first > last:
            return []
        found = await self._stored(first - 1, min(last, first + PAGE - 1))
        seqs = range(first, max([first, *found]) + 1)
        entries: list[Entry] = []

        def decoding() -> Staged[None]:
            for seq in seqs:
                entries.append(self._checked(found, seq))
                yield

        await in_slices(decoding())
        return entries

    async def pages(self, first: int, last: int) -> AsyncIterator[list[Entry]]:
        while page := await self.page(first, last):
            yield page
            first += len(page)

    async def backwards(self, first: int, last: int) -> AsyncGenerator[Entry, None]:
        """Newest first. Each is decoded only when it is asked for."""
        while last >= first:
            # One more than a page, since a page of one-line entries must know if more follow.
            found = await self._stored(last, max(first - 1, last - PAGE - 1))
            oldest = min(last, min(found, default=last) + 1)
            for seq in range(last, oldest - 1, -1):
                yield self._checked(found, seq)
            last = oldest - 1

    async def table_at(self, seq: int) -> Table:
        """The state after that entry. It leaves snapshots where it finds them lacking."""
        table = await self._snapshot(at_most=seq)
        async for page in self.pages(table.seq + 1, seq):
            async for entry in with_pauses(page):
                table = await self.apply(table, entry)
                if snapshots.is_due(table):
                    await self.save_snapshot(table)
        return table

    async def apply(self, table: Table, entry: Entry) -> Table:
        try:
            try:
                return apply(table, entry, NO_PAST)
            except Missing:  # as it is only for a rewind
                return await self.consulting(table, partial(apply, table, entry))
        except (Refusal, Unavailable):
            raise
        except Exception as error:
            raise Damaged(self._table, entry.header.seq, error) from error

    async def consulting(self, table: Table, work: _Work[T]) -> T:
        """Runs pure work on a table, again each time that it asks for something of the past."""
        return await self._consulting(Fetched(table), work)

    async def fetch(self, past: "Fetched", lack: "Lack") -> None:
        """Adds what that past was asked for, and didn't have."""
        match lack:
            case _NoEntry(seq=seq):
                [past.entries[seq]] = await self.read(seq, seq)
            case _NoWorld(seq=seq):
                past.worlds[seq] = await self._world_at(past, seq)
                await in_slices(past.sharing_boards(seq))
            case _NoTraces(span=span):
                past.stretches[span] = await self._traces(past, *span)

    async def traces(self, table: Table, first: int, last: int) -> list[Trace]:
        return await self._traces(Fetched(table), first, last)

    async def save_snapshot(self, table: Table) -> None:
        with suppress(Unavailable):  # a store that is full can still be read
            snapshot = await in_slices(snapshots.packing(table))
            await self._store.save_snapshot(self._table, self._version, snapshot)

    async def _consulting(self, past: "Fetched", work: _Work[T]) -> T:
        while True:
            try:
                return work(past)
            except Lack as lack:
                await self.fetch(past, lack)

    async def _world_at(self, past: "Fetched", seq: int) -> World:
        """Folds only the entries that led to it, from the newest snapshot among them."""
        spans = lineage(past.rewinds, seq)
        partials = {rewind.seq for rewind in past.rewinds if rewind.partial}
        start = await self._snapshot(at_most=seq)
        while start.seq and not covers(spans, start.seq):
            start = await self._snapshot(at_most=max(end for _, end in spans if end < start.seq))
        world = start.world
        for first, last in spans:
            async for page in self.pages(max(first, start.seq + 1), last):
                async for entry in with_pauses(page):
                    if entry.header.seq in partials:
                        _, world = await self._trace(past, world, entry)
                    else:
                        world = evolve(world, entry)
        return world

    async def _stored(self, start: int, end: int) -> dict[int, StoredEntry]:
        """The oldest of them is wanted only for its head, from which the next must follow."""
        page = await self._store.read_page(self._table, start, end, PAGE_BYTES)
        if allowance := rates.reader.get():
            allowance.overdraw(sum(len(each.data) for each in page))
        return {each.seq: each for each in page}

    def _checked(self, found: dict[int, StoredEntry], seq: int) -> Entry:
        previous = found[seq - 1].head if seq - 1 in found else GENESIS
        try:
            if (stored := found.get(seq)) is None:
                raise Unreadable("it is missing")
            entry = read_entry(stored.data, previous)
            if entry.header.seq != seq or entry.head != stored.head:
                raise Unreadable("it doesn't follow from the entry before")
            return entry
        except Unreadable as error:
            raise Damaged(self._table, seq, error) from error

    async def _traces(self, past: "Fetched", first: int, last: int) -> list[Trace]:
        """A world on the way is kept only until the last rewind that goes back to it."""
        world = await self._consulting(past, lambda past: past.world(first - 1))
        last_uses = {each.to: each.seq for each in past.rewinds if each.to >= first}
        done_with, found = {seq: to for to, seq in last_uses.items()}, []
        async for page in self.pages(first, last):
            async for entry in with_pauses(page):
                traced, world = await self._trace(past, world, entry)
                found.append(traced)
                past.entries[seq := entry.header.seq] = entry
                if seq in last_uses:
                    past.worlds[seq] = world
                if seq in done_with:
                    del past.worlds[done_with[seq]]
        return found

    async def _trace(self, past: "Fetched", world: World, entry: Entry) -> tuple[Trace, World]:
        return await self._consulting(past, lambda past: trace(world, entry, past.world))

    async def _snapshot(self, at_most: int) -> Table:
        """The newest that is whole and belongs to this history, or else the empty table."""
        while snapshot := await self._store.snapshot(self._table, self._version, at_most):
            table = await in_slices(snapshots.unpacking(snapshot))
            if table and await self.has(table.seq, table.head):
                return table
            log.warning("a snapshot was passed over", table=self._table, seq=snapshot.seq)
            at_most = snapshot.seq - 1
        return Table()


class Lack(Missing):
    """Something that the journal can `fetch`."""


class _NoEntry(Lack):
    def __init__(self, seq: int) -> None:
        self.seq = seq


class _NoWorld(Lack):
    def __init__(self, seq: int) -> None:
        self.seq = seq


class _NoTraces(Lack):
    def __init__(self, span: tuple[int, int]) -> None:
        self.span = span


class Fetched(Past):
    """As much of a table's past as has been asked for."""

    def __init__(self, table: Table) -> None:
        self._now = table.world
        self.rewinds = table.ledger.rewinds
        self.stretches: dict[tuple[int, int], list[Trace]] = {}
        self.entries: dict[int, Entry] = {}
        self.worlds: dict[int, World] = {}

    def sharing_boards(self, seq: int) -> Staged[None]:
        """Gives that world the present one's boards, where they are equal.

        Comparing the two worlds is then quick, and the copies are freed one at a time.
        """
        for name, now in self._now.encounters.items():
            then = self.worlds[seq].encounters.get(name)
            if then and now.board and then.board == now.board:
                self.worlds[seq] = self.worlds[seq].with_encounter(name, board=now.board)
            yield

    def entry(self, seq: int) -> Entry:
        if seq not in self.entries:
            raise _NoEntry(seq)
        return self.entries[seq]

    def world(self, seq: int) -> World:
        if seq not in self.worlds:
            raise _NoWorld(seq)
        return self.worlds[seq]

    def traces(self, first: int, last: int) -> Sequence[Trace]:
        if (first, last) not in self.stretches:
            raise _NoTraces((first, last))
        return self.stretches[first, last]
