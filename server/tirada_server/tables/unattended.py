"""Takes a table's unfinished play on, an entry at a time, with other tables served in between."""

import asyncio

import structlog

from tirada_domain.engine.decide import Decision, Host, perform, performing
from tirada_domain.log.table import Table
from tirada_domain.play.auto_advance import GiveUp, next_to_go_on
from tirada_domain.stages import Staged
from tirada_server.stores.store import Unavailable
from tirada_server.tables.services import Services
from tirada_server.tables.session import Session

_LOOK_AGAIN_AFTER = 10_000
_LONGEST_WAIT_SECONDS = 10
"""Well within a client's patience for a reply."""

log = structlog.get_logger(__name__)


class Unattended:
    """Several nodes may try at once, and the append lets only one of them write each entry."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._runs: dict[Session, asyncio.Task[None]] = {}

    def go_on(self, session: Session) -> int | None:
        """Returns at once. If there is anything to go on with, it gives when to look again."""
        if not session.table.ledger.unfinished:
            return None
        if session not in self._runs:
            self._runs[session] = self._services.chores.start(self._until_at_rest(session))
        return self._services.clock() + _LOOK_AGAIN_AFTER

    async def come_to_rest(self, session: Session) -> None:
        """So that whoever is answered next has been sent all that their command set off."""
        if session not in self._runs and self.go_on(session):
            await asyncio.wait([self._runs[session]], timeout=_LONGEST_WAIT_SECONDS)

    async def _until_at_rest(self, session: Session) -> None:
        try:
            while session.table.ledger.unfinished:
                await self._take_a_turn(session)
        finally:
            del self._runs[session]

    async def _take_a_turn(self, session: Session) -> None:
        try:
            await session.commit(_go_on)
        except Unavailable:
            raise
        except Exception:
            log.exception("unattended play was given up", table=session.id)
            await session.commit(_give_up)


def _go_on(table: Table, host: Host) -> Staged[Decision] | int:
    step = next_to_go_on(table.ledger)
    return performing(table, step, host) if step else table.seq


def _give_up(table: Table, host: Host) -> Decision | int:
    step = next_to_go_on(table.ledger)
    return perform(table, GiveUp(step.encounter), host) if step else table.seq
