"""Takes a table's unfinished play on, an entry at a time, with other tables served in between."""

import asyncio

from tirada_server.tables.going_on import go_on_once
from tirada_server.tables.services import Services
from tirada_server.tables.session import Session

_LOOK_AGAIN_AFTER = 10_000
_LONGEST_WAIT_SECONDS = 10
"""Well within a client's patience for a reply."""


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
                await go_on_once(session.id, session.commit)
        finally:
            del self._runs[session]
