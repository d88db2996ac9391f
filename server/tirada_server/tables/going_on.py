"""Appends the next entry of a table's unfinished play."""

from collections.abc import Awaitable, Callable

import structlog

from tirada_domain.engine.decide import Decision, Host, perform, performing
from tirada_domain.log.table import Table
from tirada_domain.play.auto_advance import GiveUp, next_to_go_on
from tirada_domain.stages import Staged
from tirada_server.stores.store import Unavailable

log = structlog.get_logger(__name__)


async def go_on_once(table_id: str, commit: Callable[..., Awaitable[int]]) -> None:
    try:
        await commit(_go_on)
    except Unavailable:
        raise
    except Exception:
        log.exception("unattended play was given up", table=table_id)
        await commit(_give_up)


def _go_on(table: Table, host: Host) -> Staged[Decision] | int:
    step = next_to_go_on(table.ledger)
    return performing(table, step, host) if step else table.seq


def _give_up(table: Table, host: Host) -> Decision | int:
    step = next_to_go_on(table.ledger)
    return perform(table, GiveUp(step.encounter), host) if step else table.seq
