"""Looking back: `history`, `replay` and `entries`. None of them rolls or writes an entry."""

from itertools import accumulate
from typing import Annotated

from msgspec import Meta

from tirada_domain.log.table import Table
from tirada_domain.phrases import Code, Refusal, phrase
from tirada_domain.records import Record
from tirada_domain.state.seats import ALL_SEEING, ONLOOKER, Viewer
from tirada_domain.views.cache import ViewCache
from tirada_domain.views.subscriptions import EVERYTHING
from tirada_server.frames import Name, Seq
from tirada_server.ops.lobby import Look
from tirada_server.ops.registry import Reply, op
from tirada_server.ops.visit import Visit
from tirada_server.tables.history import MOST_BYTES, MOST_LINES, newest_page
from tirada_server.tables.hub import viewer_for
from tirada_server.tables.slices import in_slices
from tirada_server.tables.updates import spliced


class History(Record):
    before: Seq | None = None
    limit: Annotated[int, Meta(ge=1)] | None = None


@op("history")
async def history(visit: Visit, request: History) -> Reply:
    table = await visit.session.refresh()
    before = table.seq + 1 if request.before is None else min(request.before, table.seq + 1)
    limit = min(request.limit or MOST_LINES, MOST_LINES)
    journal, hindsight = visit.session.journal, visit.hindsight(table)
    page = await newest_page(journal, table, hindsight, range(1, before), limit)
    return {"lines": page.lines, "more": page.more}


class Replay(Record):
    seq: Seq
    seat: Name | None = None
    """Through whose eyes a GM looks."""
    look: Look | None = None


@op("replay")
async def replay(visit: Visit, request: Replay) -> Reply:
    check_seq(request.seq, now := await visit.session.refresh())
    then = await visit.session.journal.table_at(request.seq)
    viewer = _eyes(visit, request.seat, then)
    if viewer == ONLOOKER:
        latecomer = viewer_for(request.seat or visit.watcher.holder, now.ledger)
        then = await in_slices(visit.hindsight(now, latecomer).table(then))
    views = ViewCache(visit.node.services.rulebook)
    wanted = EVERYTHING.but(menu=visit.watcher.wanted.menu)
    if request.look:
        wanted = request.look.narrow(wanted)
    view = await in_slices(views.building(then, viewer, wanted))
    visit.node.services.let_go(then)
    return {"view": spliced(view.merged())}


def check_seq(seq: int, now: Table) -> None:
    if not 1 <= seq <= now.seq:
        raise Refusal(phrase("server.no_such_seq", last=now.seq), Code.BAD_REQUEST, "seq")


def _eyes(visit: Visit, seat: str | None, then: Table) -> Viewer:
    """Before taking their seat a player sees what an onlooker did, and a GM sees everything."""
    holder = visit.watcher.holder
    if seat not in (None, holder):
        visit.require_gm()
    elif visit.viewer.is_gm and holder not in then.ledger.seats:
        return ALL_SEEING
    return viewer_for(seat or holder, then.ledger)


class Entries(Record):
    since: Seq | None = None


@op("entries")
async def entries(visit: Visit, request: Entries) -> Reply:
    table = await visit.session.refresh()
    since = request.since or 0
    read = await visit.session.journal.page(since + 1, table.seq)
    page = list(map(visit.hindsight(table).stored, read))
    fitting = sum(size <= MOST_BYTES for size in accumulate(map(len, page)))
    return {"entries": page[: max(fitting, 1)], "seq": table.seq, "head": table.head}
