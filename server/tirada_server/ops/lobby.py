"""Getting in: `about`, `create`, `join` and `open`; and `look`, to choose an encounter."""

import hmac
from typing import Any, Literal

import structlog

from tirada_domain.actions.table.seating import TakeSeat, seat_id
from tirada_domain.engine.decide import Decision, Host, perform
from tirada_domain.log.table import Table
from tirada_domain.phrases import Code, Refusal, phrase
from tirada_domain.play.ruleset import Ruleset
from tirada_domain.records import Record
from tirada_domain.views.layers import changes
from tirada_domain.views.subscriptions import Subscription
from tirada_server.frames import PROTOCOL, Name, Seq, check_plain
from tirada_server.ops.registry import Reply, op
from tirada_server.ops.visit import Visit
from tirada_server.rates import Allowance
from tirada_server.settings import Settings
from tirada_server.stores.store import Unavailable
from tirada_server.tables.founding import Founding
from tirada_server.tables.history import newest_page
from tirada_server.tables.hub import Watcher, viewer_for
from tirada_server.tables.passes import holder_of, issue_seat
from tirada_server.tables.session import Session, wrong_link
from tirada_server.tables.updates import spliced

JOINS_AT_ONCE = 12
SECONDS_A_JOIN = 15
"""For one address at one table, so that a group on one network still gets in together."""

_ABSENT_GM = "GM"

log = structlog.get_logger(__name__)


@op("about")
async def about(visit: Visit, request: Record) -> Reply:
    settings, rulebook = visit.node.settings, visit.node.services.rulebook
    return {
        "protocol": PROTOCOL,
        "rulesets": [_described(ruleset) for ruleset in rulebook.rulesets.values()],
        "needs_key": bool(settings.create_key),
        "base": settings.base,
        "local": settings.is_local,
    }


def _described(ruleset: Ruleset) -> Reply:
    return {
        "id": ruleset.id,
        "label": ruleset.label,
        "blurb": ruleset.blurb,
        "options": list(ruleset.options.fields()),
        "recommended": dict(ruleset.recommended),
        "demos": [
            {"id": each.id, "label": each.label, "blurb": each.blurb} for each in ruleset.demos
        ],
    }


class Create(Record):
    ruleset: Name
    title: str
    name: str
    options: dict[str, Any] | None = None
    demo: Name | None = None
    solo: bool = False
    key: str | None = None


@op("create")
async def create(visit: Visit, request: Create) -> Reply:
    check_create_key(visit.node.settings, request.key)
    visit.caller.count_new_table()
    check_plain(request.options)
    if request.solo and not request.demo:
        raise Refusal(phrase("server.solo_needs_demo"), Code.BAD_REQUEST, "demo")
    new = Founding(visit.node.services)
    gm_name = _ABSENT_GM if request.solo else request.name
    new.found(request.title, request.ruleset, request.options or {}, gm_name)
    tokens = {"token": new.gm.token, "invite": new.invite.token, "watch": new.watch.token}
    if request.demo:
        new.add_demo(request.demo)
    if request.solo:
        tokens["player_token"] = new.seat_alone(request.name)
    await new.store()
    log.info("table created", table=new.id, ruleset=request.ruleset)
    return {"table": new.id, **tokens}


def check_create_key(settings: Settings, given: str | None) -> None:
    wanted = settings.create_key
    if wanted and not hmac.compare_digest((given or "").encode(), wanted.encode()):
        raise Refusal(phrase("server.needs_key"), Code.UNAUTHORIZED, "key")


class Join(Record):
    table: str
    invite: str
    name: str


@op("join")
async def join(visit: Visit, request: Join) -> Reply:
    session = await visit.node.sessions.get(request.table)
    issued = issue_seat(session.id, visit.node.services.entropy)

    if holder_of(session.id, request.invite, session.table.ledger) == "invite":
        _count_join(visit, session)

    def take_seat(table: Table, host: Host) -> Decision:
        if holder_of(session.id, request.invite, table.ledger) != "invite":
            raise wrong_link()
        return perform(table, TakeSeat(request.name, issued.kept), host)

    return {"seat": seat_id(await session.commit(take_seat)), "token": issued.token}


class Look(Record):
    encounter: Name | None = None
    more: bool = True

    def narrow(self, wanted: Subscription) -> Subscription:
        return wanted.but(one_encounter=True, encounter=self.encounter, more=self.more)


def _count_join(visit: Visit, session: Session) -> None:
    if visit.node.settings.rate_limit:
        fresh = Allowance(1 / SECONDS_A_JOIN, burst_seconds=JOINS_AT_ONCE * SECONDS_A_JOIN)
        if not session.allowances.setdefault(visit.caller, fresh).spend():
            raise Refusal(phrase("server.too_many_joins"), Code.RATE_LIMITED)


class Open(Record):
    table: str
    token: str
    since: Seq | None = None
    head: bytes | None = None
    offers: Literal["forms", "menu"] | None = None
    patches: bool = False
    look: Look | None = None
    calls: bool = False

    @property
    def subscription(self) -> Subscription:
        wanted = Subscription(menu=self.offers == "menu")
        return self.look.narrow(wanted) if self.look else wanted


@op("open")
async def open_table(visit: Visit, request: Open) -> Reply:
    session = await visit.node.sessions.get(request.table)
    async with session.lock:
        table = session.table
        if not table.seq:  # `unauthorized` would make a client give up for good
            raise Unavailable("the table was unloaded while this waited for it")
        holder = holder_of(session.id, request.token, table.ledger)
        if holder is None or holder == "invite":
            raise wrong_link()
        viewer = viewer_for(holder, table.ledger)
        reset = not await _shares_history(session, request)
        since = 0 if reset else request.since or 0
        unread = range(since + 1, table.seq + 1)
        page = await newest_page(session.journal, table, visit.hindsight(table, viewer), unread)
        wanted, passes = request.subscription, (table.ledger.passes[holder],)
        view = await session.hub.view(table, viewer, wanted)
        watcher = Watcher(visit.socket, holder, passes, viewer, wanted, request.patches, view)
        watcher.takes_calls = request.calls
        visit.enter(session, watcher, request.token)
    return {
        "protocol": PROTOCOL,
        "seat": viewer.seat,
        "role": viewer.role,
        "seq": table.seq,
        "head": table.head,
        "view": spliced(view.merged()),
        "lines": page.lines,
        "more": page.more,
        "reset": reset,
        "commitments": {name: lane.commitment for name, lane in table.lanes.items()},
    }


@op("look")
async def look(visit: Visit, request: Look) -> Reply:
    session = visit.session
    async with session.lock:
        watcher = visit.watcher
        wanted = request.narrow(watcher.wanted)
        view = await session.hub.view(session.table, watcher.viewer, wanted)
        changed, dropped = changes(watcher.view.merged(), view.merged())
        watcher.wanted, watcher.view = wanted, view
    return {"set": spliced(changed), "drop": dropped}


async def _shares_history(session: Session, request: Open) -> bool:
    if not request.since:
        return True
    if request.head is None:
        return request.since <= session.table.seq
    return await session.journal.has(request.since, request.head)
