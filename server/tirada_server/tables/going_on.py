"""Appends the next entry of a table's unfinished play."""

from collections.abc import Awaitable, Callable

import structlog

from tirada_domain.engine.decide import Decision, Host, perform, performing
from tirada_domain.log.table import Table
from tirada_domain.play.going_on import GiveUp, GoOn, next_to_go_on
from tirada_domain.stages import Staged
from tirada_server.stores.store import Unavailable

log = structlog.get_logger(__name__)


async def go_on_once(table_id: str, commit: Callable[..., Awaitable[int]]) -> None:
    """Several callers may be at it, so only the very step that fails is given up."""
    tried: GoOn | None = None

    def go_on(table: Table, host: Host) -> Staged[Decision] | int:
        nonlocal tried
        tried = next_to_go_on(table.ledger)
        return performing(table, tried, host) if tried else table.seq

    def give_up(table: Table, host: Host) -> Decision | int:
        if tried is None or tried != next_to_go_on(table.ledger):
            return table.seq
        return perform(table, GiveUp(tried.encounter), host)

    try:
        await commit(go_on)
    except Unavailable:
        raise
    except Exception:
        log.exception("unattended play was given up", table=table_id)
        await commit(give_up)
