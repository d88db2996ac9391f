"""Playing: `act`, and the `offers`, `form` and `preview` that lead up to it."""

from collections.abc import Sequence
from time import perf_counter
from typing import Annotated, Any

from msgspec import Meta, Raw
from msgspec.structs import asdict

from tirada_domain.engine.decide import Command, Decision, Host, Intent, deciding, preview, survey
from tirada_domain.log.table import Table
from tirada_domain.records import Record, encode
from tirada_domain.stages import Staged
from tirada_domain.views.form_panels import find_listed, first_forecast, forms_about, one_offer
from tirada_domain.views.menus import menu_about
from tirada_domain.views.panels import MenuEntry, Offer
from tirada_domain.views.patches import patch
from tirada_server import metrics
from tirada_server.frames import Name, Seq, check_plain
from tirada_server.ops.pictures import check_named_pictures
from tirada_server.ops.registry import Reply, op
from tirada_server.ops.visit import Visit
from tirada_server.tables.slices import in_slices, pause_if_long

_LARGEST_KEPT_ANSWER = 32 * 1024
_DOWN_TO_A_FIELD = 2
"""A field that has changed at all has mostly changed throughout, as a list of targets does."""


class Act(Intent, kw_only=True):
    id: str
    nonce: Annotated[bytes, Meta(min_length=16, max_length=16)]
    after: Seq


@op("act")
async def act(visit: Visit, request: Act) -> Reply:
    started = perf_counter()
    check_plain(request.args)
    await pause_if_long(since=started)  # a map's walls take as long to check as to build
    if not visit.session.table.accepted(visit.watcher.holder, request.id):
        visit.spend_allowance()
        await check_named_pictures(visit, request.args)

    def decide_once(table: Table, host: Host) -> Staged[Decision] | int:
        # Looked up before the role is: a command that made its sender a spectator is repeatable.
        if seq := table.accepted(visit.watcher.holder, request.id):
            return seq
        command = Command(**asdict(request), seat=visit.seat)
        return deciding(table, command, host)

    session = visit.session
    seq = await session.commit(decide_once, may_call=visit.watcher.takes_calls)
    metrics.COMMAND_SECONDS.observe(perf_counter() - started)
    await visit.node.sessions.unattended.come_to_rest(session)
    return {"seq": seq}


class Subject(Record):
    actor: Name | None = None
    encounter: Name | None = None


class Offers(Subject):
    menu: bool = False
    more: bool = True
    patch: bool = False


@op("offers")
async def offers(visit: Visit, request: Offers) -> Reply:
    found: Sequence[MenuEntry | Offer]
    about = visit.scene(), request.actor, request.encounter
    if request.menu:
        found = menu_about(*about, more=request.more)
    else:
        found = await in_slices(forms_about(*about))
    return visit.kept(_LastAnswers).reply("offers", found) if request.patch else {"offers": found}


class Form(Subject, kw_only=True):
    action: Name
    patch: bool = False
    forecast: dict[str, Any] | None = None


@op("form")
async def form(visit: Visit, request: Form) -> Reply:
    offered = find_listed(visit.scene(), request.action, request.actor, request.encounter)
    offer, extras = one_offer(offered), {}
    if request.forecast is not None and offer.previews:
        check_plain(request.forecast)
        extras["forecast"] = first_forecast(offered, request.forecast)
    reply = visit.kept(_LastAnswers).reply("offer", offer) if request.patch else {"offer": offer}
    return {**reply, **extras}


class _LastAnswers(dict[str, bytes]):
    """One shot's form is much like the one before, so a socket may ask for the difference."""

    def reply(self, name: str, answer: object) -> Reply:
        """Call it last, since the client must be sent whatever is kept here."""
        old, new = self.pop(name, None), encode(answer)
        if len(new) <= _LARGEST_KEPT_ANSWER:
            self[name] = new
        edits = old and patch(old, new, _DOWN_TO_A_FIELD)
        return {"patch": Raw(edits)} if edits else {name: Raw(new)}


@op("preview")
async def preview_intent(visit: Visit, request: Intent) -> Reply:
    check_plain(request.args)
    table, viewer, rulebook = visit.session.table, visit.viewer, visit.node.services.rulebook
    shown = await visit.session.journal.consulting(
        table, lambda past: preview(survey(table, viewer, rulebook, past), request)
    )
    return {"preview": shown}
