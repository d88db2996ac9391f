"""Answers the tables' alarms. Every node does, and the append lets only one of them act."""

import asyncio
from contextlib import suppress

import structlog

from tirada_domain.actions.by_post.deadlines import LONGEST_WAIT, CorrectClocks, MeetDeadlines
from tirada_domain.engine.decide import Decision, Host, perform, performing, survey
from tirada_domain.log.table import Table
from tirada_domain.phrases import Code, Refusal
from tirada_domain.play.timekeeping import SKEW, next_deadline, overdue, set_ahead
from tirada_domain.stages import Staged
from tirada_domain.state.seats import ALL_SEEING
from tirada_server.post.delivery import Deliveries
from tirada_server.post.push.notifier import Notifier
from tirada_server.post.reminders import Reminders
from tirada_server.settings import Settings
from tirada_server.stores.store import FOR_EVER, Due, Unavailable
from tirada_server.tables.services import Services
from tirada_server.tables.session import Session
from tirada_server.tables.sessions import Sessions

_POLL_SECONDS = 1
_ALARMS_AT_ONCE = 50
_AFTER_A_FAULT = 3_600_000

log = structlog.get_logger(__name__)


class Scheduler:
    def __init__(self, settings: Settings, services: Services, sessions: Sessions) -> None:
        self._store = services.store
        self._clock = services.clock
        self._sessions = sessions
        self._looked_at: int | None = None
        self.deliveries = Deliveries(services.chores)
        self._reminders = Reminders(settings, services, self.deliveries)
        self._notifier = Notifier(settings, services, self.deliveries)

    async def keep_watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(Unavailable):  # the alarms are still there when the store is back
                await self.catch_up()

    async def catch_up(self) -> None:
        """Does all that is due by now. An alarm is dropped only once the next ones are set."""
        now = self._clock()
        if self._looked_at is None:  # the clock may have been corrected while no node was running
            await self._review(after=now + LONGEST_WAIT + SKEW)
        elif now < self._looked_at - SKEW:
            log.warning("the clock has been set back", seconds=(self._looked_at - now) // 1000)
            await self._review(after=now)
        self._looked_at = now
        while alarms := await self._store.due(now, _ALARMS_AT_ONCE):
            for alarm in alarms:
                for time in await self._answer(alarm.table):
                    await self._store.add_due(Due(alarm.table, max(time, now + 1)))
                await self._store.drop_due(alarm)

    async def _review(self, after: int) -> None:
        """Looks at the tables of later alarms, which a clock that was ahead may have set."""
        alarms = await self._store.due(FOR_EVER, FOR_EVER, after=after)
        for table in {alarm.table for alarm in alarms}:
            for time in await self._answer(table):
                await self._store.add_due(Due(table, time))

    async def _answer(self, table: str) -> list[int]:
        """Returns when to look again. One table's fault must not hold up the others' alarms."""
        try:
            return await self._attend(await self._sessions.get(table))
        except Unavailable:
            raise
        except Exception as error:
            if isinstance(error, Refusal) and error.code is Code.UNAUTHORIZED:
                return []  # it has been deleted
            log.exception("a deadline has to wait", table=table)
            return [self._clock() + _AFTER_A_FAULT]

    async def _attend(self, session: Session) -> list[int]:
        if set_ahead(session.table.ledger, self._clock()):
            await session.commit(_correct_clocks)
        await session.commit(_meet_deadlines)
        for _ in overdue(session.table.ledger, self._clock()):  # those of other encounters
            await session.commit(_meet_deadlines)
        reminder = await self._reminders.remind(session)
        notification = await self._notifier.notify(session)
        going_on = self._sessions.unattended.go_on(session)
        times = (next_deadline(session.table.ledger), reminder, notification, going_on)
        return [time for time in times if time]


def _correct_clocks(table: Table, host: Host) -> Decision | int:
    is_wrong = set_ahead(table.ledger, host.time)
    return perform(table, CorrectClocks(), host) if is_wrong else table.seq


def _meet_deadlines(table: Table, host: Host) -> Staged[Decision] | int:
    scene = survey(table, ALL_SEEING, host.rulebook, host.past)
    step = MeetDeadlines.of_one_encounter(scene, host.time)
    return performing(table, step, host) if step else table.seq
