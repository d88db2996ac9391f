"""What is asked for and not pushed: `pages`, `page`, and the GM's `shelf` and who is `shelved`."""

from collections.abc import Iterator
from typing import TypeVar

from tirada_domain.actions.table.pages import PageWritten, no_such_page
from tirada_domain.phrases import Code, Refusal, phrase
from tirada_domain.records import Record
from tirada_domain.views import library
from tirada_server.frames import Name, Seq
from tirada_server.ops.registry import Reply, op
from tirada_server.ops.visit import Visit
from tirada_server.tables.slices import with_pauses

T = TypeVar("T")


class Listing(Record):
    text: Name = ""
    """Only those that have all of these words."""


@op("pages")
async def list_pages(visit: Visit, request: Listing) -> Reply:
    return {"pages": await _matches(library.page_rows(visit.scene(), request.text))}


class ReadPage(Record):
    page: Name
    version: Seq | None = None
    have: Seq | None = None
    """A version whose title and text needn't be sent again."""


@op("page")
async def read_page(visit: Visit, request: ReadPage) -> Reply:
    """One refusal serves for a page that is secret and for one that doesn't exist."""
    page, viewer = visit.session.table.ledger.pages.get(request.page), visit.viewer
    versions = {each.seq: each for each in page.versions_for(viewer)} if page else {}
    if page is None or (seq := request.version or page.latest.seq) not in versions:
        raise no_such_page()
    reply = {
        "page": library.page_row(page, viewer),
        "version": seq,
        "versions": [{"seq": it.seq, "time": it.time, "by": it.author} for it in versions.values()],
    }
    if seq == request.have:
        return reply
    (entry,) = await visit.session.journal.read(seq, seq)
    written = next(event for event, _ in entry.events if isinstance(event, PageWritten))
    return {**reply, "title": written.title, "text": written.text}


@op("shelf")
async def list_shelf(visit: Visit, request: Listing) -> Reply:
    visit.require_gm()
    return {"characters": await _matches(library.shelf_rows(visit.scene(), request.text))}


class Shelved(Record):
    character: Name


@op("shelved")
async def shelved(visit: Visit, request: Shelved) -> Reply:
    visit.require_gm()
    if panel := library.shelved_panel(visit.scene(), request.character):
        return {"character": panel}
    raise Refusal(phrase("offer.gone"), Code.BAD_REQUEST, "character")


async def _matches(rows: Iterator[T | None]) -> list[T]:
    return [row async for row in with_pauses(rows) if row]
