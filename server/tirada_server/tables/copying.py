"""A new table from another's entries. Nobody can open it until all of it is stored."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress

from tirada_domain.actions.history.restoring import How, TakeOver
from tirada_domain.actions.table.settings import BeginEpoch
from tirada_domain.engine.calls import call_off
from tirada_domain.engine.decide import perform
from tirada_domain.log.entry import Entry
from tirada_domain.log.fold import apply
from tirada_domain.log.table import NO_PAST, Missing, Past, Table
from tirada_domain.phrases import Code, Refusal, phrase
from tirada_domain.state.ledger import Ledger, Rewind
from tirada_domain.state.seats import ALL_SEEING, Role
from tirada_domain.state.world import World
from tirada_domain.views.cache import ViewCache
from tirada_domain.views.subscriptions import EVERYTHING
from tirada_server.stores.store import Unavailable
from tirada_server.tables import snapshots
from tirada_server.tables.alarms import set_alarms
from tirada_server.tables.founding import KEY_BYTES
from tirada_server.tables.journal import as_stored
from tirada_server.tables.passes import issue_seat, issue_shared, new_table_id
from tirada_server.tables.services import Services
from tirada_server.tables.session import EPOCH_BYTES
from tirada_server.tables.slices import in_slices, with_pauses


class _Foresight(Past):
    """Keeps the worlds that rewinds will go back to, since a staged log can't be read back."""

    def __init__(self, rewinds: Iterable[Rewind]) -> None:
        self._last_wanted = {rewind.to: rewind.seq for rewind in rewinds}
        self._targets = {seq: to for to, seq in self._last_wanted.items()}
        self._worlds: dict[int, World] = {}

    def note(self, table: Table) -> None:
        if table.seq in self._last_wanted:
            self._worlds[table.seq] = table.world
        if table.seq in self._targets:
            del self._worlds[self._targets[table.seq]]

    def entry(self, seq: int) -> Entry:
        raise Missing(seq)

    def world(self, seq: int) -> World:
        return self._worlds[seq]


class Copy:
    def __init__(self, services: Services, rewinds: Iterable[Rewind]) -> None:
        self.id = new_table_id(services.entropy)
        self._services = services
        self._store = services.store
        self._version = snapshots.state_version(services.rulebook)
        self._past = _Foresight(rewinds)
        self._table = Table()

    @property
    def ledger(self) -> Ledger:
        return self._table.ledger

    async def add(self, entries: Sequence[Entry]) -> None:
        await self._store.stage(self.id, [as_stored(entry) for entry in entries])
        async for entry in with_pauses(entries):
            with _blaming(entry.header.seq):
                self._table = apply(self._table, entry, self._past)
            self._past.note(self._table)
            if snapshots.is_due(self._table):
                snapshot = await in_slices(snapshots.packing(self._table))
                await self._store.save_snapshot(self.id, self._version, snapshot)

    async def take_over(self, how: How, seat: str | None) -> dict[str, str]:
        """Opens the table, with a new key. Returns its id and its tokens, as `create` does."""
        entropy = self._services.entropy
        gm, key = issue_seat(self.id, entropy), entropy(KEY_BYTES)
        invite = issue_shared(self.id, "invite", key, entropy)
        watch = issue_shared(self.id, "watch", key, entropy)
        passes = {self._gm_seat(seat): gm.kept, "invite": invite.kept, "watch": watch.kept}
        step = TakeOver(how, passes, BeginEpoch(entropy(EPOCH_BYTES)))
        host = self._services.host(key, NO_PAST)
        if call := self._table.call:  # its seeds stayed behind
            await self.add([call_off(self._table, call, host).entry])
        with _blaming(self._table.seq):
            entry, table = perform(self._table, step, host)
            views = ViewCache(self._services.rulebook)
            await in_slices(views.building(table, ALL_SEEING, EVERYTHING))  # to know that it opens
        await set_alarms(self._store, self.id, Ledger(), table.ledger, entry.header.time)
        await self._store.create(self.id, key, [as_stored(entry)])
        self._services.let_go(table)
        return {"table": self.id, "token": gm.token, "invite": invite.token, "watch": watch.token}

    def _gm_seat(self, preferred: str | None) -> str:
        """A fork may be from before its maker was a GM."""
        gms = [seat.id for seat in self._table.ledger.seats.values() if seat.role is Role.GM]
        if not gms:
            raise Refusal(phrase("import.no_gm"), Code.BAD_REQUEST)
        return preferred if preferred is not None and preferred in gms else gms[0]


@contextmanager
def _blaming(seq: int) -> Iterator[None]:
    """A file can pass its audit and still make no sense as a game."""
    try:
        yield
    except Exception as error:
        raise Refusal(phrase("import.senseless", seq=seq), Code.BAD_REQUEST) from error


@asynccontextmanager
async def copying(services: Services, rewinds: Iterable[Rewind]) -> AsyncIterator[Copy]:
    """Throws away a copy that fails. One that a crash interrupts, the store throws away later."""
    copy = Copy(services, rewinds)
    try:
        yield copy
    except Exception:
        with suppress(Unavailable):
            await services.store.delete(copy.id)
        raise
