"""One table on one node: load, decide, append, and catch up when another node was first."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic
from typing import NamedTuple, TypeVar

import structlog

from tirada_domain.actions.table.settings import BeginEpoch
from tirada_domain.engine.calls import call_for, call_off, needs_witnesses, settling
from tirada_domain.engine.decide import Decision, Host, perform, performing
from tirada_domain.log.calls import OpenCall
from tirada_domain.log.entry import Entry, chain
from tirada_domain.log.table import Table
from tirada_domain.phrases import Code, Refusal, phrase
from tirada_domain.play.steps import Step
from tirada_domain.play.unfinished import Halfway
from tirada_domain.records import encode
from tirada_domain.stages import Staged
from tirada_domain.state.ledger import Ledger
from tirada_server import metrics
from tirada_server.rates import Allowance
from tirada_server.stores.store import Absence, Append, Outcome, Unavailable
from tirada_server.tables import snapshots
from tirada_server.tables.alarms import NewsAlarm, set_alarms
from tirada_server.tables.going_on import go_on_once
from tirada_server.tables.hub import Hub, Prepared
from tirada_server.tables.interning import interned
from tirada_server.tables.journal import Fetched, Journal, Lack, as_stored
from tirada_server.tables.presence import Announcer, Presence
from tirada_server.tables.services import Services
from tirada_server.tables.slices import Share, with_pauses
from tirada_server.tables.witnesses import CALL_SECONDS, Witnesses

_Seq = TypeVar("_Seq", bound=int)

_Decided = Decision | Staged[Decision]
Decide = Callable[[Table, Host], _Decided | int]
"""Pure, and so run as often as need be. It gives a seq if the log already has what was asked."""

EPOCH_BYTES = 16

_RACING_SECONDS = 4
"""A node that is sending a run of commands wins every race, so a count of tries won't do."""
_RETRY_SECONDS = 0.25

log = structlog.get_logger(__name__)


class _Draft(NamedTuple):
    """An entry that is ready to be appended, with all that would follow."""

    entry: Entry
    table: Table
    updates: Prepared


def wrong_link() -> Refusal:
    """The same for a table that doesn't exist as for a wrong token."""
    return Refusal(phrase("server.wrong_link"), Code.UNAUTHORIZED)


def _nothing(table: Table, _host: Host) -> int:
    return table.seq


class Session:
    def __init__(self, table_id: str, services: Services) -> None:
        store, rulebook = services.store, services.rulebook
        self.id = table_id
        self.table = Table()
        self.lock = asyncio.Lock()
        """Held while `table` changes, and by a reader who must not miss a change."""
        self.journal = Journal(store, table_id, snapshots.state_version(rulebook))
        self.hub = Hub(rulebook)
        self.share = Share()
        self.witnesses = Witnesses()
        self.presence = Presence(
            self.hub, Announcer(services, table_id).announce, self.witnesses.receive
        )
        self.allowances: dict[object, Allowance] = {}
        """Of each seat's commands, and each caller's joins."""
        self.used_at = monotonic()
        self._services = services
        self._store = store
        self._news_alarm = NewsAlarm(store, table_id)
        self._key = b""
        self._needs_epoch = False
        self._lost_history = False
        self._woken = False
        self._answering: asyncio.Task[None] | None = None
        self._minding: asyncio.Task[None] | None = None

    async def commit(self, decide: Decide, *, may_call: bool = True) -> int:
        """Appends what is decided, sends the updates, and returns the entry's seq.

        If its dice are put to witnesses, that is the seq of the entry which settles the call.
        """
        while True:
            try:
                async with self.lock:
                    seq = await self._race(decide, may_call)
                    return await self._see_through(self.table.call) if self.table.call else seq
            except Halfway:
                await go_on_once(self.id, self.commit)

    async def perform(self, step: Step, seat: str | None = None) -> int:
        """Commits an entry of the server's own."""
        return await self.commit(lambda table, host: performing(table, step, host, seat))

    async def refresh(self) -> Table:
        """The table as the store has it now."""
        async with self.lock:
            await self._catch_up()
            if self._needs_epoch:
                try:
                    await self._begin_epoch()
                except Unavailable as error:  # a full store can still be read
                    log.warning("an epoch has to wait", table=self.id, cause=str(error))
            return self.table

    async def delete(self) -> None:
        async with self.lock:
            await self._store.delete(self.id)
            self.unload("deleted")

    def unload(self, reason: str) -> None:
        """Sends everyone away. Should the table be wanted again, it is loaded afresh."""
        self.hub.dismiss_all(reason)
        self._store.listen(self.id, None)
        self._services.let_go(self.table)
        self.hub.forget_the_views()
        self.table, self._key, self._woken = Table(), b"", False

    def wake(self) -> None:
        self.presence.introduce()
        self._woken = True
        if self._answering is None or self._answering.done():
            self._answering = self._services.chores.start(self._catch_up_on_news())

    def hear(self, message: bytes) -> None:
        self.presence.hear(message)

    async def _race(self, decide: Decide, may_call: bool = False) -> int:
        give_up_at = None
        while (seq := await self._attempt(decide, may_call)) is None:
            give_up_at = give_up_at or monotonic() + _RACING_SECONDS
            if monotonic() > give_up_at:
                raise Unavailable("other nodes kept appending first")
        return seq

    async def _attempt(self, decide: Decide, may_call: bool) -> int | None:
        """None means that the table has moved on, and it must be decided again."""
        if not self.table.seq:
            await self._catch_up()
        if self._needs_epoch and not await self._begin_epoch():
            return None
        if self.table.call:
            await self._end_call(self.table.call)
            return None
        # An answer that appends nothing has to be checked against the store in another way.
        try:
            decided = await self._decide(decide)
        except Refusal:
            if await self._catch_up():
                return None
            raise
        if isinstance(decided, int):
            return None if await self._catch_up() else decided
        if may_call and needs_witnesses(self.table.ledger, decided.entry.header):
            decided = await self._called(decided)
        return decided.table.seq if await self._append(decided) else None

    async def _called(self, trial: _Draft) -> _Draft:
        """With no witness awake, the dice fall as they would without the option."""
        await self.witnesses.give_them_time_to_gather()
        if asked := self.witnesses.choose(self.presence.witnesses(), self.table.ledger):
            return await self._decide(lambda table, host: call_for(table, trial.entry, asked, host))
        return trial

    async def _end_call(self, call: OpenCall) -> None:
        """Whichever node has something to append does this first, so no call outlasts its node."""
        links = await self.witnesses.links_for(call, self.table.seq + 1)
        try:
            settled = await self._decide(lambda table, host: settling(table, call, links, host))
            await self._append(settled)
        except Unavailable:
            raise
        except Exception:
            if self.table.call is not call:  # the table was unloaded
                raise
            log.exception("a call was called off", table=self.id, seq=call.seq)
            await self._append(await self._decide(lambda table, host: call_off(table, call, host)))

    async def _see_through(self, call: OpenCall) -> int:
        """Another node may end it first, or an epoch come between."""
        await self._end_call(call)
        if self.table.call is call:
            await self._race(_nothing)
        if (ending := self.witnesses.ending_of(call)) is None:
            raise Unavailable("the call's ending is not known")
        if ending.source is None:
            raise Refusal(phrase("server.crashed"), Code.STOPPED)
        return ending.seq

    async def _mind_calls(self) -> None:
        """For a call whose node has stopped, at a table where nobody sends anything more."""
        while call := self.table.call:
            await asyncio.sleep(CALL_SECONDS)
            if self.table.call is call:
                with suppress(Unavailable, Refusal):
                    await self.commit(_nothing)

    def _note_calls(self, entries: Sequence[Entry]) -> None:
        self.witnesses.note(entries)
        if self.table.call and (self._minding is None or self._minding.done()):
            self._minding = self._services.chores.start(self._mind_calls())

    async def _decide(self, decide: Callable[[Table, Host], _Decided | _Seq]) -> _Draft | _Seq:
        table, past = self.table, Fetched(self.table)
        while True:
            try:
                decided = decide(table, self._services.host(self._key, past))
                if isinstance(decided, int):
                    return decided
                return await self._services.lockstep.run(self._drafting(table, decided))
            except Lack as lack:
                await self.journal.fetch(past, lack)

    def _drafting(self, before: Table, decided: _Decided) -> Staged[_Draft]:
        entry, table = decided if isinstance(decided, Decision) else (yield from decided)
        yield
        updates = yield from self.hub.preparing(before, table, (entry,))
        if not table.looks_like(before):
            yield from self.hub.rehearsing(table)
        return _Draft(entry, table, updates)

    async def _begin_epoch(self) -> bool:
        step = BeginEpoch(self._services.entropy(EPOCH_BYTES))
        decided = await self._decide(lambda table, host: perform(table, step, host))
        if began := await self._append(decided, begins_epoch=True):
            self._needs_epoch = self._lost_history = False
        return began

    async def _append(self, draft: _Draft, *, begins_epoch: bool = False) -> bool:
        entry, table, updates = draft
        if table.ledger is not self.table.ledger:
            await self._set_alarms(self.table.ledger, table.ledger)
        if table.ledger.notifying:
            await self._news_alarm.set(entry.header.time)
        try:
            outcome = await self._store.append(
                Append(self.id, as_stored(entry), self.table.head, begins_epoch)
            )
        except Unavailable:
            # Perhaps only the reply was lost. If that can't be told yet, it is found out later.
            self.wake()
            if not await self._has_landed(table):
                raise
            outcome = Outcome.APPENDED
        if outcome is not Outcome.APPENDED:
            metrics.CONFLICTS.inc()
            await self._catch_up()
            return False
        self._move_to(table, updates, (entry,))
        if snapshots.is_due(table):
            self._services.chores.start(self.journal.save_snapshot(table))
        return True

    async def _has_landed(self, table: Table) -> bool:
        """An entry can be read before the replicas have it. Only the tip says that it is safe."""
        tip = await self._store.tip(self.id)
        return bool(tip and tip.seq >= table.seq and await self.journal.has(table.seq, table.head))

    async def _catch_up(self) -> bool:
        """Returns whether the table changed."""
        tip = await self._store.tip(self.id)
        if tip is None:
            raise await self._leave_an_absent_table()
        self._needs_epoch = tip.needs_epoch or self._lost_history
        if (tip.seq, tip.head) == (self.table.seq, self.table.head):
            return False
        if self.table.seq and not await self._follow(tip.seq):
            self._disown_history()
        if not self.table.seq:
            await self._load(tip.seq)
        return True

    async def _leave_an_absent_table(self) -> Refusal:
        """A browser forgets its link to a table that is deleted, but a lost one may be restored."""
        absence = await self._store.absence(self.id)
        if self.table.seq and absence is not Absence.DELETED:
            log.error("the store has lost a table", table=self.id, had=self.table.seq)
            metrics.LOST_HISTORIES.inc()
            absence, self._lost_history = Absence.LOST, True
            with suppress(Unavailable):
                await self._store.note_loss(self.id)
        if absence is Absence.LOST:
            self.unload("restart")
            return Refusal(phrase("server.table_lost"), Code.STOPPED)
        self.unload("deleted")
        return wrong_link()

    async def _load(self, seq: int) -> None:
        self._key = await self._store.key(self.id) or b""
        if not self._key:
            raise Refusal(phrase("server.no_key"), Code.STOPPED)
        self.table = interned(await self.journal.table_at(seq))
        self._store.listen(self.id, self)
        self.witnesses.begin_to_gather()
        self._note_calls(())
        if self.table.ledger.clocks or self.table.ledger.unfinished:  # a copy has no alarms yet
            self._services.chores.start(self._set_alarms(Ledger(), self.table.ledger))

    async def _set_alarms(self, before: Ledger, after: Ledger) -> None:
        if after.clocks or after.unfinished:
            await set_alarms(self._store, self.id, before, after, self._services.clock())

    async def _follow(self, seq: int) -> bool:
        """False if the log up to that seq doesn't go on from this table."""
        if seq <= self.table.seq:
            return False
        async for page in self.journal.pages(self.table.seq + 1, seq):
            table = self.table
            if chain(table.head, page[0].header_bytes) != page[0].head:
                return False
            async for entry in with_pauses(page):
                table = await self.journal.apply(table, entry)
            updates = await self._services.lockstep.run(self.hub.preparing(self.table, table, page))
            self._move_to(table, updates, page)
        return True

    def _move_to(self, table: Table, updates: Prepared, entries: Sequence[Entry]) -> None:
        before, self.table = self.table, table
        self.hub.publish(before, table, updates)
        if table.ledger.witnessing:
            self._note_calls(entries)

    def _disown_history(self) -> None:
        log.error("the store has lost entries", table=self.id, had=self.table.seq)
        metrics.LOST_HISTORIES.inc()
        self.hub.send_all(encode({"op": "reset"}))
        self.unload("restart")
        self._needs_epoch = self._lost_history = True

    async def _catch_up_on_news(self) -> None:
        while self._woken and self.table.seq:
            self._woken = False
            try:
                await self.refresh()
            except Unavailable:
                self._woken = True
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception as error:
                # Those who open it again are told what is wrong.
                async with self.lock:
                    self.unload("restart")
                if not isinstance(error, Refusal):
                    raise
