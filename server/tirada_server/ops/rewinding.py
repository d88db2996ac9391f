"""`rewind_choices`: all that the GM's dialog for rewinding offers."""

from tirada_domain.audit.ways_back import WaysBack
from tirada_domain.log.timeline import covers, live_spans
from tirada_domain.log.traces import MOST_TRACED
from tirada_domain.records import Record
from tirada_server.frames import Seq
from tirada_server.ops.registry import Reply, op
from tirada_server.ops.visit import Visit
from tirada_server.tables.slices import with_pauses
from tirada_server.tables.snapshots import INTERVAL

_FEWEST_READ = 1000


class RewindChoices(Record):
    about: Seq = 0
    """An entry whose encounter is wanted."""


@op("rewind_choices")
async def rewind_choices(visit: Visit, request: RewindChoices) -> Reply:
    visit.require_gm()
    table, journal = await visit.session.refresh(), visit.session.journal
    ways, live = WaysBack(table.world), live_spans(table.ledger.rewinds, table.seq)
    last = table.seq
    while last and table.seq - last < (_FEWEST_READ if ways.has_every_fight else MOST_TRACED):
        snapshot = (last - 1) // INTERVAL * INTERVAL
        traces = await journal.traces(table, snapshot + 1, last)
        async for _ in with_pauses(range(len(traces))):
            traced = traces.pop()  # so that large entries are freed one at a time
            if covers(live, traced.entry.header.seq):
                ways.add(traced)
        last = snapshot
    about: list[str] = []
    if 0 < request.about <= table.seq:
        [traced] = await journal.traces(table, request.about, request.about)
        about = sorted(traced.scopes & table.world.encounters.keys())
    return {"ways": ways.ways(), "moments": ways.moments, "about": about}
