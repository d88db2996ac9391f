"""Rebuilding a table from its entries. Nothing here rolls, or consults a rule."""

from functools import cache

from tirada_domain.dice.lanes import recommitted
from tirada_domain.log.calls import OpenCall
from tirada_domain.log.entry import Entry, Header
from tirada_domain.log.events import Event, LedgerEvent
from tirada_domain.log.table import Past, Table
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.pictures import Use
from tirada_domain.state.world import World

REMEMBERED_COMMANDS = 128
REMEMBERED_NAMES = 20


def apply(table: Table, entry: Entry, past: Past) -> Table:
    """The table after its next entry."""
    world, ledger = table.world, table.ledger
    for event, _ in entry.events:
        if isinstance(event, LedgerEvent):
            ledger = event.record(ledger)
            world = event.go_back(world, past.world)
        world = event.evolve(world)
    return advance(table, entry, world, ledger)


def evolve(world: World, entry: Entry) -> World:
    """The world alone, for a walk that has already made each rewind's jump."""
    for event, _ in entry.events:
        world = event.evolve(world)
    return world


def advance(table: Table, entry: Entry, world: World, ledger: Ledger) -> Table:
    """The table after an entry whose events have been folded already."""
    header = entry.header
    lanes = recommitted(table.lanes, header.commitments, header.seq)
    ledger = _indexed(ledger, entry, table.world, world)
    commands, call = _remembered(table, header), open_call(table.call, entry)
    return Table(header.seq, entry.head, world, ledger, lanes, commands, call)


def open_call(before: OpenCall | None, entry: Entry) -> OpenCall | None:
    header = entry.header
    if header.call:
        return OpenCall(header.seq, entry.head, header.seat, header.call, entry.cause)
    return None if header.settles else before


def _indexed(ledger: Ledger, entry: Entry, before: World, after: World) -> Ledger:
    """Notes what readers of the past need to know, and no event records."""
    for event, audience in entry.events:
        if not _is_indexed(type(event)):
            continue
        for picture, use in event.pictures(audience):
            ledger = _with_use(ledger, picture, use)
        if post := event.corrects():
            ledger = ledger.but(corrections={**ledger.corrections, post: entry.header.seq})
        elif renamed := event.renames():
            ledger = _with_former_name(ledger, renamed, before, after)
    if after is before or after.lineup is before.lineup:
        return ledger
    if len(after.characters) > len(before.characters):
        ledger = _with_additions(ledger, entry.header.seat, before, after)
    last_hidden = ledger.last_hidden.after(before, after)
    return ledger if last_hidden is ledger.last_hidden else ledger.but(last_hidden=last_hidden)


@cache
def _is_indexed(kind: type[Event]) -> bool:
    hooks = ("pictures", "corrects", "renames")
    return any(getattr(kind, hook) is not getattr(Event, hook) for hook in hooks)


def _with_use(ledger: Ledger, picture: str, use: Use) -> Ledger:
    uses = ledger.pictures.get(picture, ())
    return (
        ledger if use in uses else ledger.but(pictures={**ledger.pictures, picture: (*uses, use)})
    )


def _with_additions(ledger: Ledger, seat: str | None, before: World, after: World) -> Ledger:
    if seat is None or seat not in ledger.seats or ledger.viewer(seat).is_gm:
        return ledger
    earlier = ledger.added_by.get(seat, ())
    added = (each for each in after.characters if each in earlier or each not in before.characters)
    return ledger.but(added_by={**ledger.added_by, seat: tuple(added)})


def _with_former_name(ledger: Ledger, key: str, before: World, after: World) -> Ledger:
    old, new = (each.characters.get(key) or each.encounters.get(key) for each in (before, after))
    if old is None or new is None or old.name == new.name:
        return ledger
    names = (*ledger.former_names.get(key, ()), old.name)[-REMEMBERED_NAMES:]
    return ledger.but(former_names={**ledger.former_names, key: names})


def _remembered(table: Table, header: Header) -> dict[str, dict[str, int]]:
    if header.seat is None or header.command is None:
        return table.commands
    recent = table.commands.get(header.seat, {}).copy()
    recent[header.command] = header.seq
    if len(recent) > REMEMBERED_COMMANDS:
        del recent[next(iter(recent))]
    return {**table.commands, header.seat: recent}
